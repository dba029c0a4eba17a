"""A picture of a position, of a tree before any search, or of one step of a search."""

import os
from collections.abc import Iterable
from typing import Any

from ..core.errors import InCode, InputError
from ..core.files import checked_suffix, write_atomically
from ..core.game import Move, Position, State, wrap
from ..core.text import brief
from ..search.inputs import as_any_game
from .draw.export import Paper, encode
from .draw.layout import lay_out_narrow
from .draw.position import board_scene, legible_size
from .draw.scene import Scene, tree_scene
from .draw.stills import TO_PIXELS, Part
from .draw.style import DEFAULT_STYLE, Style, check_style
from .draw.theme import theme_named
from .player.page import image
from .questions import whole_tree
from .showing import Saveable, ThemeName, stills_of

FORMATS = (".svg", ".png", ".pdf", ".tex")


class Picture:
    """A picture, which a notebook displays when it is the last line of a cell."""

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


def picture(
    game: Any,
    state: State = None,
    *,
    step: int | None = None,
    path: Iterable[Move] = (),
    plies: int | None = None,
    caption: bool = True,
    style: Style = DEFAULT_STYLE,
) -> Picture:
    """A picture of a game's board, or of an explicit tree with only its leaves and estimates.

    It shows the `game` at `state`, by default its initial one. If `game` is a trace, a comparison or a played game, the
    picture shows its `step`, by default the last; `caption=False` leaves out its heading, counts and caption.
    Of a tree, it shows the `plies` plies below the node that the moves in `path` lead to. `style` is a `tv.Style`.
    """
    check_style(style)
    part = Part(path, plies, on_screen=True).checked()
    if not isinstance(caption, bool | int):
        cause = f"caption= only turns the words on or off, so it cannot be {brief(caption)}."
        raise InputError(cause, InCode("for a sentence of your own, picture .show(captions={step: text})"))
    if isinstance(game, Saveable):
        if style != DEFAULT_STYLE:
            raise ValueError("a search gets its style from show(), as in tv.picture(trace.show(style=...)).")
        if state is not None:
            raise ValueError(f"a search has steps, not states. Write step={brief(state)}.")
        return Picture(stills_of(game, part).scene(step, caption))
    if step is not None:
        raise ValueError("step= is for a trace. Search first, as in tv.picture(tv.alphabeta(game), step=3).")
    given = as_any_game(game)
    shown = wrap(given if state is None else Position(given, state))
    if shown.explicit:
        record, vertices = whole_tree(shown.original, style=style, path=tuple(part.path), plies=plies)
        scene = tree_scene(record, lay_out_narrow(record, vertices, style)).scaled(TO_PIXELS)
        scene.description = f"<a tree of {len(record.rows):,} nodes>"
    elif shown.board and shown.picture:
        part.require_whole_tree("a board has no tree to choose a part of.")
        position = shown.picture(shown.initial)
        scene = board_scene(shown.board, position, shown.coordinates, legible_size(shown.board, shown.coordinates))
        scene.description = shown.text(shown.initial) if shown.has_text else position
    else:
        raise ValueError(f"{shown.name} has no picture. Give it a board and a picture(state).")
    scene.style = style
    return Picture(scene)
