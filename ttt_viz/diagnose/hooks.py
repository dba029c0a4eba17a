"""See a student's calls and returns through `sys.settrace`, and stop a function that never ends."""

import dis
import inspect
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from types import CodeType, FrameType, FunctionType
from typing import Any

from ..core.game import Window
from .built_in import arguments_of, tell
from .cases import LARGEST
from .forms import Handle
from .leftovers import Leftovers
from .lists import LoggedList
from .reading import is_value, parts_of
from .recursion.bytecode import names_in
from .visits import NOWHERE, NUMBERS, Call, Cursor, Halted, Log, Visit, equal

# These names could mean anything, so they count as α and β only once they hold a wide window (see `is_wide`).
VAGUE_NAMES = (("a", "b"), ("A", "B"), ("lo", "hi"), ("low", "high"), ("lower", "upper"))
WINDOW_NAMES = (
    *(("alpha", "beta"), ("α", "β"), ("alfa", "beta"), ("Alpha", "Beta"), ("alpha_", "beta_"), ("_alpha", "_beta")),
    *VAGUE_NAMES,
)
# Where states are numbers, these parameters would be taken for one whenever they happened to be equal to it.
NOT_STATES = {
    *("depth", "d", "ply", "level", "limit", "move", "action", "player", "color", "colour", "sign", "turn"),
    *("i", "idx", "index", "nodeIndex", "node_index"),
}
MAX_FRAMES = 700
MAX_IDLE_SECONDS = 10
RETURNS = {dis.opmap[name] for name in ("RETURN_VALUE", "RETURN_CONST") if name in dis.opmap}
COMPREHENSIONS = ("<listcomp>", "<dictcomp>", "<setcomp>")  # Functions of their own until Python 3.12.
OURS = (os.path.dirname(os.path.dirname(__file__)) + os.sep, "<frozen ")
STANDARD = os.path.dirname(os.__file__) + os.sep


@cache
def is_students(filename: str) -> bool:
    """Whether the code in this file is neither ours nor Python's own."""
    standard = filename.startswith(STANDARD) and "-packages" not in filename
    return not (standard or filename.startswith(OURS))


@cache
def spins(code: CodeType) -> bool:
    """Whether it holds `while True: pass` on one line. Python 3.11 reports no lines from that loop."""
    jumps = (step for step in dis.get_instructions(code) if step.opname == "JUMP_BACKWARD")
    return any(jump.argval == jump.offset for jump in jumps)


def returns(frame: FrameType, returned: Any) -> bool:
    """Whether the frame really returned. Tracing also reports a return of None when an exception ends a frame."""
    return returned is not None or frame.f_code.co_code[frame.f_lasti] in RETURNS


def reach_of(frame: FrameType) -> list[CodeType]:
    """The functions that this one leads to by name. A search of one ply names itself, but never makes that call."""
    local, reached = frame.f_locals, [frame.f_code]
    owners = [base for name in frame.f_code.co_varnames[:1] if name in local for base in type(local[name]).__mro__]
    found: list[CodeType] = []
    for code in reached:
        for name in dict.fromkeys(names_in(code)):
            thing = local.get(name) if name in frame.f_code.co_freevars else frame.f_globals.get(name)
            for each in (thing, *(vars(owner).get(name) for owner in owners)):
                each = getattr(each, "__wrapped__", each) if inspect.isroutine(each) else None
                if isinstance(each, FunctionType) and is_students(each.__code__.co_filename):
                    reached += [] if each.__code__ in reached else [each.__code__]
                    found.append(each.__code__)
    return found


def is_memoised(frame: FrameType) -> bool:
    """Whether the function in this frame stands behind functools.cache."""
    name, variables = frame.f_code.co_name, frame.f_locals
    selves = variables.get(name), frame.f_globals.get(name), getattr(type(variables.get("self")), name, None)
    return any(hasattr(itself, "cache_info") for itself in selves if callable(itself))


@contextmanager
def tracing(on_call: Callable[[FrameType, str, Any], Any]) -> Iterator[None]:
    """Trace this thread, and afterwards give it back to any debugger or coverage tool that had it."""
    before, limit = sys.gettrace(), sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 4 * MAX_FRAMES))  # So that our own limit is met first.
    try:
        sys.settrace(on_call)
        yield
    finally:
        sys.settrace(before)
        sys.setrecursionlimit(limit)


class Function:
    """What we have learnt of one function's parameters."""

    def __init__(self, frame: FrameType, window_in: Callable[[Any], tuple[str, str] | None]) -> None:
        code, variables = frame.f_code, frame.f_locals
        named = code.co_argcount + code.co_kwonlyargcount
        self.plain = not (code.co_flags & inspect.CO_GENERATOR or code.co_name in COMPREHENSIONS)
        self.named = not code.co_name.startswith(("<", "__"))
        self.spins, self.is_recursive = spins(code), code in reach_of(frame)
        self.rest = code.co_varnames[named] if code.co_flags & inspect.CO_VARARGS else None
        # A lambda's free variables hold the window of the parent node, so they are ignored.
        visible = code.co_varnames[:named] + (() if code.co_name == "<lambda>" else code.co_freevars)
        self.window = window_in({name: variables.get(name) for name in visible})
        self.takes_window = bool(self.window and set(self.window) & set(code.co_varnames[:named]))
        self.global_window = window_in({n: frame.f_globals[n] for n in code.co_names if n in frame.f_globals})
        skipped = {*NOT_STATES, *(self.window or ())}
        self.candidates = [name for name in code.co_varnames[:named] if name not in skipped]


def read_window(variables: Any, names: tuple[str, str] | None) -> Window | None:
    """(α, β), if these variables hold two numbers."""
    if names and is_value(alpha := variables.get(names[0])) and is_value(beta := variables.get(names[1])):
        return alpha, beta
    return None


def is_wide(window: Window | None) -> bool:
    """Whether a search could start with this: (−1, 1), (−1000, 1000) or (0, ∞), but not a depth and a turn."""
    return window is not None and (-window[0] == window[1] > 0 or max(map(abs, window)) > LARGEST)


class Hooks:
    """Tells a `Log` what the student's functions do."""

    def __init__(
        self,
        log: Log,
        window_names: tuple[str, str] | None,
        patience: int,
        leftovers: Leftovers | None,
        bystanders: frozenset[CodeType] = frozenset(),
        rules: dict[CodeType, str] | None = None,
    ) -> None:
        self.rules = rules or {}  # The game's own functions, where the search may call them directly.
        self.log, self.leftovers, self.bystanders = log, leftovers, bystanders
        self.names = (window_names,) if window_names else WINDOW_NAMES
        self.doubted = set(() if window_names else VAGUE_NAMES)
        self.patience = patience  # How many lines may run without a new node.
        self.functions: dict[CodeType, Function] = {}
        self.stack: list[tuple[FrameType, Visit | None, Call | None]] = []
        self.active = False
        self._lines, self._due = 0, 1_000
        self._progress = (0, 0, time.monotonic())  # The nodes, lines and time when a node was last new.
        log.on_first_child = self._adopt_root_loop

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Watch the functions that are called meanwhile."""
        self.active = True
        try:
            with tracing(self._on_call):
                try:
                    yield
                finally:
                    self.active = False
        finally:
            self.stack.clear()
            self.log.fetch = None

    def _on_call(self, frame: FrameType, event: str, _: Any) -> Any:
        code = frame.f_code
        if self.log.busy or not is_students(code.co_filename):
            return None
        if code in self.rules:
            return self._on_rule(frame)
        function = self.functions.get(code) or self._meet(frame)
        if len(self.stack) >= MAX_FRAMES:
            self._stop(f"{code.co_name}() went {MAX_FRAMES} calls deep: the recursion seems to have no end.")
        visit = call = None
        self.log.aside += code in self.bystanders
        if function.plain and not self.log.aside and (place := self._place(function, variables := frame.f_locals)):
            window = read_window(variables, function.window)
            call = Call(code, window or read_window(frame.f_globals, function.global_window), function.takes_window)
            call.window_names = function.window
            try:
                visit = self.log.begin(place, call)
            except Halted:
                self._stop(self.log.reason)
        if not self.log.descends and function.plain:
            self._note_recursion(code, function, visit)
        self.stack.append((frame, visit, call))
        if function.spins:
            frame.f_trace_opcodes = True
        return self._on_event

    def _note_recursion(self, code: CodeType, function: Function, visit: Visit | None) -> None:
        log, recurs = self.log, any(frame.f_code is code for frame, _, _ in self.stack[-4:])
        if recurs or function.is_recursive:
            log.recursive.add(code)
            log.recursed |= recurs
            # Any small number among the arguments may happen to equal a leaf of nested lists.
            log.descends = bool(visit and visit.parent and (isinstance(visit.state, list) or not log.children_of))

    def _on_event(self, frame: FrameType, event: str, returned: Any) -> Any:
        if event == "line" or event == "opcode":
            self._lines += 1
            if (fetch := self.log.fetch) and frame is fetch.frame and frame.f_lineno in fetch.lines:
                fetch.visit.unused, self.log.fetch = False, None
            if self._lines >= self._due:
                self._look_for_progress(frame)
        elif event == "return" and self.stack and self.stack[-1][0] is frame:
            _, visit, call = self.stack.pop()
            self.log.aside -= frame.f_code in self.bystanders
            if visit and call:
                if finished := returns(frame, returned):
                    call.parts, call.line = parts_of(returned), frame.f_lineno
                self.log.end(visit, finished)
        return self._on_event

    def _on_rule(self, frame: FrameType) -> Any:
        arguments = arguments_of(frame)

        def on_event(frame: FrameType, event: str, answer: Any) -> Any:
            if event == "return":
                self.log.busy = False
                try:
                    if returns(frame, answer):
                        tell(self.log, self.rules[frame.f_code], arguments, answer)
                except Halted:
                    self._stop(self.log.reason)
            return on_event

        self.log.busy, frame.f_trace_lines = True, False
        return on_event

    def _meet(self, frame: FrameType) -> Function:
        code = frame.f_code
        if self.leftovers:
            self.leftovers.note(frame)
        self.log.memoised |= is_memoised(frame)
        function = self.functions[code] = Function(frame, self._window_in)
        return function

    def _window_in(self, variables: Any) -> tuple[str, str] | None:
        """Which two of these variables are α and β."""
        for pair in self.names:
            if pair[0] in variables and pair[1] in variables:
                if is_wide(read_window(variables, pair)):
                    self.doubted.discard(pair)
                if pair not in self.doubted:
                    return pair
        return None

    def _place(self, function: Function, variables: Any) -> Cursor | None:
        """Which argument is a state, and where it belongs."""
        log = self.log
        found: list[tuple[bool, int, int, str, Cursor]] = []
        arguments = [(name, variables[name]) for name in function.candidates]
        if function.rest:
            arguments += [("", argument) for argument in variables[function.rest]]
        for name, argument in arguments:
            if isinstance(argument, Handle):
                argument = argument._state
            elif isinstance(argument, LoggedList):
                argument = argument.original
            place = log.find(argument)
            if not (place or log.children_of) and type(argument) is type(log.root.state):
                place = log.find(argument, equal)
            if place:
                found.append((type(argument) in NUMBERS, place[0], len(found), name, place))
        if not found:  # Make and undo need no argument: the function may use `self.board`, or a global.
            return log.find(log.moved_to) if log.moved_to is not NOWHERE and function.named else None
        *_, name, place = min(found)
        if name and (place[2] or place[1].parent):  # A match below the root settles which parameter holds the state.
            function.candidates = [name]
        return place

    def _adopt_root_loop(self) -> None:
        """Count the innermost named function as the root's call, if the root has none yet.

        The loop over the root's moves is often in a function that is given the game and no state.
        """
        if self.log.root.open:
            return
        for index, (frame, _, _) in reversed(list(enumerate(self.stack))):
            if not frame.f_code.co_name.startswith("<"):
                call = Call(frame.f_code, read_window(frame.f_locals, self.names[0]))
                self.stack[index] = frame, self.log.begin((0, self.log.root, None), call), call
                return

    def _look_for_progress(self, frame: FrameType) -> None:
        nodes, lines, since = self._progress
        if self.log.reason:
            self._stop(self.log.reason)
        elif self.log.nodes != nodes:
            self._progress = self.log.nodes, self._lines, time.monotonic()
        elif self._lines - lines > self.patience or time.monotonic() - since > MAX_IDLE_SECONDS:
            where = f"{frame.f_code.co_name}(), near line {frame.f_lineno}"
            self._stop(f"It seems to be in an endless loop in {where}: it ran on without reaching a new node.")
        self._due = self._lines + 200

    def _stop(self, reason: str) -> None:
        self.log.reason, self._due = self.log.reason or reason, 0
        raise Insistent(self._rearm)

    def _rearm(self) -> None:
        if self.active:
            sys.settrace(self._on_call)
            for frame, _, _ in self.stack:
                frame.f_trace = self._on_event


class Insistent(Halted):
    """A Halted that reinstalls the trace function when it is discarded.

    Python removes a trace function that raises. If a bare `except:` in the student's code then swallowed the exception,
    nothing could stop that code any more.
    """

    def __init__(self, rearm: Callable[[], None]) -> None:
        self.rearm = rearm

    def __del__(self) -> None:
        self.rearm()
