"""The tree of a Monte Carlo tree search at one step, as shapes.

A node that counts MAX's wins is solid, and one that counts MIN's is hollow, so they differ in black and white too.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import sqrt

from ....core.board import Point, Shape
from ....search.record.mcts import ANSWER, BACK_PROPAGATION, SIMULATION, Moment
from ....search.record.rows import CHANCE_NODE, MAX_NODE, TERMINAL
from ..symbols import text_width
from .layout import GAP, SPOKEN, TOP, Layout, Spot, label_width, lay_out, spread
from .words import Words, counts_text

Notes = Mapping[int, Sequence[str]]  # The lines of each node's note.
HALF = 0.66  # Of a label's height, in sizes of its writing.
LINE = 1.2


def tree_shapes(moment: Moment, words: Words, width: float, height: float, notes: Notes) -> list[Shape]:
    """From back to front, in ems."""
    record = moment.record
    strip = max((len(lines) * LINE + 0.6 for lines in notes.values()), default=0)
    layout = lay_out(moment, words, width, height - strip, notes)
    lit = moment.path[: moment.reached + 1]
    if moment.phase == ANSWER:
        lit = record.path(record.most_visited(0, moment.counts) or 0)
    # Until selection comes to it, a node on the path looks like any other.
    spots = {
        node: spot._replace(labelled=spot.labelled and (spot.common or node in lit or node in notes))
        for node, spot in layout.spots.items()
        if node < moment.size
    }
    sizes = {node: SPOKEN if node in lit and moment.path else 1.0 for node in spots}
    parents = {record.parents[node] for node in spots}
    shapes = [*_legend(words, width), *_pins(notes, spots, width, height - strip)]
    for on_path in (False, True):
        for node in (node for node in spots if node and (node in lit) == on_path):
            shapes += _edge(moment, node, spots, sizes, on_path)
    if SIMULATION <= moment.phase <= BACK_PROPAGATION:
        shapes += _rollout(moment, words, layout, width)
    for node, spot in spots.items():
        if not spot.labelled:
            is_max = record.sides[node] == MAX_NODE
            paint = ("max", "max") if is_max else ("paper", "min")
            shapes.append(Shape.circle(spot.x, spot.y, 0.26 if node in lit else 0.16, *paint, 0.07))
    for node, spot in spots.items():
        if spot.labelled and node in notes:  # Its line may pass behind other nodes, so the noted one gets a frame.
            box, _ = label_shapes(counts_text(moment.counts, node), (spot.x, spot.y), sizes[node], MAX_NODE, 0.5)
            shapes.append(replace(box, fill=None, stroke="good", width=0.8))
        if spot.labelled:
            shapes += _node(moment, words, node, spot, sizes[node], node in lit, node not in parents)
    return shapes


def label_shapes(text: str, at: Point, size: float, side: int, radius: float) -> list[Shape]:
    """A box with counts in it, in the colours of the side whose wins they are."""
    (x, y), width = at, label_width(text, size)
    fill, stroke, ink = ("max", "max", "paper") if side == MAX_NODE else ("min_soft", "min", "ink")
    box = Shape.rect(x - width / 2, y - HALF * size, width, 2 * HALF * size, fill, stroke, 0.1, radius)
    return [box, Shape.label(x, y, text, size, ink)]


def _legend(words: Words, width: float) -> Iterator[Shape]:
    for side, text in enumerate(words.legend):
        half = label_width(text, 1) / 2 + 0.1
        yield from label_shapes(text, (width - half if side else half, TOP), 1, side, 0.5)


def edge_ends(upper: Spot, lower: Spot, upper_size: float = 1, lower_size: float = 1) -> tuple[Point, Point]:
    """From just inside the parent, to the child or the move that is written above it."""
    start = upper.x, upper.y + (HALF - 0.2) * upper_size * upper.labelled
    return start, (lower.x, lower.y - (HALF - 0.2 + 1.5 * lower.named) * lower_size * lower.labelled)


def _edge(moment: Moment, node: int, spots: dict[int, Spot], sizes: dict[int, float], lit: bool) -> Iterator[Shape]:
    parent, visits = moment.record.parents[node], moment.counts.visits
    start, end = edge_ends(spots[parent], spots[node], sizes[parent], sizes[node])
    share = (visits[node] if node < len(visits) else 0) / max(40, visits[0])
    thickness = 0.04 + 0.55 * sqrt(share)
    if lit:
        yield Shape.line(start, end, stroke="current", width=thickness + 0.3)
    by_chance = moment.record.kinds[parent] == CHANCE_NODE
    yield Shape.line(start, end, stroke="chance" if by_chance else "ink" if lit else "faint", width=thickness)


def _node(moment: Moment, words: Words, node: int, spot: Spot, size: float, lit: bool, last: bool) -> Iterator[Shape]:
    """`last` is whether none of its children is shown."""
    record, text, x, y = moment.record, counts_text(moment.counts, node), spot.x, spot.y
    radius, half = 0 if record.kinds[node] == TERMINAL else 0.5, label_width(text, size) / 2
    if spot.named and (name := words.labels[node]):
        above, wide = y - (HALF + 0.6) * size, text_width(name, size)
        yield Shape.rect(x - wide / 2, above - 0.45 * size, wide, 0.95 * size, "paper", radius=0.3)
        yield Shape.label(x, above, name, size, "ink" if lit else "muted", bold=lit)
    foot = y + HALF * size
    if last and any(child < moment.size for child in record.children[node]):
        yield Shape.polygon((x, foot), (x + 0.45, foot + 0.5), (x - 0.45, foot + 0.5), fill="faint")
    if spot.named and node in words.utilities and not (lit and SIMULATION <= moment.phase <= BACK_PROPAGATION):
        yield Shape.label(x, foot + 0.65, words.utilities[node], 1, bold=True)
    box, label = label_shapes(text, (x, y), size, record.sides[node], radius)
    if lit and (node == moment.node or moment.phase == BACK_PROPAGATION):
        yield replace(box, fill=None, stroke="current", width=0.5)
    yield from (box, label)
    if lit and moment.phase == BACK_PROPAGATION:
        gain = words.gains(moment.iteration)[record.sides[node]]
        left, wide = x + half + GAP, text_width(gain, 1)
        yield Shape.rect(left, y - 0.55, wide, 1.1, "current_soft", radius=0.3)
        yield Shape.label(left + wide / 2, y, gain, 1, "max" if record.sides[node] == MAX_NODE else "min", bold=True)


def _rollout(moment: Moment, words: Words, layout: Layout, width: float) -> Iterator[Shape]:
    """A zigzag from the new node down to the result. A game that is already over gets a hairline."""
    leaf, text = layout.spots[moment.path[-1]], words.result(moment.iteration)
    sway, points = 0.3 * bool(moment.record.lengths[moment.iteration]), [(leaf.x, leaf.y)]
    for (x, y), (next_x, next_y) in pairwise([points[0], *layout.trail]):
        turns = int((next_y - y) / 0.4 + 0.51)
        for turn in range(1, turns + 1):
            side = sway if len(points) % 2 else -sway
            points.append((x + (next_x - x) * turn / turns + side, y + (next_y - y) * turn / turns))
    yield Shape.line(*points, stroke="current", width=0.2 if sway else 0.06)
    (x, y), half = layout.trail[-1], label_width(text, SPOKEN) / 2
    x = max(half + 0.1, min(width - half - 0.1, x))
    yield Shape.rect(x - half, y - HALF * SPOKEN, 2 * half, 2 * HALF * SPOKEN, "current_soft", "current", 0.12)
    yield Shape.label(x, y, text, SPOKEN)


def _pins(notes: Notes, spots: dict[int, Spot], width: float, top: float) -> Iterator[Shape]:
    """The lecturer's notes stand under the tree, each with a line to its node."""
    nodes = sorted((node for node in notes if node in spots), key=lambda node: (spots[node].x, node))
    widths = [max(text_width(line, 1) for line in notes[node]) + 0.8 for node in nodes]
    for node, wide, x in zip(nodes, widths, spread([spots[node].x for node in nodes], widths, width), strict=True):
        yield Shape.line((x, top), (spots[node].x, spots[node].y), stroke="good", width=0.1)
        yield Shape.rect(x - wide / 2 + 0.2, top, wide - 0.4, len(notes[node]) * LINE + 0.4, "paper", "good", 0.1, 0.3)
        for i, line in enumerate(notes[node]):
            yield Shape.label(x, top + 0.2 + (i + 0.5) * LINE, line, 1, "good")
