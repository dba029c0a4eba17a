"""A board strikes through the line that has won."""

import random

import pytest

import ttt_viz as tv
from ttt_viz.core.board import WINNING_STROKE


@pytest.mark.parametrize(("game", "lines"), [(tv.TicTacToe(), 8), (tv.ConnectFour(), 69)], ids=["three", "four"])
def test_a_line_is_struck_through_exactly_when_the_rules_say_that_somebody_has_won(game, lines):
    assert len(game.board.wins["X"]) == len(game.board.wins["O"]) == lines
    rng, wins = random.Random(0), 0
    for _ in range(30):
        state = game.initial
        while not game.is_terminal(state):
            state = game.result(state, rng.choice(game.actions(state)))
            is_won = game.is_terminal(state) and game.utility(state) != 0
            assert any(shape.width == WINNING_STROKE for shape in game.board.shapes(game.picture(state))) == is_won
            wins += is_won
    assert wins > 10


def board_of(pieces, in_a_row):
    return tv.Board.grid(3, 3, dict.fromkeys(pieces, (tv.Shape.circle(0, 0, 0.3, "ink"),)), in_a_row=in_a_row)


@pytest.mark.parametrize(("picture", "strokes"), [("xxxoo....", 1), ("xoxoxo...", 0), ("xxo.o.o.x", 1)])
def test_small_letters_win_too_and_a_line_of_empty_squares_does_not(picture, strokes):
    assert [shape.width for shape in board_of("xo.", 3).shapes(picture)].count(WINNING_STROKE) == strokes


@pytest.mark.parametrize(("pieces", "in_a_row"), [("BW", 3), ("X0", 3), ("XO", 1), ("XO", True), ("XO", "3")])
def test_a_row_that_could_not_be_marked_is_refused(pieces, in_a_row):
    with pytest.raises(ValueError, match="in_a_row"):
        board_of(pieces, in_a_row)
