"""Chance nodes. Every search has them; expectimax also treats MIN as one."""

from collections.abc import Callable, Iterable
from math import inf, isnan

from ..core.game import CHANCE, MIN, Game, Move, Player, State
from ..core.text import brief
from ..record.chance import expected
from .signatures import Backup, Result, Value

Chances = Callable[[State, tuple[Move, ...]], tuple[float, ...] | None]


def expectation(value: Value, result: Result, chances: Chances) -> Backup:
    """exp_value. An average needs every child's true value, so each is searched with an open window."""

    def exp_value(state: State, moves: Iterable[Move], *_window: float) -> float:
        moves = tuple(moves)
        probabilities = chances(state, moves)
        values = [value(result(state, move), -inf, inf) for move in moves]
        return average(values, probabilities, state)

    return exp_value


def average(values: list[float], probabilities: tuple[float, ...] | None, state: State) -> float:
    """The expected value, or an error if there is none."""
    if isnan(v := expected(values, probabilities)):
        raise ValueError(f"+∞ and −∞ have no average, at the state {brief(state)}. Use finite values there.")
    return v


def random_opponent(game: Game) -> Callable[[State], Player]:
    """A to_move() by which MIN leaves its moves to chance."""

    def to_move(state: State) -> Player:
        player = game.to_move(state)
        return CHANCE if player is MIN else player

    return to_move
