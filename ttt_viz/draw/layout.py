"""Where the vertices go. A tree is laid out once, so nothing moves from step to step."""

from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf

from ..record.record import Record
from ..record.rows import CHOICE_KINDS, EVALUATED, INNER_KINDS
from .graphviz_runner import run_graphviz
from .sentences import WORDS
from .symbols import NAME_GAP, NOTE_SIZE, Symbol, symbols, text_width
from .vertices import STUB, Vertex

GAP = 9  # Between siblings.
GAP_BETWEEN_FAMILIES = 20
MARGIN = 14
POINTS_AN_INCH = 72
SCREEN = 2.6  # About how much wider than tall the room for a tree is.


@dataclass
class Layout:
    """Vertices with their positions, in a picture `width` by `height`."""

    vertices: list[Vertex]
    symbols: list[Symbol]
    window_width: float  # 0 if this search has no windows.
    levels: list[tuple[float, str, str]]  # The y, the words and the colour of each label in the left margin.
    width: float = 0
    height: float = 0


def shows_windows(record: Record) -> bool:
    """Whether α and β mean anything in this search."""
    if record.algorithm.watched:
        return any(alpha == alpha for alpha in record.rows.alphas)
    return bool(record.algorithm.window)


def lay_out(
    record: Record, vertices: list[Vertex], values_beneath: bool = False, window: tuple[str, ...] = ()
) -> Layout:
    """Give each vertex its x and y. Values go wherever makes the boards largest, unless they must go beneath.

    `window` names bounds to leave room for, even if the record has none.
    """
    rows, board, numbers = record.rows, record.appearance.board, record.steps.numbers
    nodes = [vertex.node for vertex in vertices if vertex.node is not None]
    characters: dict[int, int] = {}
    for vertex in vertices:
        value = (
            vertex.value
            if vertex.node is None
            else numbers.label(rows.values[vertex.node], record.steps.bound(vertex.node))
        )
        characters[vertex.kind] = max(len(value), characters.get(vertex.kind, 0))
    bounds = {numbers.text(column[node]) for node in nodes for column in (rows.alphas, rows.betas, rows.values)}
    window = record.algorithm.window if shows_windows(record) else window
    widest = f"{max(window, key=len, default='')} {max([numbers.text(inf), *bounds], key=len)}"
    window_width = text_width(widest, NOTE_SIZE) + 6 if window else 0

    layout = _arrange(Layout(vertices, symbols(board, characters), window_width, []), record)
    if board and not values_beneath and layout.width < SCREEN * layout.height:
        # A tall, narrow tree may be drawn larger with its values beside the boards.
        other = Layout(
            [replace(vertex) for vertex in vertices], symbols(board, characters, values_beside=True), window_width, []
        )
        return min(layout, _arrange(other, record), key=lambda each: max(each.width / SCREEN, each.height))
    return layout


def _arrange(layout: Layout, record: Record) -> Layout:
    reaches = [_reach(layout, vertex) for vertex in layout.vertices]
    _ask_graphviz(layout.vertices, reaches)
    _centre_parents(layout.vertices, reaches)
    _stack(layout, record, reaches)
    return layout


def name_is_beside(vertex: Vertex) -> bool:
    """A name goes to the left of a node that has edges beneath it, and otherwise under it."""
    return vertex.kind in INNER_KINDS or vertex.kind == EVALUATED


def _reach(layout: Layout, vertex: Vertex) -> tuple[float, float]:
    """How far a vertex extends to its left and to its right, with everything that is written near it."""
    half, name = layout.symbols[vertex.kind].width / 2, text_width(vertex.info.name, NOTE_SIZE)
    both = max(half, text_width(vertex.move, NOTE_SIZE) * 0.62, 0 if name_is_beside(vertex) else name / 2)
    if vertex.folded:
        both = max(both, 36)
    left = half + name + NAME_GAP if name and name_is_beside(vertex) else 0
    # An unsearched node gets the room too, or the spacing would give away what is going to be pruned.
    has_window = layout.window_width and vertex.kind in CHOICE_KINDS
    return max(both, left), max(both, half + layout.window_width + 2 if has_window else 0)


def _ask_graphviz(vertices: list[Vertex], reaches: list[tuple[float, float]]) -> None:
    lines = [f'digraph {{ ordering=out; splines=false; nodesep={GAP / POINTS_AN_INCH}; node [shape=box, label=""]']
    for i, (vertex, reach) in enumerate(zip(vertices, reaches, strict=True)):
        lines.append(f"{i} [width={sum(reach) / POINTS_AN_INCH:.3f}, fixedsize=true]")
        if vertex.parent is not None:
            # Short edges matter most near the leaves, which keeps siblings together.
            lines.append(f"{vertex.parent} -> {i} [weight={vertex.ply**2}]")
    for line in run_graphviz("\n".join([*lines, "}"]), "dot", "plain").decode().splitlines():
        if line.startswith("node "):
            _, index, x, *_ = line.split()
            left, right = reaches[int(index)]
            vertices[int(index)].x = float(x) * POINTS_AN_INCH + (left - right) / 2


def _centre_parents(vertices: list[Vertex], reaches: list[tuple[float, float]]) -> None:
    """dot leaves a parent anywhere among its children. Put it midway, and make room where that crowds a row."""
    children: dict[int | None, list[int]] = {}
    for i, vertex in enumerate(vertices):
        children.setdefault(vertex.parent, []).append(i)
    for ply in range(max(vertex.ply for vertex in vertices), -1, -1):
        row = [i for i, vertex in enumerate(vertices) if vertex.ply == ply]
        for i in row:
            if i in children:
                vertices[i].x = (vertices[children[i][0]].x + vertices[children[i][-1]].x) / 2
        for left, right in pairwise(row):
            gap = GAP if vertices[left].parent == vertices[right].parent else GAP_BETWEEN_FAMILIES
            overlap = vertices[left].x + reaches[left][1] + gap + reaches[right][0] - vertices[right].x
            if overlap > 0.5:
                for vertex in vertices[right:]:
                    vertex.x += overlap


def _stack(layout: Layout, record: Record, reaches: list[tuple[float, float]]) -> None:
    """Set the rows one under another, label them, and move everything inside the margins."""
    vertices, shapes = layout.vertices, layout.symbols
    left = min(vertex.x - reach[0] for vertex, reach in zip(vertices, reaches, strict=True))
    span = max(vertex.x + reach[1] for vertex, reach in zip(vertices, reaches, strict=True)) - left
    plies = max(vertex.ply for vertex in vertices)
    top, bottom = min(shapes[s.kind].top for s in vertices), max(shapes[s.kind].bottom for s in vertices)
    # A wide tree is shown small, which leaves height to spare for steeper edges.
    shortest = (66 if any(vertex.move for vertex in vertices) else 58) - (16 if plies > 4 else 0)
    edge = min(max(shortest, span * 0.36 / (plies + 1) - bottom + top), 170)
    for vertex in vertices:
        vertex.x, vertex.y = vertex.x - left, MARGIN - top + vertex.ply * (bottom - top + edge)
    names = (*record.appearance.players, WORDS["chance"])
    gutter = 0.0
    for ply in range(plies + 1):
        row = [(vertex, reach) for vertex, reach in zip(vertices, reaches, strict=True) if vertex.ply == ply]
        kinds = {vertex.kind for vertex, _ in row if vertex.kind in INNER_KINDS}
        if len(kinds) == 1:
            (kind,), (first, reach) = kinds, row[0]
            movers = {vertex.info.remark for vertex, _ in row if vertex.kind == kind}
            name = (len(movers) == 1 and movers.pop()) or names[kind]
            layout.levels.append((first.y, name, shapes[kind].colour))
            gutter = max(gutter, text_width(name, NOTE_SIZE + 2) + 3 * GAP - (first.x - reach[0]))
    for vertex in vertices:
        vertex.x = round(vertex.x + MARGIN + gutter, 1)
        if vertex.kind == STUB:
            vertex.y += top - shapes[STUB].top
    layout.width = span + 2 * MARGIN + gutter
    layout.height = MARGIN + max(vertex.y + shapes[vertex.kind].bottom + _underneath(vertex) for vertex in vertices)


def _underneath(vertex: Vertex) -> float:
    return (NOTE_SIZE + 6) * (vertex.folded + (bool(vertex.info.name) and not name_is_beside(vertex)))
