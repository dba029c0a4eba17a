"""The changes that the controls of `explore` make to an experiment.

Each function takes the `old` experiment and returns a new one. `start` is the one that the widget was given.
"""

import re
from dataclasses import replace
from math import isfinite
from typing import Any

from ..algorithms import DEFAULT
from ..core.evaluation import Evaluation
from ..core.text import brief
from ..games.trees import Tree, editing, player_count, root_option, rules_of
from ..games.trees.forms import rewritten
from ..games.trees.general import players_in
from ..games.trees.places import Indices
from ..games.trees.values import number_in, read_number, read_unknown
from . import explore_view, starts
from .experiment import DEEPEN, Experiment, RejectedText
from .positions import NOTATIONS

# What shows that a text in a position's box is a tree: brackets within brackets, a kind, or an arrow.
_A_TREE = re.compile(r"(?i)\A\s*(?:[\[({][^\])}]*[\[({]|max\b|min\b)|->")


def with_text(old: Experiment, text: str, start: Experiment) -> Experiment:
    """Read the game from its text box. A text that cannot be read is kept as rejected, beside the old game.

    A tree may be typed in place of any game's position.
    """
    as_tree = None
    if not isinstance(old.game, Tree) and _A_TREE.search(text):
        as_tree = with_text(_started_again(old, starts.ANY_TREE, start), text, start)
        if not as_tree.rejected:
            return as_tree
    try:
        game = _read(old, text, starts.opening(old.origin, start).game)
    except ValueError as error:
        return replace(old, rejected=as_tree.rejected if as_tree else RejectedText(text, error))
    return replace(old.with_game(game, typed=text), unfinished=old.unfinished and editing.blank_leaves(game) > 0)


def _read(old: Experiment, text: str, first: Any) -> Any:
    """The game that a text describes. A tree keeps its first mover, and the rules of the `first` game."""
    if type(old.game) is not Tree:
        return NOTATIONS[type(old.game)].read(old.game, text)
    players = players_in(text) if old.description.general else None  # Max^n takes tuples as utilities.
    if not players and player_count(first):
        players = player_count(first)
    tree = Tree(text, root_option(old.game), players=players, rules={**rules_of(first), **rules_of(old.game)})
    for known in (old.game, first):
        if tree == known and known.initial.look:  # It has boards, which no text holds.
            return known
    return tree


def with_option(old: Experiment, name: str, value: Any, start: Experiment) -> Experiment:
    """Choose from a menu. The text is read again if the algorithm may read it in another way."""
    new = old.with_options(**{name: value})
    if new.typed and new.description.general != old.description.general:  # Only max^n reads tuples as utilities.
        new = with_text(new, new.typed, start)
    return with_text(new, old.rejected.text, start) if old.rejected else new


def with_example(old: Experiment, words: str, start: Experiment) -> Experiment:
    """Start again from a shape, a tree or a game, by its words in the menu."""
    new = _started_again(old, starts.GAMES.get(words, starts.ANY_TREE), start)
    if words in starts.TREES:
        text, algorithm = starts.TREES[words]
        return with_text(new.with_options(algorithm=algorithm), text, start)
    if words in starts.SHAPES:
        is_for_plain_trees = not (old.description.general or old.solitaire or old.algorithm == DEEPEN)
        new = replace(new, algorithm=old.algorithm if is_for_plain_trees else DEFAULT, unfinished=True)
        return with_text(new, starts.blank_lists(starts.SHAPES[words]), start)
    return new


def _started_again(old: Experiment, origin: str, start: Experiment) -> Experiment:
    """The experiment that opens with this origin, in the notation that the user has chosen."""
    order = "reversed" if old.get("order") == "reversed" else None
    notation = {name: old.get(name) for name in ("prune_ties", "fail_hard")}
    return starts.opening(origin, start).with_options(style=old.style, order=order, **notation)


def with_node_changed(old: Experiment, change: str, path: Indices, value: Any) -> Experiment:
    """Change a tree in its picture. Its text follows, in the form that it had."""
    if type(old.game) is not Tree:
        raise ValueError("only a tree can be edited in its picture.")
    tree = _changed_tree(old.game, change, path, value)
    if tree == old.game:
        return old
    new = old.with_game(tree, typed=rewritten(old.text, old.game, tree))
    blanks = editing.blank_leaves(tree)
    unfinished = blanks > 0 and (old.unfinished or blanks > editing.blank_leaves(old.game))
    origin = old.origin if root_option(tree) == root_option(old.game) else starts.ANY_TREE
    return replace(new, unfinished=unfinished, origin=origin)


def _changed_tree(tree: Tree, change: str, path: Indices, value: Any) -> Tree:
    match change:
        case "leaf":
            return editing.with_value(tree, path, _leaf_value(tree, value))
        case "add":
            return editing.with_child(tree, path)
        case "remove":
            return editing.without(tree, path)
        case "shift":
            return editing.with_shift(tree, path, value)
        case "move":
            return editing.with_parent(tree, path, tuple(value))
        case "kind":
            return editing.with_kind(tree, path, editing.kinds_for(tree)[value])
        case "name":
            return editing.with_name(tree, path, value.strip())
        case "label":
            return editing.with_label(tree, path, value.strip())
    chance = number_in(_with_decimal_point(value))
    if chance is None:
        raise ValueError(f"{brief(value)} is not a probability. Write one like 0.25, 1/4 or 25%.")
    return editing.with_chance(tree, path, chance)


def is_leaf_value(experiment: Experiment, text: str) -> bool:
    """Whether a text can be the value of a leaf of the experiment's tree."""
    try:
        _leaf_value(experiment.game, text)
    except ValueError:
        return False
    return True


def _leaf_value(tree: Tree, text: str) -> Any:
    """What was typed at a leaf: a number or an unknown; for max^n, a tuple of those; or None for nothing."""
    if text.strip() in ("", "?"):
        return None
    parts = re.findall(r"[^\s,()\[\]]+", text) if player_count(tree) else [text.strip().removesuffix(",")]
    values = tuple(read_unknown(part) or number_typed(part, "3, -2.5, 1/4 or ?x") for part in parts)
    if len(values) != (player_count(tree) or 1):
        raise ValueError(f"a leaf needs a number for each of the {player_count(tree)} players.")
    return values if player_count(tree) else values[0]


def with_weight(old: Experiment, feature: str, text: str) -> Experiment:
    """Change one feature's weight in the evaluation."""
    weight = _finite_number(text, f"the weight of {feature}")
    evaluate = old.get("evaluate")
    if isinstance(evaluate, Evaluation):
        _, function = evaluate.terms[feature]
        return old.with_options(evaluate=Evaluation({**evaluate.terms, feature: (weight, function)}))
    weights = {**explore_view.weights(old), feature: weight}
    return old.with_options(evaluate={name: each for name, each in weights.items() if each})


def with_unknown(old: Experiment, label: str, text: str) -> Experiment:
    """Try a value for one of a tree's unknowns. An empty text takes the value away again."""
    if label not in old.unknown_labels:
        raise ValueError(f"the tree has no unknown called {brief(label)}.")
    values = {other: value for other, value in old.unknown_values.items() if other != label}
    if text:
        values[label] = _finite_number(text, f"the value of {label}")
    return replace(old, unknown_values=values)


def with_move(old: Experiment, index: int) -> Experiment:
    """Make one of the legal moves, so that the search starts after it."""
    moves = explore_view.next_moves(old)
    if index not in range(len(moves)):
        raise ValueError("there is no such move here.")
    return replace(old, moves=(*old.moves, moves[index]), typed=None, rejected=None)


def number_typed(text: str, examples: str = "3, -2.5 or 1/4") -> float:
    """A number, in any way that a tree's leaf may be written. The error for any other text gives the `examples`."""
    value = read_number(_with_decimal_point(text))
    if value is None:
        raise ValueError(f"{brief(text)} is not a number. Write one like {examples}.")
    return value


def _with_decimal_point(text: str) -> str:
    """2,5 as 2.5: some phones' number keys have only a comma. 2,500 could be either, and stays as it is."""
    return text.replace(",", ".") if re.fullmatch(r"\s*[-−+]?(\d*,\d{1,2}|0,\d+)\s*", text) else text


def _finite_number(text: str, what: str) -> float:
    number = number_typed(text)
    if not isfinite(number):
        raise ValueError(f"{what} must be finite.")
    return number
