"""The copy of a notebook that a site offers: its shown cells, and nothing that no cell shows."""

import json
from typing import Any
from urllib.parse import unquote

import nbformat

from .hidden import Shown
from .notebook import WIDGET_STATE, Notebook, as_bytes, saved_widgets
from .paths import public_output, without_own_folders

# Any tool may keep anything in the metadata, such as a grader's tests or a user's name. Only these are needed.
NOTEBOOK_METADATA = ("kernelspec", "language_info", "course")
CELL_METADATA = ("slideshow", "tags", "raw_mimetype", "format", "cellView", "editable", "deletable", "scrolled")
NO_CODE = "# The code of this cell is not published."


def public_copy(notebook: Notebook, cells: list[Shown]) -> bytes:
    """The content of the file to download, made from the `cells` that hidden.py found in the `notebook`."""
    kept = [_public_cell(shown.cell) for shown in cells if shown.cell is not None and not _is_emptied(shown)]
    metadata = {name: notebook.metadata[name] for name in NOTEBOOK_METADATA if name in notebook.metadata}
    if models := _models_in_use(notebook, kept):
        metadata["widgets"] = {WIDGET_STATE: {"state": models, "version_major": 2, "version_minor": 0}}
    copy = _without_paths({**notebook, "cells": kept, "metadata": metadata})
    return as_bytes(nbformat.from_dict(copy))  # type: ignore[no-untyped-call]


def _is_emptied(shown: Shown) -> bool:
    """Whether removing what a cell hides has left nothing of it."""
    cell: Notebook = shown.cell
    return shown.has_hidden_source and not (cell.source.strip() or cell.get("outputs"))


def _public_cell(cell: Notebook) -> dict[str, Any]:
    public = {**cell, "metadata": {name: cell.metadata[name] for name in CELL_METADATA if name in cell.metadata}}
    if "attachments" in cell:
        public["attachments"] = {name: data for name, data in cell.attachments.items() if name in unquote(cell.source)}
    if cell.get("outputs") and not cell.source:
        public["source"] = NO_CODE
    return public


def _models_in_use(notebook: Notebook, cells: list[dict[str, Any]]) -> dict[str, Any]:
    """The saved state of the widgets that these cells show, and of those inside them."""
    others = saved_widgets(notebook)
    used: dict[str, Any] = {}
    mentions = json.dumps([cell.get("outputs") for cell in cells])
    while found := {key: others.pop(key) for key in list(others) if f'{key}"' in mentions}:
        used |= found
        mentions = json.dumps(list(found.values()))
    return used


def _without_paths(part: Any) -> Any:
    """A copy of any part of a notebook's JSON, without the folders of the lecturer's machine."""
    if isinstance(part, dict):
        entries = public_output(part) if "output_type" in part else part
        return {name: _without_paths(entry) for name, entry in entries.items()}
    if isinstance(part, list):
        return list(map(_without_paths, part))
    return without_own_folders(part) if isinstance(part, str) else part
