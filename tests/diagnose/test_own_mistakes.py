"""`check` of a whole call, on programs with one mistake each."""

from functools import partial

import numpy as np
import pytest

import ttt_viz as tv
from tests.diagnose.own_mistakes import CORRECT, FLAG, NEGAMAX, PAIR, WRONG, program
from ttt_viz.view.trace import record_of

START = "XO..O..X."
OTHER_STARTS = [".X.O.X.O.", "O.X.X.O..", "..O.X.O.X", "XOX.O.OX."]


def check(search, start=START, **options):
    return tv.check(partial(search, list(start)), **options)


@pytest.mark.parametrize("source", CORRECT)
def test_the_programs_are_right_before_they_are_changed(source):
    search = program(source, {})
    assert [check(search, start).problem for start in (START, *OTHER_STARTS)] == [None] * 5


@pytest.mark.parametrize(
    ("problem", "mistake", "source", "changes", "line"), WRONG, ids=[str(each[1]) for each in WRONG]
)
def test_a_mistake_is_found_named_and_placed(problem, mistake, source, changes, line):
    search = program(source, changes)
    report = check(search)
    assert (report.ok, report.problem, report.mistake) == (False, problem, mistake), report
    assert line in next(text for text in repr(report).splitlines() if text.startswith("Line "))
    # On another board it may not show, or not be recognised, but it never gets another's name.
    assert {check(search, start).mistake for start in OTHER_STARTS} <= {mistake, None}


def test_the_call_that_is_shown_is_the_smallest_on_the_students_board():
    report = check(program(PAIR, {"v = inf": "v = 0"}))
    assert (report.trace.stats.nodes, report.trace.value) == (3, 0)
    assert min(child.value for child in report.trace.children) > 0
    taken = [cell != "." for cell in record_of(report.trace).appearance.info(0).picture]
    rows = [text for text in repr(report).splitlines() if len(text) == 5 and set(text) <= set("XO. ")]
    assert [cell != "." for cell in "".join(rows).replace(" ", "")] == taken


@pytest.mark.parametrize(("problem", "source", "changes"), [(each[0], *each[2:4]) for each in WRONG])
def test_a_fault_is_called_harmless_only_if_the_answer_is_unchanged(problem, source, changes):
    search = program(source, changes)
    is_harmless = "can only cost time" in " ".join(repr(check(search)).split())
    assert is_harmless or problem != "prunes too little"
    assert not is_harmless or search(list(START)) == program(source, {})(list(START))


def test_one_mark_for_both_players_is_pointed_out_but_not_blamed():
    report = check(program(PAIR, {'board[i] = "O"': 'board[i] = "X"'}))
    assert report.ok and "every move puts X on the board" in report.sentence
    assert "every move puts" not in check(program(PAIR, {})).sentence


def test_a_turn_that_chooses_a_piece_and_leaves_the_board_alone_is_not_blamed():
    def place(board, piece):
        if "." not in board:
            return board.index("X")
        return max(hand_over([*board[:i], piece, *board[i + 1 :]]) for i in range(9) if board[i] == ".")

    def hand_over(board):
        return min(place(board, piece) for piece in "XO")

    assert tv.check(lambda: place(list("..OX.OXOX"), "O")).ok


def test_nor_is_one_that_keeps_the_piece_where_it_cannot_be_seen():
    hand = ["O"]

    def take(piece):
        hand[0] = piece

    def put(board, i):
        return [*board[:i], hand[0], *board[i + 1 :]]

    def place(board):
        return max([hand_over(put(board, i)) for i in range(9) if board[i] == "."])

    def hand_over(board):
        if "." not in board:
            return board.index("X")
        best = 9
        for piece in "XO":
            take(piece)
            best = min(best, place(board))
        return best

    assert tv.check(lambda: place(list("..OX.OXOX"))).ok


def test_a_move_that_deeper_calls_overwrite_is_found():
    class Bot:
        def get_move(self, tree):
            self.search(tree)
            return self.answer

        def search(self, node):
            if not isinstance(node, list):
                return node
            best = -99
            for move in range(len(node)):
                if (value := -self.search(node[move])) > best:
                    best, self.answer = value, move
            return best

    assert tv.check(lambda: Bot().get_move([[5, 6, 7], [9, 1, 8]])).problem == "wrong move"
    assert tv.check(lambda: Bot().get_move([[9, 1, 8], [5, 6, 7]])).ok


@pytest.mark.parametrize("make", [list, np.array])
def test_rows_that_the_search_spoils_are_put_back(make):
    rows = make([[0, 0], [0, 0]])

    def fill(top):
        scores = []
        for r, c in [(r, c) for r in range(2) for c in range(2) if not rows[r][c]]:
            rows[r][c] = 1 if top else 2
            scores.append(fill(not top))
        return (max if top else min)(scores, default=0)

    assert tv.check(lambda: fill(True)).problem == "changes the state"
    assert [*map(list, rows)] == [[0, 0], [0, 0]]


def test_a_board_that_the_search_spoils_is_put_back():
    search, board = program(PAIR, {'board[i] = "."  # MIN undoes': "pass"}), list(START)
    assert tv.check(lambda: search(board)).problem == "changes the state"
    assert board == list(START)


@pytest.mark.parametrize(
    ("test", "mistake"), [("depth == 0", None), ("depth < 0", "depth off by one"), ("depth == 1", "depth off by one")]
)
def test_the_depth_is_checked_if_it_is_given(test, mistake):
    search = program(FLAG, {"depth == 0": test})
    report = check(search, "X.......O", depth=4)
    assert (report.ok, report.mistake) == (mistake is None, mistake), report


@pytest.mark.parametrize(("test", "prunes_ties"), [("alpha >= beta", True), ("alpha > beta", False)])
def test_either_tie_rule_passes_unless_one_is_asked_for(test, prunes_ties):
    search = program(NEGAMAX, {"alpha >= beta": test})
    assert check(search).ok and check(search, prune_ties=prunes_ties).ok
    assert not check(search, prune_ties=not prunes_ties).ok


def test_a_swapped_window_is_the_childs_alone():
    search = program(PAIR, {"s = max_value(board, alpha, beta)": "s = max_value(board, beta, alpha)"})
    trace = tv.watch(lambda: search(list(START)))
    kinds = {node.path: node.kind for node in trace.nodes}
    moved = {(kinds[event.path], event.side) for event in trace.events if type(event).__name__ == "Narrow"}
    assert moved <= {("max", "alpha"), ("min", "beta")}
    assert (trace.nodes[2].alpha, trace.nodes[2].beta) == (trace.nodes[1].beta, trace.nodes[1].alpha)


@pytest.mark.parametrize("suffix", [".html", ".svg", ".json"])
def test_a_saved_report_has_its_verdict(suffix, tmp_path):
    report = check(program(PAIR, {"v = inf": "v = 0  # <b>"}))
    report.save(file := tmp_path / f"report{suffix}")
    if suffix == ".json":
        tv.load(file).save(file := tmp_path / "again.html")
    assert "Not ok: wrong value" in file.read_text(encoding="utf-8")
