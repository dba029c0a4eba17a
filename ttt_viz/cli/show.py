"""ttt-viz show: search a tree or a game, and save the replay or a picture."""

import argparse
import os
import sys
from typing import Any

from .. import api
from ..algorithms import ALGORITHMS, DEFAULT, MCTS, description_of
from ..algorithms.max_search import MaxSearch
from ..algorithms.maxn import MaxN
from ..core.files import checked_suffix
from ..core.limits import MAX_TREE_TEXT
from ..core.text import either
from ..core.warning import warn
from ..games.named import GAMES, game_named
from ..games.pegs import Pegs
from ..games.trees import Tree
from ..games.trees.reading import decoded
from ..games.trees.values import number_in
from ..search.options import ORDERS, warn_of_unused
from ..view.draw.theme import THEMES
from ..view.loading import is_saved_search, load
from ..view.player.playback import Playback
from ..view.showing import Showable
from . import NO_PRUNE_TIES
from .trees import add_tree_arguments, tree_options

SHORT_NAMES = {"max": MaxSearch.description.name}
SEARCH_OPTIONS: tuple[str, ...] = ("depth", "evaluate", "order", "seed", "cache", "prune_ties", "window", "max_nodes")
SEARCH_OPTIONS += ("bounds", "fastest", "skip_symmetric", "iterations", "exploration")
PICTURE_OPTIONS = {"step": None, "steps": None, "path": (), "plies": None, "theme": None, "caption": True}
PICTURE_OPTIONS |= {"width": None, "height": None, "transparent": False}

EXAMPLES = """\
examples:
  ttt-viz show "[[3,12,8],[2,4,6],[14,5,2]]" -o tree.html
  ttt-viz show tree.txt --algorithm minimax -o tree.pdf --steps all
  ttt-viz show "[[(10,1),(8,3)],[(2,4),(15,9)]]" --algorithm maxn -o general.html
  ttt-viz show "[[3,12],[?x,4]]" -o question.pdf
  ttt-viz show tictactoe:X.O/.X./... --cache -o replay.html
  ttt-viz show tictactoe --path 5 1 --plies 2 -o part.svg
  ttt-viz show connect4 --algorithm mcts --iterations 1000 -o mcts.html
  ttt-viz show othello --depth 4 --order evaluation -o othello.json
  ttt-viz show othello.json --step 120 --theme print -o step.tex"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command's options."""
    parser.epilog = EXAMPLES
    games = ", ".join(GAMES)
    parser.add_argument("source", help=f"a tree as text, a tree file, a saved .json, - for stdin, or a game: {games}")
    parser.add_argument("-o", "--output", metavar="FILE", help=f"ends with one of {' '.join(Playback.formats)}")

    search = parser.add_argument_group("the search")
    search.add_argument(
        "-a", "--algorithm", choices=[*ALGORITHMS, MCTS, *SHORT_NAMES], help="default: alphabeta, or max for pegs"
    )
    search.add_argument("--depth", type=int, help="plies to look ahead")
    search.add_argument("--deepen", action="store_true", help="iterative deepening, to --depth or --max-nodes")
    search.add_argument("--evaluate", metavar="FEATURE", help="evaluate by this feature alone")
    search.add_argument("--order", choices=ORDERS)
    search.add_argument("--seed", type=int, help="for --order random, or for mcts")
    search.add_argument("--iterations", type=int, metavar="N", help="for mcts; default: 200")
    search.add_argument("--exploration", type=float, metavar="C", help="for mcts; default: the square root of 2")
    search.add_argument("--cache", action="store_const", const=True, help="remember positions")
    search.add_argument("--symmetry", action="store_const", const="symmetry", dest="cache", help="and their images")
    search.add_argument("--no-prune-ties", action="store_const", const=False, dest="prune_ties", help=NO_PRUNE_TIES)
    search.add_argument("--window", type=float, nargs=2, metavar=("ALPHA", "BETA"))
    search.add_argument("--max-nodes", type=int)
    search.add_argument("--root", choices=("max", "min"), help="who moves first in a tree")
    search.add_argument("--fastest", action="store_const", const=True, help="the quickest win, the slowest loss")
    search.add_argument("--skip-symmetric", action="store_const", const=True, help="one move of each symmetric set")
    add_tree_arguments(search)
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
    picture.add_argument("--path", nargs="+", type=_move, default=(), metavar="MOVE", help="draw from this node")
    picture.add_argument("--plies", type=int, help="and this many plies down")
    picture.add_argument("--theme", choices=THEMES)
    picture.add_argument("--no-caption", action="store_false", dest="caption")
    picture.add_argument("--width", type=int, metavar="PIXELS", help="of a .png or a .gif")
    picture.add_argument("--height", type=int, metavar="PIXELS")
    picture.add_argument("--transparent", action="store_true", help="leave out the background")


def run(arguments: argparse.Namespace) -> None:
    """Search, save if asked to, and print the result."""
    output = arguments.output
    picture = {name: getattr(arguments, name) for name in PICTURE_OPTIONS}
    if output:
        checked_suffix(output, Playback.formats, inputs=["/dev/stdin" if arguments.source == "-" else arguments.source])
    elif given := [name for name, option in picture.items() if option is not PICTURE_OPTIONS[name]]:
        warn(f"--{given[0].replace('caption', 'no-caption')} has no effect without -o FILE.")
    shown = _search(arguments)
    if isinstance(shown, Tree):
        _ask(shown, arguments, picture)
        return
    if output:
        # A player stops at the steps, where a document has a page for each.
        steps = picture.pop("steps") if output.lower().endswith(".html") else None
        (shown if steps is None else shown.show(steps=steps)).save(output, **picture)
    print(shown)


def _ask(tree: Tree, arguments: argparse.Namespace, picture: dict[str, Any]) -> None:
    """A tree with unknowns is saved as the question, and the answer is printed."""
    from ..exercises import cases, prunable
    from ..view import pictures

    own = ("theme", "width", "height", "transparent", "bounds", "prune_ties")
    for name, unset in (dict.fromkeys(SEARCH_OPTIONS) | PICTURE_OPTIONS | {"deepen": False}).items():
        if name not in own and getattr(arguments, name) is not unset:
            raise ValueError(f"--{name.replace('_', '-')} needs a search. Fill in the unknowns, as in --set x=5.")
    if arguments.output and not arguments.output.lower().endswith(pictures.FORMATS):
        raise ValueError(
            f"a tree with unknowns has no search to replay. Fill them in, as in --set x=5, or save the question as "
            f"{either(pictures.FORMATS)}."
        )
    options = {"algorithm": arguments.algorithm, "bounds": arguments.bounds, "prune_ties": arguments.prune_ties is None}
    if len(tree._unknowns) == 1:
        answer = str(cases(tree, **options))
    else:
        answer = f"Leaves that some values would prune: {', '.join(map(str, prunable(tree, **options))) or 'none'}"
    if arguments.output:
        pictures.picture(tree).save(arguments.output, **{name: picture[name] for name in own[:4] if picture[name]})
    print(answer)


def _search(arguments: argparse.Namespace) -> Showable | Tree:
    """The search; or the tree itself, if it has unknowns."""
    for_trees = [name for name in ("root", "players", "rule", "set") if getattr(arguments, name) is not None]
    options = {name: value for name in SEARCH_OPTIONS if (value := getattr(arguments, name)) is not None}
    source = arguments.source
    if is_saved_search(source):
        if options or arguments.algorithm or arguments.deepen or for_trees:
            raise ValueError(f"{source} holds a finished search. Leave out the search options.")
        return load(source)
    game = None if os.path.isfile(source) else game_named(source)
    usual = MaxSearch.description.name if isinstance(game, Pegs) else DEFAULT
    name = arguments.algorithm or (MaxN.description.name if arguments.players else usual)
    algorithm = None if name == MCTS else description_of(SHORT_NAMES.get(name, name))
    for option in [*options, *["deepen"] * arguments.deepen]:
        if (option in api.MCTS_ONLY) if algorithm else (option not in api.MCTS_OPTIONS):
            flag = {"prune_ties": "no-prune-ties"}.get(option, option.replace("_", "-"))
            how, remedy = ("only", "Add that") if algorithm else ("not", "Leave it out")
            raise ValueError(f"--{flag} is {how} for --algorithm {MCTS}. {remedy}.")
    if game is None:
        game = _tree(source, "solo" if algorithm and algorithm.one_player else arguments.root or "max", arguments)
        if given := arguments.set:
            game = game.with_values(*(v for name, v in given if not name), **{name: v for name, v in given if name})
        if game._unknowns and algorithm:
            return game
    elif arguments.root:
        raise ValueError("--root is for trees. In a game, the position says who is to move.")
    elif for_trees:
        raise ValueError(f"--{for_trees[0]} is for trees. Leave it out.")
    if algorithm is None:
        return api.mcts(game, **options)
    warn_of_unused(options, sets_depth=arguments.deepen)
    if arguments.deepen:
        return api.deepen(game, algorithm=DEFAULT if algorithm.one_player else algorithm.name, **options)
    return api.SEARCHES[algorithm.name](game, **options)


def _tree(source: str, root: str, arguments: argparse.Namespace) -> Tree:
    if source == "-":
        text = _standard_input()
        return Tree(text, root, **tree_options(arguments, text, is_file=False))
    if os.path.exists(source):
        return Tree.load(source, root=root, **tree_options(arguments, source, is_file=True))
    if (source[:1].isalpha() and not any(mark in source for mark in "[({\n")) or source.startswith(("./", "/", "~")):
        raise ValueError(f"{source!r} is not a file, a tree or a game. The games are {either(GAMES)}.")
    return Tree(source, root, **tree_options(arguments, source, is_file=False))


def _standard_input() -> str:
    """It is decoded as a file is, whatever encoding the console claims."""
    if sys.stdin is None:
        raise ValueError("there is no standard input to read. Give the tree as text, or the name of a file.")
    if not hasattr(sys.stdin, "buffer"):
        return sys.stdin.read()
    return decoded(sys.stdin.buffer.read(MAX_TREE_TEXT + 1), "standard input")


def _assignment(text: str) -> tuple[str, float]:
    name, _, written = text.rpartition("=")
    if (value := number_in(written)) is None:
        raise argparse.ArgumentTypeError(f"write x=5, or a bare number for a blank, not {text!r}")
    return name.lstrip("?"), value


def _steps(text: str) -> range | str:
    first, colon, last = text.partition(":")
    if text not in ("all", "key") and not (colon and first.isdecimal() and last.isdecimal()):
        raise argparse.ArgumentTypeError(f"write all, key, or a first and a last step such as 10:20, not {text!r}")
    return range(int(first), int(last) + 1) if colon else text


def _move(text: str) -> Any:
    """5 is a square, 4,1 a jump, and anything else a label."""
    numbers = [int(part) for part in text.split(",") if part.isdecimal()]
    if len(numbers) != text.count(",") + 1:
        return text
    return numbers[0] if len(numbers) == 1 else tuple(numbers)
