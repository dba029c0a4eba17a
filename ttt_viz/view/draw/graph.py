"""One step of a search as a graphviz.Digraph, for those who want to restyle it or add to it.

Nodes are pinned where the player draws them. Each has a `class` that names its status, as has its edge.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import graphviz

from ...core.board import Board, Point
from ...core.files import check_destination, write_all
from ...core.warning import warn_unused
from ...search.record.record import Record
from ...search.record.rows import CHANCE_NODE, KINDS, MAX_NODE, MIN_NODE, PLAYER_KINDS, PLAYER_NODES
from ...search.record.snapshot import Snapshot
from .board_table import board_table, html_text
from .captions import details_beside, tally
from .graphviz_runner import run_graphviz
from .layout import POINTS_AN_INCH, Layout, Note, name_is_beside
from .looks import Look, looks, tuple_pieces
from .scene import EDGES, FADED, MOVE_AT, along, edge_ends, slash_at
from .style import Style, recoloured
from .svg import printable
from .symbols import fitted, text_width
from .theme import FONT, Theme
from .vertices import Vertex

SHAPES: tuple[str, ...] = (
    "triangle",
    "invtriangle",
    "circle",
    "box",
    "hexagon",
    "cylinder",
    "parallelogram",
    "diamond",
)
SHAPES += ("house",) * len(PLAYER_NODES) + ("box",)  # The last is a stub's.
GLYPHS = "△▽○□⬡▣▱◇" + "⌂" * len(PLAYER_NODES)  # The same, under a board.
_OURS = re.compile(r"\tn\d+ (-> n\d+ )?\[.* id=[ne]\d+ ", re.DOTALL)  # A line that to_graph() wrote.


class Digraph(graphviz.Digraph):  # type: ignore[misc]
    """A graphviz.Digraph that renders without a system Graphviz."""

    def __repr__(self) -> str:
        return f"<Digraph: {self.graph_attr.get('label', '')}>"  # With no address in it, so that nbval can compare it.

    def __iter__(self, subgraph: bool = False) -> Iterator[str]:
        """The lines of the source. What is in `node_attr` or `edge_attr` overrides what each node or edge says."""
        for line in super().__iter__(subgraph=subgraph):
            if (ours := _OURS.match(line)) and " style=invis" not in line:
                given = self.edge_attr if ours[1] else self.node_attr
                # Of two values for an attribute, Graphviz takes the later.
                later = {name: value for name, value in given.items() if f" {name}=" in line.replace("[", " ")}
                line = f"{line.rstrip()[:-1]} {graphviz.quoting.a_list(kwargs=later)}]\n" if later else line
            yield line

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


def to_graph(record: Record, layout: Layout, snapshot: Snapshot, title: str, theme: Theme, style: Style) -> Digraph:
    """The tree at one step."""
    theme = recoloured(theme, style)
    font = {
        "fontname": style.font or FONT.split(",")[0],
        "fontsize": f"{layout.sizes.note:g}",
        "fontcolor": theme["ink"],
    }
    heading = [title, *details_beside(title, record, snapshot)] * style.heading
    heading += [tally(record, snapshot.counts())] * style.counts
    graph = Digraph(graph_attr={"layout": "nop2", "splines": "line", "bgcolor": theme["paper"], "pad": "0.2", **font})
    graph.graph_attr.update(label=literal(" · ".join(heading)), labelloc="t", outputorder="edgesfirst")
    graph.node_attr.update(fixedsize="shape", fontname=font["fontname"])
    graph.edge_attr.update(arrowhead="none", **font)
    for i, (vertex, look) in enumerate(zip(layout.vertices, looks(record, layout, snapshot), strict=True)):
        if look.status == "hidden":  # It keeps its place, so that nothing moves when it appears.
            node = _node(layout, vertex, look, None, theme) | {"class": "node hidden", "style": "invis"}
        else:
            node = _node(layout, vertex, look, record.appearance.board, theme)
        graph.node(f"n{i}", id=f"n{i}", **node)
        if vertex.parent is not None:
            graph.edge(f"n{vertex.parent}", f"n{i}", id=f"e{i}", **_edge(layout, vertex, look, theme))
    for i, note in enumerate(layout.notes):
        graph.node(f"note{i}", **_note(note, layout, theme))
        graph.edge(f"note{i}", f"n{note.vertex}", color=theme["good"], constraint="false")
    return graph


def _note(note: Note, layout: Layout, theme: Theme) -> dict[str, str]:
    return {
        "class": "note",
        "label": f"<{'<br/>'.join(map(html_text, note.lines))}>",
        "pos": _at((note.x + note.width / 2, note.y + note.height / 2)),
        "shape": "box",
        "width": f"{note.width / POINTS_AN_INCH:.2f}",
        "height": f"{note.height / POINTS_AN_INCH:.2f}",
        "style": "rounded,filled",
        "fontsize": f"{layout.sizes.note:g}",
        "color": theme["good"],
        "fontcolor": theme["good"],
        "fillcolor": theme["paper"],
    }


def literal(text: str) -> str:
    """A label that Graphviz prints literally. Unescaped, it would interpret backslashes, entities and <...>."""
    label: str = graphviz.escape(printable(text).replace("&", "&amp;"))
    return label


def _at(point: Point) -> str:
    return f"{point[0]:.1f},{-point[1]:.1f}"


def _node(layout: Layout, vertex: Vertex, look: Look, board: Board | None, theme: Theme) -> dict[str, str]:
    symbol, faded, current = layout.symbols[vertex.kind], look.status in FADED, look.status == "current"
    fill = "paper" if faded or symbol.colour == "ink" else f"{symbol.colour}_soft"
    height, middle = float(symbol.bottom - symbol.top), (symbol.top + symbol.bottom) / 2
    if vertex.kind in (MAX_NODE, MIN_NODE) and not symbol.board:
        # Graphviz's triangles fill only three quarters of their height, from the tip.
        middle += height / 6 * (1 if vertex.kind == MAX_NODE else -1)
        height *= 4 / 3
    attributes = {
        "class": f"{(*KINDS, 'stub')[vertex.kind]} {look.status}",
        "pos": _at((vertex.x, vertex.y + middle)),
        "shape": "ellipse" if vertex.kind == CHANCE_NODE and symbol.width > height else SHAPES[vertex.kind],
        "width": f"{symbol.width / POINTS_AN_INCH:.2f}",
        "height": f"{height / POINTS_AN_INCH:.2f}",
        "label": literal(look.value),
        "fontsize": f"{fitted(look.value, symbol.room * 0.85, 0.87 * layout.sizes.value):.0f}",
        "fontcolor": theme["muted" if faded else "ink"],
        "style": "dashed" if look.status in ("pruned", "dropped") else "filled",
        "color": theme["current" if current else "faint" if faded else symbol.colour],
        "fillcolor": theme[fill],
        "penwidth": "6" if current else "1.2" if faded else "2.4",
    }
    value = look.value
    if tuple_pieces(look) and not faded:
        value = "".join(
            _part(part, theme[PLAYER_KINDS[i]], i == look.compared) for i, part in enumerate(tuple_pieces(look))
        )
        attributes["label"] = f"<{value}>"
    if board and symbol.board and vertex.info.picture:
        table = board_table(board, vertex.info.picture, symbol.board[2] * 0.94, theme, faded)
        attributes["fontsize"] = f"{fitted(look.value, symbol.room, 0.74 * layout.sizes.value):.0f}"
        value = f"{GLYPHS[vertex.kind]} {value}"
        rows = f"<tr><td>{table}</td></tr><tr><td>{value}</td></tr>"
        attributes.update(shape="box", label=f'<<table border="0" cellspacing="0" cellpadding="0">{rows}</table>>')
    notes = [vertex.info.name, *look.window, look.size]
    if lines := [html_text(note) for note in notes if note]:
        size = round(0.8 * layout.sizes.note)
        widest = max(text_width(note, size) for note in notes)
        if look.window:
            place = (vertex.x + symbol.width / 2 + widest / 2 + 4, vertex.y)
        elif name_is_beside(vertex) and not look.size:
            place = (vertex.x - symbol.width / 2 - widest / 2, vertex.y)
        else:
            place = (vertex.x, vertex.y + symbol.bottom + 9 * len(lines) + 3)
        text = "<br/>".join(lines)
        attributes.update(xlabel=f'<<font point-size="{size}">{text}</font>>', xlp=_at(place))
    return attributes


def _part(part: tuple[str, str, str], colour: str, underlined: bool) -> str:
    before, number, after = map(html_text, part)
    return f'{before}<font color="{colour}">{f"<u>{number}</u>" if underlined else number}</font>{after}'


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
