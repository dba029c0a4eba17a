"""The player as an ipywidget."""

import inspect
from typing import Any

import traitlets

from ..core.errors import warn_unused
from ..core.text import brief
from ..search.record.snapshot import checked_step
from ..view.player.assets import script
from ..view.player.page import image
from ..view.showing import Showable, playback_of
from .base import Widget


class Replay(Widget):
    """The player of a trace or a comparison, whose `step` is linked both ways with Python.

    trace           a search or a comparison; assigning to `trace` later shows another in the same place
    step            the step to open at; a negative one counts from the end
    widget_options  what any ipywidget takes, such as `layout`
    """

    _esm = f"export default {script('replay')};"
    _purpose = "to step through this search"

    step = traitlets.Int(0).tag(sync=True)
    last_step = traitlets.Int(0, read_only=True)
    trace = traitlets.Any()
    _view = traitlets.Dict().tag(sync=True)  # The trace, as js/replay.ts reads it.
    _note = traitlets.Unicode().tag(sync=True)  # What was wrong with the last step that was asked for.

    def __init__(self, trace: Showable, *, step: int | None = None, **widget_options: Any) -> None:
        unknown = widget_options.keys() - {*self.class_trait_names(), "model_id"}
        warn_unused("in Replay, which takes step= and a widget's own options", **dict.fromkeys(sorted(unknown), True))
        super().__init__(**{name: option for name, option in widget_options.items() if name not in unknown})
        self.trace = trace
        if step is not None:
            self.step = step

    @traitlets.validate("trace")
    def _check_trace(self, proposal: Any) -> Showable:
        if not isinstance(proposal.value, Showable):
            raise ValueError(f"Replay takes a trace, such as tv.alphabeta(game), not {brief(proposal.value)}.")
        playback_of(proposal.value).settings()  # It raises if the search kept no record.
        return proposal.value

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        if "step" in self._property_lock:  # The view sent it, perhaps for a trace that has just been replaced.
            return min(int(proposal.value), self.last_step)
        try:
            step = checked_step(proposal.value, self.last_step + 1)
        except ValueError:
            # Nobody would see an error that a linked slider caused, so the widget shows a note instead.
            self._note = f"There is no step {proposal.value:,}. The steps are 0 to {self.last_step:,}."
            if not _is_set_by_a_link():
                raise
            return self.last_step if proposal.value > 0 else 0
        self._note = ""
        return step

    @traitlets.observe("trace")
    def _show_trace(self, _change: Any) -> None:
        playback = playback_of(self.trace)
        with self.hold_sync():
            self.set_trait("last_step", playback.length() - 1)
            self._view = playback.for_widget()
            self.step = playback.start

    def _picture(self) -> str:
        return image(playback_of(self.trace).poster())

    def _fallback_html(self) -> str:
        """The ordinary player, which needs no kernel."""
        return playback_of(self.trace).starting_at(self.step).embedded()

    def __repr__(self) -> str:
        return f"Replay({self.trace!r})"


def _is_set_by_a_link() -> bool:
    """Whether `ipywidgets.link` or `dlink` is making the assignment. Only its frame on the stack tells."""
    frame = inspect.currentframe()
    while frame and not isinstance(frame.f_locals.get("self"), traitlets.link | traitlets.dlink):
        frame = frame.f_back
    return frame is not None
