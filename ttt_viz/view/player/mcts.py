"""A Monte Carlo tree search as a page, which js/mcts/player.js shows."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ...search.record.mcts import BACK_PROPAGATION, SELECTION, TITLE, MCTSRecord
from ..draw.mcts import bars, layout, tree
from ..draw.mcts.stills import MCTSStills, note_lines
from ..draw.mcts.words import HEADINGS, TEMPLATES, Words, estimate_decimals
from ..draw.presentation import Presentation
from ..draw.scene import Scene
from ..draw.style import PARTS
from ..draw.theme import Theme
from .assets import stylesheet
from .page import Playable, document
from .payload import board_to_json

# The lengths that js/mcts/ shares with draw/mcts/. Among the constants, every other player would carry them.
_MEASURES = {
    name: value
    for module in (layout, tree, bars)
    for name, value in vars(module).items()
    if name.isupper() and type(value) in (int, float) and not name.endswith("_NODE")
}


@dataclass
class MCTSPlayback(Playable):
    """What its player plays."""

    record: MCTSRecord
    data: bytes
    start: int
    presentation: Presentation
    stops: bytes

    def settings(self) -> dict[str, Any]:
        """The argument of createMCTSPlayer() in js/mcts/player.js."""
        return {"mcts": b64encode(self.data).decode(), **self._stepping()}

    def length(self) -> int:
        return self.record.starts[-1] + 1

    def height(self, on_a_phone: bool = False) -> int:
        looks, size = self.record.appearance, self.presentation.style.size
        stage = 29 if any(looks.pictures) else min(29, max(18, 6 + 4 * max(self.record.plies)))
        return round((min(stage, 24) + 22) * 12 * size + 170 if on_a_phone else (stage + 6) * 16 * size + 70)

    def poster(self) -> Scene:
        return MCTSStills(self.record, self.presentation).scene(None)

    def css(self, theme: Theme | None = None) -> str:
        return stylesheet("mcts", theme, self.presentation.style)

    def page(self, theme: Theme | None = None) -> str:
        return document(TITLE, "mcts", self.settings(), self.css(theme), theme)


def packed(record: MCTSRecord, presentation: Presentation) -> bytes:
    """The `Data` of js/mcts/types.d.ts, deflated."""
    words, looks, iterations = Words(record, presentation.style.names), record.appearance, range(len(record.leaves))
    table: dict[str, int] = {}

    def indices(texts: Iterable[str]) -> list[int]:
        return [table.setdefault(text, len(table)) for text in texts]

    phases = range(SELECTION, BACK_PROPAGATION + 1)
    data = {
        **{name: getattr(record, name) for name in ("exploration", "bounds", "details", "given", "chances", "sides")},
        **{name: list(getattr(record, name)) for name in ("parents", "indices", "kinds", "widths")},
        **{name: list(getattr(record, name)) for name in ("leaves", "utilities", "lengths")},
        **{name: getattr(looks, name) for name in ("pictures", "rollouts", "lines")},
        "title": TITLE,
        "board": board_to_json(looks.board, looks.coordinates),
        "hidden": [part for part in PARTS if not getattr(presentation.style, part)],
        "notes": note_lines(presentation),
        "measures": _MEASURES,
        "words": {
            **{name: getattr(words, name) for name in ("labels", "phrases", "movers", "chances", "utilities")},
            "exploration": words.exploration,
            "legend": words.legend,
            "estimateHeading": words.estimate_heading,
            "decimals": estimate_decimals(record),
            "headings": HEADINGS,
            "templates": TEMPLATES,
            "start": words.start(),
            "answer": words.answer(record.final),
            "sentences": [indices(words.sentence(i, phase) for i in iterations) for phase in phases],
            "results": indices(map(words.result, iterations)),
            "gains": indices(gain for i in iterations for gain in words.gains(i)),
            "table": list(table),
        },
    }
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode())
