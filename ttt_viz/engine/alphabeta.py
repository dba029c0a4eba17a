"""Alpha-beta pruning, fail-soft, in the order of the lecture's pseudocode.

α is the best that MAX already has on the path to the root, and β the same for MIN.
If `value(state, α, β)` returns v, and the state's minimax value is m:

    v ≤ α       means  m ≤ v
    α < v < β   means  m = v
    β ≤ v       means  m ≥ v

Where ties are not pruned, v = α and v = β are exact too.
The pseudocode's max() and min() are written as `if`: in Python, calling them is slow.
"""

from collections.abc import Iterable
from math import inf

from ..core.game import Move, State
from .signatures import MINUS_INF, Backup, Result, Value


def alphabeta(value: Value, result: Result, prune_ties: bool) -> tuple[Backup, Backup]:
    """max_value and min_value. `value` scores a leaf, or calls the one whose turn it is."""

    def max_value(state: State, moves: Iterable[Move], alpha: float, beta: float) -> float:
        v = MINUS_INF
        for move in moves:
            score = value(result(state, move), alpha, beta)
            if score > v:
                v = score
            if (v >= beta) if prune_ties else (v > beta):
                return v
            if v > alpha:
                alpha = v
        return v

    def min_value(state: State, moves: Iterable[Move], alpha: float, beta: float) -> float:
        v = inf
        for move in moves:
            score = value(result(state, move), alpha, beta)
            if score < v:
                v = score
            if (v <= alpha) if prune_ties else (v < alpha):
                return v
            if v < beta:
                beta = v
        return v

    return max_value, min_value
