"""A matplotlib figure as a small SVG document, whose writing is text, and whose bytes are the same each time."""

import io
import re
from typing import Any
from xml.etree import ElementTree

import matplotlib
from matplotlib.figure import Figure

from ..view.draw.svg import printable

_LONG_DECIMAL = re.compile(r"(\.\d\d)\d+")
_DECIMAL = re.compile(r"\d+\.\d+")
_SPACED_COMMAND = re.compile(r"\s*([A-Za-z])\s*")
_PAINT = re.compile(r"\b(fill|stroke): (#[0-9a-f]{6});? ?")


def svg_of(figure: Figure, pixels_an_inch: float) -> str:
    """The figure, with its colours in `fill` and `stroke` attributes, as those of a scene's document are."""
    fonts = [matplotlib.rcParams["font.sans-serif"][0], "DejaVu Sans", "Verdana"]
    settings: Any = {
        "svg.fonttype": "none",
        "svg.hashsalt": "ttt_viz",  # Or else the ids are random.
        "svg.image_inline": True,
        "font.sans-serif": list(dict.fromkeys(fonts)),
        "savefig.bbox": "standard",
    }
    out = io.StringIO()
    with matplotlib.rc_context(settings):
        no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(out, format="svg", metadata=no_metadata, facecolor="auto", transparent=False)
    root = ElementTree.fromstring(printable(out.getvalue()).replace("xlink:href=", "href="))
    for element in root.iter():
        _shorten(element)
    for definitions in root.findall("defs[style]"):  # Its one rule would square the ends of a map's lines too.
        root.remove(definitions)
    width, height = (str(round(inches * pixels_an_inch)) for inches in figure.get_size_inches())
    root.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "width": width, "height": height}
    root.attrib |= {"fill": "#000000", "stroke-linejoin": "round", "xml:space": "preserve"}
    return ElementTree.tostring(root, encoding="unicode")


def _shorten(element: ElementTree.Element) -> None:
    """Take from an element what a browser does not need, and move its colours out of its style."""
    element.tag = element.tag.partition("}")[2]
    element.tail = None
    if element.tag not in ("text", "tspan") or len(element):
        element.text = None
    if element.tag == "g":
        element.attrib.pop("id", None)
    if element.get("transform", "").startswith("rotate(-0 "):
        del element.attrib["transform"]
    if style := element.attrib.pop("style", ""):
        element.attrib |= dict(_PAINT.findall(style))
        if rest := _PAINT.sub("", style):
            element.set("style", rest)
    if outline := element.get("d"):
        in_tenths = _DECIMAL.sub(lambda found: f"{round(float(found[0]), 1):g}", outline)
        element.set("d", _SPACED_COMMAND.sub(r"\1", in_tenths))
    for name in {"x", "y", "style"} & element.attrib.keys():
        element.set(name, " ".join(_LONG_DECIMAL.sub(r"\1", element.attrib[name]).split()))
