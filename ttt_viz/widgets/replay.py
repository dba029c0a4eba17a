"""The player as an ipywidget."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..core.text import brief
from ..core.warning import warn_unused
from ..draw.stills import checked_step
from ..player.assets import FOLLOW_THE_NOTEBOOK, script
from ..results.showing import Showable, playback_of

JS = Path(__file__).parent / "js"


class Replay(anywidget.AnyWidget):
    """The player of a trace or a comparison, whose `step` is linked both ways with Python.

    Assigning to `trace` shows another search in the same place.
    """

    _esm = f"export default {script(JS / 'replay.js')};"
    _css = FOLLOW_THE_NOTEBOOK

    step = traitlets.Int(0).tag(sync=True)
    last_step = traitlets.Int(0, read_only=True)
    trace = traitlets.Any()
    _view = traitlets.Dict().tag(sync=True)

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
        playback_of(proposal.value)  # It raises if the search kept no record.
        return proposal.value

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        # A step sent by the browser may belong to a trace that has just been replaced.
        if "step" in self._property_lock:
            return min(int(proposal.value), self.last_step)
        return checked_step(proposal.value, self.last_step + 1)

    @traitlets.observe("trace")
    def _show_trace(self, _change: Any) -> None:
        playback = playback_of(self.trace)
        with self.hold_sync():
            self.set_trait("last_step", playback.length() - 1)
            self._view = playback.for_widget()
            self.step = playback.start

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The widget, and for front ends that show no widgets, the player that needs no kernel."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        player = playback_of(self.trace).starting_at(self.step).embedded()
        return {**data, "text/plain": repr(self), "text/html": player}, metadata

    def __repr__(self) -> str:
        return f"Replay({self.trace!r})"
