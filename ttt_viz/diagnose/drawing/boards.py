"""A student's own board, and the pieces on it, as shapes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...core.board import Board, Point, Shape
from ...games.tictactoe import TicTacToe
from ..calls.results import is_value
from ..reading.layout import Layout
from ..reading.marks import colours_of

Pieces = dict[Any, tuple[Shape, ...]]  # The shapes of each mark.
UNKNOWN = "?"  # In the middle of a board that could not be seen.
RUN_ON = 0.45  # How far the lines go on, in squares, where a board is cropped.
# The fill of a disc, and the ink on it.
DISCS = {
    "black": ("black", "white"),
    "white": ("white", "black"),
    "red": ("bad", "paper"),
    "yellow": ("gold", "black"),
    "green": ("good", "paper"),
    "blue": ("wall", "white"),
}
# For two sides that name no colour. These suggest neither a colour of the game's, nor which of them is MAX.
NEUTRAL = ("chance", "paper"), ("rule_soft", "ink")
ROUND_SYMBOLS = "●○⚫⚪🔴🟡🔵🟢"  # A disc says all that they do.


def board_for(layout: Layout, texts: dict[Any, str], letters: dict[Any, str]) -> Board:
    """The board with this layout. Each mark has the text that is written for it, and its letter in a picture."""
    pieces: Pieces
    if layout.is_pits:
        board = _pits(layout)
        pieces = {mark: (_text(text, 0.8, room=1.2),) for mark, text in texts.items()}
    else:
        board, pieces = _squares(layout), _pieces(texts)
    (x, y), size = board.places[0], 0.6 * min(board.width, board.height)
    unknown = Shape.label(board.width / 2 - x, board.height / 2 - y, UNKNOWN, size, "muted")
    return replace(board, pieces={UNKNOWN: (unknown,)} | {letters[mark]: shapes for mark, shapes in pieces.items()})


def coordinates_for(layout: Layout, board: Board) -> tuple[Shape, ...]:
    """The numbers of a board's rows and columns, or of its pits, for when it is drawn large."""
    names: list[tuple[float, float, int]] = []
    if layout.is_pits:
        for (x, y), index in zip(board.places, layout.indices, strict=True):
            if index in layout.stores:
                names.append((-0.3 if x < 1 else board.width + 0.3, y, index))
            else:
                names.append((x, -0.25 if y < board.height / 2 else board.height + 0.25, layout.pit_name(index)))
    else:
        first_column = board.places[:: len(layout.rows[0])]
        names += [(x, -0.25, name) for (x, _), name in zip(board.places, layout.column_names, strict=False)]
        names += [(-0.3, y, name) for (_, y), name in zip(first_column, layout.row_names, strict=False)]
    return tuple(Shape.label(x, y, str(name), 0.34, "muted") for x, y, name in names)


def _pits(layout: Layout) -> Board:
    """Pits without their counts. A store is as tall as both rows."""
    places: list[Point] = []
    pits = []
    for row, indices in enumerate(layout.rows):
        for column, index in enumerate(indices):
            if index is not None:
                top, height = (0, 2) if index in layout.stores else (row, 1)
                places.append((column + 0.5, top + height / 2))
                pits.append(Shape.rect(column + 0.03, top + 0.03, 0.94, height - 0.06, "wood", radius=0.3))
    return Board(len(layout.rows[0]), len(layout.rows), tuple(places), tuple(pits), {})


def _squares(layout: Layout) -> Board:
    """Empty squares. Where they are only part of the board, a line under them says so.

    The lines between them then run on, and a real edge of the board is drawn heavy.
    """
    columns, rows = len(layout.rows[0]), len(layout.rows)
    whole = Board.grid(columns, rows, {})
    if not any(layout.cut):
        return whole
    left, top, right, bottom = (RUN_ON if is_cut else 0.0 for is_cut in layout.cut)
    width, height = left + columns + right, top + rows + bottom

    def lines(start: float, squares: int, length: float) -> Iterator[tuple[float, dict[str, Any]]]:
        for at in (start + square for square in range(squares + 1)):
            yield at, {"stroke": "ink", "width": 0.1} if at in (0, length) else {"stroke": "faint"}

    background = [Shape.line((x, 0), (x, height), **pen) for x, pen in lines(left, columns, width)]
    background += [Shape.line((0, y), (width, y), **pen) for y, pen in lines(top, rows, height)]
    size = width / 7.6
    background.append(Shape.label(width / 2, height + 0.7 * size, layout.part_of, size, "muted"))
    places = tuple((x + left, y + top) for x, y in whole.places)
    return Board(width, height + 1.3 * size, places, tuple(background), {})


def _pieces(texts: dict[Any, str]) -> Pieces:
    """The shapes of each mark: a cross or a nought; or its text, on a disc if its side can be told."""
    if sorted(text.upper() for text in texts.values()) in (["O", "X"], ["O"], ["X"]):
        crosses = TicTacToe.board.pieces
        return {mark: tuple(replace(s, stroke="ink") for s in crosses[text.upper()]) for mark, text in texts.items()}
    discs = {mark: DISCS[colour] for mark, colour in colours_of(texts).items()} or _neutral_discs(texts)
    if not discs:
        return {mark: (_text(text, 0.8, room=1.1),) for mark, text in texts.items()}
    pieces: Pieces = {}
    for mark, (fill, ink) in discs.items():
        text = "" if texts[mark] in ROUND_SYMBOLS else texts[mark]
        pieces[mark] = Shape.circle(0, 0, 0.44, fill, "muted", 0.05), _text(text, 0.66, room=1.05, ink=ink)
    return pieces


def _neutral_discs(texts: dict[Any, str]) -> dict[Any, tuple[str, str]]:
    """Discs for two sides: two marks, numbers of either sign, or two letters with their capitals. Or else nothing."""
    if all(map(is_value, texts)) and min(texts, default=0) < 0 < max(texts):
        return {mark: NEUTRAL[bool(mark < 0)] for mark in texts}
    sides = list(texts.values() if len(texts) <= 2 else dict.fromkeys(text.lower() for text in texts.values()))
    if len(sides) > 2:
        return {}
    return {mark: NEUTRAL[sides.index(text if text in sides else text.lower())] for mark, text in texts.items()}


def _text(text: str, size: float, room: float, ink: str = "ink") -> Shape:
    """A mark's text, made smaller than `size` if its characters' sizes would add up to more than `room`."""
    return Shape.label(0, 0, text, min(size, room / max(1, len(text))), ink, bold=True)
