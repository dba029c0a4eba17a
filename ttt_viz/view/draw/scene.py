"""One step of a search as a list of shapes. Every still picture, in every format, is drawn from this."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import hypot

from ...core.board import Board, Point, Shape
from ...search.record.record import Record
from ...search.record.rows import PLAYER_KINDS, STATE_KINDS
from ...search.record.snapshot import Snapshot
from .layout import MARGIN, Layout, Note, name_is_beside
from .looks import Look, looks, tuple_pieces
from .style import PLAIN, Style
from .symbols import CHARACTER, fitted, text_width
from .vertices import STUB, Vertex

# The colour (None for the mover's own), the width, and whether the line is dashed.
EDGES: dict[str, tuple[str | None, float, bool]] = {
    "unvisited": ("faint", 1.5, False),
    "searched": ("muted", 2, False),
    "best": (None, 5, False),
    "path": ("current", 7, False),
    "pruned": ("faint", 2, True),
    "dropped": ("faint", 2, True),
}
FADED = ("unvisited", "pruned", "dropped")
MOVE_AT, SLASH_AT, SLASH_WITH_MOVE_AT = 0.74, 0.62, 0.36  # How far along an edge they are drawn.
MOVE_REACH = 1.5  # How far to the side of its node a move may stand, in heights of the writing.


@dataclass
class Scene:
    """Shapes from back to front, on paper `width` by `height`."""

    width: float
    height: float
    shapes: list[Shape]
    description: str = ""  # Alternative text, for screen readers.
    style: Style = PLAIN  # Its colours and its font apply when the scene is drawn.
    captions: tuple[str, ...] = ()  # One for each search or game in it, whether or not they are among the shapes.


def side_by_side(scenes: list[Scene]) -> Scene:
    """Scenes in a row, all brought to the height of the tallest."""
    height, x, shapes = max(scene.height for scene in scenes), 0.0, []
    for scene in scenes:
        scale = height / scene.height
        shapes += [shape.placed(x, 0, scale) for shape in scene.shapes]
        x += scene.width * scale + 2 * MARGIN
    description, captions = " ".join(scene.description for scene in scenes), sum((s.captions for s in scenes), ())
    return Scene(x - 2 * MARGIN, height, shapes, description, scenes[0].style, captions)


def stacked(upper: Scene, lower: Scene) -> Scene:
    """One scene under another, both centred."""
    width = max(upper.width, lower.width)
    shapes = [shape.placed((width - upper.width) / 2, 0) for shape in upper.shapes]
    shapes += (shape.placed((width - lower.width) / 2, upper.height) for shape in lower.shapes)
    return replace(upper, width=width, height=upper.height + lower.height, shapes=shapes)


def paragraph(text: str, width: float, size: float, least_lines: int = 2) -> Scene:
    """A caption, wrapped to the width."""
    columns = max(8, int((width - 2 * MARGIN) / (size * CHARACTER * 0.86)))
    lines = textwrap.wrap(text, columns, break_on_hyphens=False)
    shapes = [Shape.label(MARGIN, size * (0.7 + 1.35 * i), line, size, anchor="start") for i, line in enumerate(lines)]
    return Scene(width, size * (0.6 + 1.35 * max(least_lines, len(lines))), shapes)


def tree_scene(
    record: Record, layout: Layout, snapshot: Snapshot | None, spotlight: bool = True, struck: Iterable[int] = ()
) -> Scene:
    """The tree alone. With no snapshot, it shows no search; with no spotlight, no node is the current one.

    The vertices in `struck` are drawn as pruned in any case.
    """
    vertices, shown = layout.vertices, looks(record, layout, snapshot)
    for index in struck:
        shown[index] = replace(shown[index], status="pruned", edge="pruned", slashed=True)
    if not spotlight:
        shown = [replace(look, status="finished", window=()) if look.status == "current" else look for look in shown]
    size = layout.sizes.note + 2
    shapes = [Shape.label(MARGIN, y, name, size, colour, "start", True) for y, name, colour in layout.levels]
    marks: list[Shape] = []
    for note in layout.notes:
        if shown[note.vertex].status != "hidden":
            line, *on_top = _note(layout, note)
            shapes.append(line)
            marks += on_top
    visible = [(vertex, look) for vertex, look in zip(vertices, shown, strict=True) if look.status != "hidden"]
    for vertex, look in visible:
        if vertex.parent is not None:
            line, *on_top = _edge(layout, vertex, look)
            shapes.append(line)
            marks += on_top
    for vertex, look in visible:
        node = _node(layout, vertex, look, record.appearance.board)
        shapes += (shape.placed(vertex.x, vertex.y) for shape in node)
        marks += _window(layout, vertex, look)
        if look.blamed and look.status == "finished":
            marks[:0] = (_arrow(layout, hit, vertex) for hit in vertices if snapshot and hit.node == snapshot.node)
    return Scene(layout.width, layout.height, shapes + marks)


def edge_ends(layout: Layout, vertex: Vertex) -> tuple[Point, Point]:
    """From the foot of the vertex's parent to its own head."""
    parent = layout.vertices[vertex.parent or 0]
    foot, head = layout.symbols[parent.kind].bottom, layout.symbols[vertex.kind].top
    return (parent.x, parent.y + foot), (vertex.x, vertex.y + head)


def along(start: Point, end: Point, share: float) -> Point:
    """The point that share of the way."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def window_corner(layout: Layout, vertex: Vertex, look: Look) -> tuple[float, float, float]:
    """The left, the top and the height of the box that holds a window."""
    height = len(look.window) * (layout.sizes.spoken + 4) + 6
    return vertex.x + layout.symbols[vertex.kind].width / 2 + 5, vertex.y - height / 2, height


def _edge(layout: Layout, vertex: Vertex, look: Look) -> list[Shape]:
    """The line, and then what is drawn over it."""
    start, end = edge_ends(layout, vertex)
    colour, width, dashed = EDGES[look.edge]
    colour = colour or layout.symbols[layout.vertices[vertex.parent or 0].kind].colour
    shapes = [replace(Shape.line(start, end, stroke=colour, width=width), dashed=dashed)]
    if look.slashed:
        shapes += _slashes(start, end, slash_at(layout, vertex), crossed=look.edge == "dropped")
    if vertex.move:
        size = layout.sizes.note
        x, y = _move_at(start, end, size)
        w = text_width(vertex.move, size) + 2
        shapes.append(Shape.rect(x - w / 2, y - size / 2 - 1, w, size + 2, "paper", radius=6))
        shapes.append(Shape.label(x, y, vertex.move, size, "muted" if look.status in FADED else "ink"))
    return shapes


def _move_at(start: Point, end: Point, size: float) -> Point:
    """On a shallow edge a move stands nearer to its node, or it would be read as a neighbour's."""
    x, y = along(start, end, max(MOVE_AT, 1 - MOVE_REACH * size / max(1, abs(end[0] - start[0]))))
    return x, min(y, end[1] - 0.7 * size)


def slash_at(layout: Layout, vertex: Vertex) -> Point:
    """Where the slash above a vertex goes. Stubs stand so close together that theirs go on the stubs themselves."""
    if vertex.kind == STUB:
        return vertex.x, vertex.y
    return along(*edge_ends(layout, vertex), SLASH_WITH_MOVE_AT if vertex.move else SLASH_AT)


def _slashes(start: Point, end: Point, at: Point, crossed: bool) -> list[Shape]:
    """Two strokes through a pruned edge, or a cross on one that forward pruning dropped."""
    (x, y), length = at, hypot(end[0] - start[0], end[1] - start[1])
    ux, uy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    strokes = (((-7, 8), (7, -8)), ((-7, -8), (7, 8))) if crossed else (((-6, 8), (-1, -8)), ((1, 8), (6, -8)))
    return [Shape.line(*((x + a * ux - b * uy, y + a * uy + b * ux) for a, b in ends), width=2.8) for ends in strokes]


def _node(layout: Layout, vertex: Vertex, look: Look, board: Board | None) -> list[Shape]:
    symbol, sizes, faded = layout.symbols[vertex.kind], layout.sizes, look.status in FADED
    fill = "paper" if faded or symbol.colour == "ink" or look.status == "plain" else f"{symbol.colour}_soft"
    stroke, dashed = "faint" if faded else symbol.colour, look.status in ("pruned", "dropped")
    shapes = []
    if look.status == "current":
        shapes.append(replace(symbol.outline[0], stroke="current", width=13))
    for outline in symbol.outline:
        inside = "paper" if symbol.board else fill
        shapes.append(replace(outline, fill=inside, stroke=stroke, width=1.5 if faded else 2.6, dashed=dashed))
    if board and symbol.board and vertex.info.picture:
        shapes += (shape.placed(*symbol.board) for shape in board.shapes(vertex.info.picture))
        if faded:
            shapes.append(replace(symbol.outline[0], fill="veil", stroke=stroke, width=1.5))
    # On an unvisited node, a badge such as "hit" would give away what the search is going to find.
    if not (faded and vertex.kind not in STATE_KINDS):
        shapes += (replace(badge, fill=fill, stroke=stroke, width=1.5) for badge in symbol.badge)
    ink, under = "muted" if faded else "ink", symbol.bottom + sizes.note * 0.85
    size = fitted(look.value, symbol.room, sizes.value)
    if tuple_pieces(look) and not faded:
        shapes += _utilities(look, symbol.value_at, size)
    else:
        shapes.append(Shape.label(*symbol.value_at, look.value, size, ink, bold=not faded))
    if name_is_beside(vertex):
        shapes.append(Shape.label(*symbol.name_at, vertex.info.name, sizes.note, "muted", "end"))
    else:
        shapes.append(Shape.label(0, under, vertex.info.name, sizes.note, "muted"))
    shapes.append(Shape.label(0, under, look.size, fitted(look.size, 5.4 * sizes.note, 0.88 * sizes.note), "muted"))
    return [shape for shape in shapes if shape.form != "text" or shape.text]


def _utilities(look: Look, middle: Point, size: float) -> Iterator[Shape]:
    """A tuple, with each number in its player's colour, and the one that is compared underlined."""
    x, y = middle[0] - text_width(look.value, size) / 2, middle[1]
    for player, (before, number, after) in enumerate(tuple_pieces(look)):
        x, width, colour = x + text_width(before, size), text_width(number, size), PLAYER_KINDS[player]
        yield Shape.label(x, y, before.strip(), size, "muted", "end")
        yield Shape.label(x + width / 2, y, number, size, colour, bold=look.compared in (player, -1))
        yield Shape.label(x + width, y, after, size, "muted", "start")
        if look.compared == player:
            yield Shape.line((x, y + 0.58 * size), (x + width, y + 0.58 * size), stroke=colour, width=3)
        x += width + text_width(after, size)


def _window(layout: Layout, vertex: Vertex, look: Look) -> list[Shape]:
    if not look.window:
        return []
    x, y, height = window_corner(layout, vertex, look)
    fill, stroke, width = ("current_soft", "current", 3) if look.blamed else ("paper", "faint", 1.2)
    size = layout.sizes.spoken
    lines = (
        Shape.label(x + 5, y + 3 + (i + 0.5) * (size + 4), text, size, colour, "start", True)
        for i, (text, colour) in enumerate(zip(look.window, ("max", "min"), strict=False))
    )
    return [Shape.rect(x, y, layout.window_width, height, fill, stroke, width, 8), *lines]


def _note(layout: Layout, note: Note) -> list[Shape]:
    """The line from a note to its node, and then the note."""
    vertex, size, middle = layout.vertices[note.vertex], layout.sizes.note, note.x + note.width / 2
    return [
        Shape.line((middle, note.y + note.height / 2), (vertex.x, vertex.y), stroke="good", width=2),
        Shape.rect(note.x, note.y, note.width, note.height, "paper", "good", 2, 6),
        *(
            Shape.label(middle, note.y + 5 + (i + 0.5) * 1.2 * size, line, size, "good")
            for i, line in enumerate(note.lines)
        ),
    ]


def _arrow(layout: Layout, hit: Vertex, source: Vertex) -> Shape:
    """An arc to an earlier visit of the same position, from a cache hit or a re-search."""
    start, end = ((vertex.x, vertex.y + layout.symbols[vertex.kind].top) for vertex in (hit, source))
    bend = ((start[0] + end[0]) / 2, min(start[1], end[1]) - 60)
    arc = [along(along(start, bend, i / 16), along(bend, end, i / 16), i / 16) for i in range(17)]
    (x, y), (px, py) = end, arc[-2]
    ux, uy = ((d / (hypot(x - px, y - py) or 1)) for d in (x - px, y - py))
    barbs = [(x - 13 * ux + side * uy, y - 13 * uy - side * ux) for side in (6, -6)]
    return Shape.line(*arc, barbs[0], end, barbs[1], stroke="chance", width=2.5)
