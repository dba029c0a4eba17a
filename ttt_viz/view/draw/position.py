"""One position as a large board, with the move that led to it marked. The player's board-view.js marks it alike."""

from collections.abc import Iterable

from ...core.board import Board, Shape
from .scene import Scene

MARK = 0.47  # The radius of a mark, in squares.


def outlines(board: Board) -> dict[str, int]:
    """A number for each piece, which is the same for pieces that differ only in colour or size."""
    numbers: dict[object, int] = {}
    return {
        piece: numbers.setdefault(tuple((shape.form, shape.points, shape.text) for shape in shapes), len(numbers) + 1)
        for piece, shapes in board.pieces.items()
        if shapes
    }


def marked_places(board: Board, before: str, after: str) -> tuple[list[int], list[int]]:
    """Where a move put a piece, and where it took one away.

    A piece that only changes colour, as a flipped disc does, counts if nothing else arrives.
    """
    outline = outlines(board)
    changed = [i for i, (old, new) in enumerate(zip(before, after, strict=True)) if old != new]
    occupied = [i for i in changed if after[i] in outline]
    arrived = [i for i in occupied if outline[after[i]] != outline.get(before[i])]
    return arrived or occupied, [i for i in changed if before[i] in outline and after[i] not in outline]


def board_scene(
    board: Board, picture: str, coordinates: Iterable[Shape] = (), size: float = 300, before: str = ""
) -> Scene:
    """A position, and with `before`, the move to it. Coordinates may stand outside the board."""
    scale = size / (board.width * board.height) ** 0.5
    coordinates = list(coordinates)
    left, top = (4 - scale * min([0, *(s.points[0][axis] - s.size for s in coordinates)]) for axis in (0, 1))
    arrived, left_empty = marked_places(board, before or picture, picture)
    marks = [
        Shape.rect(x - MARK, y - MARK, 2 * MARK, 2 * MARK, stroke="current", width=width, radius=0.16)
        for places, width in ((left_empty, 0.035), (arrived, 0.08))
        for x, y in map(board.places.__getitem__, places)
    ]
    shapes = [shape.placed(left, top, scale) for shape in (*board.shapes(picture), *marks, *coordinates)]
    right, bottom = (
        max([length, *(s.points[0][axis] + s.size for s in coordinates if s.points[0][axis] > length)])
        for axis, length in enumerate((board.width, board.height))
    )
    return Scene(left + right * scale + 4, top + bottom * scale + 4, shapes)
