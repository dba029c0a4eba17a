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
from .live.frames import Widgets
from .markup import MarkdownRenderer, listing, notice, printed
from .notebook import Notebook, saved_widgets
from .offline import data_uri, loads_scripts
from .paths import public_output

Json = Mapping[str, Any]

COLAB_TYPE = "application/vnd.google.colaboratory.intrinsic+json"  # It only says that the text is a string.
IMAGES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
SETTING = '<span class="setting">'  # It starts the words that stand for a slider or a menu.
NEEDS_KERNEL = "This widget needs a running notebook."
# The script that stores an exercise's answers. A page has its own, so those of the outputs are removed.
_KEEPER = re.compile(rf"<script {KEEPER}>.*?</script>", re.DOTALL)
_INTERACTIVE = re.compile(r"<Play .*>|Explore\(.*\)", re.DOTALL)  # The text of tv.play and of tv.explore.


class Outputs:
    """Renders the outputs of one notebook."""

    def __init__(self, notebook: Notebook, renderer: MarkdownRenderer, widgets: Widgets) -> None:
        self.models = saved_widgets(notebook)
        self.markdown, self.warn, self.widgets = renderer.markdown, renderer.warn, widgets

    def render(self, outputs: Iterable[Json], within: tuple[str, ...] = ()) -> list[str]:
        """A piece of HTML for each output. `within` holds the ids of the widgets that these outputs are inside."""
        pieces = []
        for stream, group in groupby(map(public_output, outputs), lambda output: output.get("name")):
            if stream:
                pieces.append(printed("".join(output["text"] for output in group), self.warn, stream))
                continue
            for output in group:
                if output["output_type"] == "error":  # Only the message: a traceback is too long for a slide.
                    pieces.append(printed(f"{output['ename']}: {output['evalue']}", self.warn, "error"))
                elif SPARE not in output.get("metadata", {}):
                    pieces += self._best_form(output.get("data", {}), output.get("metadata", {}), within)
        return pieces

    def _best_form(self, data: Json, metadata: Json, within: tuple[str, ...]) -> list[str]:
        """The HTML for one output, whose `data` holds its forms by their MIME types."""
        text = _text(data.get("text/plain", ""))
        html = RUN_THE_CELL.sub("", _text(data.get("text/html", "")))
        html = _KEEPER.sub("", html)  # A deck or a page has its own.
        if html.strip() and not loads_scripts(html):
            if _INTERACTIVE.fullmatch(text):
                return self.widgets.widget(html, text, metadata.get(FINGERPRINT), is_nested=bool(within))
            return [html]
        for kind in IMAGES:
            if kind in data:
                details = metadata.get(kind, {})
                return [_image(kind, _text(data[kind]), details.get("alt") or text, details.get("width"))]
        if VIEW in data:
            shown = self._widget(data[VIEW].get("model_id", ""), within)
            return shown if any(shown) else self._lost(NEEDS_KERNEL, text)
        for kind in ("text/markdown", "text/latex"):
            if kind in data:
                return [self.markdown(_text(data[kind]))]
        if "application/json" in data:
            return [listing(json.dumps(data["application/json"], indent=2, ensure_ascii=False), "json")]
        if html.strip():
            return self._lost("This output needs scripts from the network.", text)
        if others := sorted(set(data) - {"text/plain", "text/html", COLAB_TYPE}):
            return self._lost(f"Only Jupyter can show this output ({others[0]}).", text)
        return [printed(text, self.warn)]

    def _lost(self, why: str, text: str = "") -> list[str]:
        """A notice in place of an output that cannot be shown, and its `text` unless that is only <an object>."""
        self.warn(why[0].lower() + why[1:].removesuffix("."))
        return [notice(why), "" if re.fullmatch(r"<.*>", text) else printed(text, self.warn)]

    def _widget(self, reference: str, within: tuple[str, ...]) -> list[str]:
        """A widget as it last stood, if the notebook was saved with its widgets' state."""
        key = reference.removeprefix("IPY_MODEL_")
        if key in within or key not in self.models:
            return []
        within = (*within, key)
        model = self.models[key]
        state, name = model.get("state", {}), model.get("model_name", "").removesuffix("Model")
        if ours := self._own_widget(state):
            return ours
        if "children" in state:
            return _in_rows([piece for child in state["children"] for piece in self._widget(child, within)])
        if name == "Output":
            return self.render(state.get("outputs", []), within)
        if name in ("HTML", "HTMLMath"):
            value = str(state.get("value", ""))
            return [self.markdown(value) if name == "HTMLMath" else value]
        if name == "Image" and model.get("buffers"):
            return [_image(f"image/{state.get('format', 'png')}", model["buffers"][0]["data"])]
        if model.get("model_module") == "@jupyter-widgets/controls":
            words = _control_in_words(state)
            return [f"{SETTING}{escape(words)}</span>"] if words else []
        return self._lost(NEEDS_KERNEL)

    def _own_widget(self, state: Json) -> list[str]:
        """The HTML for the saved state of `tv.Replay`, `tv.explore` or `tv.play`. For other widgets there is none."""
        view = state.get("_view")
        has_player = isinstance(view, dict) and "payloads" in view.get("settings", {})
        if has_player and "_setup" not in state:  # Only tv.play has a _setup.
            settings = state["_view"]["settings"]
            if settings.get("version") == PAYLOAD_VERSION:
                page = document("Search", "player", settings, state["_view"]["css"])
            else:  # Another release saved it, together with the script that reads it.
                page = _self_drawn(state, "Search", inert=False)
            player = frame(page, int(state["_view"]["height"]))
            is_explorer = "_scene" in state and "_style" in state
            return self.widgets.still(player, is_game=False) if is_explorer else [player]
        if "_scene" in state and str(state.get("_esm")).startswith("export default "):
            return self.widgets.still(frame(_self_drawn(state, "Game", inert=True), height=520), is_game=True)
        return []


def frame(page: str, height: int) -> str:
    """A sandboxed frame, `height` pixels high, for a page with scripts of its own. It is laid out like a player."""
    return (
        f'<div class="ttt-viz" style="height:{height}px">'
        f'<iframe title="Output" sandbox="allow-scripts" allow="fullscreen *" srcdoc="{escape(page)}"></iframe></div>'
    )


def _image(kind: str, data: str, alt: str = "", width: object = None) -> str:
    size = f' width="{escape(str(width))}"' if width else ""
    return f'<img alt="{escape(alt)}"{size} src="{escape(data_uri(kind, data))}">'


def _self_drawn(state: Json, title: str, inert: bool) -> str:
    """A page in which one of our widgets draws itself from its saved state. An `inert` one takes no input."""
    saved = {name: value for name, value in state.items() if name != "_esm"}
    widget = f"<script>window.widget = {state['_esm'].removeprefix('export default ')}</script>"
    return document(title, "still", {"state": saved, "inert": inert}, "").replace("<body>", f"<body>{widget}", 1)


def _control_in_words(state: Json) -> str:
    """A control's description and value, as in "depth: 3"."""
    value = state.get("value", "")
    if labels := state.get("_options_labels"):
        chosen = state.get("index")
        indices = chosen if isinstance(chosen, list | tuple) else [chosen]
        value = ", ".join(label for index, label in enumerate(labels) if index in indices)
    elif isinstance(value, bool):
        value = "on" if value else "off"
    return ": ".join(filter(None, (str(state.get("description", "")).rstrip(": "), str(value))))


def _in_rows(pieces: list[str]) -> list[str]:
    """Join the pieces of HTML so that controls that follow each other share a line."""
    rows: list[str] = []
    for piece in pieces:
        if rows and piece.startswith(SETTING) and rows[-1].startswith(SETTING):
            rows[-1] += f" {piece}"
        else:
            rows.append(piece)
    return rows


def _text(value: str | list[str]) -> str:
    """Text as one string. Inside a widget's state, it may still be a list of lines."""
    return "".join(value)
