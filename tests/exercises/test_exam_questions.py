"""General games, bounds, rules, depth limits and unknowns, graded."""

from math import inf

import pytest

import ttt_viz as tv
from tests.exams import ESTIMATED, RULES, SECTION, THIRDS, UNDER_CHANCE

UNKNOWN = "[[3, 12], [?x, 4]]"
BLANKS = "[[[?, ?], [?, ?]], [[?, ?], [?, ?]]]"
MEDIAN = tv.Tree("max(median(1, 5, 9), min(4, 7), median(2, 3))", rules=RULES)


def test_mits_question_on_deepening():
    trace = tv.deepen(ESTIMATED)
    assert [done.value for done in trace.iterations] == [11, 10, 10]
    starts = [node.steps for node in trace.nodes if not node.path]
    assert [sum(trace.events[step].kind == "leaf" for step in steps) for steps in starts] == [4, 5, 6]
    assert repr(tv.grade(ESTIMATED, algorithm="deepen", value=[11, 10, 10], leaves=[4, 5, 6])) == "<6 of 6 right>"
    assert tv.grade(ESTIMATED, algorithm="deepen", depth=2, value=10, pruned={1: [], 2: ["I"]})
    wrong = tv.grade(ESTIMATED, algorithm="deepen", leaves=[4, 6, 6])
    assert wrong.mistake == "At depth 2: The search scores 5 nodes, by utility or estimate: F, G, H, D, J."


def test_each_round_tries_the_last_best_line_first():
    tree = "A\n  B: 1\n    2\n    9\n  C: 5\n    6\n    7"
    assert tv.grade(tree, algorithm="deepen", pruned=[(0, 1)], move=["C", "C"])
    assert tv.grade(tree, depth=2, pruned=[])


def test_a_depth_limit():
    assert tv.grade(ESTIMATED, depth=1, values={"A": 11, "B": 11, "C": 2, "E": 6}, pruned=[], move="B")
    assert "below the depth limit" in tv.grade(ESTIMATED, depth=1, values={"G": 7}).mistake
    assert "is not pruned: the depth limit" in tv.grade(ESTIMATED, depth=1, pruned=["G"]).mistake
    assert "returns its estimate, 11" in tv.grade(ESTIMATED, depth=1, values={"B": 7}).mistake


@pytest.mark.parametrize("written", [(15, 9), [15, 9], "(15, 9)", "15 9", "15,9", "(15.0; 18/2)"])
def test_a_tuple_may_be_written_in_several_ways(written):
    assert tv.grade(SECTION, algorithm="maxn", value=written, move="C")


def test_a_wrong_tuple_is_explained():
    assert "two numbers" in tv.grade(SECTION, algorithm="maxn", value=15).mistake
    mistake = tv.grade(SECTION, algorithm="maxn", values={"B": (10, 1)}).mistake
    assert "Of (10, 1), (8, 3), (3, 5), Player 2 gets the most from (3, 5)." in mistake


def test_pruning_under_chance():
    assert tv.grade(UNDER_CHANCE, bounds=(-2, 2), pruned=[(1, 0, 1), "G"], value=1.5)
    assert tv.grade(UNDER_CHANCE, bounds=(-inf, inf), pruned=[(1, 1, 1)])
    values = {"A": 8, "B": 8, "C": "≤7.33", "D": "23/3"}
    assert tv.grade(THIRDS, algorithm="expectimax", bounds=(0, 10), values=values, pruned=[(1, 1), (1, 2), (2, 2)])
    eager = tv.grade(THIRDS, algorithm="expectimax", bounds=(0, 10), pruned=[(1, 1), (1, 2), (2, 1), (2, 2)])
    assert "interval [2, 26/3] reaches into the window (8, 10)" in eager.mistake


def test_without_bounds_a_leaf_that_cannot_matter_is_acknowledged():
    assert tv.grade(UNDER_CHANCE, pruned=[])
    assert "nothing there can change the result" in tv.grade(UNDER_CHANCE, pruned=[(1, 1, 1)]).mistake
    assert "nothing there" in tv.grade("max(4, chance(2, min(?x, 8)))", pruned={(1, 1, 1): "x <= 6"}).mistake
    assert "nothing there" in tv.grade("max(4, chance(?, min(?, ?)))", pruned=[(1, 1, 1)]).mistake
    assert "nothing there" not in tv.grade(UNDER_CHANCE, pruned=[(1, 0, 1)]).mistake


def test_a_rule():
    assert tv.grade(MEDIAN, values={"A": 5, "B": 5, "C": "≤4", "D": 2.5}, pruned=[(1, 1)])
    assert "D follows a rule, which needs every child" in tv.grade(MEDIAN, pruned=[(1, 1), (2, 1)]).mistake


def test_unknowns():
    assert tv.grade(UNKNOWN, move={"B": "x <= 3", 1: "x > 3"}, pruned={(0, 1): "never"})
    assert tv.grade(UNKNOWN, bounds=(0, 20), move={"B": "x <= 3", "C": "3 < x <= 20"})
    assert tv.grade(BLANKS, pruned=[(0, 1, 1), "G"])
    assert "No values prune" in tv.grade(BLANKS, pruned=[(0, 1, 1), "G", (1, 0, 1)]).mistake


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tv.grade(UNKNOWN, value=3), "depends on the unknowns"),
        (lambda: tv.practice(UNKNOWN, mode="predict"), "needs every leaf's value"),
        (lambda: tv.practice(BLANKS, algorithm="minimax"), "nothing to ask"),
        (lambda: tv.practice(tv.Tree(SECTION, players=2)), "algorithm maxn"),
        (lambda: tv.practice(algorithm="maxn", seed=1), "not generated for maxn"),
        (lambda: tv.practice(THIRDS, depth=1), "has no estimate"),
        (lambda: tv.practice(ESTIMATED, depth=0), "nothing to ask"),
        (lambda: tv.practice(THIRDS, bounds=(0, 5)), "are wrong"),
        (lambda: tv.grade(ESTIMATED, algorithm="deepen", value=[11, 10]), "2 answers, for 3 rounds"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_bounds_may_be_a_list_as_the_command_gives_them():
    assert tv.grade(UNKNOWN, pruned={(1, 1): "0 <= x <= 3"}, bounds=[0, 20])
    assert not tv.grade(UNKNOWN, pruned={(1, 1): "1 <= x <= 3"}, bounds=[0, 20])
