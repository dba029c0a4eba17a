"""What a notebook hides from its reader. It may be an answer, so every page is made from what remains without it.

A notebook can hide a run of cells, one part of a cell, or a passage of a cell's text. Jupyter, Colab, Quarto, nbgrader,
Otter and others each mark these in their own way. docs/reference/publishing.md lists the marks.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import mistune

from .fences import FENCE, MARGIN, Fenced, has_directive, read_fenced
from .lessons import is_lessons_own
from .notebook import Notebook, raw_format, setting, tags
from .paths import without_own_folders

# A Colab form shows its title and some Markdown in place of its code.
_FORM = re.compile(r"""^#\s*@title\b.*["']?display-mode["']?\s*:\s*["']form["']""", re.MULTILINE)
_SHOWN_IN_FORM = re.compile(
    r"^#\s*@(title|markdown)\b ?(.*?)(?:\{[^{}\n]*(?:display-mode|run|vertical-output)[^{}\n]*\})?$", re.M
)

# What starts a section or a run of hidden cells, and what marks a cell that is hidden by itself.
_HTML_HEADING = re.compile(r"<h([1-6])\b", re.IGNORECASE)
_OTTER_BLOCK = re.compile(r"\s*(?:```otter\s*)?# *(BEGIN|END) (?:SOLUTION|TESTS)\s*(?:```\s*)?", re.IGNORECASE)
_FOR_OTTER_ALONE = re.compile(r"\s*(?:# ASSIGNMENT CONFIG|## *(?:Ignore|Hidden Test) *##|\*\*SOLUTION:?\*\*)")

# The marks of hidden parts: true flags in a cell's metadata, and the "#|" lines of Quarto and nbdev in its code.
_PARTS = ("cell", "input", "output", "stdout", "stderr")
_METADATA_FLAGS = {
    "cell": ["hidden"],
    "input": ["jupyter.source_hidden", "hide_input", "inputHidden", "hideCode", "is_code_hidden", "_kg_hide-input"],
    "output": [
        "jupyter.outputs_hidden",
        "collapsed",
        "outputHidden",
        "hideOutput",
        "is_output_hidden",
        "_kg_hide-output",
    ],
}
_DIRECTIVES = {
    "cell": r"include: *false|hide$",
    "input": r"echo: *false|hide_input",
    "output": r"output: *false|hide_output",
    "stderr": r"warning: *false",
}
_FRONT_MATTER = re.compile(r"---\s*\n(?:.*\n)*?execute:\s*\n((?:[ \t]+.*\n)+)")  # Quarto's options for all cells.

# The passages for graders, which nbgrader and Otter mark with lines such as "### BEGIN SOLUTION".
_MARK = r"^[^\w\n]*{}[ _](?:SOLUTION|HIDDEN[ _]TESTS|MARK[ _]SCHEME)\b.*"
_BETWEEN_MARKS = rf"{_MARK.format('BEGIN')}(?s:.*?)(?:{_MARK.format('END')}\n?|\Z)"
_MARKED_LINE = r"^(?:.*[^#\s] *# *SOLUTION(?: NO PROMPT)? *|#+ (?:HASHED )?AUTOTEST .*)$\n?"
_FOR_GRADERS = re.compile(f"{_BETWEEN_MARKS}|{_MARKED_LINE}", re.MULTILINE)
_TO_BE_FILLED_IN = re.compile("YOUR (?:CODE|ANSWER) HERE")  # What nbgrader has put in place of a solution.

# The passages of Markdown that do not show. In fenced code, in backticks or after a backslash, markup is only text.
_LITERAL = r"(?P<literal>(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)|\\<)"
_COMMENT = r"<!--(?s:.*?)-->|^[ >]*<!--(?!(?s:.*?)-->)(?s:.*)|^[ >]*\[[^\]\n]*\]: *(?:#|<>)\s.*"
# To MyST, any line that starts with % is a comment. Elsewhere it may be "%timeit", or the rest of "50 %".
_COMMENT_IN_MYST = rf"{MARGIN}%.*\n?"
_COMMENT_LIKE_MYSTS = r"(?:\A|(?<=\n\n))(?:% [^|\n]*$\n?)+"
_ATTRIBUTES = r"""(?:\s+[\w:-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))?)*"""
_HIDING_ATTRIBUTE = r"""hidden[\s>=]|style\s*=\s*["']?[^"'>]*(?:display: *none|visibility: *hidden)"""
_UNSEEN_ELEMENT = (  # It includes scripts, which Jupyter does not run.
    rf"<(?P<tag>script(?![^>]*\ssrc=)|template|\w+(?={_ATTRIBUTES}?\s+(?:{_HIDING_ATTRIBUTE}))){_ATTRIBUTES}\s*/?>"
)
_NOTES = r"""<(?P<tag>aside)[^>]*class=["']?notes\b[^>]*>"""  # The speaker's notes, as reveal.js writes them.


@dataclass
class Shown:
    """One cell as its reader may have it."""

    number: int  # Counted from 1.
    original: Notebook
    cell: Notebook | None = None  # A copy with nothing hidden in it, unless all of it is hidden.
    shows_source: bool = True
    left_out: list[str] = field(default_factory=list)  # Such as "notes" or "hidden code".

    @property
    def has_hidden_source(self) -> bool:
        """Whether some of the original's text must not be published."""
        return self.cell is None or self.cell.source != self.original.source


def shown_cells(notebook: Notebook, *, with_notes: bool) -> list[Shown]:
    """Every cell, less what the notebook hides, and unless `with_notes`, less the speaker's notes."""
    sections = dict.fromkeys(_under_collapsed_headings(notebook), "what is under a collapsed heading")
    sections |= dict.fromkeys(_in_otters_blocks(notebook), "solutions and tests")
    sections |= dict.fromkeys(_in_hidden_blocks(notebook, with_notes), "hidden cells")
    everywhere = _hidden_in_all_code(notebook)
    is_myst = any(cell.cell_type == "markdown" and has_directive(cell.source) for cell in notebook.cells)
    cells = []
    for number, cell in enumerate(notebook.cells, 1):
        shown = Shown(number, cell)
        cells.append(shown)
        hidden = {part for part in _PARTS if _hides(cell, part, everywhere)}
        if number in sections:
            shown.left_out.append(sections[number])
        elif "cell" in hidden or _FOR_OTTER_ALONE.match(cell.source):
            shown.left_out.append("hidden cells")
        elif setting(cell.metadata, "slideshow", "slide_type") == "notes" and not with_notes:
            shown.left_out.append("notes")
        else:
            shown.cell = deepcopy(cell)
            _remove_hidden_source(shown, is_hidden="input" in hidden, with_notes=with_notes, is_myst=is_myst)
            _remove_hidden_outputs(shown, hidden)
            if without_own_folders(shown.cell.source) != shown.cell.source:
                shown.left_out.append("the folders in paths of this machine")
    return cells


def summary(cells: list[Shown]) -> str:
    """What is left out of these cells, as in "notes (cell 3), hidden code (cells 2, 5)". It may be empty."""
    numbers = defaultdict(list)
    for shown in cells:
        for what in dict.fromkeys(shown.left_out):
            numbers[what].append(str(shown.number))
    phrases = []
    for what, where in numbers.items():
        noun = "cell" if len(where) == 1 else "cells"
        phrases.append(f"{what} ({noun} {', '.join(where)})")
    return ", ".join(phrases)


def _remove_hidden_source(shown: Shown, is_hidden: bool, with_notes: bool, is_myst: bool) -> None:
    """Cut the hidden passages from a cell's copy, or all of its text if that `is_hidden`."""
    cell: Notebook = shown.cell
    is_code = cell.cell_type == "code"

    def keep_only(source: str, what_goes: str) -> None:
        if source != cell.source:
            cell.source = source
            shown.left_out.append(what_goes)

    keep_only(_FOR_GRADERS.sub("", cell.source), "solutions and tests")
    is_solution = setting(cell.metadata, "nbgrader", "solution") is True and not _TO_BE_FILLED_IN.search(cell.source)
    if is_solution and not shown.left_out:  # With no marks in it, all of it is the solution.
        keep_only("", "solutions and tests")
    if is_code and shown.left_out:  # The outputs of a solution would give it away.
        cell.outputs = []
    if is_hidden:
        shown.shows_source = False
        if not is_lessons_own(cell):  # The built-in lessons hide code only to keep their slides short.
            keep_only("", "hidden code" if is_code else "hidden cells")
    elif is_code and form_text(cell) is not None:
        keep_only("\n".join(line[0] for line in _SHOWN_IN_FORM.finditer(cell.source)), "hidden code")
    elif cell.cell_type == "markdown" or raw_format(cell) == "text/html":
        keep_only(_without(_COMMENT, cell.source), "comments")
        if cell.cell_type == "markdown":
            keep_only(_without(_UNSEEN_ELEMENT, cell.source, lambda block: block.is_hidden), "what does not show")
            keep_only(_without(_COMMENT_IN_MYST if is_myst else _COMMENT_LIKE_MYSTS, cell.source), "comments")
        if not with_notes:
            keep_only(_without(_NOTES, cell.source, lambda block: block.is_notes), "notes")


def _remove_hidden_outputs(shown: Shown, hidden: set[str]) -> None:
    """Drop all outputs from a cell's copy if "output" is among the `hidden` parts, or else the streams that are."""
    cell: Notebook = shown.cell
    kept = [output for output in cell.get("outputs", []) if not hidden & {"output", output.get("name")}]
    if kept != cell.get("outputs", []):
        cell.outputs = kept
        shown.left_out.append("hidden outputs")


def _hidden_in_all_code(notebook: Notebook) -> set[str]:
    """The parts of a code cell that the notebook hides unless the cell says otherwise."""
    front = _FRONT_MATTER.match(notebook.cells[0].source) if notebook.cells else None
    parts = {part for part, directive in _DIRECTIVES.items() if front and re.search(directive, front[1])}
    return parts | {"input"} if setting(notebook.metadata, "hide_input") is True else parts


def _hides(cell: Notebook, part: str, everywhere: set[str]) -> bool:
    """Whether the whole "cell", or its "input", "output", "stdout" or "stderr", is collapsed or marked as left out.

    `everywhere` has the parts that the notebook hides in all its code cells.
    """
    if tags(cell) & {f"remove-{part}", f"hide-{part}"}:
        return True
    if any(setting(cell.metadata, *flag.split(".")) is True for flag in _METADATA_FLAGS.get(part, ())):
        return True
    for key in ("solution", "solution2"):  # The Exercise extensions hide all of a solution but its first cell.
        if part == "cell" and setting(cell.metadata, key) == "hidden" and not setting(cell.metadata, f"{key}_first"):
            return True
    if cell.cell_type != "code" or part not in _DIRECTIVES:
        return False
    if part in everywhere:
        option = _DIRECTIVES[part].partition(":")[0]
        return not re.search(rf"^# ?\| *{option}: *true", cell.source, re.M | re.I)
    return bool(re.search(rf"^# ?\| *(?:{_DIRECTIVES[part]})", cell.source, re.M | re.I))


def form_text(cell: Notebook) -> str | None:
    """The Markdown that Colab shows in place of the code, if the cell is a form."""
    if not (setting(cell.metadata, "cellView") == "form" or _FORM.search(cell.source)):
        return None
    lines = _SHOWN_IN_FORM.findall(cell.source)
    return "\n".join(f"**{text.strip()}**\n" if kind == "title" and text.strip() else text for kind, text in lines)


def _under_collapsed_headings(notebook: Notebook) -> set[int]:
    """The numbers of the cells in collapsed sections, counting from 1."""
    in_colab = setting(notebook.metadata, "colab", "collapsed_sections") or ()
    hidden: set[int] = set()
    collapsed_at = None  # The level of the collapsed heading above.
    for number, cell in enumerate(notebook.cells, 1):
        level = _heading_level(cell)
        if collapsed_at is not None and (level is None or level > collapsed_at):
            hidden.add(number)
            continue
        flagged = any(setting(cell.metadata, flag) for flag in ("jp-MarkdownHeadingCollapsed", "heading_collapsed"))
        collapsed_at = level if flagged or setting(cell.metadata, "id") in in_colab else None
    return hidden


def _in_otters_blocks(notebook: Notebook) -> set[int]:
    """The numbers of the cells from one saying only "# BEGIN SOLUTION" or "# BEGIN TESTS" to the one that ends it."""
    hidden, is_open = set(), False
    for number, cell in enumerate(notebook.cells, 1):
        mark = _OTTER_BLOCK.fullmatch(cell.source)
        if mark or is_open:
            hidden.add(number)
        if mark:
            is_open = mark[1].upper() == "BEGIN"
    return hidden


def _in_hidden_blocks(notebook: Notebook, with_notes: bool) -> set[int]:
    """The numbers of the cells after one that opens a hidden fenced block, up to the one that closes it."""
    sources = [f"{cell.source}\n" if cell.cell_type in ("markdown", "raw") else "\n" for cell in notebook.cells]
    whole = "".join(sources)
    starts = list(accumulate(map(len, sources), initial=0))
    hidden: set[int] = set()
    for line in re.finditer(FENCE, whole, re.MULTILINE):
        block = read_fenced(whole, line.start())
        if block and block.is_closed and (block.is_hidden or (block.is_notes and not with_notes)):
            hidden.update(number for number, start in enumerate(starts, 1) if line.start() < start < block.end)
    return hidden


def _heading_level(cell: Notebook) -> int | None:
    """The level of the cell's highest heading, where 1 is the top, or None if it has none."""
    tokens: Any = mistune.create_markdown(renderer=None)(cell.source) if cell.cell_type == "markdown" else []
    levels = [token["attrs"]["level"] for token in tokens if token["type"] == "heading"]
    levels += [int(n) for token in tokens if token["type"] == "block_html" for n in _HTML_HEADING.findall(token["raw"])]
    return min(levels, default=None)


def _without(unwanted: str, markdown: str, is_unwanted: Callable[[Fenced], bool] = lambda block: False) -> str:
    """Remove each match of `unwanted` outside code, and each fenced block that `is_unwanted`.

    Where a match is an opening tag, the whole element goes.
    """
    pattern = re.compile(f"{FENCE}|{_LITERAL}|{unwanted}", re.IGNORECASE | re.MULTILINE)
    kept, at = [], 0
    ends_of_boxes = set()  # Where the closing fences are. Read by itself, one would seem to open code.
    while found := pattern.search(markdown, at):
        kept.append(markdown[at : found.start()])
        may_open = found["fence"] and found.start() not in ends_of_boxes
        block = read_fenced(markdown, found.start()) if may_open else None
        if block and is_unwanted(block):
            kept.append(f"{found['margin']}\n")  # What is around it stays apart.
            at = block.end
        elif block and block.is_closed and not block.holds_markdown:
            at = block.end
            kept.append(markdown[found.start() : at])
        elif found["fence"]:
            if block:
                ends_of_boxes.add(block.body.stop)
            at = found.start("info")  # A title may have something hidden in it too.
            kept.append(markdown[found.start() : at])
        elif found["literal"]:
            at = found.end()
            kept.append(found[0])
        else:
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
