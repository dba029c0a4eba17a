"""The lessons that ship with the package.

They are stored with a picture in place of each player, since a player is mostly the package's own JavaScript. To get
the players back, the cells that show them are run again. Only a lesson's own code is ever run here.
"""

import ast
import io
import json
import linecache
from contextlib import chdir, redirect_stdout
from copy import deepcopy
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..core.files import write_atomically
from ..core.progress import Progress
from ..view.player.page import without_frames
from .notebook import Notebook, as_bytes, code_cells, read_notebook

LEFT_OUT = "ttt_viz_player_left_out"  # In the metadata of an output.


def lessons() -> list[Path]:
    """The notebooks, in the order of the course. A wheel holds them inside the package, a checkout beside it."""
    package = Path(__file__).parents[1]
    folder = package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("*.ipynb"))


def remove_players(notebook: Notebook) -> None:
    """Leave only the picture of each player, and mark the place."""
    for cell in code_cells(notebook):
        for output in cell.outputs:
            html = output.get("data", {}).get("text/html", "")
            if without_frames(html) != html:
                output.data["text/html"] = without_frames(html)
                output.metadata[LEFT_OUT] = True


def restore_players(notebook: Notebook) -> list[str]:
    """Put back the players of a lesson, as far as its code is unchanged. Return a warning for each of the others."""
    if not any(map(_left_out, code_cells(notebook))):
        return []
    code = [cell.source for cell in code_cells(notebook)]
    unchanged, lesson = max((_common_start(code, _code_of(lesson)), lesson) for lesson in lessons())
    players = _players_of(lesson) if any(map(_left_out, code_cells(notebook)[:unchanged])) else {}
    numbers = [number for number, cell in enumerate(notebook.cells, 1) if cell.cell_type == "code"]
    warnings = []
    for index, cell in enumerate(code_cells(notebook)):
        for output in _left_out(cell):
            if index < unchanged and index in players:
                output.data["text/html"] = players[index]
                del output.metadata[LEFT_OUT]
            else:
                problem = "the lesson's code has changed, so its player is only a picture: run it"
                warnings.append(f"cell {numbers[index]}: {problem}")
    return warnings


def with_players(path: Path) -> bytes:
    """The content of a notebook's file, with the players put back if it is a lesson."""
    notebook = read_notebook(path)
    stored = deepcopy(notebook)
    restore_players(notebook)
    return path.read_bytes() if notebook == stored else as_bytes(notebook)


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
    """Whether the cell is a built-in lesson's, unchanged, and has code that the lesson leaves off its slides."""
    return (cell.get("id"), cell.source) in _code_off_slides()


@cache
def _code_off_slides() -> set[tuple[str, str]]:
    """The id and the code of each cell whose code a built-in lesson leaves off its slides."""
    cells = (cell for lesson in lessons() for cell in json.loads(lesson.read_bytes())["cells"])
    off_slides = (cell for cell in cells if "remove-input" in cell["metadata"].get("tags", ()))
    return {(cell["id"], "".join(cell["source"])) for cell in off_slides}


def _left_out(cell: Any) -> list[Any]:
    """The cell's outputs whose player was left out."""
    return [output for output in cell.outputs if output.get("metadata", {}).get(LEFT_OUT)]


@cache
def _code_of(lesson: Path) -> list[str]:
    return [cell.source for cell in code_cells(read_notebook(lesson))]


def _common_start(a: list[str], b: list[str]) -> int:
    """How many items the two lists have in common before they first differ."""
    return next((i for i, (one, other) in enumerate(zip(a, b, strict=False)) if one != other), min(len(a), len(b)))


@cache
def _players_of(lesson: Path) -> dict[int, str]:
    """Run a lesson in this process, and return the HTML of each player, by its cell's index among the code cells."""
    cells = code_cells(read_notebook(lesson))
    last = max((index for index, cell in enumerate(cells) if _left_out(cell)), default=-1)
    variables: dict[str, Any] = {"__name__": "__main__"}
    players = {}
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(io.StringIO()):
        for index, cell in enumerate(cells[: last + 1]):
            file = f"<{lesson.name}, cell {index}>"
            linecache.cache[file] = (len(cell.source), None, cell.source.splitlines(True), file)  # For watch().
            code = ast.parse(cell.source)
            # A final expression is evaluated only if it shows a player, since charts are slow.
            shown = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
            exec(compile(code, file, "exec"), variables)
            if isinstance(shown, ast.Expr) and _left_out(cell):
                result = eval(compile(ast.Expression(shown.value), file, "eval"), variables)
                is_widget = hasattr(result, "_repr_mimebundle_")
                players[index] = result._repr_mimebundle_()[0]["text/html"] if is_widget else result._repr_html_()
    return players
