"""The parts of one cell's text that its reader is not meant to see: solutions, hidden tests, comments and notes."""

import re

# nbgrader and Otter mark these with lines such as "### BEGIN SOLUTION" and "=== END MARK SCHEME ===".
_MARK = r"^[^\w\n]*{}[ _](?:SOLUTION|HIDDEN[ _]TESTS|MARK[ _]SCHEME)\b.*"
_BETWEEN_MARKS = rf"{_MARK.format('BEGIN')}(?s:.*?)(?:{_MARK.format('END')}\n?|\Z)"
_MARKED_LINE = r"^(?:.*[^#\s] *# *SOLUTION(?: NO PROMPT)? *|#+ (?:HASHED )?AUTOTEST .*)$\n?"
_FOR_GRADERS = re.compile(f"{_BETWEEN_MARKS}|{_MARKED_LINE}", re.MULTILINE)

# In a fenced block, in backticks or after a backslash, markup is only text.
_FENCED = r"^[ >]*(?P<fence>```+|~~~+)(?s:.*?)^[ >]*(?P=fence)"
_LITERAL = rf"(?P<literal>{_FENCED}|(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)|\\<)"
_COMMENT = r"<!--(?s:.*?)-->|^ *<!--(?s:.*)|^ *\[[^\]\n]*\]: *(?:#|<>)\s.*"
_ATTRIBUTES = r"""(?:\s+[\w:-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))?)*"""
_HIDING_ATTRIBUTE = r"""hidden[\s>=]|style\s*=\s*["']?[^"'>]*(?:display: *none|visibility: *hidden)"""
_QUARTO_BLOCK = r"^:::+ *\{{? *\.?(?:{})\b *\}}?$(?s:.*?)(?:^:::+ *$|\Z)"
_UNSEEN_ELEMENT = (
    rf"<(?P<tag>script(?![^>]*\ssrc=)|template|\w+(?={_ATTRIBUTES}?\s+(?:{_HIDING_ATTRIBUTE}))){_ATTRIBUTES}\s*/?>"
    rf"|{_QUARTO_BLOCK.format('hidden|content-hidden')}"
)
_NOTES = rf"""<(?P<tag>aside)[^>]*class=["']?notes\b[^>]*>|{_QUARTO_BLOCK.format("notes")}"""


def without_solutions(source: str) -> str:
    """The text of any cell, less what only its graders may see."""
    return _FOR_GRADERS.sub("", source)


def without_comments(text: str) -> str:
    """Markdown or HTML less its comments."""
    return _without(_COMMENT, text)


def without_unseen_elements(markdown: str) -> str:
    """Markdown less its scripts, which Jupyter does not run, and the elements that are set not to show."""
    return _without(_UNSEEN_ELEMENT, markdown)


def without_notes(markdown: str) -> str:
    """Markdown less the speaker's notes, as reveal.js and Quarto write them."""
    return _without(_NOTES, markdown)


def _without(unwanted: str, markdown: str) -> str:
    """Remove each match outside code. Where a match is an opening tag, the whole element goes."""
    pattern = re.compile(f"{_LITERAL}|{unwanted}", re.IGNORECASE | re.MULTILINE)
    kept, at = [], 0
    while found := pattern.search(markdown, at):
        kept.append(markdown[at : found.end() if found["literal"] else found.start()])
        tag = found.groupdict().get("tag")
        at = _end_of_element(markdown, tag, found.end()) if tag else found.end()
    return "".join(kept) + markdown[at:]


def _end_of_element(markdown: str, tag: str, start: int) -> int:
    """Where the element ends whose content begins at `start`."""
    if tag.lower() in ("img", "input", "br", "hr"):  # These have no content.
        return start
    depth = 1
    for other in re.compile(rf"<(/?){tag}\b[^>]*>", re.IGNORECASE).finditer(markdown, start):
        depth += -1 if other[1] else 1
        if depth == 0:
            return other.end()
    return len(markdown)
