"""ttt-viz check: look for a fault in a search in any language, by the log that it prints."""

import argparse
from pathlib import Path

from ..algorithms import names
from ..core.files import checked_suffix
from ..core.limits import MAX_LOG_FILE
from ..core.log_text import piped_log
from ..diagnose import check
from ..diagnose.checking import MAX_DEPTH, checkable
from ..view.player.playback import Playback
from .messages import given_flag
from .options import standard_input

SOURCE_CODE = (".java", ".c", ".cc", ".cpp", ".cs", ".js", ".ts", ".go", ".rs", ".kt")
HOW_TO_LOG = "print the two lines that `ttt-viz check --help` shows, and check the program's output"

EXAMPLES = """\
The program prints one line as each call of its search begins, and one as it returns:
  enter max alpha=-Infinity beta=Infinity board=XO./.X./O..
  enter min move=3 alpha=-Infinity beta=Infinity board=XOX/.X./O..
  leave value=1
  leave value=1 move=3
After `enter` comes max, min, chance or negamax. Every field but value may be left out,
and other output is passed over. The exit status is 0 only if no fault was found.

examples:
  java Game > search.log
  ttt-viz check search.log -o report.html
  ./game | ttt-viz check - --algorithm alphabeta --depth 4"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    parser.add_argument("log", help="the file of the program's output, or - for stdin")
    parser.add_argument("-o", "--output", metavar="FILE", help="save the report with its replay, as .html or a picture")
    parser.add_argument("-a", "--algorithm", choices=names(checkable), help="what it has to be; default: any of them")
    parser.add_argument("--depth", type=int, help=f"how many plies it has to look ahead, up to {MAX_DEPTH}")
    ties = "whether it has to cut off on v = β too; default: either"
    parser.add_argument("--prune-ties", action=argparse.BooleanOptionalAction, help=ties)


def run(arguments: argparse.Namespace) -> int:
    """Print the report, and save it if asked to. The status is 0 only if it is ok."""
    source, output = arguments.log, arguments.output
    _refuse_a_program(source)
    if output:
        checked_suffix(output, Playback.formats, inputs=["/dev/stdin" if source == "-" else source])
    if arguments.prune_ties is not None and arguments.algorithm not in (None, *names(lambda each: each.prunes)):
        raise ValueError(f"{given_flag(arguments, ['prune_ties'])} is only for alphabeta. Leave it out.")
    log = piped_log(standard_input(MAX_LOG_FILE)) if source == "-" else Path(source)
    report = check(log, arguments.algorithm, depth=arguments.depth, prune_ties=arguments.prune_ties)
    print(report)
    if output:
        report.save(output)
    return 0 if report.ok else 1


def _refuse_a_program(source: str) -> None:
    """Say what to do, if the file is the program and not its log."""
    name, suffix = Path(source).name, Path(source).suffix.lower()
    if suffix in (".py", ".ipynb"):
        raise ValueError(
            f"{name} is a program, not a log. Python needs no log: add `import ttt_viz as tv` and "
            f"`print(tv.check(lambda: minimax(board, 0, True)))`, with your own call, and run it. Or {HOW_TO_LOG}."
        )
    if suffix in SOURCE_CODE:
        raise ValueError(f"{name} is a program, not a log. Make it {HOW_TO_LOG}.")
