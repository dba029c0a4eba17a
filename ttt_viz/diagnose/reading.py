"""What a student's numbers mean: which part of a result is the value and which the move, and whose sign they have.

Nothing in the code says so. Each possible reading is scored against all the calls of a run, and the best is taken.
A result such as (value, move) is split into *parts*, and a *column* is one position among those parts.
"""

from collections.abc import Iterable, Mapping
from math import isnan, nan
from numbers import Real
from types import CodeType
from typing import Any, NamedTuple, TypeGuard

from ..core.chance import is_close
from ..core.game import Move, Window
from .forms import Handle, RootMove, state_behind, unmarked
from .visits import Log, StateCall, Visit, equal, identical

MAX_PARTS = 4  # Only so many parts of a result are looked at.
ALPHA, BETA = 0, 1  # Their places in a window.
VALUE_ATTRIBUTES = ("value", "score", "utility", "val", "eval")
MOVE_ATTRIBUTES = ("move", "action", "best_move", "position", "index")


def is_value(thing: Any) -> TypeGuard[float]:
    """Whether `thing` is a number that could be a node's value."""
    kind = type(thing)
    return kind is int or kind is float or (isinstance(thing, Real) and kind not in (bool, RootMove))


def equivalent_in_window(a: float, b: float, alpha: float, beta: float) -> bool:
    """Whether two return values mean the same to the parent: they are equal, or outside the window on the same side.

    Outside the window, fail-hard and fail-soft code return different numbers, and both are right.
    """
    return is_close(a, b) or max(a, b) <= alpha or min(a, b) >= beta


def parts_of(returned: Any) -> tuple[Any, ...]:
    """A result as a tuple: (value,), (value, move), ... It is a copy, since callers often change theirs."""
    if returned is None or type(returned) in (int, float, bool, str) or isinstance(returned, Handle):
        return (returned,)
    if isinstance(returned, tuple | list):
        return tuple(list.copy(returned) if isinstance(returned, list) else returned)[:MAX_PARTS] or (None,)
    if isinstance(returned, Mapping):
        return tuple(returned.values())[:MAX_PARTS] or (None,)
    value_name = next((name for name in VALUE_ATTRIBUTES if hasattr(returned, name)), None)
    move_name = next((name for name in MOVE_ATTRIBUTES if hasattr(returned, name)), None)
    if value_name and move_name:
        return getattr(returned, value_name), getattr(returned, move_name)
    return (returned,)


def _window_at(visit: Visit) -> Window | None:
    """The visit's window. One passed as arguments is preferred, since a nested helper may see the parent's α and β."""
    calls = [call for call in visit.calls if call.window]
    return next((call for call in calls if call.passed), calls[0]).window if calls else None


class Reading:
    """The values and windows of one run, as MAX sees them."""

    def __init__(self, log: Log, minimises: set[Visit], leaf_values: dict[Visit, float]) -> None:
        """`minimises` holds the visits at which MIN is to move, and `leaf_values` the leaves' real values."""
        self.log, self.minimises, self.leaf_values = log, minimises, leaf_values
        self.visits = list(log.root.walk())
        main_calls = {visit: self._main_call(visit) for visit in self.visits}
        self.calls = {visit: call for visit, call in main_calls.items() if call}
        self.columns = self._value_columns()
        self.raw = {visit: self.number(call) for visit, call in self.calls.items()}  # With the function's signs.
        windows = {visit: _window_at(visit) for visit in self.visits}
        self.windows = {visit: window for visit, window in windows.items() if window}
        # Each convention is the set of visits whose numbers have the other sign than MAX's.
        all_for_max: set[Visit] = set()
        all_for_min = set(self.visits)
        for_the_mover, for_the_last_mover = minimises, all_for_min - minimises - {log.root}
        conventions = [all_for_max, for_the_mover, for_the_last_mover]
        if log.root in minimises:
            conventions.append(all_for_min)
        self.negated: set[Visit] = max(conventions, key=self._agreement)
        self.negamax = bool(self.negated) and self.negated is not all_for_min

    def _main_call(self, visit: Visit) -> StateCall | None:
        """The call whose answer the parent used."""
        searches = [call for call in visit.calls if call.code in self.log.searchers]
        was_scored = visit.score is not None  # The student asked the game for its utility or estimate.
        if searches or was_scored:
            # A helper around the call with the window may already have changed the sign.
            return next((call for call in searches if call.passed), searches[0] if searches else None)
        return next((call for call in reversed(visit.calls) if any(map(is_value, call.parts))), None)

    def _value_columns(self) -> dict[CodeType, int]:
        """For each function, the part of its result that is most often one of the leaves' values."""
        leaf_magnitudes = {abs(value) for value in self.leaf_values.values()}
        votes: dict[CodeType, list[int]] = {}
        for visit, call in self.calls.items():
            if visit.parent and len(call.parts) > 1:
                tally = votes.setdefault(call.code, [0] * MAX_PARTS)
                for column, part in enumerate(call.parts):
                    if is_value(part):
                        tally[column] += 2 if abs(part) in leaf_magnitudes else 1
                    else:
                        tally[column] -= 4  # One part that is no number outweighs several that are.
        return {code: tally.index(max(tally)) for code, tally in votes.items()}

    def number(self, call: StateCall) -> float:
        """The value that the call returned, or nan."""
        column = self.columns.get(call.code, 0) if len(call.parts) > 1 else 0
        return float(call.parts[column]) if call.parts[column:] and is_value(call.parts[column]) else nan

    def _agreement(self, negated: set[Visit]) -> int:
        """A score for how consistent the values and windows are, if those at the `negated` visits change sign."""
        total, raw, windows = 0, self.raw, self.windows
        for visit in self.visits[:2_000]:
            parent, sign = visit.parent, -1 if visit in negated else 1
            if visit in raw and visit in self.leaf_values:
                total += 2 * (sign * raw[visit] * (visit.score or self.leaf_values[visit]) > 0)
            if visit in raw and raw[visit] and visit.children:
                values = [self._value(child, negated) for child in visit.children]
                best = min(values) if visit in self.minimises else max(values)
                total += any(is_close(sign * raw[visit], backed) for backed in (best, sum(values) / len(values)))
            if parent and visit in windows and parent in windows:
                kept = ALPHA if parent in self.minimises else BETA  # MIN hands α on unchanged, and MAX β.
                total += self._window(visit, negated)[kept] == self._window(parent, negated)[kept]
        return total

    def _value(self, visit: Visit, negated: set[Visit]) -> float:
        """A visit's value for MAX, if the numbers at the `negated` visits have the other sign."""
        if visit not in self.raw:
            return self.leaf_values.get(visit, nan)
        return 0 - self.raw[visit] if visit in negated else self.raw[visit]  # Unlike -x, 0 - x is never −0.

    def _window(self, visit: Visit, negated: set[Visit]) -> Window:
        """A visit's window for MAX, if the numbers at the `negated` visits have the other sign."""
        alpha, beta = self.windows.get(visit, (nan, nan))
        return (0 - beta, 0 - alpha) if visit in negated else (alpha, beta)

    def value(self, visit: Visit) -> float:
        """What the visit returned, or nan."""
        return self._value(visit, self.negated)

    def window(self, visit: Visit) -> Window:
        """(α, β) on entering, or two nans."""
        return self._window(visit, self.negated)

    @property
    def valueless(self) -> bool:
        """Whether no call below the root returned a value, as when a function only makes its own copy of the tree."""
        called = [visit for visit in self.visits[1:] if visit.children and self.log.searched(visit)]
        return bool(called) and all(isnan(self.value(visit)) for visit in called)

    @property
    def clamps_leaves(self) -> bool:
        """Whether a leaf that is worth less than α returns α, and one that is worth more than β returns β."""
        changed = {leaf: worth for leaf, worth in self.leaf_values.items() if self.value(leaf) != worth}
        for leaf, worth in changed.items():
            alpha, beta = self.window(leaf)
            if self.value(leaf) != max(alpha, min(beta, worth)):
                return False
        return bool(changed)

    def root_value(self) -> float:
        """The root's value if the recursive function was called there, and so returned one; or nan."""
        recursive = {call.code for visit in self.visits[1:] for call in visit.calls} & self.log.searchers
        calls = [call for call in self.log.root.calls if call.code in recursive]
        return self.for_max(self.number(calls[-1])) if calls else nan

    def for_max(self, value: float) -> float:
        """A value that was returned at the root, from MAX's point of view."""
        return 0 - value if self.log.root in self.negated else value


class Reply(NamedTuple):
    """What a search returned, with what is needed to make sense of it."""

    returned: Any
    parts: tuple[Any, ...]
    moves: tuple[Move, ...]  # The root's legal moves: in nested lists, indices.
    reading: Reading

    def move_in(self, part: Any) -> int | None:
        """Which of the root's moves `part` stands for: the move, the child, or a line that begins with it."""
        part = unmarked(part)
        for index, move in enumerate(self.moves):
            if equal(part, move) or (isinstance(move, int) and hasattr(part, "__index__") and part == move):
                return None if isinstance(part, bool) else index
        found = None if is_value(part) else self.move_to(part)
        if found is not None:
            return found
        return self.move_in(part[0]) if type(part) in (list, tuple) and part else None

    def move_to(self, child: Any) -> int | None:
        """Which of the root's moves leads to this very state."""
        child = state_behind(child)
        offer = next((o for o in self.reading.log.root.offers if identical(o.state, child)), None)
        return self.move_in(offer.move) if offer else None

    def whole(self) -> tuple[Any, ...]:
        """The parts of the result. A move that is itself a tuple, such as (row, column), is one part."""
        is_move = any(equal(self.returned, move) for move in self.moves)
        is_child = any(self.returned is offer.state for offer in self.reading.log.root.offers)
        return (self.returned,) if is_move or is_child else self.parts

    def votes(self, part: Any) -> tuple[bool, bool]:
        """Whether `part` would make sense as the root's value, and whether as its best move."""
        reading, root = self.reading, self.reading.log.root
        values = [reading.value(child) for child in root.children]
        as_value = is_value(part) and reading.for_max(part) in (*values, reading.root_value())
        best = (min if root in reading.minimises else max)((v for v in values if not isnan(v)), default=nan)
        index = self.move_in(part)
        chosen = [] if index is None else [c for c in root.children if equal(c.move, self.moves[index])]
        return as_value, any(reading.value(child) == best for child in chosen)


class ReplyShape(NamedTuple):
    """Which part of a function's result is the value, and which the move."""

    value: int | None
    move: int | None
    by_child: bool = False  # In nested lists, the move is given as the child itself, which may be a leaf.

    @property
    def empty(self) -> bool:
        """Whether the function gives neither a value nor a move."""
        return self.value is None and self.move is None

    def read(self, reply: Reply) -> tuple[float | None, int | None]:
        """The value for MAX and the index of the move, or None for what is missing or makes no sense."""
        parts = reply.whole()
        value, move = (parts[i] if i is not None and i < len(parts) else None for i in (self.value, self.move))
        index = reply.move_to(move) if self.by_child else reply.move_in(move)
        return reply.reading.for_max(value) if is_value(value) else None, index


class _MoveColumn(NamedTuple):
    """A column that could hold the move."""

    column: int
    is_certain: bool = False  # It has held a legal move that is no number.
    votes: int = 0  # How often it held a best move.


class _ValueColumn(NamedTuple):
    """A column that could hold the value."""

    column: int
    votes: int  # How often it held the value of the root or of one of its children.
    could_be_move: bool


def shape_of(replies: Iterable[Reply]) -> ReplyShape:
    """Infer the shape from some of a function's results. Moves can be numbers too, so each result casts a vote."""
    results = [(reply, reply.whole()) for reply in replies]
    values: list[_ValueColumn] = []
    moves: list[_MoveColumn] = []
    for column in range(max((len(parts) for _, parts in results), default=0)):
        seen = [(reply, parts[column]) for reply, parts in results if column < len(parts)]
        legal = [reply.move_in(part) is not None for reply, part in seen if part is not None]
        as_value, as_move = (sum(votes) for votes in zip(*(r.votes(part) for r, part in seen), strict=True))
        is_certain = any(not is_value(part) and reply.move_in(part) is not None for reply, part in seen)
        if is_certain or (any(legal) and all(legal) and (as_move > as_value or not as_value)):
            moves.append(_MoveColumn(column, is_certain, votes=as_move))
        elif any(is_value(part) for _, part in seen):
            values.append(_ValueColumn(column, votes=as_value, could_be_move=all(legal)))
        elif all(part is None or isinstance(part, str) for _, part in seen):
            moves.append(_MoveColumn(column, votes=-1))  # A move that was never set.

    # Of columns with equal votes, the first is taken.
    values.sort(key=lambda each: -each.votes)
    if not moves:  # In (1, 1) both parts make sense as the value, and one of them is the move.
        moves = [_MoveColumn(each.column) for each in values[1:] if each.could_be_move]
    move = max(moves, key=lambda each: (each.is_certain, each.votes, -each.column)).column if moves else None
    chosen = [(reply, parts[move]) for reply, parts in results if move is not None and move < len(parts)]
    by_child = any(isinstance(part, list) and reply.move_to(part) is not None for reply, part in chosen)
    return ReplyShape(values[0].column if values else None, move, by_child)
