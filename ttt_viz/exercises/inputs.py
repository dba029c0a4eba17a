"""The tree and the search that an exercise is about, checked."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from ..algorithms import DEFAULT, MCTS, description_of, examinable, names, variant_of
from ..algorithms.description import Description
from ..core.errors import InputError, Option
from ..core.game import Bounds
from ..core.limits import LimitError
from ..core.text import brief
from ..games.trees import Tree, player_count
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
    """`spec` as a Tree that is small enough to be searched by hand."""
    tree = any_tree(spec, algorithm)
    if next(islice(tree.walk(), MAX_EXERCISE_NODES, None), None):
        raise LimitError(f"an exercise can have at most {MAX_EXERCISE_NODES} nodes. Use a smaller tree.")
    return tree


def plain_tree(spec: Any) -> Tree:
    """`spec` as a small Tree that has only MAX, MIN and chance nodes, and a number at each leaf."""
    tree = small_tree(spec)
    as_game(tree)  # It refuses unknowns, tuples and rules.
    return tree


def checked_algorithm(algorithm: str, prune_ties: bool, bounds: Bounds | None = None) -> Description:
    """The algorithm's description. Refuse one that cannot be set as an exercise, or a tie rule that it lacks."""
    description = description_of(algorithm, examinable)
    if bounds is not None:
        description = variant_of(description, "bounds")
    if prune_ties not in (True, False):
        raise ValueError(f"prune_ties must be True or False, not {brief(prune_ties)}.")
    if not description.prunes and not prune_ties:
        raise InputError(
            f"{algorithm} does not prune, so it has no tie rule.",
            Option("prune_ties", "omit"),
            Option("algorithm", value=DEFAULT),
        )
    return description


def options_of_mcts(algorithm: str, others: Mapping[str, object], **own: Any) -> dict[str, Any]:
    """The options for Monte Carlo search that were given. An option of the wrong kind for `algorithm` is refused.

    `own` holds Monte Carlo search's options, with None for one that was left out. `others` holds those of the other
    searches, with a true value for one that was given.
    """
    given = {name: option for name, option in own.items() if option is not None}
    if algorithm == MCTS:
        for name, is_given in others.items():
            if is_given:
                raise InputError(f"the option {name} is not for {MCTS}.", Option(name, "omit"))
    elif given:
        name = next(iter(given))
        cause = f"the option {name} is only for {MCTS}."
        raise InputError(cause, Option(name, "omit"), Option("algorithm", value=MCTS))
    return given


def options_for(
    tree: Tree, algorithm: str | None, prune_ties: bool, bounds: Bounds | None, depth: int | None = None
) -> Options:
    """The options of the search that is asked about. With no `algorithm`, it is the usual one for such a tree."""
    usual = names(lambda each: each.general)[0] if player_count(tree) else DEFAULT
    description = checked_algorithm(usual if algorithm is None else algorithm, prune_ties, bounds)
    if bool(player_count(tree)) != description.general:
        have = "a utility for each player" if player_count(tree) else "one number at each leaf"
        raise InputError(f"this tree has {have}, which does not suit {algorithm}.", Option("algorithm", value=usual))
    options = Options(description, depth, prune_ties=prune_ties, bounds=bounds)
    check_suits_rules(tree, options)
    return options
