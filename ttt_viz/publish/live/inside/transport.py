"""A stand-in for the module anywidget in the browser, so that `play` and `explore` run unchanged."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import traitlets

Message = dict[str, Any]


class AnyWidget(traitlets.HasTraits):
    """The part of a widget's interface that ours use, with a frame as the view."""

    _esm = _css = ""

    def __init__(self, **traits: Any) -> None:
        self.post: Callable[[Message], None] = lambda message: None  # It sends to the frame, if connected.
        self._listeners: list[Callable[[Any, Message, list[bytes]], None]] = []
        self._held: Message | None = None  # Changes that are to be sent together.
        self._property_lock: Message = {}  # What the view is setting just now.
        super().__init__(**traits)
        self.observe(self._send_change, self.trait_names(sync=True))

    def connect(self, post: Callable[[Message], None]) -> None:
        """Send the script and the state, and from then on each change."""
        self.post = post
        post({"script": self._esm, "state": self.trait_values(sync=True)})

    def receive(self, message: Message) -> None:
        """Take from the view either a custom message or the traits that it has set."""
        if "send" in message:
            for listener in self._listeners:
                listener(self, message["send"], [])
            return
        self._property_lock = message["set"]
        try:
            for name in self._property_lock.keys() & self.trait_names(sync=True):
                setattr(self, name, self._property_lock[name])
        finally:
            self._property_lock = {}

    def on_msg(self, listener: Callable[[Any, Message, list[bytes]], None]) -> None:
        self._listeners.append(listener)

    def send(self, content: Message) -> None:
        self.post({"custom": content})

    @contextmanager
    def hold_sync(self) -> Iterator[None]:
        if self._held is not None:
            yield
            return
        self._held = {}
        try:
            yield
        finally:
            held, self._held = self._held, None
            self.post({"update": held})

    def _send_change(self, change: Any) -> None:
        if self._held is not None:
            self._held[change.name] = change.new
        elif (change.name, change.new) not in self._property_lock.items():
            self.post({"update": {change.name: change.new}})

    def close(self) -> None:
        self.post = lambda message: None
