from functools import cache

import pytest

import ttt_viz as tv
from tests.games.walks import after, children, levels, reachable
from ttt_viz.core.game import Position

TICTACTOE = tv.solve(tv.TicTacToe())


def oracle(game):
    """Plain minimax, where each move shrinks a result a little. That hurries winners and delays losers."""

    @cache
    def value(state):
        if game.is_terminal(state):
            return 100 * game.utility(state)
        best = (max if game.to_move(state) is tv.MAX else min)(map(value, children(game, state)))
        return best - (best > 0) + (best < 0)

    return value


@pytest.mark.parametrize(
    ("game", "value", "positions"),
    [
        (tv.TicTacToe(), 0, 5_478),
        (tv.Pegs(), 4, 3_016),
        (tv.Othello(size=4), -10, None),
        (tv.ConnectFour(columns=4, rows=3), 0, None),
        pytest.param(tv.ConnectFour(columns=4, rows=4), 0, 161_029, marks=pytest.mark.slow),
    ],
    ids=repr,
)
def test_every_position_agrees_with_the_oracle(game, value, positions):
    solution, shrunk, states = tv.solve(game), oracle(game), reachable(game)
    assert solution.value == value
    assert len(solution) == len(states) == (positions or len(states))
    for state in states:
        v, remoteness = solution.worth(state)
        assert shrunk(state) == 100 * v - remoteness * ((v > 0) - (v < 0))


def test_the_policy_reaches_the_value_in_as_many_moves_as_the_remoteness():
    for state in reachable(TICTACTOE.game):
        game, line = Position(TICTACTOE.game, state), TICTACTOE.line(state)
        assert game.is_terminal(end := after(game, *line))
        assert (game.utility(end), len(line)) == TICTACTOE.worth(state)


def test_the_winner_hurries_and_the_loser_delays():
    slow, quick = [[1]], 1
    assert tv.solve([slow, quick]).policy() == 1
    assert tv.solve([-1, [[-1]]]).policy() == 1
    assert tv.solve(tv.Tree([quick, slow], root="min")).worth() == (1, 3)
    assert tv.solve([[[0]], 0]).worth() == (0, 1)
    assert tv.solve([1, [[2]]]).worth() == (2, 3)  # The value comes first.


def test_each_move_has_a_worth():
    position = tv.TicTacToe("XX./OO./...")
    assert TICTACTOE.moves(position) == {3: (1, 1), 6: (0, 5), 7: (-1, 2), 8: (-1, 2), 9: (-1, 2)}
    assert TICTACTOE.policy(position) == TICTACTOE.policy(position.initial) == 3
    over = tv.TicTacToe("XXX/OO./...")
    assert (TICTACTOE.moves(over), TICTACTOE.policy(over), TICTACTOE.line(over)) == ({}, None, ())


def test_chance_is_averaged():
    game = tv.Pacman("trapped", ghosts="random")
    solution = tv.solve(game)
    assert (solution.value, solution.policy()) == (3, "east")
    assert solution.policy(after(game, "east")) is None


def test_an_endgame_holds_only_late_positions():
    late, game = TICTACTOE.endgame(3), TICTACTOE.game
    for ply, level in enumerate(levels(game)):
        for state in level:
            if ply >= 6 or game.is_terminal(state):
                assert late.lookup(state) == TICTACTOE.lookup(state) is not None
            elif ply < 4:
                assert late.lookup(state) is None
    with pytest.raises(ValueError, match="in the last 3 moves"):
        late.policy()


def test_an_endgame_saves_a_search_nodes():
    game = tv.Othello(size=4)
    alone, helped = tv.alphabeta(game), tv.alphabeta(game, endgame=tv.solve(game).endgame(8))
    assert (helped.value, helped.move) == (alone.value, alone.move)
    assert helped.stats.nodes < alone.stats.nodes / 2


def test_its_repr():
    assert repr(TICTACTOE) == "<Solution of tic-tac-toe: value 0, remoteness 9, 5,478 positions>"
    assert repr(TICTACTOE.endgame(0)) == "<Endgames of tic-tac-toe: the last 0 moves, 958 positions>"


class Ring:
    initial = 0

    def to_move(self, state):
        return tv.MAX

    def actions(self, state):
        return [1]

    def result(self, state, move):
        return (state + move) % 3

    def is_terminal(self, state):
        return False

    def utility(self, state):
        return None


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (Ring(), {}, "returns to the state 0"),
        (tv.Pacman("thrashing"), {}, "past 200 plies"),
        (tv.Othello(), {}, "too large"),
        (tv.TicTacToe(), {"max_nodes": 5_477}, "over 5,477 positions"),
    ],
)
def test_limits(game, options, message):
    with pytest.raises(tv.LimitError, match=message):
        tv.solve(game, **options)


@pytest.mark.parametrize(
    ("member", "broken", "message"),
    [
        ("is_terminal", lambda state: state == 2, r"utility\(\) must return a number"),
        ("actions", lambda state: [1] if state < 2 else [], "gave no moves"),
    ],
)
def test_a_broken_game_is_explained(member, broken, message):
    game = Ring()
    setattr(game, member, broken)
    with pytest.raises(ValueError, match=message):
        tv.solve(game)


def test_bad_arguments_are_refused():
    with pytest.raises(ValueError, match="max_nodes must be"):
        tv.solve([1], max_nodes=0)
    with pytest.raises(ValueError, match="plies must be"):
        TICTACTOE.endgame(-1)
    with pytest.raises(ValueError, match="not of the peg game"):
        TICTACTOE.policy(tv.Pegs())
    for stranger in ("X........", [1]):
        with pytest.raises(ValueError, match="reachable from the start"):
            TICTACTOE.policy(stranger)
