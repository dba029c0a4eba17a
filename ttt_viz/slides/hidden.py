"""What a notebook hides from its reader. A deck leaves that out, since it may be an answer."""

import re
from typing import Any

import mistune

from .markup import Warn
from .notebook import Notebook, setting

_FORM = re.compile(r"""^#\s*@title\b.*["']?display-mode["']?\s*:\s*["']form["']""", re.MULTILINE)
_SHOWN_IN_FORM = re.compile(
    r"^#\s*@(title|markdown)\b ?(.*?)(?:\{[^{}\n]*(?:display-mode|run|vertical-output)[^{}\n]*\})?$", re.M
)
_HTML_HEADING = re.compile(r"<h([1-6])\b", re.IGNORECASE)
# For each part of a cell: its flags in the metadata of Jupyter and its extensions, and its line in Quarto or nbdev.
_FLAGS = {
    "cell": ("", r"include: *false|hide$"),
    "input": ("jupyter.source_hidden hide_input inputHidden hideCode", r"echo: *false|hide_input"),
    "output": ("jupyter.outputs_hidden collapsed outputHidden hideOutput", r"output: *false|hide_output"),
    "stdout": ("", r"(?!)"),
    "stderr": ("", r"warning: *false"),
}


def hides(cell: Notebook, part: str) -> bool:
    """Whether the whole "cell", or its "input", "output", "stdout" or "stderr", is collapsed or marked as left out."""
    flags, directive = _FLAGS[part]
    tags = {str(tag).replace("_", "-") for tag in setting(cell.metadata, "tags") or ()}
    if tags & {f"remove-{part}", f"hide-{part}"}:
        return True
    if any(setting(cell.metadata, *flag.split(".")) is True for flag in flags.split()):
        return True
    if part == "cell" and any(  # The Exercise extensions hide all of a solution but its first cell, the question.
        setting(cell.metadata, key) == "hidden" and not setting(cell.metadata, f"{key}_first")
        for key in ("solution", "solution2")
    ):
        return True
    return cell.cell_type == "code" and bool(re.search(rf"^# ?\| *(?:{directive})", cell.source, re.M | re.I))


def form_text(cell: Notebook) -> str | None:
    """The Markdown that Colab shows in place of the code, if the cell is a form."""
    if not (setting(cell.metadata, "cellView") == "form" or _FORM.search(cell.source)):
        return None
    lines = _SHOWN_IN_FORM.findall(cell.source)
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
    tokens: Any = mistune.create_markdown(renderer=None)(cell.source) if cell.cell_type == "markdown" else []
    levels = [token["attrs"]["level"] for token in tokens if token["type"] == "heading"]
    levels += [int(n) for token in tokens if token["type"] == "block_html" for n in _HTML_HEADING.findall(token["raw"])]
    return min(levels, default=None)
