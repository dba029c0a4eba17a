"""Connect Four. Blue (X) is MAX and moves first. A move is a column, counted from 1 at the left.

A state is one int, made of these fields from the lowest bit up:

    turn      1 if Orange is to move
    filled    a count of the discs, which starts so high that the last disc carries into its top bit
    discs     a bit for each cell that holds a disc, row by row
    blue      the same for Blue's discs alone
    tallies   for each line of four, three bits that count Blue's discs in it; then the same for Orange

A disc changes each field by a known amount, so a move is one addition. The fourth disc in a line carries
into its tally's top bit, so the test for a win is one mask.
"""

from collections.abc import Iterable, Mapping

from ..core.board import Board, Shape
from ..core.display import ShowsItself
from ..core.evaluation import Feature
from ..core.game import MAX, MIN, Player
from ..core.text import brief
from .grids import grid_text, ray, rows_of

TURN, ONE_MORE, FULL, DISCS_AT = 1, 1 << 1, 1 << 8, 9
SIZES = range(2, 10)  # A column's name is one digit.
PIECES = {
    "X": (Shape.circle(0, 0, 0.44, fill="max"),),
    # A ring, so that the players differ in black and white too.
    "O": (Shape.circle(0, 0, 0.44, fill="min"), Shape.circle(0, 0, 0.24, fill="min_soft")),
    ".": (Shape.circle(0, 0, 0.38, fill="paper"),),
}


class ConnectFour(ShowsItself):
    """Connect Four after the `moves` so far, such as "4453". Blue's win is worth 1, and Orange's −1.

    The board has from 2 to 9 `columns` and `rows`. The attribute `played` has the moves as a string.
    """

    name = "Connect Four"
    player_names = ("Blue", "Orange")

    def __init__(self, moves: str | Iterable[int] = "", *, columns: int = 7, rows: int = 6) -> None:
        for name, size in (("columns", columns), ("rows", rows)):
            if size not in SIZES:
                raise ValueError(f"{name} must be a whole number from 2 to 9, not {brief(size)}.")
        self.columns, self.rows = int(columns), int(rows)
        self._make_tables(self.columns, self.rows)
        self.initial, self.played = self._read(moves)
        self.needs_depth = columns * rows - len(self.played) > 32 and not self.noisy_moves(self.initial)
        frame = Shape.rect(0, 0, columns, rows, fill="faint", radius=0.2)
        self.board = Board.grid(self.columns, self.rows, PIECES, (frame,), lines=None, in_a_row=4)
        self.coordinates = tuple(Shape.label(i + 0.5, -0.25, str(i + 1), 0.34, "muted") for i in range(self.columns))
        self.features: Mapping[str, Feature] = {
            "open lines": self._open_lines,
            "threats": self._threats,
            "centre": self._centre,
        }
        unit = 0.01 if columns * rows <= 42 else 0.002  # Small enough that no estimate reaches a win.
        self.weights = {"open lines": unit, "threats": 3 * unit, "centre": unit}

    def _make_tables(self, columns: int, rows: int) -> None:
        points = [(x, y) for y in range(rows) for x in range(columns)]
        rays = (ray(point, step, columns, rows) for point in points for step in ((1, 0), (0, 1), (1, 1), (1, -1)))
        lines = [line[:4] for line in rays if len(line) >= 4]
        self._cells = [1 << DISCS_AT + i for i in range(len(points))]
        tallies = [1 << DISCS_AT + 2 * len(points) + 3 * i for i in range(len(lines))]
        self._to_blue = len(points)  # The shift from a cell's bit in `discs` to its bit in `blue`.
        self._to_orange = 3 * len(lines)  # The shift from Blue's tallies to Orange's.
        self._ones = sum(tallies)  # The lowest bit of each of Blue's tallies.
        self._blue_won, self._orange_won = self._ones << 2, self._ones << self._to_orange + 2
        self._over = FULL | self._blue_won | self._orange_won

        # For each move: the bits that decide where its disc lands and whose it is, and what to add then.
        self._drops: dict[int, tuple[int, dict[int, int]]] = {}
        for x in range(columns):
            below, amounts = 0, {}
            for y in reversed(range(rows)):
                cell = self._cells[y * columns + x]
                counts = sum(tally for tally, line in zip(tallies, lines, strict=True) if (x, y) in line)
                amounts[below] = TURN + ONE_MORE + cell + (cell << self._to_blue) + counts
                amounts[below | TURN] = -TURN + ONE_MORE + cell + (counts << self._to_orange)
                below |= cell
            self._drops[x + 1] = below | TURN, amounts

        # For the discs in the top row, the columns that are still open.
        self._top = sum(self._cells[:columns])
        self._open = {
            top: tuple(x + 1 for x in range(columns) if not top & self._cells[x])
            for top in range(0, self._top + 1, self._cells[0])
        }
        self._middle = sum(
            cell for (x, _), cell in zip(points, self._cells, strict=True) if abs(2 * x + 1 - columns) < 2
        )

    def _read(self, moves: str | Iterable[int]) -> tuple[int, str]:
        """The state after the moves, and the moves as a string of digits."""
        if not isinstance(moves, Iterable):
            raise ValueError(f'moves must be the columns played so far, such as "4453", not {brief(moves)}.')
        if isinstance(moves, str):
            moves = [int(c) if c.isdecimal() else c for c in moves if c not in ", \n"]  # type: ignore[misc]
        state, played = FULL - ONE_MORE * len(self._cells), ""
        for move in moves:
            try:
                state = self.result(state, move)
            except ValueError as error:
                raise ValueError(f"move {len(played) + 1} cannot be played: {error}") from None
            played += str(int(move))
        return state, played

    def to_move(self, state: int) -> Player:
        return MIN if state & TURN else MAX

    def actions(self, state: int) -> tuple[int, ...]:
        return self._open[state & self._top]

    def result(self, state: int, move: int) -> int:
        try:
            deciding, amounts = self._drops[move]
            if not state & self._over:
                return state + amounts[state & deciding]
        except (KeyError, TypeError):
            pass
        if self.is_terminal(state):
            raise ValueError(f"the game is over ({self.outcome(state)}).")
        cause = f"column {move} is full" if move in list(self._drops) else f"{brief(move)} is not a column"
        raise ValueError(f"{cause}. The open columns are {list(self.actions(state))}.")

    def is_terminal(self, state: int) -> bool:
        return state & self._over != 0

    def utility(self, state: int) -> int:
        return 1 if state & self._blue_won else -1 if state & self._orange_won else 0

    def utility_range(self, state: int) -> tuple[int, int]:
        return -1, 1

    def _lines(self, tallies: int) -> tuple[int, int]:
        """One player's lines: those that hold any disc, and those that hold three."""
        return (tallies | tallies >> 1 | tallies >> 2) & self._ones, tallies & tallies >> 1 & self._ones

    def _open_lines(self, state: int) -> int:
        blue, _ = self._lines(state)
        orange, _ = self._lines(state >> self._to_orange)
        # A line with a blue disc is closed to Orange, so this is Blue's open lines less Orange's.
        return blue.bit_count() - orange.bit_count()

    def _threats(self, state: int) -> int:
        """Blue's lines that lack one disc and are not blocked, less Orange's."""
        blue, blue_threes = self._lines(state)
        orange, orange_threes = self._lines(state >> self._to_orange)
        return (blue_threes & ~orange).bit_count() - (orange_threes & ~blue).bit_count()

    def _centre(self, state: int) -> int:
        """Blue's discs in the middle column or two, less Orange's."""
        return 2 * (state >> self._to_blue & self._middle).bit_count() - (state & self._middle).bit_count()

    def noisy_moves(self, state: int) -> tuple[int, ...]:
        """The moves that complete a line or block one."""
        either_turn = () if self.is_terminal(state) else (state, state ^ TURN)
        return tuple(
            move for move in self.actions(state) if any(self.utility(self.result(s, move)) for s in either_turn)
        )

    def key(self, state: int) -> int:
        return state

    def symmetry_key(self, state: int) -> str:
        """The lesser of the picture and its mirror image."""
        cells = self.picture(state)
        return min(cells, "".join(row[::-1] for row in rows_of(cells, self.columns)))

    def picture(self, state: int) -> str:
        blue = state >> self._to_blue
        return "".join(["." if not state & cell else "X" if blue & cell else "O" for cell in self._cells])

    def text(self, state: int) -> str:
        numbers = "123456789"[: self.columns]
        return grid_text(self.picture(state) + numbers, self.columns)

    def move_phrase(self, move: int) -> str:
        return f"column {move}"

    def move_place(self, state: int, move: int) -> int:
        return self._cells.index((self.result(state, move) ^ state) & sum(self._cells))

    def outcome(self, state: int) -> str:
        return {1: "Blue wins", -1: "Orange wins", 0: "a draw"}[self.utility(state)]

    def __repr__(self) -> str:
        arguments = [repr(self.played)] if self.played else []
        if (self.columns, self.rows) != (7, 6):
            arguments += (f"columns={self.columns}", f"rows={self.rows}")
        return f"ConnectFour({', '.join(arguments)})"
