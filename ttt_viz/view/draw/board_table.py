"""A board as a Graphviz HTML-like table, which can hold only characters on coloured cells."""

from html import escape

from ...core.board import Board, Point, Shape
from .svg import colour, printable
from .theme import Theme


def html_text(text: str) -> str:
    """Text for an HTML-like label, in which Graphviz still treats backslashes as escapes."""
    return escape(printable(text)).replace("\\", "\\\\")


def board_table(board: Board, picture: str, scale: float, theme: Theme, faded: bool) -> str:
    """A row and a column for each distinct y and x of the board's places."""
    pieces = {(round(x, 2), round(y, 2)): mark for (x, y), mark in zip(board.places, picture, strict=True)}
    xs, ys = (sorted({place[axis] for place in pieces}) for axis in (0, 1))
    width, height = max(2, int(board.width * scale / len(xs))), max(2, int(board.height * scale / len(ys)))

    def cell(place: Point) -> str:
        ground = "faint" if faded and place not in pieces else None if faded else _ground(board, place)
        character, ink = _glyph(pieces.get(place, ""), board) if place in pieces else ("", "ink")
        font = f'<font point-size="{0.8 * min(width, height):.1f}" color="{colour(theme, "muted" if faded else ink)}">'
        size = f'fixedsize="true" width="{width}" height="{height}"'
        paint = f' bgcolor="{colour(theme, ground)}"' if ground else ""
        return f"<td {size}{paint}>{f'{font}{html_text(character)}</font>' if character else ''}</td>"

    rows = "".join(f"<tr>{''.join(cell((x, y)) for x in xs)}</tr>" for y in ys)
    return f'<table border="0" cellspacing="0" cellpadding="0">{rows}</table>'


def _ground(board: Board, point: Point) -> str | None:
    """The colour of the topmost part of the background that lies under a point."""

    def covers(shape: Shape) -> bool:
        spans = [[corner[axis] for corner in shape.points] for axis in (0, 1)]
        return all(min(span) <= at <= max(span) for span, at in zip(spans, point, strict=True))

    solid = (shape for shape in reversed(board.background) if shape.fill and shape.form in ("rect", "polygon"))
    return next((shape.fill for shape in solid if covers(shape)), None)


def _glyph(mark: str, board: Board) -> tuple[str, str]:
    """The character that looks most like a piece, and its colour."""
    shapes = board.pieces.get(mark)
    if not shapes:
        return "·", "muted"
    shape = next((each for each in reversed(shapes) if each.form == "text"), shapes[0])
    ink = shape.fill or shape.stroke or "ink"
    if shape.form == "text":
        return shape.text, ink
    if not shape.fill:
        return mark, ink
    if shape.form == "circle":
        return ("•" if shape.size < 0.2 else "○" if ink == "paper" else "●"), "muted" if ink == "paper" else ink
    return "■" if shape.form == "rect" else "◆", ink
