import itertools
import statistics
from fractions import Fraction

import numpy as np
import pytest

import ttt_viz as tv
from ttt_viz import LimitError, Tree

SHAPES = [(2, 1), (2, 4), (2, 7), (3, 3), (3, 4), (4, 3), (3, 5)]


def leaves(tree):
    return [node.value for _, node in tree.walk() if not node.children]


def scored(tree, **options):
    return tv.alphabeta(tree, record=False, **options).stats.leaves


@pytest.mark.parametrize(
    "row",
    [
        [1, -2, 3, 4],
        "1 -2 3 4",
        "1, −2, 3, 4",
        "xs = [1,-2,3,4]",
        "1\t-2\r\n3\t4",
        "1; -2; 3; 4",
        np.array([1, -2, 3, 4]),
    ],
)
def test_a_row_of_leaves(row):
    assert Tree.from_leaves(row, 2).to_list() == [[1, -2], [3, 4]]


def test_branching_for_each_level():
    assert Tree.from_leaves(range(6), (3, 2)).to_list() == [[0, 1], [2, 3], [4, 5]]
    assert np.shape(Tree.random((2, 3, 4)).to_list()) == (2, 3, 4)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Tree.from_leaves(range(6), 2), "6 leaves cannot fill a tree of branching 2: 4 or 8 would"),
        (lambda: Tree.from_leaves(range(5), (2, 3)), "needs 6 leaves, not 5"),
        (lambda: Tree.from_leaves([1, 2], 1), "cannot fill"),
        (lambda: Tree.from_leaves([], 2), "no leaves"),
        (lambda: Tree.from_leaves("1 2 x 4", 2), "x at line 1, column 5 is not a number"),
        (lambda: Tree.from_leaves("1,5 2,5", 2), "decimal commas"),
        (lambda: Tree.from_leaves("[[1, 2], [3, 4]]", 2), "one row"),
        (lambda: Tree.from_leaves([1, True], 2), r"leaves\[1\] is True"),
        (lambda: Tree.random(0, 2), "branching must be"),
        (lambda: Tree.random(2), "depth must be"),
        (lambda: Tree.random((2, 2), 3), "2 levels, but depth is 3"),
        (lambda: Tree.random(2, 2, seed="a"), "seed must be"),
        (lambda: Tree.random(2, 2, order="good"), "order must be"),
        (lambda: Tree.random(2, 2, values=(5, 1)), "lowest, highest"),
        (lambda: Tree.random(2, 3, order="worst", values=(0, 1)), "8 different values"),
    ],
)
def test_refusals(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: Tree.random(35, 100),
        lambda: Tree.random(1, 10**9),
        lambda: Tree.random(itertools.repeat(1)),
        lambda: Tree.from_leaves(range(2**40), 2),
    ],
)
def test_limits(attempt):
    with pytest.raises(LimitError):
        attempt()


def test_a_seed_gives_the_same_tree_in_every_release():
    assert Tree.random(3, 2).to_list() == [[17, 16, 10], [8, 13, 12], [1, 11, 14]]
    assert Tree.random(2, 3, seed=7, order="best").to_list() == [[[7, 4], [14, 5]], [[3, 1], [13, 11]]]
    assert Tree.random(2, 3, seed=7, order="worst").to_list() == [[[4, 5], [1, 3]], [[13, 14], [7, 11]]]
    assert Tree.random(2, 3, seed=1, values=(-1, 1)).to_list() == [[[-1, 1], [1, -1]], [[0, 0], [0, 1]]]


@pytest.mark.parametrize(("b", "d"), SHAPES)
@pytest.mark.parametrize("root", ["max", "min"])
def test_best_order_meets_knuth_and_moore_and_worst_prunes_nothing(b, d, root):
    for seed in range(5):
        shuffled, best, worst = (Tree.random(b, d, seed, o, root=root) for o in ("random", "best", "worst"))
        assert sorted(leaves(best)) == sorted(leaves(worst)) == sorted(set(leaves(shuffled)))
        assert tv.minimax(best).value == tv.minimax(shuffled).value
        assert scored(best) == scored(best, prune_ties=False) == b ** -(-d // 2) + b ** (d // 2) - 1
        assert scored(worst) == b**d


@pytest.mark.parametrize(
    ("depth", "mean"), [(2, Fraction(11, 3)), pytest.param(3, Fraction(719, 105), marks=pytest.mark.slow)]
)
def test_mean_leaves_over_every_order(depth, mean):
    counts = [scored(Tree.from_leaves(row, 2)) for row in itertools.permutations(range(2**depth))]
    assert Fraction(sum(counts), len(counts)) == mean


@pytest.mark.parametrize(
    ("b", "d", "mean"),
    [(2, 3, 719 / 105), (3, 2, 521 / 70)]
    + [pytest.param(*case, marks=pytest.mark.slow) for case in [(2, 4, 12.044), (3, 3, 19.458), (3, 4, 45.203)]],
)
def test_mean_leaves_of_random_trees(b, d, mean):
    counts = [scored(Tree.random(b, d, seed)) for seed in range(800)]
    assert abs(statistics.mean(counts) - mean) < 3 * statistics.stdev(counts) / len(counts) ** 0.5
