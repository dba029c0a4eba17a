"""The bar chart beside the tree of a Monte Carlo tree search, with a bar for each child of one node.

While selection chooses a child, the bars show each child's UCB1 in its two parts, or at a chance node its probability.
At any other step they show the root's moves: as long as their visits, and filled as far as their wins.
Lengths are in ems.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import floor
from typing import NamedTuple

from ....core.board import Shape
from ....search.record.mcts import Moment
from ....search.record.rows import CHANCE_NODE, MAX_NODE
from ..symbols import text_width
from .words import TEMPLATES, Words, counts_text, fixed

LEAST_ROW, MOST_ROW = 1.2, 1.9  # The height of a bar's row.
HEADING = 1.3  # The height of a line of the legend.


class _Bar(NamedTuple):
    node: int
    left: str  # What is written to its left.
    parts: tuple[float, ...]  # The lengths of its parts, to any scale.
    right: str


class _Chart(NamedTuple):
    bars: list[_Bar]
    legend: list[str]  # What each part of a bar measures.
    right_heading: str  # Over the numbers on the right.
    paints: list[tuple[str, str]]  # The fill and the stroke of each part.


def bar_shapes(moment: Moment, words: Words, width: float, height: float) -> list[Shape]:
    """The chart at this moment, in a room `width` by `height`. It is empty until the root has a child."""
    chart = _chart(moment, words)
    if chart is None:
        return []
    return [*_legend(chart, width), *_rows(chart, moment.taken, words, width, height)]


def _chart(moment: Moment, words: Words) -> _Chart | None:
    record, counts, nodes = moment.record, moment.counts, moment.branches
    if not nodes:
        return None
    side = record.sides[nodes[0]]
    colour = "max" if side == MAX_NODE else "min"
    bars = []
    if moment.choice is None:
        for node in nodes:
            wins, visits = counts.wins[node], counts.visits[node]
            bars.append(_Bar(node, counts_text(counts, node), (wins, visits - wins), right=fixed(wins / visits, 3)))
        legend = [TEMPLATES["wins"].format(wins=words.legend[side]), TEMPLATES["visits"]]
        return _Chart(bars, legend, right_heading="U/N", paints=[(colour, colour), ("paper", colour)])
    if record.kinds[moment.fork] == CHANCE_NODE:
        for node in nodes:
            chance = record.chances[node]
            bars.append(_Bar(node, left=counts_text(counts, node), parts=(chance,), right=words.chances[node]))
        return _Chart(bars, [TEMPLATES["chances"]], right_heading="", paints=[("chance", "chance")])
    for node in nodes:
        terms = record.ucb1_terms(node, counts)
        bars.append(_Bar(node, left=counts_text(counts, node, finely=True), parts=terms, right=fixed(sum(terms), 3)))
    formula = TEMPLATES["exploration"].format(c=words.exploration, parent=counts.visits[moment.fork])
    paints = [(colour, colour), ("rule_soft", "rule")]
    return _Chart(bars, [TEMPLATES["exploitation"], formula], right_heading="UCB1", paints=paints)


def _legend(chart: _Chart, width: float) -> Iterator[Shape]:
    for part, text in enumerate(chart.legend):
        y = (part + 0.5) * HEADING
        fill, stroke = chart.paints[part]
        yield Shape.rect(x=0.2, y=y - 0.35, w=0.7, h=0.7, fill=fill, stroke=stroke, width=0.08)
        yield Shape.label(1.2, y, text, size=1, anchor="start")
    if chart.right_heading:
        yield Shape.label(width - 0.2, HEADING / 2, chart.right_heading, size=1, anchor="end", bold=True)


def _rows(chart: _Chart, chosen: int | None, words: Words, width: float, height: float) -> Iterator[Shape]:
    """A row for each bar. If they do not all fit, the chosen and the longest are kept, and a row counts the rest."""
    top = len(chart.legend) * HEADING + 0.2
    rows = min(len(chart.bars), max(2, floor((height - top) / LEAST_ROW)))
    bars = chart.bars
    if len(bars) > rows:
        ranked = sorted(bars, key=lambda bar: (bar.node != chosen, -round(sum(bar.parts), 9), bar.node))
        bars = [bar for bar in bars if bar in ranked[: rows - 1]]
    pitch = max(LEAST_ROW, min(MOST_ROW, (height - top) / rows))
    names_width = max(text_width(words.labels[bar.node], 1) for bar in bars) + 1.1
    start = names_width + max(text_width(bar.left, 1) for bar in bars) + 0.3
    longest = max(1, width - start - max(text_width(bar.right, 1) for bar in bars) - 0.9)
    scale = longest / (max(sum(bar.parts) for bar in bars) or 1)
    for row, bar in enumerate(bars):
        x, y = start, top + (row + 0.5) * pitch
        is_chosen = bar.node == chosen
        if is_chosen:
            highlight = Shape.rect(0.05, y - pitch / 2, width - 0.1, pitch, radius=0.2)
            yield replace(highlight, fill="current_soft", stroke="current", width=0.1)
        yield Shape.label(0.2, y, words.labels[bar.node], size=1, anchor="start", bold=True)
        yield Shape.label(start - 0.3, y, bar.left, size=1, anchor="end")
        for part, length in enumerate(bar.parts):
            fill, stroke = chart.paints[part]
            yield Shape.rect(x, y - 0.32 * pitch, length * scale, 0.64 * pitch, fill=fill, stroke=stroke, width=0.08)
            x += length * scale
        yield Shape.label(width - 0.2, y, bar.right, size=1, anchor="end", bold=is_chosen)
    if left_out := len(chart.bars) - len(bars):
        more = TEMPLATES["more"].format(more=left_out)
        yield Shape.label(0.2, top + (len(bars) + 0.5) * pitch, more, size=1, fill="muted", anchor="start")
