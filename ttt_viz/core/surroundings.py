"""The variables that a user's game reads outside itself: globals, closures, and attributes of other objects.

A picture is drawn by playing the recorded moves again, perhaps long after the search. By then the user may have given
such a variable another value. So it gets its old one back for as long as the drawing takes.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from .copying import data_copier

MAX_OBJECTS = 2_000  # To look through for variables.
MAX_ITEMS = 50  # A larger list or dict is taken for data, with no functions in it.
_ABSENT = object()


class _Variable(NamedTuple):
    holder: Any  # A dict of globals or of attributes, a class, or a closure's cell.
    name: str

    def get(self) -> Any:
        if isinstance(self.holder, dict | type):
            return (self.holder if isinstance(self.holder, dict) else vars(self.holder)).get(self.name, _ABSENT)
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
        copy = data_copier()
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


def _is_equal(value: Any, copied: Any) -> bool:
    with suppress(Exception):  # Arrays refuse to be compared.
        return value is copied or bool(value == copied)
    return False


def _variables_read_by(things: tuple[Any, ...]) -> list[_Variable]:
    """Follow the user's code from these things. An attribute counts if any of that code has its name."""
    waiting = list(things)
    seen: dict[int, Any] = {}
    names: set[str] = set()
    holders: list[Any] = []
    found: dict[tuple[int, str], _Variable] = {}
    while waiting and len(seen) < MAX_OBJECTS:
        thing = waiting.pop()
        variables = []
        if id(thing) not in seen:
            seen[id(thing)] = thing  # It is kept, so that nothing else can be given its id.
            waiting += _parts_of(thing)
            if isinstance(thing, FunctionType) and _is_users(thing):
                own_names = _names_in(thing.__code__)
                names |= own_names
                variables += [_Variable(thing.__globals__, name) for name in own_names]
                variables += [_Variable(cell, "cell_contents") for cell in thing.__closure__ or ()]
            elif hasattr(thing, "__dict__") and _is_users(thing):
                holders.append(thing if isinstance(thing, type) else vars(thing))
        if not waiting:
            variables += [_Variable(holder, name) for holder in holders for name in names]
        for variable in variables:
            if (id(variable.holder), variable.name) not in found and variable.get() is not _ABSENT:
                found[id(variable.holder), variable.name] = variable
                waiting.append(variable.get())
    return list(found.values())


def _parts_of(thing: Any) -> list[Any]:
    """What may lead from a thing to more of the user's code."""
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
    elif type(thing).__module__.startswith("ttt_viz."):  # A Position, an adapter or an Evaluation.
        parts += getattr(thing, "__dict__", {}).values()
    return parts


def _names_in(code: CodeType) -> set[str]:
    """The globals and attributes that code names, with those of the functions inside it."""
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    own = {name for name in code.co_names if not name.startswith("__")}
    return own.union(*map(_names_in, inner))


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
