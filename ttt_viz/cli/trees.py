"""The options that say how a tree is read, and searched under chance. `show` and `worksheet` share them."""

import argparse
from typing import Any

from ..algorithms import names
from ..games.trees.general import players_of_tuples
from ..games.trees.reading import read_file
from ..games.trees.rules import RULES


def add_tree_arguments(group: Any) -> None:
    """--players, --rule and --bounds."""
    group.add_argument("--players", type=int, metavar="N", help="each innermost group of N numbers is a leaf, for maxn")
    group.add_argument("--rule", action="append", choices=RULES, help="a further kind of node that the tree has")
    group.add_argument(
        "--bounds",
        type=float,
        nargs=2,
        metavar=("LEAST", "MOST"),
        help="of all values: prune under chance",
    )


def tree_options(arguments: argparse.Namespace, source: str, is_file: bool) -> dict[str, Any]:
    """The options of `Tree`. For max^n, the tree's tuples tell how many players there are."""
    players = arguments.players
    if players is None and arguments.algorithm in names(lambda each: each.general):
        players = players_of_tuples(read_file(source) if is_file else source)
    return {"players": players, "rules": {name: RULES[name] for name in arguments.rule or ()}}
