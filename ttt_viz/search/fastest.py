"""The quickest win and the slowest loss: each move takes a small *cost* off a win or a loss.

The cost may only break ties. So a plain search comes first, which gives the game's own value and shows how close other
values come to it. The search that is recorded is the second, with the cost.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import floor, inf, isinf, log10

from ..core.chance import is_close
from ..core.errors import InputError, Option
from ..core.game import State, WrappedGame
from ..core.protocol import checked_value
from ..core.text import number
from .buffer import RowBuffer
from .record.rows import charged
from .recorder import Value


def small_cost(value: float, others: Iterable[float], plies: int) -> float:
    """A power of ten so small that no delay of `plies` moves brings `value` to another value, or any value to 0."""
    gap = min((abs(value - other) for other in (0, *others) if not is_close(value, other, 1e-12)), default=1)
    return float(10 ** min(-2, floor(log10(min(gap, 1e9) / (2 * plies + 2)))))


@dataclass
class MoveCost:
    """What a move costs, and what the searches so far have met, which decides how small that must be."""

    cost: float = 0
    values: set[float] = field(default_factory=set)  # Of the plain search's nodes, and of evaluated states.
    utilities: set[float] = field(default_factory=set)
    plies: int = 0  # The depth of the deepest finished game.

    def around(self, value: Value, game: WrappedGame, buffer: RowBuffer) -> Value:
        """A layer that charges the cost at each finished game, and notes what the search meets."""

        def layer(state: State, alpha: float = -inf, beta: float = inf) -> float:
            if game.is_terminal(state):
                utility = checked_value(game.utility(state), "utility()", game, state)
                self.utilities.add(utility)
                self.plies = max(self.plies, buffer.ply)
                return charged(utility, buffer.ply, self.cost)
            row = buffer.top - 1
            v = value(state, alpha, beta)
            if not (self.cost and buffer.moves[row]):
                self.values.add(v)
            return v

        return layer

    def needed(self, values: Iterable[float]) -> float:
        """The cost that leaves each of these values apart from all that were met."""
        met = self.values | self.utilities
        if any(map(isinf, self.utilities)):
            cause = "preferring the fastest win takes a little off it for each move, so it needs finite utilities."
            raise InputError(cause, Option("fastest", "omit"))
        smallest = min(map(abs, self.utilities - {0}), default=1)
        cost = min(small_cost(smallest, (), self.plies), *(small_cost(value, met, self.plies) for value in values))
        if cost < 1e-12 * max([1, *map(abs, self.utilities)]):
            raise InputError(
                f"preferring the fastest win would have to charge {number(cost)} a move, which these utilities would "
                "lose in rounding.",
                "scale them",
                "round those that differ by a hair",
            )
        return cost
