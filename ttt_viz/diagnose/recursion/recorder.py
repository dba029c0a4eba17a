"""Record the calls of a student's functions through `sys.settrace`."""

import gc
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

from ..hooks import (
    MAX_FRAMES,
    MAX_IDLE_SECONDS,
    RetracingError,
    endless_loop,
    endless_recursion,
    has_silent_loop,
    is_students_code,
    really_returned,
    tracing,
)
from ..leftovers import Leftovers
from ..running import error_sentence
from ..visits import Halted
from .calls import HELPER_AFTER, Call, Function, Site, numbers_in, parts_in
from .variables import PLAIN, Snapshots

SETTLED_AFTER = 150  # Calls of a function, after which its constant variables are no longer recorded.
ROOT_DEPTH = 8  # A search's root is taken to lie within so many calls of the start.
MAX_TRAIL = 1_000_000  # Lines that are remembered of the calls under way.


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Make garbage collection rare. A recording is many small objects that all stay alive, so it only takes time."""
    before = gc.get_threshold()
    gc.set_threshold(before[0] and max(before[0], 2_000_000), *before[1:])
    try:
        yield
    finally:
        gc.set_threshold(*before)


class Recording:
    """One run of `search()`, as a tree of calls. With `leftovers` it is *thorough*, and notes what `check` needs."""

    def __init__(self, search: Callable[[], Any], max_calls: int, leftovers: Leftovers | None = None) -> None:
        self.functions: list[Function] = []  # In the order in which they were first called.
        self._by_code: dict[int, Function | None] = {}  # By the id of the code, which is slow to hash.
        self.calls: list[Call] = []  # The outermost calls.
        self.error = ""
        self.is_cut_short = False  # Whether `max_calls` ended it, through no fault of its own.
        self.returned: Any = None
        self._codes: list[CodeType] = []  # Keeps their ids from being used again.
        self._max_calls, self._leftovers, self._snapshots = max_calls, leftovers, Snapshots()
        self._frames: list[FrameType] = []
        self._is_on = True
        self._on_call, self._on_event = self._tracers(thorough=leftovers is not None)
        try:
            with tracing(self._on_call):
                try:
                    self.returned = search()
                finally:
                    self._is_on = False
        except Halted:
            pass
        except (Exception, SystemExit) as error:
            self.error = self.error or error_sentence(error)
        finally:
            self._frames.clear()
        for function in self.functions:
            function.note_caches()
        self.has_cache = any(function.caches for function in self.functions if function.is_counted)
        # Under functools.cache, some recursive calls may have been answered without running, which cannot be seen.
        self.is_memoised = any(function.is_memoised and function.is_counted for function in self.functions)

    def _meet(self, frame: FrameType) -> Function | None:
        """Take note of a function at its first call. None if it is not the student's."""
        code = frame.f_code
        self._codes.append(code)
        function = self._by_code[id(code)] = (
            Function(frame, self._snapshots) if is_students_code(code.co_filename) else None
        )
        if function:
            self.functions.append(function)
            if self._leftovers:
                self._leftovers.note(frame)
        return function

    def _may_be_searching(self, function: Function) -> bool:
        """Whether to go on recording a function whose outermost call has just returned."""
        known = [each for each in self.functions if each.recurs]
        if not function.recurs:
            if known:
                return any(each.code in function.reach for each in known)
            return function.is_counted or any(callee.is_counted for callee in function.callees)
        # It is a helper, such as a flood fill, if it runs inside a search that is well under way and never calls that.
        searching = [each for each in known if each.running > 1 and each.calls > each.running + 2]
        below = function.leads_to()
        return not searching or any(each in below or each.code in function.reach for each in known if each.running)

    def _why_too_many(self, function: Function, depth: int) -> str:
        """The reason to stop at this call: the recursion is too deep, or the run too long."""
        if depth >= MAX_FRAMES:
            return endless_recursion(function.name)
        self.is_cut_short = not self.error or self.is_cut_short
        return f"It passed {self._max_calls:,} calls. Start later in the game, or search less deeply."

    def _stop(self, reason: str) -> None:
        self.error = self.error or reason
        raise RetracingError(self._rearm)

    def _rearm(self) -> None:
        """Install the trace functions again, since Python removes them when one raises."""
        if self._is_on:
            sys.settrace(self._on_call)
            for frame in self._frames:
                frame.f_trace = self._on_event

    def _site(self, caller: Function, frame: FrameType, inline: FrameType | None) -> Site:
        """The place from which `frame` is calling. `inline` is the frame in between, if there is one."""
        function = inline and self._by_code.get(id(inline.f_code))
        if inline and function and function.is_inline:
            return Site(caller, frame.f_lasti, function, inline.f_lasti)
        return Site(caller, frame.f_lasti, None, 0)

    def _note_early(self, call: Call, frame: FrameType) -> None:
        """Keep one of a function's first calls, and settle the function once there are enough."""
        function = call.function
        function.early_calls.append(call)
        frame.f_trace_opcodes = bool(function.outline.whiles) and has_silent_loop(function.code)
        if function.calls >= SETTLED_AFTER:
            function.settle()

    def _tracers(self, thorough: bool) -> tuple[Callable[..., Any], Callable[..., Any]]:
        """The two trace functions. They run for every call and line, so they keep what they need in closures."""
        functions, frames, max_calls = self._by_code, self._frames, self._max_calls
        stack: list[Call] = []  # The calls under way.
        starts: list[int] = []  # For each call under way, where its part of `trail` begins.
        trail: list[int] = []
        trails: dict[tuple[int, ...], tuple[int, ...]] = {}  # Equal trails are stored once.
        ignored: set[int] = set()
        made = lines = 0
        progress = (0, time.monotonic())

        def look_for_progress(frame: FrameType) -> None:
            nonlocal progress
            if made != progress[0]:
                progress = made, time.monotonic()
            elif self.error or time.monotonic() - progress[1] > MAX_IDLE_SECONDS:
                self._stop(endless_loop(frame))

        def on_helpers_event(frame: FrameType, event: str, _: Any) -> Any:
            nonlocal lines
            lines += 1
            if not lines % 10_000:
                look_for_progress(frame)
            return on_helpers_event

        def on_call(frame: FrameType, event: str, _: Any) -> Any:
            # Most calls are of helpers, so this much is kept as small as it can be.
            return None if id(frame.f_code) in ignored else on_other_call(frame)

        def on_other_call(frame: FrameType) -> Any:
            nonlocal made
            try:
                function = functions[id(frame.f_code)]
            except KeyError:
                function = self._meet(frame)
            if function is None or not function.is_recorded:
                if function and function.outline.whiles:
                    return on_helpers_event
                ignored.add(id(frame.f_code))
                return None
            local = frame.f_locals
            call = Call(function, function.snapshot(local))
            if not function.is_settled:
                self._note_early(call, frame)
            elif not (thorough or function.needs_lines):
                frame.f_trace_lines = False
            if function.running == 1 or (function.running and not stack[-1].function.recurs):
                for above in stack:
                    above.function.recurs = above.function.is_counted = True
            if function.is_counted:
                made += 1
                if made > max_calls or len(stack) >= MAX_FRAMES or self.error:
                    self._stop(self._why_too_many(function, len(stack)))
            if stack:
                parent, outer, back = stack[-1], frames[-1], frame.f_back
                caller, offset = parent.function, outer.f_lasti
                key = offset if back is outer or not back else (offset, id(back.f_code), back.f_lasti)
                if (site := caller.sites.get(key)) is None:
                    site = caller.sites[key] = self._site(caller, outer, None if back is outer else back)
                call.site = site
                if site.items_in:
                    try:
                        items = site.items_in((back if back and site.is_inline else outer).f_locals)
                        call.items = (items,) if site.has_one_item else items
                    except KeyError:  # It has deleted one.
                        call.items = (None,) * len(site.loop_variables)
                elif not function.running and function.code.co_argcount:
                    first = 1 if function.code.co_argcount > 1 and "self" in local else 0
                    call.items = (local[function.code.co_varnames[first]],)
                if function.is_counted and (thorough or (caller.running == 1 and len(stack) < ROOT_DEPTH)):
                    call.context = {**outer.f_locals, **(back.f_locals if back and site.is_inline else {})}
                    if parent.held is None:
                        parent.held = numbers_in(caller, call.context)
                trail.append(~offset)
                parent.children.append(call)
                site.callees.add(function)
            else:
                self.calls.append(call)
            function.running += 1
            function.calls += 1
            stack.append(call)
            starts.append(len(trail))
            frames.append(frame)
            return on_event

        def on_event(frame: FrameType, event: str, returned: Any) -> Any:
            if event == "line":
                trail.append(frame.f_lasti)
                if len(trail) > MAX_TRAIL:
                    del trail[starts[-1] :]
                    look_for_progress(frame)
            elif event == "return" and frames[-1] is frame:
                call, start = stack.pop(), starts.pop()
                frames.pop()
                function = call.function
                function.running -= 1
                trail.append(frame.f_lasti)
                own = tuple(trail[start:])
                call.trail = trails.setdefault(own, own)
                del trail[start:]
                if type(returned) in PLAIN:
                    call.parts = (returned,) if returned is not None or really_returned(frame, None) else None
                else:
                    call.parts, names = parts_in(returned)
                    if names:
                        function.part_names[len(names)] = names
                if thorough or not function.running:
                    call.after = function.snapshot(frame.f_locals)
                if not function.running:
                    call.returned = returned
                    if function.calls >= function.next_review:
                        function.next_review = function.calls + HELPER_AFTER
                        function.is_recorded = self._may_be_searching(function)
            elif event == "opcode":
                on_helpers_event(frame, event, returned)
            return on_event

        return on_call, on_event
