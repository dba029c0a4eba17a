"""Published figures: the textbook's trees, and the counts of tic-tac-toe."""

from collections import Counter
from itertools import permutations
from random import Random
from statistics import mean

import pytest

import ttt_viz as tv
from tests.oracle import graph_of
from ttt_viz.view.trace import record_of


def test_russell_and_norvig():
    trace = tv.alphabeta([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    assert (trace.value, trace.move, trace.line) == (3, 0, (0, 0))
    assert trace.pruned == [(1, 1), (1, 2)]
    assert trace.stats == (11, 7, 1, 0)
    inner = [(node.value, node.bound) for node in trace.nodes if node.kind == "min"]
    assert inner == [(3, "exact"), (2, "upper"), (2, "exact")]


@pytest.mark.parametrize(
    ("tree", "value", "pruned"),
    [
        ([[8, 2], [5, 6]], 5, []),
        ([[10, 8], [4, 50]], 8, [(1, 1)]),
        ([[[10, 6], [100, 8]], [[1, 2], [20, 4]]], 10, [(0, 1, 1), (1, 1)]),
        ([[-1, -2], [4, 9]], 4, []),
        ([[1], [2, 0]], 1, []),
        ([[1, 2], [3, 4]], 3, []),
    ],
)
def test_the_lecture(tree, value, pruned):
    assert tv.minimax(tree).value == tv.alphabeta(tree).value == value
    assert tv.alphabeta(tree).pruned == pruned
    assert tv.minimax(tree).pruned == []


@pytest.mark.parametrize(("prune_ties", "pruned"), [(True, [(1, 1)]), (False, [])])
def test_a_tied_bound_is_not_chosen(prune_ties, pruned):
    trace = tv.alphabeta([[10], [10, 0]], prune_ties=prune_ties)
    assert (trace.move, trace.pruned) == (0, pruned)


def test_expectimax():
    trace = tv.expectimax([[3, 12, 9], [2, 4, 6], [15, 6, 0]])
    assert [node.value for node in trace.nodes if node.kind == "chance"] == [8, 4, 7]
    assert (trace.value, trace.line) == (8, (0,))


def test_minimax_is_optimal_only_against_perfect_play():
    tree = [[10, 10], [9, 100]]
    assert (tv.minimax(tree).value, tv.minimax(tree).move) == (10, 0)
    assert (tv.expectimax(tree).value, tv.expectimax(tree).move) == (54.5, 1)


@pytest.mark.parametrize(
    ("search", "options", "nodes", "early", "leaves"),
    [
        (tv.minimax, {}, 549_946, 526_906, 255_168),
        (tv.alphabeta, {}, 18_297, 17_555, 7_330),
        (tv.alphabeta, {"window": (-1, 1)}, 16_811, 16_087, 6_740),
        (tv.alphabeta, {"prune_ties": False}, 146_120, 137_817, 62_162),
    ],
)
def test_tic_tac_toe(search, options, nodes, early, leaves):
    trace = search(tv.TicTacToe(), **options)
    assert (trace.value, trace.bound, trace.move) == (0, "exact", 1)
    assert (trace.stats.nodes, trace.stats.leaves) == (nodes, leaves)
    assert search(tv.TicTacToe(early_draw=True), **options).stats.nodes == early


def test_how_the_games_of_tic_tac_toe_end():
    rows = record_of(tv.minimax(tv.TicTacToe())).rows
    endings = Counter(value for value, moves in zip(rows.values, rows.moves, strict=True) if not moves)
    assert endings == {1: 131_184, -1: 77_904, 0: 46_080}


@pytest.mark.parametrize(("cache", "positions"), [(True, 5_478), ("symmetry", 765)])
def test_positions_of_tic_tac_toe(cache, positions):
    trace = tv.minimax(tv.TicTacToe(), cache=cache)
    assert trace.stats.nodes - trace.stats.hits == positions
    assert trace.line == (1, 5, 2, 3, 7, 4, 6, 8, 9)


def test_tic_tac_toe_against_a_random_opponent():
    assert tv.expectimax(tv.TicTacToe(), cache=True).value == pytest.approx(191 / 192)


def uniform(leaves, branching):
    while len(leaves) > 1:
        leaves = [list(leaves[i : i + branching]) for i in range(0, len(leaves), branching)]
    return graph_of(leaves[0])


@pytest.mark.parametrize(("b", "d"), [(2, 2), (2, 5), (3, 3), (3, 4), (4, 3)])
def test_the_best_order_meets_knuth_and_moore(b, d):
    game = uniform([i * 37 % 101 for i in range(b**d)], b)
    assert tv.alphabeta(game, order="best").stats.leaves == b ** ((d + 1) // 2) + b ** (d // 2) - 1
    assert tv.alphabeta(game, order="worst").stats.leaves > tv.alphabeta(game, order="best").stats.leaves


@pytest.mark.parametrize(("d", "expected"), [(2, 11 / 3), pytest.param(3, 719 / 105, marks=pytest.mark.slow)])
def test_mean_leaves_over_every_binary_tree(d, expected):
    counts = (tv.alphabeta(uniform(p, 2), record=False).stats.leaves for p in permutations(range(2**d)))
    assert mean(counts) == pytest.approx(expected)


@pytest.mark.parametrize(("b", "d", "expected"), [(2, 4, 12.044), (3, 2, 521 / 70), (3, 3, 19.458), (3, 4, 45.203)])
def test_mean_leaves_on_random_trees(b, d, expected):
    game = uniform(range(b**d), b)
    traces = (tv.alphabeta(shuffled(game, seed), record=False) for seed in range(600))
    assert mean(trace.stats.leaves for trace in traces) == pytest.approx(expected, rel=0.025)


def shuffled(game, seed):
    draw = Random(seed).random
    return type(game)([spot._replace(number=draw()) for spot in game.spots])
