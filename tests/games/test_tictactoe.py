import copy
from itertools import product

import pytest

import ttt_viz as tv
from tests.games.walks import after, endings, levels, reachable
from ttt_viz.games.named import game_named


def test_the_published_counts_of_games_and_positions():
    game = tv.TicTacToe()
    assert endings(game) == {1: 131_184, -1: 77_904, 0: 46_080}
    assert len(reachable(game)) == 5_478
    assert len({game.symmetry_key(state) for state in reachable(game)}) == 765


@pytest.mark.parametrize(("early_draw", "nodes"), [(False, 549_946), (True, 526_906)])
def test_the_size_of_the_tree(early_draw, nodes):
    assert sum(level.total() for level in levels(tv.TicTacToe(early_draw=early_draw))) == nodes


def test_a_board_is_accepted_exactly_if_play_reaches_it_whoever_began():
    game, accepted = tv.TicTacToe(), {}
    for cells, mover in product(map("".join, product("XO.", repeat=9)), (tv.MAX, tv.MIN)):
        try:
            accepted[cells, mover] = tv.TicTacToe(cells, mover).initial
        except ValueError as error:
            assert "impossible" in str(error)
    states = reachable(game) | reachable(tv.TicTacToe(to_move="O"))
    assert accepted == {(game.picture(state), game.to_move(state)): state for state in states}
    assert len({game.key(state) for state in states}) == 2 * 5_478
    assert len({game.symmetry_key(state) for state in states}) == 2 * 765
    assert all(tv.TicTacToe(game.position(state)).initial is state for state in states)


def test_when_o_begins_the_published_counts_change_sides():
    assert endings(tv.TicTacToe(to_move="O")) == {-1: 131_184, 1: 77_904, 0: 46_080}


def test_an_exam_position_with_o_to_move():
    typed = tv.TicTacToe("OXO/X../XO.:O"), tv.TicTacToe("oxo/x../xo. : o", "O"), game_named("ttt:OXO/X../XO.:O")
    for game in (tv.TicTacToe("OXO/X../XO.", to_move="O"), *typed):
        assert tv.alphabeta(game).value == -1
        assert {move: worth.value for move, worth in tv.solve(game).moves().items()} == {5: 0, 6: 0, 9: -1}
    assert game_named("tictactoe:O").initial is tv.TicTacToe(to_move="O").initial
    with pytest.raises(ValueError, match="to_move"):
        tv.TicTacToe("OXO/X../XO.:O", to_move="X")


def test_explore_keeps_whose_turn_it_is():
    widget = tv.explore(tv.TicTacToe("OXO/X../XO.:O"))
    for text in ("OXO/XO./XO.", "OXO/XOX/XO.:O"):
        widget._receive({"source": "play", "value": 0})
        widget._worker.wait()
        assert widget._scene["text"] == text
        assert repr(eval(widget.code)) == repr(widget.trace)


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
        ("X../.../...:X", "cannot be X's turn"),
        (".../.../...:0", "'X' or 'O'"),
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
