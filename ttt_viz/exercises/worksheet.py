"""Exercises on paper: a page for each, and a key with the same pages filled in."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from ..core.board import Shape
from ..core.errors import InputError, Option
from ..view.draw.export import Paper, encode
from ..view.draw.pages import upright_and_sideways
from ..view.draw.scene import Scene
from ..view.draw.symbols import text_width
from ..view.draw.theme import Theme
from .earlier_key import paper_key_mark
from .heading import Heading, points_text
from .question import Question, Task, fingerprint

MARGIN, TEXT_SIZE, LINE = 44, 10.5, 15  # In points.
GUTTER = 24  # Between two columns of questions.
LEAST_TREE = 100  # The height that the tree gets, however long the text is.
WORTH_TURNING = 0.5  # A tree that would be drawn smaller than this may turn the page sideways.


def questions_name(exercises: list[Question]) -> str:
    """The fingerprint of a worksheet's questions."""
    return fingerprint([each.recipe() for each in exercises])


def worksheet(
    exercises: list[Question], heading: Heading, theme: Theme, paper: str, extras: bool, seed: int | None
) -> tuple[str | bytes, str | bytes]:
    """Two PDFs: the questions, and the key. Only the key tells the `seed` from which the trees were generated."""
    sizes = upright_and_sideways(paper)
    if extras and all(each.with_extras() is each for each in exercises):
        raise InputError(
            "the extra questions are about pruning, by plain alpha-beta on known leaves.", Option("extras", "omit")
        )
    questions, key = [], []
    for exercise, variant in zip(exercises, _corner_labels(exercises, heading), strict=True):
        asked = exercise.on_paper().with_extras() if extras else exercise.on_paper()
        rules = f"{asked.text} {asked.title} ({asked.details}). {asked.legend} {asked.rules}"
        content = rules, [asked.scene(False), asked.scene(True)], asked.tasks
        upright, sideways = (_Page(heading.instructions, *content, *size) for size in sizes)
        is_worth_turning = upright.scale(solved=False) < min(WORTH_TURNING, sideways.scale(solved=False))
        page = sideways if is_worth_turning else upright
        if heading.instructions and page.left_for_tree(solved=False) < 2 * LEAST_TREE:
            raise ValueError("the instructions leave no room on the page for the tree. Shorten them.")
        questions.append(page.scene(heading.title, variant, solved=False))
        key.append(page.scene(f"Key: {heading.title}", variant, solved=True))
        if seed is not None:
            foot = page.height - MARGIN / 2
            key[-1].shapes.insert(0, Shape.label(page.width - MARGIN, foot, f"Seed {seed}", 9, anchor="end"))
    mark = paper_key_mark(questions_name(exercises), seed)
    return encode(questions, Paper(".pdf", theme)), encode(key, Paper(".pdf", theme, subject=mark))


def _corner_labels(exercises: list[Question], heading: Heading) -> Iterator[str]:
    """What stands at the top right of each page: "Variant 2, Depth 3, 10 points". A deepening is one variant."""
    depths = [each.round or None for each in exercises]
    numbers = list(accumulate(int(depth in (None, 1)) for depth in depths))
    for index, (number, depth) in enumerate(zip(numbers, depths, strict=True)):
        labels = []
        if numbers[-1] > 1:
            labels.append(f"Variant {number}")
        if depth:
            labels.append(f"Depth {depth}")
        if points := heading.points_of(index):
            labels.append(points_text(points))
        yield ", ".join(labels)


class _Column:
    """Lines of text, one under another."""

    def __init__(self, width: float) -> None:
        self.width, self.y = width, 0.0
        self.shapes: list[Shape] = []

    def write(self, text: str, indent: float = 0, bold: bool = False) -> None:
        columns = int((self.width - indent) / (TEXT_SIZE * (0.62 if bold else 0.54)))
        for line in textwrap.wrap(text, columns, break_on_hyphens=False):
            self.shapes.append(Shape.label(indent, self.y + LINE / 2, line, TEXT_SIZE, anchor="start", bold=bold))
            self.y += LINE

    def task(self, n: int, task: Task, solved: bool) -> None:
        self.shapes.append(Shape.label(0, self.y + LINE / 2, f"{n}.", TEXT_SIZE, anchor="start", bold=True))
        self.write(task.on_paper, 18)
        if solved:
            self.write(task.solution, 18, bold=True)
        elif task.lines:
            self.y += 1.4 * LINE
            self.shapes.append(Shape.line((18, self.y), (220, self.y), stroke="muted", width=0.6))
        self.y += LINE / 2


@dataclass
class _Page:
    """The rules, the tree as large as it can be, and the questions: in two columns if the page is sideways."""

    instructions: str
    rules: str
    trees: list[Scene]  # Blank, and solved.
    tasks: list[Task]
    width: float
    height: float

    @property
    def room(self) -> float:
        """The width between the margins."""
        return self.width - 2 * MARGIN

    def head(self, solved: bool) -> _Column:
        """The text above the tree."""
        column = _Column(self.room)
        column.y = 28
        if not solved:
            for label, left, start, end in (("Name", 0, 38, 300), ("Student ID", 316, 380, 505)):
                column.shapes.append(Shape.label(left, column.y + LINE / 2, label, TEXT_SIZE, anchor="start"))
                ends = (start, column.y + LINE - 2), (end, column.y + LINE - 2)
                column.shapes.append(Shape.line(*ends, stroke="muted", width=0.6))
            column.y += 1.5 * LINE
            for paragraph in filter(str.strip, self.instructions.splitlines()):
                column.write(paragraph)
                column.y += LINE / 3
        column.write(self.rules)
        column.y += LINE / 2
        return column

    def foot(self, solved: bool) -> list[_Column]:
        """The columns of questions below the tree."""
        across = 2 if self.width > self.height else 1
        columns = [_Column((self.room + GUTTER) / across - GUTTER) for _ in range(across)]
        on_first = max(len(self.tasks) - 2, sum(not task.lines for task in self.tasks))
        for n, task in enumerate(self.tasks, 1):
            columns[0 if n <= on_first else -1].task(n, task, solved)
        return columns

    def left_for_tree(self, solved: bool) -> float:
        return self.height - 2 * MARGIN - self.head(solved).y - max(column.y for column in self.foot(solved))

    def scale(self, solved: bool) -> float:
        """The factor that fits the tree on the page."""
        tree = self.trees[solved]
        return min(0.9, self.room / tree.width, max(LEAST_TREE, self.left_for_tree(solved)) / tree.height)

    def scene(self, title: str, variant: str, solved: bool) -> Scene:
        head, tree, scale = self.head(solved), self.trees[solved], self.scale(solved)
        size = min(16, (self.room - max(90, text_width(variant, 12) + 10)) / max(1, text_width(title, 1)))
        shapes = [
            Shape.label(MARGIN, MARGIN + 8, title, size, anchor="start", bold=True),
            Shape.label(self.width - MARGIN, MARGIN + 8, variant, 12, anchor="end"),
            *(shape.placed(MARGIN, MARGIN) for shape in head.shapes),
            *(shape.placed((self.width - tree.width * scale) / 2, MARGIN + head.y, scale) for shape in tree.shapes),
        ]
        top = MARGIN + head.y + tree.height * scale + LINE / 2
        for i, column in enumerate(self.foot(solved)):
            shapes += (shape.placed(MARGIN + i * (column.width + GUTTER), top) for shape in column.shapes)
        return Scene(self.width, self.height, shapes)
