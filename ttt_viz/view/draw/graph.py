"""One step of a search as a graphviz.Digraph, for those who want to restyle it or add to it.

Nodes are pinned where the player draws them. Each has a `class` that names its status, as has its edge.
"""

import os
import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

import graphviz

from ...core.board import Board, Point
from ...core.errors import warn_unused
from ...core.files import check_destination, mark, write_all
from ...search.record.record import Record
from ...search.record.rows import KINDS, PLAYER_KINDS
from .graphviz_runner import run_graphviz
from .layout import POINTS_AN_INCH, Layout, Note, name_is_beside
from .looks import Look, tuple_pieces
from .scene import BOUND_COLOURS, MOVE_AT, along, edge_ends, edge_stroke, marked_part, node_colours, slash_at
from .style import Style, recoloured
from .svg import colour, printable
from .symbols import fitted, text_width
from .theme import FONT, Theme
from .vertices import Vertex

# The character that stands for each form of node, under a board.
CHARACTERS = {"triangle": "△", "invtriangle": "▽", "ellipse": "○", "rectangle": "■", "diamond": "◇", "octagon": "⯃"}
CHARACTERS |= {"box": "□", "hexagon": "⬡", "cylinder": "▣", "parallelogram": "▱", "house": "⌂"}
_OURS = re.compile(r"\tn\d+ (?P<edge>-> n\d+ )?\[.* id=[ne]\d+ ", re.DOTALL)  # A line that to_graph() wrote.


class Digraph(graphviz.Digraph):  # type: ignore[misc]
    """A graphviz.Digraph that renders without a system Graphviz."""

    def __repr__(self) -> str:
        return f"<Digraph: {self.graph_attr.get('label', '')}>"  # With no address in it, so that nbval can compare it.

    def __iter__(self, subgraph: bool = False) -> Iterator[str]:
        """The lines of the source. What is in `node_attr` or `edge_attr` overrides what each node or edge says."""
        for line in super().__iter__(subgraph=subgraph):
            ours = _OURS.match(line)
            if ours and " style=invis" not in line:
                given = self.edge_attr if ours["edge"] else self.node_attr
                overrides = {name: value for name, value in given.items() if f" {name}=" in line.replace("[", " ")}
                if overrides:  # Of two values for an attribute, Graphviz takes the later.
                    line = f"{line.rstrip().removesuffix(']')} {graphviz.quoting.a_list(kwargs=overrides)}]\n"
            yield line

    def pipe(self, format: str | None = None, *_: Any, encoding: str | None = None, **others: Any) -> bytes | str:
        """The graph, rendered in a format such as "svg": as bytes, or as text if an `encoding` is given."""
        others.pop("quiet", None)  # Rendering is always quiet.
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
        """Save the source and the rendered graph, and return the path of the rendered file.

        The source goes to `filename` in `directory`, unless `cleanup`. The graph goes to `outfile`, or else to the
        source's name with the `format` added. With `view`, it is then opened.
        """
        format = format or (Path(outfile).suffix[1:] if outfile else self.format)
        directory = self.directory if directory is None else directory
        source = Path(directory or "", filename or (Path(outfile).with_suffix(".gv") if outfile else self.filename))
        source.parent.mkdir(parents=True, exist_ok=True)
        rendered = Path(directory or "", outfile) if outfile else Path(f"{source}.{format}")
        files: dict[Path, str | bytes] = {rendered: self.pipe(format, **others)}
        if not cleanup:
            if not filename:
                check_destination(source, replaces="graph")
            files[source] = self.source
        write_all(files)
        if view:
            graphviz.view(rendered)
        return str(rendered)


def to_graph(record: Record, layout: Layout, shown: list[Look], heading: str, theme: Theme, style: Style) -> Digraph:
    """The laid-out tree with these looks, under a heading, in the colours of the theme and the style."""
    theme = recoloured(theme, style)
    font = {
        "fontname": style.font or FONT.split(",")[0],
        "fontsize": f"{layout.sizes.note:g}",
        "fontcolor": theme["ink"],
    }
    graph = Digraph(comment=mark("graph"))
    graph.graph_attr.update(layout="nop2", splines="line", bgcolor=theme["paper"], pad="0.2", **font)
    graph.graph_attr.update(label=literal(heading), labelloc="t", outputorder="edgesfirst")
    graph.node_attr.update(fixedsize="shape", fontname=font["fontname"])
    graph.edge_attr.update(arrowhead="none", **font)
    for i, (vertex, look) in enumerate(zip(layout.vertices, shown, strict=True)):
        if look.status == "hidden":  # It keeps its place, so that nothing moves when it appears.
            node = _node(layout, vertex, look, None, theme) | {"class": "node hidden", "style": "invis"}
        else:
            node = _node(layout, vertex, look, record.appearance.board, theme)
        graph.node(f"n{i}", id=f"n{i}", **node)
        if vertex.parent is not None:
            graph.edge(f"n{vertex.parent}", f"n{i}", id=f"e{i}", **_edge(layout, vertex, look, theme))
        if look.cut:
            left, top, right, bottom = layout.cut_box(vertex)
            label = Note(i, list(look.cut), left, top, right - left, bottom - top)
            graph.node(f"cut{i}", **_note(label, layout, theme, BOUND_COLOURS[look.cut[0][0]]) | {"class": "cut"})
    for i, note in enumerate(layout.notes):
        graph.node(f"note{i}", **_note(note, layout, theme))
        graph.edge(f"note{i}", f"n{note.vertex}", color=theme["good"], constraint="false")
    return graph


def _note(note: Note, layout: Layout, theme: Theme, ink: str = "good") -> dict[str, str]:
    return {
        "class": "note",
        "label": f"<{'<br/>'.join(map(_html_text, note.lines))}>",
        "pos": _at(note.centre),
        "shape": "box",
        "width": _inches(note.width),
        "height": _inches(note.height),
        "style": "rounded,filled",
        "fontsize": f"{layout.sizes.note:g}",
        "color": theme[ink],
        "fontcolor": theme[ink],
        "fillcolor": theme["paper"],
    }


def literal(text: str) -> str:
    """A label that Graphviz prints literally. Unescaped, it would interpret backslashes, entities and <...>."""
    label: str = graphviz.escape(printable(text).replace("&", "&amp;"))
    return label


def _html_text(text: str) -> str:
    """Text for an HTML-like label, in which Graphviz still treats backslashes as escapes."""
    return escape(printable(text)).replace("\\", "\\\\")


def _at(point: Point) -> str:
    """A point of a layout as Graphviz writes it, whose y grows upward."""
    return f"{point[0]:.1f},{-point[1]:.1f}"


def _inches(points: float) -> str:
    return f"{points / POINTS_AN_INCH:.2f}"


def _node(layout: Layout, vertex: Vertex, look: Look, board: Board | None, theme: Theme) -> dict[str, str]:
    symbol, kind = layout.symbols[vertex.kind], (*KINDS, "stub")[vertex.kind]
    fill, stroke = node_colours(symbol, look)
    is_current = look.status == "current"
    height, middle = float(symbol.bottom - symbol.top), (symbol.top + symbol.bottom) / 2
    if symbol.form.endswith("triangle") and not symbol.board:
        # Graphviz's triangles fill only three quarters of their height, from the tip.
        middle += height / 6 if symbol.form == "triangle" else -height / 6
        height *= 4 / 3
    attributes = {
        "class": f"{kind} {look.status}",
        "pos": _at((vertex.x, vertex.y + middle)),
        "shape": "circle" if symbol.form == "ellipse" and symbol.width == height else symbol.form,
        "width": _inches(symbol.width),
        "height": _inches(height),
        "label": literal(look.value),
        "fontsize": f"{fitted(look.value, room=symbol.room * 0.85, size=0.87 * layout.sizes.value):.0f}",
        "fontcolor": theme["muted" if look.faded else "ink"],
        "style": "dashed" if look.left_out else "filled",
        "color": theme["current" if is_current else stroke],
        "fillcolor": theme[fill],
        "penwidth": "6" if is_current else "1.2" if look.faded else "2.4",
    }
    value = look.value
    if tuple_pieces(look):
        value = _utilities(look, theme)
        attributes["label"] = f"<{value}>"
    if board and symbol.board and vertex.info.picture:
        table = _board_table(board, vertex.info.picture, symbol.board.scale * 0.94, theme, faded=look.faded)
        rows = [f"<td>{table}</td>", f"<td>{CHARACTERS[symbol.form]} {value}</td>"]
        size = fitted(look.value, room=symbol.room, size=0.74 * layout.sizes.value)
        attributes.update(shape="box", label=f"<{_table(rows)}>", fontsize=f"{size:.0f}")
    return attributes | _outside_label(layout, vertex, look)


def _outside_label(layout: Layout, vertex: Vertex, look: Look) -> dict[str, str]:
    """The name, the window and the size of a folded subtree. Graphviz gives a node only one label for them all."""
    lines = [line for line in (vertex.info.name, *look.window, *look.size) if line]
    if not lines:
        return {}
    symbol, size = layout.symbols[vertex.kind], round(0.8 * layout.sizes.note)
    widest = max(text_width(line, size) for line in lines)
    if look.window:
        place = (vertex.x + symbol.width / 2 + widest / 2 + 4, vertex.y)
    elif name_is_beside(vertex) and not look.size:
        place = (vertex.x - symbol.width / 2 - widest / 2, vertex.y)
    else:
        place = (vertex.x, vertex.y + symbol.bottom + 9 * len(lines) + 3)
    text = "<br/>".join(_struck(line) if line in look.window else _html_text(line) for line in lines)
    return {"xlabel": f'<<font point-size="{size}">{text}</font>>', "xlp": _at(place)}


def _struck(line: str) -> str:
    """A line of a window, with a stroke through each value that has been replaced."""
    name, *old, latest = map(_html_text, line.split(" "))
    # The stroke is level, and would hide a minus sign. So a sign stands apart.
    struck = (re.sub(r"^([−+]?)(.*)", r'<font color="gray50">\1&#8201;<s>\2</s></font>', value) for value in old)
    return " ".join([name, *struck, latest])


def _utilities(look: Look, theme: Theme) -> str:
    """A tuple, with each number in its player's colour, and the one that is compared underlined."""
    html = ""
    for player, piece in enumerate(tuple_pieces(look)):
        before, number, after = map(_html_text, piece)
        if player == look.compared:
            number = f"<u>{number}</u>"
        html += f'{before}<font color="{theme[PLAYER_KINDS[player]]}">{number}</font>{after}'
    return html


def _edge(layout: Layout, vertex: Vertex, look: Look, theme: Theme) -> dict[str, str]:
    if look.status == "hidden":
        return {"class": "hidden", "style": "invis"}
    stroke = edge_stroke(layout, vertex, look)
    start, end = edge_ends(layout, vertex)
    attributes = {
        "class": look.edge,
        "pos": " ".join(_at(along(start, end, i / 3)) for i in range(4)),  # A straight Bézier curve.
        "color": theme[stroke.colour],
        "penwidth": str(stroke.width),
        "style": "dashed" if stroke.dashed else "solid",
    }
    if vertex.chance:
        left, top, right, bottom = layout.pill_box(vertex)
        attributes.update(label=_pill(vertex, look, theme), lp=_at(((left + right) / 2, (top + bottom) / 2)))
    elif vertex.move:
        backing = f'<table border="0" cellpadding="0" bgcolor="{theme["paper"]}">'
        label = f"<{backing}<tr><td>{_html_text(vertex.move)}</td></tr></table>>"
        attributes.update(label=label, lp=_at(along(*marked_part(layout, vertex), MOVE_AT)))
    if look.slashed:
        slash = "×" if look.edge == "dropped" else "//"
        attributes.update(xlabel=f'<<font point-size="20"><b>{slash}</b></font>>', xlp=_at(slash_at(layout, vertex)))
    return attributes


def _pill(vertex: Vertex, look: Look, theme: Theme) -> str:
    """The label of a probability, in a rounded outline. Any move stands to its left, behind a rule."""
    ink = theme["muted" if look.faded else "chance"]
    move = f"<td>{_html_text(vertex.move)} </td><vr/>" if vertex.move else ""
    paint = f'color="{ink}" bgcolor="{theme["paper"]}"'
    frame = f'<table style="rounded" {paint} cellborder="0" cellspacing="0" cellpadding="1">'
    return f'<{frame}<tr>{move}<td><font color="{ink}"> {_html_text(vertex.chance)} </font></td></tr></table>>'


# A board, as one of Graphviz's HTML-like tables, which can hold only characters on coloured cells.


def _table(rows: list[str]) -> str:
    body = "".join(f"<tr>{cells}</tr>" for cells in rows)
    return f'<table border="0" cellspacing="0" cellpadding="0">{body}</table>'


def _board_table(board: Board, picture: str, scale: float, theme: Theme, faded: bool) -> str:
    """A table with a row for each distinct y of the board's places, and a column for each distinct x."""
    pieces = {(round(x, 2), round(y, 2)): piece for (x, y), piece in zip(board.places, picture, strict=True)}
    xs, ys = sorted({x for x, _ in pieces}), sorted({y for _, y in pieces})
    width, height = max(2, int(board.width * scale / len(xs))), max(2, int(board.height * scale / len(ys)))

    def cell(point: Point) -> str:
        ground = _ground(board, point)
        if faded:
            ground = None if point in pieces else "faint"
        paint = f' bgcolor="{colour(theme, ground)}"' if ground else ""
        character, ink = _character(board, pieces[point]) if point in pieces else ("", "ink")
        font = f'point-size="{0.8 * min(width, height):.1f}" color="{colour(theme, "muted" if faded else ink)}"'
        content = f"<font {font}>{_html_text(character)}</font>" if character else ""
        return f'<td fixedsize="true" width="{width}" height="{height}"{paint}>{content}</td>'

    return _table(["".join(cell((x, y)) for x in xs) for y in ys])


def _ground(board: Board, point: Point) -> str | None:
    """The colour of the topmost part of the background that lies under a point."""
    x, y = point
    for shape in reversed(board.background):
        if shape.fill and shape.form in ("rect", "polygon"):
            xs, ys = zip(*shape.points, strict=True)
            if min(xs) <= x <= max(xs) and min(ys) <= y <= max(ys):
                return shape.fill
    return None


def _character(board: Board, piece: str) -> tuple[str, str]:
    """The character that looks most like a piece, and its colour."""
    shapes = board.pieces.get(piece)
    if not shapes:
        return "·", "muted"
    shape = next((each for each in reversed(shapes) if each.form == "text"), shapes[0])
    ink = shape.fill or shape.stroke or "ink"
    if shape.form == "text":
        return shape.text, ink
    if not shape.fill:
        return piece, ink
    if shape.form != "circle":
        return "■" if shape.form == "rect" else "◆", ink
    is_small = shape.size < 0.2
    if ink == "paper":  # A hole.
        return "•" if is_small else "○", "muted"
    return "•" if is_small else "●", ink
