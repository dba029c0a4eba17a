"""Results side by side, as a table that a class can read."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from functools import singledispatch
from html import escape
from itertools import islice
from numbers import Integral, Real
from typing import Any, cast

from ..core.limits import LimitError
from ..core.text import brief, either, value_text
from ..search.record.codes import BOUNDS, LABELS
from ..search.record.events import Node
from ..search.solve import Solution
from .draw.svg import printable
from .mcts import MCTSTrace, written
from .trace import Trace

MAX_ROWS = 1_000


class Table:
    """Rows of text under headings, which a notebook shows as HTML and a terminal as text.

    If `labelled`, the first column names the rows and is aligned left. All other columns are aligned right.
    """

    def __init__(self, headings: list[str], rows: list[list[str]], labelled: bool) -> None:
        self._headings, self._rows = headings, rows
        self._sides = ["left" if labelled and column == 0 else "right" for column in range(len(headings))]

    def _repr_html_(self) -> str:
        def row(cells: list[str], tag: str) -> str:
            aligned = zip(self._sides, cells, strict=True)
            html = (f'<{tag} style="text-align:{side}">{escape(printable(text))}</{tag}>' for side, text in aligned)
            return f"<tr>{''.join(html)}</tr>"

        body = "".join(row(cells, "td") for cells in self._rows)
        return f"<table><thead>{row(self._headings, 'th')}</thead><tbody>{body}</tbody></table>"

    def __repr__(self) -> str:
        lines = [self._headings, *self._rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]

        def padded(text: str, side: str, width: int) -> str:
            return text.ljust(width) if side == "left" else text.rjust(width)

        return "\n".join("  ".join(map(padded, line, self._sides, widths)) for line in lines)


def table(rows: Mapping[Any, Any] | Iterable[Any], *, columns: Iterable[str] | None = None) -> Table:
    """A row for each result: a trace, a match, a solution, a node, a named tuple or a dict.

    If `rows` is a dict, its keys name them. `columns` chooses among their attributes, and those of a trace's `stats`.

    >>> import ttt_viz as tv
    >>> table({"minimax": tv.minimax([[10, 8], [4, 50]]), "alpha-beta": tv.alphabeta([[10, 8], [4, 50]])})
                value  move  nodes
    minimax         8     0      7
    alpha-beta      8     0      6
    """
    if isinstance(rows, str) or not isinstance(rows, Iterable):
        raise ValueError(f"table() takes a dict or a list of results, not {brief(rows)}.")
    results = list(islice(rows.values() if isinstance(rows, Mapping) else rows, MAX_ROWS + 1))
    if not results:
        raise ValueError("a table needs at least one row.")
    if len(results) > MAX_ROWS:
        raise LimitError(f"a table may have {MAX_ROWS:,} rows. Pass fewer.")
    if columns is not None and (isinstance(columns, str) or not isinstance(columns, Iterable)):
        raise ValueError(f"columns must be a list of names, such as ['value', 'nodes'], not {brief(columns)}.")
    if columns is None:
        columns = dict.fromkeys(name for row in results for name in usual_columns(row))
    names = list(columns)
    for name in names:
        if all(_cell(row, name) is None for row in results):
            raise ValueError(f"no row has a column {brief(name)}. Try {either(usual_columns(results[0]))}.")
    headings = list(map(str, names))
    cells = [[_cell(row, name) or "" for name in names] for row in results]
    if not isinstance(rows, Mapping):
        return Table(headings, cells, labelled=False)
    named = [[str(key), *row] for key, row in zip(rows, cells, strict=True)]
    return Table(["", *headings], named, labelled=True)


@singledispatch
def usual_columns(row: Any) -> Iterable[Any]:
    """The columns that a result gets unless others are asked for. Higher layers register their own results."""
    if isinstance(row, Trace | MCTSTrace):
        return "value", "move", "nodes"
    if isinstance(row, Solution):
        return "value", "remoteness", "positions"
    if isinstance(row, Node):
        return ("name", "move", "value") if row.name else ("move", "value")
    if isinstance(row, Mapping):
        return row.keys()
    if named_tuple_fields := getattr(row, "_fields", None):
        return list(named_tuple_fields)
    if is_dataclass(row):
        return [field.name for field in fields(row) if not field.name.startswith("_")]
    raise ValueError(f"{brief(row)} has no columns. Make it a dict, such as {{'nodes': {brief(row)}}}.")


def _cell(row: Any, name: Any) -> str | None:
    """The text of a row's key or attribute, or of one of its `stats`. None if the row has no such thing."""
    if isinstance(row, Mapping):
        return _written(row[name]) if name in row else None
    if name == "positions" and isinstance(row, Solution):
        return _written(len(row))
    stats = getattr(row, "stats", None)
    holder = stats if hasattr(stats, str(name)) else row
    if not hasattr(holder, str(name)):
        return None
    found = getattr(holder, name)
    if callable(found):
        return None
    if found is not None and name == "value" and getattr(row, "bound", None) in BOUNDS:  # It may be a bound: ≥3.
        return LABELS[BOUNDS.index(row.bound)].format(_written(found))
    if found is not None and name in ("move", "name"):  # Move 1000 is no count, and (1, 2) no pair of utilities.
        return str(found)
    return _written(found)


def _written(thing: Any) -> str:
    """A cell's text. Numbers and tuples of utilities are written as in pictures."""
    if type(thing) is tuple and len(thing) > 1 and all(type(part) in (int, float) for part in thing):
        return value_text(thing)
    if isinstance(thing, bool) or not isinstance(thing, Real):
        return "" if thing is None else str(thing)
    return f"{int(thing):,}".replace("-", "−") if isinstance(thing, Integral) else written(cast(float, thing))
