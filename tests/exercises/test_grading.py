from math import inf

import pytest

import ttt_viz as tv
from tests.exercises.trees import AVERAGES, DEEP, DICE, TEXTBOOK, TIE, ragged, solution

VALUES = {"A": 3, "B": 3, "C": 2, "D": 2}


def wrong(grade):
    return [(mark.part, mark.path) for mark in grade.marks if not mark.right]


def test_the_textbooks_answer_is_right():
    grade = tv.grade(TEXTBOOK, values=VALUES, pruned=[(1, 1), (1, 2)], move=0)
    assert (bool(grade), grade.score, grade.total, grade.mistake, grade.step) == (True, 7, 7, "", None)


@pytest.mark.parametrize("prune_ties", [True, False])
@pytest.mark.parametrize("trees", [15, pytest.param(40, marks=pytest.mark.slow)])
def test_the_search_itself_gets_full_marks_and_any_slip_is_found(prune_ties, trees):
    for seed in range(trees):
        tree = ragged(seed, 4, infinities=True)
        trace = tv.alphabeta(tree, prune_ties=prune_ties)
        answers = solution(trace)
        assert tv.grade(tree, prune_ties=prune_ties, **answers)
        node = [node for node in trace.nodes if node.kind != "terminal"][-1]
        answers["values"][node.path] = 99
        grade = tv.grade(tree, prune_ties=prune_ties, **answers)
        assert wrong(grade) == [("value", node.path)]
        assert (trace.events[grade.step].kind, trace.events[grade.step].path) == ("return", node.path)


def test_no_false_bound_is_accepted():
    for seed in range(25):
        tree = ragged(seed, 4)
        truth = {node.path: node.value for node in tv.minimax(tree).nodes}
        inner = [node for node in tv.alphabeta(tree).nodes if node.kind != "terminal"]
        for sign, bound in (("<=", "upper"), (">=", "lower")):
            marks = tv.grade(tree, values={node.path: f"{sign}{node.value}" for node in inner}).marks
            right = {mark.path for mark in marks if mark.right}
            assert right >= {node.path for node in inner if node.bound == bound}
            for node in (node for node in inner if node.path in right):
                assert truth[node.path] <= node.value if sign == "<=" else truth[node.path] >= node.value


@pytest.mark.parametrize("answer", [2, 2.0, "2", "≤2", "<= 2", " =2 ", "+2", "4/2"])
def test_a_bound_may_be_written_with_or_without_its_sign(answer):
    assert tv.grade(TEXTBOOK, values=VALUES | {"C": answer})


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("≥2", "not the sign"),
        (3, "Fail-hard"),
        (2.01, "min(2) = 2"),
        ("two", "“two” is not a number"),
        ("0 2", "not a number"),
        ("2/0", "zero"),
        (True, "not a number"),
        (None, "no answer for the value of C"),
    ],
)
def test_a_wrong_value_is_explained(answer, said):
    grade = tv.grade(TEXTBOOK, values=VALUES | {"C": answer})
    assert wrong(grade) == [("value", (1,))]
    assert said in grade.mistake


def test_a_bound_is_fair_outside_the_window_but_not_inside():
    assert tv.grade(TEXTBOOK, values=VALUES | {"D": "≤2"})
    assert not tv.grade(TEXTBOOK, values=VALUES | {"B": "≤3"})


def test_the_true_value_of_a_node_that_was_cut_short_is_named():
    assert "true value" in tv.grade([[5], [4, 1]], values={"A": 5, "B": 5, "C": 1}).mistake


def test_a_mark_covers_everything_below_it():
    assert tv.grade(DEEP, pruned=[(0, 1, 1), "G"])
    assert tv.grade(DEEP, pruned=[(0, 1, 1), "G", (1, 1, 0), (1, 1, 1)]).total == 2
    assert wrong(tv.grade(DEEP, pruned=[(0, 1, 1), (1, 1, 0), (1, 1, 1)])) == [("edge", (1, 1))]


def test_a_missed_cutoff_opens_at_the_cutoff():
    grade = tv.grade(TEXTBOOK, pruned=[(1, 2)])
    assert "C to the leaf 4 should be pruned. At C, v = 2 and α = 3" in grade.mistake
    assert tv.alphabeta(TEXTBOOK).events[grade.step].kind == "cutoff"


def test_over_pruning_is_wrong_and_earns_nothing_below():
    grade = tv.grade(TEXTBOOK, pruned=[(1, 1), (1, 2), (2, 2)])
    assert (grade.percent, wrong(grade)) == (50, [("edge", (2, 2))])
    assert "v = 5 and α = 3, so v ≤ α does not hold" in grade.mistake
    assert tv.alphabeta(TEXTBOOK).events[grade.step].path == (2, 2)
    assert tv.grade(TEXTBOOK, pruned=["B", "C", "D"]).score == 0


def test_a_value_for_a_node_that_is_never_entered_is_wrong():
    values = solution(tv.alphabeta(DEEP))["values"]
    assert "never enters G" in tv.grade(DEEP, values=values | {"G": 20}).mistake


def test_the_other_tie_rule_is_recognised_both_ways():
    for prune_ties, pruned in ((True, []), (False, [(1, 1)])):
        grade = tv.grade(TIE, pruned=pruned, move=0, prune_ties=prune_ties)
        assert (grade.correct, grade.other_tie_rule) == (False, True)
        assert grade.mistake.startswith(f"Your answer is right if ties are {'not ' * prune_ties}pruned")
    partly = tv.grade(TIE, pruned=[], move=1)
    assert not partly.other_tie_rule
    assert partly.mistake.startswith("That would be right if ties")
    assert "ties" not in tv.grade(TIE, pruned=["B"]).mistake


def test_any_truly_best_move_is_right_but_a_tied_bound_is_not():
    assert tv.grade([[10], [10, 12]], move=1)
    assert "only as a bound: it is worth 0" in tv.grade(TIE, move="C").mistake


def test_windows_are_those_on_entering():
    windows = {"A": ("-inf", "∞"), "B": (-inf, inf), "C": (3, "+oo"), "D": (3, inf)}
    assert tv.grade(TEXTBOOK, windows=windows).score == 8
    assert "only later" in tv.grade(TEXTBOOK, windows=windows | {"B": (-inf, 3)}).mistake
    assert "found at A" in tv.grade(TEXTBOOK, windows=windows | {"D": (2, inf)}).mistake


@pytest.mark.parametrize(("answer", "right"), [("13/3", 1), (13 / 3, 1), (4.33, 1), ("4.333…", 1), (4.3, 0), (4, 0)])
def test_an_average_may_be_rounded(answer, right):
    assert tv.grade(AVERAGES, algorithm="expectimax", values={"A": 8, "B": 8, "C": answer, "D": 7}).score == 3 + right


def test_an_average_that_is_rounded_too_far_is_told_so():
    assert "rounded too far" in tv.grade([[1, 2, 2]], algorithm="expectimax", value=1.7).mistake
    assert "rounded too far" not in tv.grade([[1, 2, 2]], algorithm="expectimax", value=2).mistake
    assert "rounded too far" not in tv.grade([[1, 2]], algorithm="expectimax", value=1.55).mistake


def test_labels_names_and_chance_nodes():
    assert tv.grade(DICE, value=5, move="left", pruned=[("left", 1, 1, 1), ("right", 1)])
    assert tv.grade(DICE, **solution(tv.alphabeta(DICE)))
    assert tv.grade(tv.Tree(TEXTBOOK, "min"), value=6, move="C", algorithm="minimax")


@pytest.mark.parametrize("part", ["value", "values", "pruned", "move", "windows"])
@pytest.mark.parametrize("blank", [None, ...])
def test_an_unanswered_part_does_not_pass(part, blank):
    grade = tv.grade(TEXTBOOK, **{part: blank})
    assert (grade.correct, grade.score) == (False, 0)


@pytest.mark.parametrize(
    ("answers", "said"),
    [
        ({}, "nothing to grade"),
        ({"values": [3, 3]}, "must be a dict"),
        ({"values": {"Z": 3}}, "no node is called 'Z'"),
        ({"values": {(0, 0): 3}}, "is a leaf"),
        ({"pruned": [(1, 7)]}, "has no move 7"),
        ({"pruned": (1, 1)}, "a node is a path"),
        ({"pruned": "C"}, "must be a list"),
        ({"pruned": ["A"]}, "root has no edge"),
        ({"pruned": [], "algorithm": "minimax"}, "prunes nothing"),
        ({"move": 5}, "has no move 5"),
        ({"windows": {"A": 3}}, "must be a pair"),
        ({"value": 3, "algorithm": "pvs"}, "algorithm must be .*'deepen' or 'mcts'"),
    ],
)
def test_what_cannot_be_an_answer_is_refused(answers, said):
    with pytest.raises(ValueError, match=said):
        tv.grade(TEXTBOOK, **answers)


@pytest.mark.parametrize(
    "leaves",
    [
        [10**13, 10**13 + 5],
        [1e-14, 2e-14],
        [0.3, 0.1 + 0.2],
        [1e9, 1e9 + 0.001],
        [3.14, 3.14159265],
        [3.14141234, 3.14161234],
        [2.5, 2.50000001],
    ],
)
def test_a_close_value_is_not_the_value(leaves):
    assert tv.grade(leaves, value=leaves[1], move=1)
    assert not tv.grade(leaves, value=leaves[0])
    assert not tv.grade(leaves, move=0)


@pytest.mark.parametrize("tree", [[1, 14 / 3], [0.123456789, 0], [0.1 + 0.2, 0], ["chance", 1 / 7, 1 / 11]])
def test_the_keys_own_answer_is_right(tree):
    (mark,) = tv.grade(tree, value=None).marks
    assert tv.grade(tree, value=mark.expected)


def test_a_slightly_worse_average_is_not_the_best_move():
    assert not tv.grade([["chance", 1e-10, 3e-10], ["chance", 5e-10, 7e-10]], move=0)


@pytest.mark.parametrize("options", [{}, {"algorithm": "deepen"}])
def test_where_nothing_is_pruned_saying_so_earns_a_mark_and_a_blank_does_not(options):
    tree = "A\n  B: 0\n    1\n    2\n  C: 0\n    3\n    4"
    answers = ([], None, ..., [(1, 1)])
    grades = [tv.grade(tree, pruned=answer, **options) for answer in answers]
    assert [(each.score, each.total, bool(each)) for each in grades] == [(1, 1, True), *[(0, 1, False)] * 3]
    assert not tv.grade(tree, value=3, pruned=..., **options)


@pytest.mark.parametrize("blank", [{"pruned": None}, {"pruned": {}}, {"move": {}}])
def test_a_blank_answer_about_unknowns_is_wrong(blank):
    result = tv.grade("[[1, 2], [3, ?x]]", **blank)
    assert (result.score, bool(result.total), bool(result.mistake)) == (0, True, True)
