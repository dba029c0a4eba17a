"""How the positions of one search are shown. The replay and the report's text both go by this."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

from ..calls.printed import cells_in
from ..calls.variables import Items, is_plain
from .grids import MAX_SIDE, Grid
from .layout import Layout, pits_layout, sparse_layout
from .marks import short_texts

MAX_PITS, MAX_COUNT = 16, 999


@dataclass
class Pictures:
    """Where the positions' cells go, and what an empty one holds. Their grids are made only if they are shown."""

    layout: Layout
    blanks: set[Any]
    make_grids: Callable[[], Mapping[Any, Grid]]

    @cached_property
    def grids(self) -> Mapping[Any, Grid]:
        """A grid for each position."""
        return self.make_grids()

    @cached_property
    def texts(self) -> dict[Any, str]:
        """What is written for each mark that is shown."""
        by_cell = list(zip(*(grid.cells for grid in self.grids.values()), strict=True))
        return short_texts({mark for index in self.layout.indices for mark in by_cell[index]} - self.blanks)

    def text(self, state: Any, on_one_line: bool) -> str:
        """A position's rows. If they are turned or cropped, it says so, and gives their numbers where there is room."""
        layout, cells = self.layout, self.grids[state].cells
        empty = "" if layout.is_pits else "."
        rows = [["" if index is None else self.texts.get(cells[index], empty) for index in row] for row in layout.rows]
        note = [f"({layout.note})"] if layout.note else []
        if on_one_line:
            return " ".join([" / ".join(" ".join(filter(None, row)) for row in rows), *note])
        if note:
            rows = [[f"{name}:", *row] for name, row in zip(layout.row_names, rows, strict=True)]
            rows.insert(0, ["", *map(str, layout.column_names)])
        width = max(len(text) for row in rows for text in row[len(note) :])
        first = max(width, *(len(row[0]) for row in rows))
        lines = (" ".join([row[0].rjust(first), *(text.rjust(width) for text in row[1:])]) for row in rows)
        return "\n".join([*map(str.rstrip, lines), *note])


def sparse_boards(states: Collection[Any]) -> Pictures | None:
    """The pictures of positions that are dicts of only the cells that have a mark, by row and column."""
    if not all(isinstance(state, Items) for state in states):
        return None
    items = {item for state in states for item in state}
    if not items or not all(type(key) is tuple and [*map(type, key)] == [int, int] for key, _ in items):
        return None
    rows, columns = (range(min(used), max(used) + 1) for used in zip(*(key for key, _ in items), strict=True))
    if max(len(rows), len(columns)) > MAX_SIDE or not all(is_plain(mark) for _, mark in items):
        return None
    keys = tuple(product(rows, columns))
    grids = {state: Grid(len(columns), tuple(map(dict(state).get, keys)), keys) for state in states}
    return Pictures(sparse_layout(next(iter(grids.values()))), {None}, lambda: grids)


def pits(states: Collection[Any], steps: Iterable[tuple[Any, Any]], are_grids: bool) -> Pictures | None:
    """The pictures of positions that are short rows of counts, if no move adds to their sum.

    `steps` has pairs of a position and one of its children. Of positions that `are_grids`, only two rows can be pits.
    """
    counts = {}
    for state in states:
        rows = _rows_of_counts(state)
        if rows is None or (are_grids and len(rows) != 2):
            return None
        counts[state] = sum(rows, ())
    moves = [(counts[before], counts[after]) for before, after in steps if before in counts and after in counts]
    length = max(map(len, counts.values()), default=0)
    if not moves or length < 2 or any(sum(after) > sum(before) for before, after in moves):
        return None
    padded = {state: cells + (None,) * (length - len(cells)) for state, cells in counts.items()}  # Heaps come and go.
    grids = {state: Grid(length, cells, tuple(range(length))) for state, cells in padded.items()}
    return Pictures(pits_layout(length, moves, has_two_rows=are_grids), {None}, lambda: grids)


def _rows_of_counts(state: Any) -> tuple[tuple[int, ...], ...] | None:
    """A position as one short row of counts, or as two. None if it is anything else."""
    cells = cells_in(state) if isinstance(state, str) else state
    if type(cells) is not tuple:
        return None
    has_two_rows = len(cells) == 2 and all(type(row) is tuple and len(row) > 2 for row in cells)
    rows = cells if has_two_rows else (cells,)
    are_counts = all(type(cell) is int and 0 <= cell <= MAX_COUNT for row in rows for cell in row)
    return rows if are_counts and sum(map(len, rows)) <= MAX_PITS else None
