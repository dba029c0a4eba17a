"""A game that breaks the protocol is told how, and where."""

from math import nan
from types import SimpleNamespace

import pytest

import ttt_viz as tv
from tests.search.games import Count, count_with

GOOD = Count()


def from_3(method, bad):
    """The method, going wrong once the count is 3 or more."""
    return {method: lambda state, *move: bad() if state[0] >= 3 else getattr(GOOD, method)(state, *move)}


@pytest.mark.parametrize("options", [{}, {"cache": True, "depth": 9}, {"order": "best", "record": False}])
@pytest.mark.parametrize(
    ("method", "bad", "message"),
    [
        ("utility", lambda: None, "must return a number, but returned None"),
        ("utility", lambda: nan, "must return a number, but returned nan"),
        ("utility", lambda: "1", "must return a number"),
        ("to_move", lambda: "X", "must return tv.MAX, tv.MIN or tv.CHANCE, but returned 'X'"),
        ("actions", list, "gave no moves"),
        ("actions", lambda: None, "raised TypeError"),
        ("result", lambda: None, "must return the next state, but returned None"),
        ("result", lambda: 1 / 0, "raised ZeroDivisionError"),
        ("is_terminal", lambda: {}["x"], "raised KeyError"),
    ],
)
def test_the_method_and_the_state_are_named(method, bad, message, options):
    with pytest.raises(ValueError, match=rf"Count: {method}\(\) {message}.*at the state \([35], "):
        tv.alphabeta(count_with(**from_3(method, bad)), **options)


def test_a_result_that_changes_its_state():
    def result(state, move):
        state[0] += move
        return state

    with pytest.raises(ValueError, match=r"changed the state \[0, True\] in place"):
        tv.minimax(count_with(initial=[0, True], result=result))


def test_states_need_be_hashable_only_for_a_cache():
    game = count_with(initial=[0, True], result=lambda state, move: list(GOOD.result(state, move)))
    assert tv.alphabeta(game).value == 1
    with pytest.raises(ValueError, match=r"not hashable.*key\(state\)"):
        tv.alphabeta(game, cache=True)


def test_probabilities_must_add_up():
    game = count_with(to_move=lambda state: tv.CHANCE, probability=lambda state, move: 0.4)
    with pytest.raises(ValueError, match="add up to 1"):
        tv.minimax(game)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"depth": 1}, "has no evaluation.*evaluate="),
        ({"depth": 1, "evaluate": lambda state: None}, r"evaluate\(\) must return a number"),
        ({"depth": 1, "evaluate": lambda state: nan}, r"evaluate\(\) must return a number"),
        ({"order": lambda state, moves: moves.sort()}, "same moves, rearranged, but returned None"),
        ({"order": lambda state, moves: moves[:1] * 2}, "same moves"),
        ({"depth": 1, "quiescence": True}, "does not say which moves are noisy"),
        ({"depth": 1, "quiescence": lambda state: True}, "some of the legal moves"),
        ({"depth": 1, "quiescence": lambda state: [7]}, "some of the legal moves"),
        ({"endgame": SimpleNamespace(lookup=lambda state: "win")}, r"lookup\(\) must return a number"),
        ({"cache": "symmetry"}, "has no symmetries"),
    ],
)
def test_functions_that_are_passed_as_options(options, message):
    with pytest.raises(ValueError, match=message):
        tv.alphabeta(Count(), **options)


def test_an_error_in_an_evaluation_comes_through_as_it_is():
    with pytest.raises(ZeroDivisionError):
        tv.alphabeta(Count(), depth=2, evaluate=lambda state: 1 / 0)


@pytest.mark.parametrize(
    "options",
    [
        {"evaluate": lambda state: None},
        {"order": lambda state, moves: moves[1:] if len(moves) == 8 else moves, "depth": 2},
        {"quiescence": lambda state: [1]},
    ],
    ids=["evaluate", "order", "quiescence"],
)
def test_a_fault_in_an_option_shows_the_board_and_not_its_number(options):
    with pytest.raises(ValueError, match=r"at the state 'X \. \. / \. \. \. / \. \. \.'"):
        tv.minimax(tv.TicTacToe(), **{"depth": 1, **options})
