"""Search for one player, who has only to find the best leaf."""

from collections.abc import Iterable

from ..core.game import Move, State
from ..core.text import brief, number
from .signatures import MINUS_INF, Backup, Result, Value


def max_search(value: Value, result: Result) -> tuple[Backup, Backup]:
    """max_value, and a min_value that refuses. `best` is a rising lower bound on the root's value."""

    def max_value(state: State, moves: Iterable[Move], best: float, upper_bound: float) -> float:
        v = MINUS_INF
        for move in moves:
            score = value(result(state, move), best, upper_bound)
            if score > v:
                v = score
            if v >= upper_bound:
                return checked(v, upper_bound)
            if v > best:
                best = v
        return v

    def min_value(state: State, *_: object) -> float:
        raise ValueError(
            f"max_search is for one player, but MIN is to move at {brief(state)}. "
            "Use minimax or alphabeta, or make the tree with root='solo'."
        )

    return max_value, min_value


def checked(v: float, upper_bound: float) -> float:
    """`v`, unless it shows that the upper bound was none."""
    if v > upper_bound:
        raise ValueError(
            f"upper_bound={number(upper_bound)} is wrong: the search found {number(v)}. "
            "Pass the highest score that is possible, or leave it out."
        )
    return v
