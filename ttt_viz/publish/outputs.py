"""A cell's outputs as HTML. Of the forms that an output comes in, the best that needs no kernel or network is taken."""

import json
import re
from collections.abc import Iterable, Mapping
from html import escape
from itertools import groupby
from typing import Any

from ..exercises.page import KEEPER
from ..view.player.page import document
from ..view.player.playback import PAYLOAD_VERSION
from ..widgets.stills import FINGERPRINT, RUN_THE_CELL, SPARE, VIEW
from .live_cells import Live
from .markup import Markup, listing, notice, printed
from .notebook import setting
from .offline import data_uri, loads_scripts
from .paths import for_readers

Bundle = Mapping[str, Any]

STATE = "application/vnd.jupyter.widget-state+json"
COLAB_TYPE = "application/vnd.google.colaboratory.intrinsic+json"  # It only says that the text is a string.
IMAGES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
SETTING = '<span class="setting">'
NEEDS_KERNEL = "This widget needs a running notebook."
_KEEPER = re.compile(rf"<script {KEEPER}>.*?</script>", re.DOTALL)
_INTERACTIVE = re.compile(r"<Play .*>|Explore\(.*\)", re.DOTALL)  # The text of tv.play and of tv.explore.


class Outputs:
    """Renders the outputs of one notebook."""

    def __init__(self, metadata: Bundle, markup: Markup, live: Live) -> None:
        self.models = saved_widgets(metadata)
        self.markup, self.warn, self.live = markup, markup.warn, live

    def render(self, outputs: Iterable[Bundle], within: tuple[str, ...] = ()) -> list[str]:
        """A piece of HTML for each output. `within` holds the widgets that these outputs are inside."""
        pieces = []
        for stream, group in groupby(map(for_readers, outputs), lambda output: output.get("name")):
            if stream:
                pieces.append(printed("".join(output["text"] for output in group), self.warn, stream))
                continue
            for output in group:
                if output["output_type"] == "error":  # Only the message: a traceback is too long for a slide.
                    pieces.append(printed(f"{output['ename']}: {output['evalue']}", self.warn, "error"))
                elif SPARE not in output.get("metadata", {}):
                    pieces += self._bundle(output.get("data", {}), output.get("metadata", {}), within)
        return pieces

    def _bundle(self, data: Bundle, metadata: Bundle, within: tuple[str, ...]) -> list[str]:
        html, text = RUN_THE_CELL.sub("", _text(data.get("text/html", ""))), _text(data.get("text/plain", ""))
        html = _KEEPER.sub("", html)  # A deck or a page has its own.
        if html.strip() and _INTERACTIVE.fullmatch(text) and not loads_scripts(html):
            return self.live.widget(html, text, metadata.get(FINGERPRINT), is_inside=bool(within))
        if html.strip() and not loads_scripts(html):
            return [html]
        for kind in IMAGES:
            if kind in data:
                alt = escape(metadata.get(kind, {}).get("alt") or _text(data.get("text/plain", "")))
                width = metadata.get(kind, {}).get("width")
                size = f' width="{escape(str(width))}"' if width else ""
                return [f'<img alt="{alt}"{size} src="{escape(data_uri(kind, _text(data[kind])))}">']
        if VIEW in data:
            shown = self._widget(data[VIEW].get("model_id", ""), within)
            return shown if any(shown) else self._lost(NEEDS_KERNEL, data)
        for kind in ("text/markdown", "text/latex"):
            if kind in data:
                return [self.markup.markdown(_text(data[kind]))]
        if "application/json" in data:
            return [listing(json.dumps(data["application/json"], indent=2, ensure_ascii=False), "json")]
        if html.strip():
            return self._lost("This output needs scripts from the network.", data)
        if others := sorted(set(data) - {"text/plain", "text/html", COLAB_TYPE}):
            return self._lost(f"Only Jupyter can show this output ({others[0]}).", data)
        return [printed(_text(data.get("text/plain", "")), self.warn)]

    def _lost(self, why: str, data: Bundle) -> list[str]:
        self.warn(why[0].lower() + why[1:-1])
        text = _text(data.get("text/plain", ""))
        return [notice(why), "" if re.fullmatch(r"<.*>", text) else printed(text, self.warn)]

    def _widget(self, reference: str, within: tuple[str, ...]) -> list[str]:
        """A widget as it last stood, if the notebook was saved with its widgets' state."""
        key = reference.removeprefix("IPY_MODEL_")
        if key in within or key not in self.models:
            return []
        model, within = self.models[key], (*within, key)
        state, name = model.get("state", {}), model.get("model_name", "").removesuffix("Model")
        view = state.get("_view")
        if (
            isinstance(view, dict) and "payloads" in view.get("settings", {}) and "_setup" not in state
        ):  # tv.Replay, and what is built on it.
            if view["settings"].get("version") == PAYLOAD_VERSION:
                page = document("Search", "player", view["settings"], view["css"])
            else:  # Another release saved it, together with the script that reads it.
                page = _still_widget(state, "Search", inert=False)
            player = frame(page, int(view["height"]))
            return self.live.boxed(player, is_game=False) if "_scene" in state and "_style" in state else [player]
        if "_scene" in state and str(state.get("_esm")).startswith("export default "):  # tv.play
            return self.live.boxed(frame(_still_widget(state, "Game", inert=True), 520), is_game=True)
        if "children" in state:
            return _in_rows([piece for child in state["children"] for piece in self._widget(child, within)])
        if name == "Output":
            return self.render(state.get("outputs", []), within)
        if name in ("HTML", "HTMLMath"):
            value = str(state.get("value", ""))
            return [self.markup.markdown(value) if name == "HTMLMath" else value]
        if name == "Image" and model.get("buffers"):
            kind = f"image/{state.get('format', 'png')}"
            return [f'<img alt="" src="{escape(data_uri(kind, model["buffers"][0]["data"]))}">']
        if model.get("model_module") == "@jupyter-widgets/controls":
            return [f"{SETTING}{escape(text)}</span>"] if (text := _setting(state)) else []
        return self._lost(NEEDS_KERNEL, {})


def saved_widgets(metadata: Bundle) -> Bundle:
    """The state of each widget that a notebook was saved with, by its id."""
    saved = setting(metadata, "widgets", STATE) or {}
    models: Bundle = saved.get("state", saved)  # Colab leaves out the level called "state".
    return models


def frame(page: str, height: int) -> str:
    """A page with scripts of its own, kept apart from the deck, and marked as a player is."""
    return (
        f'<div class="ttt-viz" style="height:{height}px">'
        f'<iframe title="Output" sandbox="allow-scripts" allow="fullscreen *" srcdoc="{escape(page)}"></iframe></div>'
    )


def _still_widget(state: Bundle, title: str, inert: bool) -> str:
    """A page in which one of our widgets draws itself from its saved state."""
    saved = {name: value for name, value in state.items() if name != "_esm"}
    widget = f"<script>window.widget = {state['_esm'].removeprefix('export default ')}</script>"
    return document(title, "still", {"state": saved, "inert": inert}, "").replace("<main>", f"{widget}<main>", 1)


def _setting(state: Bundle) -> str:
    """A control in words: 'depth: 3'."""
    value = state.get("value", "")
    if labels := state.get("_options_labels"):
        chosen = state.get("index")
        indices = chosen if isinstance(chosen, list | tuple) else [chosen]
        value = ", ".join(label for index, label in enumerate(labels) if index in indices)
    elif isinstance(value, bool):
        value = "on" if value else "off"
    return ": ".join(filter(None, (str(state.get("description", "")).rstrip(": "), str(value))))


def _in_rows(pieces: list[str]) -> list[str]:
    """Settings that follow each other share a line."""
    rows: list[str] = []
    for piece in pieces:
        if rows and piece.startswith(SETTING) and rows[-1].startswith(SETTING):
            rows[-1] += f" {piece}"
        else:
            rows.append(piece)
    return rows


def _text(value: str | list[str]) -> str:
    """Inside a widget's state, text may still be a list of lines."""
    return "".join(value)
