"""Scenes as PNG, PDF and GIF, drawn by matplotlib."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any, cast

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, Patch, Polygon
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform
from PIL import Image

from ...core.board import Shape
from ...core.limits import MAX_PIXELS_ACROSS
from .fonts import OWN_FIXED, families_for, is_installed, pdf_font_type
from .layout import POINTS_AN_INCH
from .scene import CodeShape, Scene
from .style import recoloured
from .svg import BASELINE, colour, printable
from .theme import VEIL_OPACITY, Theme

FRAME = 1200  # How many milliseconds a GIF shows each step.
_ALIGNMENTS: Any = {"start": "left", "middle": "center", "end": "right"}
# Whatever style the user has set is for their charts, and must not resize or restyle these.
_SETTINGS: Any = {"savefig.bbox": "standard", "text.usetex": False, "path.sketch": None}


def to_png(scene: Scene, theme: Theme, scale: float = 2, transparent: bool = False) -> bytes:
    """A PNG with `scale` pixels for each unit of the scene, or fewer if it is very large."""
    out = BytesIO()
    with matplotlib.rc_context(_SETTINGS):
        scale = min(scale, MAX_PIXELS_ACROSS / max(scene.width, scene.height))
        figure = _figure(scene, theme, transparent, pixel=1 / scale)
        # matplotlib rounds the pixels down, so a whole number must not fall just short.
        figure.savefig(out, format="png", dpi=POINTS_AN_INCH * scale * (1 + 1e-9), facecolor=figure.get_facecolor())
    return out.getvalue()


def to_pdf(
    scenes: list[Scene], theme: Theme, transparent: bool, report: Callable[[int], None], subject: str | None
) -> bytes:
    """A PDF with a page for each scene, on which a unit of the scene is a point.

    `report` is told how many pages are done, and `subject` goes into the file's properties.
    """
    out = BytesIO()
    text = "".join(shape.text for scene in scenes for shape in scene.shapes)
    families = {family for scene in scenes for family in _style_font(scene)}
    settings = _SETTINGS | {"pdf.fonttype": pdf_font_type(text, sorted(families))}
    with matplotlib.rc_context(settings), PdfPages(out, metadata={"CreationDate": None, "Subject": subject}) as pages:
        for done, scene in enumerate(scenes):
            report(done)
            figure = _figure(scene, theme, transparent)
            pages.savefig(figure, facecolor=figure.get_facecolor())
    return out.getvalue()


def to_gif(scenes: list[Scene], theme: Theme, scale: float, report: Callable[[int], None]) -> bytes:
    """A GIF of scenes of one size, which pauses on the last. `report` is told how many frames are done."""
    frames = []
    for done, scene in enumerate(scenes):
        report(done)
        frames.append(Image.open(BytesIO(to_png(scene, theme, scale))).convert("RGB").quantize(128))
    first, *others = frames
    out, durations = BytesIO(), [FRAME] * len(others) + [3 * FRAME]
    first.save(out, "GIF", save_all=True, append_images=others, duration=durations if others else 0, loop=0)
    return out.getvalue()


def _style_font(scene: Scene) -> list[str]:
    """The font that the scene's style names, as a list, which is empty unless that font is installed."""
    font = scene.style.font
    return [font] if font and is_installed(font) else []


def _figure(scene: Scene, theme: Theme, transparent: bool, pixel: float = 1) -> Figure:
    """The scene as a figure. `pixel` is the size of a pixel, in the scene's units."""
    inches = scene.width / POINTS_AN_INCH, scene.height / POINTS_AN_INCH
    paper = recoloured(theme, scene.style)["paper"]
    figure = Figure(figsize=inches, facecolor=to_rgba(paper, 0 if transparent else 1))
    to_page = Affine2D().scale(1 / scene.width, -1 / scene.height).translate(0, 1) + figure.transFigure
    for artist in _artists(scene, theme, to_page, pixel):
        artist.set_zorder(1)  # Equal, so that they are drawn in the scene's order.
        figure.add_artist(artist)
    return figure


class SceneArtist(Artist):
    """A scene on its paper, in the middle of matplotlib axes, and as large as they are whenever they are drawn."""

    def __init__(self, scene: Scene, theme: Theme) -> None:
        super().__init__()
        self.scene, self.theme = scene, theme
        self.set_in_layout(False)

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        assert self.axes
        scene, box = self.scene, self.axes.bbox
        point = cast(float, renderer.points_to_pixels(1))
        scale = min(box.width / scene.width, box.height / scene.height)  # Pixels for each unit of the scene.
        left, top = box.x0 + (box.width - scale * scene.width) / 2, box.y1 - (box.height - scale * scene.height) / 2
        paper = Shape.rect(0, 0, scene.width, scene.height, fill="paper")
        in_points = replace(scene, shapes=[shape.placed(0, 0, scale / point) for shape in (paper, *scene.shapes)])
        to_page = Affine2D().scale(point, -point).translate(left, top)
        for artist in _artists(in_points, self.theme, to_page, pixel=1 / point):
            artist.set_figure(self.axes.figure)
            artist.draw(renderer)


def _artists(scene: Scene, theme: Theme, to_page: Transform, pixel: float) -> Iterator[Artist]:
    """The scene's shapes, from back to front. A unit of the scene is a point."""
    theme, font = recoloured(theme, scene.style), _style_font(scene)
    for shape in scene.shapes:
        if shape.form != "text":
            yield _patch(shape, theme, to_page)
        elif shape.size >= pixel:  # FreeType refuses text that is smaller.
            yield _text(shape, theme, [OWN_FIXED] if isinstance(shape, CodeShape) else font, to_page)


def _text(shape: Shape, theme: Theme, font: list[str], to_page: Transform) -> Text:
    x, y = shape.points[0]
    return Text(
        x,
        y + shape.size * BASELINE,
        printable(shape.text),
        color=colour(theme, shape.fill or "ink"),
        fontsize=shape.size,
        fontfamily=font + families_for(shape.text),
        fontweight="bold" if shape.bold else "normal",
        horizontalalignment=_ALIGNMENTS[shape.anchor],
        parse_math=False,
        transform=to_page,
    )


def _patch(shape: Shape, theme: Theme, to_page: Transform) -> Patch:
    opacity = VEIL_OPACITY if shape.fill == "veil" else 1
    dash = 5 / max(1.5, shape.width)  # In widths of the line: 5 points, or less where a picture has been scaled down.
    style: dict[str, Any] = {
        "facecolor": to_rgba(colour(theme, shape.fill), opacity) if shape.fill else "none",
        "edgecolor": colour(theme, shape.stroke) if shape.stroke else "none",
        "linewidth": shape.width if shape.stroke else 0,
        "linestyle": (0, (dash, dash)) if shape.dashed and shape.stroke else "solid",
        "joinstyle": "round",
        "capstyle": "round",
        "transform": to_page,
    }
    (x, y), (right, bottom) = shape.points[0], shape.points[-1]
    if shape.form == "rect":
        return FancyBboxPatch((x, y), right - x, bottom - y, f"round,pad=0,rounding_size={shape.size}", **style)
    if shape.form == "circle":
        return Circle((x, y), shape.size, **style)
    return Polygon(shape.points, closed=shape.form == "polygon", **style)
