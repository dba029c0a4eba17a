"""A scene as SVG."""

import re
from html import escape

from ...core.board import Shape
from .scene import Scene
from .style import font_stack, recoloured
from .theme import VEIL_OPACITY, Theme

BASELINE = 0.36  # From the middle of a line of text down to its baseline, as a share of its size.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """`text`, with a replacement mark for each character that no document may hold."""
    return _NOT_XML.sub("\ufffd", text)


def to_svg(scene: Scene, theme: Theme, transparent: bool = False) -> str:
    """A whole SVG document."""
    theme = recoloured(theme, scene.style)
    width, height = _n(scene.width), _n(scene.height)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" font-family="{font_stack(scene.style)}" stroke-linejoin="round" stroke-linecap="round" '
        f'fill="none" xml:space="preserve"><title>{escape(printable(scene.description))}</title>'
    )
    paper = f'<rect width="{width}" height="{height}" fill="{"none" if transparent else theme["paper"]}"/>'
    return "\n".join([head, paper, *(element(shape, theme) for shape in scene.shapes), "</svg>\n"])


def element(shape: Shape, theme: Theme) -> str:
    """One shape."""
    paint = f' fill="{colour(theme, shape.fill)}"' if shape.fill else ""
    if shape.fill == "veil":
        paint += f' fill-opacity="{VEIL_OPACITY}"'
    if shape.stroke:
        paint += f' stroke="{colour(theme, shape.stroke)}" stroke-width="{_n(shape.width)}"'
    if shape.dashed:
        paint += ' stroke-dasharray="5 5"'
    (x, y), (right, bottom) = shape.points[0], shape.points[-1]
    match shape.form:
        case "rect":
            size = f'width="{_n(right - x)}" height="{_n(bottom - y)}" rx="{_n(shape.size)}"'
            return f'<rect x="{_n(x)}" y="{_n(y)}" {size}{paint}/>'
        case "circle":
            return f'<circle cx="{_n(x)}" cy="{_n(y)}" r="{_n(shape.size)}"{paint}/>'
        case "text":
            font = f'font-size="{_n(shape.size)}" text-anchor="{shape.anchor}"' + ' font-weight="bold"' * shape.bold
            place = f'x="{_n(x)}" y="{_n(y + shape.size * BASELINE)}"'
            return f"<text {place} {font}{paint}>{escape(printable(shape.text))}</text>"
    points = " ".join(f"{_n(x)},{_n(y)}" for x, y in shape.points)
    return f'<{"polyline" if shape.form == "line" else "polygon"} points="{points}"{paint}/>'


def colour(theme: Theme, name: str) -> str:
    """A theme's colour, by name."""
    if name not in theme:
        raise ValueError(f"a board uses the colour {name!r}, which no theme has. Use one of: {', '.join(theme)}.")
    return theme[name]


def _n(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")
