"""What every algorithm starts from: a game, the moves of a state, and the value that a move leads to."""

from collections.abc import Callable, Iterable
from math import inf
from typing import Any, ClassVar

from ..core.game import Bounds, Game, Move, State, in_order, probabilities
from .description import Description


class Algorithm:
    """A depth-first search of one game.

    To record a search, and to give it a depth limit, a cache or another order of moves, the engine overrides the
    methods below. So an algorithm asks once for a state's `moves` or `outcomes`, and reaches its children by
    `value_after` and `value_again` alone. It may take the moves in any order, leave some out, and hand down any window.
    The values and windows that pass through these methods are always MAX's: negamax.py translates its own.
    """

    description: ClassVar[Description]
    value: Callable[..., Any]  # Of a state, and of α and β if the description has a window.
    prune_ties = True  # For one that prunes. The lecture cuts off on v ≥ β, and the CS188 project only on v > β.
    bounds: Bounds = (-inf, inf)  # For one that is told the range of the utilities.

    def __init__(self, game: Game) -> None:
        self.game = game

    def moves(self, state: State) -> Iterable[Move]:
        """The legal moves."""
        return in_order(self.game.actions(state))

    def outcomes(self, state: State) -> Iterable[tuple[float, Move]]:
        """Each move of a chance node, after its probability."""
        moves = in_order(self.game.actions(state))
        return zip(probabilities(self.game, state, moves) or [1 / len(moves)] * len(moves), moves, strict=True)

    def value_after(self, state: State, move: Move, *window: float) -> Any:
        """The value of the child that the move leads to."""
        return self.value(self.game.result(state, move), *window)

    def value_again(self, state: State, move: Move, *window: float) -> Any:
        """Search a player's last move once more. This value takes the place of the one before."""
        return self.value_after(state, move, *window)

    def reaches(self, x: float, y: float) -> bool:
        """x ≥ y, or x > y where ties are not pruned."""
        return x >= y if self.prune_ties else x > y


# These two do what Python's own do with two numbers, in a third of the time.


def max(a: float, b: float) -> float:
    return b if b > a else a


def min(a: float, b: float) -> float:
    return b if b < a else a
