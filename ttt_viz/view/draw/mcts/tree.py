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
from .layout import GAP, SPOKEN, TOP, Spot, label_width, lay_out, spread
from .words import Words, counts_text

Notes = Mapping[int, Sequence[str]]  # The lines of each node's note.
HALF = 0.66  # Half the height of a label's box, in sizes of its writing.
LINE = 1.2  # The height of a line of a note.


def tree_shapes(moment: Moment, words: Words, width: float, height: float, notes: Notes) -> list[Shape]:
    """The tree at this moment, from back to front, in a room `width` by `height` ems. The notes stand under it."""
    notes_height = max((len(lines) * LINE + 0.6 for lines in notes.values()), default=0)
    return list(_Tree(moment, words, width, height - notes_height, notes).shapes())


def edge_ends(upper: Spot, lower: Spot, upper_size: float = 1, lower_size: float = 1) -> tuple[Point, Point]:
    """The ends of an edge: just inside the parent, and at the child or the move that is written above it.

    The sizes are those of the writing in the two nodes.
    """
    inside = HALF - 0.2
    below_upper = inside * upper_size if upper.labelled else 0
    above_lower = (inside + 1.5 if lower.named else inside) * lower_size if lower.labelled else 0
    return (upper.x, upper.y + below_upper), (lower.x, lower.y - above_lower)


def _box(text: str, at: Point, size: float, radius: float = 0.5) -> Shape:
    """The box around a text, not yet painted."""
    (x, y), width = at, label_width(text, size)
    return Shape.rect(x - width / 2, y - HALF * size, width, 2 * HALF * size, radius=radius)


def _label(text: str, at: Point, size: float, side: int, radius: float = 0.5) -> Iterator[Shape]:
    """A text in a box, in the colours of the side whose wins it counts."""
    fill, stroke, ink = ("max", "max", "paper") if side == MAX_NODE else ("min_soft", "min", "ink")
    yield replace(_box(text, at, size, radius), fill=fill, stroke=stroke, width=0.1)
    yield Shape.label(*at, text, size, fill=ink)


class _Tree:
    """The tree at one moment, laid out and ready to draw."""

    def __init__(self, moment: Moment, words: Words, width: float, height: float, notes: Notes) -> None:
        self.moment, self.record, self.words, self.notes = moment, moment.record, words, notes
        self.width, self.height = width, height
        self.layout = lay_out(moment, words, width, height, notes)
        self.shows_rollout = SIMULATION <= moment.phase <= BACK_PROPAGATION
        # The highlighted nodes: the path as far as selection has come, or at the end the chosen move.
        self.lit = moment.path[: moment.reached + 1]
        if moment.phase == ANSWER:
            self.lit = self.record.path(self.record.most_visited(0, moment.counts) or 0)
        # Until selection comes to it, a node on the path looks like any other.
        self.spots = {
            node: spot._replace(labelled=spot.labelled and (spot.common or node in self.lit or node in notes))
            for node, spot in self.layout.spots.items()
            if node < moment.size
        }
        self.parents = {self.record.parents[node] for node in self.spots}  # The nodes that have a child in the picture.

    def shapes(self) -> Iterator[Shape]:
        """Everything, from back to front."""
        yield from self._legend()
        yield from self._notes()
        children = [node for node in self.spots if node != 0]
        for node in sorted(children, key=lambda node: node in self.lit):  # The highlighted edges come last.
            yield from self._edge(node)
        if self.shows_rollout:
            yield from self._rollout()
        for node, spot in self.spots.items():
            if not spot.labelled:
                yield self._dot(node, spot)
        for node, spot in self.spots.items():
            if spot.labelled:
                yield from self._node(node, spot)

    def _size(self, node: int) -> float:
        """The size of a node's writing."""
        return SPOKEN if node in self.lit and self.moment.path else 1.0

    def _legend(self) -> Iterator[Shape]:
        """A label in each top corner, which says whose wins the nodes of its colour count."""
        for side, text in enumerate(self.words.legend):
            half = label_width(text, 1) / 2 + 0.1
            x = half if side == MAX_NODE else self.width - half
            yield from _label(text, (x, TOP), size=1, side=side)

    def _notes(self) -> Iterator[Shape]:
        """The lecturer's notes, under the tree, each with a line to its node."""
        spots, top = self.spots, self.height
        nodes = sorted((node for node in self.notes if node in spots), key=lambda node: (spots[node].x, node))
        widths = [max(text_width(line, 1) for line in self.notes[node]) + 0.8 for node in nodes]
        xs = spread([spots[node].x for node in nodes], widths, self.width)
        for node, width, x in zip(nodes, widths, xs, strict=True):
            lines = self.notes[node]
            yield Shape.line((x, top), (spots[node].x, spots[node].y), stroke="good", width=0.1)
            box = Shape.rect(x - width / 2 + 0.2, top, width - 0.4, len(lines) * LINE + 0.4, radius=0.3)
            yield replace(box, fill="paper", stroke="good", width=0.1)
            for i, line in enumerate(lines):
                yield Shape.label(x, top + 0.2 + (i + 0.5) * LINE, line, size=1, fill="good")

    def _edge(self, node: int) -> Iterator[Shape]:
        """The edge above a node, which is thicker the larger its share of the visits."""
        parent, visits = self.record.parents[node], self.moment.counts.visits
        start, end = edge_ends(self.spots[parent], self.spots[node], self._size(parent), self._size(node))
        share = (visits[node] if node < len(visits) else 0) / max(40, visits[0])
        thickness = 0.04 + 0.55 * sqrt(share)
        colour = "faint"
        if node in self.lit:
            colour = "ink"
            yield Shape.line(start, end, stroke="current", width=thickness + 0.3)
        if self.record.kinds[parent] == CHANCE_NODE:
            colour = "chance"
        yield Shape.line(start, end, stroke=colour, width=thickness)

    def _rollout(self) -> Iterator[Shape]:
        """A zigzag from the new node down to the result. A game that is already over gets a hairline."""
        moment, trail = self.moment, self.layout.trail
        leaf = self.layout.spots[moment.path[-1]]
        sway = 0.3 if self.record.lengths[moment.iteration] else 0
        points = [(leaf.x, leaf.y)]
        for (x, y), (next_x, next_y) in pairwise([points[0], *trail]):
            turns = int((next_y - y) / 0.4 + 0.51)
            for turn in range(1, turns + 1):
                side = sway if len(points) % 2 else -sway
                points.append((x + (next_x - x) * turn / turns + side, y + (next_y - y) * turn / turns))
        yield Shape.line(*points, stroke="current", width=0.2 if sway else 0.06)
        result = self.words.result(moment.iteration)
        (x, y), half = trail[-1], label_width(result, SPOKEN) / 2
        x = max(half + 0.1, min(self.width - half - 0.1, x))
        yield replace(_box(result, (x, y), SPOKEN, radius=0), fill="current_soft", stroke="current", width=0.12)
        yield Shape.label(x, y, result, SPOKEN)

    def _dot(self, node: int, spot: Spot) -> Shape:
        """A node that has no room for its counts."""
        fill, stroke = ("max", "max") if self.record.sides[node] == MAX_NODE else ("paper", "min")
        return Shape.circle(spot.x, spot.y, r=0.26 if node in self.lit else 0.16, fill=fill, stroke=stroke, width=0.07)

    def _node(self, node: int, spot: Spot) -> Iterator[Shape]:
        """A node with its counts, and what is written around it."""
        moment, record, words = self.moment, self.record, self.words
        x, y, size, is_lit = spot.x, spot.y, self._size(node), node in self.lit
        text, side, foot = counts_text(moment.counts, node), record.sides[node], y + HALF * size
        if node in self.notes:  # A note's line may pass behind other nodes, so its own gets a frame.
            yield replace(_box(text, (x, y), size), stroke="good", width=0.8)
        move = words.labels[node]
        if spot.named and move:
            above, width = y - (HALF + 0.6) * size, text_width(move, size)
            yield Shape.rect(x - width / 2, above - 0.45 * size, width, 0.95 * size, fill="paper", radius=0.3)
            yield Shape.label(x, above, move, size, fill="ink" if is_lit else "muted", bold=is_lit)
        is_folded = node not in self.parents and any(child < moment.size for child in record.children[node])
        if is_folded:
            yield Shape.polygon((x, foot), (x + 0.45, foot + 0.5), (x - 0.45, foot + 0.5), fill="faint")
        if spot.named and node in words.utilities and not (is_lit and self.shows_rollout):
            yield Shape.label(x, foot + 0.65, words.utilities[node], size=1, bold=True)
        radius = 0 if record.kinds[node] == TERMINAL else 0.5
        is_updated = is_lit and moment.phase == BACK_PROPAGATION
        if is_updated or (is_lit and node == moment.node):
            yield replace(_box(text, (x, y), size, radius), stroke="current", width=0.5)
        yield from _label(text, (x, y), size, side=side, radius=radius)
        if is_updated:
            gain = words.gains(moment.iteration)[side]
            left, width = x + label_width(text, size) / 2 + GAP, text_width(gain, 1)
            yield Shape.rect(left, y - 0.55, w=width, h=1.1, fill="current_soft", radius=0.3)
            yield Shape.label(left + width / 2, y, gain, size=1, fill="max" if side == MAX_NODE else "min", bold=True)
