"""A whole page that holds a player, and the iframe that puts such a page in a notebook."""

import json
import re
import zlib
from abc import ABC, abstractmethod
from base64 import b64encode
from copy import copy
from dataclasses import dataclass
from html import escape
from typing import Any, Self

from ..draw.presentation import AS_IT_IS, Presentation
from ..draw.scene import Scene, side_by_side
from ..draw.stills import Part, SearchStills
from ..draw.svg import printable, to_svg
from ..draw.symbols import PROJECTED
from ..draw.theme import DARK, LIGHT, Theme
from .assets import FOLLOW_THE_NOTEBOOK, script, stylesheet
from .constants import PAYLOAD_VERSION, PHONE
from .payload import Payload
from .schedule import Schedule

# The browser itself then refuses any request to the network.
POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"


class Playable(ABC):
    """What any player of a search plays."""

    start: int
    presentation: Presentation
    stops: bytes  # For each position, 1 if the player stops there when it does not stop at all of them.

    @abstractmethod
    def settings(self) -> dict[str, Any]:
        """What its JavaScript starts from."""

    @abstractmethod
    def length(self) -> int:
        """How many positions the slider has."""

    @abstractmethod
    def height(self, on_a_phone: bool = False) -> int:
        """How many pixels suit it, in a notebook column about 900 wide or on a phone."""

    @abstractmethod
    def poster(self) -> Scene:
        """The finished search, for where scripts do not run."""

    @abstractmethod
    def css(self, theme: Theme | None = None) -> str:
        """The player's style sheets, in the lecturer's style."""

    @abstractmethod
    def page(self, theme: Theme | None = None) -> str:
        """A complete HTML document."""

    def starting_at(self, step: int) -> Self:
        """The same, opening at another step."""
        twin = copy(self)
        twin.start = step
        return twin

    def embedded(self) -> str:
        """HTML for a notebook's output."""
        return framed(self.page(), self.poster(), self.height(), self.height(on_a_phone=True))

    def for_widget(self) -> dict[str, Any]:
        """What widgets/js/replay.js shows."""
        heights = {"height": self.height(), "heightOnPhone": self.height(on_a_phone=True)}
        return {"settings": self.settings(), "css": self.css(), **heights}

    def _stepping(self) -> dict[str, Any]:
        """The `Stepping` of js/types.d.ts."""
        steps = self.presentation.steps
        return {
            "version": PAYLOAD_VERSION,
            "start": self.start,
            "stops": b64encode(zlib.compress(self.stops)).decode(),
            "steps": steps if isinstance(steps, str) else "chosen",
            "captions": self.presentation.captions,
        }


@dataclass
class Playback(Playable):
    """What the player of depth-first searches plays: one, or two with their schedule."""

    payloads: list[Payload]
    schedule: Schedule | None = None
    start: int = 0
    note: str = ""
    presentation: Presentation = AS_IT_IS
    stops: bytes = b""
    as_tree: bool | None = None  # Which view opens, if not the one that suits. Both sides open in the same.

    def opens_as_tree(self) -> bool:
        """Whether the first view is the whole tree."""
        share = 1 if len(self.payloads) == 1 else 0.6
        return self.as_tree or all(payload.reads_as_tree(share) for payload in self.payloads)

    def settings(self) -> dict[str, Any]:
        """The argument of createPlayer() in js/player.js."""
        runs = self.schedule
        return {
            **self._stepping(),
            "payloads": [b64encode(payload.data).decode() for payload in self.payloads],
            "schedule": runs
            and {name: getattr(runs, name) for name in ("starts", "movers", "steps", "reasons", "length")},
            "opensAsTree": self.opens_as_tree(),
            "race": self.races(),
            "note": self.note,
        }

    def races(self) -> bool:
        """Whether to chart the node counts. A small watched search needs the room for its tree instead."""
        summaries = [payload.record.summary for payload in self.payloads]
        small_and_watched = any(each.algorithm.watched and each.stats.nodes < 50 for each in summaries)
        return len(summaries) == 2 and not small_and_watched and self.presentation.style.counts

    def length(self) -> int:
        return self.schedule.length if self.schedule else len(self.payloads[0].record.steps)

    def height(self, on_a_phone: bool = False) -> int:
        em, pair = (12 if on_a_phone else 16) * self.presentation.style.size, len(self.payloads) == 2
        has_board = any(payload.record.appearance.board for payload in self.payloads)
        stage = 25.0  # In ems, as is all that follows.
        if self.opens_as_tree():
            ways = (ways for payload in self.payloads for ways in payload.layouts)
            choose = max if on_a_phone else min  # The narrowest arrangement is the tallest.
            tallest = max(choose(layout.height for layout in each) for each in ways) / PROJECTED.note
            least, most = (10, 33) if on_a_phone else (17, 28)
            stage = min(most, max(least, tallest + (1 if on_a_phone and pair else 3)))
        line = 3.8 * any(payload.has_windows for payload in self.payloads)
        panel = (
            stage + ((10 if pair else 12) if has_board else line + 5.5) if pair or on_a_phone else stage + line + 3.8
        )
        if on_a_phone:  # The panels stand one above the other.
            return round((panel * em + 72) * len(self.payloads) + 110 + 60 * bool(self.note))
        return round(panel * em + 94 + 24 * pair + 56 * self.races() + 52 * bool(self.note))

    def poster(self) -> Scene:
        part = Part() if self.opens_as_tree() else Part(across=20)
        sides = enumerate(self.payloads)
        stills = [SearchStills(payload.record, payload.title, part, self.presentation, side) for side, payload in sides]
        said = (self.presentation.caption(self.length() - 1, each.side) for each in stills)
        return side_by_side([each.captioned_scene(each.snapshot(None), True, next(said)) for each in stills])

    def css(self, theme: Theme | None = None) -> str:
        return stylesheet("player", theme, self.presentation.style)

    def page(self, theme: Theme | None = None) -> str:
        title = " and ".join(payload.title for payload in self.payloads)
        return document(title, "player", self.settings(), self.css(theme), theme)


def document(title: str, bundle: str, settings: object, css: str, theme: Theme | None = None) -> str:
    """A page that calls the `start(host, settings)` that the bundle with this name exports."""
    scheme = "light dark" if theme is None else "dark" if theme is DARK else "light"
    data = json.dumps(settings, separators=(",", ":")).replace("<", "\\u003c")
    return (
        f'<!doctype html>\n<html lang="en" style="color-scheme:{scheme}"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<title>{escape(printable(title))}</title><style>html,body,main{{height:100%;margin:0}}{css}</style></head>"
        "<body><noscript>This page needs JavaScript. If this is a preview, download the file and open it.</noscript>"
        "<main></main>"
        f'<script>{script(bundle)}.start(document.querySelector("main"), {data});</script></body></html>\n'
    )


def framed(page: str, poster: Scene, height: int, on_a_phone: int = 0, host_script: str = "") -> str:
    """A sandboxed iframe laid over a picture. If a notebook is not trusted, JupyterLab shows only the picture.

    `host_script` is a script element for the notebook's own page.
    """
    source = page.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;").replace(">", "&gt;")
    label = escape(printable(poster.description))
    # A percentage here is of the column's width, so the padding is all or nothing. The iframe covers it too.
    taller = f"padding-bottom:clamp(0px,({PHONE}px - 100%)*999,{max(0, on_a_phone - height)}px)"
    return (
        f'<div class="ttt-viz" style="position:relative;box-sizing:content-box;width:100%;height:{height}px;{taller}">'
        f"<style>{FOLLOW_THE_NOTEBOOK}</style>"
        f"{image(poster, f'max-width:100%;max-height:{height}px')}"
        f'<iframe title="{label.partition(". ")[0]}" sandbox="allow-scripts" allow="fullscreen *" '
        f'style="position:absolute;left:0;top:0;width:100%;height:100%;border:0;'
        f"background:var(--jp-layout-color0,#fff)\" srcdoc='{source}'></iframe>{host_script}</div>"
    )


def without_frames(html: str) -> str:
    """The same HTML, with only the picture of whatever `framed` made."""
    frame = r"<iframe [^>]*></iframe>(?:<script [^>]*>(?s:.*?)</script>)?"
    return re.sub(rf'<div class="ttt-viz"[^>]*><style>[^<]*</style>(<img [^>]*>){frame}</div>', r"\1", html)


def image(scene: Scene, css: str = "max-width:100%") -> str:
    """A scene as an <img>, which JupyterLab shows even in an untrusted notebook."""
    data = b64encode(to_svg(scene, LIGHT).encode()).decode()
    return f'<img alt="{escape(printable(scene.description))}" style="{css}" src="data:image/svg+xml;base64,{data}">'
