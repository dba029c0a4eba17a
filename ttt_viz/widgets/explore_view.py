"""An experiment as the plain data that js/explore.js draws."""

from collections import Counter
from collections.abc import Mapping
from math import inf
from typing import Any, cast

from ..algorithms import ALGORITHMS, MCTS
from ..core.evaluation import Evaluation, evaluation_of
from ..core.game import CHANCE, Move, in_order
from ..core.protocol import is_general
from ..core.text import count, number
from ..games.trees import Tree
from ..games.trees.node import TreeNode
from ..playing.commentary import label
from ..playing.survey import can_cache, tree_size
from ..search.options import ORDERS
from ..search.record.mcts import exploration_text
from ..view.mcts import MCTSTrace
from ..view.player.search import SearchPlayback
from ..view.showing import playback_of
from ..view.trace import Trace, record_of
from .experiment import USUAL, Experiment
from .play_view import DEPTHS, ITERATIONS, Choice, menu
from .positions import NOTATIONS

Result = Trace | MCTSTrace
FOR_MCTS = ("iterations", "exploration", "seed")  # These menus show only for it, and the others only for the others.


def menus(experiment: Experiment, start: Experiment, solo: bool) -> dict[str, list[Choice]]:
    """The choices for each option. What the user passed at the `start` is always among them."""
    game = experiment.game
    is_tree = isinstance(game, Tree)
    known = (algorithm.description for algorithm in ALGORITHMS.values())
    algorithms = [(each.title, each.name) for each in known if not each.one_player or solo or is_tree]
    if general := is_general(game):
        algorithms = [(title, name) for title, name in algorithms if ALGORITHMS[name].description.general]
    estimates = any(node.children and node.value is not None for _, node in game.walk()) if is_tree else True
    estimates = (estimates and evaluation_of(game) is not None) or experiment.get("evaluate") is not None
    order_names = {"evaluation": "by evaluation", "best": "best first", "worst": "worst first"}
    orders = [o for o in ORDERS if o == "random" or not (general or (o == "evaluation" and not estimates))]
    sampling = [("Monte Carlo", MCTS)] * (not general and not (is_tree and game._own_rules))
    choices: dict[str, list[Choice]] = {
        "algorithm": algorithms + [("Deepening", "deepen")] * (estimates and not general) + sampling,
        "iterations": [(f"{n:,}", n) for n in ITERATIONS],
        "exploration": [(exploration_text(c), c) for c in (0, 0.25, 0.5, 1, USUAL["exploration"], 2, 5)],
        "seed": [(str(seed), seed) for seed in range(10)],
        "depth": [(str(n), n) for n in DEPTHS if estimates] + [("to the end", None)],
        "order": [("as given", None)] + [(order_names.get(o, o), o) for o in orders],
        "cache": [("off", False)]
        + [("on", True)] * can_cache(game)
        + [("symmetry", "symmetry")] * hasattr(game, "symmetry_key"),
        "prune_ties": [("prune: v ≥ β", True), ("keep: v > β", False)],
        "bounds": [("none", None), *_bounds(experiment)],
        "fastest": [("all equal", False)] + [("fastest", True)] * (hasattr(game, "outcome") and not general),
        "skip_symmetric": [("search", False)] + [("skip", True)] * hasattr(game, "symmetry_key"),
    }
    for name, listed in choices.items():
        for given in (start.get(name), experiment.get(name)):
            if all(value != given for _, value in listed):
                listed.append(("your own" if callable(given) else str(given), given))
    return choices


def _bounds(experiment: Experiment) -> list[Choice]:
    """For a tree with averages: what needs no bounds, and the range of its values."""
    tree = experiment.position
    if not isinstance(tree, Tree) or tree._own_rules or not experiment.applies("bounds") or experiment.samples:
        return []
    if not (
        experiment.description.averages_min or any(node.chances or node.player is CHANCE for _, node in tree.walk())
    ):
        return []
    values = {node.value for _, node in tree.walk()} - {None}
    ranges = dict.fromkeys([(-inf, inf), (min(values), max(values)), tuple(experiment.get("bounds") or (0, 0))])
    return [(f"{number(least)} to {number(most)}", (least, most)) for least, most in ranges if least < most]


def weights(experiment: Experiment) -> dict[str, float]:
    """The weight of each feature, if the evaluation is a weighted sum."""
    given = experiment.get("evaluate")
    evaluation = evaluation_of(experiment.game, given)
    if not isinstance(evaluation, Evaluation):
        return {}
    unused = {} if isinstance(given, Evaluation) else dict.fromkeys(getattr(experiment.game, "features", {}), 0.0)
    return unused | {name: weight for name, (weight, _) in evaluation.terms.items()}


def next_moves(experiment: Experiment) -> tuple[Move, ...]:
    """The moves that lead on from the position. A tree is edited instead."""
    position = experiment.position
    if isinstance(position, Tree) or position.is_terminal(position.initial):
        return ()
    return in_order(position.actions(position.initial))


def scene(
    experiment: Experiment, trace: Result, choices: Mapping[str, list[Choice]], before: Result | None
) -> dict[str, Any]:
    """Everything but the replay."""
    game, notation = experiment.game, NOTATIONS.get(type(experiment.game))
    shows_moves = not (notation and notation.holds_moves)
    return {
        "label": notation and notation.label,
        "text": experiment.typed or (notation.write(game, experiment.moves) if notation else ""),
        "isTree": isinstance(game, Tree),
        "played": " ".join(label(game, move) for move in experiment.moves) if shows_moves else "",
        "canGoBack": bool(experiment.moves),
        "moves": [label(game, move) for move in next_moves(experiment)],
        "menus": {name: menu(listed, experiment.get(name)) for name, listed in choices.items()},
        "unused": [name for name in choices if not experiment.applies(name)],
        "hidden": [name for name in choices if name != "algorithm" and (name in FOR_MCTS) != experiment.samples],
        "unknowns": list(experiment.unknowns.items()),
        "weights": [(name, float(weight)) for name, weight in weights(experiment).items()],
        "estimates": isinstance(trace, Trace) and (trace.depth is not None or experiment.get("order") == "evaluation"),
        "vertices": _vertices(game, trace) if isinstance(game, Tree) and isinstance(trace, Trace) else [],
        "reordered": experiment.get("order") is not None,
        "counts": _counts(experiment, trace, before),
        "code": experiment.code,
    }


def _counts(experiment: Experiment, trace: Result, before: Result | None) -> str:
    nodes, position = trace.stats.nodes, experiment.position
    said = count(nodes, "node")
    if before and before.stats.nodes != nodes:
        said += f" (was {before.stats.nodes:,})"
    if isinstance(trace, MCTSTrace):
        return f"{said}, with the rollouts"
    whole = tree_size(position, position.initial, trace.depth)
    return (
        said
        if whole in (None, nodes)
        else f"{said}; {'plain search' if experiment.description.one_player else 'minimax'} {whole:,}"
    )


def _vertices(tree: Tree, trace: Trace) -> list[dict[str, Any]]:
    """For each node of the picture, which node of the tree it is. The search may have had its own order."""
    layouts, rows = cast(SearchPlayback, playback_of(trace)).payloads[0].layouts, record_of(trace).rows
    if len(layouts) != 1:
        return []
    vertices, nodes = layouts[0][0].vertices, [tree.initial]
    found: list[dict[str, Any]] = [{"path": [], "siblings": 1}]
    drawn: Counter[int] = Counter()
    for vertex in vertices[1:]:
        assert vertex.parent is not None
        parent, row = nodes[vertex.parent], vertices[vertex.parent].node
        moves = (row is not None and rows.moves[row]) or parent.moves
        if moves[drawn[vertex.parent]] not in parent.moves:  # Standing pat is no node of the tree.
            return []
        index = parent.index(moves[drawn[vertex.parent]])
        drawn[vertex.parent] += 1
        nodes.append(parent.children[index])
        found.append({"path": [*found[vertex.parent]["path"], index], "siblings": len(parent.children)})
    return [
        {**vertex, "leaf": None if node.children else str(node.value), "name": _spoken(node, vertex["path"])}
        for vertex, node in zip(found, nodes, strict=True)
    ]


def _spoken(node: TreeNode, path: list[int]) -> str:
    """What a screen reader calls a node: "Leaf, child 3 of child 1 of the root"."""
    what = f"{node.player} node" if node.children else "Leaf"
    where = "".join(f"child {index + 1} of " for index in reversed(path))
    return f"{what}{f' {node.name}' if node.name else ''}, {where}the root"
