"""The tree of a Monte Carlo tree search at one step, as shapes.

A node that counts MAX's wins is solid, and one that counts MIN's is hollow, so they differ in black and white too.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from math import sqrt

from ....core.board import Point, Shape
from ....search.record.mcts import BACK_PROPAGATION, SIMULATION, Moment
from ....search.record.rows import CHANCE_NODE, MAX_NODE, TERMINAL
from ..scene import along, of_node
from ..symbols import text_width
from .board import move_marks
from .layout import EDGE, FOOT, GAP, MORE, NAME, SPOKEN, TOP, Layout, Spot, label_width, spread
from .words import Words, counts_text

Notes = Mapping[int, Sequence[str]]  # The lines of each node's note.
LINE = 1.2  # The height of a line of a note.


def edge_ends(upper: Spot, lower: Spot) -> tuple[Point, Point]:
    """The ends of an edge: just inside the upper node, and at the move that is written above the lower one."""
    return (upper.x, upper.y + upper.half - 0.2), (lower.x, lower.head - NAME)


def _box(text: str, spot: Spot, radius: float = 0.5) -> Shape:
    """The box around a text, not yet painted."""
    width = label_width(text, spot.size, spot.lines)
    return Shape.rect(spot.x - width / 2, spot.y - spot.half, width, 2 * spot.half, radius=radius)


def _label(text: str, spot: Spot, side: int, radius: float = 0.5) -> Iterator[Shape]:
    """A text in a box, in the colours of the side whose wins it counts. On two lines, it is written as a fraction."""
    fill, stroke, ink = ("max", "max", "paper") if side == MAX_NODE else ("min_soft", "min", "ink")
    yield replace(_box(text, spot, radius), fill=fill, stroke=stroke, width=0.1)
    if spot.lines == 1:
        yield Shape.label(spot.x, spot.y, text, spot.size, fill=ink)
        return
    (wins, visits), reach = text.split("/"), label_width(text, spot.size, lines=2) / 2 - 0.3
    yield Shape.label(spot.x, spot.y - spot.half / 2, wins, spot.size, fill=ink)
    yield Shape.line((spot.x - reach, spot.y), (spot.x + reach, spot.y), stroke=ink, width=0.07)
    yield Shape.label(spot.x, spot.y + spot.half / 2, visits, spot.size, fill=ink)


class TreePicture:
    """The tree at one moment, in a room `width` by `height` ems. The notes stand under it."""

    def __init__(self, moment: Moment, words: Words, width: float, height: float, notes: Notes) -> None:
        self.moment, self.record, self.words, self.notes = moment, moment.record, words, notes
        notes_height = max((len(lines) * LINE + 0.6 for lines in notes.values()), default=0)
        self.width, self.height = width, height - notes_height
        self.layout = Layout(moment, words, self.width, self.height, notes)
        self.spots, self.lit = self.layout.spots, self.layout.lit
        self.shows_rollout = SIMULATION <= moment.phase <= BACK_PROPAGATION

    def shapes(self) -> Iterator[Shape]:
        """Everything but the boards, from back to front."""
        for node in self.spots:
            yield from self._fold(node)
        yield from self._legend()
        yield from self._notes()
        children = [node for node in self.spots if node != 0]
        for node in sorted(children, key=lambda node: node in self.lit):  # The highlighted edges come last.
            yield from self._edge(node)
        if self.shows_rollout:
            yield from self._rollout()
        for node, spot in self.spots.items():
            yield from of_node(spot.x, spot.y, self._node(node, spot))
        if self.moment.phase == BACK_PROPAGATION:
            for node in filter(self.spots.__contains__, self.lit):
                yield from self._gain(node)

    def boards(self) -> Iterator[Shape]:
        """The position after each first move, with that move marked."""
        board, pictures = self.record.appearance.board, self.record.appearance.pictures
        for node, spot in self.spots.items():
            if board and spot.board:
                scale = spot.board / board.height
                shapes = (*board.shapes(pictures[node]), *move_marks(self.record, board, node, width=0.12))
                yield from (shape.placed(spot.x - board.width * scale / 2, spot.head + GAP, scale) for shape in shapes)

    def _legend(self) -> Iterator[Shape]:
        """A label in each top corner, which says whose wins the nodes of its colour count."""
        for side, text in enumerate(self.words.legend):
            half = label_width(text, 1) / 2 + 0.1
            x = half if side == MAX_NODE else self.width - half
            yield from _label(text, Spot(x, TOP, above=-1, size=1), side)

    def _fold(self, node: int) -> Iterator[Shape]:
        """A wedge for a node's children that are not shown, which grows with their visits. The root's are counted."""
        record, spot, visits = self.record, self.spots[node], self.moment.counts.visits
        folded = [child for child in record.children[node] if child < len(visits) and child not in self.spots]
        if folded and node == 0:
            x, y = self.width - EDGE - MORE / 2, self.layout.first.y
            yield Shape.label(x, y - 0.6, f"+{len(folded)}", size=1, fill="muted")
            yield Shape.label(x, y + 0.6, "more", size=1, fill="muted")
        elif folded:
            extent = sqrt(sum(visits[child] for child in folded) / max(20, self.layout.most))
            reach, drop = 0.3 + 1.5 * extent, min(0.5 + 3.5 * extent, self.layout.pitch - 2.8, FOOT - spot.half)
            reach = min(reach, spot.x, self.width - spot.x)
            foot = spot.y + spot.half
            corners = (spot.x, foot), (spot.x + reach, foot + drop), (spot.x - reach, foot + drop)
            fill = "max_soft" if record.sides[folded[0]] == MAX_NODE else "min_soft"
            yield Shape.polygon(*corners, fill=fill, stroke="faint")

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
        """The edge above a node, which is thicker the larger its share of the visits. Dots stand for folded nodes."""
        spot, visits = self.spots[node], self.moment.counts.visits
        start, end = edge_ends(self.spots[spot.above], spot)
        share = (visits[node] if node < len(visits) else 0) / max(40, visits[0])
        thickness = 0.06 + 0.55 * sqrt(share)
        if node in self.lit:
            yield Shape.line(start, end, stroke="current", width=thickness + 0.3)
        if spot.above != self.record.parents[node]:
            yield from (Shape.circle(*along(start, end, share), r=0.13, fill="ink") for share in (0.3, 0.6, 0.9))
        elif self.record.kinds[spot.above] == CHANCE_NODE:
            yield Shape.line(start, end, stroke="chance", width=thickness)
        else:
            yield Shape.line(start, end, stroke="ink" if node in self.lit else "faint", width=thickness)

    def _rollout(self) -> Iterator[Shape]:
        """A zigzag from the new node down to the result. A game that is already over gets a hairline."""
        moment, trail = self.moment, self.layout.trail
        leaf = self.spots[moment.node]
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
        spot = Spot(max(half + EDGE, min(self.width - half - EDGE, x)), y, above=-1, size=SPOKEN)
        yield replace(_box(result, spot, radius=0), fill="current_soft", stroke="current", width=0.12)
        yield Shape.label(spot.x, y, result, SPOKEN)

    def _node(self, node: int, spot: Spot) -> Iterator[Shape]:
        """A node with its counts, and what is written around it."""
        moment, record, words = self.moment, self.record, self.words
        text, name, is_lit = counts_text(moment.counts, node), self.layout.name(node), node in self.lit
        if node in self.notes:  # A note's line may pass behind other nodes, so its own gets a frame.
            yield replace(_box(text, spot), stroke="good", width=0.8)
        if name:
            y, width = spot.head - 0.75, text_width(name, 1)
            yield Shape.rect(spot.x - width / 2, y - 0.45, width, 0.95, fill="paper", radius=0.3)
            yield Shape.label(spot.x, y, name, size=1, fill="ink" if is_lit else "muted", bold=is_lit)
        if spot.board and (board := record.appearance.board):
            width = spot.board * board.width / board.height + 2 * GAP
            frame = Shape.rect(spot.x - width / 2, spot.head, width, spot.board + 2 * GAP, fill="paper", radius=0.3)
            yield replace(frame, stroke="current" if is_lit else "faint", width=0.25 if is_lit else 0.08)
        if node in words.utilities and not (is_lit and self.shows_rollout):
            yield Shape.label(spot.x, spot.y + spot.half + 0.65, words.utilities[node], size=1, bold=True)
        radius = 0 if record.kinds[node] == TERMINAL else 0.5
        if is_lit and (moment.phase == BACK_PROPAGATION or node == self.lit[-1]):
            yield replace(_box(text, spot, radius), stroke="current", width=0.5)
        yield from _label(text, spot, record.sides[node], radius)

    def _gain(self, node: int) -> Iterator[Shape]:
        """What back-propagation adds to a node's wins, under the node and beside the path."""
        spot, side = self.spots[node], self.record.sides[node]
        gain = self.words.gains(self.moment.iteration)[side]
        width, y = text_width(gain, 1) + 0.3, spot.y + spot.half + 0.55
        shift = -width / 2 if node in self.words.utilities else 0.6  # Its neighbours have their utilities there.
        left = max(0, min(spot.x + shift, self.width - width))
        yield Shape.rect(left, y - 0.55, width, 1.1, fill="current_soft", stroke="current", radius=0.3)
        yield Shape.label(left + width / 2, y, gain, size=1, fill="max" if side == MAX_NODE else "min", bold=True)
