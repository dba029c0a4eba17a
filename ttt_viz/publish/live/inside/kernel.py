"""Answers the messages that a page sends to Python in the browser. js/interpreter.ts lists them."""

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
    """Start a kernel that answers through `post`, and return its function that receives messages.

    `later`, if the browser can suspend Python, gives a promise that resolves once the waiting messages are in.
    """
    wait_for = import_module("pyodide.ffi").run_sync
    return Kernel(post, later and (lambda: wait_for(later()))).receive


class Kernel:
    """Does the jobs of a page's frames, and passes messages between each frame and its widget.

    `post` sends JSON to the page. `pause`, if the browser can do it, lets other messages be received before it returns.
    """

    def __init__(self, post: Callable[[str], None], pause: Callable[[], None] | None) -> None:
        sys.modules["anywidget"] = transport
        self._jobs = import_module(f"{__package__}.jobs")  # It imports the widgets, which import anywidget.
        self._post_text, self._pause = post, pause
        self._last_pause = 0.0
        self._widgets: dict[int, Any] = {}  # By the id of the frame.

    def receive(self, text: str) -> None:
        """Answer a message in a context of its own, since another may be paused meanwhile."""
        Context().run(self._answer, json.loads(text))

    def _answer(self, message: Message) -> None:
        from ....widgets.worker import let_messages_in

        let_messages_in.set(self._pause and self._listen)
        if "job" in message:
            self._open(message)
        elif widget := self._widgets.get(message["id"]):
            widget.receive(message)

    def _open(self, message: Message) -> None:
        """Do a frame's job, and show the result in place of whatever the frame had."""
        from ....widgets.base import restore, watch_checkpoints

        if old := self._widgets.pop(message["id"], None):
            old.close()
        post = partial(self._post, message["id"])
        job, checkpoint = message["job"], message.get("checkpoint") or {}
        has_tree = "tree" in checkpoint
        widget, reply = self._jobs.result_of({**job, "has_tree": has_tree} if job["do"] == "search" else job)
        if not widget:
            post(reply)
            return
        self._widgets[message["id"]] = widget
        watch_checkpoints(widget, lambda changed: post({"checkpoint": changed}))
        if has_tree:  # A tree is searched at once, so the frame need not show another in the meantime.
            restore(widget, checkpoint)
        widget.connect(post)
        post(reply)
        if checkpoint and not has_tree:  # A game's search may be long, and the widget's Stop must be there for it.
            restore(widget, checkpoint)

    def _post(self, id: int, message: Message) -> None:
        self._post_text(json.dumps({"id": id, **message}, allow_nan=False))

    def _listen(self) -> None:
        """Pause for messages, unless that was done a moment ago."""
        if self._pause and time.monotonic() > self._last_pause + LISTEN_EVERY:
            self._pause()
            self._last_pause = time.monotonic()
