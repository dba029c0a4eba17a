"""The tree and the search that a question is about, checked."""

from itertools import islice
from typing import Any

from ..algorithms import DEFAULT, description_of, names
from ..algorithms.description import Description
from ..core.errors import InputError, Option
from ..core.game import Bounds
from ..core.limits import LimitError
from ..core.text import brief
from ..games.trees import Tree, player_count
from ..games.trees.tree import general_tree
from ..search import options as search_options
from ..search.inputs import as_game, is_written_tree
from ..search.options import Options
from ..search.rules import check_suits_rules

MAX_EXERCISE_NODES = 200


def any_tree(spec: Any, algorithm: str | None = None) -> Tree:
    """`spec` as a Tree that has something to ask about. For max^n, its innermost tuples are utilities."""
    if not (isinstance(spec, Tree) or is_written_tree(spec)):
        raise ValueError(f"an exercise needs a tree, such as [[3, 12], [2, 4]], not {brief(spec)}.")
    is_general = algorithm in names(lambda each: each.general) and not isinstance(spec, Tree)
    tree = general_tree(spec) if is_general else Tree(spec)
    if not tree.initial.children:
        raise ValueError("this tree is a single leaf, so there is nothing to ask. Give one like [[3, 12], [2, 4]].")
    return tree


def small_tree(spec: Any) -> Tree:
    """`spec` as a Tree that is small enough to be searched by hand."""
    tree = any_tree(spec)
    if next(islice(tree.walk(), MAX_EXERCISE_NODES, None), None):
        raise LimitError(f"an exercise can have at most {MAX_EXERCISE_NODES} nodes. Use a smaller tree.")
    return tree


def plain_tree(spec: Any) -> Tree:
    """`spec` as a small Tree that has only MAX, MIN and chance nodes, and a number at each leaf."""
    tree = small_tree(spec)
    as_game(tree)  # It refuses unknowns, tuples and rules.
    return tree


def can_be_asked(algorithm: Description) -> bool:
    """Whether questions can be set on the algorithm."""
    return algorithm.examinable or algorithm.mover_signs


def checked_algorithm(algorithm: str, prune_ties: bool) -> Description:
    """The algorithm's description. Refuse one that cannot be set as a question, or a tie rule that it lacks."""
    description = description_of(algorithm, can_be_asked)
    if prune_ties not in (True, False):
        raise ValueError(f"prune_ties must be True or False, not {brief(prune_ties)}.")
    if not description.prunes and not prune_ties:
        raise InputError(
            f"{algorithm} does not prune, so it has no tie rule.",
            Option("prune_ties", "omit"),
            Option("algorithm", value=DEFAULT),
        )
    return description


def options_for(tree: Tree, algorithm: str | None, prune_ties: bool, bounds: Bounds | None, **more: Any) -> Options:
    """The options of the search that is asked about. With no `algorithm`, it is the usual one for such a tree."""
    usual = names(lambda each: each.general)[0] if player_count(tree) else DEFAULT
    # With bounds, expectimax prunes, and so has a tie rule.
    description = checked_algorithm(usual if algorithm is None else algorithm, prune_ties or bounds is not None)
    if bool(player_count(tree)) != description.general:
        have = "a utility for each player" if player_count(tree) else "one number at each leaf"
        raise InputError(f"this tree has {have}, which does not suit {algorithm}.", Option("algorithm", value=usual))
    if description.prunes or bounds is not None:
        more["prune_ties"] = prune_ties
    options = search_options.options_for(description, bounds=bounds, **more)
    check_suits_rules(tree, options)
    return options
