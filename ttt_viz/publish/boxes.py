"""A plugin for mistune that makes boxes of GitHub's alerts, MyST's admonitions and Quarto's callouts.

A box gets the classes with which notebooks write one in HTML, `alert alert-info`, so css/boxes.css styles both.
"""

import re
from typing import Any

from mistune import BlockParser, BlockState, Markdown

from .fences import ADMONITIONS, Fenced, read_fenced

Token = dict[str, Any]

_TONES = dict.fromkeys(("tip", "hint"), "success")
_TONES |= dict.fromkeys(("attention", "warning", "caution", "danger", "error"), "warning")
_TITLES = {name: name.capitalize() for name in (*ADMONITIONS, "exercise", "solution")} | {"seealso": "See also"}
_FOLDING_CLASSES = {"dropdown", "toggle", "solution"}
_ARGUMENT_IS_NO_TITLE = {"solution", "div", "container", "only", "grid", "figure", "image"}
# After a minus, as Obsidian writes a folded alert, the rest of the line is its title.
_ALERT = re.compile(rf"\[!(?P<name>{'|'.join(sorted(ADMONITIONS))})\](?:-(?P<title>.*))?\s*", re.IGNORECASE)


def boxes(md: Markdown) -> None:
    """Add the boxes to a parser."""
    block = md.block
    block.register("fenced_code", None, _parse_fenced)
    block.register("colons", r"^ {0,3}:{3,}", _parse_fenced, before="fenced_code")
    for rules in (block.list_rules, block.block_quote_rules):
        block.insert_rule(rules, "colons", before="fenced_code")
    md.before_render_hooks.append(lambda _, state: _mark_alerts(state.tokens))
    assert md.renderer
    md.renderer.register("element", _render_element)


def _parse_fenced(parser: BlockParser, opening: re.Match[str], state: BlockState) -> int | None:
    """Add the tokens of a fenced block. Returns where it ends, or None if no block starts here."""
    block = read_fenced(state.src, opening.start())
    if block is None:  # Bare colons close a div that an earlier cell opened.
        return state.find_line_end() if ":::" in opening[0] and "`" not in opening[0] else None
    if state.depth() >= parser.max_nested_level:
        return None
    indent = len(opening[0]) - len(opening[0].lstrip())
    body = re.sub(rf"(?m)^ {{0,{indent}}}", "", state.src[block.body])
    if block.is_hidden:  # That of a cell has gone already, but an output may be Markdown too.
        state.append_token({"type": "blank_line"})
    elif block.holds_markdown:
        state.append_token(_container(block, body, parser, state))
    elif block.name == "math":
        state.append_token({"type": "block_math", "raw": f"{block.argument} {body}"})
    else:
        language = block.argument if block.name in ("code", "code-block", "code-cell", "sourcecode") else block.name
        state.append_token({"type": "block_code", "raw": body, "attrs": {"info": language}})
    return block.end


def _container(block: Fenced, body: str, parser: BlockParser, state: BlockState) -> Token:
    """The token for a block that holds Markdown. It is a box if it has a title or folds."""
    title = block.options.get("title", "" if block.name in _ARGUMENT_IS_NO_TITLE else block.argument)
    if block.name in ("figure", "image"):
        body = f"![{block.options.get('alt', '')}](<{block.argument}>)\n\n{body}"
    elif block.name in ADMONITIONS and not body.strip():  # All of it is on the first line.
        title, body = "", title
    inside = state.child_state(body.strip("\n") + "\n")
    parser.parse(inside)
    children = inside.tokens
    if block.is_notes:
        return _element("aside", 'class="notes"', children=children)
    kinds = [name for name in (block.name, *sorted(block.classes)) if name in _TITLES]
    folds = bool(block.classes & _FOLDING_CLASSES) or block.options.get("collapse") == "true"
    if not (kinds or title or folds or block.name in ("admonition", "callout")):
        return _element("div", "", children=children)
    if not title and children and children[0]["type"] == "heading":
        title = children.pop(0)["text"]
    is_open = block.options.get("open", "false") != "false" or "toggle-shown" in block.classes
    return _box(kinds[0] if kinds else "", title, children, is_folded=folds and not is_open)


def _mark_alerts(tokens: list[Token]) -> None:
    """Replace each quotation that starts with a mark such as [!NOTE] by a box."""
    for at, token in enumerate(tokens):
        children = token.get("children", [])
        _mark_alerts(children)
        if token["type"] != "block_quote" or not children or children[0]["type"] != "paragraph":
            continue
        if mark := _ALERT.match(children[0]["text"]):
            children[0]["text"] = children[0]["text"][mark.end() :]
            rest = children if children[0]["text"] else children[1:]
            tokens[at] = _box(mark["name"].lower(), mark["title"] or "", rest, is_folded=mark["title"] is not None)


def _box(kind: str, title: str, children: list[Token], *, is_folded: bool) -> Token:
    """The token for a box. Its `kind`, such as "tip", gives the colour, and the title if it has none."""
    title = title.strip() or _TITLES.get(kind, "")
    if is_folded:  # It looks and opens like any other answer.
        return _element("details", "", children=[_element("summary", "", text=title or "Show"), *children])
    heading = [_element("p", 'class="alert-heading"', text=title)] if title else []
    return _element("div", f'class="alert alert-{_TONES.get(kind, "info")}"', children=[*heading, *children])


def _element(tag: str, attributes: str, **content: object) -> Token:
    """The token for an HTML element, whose `content` is its `children` or a line of Markdown as `text`."""
    return {"type": "element", "attrs": {"tag": tag, "attributes": attributes}, **content}


def _render_element(_renderer: object, html: str, tag: str, attributes: str) -> str:
    return f"<{tag} {attributes}>{html}</{tag}>\n"
