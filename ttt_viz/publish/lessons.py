"""The lessons that ship with the package.

They are stored with a picture in place of each player, since a player is mostly the package's own JavaScript. To get
the players back, the cells that show them are run again. Only a lesson's own code is ever run here.
"""

import ast
import io
import json
import linecache
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout
from copy import deepcopy
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat

from ..core.files import write_atomically
from ..core.progress import Progress
from ..view.player.page import without_frames
from .notebook import Notebook, read_notebook

LEFT_OUT = "ttt_viz_player_left_out"  # In the metadata of an output.


def lessons() -> list[Path]:
    """The notebooks, in the order of the course. A wheel holds them inside the package, a checkout beside it."""
    package = Path(__file__).parents[1]
    folder = package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("*.ipynb"))


def remove_players(notebook: Notebook) -> None:
    """Leave only the picture of each player, and mark the place."""
    for cell in _code_cells(notebook):
        for output in cell.outputs:
            html = output.get("data", {}).get("text/html", "")
            if (pictures := without_frames(html)) != html:
                output.data["text/html"], output.metadata[LEFT_OUT] = pictures, True


def restore_players(notebook: Notebook) -> list[str]:
    """Put back the players of a lesson, as far as its code is unchanged. Return a warning for each of the others."""
    if not any(map(_left_out, _code_cells(notebook))):
        return []
    code = [cell.source for cell in _code_cells(notebook)]
    shared, lesson = max((_shared_cells(code, _code_of(lesson)), lesson) for lesson in lessons())
    warnings = []
    for index, cell in enumerate(_code_cells(notebook)):
        for output in _left_out(cell):
            if index < shared and (html := _players_of(lesson).get(index)):
                output.data["text/html"] = html
                del output.metadata[LEFT_OUT]
            else:
                number = next(n for n, each in enumerate(notebook.cells, 1) if each is cell)
                warnings.append(
                    f"cell {number}: the lesson's code has changed, so its player is only a picture: run it"
                )
    return warnings


def with_players(path: Path) -> bytes:
    """The content of a notebook's file, with the players put back if it is a lesson."""
    notebook = read_notebook(path)
    stored = deepcopy(notebook)
    restore_players(notebook)
    return path.read_bytes() if notebook == stored else as_bytes(notebook)


def as_bytes(notebook: Notebook) -> bytes:
    """A notebook as Jupyter would save it."""
    return f"{nbformat.writes(notebook)}\n".encode()  # type: ignore[no-untyped-call]


def copy_lessons(folder: Path) -> list[Path]:
    """Write into `folder` the lessons that it lacks. Return those that it has in another form, which are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    kept = []
    with Progress("Preparing", "lessons", len(lessons())) as progress:
        for done, lesson in enumerate(lessons()):
            progress.reach(done)
            copy = folder / lesson.name
            if not (copy.exists() or copy.is_symlink()):
                write_atomically(copy, with_players(lesson))
            elif not is_unchanged(copy, lesson):
                kept.append(copy)
    return kept


def is_unchanged(copy: Path, lesson: Path) -> bool:
    """Whether a file is that lesson, whatever players it holds."""
    try:
        notebook = read_notebook(copy)
    except ValueError:
        return False
    remove_players(notebook)
    return bool(notebook == read_notebook(lesson))


def is_lessons_own(cell: Notebook) -> bool:
    """Whether it is a built-in lesson's cell, unchanged, whose code the lesson leaves off its slides."""
    return (cell.get("id"), cell.source) in _code_off_slides()


@cache
def _code_off_slides() -> set[tuple[str, str]]:
    cells = (cell for lesson in lessons() for cell in json.loads(lesson.read_bytes())["cells"])
    off_slides = (cell for cell in cells if "remove-input" in cell["metadata"].get("tags", ()))
    return {(cell["id"], "".join(cell["source"])) for cell in off_slides}


def _code_cells(notebook: Notebook) -> list[Any]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _left_out(cell: Any) -> list[Any]:
    """The outputs whose player was left out."""
    return [output for output in cell.outputs if output.get("metadata", {}).get(LEFT_OUT)]


@cache
def _code_of(lesson: Path) -> list[str]:
    return [cell.source for cell in _code_cells(read_notebook(lesson))]


def _shared_cells(a: list[str], b: list[str]) -> int:
    """How many cells both start with."""
    return next((i for i, (one, other) in enumerate(zip(a, b, strict=False)) if one != other), min(len(a), len(b)))


@cache
def _players_of(lesson: Path) -> dict[int, str]:
    """The HTML of each code cell that ends with a player, by its index among them."""
    cells = _code_cells(read_notebook(lesson))
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(io.StringIO()):
        return dict(_run(lesson.name, cells))


def _run(name: str, cells: list[Any]) -> Iterator[tuple[int, str]]:
    """Run the cells in this process. A final expression is skipped unless it shows a player, since charts are slow."""
    variables: dict[str, Any] = {"__name__": "__main__"}
    last = max((index for index, cell in enumerate(cells) if _left_out(cell)), default=-1)
    for index, cell in enumerate(cells[: last + 1]):
        file = f"<{name}, cell {index}>"
        linecache.cache[file] = (len(cell.source), None, cell.source.splitlines(keepends=True), file)  # For watch().
        code = ast.parse(cell.source)
        shown = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
        exec(compile(code, file, "exec"), variables)
        if isinstance(shown, ast.Expr) and _left_out(cell):
            result = eval(compile(ast.Expression(shown.value), file, "eval"), variables)
            is_widget = hasattr(result, "_repr_mimebundle_")
            yield index, result._repr_mimebundle_()[0]["text/html"] if is_widget else result._repr_html_()
