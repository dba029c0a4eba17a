"""One step of a search as a graphviz.Digraph, for those who want to restyle it or add to it.

Nodes are pinned where the player draws them. Each has a `class` that names its status, as has its edge.
"""

import os
from pathlib import Path
from typing import Any

import graphviz

from ..core.board import Board, Point
from ..core.files import check_destination, write_all
from ..core.warning import warn_unused
from ..record.record import Record
from ..record.rows import CHOICE_KINDS, KINDS, MAX_NODE
from ..record.snapshot import Snapshot
from .board_table import board_table, html_text
from .captions import details_beside, tally
from .graphviz_runner import run_graphviz
from .layout import POINTS_AN_INCH, Layout, name_is_beside
from .looks import Look, looks
from .scene import EDGES, FADED, MOVE_AT, along, edge_ends, slash_at
from .svg import printable
from .symbols import NOTE_SIZE, fitted, text_width
from .theme import FONT, Theme
from .vertices import Vertex

SHAPES = ("triangle", "invtriangle", "circle", "box", "hexagon", "cylinder", "parallelogram", "box")
GLYPHS = "△▽○□⬡▣▱"  # The same, under a board.


class Digraph(graphviz.Digraph):  # type: ignore[misc]
    """A graphviz.Digraph that renders without a system Graphviz."""

    def __repr__(self) -> str:
        return f"<Digraph: {self.graph_attr.get('label', '')}>"  # With no address in it, so that nbval can compare it.

    def pipe(self, format: str | None = None, *_: Any, encoding: str | None = None, **others: Any) -> bytes | str:
        """The rendered graph."""
        others.pop("quiet", None)  # It always is.
        warn_unused("here: this graph renders itself, with its nodes pinned in place", **others)
        data = run_graphviz(self.source, self.graph_attr.get("layout", self.engine), format or self.format)
        return data.decode(encoding) if encoding else data

    def render(
        self,
        filename: str | os.PathLike[str] | None = None,
        directory: str | os.PathLike[str] | None = None,
        view: bool = False,
        cleanup: bool = False,
        format: str | None = None,
        *,
        outfile: str | os.PathLike[str] | None = None,
        **others: Any,
    ) -> str:
        """Save the source, unless `cleanup`, and the rendered graph. Return the path of the latter."""
        format = format or (Path(outfile).suffix[1:] if outfile else self.format)
        directory = self.directory if directory is None else directory
        source = Path(directory or "", filename or (Path(outfile).with_suffix(".gv") if outfile else self.filename))
        source.parent.mkdir(parents=True, exist_ok=True)
        rendered = Path(directory or "", outfile) if outfile else Path(f"{source}.{format}")
        files: dict[Path, str | bytes] = {rendered: self.pipe(format, **others)}
        if not cleanup:
            if not filename:
                check_destination(source, is_ours=lambda content: b"layout=nop2" in content)
            files[source] = self.source
        write_all(files)
        if view:
            graphviz.view(rendered)
        return str(rendered)


def to_graph(record: Record, layout: Layout, snapshot: Snapshot, title: str, theme: Theme) -> Digraph:
    """The tree at one step."""
    font = {"fontname": FONT.split(",")[0], "fontsize": str(NOTE_SIZE), "fontcolor": theme["ink"]}
    heading = " · ".join([title, *details_beside(title, record, snapshot), tally(record, snapshot.counts())])
    graph = Digraph(
        graph_attr={"layout": "nop2", "splines": "line", "bgcolor": theme["paper"], "pad": "0.2", **font},
        node_attr={"fixedsize": "shape", **font},
        edge_attr={"arrowhead": "none", **font},
    )
    graph.graph_attr.update(label=_text(heading), labelloc="t", outputorder="edgesfirst")
    for i, (vertex, look) in enumerate(zip(layout.vertices, looks(record, layout, snapshot), strict=True)):
        if look.status == "hidden":  # It keeps its place, so that nothing moves when it appears.
            node = _node(layout, vertex, look, None, theme) | {"class": "node hidden", "style": "invis"}
        else:
            node = _node(layout, vertex, look, record.appearance.board, theme)
        graph.node(f"n{i}", id=f"n{i}", **node)
        if vertex.parent is not None:
            graph.edge(f"n{vertex.parent}", f"n{i}", id=f"e{i}", **_edge(layout, vertex, look, theme))
    return graph


def _text(text: str) -> str:
    """A label that Graphviz prints literally. Unescaped, it would interpret backslashes, entities and <...>."""
    label: str = graphviz.escape(printable(text).replace("&", "&amp;"))
    return label


def _at(point: Point) -> str:
    return f"{point[0]:.1f},{-point[1]:.1f}"


def _node(layout: Layout, vertex: Vertex, look: Look, board: Board | None, theme: Theme) -> dict[str, str]:
    symbol, faded, current = layout.symbols[vertex.kind], look.status in FADED, look.status == "current"
    fill = "paper" if faded or symbol.colour == "ink" else f"{symbol.colour}_soft"
    height, middle = float(symbol.bottom - symbol.top), (symbol.top + symbol.bottom) / 2
    if vertex.kind in CHOICE_KINDS and not symbol.board:
        # Graphviz's triangles fill only three quarters of their height, from the tip.
        middle += height / 6 * (1 if vertex.kind == MAX_NODE else -1)
        height *= 4 / 3
    attributes = {
        "class": f"{(*KINDS, 'stub')[vertex.kind]} {look.status}",
        "pos": _at((vertex.x, vertex.y + middle)),
        "shape": SHAPES[vertex.kind],
        "width": f"{symbol.width / POINTS_AN_INCH:.2f}",
        "height": f"{height / POINTS_AN_INCH:.2f}",
        "label": _text(look.value),
        "fontsize": f"{min(20, fitted(look.value, symbol.room * 0.85)):.0f}",
        "fontcolor": theme["muted" if faded else "ink"],
        "style": "dashed" if look.status in ("pruned", "dropped") else "filled",
        "color": theme["current" if current else "faint" if faded else symbol.colour],
        "fillcolor": theme[fill],
        "penwidth": "6" if current else "1.2" if faded else "2.4",
    }
    if board and symbol.board and vertex.info.picture:
        table = board_table(board, vertex.info.picture, symbol.board[2] * 0.94, theme, faded)
        size = min(17, fitted(look.value, symbol.room))
        value = f'<font point-size="{size:.0f}">{GLYPHS[vertex.kind]} {look.value}</font>'
        rows = f"<tr><td>{table}</td></tr><tr><td>{value}</td></tr>"
        attributes.update(shape="box", label=f'<<table border="0" cellspacing="0" cellpadding="0">{rows}</table>>')
    notes = [vertex.info.name, *look.window, look.size]
    if lines := [html_text(note) for note in notes if note]:
        widest = max(text_width(note, 13) for note in notes)
        if look.window:
            place = (vertex.x + symbol.width / 2 + widest / 2 + 4, vertex.y)
        elif name_is_beside(vertex) and not look.size:
            place = (vertex.x - symbol.width / 2 - widest / 2, vertex.y)
        else:
            place = (vertex.x, vertex.y + symbol.bottom + 9 * len(lines) + 3)
        text = "<br/>".join(lines)
        attributes.update(xlabel=f'<<font point-size="13">{text}</font>>', xlp=_at(place))
    return attributes


def _edge(layout: Layout, vertex: Vertex, look: Look, theme: Theme) -> dict[str, str]:
    if look.status == "hidden":
        return {"class": "hidden", "style": "invis"}
    colour, width, dashed = EDGES[look.edge]
    start, end = edge_ends(layout, vertex)
    attributes = {
        "class": look.edge,
        "pos": " ".join(_at(along(start, end, i / 3)) for i in range(4)),  # A straight Bézier curve.
        "color": theme[colour or layout.symbols[layout.vertices[vertex.parent or 0].kind].colour],
        "penwidth": str(width),
        "style": "dashed" if dashed else "solid",
    }
    if vertex.move:
        backing = f'<table border="0" cellpadding="0" bgcolor="{theme["paper"]}">'
        label = f"<{backing}<tr><td>{html_text(vertex.move)}</td></tr></table>>"
        attributes.update(label=label, lp=_at(along(start, end, MOVE_AT)))
    if look.slashed:
        slash = "×" if look.edge == "dropped" else "//"
        attributes.update(
            xlabel=f'<<font point-size="20"><b>{slash}</b></font>>',
            xlp=_at(slash_at(layout, vertex)),
        )
    return attributes
