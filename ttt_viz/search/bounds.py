"""Hold a game to the bounds that were given for it. Pruning by bounds that are false would give a wrong answer."""

from collections.abc import Container
from math import inf
from typing import Any

from ..core.errors import InputError, Option
from ..core.game import Bounds, Game, State, WrappedGame, in_order, wrap
from ..core.protocol import is_number
from ..core.text import number
from .buffer import RowBuffer
from .recorder import Value


def within_bounds(value: Value, game: WrappedGame, buffer: RowBuffer, bounds: Bounds) -> Value:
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
    """Check every leaf of an explicit tree down to `depth`, since a picture shows even those that are pruned.

    At the plies that are `estimated`, check the estimates that are written at inner nodes too.
    """
    game = wrap(game)
    waiting = [(game.initial, 0)]
    while waiting:
        state, ply = waiting.pop()
        if game.is_terminal(state):
            _check(game.written_utility(state), bounds, game, state)
            continue
        if ply in estimated and game.written_estimate:
            _check(game.written_estimate(state), bounds, game, state)
        if ply != depth:
            waiting += ((game.result(state, move), ply + 1) for move in reversed(in_order(game.actions(state))))


def _check(v: Any, bounds: Bounds, game: WrappedGame, state: State) -> None:
    least, most = bounds
    if is_number(v) and not least <= v <= most:
        raise InputError(
            f"the bounds ({number(least)}, {number(most)}) are wrong: {game.quoted(state)} is worth {number(v)}.",
            "give the least and the most that a utility or an estimate can be",
            Option("bounds", "omit"),
        )
