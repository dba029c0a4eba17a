"""What the widgets share: how they are displayed, and for `play` and `explore`, how they answer their view."""

import sys
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from ..view.player.assets import FOLLOW_THE_NOTEBOOK
from .stills import FINGERPRINT, SPARE, fingerprint, run_the_cell, spare
from .worker import InlineWorker, ThreadWorker, can_use_threads

Checkpoint = dict[str, str]  # What a widget's user has changed, as text that another interpreter can read.

# A widget's size does not depend on its content, so a box that shrinks to fit must be told a width.
_FILL_A_BOX = ".ttt-widget{contain:inline-size;contain-intrinsic-inline-size:900px}:has(>.ttt-widget){min-width:0}"


class Widget(anywidget.AnyWidget):
    """A widget that leaves a picture in the notebook, for wherever it cannot run."""

    _css = FOLLOW_THE_NOTEBOOK + _FILL_A_BOX
    _purpose = ""  # What running the cell is for: "to play".

    def _picture(self) -> str:
        """The widget as it stands, in HTML without scripts."""
        raise NotImplementedError

    def _fallback_html(self) -> str:
        """What a front end shows if it has no widgets."""
        return self._picture() + run_the_cell(self._purpose)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**data, "text/plain": repr(self), "text/html": self._fallback_html()}, metadata

    def _ipython_display_(self, **_options: Any) -> None:
        """Make two outputs: the widget, and a spare picture that shows once the widget's kernel is gone."""
        display = sys.modules["IPython.display"].display
        data, metadata = self._repr_mimebundle_()
        display(data, metadata=metadata, raw=True)
        display({"text/html": spare(self._picture() + run_the_cell(self._purpose))}, metadata={SPARE: True}, raw=True)


class Interactive(Widget):
    """A widget whose view sends messages, which jobs answer. js/connection.ts is the other end."""

    _scene = traitlets.Dict().tag(sync=True)  # Its "edition" goes up by one with each new scene.
    _thinking = traitlets.Int(None, allow_none=True).tag(sync=True)  # The nodes of a long search so far.
    _stoppable = traitlets.Bool(True).tag(sync=True)  # Whether a click on Stop would arrive during that search.
    _alarm = traitlets.Dict().tag(sync=True)  # The view is to send {"wake": id} after so many seconds.

    def __init__(self) -> None:
        def report(nodes: int | None) -> None:
            self._thinking = nodes

        def set_alarm(seconds: float) -> None:
            self._alarm = {"id": self._alarm.get("id", 0) + 1, "seconds": seconds}

        super().__init__()
        self._worker = ThreadWorker(report) if can_use_threads() else InlineWorker(report, set_alarm)
        self._stoppable = can_use_threads() or sys.platform == "emscripten"  # A live page can end its interpreter.
        self.on_msg(lambda _widget, message, _buffers: self._on_message(message))

    def _on_message(self, message: dict[str, Any]) -> None:
        self.send({"heard": True})  # Without this, the view soon says that the kernel does not answer.
        if "wake" not in message:
            self._receive(message)
        elif isinstance(self._worker, InlineWorker) and message["wake"] == self._alarm.get("id"):
            self._worker.wake()

    def _receive(self, message: dict[str, Any]) -> None:
        """Act on a message from one of the controls."""
        raise NotImplementedError

    def _position(self) -> str:
        """The position on show, as text."""
        raise NotImplementedError

    def _checkpoint(self) -> Checkpoint:
        """What the user has changed since the widget was made."""
        raise NotImplementedError

    def _restore(self, checkpoint: Checkpoint) -> None:
        """Make a checkpoint's changes. It may come from a link, so what is wrong with it is shown, and not raised."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options)
        return data, {**metadata, FINGERPRINT: fingerprint_of(self)}

    def close(self) -> None:
        if hasattr(self, "_worker"):  # ipywidgets also closes a widget whose constructor has failed.
            self._worker.stop()
        super().close()


def fingerprint_of(widget: Interactive) -> int:
    """The `fingerprint` of the position that a widget shows."""
    return fingerprint(widget._position())


def watch_checkpoints(widget: Interactive, listener: Callable[[Checkpoint], object]) -> None:
    """Call `listener` with the widget's checkpoint, each time that its scene changes or its user steps."""

    def changed(change: Any) -> None:
        if change.name == "_scene" or change.name in widget._property_lock:  # That holds what the view is setting.
            listener(widget._checkpoint())

    widget.observe(changed, ["_scene", "step"])


def restore(widget: Interactive, checkpoint: Checkpoint) -> None:
    """Make a checkpoint's changes to a new widget. The widget shows whatever is wrong with the checkpoint."""
    widget._restore(checkpoint)
