"""An experiment as the plain data that js/explore.ts draws. js/scenes.d.ts explains the fields."""

from collections import Counter
from math import inf
from typing import Any, cast

from ..algorithms import ALGORITHMS, MCTS, names
from ..algorithms.description import Description
from ..core.evaluation import Evaluation, evaluation_of
from ..core.game import CHANCE, Move, wrap
from ..core.protocol import is_general, is_number
from ..core.text import count, number
from ..games.trees import Tree
from ..games.trees.node import TreeNode
from ..playing.commentary import label
from ..playing.survey import can_cache, tree_size, turns_in
from ..search.record.mcts import exploration_text
from ..view.draw.style import NOTATION
from ..view.mcts import MCTSTrace
from ..view.player.search import SearchPlayback
from ..view.showing import playback_of
from ..view.trace import Trace, record_of
from .experiment import DEEPEN, DEFAULTS, Experiment, Result
from .menus import DEPTHS, ITERATIONS, Choice, Menu, Menus
from .positions import NOTATIONS

MCTS_MENUS = ("iterations", "exploration", "seed")  # Under Monte Carlo, these take the place of the other options.
WINDOWS = (("current", True), ("on entry", "entry"), ("final", "final"), ("history", "history"), ("hidden", False))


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
        "shapes": Menu("Shapes", [(str(shapes), shapes) for shapes in NOTATION["shapes"]], default="triangles"),
        "windows": Menu("α and β", [*WINDOWS], default=True),
        "cuts": Menu("Cutoffs", [(str(cuts), cuts) for cuts in NOTATION["cuts"]], default="plain"),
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
        for value in (start.get(name), experiment.get(name)):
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


def scene(experiment: Experiment, trace: Result, menus: Menus, before: Result | None) -> dict[str, Any]:
    """All that the widget shows but the replay. The node count is compared with that of the search `before`."""
    game, notation = experiment.game, NOTATIONS.get(type(experiment.game))
    text_holds_moves = notation and notation.holds_moves
    return {
        "label": notation and notation.label,
        "text": experiment.typed or (notation.write(game, experiment.moves) if notation else ""),
        "isTree": isinstance(game, Tree),
        "played": "" if text_holds_moves else " ".join(label(game, move) for move in experiment.moves),
        "canGoBack": bool(experiment.moves),
        "moves": [label(game, move) for move in next_moves(experiment)],
        "menus": {name: menu.for_view(experiment.get(name)) for name, menu in menus.items()},
        "unused": [name for name in menus if not experiment.takes(name)],
        "hidden": [name for name in menus if name != "algorithm" and (name in MCTS_MENUS) != experiment.is_mcts],
        "unknowns": list(experiment.unknowns.items()),
        "weights": [(name, float(weight)) for name, weight in weights(experiment).items()],
        "estimates": isinstance(trace, Trace) and (trace.depth is not None or experiment.get("order") == "evaluation"),
        "vertices": _vertices(game, trace) if isinstance(game, Tree) and isinstance(trace, Trace) else [],
        "reordered": experiment.get("order") not in (None, "reversed"),
        "rightToLeft": experiment.get("order") == "reversed",
        "counts": _counts(experiment, trace, before),
        "code": experiment.code,
    }


def _counts(experiment: Experiment, trace: Result, before: Result | None) -> str:
    """The line under the picture: "9 nodes (was 11); minimax 13"."""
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
    return f"{text}; {baseline} {unpruned:,}"


def _vertices(tree: Tree, trace: Trace) -> list[dict[str, Any]]:
    """For each vertex of the picture, the node of the tree that a click on it edits; or nothing, if they do not match.

    The picture has children in the order in which they were searched, which may not be the tree's.
    """
    layouts, rows = cast(SearchPlayback, playback_of(trace)).payloads[0].layouts, record_of(trace).rows
    if len(layouts) != 1:
        return []  # The tree is too large to be drawn whole.
    vertices, direction = layouts[0][0].vertices, -1 if layouts[0][0].right_to_left else 1
    nodes, found = [tree.initial], [_vertex(tree.initial, path=[], siblings=1)]
    children_seen: Counter[int] = Counter()
    for vertex in vertices[1:]:
        assert vertex.parent is not None
        parent, row = nodes[vertex.parent], vertices[vertex.parent].node
        moves_as_drawn = (row is not None and rows.moves[row]) or parent.moves[::direction]
        move = moves_as_drawn[children_seen[vertex.parent]]
        children_seen[vertex.parent] += 1
        if move not in parent.moves:
            return []  # Quiescence search adds the choice of not moving, which is no node of the tree.
        index = parent.index(move)
        nodes.append(parent.children[index])
        found.append(_vertex(nodes[-1], path=[*found[vertex.parent]["path"], index], siblings=len(parent.children)))
    return found


def _vertex(node: TreeNode, path: list[int], siblings: int) -> dict[str, Any]:
    """A node for the editor. Its name is for screen readers: "Leaf, child 3 of child 1 of the root"."""
    what = f"{node.player} node" if node.children else "Leaf"
    if node.name:
        what += f" {node.name}"
    where = "".join(f"child {index + 1} of " for index in reversed(path))
    leaf = None if node.children else str(node.value)
    return {"path": path, "siblings": siblings, "leaf": leaf, "name": f"{what}, {where}the root"}
