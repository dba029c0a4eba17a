"""The `ttt-viz` command. Each subcommand is a module with `add_arguments(parser)` and `run(arguments)`.

`run` returns the exit status, or None for 0. To refuse something, it raises a ValueError, which becomes one line.
"""

import argparse
import sys
import warnings
from importlib import import_module
from typing import NoReturn

from ..core.display import spell_out
from ..version import __version__
from .messages import print_error, print_warning

COMMANDS = {
    "lab": "copy the lessons to a folder and open them in JupyterLab",
    "show": "search a tree or a game, or read a log, and save the replay or a picture",
    "check": "look for a fault in a search in any language, by the log that it prints",
    "play": "play against the engine in the terminal",
    "worksheet": "set exercises on paper or as homework, with a separate key",
    "grade": "mark the homework that students have handed in",
    "slides": "turn a notebook into one reveal.js file that works offline",
    "site": "write all the lessons as pages and decks, with an index",
    "playground": "write one page on which students search, practise, play and check their code",
}

EXAMPLES = """\
examples:
  ttt-viz lab
  ttt-viz show "[[3,12,8],[2,4,6],[14,5,2]]" -o tree.html
  ttt-viz check search.log
  ttt-viz play othello
  ttt-viz worksheet --variants 30 -o quiz.pdf
  ttt-viz grade hw-key.json submissions.zip -o grades.csv
  ttt-viz slides lesson.ipynb -o lesson.html

`ttt-viz COMMAND --help` says more about each."""


class Parser(argparse.ArgumentParser):
    """A parser whose errors are one line, like all the others."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"ttt-viz: {message}. See `{self.prog} --help`.\n")


def main(argv: list[str] | None = None) -> int:
    """Run one command, and return the exit status. `argv` is the words after `ttt-viz`, by default this process's."""
    spell_out(sys.stdout)
    spell_out(sys.stderr, instead_of=("backslashreplace",))
    # argparse would take -inf for an option, unless it has a space in it.
    argv = [" -inf" if word == "-inf" else word for word in (sys.argv[1:] if argv is None else argv)]
    parser = _parser(argv[0] if argv else None)
    arguments = parser.parse_args(argv)
    if arguments.command is None:
        parser.print_help()
        return 0
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: print_warning(arguments, message)
            return int(arguments.run(arguments) or 0)
    except (ValueError, OSError) as error:
        print_error(arguments, error)
        return 1
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130


def _parser(command_in_use: str | None) -> Parser:
    """A parser that lists every command. Only the one in use is imported and has options, since some take a second."""
    verbatim = argparse.RawDescriptionHelpFormatter
    about = "Teach and learn game-tree search."
    parser = Parser(prog="ttt-viz", description=about, epilog=EXAMPLES, formatter_class=verbatim)
    parser.add_argument("--version", action="version", version=f"ttt-viz {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, formatter_class=verbatim)
        if name == command_in_use:
            module = import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run, parser=command)
    return parser
