"""An experiment as text: how it differs from the `start`, which is the one that `explore` was given.

People keep checkpoints in links and in their browsers, so a name or a form must not change.
docs/reference/publishing.md lists them.
"""

from dataclasses import replace
from typing import Any

from ..core.text import brief, either
from ..games.trees import Tree
from . import edits, explore_view
from .base import Checkpoint
from .experiment import SEARCHES, Experiment
from .positions import NOTATIONS
from .starts import ANY_TREE, opening

UNKNOWN, WEIGHT = "?", "*"  # These come before an unknown's label and a feature's name.
UNFINISHED = "unfinished"  # Under "bare": the tree has blanks still to fill in.


def checkpoint_of(experiment: Experiment, start: Experiment) -> Checkpoint:
    """The checkpoint of an experiment."""
    base, game, checkpoint = opening(experiment.origin, start), experiment.game, {}
    if experiment.origin and (experiment.origin != ANY_TREE or isinstance(start.game, Tree)):
        checkpoint["game"] = experiment.origin
    if isinstance(game, Tree):
        checkpoint["tree"] = experiment.text
    elif type(game) in NOTATIONS and game is not base.game:
        checkpoint["position"] = experiment.typed or NOTATIONS[type(game)].write(game, ())
    for name in explore_view.MENUS:
        if experiment.get(name) != base.get(name):
            checkpoint[name] = str(experiment.get(name))
    for label, value in experiment.unknown_values.items():
        if label in experiment.unknown_labels:
            checkpoint[UNKNOWN + label] = str(value)
    if experiment.get("evaluate") is not base.get("evaluate"):
        for feature, weight in explore_view.weights(experiment).items():
            checkpoint[WEIGHT + feature] = str(weight)
    indices = []
    for made, move in enumerate(experiment.moves):
        before = replace(experiment, moves=experiment.moves[:made])
        indices.append(explore_view.next_moves(before).index(move))
    if indices:
        checkpoint["moves"] = " ".join(map(str, indices))
    if experiment.unfinished:
        checkpoint["bare"] = UNFINISHED
    if experiment.rejected:
        checkpoint["draft"] = experiment.rejected.text
    return checkpoint


def from_checkpoint(checkpoint: Checkpoint, start: Experiment) -> Experiment:
    """The experiment that a checkpoint describes. An option can only take a value that its menu offers."""
    fields = dict(checkpoint)
    needs_a_tree = "tree" in fields and not isinstance(start.game, Tree)
    experiment = opening(fields.pop("game", ANY_TREE if needs_a_tree else ""), start)
    draft = fields.pop("draft", None)
    experiment = replace(experiment, unfinished=fields.pop("bare", "") == UNFINISHED)
    # The algorithm decides how the text is read, and both decide what the other menus offer.
    if fields.get("algorithm") in SEARCHES:
        experiment = experiment.with_options(algorithm=fields.pop("algorithm"))
    text = fields.pop("tree" if isinstance(experiment.game, Tree) else "position", None)
    if text is not None:
        experiment = edits.with_text(experiment, text, start)
        if experiment.rejected:  # The other fields may mean nothing without it.
            return edits.with_text(experiment, draft or text, start)
    for index in fields.pop("moves", "").split():
        experiment = edits.with_move(experiment, int(index))
    for name, text in sorted(fields.items()):
        experiment = _with_field(experiment, name, text, start)
    return experiment if draft is None else edits.with_text(experiment, draft, start)


def _with_field(old: Experiment, name: str, text: str, start: Experiment) -> Experiment:
    """The experiment with an unknown, a weight or an option as a checkpoint has it."""
    if name.startswith(UNKNOWN):
        return edits.with_unknown(old, name[1:], text)
    if name.startswith(WEIGHT):
        return edits.with_weight(old, name[1:], text)
    if name == "bounds":  # The menu of bounds follows the tree, so it may no longer offer what was chosen.
        bounds = None if text == "None" else tuple(map(edits.number_typed, text.strip("()").split(",")))
        return old.with_options(bounds=bounds)
    return old.with_options(**{name: _offered_value(old, name, text, start)})


def _offered_value(experiment: Experiment, name: str, text: str, start: Experiment) -> Any:
    """The value in an option's menu that is written as `text`."""
    menus = explore_view.menus(experiment, start)
    if name not in menus:
        raise ValueError(f"there is no option called {brief(name)}.")
    offered = {str(value): value for value in menus[name].values}
    if text not in offered:
        raise ValueError(f"{name} must be {either(offered)}, not {brief(text)}.")
    return offered[text]
