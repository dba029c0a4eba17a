"""The replay of one depth-first search, or of two on one slider. js/search-player.ts plays it."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from ...search.record.key_steps import key_steps
from ...search.record.record import Record
from ..draw.nested import Nesting, nesting_of, verdict
from ..draw.savings_map import savings_scene
from ..draw.scene import Scene
from ..draw.stills import Part, SearchStills, Stills
from ..draw.symbols import PROJECTED
from .pair_stills import NestedStills, PairStills
from .payload import MAX_BYTES, Payload
from .playback import Playback
from .schedule import Schedule, in_step

POSTER_ACROSS = 20  # Nodes from side to side, in the poster of a search whose whole tree is too large to read.


class SearchPlayback(Playback):
    """One search, or two: in one tree or side by side. Each is a *side*, with a record and a title."""

    bundle = "player"
    records: Sequence[Record]

    def __init__(self, records: Sequence[Record], titles: Sequence[str], note: str = "") -> None:
        super().__init__(" and ".join(titles), note)
        self.records, self.titles = records, titles
        self.is_pair = len(records) == 2

    @cached_property
    def schedule(self) -> Schedule:
        """How a pair of searches is kept in step."""
        first, second = self.records
        return in_step(first.steps, second.steps)

    @cached_property
    def nesting(self) -> Nesting | None:
        """How a pair of searches is drawn in one tree, if it is."""
        return nesting_of(self.records) if self.is_pair else None

    @cached_property
    def payloads(self) -> list[Payload]:
        max_bytes, shown = MAX_BYTES // len(self.records), self.presentation
        payloads = []
        for side, (record, title, notes) in enumerate(zip(self.records, self.titles, shown.notes, strict=False)):
            part = self.nesting and self.nesting.part
            if self.nesting and side == self.nesting.side:
                record, part = self.nesting.part, None
            payloads.append(Payload(record, title, max_bytes, shown.style, notes, part))
        return payloads

    @property
    def panels(self) -> int:
        """How many trees stand side by side."""
        return 1 if self.nesting else len(self.records)

    def length(self) -> int:
        return self.schedule.length if self.is_pair else len(self.records[0].steps)

    def key_steps(self) -> bytearray:
        flags = [key_steps(record.steps) for record in self.records]
        if not self.is_pair:
            return flags[0]
        self.schedule.mark_skipped_leaves([record.steps for record in self.records], flags)
        return self.schedule.key_positions(*flags)

    def stills(self, part: Part) -> Stills:
        if self.nesting:
            return NestedStills(self.nesting, self.titles, self.schedule, part, self.presentation)
        if self.is_pair:
            return PairStills(self.records, self.titles, self.schedule, part, self.presentation, self.stops)
        return SearchStills(self.records[0], self.titles[0], part, self.presentation)

    def poster(self) -> Scene:
        side = self.nesting.side if self.nesting else 0
        if self.panels == 1 and self.payloads[side].ends_on_map() and not self._reads_as_tree():
            return replace(savings_scene(self.payloads[side].record, self.titles[side]), style=self.presentation.style)
        across = None if self._reads_as_tree() else POSTER_ACROSS * self.panels
        return self.stills(Part(across=across)).scene(None, True)

    def own_settings(self) -> dict[str, Any]:
        nested = self.nesting and {"part": self.nesting.side, "verdict": verdict(self.nesting, self.titles)._asdict()}
        return {
            "payloads": [b64encode(payload.data).decode() for payload in self.payloads],
            "schedule": self.schedule.to_json() if self.is_pair else None,
            "nested": nested,
            "bars": self._has_bars(),
        }

    def _reads_as_tree(self) -> bool:
        """Whether a notebook's column has room for the whole tree of each search."""
        return all(payload.reads_as_tree(share=1 / self.panels) for payload in self.payloads)

    def _has_bars(self) -> bool:
        """Whether to show the node counts as bars. A small watched search needs the room for its tree instead."""
        summaries = [record.summary for record in self.records]
        small_and_watched = any(each.algorithm.watched and each.stats.nodes < 50 for each in summaries)
        return self.is_pair and not small_and_watched and self.presentation.style.counts

    def height(self, on_a_phone: bool = False) -> int:
        em = (12 if on_a_phone else 16) * self.presentation.style.size
        panel = (self._stage_height(on_a_phone) + self._foot_height(on_a_phone)) * em
        bars = (62 if self.nesting else 48) if self._has_bars() else 0
        if on_a_phone:  # The panels stand one above the other, each under its header.
            bars = bars if self.nesting else 0
            return round((panel + 72) * self.panels + 110 + bars + (60 if self.has_note() else 0))
        header_and_controls = 94 if self.panels == 1 else 118
        return round(panel + header_and_controls + bars + (52 if self.has_note() else 0))

    def _stage_height(self, on_a_phone: bool) -> float:
        """The height of the view of the tree, in ems."""
        if not self._reads_as_tree():
            return 28
        # A phone shows a tree's narrowest arrangement, which is its tallest.
        choose = max if on_a_phone else min
        trees = [arrangements for payload in self.payloads for arrangements in payload.layouts]
        tallest = max(choose(layout.height for layout in arrangements) for arrangements in trees) / PROJECTED.note
        margin = 1 if on_a_phone and self.panels == 2 else 3
        least, most = (10, 33) if on_a_phone else (17, 28)
        return min(most, max(least, tallest + margin))

    def _foot_height(self, on_a_phone: bool) -> float:
        """The height of all that is under the view, in ems: the caption, and the number line or the board."""
        number_line = 3.8 if any(payload.has_number_line for payload in self.payloads) else 0
        if self.panels == 1 and not on_a_phone:
            return number_line + 3.8
        if any(payload.record.appearance.board for payload in self.payloads):
            return 10 if self.panels == 2 else 12
        return number_line + 5.5
