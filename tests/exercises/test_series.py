import pytest

import ttt_viz as tv
from tests.exercises.trees import DEEP, TEXTBOOK


def test_a_series_keeps_each_exercises_options():
    series = tv.practice(TEXTBOOK, tv.practice(seed=1, count=2, algorithm="minimax"))
    assert (len(series.trees), series.tree) == (3, tv.Tree(TEXTBOOK))
    assert repr(series) == "<Game-tree practice: 3 exercises>"


def test_a_notebook_gets_a_sandboxed_frame_over_a_poster():
    shown = tv.practice(TEXTBOOK)._repr_html_()
    assert 'sandbox="allow-scripts"' in shown
    assert '<img alt="Alpha-beta exercise. A leads to B, C, D.' in shown


@pytest.mark.parametrize("windows", [True, False])
def test_the_blank_tree_is_the_same_whatever_is_pruned(windows):
    def drawn(order):
        (question,) = tv.practice(tv.Tree.random(2, 4, 1, order, values=(10, 40)), windows=windows)._exercises
        shapes = question.scene(solved=False).shapes
        return [shape.points if shape.text.isdigit() else shape for shape in shapes]

    assert drawn("best") == drawn("worst")


@pytest.mark.parametrize(
    ("trees", "options", "error", "said"),
    [
        ([3], {}, ValueError, "single leaf"),
        ([tv.TicTacToe()], {}, tv.LimitError, "depth=2"),
        ([tv.Tree.random(2, 8)], {}, tv.LimitError, "at most 200 nodes"),
        ([DEEP], {"mode": "quiz"}, ValueError, "mode must be"),
        ([DEEP], {"seed": 1}, ValueError, "seed is for generated trees"),
        ([DEEP], {"root": "min"}, ValueError, "Pass tv.Tree"),
        ([DEEP], {"window": True}, TypeError, "Did you mean windows="),
        ([DEEP], {"algorithm": "minimax", "windows": True}, ValueError, "no α and β"),
        ([DEEP], {"algorithm": "minimax", "prune_ties": False}, ValueError, "no tie rule"),
        (["[[inf, -inf]]"], {"algorithm": "expectimax"}, ValueError, "no average"),
        ([], {"count": 0}, ValueError, "1 or more"),
    ],
)
def test_bad_arguments_are_refused_at_once(trees, options, error, said):
    with pytest.raises(error, match=said):
        tv.practice(*trees, **options)
