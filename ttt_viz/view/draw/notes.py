"""Where the lecturer's notes go. Each takes the nearest free spot to its node, so no node has to move."""

import textwrap
from collections.abc import Iterator
from itertools import chain, product
from math import hypot

from .layout import MARGIN, Layout, Note, box_of
from .presentation import Notes
from .scene import along
from .symbols import text_width
from .vertices import Vertex

Box = tuple[float, float, float, float]  # Left, top, right, bottom.
COLUMNS = 18  # Characters in a line of a note.
GRID = 12  # Between the spots that are tried.
REACH = 32  # How many of them, in each direction.


def pin(layout: Layout, notes: Notes) -> Layout:
    """Add the notes of the layout's vertices to it. It grows downward or to the right if it must."""
    pinned = [(i, notes[vertex.place]) for i, vertex in enumerate(layout.vertices) if vertex.place in notes]
    taken = list(_taken(layout)) if pinned else []
    for index, text in pinned:
        lines = [part for line in text.splitlines() for part in textwrap.wrap(line, COLUMNS)]
        size = layout.sizes.note
        width, height = max(text_width(line, size) for line in lines) * 0.96 + 14, len(lines) * size * 1.2 + 10
        box = _free_spot(layout, index, width, height, taken)
        taken.append(box)
        layout.notes.append(Note(index, lines, box[0], box[1], width, height))
        layout.width, layout.height = max(layout.width, box[2] + 4), max(layout.height, box[3] + 4)
    return layout


def _taken(layout: Layout) -> Iterator[Box]:
    """Every node with its words, the labels of the levels, and each edge as a chain of small boxes."""
    size = layout.sizes.spoken
    for y, name, _ in layout.levels:
        yield 0, y - size, MARGIN + text_width(name, size + 2) + size, y + size
    for vertex in layout.vertices:
        yield (box := box_of(layout, vertex))
        if layout.windows_in_margin:
            yield 0, box[1], layout.window_width + MARGIN, box[3]
        if vertex.parent is not None:
            parent = layout.vertices[vertex.parent]
            top, half = parent.y + layout.symbols[parent.kind].bottom, text_width(vertex.move, size) / 2
            for tenth in range(11):
                x, y = parent.x + (vertex.x - parent.x) * tenth / 10, top + (box[1] - top) * tenth / 10
                wide, tall = (half, size / 2) if vertex.move and tenth == 7 else (3, 3)
                yield x - wide, y - tall, x + wide, y + tall


def _free_spot(layout: Layout, index: int, width: float, height: float, taken: list[Box]) -> Box:
    vertex = layout.vertices[index]

    def cost(box: Box) -> float:
        """The length of the line to the node, and more for making the picture larger."""
        length = hypot(max(box[0] - vertex.x, vertex.x - box[2], 0), max(box[1] - vertex.y, vertex.y - box[3], 0))
        off_centre = hypot(box[0] + width / 2 - vertex.x, box[1] + height / 2 - vertex.y)
        return length + 0.1 * off_centre + 2 * max(0, box[2] - layout.width) + max(0, box[3] - layout.height)

    def at(x: float, y: float) -> Box:
        return x, y, x + width, y + height

    offsets = product(range(-REACH * GRID, REACH * GRID + 1, GRID), repeat=2)
    spots = (at(vertex.x - width / 2 + dx, vertex.y - height / 2 + dy) for dx, dy in offsets)
    near = [
        box for box in taken if box[0] - width < vertex.x + REACH * GRID and box[2] + width > vertex.x - REACH * GRID
    ]
    nodes = [_outline(layout, other) for other in layout.vertices if other is not vertex]

    def is_free(box: Box) -> bool:
        return not any(box[0] < r + 5 and x < box[2] + 5 and box[1] < b + 5 and y < box[3] + 5 for x, y, r, b in near)

    def has_clear_line(box: Box) -> bool:
        """A line that passed behind another node would seem to point at that one."""
        points = (along((box[0] + width / 2, box[1] + height / 2), (vertex.x, vertex.y), n / 24) for n in range(24))
        return not any(left < x < right and top < y < bottom for x, y in points for left, top, right, bottom in nodes)

    free = [box for box in sorted((box for box in spots if min(box[:2]) >= 2), key=cost) if is_free(box)]
    return next(chain(filter(has_clear_line, free[:400]), free), at(max(2, vertex.x - width / 2), layout.height))


def _outline(layout: Layout, vertex: Vertex) -> Box:
    symbol = layout.symbols[vertex.kind]
    half = symbol.width / 2 + 5
    return vertex.x - half, vertex.y + symbol.top - 3, vertex.x + half, vertex.y + symbol.bottom + 3
