"""Where the lecturer's notes go. Each takes the nearest free spot to its node, so no node has to move."""

import textwrap
from collections.abc import Iterator
from itertools import product
from math import hypot

from .layout import MARGIN, Box, Layout, Note, box_of
from .presentation import Notes
from .scene import along, edge_ends
from .symbols import text_width
from .vertices import Vertex

COLUMNS = 18  # Characters in a line of a note.
GRID = 12  # Between the spots that are tried.
REACH = 32 * GRID  # How far from its node a note may stand, in each direction.
CLEARANCE = 5  # Between a note and anything else.
BORDER = 2  # Between a note and the top or the left of the picture.


def wrapped(text: str) -> list[str]:
    """The lines in which a note is written."""
    return [part for line in text.splitlines() for part in textwrap.wrap(line, COLUMNS)]


def pin(layout: Layout, notes: Notes) -> Layout:
    """Add to the layout those of the notes that are on its vertices, and return it. It grows if it must."""
    pinned = [(i, notes[vertex.place]) for i, vertex in enumerate(layout.vertices) if vertex.place in notes]
    taken = list(_taken(layout)) if pinned else []
    size = layout.sizes.note
    for index, text in pinned:
        lines = wrapped(text)
        width = max(text_width(line, size) for line in lines) * 0.96 + 14
        height = len(lines) * size * 1.2 + 10
        box = _free_spot(layout, layout.vertices[index], width, height, taken)
        taken.append(box)
        layout.notes.append(Note(index, lines, x=box.left, y=box.top, width=width, height=height))
        layout.width, layout.height = max(layout.width, box.right + 4), max(layout.height, box.bottom + 4)
    return layout


def _taken(layout: Layout) -> Iterator[Box]:
    """What a note must not cover: the levels' labels, each node with its words, and each edge as a chain of boxes."""
    size = layout.sizes.spoken
    for y, name, _ in layout.levels:
        yield Box(left=0, top=y - size, right=MARGIN + text_width(name, size + 2) + size, bottom=y + size)
    for vertex in layout.vertices:
        box = box_of(layout, vertex)
        yield box
        if layout.cut_width and vertex.kind in layout.window_kinds:
            yield layout.cut_box(vertex)
        if layout.windows_in_margin:
            yield box._replace(left=0, right=layout.window_width + MARGIN)
        if vertex.chance:
            yield layout.pill_box(vertex)
        if vertex.parent is not None:
            for tenth in range(11):
                x, y = along(*edge_ends(layout, vertex), tenth / 10)
                has_move = vertex.move and not vertex.chance and tenth == 7
                dx, dy = (text_width(vertex.move, size) / 2, size / 2) if has_move else (3, 3)
                yield Box(x - dx, y - dy, x + dx, y + dy)


def _free_spot(layout: Layout, vertex: Vertex, width: float, height: float, taken: list[Box]) -> Box:
    """The best box of this size for a note on the vertex. If there is no room near it, the note goes under the tree."""
    near = [box for box in taken if box.left - width < vertex.x + REACH and box.right + width > vertex.x - REACH]
    others = [_outline(layout, other) for other in layout.vertices if other is not vertex]

    def at(left: float, top: float) -> Box:
        return Box(left, top, left + width, top + height)

    def cost(box: Box) -> float:
        """The length of the line to the node, and more for making the picture larger."""
        dx = max(box.left - vertex.x, vertex.x - box.right, 0)
        dy = max(box.top - vertex.y, vertex.y - box.bottom, 0)
        off_centre = hypot(box.left + width / 2 - vertex.x, box.top + height / 2 - vertex.y)
        wider, taller = max(0, box.right - layout.width), max(0, box.bottom - layout.height)
        return hypot(dx, dy) + 0.1 * off_centre + 2 * wider + taller

    def is_free(box: Box) -> bool:
        return box.left >= BORDER and box.top >= BORDER and not any(_too_close(box, other) for other in near)

    def has_clear_line(box: Box) -> bool:
        """Whether the line to the node passes behind no other node, at which it would seem to point."""
        centre = box.left + width / 2, box.top + height / 2
        points = (along(centre, (vertex.x, vertex.y), n / 24) for n in range(24))
        return not any(left < x < right and top < y < bottom for x, y in points for left, top, right, bottom in others)

    offsets = product(range(-REACH, REACH + 1, GRID), repeat=2)
    spots = (at(vertex.x - width / 2 + dx, vertex.y - height / 2 + dy) for dx, dy in offsets)
    free = sorted(filter(is_free, spots), key=cost)
    if not free:
        return at(max(BORDER, vertex.x - width / 2), layout.height)
    return next(filter(has_clear_line, free[:400]), free[0])


def _too_close(a: Box, b: Box) -> bool:
    sideways = a.left < b.right + CLEARANCE and b.left < a.right + CLEARANCE
    return sideways and a.top < b.bottom + CLEARANCE and b.top < a.bottom + CLEARANCE


def _outline(layout: Layout, vertex: Vertex) -> Box:
    """The box around a vertex's symbol alone."""
    symbol = layout.symbols[vertex.kind]
    half = symbol.width / 2 + 5
    return Box(vertex.x - half, vertex.y + symbol.top - 3, vertex.x + half, vertex.y + symbol.bottom + 3)
