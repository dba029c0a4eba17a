"""Simulated students earn what their work deserves, and the same on every variant."""

from random import Random

import pytest

import ttt_viz as tv
from tests.exams import SECTION, THIRDS
from tests.exercises.students import leaves_read, paths, work
from tests.exercises.test_mcts import BOOK, OPTIONS
from tests.exercises.trees import AVERAGES, TEXTBOOK
from ttt_viz.exercises import variants

# For each way to set the question: the constraints on its trees, the options of `grade`, and those of the student.
WAYS = {
    "usual": ({}, {}, {}),
    "windows": ({}, {}, {"windows": "entry"}),
    "final windows": ({}, {"style": tv.Style(windows="final")}, {"windows": "final"}),
    "two plies": ({"branching": 3, "depth": 2}, {}, {}),
    "four leaves": ({"branching": 2, "depth": 2}, {}, {}),
    "deep": ({"deep_cutoff": True}, {}, {}),
    "negamax": ({}, {"algorithm": "negamax"}, {"negamax": True}),
}


def share(grade):
    return grade.score / grade.total


def wrong(grade):
    return [(mark.part, mark.path) for mark in grade.marks if not mark.right]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("how_many", [6, pytest.param(200, marks=pytest.mark.slow)])
def test_the_shares_of_each_kind_of_student(way, how_many):
    constraints, options, habits = WAYS[way]
    random, shares = Random(0), {"minimax": [], "everything": [], "slip": []}
    for tree in (each.to_list() for each in variants(how_many, seed=1, **constraints)):
        right, plain = work(tree, **habits), work(tree, prunes=False, **habits)
        assert tv.grade(tree, **right, **options)
        shares["minimax"].append(share(tv.grade(tree, **plain, **options)))
        everything = {"pruned": [path for path, _ in paths(tree) if path]}
        shares["everything"].append(share(tv.grade(tree, **plain | everything, **options)))
        every_leaf = {"pruned": leaves_read(tree, pruned=[])}
        assert share(tv.grade(tree, **plain | every_leaf, **options)) <= 0.4
        path, value = random.choice(list(right["values"])), random.randint(-5, 25) + 0.5
        slipped = tv.grade(tree, **work(tree, slips={path: value}, **habits), **options)
        assert wrong(slipped) == [("value", path)]
        shares["slip"].append(share(slipped))
    assert max(shares["minimax"] + shares["everything"]) <= 0.4 and min(shares["slip"]) >= 0.8
    assert all(max(each) - min(each) <= 0.05 for each in shares.values())


def test_a_misread_leaf_costs_one_mark_unless_it_looks_like_a_missed_cutoff():
    random, changed = Random(0), 0
    for tree in (each.to_list() for each in variants(5, seed=2, branching=3, depth=2)):
        for leaf in leaves_read(tree, work(tree)["pruned"]):
            answers = work(tree, slips={leaf: random.randint(-5, 25) + 0.5})
            grade, parent = tv.grade(tree, **answers), leaf[:-1]
            if ("value", parent) in wrong(grade):
                assert wrong(grade) == [("value", parent)] and share(grade) >= 0.8
                changed += answers["pruned"] != work(tree)["pruned"]
            elif not grade:  # What the student wrote is just what plain minimax gives at that node.
                assert answers["values"][parent] == min(tree[parent[0]])
    assert changed > 3


def test_right_values_excuse_no_wrong_pruning():
    for tree in [TEXTBOOK, *(each.to_list() for each in variants(4, seed=4))]:
        right = work(tree)
        reached = [path for path, _ in paths(tree) if path and path[:-1] in right["values"]]
        for edge in reached:
            assert not tv.grade(tree, **right | {"pruned": set(right["pruned"]) ^ {edge}}), (tree, edge)


def test_a_slip_that_leaves_no_cutoff_is_still_one_slip():
    answers = work(TEXTBOOK, slips={(0,): 1})
    grade = tv.grade(TEXTBOOK, **answers)
    assert (answers["pruned"], wrong(grade)) == ([], [("value", (0,))]) and share(grade) >= 0.8
    assert [mark.path for mark in grade.marks if mark.carried] == [(), ()]  # The root's value, and the move.


def test_values_that_are_made_up_to_fit_earn_no_pruning():
    assert share(tv.grade(TEXTBOOK, values={"A": 99, "B": -99, "C": 0, "D": 99}, pruned=[], move="D")) < 0.2
    open_windows = dict.fromkeys("ABC", ("-inf", "inf"))
    plain = work([[10, 8], [4, 50]], prunes=False)
    assert share(tv.grade([[10, 8], [4, 50]], **plain, windows=open_windows)) <= 0.4


def test_a_wrong_window_that_is_handed_down_costs_one_mark():
    tree = [[[4, 5]], [[1, 2], [9]]]
    answers = work(tree, windows="entry")
    answers["windows"] |= {(1,): (4, "inf"), (1, 0): (4, "inf")}
    assert wrong(tv.grade(tree, **answers)) == [("alpha", (1,))]


@pytest.mark.parametrize("how_many", [4, pytest.param(200, marks=pytest.mark.slow)])
def test_the_leaves_that_are_read_are_marked_as_fairly(how_many):
    for tree in (each.to_list() for each in variants(how_many, seed=3)):
        right, slipped = work(tree), work(tree, slips={(0, 0): 99})
        assert tv.grade(tree, leaves=leaves_read(tree, right["pruned"]))
        assert tv.grade(tree, leaves=[]).score == tv.grade(tree, leaves=leaves_read(tree, [])).score == 0
        grade = tv.grade(tree, values=slipped["values"], leaves=leaves_read(tree, slipped["pruned"]))
        assert wrong(grade) == [("value", (0, 0))]


def test_a_cutoff_is_worth_the_same_however_many_edges_it_prunes():
    tree = [[5], [1, 9, 9], [9, 2, 9]]
    assert share(tv.grade(tree, pruned=[(1, 1), (1, 2)])) == share(tv.grade(tree, pruned=[(2, 2)])) == 0.5


@pytest.mark.parametrize(
    ("tree", "options", "answers"),
    [
        (TEXTBOOK, {"algorithm": "minimax"}, {"values": {"A": 4, "B": 3, "C": 4, "D": 2}, "move": "C"}),
        (AVERAGES, {"algorithm": "expectimax"}, {"values": {"A": "8,67", "B": 8, "C": "26/3", "D": 7}, "move": "C"}),
        (SECTION, {"algorithm": "maxn"}, {"values": {"A": (7, 8), "B": (3, 5), "C": (7, 8), "D": (4, 12)}}),
        (
            THIRDS,  # With α = 7, C is out after 2 and 9, since even a 10 would bring it only to 7.
            {"algorithm": "expectimax", "bounds": (0, 10)},
            {"values": {"A": "22/3", "B": 7, "C": "≤7", "D": "22/3"}, "pruned": [(1, 2)], "move": "D"},
        ),
    ],
)
def test_a_slip_is_carried_through_the_other_searches_too(tree, options, answers):
    assert len(wrong(tv.grade(tree, **answers, **options))) == 1


def test_counts_are_marked_along_the_way_to_the_students_own_leaf():
    grade = tv.grade(BOOK, selected="D", counts={"A": "37/101", "D": "3/12", "new": "0/1"}, **OPTIONS)
    assert wrong(grade) == [("selected", (0, 1, 0))] and share(grade) == 0.5


def test_what_cannot_be_read_costs_no_more_than_a_blank_and_is_not_given_away():
    answers = work([[717, 800], [613, 900]])
    unread, blank = (
        tv.grade([[717, 800], [613, 900]], **answers | {"values": answers["values"] | {(1,): text}})
        for text in ("six", None)
    )
    assert unread.score == blank.score and "six" in unread.mistake and "613" not in unread.mistake
    assert unread.step is None and "3" not in tv.grade("[[3, 12], [?x, 4]]", move={"B": "small"}).mistake
