"""Run a notebook's statements or a student's program, as a module with source lines."""

import io
import linecache
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from html import escape
from types import FrameType, ModuleType
from typing import Any, NoReturn, Self

PROGRAM = "program.py"  # What errors call a student's program.
IGNORED = "__ignored__"  # The name of an `Ignored`, which recipes.py writes for any module that only draws.
MOST_PRINTED = 10_000  # Characters. A search that prints at each node would fill the memory.
MOST_FRAMES = 6  # Of a traceback.
MOST_INPUTS = 6  # Calls of input(), after which the program is taken to ask for ever.
GUARD = 'if __name__ == "__main__":'


class Program:
    """A module called `name` that code is run in, piece by piece. It starts with the `given` variables."""

    def __init__(self, name: str, **given: Any) -> None:
        self.module = sys.modules[name] = ModuleType(name)  # dataclasses and inspect look it up there.
        self.module.__dict__.update(given, input=self._no_input, **{IGNORED: Ignored()})
        self._inputs = 0
        self._recursion_limit = sys.getrecursionlimit()
        self._output = _Output()

    def run(self, source: str, file: str) -> None:
        """Run code in the module. Tracebacks say that it comes from `file`."""
        # `watch` and `check` quote the lines. An entry with no time of change is never thought stale.
        linecache.cache[file] = (len(source), None, [f"{line}\n" for line in source.split("\n")], file)
        with self.capturing():
            exec(compile(source, file, "exec", dont_inherit=True), self.module.__dict__)

    @contextmanager
    def capturing(self) -> Iterator[None]:
        """Keep what is printed, and let a recursion limit that the program sets hold only for that program."""
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(self._recursion_limit)
        try:
            with redirect_stdout(self._output), redirect_stderr(self._output):
                yield
        finally:
            self._recursion_limit = sys.getrecursionlimit()
            sys.setrecursionlimit(limit)

    def _no_input(self, prompt: object = "") -> NoReturn:
        """What the program has in place of input()."""
        error = EOFError(f"nobody can answer input() here. Put the game's loop under: {GUARD}")

        def raise_again(_frame: FrameType, event: str, _argument: object) -> Any:
            if event == "line":
                raise error
            return raise_again

        self._inputs += 1
        if self._inputs > MOST_INPUTS:  # A loop catches the error and asks again, so raise it inside the handler.
            sys._getframe(1).f_trace = raise_again
            sys.settrace(lambda *_: None)
        raise error

    def printed(self) -> str:
        """What was printed, as HTML."""
        text = self._output.getvalue()
        shown = escape(text if len(text) <= MOST_PRINTED else f"{text[:MOST_PRINTED]}\n… and more")
        return f"<details><summary>What your program printed</summary><pre>{shown}</pre></details>" if text else ""


class _Output(io.StringIO):
    """A stream that keeps little more than the first MOST_PRINTED characters."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() <= MOST_PRINTED else len(text)


class Ignored:
    """Stands for a plotting library: any attribute, item or call gives itself. As a number or a truth, it fails."""

    def __getattr__(self, name: str) -> Self:
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: object, **__: object) -> Self:
        return self

    __getitem__ = __setitem__ = __call__

    def __iter__(self) -> Iterator[Self]:
        return iter((self, self))  # For `figure, axes = plt.subplots()`.

    def __bool__(self) -> bool:
        raise TypeError("the browser has no matplotlib")


def traceback_of(error: BaseException) -> str:
    """An error as Python prints it, with only the last few lines that are the program's own."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == PROGRAM]
    lines = [*traceback.format_list(frames[-MOST_FRAMES:]), *traceback.format_exception_only(error)]
    if isinstance(error, ModuleNotFoundError):
        lines.append("This page has only ttt_viz and Python's standard library.")
    return "".join(lines).rstrip()
