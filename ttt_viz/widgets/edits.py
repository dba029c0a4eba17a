"""The changes that the controls of `explore` make to an experiment, one at a time or all at once, as in a link."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from math import isfinite
from typing import Any

from ..core.evaluation import Evaluation
from ..core.game import Move
from ..core.protocol import is_number
from ..core.text import brief, either
from ..games.trees.general import players_in
from ..games.trees.tree import Tree
from ..games.trees.values import read_unknown
from . import explore_view
from .experiment import SEARCHES, Experiment
from .play_view import Choice
from .positions import NOTATIONS

Menus = Mapping[str, list[Choice]]


def retyped(old: Experiment, text: str, start: Experiment, **options: Any) -> Experiment:
    """A tree keeps the first mover, players and rules that it had at the `start`. Max^n takes tuples as utilities."""
    old = old.but(**options)
    if type(tree := old.game) is not Tree:
        return old.on(NOTATIONS[type(old.game)].read(old.game, text))
    players = players_in(text) if old.description.general else None
    players = players or (tree._players if getattr(start.game, "_players", True) else None)
    return old.on(Tree(text, tree._root, players=players, rules=tree._own_rules), text)


def with_option(old: Experiment, name: str, value: Any, start: Experiment) -> Experiment:
    """Another algorithm may read the tree that was typed in another way."""
    new = old.but(**{name: value})
    reads_anew = new.description.general != old.description.general
    return retyped(new, new.typed, start) if new.typed and reads_anew else new


def reweighted(old: Experiment, feature: str, text: Any) -> Experiment:
    if not isfinite(weight := _number(text)):
        raise ValueError(f"the weight of {feature} must be finite.")
    if isinstance(given := old.get("evaluate"), Evaluation):
        return old.but(evaluate=Evaluation({**given.terms, feature: (weight, given.terms[feature][1])}))
    weights = {**explore_view.weights(old), feature: weight}
    return old.but(evaluate={name: w for name, w in weights.items() if w})


def with_unknown(old: Experiment, label: str, text: Any) -> Experiment:
    if label not in old.unknowns:
        raise ValueError(f"the tree has no unknown called {brief(label)}.")
    if not isfinite(value := _number(text)):
        raise ValueError(f"the value of {label} must be finite.")
    return replace(old, tried={**old.tried, label: value})


def with_leaf(old: Experiment, indices: list[int], text: Any) -> Experiment:
    """A leaf may be typed as a number, an unknown, or a tuple of those."""
    parts = re.findall(r"[^\s,()\[\]]+", text) if old.game._players else [text]
    values = tuple(read_unknown(part) or _number(part) for part in parts)
    return old.on(old.game.with_leaf(_path(old.game, indices), values if old.game._players else values[0]))


def shifted(old: Experiment, indices: list[int], offset: int) -> Experiment:
    return old.on(old.game.with_child_moved(_path(old.game, indices), offset))


def played(old: Experiment, index: int) -> Experiment:
    if index not in range(len(moves := explore_view.next_moves(old))):
        raise ValueError("there is no such move here.")
    return replace(old, moves=(*old.moves, moves[index]))


def text_name(start: Experiment) -> str:
    """What `written` calls the text of the game."""
    return "tree" if isinstance(start.game, Tree) else "position"


def written(experiment: Experiment, start: Experiment, menus: Menus) -> dict[str, str]:
    """How an experiment differs from the `start`. People keep these in links, so a name or a form must not change."""
    game, changes = experiment.game, {}
    if (notation := NOTATIONS.get(type(game))) and (game is not start.game or isinstance(game, Tree)):
        changes[text_name(start)] = experiment.typed or notation.write(game, ())
    changes |= {name: str(experiment.get(name)) for name in menus if experiment.get(name) != start.get(name)}
    changes |= {f"?{label}": str(value) for label, value in experiment.tried.items() if label in experiment.unknowns}
    if experiment.get("evaluate") is not start.get("evaluate"):
        changes |= {f"*{feature}": str(weight) for feature, weight in explore_view.weights(experiment).items()}
    if moves := experiment.moves:
        before = (replace(experiment, moves=moves[:made]) for made in range(len(moves)))
        indices = (explore_view.next_moves(each).index(move) for each, move in zip(before, moves, strict=True))
        changes["moves"] = " ".join(map(str, indices))
    return changes


def read(changes: Mapping[str, str], start: Experiment, menus_of: Callable[[Experiment], Menus]) -> Experiment:
    """The experiment that `written` described. An option can only take a value that its menu offers."""

    def chosen(experiment: Experiment, name: str) -> Experiment:
        menus = menus_of(experiment)
        if name not in menus:
            raise ValueError(f"there is no option called {brief(name)}.")
        offered = {str(value): value for _, value in menus[name]}
        if changes[name] not in offered:
            raise ValueError(f"{name} must be {either(offered)}, not {brief(changes[name])}.")
        return experiment.but(**{name: offered[changes[name]]})

    # The algorithm decides how the text is read, and both decide what the other menus offer.
    experiment, text = start, changes.get(text_name(start))
    if changes.get("algorithm") in SEARCHES:
        experiment = experiment.but(algorithm=changes["algorithm"])
    if text is not None:
        experiment = retyped(experiment, text, start)
    for index in changes.get("moves", "").split():
        experiment = played(experiment, int(index))
    for name in sorted(changes.keys() - {text_name(start), "moves"}):
        if name.startswith("?"):
            experiment = with_unknown(experiment, name[1:], changes[name])
        elif name.startswith("*"):
            experiment = reweighted(experiment, name[1:], changes[name])
        elif name == "bounds":  # Its menu follows the tree, so it may no longer offer what was chosen.
            experiment = experiment.but(bounds=_bounds(changes[name]))
        else:
            experiment = chosen(experiment, name)
    return experiment


def _bounds(text: str) -> tuple[float, ...] | None:
    return None if text == "None" else tuple(map(_number, text.strip("()").split(",")))


def _number(text: Any) -> float:
    """A number, in any way that a tree's leaf may be written."""
    try:
        value = Tree(text).to_list()
    except ValueError:
        value = None
    if not is_number(value):
        raise ValueError(f"{brief(text)} is not a number. Write one like 3, -2.5 or 1/4.")
    number: float = value
    return number


def _path(tree: Tree, indices: list[int]) -> tuple[Move, ...]:
    """The moves that lead to the children with these indices."""
    node, moves = tree.initial, []
    for index in indices:
        moves.append(node.moves[index])
        node = node.children[index]
    return tuple(moves)
