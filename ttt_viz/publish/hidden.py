"""What a notebook hides from its reader. It may be an answer, so every page is made from what remains without it."""

import re
from collections import defaultdict
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import mistune

from .hidden_text import without_comments, without_notes, without_solutions, without_unseen_elements
from .lessons import is_lessons_own
from .notebook import Notebook, raw_format, setting
from .paths import without_own_folders

_FORM = re.compile(r"""^#\s*@title\b.*["']?display-mode["']?\s*:\s*["']form["']""", re.MULTILINE)
_SHOWN_IN_FORM = re.compile(
    r"^#\s*@(title|markdown)\b ?(.*?)(?:\{[^{}\n]*(?:display-mode|run|vertical-output)[^{}\n]*\})?$", re.M
)
_HTML_HEADING = re.compile(r"<h([1-6])\b", re.IGNORECASE)
_OTTER_BLOCK = re.compile(r"\s*(?:```otter\s*)?# *(BEGIN|END) (?:SOLUTION|TESTS)\s*(?:```\s*)?", re.IGNORECASE)
_FOR_OTTER_ALONE = re.compile(r"\s*(?:# ASSIGNMENT CONFIG|## *(?:Ignore|Hidden Test) *##|\*\*SOLUTION:?\*\*)")
_FRONT_MATTER = re.compile(r"---\s*\n(?:.*\n)*?execute:\s*\n((?:[ \t]+.*\n)+)")  # Quarto's options for all cells.
_TO_BE_FILLED_IN = re.compile("YOUR (?:CODE|ANSWER) HERE")  # What nbgrader has put in place of a solution.
# For each part of a cell: its flags in the metadata of Jupyter and its kin, and its line in Quarto or nbdev.
_FLAGS = {
    "cell": ("hidden", r"include: *false|hide$"),
    "input": (
        "jupyter.source_hidden hide_input inputHidden hideCode is_code_hidden _kg_hide-input",
        r"echo: *false|hide_input",
    ),
    "output": (
        "jupyter.outputs_hidden collapsed outputHidden hideOutput is_output_hidden _kg_hide-output",
        r"output: *false|hide_output",
    ),
    "stdout": ("", r"(?!)"),
    "stderr": ("", r"warning: *false"),
}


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
    everywhere = _hidden_in_all_code(notebook)
    cells = []
    for number, cell in enumerate(notebook.cells, 1):
        cells.append(shown := Shown(number, cell))
        hidden = {part for part in _FLAGS if _hides(cell, part, everywhere)}
        if number in sections:
            shown.left_out.append(sections[number])
        elif "cell" in hidden or _FOR_OTTER_ALONE.match(cell.source):
            shown.left_out.append("hidden cells")
        elif setting(cell.metadata, "slideshow", "slide_type") == "notes" and not with_notes:
            shown.left_out.append("notes")
        else:
            shown.cell = deepcopy(cell)
            _remove_hidden_source(shown, "input" in hidden, with_notes)
            _remove_hidden_outputs(shown, hidden)
            if without_own_folders(shown.cell.source) != shown.cell.source:
                shown.left_out.append("the folders in paths of this machine")
    return cells


def summary(cells: list[Shown]) -> str:
    """'notes (cell 3), hidden code (cells 2, 5)', or nothing if nothing is left out."""
    numbers = defaultdict(list)
    for shown in cells:
        for what in dict.fromkeys(shown.left_out):
            numbers[what].append(str(shown.number))
    return ", ".join(
        f"{what} ({'cell' if len(each) == 1 else 'cells'} {', '.join(each)})" for what, each in numbers.items()
    )


def _remove_hidden_source(shown: Shown, is_hidden: bool, with_notes: bool) -> None:
    cell: Notebook = shown.cell
    is_code = cell.cell_type == "code"

    def keep_only(source: str, what_goes: str) -> None:
        if source != cell.source:
            cell.source = source
            shown.left_out.append(what_goes)

    keep_only(without_solutions(cell.source), "solutions and tests")
    is_solution = setting(cell.metadata, "nbgrader", "solution") is True and not _TO_BE_FILLED_IN.search(cell.source)
    if is_solution and not shown.left_out:  # With no marks in it, all of it is the solution.
        keep_only("", "solutions and tests")
    if is_code and shown.left_out:
        cell.outputs = []
    if is_hidden:
        shown.shows_source = False
        if not is_lessons_own(cell):  # The built-in lessons hide code only to keep their slides short.
            keep_only("", "hidden code" if is_code else "hidden cells")
    elif is_code and form_text(cell) is not None:
        keep_only("\n".join(line[0] for line in _SHOWN_IN_FORM.finditer(cell.source)), "hidden code")
    elif cell.cell_type == "markdown" or raw_format(cell) == "text/html":
        keep_only(without_comments(cell.source), "comments")
        if cell.cell_type == "markdown":
            keep_only(without_unseen_elements(cell.source), "HTML that does not show")
        if not with_notes:
            keep_only(without_notes(cell.source), "notes")


def _remove_hidden_outputs(shown: Shown, hidden: set[str]) -> None:
    cell: Notebook = shown.cell
    kept = [output for output in cell.get("outputs", []) if not hidden & {"output", output.get("name")}]
    if kept != cell.get("outputs", []):
        cell.outputs = kept
        shown.left_out.append("hidden outputs")


def _hidden_in_all_code(notebook: Notebook) -> set[str]:
    """The parts of a code cell that the notebook hides unless the cell says otherwise."""
    front = _FRONT_MATTER.match(notebook.cells[0].source) if notebook.cells else None
    parts = {part for part, (_, directive) in _FLAGS.items() if front and re.search(directive, front[1])}
    return parts | {"input"} if setting(notebook.metadata, "hide_input") is True else parts


def _hides(cell: Notebook, part: str, everywhere: set[str]) -> bool:
    """Whether the whole "cell", or its "input", "output", "stdout" or "stderr", is collapsed or marked as left out."""
    flags, directive = _FLAGS[part]
    tags = {str(tag).lower().replace("_", "-") for tag in setting(cell.metadata, "tags") or ()}
    if tags & {f"remove-{part}", f"hide-{part}"}:
        return True
    if any(setting(cell.metadata, *flag.split(".")) is True for flag in flags.split()):
        return True
    if part == "cell" and any(  # The Exercise extensions hide all of a solution but its first cell, the question.
        setting(cell.metadata, key) == "hidden" and not setting(cell.metadata, f"{key}_first")
        for key in ("solution", "solution2")
    ):
        return True
    if cell.cell_type != "code":
        return False
    if part in everywhere:
        return not re.search(rf"^# ?\| *{directive.partition(':')[0]}: *true", cell.source, re.M | re.I)
    return bool(re.search(rf"^# ?\| *(?:{directive})", cell.source, re.M | re.I))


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
    """The cells from one that says only "# BEGIN SOLUTION" or "# BEGIN TESTS" to the one that ends it."""
    hidden, is_open = set(), False
    for number, cell in enumerate(notebook.cells, 1):
        mark = _OTTER_BLOCK.fullmatch(cell.source)
        if mark or is_open:
            hidden.add(number)
        if mark:
            is_open = mark[1].upper() == "BEGIN"
    return hidden


def _heading_level(cell: Any) -> int | None:
    tokens: Any = mistune.create_markdown(renderer=None)(cell.source) if cell.cell_type == "markdown" else []
    levels = [token["attrs"]["level"] for token in tokens if token["type"] == "heading"]
    levels += [int(n) for token in tokens if token["type"] == "block_html" for n in _HTML_HEADING.findall(token["raw"])]
    return min(levels, default=None)
