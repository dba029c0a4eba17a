"""A subtree that repeats an earlier one is copied, and comes out just as if it had been read."""

from functools import partial

import pytest

import ttt_viz as tv
from ttt_viz.core.game import Position
from ttt_viz.view.showing import playback_of


class WithNewTuples(Position):
    """The same game, in which no two nodes share their tuple of moves, so that no repeat is recognised."""

    def actions(self, state):
        return list(self._game.actions(state))


@pytest.mark.parametrize(
    ("search", "game"),
    [
        (tv.minimax, tv.TicTacToe("X...O....")),
        (tv.negamax, tv.TicTacToe("X...O....")),
        (tv.expectimax, tv.TicTacToe("X...O...X")),
        (tv.alphabeta, tv.TicTacToe("X...O....")),
        (partial(tv.minimax, depth=4), tv.ConnectFour("44")),  # Its states share their moves, but not their values.
        (partial(tv.minimax, depth=4, evaluate=lambda _: 0), tv.ConnectFour()),  # Nor their pictures.
    ],
)
def test_a_page_is_the_same_whether_or_not_repeats_are_recognised(search, game):
    copying, reading = playback_of(search(game)), playback_of(search(WithNewTuples(game, game.initial)))
    copied, read = copying.records[0], reading.records[0]
    assert copied.rows.repeats
    assert not read.rows.repeats
    assert (copied.steps.opens, copied.steps.closes) == (read.steps.opens, read.steps.closes)
    assert copying.settings() == reading.settings()
