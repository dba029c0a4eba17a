"""One step of a search as a list of shapes. Every still picture, in every format, is drawn from this."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import hypot
from typing import NamedTuple, cast

from ...core.board import Board, Point, Shape
from ...search.record.record import Record
from ...search.record.rows import PLAYER_KINDS, STATE_KINDS
from .layout import MARGIN, Layout, Note, name_is_beside
from .looks import Look, looks, tuple_pieces
from .style import DEFAULT_STYLE, Style
from .symbols import CHARACTER, Symbol, bold_width, fitted, pill_widths, text_width
from .vertices import STUB, Vertex


class Stroke(NamedTuple):
    """How an edge is drawn."""

    colour: str
    width: float
    dashed: bool = False


_STROKES = {
    "unvisited": Stroke("faint", width=1.5),
    "searched": Stroke("muted", width=2),
    "path": Stroke("current", width=7),
    "pruned": Stroke("faint", width=2, dashed=True),
    "dropped": Stroke("faint", width=2, dashed=True),
}
MOVE_AT, SLASH_AT, SLASH_WITH_MOVE_AT = 0.74, 0.62, 0.36  # How far along an edge they are drawn.
MOVE_REACH = 1.5  # How far to the side of its node a move may stand, in heights of the writing.
SMALL = 0.85  # The size of the counts and the options in a heading, where that of a caption is 1.
STRUCK_GAP = 0.45  # Between the values of a bound's history, in heights of the writing.
BOUND_COLOURS = {"α": "max", "β": "min"}
# The ends of the two lines through an edge. Each is so far along the edge, and so far across it.
_SLASHES = (((-6, 8), (-1, -8)), ((1, 8), (6, -8)))
_CROSS = (((-7, 8), (7, -8)), ((-7, -8), (7, 8)))


@dataclass(frozen=True)
class NodeShape(Shape):
    """A shape of the node whose centre is at `node`. In PowerPoint, the shapes of one node move together."""

    node: Point = (0, 0)

    def placed(self, x: float, y: float, scale: float = 1.0) -> "NodeShape":
        moved = cast(NodeShape, super().placed(x, y, scale))
        return replace(moved, node=(x + self.node[0] * scale, y + self.node[1] * scale))


@dataclass(frozen=True)
class CodeShape(Shape):
    """A line of text in a face of fixed width."""


def of_node(x: float, y: float, shapes: Iterable[Shape]) -> list[Shape]:
    """The same shapes, marked as those of the node at (x, y)."""
    return [NodeShape(**vars(shape), node=(x, y)) for shape in shapes]


@dataclass
class Scene:
    """Shapes from back to front, on paper `width` by `height`."""

    width: float
    height: float
    shapes: list[Shape]
    description: str = ""  # Alternative text, for screen readers.
    style: Style = DEFAULT_STYLE  # Its colours and its font apply when the scene is drawn.
    captions: tuple[str, ...] = ()  # One for each search or game in it, whether or not they are among the shapes.
    editable: bool = False  # Whether it is a tree of numbers, which a slide holds as shapes and not as a PNG.

    def scaled(self, factor: float) -> "Scene":
        """The same picture, larger or smaller."""
        shapes = [shape.placed(0, 0, factor) for shape in self.shapes]
        return replace(self, width=self.width * factor, height=self.height * factor, shapes=shapes)


def side_by_side(scenes: list[Scene]) -> Scene:
    """Scenes in a row, all brought to the height of the tallest."""
    height, x, shapes = max(scene.height for scene in scenes), 0.0, []
    for scene in scenes:
        scale = height / scene.height
        shapes += [shape.placed(x, 0, scale) for shape in scene.shapes]
        x += scene.width * scale + 2 * MARGIN
    description = " ".join(scene.description for scene in scenes)
    captions = tuple(caption for scene in scenes for caption in scene.captions)
    width = x - 2 * MARGIN
    return replace(scenes[0], width=width, height=height, shapes=shapes, description=description, captions=captions)


def stacked(upper: Scene, lower: Scene) -> Scene:
    """One scene under another, both centred. The description, style and captions are those of the upper one."""
    width = max(upper.width, lower.width)
    shapes = [shape.placed((width - upper.width) / 2, 0) for shape in upper.shapes]
    shapes += (shape.placed((width - lower.width) / 2, upper.height) for shape in lower.shapes)
    return replace(upper, width=width, height=upper.height + lower.height, shapes=shapes)


def _lines(text: str, width: float, size: float) -> list[str]:
    """The lines of a text in writing of this size, between the margins of a picture of this width."""
    columns = max(8, int((width - 2 * MARGIN) / (size * CHARACTER * 0.86)))
    return textwrap.wrap(text, columns, break_on_hyphens=False)


def heading_scene(title: str, details: str, counts: str, final_counts: str, width: float, size: float) -> Scene:
    """A search's title and options on the left and its counts on the right, on as many lines as they need.

    Any of them may be empty. There is room for the `final_counts`, so that the heading is as tall at every step.
    """
    y, line_height, small = size * 1.2, size * 1.4, size * SMALL
    x = float(MARGIN)  # From where the line at y is free.
    shapes: list[Shape] = []
    pieces = [(line, size * 1.1, True) for line in _lines(title, width, size * 1.25)]
    pieces += ((line, small, False) for line in _lines(details, width, small))
    for text, text_size, is_title in pieces:
        length = text_width(text, size * (1.15 if is_title else 0.8))
        if shapes and x + length + MARGIN > width:
            x, y = MARGIN, y + line_height
        shapes.append(Shape.label(x, y, text, text_size, "ink" if is_title else "muted", "start", bold=is_title))
        x += length + size * 0.7
    is_beside = not shapes or x + text_width(final_counts, size * 0.8) + MARGIN <= width
    if counts and not is_beside:
        y += line_height
    for i, line in enumerate(_lines(counts, width, small)):
        label = Shape.label(width - MARGIN if is_beside else MARGIN, y + i * line_height, line, small)
        shapes.append(replace(label, anchor="end" if is_beside else "start"))
    y += line_height * max(0, len(_lines(final_counts, width, small)) - 1)
    return Scene(width, y + size if shapes else 0, shapes)


def paragraph(text: str, width: float, size: float, least_lines: int = 2) -> Scene:
    """Text in writing of this size, wrapped to the width. The scene has room for `least_lines` in any case."""
    lines = _lines(text, width, size)
    shapes = [Shape.label(MARGIN, size * (0.7 + 1.35 * i), line, size, anchor="start") for i, line in enumerate(lines)]
    return Scene(width, size * (0.6 + 1.35 * max(least_lines, len(lines))), shapes)


def tree_scene(record: Record, layout: Layout, shown: list[Look] | None = None) -> Scene:
    """The tree with these looks, without heading or caption. With none, it shows no search."""
    vertices, shown = layout.vertices, shown or looks(record, layout)
    visible = [(vertex, look) for vertex, look in zip(vertices, shown, strict=True) if look.status != "hidden"]
    current = next((vertex for vertex, look in visible if look.status == "current"), None)

    # Lines go behind the nodes, and what is written on the lines goes in front.
    size = layout.sizes.level
    behind = [Shape.label(MARGIN, y, name, size, fill=ink, anchor="start", bold=True) for y, name, ink in layout.levels]
    nodes: list[Shape] = []
    arrows: list[Shape] = []
    in_front: list[Shape] = []
    for note in layout.notes:
        if shown[note.vertex].status != "hidden":
            behind.append(_note_line(layout, note))
            in_front += _note_box(layout, note)
    for vertex, look in visible:
        if vertex.parent is not None:
            behind.append(_edge(layout, vertex, look))
            in_front += _edge_marks(layout, vertex, look)
    for vertex, look in visible:
        shapes = [*_body(layout, vertex, look, record.appearance.board), *_writing(layout, vertex, look)]
        shapes = [shape.placed(vertex.x, vertex.y) for shape in shapes if shape.form != "text" or shape.text]
        nodes += of_node(vertex.x, vertex.y, shapes)
        in_front += of_node(vertex.x, vertex.y, (*_window(layout, vertex, look), *_cut(layout, vertex, look)))
        if current and look.blamed and look.status == "finished":
            arrows.append(_arrow(layout, current, vertex))
    return Scene(layout.width, layout.height, behind + nodes + arrows + in_front)


def edge_ends(layout: Layout, vertex: Vertex) -> tuple[Point, Point]:
    """The ends of the edge above a vertex: the foot of its parent, and its own head or that of its probability."""
    parent = layout.vertices[vertex.parent or 0]
    foot, head = layout.symbols[parent.kind].bottom, layout.symbols[vertex.kind].top
    if vertex.chance:
        head -= layout.pill_room
    return (parent.x, parent.y + foot), (vertex.x, vertex.y + head)


def marked_part(layout: Layout, vertex: Vertex) -> tuple[Point, Point]:
    """The ends of the part of an edge that takes its slashes and its move. It lies under any cutoff's label."""
    start, end = edge_ends(layout, vertex)
    return along(start, end, layout.cut_height / (end[1] - start[1])), end


def along(start: Point, end: Point, share: float) -> Point:
    """The point that lies a `share` of the way from `start` to `end`."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _direction(start: Point, end: Point) -> Point:
    """The vector of length 1 that points from `start` to `end`."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = hypot(dx, dy) or 1
    return dx / length, dy / length


def _beside(at: Point, direction: Point, ahead: float, across: float) -> Point:
    """The point that is so far `ahead` of `at` in a direction, and so far `across` that direction."""
    (x, y), (dx, dy) = at, direction
    return x + ahead * dx - across * dy, y + ahead * dy + across * dx


def edge_stroke(layout: Layout, vertex: Vertex, look: Look) -> Stroke:
    """How to draw the edge above a vertex. The best move has the colour of the player who chooses it."""
    if look.by == "whole" and look.edge in ("searched", "best"):
        return Stroke("minimax", width=2)
    if look.by == "part" and look.edge in ("searched", "best"):
        return Stroke("alphabeta", width=5 if look.edge == "best" else 2)
    if look.edge == "best":
        return Stroke(layout.symbols[layout.vertices[vertex.parent or 0].kind].colour, width=5)
    return _STROKES[look.edge]


def _edge(layout: Layout, vertex: Vertex, look: Look) -> Shape:
    stroke = edge_stroke(layout, vertex, look)
    line = Shape.line(*edge_ends(layout, vertex), stroke=stroke.colour, width=stroke.width)
    return replace(line, dashed=stroke.dashed)


def _edge_marks(layout: Layout, vertex: Vertex, look: Look) -> Iterator[Shape]:
    """What is drawn over an edge: two slashes if it is pruned, a cross if forward pruning dropped it, and its move."""
    start, end = marked_part(layout, vertex)
    if vertex.chance:
        yield from of_node(vertex.x, vertex.y, _pill(layout, vertex, look))
    if look.slashed:
        at = slash_at(layout, vertex)
        direction = (1.0, 0.0) if vertex.kind == STUB else _direction(start, end)  # On a stub, they stand upright.
        for ends in _CROSS if look.edge == "dropped" else _SLASHES:
            yield Shape.line(*(_beside(at, direction, ahead, across) for ahead, across in ends), width=2.8)
    if vertex.move and not vertex.chance:
        size = layout.sizes.note
        x, y = _move_at(start, end, size)
        width = text_width(vertex.move, size) + 2
        yield Shape.rect(x - width / 2, y - size / 2 - 1, width, size + 2, fill="paper", radius=6)
        yield Shape.label(x, y, vertex.move, size, fill="muted" if look.faded else "ink")


def _pill(layout: Layout, vertex: Vertex, look: Look) -> Iterator[Shape]:
    """A probability in its pill. Any move stands to the left, in a paler outline that goes around both."""
    (left, top, right, bottom), size = layout.pill_box(vertex), layout.sizes.note
    move_width, width = pill_widths(vertex.move, vertex.chance, layout.sizes.spoken)
    y, height = (top + bottom) / 2, bottom - top
    if vertex.move:
        yield Shape.rect(left, top, right - left, height, fill="paper", stroke="faint", width=1.2, radius=height / 2)
        yield Shape.label(left + move_width / 2 + 1, y, vertex.move, size, fill="muted" if look.faded else "ink")
    fill, stroke, ink = ("paper", "faint", "muted") if look.faded else ("chance_soft", "chance", "chance")
    yield Shape.rect(right - width, top, width, height, fill=fill, stroke=stroke, width=1.5, radius=height / 2)
    yield Shape.label(right - width / 2, y, vertex.chance, size, fill=ink)


def _move_at(start: Point, end: Point, size: float) -> Point:
    """Where to write a move. On a shallow edge it stands nearer to its node, or it would be read as a neighbour's."""
    sideways = max(1, abs(end[0] - start[0]))
    x, y = along(start, end, max(MOVE_AT, 1 - MOVE_REACH * size / sideways))
    return x, min(y, end[1] - 0.7 * size)


def slash_at(layout: Layout, vertex: Vertex) -> Point:
    """Where the slash above a vertex goes. Stubs stand so close together that theirs go on the stubs themselves."""
    if vertex.kind == STUB:
        return vertex.x, vertex.y
    has_move_on_it = vertex.move and not vertex.chance
    return along(*marked_part(layout, vertex), SLASH_WITH_MOVE_AT if has_move_on_it else SLASH_AT)


def node_colours(symbol: Symbol, look: Look) -> tuple[str, str]:
    """The colours that fill a node and that outline it."""
    if look.faded:
        return "paper", "faint"
    if look.by == "whole":
        return "minimax_soft", "minimax"
    if look.by and symbol.colour == "ink":
        return "paper", "alphabeta"
    is_tinted = symbol.colour != "ink" and look.status != "plain"
    return f"{symbol.colour}_soft" if is_tinted else "paper", symbol.colour


def _body(layout: Layout, vertex: Vertex, look: Look, board: Board | None) -> Iterator[Shape]:
    """A node without its writing, around (0, 0)."""
    symbol = layout.symbols[vertex.kind]
    fill, stroke = node_colours(symbol, look)
    if look.status == "current":
        yield replace(symbol.outline[0], stroke="current", width=13)
    inside = "paper" if symbol.board else fill
    for outline in symbol.outline:
        yield replace(outline, fill=inside, stroke=stroke, width=1.5 if look.faded else 2.6, dashed=look.left_out)
    if board and symbol.board and vertex.info.picture:
        yield from (shape.placed(*symbol.board) for shape in board.shapes(vertex.info.picture))
        if look.faded or look.by == "whole":
            yield replace(symbol.outline[0], fill="veil", stroke=stroke, width=1.5)
    # On an unvisited node, a badge such as "hit" would give away what the search is going to find.
    if vertex.kind in STATE_KINDS or not look.faded:
        yield from (replace(badge, fill=fill, stroke=stroke, width=1.5) for badge in symbol.badge)


def _writing(layout: Layout, vertex: Vertex, look: Look) -> Iterator[Shape]:
    """A node's value, its name and the size of its folded subtree, around (0, 0). Any of them may be empty."""
    symbol, small = layout.symbols[vertex.kind], layout.sizes.note
    size = fitted(look.value, symbol.room, layout.sizes.value)
    if tuple_pieces(look):
        yield from _utilities(look, symbol.value_at, size)
    else:
        ink = "muted" if look.faded else "ink"
        yield Shape.label(*symbol.value_at, look.value, size, fill=ink, bold=not look.faded)
    under = symbol.bottom + small * 0.85
    if name_is_beside(vertex):
        yield Shape.label(*symbol.name_at, vertex.info.name, small, fill="muted", anchor="end")
    else:
        yield Shape.label(0, under, vertex.info.name, small, fill="muted")
    for i, line in enumerate(look.size):
        yield Shape.label(0, under + i * small, line, small, fill="muted")


def _utilities(look: Look, middle: Point, size: float) -> Iterator[Shape]:
    """A tuple, with each number in its player's colour, and the one that is compared underlined."""
    x, y = middle[0] - text_width(look.value, size) / 2, middle[1]
    for player, (before, number, after) in enumerate(tuple_pieces(look)):
        x += text_width(before, size)
        width, colour = text_width(number, size), PLAYER_KINDS[player]
        yield Shape.label(x, y, before.strip(), size, fill="muted", anchor="end")
        yield Shape.label(x + width / 2, y, number, size, fill=colour, bold=look.compared in (player, None))
        yield Shape.label(x + width, y, after, size, fill="muted", anchor="start")
        if look.compared == player:
            yield Shape.line((x, y + 0.58 * size), (x + width, y + 0.58 * size), stroke=colour, width=3)
        x += width + text_width(after, size)


def _window(layout: Layout, vertex: Vertex, look: Look) -> Iterator[Shape]:
    """The box with α and β, to the right of a node. It lights up when one of them causes a cutoff."""
    if not look.window:
        return
    size = layout.sizes.spoken
    height = len(look.window) * (size + 4) + 6
    left, top = vertex.x + layout.symbols[vertex.kind].width / 2 + 5, vertex.y - height / 2
    width = max(bold_width(line, size) for line in look.window) + 10
    fill, stroke, weight = ("current_soft", "current", 3) if look.lit else ("paper", "faint", 1.2)
    yield Shape.rect(left, top, width, height, fill=fill, stroke=stroke, width=weight, radius=8)
    for i, (line, colour) in enumerate(zip(look.window, BOUND_COLOURS.values(), strict=False)):
        yield from _bound(line, left + 5, top + 3 + (i + 0.5) * (size + 4), size, colour)


def _bound(line: str, left: float, y: float, size: float, colour: str) -> Iterator[Shape]:
    """One line of a window, with a stroke through each value that has been replaced."""
    words = line.split(" ")
    if len(words) == 2:
        yield Shape.label(left, y, line, size, fill=colour, anchor="start", bold=True)
        return
    for i, word in enumerate(words):
        is_struck, width = 0 < i < len(words) - 1, text_width(word, size)
        yield Shape.label(left + width / 2, y, word, size, fill="muted" if is_struck else colour, bold=not is_struck)
        if is_struck:
            yield Shape.line((left, y + 0.4 * size), (left + width, y - 0.4 * size), stroke=colour, width=0.09 * size)
        left += width + STRUCK_GAP * size


def _cut(layout: Layout, vertex: Vertex, look: Look) -> Iterator[Shape]:
    """The label of a cutoff, in the colour of the bound that it is named after."""
    if not look.cut:
        return
    (left, top, right, bottom), colour = layout.cut_box(vertex), BOUND_COLOURS[look.cut[0][0]]
    yield Shape.rect(left, top, right - left, bottom - top, fill="paper", stroke=colour, width=1.2, radius=6)
    for line, share in zip(look.cut, (0.27, 0.73), strict=True):
        y = top + share * (bottom - top)
        yield Shape.label((left + right) / 2, y, line, layout.sizes.note, fill=colour, bold=line == look.cut[0])


def _note_line(layout: Layout, note: Note) -> Shape:
    vertex = layout.vertices[note.vertex]
    return Shape.line(note.centre, (vertex.x, vertex.y), stroke="good", width=2)


def _note_box(layout: Layout, note: Note) -> Iterator[Shape]:
    size = layout.sizes.note
    yield Shape.rect(note.x, note.y, note.width, note.height, fill="paper", stroke="good", width=2, radius=6)
    for i, line in enumerate(note.lines):
        yield Shape.label(note.centre[0], note.y + 5 + (i + 0.5) * 1.2 * size, line, size, fill="good")


def _arrow(layout: Layout, later: Vertex, earlier: Vertex) -> Shape:
    """An arc from a cache hit or a re-search to the earlier visit of the same position."""
    start, end = ((vertex.x, vertex.y + layout.symbols[vertex.kind].top) for vertex in (later, earlier))
    bend = ((start[0] + end[0]) / 2, min(start[1], end[1]) - 60)
    shares = [i / 16 for i in range(17)]
    arc = [along(along(start, bend, share), along(bend, end, share), share) for share in shares]  # A Bézier curve.
    direction = _direction(arc[-2], end)
    left_barb, right_barb = (_beside(end, direction, ahead=-13, across=across) for across in (-6, 6))
    return Shape.line(*arc, left_barb, end, right_barb, stroke="chance", width=2.5)
