"""Tables that a class can read, and their files. `table` sets results side by side."""

import csv
import os
import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import fields, is_dataclass
from functools import singledispatch
from html import escape
from io import StringIO
from itertools import islice
from numbers import Integral, Real
from string import Template
from typing import Any, cast

from ..core.files import checked_suffix, write_atomically
from ..core.limits import LimitError
from ..core.text import brief, either, one_line, spreadsheet_text, value_text
from ..search.record.codes import BOUNDS, LABELS
from ..search.record.events import Node
from ..search.solve import Solution
from .draw.svg import printable
from .draw.symbols import text_width
from .draw.tikz import as_tex
from .mcts import MCTSTrace, written
from .trace import Trace

MAX_ROWS = 1_000
TEX_LINE, TEX_NARROWEST, TEX_GAP = 49, 4, 1.2  # In ems: a line, a column that has to be wrapped, and a gap.

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~^$@]")  # What Markdown would act on inside a cell.
_DOCUMENT = Template(r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern, array, booktabs, longtable}
\usepackage[textwidth=175mm, vmargin=25mm]{geometry}
\begin{document}
\begin{longtable}{$columns}
\toprule
$headings
\midrule
\endhead
\bottomrule
\endfoot
$rows
\end{longtable}
\end{document}
""")
_PAGE = Template("""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>$title</title>
<style>
html { color-scheme: light dark; font: clamp(13px, 2vw, 20px) system-ui, sans-serif }
h1 { font-size: 1.2em; text-align: center }
table { border-collapse: collapse; margin: auto }
th, td { padding: 0.3em min(0.7em, 1vw); border-bottom: 1px solid #8886; vertical-align: top }
thead { position: sticky; top: 0; background: Canvas }
@media (min-width: 800px) { td:not(:last-child) { white-space: nowrap } }
</style>
</head><body>
<main><h1>$title</h1>$table</main>
</body></html>
""")


class Table:
    """Rows of text under headings. A notebook shows it as HTML, a terminal as text, and it can be saved."""

    def __init__(self, headings: list[str], rows: list[list[str]], left: Container[int], title: str = "Table") -> None:
        """The columns whose numbers are in `left` are aligned left, and the others right. `title` is a saved page's."""
        self.lines = [[one_line(printable(text)) for text in line] for line in (headings, *rows)]
        self.sides = ["left" if column in left else "right" for column in range(len(headings))]
        self._widths = [max(map(len, column)) for column in zip(*self.lines, strict=True)]
        self._title = title

    def save(self, file: str | os.PathLike[str]) -> None:
        """Write the table to a `file` whose name ends in .csv, .md, .tex or .html."""
        writers = {".csv": self._csv, ".md": self._markdown, ".tex": self._latex, ".html": self._page}
        write_atomically(file, writers[checked_suffix(file, list(writers))]())

    def _repr_html_(self) -> str:
        def row(cells: list[str], tag: str) -> str:
            html = ""
            for side, text in zip(self.sides, cells, strict=True):
                name = tag if text else "td"  # A screen reader would announce an empty heading.
                html += f'<{name} style="text-align:{side}">{escape(text)}</{name}>'
            return f"<tr>{html}</tr>"

        headings, *rows = self.lines
        body = "".join(row(cells, "td") for cells in rows)
        # A notebook would take the text between two dollar signs for a formula, but for these classes.
        opening = '<table class="tex2jax_ignore mathjax_ignore">' if "$" in body else "<table>"
        return f"{opening}<thead>{row(headings, 'th')}</thead><tbody>{body}</tbody></table>"

    def __repr__(self) -> str:
        return "\n".join("  ".join(self._padded(line)).rstrip() for line in self.lines)

    def _padded(self, cells: list[str]) -> list[str]:
        columns = zip(cells, self.sides, self._widths, strict=True)
        return [text.ljust(width) if side == "left" else text.rjust(width) for text, side, width in columns]

    def _page(self) -> str:
        return _PAGE.substitute(title=escape(printable(self._title)), table=self._repr_html_())

    def _csv(self) -> str:
        """The table for a spreadsheet. It starts with a byte order mark, by which Excel knows UTF-8."""
        text = StringIO()
        csv.writer(text).writerows(map(_for_spreadsheet, line) for line in self.lines)
        return "\ufeff" + text.getvalue()

    def _markdown(self) -> str:
        headings, *rows = (self._padded([_MARKUP.sub(r"\\\g<0>", text) for text in line]) for line in self.lines)
        rule = self._padded([":--" if side == "left" else "--:" for side in self.sides])
        return "".join(f"| {' | '.join(line)} |\n" for line in (headings, rule, *rows))

    def _latex(self) -> str:
        """A document whose table runs over as many pages as it needs. Fixed widths spare it a second run of LaTeX."""
        widths = [max(map(_ems_in_tex, column)) for column in zip(*self.lines, strict=True)]
        while sum(widths) + TEX_GAP * len(widths) > TEX_LINE and max(widths) > TEX_NARROWEST:
            widest = widths.index(max(widths))
            widths[widest] *= 0.98
        columns = ""
        for side, width in zip(self.sides, widths, strict=True):
            ragged = r"\raggedright" if side == "left" else r"\raggedleft"
            columns += rf">{{{ragged}\arraybackslash}}p{{{width:.1f}em}}"
        # The braces keep a [ or a * at the start of a row from being read as part of the \\ before it.
        headings, *rows = ("{}" + " & ".join(map(as_tex, line)) + r" \\" for line in self.lines)
        return _DOCUMENT.substitute(columns=columns, headings=headings, rows="\n".join(rows))


def _ems_in_tex(text: str) -> float:
    """The room that a cell needs in LaTeX, where a character without a glyph is printed as its code point."""
    return text_width(text, 1) + 4 * as_tex(text).count("[U+") + 0.5


def _for_spreadsheet(text: str) -> str:
    """A cell of a CSV file. A negative number gets the minus that programs read, and +∞ must not pass for a formula."""
    if re.fullmatch(r"[−-][0-9.]+", text):
        return text.replace("−", "-")
    return "∞" if text == "+∞" else spreadsheet_text(text)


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
        return Table(headings, cells, left=())
    named = [[str(key), *row] for key, row in zip(rows, cells, strict=True)]
    return Table(["", *headings], named, left=[0])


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
