"""A lecturer's own question: on a game, in another notation, or about some parts only."""

import json
from pathlib import Path

import pytest

import ttt_viz as tv
from tests.exercises.students import leaves_read, work
from tests.exercises.submissions import submission
from tests.exercises.trees import TEXTBOOK, ragged
from tests.zoo import NUS
from ttt_viz.cli import main
from ttt_viz.exercises.homework.key_file import load


@pytest.mark.parametrize("windows", ["entry", "final"])
@pytest.mark.parametrize("habit", ["reverse", "fail_hard", "negamax", "all three"])
def test_a_student_who_works_in_a_notation_gets_full_marks_only_in_it(habit, windows):
    habits = {name: habit in (name, "all three") for name in ("reverse", "fail_hard", "negamax")}
    options = {"order": "reversed" if habits["reverse"] else None, "fail_hard": habits["fail_hard"]}
    options |= {"algorithm": "negamax" if habits["negamax"] else "alphabeta", "style": tv.Style(windows=windows)}
    usual_passes = 0
    for tree in (ragged(seed, 4) for seed in range(10)):
        assert tv.grade(tree, **work(tree, windows=windows, **habits), **options), tree
        usual_passes += tv.grade(tree, **work(tree, windows=windows), **options).correct
    assert usual_passes < 8


def test_the_published_answers_of_other_courses():
    assert tv.grade(NUS, order="reversed", value=9, pruned=[(1, 1, 0), (0, 0)])
    assert not tv.grade(NUS, order="reversed", pruned=[(0, 1, 1), (0, 1, 2)])
    assert tv.grade(TEXTBOOK, fail_hard=True, values=dict.fromkeys("ABCD", 3))
    assert not tv.grade(TEXTBOOK, fail_hard=True, values={"A": 3, "B": 3, "C": 2, "D": 2})
    blanks = "[[[[7,9],[6,?]],[[11,12],[?,?]]],[[[5,?],[4,?]],[[?,?],[?,?]]]]"
    assert tv.grade(blanks, value=7, pruned=[(0, 0, 1, 1), (0, 1, 1), (1, 0, 0, 1), (1, 0, 1, 1), (1, 1)])
    assert tv.grade(tv.TicTacToe("OXO/X../XO.:O"), algorithm="minimax", values={(): -1, (5,): 0}).marks[-1].right


def test_entry_and_final_windows_differ_and_either_book_may_end_a_cutoff():
    final = {"style": tv.Style(windows="history")}
    entry, last = (work(TEXTBOOK, windows=when)["windows"] for when in ("entry", "final"))
    assert not tv.grade(TEXTBOOK, windows=entry, **final) and not tv.grade(TEXTBOOK, windows=last)
    assert tv.grade(TEXTBOOK, windows=last | {(1,): (3, 2), (2,): (3, 2)}, **final)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (tv.Nim(1, 2, 2), {}),
        (tv.TicTacToe(), {"depth": 2, "skip_symmetric": True}),
        (tv.TicTacToe("X../.O./..."), {"depth": 2, "order": "evaluation"}),
        (tv.TicTacToe("XO./.X./O.."), {"depth": 3, "order": "reversed", "fail_hard": True}),
        (tv.ConnectFour(), {"depth": 2, "order": "random", "seed": 4}),
        (TEXTBOOK, {"order": "best"}),
        (NUS, {"order": lambda state, moves: moves[1:] + moves[:1]}),
    ],
)
def test_what_a_search_finds_is_the_answer_to_the_question_with_its_options(game, options):
    trace = tv.alphabeta(game, **options)
    inner = {node.path: node.value for node in trace.nodes if node.kind in ("max", "min")}
    leaves = [node.path for node in trace.nodes if node.path not in inner]
    grade = tv.grade(game, values=inner, pruned=trace.pruned, move=trace.move, leaves=leaves, **options)
    assert grade and {mark.path for mark in grade.marks if mark.part == "edge"} == set(trace.pruned)
    assert tv.alphabeta(tv.practice(game, **options).tree, order=None).value == trace.value


def test_russell_and_norvigs_tic_tac_toe_has_3_positions_and_then_12():
    tree = tv.practice(tv.TicTacToe(), depth=2, skip_symmetric=True).tree
    assert [sum(len(path) == ply for path, _ in tree.walk()) for ply in (1, 2)] == [3, 12]


def test_deepening_on_a_game_goes_by_its_evaluation():
    game = tv.TicTacToe("XO./.X./O..")
    values = [done.value for done in tv.deepen(game, depth=3).iterations]
    assert tv.grade(game, algorithm="deepen", depth=3, value=values)


def test_a_generated_tree_is_as_hard_from_the_right():
    for seed in range(3):
        from_left, from_right = (tv.practice(seed=seed, order=order).tree for order in (None, "reversed"))
        assert tv.alphabeta(from_right, order="reversed").stats == tv.alphabeta(from_left).stats


def test_what_is_pruned_needs_no_estimate():
    tree = "A\n  B\n    D: 5\n      1\n  C\n    E: 5\n      2\n    F\n      3"
    assert tv.grade(tree, depth=2, value=5, pruned=["F"], move="B")


def test_only_what_is_asked_is_marked():
    assert tv.grade(TEXTBOOK, ask=["value"], value=3, pruned=[(0, 1)])
    assert not tv.grade(TEXTBOOK, ask=["value", "pruned"], value=3)
    assert tv.grade(TEXTBOOK, leaves=7) and tv.grade(TEXTBOOK, leaves=leaves_read(TEXTBOOK, [(1, 1), (1, 2)]))


@pytest.mark.parametrize(
    ("tree", "options"),
    [
        (TEXTBOOK, {"ask": ["root"]}),
        (TEXTBOOK, {"ask": []}),
        (TEXTBOOK, {"ask": ["leaves"], "algorithm": "minimax"}),
        (TEXTBOOK, {"ask": ["value"], "mode": "predict"}),
        (TEXTBOOK, {"text": 3}),
        (TEXTBOOK, {"text": "x" * 10_000}),
        (TEXTBOOK, {"style": "squares"}),
        (TEXTBOOK, {"order": "sideways"}),
        (TEXTBOOK, {"fail_hard": True, "algorithm": "minimax"}),
        (["chance", [1, 2], [3, 4]], {"ask": ["move"]}),
        ("[[3, 12], [?x, 4]]", {"ask": ["values"]}),
        ("[[3, 12], [?x, 4]]", {"order": "best"}),
        ("[[3, 12], [?x, 4]]", {"algorithm": "negamax"}),
        (tv.ConnectFour(), {}),
        (tv.ConnectFour(), {"depth": 3}),
    ],
)
def test_what_cannot_be_asked_is_refused_at_once(tree, options):
    with pytest.raises((ValueError, tv.LimitError)):
        tv.practice(tree, **options)


@pytest.mark.parametrize(
    ("tree", "answers", "reasons"),
    [
        ("[[3, 12], [?x, 4]]", {"pruned": {(1, 1): "x < 3"}}, ["v = x", "α = 3", "v ≤ α"]),
        ("[[3, 12], [?x, 4]]", {"move": {"C": "x > 4"}}, ["min(x, 4)", "worth 3"]),
        ("[[[5, 6], [?x, 1]]]", {"pruned": {(0, 1, 1): "all"}}, ["v = x", "β = 6", "v ≥ β"]),
    ],
)
def test_a_range_is_explained_by_the_comparison_that_decides_it(tree, answers, reasons):
    assert all(reason in tv.grade(tree, **answers).mistake for reason in reasons)


def test_a_homeworks_key_holds_every_option_and_the_boards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    style = tv.Style(shapes="squares", windows="final", colours={"max": "crimson"})

    def homework(text):
        nim = tv.practice(tv.Nim(1, 2), algorithm="minimax", ask=["value", "move"], text=text)
        notation = tv.practice(NUS, algorithm="negamax", order="reversed", fail_hard=True, windows=True, style=style)
        tv.practice(nim, notation, TEXTBOOK).save("hw.html", hand_in=True, extras=True)
        return json.loads(Path("hw-key.json").read_text("utf-8"))

    first, key = homework("Who wins?"), homework("Who wins this <game>?")
    assert first["homework"] == key["homework"]
    ((nim, notation, _),) = load("hw-key.json").variants
    assert (nim.text, notation.style) == ("Who wins this <game>?", style)
    assert [state.look for _, state in nim.tree.walk()] == [state.look for _, state in tv.Tree(tv.Nim(1, 2)).walk()]
    answers = [{"value 0": "1", "move 0": "5"}, {}, {"fewest 0": "5", "most 0": "9", "pruned for 11": "at most 3"}]
    Path("answers.txt").write_text(submission(key, "ada", answers), "utf-8")
    assert main(["grade", "hw-key.json", "answers.txt", "-o", "grades.csv"]) == 0
    assert ",30,10,0,2.5," in Path("grades.csv").read_text("utf-8")  # The extras are 40 of the last question's 160.
