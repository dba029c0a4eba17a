"""What all traces and comparisons share: showing as a player, and saving in every format."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, Protocol, Self, TypeVar

from ..core.files import checked_suffix, write_atomically
from ..core.game import Move
from ..core.text import brief
from ..core.warning import warn, warn_unused
from .draw.presentation import AS_IT_IS, Presentation
from .draw.style import Style

# Drawing is imported only when something is drawn, which keeps `import ttt_viz` quick.
if TYPE_CHECKING:
    from .draw.export import Paper
    from .draw.stills import Part, Stills
    from .draw.theme import Theme
    from .json_file import Contents
    from .player.page import Playable
    from .presenting import Finder

    class GraphStills(Stills, Protocol):
        """Stills that Graphviz can draw too."""

        def dot(self, step: int | None, theme: Theme) -> str:
            """One step as DOT source."""


FORMATS = (".html", ".svg", ".png", ".pdf", ".gif", ".pptx", ".tex", ".dot", ".json")
OF_SEVERAL_STEPS = (".pdf", ".gif", ".pptx", ".tex")
# Nodes from side to side. These formats cannot be zoomed into, so they show fewer plies.
ACROSS = {".gif": 28, ".pptx": 32}
ThemeName = Literal["light", "dark", "print"]
Steps = Iterable[int] | Literal["all", "key"]


class Showable(ABC):
    """Something that can be replayed."""

    _presentation: Presentation = AS_IT_IS

    @abstractmethod
    def _finders(self) -> "Sequence[Finder]":
        """How to find the nodes of each side."""

    @abstractmethod
    def _key_steps(self) -> bytearray:
        """For each step of the slider, 1 if it decides something."""

    @abstractmethod
    def _make_playback(self) -> "Playable":
        """What the player plays."""

    @abstractmethod
    def _stills(self, part: "Part") -> "GraphStills":
        """Its still pictures."""

    @abstractmethod
    def _contents(self) -> "Contents":
        """What its .json file holds."""

    @cached_property
    def _playback(self) -> "Playable":
        return self._make_playback()

    @cached_property
    def _stops(self) -> bytearray:
        """For each step, 1 if it was listed; or if none were, if it is a key step or has the lecturer's caption."""
        listed, flags = self._presentation.steps, self._key_steps()
        if not isinstance(listed, str):
            flags = bytearray(len(flags))
        for step in self._presentation.captions if isinstance(listed, str) else listed:
            flags[step] = 1
        return flags

    def _repr_html_(self) -> str | None:
        return self._playback.embedded()

    def show(
        self,
        *,
        steps: Steps | None = None,
        style: Style | None = None,
        notes: Mapping[Any, str] | None = None,
        captions: Mapping[int, Any] | None = None,
    ) -> Self:
        """The same, as you want it shown and saved. This one is left as it is.

        steps      "key" for those that decide something, or a list. The player has a switch back to "all".
        style      a `tv.Style`
        notes      {node: text}, where a node is a name, a tuple of moves, or one of `trace.nodes`
        captions   {step: text}, in place of our sentences
        """
        from .presenting import presented

        length = len(self._key_steps())
        return with_presentation(
            self, presented(self._presentation, self._finders(), length, steps, style, notes, captions)
        )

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
    ) -> None:
        """Write a file in the format that its name ends with.

        .html                     the player, opening at `step`
        .json                     the whole record, for `tv.load`
        .svg .png .pdf .tex .dot  a picture of `step`, by default the last
        .pdf .tex                 with `steps`: a page or a Beamer overlay for each
        .gif .pptx                a frame or a slide for each of `steps`, by default all

        Pictures show the `plies` plies below the node that the moves in `path` lead to. By default they
        show the whole tree, or its top plies if it is large. `theme="print"` is black and white.
        `width` and `height` are in pixels, for .png and .gif. `transparent` leaves out the background.
        """
        from .draw.export import Paper
        from .draw.stills import Part
        from .draw.theme import theme_named

        suffix = checked_suffix(file, FORMATS)
        if steps is not None and (step is not None or suffix not in OF_SEVERAL_STEPS):
            raise ValueError(
                "steps= is for .pdf, .gif, .pptx and .tex files, in place of step=. Pass step= for one picture, "
                "or save .show(steps=...) for a player that stops at them."
            )
        if suffix in (".html", ".json") and (path not in ((), []) or plies is not None):
            raise ValueError(f"a {suffix} file holds the whole search. path= and plies= are for pictures.")
        paper = Paper(suffix, theme_named(theme or "light"), width, height, transparent)
        if not isinstance(caption, bool | int):
            warn(
                f"caption= only turns the captions on or off, so {brief(caption)} is not shown. "
                "For a sentence of your own, save .show(captions={step: text})."
            )
        warn_unused(
            f"in a {suffix} file",
            caption=suffix in (".html", ".json") and not caption,
            step=suffix == ".json" and step is not None,
            theme=suffix == ".json" and theme,
        )
        content: str | bytes
        if suffix == ".json":
            from .json_file import dumps

            content = dumps(self._contents())
        elif suffix == ".html":
            playback = self._playback if step is None else self._playback.starting_at(stills_of(self).checked(step))
            content = playback.page(paper.theme if theme else None)
        else:
            part = Part(path, plies, ACROSS.get(suffix), projected=suffix == ".pptx", warns=True)
            content = self._pictures(part, paper, step, steps, caption)
        write_atomically(file, content)

    def _pictures(self, part: "Part", paper: "Paper", step: int | None, steps: Any, captioned: bool) -> str | bytes:
        from .draw.export import render
        from .presenting import is_named

        own = self._presentation.steps
        if step is None and steps is None and paper.suffix in (ACROSS if own == "all" else OF_SEVERAL_STEPS):
            steps = own
        named = steps is not None and is_named(steps)
        shown = self.show(steps=steps) if named and steps != own else self
        stills = shown._stills(part)
        if paper.suffix == ".dot":
            return stills.dot(step, paper.theme)
        wanted: Iterable[Any] = [step] if steps is None else stills.visible_steps() if named else steps
        if named and steps == "key":
            # A key step inside a folded subtree shows at the next step that changes the picture.
            spans = pairwise([-1, *wanted])
            wanted = [step for before, step in spans if shown._stops.find(1, before + 1, step + 1) >= 0]
        if named:
            wanted = sorted({*wanted, *self._presentation.captions})
        return render(stills, wanted, paper, captioned, steps is not None, self._presentation.headline)


# The rest of the package shows a result through these.

Shown = TypeVar("Shown", bound=Showable)


def playback_of(shown: Showable) -> "Playable":
    """What its player plays. It is made once, which may be slow, and fails if the search kept no record."""
    return shown._playback


def stills_of(shown: Showable) -> "Stills":
    """Its still pictures, of as much of the tree as can be read."""
    from .draw.stills import Part

    return shown._stills(Part())


def with_presentation(shown: Shown, presentation: Presentation) -> Shown:
    """A copy of a Showable, which shares its records."""
    twin = copy(shown)
    twin._presentation = presentation
    for made_for_the_old_one in ("_playback", "_stops"):
        vars(twin).pop(made_for_the_old_one, None)
    return twin


def step_count(shown: Showable) -> int:
    """How many steps its slider has."""
    return len(shown._key_steps())
