"""A whole page that holds a player, and the iframe that puts such a page in a notebook."""

import json
import re
from base64 import b64encode
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from ..draw.layout import lay_out
from ..draw.scene import Scene, side_by_side, step_scene
from ..draw.stills import SearchStills
from ..draw.svg import printable, to_svg
from ..draw.theme import DARK, LIGHT, Theme
from ..draw.vertices import top_plies
from .assets import FOLLOW_THE_NOTEBOOK, HERE, player_style, script
from .constants import PAYLOAD_VERSION
from .payload import Payload
from .schedule import Schedule

# The browser itself then refuses any request to the network.
POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"


@dataclass
class Playback:
    """What a player plays: one search, or two with their schedule."""

    payloads: list[Payload]
    schedule: Schedule | None = None
    start: int = 0
    note: str = ""

    def settings(self) -> dict[str, Any]:
        """The argument of createPlayer() in js/player.js."""
        runs = self.schedule
        return {
            "version": PAYLOAD_VERSION,
            "payloads": [b64encode(payload.data).decode() for payload in self.payloads],
            "schedule": runs
            and {"starts": runs.starts, "movers": runs.movers, "steps": runs.steps, "length": runs.length},
            "race": self.races(),
            "start": self.start,
            "note": self.note,
        }

    def races(self) -> bool:
        """Whether to chart the node counts. A small watched search needs the room for its tree instead."""
        summaries = [payload.record.summary for payload in self.payloads]
        small_and_watched = any(each.algorithm.watched and each.stats.nodes < 50 for each in summaries)
        return len(summaries) == 2 and not small_and_watched

    def length(self) -> int:
        """How many positions the slider has."""
        return self.schedule.length if self.schedule else len(self.payloads[0].record.steps)

    def height(self) -> int:
        """How many pixels suit it, in a notebook column about 900 wide."""
        room = 620 if len(self.payloads) == 1 else 440
        trees = [layout for payload in self.payloads for layout in payload.layouts]
        if all(payload.opens_as_tree for payload in self.payloads):
            stage = min(470, max(260, *(tree.height * min(0.9, max(0.6, room / tree.width)) for tree in trees)))
        else:
            stage = 470
        return round(
            stage + 150 + (50 if self.schedule else 0) + (60 if self.races() else 0) + (36 if self.note else 0)
        )

    def poster(self) -> Scene:
        """The finished search, for where scripts do not run."""
        scenes = []
        for payload in self.payloads:
            record, snapshot = payload.record, SearchStills(payload.record, payload.title).snapshot(None)
            root = snapshot.path[0].node
            if payload.opens_as_tree:
                layout = payload.layouts[record.rows.roots().index(root)]
            else:
                layout = lay_out(record, top_plies(record, root, across=20))
            scenes.append(step_scene(record, layout, snapshot, payload.title))
        return side_by_side(scenes)

    def page(self, theme: Theme | None = None) -> str:
        """A complete HTML document."""
        title = " and ".join(payload.title for payload in self.payloads)
        return document(title, HERE / "js/page.js", self.settings(), player_style(theme=theme), theme)

    def embedded(self) -> str:
        """HTML for a notebook's output."""
        return framed(self.page(), self.poster(), self.height())


def document(title: str, entry: Path, settings: object, css: str, theme: Theme | None = None) -> str:
    """A page that calls the `start(host, settings)` that the module `entry` exports."""
    scheme = "light dark" if theme is None else "dark" if theme is DARK else "light"
    data = json.dumps(settings, separators=(",", ":")).replace("<", "\\u003c")
    return (
        f'<!doctype html>\n<html lang="en" style="color-scheme:{scheme}"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f"<title>{escape(printable(title))}</title><style>html,body,main{{height:100%;margin:0}}{css}</style></head>"
        f"<body><main></main><noscript>This page needs JavaScript.</noscript>"
        f'<script>{script(entry)}.start(document.querySelector("main"), {data});</script></body></html>\n'
    )


def framed(page: str, poster: Scene, height: int) -> str:
    """A sandboxed iframe laid over a picture. If a notebook is not trusted, JupyterLab shows only the picture."""
    source = page.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;").replace(">", "&gt;")
    label = escape(printable(poster.description))
    return (
        f'<div class="ttt-viz" style="position:relative;width:100%;height:{height}px">'
        f"<style>{FOLLOW_THE_NOTEBOOK}</style>"
        f"{image(poster, f'max-width:100%;max-height:{height}px')}"
        f'<iframe title="{label.partition(". ")[0]}" sandbox="allow-scripts" allow="fullscreen *" '
        f'style="position:absolute;left:0;top:0;width:100%;height:100%;border:0;'
        f"background:var(--jp-layout-color0,#fff)\" srcdoc='{source}'></iframe></div>"
    )


def without_frames(html: str) -> str:
    """The same HTML, with only the picture of whatever `framed` made."""
    return re.sub(
        r'<div class="ttt-viz"[^>]*><style>[^<]*</style>(<img [^>]*>)<iframe [^>]*></iframe></div>', r"\1", html
    )


def image(scene: Scene, css: str = "max-width:100%") -> str:
    """A scene as an <img>, which JupyterLab shows even in an untrusted notebook."""
    data = b64encode(to_svg(scene, LIGHT).encode()).decode()
    return f'<img alt="{escape(printable(scene.description))}" style="{css}" src="data:image/svg+xml;base64,{data}">'
