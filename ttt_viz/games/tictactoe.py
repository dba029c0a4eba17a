"""Tic-tac-toe. X is MAX and moves first. The squares are

    1 2 3
    4 5 6
    7 8 9

A *board* is nine bits, one for each square that a player holds. A *position* is X's board and O's, and a state
is a position's number. There are only 512 boards and 5,478 positions, so tables answer every question.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import ClassVar

from ..core.board import Board, Shape
from ..core.evaluation import Feature
from ..core.game import MAX, MIN, Player
from ..core.text import brief
from .grids import rows_of, typed_rows

SQUARES = range(1, 10)
FULL = 0b111_111_111
BOARDS = range(FULL + 1)


def _board(*squares: int) -> int:
    return sum(1 << square - 1 for square in squares)


ROWS = ((1, 2, 3), (4, 5, 6), (7, 8, 9))
LINES = [_board(*line) for line in (*ROWS, *zip(*ROWS, strict=True), (1, 5, 9), (3, 5, 7))]

HELD = [tuple(square for square in SQUARES if board >> square - 1 & 1) for board in BOARDS]
FREE = HELD[::-1]
WON = [any(board & line == line for line in LINES) for board in BOARDS]
UNBLOCKED = [sum(not board & line for line in LINES) for board in BOARDS]  # Lines left to the other player.
TURN = [MIN if board.bit_count() % 2 else MAX for board in BOARDS]

_TURNED, _MIRRORED = (3, 6, 9, 2, 5, 8, 1, 4, 7), (3, 2, 1, 6, 5, 4, 9, 8, 7)
TURNED = [_board(*(_TURNED[square - 1] for square in squares)) for squares in HELD]
MIRRORED = [_board(*(_MIRRORED[square - 1] for square in squares)) for squares in HELD]


# A search meets the same few states half a million times, so these lists hold the answers for each.
POSITIONS: list[tuple[int, int]] = []  # X's board and O's.
TO_MOVE: list[Player] = []
ACTIONS: list[tuple[int, ...]] = []
SUCCESSORS: list[dict[int, int]] = []
UTILITY: list[int] = []
OVER: list[bool] = []
DECIDED: list[bool] = []  # Over, or no line can be won any more.


@cache
def _states() -> dict[tuple[int, int], int]:
    """Number every position that a game can reach, and fill in the lists above."""
    positions, states, answers = [(0, 0)], {(0, 0): 0}, []
    for x, o in positions:  # It grows as new positions are found.
        over, successors = WON[x] or WON[o] or x | o == FULL, {}
        for square in () if over else FREE[x | o]:
            mark = 1 << square - 1
            position = (x | mark, o) if TURN[x | o] is MAX else (x, o | mark)
            if position not in states:
                states[position] = len(positions)
                positions.append(position)
            successors[square] = states[position]
        blocked = not (UNBLOCKED[x] or UNBLOCKED[o])
        answers.append((TURN[x | o], FREE[x | o], successors, WON[x] - WON[o], over, over or blocked))
    POSITIONS[:] = positions
    TO_MOVE[:], ACTIONS[:], SUCCESSORS[:], UTILITY[:], OVER[:], DECIDED[:] = zip(*answers, strict=True)
    return states


def open_lines(state: int) -> int:
    """The lines that X can still complete, less those that O can."""
    x, o = POSITIONS[state]
    return UNBLOCKED[o] - UNBLOCKED[x]


class TicTacToe:
    """Tic-tac-toe from any legal position, such as "X.O/.X./...". X winning is worth 1, and O winning −1.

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
    )
    coordinates = tuple(
        Shape.label(x - 0.4, y - 0.38, str(square), 0.16, "muted") for square, (x, y) in enumerate(board.places, 1)
    )

    def __init__(self, position: str = "." * 9, *, early_draw: bool = False) -> None:
        self.initial = _read(position)
        self.early_draw = early_draw

    # Looking a state up takes a third of the time of calling a method.
    to_move = TO_MOVE.__getitem__
    actions = ACTIONS.__getitem__
    utility = UTILITY.__getitem__

    @property
    def is_terminal(self) -> Callable[[int], bool]:
        return (DECIDED if self.early_draw else OVER).__getitem__

    @staticmethod
    def result(state: int, move: int) -> int:
        try:
            return SUCCESSORS[state][move]
        except (KeyError, TypeError):
            if OVER[state]:
                raise ValueError(f"the game is over ({TicTacToe.outcome(state)}).") from None
            cause = f"square {move} is taken" if move in SQUARES else f"{brief(move)} is not a square"
            raise ValueError(f"{cause}. The free squares are {list(ACTIONS[state])}.") from None

    def noisy_moves(self, state: int) -> tuple[int, ...]:
        """The squares that complete a line or block one."""
        x, o = POSITIONS[state]
        return tuple(square for square in FREE[x | o] if WON[x | _board(square)] or WON[o | _board(square)])

    def key(self, state: int) -> int:
        return state

    def symmetry_key(self, state: int) -> int:
        """The least of the state's four rotations and their mirror images."""
        x, o = POSITIONS[state]
        images: list[int] = []
        for _ in range(4):
            x, o = TURNED[x], TURNED[o]
            images += (x | o << 9, MIRRORED[x] | MIRRORED[o] << 9)
        return min(images)

    def picture(self, state: int) -> str:
        x, o = POSITIONS[state]
        return "".join("X" if x >> i & 1 else "O" if o >> i & 1 else "." for i in range(9))

    def text(self, state: int) -> str:
        return "\n".join(" ".join(row) for row in rows_of(self.picture(state), 3))

    def move_phrase(self, move: int) -> str:
        return f"square {move}"

    def move_place(self, state: int, move: int) -> int:
        return move - 1

    @staticmethod
    def outcome(state: int) -> str:
        return {1: "X wins", -1: "O wins", 0: "a draw"}[UTILITY[state]]

    def __repr__(self) -> str:
        position = "/".join(rows_of(self.picture(self.initial), 3))
        return f"TicTacToe({position!r}{', early_draw=True' if self.early_draw else ''})"


def _read(position: str) -> int:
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
    x, o = (_board(*(square for square in SQUARES if cells[square - 1] == mark)) for mark in "XO")
    lead = x.bit_count() - o.bit_count()
    if lead not in (0, 1):
        why = f"X has {x.bit_count()} marks and O has {o.bit_count()}, but X moves first and they take turns"
    elif WON[x] and WON[o]:
        why = "both X and O have three in a row, but the game ends at the first"
    elif (WON[x] and lead == 0) or (WON[o] and lead == 1):
        why = "O has moved after X won" if WON[x] else "X has moved after O won"
    else:
        return _states()[x, o]
    raise ValueError(f"{position!r} is impossible: {why}. Add or remove a mark.")
