"""A widget's jobs, run one at a time, so that a click on Stop can end a search.

In Jupyter they run in a thread. Colab and marimo drop what a thread sends, and a browser has no threads, so there a job
runs inside the message that asked for it. To pause, it asks the view to send another message later.
"""

import sys
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator
from contextvars import ContextVar, copy_context
from threading import Event, Thread

from ..core.limits import LimitError
from ..search.search import progress_callback
from ..view.mcts import MCTSTrace
from ..view.trace import Trace

REPORT_EVERY = 0.25  # Seconds. Work that takes less is never announced, so nothing flickers.
SLOW_TO_DRAW = 30_000  # Nodes.

Job = Generator[float, None, None]  # It yields the seconds to pause for. If it is stopped, it ends there.

# A live page sets this to a function that receives the messages that are waiting. A search calls it now and then.
let_messages_in: ContextVar[Callable[[], None] | None] = ContextVar("let_messages_in", default=None)


class Stopped(LimitError):
    """The work is no longer wanted."""


class Worker(ABC):
    """Runs jobs in order. A new job stops the searches of those before it, but skips none of them.

    While a search runs, `report` is given its node count now and then; when a job ends, None.
    """

    def __init__(self, report: Callable[[int | None], None]) -> None:
        self._report = report
        self._stop = Event()

    def submit(self, job: Job) -> None:
        """Stop the jobs so far, and run this one after them."""
        self.stop()
        self._stop = Event()
        self._start(job, self._stop)

    def stop(self) -> None:
        """Make the latest job's search raise `Stopped`, and end that job at its next pause."""
        self._stop.set()

    def before_drawing(self, trace: Trace | MCTSTrace) -> None:
        """Drawing cannot be stopped. So raise `Stopped` now if the job is stopped, and report a slow drawing."""
        if on_progress := progress_callback.get():
            on_progress(trace.stats.nodes)
        if trace.stats.nodes > SLOW_TO_DRAW:
            self._report(trace.stats.nodes)

    @abstractmethod
    def _start(self, job: Job, stop: Event) -> None:
        """Run the job after those before it."""

    def _advance(self, job: Job, stop: Event) -> float | None:
        """Run a job up to its next pause, and return the seconds to pause for, or None if the job has ended."""
        next_report = time.monotonic() + REPORT_EVERY

        def on_progress(nodes: int) -> None:
            nonlocal next_report
            if listen := let_messages_in.get():
                listen()
            if stop.is_set():
                raise Stopped("the search was stopped.")
            if nodes == 0:  # Another search begins.
                next_report = time.monotonic() + REPORT_EVERY
            elif time.monotonic() >= next_report:
                next_report = time.monotonic() + REPORT_EVERY
                self._report(nodes)

        token = progress_callback.set(on_progress)
        try:
            return next(job, None)
        finally:
            progress_callback.reset(token)
            self._report(None)


class ThreadWorker(Worker):
    """Each job has a thread, which waits for the one before it."""

    _thread: Thread | None = None

    def _start(self, job: Job, stop: Event) -> None:
        # ipykernel keeps the message that is being answered in a context variable, which a new thread would lack.
        self._thread = Thread(target=copy_context().run, args=(self._run, job, self._thread, stop), daemon=True)
        self._thread.start()

    def _run(self, job: Job, previous: Thread | None, stop: Event) -> None:
        if previous:
            previous.join()
        while (seconds := self._advance(job, stop)) is not None:
            if stop.wait(seconds):
                return

    def wait(self) -> None:
        """Return once every job has ended. Interrupting the wait stops them."""
        try:
            if self._thread:
                self._thread.join()
        except KeyboardInterrupt:
            self.stop()
            raise

    @property
    def is_idle(self) -> bool:
        return not (self._thread and self._thread.is_alive())


class InlineWorker(Worker):
    """A job runs when it is submitted. `set_alarm` must see to it that `wake` is called after so many seconds."""

    def __init__(self, report: Callable[[int | None], None], set_alarm: Callable[[float], None]) -> None:
        super().__init__(report)
        self._set_alarm = set_alarm
        self._ready: deque[tuple[Job, Event]] = deque()  # The first is running.
        self._paused: tuple[Job, Event] | None = None

    def stop(self) -> None:
        super().stop()
        self._paused = None

    def wake(self) -> None:
        """Go on with the job that has paused, if any."""
        paused, self._paused = self._paused, None
        if paused:
            self._start(*paused)

    def _start(self, job: Job, stop: Event) -> None:
        self._ready.append((job, stop))
        if len(self._ready) > 1:  # The message came in during a search, so the loop below is already running.
            return
        while self._ready:
            try:
                self._run(*self._ready[0])
            finally:
                self._ready.popleft()

    def _run(self, job: Job, stop: Event) -> None:
        while (seconds := self._advance(job, stop)) is not None and not stop.is_set():
            if seconds:
                self._paused = job, stop
                self._set_alarm(seconds)
                return

    def wait(self) -> None:
        """Run the paused job to its end, without its pauses."""
        while self._paused:
            self.wake()

    @property
    def is_idle(self) -> bool:
        return not (self._ready or self._paused)


def can_use_threads() -> bool:
    """Whether what a thread sends will reach the view."""
    marimo = sys.modules.get("marimo")
    in_marimo = marimo is not None and marimo.running_in_notebook()
    return not (sys.platform == "emscripten" or "google.colab" in sys.modules or in_marimo)
