"""The wrapped game: its defaults, and that users never meet it."""

import copy
import pickle

import pytest

import ttt_viz as tv
from tests.search.games import Count, count_with
from ttt_viz.core.game import underlying, unwrap, wrap


def test_a_bare_game_gets_defaults():
    game = wrap(Count())
    state = game.initial
    assert (game.name, game.player_names, game.features, game.explicit) == ("Count", ("MAX", "MIN"), {}, False)
    assert (game.key(state), game.text(state), game.move_phrase(2)) == (state, "(0, True)", "the move 2")
    assert game.state_name(state) == game.mover_name(state) == game.score_text(state) == ""
    assert game.board is game.evaluate is game.symmetry_key is game.outcome is None
    assert not (game.has_key or game.has_text or game.has_player_names or game.has_state_name or game.has_move_phrase)
    assert (game.legal_moves(state), game.legal_moves((5, True))) == ((1, 2), ())


def test_a_games_own_members_are_used_from_any_position():
    original = tv.TicTacToe()
    game = wrap(tv.after(original, 5))
    assert (game.name, game.board, game.move_phrase(1)) == ("tic-tac-toe", original.board, "square 1")
    assert game.quoted(game.initial) == "'. . . / . X . / . . .'"
    assert underlying(game) is original


def test_a_board_that_is_the_games_own_data_is_no_picture():
    assert wrap(count_with(board=[[0] * 3] * 3, picture=str)).board is None


def test_wrapping_twice_changes_nothing():
    original = Count()
    game = wrap(original)
    assert wrap(game) is game
    assert unwrap(game) is unwrap(original) is original


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_calls_the_copied_game(duplicate):
    twin = duplicate(wrap(tv.Pegs()))
    assert twin.result.__self__ is twin.original


def test_users_get_their_own_game_back():
    game = wrap(Count())
    assert type(tv.solve(game).game) is type(tv.after(game)) is Count
    assert tv.alphabeta(game).stats == tv.alphabeta(Count()).stats
