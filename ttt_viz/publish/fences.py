"""Read the fenced blocks of Markdown: code, MyST's directives and Quarto's divs.

```python           :::{admonition} Answer        ::: {.callout-tip collapse="true"}
code                :class: dropdown              Markdown
```                 Markdown                      :::
                    :::

hidden.py cuts from the source what such a block hides, and boxes.py shows the rest. Both read it here, so they agree.
"""

import re
from dataclasses import dataclass, field

MARGIN = r"^(?:[ \t>]|[-*+] |\d+[.)] )*+"  # What stands before a line that is inside a list or a quotation.
FENCE = rf"(?P<margin>{MARGIN})(?P<fence>:{{3,}}+|~{{3,}}+|`{{3,}}+(?!.*`))[ \t]*(?P<info>.*)\n?"

ADMONITIONS = {"note", "important", "seealso", "tip", "hint", "attention", "warning", "caution", "danger", "error"}
# The directives whose body is Markdown even between backticks. Any other block between backticks is code.
_OF_MARKDOWN = ADMONITIONS | {"admonition", "dropdown", "toggle", "exercise", "solution", "figure", "image", "only"}
_OF_MARKDOWN |= {"aside", "margin", "sidebar", "topic", "card", "div", "container", "epigraph", "tab-set", "tab-item"}
_OF_CODE = {"code", "code-block", "code-cell", "sourcecode", "math", "mermaid", "raw"}  # These are, even in colons.
_HIDING_CLASSES = {"hidden", "content-hidden", "d-none", "comment", "remove-cell", "hide-cell"}
_HIDING_CLASSES |= {"remove-input", "hide-input"}

_FENCE = re.compile(FENCE, re.MULTILINE)
_DIRECTIVE = re.compile(r"\{ *[\w:-]+[ ,}]")  # MyST's {name}, as against Quarto's {.class}.
_INFO = re.compile(r"""(?:\{(?P<braced>(?:"[^"]*"|[^}])*+)\}|(?P<word>\S*))\s*(?P<argument>.*?)(?:\s*:{3,})?\s*""")
_ATTRIBUTE = re.compile(r"""([.#]?[\w:-]+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s,]+)))?""")
# A directive's options are lines such as ":class: tip", or YAML between two rules.
_OPTIONS = re.compile(r"(?:[ \t>]*\n)*(?:[ \t>]*:[\w-]+:(?:[ \t].*)?(?:\n|\Z))+|[ \t>]*---\n(?s:.*?)\n[ \t>]*---\n?")
_OPTION = re.compile(r"^[ \t>]*:?([\w-]+):(.*(?:\n[ \t>]*- .*)*)", re.MULTILINE)


@dataclass
class Fenced:
    """One fenced block. `body` and `end` are places in the text that it was read from."""

    body: slice
    end: int
    name: str = ""  # A directive's name, a div's first class, or the language of code.
    argument: str = ""  # The rest of the first line, such as a title.
    classes: set[str] = field(default_factory=set)  # The name is one of them.
    options: dict[str, str] = field(default_factory=dict)
    holds_markdown: bool = False

    @property
    def is_closed(self) -> bool:
        """Whether a fence ends it, before the text runs out."""
        return bool(self.body.stop < self.end)

    @property
    def is_notes(self) -> bool:
        """Whether it holds the speaker's notes."""
        return "notes" in self.classes

    @property
    def is_hidden(self) -> bool:
        """Whether it is marked as not to be shown, or as to be shown only in some other edition."""
        if self.name == "only":
            return self.argument != "html"
        if "content-visible" in self.classes:
            conditions = {option for option in self.options.items() if option[0].startswith(("when-", "unless-"))}
            if conditions - {("when-format", "html"), ("when-format", "revealjs"), ("unless-format", "pdf")}:
                return True
        is_invisible = bool(re.search("display: *none|visibility: *hidden", self.options.get("style", "")))
        return is_invisible or self.options.get("hidden", "false") != "false" or bool(self.classes & _HIDING_CLASSES)


def has_directive(markdown: str) -> bool:
    """Whether the text has one of MyST's directives."""
    return any(_DIRECTIVE.match(line["info"]) for line in _FENCE.finditer(markdown))


def read_fenced(markdown: str, at: int) -> Fenced | None:
    """The block whose first line starts at `at`, if one does."""
    opening = _FENCE.match(markdown, at)
    if not opening or (opening["fence"][0] == ":" and not opening["info"].strip()):
        return None
    closing = _closing_fence(markdown, opening)
    body_end, end = closing.span() if closing else (len(markdown), len(markdown))
    block = Fenced(slice(opening.end(), body_end), end)
    _read_info(block, opening["info"])
    if _DIRECTIVE.match(opening["info"]) and (options := _OPTIONS.match(markdown, opening.end(), body_end)):
        block.options |= {name: value.strip() for name, value in _OPTION.findall(options[0])}
        block.body = slice(options.end(), body_end)
    for option in ("class", "class-container", "tags"):
        block.classes.update(re.findall(r"[\w-]+", block.options.get(option, "").lower().replace("_", "-")))
    if block.name.endswith("-start") and block.is_hidden:  # {solution-start} hides all up to {solution-end}.
        last_line = re.compile(rf"{{{re.escape(block.name.removesuffix('start'))}end}}\s*[`:~]*").search(markdown, end)
        block.end = last_line.end() if last_line else len(markdown)
    if opening["fence"][0] == ":":
        block.holds_markdown = block.name not in _OF_CODE
    elif _DIRECTIVE.match(opening["info"]):
        block.holds_markdown = block.name in _OF_MARKDOWN or block.name.startswith("prf:")
    return block


def _read_info(block: Fenced, info: str) -> None:
    """Fill in what follows the opening fence, as in `{tip} Title` or `{#id .callout-tip title="Title"}`."""
    parts = _INFO.fullmatch(info)
    assert parts  # Its pattern fits any line.
    block.argument = parts["argument"]
    for attribute in _ATTRIBUTE.finditer(parts["braced"] or parts["word"] or ""):
        word, *values = (group for group in attribute.groups() if group is not None)
        if values:
            block.options[word] = values[0]
        elif not word.startswith("#"):
            name = word.lower().removeprefix(".").removeprefix("callout-")
            block.name = block.name or name
            block.classes.add(name)


def _closing_fence(markdown: str, opening: re.Match[str]) -> re.Match[str] | None:
    """The line that ends a block. Between colons, other blocks may open and close first."""
    unclosed = [opening]
    for line in _FENCE.finditer(markdown, opening.end()):
        if _closes(line, unclosed[-1]):
            unclosed.pop()
            if not unclosed:
                return line
        elif unclosed[-1]["fence"][0] == ":" and (line["info"].strip() or line["fence"][0] != ":"):
            unclosed.append(line)
    return None


def _closes(line: re.Match[str], opening: re.Match[str]) -> bool:
    """Whether a line is a bare fence as long as the `opening` one. Any three colons close a div of Quarto's."""
    margin, opening_margin = line["margin"].expandtabs(4), opening["margin"].expandtabs(4)
    if margin.count(">") != opening_margin.count(">") or len(margin) > len(opening_margin) + 3:
        return False  # It is part of the body.
    is_div = opening["fence"][0] == ":" and not _DIRECTIVE.match(opening["info"])
    return not line["info"].strip() and line["fence"].startswith(":::" if is_div else opening["fence"])
