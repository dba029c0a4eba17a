"""A scene's shapes as PowerPoint's own, in the XML that Office calls DrawingML. A unit of the scene is a point.

They are made to be edited. A value is the text of the shape that it stands in, the shapes of a node are a group, and an
edge is a connector that is glued to its two nodes. python-pptx takes longer for each shape that it adds to a slide, and
cannot glue to a polygon, so the XML is written here.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from math import dist

from ...core.board import Point, Shape
from .layout import Box
from .scene import NodeShape, Scene
from .style import recoloured
from .svg import colour, printable
from .symbols import text_width
from .theme import Theme

EMUS_A_POINT = 12_700  # Office's unit of length.
FONT = "Verdana"  # It comes with Windows and macOS, and is as wide as the layout expects.
FIRST_ID = 10  # The ids below this are left for what the slide holds already.
NEAR = 0.01  # Points that are no further apart are the same point.
_ALIGNMENTS = {"start": "l", "middle": "ctr", "end": "r"}


@dataclass
class _Item:
    """One of PowerPoint's shapes: a scene's `shape`, and the `text` that is written in it."""

    id: int
    shape: Shape
    text: Shape | None = None


def to_drawingml(scene: Scene, theme: Theme) -> list[str]:
    """An XML element for each shape or group, from back to front. The first is an unseen frame with the description."""
    items = _items(scene.shapes)
    writer = _Writer(items, recoloured(theme, scene.style), scene.style.font or FONT)
    nodes: dict[Point, list[_Item]] = {}
    for item in items:
        if isinstance(item.shape, NodeShape):
            nodes.setdefault(item.shape.node, []).append(item)

    whole = _around(_box(item.shape) for item in items)
    frame = Shape.rect(whole.left, whole.top, whole.right - whole.left, whole.bottom - whole.top)
    elements = [writer.element(_Item(FIRST_ID - 1, frame), description=scene.description)]
    for item in items:
        if not isinstance(item.shape, NodeShape):
            elements.append(writer.element(item))
        elif item is nodes[item.shape.node][-1]:
            elements.append(writer.group(nodes[item.shape.node], group_id=item.id + len(scene.shapes)))
    return elements


def _items(shapes: list[Shape]) -> list[_Item]:
    """An item for each shape, but for a text that is centred in the shape just before it."""
    items: list[_Item] = []
    for number, shape in enumerate(shapes, FIRST_ID):
        if shape.form != "text":
            items.append(_Item(number, shape))
        elif items and items[-1].text is None and _is_written_in(shape, items[-1].shape):
            items[-1].text = shape
        elif shape.text:
            items.append(_Item(number, shape, text=shape))
    return items


def _is_written_in(text: Shape, shape: Shape) -> bool:
    (x, y), box = text.points[0], _box(shape)
    is_centred = text.anchor == "middle" and abs(x - (box.left + box.right) / 2) < NEAR
    return bool(shape.fill) and is_centred and box.top < y < box.bottom


def _box(shape: Shape) -> Box:
    """The box around a shape. That of a text has room to spare, since no font is measured."""
    x, y = shape.points[0]
    if shape.form == "circle":
        return Box(x - shape.size, y - shape.size, x + shape.size, y + shape.size)
    if shape.form == "text":
        width = 1.25 * text_width(shape.text, shape.size) + shape.size
        left = x - width * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
        return Box(left, y - 0.65 * shape.size, left + width, y + 0.65 * shape.size)
    return _around(Box(x, y, x, y) for x, y in shape.points)


def _around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class _Writer:
    """Writes the items of one slide."""

    def __init__(self, items: list[_Item], theme: Theme, font: str) -> None:
        self.theme, self.font = theme, font
        # Where a connector can be glued: the head and the foot of each node, as Office numbers a shape's sites.
        self.sites: dict[Point, str] = {}
        for item in items:
            if isinstance(item.shape, NodeShape) and item.shape.fill and item.shape.form != "text":
                box, foot = _box(item.shape), 4 if item.shape.form == "circle" else 2
                middle = (box.left + box.right) / 2
                self.sites[middle, box.top] = f'id="{item.id}" idx="0"'
                self.sites[middle, box.bottom] = f'id="{item.id}" idx="{foot}"'

    def group(self, items: list[_Item], group_id: int) -> str:
        """The items of one node, which move together."""
        if len(items) == 1:
            return self.element(items[0])
        words = " ".join(item.text.text for item in items if item.text)
        corner, size = _corner_and_size(_around(_box(item.shape) for item in items))
        return (
            f"<p:grpSp><p:nvGrpSpPr>{_identity(group_id, 'Node', words)}<p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>"
            f"<p:grpSpPr><a:xfrm><a:off {corner}/><a:ext {size}/><a:chOff {corner}/><a:chExt {size}/></a:xfrm>"
            f"</p:grpSpPr>{''.join(map(self.element, items))}</p:grpSp>"
        )

    def element(self, item: _Item, description: str = "") -> str:
        """One item, with this alternative text."""
        shape = item.shape
        if shape.form == "line" and len(shape.points) == 2:
            return self._connector(item)
        is_text = shape.form == "text"
        identity = _identity(item.id, shape.form.capitalize(), description)
        corner, size = _corner_and_size(_box(shape))
        return (
            f'<p:sp><p:nvSpPr>{identity}<p:cNvSpPr txBox="{is_text:d}"/><p:nvPr/></p:nvSpPr>'
            f"<p:spPr><a:xfrm><a:off {corner}/><a:ext {size}/></a:xfrm>{_geometry(shape)}"
            f"{self._fill(None if is_text else shape.fill)}{self._outline(shape)}</p:spPr>"
            f"{self._text(item.text, _box(shape)) if item.text else ''}</p:sp>"
        )

    def _connector(self, item: _Item) -> str:
        """A straight line, with each end glued to the node that it touches."""
        start, end = item.shape.points
        glue = ""
        for tag, point in (("stCxn", start), ("endCxn", end)):
            touched = next((site for at, site in self.sites.items() if dist(at, point) < NEAR), None)
            if touched:
                glue += f"<a:{tag} {touched}/>"
        corner, size = _corner_and_size(_box(item.shape))
        flips = f'flipH="{end[0] < start[0]:d}" flipV="{end[1] < start[1]:d}"'
        return (
            f"<p:cxnSp><p:nvCxnSpPr>{_identity(item.id, 'Line')}<p:cNvCxnSpPr>{glue}</p:cNvCxnSpPr><p:nvPr/>"
            f"</p:nvCxnSpPr><p:spPr><a:xfrm {flips}><a:off {corner}/><a:ext {size}/></a:xfrm>"
            f'<a:prstGeom prst="straightConnector1"/>{self._outline(item.shape)}</p:spPr></p:cxnSp>'
        )

    def _fill(self, name: str | None) -> str:
        if name is None:
            return "<a:noFill/>"
        return f'<a:solidFill><a:srgbClr val="{colour(self.theme, name)[1:].upper()}"/></a:solidFill>'

    def _outline(self, shape: Shape) -> str:
        dashes = '<a:prstDash val="sysDash"/>' if shape.dashed else ""
        return f'<a:ln w="{emus(shape.width)}" cap="rnd">{self._fill(shape.stroke)}{dashes}<a:round/></a:ln>'

    def _text(self, text: Shape, box: Box) -> str:
        """A text in this box. A margin above or below it brings it to its own height, as in a triangle."""
        drop = text.points[0][1] - (box.top + box.bottom) / 2
        margins = f'lIns="0" rIns="0" tIns="{emus(max(0, 2 * drop))}" bIns="{emus(max(0, -2 * drop))}"'
        wrap = "none" if text.anchor == "middle" else "square"  # LibreOffice centres whatever is not wrapped.
        hundredths = max(100, round(100 * text.size))  # Office refuses less than a point.
        return (
            f'<p:txBody><a:bodyPr wrap="{wrap}" {margins} anchor="ctr"><a:noAutofit/></a:bodyPr>'
            f'<a:p><a:pPr algn="{_ALIGNMENTS[text.anchor]}"/><a:r><a:rPr sz="{hundredths}" b="{text.bold:d}">'
            f'{self._fill(text.fill or "ink")}<a:latin typeface="{self.font}"/></a:rPr>'
            f"<a:t>{escape(printable(text.text))}</a:t></a:r></a:p></p:txBody>"
        )


def _identity(number: int, kind: str, description: str = "") -> str:
    """A shape's id, the name under which PowerPoint lists it, and its alternative text."""
    return f'<p:cNvPr id="{number}" name="{kind} {number}" descr="{escape(printable(description))}"/>'


def _corner_and_size(box: Box) -> tuple[str, str]:
    """A box, as the attributes of two elements."""
    corner = f'x="{emus(box.left)}" y="{emus(box.top)}"'
    return corner, f'cx="{emus(box.right - box.left)}" cy="{emus(box.bottom - box.top)}"'


def _geometry(shape: Shape) -> str:
    """The outline of a shape inside its box."""
    box = _box(shape)
    width, height = box.right - box.left, box.bottom - box.top
    if shape.form == "circle":
        return '<a:prstGeom prst="ellipse"/>'
    if shape.form == "rect" and shape.size and width and height:
        share = round(100_000 * shape.size / min(width, height))
        return f'<a:prstGeom prst="roundRect"><a:avLst><a:gd name="adj" fmla="val {share}"/></a:avLst></a:prstGeom>'
    if shape.form in ("rect", "text"):
        return '<a:prstGeom prst="rect"/>'
    first, *others = (f'<a:pt x="{emus(x - box.left)}" y="{emus(y - box.top)}"/>' for x, y in shape.points)
    path = f"<a:moveTo>{first}</a:moveTo>" + "".join(f"<a:lnTo>{point}</a:lnTo>" for point in others)
    if shape.form == "polygon":
        path += "<a:close/>"
    # The sites are those of a rectangle: the middles of its top, left, bottom and right, each with its direction.
    sides = (("3cd4", "hc", "t"), ("cd2", "l", "vc"), ("cd4", "hc", "b"), ("0", "r", "vc"))
    sites = "".join(f'<a:cxn ang="{angle}"><a:pos x="{x}" y="{y}"/></a:cxn>' for angle, x, y in sides)
    return (
        f'<a:custGeom><a:avLst/><a:gdLst/><a:ahLst/><a:cxnLst>{sites}</a:cxnLst><a:rect l="l" t="t" r="r" b="b"/>'
        f'<a:pathLst><a:path w="{emus(width)}" h="{emus(height)}">{path}</a:path></a:pathLst></a:custGeom>'
    )


def emus(points: float) -> int:
    """A length in Office's unit."""
    return round(points * EMUS_A_POINT)
