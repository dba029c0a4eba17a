"""Where the vertices go. A tree is laid out once, so nothing moves from step to step.

Each vertex gets room for the widest thing that is ever written in it or near it. Graphviz then spaces the vertices from
left to right, each parent is centred over its children, and the plies are set one under another.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import inf
from typing import NamedTuple

from ...core.board import Point
from ...core.text import count
from ...search.record.codes import IMPROVE, bound_of, event_of
from ...search.record.record import Record
from ...search.record.rows import CHANCE_NODE, CHOICE_KINDS, EVALUATED, INNER_KINDS
from ...search.record.snapshot import progress_of
from .graphviz_runner import run_graphviz
from .sentences import WORDS
from .style import DEFAULT_STYLE, Style
from .symbols import (
    NAME_GAP,
    PILL_GAP,
    PILL_HEIGHT,
    PRINTED,
    PROJECTED,
    Sizes,
    Symbol,
    bold_width,
    frame_left,
    pill_widths,
    symbols,
    text_width,
)
from .vertices import STUB, Vertex, kind_of_row
from .windows import cut_label, shows_windows, window_kinds, window_lines

GAP = 9  # Between siblings.
GAP_BETWEEN_FAMILIES = 20
MARGIN = 14  # Around a picture.
CUT_GAP = 8  # Between the foot of a node and the label of its cutoff, across and down.
POINTS_AN_INCH = 72
MOST_STRETCH = 2.4  # By how much the rows may be moved apart, to fill a page.
NARROW = 31 * PROJECTED.note  # The widest still whose writing can be read on a phone, and in half a slide.
SCREEN = 2.6  # About how much wider than tall the room for a tree is.


class Note(NamedTuple):
    """A lecturer's note on a vertex, and the box that holds it."""

    vertex: int
    lines: list[str]
    x: float  # Of the top left corner.
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        """The middle of the box."""
        return self.x + self.width / 2, self.y + self.height / 2


class Level(NamedTuple):
    """The label in the left margin that says who moves at one ply."""

    y: float
    name: str
    colour: str


class Box(NamedTuple):
    """A rectangle in a picture."""

    left: float
    top: float
    right: float
    bottom: float


class _Reach(NamedTuple):
    """How far a vertex extends to each side of its x, with everything that is written near it."""

    left: float
    right: float


@dataclass
class Layout:
    """Vertices with their positions, in a picture `width` by `height`."""

    vertices: list[Vertex]
    symbols: list[Symbol]  # For each kind of vertex.
    sizes: Sizes
    window_width: float  # 0 if no windows are shown.
    style: Style = DEFAULT_STYLE
    cut_width: float = 0  # Of the label of a cutoff; 0 if there are none.
    size_width: float = 0  # Of the count of nodes under a folded subtree.
    right_to_left: bool = False
    windows_in_margin: bool = False  # In place of the levels' labels. Otherwise each is beside its node.
    window_kinds: frozenset[int] = CHOICE_KINDS  # The kinds of node that have a window.
    levels: list[Level] = field(default_factory=list)
    gutter: float = 0  # The width that the levels' labels add on the left.
    notes: list[Note] = field(default_factory=list)
    width: float = 0
    height: float = 0

    @property
    def cut_height(self) -> float:
        """The height under each node that is kept for the label of a cutoff."""
        return CUT_GAP + 2.3 * self.sizes.note if self.cut_width else 0

    @property
    def pill_room(self) -> float:
        """The height over a node that its probability takes."""
        return (PILL_HEIGHT + PILL_GAP) * self.sizes.spoken

    def pill_box(self, vertex: Vertex) -> Box:
        """Where a vertex's probability goes, with its move: straight over it, so that it runs into no neighbour's."""
        half = sum(pill_widths(vertex.move, vertex.chance, self.sizes.spoken)) / 2
        top = vertex.y + self.symbols[vertex.kind].top - self.pill_room
        return Box(vertex.x - half, top, vertex.x + half, top + PILL_HEIGHT * self.sizes.spoken)

    def cut_box(self, vertex: Vertex) -> Box:
        """Where the label of a vertex's cutoff goes: under it, on the side of the moves that are left out."""
        left = vertex.x - CUT_GAP - self.cut_width if self.right_to_left else vertex.x + CUT_GAP
        foot = vertex.y + self.symbols[vertex.kind].bottom
        return Box(left, foot + CUT_GAP, left + self.cut_width, foot + self.cut_height)


def interval_text(record: Record, interval: tuple[float, float]) -> str:
    """An interval of values as this search writes it: [−1, 2]."""
    low, high = map(record.steps.numbers.text, interval)
    return WORDS["interval"].format(low=low, high=high)


def lay_out(
    record: Record,
    vertices: list[Vertex],
    style: Style = DEFAULT_STYLE,
    sizes: Sizes = PRINTED,
    later: Record | None = None,
    values_beneath: bool = False,
) -> Layout:
    """Lay out these vertices of a record, in a style's notation and for writing of these `sizes`.

    Values go beneath the boards or beside them, whichever fills a screen better; with `values_beneath`, always beneath.
    `later` is as for `arrangements`.
    """
    choices = arrangements(record, vertices, style, sizes, later)
    beneath = next(choices)
    if values_beneath or beneath.width >= SCREEN * beneath.height or not record.appearance.board:
        return beneath
    beside = next(choices)
    return min(beneath, beside, key=lambda layout: max(layout.width / SCREEN, layout.height))


def lay_out_narrow(record: Record, vertices: list[Vertex], style: Style, later: Record | None = None) -> Layout:
    """Lay out these vertices in the players' proportions, for a phone or for half a slide if they are few enough."""
    sizes = PROJECTED._replace(spoken=PROJECTED.note).times(style.size)  # In a still, no writing grows.
    layout = lay_out(record, vertices, style, sizes, later)
    if layout.width > NARROW and record.appearance.board:
        layout = lay_out(record, vertices, style, sizes, later, values_beneath=True)
    plies = max(vertex.ply for vertex in vertices)
    layout.height += MARGIN / 2
    return heightened(layout, max(layout.height + 24 * plies, 0.36 * layout.width))


def arrangements(
    record: Record,
    vertices: list[Vertex],
    style: Style,
    sizes: Sizes,
    later: Record | None = None,
    window: tuple[str, ...] = (),
) -> Iterator[Layout]:
    """Each way to lay out the vertices: values beneath any boards, then beside; then both with windows in the margin.

    `later` is another search of the same tree, which is going to be drawn in these layouts and so needs room too. The
    windows and the cutoffs are then its own. `window` names bounds to leave room for, even if neither search has them.
    """
    search = later or record
    nodes = [(record, vertex.node) for vertex in vertices if vertex.node is not None]
    if later:
        deepest = len(record.rows.lineage(vertices[0].node or 0)[1]) + max(vertex.ply for vertex in vertices)
        nodes += ((later, node) for node, ply in enumerate(later.rows.plies()) if ply <= deepest)
    widths = _value_widths(vertices, nodes, sizes.value)
    if style.windows and shows_windows(search):
        window = search.algorithm.window
    window_width = _window_width(nodes, window, style, sizes.spoken) if window else 0
    cut_lines = (line for each, node in nodes if style.cuts == "named" for line in cut_label(each, node))
    cut_width = max((text_width(line, sizes.note) + 8 for line in cut_lines), default=0)
    folded = (vertex.node for vertex in vertices if vertex.folded and vertex.node is not None)
    most = max((record.rows.ends[node] - node + record.saved_in(node) for node in folded), default=0)
    size_width = 0.9 * text_width(count(most, "node"), sizes.note)  # Small letters are narrower than digits.
    # The margin has room for one window at each ply, which is enough only if they do not stay.
    for in_margin in (False, True) if window_width and not style.keeps_windows else (False,):
        for beside in (False, True) if record.appearance.board else (False,):
            layout = Layout(
                vertices=[replace(vertex) for vertex in vertices],
                symbols=symbols(record, style, widths, sizes, values_beside=beside),
                sizes=sizes,
                window_width=window_width,
                style=style,
                cut_width=cut_width,
                size_width=size_width,
                right_to_left=record.summary.right_to_left,
                windows_in_margin=in_margin,
                window_kinds=window_kinds(search),
            )
            _place(layout, record)
            yield layout


def heightened(layout: Layout, height: float) -> Layout:
    """The layout with longer edges, so that it is `height` tall, or as near to that as still looks like a tree."""
    top = layout.vertices[0].y
    span = max(vertex.y for vertex in layout.vertices) - top  # From the first row to the last.
    if height <= layout.height or not span:
        return layout
    stretch = min(MOST_STRETCH, 1 + (height - layout.height) / span)
    return replace(
        layout,
        vertices=[replace(vertex, y=top + (vertex.y - top) * stretch) for vertex in layout.vertices],
        levels=[level._replace(y=top + (level.y - top) * stretch) for level in layout.levels],
        height=layout.height + span * (stretch - 1),
    )


# How much room a vertex needs.


def _value_widths(vertices: list[Vertex], nodes: list[tuple[Record, int]], size: float) -> dict[int, float]:
    """For each kind of node, the width of the widest value that is ever written in one."""
    texts = {(vertex.kind, vertex.value) for vertex in vertices}
    texts |= {(record.rows.kinds[node], text) for record, node in nodes for text in _value_texts(record, node)}
    widths: dict[int, float] = {}
    for kind, text in texts:
        widths[kind] = max(widths.get(kind, 0), bold_width(text, size))
    return widths


def _window_width(nodes: list[tuple[Record, int]], names: tuple[str, ...], style: Style, size: float) -> float:
    """The width of a box that holds any window of these nodes. A node's value may become a bound."""
    lines = set()
    for record, node in nodes:
        rows, steps = record.rows, record.steps
        bounds = inf, rows.alphas[node], rows.betas[node], rows.values[node]
        lines |= {f"{name} {steps.numbers.text(bound)}" for name in names for bound in bounds}
        if style.windows == "history":
            lines.update(window_lines(record, progress_of(steps, node, len(steps) - 1), "history"))
    return max(bold_width(line, size) for line in lines) + 10


def _value_texts(record: Record, node: int) -> Iterator[str]:
    """All that is ever written in a node: its final value, and what it shows after each child that improves it."""
    rows, steps = record.rows, record.steps
    yield steps.numbers.label(rows.values[node], steps.bound(node))
    if steps.opens[node] in steps.intervals:
        yield interval_text(record, steps.intervals[steps.opens[node]])
    for at in (steps.closes[child] + 1 for child in rows.children(node)):
        if at < len(steps) and event_of(steps.codes[at]) == IMPROVE:
            if at in steps.intervals:
                yield interval_text(record, steps.intervals[at])
            elif rows.kinds[node] == CHANCE_NODE:
                yield WORDS["sum"].format(value=steps.numbers.text(steps.values[at]))
            else:
                yield steps.numbers.label(steps.values[at], bound_of(steps.codes[at]))


def name_is_beside(vertex: Vertex) -> bool:
    """Whether a vertex's name goes to its left, because it may have edges beneath it. Otherwise it goes under it."""
    return vertex.kind in INNER_KINDS or vertex.kind == EVALUATED


def box_of(layout: Layout, vertex: Vertex) -> Box:
    """The box around a vertex, with everything that is written near it."""
    reach, symbol = _reach(layout, vertex), layout.symbols[vertex.kind]
    name_is_under = bool(vertex.info.name) and not name_is_beside(vertex)
    lines_under = int(name_is_under) + 1.6 * vertex.folded  # A folded subtree's size may take two lines.
    bottom = vertex.y + symbol.bottom + (layout.sizes.spoken + 6) * lines_under
    return Box(left=vertex.x - reach.left, top=vertex.y + symbol.top, right=vertex.x + reach.right, bottom=bottom)


def _reach(layout: Layout, vertex: Vertex) -> _Reach:
    symbol, sizes = layout.symbols[vertex.kind], layout.sizes
    left = right = symbol.width / 2
    value_is_beside = symbol.board and symbol.bottom == -symbol.top
    if value_is_beside:
        left = -frame_left(symbol)
    name_width = text_width(vertex.info.name, sizes.spoken)
    if name_width and name_is_beside(vertex):
        # A name is clearly nearer to its own node than to whatever stands on its left.
        left = max(left, name_width - symbol.name_at[0] + (0 if sizes.tight else 2 * NAME_GAP))
    # An unsearched node gets the room too, or the spacing would give away what is going to be pruned.
    if layout.window_width and vertex.kind in layout.window_kinds and not layout.windows_in_margin:
        right += layout.window_width + 3
    if layout.cut_width and vertex.kind in layout.window_kinds:
        label = layout.cut_box(vertex)
        left, right = max(left, vertex.x - label.left), max(right, label.right - vertex.x)
    centred = max(  # Half the width of the move above it, and of the name or the count of nodes under it.
        layout.pill_box(vertex).right - vertex.x if vertex.chance else text_width(vertex.move, sizes.spoken) * 0.66,
        0 if name_is_beside(vertex) else name_width / 2,
        layout.size_width / 2 if vertex.folded else 0,
    )
    return _Reach(max(centred, left), max(centred, right))


# Where the vertices stand.


def _place(layout: Layout, record: Record) -> None:
    """Give each vertex its x and y, and the layout its levels and its size."""
    vertices = layout.vertices
    reaches = [_reach(layout, vertex) for vertex in vertices]
    rows: list[list[int]] = [[] for _ in range(max(vertex.ply for vertex in vertices) + 1)]  # The vertices of each ply.
    for i, vertex in enumerate(vertices):
        rows[vertex.ply].append(i)
    # A search from right to left is laid out as its own mirror image, and then turned over.
    spaced = [_Reach(reach.right, reach.left) for reach in reaches] if layout.right_to_left else reaches
    _ask_graphviz(vertices, spaced)
    _centre_parents(vertices, spaced, rows)
    if layout.right_to_left:
        rows = [row[::-1] for row in rows]
        for vertex in vertices:
            vertex.x = -vertex.x
    left = min(vertex.x - reach.left for vertex, reach in zip(vertices, reaches, strict=True))
    span = max(vertex.x + reach.right for vertex, reach in zip(vertices, reaches, strict=True)) - left
    for vertex in vertices:
        vertex.x -= left

    margin = MARGIN / 2 if layout.sizes.tight else MARGIN
    top = min(layout.symbols[vertex.kind].top for vertex in vertices)
    bottom = max(layout.symbols[vertex.kind].bottom for vertex in vertices)
    window_top = layout.sizes.spoken + 7 if layout.window_width else 0  # A window may be taller than its node.
    root_y = margin + max(-top, window_top)
    pitch = bottom - top + _edge_height(layout, plies=len(rows) - 1, span=span, node_height=bottom - top)
    for vertex in vertices:
        vertex.y = round(root_y + vertex.ply * pitch, 1)

    gutter = 0.0  # It widens until each row has room on its left for its window or its label.
    for row in rows:
        members = [vertices[i] for i in row]
        free = members[0].x - reaches[row[0]].left
        if layout.windows_in_margin:
            if any(vertex.kind in layout.window_kinds for vertex in members):
                gutter = max(gutter, layout.window_width + GAP - free)
        elif level := _level(layout, record, members):
            layout.levels.append(level)
            layout.gutter = gutter = max(gutter, text_width(level.name, layout.sizes.level) + 3 * GAP - free)
    for vertex in vertices:
        vertex.x = round(vertex.x + margin + gutter, 1)
        if vertex.kind == STUB:  # A stub is small, and hangs from the top of its row.
            vertex.y += top - layout.symbols[STUB].top
    layout.width = span + 2 * margin + gutter
    layout.height = margin + max(box_of(layout, vertex).bottom for vertex in vertices)


def _ask_graphviz(vertices: list[Vertex], reaches: list[_Reach]) -> None:
    """Set each vertex's x to where dot puts a box of its width."""
    lines = [f'digraph {{ ordering=out; splines=false; nodesep={GAP / POINTS_AN_INCH}; node [shape=box, label=""]']
    for i, (vertex, reach) in enumerate(zip(vertices, reaches, strict=True)):
        lines.append(f"{i} [width={(reach.left + reach.right) / POINTS_AN_INCH:.3f}, fixedsize=true]")
        if vertex.parent is not None:
            # Short edges matter most near the leaves, which keeps siblings together.
            lines.append(f"{vertex.parent} -> {i} [weight={vertex.ply**2}]")
    for line in run_graphviz("\n".join([*lines, "}"]), "dot", "plain").decode().splitlines():
        if line.startswith("node "):
            _, index, x, *_ = line.split()
            reach = reaches[int(index)]
            vertices[int(index)].x = float(x) * POINTS_AN_INCH + (reach.left - reach.right) / 2


def _centre_parents(vertices: list[Vertex], reaches: list[_Reach], rows: list[list[int]]) -> None:
    """Put each parent midway over its children, which dot does not, and make room where that crowds a row."""
    children: dict[int | None, list[Vertex]] = {}
    for vertex in vertices:
        children.setdefault(vertex.parent, []).append(vertex)
    for row in reversed(rows):
        for i in row:
            if i in children:
                vertices[i].x = (children[i][0].x + children[i][-1].x) / 2
        for left, right in pairwise(row):
            gap = GAP if vertices[left].parent == vertices[right].parent else GAP_BETWEEN_FAMILIES
            overlap = vertices[left].x + reaches[left].right + gap + reaches[right].left - vertices[right].x
            if overlap > 0.5:
                for vertex in vertices[right:]:  # The right one, its subtree, and all that stands further right.
                    vertex.x += overlap


def _edge_height(layout: Layout, plies: int, span: float, node_height: float) -> float:
    """The room between the foot of one row and the head of the next, in a tree that is `span` wide."""
    sizes, for_labels = layout.sizes, 0.0
    if any(vertex.chance for vertex in layout.vertices):
        for_labels = layout.pill_room - 6
    elif any(vertex.move for vertex in layout.vertices):
        for_labels = (sizes.spoken if sizes.tight else sizes.note) / 2
    if sizes.tight:  # The player lengthens the edges if it has the room.
        return 28 + for_labels + layout.cut_height
    shortest = max(58 - (16 if plies > 4 else 0), 36 + layout.cut_height) + for_labels
    steep = span * 0.36 / (plies + 1) - node_height  # A wide tree is shown small, which leaves height to spare.
    return min(max(shortest, steep), 170)


def _level(layout: Layout, record: Record, row: list[Vertex]) -> Level | None:
    """The label of a row, if it has one."""
    kind = kind_of_row(row)
    if kind is None:
        return None
    movers = {vertex.info.remark for vertex in row if vertex.kind == kind} - {""}  # Such as "Ghost 2".
    mover = movers.pop() if len(movers) == 1 else ""
    return Level(row[0].y, mover or record.appearance.player(kind) or WORDS["chance"], layout.symbols[kind].colour)
