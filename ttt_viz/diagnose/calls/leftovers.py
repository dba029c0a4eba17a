"""Undo what a run leaves in global variables and attributes, so that every tree is tried afresh."""

import dis
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from functools import cache
from io import StringIO
from random import getstate, seed, setstate
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from .variables import is_array

MAX_ITEMS = 1_000  # A larger container is data, not the state of a search.
MAX_ROWS = 20  # A list of at most so many lists may be a board, so its rows are copied too.
MISSING = object()


@cache
def _assigned_globals(code: CodeType) -> set[str]:
    return {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_GLOBAL"}


class Leftovers:
    """Copies, down to a board's rows, of whatever the student's functions can reach and change."""

    def __init__(self, search: Any) -> None:
        # Each holds, by identity, a thing and what was in it: a module's globals, a container, a closure's cell.
        self.variables: dict[tuple[int, str], tuple[dict[str, Any], Any]] = {}
        self.containers: dict[int, tuple[Any, Any]] = {}
        self.cells: dict[int, tuple[Any, Any]] = {}
        self._keep(search)

    def note(self, frame: FrameType) -> None:
        """Save the globals and attributes that a function can change, before its first call runs."""
        code, names = frame.f_code, frame.f_globals
        for name in _assigned_globals(code):
            self.variables.setdefault((id(names), name), (names, names.get(name, MISSING)))
        for name in code.co_names:
            self._keep(names.get(name))
        self._keep(frame.f_locals.get("self"))

    def _keep(self, thing: Any) -> None:
        """Copy what can change in a container, an array, a function's defaults and closure, or an object."""
        if type(thing) in (list, dict, set):
            if len(thing) <= MAX_ITEMS and id(thing) not in self.containers:
                self.containers[id(thing)] = thing, thing.copy()
                if type(thing) is list and len(thing) <= MAX_ROWS:
                    for row in thing:
                        if type(row) is list:
                            self._keep(row)
        elif is_array(thing):
            if thing.size <= MAX_ITEMS and thing.flags.writeable:
                self.containers.setdefault(id(thing), (thing, thing.copy()))
        elif isinstance(thing, FunctionType):
            for default in thing.__defaults__ or ():
                self._keep(default)
            for cell in thing.__closure__ or ():
                if id(cell) not in self.cells:
                    with suppress(ValueError):  # The cell is still empty.
                        self.cells[id(cell)] = cell, cell.cell_contents
                        self._keep(cell.cell_contents)
        elif not isinstance(thing, type | ModuleType) and not type(thing).__module__.startswith("ttt_viz."):
            attributes = getattr(thing, "__dict__", None)
            if type(attributes) is dict and id(attributes) not in self.containers:
                self._keep(attributes)
                for attribute in attributes.values():
                    if type(attribute) in (list, dict, set) or is_array(attribute):
                        self._keep(attribute)

    def restore(self) -> None:
        """Put back everything that was saved."""
        for (_, name), (names, value) in self.variables.items():
            if value is MISSING:
                names.pop(name, None)
            else:
                names[name] = value
        for cell, value in self.cells.values():
            cell.cell_contents = value
        for container, saved in self.containers.values():
            if isinstance(container, list):
                container[:] = saved
            elif is_array(container):
                container[...] = saved
            else:
                remove = container.pop if isinstance(container, dict) else container.remove
                for key in [key for key in container if key not in saved]:
                    remove(key)
                container.update(saved)


@contextmanager
def on_trial(search: Callable[..., Any]) -> Iterator[Leftovers]:
    """Make a run repeatable and silent: seed `random`, discard what is printed, and restore the globals afterwards."""
    leftovers, state = Leftovers(search), getstate()
    seed(0)
    try:
        with redirect_stdout(StringIO()):
            yield leftovers
    finally:
        leftovers.restore()
        setstate(state)
