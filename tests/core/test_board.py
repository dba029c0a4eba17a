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
