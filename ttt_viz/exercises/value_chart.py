"""The root's value against an unknown leaf, as a scene."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise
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
    """From values to places. It reaches past the marked values on each side that has no end."""

    def __init__(self, marked: set[float], start: float, end: float, open_ends: tuple[bool, bool]) -> None:
        self.marked, self.start, self.end = sorted(marked) or [0], start, end
        room = (self.marked[-1] - self.marked[0] or max(1, abs(self.marked[0]))) * 0.6
        self.low, self.high = self.marked[0] - room * open_ends[0], self.marked[-1] + room * open_ends[1]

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
    """A line for the value, or for each player's, under the move that is chosen there."""
    pieces, name = [case.range.intervals[0] for case in cases], cases[0].range._name
    corners = {x for piece in pieces for x in piece[:2] if isfinite(x)}
    open_ends = not isfinite(pieces[0].low), not isfinite(pieces[-1].high)
    across = _Axis(corners, 0, RIGHT, open_ends)
    spans = [(max(piece.low, across.low), min(piece.high, across.high)) for piece in pieces]
    heights = [
        [[_at(part, x) for x in span] for part in parts_of(case.value)] for case, span in zip(cases, spans, strict=True)
    ]
    every = {y for lines in heights for line in lines for y in line}
    if not all(map(isfinite, every)):
        raise ValueError("the root's value is infinite for some x, which no chart can show.")
    changes = (a.range.intervals[0].high for a, b in pairwise(cases) if a.value != b.value)
    bends = corners & {pieces[0].low, *changes, pieces[-1].high}
    levels = {
        _at(part, x)
        for case, span in zip(cases, spans, strict=True)
        for part in parts_of(case.value)
        for x in span
        if x in bends
    }
    up = _Axis(every, BOTTOM - 22, TOP + 14, (len(every) == 1,) * 2)
    up.marked = sorted(levels or every)
    across.start = left = 18 + max(text_width(number(y), SIZE) for y in up.marked)
    shapes = [
        Shape.label(4, 14, "value of the root", SIZE, "muted", "start"),
        Shape.label(RIGHT + 8, BOTTOM, name[:2], SIZE, "muted", "start"),
        Shape.line((left, TOP), (left, BOTTOM), (RIGHT, BOTTOM), stroke="muted", width=1.5),
    ]
    for x in across.ticks(8 + max(text_width(number(x), SIZE) for x in across.marked)):
        shapes += _guide((across(x), TOP), (across(x), BOTTOM)), Shape.label(across(x), BOTTOM + SIZE, number(x), SIZE)
    for y in up.ticks(SIZE + 2):
        shapes += _guide((left, up(y)), (RIGHT, up(y))), Shape.label(left - 8, up(y), number(y), SIZE, anchor="end")
    for move, run in groupby(zip(moves, spans, strict=True), key=lambda pair: pair[0]):
        ends = [across(x) for _, span in run for x in span]
        texts = (text for text in (f"move {move}", move) if move and text_width(text, SIZE) < ends[-1] - ends[0] + 8)
        if text := next(texts, ""):
            shapes.append(Shape.label((ends[0] + ends[-1]) / 2, TOP - 24, text, SIZE))
            shapes.append(Shape.line((ends[0] + 4, TOP - 8), (ends[-1] - 4, TOP - 8), stroke="muted", width=2))
    dots = []
    for i, (piece, span, lines) in enumerate(zip(pieces, spans, heights, strict=True)):
        for player, line in enumerate(lines):
            colour = PLAYER_KINDS[player] if len(lines) > 1 else "max"
            points = [(across(x), up(y)) for x, y in zip(span, line, strict=True)]
            shapes.append(Shape.line(*points, stroke=colour, width=7 - 2 * min(player, 2) if len(lines) > 1 else 5))
            for end, other in ((0, i - 1), (1, i + 1)):  # At a jump, a full dot marks the side that the point is on.
                if 0 <= other < len(pieces) and abs(up(heights[other][player][1 - end]) - up(line[end])) > 0.5:
                    dots.append(Shape.circle(*points[end], 7, colour if piece[2 + end] else "paper", colour, 3))
    players = len(heights[0]) if len(heights[0]) > 1 else 0
    for player in range(players):
        x = WIDTH - 4 - (players - 1 - player) * (120 if players < 4 else 48)
        shapes.append(
            Shape.label(
                x, 14, f"{'Player ' if players < 4 else 'P'}{player + 1}", SIZE, PLAYER_KINDS[player], "end", True
            )
        )
    return Scene(WIDTH, HEIGHT, shapes + dots, f"<the value of the root against {name}>")


def _at(value: Any, x: float) -> float:
    return round(float(value(x) if callable(value) else value), 12)


def _guide(start: Point, end: Point) -> Shape:
    return replace(Shape.line(start, end, stroke="faint", width=1), dashed=True)
