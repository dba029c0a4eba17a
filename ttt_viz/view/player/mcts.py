"""The replay of a Monte Carlo tree search. js/mcts/player.ts plays it."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ...search.record.mcts import BACK_PROPAGATION, SELECTION, TITLE, MCTSRecord
from ..draw.mcts.stills import MCTSStills, note_lines
from ..draw.mcts.words import HEADINGS, TEMPLATES, Words
from ..draw.presentation import Presentation
from ..draw.stills import Part
from ..draw.style import PARTS
from .payload import board_to_json
from .playback import Playback


class MCTSPlayback(Playback):
    """One search, phase by phase."""

    bundle = "mcts"

    def __init__(self, record: MCTSRecord) -> None:
        super().__init__(TITLE)
        self.record, self.records = record, [record]

    def length(self) -> int:
        return self.record.starts[-1] + 1

    def key_steps(self) -> bytearray:
        """The start, the end of each iteration, and the answer."""
        flags = bytearray(self.length())
        for start in self.record.starts:  # The first step of each iteration, and then that of the answer.
            flags[start - 1] = 1
        flags[-1] = 1
        return flags

    def stills(self, part: Part) -> MCTSStills:
        part.require_whole_tree("this picture folds rarely visited nodes away by itself.")
        return MCTSStills(self.record, self.presentation, part.on_screen)

    @cached_property
    def payloads(self) -> list[bytes]:
        return [_packed(self.record, self.presentation)]

    def own_settings(self) -> dict[str, Any]:
        return {"mcts": b64encode(self.payloads[0]).decode()}

    def height(self, on_a_phone: bool = False) -> int:
        em = (12 if on_a_phone else 16) * self.presentation.style.size
        # The stage is measured in ems: 4 for each ply, within limits, or the most if there is a board beside the tree.
        for_the_tree = min(29, max(18, 6 + 4 * max(self.record.plies)))
        stage = 31 if any(self.record.appearance.pictures) else for_the_tree
        if on_a_phone:
            stage, under_the_stage, controls = min(stage, 28), 22, 170  # The board and the bars stand under the tree.
        else:
            under_the_stage, controls = 6, 70
        return round((stage + under_the_stage) * em + controls)


def _packed(record: MCTSRecord, presentation: Presentation) -> bytes:
    """The record's columns and words, deflated. `MCTSRecord` and `Words` explain them."""
    words, appearance, iterations = (
        Words(record, presentation.style.names),
        record.appearance,
        range(len(record.leaves)),
    )
    table: dict[str, int] = {}

    def indices(texts: Iterable[str]) -> list[int]:
        return [table.setdefault(text, len(table)) for text in texts]

    phases = range(SELECTION, BACK_PROPAGATION + 1)
    data = {
        **{name: getattr(record, name) for name in ("exploration", "bounds", "details", "given", "chances", "sides")},
        **{name: list(getattr(record, name)) for name in ("parents", "indices", "kinds", "widths")},
        **{name: list(getattr(record, name)) for name in ("leaves", "utilities", "lengths")},
        **{name: getattr(appearance, name) for name in ("pictures", "rollouts", "lines")},
        "title": TITLE,
        "board": board_to_json(appearance.board, appearance.coordinates),
        "hidden": [part for part in PARTS if not getattr(presentation.style, part)],
        "notes": note_lines(presentation),
        "words": {
            **{name: getattr(words, name) for name in ("labels", "phrases", "movers", "chances", "utilities")},
            "exploration": words.exploration,
            "legend": words.legend,
            "widest": words.widest,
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
