"""Run a student's code under a trace function, and stop it if it would never end."""

import sys
import time
from collections.abc import Callable
from math import inf
from types import FrameType
from typing import Any, NoReturn

from .frames import error_sentence, is_students_code

TraceFunction = Callable[[FrameType, str, Any], Any]
MAX_FRAMES = 700
MAX_IDLE_SECONDS = 10
LINES_BETWEEN_LOOKS = 200
DEBUGGERS = ("set_trace", "settrace")  # What breakpoint() calls, in pdb and in editors' debuggers.
DISPLACED = (
    "Python can follow a program for one tool at a time. Take out breakpoint() or sys.settrace(), and try again."
)


class Halted(BaseException):
    """Ends the student's code. It is not an Exception, so `except Exception` does not catch it.

    A bare `except:` does. So when a Halted is discarded it calls `on_discard`, which can stop that code again.
    """

    def __init__(self, on_discard: Callable[[], None] = lambda: None) -> None:
        self.on_discard = on_discard

    def __del__(self) -> None:
        self.on_discard()


class Watchdog:
    """Watches over one run. Whoever finds a new node adds 1 to `nodes`. A run that finds none for long is stopped."""

    def __init__(self, max_idle_lines: float = inf, has_clock: bool = True) -> None:
        self.nodes = 0
        self.error = ""  # Why the run did not finish, as a sentence.
        self.raised: BaseException | None = None  # The student's exception, if that is why.
        self.is_cut_short = False  # Whether it was stopped through no fault of its own.
        self.is_displaced = False  # Whether a debugger took the trace function's place.
        self.is_too_deep = False  # Whether its recursion seems to have no end.
        self._max_idle_lines = max_idle_lines
        self._max_idle_seconds = MAX_IDLE_SECONDS if has_clock else inf
        self._lines = 0
        self._progress = (0, 0, time.monotonic())  # The nodes, lines and time when a node was last new.
        self._outermost: FrameType | None = None  # The frame of `run`, while it runs.

    def run(self, function: Callable[[], Any], on_call: TraceFunction) -> Any:
        """What the function returns, or None if it fails. Afterwards, any debugger or coverage tool traces again."""
        tracer_before, limit_before = sys.gettrace(), sys.getrecursionlimit()
        sys.setrecursionlimit(max(limit_before, 4 * MAX_FRAMES))  # So that our own limit is met first.
        self._outermost = sys._getframe()
        try:
            sys.settrace(on_call)
            try:
                returned = function()
                is_displaced = sys.gettrace() is not on_call
            finally:
                self._outermost = None
                sys.settrace(tracer_before)
                sys.setrecursionlimit(limit_before)
        except Halted:
            return None
        except (Exception, SystemExit) as error:
            self.error, self.raised = self.error or error_sentence(error), error
            return None
        if is_displaced and not self.error:
            self.error = f"A debugger took over, so the rest of the run was not seen. {DISPLACED}"
            self.is_cut_short = self.is_displaced = True
        return returned

    def stop(self, reason: str, is_cut_short: bool = False) -> NoReturn:
        """End the run, for this reason unless it already has one."""
        if not self.error:
            self.error, self.is_cut_short = reason, is_cut_short
        raise Halted(self._stop_at_every_line)

    def stop_recursion(self, what_it_did: str) -> NoReturn:
        """End a run that has gone too deep."""
        self.is_too_deep = True
        self.stop(f"{what_it_did}: the recursion seems to have no end.")

    def stop_debugger(self, frame: FrameType) -> None:
        """End the run if this call of a library's function would start a debugger."""
        caller = frame.f_back
        if frame.f_code.co_name in DEBUGGERS and caller and is_students_code(caller.f_code.co_filename):
            self.is_displaced = True
            where = f"{caller.f_code.co_name}(), at line {caller.f_lineno},"
            self.stop(f"{where} starts a debugger. {DISPLACED}", is_cut_short=True)

    def on_line(self, frame: FrameType, *_: Any) -> TraceFunction:
        """A trace function that counts the lines of a frame, and now and then looks for progress."""
        self._lines += 1
        if not self._lines % LINES_BETWEEN_LOOKS:
            self.look_for_progress(frame)
        return self.on_line

    def look_for_progress(self, frame: FrameType) -> None:
        """Stop the run if it has gone on for too long without a new node. `frame` is where it is now."""
        nodes, lines, since = self._progress
        if self.nodes != nodes:
            self._progress = self.nodes, self._lines, time.monotonic()
        elif self._lines - lines > self._max_idle_lines or time.monotonic() - since > self._max_idle_seconds:
            where = f"{frame.f_code.co_name}(), near line {frame.f_lineno}"
            self.stop(f"It seems to be in an endless loop in {where}: it ran on without reaching a new node.")

    def _stop_at_every_line(self) -> None:
        """Make each of the student's lines raise. Python has removed the trace function, since that one raised."""
        if self._outermost is None:
            return
        sys.settrace(self._stop_again)
        frame: FrameType | None = sys._getframe()
        while frame and frame is not self._outermost:
            if is_students_code(frame.f_code.co_filename):
                frame.f_trace, frame.f_trace_lines = self._stop_again, True
            frame = frame.f_back

    def _stop_again(self, frame: FrameType, *_: Any) -> None:
        if is_students_code(frame.f_code.co_filename):
            self.stop(self.error)
