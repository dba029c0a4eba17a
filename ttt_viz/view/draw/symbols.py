"""The lecture's symbols, and how large things are. The player is sent these, so both draw alike."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...core.board import Board, Point, Shape
from ...search.record.rows import CHANCE_NODE, KINDS, MAX_NODE, MIN_NODE, PLAYER_KINDS, PLAYER_NODES
from .vertices import STUB

NAME_GAP = 6  # Between a node and the name to its left.
CHARACTER = 0.66  # The width of a character, as a share of its height. No font is measured.
WIDE, NARROW = "≥≤−+∞≈=", " .,/()[]"


class Sizes(NamedTuple):
    """How tall the writing is, where a leaf's box is 44 tall."""

    value: float
    note: float  # Moves, names and counts.
    spoken: float  # Windows, and a move or a name while the caption speaks of it.
    tight: bool = False  # Whether to save room wherever possible.

    def times(self, factor: float) -> "Sizes":
        """The same, with larger or smaller writing."""
        return Sizes(self.value * factor, self.note * factor, self.spoken * factor, self.tight)


PRINTED = Sizes(23, 16, 16)
PROJECTED = Sizes(27, 21.6, 27, tight=True)  # Where a note is 16 pixels, the rest is 20.


def text_width(text: str, size: float) -> float:
    """About how wide `text` is."""
    widths = (1.55 if c > "\u2e7f" else 1.3 if c in WIDE else 0.6 if c in NARROW else 1 for c in text)
    return sum(widths) * size * CHARACTER


def fitted(text: str, room: float, size: float) -> float:
    """`size`, or less if the text would not fit in `room`."""
    return min(size, room / max(1, text_width(text, 1)))


@dataclass(frozen=True)
class Symbol:
    """How one kind of node is drawn around (0, 0). Edges meet it at `top` and `bottom`."""

    colour: str
    outline: tuple[Shape, ...]
    width: float
    top: float
    bottom: float
    value_at: Point
    room: float  # For the value.
    badge: tuple[Shape, ...] = ()  # A small copy of the symbol, shown with a board.
    board: tuple[float, float, float] | None = None  # Its left, its top, and its scale.
    name_at: Point = (0, 0)  # Where a name ends that stands beside it.


def symbols(
    board: Board | None, widths: Mapping[int, float], sizes: Sizes = PRINTED, values_beside: bool = False
) -> list[Symbol]:
    """A symbol for each kind of node, and one for stubs. `widths` is that of the widest value of each kind."""
    rooms = [widths.get(kind, 0) for kind in range(STUB)]
    stub = Symbol("ink", (Shape.rect(-13, -11, 26, 22, radius=4),), 26, -11, 11, (0, 0), 20)
    if board is None:
        rooms[MAX_NODE] = rooms[MIN_NODE] = max(rooms[MAX_NODE], rooms[MIN_NODE])
        rooms[PLAYER_NODES.start :] = [max(rooms[PLAYER_NODES.start :])] * len(PLAYER_NODES)
        drawn = [_plain(name, room, max(1, sizes.value / 28)) for name, room in zip(KINDS, rooms, strict=True)]
    else:
        # One width for all, or it would tell what an unvisited node is going to be. A chance node's sums are longer.
        usual = max(room for kind, room in enumerate(rooms) if kind != CHANCE_NODE)
        rooms = [max(usual, room) for room in rooms]
        drawn = [_framed(board, _plain(name, 0, 1), rooms[i], sizes, values_beside) for i, name in enumerate(KINDS)]
    return [replace(symbol, name_at=_name_place(symbol)) for symbol in (*drawn, stub)]


def _name_place(symbol: Symbol) -> Point:
    if not symbol.board and symbol.colour in ("max", "min"):  # In the triangle's empty corner.
        return -0.24 * symbol.width - NAME_GAP, -1.3 * symbol.value_at[1]
    return symbol.outline[0].points[0][0] - NAME_GAP if symbol.board else -symbol.width / 2 - NAME_GAP, 0


def _plain(kind: str, room: float, scale: float) -> Symbol:
    """A symbol with at least this much room for its value."""
    if kind in ("max", "min"):
        up, half = scale if kind == "max" else -scale, max(42 * scale, room / 1.2)
        triangle = Shape.polygon((0, -34 * up), (half, 30 * up), (-half, 30 * up))
        top, bottom = sorted((-34 * up, 30 * up))
        return Symbol(kind, (triangle,), 2 * half, top, bottom, (0, 13.5 * up), half * 1.2)
    if kind == "chance":
        half = max(28 * scale, room / 2 + 5)
        r = half if half <= 38 * scale else 28 * scale  # For a long value, it is stretched.
        ring = Shape.circle(0, 0, r) if r == half else Shape.rect(-half, -r, 2 * half, 2 * r, radius=r)
        return Symbol(kind, (ring,), 2 * half, -r, r, (0, 0), 2 * half - 10)
    if kind == "rule":
        w, h = max(40 * scale, room / 1.3), 32 * scale
        return Symbol(kind, (Shape.polygon((0, -h), (w, 0), (0, h), (-w, 0)),), 2 * w, -h, h, (0, 0), 1.3 * w)
    if kind in PLAYER_KINDS:  # It points up, since every player maximises.
        w, h = max(30 * scale, room / 2 + 7), 30 * scale
        house = Shape.polygon((0, -h), (w, -0.4 * h), (w, h), (-w, h), (-w, -0.4 * h))
        return Symbol(kind, (house,), 2 * w, -h, h, (0, 0.25 * h), 2 * w - 14)
    inset = 9 if kind == "solved" else 6
    w, h = max(24 * scale, room / 2 + inset), 22 * scale
    box = Shape.rect(-w, -h, 2 * w, 2 * h, radius=6)
    hexagon = Shape.polygon((-w - 5, 0), (-w + 4, -h), (w - 4, -h), (w + 5, 0), (w - 4, h), (-w + 4, h))
    colour, outline, overhang = {
        "terminal": ("ink", (box,), 0),
        "evaluated": ("ink", (hexagon,), 5),
        "solved": ("chance", (box, Shape.rect(-w + 4, -h + 4, 2 * w - 8, 2 * h - 8, radius=3)), 0),
        "hit": ("chance", (Shape.polygon((-w + 3, -h), (w + 7, -h), (w - 3, h), (-w - 7, h)),), 7),
    }[kind]
    return Symbol(colour, outline, 2 * (w + overhang), -h, h, (0, 0), 2 * (w - inset))


def _framed(board: Board, symbol: Symbol, room: float, sizes: Sizes, value_beside: bool) -> Symbol:
    """A board in a frame, with the symbol and the value in a row beneath it, or in a column beside it."""
    small, medium, large = (52, 56, 76) if sizes.tight else (58, 70, 88)  # The player has a large board as well.
    area, size = (small if len(board.places) <= 9 else medium if len(board.places) <= 20 else large) ** 2, sizes.value
    scale = min((area / (board.width * board.height)) ** 0.5, 170 / max(board.width, board.height))
    w, h = board.width * scale / 2 + 3, board.height * scale / 2 + 3
    if value_beside:
        room = max(room, 1.4 * size)
        x = w + 8 + room / 2
        half, bottom, value_at, badge_at = w + 8 + room, h, (x, 0.48 * size), (x, -0.6 * size)
    else:
        half, row = max(w, room / 2 + 11), h + size / 2 + 5
        room, bottom, value_at, badge_at = 2 * half - 22, h + size + 5, (11, row), (-half + 10, row)
    outline = (Shape.rect(-w, -h, 2 * w, 2 * h, radius=5),)
    badge = tuple(shape.placed(*badge_at, 17 / symbol.width) for shape in symbol.outline)
    return Symbol(symbol.colour, outline, 2 * half, -h, bottom, value_at, room, badge, (3 - w, 3 - h, scale))
