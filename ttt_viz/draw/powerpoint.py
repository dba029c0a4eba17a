"""Scenes as a PowerPoint file: on each slide a picture, and under it the caption as text that can be edited."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.util import Emu, Pt

from .raster import to_png
from .scene import Scene
from .style import recoloured
from .svg import printable
from .symbols import text_width
from .theme import Theme

WIDTH, HEIGHT, MARGIN = 960, 540, 18  # Points, which makes the usual 16:9 slide.
CAPTION_HEIGHT = 96
PIXELS = 2400  # Across a slide.
TITLE_ONLY = 5  # Among the layouts of python-pptx's own template.


def to_pptx(scenes: list[Scene], theme: Theme, report: Callable[[int], None]) -> bytes:
    """A slide for each scene. The first caption is the slide's title, so the outline lists the steps."""
    deck: Any = Presentation()
    deck.slide_width, deck.slide_height = Pt(WIDTH), Pt(HEIGHT)
    about = deck.core_properties
    about.title = printable(scenes[0].description.partition(". ")[0])[:200]
    about.last_modified_by = about.comments = ""  # The template has its maker's.
    for done, scene in enumerate(scenes):
        report(done)
        slide, colours = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY]), recoloured(theme, scene.style)
        slide.background.fill.solid()
        slide.background.fill.fore_color.rgb = _colour(colours["paper"])
        _add_picture(slide, scene, theme)
        for index, caption in enumerate(scene.captions):
            box = slide.shapes.add_textbox(0, 0, 0, 0) if index else slide.shapes.title
            width = (WIDTH - 2 * MARGIN) / len(scene.captions)
            place = MARGIN + index * width, HEIGHT - MARGIN - CAPTION_HEIGHT, width, CAPTION_HEIGHT
            box.left, box.top, box.width, box.height = map(_length, place)
            _write(box.text_frame, printable(caption), width, scene, colours["ink"])
        if not scene.captions:
            slide.shapes.title.element.getparent().remove(slide.shapes.title.element)
    out = BytesIO()
    deck.save(out)
    return out.getvalue()


def _add_picture(slide: Any, scene: Scene, theme: Theme) -> None:
    room = HEIGHT - 2 * MARGIN - CAPTION_HEIGHT * bool(scene.captions)
    scale = min((WIDTH - 2 * MARGIN) / scene.width, room / scene.height)
    width, height = scene.width * scale, scene.height * scale
    png = BytesIO(to_png(scene, theme, scale * PIXELS / WIDTH))
    place = (WIDTH - width) / 2, MARGIN + (room - height) / 2, width, height
    picture = slide.shapes.add_picture(png, *map(_length, place))
    picture.element.nvPicPr.cNvPr.set("descr", printable(scene.description))  # Its alternative text.


def _write(frame: Any, text: str, width: float, scene: Scene, ink: str) -> None:
    """In the largest type at which the caption fits its box."""
    frame.text, frame.word_wrap = text, True
    frame.vertical_anchor, frame.auto_size = MSO_ANCHOR.TOP, MSO_AUTO_SIZE.NONE
    sizes = range(round(24 * scene.style.size), 11, -1)
    size = next((n for n in sizes if (text_width(text, n) // width + 1) * n * 1.2 <= CAPTION_HEIGHT), 12)
    for paragraph in frame.paragraphs:
        paragraph.alignment = PP_ALIGN.LEFT
        for run in paragraph.runs:
            run.font.size, run.font.color.rgb, run.font.name = Pt(size), _colour(ink), scene.style.font


def _length(points: float) -> Emu:
    return Emu(round(points * Pt(1)))


def _colour(hexadecimal: str) -> Any:
    return RGBColor(*bytes.fromhex(hexadecimal[1:]))  # type: ignore[no-untyped-call]
