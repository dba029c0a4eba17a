"""`check` of a CS50 tic-tac-toe module."""

import types

import pytest

import ttt_viz as tv
from tests.diagnose.wrong import compiled

MODULE = """
X, O, EMPTY = "X", "O", None

def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]

def player(board):
    return X if len(actions(board)) % 2 else O

def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}

def result(board, action):
    if board[action[0]][action[1]] is not EMPTY:
        raise ValueError("taken")
    after = [row[:] for row in board]
    after[action[0]][action[1]] = player(board)
    return after

def winner(board):
    diagonals = [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    for a, b, c in [*board, *zip(*board), *diagonals]:
        if a == b == c and a is not EMPTY:
            return a
    return None

def terminal(board):
    return winner(board) is not None or not actions(board)

def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]

def search(board, alpha, beta, sign):
    if terminal(board):
        return sign * utility(board), None
    best, move = -2, None
    for action in sorted(actions(board)):
        score = -search(result(board, action), -beta, -max(alpha, best), -sign)[0]
        if score > best:
            best, move = score, action
        if best >= beta:
            break
    return best, move

def minimax(board):
    return search(board, -1, 1, 1 if player(board) == X else -1)[1]
"""


def module(old="", new=""):
    assert old in MODULE
    made = types.ModuleType("tictactoe")
    exec(compiled(MODULE.replace(old, new)), vars(made))
    return made


def test_a_right_module_passes_on_every_position_and_is_left_as_it_was():
    right = module()
    before = dict(vars(right))
    report = tv.check(right)
    assert report.ok and "5,478 positions" in report.sentence  # The published count.
    assert vars(right) == before


@pytest.mark.parametrize(
    ("old", "new", "problem", "mistake", "words"),
    [
        (" and a is not EMPTY", "", "wrong rule", "winner misses a win", "winner() returns None"),
        ("*zip(*board), ", "", "wrong rule", "winner misses a win", "winner() returns None"),
        (" or not actions(board)", "", "wrong rule", None, "terminal() returns False"),
        ("None: 0", "None: -1", "wrong rule", None, "utility() returns -1"),
        ("X if len(actions(board)) % 2 else O", "X", "wrong rule", None, "player() returns 'X'"),
        ("[row[:] for row in board]", "board[:]", "changes the state", "state changed in place", "result() changes"),
        ("score > best", "score >= best", "wrong move", "tied bound at the root", "minimax() returns"),
        ("best, move = -2", "best, move = 0", "wrong move", "best starts at zero", "no legal move"),
        ("-sign)[0]", "-sign)", "error", None, "TypeError"),
    ],
)
def test_the_function_that_is_wrong_is_named(old, new, problem, mistake, words):
    report = tv.check(module(old, new))
    assert (report.problem, report.mistake) == (problem, mistake), report
    assert words in report.sentence


def test_a_missed_win_is_shown_on_a_board_that_has_one():
    text = repr(tv.check(module(" and a is not EMPTY", "")))
    rows = [line.replace(" ", "") for line in text.splitlines() if len(line) == 5 and set(line) <= set("XO. ")]
    game = tv.TicTacToe("".join(rows))
    assert "..." in rows or "..." in map("".join, zip(*rows, strict=True))
    assert game.is_terminal(game.initial) and game.utility(game.initial)


def test_an_endless_loop_is_stopped(monkeypatch):
    monkeypatch.setattr("ttt_viz.diagnose.cs50.MAX_LOOP_LINES", 1_000)
    report = tv.check(module("    return {X: 1", "    while board:\n        i = 0\n    return {X: 1"))
    assert (report.problem, "endless loop" in report.sentence) == ("error", True)


def test_another_game_is_not_held_to_the_rules_of_tic_tac_toe():
    assert (
        tv.check(module("[[EMPTY] * 3 for _ in range(3)]", "[[EMPTY] * 4 for _ in range(4)]")).problem == "cannot test"
    )
