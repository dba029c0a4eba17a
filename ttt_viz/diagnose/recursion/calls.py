"""What is recorded of a run: functions, the places from which they call each other, and calls."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from operator import itemgetter
from types import FrameType
from typing import Any

from ..hooks import COMPREHENSIONS, functions_reached_from, is_memoised
from ..reading import is_value
from .bytecode import Route, outline_of
from .variables import PLAIN, Snapshots, attributes_of, variables_in

HELPER_AFTER = 30  # After so many calls, a function that is no part of the search is no longer recorded.
MAX_PARTS = 8
READ_ERRORS = (AttributeError, LookupError, TypeError)  # This time, a variable holds another kind of thing.


class Function:
    """One of the student's functions: the variables that it can see, where it calls from, and how often it has run."""

    def __init__(self, frame: FrameType, snapshots: Snapshots) -> None:
        self.code = code = frame.f_code
        self.name, self.outline = code.co_name, outline_of(code)
        self.is_inline = bool(code.co_flags & inspect.CO_GENERATOR) or code.co_name in COMPREHENSIONS
        self.is_recorded = not self.is_inline and (code.co_name == "__call__" or not code.co_name.startswith("__"))
        self.variables = variables_in(frame) if self.is_recorded else []
        self.reach = functions_reached_from(frame) if self.is_recorded else []
        self.is_memoised = self.is_recorded and is_memoised(frame)
        self.running = self.calls = 0  # How many of its calls are under way, and how many there have been.
        self.next_review = HELPER_AFTER  # After so many calls, it is asked again whether it is only a helper.
        self.recurs = False  # It was running while some function was called from within itself.
        self.is_counted = code in self.reach  # It may be part of the search.
        self.part_names: dict[int, tuple[str, ...]] = {}  # By the number of parts, for results that name them.
        self.sites: dict[Any, Site] = {}
        self.early_calls: list[Call] = []  # Its calls before `settle`.
        self.is_settled = False
        self.needs_lines = True  # False if the line at which a call returns tells all that its other lines would.
        first = {variable.name: _read(variable.read, frame.f_locals) for variable in self.variables}
        self.first = {name: snapshots.of(thing) for name, thing in first.items()}  # Its variables at its first call.
        self._tables = {name: (table, len(table)) for name, table in first.items() if isinstance(table, dict)}
        self.caches: set[str] = set()  # The dicts among its variables that grew.
        self._copy = snapshots.of
        self._always_plain = [True] * len(self.variables)
        self.snapshot: Callable[[Any], tuple[Any, ...]] = self._careful_snapshot

    def _careful_snapshot(self, local: Any) -> tuple[Any, ...]:
        """A snapshot of each variable, from a frame's locals. It copes with any type, and notes which stay plain."""
        things = [_read(variable.read, local) for variable in self.variables]
        for index, thing in enumerate(things):
            if thing is None or type(thing) not in PLAIN:
                self._always_plain[index], things[index] = False, self._copy(thing)
        return tuple(things)

    def settle(self) -> None:
        """After many calls, forget the variables that are constants, and read the others as quickly as possible."""
        columns = zip(self.variables, zip(*(call.before for call in self.early_calls), strict=True), strict=True)
        kept = [
            index
            for index, (variable, column) in enumerate(columns)
            if any(each != column[0] for each in column)
            or (variable.is_argument and "." not in variable.name and not isinstance(column[0], tuple))
            or (is_value(column[0]) and variable.name != "inf" and not variable.name.isupper())  # It may yet be α or β.
        ]
        for call in self.early_calls:
            call.before, call.after = (tuple(row[i] for i in kept) if row else row for row in (call.before, call.after))
        self.variables, self._always_plain = [self.variables[i] for i in kept], [self._always_plain[i] for i in kept]
        sites = {site.offset for site in self.sites.values() if any(callee.is_counted for callee in site.callees)}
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

    @property
    def callees(self) -> set["Function"]:
        """The functions that it has called."""
        return {callee for site in self.sites.values() for callee in site.callees}

    def note_caches(self) -> None:
        """Note which of its dicts have grown, and so may be caches. Call this when the run is over."""
        self.caches = {name for name, (table, size) in self._tables.items() if len(table) > size}

    def leads_to(self) -> set["Function"]:
        """The functions that it has called, directly or not."""
        found = list(self.callees)
        for function in found:
            found += [callee for callee in function.callees if callee not in found]
        return set(found)


class Site:
    """A place in a function from which another is called, perhaps by way of a comprehension."""

    def __init__(self, function: Function, offset: int, inline: Function | None, inline_offset: int) -> None:
        self.function, self.offset, self.line = function, offset, function.outline.line_at(offset)
        self.loops = function.outline.loops_around(offset)
        self.in_while = any(offset in loop for loop in function.outline.whiles)
        outline, at = (inline.outline, inline_offset) if inline else (function.outline, offset)
        self.is_inline = inline is not None
        self.loop_variables = tuple(dict.fromkeys(name for loop in outline.loops_around(at) for name in loop.variables))
        self.repeats = bool(self.loops or self.in_while or self.loop_variables) or function.outline.maps_on(self.line)
        self.words, self.negates = outline.words_after(at), outline.negates(at)
        # In a comprehension with a condition, a move may have been scored without a call.
        on_one_line = self.is_inline or any(loop.line == self.line for loop in self.loops)
        self.is_conditional = on_one_line and outline.branches_on(outline.line_at(at))
        self.items_in: Callable[[Any], Any] | None = itemgetter(*self.loop_variables) if self.loop_variables else None
        self.callees: set[Function] = set()
        self.has_one_item = len(self.loop_variables) == 1


@dataclass(slots=True, eq=False, repr=False)
class Call:
    """One call of one of the student's functions, with the calls that it made."""

    function: Function
    before: tuple[Any, ...]  # A snapshot of each of the function's variables.
    after: tuple[Any, ...] = ()  # The snapshots on returning, if the recording is thorough or the call outermost.
    children: list["Call"] = field(default_factory=list)
    site: Site | None = None
    items: tuple[Any, ...] = ()  # The caller's loop variables, or else the first argument.
    context: dict[str, Any] | None = None  # All the caller's variables, if thorough or near the root.
    parts: tuple[Any, ...] | None = None  # What it returned; None if it did not.
    returned: Any = None  # The result itself, if the call is outermost.
    trail: tuple[int, ...] = ()  # The offset of each line that it ran, and the complement (~) of each call's.
    held: dict[str, tuple[Any, ...]] | None = None  # The numbers in its own variables, when it first made a call.

    def route(self, sites: set[int]) -> Route:
        """What the call's trail shows, if the recursive calls are those from these offsets."""
        return self.function.outline.route([offset for offset in self.trail if offset >= 0 or ~offset in sites])


def _read(read: Callable[[Any], Any], variables: Any) -> Any:
    try:
        return read(variables)
    except READ_ERRORS:
        return None


def parts_in(returned: Any) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """A result as a tuple, which is a copy, and the names of its parts if it has any."""
    if type(returned) is not tuple and type(returned) is not list:
        named = returned if isinstance(returned, dict) else attributes_of(returned)
        if 0 < len(named) <= 4 * MAX_PARTS:
            return tuple(named.values()), tuple(named)
    if isinstance(returned, tuple | list) and 0 < len(returned) <= MAX_PARTS:
        return tuple(returned), ()
    return (returned,), ()


def numbers_in(function: Function, local: dict[str, Any]) -> dict[str, tuple[Any, ...]]:
    """The numbers in a function's own variables, such as the value that its best starts at."""
    code = function.code
    own = (name for name in (*code.co_varnames[code.co_argcount :], *code.co_cellvars) if name in local)
    held = {name: tuple(filter(is_value, parts_in(local[name])[0])) for name in own}
    return {name: numbers for name, numbers in held.items() if numbers}
