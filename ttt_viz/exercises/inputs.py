"""The tree and the search that an exercise is about, checked."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from ..algorithms import DEFAULT, MCTS, description_of, examinable, names, with_bounds
from ..algorithms.description import Description
from ..core.game import Bounds
from ..core.limits import LimitError
from ..core.text import brief
from ..games.trees import Tree
from ..games.trees.tree import general_tree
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


def small_tree(spec: Any, algorithm: str | None = None) -> Tree:
    """The same, if it is fit to be searched by hand."""
    tree = any_tree(spec, algorithm)
    if next(islice(tree.walk(), MAX_EXERCISE_NODES, None), None):
        raise LimitError(f"an exercise can have at most {MAX_EXERCISE_NODES} nodes. Use a smaller tree.")
    return tree


def plain_tree(spec: Any) -> Tree:
    """The same, if it has only MAX, MIN, chance and numbers."""
    as_game(tree := small_tree(spec))
    return tree


def check_rules(algorithm: str, prune_ties: bool, bounds: Bounds | None = None) -> Description:
    """The algorithm. Refuse one that cannot be set as an exercise, or a tie rule for one that has none."""
    description = description_of(algorithm, examinable)
    if bounds is not None:
        description = with_bounds(description)
    if prune_ties not in (True, False):
        raise ValueError(f"prune_ties must be True or False, not {brief(prune_ties)}.")
    if not description.prunes and not prune_ties:
        raise ValueError(f"{algorithm} does not prune, so it has no tie rule. Use alphabeta.")
    return description


def options_of_mcts(algorithm: str, others: Mapping[str, object], **own: Any) -> dict[str, Any]:
    """Those of its `own` options that were given. Neither kind of question takes the other kind's."""
    given = {name: option for name, option in own.items() if option is not None}
    if stray := [name for name in others if others[name]] if algorithm == MCTS else list(given):
        raise ValueError(f"{stray[0]}= is {'not' if algorithm == MCTS else 'only'} for algorithm={MCTS!r}.")
    return given


def options_for(
    tree: Tree, algorithm: str | None, prune_ties: bool, bounds: Bounds | None, depth: int | None = None
) -> Options:
    """The search that is asked about. Unless it is named, it is the usual one for such a tree."""
    usual = names(lambda each: each.general)[0] if tree._players else DEFAULT
    description = check_rules(usual if algorithm is None else algorithm, prune_ties, bounds)
    if bool(tree._players) != description.general:
        have = "a utility for each player" if tree._players else "one number at each leaf"
        raise ValueError(f"this tree has {have}, which does not suit {algorithm}. Pass algorithm={usual!r}.")
    options = Options(description, depth, prune_ties=prune_ties, bounds=bounds)
    check_suits_rules(tree, options)
    return options
