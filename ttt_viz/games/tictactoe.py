"""Tic-tac-toe. X is MAX, and usually moves first. The squares are

    1 2 3
    4 5 6
    7 8 9

A *bitboard* is a set of squares, as nine bits. A state is X's bitboard, O's bitboard, and whose turn it is.
"""

from collections.abc import Mapping
from functools import cache, total_ordering
from typing import ClassVar

from ..core.board import Board, Shape
from ..core.display import ShowsItself
from ..core.evaluation import Feature
from ..core.game import MAX, MIN, Player
from ..core.text import brief, count
from .grids import grid_text, rows_of, split_turn, typed_rows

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
    """A state: the bitboards `x` and `o`, the `player` to move, and what the rules say of them. `marks` makes one."""

    __slots__ = ("after", "free", "is_decided", "is_over", "o", "player", "score", "x")

    def __init__(self, x: int, o: int, player: Player) -> None:
        self.x, self.o, self.player = x, o, player
        self.free = tuple(square for square in SQUARES if not (x | o) & BIT[square])
        self.score = 1 if has_line(x) else -1 if has_line(o) else 0
        self.is_over = self.score != 0 or not self.free
        self.is_decided = self.is_over or not (unblocked(x) or unblocked(o))  # Over, or certain to be a draw.
        self.after: dict[int, Marks] = {}  # The moves that have been made from here, and where they lead.

    def play(self, square: int) -> "Marks":
        """The state after the player to move takes a free square."""
        x, o, mark = self.x, self.o, BIT[square]
        return marks(x | mark, o, MIN) if self.player is MAX else marks(x, o | mark, MAX)

    def __lt__(self, other: "Marks") -> bool:
        return (self.x, self.o) < (other.x, other.o)  # So that max((value, state), ...) can break a tie.

    def __reduce__(self) -> tuple[object, tuple[int, int, Player]]:
        return marks, (self.x, self.o, self.player)  # So that a copy of a state is the state itself.

    def __repr__(self) -> str:
        return f"marks(x={self.x:#011b}, o={self.o:#011b}, player={self.player})"


@cache
def marks(x: int, o: int, player: Player) -> Marks:
    """The state with these parts. A search meets the same 5,478 half a million times, so each is made once."""
    return Marks(x, o, player)


def usual_turn(x: int, o: int) -> Player:
    """Who is to move if nobody says: the player with fewer marks, or X if they have equally many."""
    return MIN if x.bit_count() > o.bit_count() else MAX


def open_lines(state: Marks) -> int:
    """The lines that X can still complete, less those that O can."""
    return unblocked(state.o) - unblocked(state.x)


class TicTacToe(ShowsItself):
    """Tic-tac-toe from any legal `position`, such as "X.O/.X./...". X winning is worth 1, and O winning −1.

    The player with fewer marks is to move. If they have equally many it is X, unless `to_move` is "O" or the position
    ends in ":O". With `early_draw`, the game ends as soon as every line holds both an X and an O.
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

    def __init__(
        self, position: str = "." * 9, to_move: str | Player | None = None, *, early_draw: bool = False
    ) -> None:
        position, player = split_turn(position, to_move, self.player_names)
        self.initial = _read(position, player)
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

    def symmetry_key(self, state: Marks) -> tuple[tuple[int, int], bool]:
        """The least of the state's four rotations and their mirror images, and whether X is to move."""
        x, o = state.x, state.o
        images: list[tuple[int, int]] = []
        for _ in range(4):
            x, o = moved(x, TURN), moved(o, TURN)
            images += (x, o), (moved(x, MIRROR), moved(o, MIRROR))
        return min(images), state.player is MAX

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

    def position(self, state: Marks) -> str:
        """The state as it is typed: "X.O/.X./...", with ":O" at the end if the marks do not show that O is to move."""
        rows = "/".join(rows_of(self.picture(state), 3))
        return rows if state.player is usual_turn(state.x, state.o) else f"{rows}:O"

    def __repr__(self) -> str:
        return f"TicTacToe({self.position(self.initial)!r}{', early_draw=True' if self.early_draw else ''})"


def _read(position: str, player: Player | None) -> Marks:
    """The state that `position` describes, with this player to move, if a game can reach it."""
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
    state = marks(x, o, player or usual_turn(x, o))
    if why := _why_impossible(state):
        raise ValueError(f"{position!r} is impossible: {why}")
    return state


def _why_impossible(state: Marks) -> str:
    """Why no game reaches the state, whoever began, and what to change. It is empty if some game does."""
    mover, other = ("X", "O") if state.player is MAX else ("O", "X")
    mine, theirs = (state.x, state.o) if state.player is MAX else (state.o, state.x)
    lead = mine.bit_count() - theirs.bit_count()
    counts = f"X has {count(state.x.bit_count(), 'mark')} and O has {state.o.bit_count()}"
    if abs(lead) > 1:
        return f"{counts}, but they take turns. Add or remove a mark."
    if lead == 1:
        return f"{counts}, so it cannot be {mover}'s turn. Give the move to {other}, or add or remove a mark."
    if has_line(mine) and has_line(theirs):
        return "both X and O have three in a row, but the game ends at the first. Remove a mark."
    if has_line(mine):
        remedy = f", or give the move to {other}" if lead == 0 else ""
        return f"{other} has moved after {mover} won. Remove a mark{remedy}."
    return ""
