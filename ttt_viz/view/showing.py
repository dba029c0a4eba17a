"""What every result with a replay shares: showing as a player, and saving in every format."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

from ..core.game import Move

# Drawing is imported only when something is drawn, which keeps `import ttt_viz` quick.
if TYPE_CHECKING:
    from .draw.presentation import Presentation
    from .draw.stills import Part, Stills
    from .draw.style import Style
    from .player.playback import Playback

ThemeName = Literal["light", "dark", "print"]
Steps = Iterable[int] | Literal["all", "key"]


class Saveable(ABC):
    """A result that is a player as the last line of a cell, and that can be saved."""

    @abstractmethod
    def _make_playback(self) -> "Playback":
        """The replay of this result."""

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
        steps: Steps | None = None,
        path: Iterable[Move] = (),
        plies: int | None = None,
        theme: ThemeName | None = None,
        caption: bool = True,
        width: int | None = None,
        height: int | None = None,
        transparent: bool = False,
        per_page: int | None = None,
        paper: Literal["a4", "letter"] | None = None,
    ) -> None:
        """Write a file in the format that its name ends with.

        .html                     the player, opening at `step`
        .json                     the whole record, for `tv.load`
        .svg .png .pdf .tex .dot  a picture of `step`, by default the last
        .pdf .tex                 with `steps`: a page or a Beamer overlay for each
        .gif .pptx                a frame or a slide for each of `steps`, by default all

        A played game has no .json or .dot file, and its .pdf has every move.
        Pictures show the `plies` plies below the node that the moves in `path` lead to. By default they
        show the whole tree, or its top plies if it is large. `theme` is "light", "dark", or "print" (black and white).
        `caption=False` leaves out the sentence under a picture, and `transparent` its background.
        `width` and `height` are in pixels, for .png and .gif.
        `per_page` makes a .pdf to print, with so many steps on each page. The pages are A4, with margins that suit
        letter paper too, unless `paper` is "letter". `paper` alone puts one step on each page.
        """
        from .saving import save

        save(
            self._playback,
            file,
            step=step,
            steps=steps,
            path=path,
            plies=plies,
            theme=theme,
            caption=caption,
            width=width,
            height=height,
            transparent=transparent,
            per_page=per_page,
            size=paper,
        )


class Showable(Saveable):
    """A recorded search, or two, to which a lecturer can add stops, a style, notes and captions."""

    def show(
        self,
        *,
        steps: Steps | None = None,
        style: "Style | None" = None,
        notes: Mapping[Any, str] | None = None,
        captions: Mapping[int, Any] | None = None,
    ) -> Self:
        """A copy that is shown and saved as you want it. This one is left as it is.

        steps      "key" for those that decide something, or a list. The player has a switch back to "all".
        style      a `tv.Style`
        notes      {node: text}, where a node is a name, a tuple of moves, or one of `trace.nodes`
        captions   {step: text}, in place of our sentences
        """
        from .presenting import presented

        return with_presentation(self, presented(self._playback, steps, style, notes, captions))


# The rest of the package uses these functions. As methods, they would be public.

Shown = TypeVar("Shown", bound=Showable)


def playback_of(shown: Saveable) -> "Playback":
    """A result's replay, or a ValueError if its search kept no record."""
    return shown._playback


def stills_of(shown: Saveable, part: "Part | None" = None) -> "Stills":
    """A result's still pictures: of this part, or of as much of the tree as can be read."""
    from .draw.stills import Part

    return shown._playback.stills(part or Part())


def with_presentation(shown: Shown, presentation: "Presentation") -> Shown:
    """A copy of a result that has this presentation. It shares the records."""
    twin = copy(shown)
    twin._playback = shown._playback.presented(presentation)
    return twin
