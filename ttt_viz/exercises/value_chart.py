"""The root's value against an unknown leaf, as a scene."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise, product
from math import isfinite
from typing import Any

from ..core.board import Point, Shape
from ..core.text import number
from ..games.trees.values import parts_of
from ..search.record.rows import PLAYER_KINDS
from ..view.draw.scene import Scene
from ..view.draw.symbols import text_width

WIDTH, HEIGHT, SIZE = 560, 340, 22
TOP, RIGHT, BOTTOM = 74, WIDTH - 34, HEIGHT - 42


class _Axis:
    """A function from values to places between `start` and `end`. At an open end, it goes on past the marked values."""

    def __init__(self, marked: set[float], start: float, end: float, open_ends: tuple[bool, bool]) -> None:
        self.marked, self.start, self.end = sorted(marked) or [0], start, end
        room = (self.marked[-1] - self.marked[0] or max(1, abs(self.marked[0]))) * 0.6
        self.low = self.marked[0] - (room if open_ends[0] else 0)
        self.high = self.marked[-1] + (room if open_ends[1] else 0)

    def __call__(self, value: float) -> float:
        return self.start + (self.end - self.start) * (value - self.low) / (self.high - self.low)

    def ticks(self, gap: float) -> list[float]:
        """The marked values, less those that would crowd the one before."""
        kept: list[float] = []
        for value in self.marked:
            if not kept or abs(self(value) - self(kept[-1])) >= gap:
                kept.append(value)
        return kept


def value_chart(cases: Sequence[Any], moves: Sequence[str]) -> Scene:
    """A line for the value, or for each player's. Above it stands the move that is chosen in each of the cases."""
    chart = _Chart(cases)
    shapes = [*chart.axes(), *chart.move_labels(moves), *chart.lines(), *chart.legend(), *chart.jumps()]
    return Scene(WIDTH, HEIGHT, shapes, f"<the value of the root against {chart.name}>")


class _Chart:
    """The axes `across` and `up`, and the lines to draw on them."""

    def __init__(self, cases: Sequence[Any]) -> None:
        self.name = cases[0].range.variable
        self.pieces = pieces = [case.range.intervals[0] for case in cases]
        corners = {x for piece in pieces for x in (piece.low, piece.high) if isfinite(x)}
        self.across = _Axis(corners, 0, RIGHT, open_ends=(not isfinite(pieces[0].low), not isfinite(pieces[-1].high)))
        self.spans = [(max(piece.low, self.across.low), min(piece.high, self.across.high)) for piece in pieces]
        # For each case and each player, the value at the two ends of the case's span.
        self.heights = [
            [[_at(part, x) for x in span] for part in parts_of(case.value)]
            for case, span in zip(cases, self.spans, strict=True)
        ]
        self.players = len(self.heights[0])
        every = {y for lines in self.heights for line in lines for y in line}
        if not all(map(isfinite, every)):
            raise ValueError("the root's value is infinite for some x, which no chart can show.")
        is_flat = len(every) == 1
        self.up = _Axis(every, BOTTOM - 22, TOP + 14, open_ends=(is_flat, is_flat))

        # The vertical axis marks the values at which a line bends or ends, and their labels decide where it stands.
        changes = (a.range.intervals[0].high for a, b in pairwise(cases) if a.value != b.value)
        bends = corners & {pieces[0].low, *changes, pieces[-1].high}
        levels: set[float] = set()
        for span, lines in zip(self.spans, self.heights, strict=True):
            levels.update(y for line in lines for x, y in zip(span, line, strict=True) if x in bends)
        self.up.marked = sorted(levels or every)
        self.across.start = 18 + max(text_width(number(y), SIZE) for y in self.up.marked)

    def axes(self) -> Iterator[Shape]:
        across, up, left = self.across, self.up, self.across.start
        yield Shape.label(4, 14, "value of the root", SIZE, "muted", anchor="start")
        yield Shape.label(RIGHT + 8, BOTTOM, self.name[:2], SIZE, "muted", anchor="start")
        yield Shape.line((left, TOP), (left, BOTTOM), (RIGHT, BOTTOM), stroke="muted", width=1.5)
        for x in across.ticks(gap=8 + max(text_width(number(x), SIZE) for x in across.marked)):
            yield _guide((across(x), TOP), (across(x), BOTTOM))
            yield Shape.label(across(x), BOTTOM + SIZE, number(x), SIZE)
        for y in up.ticks(gap=SIZE + 2):
            yield _guide((left, up(y)), (RIGHT, up(y)))
            yield Shape.label(left - 8, up(y), number(y), SIZE, anchor="end")

    def move_labels(self, moves: Sequence[str]) -> Iterator[Shape]:
        """The name of each move over the stretch where it is chosen, if there is room."""
        for move, run in groupby(zip(moves, self.spans, strict=True), key=lambda pair: pair[0]):
            left, *_, right = (self.across(x) for _, span in run for x in span)
            fitting = [text for text in (f"move {move}", move) if text_width(text, SIZE) < right - left + 8]
            if move and fitting:
                yield Shape.label((left + right) / 2, TOP - 24, fitting[0], SIZE)
                yield Shape.line((left + 4, TOP - 8), (right - 4, TOP - 8), stroke="muted", width=2)

    def lines(self) -> Iterator[Shape]:
        for case, player in product(range(len(self.pieces)), range(self.players)):
            width = 5 if self.players == 1 else 7 - 2 * min(player, 2)  # A thinner line shows on top of a thicker.
            yield Shape.line(*self._ends(case, player), stroke=self._colour(player), width=width)

    def jumps(self) -> Iterator[Shape]:
        """Where a line jumps, a full dot on the side that the point belongs to, and a hollow one on the other."""
        for case, player in product(range(len(self.pieces)), range(self.players)):
            (left, right), piece = self._ends(case, player), self.pieces[case]
            if case > 0:
                yield from self._dot(left, self._ends(case - 1, player)[1], piece.includes_low, player)
            if case + 1 < len(self.pieces):
                yield from self._dot(right, self._ends(case + 1, player)[0], piece.includes_high, player)

    def legend(self) -> Iterator[Shape]:
        if self.players == 1:
            return
        prefix, spacing = ("Player ", 120) if self.players < 4 else ("P", 48)
        for player in range(self.players):
            x = WIDTH - 4 - (self.players - 1 - player) * spacing
            yield Shape.label(x, 14, f"{prefix}{player + 1}", SIZE, self._colour(player), anchor="end", bold=True)

    def _dot(self, end: Point, neighbour: Point, is_included: bool, player: int) -> Iterator[Shape]:
        if abs(neighbour[1] - end[1]) > 0.5:
            colour = self._colour(player)
            yield Shape.circle(*end, 7, fill=colour if is_included else "paper", stroke=colour, width=3)

    def _ends(self, case: int, player: int) -> list[Point]:
        ends = zip(self.spans[case], self.heights[case][player], strict=True)
        return [(self.across(x), self.up(y)) for x, y in ends]

    def _colour(self, player: int) -> str:
        return PLAYER_KINDS[player] if self.players > 1 else "max"


def _at(value: Any, x: float) -> float:
    return round(float(value(x) if callable(value) else value), 12)


def _guide(start: Point, end: Point) -> Shape:
    return replace(Shape.line(start, end, stroke="faint", width=1), dashed=True)
