"""The words of a report, under its verdict: as HTML, and as a scene."""

import re
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from itertools import groupby
from typing import Literal, NamedTuple

from ...core.board import Shape
from .layout import MARGIN
from .scene import CodeShape, Scene, paragraph
from .svg import printable

FIXED_WIDTH = 0.62  # Of a character in code, as a share of its height.
# A line of code that is too long for the screen goes on further in, so that it is not taken for the next one.
_CODE_LINE = '<span style="display:block;padding-left:4ch;text-indent:-4ch;white-space:pre-wrap">{}\n</span>'


class Paragraph(NamedTuple):
    """A part of a report. An item is one entry in a list, and a block is code or a board, whose lines must stay."""

    kind: Literal["heading", "item", "block", "text"]
    text: str


def as_html(verdict: str, paragraphs: Sequence[Paragraph], level: int = 3) -> str:
    """The verdict and the paragraphs as plain elements, which take their look from the page around them."""
    return f"<h{level}>{escape(printable(verdict))}</h{level}>{paragraphs_html(paragraphs, level + 1)}"


def paragraphs_html(paragraphs: Sequence[Paragraph], level: int = 4) -> str:
    """The paragraphs as plain elements, with each run of items as one list. `level` is that of the headings."""
    tags = {"heading": f"h{level}", "item": "li", "text": "p"}
    html = ""
    for kind, run in groupby(paragraphs, lambda each: each.kind):
        texts = [escape(printable(each.text.expandtabs(4))) for each in run]
        if kind == "block":
            elements = (f"<pre>{''.join(map(_CODE_LINE.format, text.splitlines()))}</pre>" for text in texts)
        else:
            elements = (f"<{tags[kind]}>{text}</{tags[kind]}>" for text in map(_with_code, texts))
        html += f"<ul>{''.join(elements)}</ul>" if kind == "item" else "".join(elements)
    return html


def _with_code(html: str) -> str:
    """The HTML of a sentence, with what stands between backticks set as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", html)


def as_scene(verdict: str, paragraphs: Sequence[Paragraph], width: float, size: float) -> Scene:
    """The verdict and the paragraphs in writing of this size. The scene is wider than `width` if its code needs it."""
    code = [line for kind, text in paragraphs if kind == "block" for line in text.expandtabs(4).splitlines()]
    width = max(width, 2 * MARGIN + size * (1 + FIXED_WIDTH * max(map(len, code), default=0)))
    parts = [_bold(verdict, width, 1.2 * size) if paragraphs else paragraph(verdict, width, size, least_lines=0)]
    parts += [_part(each, width, size) for each in paragraphs]
    shapes: list[Shape] = []
    height = 0.4 * size if paragraphs else 0
    for part in parts:
        shapes += [shape.placed(0, height) for shape in part.shapes]
        height += part.height
    return Scene(width, height, shapes, description=" ".join([verdict, *(each.text for each in paragraphs)]))


def _part(part: Paragraph, width: float, size: float) -> Scene:
    if part.kind == "heading":
        heading = _bold(part.text, width, size)
        return replace(heading, shapes=[shape.placed(0, 0.4 * size) for shape in heading.shapes])
    if part.kind == "block":
        return _block(part.text.expandtabs(4).splitlines(), width, size)
    if part.kind == "text":
        return paragraph(part.text, width, size, least_lines=1)
    item = paragraph(part.text, width - size, size, least_lines=1)
    bullet = Shape.circle(MARGIN + 0.3 * size, 0.75 * size, 0.15 * size, fill="ink")
    return Scene(width, item.height - 0.4 * size, [bullet, *(shape.placed(size, 0) for shape in item.shapes)])


def _bold(text: str, width: float, size: float) -> Scene:
    scene = paragraph(text, 0.88 * width, size, least_lines=1)  # Bold letters are wider.
    return replace(scene, width=width, shapes=[replace(shape, bold=True) for shape in scene.shapes])


def _block(lines: list[str], width: float, size: float) -> Scene:
    height = size * (0.5 + 1.3 * len(lines))
    shapes = [Shape.rect(MARGIN, 0, width - 2 * MARGIN, height, fill="minimax_soft", radius=0.3 * size)]
    for index, line in enumerate(lines):
        place = MARGIN + 0.5 * size, size * (0.9 + 1.3 * index)
        shapes.append(CodeShape("text", (place,), "ink", size=size, text=line, anchor="start"))
    return Scene(width, height + 0.6 * size, shapes)
