"""ttt-viz slides: turn a notebook into one reveal.js file that works offline."""

import argparse
from pathlib import Path

from ..core.files import check_destination, write_atomically
from .messages import print_warning

EXAMPLES = """\
examples:
  ttt-viz slides lesson.ipynb
  ttt-viz slides lesson.ipynb --execute --hide-code -o lecture.html
  ttt-viz slides lesson.ipynb --live

In the deck, PageDown and PageUp walk through slides, fragments, answers and a player's steps.
Hold PageDown to skip the rest of a search. Press ? for all the keys."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    parser.add_argument("notebook", type=Path, help="it is only read")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: NOTEBOOK.slides.html, beside it")
    parser.add_argument("--hide-code", action="store_true", help="show only the text and the outputs")
    parser.add_argument("--live", action="store_true", help="make play and explore work: Python goes into the deck")
    parser.add_argument("--with-hidden", action="store_true", help="with --live: widgets may publish hidden code")
    parser.add_argument("--execute", action="store_true", help="run the notebook first")
    parser.add_argument("--allow-errors", action="store_true", help="with --execute: show errors, and go on")
    parser.add_argument("--timeout", type=int, metavar="SECONDS", help="with --execute: for each cell (default: 600)")


def run(arguments: argparse.Namespace) -> None:
    """Write the deck, and say what had to be left out."""
    from ..publish.cells import convert
    from ..publish.hidden import shown_cells, summary
    from ..publish.lessons import restore_players
    from ..publish.notebook import read_notebook
    from ..publish.pages import deck

    source = arguments.notebook.expanduser()
    notebook = read_notebook(source)
    output = (arguments.output or source.with_suffix(".slides.html")).expanduser()
    if {output.suffix.lower(), output.resolve().suffix.lower()} - {".html", ".htm"}:  # It may be a link to a notebook.
        raise ValueError(f"a deck is a web page, and {output} is not. End its name with .html.")
    check_destination(output, inputs=[source], replaces=None if arguments.output else ("slides", "site", "playground"))
    if arguments.timeout is not None and arguments.timeout < 1:
        raise ValueError(f"--timeout must be at least 1 second, not {arguments.timeout}.")
    if arguments.execute:
        from ..publish.execution import execute  # nbclient is slow to import.

        execute(notebook, source, allow_errors=arguments.allow_errors, timeout=arguments.timeout or 600)
    elif arguments.allow_errors or arguments.timeout:
        raise ValueError("--allow-errors and --timeout are for running the notebook. Add --execute.")
    warnings = restore_players(notebook)
    cells = shown_cells(notebook, with_notes=True)
    options = {"hide_code": arguments.hide_code, "live": arguments.live, "with_hidden": arguments.with_hidden}
    document = convert(notebook, source, cells, **options)
    if left_out := summary(cells):
        warnings.append(f"left off the slides: {left_out}")
    if arguments.with_hidden and not arguments.live:
        warnings.append("--with-hidden has no effect without --live")
    write_atomically(output, deck(document))
    if arguments.live and not document.is_live:
        document.warnings.append("no slide has a tv.play or tv.explore that can run, so the deck holds no Python")
    for warning in warnings + document.warnings:
        print_warning(arguments, warning)
    print(f"Wrote {output}")
