"""What every replay is: a slider of steps, with a still picture of each, and a page that plays them."""

import zlib
from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Any, ClassVar, Self

from ...search.record.mcts import MCTSRecord
from ...search.record.record import Record
from ...search.record.snapshot import checked_step
from ..draw.explanation import as_html
from ..draw.presentation import DEFAULT_PRESENTATION, Presentation
from ..draw.scene import Scene
from ..draw.stills import Part, Stills
from ..draw.theme import LIGHT, Theme
from .assets import stylesheet
from .page import document, framed, image, preview_of

# Of the settings that Python hands the JavaScript. A notebook's saved widgets may hold those of another version.
PAYLOAD_VERSION = 8


class Playback(ABC):
    """The replay of a search, of two searches, of a Monte Carlo tree search, or of played games."""

    bundle: ClassVar[str]  # The name of its script and its stylesheet.
    formats: ClassVar[tuple[str, ...]] = (".html", ".svg", ".png", ".pdf", ".gif", ".pptx", ".tex", ".dot", ".json")
    animated: ClassVar[tuple[str, ...]] = (".gif", ".pptx")  # The formats that show every step unless told otherwise.
    records: Sequence[Record | MCTSRecord] = ()  # The searches that it replays. A played game has none.

    def __init__(self, title: str, note: str = "") -> None:
        """`note` is a sentence to show above it."""
        self.title, self.note = title, note
        self.presentation = DEFAULT_PRESENTATION
        self.opens_at: int | None = None  # The step that was asked for.

    @abstractmethod
    def length(self) -> int:
        """How many steps the slider has."""

    @abstractmethod
    def stills(self, part: Part) -> Stills:
        """The still pictures of this part of it."""

    @cached_property
    @abstractmethod
    def payloads(self) -> Sequence[Any]:
        """Each search or game, packed for the browser. This is the slow part of making a page."""

    @abstractmethod
    def own_settings(self) -> dict[str, Any]:
        """The settings that only its own kind of player reads."""

    @abstractmethod
    def height(self, on_a_phone: bool = False) -> int:
        """How many pixels suit it, in a notebook column about 900 wide or on a phone."""

    def key_steps(self) -> bytearray:
        """For each step, 1 if it decides something. It is empty if the replay does not tell its steps apart."""
        return bytearray()

    def has_note(self) -> bool:
        """Whether a sentence stands above the player."""
        return bool(self._note())

    def _note(self) -> str:
        """The sentence above the player. A headline that has an explanation stands with that, outside the player."""
        return self.note if self.presentation.explanation else self.presentation.headline or self.note

    def _report(self, level: int) -> str:
        """The headline and its explanation as HTML, if there is one. `level` is that of the first heading."""
        shown = self.presentation
        if not shown.explanation:
            return ""
        return f'<article class="report" tabindex="0">{as_html(shown.headline, shown.explanation, level)}</article>'

    def poster(self) -> Scene:
        """The picture of its end, for where scripts do not run."""
        return self.stills(Part()).scene(None, True)

    def presented(self, presentation: Presentation) -> Self:
        """A copy that is shown in another way."""
        twin = copy(self)
        twin.presentation = presentation
        for depends_on_it in ("stops", "payloads"):
            vars(twin).pop(depends_on_it, None)
        return twin

    @cached_property
    def stops(self) -> bytearray:
        """For each step, 1 if the lecturer listed it; or with no list, if it is a key step or has their caption."""
        listed = self.presentation.steps
        if isinstance(listed, str):
            flags, marked = self.key_steps(), tuple(self.presentation.captions)
        else:
            flags, marked = bytearray(self.length()), listed
        for step in marked:
            flags[step] = 1
        return flags

    @property
    def start(self) -> int:
        """The step at which the player opens: by default, its first stop."""
        if self.opens_at is not None:
            return self.opens_at
        return 0 if self.presentation.steps == "all" else self.stops.index(1)

    def starting_at(self, step: int) -> Self:
        """A copy that opens at this step. A negative one counts from the end."""
        twin = copy(self)
        twin.opens_at = checked_step(step, self.length())
        return twin

    def settings(self) -> dict[str, Any]:
        """What its JavaScript starts from: the `Settings` of js/types.d.ts, and those of its kind."""
        steps = self.presentation.steps
        return {
            "version": PAYLOAD_VERSION,
            "start": self.start,
            "note": self._note(),
            "stops": b64encode(zlib.compress(_as_bits(self.stops))).decode(),
            "steps": steps if isinstance(steps, str) else "chosen",
            "captions": self.presentation.captions,
            **self.own_settings(),
        }

    def css(self, theme: Theme | None = None) -> str:
        """The player's stylesheet, in the lecturer's style."""
        return stylesheet(self.bundle, theme, self.presentation.style)

    def page(self, theme: Theme | None = None, step: int | None = None) -> str:
        """A complete HTML document, which opens at `step` or its own start. With no theme, it follows the reader's."""
        start = self.start if step is None else checked_step(step, self.length())
        settings = self.settings() | {"start": start}
        report = self._report(level=1)
        preview = preview_of(self.title, [self._note()], image(self.poster(), theme=theme or LIGHT), report)
        css = stylesheet("report") + self.css(theme) if report else self.css(theme)
        return document(self.title, self.bundle, settings, css, theme, preview=preview, report=report)

    def embedded(self) -> str:
        """HTML for a notebook's output."""
        page = document(self.title, self.bundle, self.settings(), self.css(), packed=True)
        on_a_phone = self.height(on_a_phone=True)
        return self._report(level=3) + framed(page, self.poster(), self.height(), on_a_phone, words=self._note())

    def for_widget(self) -> dict[str, Any]:
        """What widgets/js/replay.ts shows."""
        heights = {"height": self.height(), "heightOnPhone": self.height(on_a_phone=True)}
        settings = self.settings() | {"note": self.presentation.headline or self.note}
        return {"settings": settings, "css": self.css(), **heights}


def _as_bits(flags: bytearray) -> bytes:
    """Zeros and ones, eight to a byte, from the lowest bit up. So they deflate to half the size, and far sooner."""
    digits = flags[::-1].translate(bytes.maketrans(b"\0\1", b"01"))
    return int(digits or b"0", base=2).to_bytes((len(flags) + 7) // 8, "little")
