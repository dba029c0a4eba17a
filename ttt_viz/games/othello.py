"""Othello. Black (X) is MAX and moves first. Squares have names such as "d3"; "a1" is at the top left.

A state is (Black's board, White's board, whether Black is to move). A *board* is an int that lists every
row, column and diagonal twice, once in each direction, with a spare bit after each. So a square has eight
bits, and a step in any direction is a shift by one. Adding 1 at the start of a run of discs carries to
the square just past its end, so one addition follows every run on the board in all eight directions.
"""

from collections.abc import Mapping
from functools import cached_property
from math import isqrt
from operator import itemgetter

from ..core.board import Board, Shape
from ..core.display import ShowsItself
from ..core.errors import InputError, Option
from ..core.evaluation import Feature
from ..core.game import MAX, MIN, Player
from ..core.text import brief, count, either
from .grids import ray, rows_of, split_turn, typed_rows

OthelloState = tuple[int, int, bool]
PASS = "pass"
SIZES = (4, 6, 8)
COLUMNS = "abcdefgh"
DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
# A square's worth, by its distances from the two nearest edges. Squares next to a corner let the opponent take it.
WORTH = {(0, 0): 10, (0, 1): -2, (1, 1): -5, (0, 2): 1, (0, 3): 1}
DISCS = {
    "X": (Shape.circle(0, 0, 0.42, fill="black"),),
    "O": (Shape.circle(0, 0, 0.4, fill="white", stroke="black", width=0.05),),
}


class Othello(ShowsItself):
    """Othello on 8×8, 6×6 or 4×4 squares, from the start or from any `position`: rows of X, O and - or ".".

    A player with no move must "pass", and the game ends when neither can move. It is worth Black's discs
    less White's, with the empty squares going to the winner.

    Black is to move, unless `to_move` is "O" or the position ends in ":O". `size` is 8 unless it is given, or
    `position` shows it.
    """

    name = "Othello"
    player_names = ("Black", "White")

    def __init__(
        self, position: str | None = None, to_move: str | Player | None = None, size: int | None = None
    ) -> None:
        if size is not None and size not in SIZES:
            raise ValueError(f"size must be {either(SIZES)}, not {brief(size)}.")
        position, mover = split_turn(position, to_move, self.player_names)
        rows = _opening(int(size or 8)) if position is None else _read(position, size)
        self.size = len(rows)
        self._make_tables(self.size)
        cells = list(zip("".join(rows), self._bits.values(), strict=True))
        black, white = (sum(bits for cell, bits in cells if cell == disc) for disc in "XO")
        self.initial: OthelloState = (black, white, mover is not MIN)
        felt = Shape.rect(0, 0, self.size, self.size, fill="felt", radius=0.12)
        lines = Board.grid(self.size, self.size, {}).background
        thin = (Shape.line(*line.points, stroke="black", width=0.025) for line in lines)
        self.board = Board.grid(self.size, self.size, DISCS, (felt, *thin), lines=None)
        self.coordinates = (
            *(Shape.label(i + 0.5, -0.25, COLUMNS[i], 0.34, "muted") for i in range(self.size)),
            *(Shape.label(-0.25, i + 0.5, str(i + 1), 0.34, "muted") for i in range(self.size)),
        )
        self.features: Mapping[str, Feature] = {
            "discs": self._discs,
            "mobility": self._mobility,
            "corners": self._corner_lead,
            "squares": self._square_worth,
        }
        # Until the very end, a lead in discs says little about who will win.
        self.weights = {"discs": 0, "mobility": 1, "corners": self.size - 2, "squares": 0.2}

    def _make_tables(self, size: int) -> None:
        points = {(x, y): y * size + x for y in range(size) for x in range(size)}
        self._square_at = [-1]  # For each bit, counted from 1, the index of its square; -1 if it is spare.
        for dx, dy in DIRECTIONS:
            for x, y in points:
                if (x - dx, y - dy) not in points:
                    self._square_at += (*(points[point] for point in ray((x, y), (dx, dy), size, size)), -1)
        self._names = [f"{COLUMNS[x]}{y + 1}" for x, y in points]
        self._bits = dict.fromkeys(self._names, 0)  # For each square, its eight bits.
        for bit, square in enumerate(self._square_at):
            if square >= 0:
                self._bits[self._names[square]] |= 1 << bit - 1
        self._squares = sum(self._bits.values())
        self._others = [self._squares ^ bits for bits in self._bits.values()]
        # For each move: its square, its neighbours, and the flips that have been worked out so far.
        self._moves: dict[str, tuple[int, int, dict[int, int]]] = {
            name: (bits, bits << 1, {}) for name, bits in self._bits.items()
        }
        self._worth = dict.fromkeys(WORTH.values(), 0)  # For each worth, the squares that have it.
        for (x, y), bits in zip(points, self._bits.values(), strict=True):
            near, far = sorted((min(x, size - 1 - x), min(y, size - 1 - y)))
            if (near, far) in WORTH:
                self._worth[WORTH[near, far]] |= bits
        self._corners = self._worth[WORTH[0, 0]]

    @cached_property
    def needs_depth(self) -> bool:
        """Whether a trial game lasts 28 plies. Empty squares are no guide: a sparse position may end at once."""
        state = self.initial
        for _ in range(28):
            if self.is_terminal(state):
                return False
            state = self.result(state, self.actions(state)[0])
        return True

    def _playable(self, mine: int, theirs: int) -> int:
        """The empty squares at the far end of a run of their discs that starts beside one of mine."""
        return theirs + (mine << 1 & theirs) & (self._squares ^ mine ^ theirs)

    def _named(self, board: int) -> tuple[str, ...]:
        """The squares that have any bit on the board, in reading order."""
        square_at, others, names = self._square_at, self._others, self._names
        found: list[int] = []
        while board:
            square = square_at[board.bit_length()]
            found.append(square)
            board &= others[square]
        found.sort()
        return itemgetter(*found)(names) if len(found) > 1 else tuple([names[square] for square in found])

    def to_move(self, state: OthelloState) -> Player:
        return MAX if state[2] else MIN

    def actions(self, state: OthelloState) -> tuple[str, ...]:
        black, white, blacks_turn = state
        mine, theirs = (black, white) if blacks_turn else (white, black)
        return self._named(self._playable(mine, theirs)) or ((PASS,) if self._playable(theirs, mine) else ())

    def result(self, state: OthelloState, move: str) -> OthelloState:
        black, white, blacks_turn = state
        mine, theirs = (black, white) if blacks_turn else (white, black)
        try:
            square, neighbours, flips = self._moves[move]
        except (KeyError, TypeError):
            if move == PASS and self.actions(state) == (PASS,):
                return black, white, not blacks_turn
            raise self._refusal(state, move) from None
        anchors = theirs + (neighbours & theirs) & mine  # My discs at the far end of a run of theirs.
        flipped = flips.get(anchors) or flips.setdefault(anchors, self._between(square, anchors))
        if not flipped or square & (black | white):
            raise self._refusal(state, move)
        if blacks_turn:
            return black | flipped | square, white ^ flipped, False
        return black ^ flipped, white | flipped | square, True

    def _between(self, square: int, anchors: int) -> int:
        """The squares between a move and its anchors. There are few cases, and `_moves` caches them."""
        runs = 0
        while anchors := anchors >> 1 & ~square:
            runs |= anchors
        return sum(self._bits[name] for name in self._named(runs))

    def _refusal(self, state: OthelloState, move: str) -> ValueError:
        if self.is_terminal(state):
            return ValueError(f"the game is over, so {brief(move)} cannot be played.")
        if move == PASS:
            cause = "only a player with no move may pass"
        elif move not in self._names:
            cause = f"{brief(move)} is not a square"
        else:
            cause = f"{move} is taken" if self._bits[move] & (state[0] | state[1]) else f"{move} flips no disc"
        return ValueError(f"{cause}. The legal moves are {list(self.actions(state))}.")

    def is_terminal(self, state: OthelloState) -> bool:
        black, white, _ = state
        # _playable(black, white), inlined for speed: this runs at every node, and Black nearly always has a move.
        if white + (black << 1 & white) & (self._squares ^ black ^ white):
            return False
        return not self._playable(white, black)

    def utility(self, state: OthelloState) -> int:
        lead, empty = self._discs(state), _count(self._squares ^ state[0] ^ state[1])
        return lead + empty if lead > 0 else lead - empty if lead < 0 else 0

    def utility_range(self, state: OthelloState) -> tuple[int, int]:
        return -(self.size**2), self.size**2

    def _discs(self, state: OthelloState) -> int:
        return _lead(state, self._squares)

    def _mobility(self, state: OthelloState) -> int:
        black, white, _ = state
        return len(self._named(self._playable(black, white))) - len(self._named(self._playable(white, black)))

    def _corner_lead(self, state: OthelloState) -> int:
        return _lead(state, self._corners)

    def _square_worth(self, state: OthelloState) -> int:
        return sum(worth * _lead(state, squares) for worth, squares in self._worth.items())

    def noisy_moves(self, state: OthelloState) -> tuple[str, ...]:
        """The moves that take a corner."""
        black, white, blacks_turn = state
        mine, theirs = (black, white) if blacks_turn else (white, black)
        return self._named(self._playable(mine, theirs) & self._corners)

    def key(self, state: OthelloState) -> OthelloState:
        return state

    def symmetry_key(self, state: OthelloState) -> tuple[str, bool]:
        """The least of the picture's four rotations and their mirror images, and whose turn it is."""
        cells, size = self.picture(state), self.size
        images: list[str] = []
        for _ in range(2):
            columns = [cells[x::size] for x in range(size)]
            cells, turned = "".join(columns), "".join(reversed(columns))
            images += (cells, cells[::-1], turned, turned[::-1])
        return min(images), state[2]

    def picture(self, state: OthelloState) -> str:
        black, white, _ = state
        return "".join(["X" if black & bits else "O" if white & bits else "." for bits in self._bits.values()])

    def text(self, state: OthelloState) -> str:
        rows = [COLUMNS[: self.size], *rows_of(self.picture(state), self.size)]
        return "\n".join(f"{y or ' '} {' '.join(row)}" for y, row in enumerate(rows))

    def move_phrase(self, move: str) -> str:
        return "a pass" if move == PASS else move

    def move_place(self, state: OthelloState, move: str) -> int | None:
        return None if move == PASS else self._names.index(move)

    def score_text(self, state: OthelloState) -> str:
        return f"Black {_count(state[0])}, White {_count(state[1])}"

    def outcome(self, state: OthelloState) -> str:
        lead, empty = self.utility(state), _count(self._squares ^ state[0] ^ state[1])
        counted = f" (counting {count(empty, 'empty square')})" if empty else ""
        return f"{self.player_names[lead < 0]} wins by {abs(lead)}{counted}" if lead else "a draw"

    def __repr__(self) -> str:
        rows = rows_of(self.picture(self.initial), self.size)
        if rows != _opening(self.size):
            arguments = [repr("/".join(rows))]
        else:
            arguments = [] if self.size == 8 else [f"size={self.size}"]
        if self.to_move(self.initial) is MIN:
            arguments.append("to_move='O'")
        return f"Othello({', '.join(arguments)})"


def _count(board: int) -> int:
    """How many squares the board holds."""
    return board.bit_count() // len(DIRECTIONS)


def _lead(state: OthelloState, squares: int) -> int:
    """Black's discs on these squares, less White's."""
    return _count(state[0] & squares) - _count(state[1] & squares)


def _opening(size: int) -> list[str]:
    margin = [""] * (size // 2 - 1)
    return [row.center(size, ".") for row in (*margin, "OX", "XO", *margin)]


def _read(position: str, size: int | None) -> list[str]:
    """The rows of a position. It need not be one that a game can reach."""
    example = 'Write 4, 6 or 8 rows of X, O and ".", such as "..../.OX./.XO./....".'
    if isinstance(position, int):
        raise ValueError(f"the first argument is a position. To choose the board, pass size={position}.")
    rows = typed_rows(position, example)
    if len(rows) == 1 and len(rows[0]) in [side * side for side in SIZES]:  # All the squares, with no slashes.
        rows = rows_of(rows[0], isqrt(len(rows[0])))
    if len(rows) not in SIZES:
        raise ValueError(f"the position is {len(rows)} high, and an Othello board is {either(SIZES)}. {example}")
    if size not in (None, len(rows)):
        raise InputError(f"the position has {len(rows)} rows, but the size is {size}.", Option("size", "omit"))
    for y, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise ValueError(f"row {y} is {len(row)} wide, not {len(rows)}. {example}")
        for column, cell in zip(COLUMNS, row, strict=False):
            if cell not in "XO.-_":
                raise ValueError(f"{cell!r} on {column}{y} is not a disc. {example}")
    return rows
