"""A function while it is being traced: how to take a snapshot of its variables, and whether to go on recording it."""

import inspect
from collections.abc import Callable
from operator import itemgetter
from types import FrameType
from typing import Any

from .frames import functions_reached_from, is_memoised
from .results import is_value, parts_in
from .tree import Call, Function
from .variables import PLAIN, Snapshots, variables_in

COMPREHENSIONS = ("<listcomp>", "<dictcomp>", "<setcomp>")  # Functions of their own until Python 3.12.
HELPER_AFTER = 30  # After so many calls, a function that is no part of the search is no longer recorded.
READ_ERRORS = (AttributeError, LookupError, TypeError)  # This time, a variable holds another kind of thing.


class TracedFunction(Function):
    """A `Function` with the tracer's own notes on it. With `snapshots=None`, only its plain variables are copied."""

    def __init__(self, frame: FrameType, snapshots: Snapshots | None) -> None:
        code = frame.f_code
        self.is_inline = bool(code.co_flags & inspect.CO_GENERATOR) or code.co_name in COMPREHENSIONS
        is_special = code.co_name.startswith("__") and code.co_name.endswith("__") and code.co_name != "__call__"
        self.is_recorded = not self.is_inline and not (is_special and snapshots)
        super().__init__(code, variables_in(frame, looks_inside=bool(snapshots)) if self.is_recorded else [])
        self.reach = functions_reached_from(frame) if self.is_recorded else []
        self.is_memoised = self.is_recorded and is_memoised(frame)
        self.running = 0  # How many of its calls are under way.
        self.next_review = HELPER_AFTER  # After so many calls, it is asked again whether it is only a helper.
        self.recurs = False  # It was running while some function was called from within itself.
        self.is_counted = code in self.reach  # It may be part of the search.
        self.early_calls: list[Call] = []  # Its calls before `settle`.
        self.is_settled = False
        self.needs_lines = True  # False if the line at which a call returns tells all that its other lines would.
        self._copy = snapshots.of if snapshots else _if_number
        first = {variable.name: _read(variable.read, frame.f_locals) for variable in self.variables}
        self.first = {name: self._copy(thing) for name, thing in first.items()}
        self._tables = {name: (table, len(table)) for name, table in first.items() if isinstance(table, dict)}
        self._always_plain = [True] * len(self.variables)
        self.snapshot: Callable[[Any], tuple[Any, ...]] = self._careful_snapshot

    def _careful_snapshot(self, local: Any) -> tuple[Any, ...]:
        """A snapshot of each variable, from a frame's locals. It copes with any type, and notes which stay plain."""
        things = [_read(variable.read, local) for variable in self.variables]
        for index, thing in enumerate(things):
            if thing is None or type(thing) not in PLAIN:
                self._always_plain[index], things[index] = False, self._copy(thing)
        return tuple(things)

    def settle(self, searching: set["TracedFunction"]) -> None:
        """After many calls, forget the variables that are constants, and read the others as quickly as possible.

        `searching` has the functions that may be part of the search.
        """
        columns = zip(self.variables, zip(*(call.before for call in self.early_calls), strict=True), strict=True)
        kept = [
            index
            for index, (variable, column) in enumerate(columns)
            if any(each != column[0] for each in column)
            or (variable.is_own_argument and not isinstance(column[0], tuple))
            or (is_value(column[0]) and variable.name != "inf" and not variable.name.isupper())  # It may yet be α or β.
        ]
        for call in self.early_calls:
            call.before, call.after = (tuple(row[i] for i in kept) if row else row for row in (call.before, call.after))
        self.variables, self._always_plain = [self.variables[i] for i in kept], [self._always_plain[i] for i in kept]
        sites = {site.offset for site in self.sites.values() if site.callees & searching}
        scores_alone = any(call.route(sites).unseen for call in self.early_calls)
        self.needs_lines = scores_alone or self.outline.has_break or bool(self.outline.whiles)
        self.early_calls, self.is_settled = [], True
        readers, copy = [variable.read for variable in self.variables], self._copy
        copied = [index for index, is_plain in enumerate(self._always_plain) if not is_plain]
        are_locals = len(readers) > 1 and all(isinstance(read, itemgetter) for read in readers)
        read_all = itemgetter(*(variable.name for variable in self.variables)) if are_locals else None

        def snapshot(local: Any) -> tuple[Any, ...]:
            try:
                things = [*read_all(local)] if read_all else [read(local) for read in readers]
            except READ_ERRORS:
                return self._careful_snapshot(local)
            for index in copied:
                things[index] = copy(things[index])
            return tuple(things)

        self.snapshot = read_all if read_all and not copied else snapshot

    def note_caches(self) -> None:
        """Note which of its dicts have grown, and so may be caches. Call this when the run is over."""
        self.caches = {name for name, (table, size) in self._tables.items() if len(table) > size}

    def numbers_in(self, local: dict[str, Any]) -> dict[str, tuple[Any, ...]]:
        """The numbers in its own variables, such as the value that its best starts at."""
        code = self.code
        own = (name for name in (*code.co_varnames[code.co_argcount :], *code.co_cellvars) if name in local)
        held = {name: tuple(filter(is_value, parts_in(local[name])[0])) for name in own}
        return {name: numbers for name, numbers in held.items() if numbers}


def _if_number(thing: Any) -> Any:
    return thing if is_value(thing) else None


def _read(read: Callable[[Any], Any], variables: Any) -> Any:
    try:
        return read(variables)
    except READ_ERRORS:
        return None
