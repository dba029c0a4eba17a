"""Run a notebook's statements or a student's program, as a module with source lines."""

import io
import linecache
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from html import escape
from types import ModuleType
from typing import Any, NoReturn

PROGRAM = "program.py"  # What errors call a student's program.
MOST_PRINTED = 10_000  # Characters. A search that prints at each node would fill the memory.
MOST_FRAMES = 6


class Program:
    """A module that code is run in, piece by piece."""

    def __init__(self, name: str, **given: Any) -> None:
        self.module = sys.modules[name] = ModuleType(name)  # dataclasses and inspect look it up there.
        self.module.__dict__.update(given, input=_no_input)
        self._output = _Output()

    def run(self, source: str, file: str) -> None:
        # `watch` and `check` quote the lines. An entry with no time of change is never thought stale.
        linecache.cache[file] = (len(source), None, [f"{line}\n" for line in source.split("\n")], file)
        with self.capturing():
            exec(compile(source, file, "exec", dont_inherit=True), self.module.__dict__)

    @contextmanager
    def capturing(self) -> Iterator[None]:
        """Keep what is printed."""
        with redirect_stdout(self._output), redirect_stderr(self._output):
            yield

    def printed(self) -> str:
        """What was printed, as HTML."""
        text = self._output.getvalue()
        shown = escape(text[:MOST_PRINTED]) + "\n… and more" * (len(text) > MOST_PRINTED)
        return f"<details><summary>What your program printed</summary><pre>{shown}</pre></details>" if text else ""


class _Output(io.StringIO):
    def write(self, text: str) -> int:
        return super().write(text) if self.tell() <= MOST_PRINTED else len(text)


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError('nobody can answer input() here. Put the game\'s loop under: if __name__ == "__main__":')


def describe(error: BaseException) -> str:
    """An error as Python prints it, with only the last few lines that are the program's own."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == PROGRAM]
    lines = [*traceback.format_list(frames[-MOST_FRAMES:]), *traceback.format_exception_only(error)]
    if isinstance(error, ModuleNotFoundError):
        lines.append("This page has only ttt_viz and Python's standard library.")
    return "".join(lines).rstrip()
