"""Still pictures of two searches on one slider."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ...core.board import Shape
from ...search.record.record import Record
from ...search.record.snapshot import Snapshot, checked_step
from ..draw.captions import caption, tally
from ..draw.layout import MARGIN
from ..draw.looks import Look
from ..draw.nested import Nesting, nested_looks, verdict
from ..draw.presentation import Presentation, as_styled
from ..draw.scene import SMALL, Scene, heading_scene, side_by_side, stacked
from ..draw.sentences import WAITING, WAITS, WORDS
from ..draw.stills import Part, SearchStills
from ..draw.symbols import text_width
from ..draw.theme import Theme
from .schedule import Schedule


class PairStills:
    """Two searches side by side. `stops` has a 1 for each position at which the player stops."""

    def __init__(
        self,
        records: Sequence[Record],
        titles: Sequence[str],
        schedule: Schedule,
        part: Part,
        presentation: Presentation,
        stops: bytearray,
    ) -> None:
        self.schedule, self.presentation, self.stops = schedule, presentation, stops
        half = part.checked()._replace(across=part.across and part.across // 2)
        sides = enumerate(zip(records, titles, strict=True))
        self.sides = [SearchStills(record, title, half, presentation, side) for side, (record, title) in sides]

    def _steps_at(self, position: int | None) -> Sequence[int | None]:
        """The step of each search. None stands for the end."""
        return (
            (None, None) if position is None else self.schedule.steps_at(checked_step(position, self.schedule.length))
        )

    def scene(self, step: int | None, captioned: bool) -> Scene:
        position = checked_step(-1 if step is None else step, self.schedule.length)
        scenes = []
        for side, (stills, own_step) in enumerate(zip(self.sides, self._steps_at(step), strict=True)):
            words, waits = self.presentation.caption(position, side), self._waits(side, position)
            if words is None and waits:
                words = f"{WAITING} {WAITS[self.schedule.reason_at(position)]}"
            scenes.append(stills.captioned_scene(stills.snapshot(own_step), captioned, words, waits))
        return side_by_side(scenes)

    def _waits(self, side: int, position: int) -> bool:
        """Whether a search stands where it stood at the stop before, as js/track.ts decides it."""
        before = position - 1 if self.presentation.steps == "all" else self.stops.rfind(1, 0, position)
        unmoved = before >= 0 and self.schedule.steps_at(before)[side] == self.schedule.steps_at(position)[side]
        return unmoved and bool(self.schedule.reason_at(position))

    def visible_steps(self) -> list[int]:
        position_of = self.schedule.position_of
        return sorted({position_of(i, step) for i, side in enumerate(self.sides) for step in side.visible_steps()})

    def dot(self, step: int | None, theme: Theme) -> str:
        """Two graphs in one file, which Graphviz renders one after the other."""
        return "".join(side.dot(own, theme) for side, own in zip(self.sides, self._steps_at(step), strict=True))


class NestedStills:
    """Two searches in one tree, under a bar for the nodes of each."""

    def __init__(
        self, nesting: Nesting, titles: Sequence[str], schedule: Schedule, part: Part, presentation: Presentation
    ) -> None:
        whole, own = (as_styled(record, presentation.style) for record in (nesting.whole, nesting.part))
        self.nesting, self.titles, self.schedule = nesting._replace(whole=whole, part=own), titles, schedule
        self.whole_side = 1 - nesting.side
        self.tree = SearchStills(whole, " and ".join(titles), part, presentation, self.whole_side)
        self.tree.later = own

    def _position(self, step: int | None) -> int:
        """The position of the slider. By default, it is the one at which the picture is finished."""
        if step is None:
            return self.schedule.position_of(self.whole_side, self.tree.snapshot(None).step)
        return checked_step(step, self.schedule.length)

    def _at(self, position: int) -> tuple[Snapshot, Snapshot, bool]:
        """How the whole and the part stand, and whether only the whole has taken a step to get there."""
        side, steps = self.nesting.side, self.schedule.steps_at(position)
        part_waits = position > 0 and self.schedule.steps_at(position - 1)[side] == steps[side]
        return self.tree.snapshot(steps[self.whole_side]), Snapshot(self.nesting.part.steps, steps[side]), part_waits

    def looks(self, position: int) -> list[Look]:
        """A look for each vertex of the picture."""
        whole, part, part_waits = self._at(position)
        return nested_looks(self.nesting, self.tree.layout(whole), whole, part, part_waits)

    def _words(self, position: int) -> str:
        own = [self.tree.presentation.caption(position, side) for side in (0, 1)]
        if own != [None, None]:
            return " ".join(filter(None, own))
        if position == self.schedule.length - 1:
            return str(verdict(self.nesting, self.titles))
        whole, part, part_waits = self._at(position)
        said = caption(self.nesting.whole, whole) if part_waits else caption(self.nesting.part, part)
        if part_waits:
            said = said._replace(heading=WORDS["only"].format(title=self.titles[self.whole_side]))
        return self.tree.located(whole, str(said))

    def _counts(self, position: int) -> list[tuple[str, str, int, str]]:
        """For the whole and then the part: its title, its colour, its nodes so far, and all its counts as text."""
        whole, part, _ = self._at(position)
        titles = self.titles[self.whole_side], self.titles[self.nesting.side]
        counts = whole.counts(), part.counts()
        searches = zip(titles, ("minimax", "alphabeta"), (self.nesting.whole, self.nesting.part), counts, strict=True)
        return [(title, colour, now.nodes, tally(record, now)) for title, colour, record, now in searches]

    def _bars(self, position: int, width: float, size: float) -> Scene:
        style, last = self.tree.style, self._counts(self.schedule.length - 1)
        if not style.counts:
            return heading_scene(self.tree.title if style.heading else "", "", "", "", width, size)
        left = MARGIN + max(text_width(title, size) for title in self.titles) + size
        length = width - left - MARGIN - max(text_width(text, 0.8 * size) for *_, text in last)
        scene = Scene(width, 0.4 * size, [])
        for (name, colour, nodes, text), (*_, final_text) in zip(self._counts(position), last, strict=True):
            share = nodes / len(self.nesting.whole.rows)
            if length < 4 * size:  # The bar has no room between the title and the counts, and goes under them.
                bar = Shape.rect(MARGIN, 0, (width - 2 * MARGIN) * share, 0.5 * size, fill=colour)
                words = heading_scene(name, "", text, final_text, width, size)
                row = stacked(words, Scene(width, 0.5 * size, [bar.placed(0, -0.2 * size)]))
            else:
                y = 0.8 * size
                shapes = [
                    Shape.label(MARGIN, y, name, size, anchor="start", bold=True),
                    Shape.rect(left, y - 0.6 * size, length * share, 1.2 * size, fill=colour),
                    Shape.label(left + length * share + size / 2, y, text, SMALL * size, anchor="start"),
                ]
                row = Scene(width, 1.6 * size, shapes)
            scene = stacked(scene, row)
        return replace(scene, height=scene.height + 0.4 * size)

    def scene(self, step: int | None, captioned: bool) -> Scene:
        position = self._position(step)
        whole, *_ = self._at(position)
        bars = partial(self._bars, position)
        return self.tree.framed(whole, self.looks(position), self._words(position), captioned, heading=bars)

    def visible_steps(self) -> list[int]:
        """Where the whole changes the picture, and where the part takes a step of its own right after that."""
        positions: list[int] = []
        for step in self.tree.visible_steps():
            first, following = (self.schedule.position_of(self.whole_side, each) for each in (step, step + 1))
            positions += range(first, following)
        return positions

    def dot(self, step: int | None, theme: Theme) -> str:
        position, style = self._position(step), self.tree.style
        counts = [f"{title}: {text}" for title, _, _, text in self._counts(position)]
        heading = counts if style.counts else [self.tree.title] if style.heading else []
        whole, *_ = self._at(position)
        return str(self.tree.graph_of(whole, self.looks(position), heading, theme).source)
