"""The exam's other questions, against brute force."""

from itertools import permutations, product
from math import prod

import pytest

import ttt_viz as tv
from tests.exercises.trees import DEEP, DICE, TEXTBOOK, ragged
from ttt_viz.exercises import orderings, pruning_range


def every_order(tree):
    if not isinstance(tree, list):
        return [tree]
    return [list(order) for children in product(*map(every_order, tree)) for order in permutations(children)]


def how_many_orders(tree):
    return prod(i * how_many_orders(child) for i, child in enumerate(tree, 1)) if isinstance(tree, list) else 1


@pytest.mark.parametrize("prune_ties", [True, False])
@pytest.mark.parametrize("seeds", [30, pytest.param(120, marks=pytest.mark.slow)])
def test_no_order_prunes_more_or_less(prune_ties, seeds):
    def visited(tree):
        return tv.alphabeta(tree, prune_ties=prune_ties, record=False).stats.leaves

    trees = (ragged(seed, 3 + seed % 2, 3 - seed % 2, infinities=True) for seed in range(seeds))
    small = [tree for tree in trees if how_many_orders(tree) <= 150]
    assert len(small) > seeds / 3
    for tree in small:
        orders, (most, least) = every_order(tree), orderings(tree, prune_ties=prune_ties)
        counts = list(map(visited, orders))
        assert (visited(most), visited(least)) == (min(counts), max(counts)), tree
        assert most.to_list() in orders
        assert least.to_list() in orders


def test_the_best_order_meets_knuth_and_moores_bound():
    assert tv.alphabeta(orderings(tv.Tree.random(3, 4, seed=1)).most).stats.leaves == 3**2 + 3**2 - 1


def test_labels_and_probabilities_move_with_their_children():
    for tree in orderings(DICE):
        assert (tv.alphabeta(tree).value, tv.alphabeta(tree).move) == (5, "left")
    most = orderings({"poor": [1, 2], "good": [5, 6]}).most
    assert (most.initial.moves, most.to_list()) == (("good", "poor"), [[5, 6], [1, 2]])


def test_many_leaves_are_quick_and_many_subtrees_are_refused(monkeypatch):
    monkeypatch.setattr("ttt_viz.exercises.ordering.MAX_TRIALS", 20_000)
    assert tv.alphabeta(orderings(tv.Tree.random((2, 60))).most).stats.leaves == 61
    with pytest.raises(tv.LimitError, match="too many orderings"):
        orderings(tv.Tree.random((30, 2)))


def test_ranges_as_an_exam_writes_them():
    assert str(pruning_range(TEXTBOOK, (1, 0), (1, 1))) == "x ≤ 3"
    assert str(pruning_range(TEXTBOOK, (1, 0), (1, 1), prune_ties=False)) == "x < 3"
    assert str(pruning_range(TEXTBOOK, (0, 0), (1, 1))) == "x ≥ 2"
    assert str(pruning_range(TEXTBOOK, (2, 2), (1, 1))) == "every x"
    assert str(pruning_range(TEXTBOOK, (2, 2), "B")) == "no x"
    assert str(pruning_range(DEEP, (1, 0, 0), "G")) == "x ≤ 10"
    assert str(pruning_range(DICE, ("right", 0), ("right", 1))) == "x ≤ 5"
    # The average (x + 4)/2 is α, and the 3 cuts off once α is 3 or more.
    assert str(pruning_range("max(chance(0, 4), min(3, 9))", (0, 0), (1, 1))) == "x ≥ 2"


@pytest.mark.parametrize("prune_ties", [True, False])
@pytest.mark.parametrize("seeds", [9, pytest.param(30, marks=pytest.mark.slow)])
def test_a_range_holds_just_the_values_that_prune(prune_ties, seeds):
    proper = 0
    for seed in range(seeds):
        tree = tv.Tree(ragged(seed, 4, 2, infinities=True))
        leaves = [path for path, state in tree.walk() if not state.children]
        for leaf in leaves[-4:-1]:
            found = pruning_range(tree, leaf, leaves[-1], prune_ties=prune_ties)
            proper += "x " in str(found)
            for x in (n / 2 for n in range(-6, 11)):
                entered = {node.path for node in tv.alphabeta(tree.with_leaf(leaf, x), prune_ties=prune_ties).nodes}
                assert (x in found) == (leaves[-1] not in entered)
    assert proper > seeds / 3


@pytest.mark.parametrize(
    ("tree", "leaf", "edge", "said"),
    [(DEEP, "B", "G", "not a leaf"), (DEEP, (0, 0, 0), (), "no edge")],
)
def test_a_range_that_makes_no_sense_is_refused(tree, leaf, edge, said):
    with pytest.raises(ValueError, match=said):
        pruning_range(tree, leaf, edge)
