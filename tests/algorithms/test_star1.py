"""Pruning under chance."""

import json
import random
from math import inf

import pytest

import ttt_viz as tv
from tests.exams import THIRDS, UNDER_CHANCE, captions, random_tree, true_value
from tests.oracle import holds, same, seeds
from ttt_viz.view.trace import record_of


def unseen(trace, tree):
    """The numbers of the leaves that were not needed, counting from 1."""
    leaves = [path for path, node in tv.Tree(tree).walk() if not node.children]
    entered = {node.path for node in trace.nodes}
    return [n for n, path in enumerate(leaves, 1) if path not in entered]


@pytest.mark.parametrize(
    ("search", "tree", "bounds", "value", "leaves"),
    [
        (tv.alphabeta, UNDER_CHANCE, None, 1.5, []),
        (tv.alphabeta, UNDER_CHANCE, (-inf, inf), 1.5, [8]),
        (tv.alphabeta, UNDER_CHANCE, (-2, 2), 1.5, [6, 7, 8]),
        (tv.expectimax, THIRDS, None, 8, []),
        (tv.expectimax, THIRDS, (-inf, inf), 8, []),
        (tv.expectimax, THIRDS, (0, 10), 8, [5, 6, 9]),
    ],
)
def test_the_courses_figures(search, tree, bounds, value, leaves):
    trace = search(tree, bounds=bounds)
    assert (trace.value, trace.bound, trace.move, unseen(trace, tree)) == (value, "exact", 0, leaves)


def test_the_interval_is_shown_as_it_narrows():
    trace = tv.expectimax(THIRDS, bounds=(0, 10))
    third = trace.children[2].steps
    labels = [next(line for line in trace.graph(step).body if line.startswith("\tn9 [")) for step in third]
    shown = list(dict.fromkeys(label.split('"')[1] for label in labels))
    assert shown == ["[0, 10]", "[2, 26/3]", "[13/3, 23/3]", "≤23/3"]
    assert captions(trace)[third[-2]] == (
        "Cutoff. Even if all that is left is worth 10, the average is at most 23/3, and α is 8. "
        "The other move cannot matter."
    )


@pytest.mark.parametrize(("prune_ties", "pruned"), [(True, [(1, 2)]), (False, [])])
def test_rounding_does_not_break_a_tie(prune_ties, pruned):
    tree = ["max", 0.3, ["chance", (0.1, 0), (0.6, 0), (0.3, 1)]]
    assert tv.alphabeta(tree, bounds=(0, 1), prune_ties=prune_ties).pruned == pruned


@pytest.mark.parametrize("seed", seeds(sample=120, wide=400))
def test_everything_shown_is_true_whatever_the_unseen_leaves_are(seed):
    rng = random.Random(seed)
    spec = random_tree(rng, ["max", "min", "chance"], lambda: rng.randint(-3, 3))
    bounds = rng.choice([(-3, 3), (-3, 3), (-4, 5), (-inf, inf), (-3, inf), (-inf, 3)])
    averages_min, options = seed % 3 == 0, {"bounds": bounds, "prune_ties": seed % 4 > 0}
    search = tv.expectimax if averages_min else tv.alphabeta
    trace = search(spec.written, **options)
    steps, entered = record_of(trace).steps, {node.path for node in trace.nodes}
    hidden = [path for path in spec.leaves() if path not in entered]
    extremes = max(bounds[0], -1000), min(bounds[1], 1000)
    worlds = [spec, *(spec.but(dict.fromkeys(hidden, end)) for end in extremes)]
    for world in [*worlds, spec.but({path: rng.choice(extremes) for path in hidden})]:
        truth = true_value(world, averages_min)
        assert same(trace.value, truth)
        assert trace.move is None or same(true_value(world.at(trace.line[:1]), averages_min), truth)
        for node in trace.nodes:
            assert node.bound != "unproven"
            assert holds(node.value, node.bound, true_value(world.at(node.path), averages_min)), node
        for step, (low, high) in steps.intervals.items():
            assert low - 1e-9 <= true_value(world.at(trace.events[step].path), averages_min) <= high + 1e-9
    assert not steps.unexplained
    assert (
        trace.stats.leaves <= search(spec.written, **({} if averages_min else options | {"bounds": None})).stats.leaves
    )
    for more in ({"record": False}, {"cache": True}, {"order": "best"}, {"order": "random"}):
        assert same(search(spec.written, **options, **more).value, trace.value)


def test_a_game_with_a_depth_limit():
    game = tv.TicTacToe()
    plain, bounded = tv.expectimax(game, depth=4), tv.expectimax(game, depth=4, bounds=(-1, 1))
    assert (bounded.value, bounded.move) == (plain.value, plain.move)
    assert bounded.stats.nodes < plain.stats.nodes
    assert same(tv.deepen(game, algorithm="expectimax", depth=4, bounds=(-1, 1)).value, plain.value)


def test_older_releases_are_told_to_upgrade_rather_than_misread_it(tmp_path):
    trace = tv.alphabeta(UNDER_CHANCE, bounds=(-2, inf))
    trace.save(file := tmp_path / "trace.json")
    assert json.loads(file.read_text())["version"] == 2
    assert captions(tv.load(file)) == captions(trace)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tv.expectimax([[10, 8, 6], [2, 9, 70]], bounds=(0, 10)), "are wrong: <leaf 70> is worth 70"),
        (lambda: tv.expectimax(tv.TicTacToe("XXO/OX./O.."), bounds=(-0.5, 0.5)), "is worth 1"),
        (lambda: tv.alphabeta(tv.TicTacToe(), depth=1, evaluate=lambda _: 7, bounds=(-1, 1)), "is worth 7"),
        (lambda: tv.expectimax([[8, 8], [2, 70]], depth=2, evaluate=lambda _: 0, bounds=(0, 10)), "is worth 70"),
        (lambda: tv.alphabeta("A\n  B: 10\n    1\n  C: 70\n    2", depth=1, bounds=(0, 10)), "is worth 70"),
        (lambda: tv.alphabeta(THIRDS, bounds=(10, 0)), "least < most"),
        (lambda: tv.alphabeta(THIRDS, bounds=(0, 10), window=(20, 30)), "lies outside"),
        (lambda: tv.minimax(THIRDS, bounds=(0, 10)), "minimax takes no bounds"),
        (lambda: tv.pvs(THIRDS, bounds=(0, 10)), "pvs takes no bounds"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
