"""The shapes of the functions that a search is built from, and where a maximum starts."""

from collections.abc import Callable, Iterable
from math import inf

from ..core.game import Move, State

MINUS_INF = -inf  # Negating at every node costs a fiftieth of a search.

Actions = Callable[[State], Iterable[Move]]
Result = Callable[[State, Move], State]
Value = Callable[[State, float, float], float]  # value(state, α, β)
Backup = Callable[[State, Iterable[Move], float, float], float]  # max_value(state, moves, α, β)
