"""Fill a call tree by running Python code under `sys.settrace`."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any, Protocol

from .frames import file_of, is_ours_or_pythons, is_students_code, really_returned
from .leftovers import Leftovers
from .results import parts_in
from .traced import HELPER_AFTER, TracedFunction
from .tree import Call, CallTree, Site, site_at
from .variables import PLAIN, Snapshots
from .watchdog import MAX_FRAMES, TraceFunction, Watchdog

MAX_CALLS = 1_000_000  # A watched node takes many times the memory of one of our own.
SETTLED_AFTER = 150  # Calls of a function, after which its constant variables are no longer recorded.
ROOT_DEPTH = 8  # A search's root is taken to lie within so many calls of the start.
MAX_TRAIL = 1_000_000  # Lines that are remembered of the calls under way.


class Listener(Protocol):
    """A spy, which hears of each call as it is made. It knows the states, so it counts the nodes itself."""

    @property
    def is_busy(self) -> bool:
        """Whether the game's own code is running, which is no part of the search."""

    def on_call(self, call: Call, frame: FrameType) -> None: ...

    def on_line(self, frame: FrameType) -> None: ...

    def on_return(self, call: Call, frame: FrameType, returned: Any) -> bool:
        """Hear of a call's end, and say whether the call is worth keeping."""


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Make garbage collection rare. A call tree is many small objects that all stay alive, so it only takes time."""
    before = gc.get_threshold()
    gc.set_threshold(before[0] and max(before[0], 2_000_000), *before[1:])
    try:
        yield
    finally:
        gc.set_threshold(*before)


class Tracer:
    """Records one run.

    max_calls  the run is cut short after so many calls of the search, unless a spy counts the nodes
    leftovers  told of each function before it first runs; the recording is then *thorough*, with all that `check` needs
    spy        hears of every call, a library's too. No container is copied then, since it would count that as a visit.
    scorer     gives `Call.worth`, from a call's function and its frame's locals
    """

    def __init__(
        self,
        watchdog: Watchdog,
        *,
        max_calls: int = MAX_CALLS,
        leftovers: Leftovers | None = None,
        spy: Listener | None = None,
        scorer: Callable[[TracedFunction, Any], float | None] | None = None,
    ) -> None:
        self._watchdog, self._max_calls, self._leftovers = watchdog, max_calls, leftovers
        self._spy, self._scorer = spy, scorer
        self._snapshots = None if spy else Snapshots()
        self._tree = CallTree()
        self._functions: list[TracedFunction] = []
        self._by_code: dict[int, TracedFunction | None] = {}  # By the id of the code, which is slow to hash.
        self._codes: list[CodeType] = []  # Keeps their ids from being used again.

    def record(self, search: Callable[[], Any]) -> CallTree:
        """Run `search()`, and return its calls."""
        tree, watchdog = self._tree, self._watchdog
        tree.returned = watchdog.run(search, self._trace_function())
        tree.error, tree.is_cut_short = watchdog.error, watchdog.is_cut_short
        tree.functions += self._functions
        for function in self._functions:
            function.note_caches()
        tree.has_cache = any(function.caches for function in self._searching())
        tree.is_memoised = any(function.is_memoised for function in self._searching())
        return tree

    def _searching(self) -> set[TracedFunction]:
        """The functions that may be part of the search."""
        return {function for function in self._functions if function.is_counted}

    def _meet(self, frame: FrameType) -> TracedFunction | None:
        """Take note of a function at its first call. None if it is not followed."""
        code, function = frame.f_code, None
        self._codes.append(code)
        file = file_of(frame)
        if not is_students_code(file):
            self._watchdog.stop_debugger(frame)
        if is_students_code(file) or (self._spy and not is_ours_or_pythons(file)):
            function = TracedFunction(frame, self._snapshots)
            self._functions.append(function)
            if self._leftovers:
                self._leftovers.note(frame)
        self._by_code[id(code)] = function
        return function

    def _may_be_searching(self, function: TracedFunction) -> bool:
        """Whether to go on recording a function whose outermost call has just returned."""
        known = [each for each in self._functions if each.recurs]
        if not function.recurs:
            if known:
                return any(each.code in function.reach for each in known)
            return function.is_counted or bool(function.callees & self._searching())
        # It is a helper, such as a flood fill, if it runs inside a search that is well under way and never calls that.
        searching = [each for each in known if each.running > 1 and each.calls > each.running + 2]
        below = function.leads_to()
        return not searching or any(each in below or each.code in function.reach for each in known if each.running)

    def _site(self, caller: TracedFunction, frame: FrameType, between: FrameType | None) -> Site:
        """The place from which `frame` is calling. `between` is the frame between it and the callee, if any."""
        function = between and self._by_code.get(id(between.f_code))
        inline = (function.outline, between.f_lasti) if between and function and function.is_inline else None
        return site_at(caller, frame.f_lasti, inline)

    def _note_early(self, call: Call, function: TracedFunction, frame: FrameType) -> None:
        """Keep one of a function's first calls, and settle the function once there are enough."""
        function.early_calls.append(call)
        frame.f_trace_opcodes = function.outline.has_silent_loop
        if function.calls >= SETTLED_AFTER:
            function.settle(self._searching())

    def _trace_function(self) -> TraceFunction:
        """The trace function. It runs for every call and line, so it keeps what it needs in closures."""
        functions, watchdog, spy, scorer = self._by_code, self._watchdog, self._spy, self._scorer
        max_calls, thorough = self._max_calls, self._leftovers is not None and not spy
        # For each call under way: the call, its function, its frame, and where its part of `trail` begins.
        stack: list[tuple[Call, TracedFunction, FrameType, int]] = []
        trail: list[int] = []
        trails: dict[tuple[int, ...], tuple[int, ...]] = {}  # Equal trails are stored once.
        ignored: set[int] = set()

        def on_call(frame: FrameType, event: str, _: Any) -> Any:
            # Most calls are of helpers, so this much is kept as small as it can be.
            return None if id(frame.f_code) in ignored else on_other_call(frame)

        def on_other_call(frame: FrameType) -> Any:
            if spy and spy.is_busy:
                return None
            try:
                function = functions[id(frame.f_code)]
            except KeyError:
                function = self._meet(frame)
            if function is None or not function.is_recorded:
                if function and (spy or function.outline.whiles):
                    return on_helpers_event
                ignored.add(id(frame.f_code))
                return None
            local = frame.f_locals
            call = Call(function, function.snapshot(local))
            if not function.is_settled:
                self._note_early(call, function, frame)
            elif not (thorough or spy or function.needs_lines):
                frame.f_trace_lines = False
            if function.running == 1 or (function.running and not stack[-1][1].recurs):
                for _, above, _, _ in stack:
                    above.recurs = above.is_counted = True
            if len(stack) >= MAX_FRAMES:
                watchdog.stop_recursion(f"{function.name}() went {MAX_FRAMES} calls deep")
            if function.is_counted and not spy:
                watchdog.nodes += 1
                if watchdog.nodes > max_calls:
                    reason = f"It passed {max_calls:,} calls. Start later in the game, or search less deeply."
                    watchdog.stop(reason, is_cut_short=True)
            if scorer:
                call.worth = scorer(function, local)
            if stack:
                add_to_caller(call, function, frame)
            else:
                self._tree.calls.append(call)
            function.running += 1
            function.calls += 1
            stack.append((call, function, frame, len(trail)))
            if spy:
                spy.on_call(call, frame)
            return on_event

        def add_to_caller(call: Call, function: TracedFunction, frame: FrameType) -> None:
            parent, caller, outer, _ = stack[-1]
            back, offset = frame.f_back, outer.f_lasti
            key = offset if back is outer or not back else (offset, id(back.f_code), back.f_lasti)
            if (site := caller.sites.get(key)) is None:
                site = caller.sites[key] = self._site(caller, outer, None if back is outer else back)
            call.site = site
            site.callees.add(function)
            parent.children.append(call)
            trail.append(~offset)
            if spy:
                return
            if site.items_in:
                try:
                    items = site.items_in((back if back and site.is_inline else outer).f_locals)
                    call.items = (items,) if site.has_one_item else items
                except KeyError:  # It has deleted one.
                    call.items = (None,) * len(site.loop_variables)
            elif not function.running and function.code.co_argcount:
                first = 1 if function.code.co_argcount > 1 and "self" in frame.f_locals else 0
                call.items = (frame.f_locals[function.code.co_varnames[first]],)
            if function.is_counted and (thorough or (caller.running == 1 and len(stack) < ROOT_DEPTH)):
                call.context = {**outer.f_locals, **(back.f_locals if back and site.is_inline else {})}
                if parent.held is None:
                    parent.held = caller.numbers_in(call.context)

        def on_helpers_event(frame: FrameType, event: str, _: Any) -> Any:
            if spy:
                spy.on_line(frame)
            watchdog.on_line(frame)
            return on_helpers_event

        def on_event(frame: FrameType, event: str, returned: Any) -> Any:
            if event == "line":
                trail.append(frame.f_lasti)
                if spy:
                    on_helpers_event(frame, event, returned)
                if len(trail) > MAX_TRAIL:
                    del trail[stack[-1][3] :]
                    watchdog.look_for_progress(frame)
            elif event == "return" and stack[-1][2] is frame:
                call, function, _, start = stack.pop()
                function.running -= 1
                trail.append(frame.f_lasti)
                own = tuple(trail[start:])
                call.trail = trails.setdefault(own, own)
                del trail[start:]
                if type(returned) in PLAIN:
                    call.parts = (returned,) if returned is not None or really_returned(frame) else None
                else:
                    call.parts, names = parts_in(returned)
                    if names:
                        function.part_names[len(names)] = names
                if spy:
                    if not spy.on_return(call, frame, returned) and not call.children and stack:
                        stack[-1][0].children.pop()
                elif thorough or not function.running:
                    call.after = function.snapshot(frame.f_locals)
                    if not function.running:
                        call.returned = returned
                        if function.calls >= function.next_review:
                            function.next_review = function.calls + HELPER_AFTER
                            function.is_recorded = self._may_be_searching(function)
            elif event == "opcode":
                watchdog.on_line(frame)
            return on_event

        return on_call
