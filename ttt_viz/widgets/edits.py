"""The changes that the controls of `explore` make to an experiment: one at a time, or all at once from a checkpoint.

Each function takes the `old` experiment and returns a new one. `start` is the one that the widget was opened with.
"""

import re
from dataclasses import replace
from math import isfinite
from typing import Any

from ..core.evaluation import Evaluation
from ..core.game import Move
from ..core.protocol import is_number
from ..core.text import brief, either
from ..games.trees import Tree, player_count, root_option, rules_of
from ..games.trees.general import players_in
from ..games.trees.values import read_unknown
from . import explore_view
from .base import Checkpoint
from .experiment import SEARCHES, Experiment
from .menus import Menus
from .positions import NOTATIONS

UNKNOWN, WEIGHT = "?", "*"  # In a checkpoint, these come before an unknown's label and a feature's name.


def with_text(old: Experiment, text: str, start: Experiment) -> Experiment:
    """Read the game from its text box. A tree keeps its first mover and its rules."""
    if type(old.game) is not Tree:
        return old.with_game(NOTATIONS[type(old.game)].read(old.game, text))
    tree = old.game
    players = players_in(text) if old.description.general else None  # Max^n takes tuples as utilities.
    began_zero_sum = isinstance(start.game, Tree) and not player_count(start.game)
    if not players and not began_zero_sum:
        players = player_count(tree)
    typed = Tree(text, root_option(tree), players=players, rules=rules_of(tree))
    is_as_at_start = typed == start.game and start.game.initial.look  # Then it has boards, which no text holds.
    return old.with_game(start.game if is_as_at_start else typed, typed=text)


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
    if label not in old.unknowns:
        raise ValueError(f"the tree has no unknown called {brief(label)}.")
    values = {other: value for other, value in old.unknown_values.items() if other != label}
    if text:
        values[label] = _finite_number(text, f"the value of {label}")
    return replace(old, unknown_values=values)


def with_leaf(old: Experiment, indices: list[int], text: str) -> Experiment:
    """Change a leaf to a number or an unknown; in a tree for max^n, to a tuple of those."""
    tree = old.game
    if player_count(tree):
        value: Any = tuple(read_unknown(part) or _number(part) for part in re.findall(r"[^\s,()\[\]]+", text))
    else:
        value = read_unknown(text) or _number(text)
    return old.with_game(tree.with_leaf(path_to(tree, indices), value))


def with_move(old: Experiment, index: int) -> Experiment:
    """Make one of the legal moves, so that the search starts after it."""
    moves = explore_view.next_moves(old)
    if index not in range(len(moves)):
        raise ValueError("there is no such move here.")
    return replace(old, moves=(*old.moves, moves[index]))


def text_key(start: Experiment) -> str:
    """The name under which a checkpoint holds the game's text."""
    return "tree" if isinstance(start.game, Tree) else "position"


def checkpoint_of(experiment: Experiment, start: Experiment, menus: Menus) -> Checkpoint:
    """How an experiment differs from the `start`. People keep these in links, so a name or a form must not change."""
    game, checkpoint = experiment.game, {}
    notation = NOTATIONS.get(type(game))
    if notation and (game is not start.game or isinstance(game, Tree)):
        checkpoint[text_key(start)] = experiment.typed or notation.write(game, ())
    for name in menus:
        if experiment.get(name) != start.get(name):
            checkpoint[name] = str(experiment.get(name))
    for label, value in experiment.unknown_values.items():
        if label in experiment.unknowns:
            checkpoint[UNKNOWN + label] = str(value)
    if experiment.get("evaluate") is not start.get("evaluate"):
        for feature, weight in explore_view.weights(experiment).items():
            checkpoint[WEIGHT + feature] = str(weight)
    indices = []
    for made, move in enumerate(experiment.moves):
        before = replace(experiment, moves=experiment.moves[:made])
        indices.append(explore_view.next_moves(before).index(move))
    if indices:
        checkpoint["moves"] = " ".join(map(str, indices))
    return checkpoint


def from_checkpoint(checkpoint: Checkpoint, start: Experiment) -> Experiment:
    """The experiment that `checkpoint_of` described. An option can only take a value that its menu offers."""
    # The algorithm decides how the text is read, and both decide what the other menus offer.
    experiment = start
    if checkpoint.get("algorithm") in SEARCHES:
        experiment = experiment.with_options(algorithm=checkpoint["algorithm"])
    if text_key(start) in checkpoint:
        experiment = with_text(experiment, checkpoint[text_key(start)], start)
    for index in checkpoint.get("moves", "").split():
        experiment = with_move(experiment, int(index))
    for name in sorted(checkpoint.keys() - {text_key(start), "moves"}):
        text = checkpoint[name]
        if name.startswith(UNKNOWN):
            experiment = with_unknown(experiment, name[1:], text)
        elif name.startswith(WEIGHT):
            experiment = with_weight(experiment, name[1:], text)
        elif name == "bounds":  # The menu of bounds follows the tree, so it may no longer offer what was chosen.
            bounds = None if text == "None" else tuple(map(_number, text.strip("()").split(",")))
            experiment = experiment.with_options(bounds=bounds)
        else:
            experiment = experiment.with_options(**{name: _offered_value(experiment, name, text, start)})
    return experiment


def _offered_value(experiment: Experiment, name: str, text: str, start: Experiment) -> Any:
    """The value in an option's menu that is written as `text`."""
    menus = explore_view.menus(experiment, start)
    if name not in menus:
        raise ValueError(f"there is no option called {brief(name)}.")
    offered = {str(value): value for value in menus[name].values}
    if text not in offered:
        raise ValueError(f"{name} must be {either(offered)}, not {brief(text)}.")
    return offered[text]


def _number(text: str) -> float:
    """A number, in any way that a tree's leaf may be written."""
    try:
        value = Tree(text).to_list()
    except ValueError:
        value = None
    if not is_number(value):
        raise ValueError(f"{brief(text)} is not a number. Write one like 3, -2.5 or 1/4.")
    number: float = value
    return number


def _finite_number(text: str, what: str) -> float:
    number = _number(text)
    if not isfinite(number):
        raise ValueError(f"{what} must be finite.")
    return number


def path_to(tree: Tree, indices: list[int]) -> tuple[Move, ...]:
    """The moves that lead from the root through the children with these indices."""
    node, moves = tree.initial, []
    for index in indices:
        moves.append(node.moves[index])
        node = node.children[index]
    return tuple(moves)
