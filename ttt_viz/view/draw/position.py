"""One position as a large board, with the move that led to it marked. The player's board-view.ts marks it alike."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import dist, inf, sqrt

from ...core.board import Board, Point, Shape
from .scene import Scene
from .symbols import LEAST_WRITING, text_width

SIZE = 300  # Pixels. A board has at least the area of a square with these sides.
MARK = 0.47  # The radius of a mark, in squares.
MIDDLE = 0.1  # A label this near to the centre of a place, in squares, stands on its piece.
PADDING = 4  # Around the whole scene.


def outlines(board: Board) -> dict[str, int]:
    """A number from 1 for each piece of a board, which pieces share if they differ only in colour or size."""
    numbers: dict[object, int] = {}
    return {
        piece: numbers.setdefault(tuple((shape.form, shape.points, shape.text) for shape in shapes), len(numbers) + 1)
        for piece, shapes in board.pieces.items()
        if shapes
    }


def marked_places(board: Board, before: str, after: str) -> tuple[list[int], list[int]]:
    """The places where a move put a piece, and those where it took one away, from the pictures around the move.

    A piece that only changes colour, as a flipped disc does, counts if nothing else arrives.
    """
    outline = outlines(board)
    changed = [i for i, (old, new) in enumerate(zip(before, after, strict=True)) if old != new]
    occupied = [i for i in changed if after[i] in outline]
    arrived = [i for i in occupied if outline[after[i]] != outline.get(before[i])]
    return arrived or occupied, [i for i in changed if before[i] in outline and after[i] not in outline]


def board_scene(
    board: Board, picture: str, coordinates: Iterable[Shape] = (), size: float = SIZE, before: str = ""
) -> Scene:
    """One position, whose area is that of a square with sides of `size`.

    `coordinates` name the places, and may stand outside the board. If `before` is the picture of the position before,
    the move from there is marked.
    """
    scale = size / sqrt(board.width * board.height)
    coordinates = list(coordinates)
    left, right = _extent(coordinates, axis=0, length=board.width)
    top, bottom = _extent(coordinates, axis=1, length=board.height)
    marks, names = move_marks(board, before or picture, picture), place_names(board, picture, coordinates)
    x, y = PADDING - scale * left, PADDING - scale * top
    shapes = [shape.placed(x, y, scale) for shape in (*board.shapes(picture), *marks, *names)]
    return Scene(x + right * scale + PADDING, y + bottom * scale + PADDING, shapes)


def legible_size(board: Board, coordinates: Iterable[Shape]) -> float:
    """The size for `board_scene` at which a board's coordinates are as large as the players' smallest writing."""
    smallest = min((label.size for label in coordinates if label.text and label.size), default=inf)
    return max(SIZE, LEAST_WRITING / smallest * sqrt(board.width * board.height))


def move_marks(board: Board, before: str, after: str) -> list[Shape]:
    """The frames that show a move: a thin one where a piece was taken away, and a thick one where a piece was put."""
    arrived, vacated = marked_places(board, before, after)
    thin = [place_mark(board.places[place], width=0.035) for place in vacated]
    return thin + [place_mark(board.places[place], width=0.08) for place in arrived]


def place_names(board: Board, picture: str, labels: Iterable[Shape]) -> Iterator[Shape]:
    """The labels that need not make way for a piece. One in the middle of a place has a patch of paper behind it."""
    pieces = outlines(board)
    for label in labels:
        place = covered_by(board, label)
        if place is not None and picture[place] in pieces:
            continue
        x, y = label.points[0]
        if label.text and any(dist((x, y), middle) <= MIDDLE for middle in board.places):
            width, height = max(label.size, text_width(label.text, label.size)), label.size
            yield Shape.rect(x - width / 2, y - height / 2, width, height, fill="paper", radius=height / 3)
        yield label


def enlarged(board: Board, label: Shape, size: float) -> Shape:
    """A coordinate in writing of at least this size. One in the corner of a place stays inside that place."""
    if label.size >= size:
        return label
    (x, y), place = label.points[0], covered_by(board, label)
    if place is not None:
        (middle_x, middle_y), reach = board.places[place], max(2 * MIDDLE, 0.5 - size / 2)
        x, y = min(max(x, middle_x - reach), middle_x + reach), min(max(y, middle_y - reach), middle_y + reach)
    return replace(label, points=((x, y),), size=size)


def covered_by(board: Board, label: Shape) -> int | None:
    """The place in whose corner a label is written. A label in the middle is meant to stand on its piece."""
    x, y = label.points[0]
    offsets = (max(abs(x - middle_x), abs(y - middle_y)) for middle_x, middle_y in board.places)
    return next((place for place, offset in enumerate(offsets) if MIDDLE < offset < 0.5), None)


def place_mark(centre: Point, width: float) -> Shape:
    """The frame that marks the place at `centre`, in a line of this width."""
    x, y = centre
    return Shape.rect(x - MARK, y - MARK, 2 * MARK, 2 * MARK, stroke="current", width=width, radius=0.16)


def _extent(coordinates: list[Shape], axis: int, length: float) -> tuple[float, float]:
    """Where a board of this length begins and ends along x (axis 0) or y, with its coordinates."""
    labels = [(shape.points[0][axis], shape.size) for shape in coordinates]
    start = min([0, *(at - size for at, size in labels)])
    end = max([length, *(at + size for at, size in labels if at > length)])
    return start, end
