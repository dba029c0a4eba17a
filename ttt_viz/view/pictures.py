"""A picture of a position, of a tree before any search, or of one step of a search."""

import os
from pathlib import Path
from typing import Any

from ..core.files import check_destination, write_atomically
from ..core.game import Position, State, name_of
from ..core.text import brief, either
from ..search.inputs import as_any_game
from .draw.export import Paper, encode
from .draw.layout import lay_out
from .draw.position import board_scene
from .draw.scene import Scene, tree_scene
from .draw.theme import theme_named
from .player.page import image
from .questions import whole_tree
from .showing import Showable, ThemeName, stills_of

FORMATS = (".svg", ".png", ".pdf", ".tex")


class Picture:
    """A still picture, which a notebook displays when it is the last line of a cell."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def save(
        self,
        file: str | os.PathLike[str],
        *,
        theme: ThemeName = "light",
        width: int | None = None,
        height: int | None = None,
        transparent: bool = False,
    ) -> None:
        """Write a .svg, .png, .pdf or .tex file. `width` and `height` are in pixels, for a .png."""
        suffix = Path(file).suffix.lower()
        if suffix not in FORMATS:
            raise ValueError(f"cannot save a picture as {str(file)!r}. End the name with {either(FORMATS)}.")
        check_destination(file)
        write_atomically(file, encode([self._scene], Paper(suffix, theme_named(theme), width, height, transparent)))

    def _repr_html_(self) -> str:
        return image(self._scene)

    def __repr__(self) -> str:
        return self._scene.description


def picture(game: Any, state: State = None, *, step: int | None = None) -> Picture:
    """A game's board, in its initial state or another; or an explicit tree with only its leaves and estimates.

    Of a trace or a comparison, it is a still of `step`, by default the last.
    """
    if isinstance(game, Showable):
        if state is not None:
            raise ValueError(f"a search has steps, not states. Write step={brief(state)}.")
        return Picture(stills_of(game).scene(step, True))
    if step is not None:
        raise ValueError("step= is for a trace. Search first, as in tv.picture(tv.alphabeta(game), step=3).")
    shown: Any = as_any_game(game)
    if state is not None:
        shown = Position(shown, state)
    if getattr(shown, "explicit", False):
        record, vertices = whole_tree(shown)
        scene = tree_scene(record, lay_out(record, vertices), None)
        scene.description = f"<a tree of {len(record.rows):,} nodes>"
    elif hasattr(shown, "picture"):
        scene = board_scene(shown.board, shown.picture(shown.initial), getattr(shown, "coordinates", ()))
        scene.description = getattr(shown, "text", shown.picture)(shown.initial)
    else:
        raise ValueError(f"{name_of(shown)} has no picture. Give it a board and a picture(state).")
    return Picture(scene)
