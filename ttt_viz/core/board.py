"""How a game describes its picture. The player and every export draw from this description.

A *board* is a fixed background and a list of *places*. A *picture* of a state is a string with one
character for each place, and `pieces` says what each character looks like.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    """One mark on a picture; y grows downward. Build it with `rect`, `circle`, `line`, `polygon` or `label`.

    Colours are named for their meaning, so that each theme can choose them: "ink", "muted", "faint",
    "paper", "max", "max_soft", "min", "min_soft", "chance", "chance_soft", "current", "current_soft",
    "black", "white", "felt", "wood", "wall", "gold" and "legal".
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
        """A rectangle whose top left corner is (x, y)."""
        return Shape("rect", ((x, y), (x + w, y + h)), fill, stroke, width, radius)

    @staticmethod
    def circle(
        x: float, y: float, r: float, fill: str | None = None, stroke: str | None = None, width: float = 0.06
    ) -> "Shape":
        """A circle around (x, y)."""
        return Shape("circle", ((x, y),), fill, stroke, width, r)

    @staticmethod
    def line(*points: Point, stroke: str = "ink", width: float = 0.06) -> "Shape":
        """A line through the points."""
        return Shape("line", points, None, stroke, width)

    @staticmethod
    def polygon(*points: Point, fill: str | None = None, stroke: str | None = None, width: float = 0.06) -> "Shape":
        """A closed outline."""
        return Shape("polygon", points, fill, stroke, width)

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
        """A line of text, centred vertically on y."""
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
    background: tuple[Shape, ...]
    pieces: Mapping[str, tuple[Shape, ...]]  # Drawn around (0, 0). Other characters draw nothing.

    @staticmethod
    def grid(
        columns: int,
        rows: int,
        pieces: Mapping[str, tuple[Shape, ...]],
        background: tuple[Shape, ...] = (),
        lines: str | None = "faint",
    ) -> "Board":
        """Unit squares, read row by row, with lines of the given colour between them."""
        places = tuple((x + 0.5, y + 0.5) for y in range(rows) for x in range(columns))
        if lines:
            background += tuple(Shape.line((x, 0), (x, rows), stroke=lines) for x in range(1, columns))
            background += tuple(Shape.line((0, y), (columns, y), stroke=lines) for y in range(1, rows))
        return Board(columns, rows, places, background, pieces)

    def shapes(self, picture: str) -> list[Shape]:
        """Everything to draw for one picture, back to front."""
        pieces = zip(picture, self.places, strict=True)
        return [*self.background, *(s.placed(x, y) for c, (x, y) in pieces for s in self.pieces.get(c, ()))]
