"""Scenes as a PowerPoint file: on each slide a picture, and under it the caption as text that can be edited.

A tree of numbers is made of PowerPoint's own shapes. Any other picture is a PNG.
"""

from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from .drawingml import emus, to_drawingml
from .raster import to_png
from .scene import Scene
from .style import recoloured
from .svg import printable
from .symbols import text_width
from .theme import Theme

WIDTH, HEIGHT, MARGIN = 960, 540, 18  # Points, which makes the usual 16:9 slide.
CAPTION_ROOM = 96  # The most points of the height that captions should take.
PIXELS = 2400  # Across a slide.
MAX_SHAPES = 1_000  # On a slide. A tree with more is too fine to edit, and would make the file slow.
TITLE_ONLY = 5  # Among the layouts of python-pptx's own template.


def to_pptx(scenes: list[Scene], theme: Theme, report: Callable[[int], None]) -> bytes:
    """A slide for each scene. The first caption is the slide's title, so the outline lists the steps.

    `report` is told how many slides are done.
    """
    deck = _wide_deck()
    about = deck.core_properties
    about.title = printable(scenes[0].description.partition(". ")[0])[:200]
    about.last_modified_by = about.comments = ""  # The template names its own author there.
    width = (WIDTH - 2 * MARGIN) / max(1, len(scenes[-1].captions))
    captions = [caption for scene in scenes for caption in scene.captions]
    size, height = _font_size_and_height(captions, width, scenes[0].style.size)
    for done, scene in enumerate(scenes):
        report(done)
        slide, colours = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY]), recoloured(theme, scene.style)
        slide.background.fill.solid()
        slide.background.fill.fore_color.rgb = _colour(colours["paper"])
        _add_picture(slide, scene, theme, room=HEIGHT - 2 * MARGIN - height)
        for index, caption in enumerate(scene.captions):
            box = slide.shapes.add_textbox(0, 0, 0, 0) if index else slide.shapes.title
            place = MARGIN + index * width, HEIGHT - MARGIN - height, width, height
            box.left, box.top, box.width, box.height = map(emus, place)
            _write(box.text_frame, printable(caption), size=size, font=scene.style.font, ink=colours["ink"])
        if not scene.captions:
            slide.shapes.title.element.getparent().remove(slide.shapes.title.element)
    out = BytesIO()
    deck.save(out)
    return out.getvalue()


def _wide_deck() -> Any:
    """An empty 16:9 presentation. python-pptx's template is 4:3, in its layouts and its properties too."""
    deck: Any = Presentation()
    stretch = Pt(WIDTH) / deck.slide_width
    deck.slide_width, deck.slide_height = Pt(WIDTH), Pt(HEIGHT)
    deck.element.sldSz.set("type", "screen16x9")
    for layout in (deck.slide_master, *deck.slide_layouts):
        for place in layout.element.xpath(".//p:spPr/a:xfrm"):
            place.x, place.cx = round(place.x * stretch), round(place.cx * stretch)
    properties = deck.part.package.part_related_by(RELATIONSHIP_TYPE.EXTENDED_PROPERTIES)
    properties.blob = properties.blob.replace(b"(4:3)", b"(16:9)")
    return deck


def _font_size_and_height(captions: list[str], width: float, enlargement: float) -> tuple[int, float]:
    """The largest font size in which the longest caption fits, and the height that it takes. All slides share them."""
    for size in range(round(24 * enlargement), 11, -1):
        lines = (sum(text_width(line, size) // width + 1 for line in caption.split("\n")) for caption in captions)
        height = max(lines, default=0) * size * 1.25
        if height <= CAPTION_ROOM * max(1, enlargement):
            break
    return size, min(height, HEIGHT / 2)


def _add_picture(slide: Any, scene: Scene, theme: Theme, room: float) -> None:
    """Centre the scene in the top of the slide, which is `room` points tall."""
    scale = min((WIDTH - 2 * MARGIN) / scene.width, room / scene.height)
    width, height = scene.width * scale, scene.height * scale
    left, top = (WIDTH - width) / 2, MARGIN + (room - height) / 2
    if scene.editable and len(scene.shapes) <= MAX_SHAPES:
        on_slide = replace(scene, shapes=[shape.placed(left, top, scale) for shape in scene.shapes])
        elements = "".join(to_drawingml(on_slide, theme))
        slide.shapes.element.extend(parse_xml(f"<p:spTree {nsdecls('p', 'a')}>{elements}</p:spTree>"))
    else:
        png = BytesIO(to_png(scene, theme, scale * PIXELS / WIDTH))
        picture = slide.shapes.add_picture(png, *map(emus, (left, top, width, height)))
        picture.element.nvPicPr.cNvPr.set("descr", printable(scene.description))  # Its alternative text.


def _write(frame: Any, text: str, size: int, font: str | None, ink: str) -> None:
    frame.text, frame.word_wrap = text, True
    frame.vertical_anchor, frame.auto_size = MSO_ANCHOR.TOP, MSO_AUTO_SIZE.NONE
    for paragraph in frame.paragraphs:
        paragraph.alignment = PP_ALIGN.LEFT
        for run in paragraph.runs:
            run.font.size, run.font.color.rgb, run.font.name = Pt(size), _colour(ink), font


def _colour(hexadecimal: str) -> Any:
    return RGBColor(*bytes.fromhex(hexadecimal[1:]))  # type: ignore[no-untyped-call]
