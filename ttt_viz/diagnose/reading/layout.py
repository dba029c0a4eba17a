"""Where a stored board's cells go when it is drawn or written out: turned upright, cropped, or as pits."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from .grids import Grid

LARGEST_WHOLE = 10  # A board with a longer side cannot be read in a node, and is cropped.
SMALLEST_CROP = 4
PITS_IN_A_ROW = 8
MANCALA = 14  # Six pits and a store for each side.


@dataclass(frozen=True)
class Layout:
    """The indices of a grid's cells as they are shown, row by row from the top. None is a gap."""

    rows: Sequence[Sequence[int | None]]
    row_names: Sequence[int] = ()  # As the student's code counts them. There are none if it does not.
    column_names: Sequence[int] = ()
    note: str = ""  # How this differs from the board as it is stored.
    cut: tuple[bool, ...] = (False,) * 4  # Whether the board goes on to the left, above, to the right and below.
    part_of: str = ""  # What is written under each cropped board.
    is_pits: bool = False
    stores: tuple[int, ...] = ()  # Mancala's two.

    @property
    def indices(self) -> list[int]:
        """The indices of the cells that are shown, in reading order."""
        return [index for row in self.rows for index in row if index is not None]

    def pit_name(self, index: int) -> int:
        """A pit's number: in its own row, if the pits are stored in two."""
        return index % len(self.column_names) if self.column_names else index


def board_layout(grids: Sequence[Grid], blanks: set[Any]) -> Layout:
    """One layout for all these positions, which have the same shape."""
    first = grids[0]
    rows = _in_rows(len(first.cells), first.columns)
    stored = Layout(rows, range(len(rows)), range(first.columns))
    if is_nested := isinstance(first.keys[0], tuple):
        names = [first.keys[row[0]][0] for row in rows], [first.keys[index][1] for index in rows[0]]
        stored = Layout(rows, *names)
    if is_large(first):
        return _cropped(stored, grids, blanks)
    shorter, longer = sorted((len(rows), first.columns))
    if shorter >= 4 and longer == shorter + 1 and (upright := _upright(stored, grids, blanks, is_nested)):
        return upright
    if all(_has_wall(grid, blanks) for grid in grids):
        inside = _part(stored, range(1, len(rows) - 1), range(1, first.columns - 1))
        return replace(inside, note="the board's border is left out")
    return stored if is_nested and longer > 3 else Layout(rows)


def is_large(grid: Grid) -> bool:
    """Whether a board is cropped to the part that is in use."""
    return max(grid.columns, grid.rows) > LARGEST_WHOLE


def _in_rows(cells: int, columns: int) -> list[range]:
    return [range(start, min(cells, start + columns)) for start in range(0, cells, columns)]


def _upright(stored: Layout, grids: Sequence[Grid], blanks: set[Any], is_nested: bool) -> Layout | None:
    """The layout in which the discs rest on each other, as in Connect Four, if most positions have one."""
    height, width = len(stored.rows), len(stored.column_names)
    if is_nested:
        by_columns = Layout([*zip(*stored.rows, strict=True)], stored.column_names, stored.row_names)
    else:
        by_columns = Layout([*zip(*_in_rows(height * width, height), strict=True)], range(height), range(width))
    by_columns = replace(by_columns, note="the board is stored by columns")
    ways = [stored, _flipped(stored), by_columns, _flipped(by_columns)]
    if height > width:
        ways.reverse()

    def at_rest(layout: Layout) -> int:
        pairs = list(zip(layout.indices, layout.indices[len(layout.column_names) :], strict=False))
        return sum(
            all(grid.cells[upper] in blanks or grid.cells[lower] not in blanks for upper, lower in pairs)
            for grid in sample
        )

    sample = grids[:200]
    best = max(ways, key=at_rest)
    return best if 2 * at_rest(best) > len(sample) else None


def _flipped(layout: Layout) -> Layout:
    """The layout with its first row at the bottom."""
    note = ", and ".join(filter(None, [layout.note, f"row {layout.row_names[0]} is at the bottom"]))
    return replace(layout, rows=layout.rows[::-1], row_names=layout.row_names[::-1], note=note)


def _has_wall(grid: Grid, blanks: set[Any]) -> bool:
    """Whether the grid has a border of a mark that no other cell holds."""
    inside = grid.inside_border()
    return inside is not None and len(inside.cells) >= 9 and grid.cells[0] not in (*blanks, *inside.cells)


def _part(layout: Layout, rows: range, columns: range) -> Layout:
    cells = [[layout.rows[row][column] for column in columns] for row in rows]
    return Layout(cells, [layout.row_names[row] for row in rows], [layout.column_names[each] for each in columns])


def _cropped(stored: Layout, grids: Sequence[Grid], blanks: set[Any]) -> Layout:
    """The part of a large board that holds every mark of every position."""
    height, width = len(stored.row_names), len(stored.column_names)
    by_cell = zip(*(grid.cells for grid in grids), strict=True)
    used = [divmod(index, width) for index, held in enumerate(by_cell) if not blanks.issuperset(held)]
    rows = _span([row for row, _ in used], height)
    columns = _span([column for _, column in used], width)
    cut = columns.start > 0, rows.start > 0, columns.stop < width, rows.stop < height
    if not any(cut):
        return stored
    part = _part(stored, rows, columns)
    shown = [f"{names[0]}–{names[-1]}" for names in (part.row_names, part.column_names)]
    note = f"only rows {shown[0]} and columns {shown[1]} of the {height} × {width} board"
    return replace(part, note=note, cut=cut, part_of=f"part of {height}×{width}")


def _span(used: list[int], length: int) -> range:
    """The rows from the first that is `used` to the last, and more around them if they are few."""
    start, stop = min(used, default=length // 2), max(used, default=length // 2) + 1
    while stop - start < min(SMALLEST_CROP, length):
        start, stop = max(0, start - 1), min(length, stop + 1)
    return range(start, stop)


def pits_layout(length: int, steps: Collection[tuple[Sequence[int], Sequence[int]]], has_two_rows: bool) -> Layout:
    """The layout of so many pits. `steps` has the counts before and after some moves."""
    if length == MANCALA and not has_two_rows:
        emptied = {index for pair in steps for index, (a, b) in enumerate(zip(*pair, strict=False)) if b < a}
        # A store is never taken from. It follows its side's pits, or else stands before them.
        lefts = [left for left in (13, 0) if emptied.isdisjoint({left, (left + 7) % MANCALA})]
        if len(lefts) == 1:
            left, *near, right = ((lefts[0] + step) % MANCALA for step in range(8))
            far = [pit + 7 for pit in reversed(near)]
            return Layout([[left, *far, None], [None, *near, right]], is_pits=True, stores=(left, right))
    if has_two_rows:
        return Layout(_in_rows(length, length // 2), column_names=range(length // 2), is_pits=True)
    return Layout(_in_rows(length, (length + 1) // 2 if length > PITS_IN_A_ROW else length), is_pits=True)


def sparse_layout(grid: Grid) -> Layout:
    """The layout of the part of a board that is in use, when it is not known how far the board goes on."""
    (top, left), (bottom, right) = grid.keys[0], grid.keys[-1]
    note = f"only rows {top}–{bottom} and columns {left}–{right}, which are in use"
    rows = _in_rows(len(grid.cells), grid.columns)
    cut = left != 0, top != 0, True, True
    return Layout(rows, range(top, bottom + 1), range(left, right + 1), note, cut, part_of="part in use")
