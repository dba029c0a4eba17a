"""The replay of one depth-first search, or of two on one slider. js/search-player.ts plays it."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from ...search.record.key_steps import key_steps
from ...search.record.record import Record
from ...search.record.snapshot import checked_step
from ..draw.scene import Scene, side_by_side
from ..draw.sentences import WAITING, WAITS
from ..draw.stills import Part, SearchStills, Stills
from ..draw.symbols import PROJECTED
from ..draw.theme import Theme
from .payload import MAX_BYTES, Payload
from .playback import Playback
from .schedule import Schedule, in_step

POSTER_ACROSS = 20  # Nodes from side to side, in the poster of a search whose whole tree is too large to read.


class SearchPlayback(Playback):
    """One search, or two side by side. Each is a *side*, with a record and a title."""

    bundle = "player"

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
    def payloads(self) -> list[Payload]:
        max_bytes, shown = MAX_BYTES // len(self.records), self.presentation
        sides = zip(self.records, self.titles, shown.notes, strict=False)
        return [Payload(record, title, max_bytes, shown.style, notes) for record, title, notes in sides]

    def length(self) -> int:
        return self.schedule.length if self.is_pair else len(self.records[0].steps)

    def key_steps(self) -> bytearray:
        flags = [key_steps(record.steps) for record in self.records]
        return self.schedule.key_positions(*flags) if self.is_pair else flags[0]

    def stills(self, part: Part) -> Stills:
        if self.is_pair:
            return PairStills(self, part)
        return SearchStills(self.records[0], self.titles[0], part, self.presentation)

    def poster(self) -> Scene:
        across = None if self.opens_as_tree() else POSTER_ACROSS * len(self.records)
        return self.stills(Part(across=across)).scene(None, True)

    def own_settings(self) -> dict[str, Any]:
        return {
            "payloads": [b64encode(payload.data).decode() for payload in self.payloads],
            "schedule": self.schedule.to_json() if self.is_pair else None,
            "opensAsTree": self.opens_as_tree(),
            "race": self._has_chart(),
        }

    def to_json(self) -> bytes:
        from ..json_file import Contents, dumps  # It needs msgspec, which live pages lack.

        if not self.is_pair:
            return dumps(Contents(self.records, self.presentation))
        first, second = self.titles
        return dumps(Contents(self.records, self.presentation, (first, second), self.opens_at or 0, self.note))

    def opens_as_tree(self) -> bool:
        """Whether the first view is the whole tree. Both sides open in the same view."""
        return all(payload.reads_as_tree(share=0.6 if self.is_pair else 1) for payload in self.payloads)

    def _has_chart(self) -> bool:
        """Whether to chart the node counts. A small watched search needs the room for its tree instead."""
        summaries = [record.summary for record in self.records]
        small_and_watched = any(each.algorithm.watched and each.stats.nodes < 50 for each in summaries)
        return self.is_pair and not small_and_watched and self.presentation.style.counts

    def height(self, on_a_phone: bool = False) -> int:
        em = (12 if on_a_phone else 16) * self.presentation.style.size
        panel = (self._stage_height(on_a_phone) + self._foot_height(on_a_phone)) * em
        if on_a_phone:  # The panels stand one above the other, each under its header.
            return round((panel + 72) * len(self.records) + 110 + (60 if self.has_note() else 0))
        header_and_controls = 118 if self.is_pair else 94
        return round(panel + header_and_controls + (56 if self._has_chart() else 0) + (52 if self.has_note() else 0))

    def _stage_height(self, on_a_phone: bool) -> float:
        """The height of the view of the tree, in ems."""
        if not self.opens_as_tree():
            return 25
        # A phone shows a tree's narrowest arrangement, which is its tallest.
        choose = max if on_a_phone else min
        trees = [arrangements for payload in self.payloads for arrangements in payload.layouts]
        tallest = max(choose(layout.height for layout in arrangements) for arrangements in trees) / PROJECTED.note
        margin = 1 if on_a_phone and self.is_pair else 3
        least, most = (10, 33) if on_a_phone else (17, 28)
        return min(most, max(least, tallest + margin))

    def _foot_height(self, on_a_phone: bool) -> float:
        """The height of all that is under the view, in ems: the caption, and the number line or the board."""
        number_line = 3.8 if any(payload.has_windows for payload in self.payloads) else 0
        if not (self.is_pair or on_a_phone):
            return number_line + 3.8
        if any(record.appearance.board for record in self.records):
            return 10 if self.is_pair else 12
        return number_line + 5.5


class PairStills:
    """Still pictures of two searches, side by side."""

    def __init__(self, playback: SearchPlayback, part: Part) -> None:
        self.playback, self.schedule = playback, playback.schedule
        # Both sides read the path, so it must not be an iterator. SearchStills refuses what is no path at all.
        path = tuple(part.path) if isinstance(part.path, Iterable) and not isinstance(part.path, str) else part.path
        half = part._replace(path=path, across=part.across and part.across // 2)
        sides = enumerate(zip(playback.records, playback.titles, strict=True))
        self.sides = [SearchStills(record, title, half, playback.presentation, side) for side, (record, title) in sides]

    def _steps_at(self, position: int | None) -> Sequence[int | None]:
        """The step of each search. None stands for the end."""
        return (
            (None, None) if position is None else self.schedule.steps_at(checked_step(position, self.schedule.length))
        )

    def scene(self, step: int | None, captioned: bool) -> Scene:
        position = checked_step(-1 if step is None else step, self.schedule.length)
        scenes = []
        for side, (stills, own_step) in enumerate(zip(self.sides, self._steps_at(step), strict=True)):
            caption, waits = self.playback.presentation.caption(position, side), self._waits(side, position)
            if caption is None and waits:
                caption = f"{WAITING} {WAITS[self.schedule.reason_at(position)]}"
            scenes.append(stills.captioned_scene(stills.snapshot(own_step), captioned, caption, waits))
        return side_by_side(scenes)

    def _waits(self, side: int, position: int) -> bool:
        """Whether a search stands where it stood at the stop before, as js/track.ts decides it."""
        stops_everywhere = self.playback.presentation.steps == "all"
        before = position - 1 if stops_everywhere else self.playback.stops.rfind(1, 0, position)
        unmoved = before >= 0 and self.schedule.steps_at(before)[side] == self.schedule.steps_at(position)[side]
        return unmoved and bool(self.schedule.reason_at(position))

    def visible_steps(self) -> list[int]:
        position_of = self.schedule.position_of
        return sorted({position_of(i, step) for i, side in enumerate(self.sides) for step in side.visible_steps()})

    def dot(self, step: int | None, theme: Theme) -> str:
        """Two graphs in one file, which Graphviz renders one after the other."""
        return "".join(side.dot(own, theme) for side, own in zip(self.sides, self._steps_at(step), strict=True))
