"""The options that `show` and `worksheet` share, and the game or the tree that those options describe."""

import argparse
import os
import sys
from collections.abc import Iterable
from typing import Any

from ..algorithms import names
from ..core.game import Game
from ..core.limits import MAX_TREE_TEXT
from ..core.text import either
from ..games.named import GAMES, game_named
from ..games.trees import Tree
from ..games.trees.general import players_of_tuples
from ..games.trees.kinds import RULES
from ..games.trees.reading import decoded, read_file
from ..search.options import ORDERS
from ..view.draw.style import NOTATION
from .messages import given_flag

TREE_OPTIONS = ("root", "players", "rules", "set")  # Those for reading a tree, which a game does not take.


def add_search_options(group: Any) -> None:
    """Add the flags that shape a search, or say how to read its tree, to a group of a parser's arguments."""
    ties = "cut off only on v > β, as CS188's Pacman project does; its lecture also cuts off on v = β"
    group.add_argument("--evaluate", metavar="FEATURE", help="evaluate by this feature alone")
    group.add_argument("--order", choices=ORDERS, help="reversed is from right to left")
    group.add_argument("--fail-hard", action="store_true", help="return α or β in place of a v outside the window")
    group.add_argument("--skip-symmetric", action="store_true", help="one move of each symmetric set")
    group.add_argument("--no-prune-ties", action="store_false", dest="prune_ties", help=ties)
    group.add_argument(
        "--bounds", type=float, nargs=2, metavar=("LEAST", "MOST"), help="of all values: prune under chance"
    )
    group.add_argument("--exploration", type=float, metavar="C", help="for mcts; default: the square root of 2")
    group.add_argument("--root", choices=("max", "min"), help="who moves first in a tree")
    group.add_argument("--players", type=int, metavar="N", help="each innermost group of N numbers is a leaf, for maxn")
    group.add_argument("--rule", action="append", choices=RULES, dest="rules", help="a further kind of node in a tree")


def add_notation_options(group: Any, **windows: Any) -> None:
    """Add the flags for a course's notation. `windows` describes --windows, by which a worksheet also asks for them."""
    group.add_argument("--shapes", choices=NOTATION["shapes"], help="squares: for MAX, with circles for MIN")
    group.add_argument("--windows", **windows)
    group.add_argument("--cuts", choices=NOTATION["cuts"], help="named: label each cutoff α or β, with its reason")


def given(arguments: argparse.Namespace, options: Iterable[str]) -> dict[str, Any]:
    """Those of these options that the user has set."""
    return {name: getattr(arguments, name) for name in options if given_flag(arguments, [name])}


def looks_like_a_tree(source: str) -> bool:
    """Whether an argument has a bracket or a line break, as few names of files have."""
    return any(mark in source for mark in "[({\n")


def read_game(source: str, arguments: argparse.Namespace) -> Game | None:
    """The game that an argument names, such as nim:1,2,2. None if it names a file, or no game."""
    game = None if os.path.isfile(source) else game_named(source)
    if game is not None and arguments.root:
        raise ValueError("--root is for trees. In a game, the position says who is to move.")
    if game is not None and (flag := given_flag(arguments, TREE_OPTIONS)):
        raise ValueError(f"{flag} is for trees. Leave it out.")
    return game


def read_tree(source: str, arguments: argparse.Namespace, root: str, piped: bytes | None = None) -> Tree:
    """The tree in a file, on standard input, or in `source` itself. For max^n, its tuples tell how many play.

    `piped` is what standard input held, if it has been read already.
    """
    is_file = source != "-" and os.path.exists(source)
    looks_like_a_name = source[:1].isalpha() and not looks_like_a_tree(source)
    if not is_file and (looks_like_a_name or source.startswith(("./", "/", "~"))):
        raise ValueError(f"{source!r} is not a file, a tree or a game. The games are {either(GAMES)}.")
    if source == "-":
        source = decoded(standard_input(MAX_TREE_TEXT) if piped is None else piped, "standard input")
    players = arguments.players
    if players is None and arguments.algorithm in names(lambda each: each.general):
        players = players_of_tuples(read_file(source) if is_file else source)
    rules = {name: RULES[name] for name in arguments.rules or ()}
    read = Tree.load if is_file else Tree
    return read(source, root=root, players=players, rules=rules)


def standard_input(limit: int) -> bytes:
    """The bytes on standard input, whatever encoding the console claims. Of more than `limit`, only enough to tell."""
    if sys.stdin is None:
        raise ValueError("there is no standard input to read. Give the name of a file.")
    if not hasattr(sys.stdin, "buffer"):
        return sys.stdin.read(limit + 1).encode()
    return sys.stdin.buffer.read(limit + 1)
