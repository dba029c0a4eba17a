"""ttt-viz lab: copy the lessons out, and open them in JupyterLab."""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from ..publish.lessons import copy_lessons, is_unchanged, lessons, with_players

SETTINGS = Path(__file__).parent / "jupyter"  # A folder of Jupyter's configuration, which turns off its box about news.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", default="ttt-viz-lessons", metavar="DIR", help="default: %(default)s")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.add_argument("--no-browser", action="store_true", help="print JupyterLab's address, and open no browser")
    parser.add_argument("--port", type=int, help="the port for JupyterLab")
    parser.epilog = "A lesson that you have changed is never overwritten. Delete it to get a fresh copy."


def run(arguments: argparse.Namespace) -> int:
    """Copy, and then hand over to JupyterLab."""
    folder = Path(arguments.folder).expanduser().resolve()
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Give the name of a folder.")
    for kept in copy_lessons(folder):
        print(f"Kept your {kept.name}")
    print(f"The lessons are in {folder}", flush=True)
    if arguments.copy_only:
        return 0
    _trust_untouched(folder)
    command = [
        *(sys.executable, "-m", "jupyterlab"),
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{lessons()[0].name}",
        # A lecture hall may have no network, so JupyterLab should not look for news or updates.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    if arguments.no_browser:
        command.append("--no-browser")
    if arguments.port:
        command.append(f"--port={arguments.port}")
    if os.name == "posix" and os.geteuid() == 0:
        command.append("--allow-root")
    settings = (os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS))
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    if os.name == "posix":  # Become JupyterLab, so that Ctrl-C reaches it alone.
        os.execv(sys.executable, command)
    return subprocess.call(command)


def _trust_untouched(folder: Path) -> None:
    """Sign the copies that are exactly ours, so that their players work before any cell is run."""
    import nbformat
    from nbformat.sign import NotebookNotary

    notary: Any = NotebookNotary()  # type: ignore[no-untyped-call]
    for lesson in lessons():
        if is_unchanged(copy := folder / lesson.name, lesson):
            notebook = nbformat.read(copy, as_version=4)  # type: ignore[no-untyped-call]
            # Making the players takes seconds, so a copy that was signed on an earlier day is not compared again.
            if not notary.check_signature(notebook) and copy.read_bytes() == with_players(lesson):
                notary.sign(notebook)
    notary.store.close()
