"""Answers the page. js/interpreter.js lists the messages."""

import json
import sys
import time
from collections.abc import Callable
from contextvars import Context
from functools import partial
from importlib import import_module
from typing import Any

from . import transport
from .transport import Message

LISTEN_EVERY = 0.05  # Seconds of a search between two chances for messages to come in.


def start(post: Callable[[str], None], later: Callable[[], object] | None) -> Callable[[str], None]:
    """Return the function that receives messages. `later` gives a promise that is kept once those waiting are in."""
    wait_for = import_module("pyodide.ffi").run_sync
    return Kernel(post, later and (lambda: wait_for(later()))).receive


class Kernel:
    """`pause`, if the browser can do it, lets other messages be received before it returns."""

    def __init__(self, post: Callable[[str], None], pause: Callable[[], None] | None) -> None:
        sys.modules["anywidget"] = transport
        self._jobs = import_module(f"{__package__}.jobs")  # It imports the widgets, which import anywidget.
        self._post_text, self._pause, self._listened = post, pause, 0.0
        self._widgets: dict[int, Any] = {}

    def receive(self, text: str) -> None:
        """Each message has a context of its own, since it may be answered while another is paused."""
        Context().run(self._answer, json.loads(text))

    def _answer(self, message: Message) -> None:
        from ....widgets.worker import let_messages_in

        let_messages_in.set(self._pause and self._listen)
        if "job" in message:
            self._open(message)
        elif widget := self._widgets.get(message["id"]):
            widget.receive(message)

    def _open(self, message: Message) -> None:
        if old := self._widgets.pop(message["id"], None):
            old.close()
        post = partial(self._post, message["id"])
        widget, told = self._jobs.result_of(message["job"])
        if widget:
            self._widgets[message["id"]] = widget
            widget.observe(lambda _change: widget._post({"checkpoint": widget._checkpoint()}), "_scene")
            widget.connect(post)
        post(told)
        if widget and message.get("checkpoint"):
            widget._restore(message["checkpoint"])

    def _post(self, id: int, message: Message) -> None:
        self._post_text(json.dumps({"id": id, **message}, allow_nan=False))

    def _listen(self) -> None:
        if self._pause and time.monotonic() > self._listened + LISTEN_EVERY:
            self._pause()
            self._listened = time.monotonic()
