"""A python-chess board. States are boards, and moves are the library's own, ready for `board.push`."""

from collections.abc import Mapping
from typing import Any, ClassVar

from ...core.board import Board, Point, Shape
from ...core.display import ShowsItself
from ...core.evaluation import Feature
from ...core.game import MAX, MIN, Player

MATE = 1000
WORTH = {1: 1, 2: 3, 3: 3, 4: 5, 5: 9}  # In pawns, by python-chess's piece types: pawn to queen.
SQUARES = [square ^ 56 for square in range(64)]  # In reading order. The library counts from a1.


def _mirrored(*half: Point) -> tuple[Point, ...]:
    return (*half, *((-x, y) for x, y in reversed(half)))


# Outlines in hundredths of a square. Unlike the chess glyphs, they need no font.
# fmt: off
OUTLINES = {
    "p": _mirrored((6, -24), (13, -16), (13, -6), (6, 2), (12, 24), (24, 30), (24, 38)),
    "n": ((-28, 38), (-20, 20), (-2, -2), (-24, 8), (-36, -4), (-14, -30), (-10, -42), (2, -32), (22, -20),
          (30, 6), (30, 38)),
    "b": _mirrored((0, -44), (16, -22), (19, -8), (9, 6), (12, 24), (28, 30), (28, 38)),
    "r": _mirrored((6, -34), (6, -24), (15, -24), (15, -34), (27, -34), (27, -12), (17, -6), (19, 24),
                   (30, 28), (30, 38)),
    "q": _mirrored((0, -42), (8, -6), (22, -36), (21, -2), (41, -24), (24, 22), (30, 38)),
    "k": _mirrored((5, -45), (5, -35), (15, -35), (15, -25), (5, -25), (5, -12), (28, -16), (36, -2),
                   (22, 22), (30, 38)),
}
# fmt: on


def _piece(letter: str) -> tuple[Shape, ...]:
    points = ((x / 100, y / 100) for x, y in OUTLINES[letter.lower()])
    fill, stroke, width = ("white", "black", 0.05) if letter.isupper() else ("black", "white", 0.02)
    return (Shape.polygon(*points, fill=fill, stroke=stroke, width=width),)


def material(board: Any) -> int:
    """White's pieces less Black's, in pawns."""
    count = board.pieces_mask
    return sum(w * (count(p, True).bit_count() - count(p, False).bit_count()) for p, w in WORTH.items())


class Chess(ShowsItself):
    """Chess. White is MAX, and mate is worth ±1000. States keep no history, so there is no draw by repetition."""

    name = "chess"
    player_names = ("White", "Black")
    needs_depth = True
    features: ClassVar[Mapping[str, Feature]] = {"material": material}
    weights: ClassVar[Mapping[str, float]] = {"material": 1}
    board = Board.grid(
        8,
        8,
        {letter: _piece(letter) for letter in "pnbrqkPNBRQK"},
        (
            Shape.rect(0, 0, 8, 8, "wood"),
            *(Shape.rect(x, y, 1, 1, "felt") for x in range(8) for y in range(8) if (x + y) % 2),
        ),
        lines=None,
    )
    coordinates = (
        *(Shape.label(x + 0.5, 8.3, file, 0.36, "muted") for x, file in enumerate("abcdefgh")),
        *(Shape.label(-0.3, y + 0.5, str(8 - y), 0.36, "muted") for y in range(8)),
    )

    def __init__(self, board: Any) -> None:
        self.initial = board.copy(stack=False)

    def to_move(self, state: Any) -> Player:
        return MAX if state.turn else MIN

    def actions(self, state: Any) -> tuple[Any, ...]:
        return tuple(state.legal_moves)

    def result(self, state: Any, move: Any) -> Any:
        after = state.copy(stack=False)
        after.push(move)
        return after

    def is_terminal(self, state: Any) -> bool:
        return state.outcome() is not None

    def utility(self, state: Any) -> int:
        return {True: MATE, False: -MATE, None: 0}[state.outcome().winner]

    def utility_range(self, state: Any) -> tuple[int, int]:
        return -MATE, MATE

    def noisy_moves(self, state: Any) -> tuple[Any, ...]:
        """The captures."""
        return tuple(filter(state.is_capture, state.legal_moves))

    def key(self, state: Any) -> Any:
        return state.epd()

    def picture(self, state: Any) -> str:
        return "".join(piece.symbol() if piece else "." for piece in map(state.piece_at, SQUARES))

    def text(self, state: Any) -> str:
        return str(state)

    def move_phrase(self, move: Any) -> str:
        return str(move)

    def move_place(self, state: Any, move: Any) -> tuple[int, int]:
        return SQUARES[move.from_square], SQUARES[move.to_square]

    def outcome(self, state: Any) -> str:
        return {MATE: "White wins", -MATE: "Black wins", 0: "a draw"}[self.utility(state)]
