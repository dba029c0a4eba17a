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


def written(series, folder):
    series.save(folder / "page.html")
    return (folder / "page.html").read_text("utf-8")


NIM, GENERATED, COUNTED = ([tv.Nim(1, 3)], {}), ([], {"seed": 3}), ([], {"algorithm": "mcts"})


@pytest.mark.parametrize(
    ("part", "options"),
    [
        (GENERATED, {"style": tv.Style(shapes="squares")}),
        (GENERATED, {"order": "reversed"}),
        (GENERATED, {"count": 2}),
        (GENERATED, {"branching": 2}),
        (NIM, {"algorithm": "minimax"}),
        (NIM, {"mode": "predict"}),
        (NIM, {"prune_ties": False}),
        (NIM, {"windows": True}),
        (NIM, {"ask": ["move"]}),
        (NIM, {"text": "Who wins?"}),
        (NIM, {"bounds": (-1, 1)}),
        (NIM, {"fail_hard": True}),
        (([tv.Nim(2, 2)], {}), {"skip_symmetric": True}),
        (NIM, {"depth": 1}),
        (([tv.Nim(1, 3)], {"depth": 1}), {"evaluate": lambda state: sum(state.heaps)}),
        (COUNTED, {"exploration": 1}),
        (COUNTED, {"winner": "MIN"}),
    ],
)
def test_an_option_of_a_series_holds_for_its_parts_however_deep(part, options, tmp_path):
    trees, own = part
    inner = tv.practice(*trees, **own)
    without = written(inner, tmp_path)
    shared = written(tv.practice(tv.practice(inner), **options), tmp_path)
    assert shared == written(tv.practice(*trees, **own, **options), tmp_path)
    assert shared != without == written(inner, tmp_path)


def test_a_parts_own_option_stays_even_if_it_is_the_default():
    series = tv.practice(tv.practice(TEXTBOOK, order=None), tv.practice(TEXTBOOK), TEXTBOOK, order="reversed")
    assert [each.worked.right_to_left for each in series._exercises] == [False, True, True]


@pytest.mark.parametrize("options", [{"order": "reversed"}, {"seed": 1}])
def test_an_option_that_a_series_cannot_pass_on_is_refused(options):
    with pytest.raises(ValueError, match="each"):
        tv.practice(tv.practice(), tv.practice(algorithm="mcts"), **options)


def test_a_series_never_swaps_a_question_for_one_on_a_changed_tree():
    tree = [[1, 2], [3, 4]]
    part = tv.practice(tree)
    tree[0][0] = 9
    assert tv.practice(part).tree == tv.Tree([[1, 2], [3, 4]])
    with pytest.raises(ValueError, match="changed"):
        tv.practice(part, windows=True)
