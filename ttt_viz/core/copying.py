"""Keep a game as it is now, for a trace or a solution that will ask it questions later.

A picture is drawn by playing the recorded moves again, perhaps long after the search. By then the user may have changed
the game's attributes, which `copy_game` guards against. Or they may have changed a variable that the game reads outside
itself: a global, a closure, or an attribute of another object. `Surroundings` gives those their old values back for as
long as the drawing takes.
"""

import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from functools import partial
from types import CodeType, FunctionType, MemberDescriptorType, MethodType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from .board import Board, Shape
from .game import Game, unwrap

MAX_COPIED = 5_000  # Items of lists, dicts and arrays. Tables beyond this are shared with the original.
MAX_OBJECTS = 2_000  # How many objects to look through for variables.
MAX_ITEMS = 50  # A larger list or dict is taken for data, with no functions in it.
_CONTAINERS = (list, tuple, dict, set, deque, bytearray)
_ATOMS = frozenset({int, float, bool, str, type(None)})
_ABSENT = object()


class _DataCopier:
    """Copies lists, dicts and arrays, and those inside them, up to `MAX_COPIED` items in all."""

    def __init__(self) -> None:
        self.room = MAX_COPIED

    def copy(self, thing: Any) -> Any:
        """A copy of a container for which there is room. Anything else is returned as it is."""
        if hasattr(type(thing), "__array__") and isinstance(getattr(thing, "size", None), int):
            size = thing.size
        elif isinstance(thing, _CONTAINERS):
            size = len(thing)
        else:
            return thing
        if size > self.room:
            return thing
        self.room -= size + 1
        if isinstance(thing, tuple):
            items = [self.copy(item) for item in thing]
            unchanged = all(new is old for new, old in zip(items, thing, strict=True))
            return thing if unchanged else tuple.__new__(type(thing), items)
        twin = copy(thing)
        if isinstance(thing, dict) and not _ATOMS.issuperset(map(type, thing.values())):
            twin.update({key: self.copy(item) for key, item in thing.items()})
        elif isinstance(thing, list) and not _ATOMS.issuperset(map(type, thing)):
            twin[:] = map(self.copy, thing)
        return twin


def copy_game(game: Game) -> Game:
    """A copy that keeps its attributes, and the lists, dicts and arrays in them, when the original's are changed.

    Other objects are shared, since a game may tell its states apart by identity. So is a game that cannot be copied.
    """
    return _copy_game(unwrap(game), _DataCopier())


def _copy_game(game: Game, copier: _DataCopier) -> Game:
    with suppress(Exception):  # Copying runs the game's own code.
        twin = copy(game)
        if twin is game:
            return game
        is_ours = _is_ours(game)
        attributes = vars(game) if is_ours else _attributes(game)
        for name in sorted(attributes, key=lambda name: name != "initial"):  # The start has first claim on the room.
            value = attributes[name]
            with suppress(AttributeError):  # An object with __slots__ cannot take over the attributes of its class.
                if name == "initial" or not is_ours:  # Our own games never change their tables.
                    object.__setattr__(twin, name, copier.copy(value))
                elif name == "_game" and hasattr(value, "initial"):  # A Position or an adapter holds the user's game.
                    object.__setattr__(twin, name, _copy_game(value, copier))
        return twin
    return game


def _attributes(game: Any) -> dict[str, Any]:
    """A game's data by name: the attributes of its class that are no methods, its slots, and its own attributes."""
    found = {}
    for cls in reversed(type(game).__mro__[:-1]):
        for name, member in vars(cls).items():
            if isinstance(member, MemberDescriptorType) and hasattr(game, name):
                found[name] = getattr(game, name)
            elif name.startswith(("__", "_abc")) or callable(member) or hasattr(member, "__get__"):
                found.pop(name, None)  # A method hides the data of a base class.
            else:
                found[name] = member
    return found | getattr(game, "__dict__", {})


def is_unchanged(game: Game, copied: Game) -> bool:
    """Whether the game's attributes are still those of the copy that `copy_game` made."""
    with suppress(Exception):  # A slot may run the game's own code.
        return _is_equal(_attributes(game), _attributes(copied))
    return False


def _is_equal(value: Any, copied: Any) -> bool:
    with suppress(Exception):  # Arrays refuse to be compared.
        return value is copied or bool(value == copied)
    return False


class _Variable(NamedTuple):
    """A place that holds a value. One that is not set holds `_ABSENT`."""

    holder: Any  # A dict of globals or of attributes, a class, or a closure's cell.
    name: str

    def get(self) -> Any:
        if isinstance(self.holder, dict):
            return self.holder.get(self.name, _ABSENT)
        if isinstance(self.holder, type):
            return vars(self.holder).get(self.name, _ABSENT)
        with suppress(ValueError):  # The cell is empty.
            return self.holder.cell_contents
        return _ABSENT

    def set(self, value: Any) -> None:
        if isinstance(self.holder, dict) and value is _ABSENT:
            del self.holder[self.name]
        elif isinstance(self.holder, dict):
            self.holder[self.name] = value
        elif value is _ABSENT:
            delattr(self.holder, self.name)
        else:
            setattr(self.holder, self.name, value)


class Surroundings:
    """The present values of the variables that these games and functions read."""

    def __init__(self, *things: Any) -> None:
        copy = _DataCopier().copy
        self._kept = [(variable, variable.get(), copy(variable.get())) for variable in _variables_read_by(things)]

    @contextmanager
    def restored(self) -> Iterator[None]:
        """Give each variable that has changed its old value, and afterwards its new one again."""
        changed = []
        try:
            for variable, value, copied in self._kept:
                old = value if _is_equal(value, copied) else copied
                if variable.get() is not old:
                    changed.append((variable, variable.get()))
                    variable.set(old)
            yield
        finally:
            for variable, new in reversed(changed):
                variable.set(new)


def _variables_read_by(things: tuple[Any, ...]) -> list[_Variable]:
    """The variables that the user's code can read, found by following it from these things.

    A function leads to the globals that it names and to its closure. Nothing tells which object's attribute it names,
    so an attribute of any of the user's objects counts if any of the functions has that name.
    """
    waiting = list(things)
    seen: dict[int, Any] = {}  # By id. Each thing is kept, so that nothing else can be given its id.
    names: set[str] = set()
    holders: list[Any] = []  # The user's classes, and the attribute dicts of their objects.
    found: dict[tuple[int, str], _Variable] = {}
    while waiting and len(seen) < MAX_OBJECTS:
        thing = waiting.pop()
        variables = []
        if id(thing) not in seen:
            seen[id(thing)] = thing
            waiting += _parts_of(thing)
            if isinstance(thing, FunctionType) and _is_users(thing):
                own_names = _names_in(thing.__code__)
                names |= own_names
                variables += [_Variable(thing.__globals__, name) for name in own_names]
                variables += [_Variable(cell, "cell_contents") for cell in thing.__closure__ or ()]
            elif hasattr(thing, "__dict__") and _is_users(thing):
                holders.append(thing if isinstance(thing, type) else vars(thing))
        if not waiting:  # All the names so far are known, so match them to attributes, which may lead to more.
            variables += [_Variable(holder, name) for holder in holders for name in names]
        for variable in variables:
            place = id(variable.holder), variable.name
            if place not in found and variable.get() is not _ABSENT:
                found[place] = variable
                waiting.append(variable.get())
    return list(found.values())


def _parts_of(thing: Any) -> list[Any]:
    """What may lead from a thing to more of the user's code."""
    if type(thing) in _ATOMS or isinstance(thing, Board | Shape):  # Plain data, of which a game has much.
        return []
    if isinstance(thing, MethodType):
        return [thing.__self__, thing.__func__]
    if isinstance(thing, partial):
        return [thing.func, *thing.args, *thing.keywords.values()]
    if isinstance(thing, property):
        return [thing.fget]
    if isinstance(thing, staticmethod | classmethod):
        return [thing.__func__]
    if isinstance(thing, type):
        return [*thing.__bases__, *vars(thing).values()] if _is_users(thing) else []
    parts: list[Any] = [type(thing)]
    if isinstance(thing, dict | list | tuple) and len(thing) <= MAX_ITEMS:
        parts += thing.values() if isinstance(thing, dict) else thing
    elif _is_ours(thing):  # A Position, an adapter or an Evaluation.
        parts += getattr(thing, "__dict__", {}).values()
    return parts


def _names_in(code: CodeType) -> set[str]:
    """The globals and attributes that code names, with those of the functions inside it."""
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    own = {name for name in code.co_names if not name.startswith("__")}
    return own.union(*map(_names_in, inner))


def _is_ours(thing: Any) -> bool:
    """Whether an object's class is one of this package's."""
    return type(thing).__module__.startswith("ttt_viz.")


def _is_users(thing: Any) -> bool:
    """Whether a module, function, class or object comes from neither Python, an installed library nor ttt_viz."""
    if isinstance(thing, SimpleNamespace):
        return True
    if isinstance(thing, ModuleType):
        name = thing.__name__
    else:
        name = (thing if isinstance(thing, FunctionType | type) else type(thing)).__module__ or "__main__"
    package = name.partition(".")[0]
    file = getattr(sys.modules.get(name), "__file__", None) or ""
    return name == "__main__" or not (package in sys.stdlib_module_names or package == "ttt_viz" or "-packages" in file)
