"""The real rules of tic-tac-toe, Connect Four and Othello, on boards as a student's program stores them.

A *picture* has X, O or "." for each cell, row by row. An *outcome* is 1 if X wins, −1 if O does, and 0 for a draw.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product

from ....games.grids import ray
from ....games.othello import DIRECTIONS, SIZES

OTHER = {"X": "O", "O": "X"}
WIN = {"X": 1, "O": -1}
BITS = {"X": str.maketrans("XO.", "100"), "O": str.maketrans("XO.", "010")}
STRAIGHT, DIAGONAL = ((1, 0), (0, 1)), ((1, 1), (1, -1))
Cells = tuple[int, ...]
NINE_CELLS: list[Cells] = [(cell,) for cell in range(9)]


def _rays(columns: int, rows: int, step: tuple[int, int]) -> list[Cells]:
    """For each cell, the cells from it to the edge of the board, `step` at a time."""
    starts = ((x, y) for y in range(rows) for x in range(columns))
    return [tuple(y * columns + x for x, y in ray(start, step, columns, rows)) for start in starts]


@cache
def _lines(columns: int, rows: int, length: int, steps: tuple[tuple[int, int], ...]) -> list[Cells]:
    """Every line of so many cells that runs in one of these directions."""
    return [cells[:length] for step in steps for cells in _rays(columns, rows, step) if len(cells) >= length]


class LineGame:
    """A game in which a move fills one cell, and a side wins by filling one of its `lines`.

    Each of the `stacks` is filled in order. Connect Four has one for each column, and tic-tac-toe one for each cell.
    """

    def __init__(self, name: str, stacks: list[Cells], lines: list[Cells], lines_of_o: list[Cells] | None = None):
        self.name, self.stacks = name, stacks
        self.lines = {"X": lines, "O": lines_of_o or lines}
        self.rivals: list[LineGame] = []  # Other games that have the same moves.
        self._masks = {mark: [sum(1 << cell for cell in line) for line in self.lines[mark]] for mark in OTHER}

    def moves(self, picture: str) -> Iterator[int]:
        """The cells that can be filled next."""
        for stack in self.stacks:
            yield from [cell for cell in stack if picture[cell] == "."][:1]

    def result(self, picture: str, cell: int, mark: str) -> str | None:
        """The picture after this mark is put on this empty cell, or None if it may not go there."""
        stack = next(stack for stack in self.stacks if cell in stack)
        if any(picture[below] == "." for below in stack[: stack.index(cell)]):
            return None
        return picture[:cell] + mark + picture[cell + 1 :]

    def can_move(self, picture: str, mark: str) -> bool:
        """Whether this side has a move."""
        return "." in picture

    def count_moves(self, picture: str, mark: str) -> int:
        """How many moves this side has."""
        return len(list(self.moves(picture)))

    def outcome(self, picture: str) -> int | None:
        """The outcome, or None if the game is not over."""
        for mark, masks in self._masks.items():
            missing = ~int(picture.translate(BITS[mark])[::-1], 2)
            if not all(map(missing.__and__, masks)):
                return WIN[mark]
        return None if "." in picture else 0


class Othello:
    """Othello on a square board with this side."""

    name = "Othello"

    def __init__(self, side: int) -> None:
        self._rays = list(zip(*(_rays(side, side, step) for step in DIRECTIONS), strict=True))

    def _flips(self, picture: str, cell: int, mark: str) -> Iterator[int]:
        """The discs that lie between this cell and others of this side's."""
        for cells in self._rays[cell]:
            end = 1
            while end < len(cells) and picture[cells[end]] == OTHER[mark]:
                end += 1
            if end < len(cells) and picture[cells[end]] == mark:
                yield from cells[1:end]

    def result(self, picture: str, cell: int, mark: str) -> str | None:
        """The picture after this mark is put on this empty cell, or None if it may not go there."""
        flips, cells = list(self._flips(picture, cell, mark)), list(picture)
        for each in (cell, *flips):
            cells[each] = mark
        return "".join(cells) if flips else None

    def can_move(self, picture: str, mark: str) -> bool:
        """Whether this side has a move."""
        empty = (cell for cell, held in enumerate(picture) if held == ".")
        return any(True for cell in empty for _ in self._flips(picture, cell, mark))

    def count_moves(self, picture: str, mark: str) -> int:
        """How many moves this side has."""
        return sum(self.result(picture, cell, mark) is not None for cell, held in enumerate(picture) if held == ".")

    def outcome(self, picture: str) -> int | None:
        """The outcome, or None if the game is not over."""
        if self.can_move(picture, "X") or self.can_move(picture, "O"):
            return None
        lead = picture.count("X") - picture.count("O")
        return (lead > 0) - (lead < 0)


Game = LineGame | Othello


def _hex_games() -> Iterator[LineGame]:
    """Hex on 3×3 cells, leaning either way, and with either side joining the top to the bottom."""
    for lean in (1, -1):
        down: list[Cells] = []
        # A path's columns: in the top row, where it enters and leaves the middle row, and in the bottom row.
        for top, enters, leaves, bottom in product(range(3), repeat=4):
            if {enters - top, bottom - leaves} <= {0, lean}:
                middle = range(3 + min(enters, leaves), 4 + max(enters, leaves))
                down.append((top, *middle, 6 + bottom))
        across: list[Cells] = [tuple(cell % 3 * 3 + cell // 3 for cell in path) for path in down]
        yield LineGame("Hex", NINE_CELLS, down, across)
        yield LineGame("Hex", NINE_CELLS, across, down)


TIC_TAC_TOE = LineGame("tic-tac-toe", NINE_CELLS, _lines(3, 3, 3, STRAIGHT + DIAGONAL))
TIC_TAC_TOE.rivals += _hex_games()


def _connect_four(columns: int, rows: int, upward: tuple[int, int]) -> LineGame:
    """Connect Four on a grid in which the discs pile up in this direction."""
    stacks: list[Cells] = [cells for cells in _rays(columns, rows, upward) if len(cells) == 6]
    three, four, five = (_lines(columns, rows, length, STRAIGHT + DIAGONAL) for length in (3, 4, 5))
    game = LineGame("Connect Four", stacks, four)
    game.rivals += LineGame("Connect Three", stacks, three), LineGame("Connect Five", stacks, five)
    return game


@cache
def games_on(columns: int, rows: int) -> list[Game]:
    """The games that are played on a grid of this shape."""
    if (columns, rows) == (3, 3):
        return [TIC_TAC_TOE]
    if (columns, rows) == (7, 6):
        return [_connect_four(columns, rows, upward) for upward in ((0, -1), (0, 1))]
    if (columns, rows) == (6, 7):
        return [_connect_four(columns, rows, upward) for upward in ((1, 0), (-1, 0))]
    return [Othello(columns)] if columns == rows in SIZES else []


@lru_cache(maxsize=20_000)
def forced_outcome(game: LineGame, picture: str, mover: str, plies: int) -> int:
    """The outcome of perfect play within so many plies. It is 0 if neither side can force a win that soon."""
    outcome = game.outcome(picture)
    if outcome is not None or not plies:
        return outcome or 0
    best = -1
    for cell in game.moves(picture):
        after = picture[:cell] + mover + picture[cell + 1 :]
        best = max(best, WIN[mover] * forced_outcome(game, after, OTHER[mover], plies - 1))
        if best == 1:
            break
    return WIN[mover] * best


def perfect_outcome(picture: str, mover: str) -> int:
    """The outcome of perfect play in tic-tac-toe."""
    return forced_outcome(TIC_TAC_TOE, picture, mover, plies=picture.count("."))
