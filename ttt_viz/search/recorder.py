"""Run an algorithm, and write down what it does: one row for each node that it visits.

The recorder holds no rule of any algorithm. It sees the move that leads to each node, the window that goes in, the
value that comes out, and the moves that were left unsearched. What it cannot place, it refuses.
"""

import sys
from collections.abc import Callable, Iterable
from math import inf, nan
from typing import Any, Final, cast

from ..algorithms.base import Algorithm
from ..core.chance import NoAverage
from ..core.errors import Option, UnknownLeaf
from ..core.game import CHANCE, MAX, MIN, Game, Move, State, WrappedGame, in_order, probabilities
from ..core.limits import MAX_PLIES, Endless, LimitError
from ..core.protocol import check_state, checked_value
from ..core.text import brief, number
from .buffer import RowBuffer
from .options import Options
from .record.rows import CHANCE_NODE, CHOICE_KINDS, MAX_NODE, MIN_NODE

Actions = Callable[[State], Iterable[Move]]
Result = Callable[[State, Move], State]
Value = Callable[[State, float, float], float]  # value(state, α, β)

DEEP: Final = 24  # Plies, from which Python's usual recursion limit may be too low.


class Unrecordable(RuntimeError):
    """An algorithm reached its children in a way that the record would misreport."""

    def __init__(self, fault: str) -> None:
        super().__init__(f"the algorithm {fault}, which cannot be recorded. The docstring of Algorithm says what can.")


def recorded(
    algorithm: type[Algorithm],
    game: WrappedGame,
    options: Options,
    buffer: RowBuffer,
    *,
    actions: Actions,
    result: Result,
    layers: Callable[[Callable[..., float]], Callable[..., float]],
    subclass: Callable[[Any], Any] | None = None,
) -> Value:
    """The function that searches from a root, and fills the buffer.

    The algorithm gets `actions` and `result` in place of the game's, and its `value` is put inside `layers`.
    `subclass` is given the class that records the algorithm, and returns the class to run in its place.
    """
    has_window, to_move = bool(algorithm.description.window), game.to_move
    current: Any = None  # The moves of the node that is being searched, once it has asked for them.
    visits = 0  # How many children that node has had.
    make = result  # For the root alone, it is `stay`.
    examined = False  # Whether the game has been asked about a state at which the search failed.

    # value_after and moves are half of a search's time. So they keep their state in the variables above, call other
    # functions only for what is rare, and put the buffer in a local variable, which is the quickest kind to read.
    class Recorded(algorithm):  # type: ignore[misc, valid-type]
        def __init__(self, game: Game) -> None:
            super().__init__(game)
            self.__buffer = buffer

        def value_after(self, state: State, move: Move, alpha: float = -inf, beta: float = inf) -> float:
            nonlocal current, visits
            buffer = self.__buffer
            row, siblings, index = buffer.top, current, visits
            state = make(state, move)
            if row >= buffer.due:
                buffer.make_room()
            try:
                if move is not siblings[index]:
                    siblings = _out_of_turn(buffer, move, siblings, index)
            except (IndexError, TypeError):
                siblings = _out_of_turn(buffer, move, siblings, index)
            buffer.top = row + 1
            current = None
            try:
                if has_window:
                    buffer.alphas[row] = alpha
                    buffer.betas[row] = beta
                    v = search(state, alpha, beta)
                else:
                    v = search(state)
                if current is None:  # A leaf, whose value may be anything that the game returned.
                    try:
                        v = v + 0.0
                    except (TypeError, OverflowError):
                        v = nan
                    if v != v:
                        v = checked_value(self.game.utility(state), "utility()", self.game, state)
                else:
                    buffer.ply -= 1
                    if visits < len(current):
                        buffer.cutoffs += 1
                    if not buffer.keep:
                        buffer.keep_only_the_line(row, v)
                buffer.values[row] = v
            except Exception as error:
                self.__fail(error, row, state)
                raise
            buffer.ends[row] = buffer.top
            current = siblings
            visits = index + 1
            return v

        def value_again(self, state: State, move: Move, *window: float) -> float:
            nonlocal current
            row, parent, listed, index = buffer.top, buffer.open_node(visits), current, visits
            is_last_move = listed and index and move is listed[index - 1]
            if not is_last_move or buffer.kinds[parent] == CHANCE_NODE:
                raise Unrecordable(f"searches {brief(move)} again when it is not a player's last move")
            if type(listed) is not list:
                listed = list(listed)
            listed.insert(index, move)
            current = buffer.moves[parent] = cast(Any, listed)  # `rows` makes it a tuple again.
            buffer.researches.add(row)
            try:
                return self.value_after(state, move, *window)
            finally:
                if buffer.top == row:  # The search stopped before it entered the node.
                    del listed[index]
                    buffer.researches.remove(row)

        def moves(self, state: State) -> Iterable[Move]:
            nonlocal current, visits
            buffer = self.__buffer
            legal, row = actions(state), buffer.top - 1
            if type(legal) is not tuple:
                legal = in_order(legal)
            if current is not None or not legal or buffer.ply >= DEEP:
                _check_expansion(current, legal, buffer.ply)
            buffer.kinds[row] = MAX_NODE if to_move(state) is MAX else MIN_NODE
            buffer.moves[row] = current = legal
            buffer.ply += 1
            visits = 0
            return legal

        def outcomes(self, state: State) -> Iterable[tuple[float, Move]]:
            if to_move(state) not in (CHANCE, MIN):
                raise ValueError("it is nobody's turn")
            moves = tuple(self.moves(state))
            buffer.kinds[buffer.top - 1] = CHANCE_NODE
            chances = probabilities(game, state, moves)
            if chances and buffer.keep:
                buffer.probabilities[buffer.top - 1] = chances
            return zip(chances or [1 / len(moves)] * len(moves), moves, strict=True)

        def __fail(self, error: Exception, row: int, state: State) -> None:
            """Leave the rows fit to be read. If the game is at fault, say how, for the deepest state alone."""
            nonlocal examined
            if buffer.moves[row]:
                buffer.unfinished.add(row)
            else:  # It is not even known what kind of node it is.
                buffer.top = row
            # None is no state: the fault is then in the result() that made it, one level up.
            if not (examined or isinstance(error, LimitError | UnknownLeaf) or state is None):
                examined = True
                if isinstance(error, NoAverage):
                    raise NoAverage(brief(state)) from None
                check_state(game, state, options.algorithm.general)

    def stay(state: State, _: Move) -> State:
        """The root is entered like any child, by a move that goes nowhere."""
        nonlocal make
        make = result
        return state

    def from_root(state: State, alpha: float, beta: float) -> float:
        nonlocal current, visits, make
        current, visits, make = (None,), 0, stay
        return Recorded.value_after(instance, state, None, alpha, beta)

    instance = (subclass(Recorded) if subclass else Recorded)(game.quickest())
    instance.prune_ties, instance.bounds = options.prune_ties, options.range
    search = layers(instance.value)
    return from_root


def _check_expansion(earlier: object, legal: tuple[Move, ...], ply: int) -> None:
    """Check a node that asks for its moves a second time, has none, or lies deep."""
    if earlier is not None:
        raise Unrecordable("asks for moves twice in one visit")
    if not legal:
        raise ValueError("there are no moves")
    if ply == MAX_PLIES:
        raise Endless(f"the search went past {MAX_PLIES} plies, so the game may never end.", Option("depth"))
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 15 * MAX_PLIES))


def _out_of_turn(buffer: RowBuffer, move: Move, moves: tuple[Move, ...] | None, index: int) -> tuple[Move, ...]:
    """The next child is not by the next move. Rewrite its parent's moves so that it is, and return them."""
    if moves is None:
        raise Unrecordable("makes a move without asking for the moves")
    at = next((i for i in range(index, len(moves)) if moves[i] is move), None)
    if at is None:
        raise Unrecordable(f"makes the move {brief(move)}, which is not one of the untried moves that it was given")
    parent = buffer.open_node(index)
    order = list(range(len(moves)))
    order.insert(index, order.pop(at))
    if chances := buffer.probabilities.get(parent):
        buffer.probabilities[parent] = tuple(chances[i] for i in order)
    buffer.moves[parent] = tuple(moves[i] for i in order)
    return buffer.moves[parent]


def audited(value: Callable[..., float], game: WrappedGame, buffer: RowBuffer) -> Callable[..., float]:
    """A layer for an algorithm that no test has verified. It refuses a value that the children do not account for."""

    def layer(state: State, *window: float) -> float:
        row = buffer.top - 1
        v = value(state, *window)
        if buffer.top == row + 1:
            if not game.is_terminal(state):
                raise Unrecordable("scores an unfinished game without calling value_after()")
        elif buffer.kinds[row] in CHOICE_KINDS:
            values = _children_values(buffer, row)
            best = max(values) if buffer.kinds[row] == MAX_NODE else min(values)
            if v != best and v not in window:  # Fail-hard code returns α or β.
                raise Unrecordable(f"returns {number(v)} where the mover's best child is worth {number(best)} to MAX")
        return v

    return layer


def _children_values(buffer: RowBuffer, row: int) -> list[float]:
    """The value of each move of the node that is returning. A re-search takes the place of the visit before it."""
    values: list[float] = []
    child = row + 1
    while child < buffer.top:
        if child in buffer.researches:
            values.pop()
        values.append(buffer.values[child])
        child = buffer.ends[child]
    return values
