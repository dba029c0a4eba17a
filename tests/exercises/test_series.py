import pytest

import ttt_viz as tv
from tests.exercises.trees import DEEP, TEXTBOOK, ragged
from ttt_viz.exercises.answers import matches
from ttt_viz.exercises.blank import blank_layout, blank_scene
from ttt_viz.exercises.exercise import Exercise
from ttt_viz.exercises.predict import questions_of


def test_a_series_keeps_each_exercises_options():
    series = tv.practice(TEXTBOOK, tv.practice(seed=1, count=2, algorithm="minimax"))
    assert (len(series.trees), series.tree) == (3, tv.Tree(TEXTBOOK))
    assert repr(series) == "<Game-tree practice: 3 exercises>"


def test_a_notebook_gets_a_sandboxed_frame_over_a_poster():
    shown = tv.practice(TEXTBOOK)._repr_html_()
    assert 'sandbox="allow-scripts"' in shown
    assert '<img alt="Alpha-beta exercise' in shown


@pytest.mark.parametrize("windows", [True, False])
def test_the_blank_tree_is_the_same_whatever_is_pruned(windows):
    def drawn(order):
        exercise = Exercise(tv.Tree.random(2, 4, 1, order, values=(10, 40)), windows=windows)
        shapes = blank_scene(exercise, blank_layout(exercise, windows)).shapes
        return [shape.points if shape.text.isdigit() else shape for shape in shapes]

    assert drawn("best") == drawn("worst")


@pytest.mark.parametrize("prune_ties", [True, False])
def test_every_cutoff_is_asked_just_before_it_happens(prune_ties):
    for seed in range(40):
        exercise = Exercise(tv.Tree(ragged(seed, 4, infinities=True)), prune_ties=prune_ties, mode="predict")
        questions, events = list(questions_of(exercise)), exercise.trace.events
        assert [q.step + 1 for q in questions if q.shown == "Cutoff"] == [e.step for e in events if e.kind == "cutoff"]
        steps = [step for question in questions for step in (question.step, question.then)]
        assert steps == sorted(steps)
        for question in questions:
            assert question.choices or matches(question.shown, question.accepts[0])
            if "become" in question.prompt and question.then > question.step:
                assert matches(str(events[question.then].value), question.accepts[0])


@pytest.mark.parametrize(
    ("trees", "options", "error", "said"),
    [
        ([3], {}, ValueError, "single leaf"),
        ([tv.TicTacToe()], {}, ValueError, "needs a tree"),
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
