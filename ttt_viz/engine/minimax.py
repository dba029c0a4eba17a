"""Minimax: MAX takes the largest value among its children, and MIN the smallest."""

from collections.abc import Iterable
from math import inf

from ..core.game import Move, State
from .signatures import MINUS_INF, Backup, Result, Value


def minimax(value: Value, result: Result) -> tuple[Backup, Backup]:
    """max_value and min_value. Minimax has no use for a window, and hands it down untouched."""

    def max_value(state: State, moves: Iterable[Move], alpha: float, beta: float) -> float:
        v = MINUS_INF
        for move in moves:
            score = value(result(state, move), alpha, beta)
            if score > v:
                v = score
        return v

    def min_value(state: State, moves: Iterable[Move], alpha: float, beta: float) -> float:
        v = inf
        for move in moves:
            score = value(result(state, move), alpha, beta)
            if score < v:
                v = score
        return v

    return max_value, min_value
