"""Questions on paper: a sheet for each variant, on which each question begins a page, and a key with the working."""

from collections.abc import Iterator
from functools import reduce
from string import ascii_lowercase
from typing import NamedTuple

from ..core.board import Shape
from ..core.errors import warn
from ..core.text import one_line
from ..view.draw.export import Paper, encode
from ..view.draw.flow import MARGIN, TEXT_SIZE, Flow, height_of
from ..view.draw.fonts import measured_width
from ..view.draw.pages import Size, is_legible, upright_and_sideways
from ..view.draw.scene import Scene, stacked
from ..view.draw.theme import Theme
from .dealing import Variant
from .heading import Heading, points_text
from .question import Question

GAP = 7  # Between paragraphs. All lengths are in points.
INDENT = 22  # Of a task, beside its letter.
HANDWRITING = 24  # The height of a line to write on.
# Scales of a picture.
CRAMPED = 0.4  # Below this, a larger picture is worth a further page.
READABLE = 0.45  # Enough for a key. A picture that is smaller may turn its page sideways.
WRITABLE = 0.56  # Enough for a student to write in.
LARGEST = 1.3


def worksheet(
    variants: list[Variant], heading: Heading, theme: Theme, paper: str, seed: int | None, key_mark: str
) -> tuple[str | bytes, str | bytes]:
    """Two PDFs: the students' sheets, and the key. Only the key tells the `seed`, and has `key_mark` as its subject."""
    sheets, key = [], []
    for number, variant in enumerate(variants, 1):
        name = f"Variant {number} · " if len(variants) > 1 else ""
        sheets += _headed(_pages(variant, heading, paper, solved=False), heading.title, name)
        key += _headed(_pages(variant, heading, paper, solved=True), f"Key: {heading.title}", name)
    if seed is not None:
        for page in key:
            foot = page.height - 0.7 * MARGIN
            page.shapes.append(Shape.label(page.width - MARGIN, foot, f"Seed {seed}", 9, anchor="end"))
    return encode(sheets, Paper(".pdf", theme)), encode(key, Paper(".pdf", theme, subject=key_mark))


def _headed(pages: list[Scene], title: str, variant: str) -> list[Scene]:
    """One variant's pages, each under the title, the variant and its own number."""
    title, y = one_line(title), MARGIN + 8
    for number, page in enumerate(pages, 1):
        corner, right, font = f"{variant}Page {number} of {len(pages)}", page.width - MARGIN, page.style.font
        room = right - MARGIN - measured_width(corner, TEXT_SIZE, family=font) - 2 * GAP
        size = min(15, room / max(1, measured_width(title, 1, bold=True, family=font)))
        page.shapes[:0] = [
            Shape.label(MARGIN, y, title, size, anchor="start", bold=True),
            Shape.label(right, y, corner, TEXT_SIZE, anchor="end"),
            Shape.line((MARGIN, y + 13), (right, y + 13), width=0.8),
        ]
    return pages


def _pages(variant: Variant, heading: Heading, paper: str, solved: bool) -> list[Scene]:
    """One variant's sheet, or its key."""
    pages = []
    for index, question in enumerate(variant):
        points = heading.points_of(index)
        label = f"Question {index + 1} ({points_text(points)})" if points else f"Question {index + 1}"
        instructions = heading.instructions if index == 0 and not solved else None
        ways = (_printed(question, label, instructions, solved, size) for size in upright_and_sideways(paper))
        printed = next(ways)
        if printed.scale < (READABLE if solved else WRITABLE):
            sideways = next(ways)
            is_worth_the_paper = solved or printed.scale < CRAMPED or len(sideways.pages) <= len(printed.pages)
            if sideways.scale > 1.1 * printed.scale and is_worth_the_paper:
                printed = sideways
        if not printed.is_legible:
            warn("a tree is too large to read in print.", "set a smaller one")
        pages += printed.pages
    return pages


class _Printed(NamedTuple):
    """The pages of one question, and how its picture has come out."""

    pages: list[Scene]
    scale: float
    is_legible: bool


def _printed(question: Question, label: str, instructions: str | None, solved: bool, size: Size) -> _Printed:
    """A question's wording, picture and tasks, and in a key its table. The picture takes the room that they leave.

    A student's first question has `instructions`, which may be empty, and above them the line for the name.
    """
    flow, picture = Flow(size, question.style), question.scene(solved)
    wording = list(_wording(flow, question, label, solved))
    tasks = [*_tasks(flow, question, solved), flow.gap(GAP)]
    table = question.table() if solved else None
    rows = flow.table(table.lines, table.sides) if table else []
    continued = [*flow.text(f"{label}, continued", bold=True), flow.gap(GAP)]
    widest = min(LARGEST, flow.width / picture.width)

    if instructions is not None:
        flow.add([_name_line(flow), *flow.text(instructions), flow.gap(GAP)])
    least = picture.height * min(CRAMPED, widest)
    flow.keep_together(height_of(wording) + least)
    flow.add(wording)
    flow.keep_together(least, continued)

    free = flow.left - 1  # A point is spared for errors of rounding.
    room = free - height_of(tasks)
    if room < least:  # The tasks run on to the next page.
        room = min(free, picture.height * min(WRITABLE, widest))
    elif room - height_of(rows) >= picture.height * min(READABLE, widest):
        room -= height_of(rows)
    scale = min(widest, room / picture.height)
    flow.add([question.scene(solved, height=room / scale).scaled(scale)])

    flow.add(tasks, continued)
    flow.keep_together(height_of(rows[:4]), continued)  # The headings of a table do not stay behind alone.
    flow.add(rows, continued + rows[:1])
    return _Printed(flow.pages, scale, is_legible(picture, scale))


def _name_line(flow: Flow) -> Scene:
    shapes = []
    for label, start, end in (("Name", 0, 0.6 * flow.width), ("Student ID", 0.63 * flow.width, flow.width)):
        shapes.append(Shape.label(start, HANDWRITING - 6, label, TEXT_SIZE, anchor="start"))
        shapes.append(_rule(start + flow.text_width(label, TEXT_SIZE) + GAP, end))
    return Scene(flow.width, HANDWRITING + GAP, shapes)


def _rule(start: float, end: float) -> Shape:
    """A line to write on."""
    return Shape.line((start, HANDWRITING - 1), (end, HANDWRITING - 1), stroke="muted", width=0.6)


def _wording(flow: Flow, question: Question, label: str, solved: bool) -> Iterator[Scene]:
    """What stands above the picture. The key does without the rules."""
    yield from flow.text(label, size=12, bold=True)
    if question.text:
        yield from flow.text(question.text)
        yield flow.gap(GAP)
    yield from flow.text(" · ".join(filter(None, (f"Algorithm: {question.title}", question.details))))
    if not solved:
        yield from flow.text(f"{question.legend} {question.rules}")
    yield flow.gap(GAP)


def _tasks(flow: Flow, question: Question, solved: bool) -> Iterator[Scene]:
    """A strip for each lettered task, with its lines to write on. A solution may be long, so it has its own strips."""
    for letter, task in zip(ascii_lowercase, question.tasks, strict=False):
        yield flow.gap(GAP / 2 if solved else GAP)
        first, *others = flow.text(task.on_paper, indent=INDENT)
        first.shapes.insert(0, Shape.label(0, first.height / 2, f"({letter})", TEXT_SIZE, anchor="start", bold=True))
        blank_lines = [] if solved else [Scene(flow.width, HANDWRITING, [_rule(INDENT, flow.width)])] * task.lines
        yield reduce(stacked, [*others, *blank_lines], first)
        if solved:
            yield from flow.text(task.solution, indent=INDENT, bold=True)
