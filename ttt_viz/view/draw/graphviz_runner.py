"""Run Graphviz: the copy in the pygraphviz wheel, or the system's where there is no wheel."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr

_one_at_a_time = threading.Lock()  # Graphviz keeps global state.


def run_graphviz(source: str, engine: str, format: str) -> bytes:
    """DOT source, laid out by an engine such as "dot", and rendered in a format such as "svg"."""
    if in_browser := sys.modules.get("graphviz_wasm"):  # In a live page, publish/live/js/worker.ts provides it.
        return str(in_browser.render(source, engine, format)).encode()
    try:
        import pygraphviz
    except ImportError:
        import graphviz

        try:
            return bytes(graphviz.pipe("dot", format, source.encode(), quiet=True))
        except graphviz.ExecutableNotFound:
            raise ValueError(
                "drawing needs Graphviz, and neither pygraphviz nor the program dot is here. "
                "Install Graphviz (https://graphviz.org/download/), and put dot on the PATH."
            ) from None
    with _one_at_a_time, _quiet():
        return bytes(pygraphviz.AGraph(string=source).draw(format=format, prog=engine))


@contextmanager
def _quiet() -> Iterator[None]:
    """Hide the warnings about fonts and size, which come from C as well as from Python."""
    try:
        descriptor = os.dup(2)
    except OSError:  # A service, or pythonw, has no standard error.
        descriptor = None
    with open(os.devnull, "w") as nowhere, redirect_stderr(nowhere):
        if descriptor is not None:
            os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            if descriptor is not None:
                os.dup2(descriptor, 2)
                os.close(descriptor)
