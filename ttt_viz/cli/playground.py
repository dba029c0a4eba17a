"""ttt-viz playground: write one page on which students search, practise, play and check their code."""

import argparse
from pathlib import Path

from ..core.files import check_destination, checked_suffix, write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: playground.html")
    parser.epilog = "The page holds Python, which is downloaded the first time. It works from disk, or on any host."


def run(arguments: argparse.Namespace) -> None:
    """Write the page."""
    from ..publish.pages import playground

    output = (arguments.output or Path("playground.html")).expanduser()
    checked_suffix(output, (".html", ".htm"))
    check_destination(output, replaces=None if arguments.output else "playground")
    write_atomically(output, playground())
    print(f"Wrote {output}")
