"""ttt-viz site: write all the lessons as pages and decks, with an index."""

import argparse
from pathlib import Path

from ..publish.lessons import lessons
from .messages import print_warning


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="it is created if need be")
    parser.add_argument("notebooks", type=Path, nargs="*", metavar="NOTEBOOK", help="default: the lessons")
    parser.add_argument("--title", default="Game-tree search", help="of the index (default: %(default)s)")
    parser.add_argument("--live", action="store_true", help="make play and explore work, and add the playground")
    parser.add_argument(
        "--with-hidden", action="store_true", help="also publish hidden cells, solutions and the speaker's notes"
    )
    parser.epilog = "Every link is relative and nothing comes from elsewhere, so any static host will do."


def run(arguments: argparse.Namespace) -> None:
    """Write the site, and say where it starts."""
    from ..publish.site import write_site

    folder = arguments.folder.expanduser()
    if folder.is_file() or folder.suffix == ".ipynb":
        raise ValueError(f"{folder} is not a folder. Name the folder first: ttt-viz site DIR [NOTEBOOK ...].")
    notebooks = [path.expanduser() for path in arguments.notebooks] or lessons()
    for warning in write_site(
        folder, notebooks, arguments.title, live=arguments.live, with_hidden=arguments.with_hidden
    ):
        print_warning(arguments, warning)
    print(f"Wrote {folder / 'index.html'}")
