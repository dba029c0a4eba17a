import copy
from itertools import product

import pytest

import ttt_viz as tv
from tests.games.walks import after, endings, levels, reachable


def test_the_published_counts_of_games_and_positions():
    game = tv.TicTacToe()
    assert endings(game) == {1: 131_184, -1: 77_904, 0: 46_080}
    assert len(reachable(game)) == 5_478
    assert len({game.symmetry_key(state) for state in reachable(game)}) == 765


@pytest.mark.parametrize(("early_draw", "nodes"), [(False, 549_946), (True, 526_906)])
def test_the_size_of_the_tree(early_draw, nodes):
    assert sum(level.total() for level in levels(tv.TicTacToe(early_draw=early_draw))) == nodes


def test_a_board_is_accepted_exactly_if_play_reaches_it():
    game, accepted = tv.TicTacToe(), {}
    for cells in map("".join, product("XO.", repeat=9)):
        try:
            accepted[cells] = tv.TicTacToe(cells).initial
        except ValueError as error:
            assert "impossible" in str(error)
    assert accepted == {game.picture(state): state for state in reachable(game)}


def test_a_position_can_be_typed_in_several_ways():
    game = tv.TicTacToe("X.O/.X./...")
    for typed in ("x-o-x----", "X_O\n_X_\n___\n", game.text(game.initial)):
        assert repr(tv.TicTacToe(typed)) == "TicTacToe('X.O/.X./...')"
    assert game.to_move(game.initial) is tv.MIN


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ("XX./.../...", "X has 2 marks and O has 0"),
        ("XXX/OOO/...", "both X and O"),
        ("XXX/OO./O..", "O has moved after X won"),
        ("X0./.../...", "'0' in square 2"),
        ("X../...", r"3 \+ 3 squares"),
        (None, "a position is a string"),
    ],
)
def test_a_bad_position_is_refused(position, message):
    with pytest.raises(ValueError, match=message):
        tv.TicTacToe(position)


@pytest.mark.parametrize(("move", "message"), [(5, "square 5 is taken"), (0, "0 is not a square"), ("a", "'a' is not")])
def test_an_illegal_move_is_refused(move, message):
    with pytest.raises(ValueError, match=message):
        after(tv.TicTacToe(), 5, move)


def test_open_lines_and_noisy_moves():
    game = tv.TicTacToe()
    assert [game.features["open lines"](after(game, square)) for square in (1, 2, 5)] == [3, 2, 4]
    assert game.noisy_moves(after(game, 1, 4, 2, 5)) == (3, 6)


def test_a_state_is_two_bitboards_that_can_be_copied_and_sorted():
    game = tv.TicTacToe("X../.O./...")
    assert (game.initial.x, game.initial.o) == (0b1, 0b10000)
    assert copy.deepcopy(game.initial) is game.initial
    assert max((0, game.result(game.initial, move)) for move in (2, 9, 3))[1] is game.result(game.initial, 9)
