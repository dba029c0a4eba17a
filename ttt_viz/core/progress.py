"""A progress bar that appears only once work has taken a second, and is erased when the work ends."""

import os
import sys
import threading
import time
from typing import Any, Self

DELAY = 1.0  # Seconds.


class Progress:
    """The bar for one job. Use it in a `with` block, and call `reach` now and then. TTT_VIZ_PROGRESS=0 turns it off."""

    _outermost: "Progress | None" = None

    def __init__(self, title: str, unit: str = "nodes", total: int | None = None) -> None:
        self._settings: dict[str, Any] = {"desc": title, "unit": f" {unit}", "total": total}
        self._due = time.monotonic() + DELAY
        self._bar: Any = None

    def __enter__(self) -> Self:
        # A match or a chart runs many searches. One bar, for the whole job, is enough.
        if Progress._outermost is None and sys.stderr is not None and os.environ.get("TTT_VIZ_PROGRESS") != "0":
            Progress._outermost = self
        return self

    def __exit__(self, *_: object) -> None:
        if Progress._outermost is self:
            Progress._outermost = None
        if self._bar is not None:
            self._bar.close()

    def reach(self, done: int) -> None:
        """Say how many units are done so far."""
        outermost = Progress._outermost
        if outermost is None:
            return
        if outermost._bar is None and time.monotonic() >= outermost._due:
            outermost._open()
        if outermost is self:
            self._settings["initial"] = done
            if self._bar is not None:
                self._bar.update(done - self._bar.n)

    def _open(self) -> None:
        from tqdm import tqdm

        class Bar(tqdm):  # type: ignore[type-arg]
            """tqdm's own lock is for several processes, and is reported as leaked when `lab` hands over to Jupyter."""

            _lock = threading.RLock()

        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        if hasattr(shell, "kernel"):
            self._settings.update(file=_CellOutput(), ncols=90)
        else:
            self._settings.update(disable=None)  # Silent when stderr is not a terminal.
        self._bar = Bar(leave=False, unit_scale=self._settings["total"] is None, **self._settings)


class _CellOutput:
    """One line of a notebook cell's output. tqdm's own widget would show an error on reopening."""

    encoding = "utf-8"

    def __init__(self) -> None:
        display = sys.modules["IPython.display"].display
        self._line = display({"text/plain": ""}, raw=True, display_id=True)

    def write(self, text: str) -> None:
        self._line.update({"text/plain": text.strip()}, raw=True)

    def flush(self) -> None:
        """Every write is sent at once."""
