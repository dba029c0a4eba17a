"""What a Trace and a Comparison share: showing as a player, and saving in every format."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from ..core.files import checked_suffix, write_atomically
from ..core.game import Move
from ..core.text import brief
from ..core.warning import warn, warn_unused

# Drawing is imported only when something is drawn, which keeps `import ttt_viz` quick.
if TYPE_CHECKING:
    from ..draw.stills import Stills
    from ..player.page import Playback

FORMATS = (".html", ".svg", ".png", ".pdf", ".gif", ".tex", ".dot", ".json")
GIF_ACROSS = 28  # Nodes from side to side. A GIF cannot be zoomed into, so it shows fewer plies.
ThemeName = Literal["light", "dark", "print"]


class Showable(ABC):
    """Something that can be replayed."""

    @abstractmethod
    def _make_playback(self) -> "Playback":
        """What the player plays."""

    @abstractmethod
    def _stills(self, path: Iterable[Move], plies: int | None, across: int | None = None) -> "Stills":
        """Its still pictures."""

    @abstractmethod
    def _json(self) -> str:
        """The content of a .json file."""

    @cached_property
    def _playback(self) -> "Playback":
        return self._make_playback()

    def _repr_html_(self) -> str | None:
        return self._playback.embedded()

    def save(
        self,
        file: str | os.PathLike[str],
        *,
        step: int | None = None,
        steps: Iterable[int] | Literal["all"] | None = None,
        path: Iterable[Move] = (),
        plies: int | None = None,
        theme: ThemeName | None = None,
        caption: bool = True,
    ) -> None:
        """Write a file in the format that its name ends with.

        .html                     the player, opening at `step`
        .json                     the whole record, for `tv.load`
        .svg .png .pdf .tex .dot  a picture of `step`, by default the last
        .pdf .gif .tex            with `steps`: a page, a frame or a Beamer overlay for each (.gif: all, by default)

        Pictures show the `plies` plies below the node that the moves in `path` lead to. By default they
        show the whole tree, or its top plies if it is large. `theme="print"` is black and white.
        """
        from ..draw.stills import render
        from ..draw.theme import theme_named

        suffix = checked_suffix(file, FORMATS)
        if steps is not None and (step is not None or suffix not in (".pdf", ".gif", ".tex")):
            raise ValueError("steps= is for .pdf, .gif and .tex files, in place of step=. Pass step= for one picture.")
        colours = theme_named(theme or "light")
        content: str | bytes
        if suffix in (".html", ".json") and (path not in ((), []) or plies is not None):
            raise ValueError(f"a {suffix} file holds the whole search. path= and plies= are for pictures.")
        if not isinstance(caption, bool | int):
            warn(f"caption= only turns the captions on or off, so {brief(caption)} is not shown. Pass True or False.")
        warn_unused(
            f"in a {suffix} file",
            caption=suffix in (".html", ".json") and not caption,
            step=suffix == ".json" and step is not None,
            theme=suffix == ".json" and theme,
        )
        if suffix == ".json":
            content = self._json()
        elif suffix == ".html":
            playback = self._playback if step is None else replace(self._playback, start=stills_of(self).checked(step))
            content = playback.page(colours if theme else None)
        else:
            if suffix == ".gif" and step is None and steps is None:
                steps = "all"
            content = render(
                self._stills(path, plies, GIF_ACROSS if suffix == ".gif" else None),
                suffix,
                step,
                steps,
                colours,
                caption,
            )
        write_atomically(file, content)


# The rest of the package shows a result through these two.


def playback_of(shown: Showable) -> "Playback":
    """What its player plays. It is made once, which may be slow, and fails if the search kept no record."""
    return shown._playback


def stills_of(shown: Showable) -> "Stills":
    """Its still pictures, of as much of the tree as can be read."""
    return shown._stills((), None)
