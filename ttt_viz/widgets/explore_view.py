"""An experiment as the plain data that js/explore.ts draws. js/scenes.d.ts explains the fields."""

from math import inf
from typing import Any

from ..algorithms import ALGORITHMS, MCTS, names
from ..algorithms.description import Description
from ..core.evaluation import Evaluation, evaluation_of
from ..core.game import CHANCE, Move, wrap
from ..core.protocol import is_general, is_number
from ..core.text import count, number
from ..games.trees import Tree
from ..games.trees.editing import blank_leaves
from ..playing.commentary import label
from ..playing.survey import can_cache, tree_size, turns_in
from ..search.record.mcts import exploration_text
from ..view.draw.style import NOTATION
from ..view.mcts import MCTSTrace
from ..view.trace import Trace
from .editor_view import editable
from .experiment import DEEPEN, DEFAULTS, Experiment, Result
from .menus import DEPTHS, ITERATIONS, NOTATION_CHOICES, Choice, Menu, Menus
from .positions import NOTATIONS
from .starts import opening

MCTS_MENUS = ("iterations", "exploration", "seed")  # Under Monte Carlo, these take the place of the other options.
SEARCH_MENUS = ("depth", "order", "cache", "prune_ties", "fail_hard", "bounds", "fastest", "skip_symmetric")
MENUS = ("algorithm", *MCTS_MENUS, *SEARCH_MENUS, *NOTATION)


def menus(experiment: Experiment, start: Experiment) -> Menus:
    """For each option, the choices that mean something in this game, and whatever the user passed at the `start`."""
    game = wrap(experiment.game)
    general, has_estimates = is_general(game), _has_estimates(experiment)
    explorations = (0, 0.25, 0.5, 1, DEFAULTS["exploration"], 2, 5)
    menus = {
        "algorithm": Menu("Algorithm", _depth_first_algorithms(experiment, general)),
        "iterations": Menu("Iterations", [(f"{n:,}", n) for n in ITERATIONS], DEFAULTS["iterations"]),
        "exploration": Menu("Exploration", [(exploration_text(c), c) for c in explorations], DEFAULTS["exploration"]),
        "seed": Menu("Seed", [(str(seed), seed) for seed in range(10)], default=0),
        "depth": Menu("Depth", [*((str(n), n) for n in DEPTHS if has_estimates), ("to the end", None)]),
        "order": Menu("Order", [("as given", None), ("right to left", "reversed"), ("random", "random")]),
        "cache": Menu("Cache", [("off", False)], default=False),
        "prune_ties": Menu("Ties", [("prune: v ≥ β", True), ("keep: v > β", False)], default=True),
        "fail_hard": Menu("Fail", [("soft", False), ("hard", True)], default=False),
        "bounds": Menu("Bounds", [("none", None), *_bounds(experiment)]),
        "fastest": Menu("Wins", [("all equal", False)], default=False),
        "skip_symmetric": Menu("Mirror moves", [("search", False)], default=False),
        "shapes": Menu("Shapes", [*NOTATION_CHOICES["shapes"]], default="triangles"),
        "windows": Menu("α and β", [*NOTATION_CHOICES["windows"]], default=True),
        "cuts": Menu("Cutoffs", [*NOTATION_CHOICES["cuts"]], default="plain"),
    }
    if can_cache(experiment.game):
        menus["cache"].choices.append(("on", True))
    if game.symmetry_key:
        menus["cache"].choices.append(("symmetry", "symmetry"))
        menus["skip_symmetric"].choices.append(("skip", True))
    if not general:  # These choices compare values, which tuples do not allow.
        menus["order"].choices.extend([("best first", "best"), ("worst first", "worst")])
        if has_estimates:
            menus["order"].choices.insert(2, ("by evaluation", "evaluation"))
            menus["algorithm"].choices.append(("Deepening", DEEPEN))
        if not game.own_rules:
            menus["algorithm"].choices.append(("Monte Carlo", MCTS))
        if game.outcome:
            menus["fastest"].choices.append(("fastest", True))
    for name, menu in menus.items():
        for value in (opening(experiment.origin, start).get(name), experiment.get(name)):
            if value not in menu.values:
                menu.choices.append(("your own" if callable(value) else str(value), value))
    return menus


def _depth_first_algorithms(experiment: Experiment, general: bool) -> list[Choice]:
    may_be_alone = experiment.solitaire or isinstance(experiment.game, Tree)
    only_players = not (wrap(experiment.game).own_rules or CHANCE in turns_in(experiment.game))

    def suits(each: Description) -> bool:
        if each.mover_signs and not only_players:
            return False
        return (each.general or not general) and (may_be_alone or not each.one_player)

    return [(ALGORITHMS[name].description.title, name) for name in names(suits)]


def _has_estimates(experiment: Experiment) -> bool:
    """Whether a search could score a position that is not over."""
    game = experiment.game
    if experiment.get("evaluate") is not None:
        return True
    if isinstance(game, Tree) and not any(node.children and node.value is not None for _, node in game.walk()):
        return False
    return evaluation_of(game) is not None


def _bounds(experiment: Experiment) -> list[Choice]:
    """The bounds to offer for a tree in which values are averaged: infinite ones, and the range of its values."""
    tree = experiment.position
    if not isinstance(tree, Tree) or wrap(tree).own_rules or not experiment.takes("bounds") or experiment.is_mcts:
        return []
    has_chance = any(node.chances or node.player is CHANCE for _, node in tree.walk())
    if not (has_chance or experiment.description.averages_min):
        return []
    values = {node.value for _, node in tree.walk() if is_number(node.value)}
    ranges = [(-inf, inf), (min(values, default=0), max(values, default=0))]
    if experiment.get("bounds"):
        ranges.append(tuple(experiment.get("bounds")))
    return [(f"{number(low)} to {number(high)}", (low, high)) for low, high in dict.fromkeys(ranges) if low < high]


def weights(experiment: Experiment) -> dict[str, float]:
    """The weight of each feature, if the evaluation is a weighted sum."""
    given = experiment.get("evaluate")
    evaluation = evaluation_of(experiment.game, given)
    if not isinstance(evaluation, Evaluation):
        return {}
    unused = {} if isinstance(given, Evaluation) else dict.fromkeys(wrap(experiment.game).features, 0.0)
    return unused | {name: weight for name, (weight, _) in evaluation.terms.items()}


def next_moves(experiment: Experiment) -> tuple[Move, ...]:
    """The moves that the Play menu offers. A tree has none, since it is edited instead."""
    position = experiment.position
    return () if isinstance(position, Tree) else wrap(position).legal_moves(position.initial)


def scene(experiment: Experiment, trace: Result | None, menus: Menus, before: Result | None) -> dict[str, Any]:
    """The controls of an experiment whose search is `trace`, if it has one. It is compared with the search `before`."""
    game, notation = experiment.game, NOTATIONS.get(type(experiment.game))
    text_holds_moves = notation and notation.holds_moves
    return {
        "label": notation and notation.label,
        "isTree": isinstance(game, Tree),
        "isSearched": trace is not None,
        "editable": editable(experiment, trace),
        "played": "" if text_holds_moves else " ".join(label(game, move) for move in experiment.moves),
        "canGoBack": bool(experiment.moves),
        "moves": [label(game, move) for move in next_moves(experiment)],
        "menus": {name: menu.for_view(experiment.get(name)) for name, menu in menus.items()},
        "unused": [name for name in menus if not experiment.takes(name)],
        "hidden": [name for name in menus if name != "algorithm" and (name in MCTS_MENUS) != experiment.is_mcts],
        "unknowns": list(experiment.unknowns.items()),
        "weights": [(name, float(weight)) for name, weight in weights(experiment).items()],
        "estimates": isinstance(trace, Trace) and (trace.depth is not None or experiment.get("order") == "evaluation"),
        "counts": _counts(experiment, trace, before) if trace else _still_to_do(game),
        "code": experiment.code if trace else "",
    }


def _still_to_do(tree: Tree) -> str:
    blanks = blank_leaves(tree)
    return f"{count(blanks, 'leaf', 'leaves')} to fill in" if blanks else "Not searched"


def _counts(experiment: Experiment, trace: Result, before: Result | None) -> str:
    """The line under the picture: "9 nodes (was 11); minimax needs 13"."""
    nodes, position = trace.stats.nodes, experiment.position
    text = count(nodes, "node")
    if before and before.stats.nodes != nodes:
        text += f" (was {before.stats.nodes:,})"
    if isinstance(trace, MCTSTrace):
        return f"{text}, with the rollouts"
    unpruned = tree_size(position, position.initial, trace.depth)
    if unpruned in (None, nodes):
        return text
    baseline = "plain search" if experiment.description.one_player else "minimax"
    return f"{text}; {baseline} needs {unpruned:,}"
