"""A question says all that a student needs: which game it is on, and from which side moves are counted."""

import json
import re

import pytest

import ttt_viz as tv
from ttt_viz.exercises.homework.key_file import load

MISERE = tv.Nim(4, take=(1, 2, 3), misere=True)
TWINS = [4, [4, 4, 9], 7]  # Its leaves and moves can be told apart only by their places.


def question(*trees, **options):
    return tv.practice(*trees, **options)._exercises[0]


@pytest.mark.parametrize(
    ("game", "options", "said", "unsaid"),
    [
        (MISERE, {}, ["misère Nim", "1, 2 or 3", "loses", "−1", "MAX"], ["estimate"]),
        (tv.Tree(MISERE), {"order": "worst"}, ["misère Nim", "1, 2 or 3"], []),
        (tv.after(MISERE, ("a", 1)), {}, ["misère Nim", "1, 2 or 3"], []),
        (MISERE, {"algorithm": "negamax"}, ["misère Nim", "player to move"], ["MAX"]),
        (tv.Nim(1, 3), {"depth": 1}, ["Nim", "any number", "wins", "estimate"], ["misère"]),
        (tv.TicTacToe("XO./.X./O.."), {"depth": 1}, ["tic-tac-toe", "estimate"], ["stone"]),
        (tv.Tree(TWINS), {"evaluate": lambda _: 0, "depth": 1}, [], ["game"]),
    ],
)
def test_a_question_states_its_game(game, options, said, unsaid):
    rules = question(game, **options).rules
    assert [words for words in said + unsaid if words in rules] == said


def test_the_game_is_stated_on_paper_on_screen_and_from_the_key(tmp_path, plain_paper):
    series = tv.practice(MISERE)
    series.save(tmp_path / "quiz.pdf")
    series.save(tmp_path / "hw.html", hand_in=True)
    assert "misère Nim" in (tmp_path / "quiz.pdf").read_text("utf-8")
    assert "1, 2 or 3" in (tmp_path / "hw.html").read_text("utf-8")
    assert load(tmp_path / "hw-key.json").variants[0][0].rules == question(MISERE).rules


@pytest.mark.parametrize(("order", "side", "chosen"), [(None, "leftmost", "B"), ("reversed", "rightmost", "C")])
def test_a_tie_goes_to_the_side_that_is_named(order, side, chosen):
    asked = question("[[5, 9], [7, ?x], [2, 8]]", order=order)
    assert side in asked.rules
    assert all(side in field.answer.why for field in asked.fields if field.part == "chosen for")
    assert tv.grade("[[5, 9], [7, ?x], [2, 8]]", order=order, move={chosen: "x <= 5" if chosen == "B" else "x >= 5"})


@pytest.mark.parametrize(
    ("tree", "options"),
    [
        (TWINS, {}),
        ([[3, 3, 1], 7], {}),
        ([[3, 3, 1], 7], {"mode": "predict"}),
        ("[5, [7, ?x], [2, 8]]", {}),
        ([[(1, 2), (3, 2)], [(2, 0), (0, 1)]], {"algorithm": "maxn"}),
    ],
)
def test_from_right_to_left_no_move_is_counted_from_an_unnamed_side(tree, options):
    asked = question(tree, order="reversed", **options)
    table = asked.table()
    words = repr([asked.rules, asked.tasks, asked.fields, table and table.lines])
    assert not re.findall(r"(?:the|its) first|(?:\d(?:st|nd|rd|th) child|(?:child|move) \d)(?! from the left)", words)


def test_a_key_that_names_no_side_and_no_game_opens_without_a_warning(tmp_path, recwarn):
    tv.practice(TWINS, MISERE, order="reversed").save(tmp_path / "hw.html", hand_in=True)
    file = tmp_path / "hw-key.json"
    text = file.read_text("utf-8")
    assert " from the left" in text
    key = json.loads(text.replace(" from the left", ""))
    del key["variants"][0][1]["game"]["in_words"]
    file.write_text(json.dumps(key))
    assert load(file).name == key["homework"]
    assert not recwarn
