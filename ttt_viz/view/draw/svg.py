"""A scene as SVG."""

import re
from html import escape

from ...core.board import Shape
from .scene import CodeShape, Scene
from .style import font_stack, recoloured
from .theme import DARK, LIGHT, VEIL_OPACITY, Theme

BASELINE = 0.36  # From the middle of a line of text down to its baseline, as a share of its size.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_PAINT = re.compile(r'(fill|stroke)="(#[0-9a-f]{6})"')
# For each light colour, its dark one. White is the paper's, and black is the ink of what a user adds to a chart.
_IN_THE_DARK = {LIGHT[name]: DARK[name] for name in LIGHT if LIGHT[name] != DARK[name]} | {"#000000": DARK["ink"]}
# The light theme for `with_dark_form`. White pieces stay white, so their white is spelt unlike the paper's.
LIGHT_OR_DARK: Theme = {**LIGHT, "white": "#fff"}


def printable(text: str) -> str:
    """`text`, with a replacement mark for each character that no document may hold."""
    return _NOT_XML.sub("\ufffd", text)


def to_svg(scene: Scene, theme: Theme, transparent: bool = False) -> str:
    """A whole SVG document of the scene, in the theme's colours. If `transparent`, the paper is not painted."""
    theme = recoloured(theme, scene.style)
    width, height = _short(scene.width), _short(scene.height)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" font-family="{font_stack(scene.style)}" stroke-linejoin="round" stroke-linecap="round" '
        f'fill="none" xml:space="preserve"><title>{escape(printable(scene.description))}</title>'
    )
    paper = f'<rect width="{width}" height="{height}" fill="{"none" if transparent else theme["paper"]}"/>'
    return "\n".join([head, paper, *(_element(shape, theme) for shape in scene.shapes), "</svg>\n"])


def with_dark_form(svg: str) -> str:
    """A document in the light theme, which takes the dark one's colours if its address ends in #dark."""
    rules = "".join(
        f'[{paint}="{light}"]{{{paint}:light-dark({light},{_IN_THE_DARK[light]})}}'
        for paint, light in sorted(set(_PAINT.findall(svg)))
        if light in _IN_THE_DARK
    )
    return svg.replace(">", f' id="dark"><style>:target{{color-scheme:dark}}{rules}</style>', 1)


def _element(shape: Shape, theme: Theme) -> str:
    paint = f' fill="{colour(theme, shape.fill)}"' if shape.fill else ""
    if shape.fill == "veil":
        paint += f' fill-opacity="{VEIL_OPACITY}"'
    if shape.stroke:
        paint += f' stroke="{colour(theme, shape.stroke)}" stroke-width="{_short(shape.width)}"'
    if shape.dashed:
        paint += ' stroke-dasharray="5 5"'
    (x, y), (right, bottom) = shape.points[0], shape.points[-1]
    match shape.form:
        case "rect":
            size = f'width="{_short(right - x)}" height="{_short(bottom - y)}" rx="{_short(shape.size)}"'
            return f'<rect x="{_short(x)}" y="{_short(y)}" {size}{paint}/>'
        case "circle":
            return f'<circle cx="{_short(x)}" cy="{_short(y)}" r="{_short(shape.size)}"{paint}/>'
        case "text":
            font = f'font-size="{_short(shape.size)}" text-anchor="{shape.anchor}"'
            if shape.bold:
                font += ' font-weight="bold"'
            if isinstance(shape, CodeShape):
                font += ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace"'
            place = f'x="{_short(x)}" y="{_short(y + shape.size * BASELINE)}"'
            return f"<text {place} {font}{paint}>{escape(printable(shape.text))}</text>"
    points = " ".join(f"{_short(x)},{_short(y)}" for x, y in shape.points)
    return f'<{"polyline" if shape.form == "line" else "polygon"} points="{points}"{paint}/>'


def colour(theme: Theme, name: str) -> str:
    """The "#rrggbb" that a colour's name has in the theme. A user's board may name one that does not exist."""
    if name not in theme:
        raise ValueError(f"a board uses the colour {name!r}, which no theme has. Use one of: {', '.join(theme)}.")
    return theme[name]


def _short(value: float) -> str:
    """A length, to one decimal at most."""
    return f"{value:.1f}".removesuffix(".0")
