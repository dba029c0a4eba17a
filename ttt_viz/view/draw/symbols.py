"""The symbol for each kind of node, such as MAX's triangle, and the sizes of writing.

The player is sent these symbols, so it draws them as the still pictures do.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from typing import NamedTuple

from ...core.board import Board, Point, Shape
from ...search.record.record import Record
from ...search.record.rows import CHANCE_NODE, KINDS, MAX_NODE, MIN_NODE, PLAYER_KINDS, PLAYER_NODES, TERMINAL
from .style import Style

NAME_GAP = 6  # Between a node and the name to its left.
CHARACTER = 0.66  # The width of a character, as a share of its height. No font is measured.
WIDE, NARROW = "≥≤−+∞≈=", " .,/()[]"  # Characters that are wider or narrower than that.
FIRST_IDEOGRAPH = "\u2e80"  # From here on come Chinese, Japanese, Korean and emoji, which are the widest.
# A probability stands in a *pill* over its node. In heights of the writing: the pill's height, the gap under it, and
# how much wider than their texts the pill and the move that is joined to it are.
PILL_HEIGHT, PILL_GAP, PILL_PADDING = 1.1, 0.15, 0.4
BOARD_PADDING = 3  # Between a board and its frame.

# The form of each kind of node, by Graphviz's name for it; and the forms that each of a style's `shapes` adds.
FORMS = {"terminal": "box", "evaluated": "hexagon", "solved": "cylinder", "hit": "parallelogram"}
FORMS |= dict.fromkeys(PLAYER_KINDS, "house")  # It points up, since every player maximises.
SHAPES = {
    "triangles": {"max": "triangle", "min": "invtriangle", "chance": "ellipse", "rule": "diamond"},
    "squares": {"max": "rectangle", "min": "ellipse", "chance": "diamond", "rule": "octagon"},
}


class Sizes(NamedTuple):
    """How tall the writing is, where a leaf's box is 44 tall."""

    value: float
    note: float  # Moves, names and counts.
    spoken: float  # Windows, and a move or a name while the caption speaks of it.
    tight: bool = False  # Whether to save room wherever possible.

    @property
    def level(self) -> float:
        """The size of the label that names a level's player."""
        return self.note + 2

    def times(self, factor: float) -> "Sizes":
        """These sizes, with all writing larger or smaller by a factor."""
        return Sizes(self.value * factor, self.note * factor, self.spoken * factor, self.tight)


PRINTED = Sizes(value=23, note=16, spoken=16)
PROJECTED = Sizes(value=27, note=21.6, spoken=27, tight=True)  # Where a note is 16 pixels, the rest is 20.
LEAST_WRITING = 16  # Pixels, in a player on a slide and in a still that a notebook shows.


def text_width(text: str, size: float) -> float:
    """About how wide `text` is, in writing that is `size` tall."""
    return sum(map(_relative_width, text)) * size * CHARACTER


def _relative_width(character: str) -> float:
    if character >= FIRST_IDEOGRAPH:
        return 1.55
    if character in WIDE:
        return 1.3
    return 0.6 if character in NARROW else 1


def bold_width(text: str, size: float) -> float:
    """The width of bold text. Its digits are a little wider than usual, which padding absorbs only for five."""
    return text_width(text, size) + 0.07 * size * max(0, len(text) - 5)


def pill_widths(move: str, chance: str, size: float) -> tuple[float, float]:
    """The width of the move to the left of a probability's pill, which may be 0, and that of the pill."""
    padding = PILL_PADDING * size
    return text_width(move, size) + padding if move else 0, text_width(chance, size) + padding


def fitted(text: str, room: float, size: float) -> float:
    """The size to write `text` in: `size`, or less if it would then be wider than `room`."""
    return min(size, room / max(1, text_width(text, 1)))


def kept_apart(wanted: Sequence[float], gap: float, start: float, end: float) -> list[float]:
    """Places for labels between `start` and `end`, near to the `wanted` ones but at least `gap` apart."""
    order = sorted(range(len(wanted)), key=lambda i: (wanted[i], -i))
    places, least, most = list(wanted), start + gap / 2, end - gap / 2
    for i in order:
        places[i] = max(places[i], least)
        least = places[i] + gap
    for i in reversed(order):
        places[i] = min(places[i], most)
        most = places[i] - gap
    return places


class BoardPlace(NamedTuple):
    """Where a board stands inside its symbol, and how much it is enlarged."""

    left: float
    top: float
    scale: float


@dataclass(frozen=True)
class Symbol:
    """How one kind of node is drawn around (0, 0). Edges meet it at `top` and `bottom`."""

    colour: str
    form: str
    outline: tuple[Shape, ...]
    width: float
    top: float
    bottom: float
    room: float  # How wide a value may be.
    value_at: Point = (0, 0)
    badge: tuple[Shape, ...] = ()  # A small copy of the plain symbol, shown with a board.
    board: BoardPlace | None = None
    name_at: Point = (0, 0)  # The right end of a name that stands beside the node.


def symbols(
    record: Record, style: Style, widths: Mapping[int, float], sizes: Sizes, values_beside: bool = False
) -> list[Symbol]:
    """A symbol for each kind of node in a search, and last one for stubs.

    With a board, each is a frame for the position, with the value beneath it or, if `values_beside`, to its right.
    `widths` has the width of the widest value of each kind, in writing of these `sizes`.
    """
    board, forms = record.appearance.board, FORMS | SHAPES[style.shapes]
    if record.summary.mover_signs and forms["min"] == "invtriangle":
        forms["min"] = "triangle"  # In negamax, both players maximise.
    rooms = [widths.get(kind, 0) for kind in range(len(KINDS))]
    if board is None:
        for alike in ((MAX_NODE, MIN_NODE), PLAYER_NODES):
            widest = max(rooms[kind] for kind in alike)
            for kind in alike:
                rooms[kind] = widest
        scale = max(1, sizes.value / 28)
        drawn = [_plain(name, forms[name], room, scale) for name, room in zip(KINDS, rooms, strict=True)]
    else:
        # One width for all, or it would tell what an unvisited node is going to be. A chance node's sums are longer.
        usual = max(room for kind, room in enumerate(rooms) if kind != CHANCE_NODE)
        badges = [_plain(name, forms[name], room=0, scale=1) for name in KINDS]
        drawn = [
            _framed(board, badge, max(usual, room), sizes, values_beside)
            for badge, room in zip(badges, rooms, strict=True)
        ]
        if forms["max"] == "rectangle":  # At the size of a badge, a finished game's box would pass for MAX's square.
            drawn[TERMINAL] = replace(drawn[TERMINAL], badge=())
    stub = _centred("ink", "box", _box(13, 11, radius=4), half_width=13, half_height=11, room=20)
    return [replace(symbol, name_at=_name_place(symbol)) for symbol in (*drawn, stub)]


def _name_place(symbol: Symbol) -> Point:
    if symbol.board:
        return frame_left(symbol) - NAME_GAP, 0
    if symbol.form.endswith("triangle"):  # In its empty corner.
        return -0.24 * symbol.width - NAME_GAP, -1.3 * symbol.value_at[1]
    return -symbol.width / 2 - NAME_GAP, 0


def frame_left(symbol: Symbol) -> float:
    """The x of the left side of the frame, in a symbol that has a board."""
    return symbol.outline[0].points[0][0]


def _box(half_width: float, half_height: float, radius: float) -> Shape:
    """A rounded rectangle around (0, 0)."""
    return Shape.rect(-half_width, -half_height, 2 * half_width, 2 * half_height, radius=radius)


def _centred(colour: str, form: str, *outline: Shape, half_width: float, half_height: float, room: float) -> Symbol:
    """A symbol that reaches as far up as down, with its value in the middle."""
    return Symbol(colour, form, outline, width=2 * half_width, top=-half_height, bottom=half_height, room=room)


def _plain(kind: str, form: str, room: float, scale: float) -> Symbol:
    """A symbol without a board, with at least this much room for its value. x and y are half its width and height."""
    if form.endswith("triangle"):
        up = scale if form == "triangle" else -scale
        x, tip, base = max(42 * scale, room / 1.2), -34 * up, 30 * up
        triangle = Shape.polygon((0, tip), (x, base), (-x, base))
        top, bottom = sorted((tip, base))
        return Symbol(kind, form, (triangle,), 2 * x, top=top, bottom=bottom, room=x * 1.2, value_at=(0, 13.5 * up))
    if form in ("ellipse", "rectangle", "octagon"):
        x = max(28 * scale, room / 2 + 5)
        largest = 38 if kind == "chance" else 56  # For a longer value, it is stretched.
        y = x if x <= largest * scale else 28 * scale
        return _centred(kind, form, _outline(form, x, y), half_width=x, half_height=y, room=2 * x - 10)
    if form == "diamond":
        x, y = max(40 * scale, room / 1.3), 32 * scale
        diamond = Shape.polygon((0, -y), (x, 0), (0, y), (-x, 0))
        return _centred(kind, form, diamond, half_width=x, half_height=y, room=1.3 * x)
    if form == "house":
        x, y = max(30 * scale, room / 2 + 7), 30 * scale
        house = Shape.polygon((0, -y), (x, -0.4 * y), (x, y), (-x, y), (-x, -0.4 * y))
        return Symbol(kind, form, (house,), 2 * x, top=-y, bottom=y, room=2 * x - 14, value_at=(0, 0.25 * y))
    return _leaf(form, room, scale)


def _outline(form: str, x: float, y: float) -> Shape:
    """A circle, a square or an octagon around (0, 0), stretched to reach `x` to each side and `y` up and down."""
    if form == "ellipse":
        return Shape.circle(0, 0, x) if x == y else _box(x, y, radius=y)
    if form == "rectangle":
        return _box(x, y, radius=0)
    corner = 0.55 * y
    right = [(x - corner, -y), (x, corner - y), (x, y - corner), (x - corner, y)]
    return Shape.polygon(*right, *((-across, -down) for across, down in right))


def _leaf(form: str, room: float, scale: float) -> Symbol:
    """The plain symbol of a node that is scored without looking at its children."""
    padding = 9 if form == "cylinder" else 6
    x, y = max(24 * scale, room / 2 + padding), 22 * scale
    room = 2 * (x - padding)
    if form == "hexagon":
        hexagon = Shape.polygon((-x - 5, 0), (-x + 4, -y), (x - 4, -y), (x + 5, 0), (x - 4, y), (-x + 4, y))
        return _centred("ink", form, hexagon, half_width=x + 5, half_height=y, room=room)
    if form == "parallelogram":
        parallelogram = Shape.polygon((-x + 3, -y), (x + 7, -y), (x - 3, y), (-x - 7, y))
        return _centred("chance", form, parallelogram, half_width=x + 7, half_height=y, room=room)
    box = _box(x, y, radius=6)
    if form == "cylinder":  # Our own pictures have a double box for it.
        return _centred("chance", form, box, _box(x - 4, y - 4, radius=3), half_width=x, half_height=y, room=room)
    return _centred("ink", form, box, half_width=x, half_height=y, room=room)


def _board_scale(board: Board, tight: bool) -> float:
    """How much to enlarge a board in a node. One with more places gets more room."""
    small, medium, large = (52, 56, 76) if tight else (58, 70, 88)  # The side of a square of the same area.
    side = small if len(board.places) <= 9 else medium if len(board.places) <= 20 else large
    return min(sqrt(side**2 / (board.width * board.height)), 170 / max(board.width, board.height))


def _framed(board: Board, plain: Symbol, room: float, sizes: Sizes, value_beside: bool) -> Symbol:
    """A board in a frame, with the `plain` symbol as a badge, and the value. They are beneath it or beside it."""
    scale, size = _board_scale(board, sizes.tight), sizes.value
    right, foot = board.width * scale / 2 + BOARD_PADDING, board.height * scale / 2 + BOARD_PADDING  # Of the frame.
    if value_beside:
        room = max(room, 1.4 * size)
        half_width, bottom = right + 8 + room, foot
        column = right + 8 + room / 2
        value_at, badge_at = (column, 0.48 * size), (column, -0.6 * size)
    else:
        half_width, bottom = max(right, room / 2 + 11), foot + size + 5
        room = 2 * half_width - 22
        row = foot + size / 2 + 5
        value_at, badge_at = (11, row), (-half_width + 10, row)
    return Symbol(
        plain.colour,
        plain.form,
        outline=(_box(right, foot, radius=5),),
        width=2 * half_width,
        top=-foot,
        bottom=bottom,
        room=room,
        value_at=value_at,
        badge=tuple(shape.placed(*badge_at, scale=17 / plain.width) for shape in plain.outline),
        board=BoardPlace(left=BOARD_PADDING - right, top=BOARD_PADDING - foot, scale=scale),
    )
