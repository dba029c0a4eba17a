"""The variables that a function can see, and snapshots of them. No property or method of the student's is called."""

import inspect
import re
import sys
from collections.abc import Callable, Iterator
from enum import Enum
from functools import lru_cache
from numbers import Number
from operator import attrgetter, itemgetter
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from .bytecode import names_in

PLAIN = frozenset({int, float, bool, str, type(None)})
PLACE_NAMES = re.compile(r"_*(x|y|i|j|r|c|row|col|column|rank|file|pos|position|square|location|index|id)")
MAX_ITEMS = 400  # A longer list is data, not a position. Go's board has 361 points.
MAX_VARIABLES = 60
SPY = __name__.replace("calls.variables", "spy.")  # The objects from there must not be taken apart.
MAX_DOTS = 3  # As in self.game.board.cells


class ChessPieces(NamedTuple):
    """A python-chess board's pieces, as bitboards."""

    pawns: int
    knights: int
    bishops: int
    rooks: int
    queens: int
    kings: int
    white: int


class Items(tuple[tuple[Any, Any], ...]):
    """A dict's keys and values."""


class Variable(NamedTuple):
    """An argument, a variable of an enclosing scope, or an attribute of one of those."""

    name: str  # "self.board"
    is_argument: bool
    read: Callable[[Any], Any]  # Gets its value from a frame's locals.
    holder: "Variable | None" = None  # What it is an attribute or an item of: `self`, for "self.board".

    @property
    def last_name(self) -> str:
        """The last part of the name: "board" for "self.board"."""
        return self.name.rpartition(".")[2]

    @property
    def is_own_argument(self) -> bool:
        """Whether it is an argument itself, and not an attribute of one."""
        return self.is_argument and "." not in self.name

    def is_in(self, name: str) -> bool:
        """Whether it has this name, or is held by what has: "game.board.cells" is in "board" and in "game.board"."""
        return f".{name}." in f".{self.name}."


def is_plain(thing: Any) -> bool:
    """Whether this is a single value that cannot change, such as a number or a string."""
    return type(thing) in PLAIN or _is_plain_type(type(thing))  # type: ignore[arg-type]


@lru_cache(maxsize=256)
def _is_plain_type(kind: type) -> bool:
    return issubclass(kind, Enum | Number | str) or _derives(kind, "numpy", "generic")


def _derives(kind: type, module: str, name: str) -> bool:
    """Whether a type is a subclass of module.name. It goes by names, so that the library need not be imported."""
    return any(base.__name__ == name and base.__module__ == module for base in kind.__mro__)


def is_array(thing: Any) -> bool:
    """Whether this is one of NumPy's arrays."""
    return _derives(type(thing), "numpy", "ndarray")


def _is_chess(thing: Any) -> bool:
    return _derives(type(thing), "chess", "BaseBoard")


def without_numpy(thing: Any) -> Any:
    """A copy of a list, a tuple or an array, with Python's own numbers and lists in place of NumPy's.

    NumPy's do not compare as other things do: `number == (1, 2)` is an array. Anything else is given back as it is.
    """
    numpy, kind = sys.modules.get("numpy"), type(thing)
    numpy_types = (numpy.ndarray, numpy.generic) if numpy else ()
    if kind is list or kind is tuple:
        if PLAIN.issuperset(map(type, thing)):
            return kind(thing)
        return kind(each.tolist() if isinstance(each, numpy_types) else each for each in thing)
    return thing.tolist() if isinstance(thing, numpy_types) else thing


def _rows(items: Any) -> Any:
    """A list as a tuple, with any rows as tuples too. None if it is too long to be a position."""
    if len(items) > MAX_ITEMS:
        return None
    if items and type(items[0]) is list:
        return tuple(map(tuple, items)) if len(items[0]) <= MAX_ITEMS else None
    return tuple(items)


def _chess(board: Any) -> ChessPieces:
    kinds = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    return ChessPieces(*kinds, board.occupied_co[True])


def _copier_for(thing: Any) -> Callable[[Any], Any] | None:
    """How to take a snapshot of this type of thing, if it could be a position."""
    if isinstance(thing, list | tuple | bytearray | bytes):
        return _rows
    if isinstance(thing, dict):
        return lambda table: Items(table.items()) if len(table) <= MAX_ITEMS else None
    if isinstance(thing, set | frozenset):
        return lambda members: frozenset(members) if len(members) <= MAX_ITEMS else None
    if is_array(thing):
        return lambda array: _rows(array.tolist()) if array.size <= MAX_ITEMS else None
    if _derives(type(thing), "numpy", "generic"):
        return lambda scalar: scalar.item()
    return _chess if _is_chess(thing) else None


def _without_objects(items: tuple[Any, ...]) -> Any:
    """Rows of pieces, with each piece as what it holds. A flat list of objects is a node's children, no position."""
    if not items or not all(type(row) is tuple for row in items):
        items = without_numpy(items)
        return items if all(is_plain(item) or isinstance(item, tuple) for item in items) else None
    if all(PLAIN.issuperset(map(type, row)) for row in items):
        return items
    rows = map(without_numpy, items)
    return tuple(
        tuple(cell if is_plain(cell) or isinstance(cell, tuple) else _piece(cell) for cell in row) for row in rows
    )


def _piece(thing: Any) -> Any:
    """A piece object as its one attribute, or else as a text of them all, but for those that say where it is."""
    held = {name: each for name, each in attributes_of(thing).items() if not PLACE_NAMES.fullmatch(name)}
    held = {name: each for name, each in held.items() if is_plain(each) or type(each) is tuple}
    if len(held) == 1 and is_plain(only := next(iter(held.values()))):
        return only
    # A flag is written by its name, if it is set: "red king Piece".
    words = [
        name.removeprefix("is_") if each is True else str(each) for name, each in held.items() if each is not False
    ]
    return " ".join([*words, type(thing).__name__])


class Snapshots:
    """Makes copies of variables that later changes do not reach. Equal copies are stored once."""

    def __init__(self) -> None:
        self._copiers: dict[type, Callable[[Any], Any] | None] = {}
        self._known: dict[Any, Any] = {}  # Each snapshot so far, so that an equal one can be shared.

    def of(self, thing: Any) -> Any:
        """A plain value as it is, a container as nested tuples, and anything else as None."""
        try:
            copier = self._copiers[type(thing)]
        except KeyError:
            copier = self._copiers[type(thing)] = _copier_for(thing)
        if copier is None:
            return thing if is_plain(thing) else None
        try:
            snapshot = copier(thing)
            if type(snapshot) in PLAIN:
                return snapshot
            known = self._known.get(snapshot)
            if known is None:
                snapshot = _without_objects(snapshot) if type(snapshot) is tuple else snapshot
                known = self._known.setdefault(snapshot, snapshot)
            return known
        except Exception:  # It is ragged or deeply nested, or holds what cannot be hashed.
            return None


def attributes_of(thing: Any) -> dict[str, Any]:
    """What an instance stores, by name. No property is called."""
    if isinstance(thing, tuple):
        return dict(zip(getattr(type(thing), "_fields", ()), thing, strict=False))
    if (slots := _slots_of(type(thing))) is None:  # type: ignore[arg-type]
        return {}
    stored = {name: object.__getattribute__(thing, name) for name in slots if _is_set(thing, name)}
    return stored | (vars(thing) if _is_set(thing, "__dict__") else {})


@lru_cache(maxsize=256)
def _slots_of(kind: type) -> list[str] | None:
    """The names of a type's slots. None for a type whose instances hold no data of the student's."""
    if issubclass(kind, type | ModuleType | FunctionType | MethodType | Enum | Number | str):
        return None
    if kind.__module__.startswith(SPY):
        return None
    members = (pair for base in kind.__mro__ for pair in vars(base).items())
    return [name for name, member in members if inspect.ismemberdescriptor(member) and not name.startswith("__")]


def _is_set(thing: Any, name: str) -> bool:
    try:
        object.__getattribute__(thing, name)
    except AttributeError:
        return False
    return True


def _globals_in_reach(code: CodeType, names: dict[str, Any]) -> dict[str, Any]:
    """The globals that the code names, and those that the functions it calls name: make(move) may hide the board."""
    found: dict[str, Any] = {}
    waiting = [code]
    for each in waiting:
        for name in names_in(each):
            if name in names and name not in found:
                found[name] = thing = names[name]
                if isinstance(thing, FunctionType) and thing.__globals__ is names:
                    waiting.append(thing.__code__)
    return found


def _then(first: Callable[[Any], Any], second: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda variables: second(first(variables))


def _within(variable: Variable, thing: Any, seen: set[int]) -> Iterator[Variable]:
    """The variable itself if it could be a position or a flag, and otherwise what it holds."""
    name, is_argument, read, _ = variable
    parts: list[tuple[str, Any, Callable[[Any], Any]]] = []
    if _is_chess(thing):
        yield variable
        parts = [("turn", True, attrgetter("turn"))] if _is_set(thing, "turn") else []
    elif is_plain(thing):
        yield variable
    elif id(thing) not in seen and name.count(".") < MAX_DOTS:
        seen.add(id(thing))
        parts = [(key, value, attrgetter(key)) for key, value in attributes_of(thing).items()]
        if isinstance(thing, dict) and len(thing) < 12 and any(map(_copier_for, thing.values())):  # A record.
            parts = [(key, value, itemgetter(key)) for key, value in thing.items() if isinstance(key, str)]
        elif type(thing) in (tuple, list) and len(thing) < 5 and len({*map(type, thing)}) > 1:  # (board, player)
            parts = [(str(index), value, itemgetter(index)) for index, value in enumerate(thing)]
        if not parts and _copier_for(thing):
            yield variable
    for key, value, getter in parts:
        yield from _within(Variable(f"{name}.{key}", is_argument, _then(read, getter), variable), value, seen)


def variables_in(frame: FrameType, looks_inside: bool) -> list[Variable]:
    """What a function that is about to run can see, its arguments first. With `looks_inside`, attributes too."""
    code, local, names = frame.f_code, frame.f_locals, frame.f_globals
    count = code.co_argcount + code.co_kwonlyargcount
    roots = [(Variable(name, True, itemgetter(name)), local[name]) for name in code.co_varnames[:count]]
    if code.co_flags & inspect.CO_VARARGS:
        rest = code.co_varnames[count]
        for index, thing in enumerate(local[rest]):
            roots.append((Variable(f"{rest}[{index}]", True, _then(itemgetter(rest), itemgetter(index))), thing))
    roots.sort(key=lambda root: root[0].name == "self")
    roots += [(Variable(name, False, itemgetter(name)), local[name]) for name in code.co_freevars if name in local]
    for name, thing in _globals_in_reach(code, names).items():
        roots.append((Variable(name, False, _then(lambda _: names, itemgetter(name))), thing))
    if not looks_inside:
        return [variable for variable, thing in roots if is_plain(thing)]
    # Two variables may hold one board now and different ones later, so each is followed on its own.
    return [each for variable, thing in roots for each in _within(variable, thing, set())][:MAX_VARIABLES]
