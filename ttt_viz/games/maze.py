"""Pacman's mazes: the built-in ones, reading one from text, and how it looks.

A *cell* is an index into the maze, read row by row.
"""

from collections import deque
from itertools import product
from math import cos, radians, sin
from textwrap import dedent

from ..core.board import Board, Shape
from ..core.text import brief, either

COMPASS = {"west": (-1, 0), "east": (1, 0), "north": (0, -1), "south": (0, 1)}
MAX_CELLS = 2_500

MAZES = {
    # For playing.
    "small": """
        %%%%%%%%%
        %P. . ..%
        %.%% %%.%
        %  . .  %
        %.%% %%.%
        %.. . .G%
        %%%%%%%%%""",
    # The dot lies beyond a shallow search, to which every move looks the same.
    "thrashing": """
        %%%%%%%
        %P   .%
        %%%%%%%""",
    # Eating a dot with the second move scores as well as eating one with the first.
    "starving": """
        %%%%
        %.%%
        %P %
        %%.%
        %%%%""",
    # Either ghost alone can be outrun. Together they take one side of the loop each.
    "teamwork": """
        %%%%%
        % P %
        %G% %
        %G .%
        %%%%%""",
    # Pacman loses if the ghost on the right comes for him, and wins if it wanders off.
    "trapped": """
        %%%%%
        %P .%
        % %G%
        %G% %
        %%%%%""",
}


class Maze:
    """Walls and corridors, and where everything starts. Whatever lies outside the text is wall."""

    def __init__(self, layout: str) -> None:
        self.rows = rows = _read(layout)
        self.width, self.height, self.cells = len(rows[0]), len(rows), "".join(rows)
        self.pacman, self.ghosts, self.dots = self.cells.index("P"), self._all("G"), self._all(".")
        points = {(cell % self.width, cell // self.width): cell for cell in self._all("PG. ")}
        # For each open cell, the directions that lead out of it and where they lead.
        self.exits = {
            cell: {way: points[x + dx, y + dy] for way, (dx, dy) in COMPASS.items() if (x + dx, y + dy) in points}
            for (x, y), cell in points.items()
        }
        self._distances: dict[int, dict[int, int]] = {}
        for cell in (*self.dots, *self.ghosts):
            if cell not in self.distances(self.pacman):
                y, x = divmod(cell, self.width)
                raise ValueError(
                    f"walls cut Pacman off from the {'dot' if cell in self.dots else 'ghost'} "
                    f"in row {y + 1}, column {x + 1}. Open a way to it, or remove it."
                )

    def _all(self, marks: str) -> tuple[int, ...]:
        return tuple(cell for cell, mark in enumerate(self.cells) if mark in marks)

    def distances(self, start: int) -> dict[int, int]:
        """The steps from `start` to each cell that can be reached, nearest first."""
        if start not in self._distances:
            steps, frontier = {start: 0}, deque([start])
            while frontier:
                cell = frontier.popleft()
                for neighbour in self.exits[cell].values():
                    if neighbour not in steps:
                        steps[neighbour] = steps[cell] + 1
                        frontier.append(neighbour)
            self._distances[start] = steps
        return self._distances[start]

    def symmetries(self) -> list[dict[int, int]]:
        """The mirrorings and the half turn that leave the walls as they are, as maps of the open cells."""
        xs, ys = range(self.width), range(self.height)
        symmetries = []
        for down, right in product((1, -1), repeat=2):
            flipped = [y * self.width + x for y in ys[::down] for x in xs[::right]]
            image = {cell: flipped[cell] for cell in self.exits}
            if set(image.values()) == self.exits.keys():
                symmetries.append(image)
        return symmetries

    def board(self) -> Board:
        """The maze as a board, with a place for each open cell."""
        return corridors([(cell % self.width, cell // self.width) for cell in self.exits])


def corridors(cells: list[tuple[int, int]]) -> Board:
    """A board of these open cells, cut out of a block of wall. The outer wall is drawn thin, to save room."""
    xs, ys = zip(*cells, strict=True)
    left, top, rim = min(xs), min(ys), 0.2
    width, height = max(xs) - left + 1 + 2 * rim, max(ys) - top + 1 + 2 * rim
    centre = {(x, y): (x - left + rim + 0.5, y - top + rim + 0.5) for x, y in cells}
    background = [Shape.rect(0, 0, width, height, fill="wall", radius=0.3)]
    for x, y in cells:
        for dx, dy in (COMPASS["east"], COMPASS["south"]):
            if (x + dx, y + dy) in centre and (x - dx, y - dy) not in centre:  # A straight corridor starts here.
                end = x, y
                while (end[0] + dx, end[1] + dy) in centre:
                    end = end[0] + dx, end[1] + dy
                (a, b), (right, bottom) = centre[x, y], centre[end]
                background.append(Shape.rect(a - 0.5, b - 0.5, right - a + 1, bottom - b + 1, "paper", radius=0.14))
    return Board(width, height, tuple(centre.values()), tuple(background), PIECES)


def _read(layout: str) -> list[str]:
    """The rows of a maze that is named or drawn. Line breaks or slashes divide them."""
    legend = 'Draw it with "%" for a wall, "." for a dot, "P" for Pacman and "G" for a ghost'
    if not isinstance(layout, str) or (layout.isidentifier() and layout not in MAZES):
        raise ValueError(f"{brief(layout)} is not a maze. {legend}, or name {either(MAZES)}.")
    text = MAZES.get(layout, layout)
    rows = dedent(text).strip("\n").splitlines() if "\n" in text else text.split("/")
    if all(row.strip()[:1] == row.strip()[-1:] == "%" for row in rows):
        rows = [row.strip() for row in rows]  # Outside the walls, spaces are only indentation.
    if sum(map(len, rows)) > MAX_CELLS:
        raise ValueError(f"the maze is larger than {MAX_CELLS:,} cells. Draw a smaller one.")
    for y, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {y} of the maze is {len(row)} wide, and row 1 is {len(rows[0])}. Make them equal.")
        for x, mark in enumerate(row, 1):
            if mark not in "%.PG ":
                raise ValueError(f"{mark!r} in row {y}, column {x} is not part of a maze. {legend}.")
    if text.count("P") != 1:
        raise ValueError(f'the maze needs exactly one "P" for Pacman, and has {text.count("P")}.')
    if "." not in text:
        raise ValueError('the maze has no dot, so there is nothing to win. Add a ".".')
    return rows


def _arc(radius: float, start: int, end: int, y: float = 0) -> list[tuple[float, float]]:
    """Points on a circle around (0, y), from the angle `start` to `end`, in degrees."""
    angles = map(radians, range(start, end + 1, 15))
    return [(round(radius * cos(angle), 3), round(y - radius * sin(angle), 3)) for angle in angles]


def _pacman(heading: tuple[int, int]) -> tuple[Shape, ...]:
    """Pacman, with his mouth open the way that he is heading."""
    dx, dy = heading
    facing_east = (-0.08, 0), *_arc(0.41, 30, 330)
    turned = ((x * dx - y * dy, x * dy + y * dx) for x, y in facing_east)
    return (Shape.polygon(*turned, fill="gold", stroke="black", width=0.04),)


def _ghost(heading: tuple[int, int], fill: str) -> tuple[Shape, ...]:
    """A ghost that looks the way it is heading."""
    hem = [(-0.38 + 0.76 * i / 6, 0.27 if i % 2 else 0.42) for i in range(7)]
    shapes = [Shape.polygon(*_arc(0.38, 0, 180, -0.04), *hem, fill=fill, stroke="min", width=0.05)]
    dx, dy = heading
    for x in (-0.15 + 0.05 * dx, 0.15 + 0.05 * dx):
        shapes.append(Shape.circle(x, -0.07 + 0.04 * dy, 0.125, fill="white"))
        shapes.append(Shape.circle(x + 0.06 * dx, -0.07 + 0.1 * dy, 0.065, fill="black"))
    return tuple(shapes)


# For each heading, the characters of a ghost, and of one that is waiting while another ghost moves.
GHOST_MARKS = {None: "Gg", "west": "<w", "east": ">e", "north": "^n", "south": "vs"}
PACMAN_MARKS = {"west": "L", "east": "P", "north": "U", "south": "D"}
PIECES = {
    ".": (Shape.circle(0, 0, 0.16, fill="ink"),),
    **{mark: _pacman(COMPASS[way]) for way, mark in PACMAN_MARKS.items()},
    "X": tuple(Shape.line((-0.3, -y), (0.3, y), stroke="bad", width=0.18) for y in (0.3, -0.3)),  # Caught.
    **{
        mark: _ghost(COMPASS[way] if way else (0, 0), fill)
        for way, marks in GHOST_MARKS.items()
        for mark, fill in zip(marks, ("min", "min_soft"), strict=True)
    },
}
