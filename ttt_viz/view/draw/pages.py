"""Pages to print: the sizes of paper, and a handout with several steps on each page. A unit is a point."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from statistics import median

from ...core.board import Shape
from ...core.errors import InputError, Option, warn
from ...core.text import brief, either
from .layout import MARGIN
from .scene import Scene, paragraph, stacked

Size = tuple[float, float]  # A width and a height.

PAPERS: dict[str, Size] = {"a4": (595.0, 842.0), "letter": (612.0, 792.0)}
ROOM: Size = (535.0, 732.0)  # What a handout fills, in the middle of its page. Either paper has a margin around that.
MAX_PER_PAGE = 24
TEXT_SIZE = 9  # Of the steps' numbers and captions, however small the pictures are.
NUMBER_HEIGHT = 2 * TEXT_SIZE  # Of the line with a step's number.
GAP = 8  # Between the frames of two steps.
SMALLEST_LEGIBLE = 4  # Of the writing in a picture.


def upright_and_sideways(paper: str) -> tuple[Size, Size]:
    """The two sizes that a page of "a4" or "letter" paper can have."""
    if not isinstance(paper, str) or paper not in PAPERS:
        raise ValueError(f"paper must be {either(PAPERS)}, not {brief(paper)}.")
    width, height = PAPERS[paper]
    return (width, height), (height, width)


def is_legible(scene: Scene, scale: float) -> bool:
    """Whether most of the writing in a scene can be read in print, at this scale."""
    sizes = [scale * shape.size for shape in scene.shapes if shape.form == "text"]
    return not sizes or median(sizes) >= SMALLEST_LEGIBLE


def handout(scenes: list[Scene], steps: list[int], per_page: int, paper: str, headline: str = "") -> list[Scene]:
    """Pages that show the scenes row by row, each between its step's number and its captions.

    The pages are turned, and divided, in the way that makes the pictures largest.
    """
    on_a_page = min(per_page, len(scenes))
    grids = [
        _Grid(page, room, columns, ceil(on_a_page / columns), headline)
        for page, room in zip(upright_and_sideways(paper), (ROOM, ROOM[::-1]), strict=True)
        for columns in range(1, on_a_page + 1)
    ]
    grid = max(grids, key=lambda each: each.scale(scenes))
    scale = grid.scale(scenes)
    if scale <= 0:
        raise InputError("the captions leave no room for the pictures.", Option("per_page", "lower"), "shorten them")
    if not is_legible(scenes[-1], scale):
        remedies = [Option("per_page", "lower")] if on_a_page > 1 else []
        warn("the pictures are too small to read in print.", *remedies, "draw fewer plies")
    cells = [grid.cell(scene, step, scale) for scene, step in zip(scenes, steps, strict=True)]
    pages = (list(grid.shapes(cells[first : first + per_page])) for first in range(0, len(cells), per_page))
    return [Scene(*grid.page, shapes, style=scenes[0].style) for shapes in pages]


@dataclass
class _Grid:
    """One way to divide a page: a headline, if there is one, and under it equal cells."""

    page: Size
    room: Size
    columns: int
    rows: int
    headline: str

    def __post_init__(self) -> None:
        width, height = self.room
        self.head = paragraph(self.headline, width, TEXT_SIZE + 1, least_lines=0)
        self.cell_width = (width + GAP) / self.columns - GAP
        self.cell_height = (height - self.head.height + GAP) / self.rows - GAP

    def captions(self, scene: Scene) -> Scene:
        """The scene's captions, side by side, as wide as a cell."""
        width = self.cell_width / max(1, len(scene.captions))
        texts = [paragraph(caption, width, TEXT_SIZE, least_lines=0) for caption in scene.captions]
        shapes = [shape.placed(i * width, 0) for i, text in enumerate(texts) for shape in text.shapes]
        return Scene(self.cell_width, max((text.height for text in texts), default=0), shapes)

    def scale(self, scenes: list[Scene]) -> float:
        """The largest factor by which every scene fits in a cell, with its number and its captions."""
        across = (self.cell_width - GAP) / max(scene.width for scene in scenes)
        down = min((self.cell_height - NUMBER_HEIGHT - self.captions(scene).height) / scene.height for scene in scenes)
        return min(across, down)

    def cell(self, scene: Scene, step: int, scale: float) -> Scene:
        """One step: its number, its picture and its captions."""
        number = Shape.label(MARGIN, 0.6 * NUMBER_HEIGHT, f"Step {step:,}", TEXT_SIZE, anchor="start", bold=True)
        heading = Scene(self.cell_width, NUMBER_HEIGHT, [number])
        return stacked(stacked(heading, scene.scaled(scale)), self.captions(scene))

    def shapes(self, cells: list[Scene]) -> Iterator[Shape]:
        """A page with these cells, each in a frame."""
        left, top = ((page - room) / 2 for page, room in zip(self.page, self.room, strict=True))
        yield from (shape.placed(left, top) for shape in self.head.shapes)
        for index, cell in enumerate(cells):
            row, column = divmod(index, self.columns)
            x = left + column * (self.cell_width + GAP)
            y = top + self.head.height + row * (self.cell_height + GAP)
            yield Shape.rect(x, y, self.cell_width, self.cell_height, stroke="faint", width=0.5, radius=4)
            yield from (shape.placed(x, y) for shape in cell.shapes)
