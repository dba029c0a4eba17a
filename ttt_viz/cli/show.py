"""ttt-viz show: search a tree or a game, or read a log, and save the replay or a picture."""

import argparse
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from .. import api
from ..algorithms import ALGORITHMS, DEFAULT, MCTS, examinable, names
from ..algorithms.max_search import MaxSearch
from ..algorithms.maxn import MaxN
from ..core.errors import InputError, Option, UnknownLeaf
from ..core.files import checked_suffix
from ..core.game import Game
from ..core.limits import MAX_LOG_FILE, MAX_TREE_TEXT
from ..core.log_text import looks_like_a_log, piped_log
from ..core.text import either
from ..games.named import GAMES
from ..games.pegs import Pegs
from ..games.trees import Tree
from ..games.trees.values import number_in
from ..search.options import warn_of_unused
from ..view.draw.pages import PAPERS
from ..view.draw.style import KEPT_WINDOWS, NOTATION, Style
from ..view.draw.theme import THEMES
from ..view.loading import is_saved_search, load
from ..view.player.playback import Playback
from ..view.showing import Showable, playback_of
from ..view.trace import Trace
from .messages import given_flag, print_warning
from .options import TREE_OPTIONS, add_notation_options, add_search_options, given, read_game, read_tree, standard_input

SHORT_NAMES = {"max": MaxSearch.description.name}
FOR_ONE_PLAYER = names(lambda each: each.one_player)

# The options, by where they go: to the search, or to `save`. A still picture takes only LOOKS.
SEARCH_OPTIONS = (
    *("depth", "evaluate", "order", "seed", "cache", "prune_ties", "window", "max_nodes", "bounds"),
    *("fail_hard", "prune", "fastest", "skip_symmetric", "iterations", "exploration"),
)
LOOKS = ("theme", "width", "height", "transparent")
PICTURE_OPTIONS = ("step", "steps", "path", "plies", "caption", "per_page", "paper", *LOOKS)

TABLES = (".csv", ".md")  # The formats that hold the table of the steps. A .tex or .html file is a picture or a player.
FORMATS = (*Playback.formats, *TABLES)

EXAMPLES = """\
examples:
  ttt-viz show "[[3,12,8],[2,4,6],[14,5,2]]" -o tree.html
  ttt-viz show tree.txt --algorithm minimax -o handout.pdf --steps key --per-page 6
  ttt-viz show tree.txt --order reversed --shapes squares --windows history --cuts named -o answer.svg
  ttt-viz show tree.txt -o steps.csv
  ttt-viz show "[[(10,1),(8,3)],[(2,4),(15,9)]]" --algorithm maxn -o general.html
  ttt-viz show "[[3,12],[?x,4]]" -o question.pdf
  ttt-viz show tictactoe:X.O/.X./... --cache -o replay.html
  ttt-viz show tictactoe --path 5 1 --plies 2 -o part.svg
  ttt-viz show connect4 --algorithm mcts --iterations 1000 -o mcts.html
  ttt-viz show othello --depth 4 --order evaluation -o othello.json
  ttt-viz show othello.json --step 120 --theme print -o step.tex
  ttt-viz show search.log -o replay.html"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    games = ", ".join(GAMES)
    parser.add_argument("source", help=f"a tree or its file, a saved .json, a log, - for stdin, or a game: {games}")
    parser.add_argument("-o", "--output", metavar="FILE", help=f"ends with one of {' '.join(FORMATS)}")

    search = parser.add_argument_group("the search")
    search.add_argument(
        "-a", "--algorithm", choices=[*ALGORITHMS, MCTS, *SHORT_NAMES], help="default: alphabeta, or max for pegs"
    )
    search.add_argument("--depth", type=int, help="plies to look ahead")
    search.add_argument("--deepen", action="store_true", help="iterative deepening, to --depth or --max-nodes")
    search.add_argument("--seed", type=int, help="for --order random, or for mcts")
    search.add_argument("--iterations", type=int, metavar="N", help="for mcts; default: 200")
    search.add_argument("--cache", action="store_const", const=True, help="remember positions")
    search.add_argument("--symmetry", action="store_const", const="symmetry", dest="cache", help="and their images")
    search.add_argument("--window", type=float, nargs=2, metavar=("ALPHA", "BETA"))
    search.add_argument("--max-nodes", type=int)
    search.add_argument("--no-prune", action="store_false", dest="prune", help="for negamax: search every move")
    search.add_argument("--fastest", action="store_true", help="the quickest win, the slowest loss")
    add_search_options(search)
    search.add_argument(
        "--set",
        nargs="+",
        action="extend",
        type=_assignment,
        metavar="x=5",
        help="fill in unknowns; a bare number, a blank",
    )

    picture = parser.add_argument_group("the picture")
    picture.add_argument("--step", type=int, help="default: the last; a page opens at the first")
    picture.add_argument("--steps", type=_steps, metavar="all|key|A:B", help="a page, frame, slide or overlay for each")
    picture.add_argument("--per-page", type=int, metavar="N", help="a .pdf to print, with N steps on each page")
    picture.add_argument("--paper", choices=PAPERS, help="default: a4, with margins that suit letter too")
    picture.add_argument("--path", nargs="+", type=_move, metavar="MOVE", help="draw from this node")
    picture.add_argument("--plies", type=int, help="and this many plies down")
    add_notation_options(picture, choices=KEPT_WINDOWS, help="leave α and β on every node")
    picture.add_argument("--theme", choices=THEMES)
    picture.add_argument("--no-caption", action="store_false", dest="caption")
    picture.add_argument("--width", type=int, metavar="PIXELS", help="of a .png or a .gif")
    picture.add_argument("--height", type=int, metavar="PIXELS")
    picture.add_argument("--transparent", action="store_true", help="leave out the background")


def run(arguments: argparse.Namespace) -> None:
    """Search, save if asked to, and print the result."""
    source, output = arguments.source, arguments.output
    if output:
        checked_suffix(output, FORMATS, inputs=["/dev/stdin" if source == "-" else source])
    elif flag := given_flag(arguments, [*PICTURE_OPTIONS, *NOTATION]):
        print_warning(arguments, f"{flag} has no effect without -o FILE.")

    if is_saved_search(source):
        _refuse_search_options(arguments, f"{source} holds a finished search")
        _show(load(source), arguments)
        return
    piped = standard_input(MAX_LOG_FILE) if source == "-" else None
    if looks_like_a_log(_start_of(source) if piped is None else piped):
        from ..diagnose import watch

        _refuse_search_options(arguments, "a log holds a finished search")
        _show(watch(Path(source) if piped is None else piped_log(piped)), arguments)
        return
    game = read_game(source, arguments)
    algorithm = _algorithm(game, arguments)
    if game is None:
        game = _tree(algorithm, arguments, piped)
    try:
        search = _search(game, algorithm, arguments)
    except UnknownLeaf as error:
        _show_unknowns(Tree(game), error, arguments)
    else:
        _show(search, arguments)


def _refuse_search_options(arguments: argparse.Namespace, reason: str) -> None:
    if given_flag(arguments, ["algorithm", "deepen", *SEARCH_OPTIONS, *TREE_OPTIONS]):
        raise ValueError(f"{reason}. Leave out the search options.")


def _start_of(source: str) -> bytes:
    """Enough of a file to tell a log from a tree, or nothing if `source` names no file."""
    if not os.path.isfile(source):
        return b""
    with open(source, "rb") as file:
        return file.read(MAX_TREE_TEXT)


def _algorithm(game: Game | None, arguments: argparse.Namespace) -> str:
    """The name of the search to run, once it is known to take the options that were given."""
    if arguments.algorithm == MCTS:
        not_taken = [name for name in (*SEARCH_OPTIONS, "deepen") if name not in api.MCTS_OPTIONS]
        if flag := given_flag(arguments, not_taken):
            raise ValueError(f"{flag} is not for --algorithm {MCTS}. Leave it out.")
    elif flag := given_flag(arguments, api.MCTS_ONLY):
        raise ValueError(f"{flag} is only for --algorithm {MCTS}. Add that.")
    if not arguments.prune and (arguments.deepen or arguments.algorithm not in names(lambda each: each.mover_signs)):
        raise ValueError("--no-prune is only for --algorithm negamax, without --deepen. Try --algorithm minimax.")
    if arguments.algorithm:
        return str(SHORT_NAMES.get(arguments.algorithm, arguments.algorithm))
    if arguments.players:
        return MaxN.description.name
    return MaxSearch.description.name if isinstance(game, Pegs) else DEFAULT


def _search(game: Game, algorithm: str, arguments: argparse.Namespace) -> Showable:
    options = given(arguments, SEARCH_OPTIONS)
    if algorithm == MCTS:
        return api.mcts(game, **options)
    warn_of_unused(options, sets_depth=arguments.deepen)
    if arguments.deepen:
        return api.deepen(game, algorithm=DEFAULT if algorithm in FOR_ONE_PLAYER else algorithm, **options)
    return api.SEARCHES[algorithm](game, **options)


def _show(search: Showable, arguments: argparse.Namespace) -> None:
    """Save a search if there is an output file, and print its result."""
    output = arguments.output
    if output and output.lower().endswith(TABLES):
        if not isinstance(search, Trace):
            raise ValueError("only a single depth-first search has a table of its steps. Save this one as .pdf.")
        if flag := given_flag(arguments, [*PICTURE_OPTIONS, *NOTATION]):
            print_warning(arguments, f"{flag} has no effect in a table.")
        search.table().save(output)
    elif output:
        options, to_save = given(arguments, PICTURE_OPTIONS), search
        if notation := given(arguments, NOTATION):  # A saved search keeps the rest of its style.
            to_save = search.show(style=replace(playback_of(search).presentation.style, **notation))
        if "steps" in options and output.lower().endswith(".html"):
            to_save = to_save.show(steps=options.pop("steps"))  # A player stops at them; a document has pages.
        to_save.save(output, **options)
    print(search)


def _show_unknowns(tree: Tree, error: UnknownLeaf, arguments: argparse.Namespace) -> None:
    """The search failed with this error. Save the tree as a question, and print the answer, if the options allow."""
    from ..exercises import cases, prunable
    from ..view import pictures

    taken = (*LOOKS, "bounds", "prune_ties")
    not_taken = [name for name in (*SEARCH_OPTIONS, *PICTURE_OPTIONS, "deepen") if name not in taken]
    if arguments.order == "reversed":
        not_taken.remove("order")
    remedies = [remedy for remedy in error.remedies if isinstance(remedy, Option)]
    fill_in = "fill it in, as in --set x=5, or --set 5 for a blank"
    if given_flag(arguments, not_taken) or arguments.algorithm not in (None, *names(examinable)):
        raise InputError(error.cause, *remedies, fill_in)
    if arguments.output and not arguments.output.lower().endswith(pictures.FORMATS):
        raise InputError(error.cause, *remedies, fill_in, f"save the question as {either(pictures.FORMATS)}")
    options = given(arguments, ["algorithm", "bounds", "prune_ties", "order"])
    try:
        answer = str(cases(tree, **options))
    except UnknownLeaf:  # It reads more than one.
        leaves = ", ".join(map(str, prunable(tree, **options)))
        answer = f"Leaves that some values would prune: {leaves or 'none'}"
    if arguments.output:
        pictures.picture(tree, style=Style(**given(arguments, NOTATION))).save(
            arguments.output, **given(arguments, LOOKS)
        )
    print(error.cause[0].upper() + error.cause[1:])
    print(answer)


def _tree(algorithm: str, arguments: argparse.Namespace, piped: bytes | None) -> Tree:
    """The tree that the source holds or names, with the values of --set in place of its unknowns."""
    root = "solo" if algorithm in FOR_ONE_PLAYER else arguments.root or "max"
    tree = read_tree(arguments.source, arguments, root, piped)
    if not arguments.set:
        return tree
    blanks = [value for name, value in arguments.set if not name]
    named = {name: value for name, value in arguments.set if name}
    return tree.with_values(*blanks, **named)


def _assignment(text: str) -> tuple[str, float]:
    """An argument of --set, as an unknown's name and its value. The name of a blank is empty."""
    name, _, written = text.rpartition("=")
    if (value := number_in(written)) is None:
        raise argparse.ArgumentTypeError(f"write x=5, or a bare number for a blank, not {text!r}")
    return name.lstrip("?"), value


def _steps(text: str) -> range | str:
    """The argument of --steps. A:B includes B."""
    first, colon, last = text.partition(":")
    if text not in ("all", "key") and not (colon and first.isdecimal() and last.isdecimal()):
        raise argparse.ArgumentTypeError(f"write all, key, or a first and a last step such as 10:20, not {text!r}")
    return range(int(first), int(last) + 1) if colon else text


def _move(text: str) -> Any:
    """An argument of --path: 5 is a square, 4,1 a jump, b,2 a take in Nim, and anything else a label."""
    if take := re.fullmatch(r"([a-z]),([0-9]{1,3})", text):
        return take[1], int(take[2])
    numbers = [int(part) for part in text.split(",") if part.isdecimal()]
    if len(numbers) != text.count(",") + 1:
        return text
    return numbers[0] if len(numbers) == 1 else tuple(numbers)
