"""How a game describes its picture. The player and every export draw from this description.

A *board* is a fixed background and a list of *places*. A *picture* of a state is a string with one
character for each place, and `pieces` says what each character looks like.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Literal

from .text import brief

Point = tuple[float, float]
WINNING_STROKE = 0.12  # The width of the stroke through a line that has won.


@dataclass(frozen=True)
class Shape:
    """One mark on a picture; y grows downward. Build it with `rect`, `circle`, `line`, `polygon` or `label`.

    Colours are named for their meaning, so that each theme can choose them: "ink", "muted", "faint",
    "paper", "max", "max_soft", "min", "min_soft", "chance", "chance_soft", "current", "current_soft",
    "black", "white", "felt", "wood", "wall", "gold" and "legal".

    `fill` is the colour inside a shape and `stroke` that of its outline, with None for neither. `width` is the
    thickness of the outline. All lengths are in the board's units.
    """

    form: Literal["rect", "circle", "line", "polygon", "text"]
    points: tuple[Point, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.06
    size: float = 0.0  # The radius of a circle or of a rectangle's corners, or the height of a text.
    dashed: bool = False
    text: str = ""
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False

    @staticmethod
    def rect(
        x: float,
        y: float,
        w: float,
        h: float,
        fill: str | None = None,
        stroke: str | None = None,
        width: float = 0.06,
        radius: float = 0.0,
    ) -> "Shape":
        """A rectangle `w` wide and `h` high, with its top left corner at (x, y) and corners rounded by `radius`."""
        return Shape("rect", ((x, y), (x + w, y + h)), fill=fill, stroke=stroke, width=width, size=radius)

    @staticmethod
    def circle(
        x: float, y: float, r: float, fill: str | None = None, stroke: str | None = None, width: float = 0.06
    ) -> "Shape":
        """A circle of radius `r` around (x, y)."""
        return Shape("circle", ((x, y),), fill=fill, stroke=stroke, width=width, size=r)

    @staticmethod
    def line(*points: Point, stroke: str = "ink", width: float = 0.06) -> "Shape":
        """A line through the points."""
        return Shape("line", points, stroke=stroke, width=width)

    @staticmethod
    def polygon(*points: Point, fill: str | None = None, stroke: str | None = None, width: float = 0.06) -> "Shape":
        """A closed outline through the points."""
        return Shape("polygon", points, fill=fill, stroke=stroke, width=width)

    @staticmethod
    def label(
        x: float,
        y: float,
        text: str,
        size: float,
        fill: str = "ink",
        anchor: Literal["start", "middle", "end"] = "middle",
        bold: bool = False,
    ) -> "Shape":
        """A line of `text`, `size` high and centred vertically on y. `anchor` says which part of it lies at x."""
        return Shape("text", ((x, y),), fill, size=size, text=text, anchor=anchor, bold=bold)

    def placed(self, x: float, y: float, scale: float = 1.0) -> "Shape":
        """This shape, scaled about the origin and then moved by (x, y)."""
        points = tuple((x + px * scale, y + py * scale) for px, py in self.points)
        return replace(self, points=points, width=self.width * scale, size=self.size * scale)


@dataclass(frozen=True)
class Board:
    """A board `width` by `height`, in units of about one square."""

    width: float
    height: float
    places: tuple[Point, ...]  # The centre of each place, in the order of a picture's characters.
    background: tuple[Shape, ...]  # What is drawn under the pieces, whatever the state.
    pieces: Mapping[str, tuple[Shape, ...]]  # A character's shapes, around (0, 0). Other characters draw nothing.
    # For a piece, the lines of places that win the game when it fills one. Such a line is struck through.
    wins: Mapping[str, Sequence[Sequence[int]]] = field(default_factory=dict)
    # The places whose labels tell the whole position, as the sizes of Nim's heaps do. A tree may show just those.
    numerals: tuple[int, ...] = ()

    @staticmethod
    def grid(
        columns: int,
        rows: int,
        pieces: Mapping[str, tuple[Shape, ...]],
        background: tuple[Shape, ...] = (),
        lines: str | None = "faint",
        *,
        in_a_row: int | None = None,
    ) -> "Board":
        """A board of `columns` by `rows` unit squares, whose places are read row by row.

        `pieces` and `background` are as for any board. `lines` is the colour between the squares, or None for no lines.
        If `in_a_row` X's or O's in a straight line win the game, the board marks such a line.
        """
        places = tuple((x + 0.5, y + 0.5) for y in range(rows) for x in range(columns))
        if lines:
            background += tuple(Shape.line((x, 0), (x, rows), stroke=lines) for x in range(1, columns))
            background += tuple(Shape.line((0, y), (columns, y), stroke=lines) for y in range(1, rows))
        if in_a_row is None:
            return Board(columns, rows, places, background, pieces)
        if not isinstance(in_a_row, int) or in_a_row < 2:
            raise ValueError(f"in_a_row must be a whole number from 2 up, not {brief(in_a_row)}.")
        players = [piece for piece in pieces if piece in ("X", "O", "x", "o")]
        if len(players) < 2:
            raise ValueError(
                f"in_a_row looks for lines of 'X' and of 'O', but the pieces are {brief(list(pieces))}. "
                "Give the players' pieces those names, here and in picture(). They can keep their shapes."
            )
        wins = dict.fromkeys(players, _straight_lines(columns, rows, in_a_row))
        return Board(columns, rows, places, background, pieces, wins)

    def shapes(self, picture: str) -> list[Shape]:
        """Everything to draw for one picture, back to front."""
        shapes = list(self.background)
        for character, (x, y) in zip(picture, self.places, strict=True):
            shapes += (shape.placed(x, y) for shape in self.pieces.get(character, ()))
        for piece, lines in self.wins.items():
            for line in lines:
                if all(picture[place] == piece for place in line):
                    shapes.append(Shape.line(*(self.places[place] for place in line), width=WINNING_STROKE))
        return shapes

    def numbers(self, picture: str) -> str:
        """What a picture has at the `numerals`, such as "(2, 1)"."""
        labels = (shape.text for place in self.numerals for shape in self.pieces.get(picture[place], ()))
        return f"({', '.join(labels)})"


def _straight_lines(columns: int, rows: int, length: int) -> list[list[int]]:
    """The places of each row, column and diagonal of this length in a grid."""
    lines = []
    for y, x, (across, down) in product(range(rows), range(columns), ((1, 0), (0, 1), (1, 1), (-1, 1))):
        if 0 <= x + across * (length - 1) < columns and y + down * (length - 1) < rows:
            lines.append([(y + down * i) * columns + x + across * i for i in range(length)])
    return lines
