"""Hold a game to the bounds that were given for it. Pruning by bounds that are false would give a wrong answer."""

from collections.abc import Container
from math import inf
from typing import Any

from ..core.game import Bounds, Game, State, describe, in_order
from ..core.protocol import is_number
from ..core.text import number
from .buffer import RowBuffer
from .recorder import Value


def within_bounds(value: Value, game: Game, buffer: RowBuffer, bounds: Bounds) -> Value:
    """A layer that checks each leaf that the search scores."""

    def layer(state: State, alpha: float = -inf, beta: float = inf) -> float:
        row = buffer.top - 1
        v = value(state, alpha, beta)
        if not buffer.moves[row]:
            _check(v, bounds, game, state)
        return v

    return layer


def check_whole_tree(
    game: Game, bounds: Bounds, depth: int | None = None, estimated: Container[int | None] = ()
) -> None:
    """An explicit tree shows even the leaves that a search would prune, and its estimates at these plies."""
    estimate = getattr(game, "_estimate", lambda _: None)
    waiting = [(game.initial, 0)]
    while waiting:
        state, ply = waiting.pop()
        if game.is_terminal(state):
            _check(game.utility(state), bounds, game, state)
            continue
        if ply in estimated:
            _check(estimate(state), bounds, game, state)
        if ply != depth:
            waiting += ((game.result(state, move), ply + 1) for move in reversed(in_order(game.actions(state))))


def _check(v: Any, bounds: Bounds, game: Game, state: State) -> None:
    if is_number(v) and not bounds[0] <= v <= bounds[1]:
        raise ValueError(
            f"bounds=({number(bounds[0])}, {number(bounds[1])}) are wrong: {describe(game, state)} is worth "
            f"{number(v)}. Pass the least and the most that a utility or an estimate can be."
        )
