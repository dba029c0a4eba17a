"""Record the calls of a student's functions through `sys.settrace`."""

import inspect
import sys
import time
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from ..hooks import (
    COMPREHENSIONS,
    MAX_FRAMES,
    MAX_IDLE_SECONDS,
    Insistent,
    is_memoised,
    is_students,
    reach_of,
    returns,
    spins,
    tracing,
)
from ..leftovers import Leftovers
from ..reading import is_value
from ..running import error_sentence
from ..visits import Halted
from .bytecode import outline_of
from .variables import PLAIN, Snapshots, Variable, attributes_of, variables_in

HELPER_AFTER = 30  # A function that has led to no recursion in this many calls is no longer recorded.
SETTLED_AFTER = 200  # A list that has not changed in this many calls is no longer copied.
MAX_TRAIL = 1_000_000
MAX_PARTS = 8


class Function:
    """One of the student's functions."""

    def __init__(self, frame: FrameType) -> None:
        self.code = code = frame.f_code
        self.name, self.outline = code.co_name, outline_of(code)
        self.is_inline = bool(code.co_flags & inspect.CO_GENERATOR) or code.co_name in COMPREHENSIONS
        self.is_recorded = not self.is_inline and (code.co_name == "__call__" or not code.co_name.startswith("__"))
        self.variables: list[Variable] = variables_in(frame) if self.is_recorded else []
        self.readers = [variable.read for variable in self.variables]
        self.reach = reach_of(frame) if self.is_recorded else []
        self.is_memoised = is_memoised(frame)
        self.callees: set[Function] = set()
        self.running = self.calls = 0
        self.recurs = False  # It was running while some function was called from within itself.
        self.is_counted = code in self.reach
        self.part_names: dict[int, tuple[str, ...]] = {}  # By the number of parts, for results that name them.
        self.sites: dict[Any, Site] = {}
        self.early_calls: list[Call] = []
        self.first: tuple[Any, ...] = ()  # The variables at its first call.
        found = (_read(variable.read, frame.f_locals) for variable in self.variables)
        self.tables = {index: (table, len(table)) for index, table in enumerate(found) if isinstance(table, dict)}
        self.caches: set[int] = set()  # The indices of the dicts among its variables that grew.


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


class Call:
    """One call."""

    __slots__ = ("after", "before", "children", "function", "held", "items", "parts", "returned", "site", "trail")

    def __init__(self, function: Function, before: tuple[Any, ...]) -> None:
        self.function = function
        self.before = before  # A snapshot of each of the function's variables.
        self.after: tuple[Any, ...] = ()  # The same on returning, if the recorder is thorough or the call outermost.
        self.children: list[Call] = []
        self.site: Site | None = None
        self.items: tuple[Any, ...] = ()  # The caller's loop variables, or else the first argument.
        self.parts: tuple[Any, ...] | None = None  # What it returned; None if it did not.
        self.returned: Any = None  # The result itself, if the call is outermost.
        self.trail: tuple[int, ...] = ()  # The offset of each line that it ran, and the complement (~) of each call's.
        self.held: dict[str, tuple[Any, ...]] | None = None  # Its own numbers at its first call, if thorough.


def _read(read: Callable[[Any], Any], variables: Any) -> Any:
    try:
        return read(variables)
    except (AttributeError, LookupError, TypeError):  # This time the variable holds another kind of thing.
        return None


def _constantly(thing: Any) -> Callable[[Any], Any]:
    return lambda _: thing


def _numbers_in(frame: FrameType) -> dict[str, tuple[Any, ...]]:
    """The numbers in a frame's own variables, such as the value that its best starts at."""
    code, local = frame.f_code, frame.f_locals
    own = (name for name in (*code.co_varnames, *code.co_cellvars) if name in local)
    return {name: numbers for name in own if (numbers := tuple(filter(is_value, _parts(local[name])[0])))}


def _parts(returned: Any) -> tuple[tuple[Any, ...], tuple[str, ...]]:
    """A result as a tuple, which is a copy, and the names of its parts if it has any."""
    named = dict(returned) if isinstance(returned, dict) else attributes_of(returned)
    if named and len(named) <= 4 * MAX_PARTS:
        return tuple(named.values()), tuple(map(str, named))
    if isinstance(returned, tuple | list) and 0 < len(returned) <= MAX_PARTS:
        return tuple(returned), ()
    return (returned,), ()


class Recording:
    """One run of `search()`. A thorough one also notes what `check` needs."""

    def __init__(self, search: Callable[[], Any], max_calls: int, leftovers: Leftovers | None = None) -> None:
        self.functions: list[Function] = []  # In the order in which they were first called.
        self._by_code: dict[int, Function | None] = {}  # By the id of the code, which is slow to hash.
        self.calls: list[Call] = []  # Those that nothing recorded has made.
        self.error = ""
        self.is_cut_short = False  # By max_calls, through no fault of its own.
        self.returned: Any = None
        self._codes: list[CodeType] = []  # Keeps their ids from being used again.
        self._max_calls, self._leftovers, self._snapshots = max_calls, leftovers, Snapshots()
        self._frames: list[FrameType] = []
        self._is_on = True
        self._on_call, self._on_event = self._tracers(thorough=leftovers is not None)
        try:
            with tracing(self._on_call):
                self.returned = search()
        except Halted:
            pass
        except (Exception, SystemExit) as error:
            self.error = self.error or error_sentence(error)
        finally:
            self._is_on = False
            self._frames.clear()
        for function in self.functions:
            function.caches = {index for index, (table, size) in function.tables.items() if len(table) > size}
        self.has_cache = any(function.caches for function in self.functions if function.is_counted)
        # Then some recursive calls may have been answered without running, which cannot be seen.
        self.is_memoised = any(function.is_memoised and function.is_counted for function in self.functions)

    def _meet(self, frame: FrameType) -> Function | None:
        self._codes.append(code := frame.f_code)
        function = self._by_code[id(code)] = Function(frame) if is_students(code.co_filename) else None
        self.functions += [function] if function else []
        if function and self._leftovers:
            self._leftovers.note(frame)
        return function

    def _may_be_searching(self, function: Function) -> bool:
        """Whether a function that has led to no recursion so far names one that has, or names one that might."""
        known = [each.code for each in self.functions if each.recurs]
        if known:
            return any(code in known for code in function.reach)
        return function.is_counted or any(callee.is_counted for callee in function.callees)

    def _why_too_many(self, function: Function, depth: int) -> str:
        if depth >= MAX_FRAMES:
            return f"{function.name}() went {MAX_FRAMES} calls deep: the recursion seems to have no end."
        self.is_cut_short = not self.error or self.is_cut_short
        return f"It passed {self._max_calls:,} calls. Start later in the game, or search less deeply."

    def _stop(self, reason: str) -> None:
        self.error = self.error or reason
        raise Insistent(self._rearm)

    def _rearm(self) -> None:
        if self._is_on:
            sys.settrace(self._on_call)
            for frame in self._frames:
                frame.f_trace = self._on_event

    def _snapshot(self, function: Function, local: Any) -> tuple[Any, ...]:
        try:
            things = [read(local) for read in function.readers]
        except (AttributeError, LookupError, TypeError):
            things = [_read(read, local) for read in function.readers]
        copy = self._snapshots.of
        return tuple([thing if type(thing) in PLAIN else copy(thing) for thing in things])

    def _settle(self, function: Function) -> None:
        """Stop copying the containers that are constants, and forget them."""
        for index, column in enumerate(zip(*(call.before for call in function.early_calls), strict=True)):
            if isinstance(column[0], tuple | frozenset) and all(each is column[0] for each in column):
                function.readers[index] = _constantly(None)
                for call in function.early_calls:
                    call.before = (*call.before[:index], None, *call.before[index + 1 :])
        function.early_calls.clear()

    def _site(self, caller: Function, frame: FrameType, inline: FrameType | None) -> Site:
        function = inline and self._by_code.get(id(inline.f_code))
        if inline and function and function.is_inline:
            return Site(caller, frame.f_lasti, function, inline.f_lasti)
        return Site(caller, frame.f_lasti, None, 0)

    def _tracers(self, thorough: bool) -> tuple[Callable[..., Any], Callable[..., Any]]:
        """The two trace functions. They run for every call and line, so they keep what they need in closures."""
        functions, frames, snapshot = self._by_code, self._frames, self._snapshot
        stack: list[tuple[Call, int]] = []  # Each call under way, and where its part of the trail begins.
        trail: list[int] = []
        trails: dict[tuple[int, ...], tuple[int, ...]] = {}  # Equal ones are stored once.
        made = lines = 0
        progress = (0, time.monotonic())

        def look_for_progress(frame: FrameType) -> None:
            nonlocal progress
            if made != progress[0]:
                progress = made, time.monotonic()
            elif self.error or time.monotonic() - progress[1] > MAX_IDLE_SECONDS:
                where = f"{frame.f_code.co_name}(), near line {frame.f_lineno}"
                self._stop(f"It seems to be in an endless loop in {where}: it ran on without reaching a new node.")

        def on_helpers_event(frame: FrameType, event: str, _: Any) -> Any:
            nonlocal lines
            lines += 1
            if not lines % 10_000:
                look_for_progress(frame)
            return on_helpers_event

        def on_call(frame: FrameType, event: str, _: Any) -> Any:
            nonlocal made
            try:
                function = functions[id(frame.f_code)]
            except KeyError:
                function = self._meet(frame)
            if function is None:
                return None
            if not function.is_recorded:
                return on_helpers_event if function.outline.whiles else None
            local = frame.f_locals
            call = Call(function, snapshot(function, local))
            if function.calls <= SETTLED_AFTER:
                function.early_calls.append(call)
                function.first = function.early_calls[0].before
                if function.calls == SETTLED_AFTER:
                    self._settle(function)
                frame.f_trace_opcodes = bool(function.outline.whiles) and spins(function.code)
            if function.running == 1 or (function.running and not stack[-1][0].function.recurs):
                for above, _ in stack:
                    above.function.recurs = above.function.is_counted = True
            if function.is_counted:
                made += 1
                if self.error or made > self._max_calls or len(stack) >= MAX_FRAMES:
                    self._stop(self._why_too_many(function, len(stack)))
            if stack:
                parent, outer, back = stack[-1][0], frames[-1], frame.f_back
                caller, offset = parent.function, outer.f_lasti
                key = offset if back is outer or not back else (offset, id(back.f_code), back.f_lasti)
                if (site := caller.sites.get(key)) is None:
                    site = caller.sites[key] = self._site(caller, outer, None if back is outer else back)
                call.site = site
                if site.loop_variables:
                    call.items = tuple(
                        map((back if back and site.is_inline else outer).f_locals.get, site.loop_variables)
                    )
                elif not function.running and function.code.co_argcount:
                    call.items = (local[function.code.co_varnames[function.code.co_argcount > 1 and "self" in local]],)
                if thorough and parent.held is None and function.is_counted:
                    parent.held = _numbers_in(outer)
                trail.append(~offset)
                parent.children.append(call)
                caller.callees.add(function)
            else:
                self.calls.append(call)
            function.running += 1
            function.calls += 1
            stack.append((call, len(trail)))
            frames.append(frame)
            return on_event

        def on_event(frame: FrameType, event: str, returned: Any) -> Any:
            if event == "line":
                trail.append(frame.f_lasti)
                if len(trail) > MAX_TRAIL:
                    del trail[stack[-1][1] :]
                    look_for_progress(frame)
            elif event == "return":
                call, start = stack.pop()
                frames.pop()
                function = call.function
                function.running -= 1
                own = tuple(trail[start:])
                call.trail = trails.setdefault(own, own)
                del trail[start:]
                if type(returned) in PLAIN:
                    call.parts = (returned,) if returned is not None or returns(frame, None) else None
                else:
                    call.parts, names = _parts(returned)
                    if names:
                        function.part_names[len(names)] = names
                if not function.running:
                    call.returned = returned
                if thorough or not function.running:
                    call.after = snapshot(function, frame.f_locals)
                if not function.recurs and function.calls % HELPER_AFTER == 0:
                    function.is_recorded = self._may_be_searching(function)
            elif event == "opcode":
                on_helpers_event(frame, event, returned)
            return on_event

        return on_call, on_event
