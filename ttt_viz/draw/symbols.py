"""The lecture's symbols, and how large things are. The player is sent these, so both draw alike."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..core.board import Board, Shape
from ..record.rows import KINDS, MAX_NODE, MIN_NODE
from .vertices import STUB

VALUE_SIZE = 23
NOTE_SIZE = 16  # Moves, names and windows.
NAME_GAP = 6  # Between a node and the name to its left.
CHARACTER = 0.66  # The width of a character, as a share of its height. No font is measured.
VALUE_ROW = 28  # Under a board.


def text_width(text: str, size: float) -> float:
    """About how wide `text` is."""
    return (
        (len(text) + 0.3 * sum(character in "≥≤−+∞≈" or character > "\u2e7f" for character in text)) * size * CHARACTER
    )


def fitted(text: str, room: float) -> float:
    """The size at which a value fits in `room`."""
    return min(VALUE_SIZE, room / max(1, text_width(text, 1)))


@dataclass(frozen=True)
class Symbol:
    """How one kind of node is drawn around (0, 0). Edges meet it at `top` and `bottom`."""

    colour: str
    outline: tuple[Shape, ...]
    width: float
    top: float
    bottom: float
    value_at: tuple[float, float]
    room: float  # For the value.
    badge: tuple[Shape, ...] = ()  # A small copy of the symbol, shown with a board.
    board: tuple[float, float, float] | None = None  # Its left, its top, and its scale.


def symbols(board: Board | None, characters: Mapping[int, int], values_beside: bool = False) -> list[Symbol]:
    """A symbol for each kind of node, and one for stubs. `characters` is the longest value of each kind."""
    lengths = [min(characters.get(kind, 0), 7) for kind in range(STUB)]
    stub = Symbol("ink", (Shape.rect(-13, -11, 26, 22, radius=4),), 26, -11, 11, (0, 0), 20)
    if board is None:
        lengths[MAX_NODE] = lengths[MIN_NODE] = max(lengths[MAX_NODE], lengths[MIN_NODE])
        return [*(_plain(name, max(0, n - 2) * 9) for name, n in zip(KINDS, lengths, strict=True)), stub]
    return [*(_framed(board, _plain(name, 0), max(lengths), values_beside) for name in KINDS), stub]


def _plain(kind: str, extra: float) -> Symbol:
    t, r, w, h = 42 + extra * 0.7, 28 + extra * 0.4, 24 + extra / 2, 22
    box = Shape.rect(-w, -h, 2 * w, 2 * h, radius=6)
    hexagon = Shape.polygon((-w - 5, 0), (-w + 6, -h), (w - 6, -h), (w + 5, 0), (w - 6, h), (-w + 6, h))
    inner = Shape.rect(-w + 4, -h + 4, 2 * w - 8, 2 * h - 8, radius=3)
    slanted = Shape.polygon((-w + 3, -h), (w + 7, -h), (w - 3, h), (-w - 7, h))
    return {
        "max": Symbol("max", (Shape.polygon((0, -34), (t, 30), (-t, 30)),), 2 * t, -34, 30, (0, 14), t * 1.2),
        "min": Symbol("min", (Shape.polygon((-t, -30), (t, -30), (0, 34)),), 2 * t, -30, 34, (0, -13), t * 1.2),
        "chance": Symbol("chance", (Shape.circle(0, 0, r),), 2 * r, -r, r, (0, 0), 2 * r - 10),
        "terminal": Symbol("ink", (box,), 2 * w, -h, h, (0, 0), 2 * w - 8),
        "evaluated": Symbol("ink", (hexagon,), 2 * w + 10, -h, h, (0, 0), 2 * w - 8),
        "solved": Symbol("chance", (box, inner), 2 * w, -h, h, (0, 0), 2 * w - 14),
        "hit": Symbol("chance", (slanted,), 2 * w + 14, -h, h, (0, 0), 2 * w - 8),
    }[kind]


def _framed(board: Board, symbol: Symbol, characters: int, value_beside: bool) -> Symbol:
    """A board in a frame, with the symbol and the value in a row beneath it, or in a column beside it."""
    area = 58**2 if len(board.places) <= 9 else 70**2 if len(board.places) <= 20 else 88**2
    scale = min((area / (board.width * board.height)) ** 0.5, 170 / max(board.width, board.height))
    w, h = board.width * scale / 2 + 3, board.height * scale / 2 + 3
    if value_beside:
        room = 8 + max(2, characters) * 15.0
        half, bottom, value_at, badge_at = w + 5 + room, h, (w + 7 + room / 2, 11.0), (w + 7 + room / 2, -14.0)
    else:
        half, row = max(w, 13 + characters * 7), h + VALUE_ROW / 2 + 2
        room, bottom, value_at, badge_at = 2 * half - 20, h + VALUE_ROW, (10, row), (-half + 10, row)
    outline = (Shape.rect(-w, -h, 2 * w, 2 * h, radius=5),)
    badge = tuple(shape.placed(*badge_at, 17 / symbol.width) for shape in symbol.outline)
    return Symbol(symbol.colour, outline, 2 * half, -h, bottom, value_at, room, badge, (3 - w, 3 - h, scale))
