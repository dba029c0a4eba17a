"""What becomes of `play` and `explore`: a frame in which they run, or a picture that says what would make them."""

from dataclasses import asdict
from functools import cached_property
from typing import TYPE_CHECKING

from ..view.draw.theme import LIGHT
from ..view.player.page import without_frames
from .live.frames import live_frame
from .markup import Warn

if TYPE_CHECKING:
    from .live.recipes import Recipes


class Live:
    """Call `enter` for every code cell in order, and then `widget` or `boxed` for each that the cell shows."""

    def __init__(self, is_wanted: bool, warn: Warn) -> None:
        self._is_wanted, self._warn = is_wanted, warn
        self._hidden: set[int] = set()
        self._position = 0  # Among the widgets of the cell.
        self.count = 0  # Of the widgets that will run.

    @cached_property
    def _recipes(self) -> "Recipes":
        from .live.recipes import Recipes  # IPython, which reads the cells, is slow to import.

        return Recipes()

    def enter(self, number: int, source: str, is_hidden: bool) -> None:
        self._position = 0
        if self._is_wanted:
            self._recipes.add(number, source)
            self._hidden |= {number} if is_hidden else set()

    def widget(self, still: str, text: str, fingerprint: object, is_inside: bool) -> list[str]:
        """The HTML for a widget, from what the notebook holds for it."""
        is_game = text.startswith("<Play")
        if is_inside or not self._is_wanted:
            return self.boxed(still, is_game)
        position, self._position = self._position, self._position + 1
        try:
            recipe = self._recipes.recipe()
        except ValueError as lack:
            return self._left_still(still, is_game, str(lack))
        if hidden := recipe.cells_quoted & self._hidden:  # What a notebook hides may be an answer.
            reason = f"it needs hidden code from cell {min(hidden)}, which --with-hidden would publish"
            return self._left_still(still, is_game, reason)
        if recipe.is_random:
            return self._left_still(still, is_game, "the page would draw other random numbers: give them a seed")
        self.count += 1
        job = {"do": "cell", **asdict(recipe), "position": position, "text": text, "fingerprint": fingerprint}
        frame = live_frame("Game" if is_game else "Search explorer", without_frames(still), job=job, theme=LIGHT)
        return [f'<div class="ttt-viz live">{frame}</div>']

    def boxed(self, still: str, is_game: bool) -> list[str]:
        """The same for a widget inside another."""
        return self._left_still(still, is_game, "it is inside another widget, and the browser has no ipywidgets")

    def _left_still(self, still: str, is_game: bool, reason: str) -> list[str]:
        if self._is_wanted:
            self._warn(f"{'tv.play' if is_game else 'tv.explore'} stays a still: {reason}")
        remedy = "run the notebook" if self._is_wanted else "run the notebook, or build this with --live"
        return [still, f'<p class="remedy">To {"play" if is_game else "change this search"}, {remedy}.</p>']
