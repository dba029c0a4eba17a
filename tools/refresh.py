"""Run the lessons again, and store their outputs: python3 run.py refresh [NAME...]

A NAME is any part of a lesson's file name, such as 04 or alpha-beta. Without one, all are refreshed.
The same code gives the same bytes, so a lesson changes in git only when its results or pictures do.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient.exceptions import CellExecutionError

from ttt_viz.core.files import write_atomically
from ttt_viz.publish.execution import Client
from ttt_viz.publish.lessons import remove_players
from ttt_viz.publish.notebook import as_bytes
from ttt_viz.widgets.stills import SPARE, VIEW

LESSONS = Path(__file__).resolve().parent.parent / "notebooks"
METADATA = {  # Without Python's version, which differs from one machine to the next.
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def chosen(names: list[str]) -> list[Path]:
    """The lessons that the names pick out, in the order of the course."""
    lessons = sorted(LESSONS.glob("*.ipynb"))
    for name in names:
        if not any(Path(name).name in lesson.name for lesson in lessons):
            raise ValueError(f"no lesson is called {name!r}. Choose from {', '.join(path.stem for path in lessons)}.")
    return [lesson for lesson in lessons if not names or any(Path(name).name in lesson.name for name in names)]


def refresh(lesson: Path) -> bool:
    """Run a lesson in a fresh kernel, and say whether its file changed. One that fails is left as it was."""
    notebook = nbformat.read(lesson, as_version=4)
    client = Client(notebook, kernel_name="python3", record_timing=False, coalesce_streams=True)
    with TemporaryDirectory() as folder:  # For any files that a lesson saves.
        client.execute(cwd=folder, env={**os.environ, "TTT_VIZ_PROGRESS": "0"})
    place = {"course": notebook.metadata.course} if "course" in notebook.metadata else {}  # For the site's index.
    notebook.metadata = nbformat.from_dict(METADATA | place)  # This drops the widgets' state too.
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.outputs = [output for output in cell.outputs if SPARE not in output.get("metadata", {})]
        for output in cell.outputs:
            # The widget dies with its kernel. Without this entry, Jupyter shows the picture stored beside it.
            (data := output.get("data", {})).pop(VIEW, None)
            if "text/html" in data:  # Every viewer of notebooks prefers that to a chart's PNG, which is larger.
                data.pop("image/png", None)
    remove_players(notebook)
    content = as_bytes(notebook)
    changed = content != lesson.read_bytes()
    if changed:
        write_atomically(lesson, content)
    return changed


def main(names: list[str]) -> int:
    """Refresh each lesson, going on past those that fail."""
    try:
        lessons = chosen(names)
    except ValueError as error:
        print(error, file=sys.stderr)
        return 2
    status = 0
    for lesson in lessons:
        try:
            print(f"{lesson.name}: {'refreshed' if refresh(lesson) else 'unchanged'}", flush=True)
        except CellExecutionError as error:
            print(f"{lesson.name}: left as it was, because a cell failed.\n{error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
