"""Where the fields of a tree lie on a screen. Each gets a `Place` of js/types.d.ts."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...core.board import Point
from ...view.draw.layout import Box, Layout, name_is_beside
from ...view.draw.scene import MOVE_AT, MOVE_REACH, along, edge_ends, slash_at
from ...view.draw.symbols import text_width
from ...view.draw.vertices import Vertex
from ..question import Field

TARGET = 56  # The least width and height of what is tapped.
BOX_HEIGHT = 36  # Of a box as it is drawn.
TICK_BOX = 24  # The side of the square under a leaf.
MARK = 22  # The diameter of a tick or a cross.
Place = dict[str, Any]


def places_of(layout: Layout, fields: Sequence[Field]) -> dict[str, Place]:
    """The place of each field that lies in the tree, by its name.

    A placer offers several `spots` for the field's tick or cross, and the one that hides the least is taken.
    """
    placers = {"value": _value, "alpha": _bound, "beta": _bound, "edge": _edge, "read": _tick_box}
    places = {field.name: placers[field.part](layout, field) for field in fields if field.part in placers}
    for field in fields:
        if field.part == "read" and f"edge {field.vertex}" not in places:  # So the leaf itself is free to be tapped.
            vertex, place = layout.vertices[field.vertex], places[field.name]
            place["target"] = place["target"]._replace(top=vertex.y + layout.symbols[vertex.kind].top)
    above_the_picture = Box(0, -TARGET, layout.width, 0)
    taken = [above_the_picture, *(box for vertex in layout.vertices for box in _writing(layout, vertex))]
    taken += [place["writing"] for place in places.values()]
    for place in sorted(places.values(), key=lambda place: "line" in place):  # An edge has the most spots to try.
        del place["writing"]
        place["mark"] = _clearest(place.pop("spots"), taken)
        taken.append(_around(place["mark"], MARK, MARK))
    return places


def _value(layout: Layout, field: Field) -> Place:
    """A box in a node."""
    vertex = layout.vertices[field.vertex]
    symbol = layout.symbols[vertex.kind]
    x, y = vertex.x + symbol.value_at[0], vertex.y + symbol.value_at[1]
    frame = _around((x, y), max(symbol.room, 40), 28 if symbol.board else BOX_HEIGHT)
    right, left = frame.right + MARK / 2, frame.left - MARK / 2
    upward = -1 if symbol.value_at[1] >= 0 else 1  # Towards a triangle's empty corners.
    corners = [(frame.right, y + upward * 33), (frame.left, y + upward * 33), (frame.right, y - upward * 33)]
    beside = [(right, y), (left - MARK, y)]
    target = _around((x, y), max(TARGET, symbol.room + 2), TARGET)
    return {
        "target": target._replace(top=vertex.y + symbol.top) if symbol.board else target,
        "frame": frame,
        "size": layout.sizes.value,
        "writing": _around((x, y), symbol.room, layout.sizes.value),
        "spots": beside + corners if symbol.board else corners + beside,
    }


def _bound(layout: Layout, field: Field) -> Place:
    """A box beside a node: α's above, and β's below. Each takes taps on its outer side too."""
    vertex = layout.vertices[field.vertex]
    letter, outward = ("α", -1) if field.part == "alpha" else ("β", 1)
    width = max(TARGET, layout.window_width - 22)
    x, between = vertex.x + layout.symbols[vertex.kind].width / 2 + 20 + width / 2, vertex.y - 6
    frame = _around((x, between + outward * (BOX_HEIGHT / 2 + 1)), width, BOX_HEIGHT)
    outside = between + outward * (BOX_HEIGHT + 5)
    return {
        "target": _around((x, between + outward * (TARGET / 2 + 1)), width, TARGET),
        "frame": frame,
        "size": layout.sizes.spoken,
        "label": letter,
        "writing": Box(frame.left - 18, frame.top + 7, frame.right, frame.bottom - 7),
        "spots": [(frame.right - 4, outside), (frame.right + MARK / 2, (frame.top + frame.bottom) / 2)],
    }


def _edge(layout: Layout, field: Field) -> Place:
    """A switch on an edge, and on its leaf. Near the parent, edges are too close together to tell which is meant."""
    vertex = layout.vertices[field.vertex]
    start, end = edge_ends(layout, vertex)
    if not vertex.value:  # An inner node is left free for its box.
        target = _around(along(start, end, 0.72), TARGET, TARGET)
    else:
        target = _around((vertex.x, vertex.y), max(TARGET, layout.symbols[vertex.kind].width), TARGET)
    x, y = slash_at(layout, vertex)
    on_the_edge = [along(start, end, share) for share in (0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3)]
    beside = [(x + MARK, y), (x - MARK, y)]
    return {
        "target": target,
        "line": [along(start, end, 0.42), along(start, end, 0.88)],
        "label": f"Prune {field.about}",
        "writing": _around((x, y), 8, 8),
        "spots": on_the_edge + beside,
    }


def _tick_box(layout: Layout, field: Field) -> Place:
    """A square to tick, under a leaf."""
    vertex = layout.vertices[field.vertex]
    foot = vertex.y + layout.symbols[vertex.kind].bottom
    if vertex.info.name and not name_is_beside(vertex):
        foot += layout.sizes.spoken + 6
    y = foot + 8 + TICK_BOX / 2
    frame = _around((vertex.x, y), TICK_BOX, TICK_BOX)
    target = _around((vertex.x, foot + 6 + TARGET / 2), TARGET, TARGET)
    return {
        "target": target,
        "frame": frame,
        "label": f"Tick {field.about}",
        "writing": frame,
        "spots": [(vertex.x, frame.bottom + 3 + MARK / 2), (frame.right + MARK / 2, y)],
    }


def _writing(layout: Layout, vertex: Vertex) -> Iterator[Box]:
    """What a mark must not hide at a vertex: its value, its board, its name and its move."""
    symbol, sizes = layout.symbols[vertex.kind], layout.sizes
    if vertex.value:
        x, y = symbol.value_at
        yield _around((vertex.x + x, vertex.y + y), text_width(vertex.value, sizes.value), sizes.value)
    if symbol.board:
        yield _around((vertex.x, vertex.y), -2 * symbol.board.left, -2 * symbol.board.top)
    if vertex.info.name and name_is_beside(vertex):
        (x, y), width = symbol.name_at, text_width(vertex.info.name, sizes.note)
        yield _around((vertex.x + x - width / 2, vertex.y + y), width, sizes.note)
    if vertex.chance:
        yield layout.pill_box(vertex)
    elif vertex.move:
        start, end = edge_ends(layout, vertex)
        x, y = along(start, end, max(MOVE_AT, 1 - MOVE_REACH * sizes.spoken / max(1, abs(end[0] - start[0]))))
        yield _around((x, min(y, end[1] - 0.55 * sizes.spoken)), text_width(vertex.move, sizes.note), sizes.note)


def _clearest(spots: list[Point], taken: list[Box]) -> Point:
    """The first spot at which a mark hides nothing, or else the one at which it hides the least."""
    hidden = {}
    for spot in spots:
        mark = _around(spot, MARK, MARK)
        hidden[spot] = sum(_overlap(mark, box) for box in taken if box.left < mark.right and mark.left < box.right)
        if not hidden[spot]:
            break
    return min(hidden, key=hidden.__getitem__)


def _overlap(a: Box, b: Box) -> float:
    """The area that two boxes share."""
    width, height = min(a.right, b.right) - max(a.left, b.left), min(a.bottom, b.bottom) - max(a.top, b.top)
    return max(0, width) * max(0, height)


def _around(centre: Point, width: float, height: float) -> Box:
    x, y = centre
    return Box(*(round(side, 1) for side in (x - width / 2, y - height / 2, x + width / 2, y + height / 2)))
