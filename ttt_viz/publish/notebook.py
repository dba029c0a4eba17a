"""Read a notebook, and look things up in it."""

import json
import warnings
from pathlib import Path
from typing import Any

import nbformat

Notebook = Any  # nbformat's NotebookNode, a dict whose keys are also attributes.

WIDGET_STATE = "application/vnd.jupyter.widget-state+json"


def read_notebook(path: Path) -> Notebook:
    """The notebook in a file, in the current format."""
    if not path.is_file():
        raise ValueError(f"{path} is not a file. Give the name of a notebook, such as lesson.ipynb.")
    try:
        text = path.read_text(encoding="utf-8-sig")
        if "nbformat" not in json.loads(text):
            raise ValueError("it names no notebook format")
        with warnings.catch_warnings(action="ignore"):  # Of missing cell ids, which do not matter here.
            notebook = nbformat.convert(nbformat.reader.reads(text), 4)  # type: ignore[no-untyped-call]
            for holder in (notebook, *notebook.cells):  # Some editors write null for a setting that is not made.
                holder["metadata"] = {k: v for k, v in (holder.metadata or {}).items() if v is not None}
            nbformat.validate(notebook, relax_add_props=True)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, nbformat.ValidationError) as error:
        cause = str(error).partition("\n")[0][:200]
        raise ValueError(f"{path} is not a notebook ({cause}). Open it in Jupyter, and save it again.") from None
    return notebook


def as_bytes(notebook: Notebook) -> bytes:
    """A notebook as Jupyter would save it."""
    return f"{nbformat.writes(notebook)}\n".encode()  # type: ignore[no-untyped-call]


def code_cells(notebook: Notebook) -> list[Notebook]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def setting(metadata: Any, *keys: str) -> Any:
    """What nested dicts hold under these keys, or None. Any tool may have written anything there."""
    for key in keys:
        metadata = metadata.get(key) if isinstance(metadata, dict) else None
    return metadata


def tags(cell: Notebook) -> set[str]:
    """A cell's tags, in lower case and with hyphens, however they were typed."""
    return {str(tag).lower().replace("_", "-") for tag in setting(cell.metadata, "tags") or ()}


def raw_format(cell: Notebook) -> str | None:
    """The type that a raw cell says its text has, such as "text/html"."""
    kind: str | None = cell.metadata.get("raw_mimetype") or cell.metadata.get("format")
    return kind


def language(notebook: Notebook) -> str:
    """The language of the code cells."""
    metadata = notebook.metadata
    name = setting(metadata, "language_info", "name") or setting(metadata, "kernelspec", "language")
    return str(name or "python").lower()


def saved_widgets(notebook: Notebook) -> dict[str, Any]:
    """The state of each widget that the notebook was saved with, by its id."""
    saved = setting(notebook.metadata, "widgets", WIDGET_STATE) or {}
    return dict(saved.get("state", saved))  # Colab leaves out the level called "state".
