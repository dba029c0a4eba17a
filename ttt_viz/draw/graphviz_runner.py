"""Run Graphviz: the copy in the pygraphviz wheel, or the system's where there is no wheel."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_one_at_a_time = threading.Lock()  # Graphviz keeps global state.


def run_graphviz(source: str, engine: str, format: str) -> bytes:
    """DOT source, laid out and rendered."""
    try:
        import pygraphviz
    except ImportError:
        import graphviz

        return bytes(graphviz.pipe("dot", format, source.encode()))
    with _one_at_a_time, _quiet():
        return bytes(pygraphviz.AGraph(string=source).draw(format=format, prog=engine))


@contextmanager
def _quiet() -> Iterator[None]:
    """Hide the warnings about fonts and size, which come from C as well as from Python."""
    stream, descriptor = sys.stderr, os.dup(2)
    with open(os.devnull, "w") as sys.stderr:
        os.dup2(sys.stderr.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(descriptor, 2)
            os.close(descriptor)
            sys.stderr = stream
