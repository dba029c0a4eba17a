"""Where the vertices go. A tree is laid out once, so nothing moves from step to step."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import inf
from typing import NamedTuple

from ...search.record.codes import IMPROVE, bound_of, event_of
from ...search.record.record import Record
from ...search.record.rows import CHANCE_NODE, CHOICE_KINDS, EVALUATED, INNER_KINDS, RULE_NODE
from .graphviz_runner import run_graphviz
from .sentences import WORDS
from .symbols import NAME_GAP, PRINTED, Sizes, Symbol, symbols, text_width
from .vertices import STUB, Vertex

GAP = 9  # Between siblings.
GAP_BETWEEN_FAMILIES = 20
MARGIN = 14
POINTS_AN_INCH = 72
SCREEN = 2.6  # About how much wider than tall the room for a tree is.


class Note(NamedTuple):
    """A lecturer's note on a vertex, and the box that holds it."""

    vertex: int
    lines: list[str]
    x: float
    y: float
    width: float
    height: float


@dataclass
class Layout:
    """Vertices with their positions, in a picture `width` by `height`."""

    vertices: list[Vertex]
    symbols: list[Symbol]
    sizes: Sizes
    window_width: float  # 0 if no windows are shown.
    windows_in_margin: bool = False  # In place of the levels' labels. Otherwise each is beside its node.
    window_kinds: frozenset[int] = CHOICE_KINDS  # The nodes that have one.
    levels: list[tuple[float, str, str]] = field(default_factory=list)  # The y, words and colour of each label.
    gutter: float = 0  # The width that those labels add.
    notes: list[Note] = field(default_factory=list)
    width: float = 0
    height: float = 0


def shows_windows(record: Record) -> bool:
    """Whether α and β mean anything in this search."""
    if record.algorithm.watched:
        return any(alpha == alpha for alpha in record.rows.alphas)
    return bool(record.algorithm.window)


def window_kinds(record: Record) -> frozenset[int]:
    """The kinds of node whose window means something. A chance node's does, given bounds."""
    return CHOICE_KINDS | {CHANCE_NODE} if record.algorithm.bounded else CHOICE_KINDS


def interval_text(record: Record, interval: tuple[float, float]) -> str:
    """[−1, 2]."""
    low, high = map(record.steps.numbers.text, interval)
    return WORDS["interval"].format(low=low, high=high)


def lay_out(
    record: Record,
    vertices: list[Vertex],
    values_beneath: bool = False,
    window: tuple[str, ...] | None = None,
    sizes: Sizes = PRINTED,
) -> Layout:
    """Give each vertex its x and y. Values go wherever makes the boards largest, unless they must go beneath.

    `window` names the bounds to leave room for, if not those of the record.
    """
    choices = arrangements(record, vertices, window, sizes)
    layout = next(choices)
    if values_beneath or layout.width >= SCREEN * layout.height or not record.appearance.board:
        return layout
    return min(layout, next(choices), key=lambda each: max(each.width / SCREEN, each.height))


def arrangements(
    record: Record, vertices: list[Vertex], window: tuple[str, ...] | None, sizes: Sizes, later: Record | None = None
) -> Iterator[Layout]:
    """Values beneath the boards and then beside them; and after those, both with the windows in the margin.

    `later` is another search of the same tree, which is going to be drawn in these layouts.
    """
    board, numbers = record.appearance.board, record.steps.numbers
    nodes = [(record, vertex.node) for vertex in vertices if vertex.node is not None]
    nodes += [(later, node) for node in range(len(later.rows))] if later else []
    labels = [(vertex.kind, vertex.value) for vertex in vertices]
    labels += ((each.rows.kinds[node], text) for each, node in nodes for text in _labels(each, node))
    widths: dict[int, float] = {}
    for kind, text in set(labels):
        widths[kind] = max(widths.get(kind, 0), _bold_width(text, sizes.value))
    if window is None:
        window = record.algorithm.window if shows_windows(record) else ()
    columns = ((each.rows.alphas[node], each.rows.betas[node], each.rows.values[node]) for each, node in nodes)
    bounds = {bound for column in columns for bound in column} if window else set()
    lines = (f"{name} {numbers.text(bound)}" for name in window for bound in (inf, *bounds))
    window_width = max((_bold_width(line, sizes.spoken) + 10 for line in lines), default=0)
    for in_margin in (False, True) if window else (False,):
        for beside in (False, True) if board else (False,):
            shapes, own = symbols(board, widths, sizes, beside), [replace(vertex) for vertex in vertices]
            layout = Layout(own, shapes, sizes, window_width, in_margin, window_kinds(later or record))
            reaches = [_reach(layout, vertex) for vertex in own]
            _ask_graphviz(own, reaches)
            _centre_parents(own, reaches)
            _stack(layout, record, reaches)
            yield layout


def _bold_width(text: str, size: float) -> float:
    """Bold digits are a little wider than is reckoned. The margins take that up, but only for a few of them."""
    return text_width(text, size) + 0.07 * size * max(0, len(text) - 5)


def _labels(record: Record, node: int) -> Iterator[str]:
    """All that is ever written in a node."""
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
    """A name goes to the left of a node that has edges beneath it, and otherwise under it."""
    return vertex.kind in INNER_KINDS or vertex.kind == EVALUATED


def box_of(layout: Layout, vertex: Vertex) -> tuple[float, float, float, float]:
    """The left, top, right and bottom of a vertex, with everything that is written near it."""
    (left, right), symbol = _reach(layout, vertex), layout.symbols[vertex.kind]
    underneath = (layout.sizes.spoken + 6) * (vertex.folded + (bool(vertex.info.name) and not name_is_beside(vertex)))
    return vertex.x - left, vertex.y + symbol.top, vertex.x + right, vertex.y + symbol.bottom + underneath


def _reach(layout: Layout, vertex: Vertex) -> tuple[float, float]:
    """How far a vertex extends to its left and to its right, with everything that is written near it."""
    symbol, sizes, size = layout.symbols[vertex.kind], layout.sizes, layout.sizes.spoken
    half, name = symbol.width / 2, text_width(vertex.info.name, size)
    words = max(
        text_width(vertex.move, size) * 0.66,
        0 if name_is_beside(vertex) else name / 2,
        layout.sizes.note * 2.25 * vertex.folded,
    )
    value_is_beside = symbol.board and symbol.bottom == -symbol.top
    left = -symbol.outline[0].points[0][0] if value_is_beside else half
    if name and name_is_beside(vertex):
        # A name is clearly nearer to its own node than to whatever stands on its left.
        left = max(left, name - symbol.name_at[0] + 2 * NAME_GAP * (not sizes.tight))
    # An unsearched node gets the room too, or the spacing would give away what is going to be pruned.
    has_window = layout.window_width and vertex.kind in layout.window_kinds and not layout.windows_in_margin
    return max(words, left), max(words, half + (layout.window_width + 3 if has_window else 0))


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
    sizes, has_moves = layout.sizes, any(vertex.move for vertex in vertices)
    if sizes.tight:  # The player lengthens the edges if it has the room.
        edge, margin = 28 + 0.5 * sizes.spoken * has_moves, MARGIN / 2
    else:  # A wide tree is shown small, which leaves height to spare for steeper edges.
        shortest, margin = 58 + sizes.note / 2 * has_moves - (16 if plies > 4 else 0), MARGIN
        edge = min(max(shortest, span * 0.36 / (plies + 1) - bottom + top), 170)
    # A window may be taller than its node.
    ceiling = margin + max(-top, sizes.spoken + 7 if layout.window_width else 0)
    for vertex in vertices:
        vertex.x, vertex.y = vertex.x - left, round(ceiling + vertex.ply * (bottom - top + edge), 1)
    gutter = 0.0
    for ply in range(plies + 1):
        row = [(vertex, reach) for vertex, reach in zip(vertices, reaches, strict=True) if vertex.ply == ply]
        kinds, (first, reach) = {vertex.kind for vertex, _ in row if vertex.kind in INNER_KINDS}, row[0]
        if layout.windows_in_margin and not kinds.isdisjoint(layout.window_kinds):
            gutter = max(gutter, layout.window_width + GAP - (first.x - reach[0]))
        elif len(kinds) == 1 and RULE_NODE not in kinds and not layout.windows_in_margin:
            (kind,) = kinds
            movers = {vertex.info.remark for vertex, _ in row if vertex.kind == kind}
            name = (len(movers) == 1 and movers.pop()) or record.appearance.player(kind) or WORDS["chance"]
            layout.levels.append((first.y, name, shapes[kind].colour))
            layout.gutter = gutter = max(gutter, text_width(name, sizes.note + 2) + 3 * GAP - (first.x - reach[0]))
    for vertex in vertices:
        vertex.x = round(vertex.x + margin + gutter, 1)
        if vertex.kind == STUB:
            vertex.y += top - shapes[STUB].top
    layout.width = span + 2 * margin + gutter
    layout.height = margin + max(box_of(layout, vertex)[3] for vertex in vertices)
