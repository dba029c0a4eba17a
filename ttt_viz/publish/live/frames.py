"""The frames in which Python in the browser shows its results, and which of a notebook's widgets get one."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict
from html import escape
from typing import Any

from ...view.draw.theme import LIGHT
from ...view.player.assets import stylesheet
from ...view.player.page import document, without_frames


def live_frame(title: str, still: str = "", *, job: Mapping[str, Any] | None = None, hint: str = "") -> str:
    """An iframe that shows the HTML `still` until Python has a result, and the text `hint` if that takes long.

    A notebook's widget has a `job`, which js/host.ts hands to the function of inside/jobs.py that its "do" names.
    The playground's frames have none, since it sets their jobs as it runs.
    """
    theme = LIGHT if job else None  # Decks and sites are light. The playground follows the desktop.
    css = stylesheet("frame", theme)
    permissions = 'sandbox="allow-scripts allow-downloads" allow="fullscreen *; clipboard-write *"'
    attributes = f'title="{escape(title)}" {permissions}'
    if job:
        css += "#host{--largest-type:40px}"  # A notebook's widget may be on a projector.
        attributes += f' data-job="{escape(json.dumps(job))}"'
    page = document("Python in the browser", "frame", {"still": still, "hint": hint}, css, theme)
    return f'<iframe {attributes} srcdoc="{escape(page)}"></iframe>'


class Widgets:
    """Turns each `tv.play` and `tv.explore` of a notebook into a live frame, or else into a still.

    A *still* is the HTML that the notebook stored for the widget, which shows it but cannot change it. Without `live`,
    all are stills. With it, `warn` is told why any stays one.
    """

    def __init__(self, live: bool, warn: Callable[[str], None]) -> None:
        self.any_is_live = False
        self._warn = warn
        self._position = 0  # The index of the next widget among those of its cell.
        self._recipes = None
        if live:
            from .recipes import Recipes  # IPython, which reads the cells, is slow to import.

            self._recipes = Recipes()

    def enter_cell(self, number: int, source: str, is_hidden: bool) -> None:
        """Call this for every code cell in order, before `widget` for each widget that the cell shows."""
        self._position = 0
        if self._recipes:
            self._recipes.add(number, source, is_hidden)

    def widget(self, still: str, text: str, fingerprint: object, is_nested: bool) -> list[str]:
        """The HTML for a widget whose repr is `text`. The browser must make one with that text and `fingerprint`."""
        is_game = text.startswith("<Play")
        if is_nested or not self._recipes:
            return self.still(still, is_game)
        position = self._position
        self._position += 1
        try:
            recipe = self._recipes.recipe()
        except ValueError as reason:
            return self.still(still, is_game, str(reason))
        self.any_is_live = True
        job = {"do": "cell", **asdict(recipe), "position": position, "text": text, "fingerprint": fingerprint}
        picture = without_frames(still)
        frame = live_frame("Game" if is_game else "Search explorer", picture, job=job)
        return [f'<div class="ttt-viz live">{picture}{frame}</div>']

    def still(
        self, still: str, is_game: bool, reason: str = "it is inside another widget, and the browser has no ipywidgets"
    ) -> list[str]:
        """The HTML for a widget that cannot run: its still, and a line that says how to make it run."""
        name, purpose = ("tv.play", "play") if is_game else ("tv.explore", "change this search")
        if self._recipes:
            self._warn(f"{name} stays a picture: {reason}")
        remedy = "run the notebook" if self._recipes else "run the notebook, or build this with --live"
        return [still, f'<p class="remedy">To {purpose}, {remedy}.</p>']
