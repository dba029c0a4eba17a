"""The parts of one cell's text that its reader is not meant to see: solutions, hidden tests, comments and notes."""

import re

# nbgrader and Otter mark these with lines such as "### BEGIN SOLUTION" and "=== END MARK SCHEME ===".
_MARK = r"^[^\w\n]*{}[ _](?:SOLUTION|HIDDEN[ _]TESTS|MARK[ _]SCHEME)\b.*"
_FOR_GRADERS = re.compile(
    rf"(?im){_MARK.format('BEGIN')}(?s:.*?)(?:{_MARK.format('END')}\n?|\Z)|^.*(?-i:# *SOLUTION)(?: NO PROMPT)? *$\n?"
)
_CODE = r"(?P<code>^ *(?P<fence>```+|~~~+)(?s:.*?)^ *(?P=fence)|(?P<ticks>`+)[^`\n]+(?P=ticks))"
_COMMENT = r"<!--(?s:.*?)(?:-->|\Z)|^ *\[[^\]\n]*\]: *(?:#|<>)\s.*"
_UNSEEN_ELEMENT = (
    r"<(?P<tag>script(?![^>]*\ssrc=)|template"
    r"|\w+(?=[^>]*(?:\shidden(?=[\s>=])|display: *none|visibility: *hidden)))\b[^>]*>"
)
_NOTES = r"""<(?P<aside>aside)[^>]*class=["']?notes\b[^>]*>|^:::+ *(?:\{ *\.notes *\}|notes)(?s:.*?)(?:^:::+ *$|\Z)"""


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
    pattern = re.compile(f"{_CODE}|{unwanted}", re.IGNORECASE | re.MULTILINE)
    kept, at = [], 0
    while found := pattern.search(markdown, at):
        kept.append(markdown[at : found.end() if found["code"] else found.start()])
        tag = found.groupdict().get("tag") or found.groupdict().get("aside")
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
