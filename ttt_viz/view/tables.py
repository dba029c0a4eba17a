"""Results side by side, as a table that a class can read."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from html import escape
from itertools import islice
from numbers import Integral, Real
from typing import Any, cast

from ..core.limits import LimitError
from ..core.text import brief, either, value_text
from ..search.record.codes import BOUNDS, LABELS
from ..search.record.events import Node
from .draw.svg import printable
from .mcts import written
from .trace import Trace

MAX_ROWS = 1_000


class Table:
    """A notebook shows it as HTML, and a terminal as text."""

    def __init__(self, headings: list[str], rows: list[list[str]], labelled: bool) -> None:
        self._headings, self._rows, self._labelled = headings, rows, labelled

    def _repr_html_(self) -> str:
        def row(cells: list[str], tag: str) -> str:
            aligned = zip(["left"] * self._labelled + ["right"] * len(cells), cells, strict=False)
            return "".join(f'<{tag} style="text-align:{to}">{escape(printable(text))}</{tag}>' for to, text in aligned)

        body = "".join(f"<tr>{row(cells, 'td')}</tr>" for cells in self._rows)
        return f"<table><thead><tr>{row(self._headings, 'th')}</tr></thead><tbody>{body}</tbody></table>"

    def __repr__(self) -> str:
        lines = [self._headings, *self._rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        sides = "<" * self._labelled + ">" * len(widths)
        padded = (
            [f"{text:{to}{width}}" for text, to, width in zip(line, sides, widths, strict=False)] for line in lines
        )
        return "\n".join(map("  ".join, padded))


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
    names = list(dict.fromkeys(name for row in results for name in _columns(row)) if columns is None else columns)
    for name in names:
        if all(_cell(row, name) is None for row in results):
            raise ValueError(f"no row has a column {brief(name)}. Try {either(_columns(results[0]))}.")
    cells = [[_cell(row, name) or "" for name in names] for row in results]
    if not isinstance(rows, Mapping):
        return Table(list(map(str, names)), cells, labelled=False)
    return Table(
        ["", *map(str, names)], [[str(key), *row] for key, row in zip(rows, cells, strict=True)], labelled=True
    )


def _columns(row: Any) -> Iterable[Any]:
    if isinstance(row, Trace):
        return "value", "move", "nodes"
    if isinstance(row, Node):
        return *["name"] * bool(row.name), "move", "value"
    if isinstance(row, Mapping):
        return row.keys()
    if usual := getattr(row, "_columns", None) or getattr(row, "_fields", None):
        return list(usual)
    if is_dataclass(row):
        return [field.name for field in fields(row) if not field.name.startswith("_")]
    raise ValueError(f"{brief(row)} has no columns. Make it a dict, such as {{'nodes': {brief(row)}}}.")


def _cell(row: Any, name: Any) -> str | None:
    """None if the row has no such thing."""
    if isinstance(row, Mapping):
        return _written(row[name]) if name in row else None
    if name == "positions" and "positions" in getattr(row, "_columns", ()):
        return _written(len(row))
    holders = (holder for holder in (getattr(row, "stats", None), row) if hasattr(holder, str(name)))
    if (holder := next(holders, None)) is None or callable(found := getattr(holder, name)):
        return None
    if name == "value" and found is not None and getattr(row, "bound", None) in BOUNDS:  # A bound is not a value.
        return LABELS[BOUNDS.index(row.bound)].format(_written(found))
    return str(found) if name in ("move", "name") and found is not None else _written(found)


def _written(thing: Any) -> str:
    if type(thing) is tuple and len(thing) > 1 and all(type(part) in (int, float) for part in thing):
        return value_text(thing)
    if isinstance(thing, bool) or not isinstance(thing, Real):
        return "" if thing is None else str(thing)
    return f"{int(thing):,}".replace("-", "−") if isinstance(thing, Integral) else written(cast(float, thing))
