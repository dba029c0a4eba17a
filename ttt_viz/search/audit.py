"""Hold an algorithm that nothing has verified to the rules that a record depends on."""

from collections.abc import Callable

from ..core.game import Game, State
from ..core.text import number
from .buffer import RowBuffer
from .record.rows import CHOICE_KINDS, MAX_NODE
from .recorder import Unrecordable


def audited(value: Callable[..., float], game: Game, buffer: RowBuffer) -> Callable[..., float]:
    """A layer that refuses a value which the node's recorded children do not account for."""

    def layer(state: State, *window: float) -> float:
        row = buffer.top - 1
        v = value(state, *window)
        if buffer.top == row + 1:
            if not game.is_terminal(state):
                raise Unrecordable("scores an unfinished game without calling value_after()")
        elif buffer.kinds[row] in CHOICE_KINDS:
            best = (max if buffer.kinds[row] == MAX_NODE else min)(_children_values(buffer, row))
            if v != best and v not in window:  # Fail-hard code returns α or β.
                raise Unrecordable(f"returns {number(v)} where the mover's best child is worth {number(best)} to MAX")
        return v

    return layer


def _children_values(buffer: RowBuffer, row: int) -> list[float]:
    values: list[float] = []
    child = row + 1
    while child < buffer.top:
        if child in buffer.researches:
            values.pop()
        values.append(buffer.values[child])
        child = buffer.ends[child]
    return values
