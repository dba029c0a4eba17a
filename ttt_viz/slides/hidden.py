"""What a notebook hides from its reader. A deck leaves that out, since it may be an answer."""

import re
from typing import Any

from .markup import Warn
from .notebook import Notebook, setting

_FORM = re.compile(r"""^#\s*@title\b.*["']?display-mode["']?\s*:\s*["']form["']""", re.MULTILINE)
_SHOWN_IN_FORM = re.compile(
    r"^#\s*@(title|markdown)\b ?(.*?)(?:\{[^{}\n]*(?:display-mode|run|vertical-output)[^{}\n]*\})?$", re.M
)
_HEADING = re.compile(r"^ {0,3}(#{1,6})(?!#)|^\s*<h([1-6])\b", re.MULTILINE)
_FENCED = re.compile(r"^(```|~~~).*?^\1", re.MULTILINE | re.DOTALL)
# For each part of a cell: its flags in the metadata of Jupyter and its extensions, and its option in Quarto.
_FLAGS = {
    "cell": ((), "include"),
    "input": ((("jupyter", "source_hidden"), ("hide_input",), ("inputHidden",)), "echo"),
    "output": ((("jupyter", "outputs_hidden"), ("collapsed",), ("outputHidden",)), "output"),
}


def hides(cell: Notebook, part: str) -> bool:
    """Whether the whole "cell", its "input" or its "output" is collapsed, or is tagged to be left out."""
    flags, option = _FLAGS[part]
    tags = {str(tag).replace("_", "-") for tag in setting(cell.metadata, "tags") or ()}
    if tags & {f"remove-{part}", f"hide-{part}"} or any(setting(cell.metadata, *flag) is True for flag in flags):
        return True
    if cell.cell_type != "code":
        return False
    quarto = re.search(rf"^#\| *{option}: *false\b", cell.source, re.MULTILINE)
    return bool(quarto) or (part == "input" and _is_form(cell))


def _is_form(cell: Notebook) -> bool:
    view = setting(cell.metadata, "cellView")
    return bool(view == "form" or _FORM.search(cell.source))


def form_text(cell: Notebook) -> str:
    """The Markdown that Colab shows in place of a form's code."""
    lines = _SHOWN_IN_FORM.findall(cell.source) if _is_form(cell) else []
    return "\n".join(f"**{text.strip()}**\n" if kind == "title" and text.strip() else text for kind, text in lines)


def under_collapsed_headings(notebook: Notebook, warn: Warn) -> set[int]:
    """The numbers of the cells in collapsed sections, counting from 1."""
    in_colab = setting(notebook.metadata, "colab", "collapsed_sections") or ()
    hidden: set[int] = set()
    collapsed_at = None  # The level of the collapsed heading above.
    for number, cell in enumerate(notebook.cells, 1):
        level = _heading_level(cell)
        if collapsed_at is not None and (level is None or level > collapsed_at):
            if number - 1 not in hidden:
                warn(f"cell {number - 1}: its heading is collapsed, so the section is left out: expand it to show it")
            hidden.add(number)
            continue
        flagged = any(setting(cell.metadata, flag) for flag in ("jp-MarkdownHeadingCollapsed", "heading_collapsed"))
        collapsed_at = level if flagged or setting(cell.metadata, "id") in in_colab else None
    return hidden


def _heading_level(cell: Any) -> int | None:
    found = _HEADING.findall(_FENCED.sub("", cell.source)) if cell.cell_type == "markdown" else []
    return min((len(marks) or int(digit) for marks, digit in found), default=None)
