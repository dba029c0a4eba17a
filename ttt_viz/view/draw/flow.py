"""Text, tables and pictures that run down a page, and on to the next. A unit is a point.

Everything is first cut into *strips*: scenes as wide as the page's text, such as one line or one row of a table. A page
ends between two strips.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal

from ...core.board import Shape
from .fonts import measured_width
from .pages import Size
from .scene import Scene
from .style import Style

MARGIN = 44  # Around what is printed.
HEADER = 30  # Of the room at the top of each page that is left for the caller to fill.
TEXT_SIZE, TABLE_SIZE = 10.5, 8.5
LEADING = 1.4  # The height of a line, in sizes of its writing.
COLUMN_GAP = 12


def height_of(strips: Iterable[Scene]) -> float:
    """The height of some strips, one under another."""
    return sum(strip.height for strip in strips)


@dataclass
class Flow:
    """Pages of one size, which are filled from the top. The style gives them their font."""

    size: Size
    style: Style
    pages: list[Scene] = field(default_factory=list)
    left: float = 0  # The height that is still free on the last page.

    @property
    def width(self) -> float:
        """The width between the margins."""
        return self.size[0] - 2 * MARGIN

    @property
    def height(self) -> float:
        """The height that is free on a new page."""
        return self.size[1] - 2 * MARGIN - HEADER

    def add(self, strips: Iterable[Scene], repeated: Sequence[Scene] = ()) -> None:
        """Put strips under what is there. If they run on to a new page, that begins with the `repeated` ones."""
        for strip in strips:
            if strip.height > self.left:
                if not strip.shapes:  # The end of the page is gap enough.
                    continue
                self._new_page(repeated)
            left, top = (self.size[0] - strip.width) / 2, self.size[1] - MARGIN - self.left
            self.pages[-1].shapes.extend(shape.placed(left, top) for shape in strip.shapes)
            self.left -= strip.height

    def keep_together(self, height: float, repeated: Sequence[Scene] = ()) -> None:
        """Begin a new page with the `repeated` strips, if something of this height fits there and not on this one."""
        if self.left < height <= self.height - height_of(repeated):
            self._new_page(repeated)

    def _new_page(self, repeated: Sequence[Scene]) -> None:
        self.pages.append(Scene(*self.size, [], style=self.style))
        self.left = self.height
        self.add(repeated)

    def gap(self, height: float) -> Scene:
        """An empty strip."""
        return Scene(self.width, height, [])

    def text(self, text: str, size: float = TEXT_SIZE, indent: float = 0, bold: bool = False) -> list[Scene]:
        """A strip for each line of a text. Its own line breaks are kept, and blank lines become small gaps."""
        strips, height = [], size * LEADING
        for paragraph in text.splitlines():
            lines = list(self._wrapped(paragraph, self.width - indent, size, bold))
            labels = (Shape.label(indent, height / 2, line, size, anchor="start", bold=bold) for line in lines)
            strips += [Scene(self.width, height, [label]) for label in labels] or [self.gap(height / 2)]
        return strips

    def table(self, lines: Sequence[Sequence[str]], sides: Sequence[str]) -> list[Scene]:
        """A strip for each row of a table, of which the first has the headings. The widest columns are wrapped."""
        widths = [
            max(self.text_width(cell, TABLE_SIZE, bold=row == 0) for row, cell in enumerate(column)) + 1
            for column in zip(*lines, strict=True)
        ]
        while sum(widths) + COLUMN_GAP * (len(widths) - 1) > self.width:
            widths[widths.index(max(widths))] *= 0.98
        return [self._row(cells, sides, widths, is_heading=row == 0) for row, cells in enumerate(lines)]

    def _row(self, cells: Sequence[str], sides: Sequence[str], widths: list[float], is_heading: bool) -> Scene:
        shapes, pitch, height = [], TABLE_SIZE * 1.25, 0.0
        starts = accumulate((width + COLUMN_GAP for width in widths), initial=0.0)
        for cell, side, width, start in zip(cells, sides, widths, starts, strict=False):
            anchor: Literal["start", "end"] = "start" if side == "left" else "end"
            x = start if side == "left" else start + width
            for index, line in enumerate(self._wrapped(cell, width, TABLE_SIZE, is_heading)):
                y = 1 + (index + 0.5) * pitch
                shapes.append(Shape.label(x, y, line, TABLE_SIZE, anchor=anchor, bold=is_heading))
                height = max(height, 2 + (index + 1) * pitch)
        ink, weight = ("ink", 0.8) if is_heading else ("faint", 0.3)
        rule = Shape.line((0, height), (self.width, height), stroke=ink, width=weight)
        return Scene(self.width, height, [*shapes, rule])

    def text_width(self, text: str, size: float, bold: bool = False) -> float:
        """How wide a line is in the pages' font."""
        return measured_width(text, size, bold, self.style.font)

    def _wrapped(self, text: str, width: float, size: float, bold: bool) -> Iterator[str]:
        """The lines of a paragraph. They end at a space if they can: Chinese has none, nor has a long address."""
        rest = " ".join(text.split())
        while rest:
            ends = accumulate(self.text_width(character, size, bold) for character in rest)
            fitting = max(1, next((index for index, end in enumerate(ends) if end > width), len(rest)))
            space = rest.rfind(" ", 0, fitting + 1)
            length = space if fitting < len(rest) and space > 0 else fitting
            yield rest[:length]
            rest = rest[length:].lstrip()
