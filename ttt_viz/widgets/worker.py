"""Work that goes on in the background, so that the kernel still hears a click on Stop."""

import time
from collections.abc import Callable
from threading import Event, Thread

from ..core.limits import LimitError
from ..engine.search import progress_callback
from ..playing.commentary import sentence
from ..results.mcts import MCTSTrace
from ..results.trace import Trace

REPORT_EVERY = 0.25  # Seconds. Work that takes less is never announced, so nothing flickers.
SLOW_TO_DRAW = 30_000  # Nodes.


class Stopped(LimitError):
    """The work is no longer wanted."""


class Worker:
    """Runs jobs one at a time, in order. A new job stops the searches of those before it, but skips none of them.

    While a search runs, `report` is given its node count now and then; when a job ends, None.
    """

    def __init__(self, report: Callable[[int | None], None]) -> None:
        self._report = report
        self._thread: Thread | None = None
        self._stop = Event()

    def submit(self, job: Callable[[Event], None]) -> None:
        """The job is given the event that tells it to stop."""
        self.stop()
        self._stop = Event()
        self._thread = Thread(target=self._run, args=(job, self._thread, self._stop), daemon=True)
        self._thread.start()

    def before_drawing(self, trace: Trace | MCTSTrace) -> None:
        """Drawing cannot be stopped, so skip it if it is no longer wanted, and announce it if it will be slow."""
        if on_progress := progress_callback.get():
            on_progress(trace.stats.nodes)
        if trace.stats.nodes > SLOW_TO_DRAW:
            self._report(trace.stats.nodes)

    @property
    def is_idle(self) -> bool:
        return not (self._thread and self._thread.is_alive())

    def stop(self) -> None:
        self._stop.set()

    def wait(self) -> None:
        """Return once every job has ended. Interrupting the wait stops them."""
        try:
            if self._thread:
                self._thread.join()
        except KeyboardInterrupt:
            self.stop()
            raise

    def _run(self, job: Callable[[Event], None], previous: Thread | None, stop: Event) -> None:
        if previous:
            previous.join()
        due = time.monotonic() + REPORT_EVERY

        def on_progress(nodes: int) -> None:
            nonlocal due
            if stop.is_set():
                raise Stopped("the search was stopped.")
            if nodes == 0:  # Another search begins.
                due = time.monotonic() + REPORT_EVERY
            elif (now := time.monotonic()) >= due:
                due = now + REPORT_EVERY
                self._report(nodes)

        progress_callback.set(on_progress)
        try:
            job(stop)
        finally:
            self._report(None)


def complaint(error: Exception) -> str:
    """The message to show for an error, since a background thread's traceback would not be seen."""
    return sentence(str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}")
