"""The exam question: which leaf is selected, and what are the counts after this result?"""

import math
from itertools import count

import pytest

import ttt_viz as tv
from ttt_viz.exercises.counted_trees import read_counted
from ttt_viz.exercises.kinds.counts import CountsQuestion, generated

# The figures of Russell and Norvig's example. With C = 1.4, 27/35 is selected, and the first player's win is counted.
BOOK = ["37/100", ["60/79", "3/26", ["16/53", "27/35", ["10/18", "0/3", "0/3"]]], ["1/10", "6/6", "3/4"], "2/11"]
AFTER = {"A": "37/101", "B": "61/80", "F": "16/54", "I": "28/36", "new": "0/1"}
OPTIONS = {"algorithm": "mcts", "exploration": 1.4}


def solved(outline, c, result):
    """The leaf and the counts, worked out from the text alone."""
    rows = [(len(line) - len(line.lstrip()), *line.replace(":", "").split()) for line in outline.splitlines()]
    nodes = [(depth // 2, name, *map(float, counts.split("/"))) for depth, name, counts in rows]
    at, counts = 0, {}
    for ply in count():
        _, name, wins, visits = nodes[at]
        counts[name] = (wins + (result if ply % 2 else 1 - result), visits + 1)
        end = next((i for i in range(at + 1, len(nodes)) if nodes[i][0] <= ply), len(nodes))
        children = [i for i in range(at + 1, end) if nodes[i][0] == ply + 1]
        if not children:
            break
        scores = {i: nodes[i][2] / nodes[i][3] + c * math.sqrt(math.log(visits) / nodes[i][3]) for i in children}
        at = max(scores, key=scores.get)
    return name, counts


def test_the_textbooks_example():
    assert repr(tv.grade(BOOK, selected="I", counts=AFTER, **OPTIONS)) == "<6 of 6 right>"
    assert tv.grade(BOOK, selected=(2,), algorithm="mcts", exploration=1.5)
    wrong = tv.grade([210, "61/100", "6/10", "48/100"], selected="B", algorithm="mcts")
    assert wrong.mistake == "At A, UCB1 is 0.937 for B, 1.634 for C, 0.807 for D, so selection goes to C."


@pytest.mark.parametrize(
    ("winner", "result", "c"), [("MAX", 1, 2**0.5), (tv.MIN, 0, 0.5), ("draw", 0.5, 0), ("max", 1, 50)]
)
def test_generated_trees_against_an_independent_answer(winner, result, c):
    options = {"algorithm": "mcts", "winner": winner, "exploration": c}
    trees = tv.practice(seed=3, count=15, **options).trees
    assert len(set(trees)) == 15
    for tree in trees:
        leaf, counts = solved(tree, c, result)
        assert tv.grade(tree, selected=leaf, counts=counts, **options).correct
        if 0.3 <= c <= 4:
            assert leaf not in (solved(tree, 0, result)[0], solved(tree, 1e6, result)[0])


def test_half_a_win_may_be_written_as_a_half():
    assert tv.grade(["1/2", "½/1", "½/1"], counts={"A": "1½/3", "B": "1/2"}, algorithm="mcts", winner="draw")


def test_a_seed_gives_the_same_tree_in_every_release():
    assert tv.practice(algorithm="mcts", seed=1).tree.split()[1:12:2] == [
        "27/67",
        "11/22",
        "1/7",
        "10/14",
        "4/12",
        "0/1",
    ]


@pytest.mark.parametrize(
    ("changes", "mistake"),
    [
        ({"F": "17/54"}, "F counts MIN's wins, so it gets a visit and no win: 16/53 becomes 16/54."),
        ({"C": "1/11"}, "C is not on the path, so it stays 1/10."),
        ({"I": "7/9"}, "I counts MAX's wins"),
        ({"B": 61 / 80}, "“0.7625” is not wins/visits."),
        ({"A": None}, "There is no answer for the counts of A."),
        ({"C": "1/10", "B": (61, 80), "I": " 28.0 / 36 "}, ""),
    ],
)
def test_the_first_mistake_is_explained(changes, mistake):
    grade = tv.grade(BOOK, counts=AFTER | changes, **OPTIONS)
    assert grade.mistake.startswith(mistake) and grade.correct == (not mistake)


@pytest.mark.parametrize(
    "form",
    [
        "4/10\n\tleft: 5/7  # A comment\n\t\t1/3\n\t\t1/3\n\n\t1/3",
        "[4/10, [left 5/7, 1/3, 1/3], 1/3]",
        '["4/10", ["left = 5/7", "1/3", "1/3"], ["1/3"]]',
        "[(4, 10), [left: 5/7, (1,3), (1,3)], (1, 3)]",
        [10, ["left: 5/7", (1, 3), (1, 3)], (1, 3)],
    ],
)
def test_each_form_of_a_tree(form):
    assert tv.practice(form, algorithm="mcts").tree == "A: 4/10\n  left: 5/7\n    C: 1/3\n    D: 1/3\n  B: 1/3\n"


@pytest.mark.parametrize(
    ("tree", "options", "message"),
    [
        (["1/4", 3 / 4], {}, "Without quotes"),
        ([["1/2", "1/2"], "1/2"], {}, "does not start with a node"),
        (["1/4", "3/2"], {}, "no more wins"),
        (["1/4", "0/0"], {}, "has no UCB1"),
        ("MIN 4/10\n  5/7\n  1/3", {}, "leave out the word MIN"),
        (["1/4", "1/3", "1/3"], {}, "too few for the 6"),
        ([9, "1/3", "1/3"], {}, "Write it as wins/9"),
        (["B: 2/4", "B: 1/2", "1/2"], {}, "name B is taken"),
        ("2/4\n1/2", {}, "line 2"),
        ("2/9\n    1/2\n  1/2", {}, "line 3"),
        ("[2/4, 1/2", {}, "brackets"),
        ("2/4", {}, "only a root"),
        ([[3, 12], [2, 4]], {}, "wins/visits"),
        (["50/100", *["1/2"] * 50], {}, "40 nodes"),
        (BOOK, {"winner": 1}, "winner must"),
        (BOOK, {"exploration": -1}, "exploration must"),
        (BOOK, {"mode": "predict"}, "mode is not for"),
        ([[3, 12], [2, 4]], {"algorithm": "minimax", "winner": "MIN"}, "winner is only for"),
    ],
)
def test_bad_input_is_named(tree, options, message):
    with pytest.raises(ValueError, match=message):
        tv.practice(tree, **{"algorithm": "mcts", **options})


def test_wins_that_are_all_one_players_are_refused():
    with pytest.raises(ValueError, match=r"63.*37"):
        tv.practice(["63/100", "60/79", "1/10", "2/11"], algorithm="mcts")


@pytest.mark.parametrize("tree", [[160, *["7.5/20"] * 8], [82, *[["20/41", *["2.5/5"] * 8]] * 2]])
def test_a_question_folds_no_node_away(tree):
    for exercise in [CountsQuestion(read_counted(tree)), *generated(10, seed=0)]:
        assert {shape.text for shape in exercise.scene(solved=True).shapes} >= set(exercise.names)
