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
from .built_in import arguments_of, log_game_call
from .cases import LARGEST
from .forms import state_behind
from .leftovers import Leftovers
from .lists import LoggedList
from .reading import is_value, parts_of
from .recursion.bytecode import names_in
from .visits import HERE, NOWHERE, NUMBERS, Halted, Log, Place, StateCall, Visit, equal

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
def is_students_code(filename: str) -> bool:
    """Whether the code in this file is neither ours nor Python's own."""
    standard = filename.startswith(STANDARD) and "-packages" not in filename
    return not (standard or filename.startswith(OURS))


@cache
def has_silent_loop(code: CodeType) -> bool:
    """Whether the code has `while True: pass` on one line. Python 3.11 reports no lines from that loop."""
    jumps = (step for step in dis.get_instructions(code) if step.opname == "JUMP_BACKWARD")
    return any(jump.argval == jump.offset for jump in jumps)


def really_returned(frame: FrameType, returned: Any) -> bool:
    """Whether the frame really returned. Tracing also reports a return of None when an exception ends a frame."""
    return returned is not None or frame.f_code.co_code[frame.f_lasti] in RETURNS


def functions_reached_from(frame: FrameType) -> list[CodeType]:
    """The student's functions that this frame's code leads to by name, whether or not the calls are ever made."""
    local, reached = frame.f_locals, [frame.f_code]
    owners = [base for name in frame.f_code.co_varnames[:1] if name in local for base in type(local[name]).__mro__]
    found: list[CodeType] = []
    for code in reached:
        for name in dict.fromkeys(names_in(code)):
            thing = local.get(name) if name in frame.f_code.co_freevars else frame.f_globals.get(name)
            for each in (thing, *(vars(owner).get(name) for owner in owners)):
                each = getattr(each, "__wrapped__", each) if inspect.isroutine(each) else None
                if isinstance(each, FunctionType) and is_students_code(each.__code__.co_filename):
                    found.append(each.__code__)
                    if each.__code__ not in reached:
                        reached.append(each.__code__)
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


def endless_recursion(name: str) -> str:
    """The reason to stop a function that has gone `MAX_FRAMES` calls deep."""
    return f"{name}() went {MAX_FRAMES} calls deep: the recursion seems to have no end."


def endless_loop(frame: FrameType) -> str:
    """The reason to stop a function that is getting nowhere in this frame."""
    where = f"{frame.f_code.co_name}(), near line {frame.f_lineno}"
    return f"It seems to be in an endless loop in {where}: it ran on without reaching a new node."


class Parameters:
    """What is known of one function's parameters: which may hold the state, and which are α and β."""

    def __init__(self, frame: FrameType, window_in: Callable[[Any], tuple[str, str] | None]) -> None:
        code, variables = frame.f_code, frame.f_locals
        named = code.co_argcount + code.co_kwonlyargcount
        self.is_ordinary = not (code.co_flags & inspect.CO_GENERATOR or code.co_name in COMPREHENSIONS)
        self.is_named = not code.co_name.startswith(("<", "__"))
        self.has_silent_loop = has_silent_loop(code)
        self.is_recursive = code in functions_reached_from(frame)
        self.rest = code.co_varnames[named] if code.co_flags & inspect.CO_VARARGS else None  # The name of its *args.
        # A lambda's free variables hold the window of the parent node, so they are ignored.
        visible = code.co_varnames[:named] + (() if code.co_name == "<lambda>" else code.co_freevars)
        self.window = window_in({name: variables.get(name) for name in visible})
        self.takes_window = bool(self.window and set(self.window) & set(code.co_varnames[:named]))
        self.global_window = window_in({n: frame.f_globals[n] for n in code.co_names if n in frame.f_globals})
        skipped = {*NOT_STATES, *(self.window or ())}
        # The parameters that may hold the state.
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
    """The trace functions that tell a `Log` what the student's functions do, and stop them if they never end."""

    def __init__(
        self,
        log: Log,
        window_names: tuple[str, str] | None,
        max_idle_lines: int,
        leftovers: Leftovers | None,
        bystanders: frozenset[CodeType] = frozenset(),
        game_functions: dict[CodeType, str] | None = None,
    ) -> None:
        self.game_functions = game_functions or {}  # The game's own functions, where the search may call them directly.
        self.log, self.leftovers, self.bystanders = log, leftovers, bystanders
        self.names = (window_names,) if window_names else WINDOW_NAMES
        self.doubted = set(() if window_names else VAGUE_NAMES)  # Names that have not held a wide window yet.
        self.max_idle_lines = max_idle_lines  # How many lines may run without a new node.
        self.functions: dict[CodeType, Parameters] = {}
        self.stack: list[tuple[FrameType, Visit | None, StateCall | None]] = []
        self.active = False
        self._lines, self._due = 0, 1_000  # How many lines have run, and at how many to look for progress.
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
        """The global trace function. If the call has a state among its arguments, it begins a visit or joins one."""
        code = frame.f_code
        if self.log.busy or not is_students_code(code.co_filename):
            return None
        if code in self.game_functions:
            return self._on_game_function(frame)
        function = self.functions.get(code) or self._meet(frame)
        if len(self.stack) >= MAX_FRAMES:
            self.log.is_too_deep = True
            self._stop(endless_recursion(code.co_name))
        visit = call = None
        self.log.aside += code in self.bystanders
        place = self._place(function, frame.f_locals) if function.is_ordinary and not self.log.aside else None
        if place:
            window = read_window(frame.f_locals, function.window)
            window = window or read_window(frame.f_globals, function.global_window)
            call = StateCall(code, window, passed=function.takes_window)
            call.window_names = function.window
            try:
                visit = self.log.begin(place, call)
            except Halted:
                self._stop(self.log.reason)
        if not self.log.descends and function.is_ordinary:
            self._note_recursion(code, function, visit)
        self.stack.append((frame, visit, call))
        if function.has_silent_loop:
            frame.f_trace_opcodes = True
        return self._on_event

    def _note_recursion(self, code: CodeType, function: Parameters, visit: Visit | None) -> None:
        """Note whether this function is recursive, and whether it has been handed a state below the root."""
        log, recurs = self.log, any(frame.f_code is code for frame, _, _ in self.stack[-4:])
        if recurs or function.is_recursive:
            log.recursive.add(code)
            log.recursed |= recurs
            # Any small number among the arguments may happen to equal a leaf of nested lists.
            log.descends = bool(visit and visit.parent and (isinstance(visit.state, list) or not log.children_of))

    def _on_event(self, frame: FrameType, event: str, returned: Any) -> Any:
        """The local trace function: count lines, and record what a call returns."""
        if event == "line" or event == "opcode":
            self._lines += 1
            fetch = self.log.fetch
            if fetch and frame is fetch.frame and frame.f_lineno in fetch.lines:
                fetch.visit.unused, self.log.fetch = False, None
            if self._lines >= self._due:
                self._look_for_progress(frame)
        elif event == "return" and self.stack and self.stack[-1][0] is frame:
            _, visit, call = self.stack.pop()
            self.log.aside -= frame.f_code in self.bystanders
            if visit and call:
                if finished := really_returned(frame, returned):
                    call.parts, call.line = parts_of(returned), frame.f_lineno
                self.log.end(visit, finished)
        return self._on_event

    def _on_game_function(self, frame: FrameType) -> Any:
        """Trace a call of a CS50-style module's own game, and log it when it returns."""
        arguments = arguments_of(frame)

        def on_event(frame: FrameType, event: str, answer: Any) -> Any:
            if event == "return":
                self.log.busy = False
                try:
                    if really_returned(frame, answer):
                        log_game_call(self.log, self.game_functions[frame.f_code], arguments, answer)
                except Halted:
                    self._stop(self.log.reason)
            return on_event

        self.log.busy, frame.f_trace_lines = True, False
        return on_event

    def _meet(self, frame: FrameType) -> Parameters:
        """Take note of a function at its first call."""
        code = frame.f_code
        if self.leftovers:
            self.leftovers.note(frame)
        self.log.memoised |= is_memoised(frame)
        function = self.functions[code] = Parameters(frame, self._window_in)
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

    def _place(self, function: Parameters, variables: Any) -> Place | None:
        """Where in the log the state among a call's arguments belongs, or None if no argument is a state."""
        log = self.log
        # The least is taken: a state that is no number, then the best fit, then the first argument.
        found: list[tuple[bool, int, int, str, Place]] = []
        arguments = [(name, variables[name]) for name in function.candidates]
        if function.rest:
            arguments += [("", argument) for argument in variables[function.rest]]
        for name, argument in arguments:
            argument = argument.original if isinstance(argument, LoggedList) else state_behind(argument)
            place = log.find(argument)
            if not (place or log.children_of) and type(argument) is type(log.root.state):
                place = log.find(argument, equal)
            if place:
                found.append((type(argument) in NUMBERS, place[0], len(found), name, place))
        if not found:  # Make and undo need no argument: the function may use `self.board`, or a global.
            return log.find(log.moved_to) if log.moved_to is not NOWHERE and function.is_named else None
        *_, name, place = min(found)
        _, visit, offer = place
        if name and (offer or visit.parent):  # A match below the root settles which parameter holds the state.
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
                call = StateCall(frame.f_code, read_window(frame.f_locals, self.names[0]))
                self.stack[index] = frame, self.log.begin((HERE, self.log.root, None), call), call
                return

    def _look_for_progress(self, frame: FrameType) -> None:
        """Stop the function if it has run for too long without reaching a new node."""
        nodes, lines, since = self._progress
        if self.log.reason:
            self._stop(self.log.reason)
        elif self.log.nodes != nodes:
            self._progress = self.log.nodes, self._lines, time.monotonic()
        elif self._lines - lines > self.max_idle_lines or time.monotonic() - since > MAX_IDLE_SECONDS:
            self._stop(endless_loop(frame))
        self._due = self._lines + 200

    def _stop(self, reason: str) -> None:
        self.log.reason, self._due = self.log.reason or reason, 0
        raise RetracingError(self._rearm)

    def _rearm(self) -> None:
        """Install the trace functions again, since Python removes them when one raises."""
        if self.active:
            sys.settrace(self._on_call)
            for frame, _, _ in self.stack:
                frame.f_trace = self._on_event


class RetracingError(Halted):
    """A Halted that reinstalls the trace function when it is discarded.

    Python removes a trace function that raises. If a bare `except:` in the student's code then swallowed the exception,
    nothing could stop that code any more.
    """

    def __init__(self, rearm: Callable[[], None]) -> None:
        self.rearm = rearm

    def __del__(self) -> None:
        self.rearm()
