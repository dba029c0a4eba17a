"""The marker in JavaScript agrees with the one in Python, on seeded random answers to every kind of question."""

from collections import Counter
from random import Random

import pytest

import ttt_viz as tv
from tests.exams import ESTIMATED, SECTION, THIRDS, UNDER_CHANCE
from tests.exercises.in_node import answer_of
from tests.exercises.test_exam_questions import BLANKS, MEDIAN, UNKNOWN
from tests.exercises.test_mcts import BOOK
from tests.exercises.trees import AVERAGES, DEEP, DICE, TEXTBOOK, TIE, ragged
from ttt_viz.exercises.counted_trees import read_counted
from ttt_viz.exercises.kinds import question_on
from ttt_viz.exercises.kinds.counts import CountsQuestion
from ttt_viz.exercises.marking.follow_through import FollowThrough
from ttt_viz.exercises.marking.marker import grade_answers
from ttt_viz.exercises.marking.marks import points_earned
from ttt_viz.exercises.page import key_to_json
from ttt_viz.exercises.unfolding import worked_trees

SLIPS = ["", "0", "1", "3", "-2", "7,5", "≤{}", ">= {}", "−{}", "inf", "-∞", "x", "1 2", "8/2", "1/0", "$&", "x<2"]
EVERYTHING = ["values", "pruned", "leaves", "move", "windows"]
FINAL = tv.Style(windows="final")


def asked(tree, algorithm="alphabeta", ask=None, style=tv.Style(), windows=False, **options):  # noqa: B008
    worked = worked_trees(tree, algorithm, **options)[-1]
    return question_on(worked, ask=ask, style=style, windows=windows)


def questions(seeds):
    for seed in range(seeds):
        tree, ties = ragged(seed, 4, infinities=seed % 3 == 0), seed % 2 == 0
        yield asked(tree, prune_ties=ties, windows=seed % 4 < 2)
        yield asked(tree, "negamax", EVERYTHING, FINAL, prune_ties=not ties, fail_hard=seed % 4 < 2, order="reversed")
        yield asked(tree, ask=["value", "leaves"], fail_hard=ties)
    yield from (asked(TIE), asked(DICE, windows=True), asked(DEEP, "minimax"), asked(AVERAGES, "expectimax"))
    yield asked(THIRDS, "expectimax", bounds=(0, 10), windows=True)
    yield asked(UNDER_CHANCE, bounds=(-2, 2), windows=True)
    yield asked(UNDER_CHANCE, bounds=(float("-inf"), float("inf")), ask=["values"])
    yield from (asked(SECTION, "maxn"), asked(MEDIAN), asked(ESTIMATED, "deepen", depth=2), asked(UNKNOWN))
    yield from (asked(BLANKS), asked(TEXTBOOK).with_extras(), asked("[[3, 12], [2, ?x]]", ask=EVERYTHING))
    yield CountsQuestion(read_counted(BOOK), winner="draw")


def sheet(question, random, carelessness):
    """The right answers with some slips. Half of the time, the pruning is that which follows from the slips."""
    key, answers = question.key, {}
    for field in key.fields:
        slips = random.random() < carelessness
        if field.syntax.kind == "switch":
            is_on = (field.answer.shown == field.choices[0][0]) != (slips and random.random() < 0.3)
            answers[field.name] = field.choices[0][0] if is_on else ""
        elif field.choices:
            answers[field.name] = random.choice(field.choices)[0] if slips else field.answer.accepts[0]
        else:
            answers[field.name] = (random.choice(SLIPS) if slips else "{}").format(field.answer.shown)
    if key.method and random.random() < 0.5:
        due = FollowThrough(key.method, answers, {}).due
        edges = (name for name in answers if name.startswith("edge") and name in due)
        answers |= {name: "" if due[name].cutoff is None else "pruned" for name in edges}
    return {name: text for name, text in answers.items() if text}


@pytest.mark.parametrize("seeds", [4, pytest.param(60, marks=pytest.mark.slow)])
def test_the_two_markers_agree(seeds, needs, tmp_path):
    random, seen = Random(0), Counter()
    levels = (0, *[0.05, 0.1, 0.2] * 8, 0.5, 0.5, 1)
    cases = [(each.key, [sheet(each, random, level) for level in levels]) for each in questions(seeds)]
    said = answer_of("marking.ts", [(key_to_json(key), sheets) for key, sheets in cases], needs, tmp_path)
    for (key, sheets), in_javascript in zip(cases, said, strict=True):
        assert grade_answers(key, sheets[0]).percent == 100
        for answers, theirs in zip(sheets, in_javascript, strict=True):
            grade = grade_answers(key, answers)
            verdicts = [[mark.about, mark.right, mark.carried] for mark in grade.marks]
            ours = [verdicts, grade.percent, points_earned(grade.percent, 7.5), grade.mistake, grade.step]
            assert theirs == ours, answers
            assert not (grade.correct and any(mark.carried and mark.part == "edge" for mark in grade.marks)), answers
            seen.update(mark.part for mark in grade.marks if mark.carried)
    assert seen.keys() >= {"value", "edge", "alpha", "beta", "move"}
