"""A picture of a position, of a tree before any search, or of one step of a search."""

import os
from typing import Any

from ..core.files import checked_suffix, write_atomically
from ..core.game import Position, State, wrap
from ..core.text import brief
from ..search.inputs import as_any_game
from .draw.export import Paper, encode
from .draw.layout import lay_out
from .draw.position import board_scene
from .draw.scene import Scene, tree_scene
from .draw.style import DEFAULT_STYLE, Style, check_style
from .draw.symbols import PRINTED
from .draw.theme import theme_named
from .player.page import image
from .questions import whole_tree
from .showing import Saveable, ThemeName, stills_of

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
        """Write the picture to a `file` whose name ends in .svg, .png, .pdf or .tex.

        `theme` is "light", "dark" or "print". `width` and `height` are in pixels, for a .png. With `transparent`, the
        background is left unpainted.
        """
        suffix = checked_suffix(file, FORMATS)
        paper = Paper(suffix, theme_named(theme), width=width, height=height, transparent=transparent)
        write_atomically(file, encode([self._scene], paper))

    def _repr_html_(self) -> str:
        return image(self._scene)

    def __repr__(self) -> str:
        return self._scene.description


def picture(game: Any, state: State = None, *, step: int | None = None, style: Style = DEFAULT_STYLE) -> Picture:
    """A picture of a game's board, or of an explicit tree with only its leaves and estimates.

    It shows the `game` at `state`, by default its initial one. If `game` is a trace, a comparison or a played game, the
    picture is a still of its `step`, by default the last. `style` is a `tv.Style`.
    """
    check_style(style)
    if isinstance(game, Saveable):
        if style != DEFAULT_STYLE:
            raise ValueError("a search gets its style from show(), as in tv.picture(trace.show(style=...)).")
        if state is not None:
            raise ValueError(f"a search has steps, not states. Write step={brief(state)}.")
        return Picture(stills_of(game).scene(step, True))
    if step is not None:
        raise ValueError("step= is for a trace. Search first, as in tv.picture(tv.alphabeta(game), step=3).")
    given = as_any_game(game)
    shown = wrap(given if state is None else Position(given, state))
    if shown.explicit:
        record, vertices = whole_tree(shown.original, style=style)
        scene = tree_scene(record, lay_out(record, vertices, style, PRINTED.times(style.size)))
        scene.description = f"<a tree of {len(record.rows):,} nodes>"
    elif shown.board and shown.picture:
        position = shown.picture(shown.initial)
        scene = board_scene(shown.board, position, shown.coordinates)
        scene.description = shown.text(shown.initial) if shown.has_text else position
    else:
        raise ValueError(f"{shown.name} has no picture. Give it a board and a picture(state).")
    scene.style = style
    return Picture(scene)
