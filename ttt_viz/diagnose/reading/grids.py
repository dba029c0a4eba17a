"""A position as a grid of cells, in the order in which they are stored."""

from collections.abc import Iterable
from enum import Enum
from functools import cache
from itertools import product
from math import isqrt, prod
from typing import Any, NamedTuple

from ...games.adapters.python_chess import SQUARES
from ..calls.printed import BLANKS, CONNECT_FOUR, cells_in
from ..calls.variables import ChessPieces, Items, is_plain

MAX_SIDE = 20
MAX_FLAT_MARKS = 4  # Nine different numbers in a row are more likely to be heaps or leaves than a board.


class Grid(NamedTuple):
    """A board's cells, row by row."""

    columns: int
    cells: tuple[Any, ...]
    keys: tuple[Any, ...]  # How the student's code would index each.

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of columns and of cells."""
        return self.columns, len(self.cells)

    @property
    def rows(self) -> int:
        """The number of rows."""
        return len(self.cells) // self.columns

    def inside_border(self) -> "Grid | None":
        """The grid without its outermost cells, if those all hold the same, as around many an Othello board."""
        rows = range(self.columns, len(self.cells) - self.columns, self.columns)
        inside = tuple(cell for start in rows for cell in self.cells[start + 1 : start + self.columns - 1])
        edge = self.cells[0]
        has_border = self.cells.count(edge) - inside.count(edge) == len(self.cells) - len(inside)
        return Grid(self.columns - 2, inside, ()) if has_border else None

    def changes(self, other: "Grid") -> list[int]:
        """The indices of the cells in which this grid differs from another of the same shape."""
        return [index for index, (a, b) in enumerate(zip(self.cells, other.cells, strict=True)) if a != b]


def grid_of(state: Any) -> Grid | None:
    """The grid that a snapshot holds: rows, flat cells, a dict of cells, a printed board, or a chess position."""
    if isinstance(state, ChessPieces):
        return Grid(8, tuple(_chess_piece(state, square) for square in SQUARES), tuple(SQUARES))
    if isinstance(state, Items):
        return _from_dict(dict(state))
    if isinstance(state, str):
        state = cells_in(state)
    if not isinstance(state, tuple) or len(state) < 2:
        return None
    if _is_stacks(state):
        state = tuple(stack + (None,) * (CONNECT_FOUR[0] - len(stack)) for stack in state)
    if all(isinstance(row, tuple | str) and len(row) == len(state[0]) > 1 for row in state):
        columns, cells = len(state[0]), tuple(cell for row in state for cell in row)
        fits = max(len(state), columns) <= MAX_SIDE and all(map(is_plain, cells))
        if fits and (isinstance(state[0], tuple) or len(state) not in (9, 10)):
            return Grid(columns, cells, _rows_and_columns(len(state), columns))
    start = 1 if len(state) == 10 else 0  # Many programs leave index 0 unused, to number the squares from 1.
    return _flat(tuple(state[start:]), tuple(range(start, len(state))))


@cache
def _rows_and_columns(rows: int, columns: int) -> tuple[tuple[int, int], ...]:
    return tuple(product(range(rows), range(columns)))


def _is_stacks(state: tuple[Any, ...]) -> bool:
    """Whether these are Connect Four's columns, each with only the discs that it holds."""
    rows, columns = CONNECT_FOUR
    if len(state) != columns or not all(isinstance(stack, tuple) and len(stack) <= rows for stack in state):
        return False
    return len({disc for stack in state for disc in stack}) <= 2


def _flat(cells: tuple[Any, ...], keys: tuple[Any, ...]) -> Grid | None:
    """Flat cells as a square or as Connect Four, if they could be a board. A cell that holds its number is empty."""
    side = isqrt(len(cells))
    rows, columns = CONNECT_FOUR if len(cells) == prod(CONNECT_FOUR) else (side, side)
    if rows * columns != len(cells) or not 3 <= side <= MAX_SIDE or not all(map(is_plain, cells)):
        return None
    marks = {cell for index, cell in enumerate(cells) if str(cell) not in (str(index), str(index + 1))}
    return Grid(columns, cells, keys) if len(marks) <= max(MAX_FLAT_MARKS, len(cells) // 4) else None


def _from_dict(table: dict[Any, Any]) -> Grid | None:
    if not all(type(key) is tuple and [*map(type, key)] == [int, int] for key in table):
        return _flat(tuple(table.values()), tuple(table))
    keys, columns = tuple(sorted(table)), len({key[1] for key in table})
    rows, cells = len({key[0] for key in table}), tuple(table[key] for key in keys)
    fits = rows * columns == len(keys) and 2 <= min(rows, columns) <= max(rows, columns) <= MAX_SIDE
    return Grid(columns, cells, keys) if fits and all(map(is_plain, cells)) else None


def _chess_piece(pieces: ChessPieces, square: int) -> str:
    letter = next((letter for letter, squares in zip("pnbrqk", pieces, strict=False) if squares >> square & 1), ".")
    return letter.upper() if pieces.white >> square & 1 else letter


def blanks_in(grids: Iterable[Grid], steps: Iterable[tuple[Grid, Grid]]) -> set[Any]:
    """What an empty cell holds: what the moves replace if each fills one cell, or else a usual sign for nothing.

    `steps` has pairs of a position and one of its children.
    """
    changed = [(before, after, before.changes(after)) for before, after in steps]
    if changed and all(len(cells) == 1 for *_, cells in changed):
        replaced = {before.cells[cells[0]] for before, _, cells in changed}
        if replaced.isdisjoint(after.cells[cells[0]] for _, after, cells in changed):
            return replaced
    cells = {cell for grid in grids for cell in grid.cells}
    plain = {(cell.value if isinstance(cell, Enum) else cell): cell for cell in cells}
    named = {cell for cell in cells if isinstance(cell, Enum) and cell.name.upper() in ("EMPTY", "NONE", "BLANK")}
    return named or next(({plain[blank]} for blank in BLANKS if blank in plain), set())
