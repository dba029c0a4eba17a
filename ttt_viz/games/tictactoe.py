"""Tic-tac-toe. X is MAX and moves first. The squares are

    1 2 3
    4 5 6
    7 8 9

A *bitboard* is a set of squares, as nine bits. A state is two of them: X's squares, and O's.
"""

from collections.abc import Mapping
from functools import cache, total_ordering
from typing import ClassVar

from ..core.board import Board, Shape
from ..core.display import ShowsItself
from ..core.evaluation import Feature
from ..core.game import MAX, MIN, Player
from ..core.text import brief
from .grids import grid_text, rows_of, typed_rows

SQUARES = range(1, 10)
BIT = {square: 1 << square - 1 for square in SQUARES}


def bitboard(*squares: int) -> int:
    """The set of these squares."""
    return sum(BIT[square] for square in squares)


FULL = bitboard(*SQUARES)
ROWS = ((1, 2, 3), (4, 5, 6), (7, 8, 9))
LINES = [bitboard(*line) for line in (*ROWS, *zip(*ROWS, strict=True), (1, 5, 9), (3, 5, 7))]

# Where each square goes in a quarter turn, and in a mirror.
TURN, MIRROR = (3, 6, 9, 2, 5, 8, 1, 4, 7), (3, 2, 1, 6, 5, 4, 9, 8, 7)


@cache
def has_line(squares: int) -> bool:
    """Whether the squares include three in a row."""
    return any(squares & line == line for line in LINES)


@cache
def unblocked(squares: int) -> int:
    """How many lines one player's squares leave to the other player."""
    return sum(not squares & line for line in LINES)


@cache
def moved(squares: int, to: tuple[int, ...]) -> int:
    """The squares, turned or mirrored."""
    return bitboard(*(to[square - 1] for square in SQUARES if squares & BIT[square]))


@total_ordering
class Marks:
    """A state: the bitboards `x` and `o`, and what the rules say of them. Get one from `marks`."""

    __slots__ = ("after", "free", "is_decided", "is_over", "o", "player", "score", "x")

    def __init__(self, x: int, o: int) -> None:
        self.x, self.o = x, o
        self.player = MAX if x.bit_count() == o.bit_count() else MIN
        self.free = tuple(square for square in SQUARES if not (x | o) & BIT[square])
        self.score = 1 if has_line(x) else -1 if has_line(o) else 0
        self.is_over = self.score != 0 or not self.free
        self.is_decided = self.is_over or not (unblocked(x) or unblocked(o))  # Over, or certain to be a draw.
        self.after: dict[int, Marks] = {}  # The moves that have been made from here, and where they lead.

    def play(self, square: int) -> "Marks":
        """The state after the player to move takes a free square."""
        x, o, mark = self.x, self.o, BIT[square]
        return marks(x | mark, o) if self.player is MAX else marks(x, o | mark)

    def __lt__(self, other: "Marks") -> bool:
        return (self.x, self.o) < (other.x, other.o)  # So that max((value, state), ...) can break a tie.

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        return marks, (self.x, self.o)  # So that a copy of a state is the state itself.

    def __repr__(self) -> str:
        return f"marks(x={self.x:#011b}, o={self.o:#011b})"


@cache
def marks(x: int, o: int) -> Marks:
    """The state with these bitboards. A search meets the same 5,478 half a million times, so each is made once."""
    return Marks(x, o)


def open_lines(state: Marks) -> int:
    """The lines that X can still complete, less those that O can."""
    return unblocked(state.o) - unblocked(state.x)


class TicTacToe(ShowsItself):
    """Tic-tac-toe from any legal `position`, such as "X.O/.X./...". X winning is worth 1, and O winning −1.

    With `early_draw`, the game ends as soon as every line holds both an X and an O.
    """

    name = "tic-tac-toe"
    player_names = ("X", "O")
    features: ClassVar[Mapping[str, Feature]] = {"open lines": open_lines}
    weights: ClassVar[Mapping[str, float]] = {"open lines": 0.1}  # Eight lines are still less than a win.
    board = Board.grid(
        3,
        3,
        {
            "X": (
                Shape.line((-0.26, -0.26), (0.26, 0.26), stroke="max", width=0.15),
                Shape.line((-0.26, 0.26), (0.26, -0.26), stroke="max", width=0.15),
            ),
            "O": (Shape.circle(0, 0, 0.28, stroke="min", width=0.14),),
        },
        in_a_row=3,
    )
    coordinates = tuple(
        Shape.label(x - 0.4, y - 0.38, str(square), 0.16, "muted") for square, (x, y) in enumerate(board.places, 1)
    )

    def __init__(self, position: str = "." * 9, *, early_draw: bool = False) -> None:
        self.initial = _read(position)
        self.early_draw = early_draw

    def to_move(self, state: Marks) -> Player:
        return state.player

    def actions(self, state: Marks) -> tuple[int, ...]:
        return state.free

    def result(self, state: Marks, move: int) -> Marks:
        try:
            return state.after[move]
        except (KeyError, TypeError):
            pass
        if state.is_over:
            raise ValueError(f"the game is over ({self.outcome(state)}).")
        if move not in state.free:
            cause = f"square {move} is taken" if move in SQUARES else f"{brief(move)} is not a square"
            raise ValueError(f"{cause}. The free squares are {list(state.free)}.")
        return state.after.setdefault(move, state.play(move))

    def is_terminal(self, state: Marks) -> bool:
        return state.is_over or (state.is_decided and self.early_draw)

    def utility(self, state: Marks) -> int:
        return state.score

    def utility_range(self, state: Marks) -> tuple[int, int]:
        return -1, 1

    def noisy_moves(self, state: Marks) -> tuple[int, ...]:
        """The squares that complete a line or block one."""
        x, o = state.x, state.o
        return tuple(square for square in state.free if has_line(x | BIT[square]) or has_line(o | BIT[square]))

    def key(self, state: Marks) -> Marks:
        return state

    def symmetry_key(self, state: Marks) -> tuple[int, int]:
        """The least of the state's four rotations and their mirror images."""
        x, o = state.x, state.o
        images: list[tuple[int, int]] = []
        for _ in range(4):
            x, o = moved(x, TURN), moved(o, TURN)
            images += (x, o), (moved(x, MIRROR), moved(o, MIRROR))
        return min(images)

    def picture(self, state: Marks) -> str:
        x, o = state.x, state.o
        return "".join("X" if x & bit else "O" if o & bit else "." for bit in BIT.values())

    def text(self, state: Marks) -> str:
        return grid_text(self.picture(state), 3)

    def move_phrase(self, move: int) -> str:
        return f"square {move}"

    def move_place(self, state: Marks, move: int) -> int:
        return move - 1

    def outcome(self, state: Marks) -> str:
        return {1: "X wins", -1: "O wins", 0: "a draw"}[state.score]

    def __repr__(self) -> str:
        position = "/".join(rows_of(self.picture(self.initial), 3))
        return f"TicTacToe({position!r}{', early_draw=True' if self.early_draw else ''})"


def _read(position: str) -> Marks:
    """The state that `position` describes, if a game can reach it."""
    example = 'Write three rows of X, O and ".", such as "X.O/.X./...".'
    rows = typed_rows(position, example)
    cells = "".join(rows)
    for square, cell in enumerate(cells, 1):
        if cell not in "XO.-_":
            raise ValueError(f"{cell!r} in square {square} is not a mark. {example}")
    if [len(row) for row in rows] not in ([9], [3, 3, 3]):
        sizes = " + ".join(str(len(row)) for row in rows) or "0"
        raise ValueError(f"{brief(position)} has {sizes} squares, not 3 + 3 + 3. {example}")
    x, o = (bitboard(*(square for square in SQUARES if cells[square - 1] == mark)) for mark in "XO")
    lead = x.bit_count() - o.bit_count()
    if lead not in (0, 1):
        why = f"X has {x.bit_count()} marks and O has {o.bit_count()}, but X moves first and they take turns"
    elif has_line(x) and has_line(o):
        why = "both X and O have three in a row, but the game ends at the first"
    elif (has_line(x) and lead == 0) or (has_line(o) and lead == 1):
        why = "O has moved after X won" if has_line(x) else "X has moved after O won"
    else:
        return marks(x, o)
    raise ValueError(f"{position!r} is impossible: {why}. Add or remove a mark.")
