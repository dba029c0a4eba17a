"""One step of a search as a list of shapes. Every still picture, in every format, is drawn from this."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import hypot

from ..core.board import Board, Point, Shape
from ..record.record import Record
from ..record.rows import STATE_KINDS
from ..record.snapshot import Snapshot
from .captions import caption, details_beside, labels_to, tally
from .layout import MARGIN, Layout, name_is_beside
from .looks import Look, looks
from .symbols import CHARACTER, NAME_GAP, NOTE_SIZE, Symbol, fitted, text_width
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


@dataclass
class Scene:
    """Shapes from back to front, on paper `width` by `height`."""

    width: float
    height: float
    shapes: list[Shape]
    description: str = ""  # Alternative text, for screen readers.


def board_scene(board: Board, picture: str, coordinates: Iterable[Shape] = (), size: float = 300) -> Scene:
    """One position. Its coordinates may stand above the board, or to its left."""
    scale = size / (board.width * board.height) ** 0.5
    coordinates = list(coordinates)
    left, top = (4 - scale * min([0, *(s.points[0][axis] - s.size for s in coordinates)]) for axis in (0, 1))
    shapes = [shape.placed(left, top, scale) for shape in (*board.shapes(picture), *coordinates)]
    return Scene(left + board.width * scale + 4, top + board.height * scale + 4, shapes)


def side_by_side(scenes: list[Scene]) -> Scene:
    """Scenes in a row, all brought to the height of the tallest."""
    height, x, shapes = max(scene.height for scene in scenes), 0.0, []
    for scene in scenes:
        scale = height / scene.height
        shapes += [shape.placed(x, 0, scale) for shape in scene.shapes]
        x += scene.width * scale + 2 * MARGIN
    return Scene(x - 2 * MARGIN, height, shapes, " ".join(scene.description for scene in scenes))


def tree_scene(record: Record, layout: Layout, snapshot: Snapshot | None, spotlight: bool = True) -> Scene:
    """The tree alone. With no snapshot, it shows no search; with no spotlight, no node is the current one."""
    vertices, shown = layout.vertices, looks(record, layout, snapshot)
    if not spotlight:
        shown = [replace(look, status="finished", window=()) if look.status == "current" else look for look in shown]
    shapes = [Shape.label(MARGIN, y, name, NOTE_SIZE + 2, colour, "start", True) for y, name, colour in layout.levels]
    marks: list[Shape] = []
    visible = [(vertex, look) for vertex, look in zip(vertices, shown, strict=True) if look.status != "hidden"]
    for vertex, look in visible:
        if vertex.parent is not None:
            line, *on_top = _edge(layout, vertex, look)
            shapes.append(line)
            marks += on_top
    for vertex, look in visible:
        node = _node(layout.symbols[vertex.kind], vertex, look, record.appearance.board)
        shapes += (shape.placed(vertex.x, vertex.y) for shape in node)
        marks += _window(layout, vertex, look)
        if look.blamed and look.status == "finished":
            marks[:0] = (_arrow(layout, hit, vertex) for hit in vertices if snapshot and hit.node == snapshot.node)
    return Scene(layout.width, layout.height, shapes + marks)


def step_scene(record: Record, layout: Layout, snapshot: Snapshot, title: str, captioned: bool = True) -> Scene:
    """The tree under a heading that names the algorithm and its tie rule, and over the step's caption."""
    tree, said = tree_scene(record, layout, snapshot), str(caption(record, snapshot))
    if all(vertex.node != snapshot.node for vertex in layout.vertices):
        said = f"Out of sight{_route(record, snapshot)}: {said}"
    details = " · ".join(details_beside(title, record, snapshot))
    width = max(tree.width, 640)
    size = max(17, width / 54)  # A wide tree is shown small, and its words should not be.
    beside = MARGIN + text_width(title, size * 1.15) + size * 0.7
    widest = tally(record, record.summary.stats)
    crowded = beside + text_width(details + widest, size * 0.8) + MARGIN > width
    details_x, details_y, top = (MARGIN, size * 2.6, size * 3.4) if crowded else (beside, size * 1.25, size * 2.2)
    shapes = [
        Shape.label(MARGIN, size * 1.2, title, size * 1.1, anchor="start", bold=True),
        Shape.label(width - MARGIN, size * 1.2, tally(record, snapshot.counts()), size * 0.85, anchor="end"),
        Shape.label(details_x, details_y, details, size * 0.85, "muted", "start"),
        *(shape.placed((width - tree.width) / 2, top) for shape in tree.shapes),
    ]
    height = top + tree.height
    if captioned:
        columns = int((width - 2 * MARGIN) / (size * CHARACTER * 0.86))
        lines = textwrap.wrap(said, columns, break_on_hyphens=False)
        shapes += (
            Shape.label(MARGIN, height + size * (0.7 + 1.35 * i), line, size, anchor="start")
            for i, line in enumerate(lines)
        )
        height += size * (0.6 + 1.35 * max(2, len(lines)))
    return Scene(width, height, shapes, f"{title}. {said}")


def _route(record: Record, snapshot: Snapshot) -> str:
    moves = labels_to(record, snapshot.node)
    return f", after {moves}" if moves else ""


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
    height = len(look.window) * (NOTE_SIZE + 4) + 6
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
        (x, y), w = along(start, end, MOVE_AT), text_width(vertex.move, NOTE_SIZE) + 2
        shapes.append(Shape.rect(x - w / 2, y - 9, w, 18, "paper", radius=6))
        shapes.append(Shape.label(x, y, vertex.move, NOTE_SIZE, "muted" if look.status in FADED else "ink"))
    return shapes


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


def _node(symbol: Symbol, vertex: Vertex, look: Look, board: Board | None) -> list[Shape]:
    faded = look.status in FADED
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
    ink, under = "muted" if faded else "ink", symbol.bottom + NOTE_SIZE * 0.85
    shapes.append(Shape.label(*symbol.value_at, look.value, fitted(look.value, symbol.room), ink, bold=not faded))
    if name_is_beside(vertex):
        shapes.append(Shape.label(-symbol.width / 2 - NAME_GAP, 0, vertex.info.name, NOTE_SIZE, "muted", "end"))
    else:
        shapes.append(Shape.label(0, under, vertex.info.name, NOTE_SIZE, "muted"))
    shapes.append(Shape.label(0, under, look.size, min(14, 76 / max(1, text_width(look.size, 0.88))), "muted"))
    return [shape for shape in shapes if shape.form != "text" or shape.text]


def _window(layout: Layout, vertex: Vertex, look: Look) -> list[Shape]:
    if not look.window:
        return []
    x, y, height = window_corner(layout, vertex, look)
    fill, stroke, width = ("current_soft", "current", 3) if look.blamed else ("paper", "faint", 1.2)
    lines = (
        Shape.label(x + 5, y + 13 + i * (NOTE_SIZE + 4), text, NOTE_SIZE, colour, "start", True)
        for i, (text, colour) in enumerate(zip(look.window, ("max", "min"), strict=False))
    )
    return [Shape.rect(x, y, layout.window_width, height, fill, stroke, width, 8), *lines]


def _arrow(layout: Layout, hit: Vertex, source: Vertex) -> Shape:
    """An arc to an earlier visit of the same position, from a cache hit or a re-search."""
    start, end = ((vertex.x, vertex.y + layout.symbols[vertex.kind].top) for vertex in (hit, source))
    bend = ((start[0] + end[0]) / 2, min(start[1], end[1]) - 60)
    arc = [along(along(start, bend, i / 16), along(bend, end, i / 16), i / 16) for i in range(17)]
    (x, y), (px, py) = end, arc[-2]
    ux, uy = ((d / (hypot(x - px, y - py) or 1)) for d in (x - px, y - py))
    barbs = [(x - 13 * ux + side * uy, y - 13 * uy - side * ux) for side in (6, -6)]
    return Shape.line(*arc, barbs[0], end, barbs[1], stroke="chance", width=2.5)
