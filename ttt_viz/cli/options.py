"""The options that `show` and `worksheet` share, and the tree that those options describe."""

import argparse
from typing import Any

from ..algorithms import names
from ..games.trees import Tree
from ..games.trees.general import players_of_tuples
from ..games.trees.kinds import RULES
from ..games.trees.reading import read_file


def add_tree_options(group: Any) -> None:
    """Add --no-prune-ties, --players, --rule and --bounds to a group of a parser's arguments."""
    ties = "cut off only on v > β, as CS188's Pacman project does; its lecture also cuts off on v = β"
    group.add_argument("--no-prune-ties", action="store_false", dest="prune_ties", help=ties)
    group.add_argument("--players", type=int, metavar="N", help="each innermost group of N numbers is a leaf, for maxn")
    group.add_argument("--rule", action="append", choices=RULES, dest="rules", help="a further kind of node in a tree")
    group.add_argument(
        "--bounds", type=float, nargs=2, metavar=("LEAST", "MOST"), help="of all values: prune under chance"
    )


def looks_like_a_tree(source: str) -> bool:
    """Whether an argument has a bracket or a line break, as few names of files have."""
    return any(mark in source for mark in "[({\n")


def read_tree(source: str, arguments: argparse.Namespace, *, is_file: bool, root: str) -> Tree:
    """The tree in a file, or in `source` itself. For max^n, its tuples tell how many players there are."""
    players = arguments.players
    if players is None and arguments.algorithm in names(lambda each: each.general):
        players = players_of_tuples(read_file(source) if is_file else source)
    rules = {name: RULES[name] for name in arguments.rules or ()}
    read = Tree.load if is_file else Tree
    return read(source, root=root, players=players, rules=rules)
