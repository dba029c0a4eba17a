"""A bar for each child: its UCB1 in two parts while selection chooses, and else the visits of the root's moves."""

from math import floor
from typing import NamedTuple

from ....core.board import Shape
from ....search.record.mcts import ANSWER, Moment
from ....search.record.rows import CHANCE_NODE, MAX_NODE
from ..symbols import text_width
from .words import TEMPLATES, Words, counts_text, estimate_text, fixed

LEAST_ROW, MOST_ROW, HEADING = 1.2, 1.9, 1.3


class _Bar(NamedTuple):
    node: int
    before: str  # What is written before it,
    parts: tuple[float, ...]
    after: str  # and after it.


def bar_shapes(moment: Moment, words: Words, width: float, height: float) -> list[Shape]:
    """In ems. If there are too many children for the height, those with the longest bars are shown."""
    record, counts, chosen = moment.record, moment.counts, moment.choice
    parent = 0 if chosen is None else record.parents[chosen]
    nodes = [child for child in record.children[parent] if child < len(counts.visits)]
    if not nodes:
        return []
    colour, shapes = "max" if record.sides[nodes[0]] == MAX_NODE else "min", []
    if chosen is None:
        chosen = record.most_visited(0, counts) if moment.phase == ANSWER else None
        estimates = (estimate_text(record, record.estimate(node, counts)) for node in nodes)
        bars = [_Bar(n, str(counts.visits[n]), (counts.visits[n],), e) for n, e in zip(nodes, estimates, strict=True)]
        headings, corner = [TEMPLATES["visits"]], words.estimate_heading
    elif record.kinds[parent] == CHANCE_NODE:
        bars = [_Bar(node, counts_text(counts, node), (record.chances[node],), words.chances[node]) for node in nodes]
        headings, corner, colour = [TEMPLATES["chances"]], "", "chance"
    else:
        terms = {node: record.ucb1_terms(node, counts) for node in nodes}
        bars = [_Bar(n, counts_text(counts, n, True), terms[n], fixed(sum(terms[n]), 3)) for n in nodes]
        formula = TEMPLATES["exploration"].format(c=words.exploration, parent=counts.visits[parent])
        headings, corner = [TEMPLATES["exploitation"], formula], "UCB1"
    paints = [(colour, colour), ("rule_soft", "rule")]
    for i, heading in enumerate(headings):
        y = (i + 0.5) * HEADING
        shapes.append(Shape.rect(0.2, y - 0.35, 0.7, 0.7, *paints[i], 0.08))
        shapes.append(Shape.label(1.2, y, heading, 1, anchor="start"))
    if corner:
        shapes.append(Shape.label(width - 0.2, HEADING / 2, corner, 1, anchor="end", bold=True))

    top = len(headings) * HEADING + 0.2
    room = max(2, floor((height - top) / LEAST_ROW))
    if left_out := len(bars) - room + 1 if len(bars) > room else 0:
        longest = sorted(bars, key=lambda bar: (bar.node != chosen, -sum(bar.parts), bar.node))[: room - 1]
        bars = [bar for bar in bars if bar in longest]
    pitch = max(LEAST_ROW, min(MOST_ROW, (height - top) / (len(bars) + bool(left_out))))
    names = max(text_width(words.labels[bar.node], 1) for bar in bars) + 1.1
    start = names + max(text_width(bar.before, 1) for bar in bars) + 0.3
    length = max(1, width - start - max(text_width(bar.after, 1) for bar in bars) - 0.9)
    scale = length / (max(sum(bar.parts) for bar in bars) or 1)
    for i, bar in enumerate(bars):
        x, y, bold = start, top + (i + 0.5) * pitch, bar.node == chosen
        if bold:
            shapes.append(Shape.rect(0.05, y - pitch / 2, width - 0.1, pitch, "current_soft", "current", 0.1, 0.2))
        shapes.append(Shape.label(0.2, y, words.labels[bar.node], 1, anchor="start", bold=True))
        shapes.append(Shape.label(start - 0.3, y, bar.before, 1, anchor="end"))
        for part, paint in zip(bar.parts, paints, strict=False):
            shapes.append(Shape.rect(x, y - 0.32 * pitch, part * scale, 0.64 * pitch, *paint, 0.08))
            x += part * scale
        shapes.append(Shape.label(width - 0.2, y, bar.after, 1, anchor="end", bold=bold))
    if left_out:
        more = TEMPLATES["more"].format(more=left_out)
        shapes.append(Shape.label(0.2, top + (len(bars) + 0.5) * pitch, more, 1, "muted", "start"))
    return shapes
