"""Where in the tree one search did its work."""

from collections import Counter
from typing import Any

from matplotlib.axes import Axes

from ..core.text import count
from ..search.record.rows import Rows
from ..view.trace import Trace, record_of, summary_of
from .figure import Canvas, Chart, Data
from .lines import Line, draw_lines
from .measure import ALPHABETA, Bench, check_depth


def by_ply(
    search: Any, *, depth: int | None = None, ax: Axes | None = None, theme: str = "light", **options: Any
) -> Chart:
    """The nodes and cutoffs at each ply of one search.

    `search` is a trace, or a game that alpha-beta then searches to `depth`: by default, as far as a fixed amount of
    work allows.
    `ax` is the axes to draw on, `theme` is "light", "dark" or "print", and the other `options` go to the searches.

    >>> by_ply([[3, 12, 8], [2, 4, 6], [14, 5, 2]]).data["nodes"]
    {0: 1, 1: 3, 2: 7}
    """
    canvas = Canvas(ax, theme)
    if isinstance(search, Trace):
        if options or depth is not None:
            raise ValueError("a trace has been searched already. Pass options to the search, or pass a game.")
        details = ", ".join(summary_of(search).details)
        trace, where, notes = search, "", [f"{details.capitalize()}."] if details else []
    else:
        with Bench(search, options) as bench:
            check_depth(depth)
            if depth is None:
                depth = max(bench.sweep({"alpha-beta": ALPHABETA}, depth=None)["alpha-beta"])
            trace = bench.run({**ALPHABETA, "record": True}, depth)
        where, notes = f" in {bench.name}", [f"Depth {depth}.", *bench.notes()]
    data = _tally(record_of(trace).rows)
    lines = []
    for name, colour in (("nodes", "max"), ("moves pruned", "chance"), ("cutoffs", "min"), ("re-searches", "good")):
        if name not in data:
            continue
        last = max((ply for ply, n in data[name].items() if n), default=max(data[name]))  # No trailing zeros.
        points = {ply: n for ply, n in data[name].items() if ply <= last}
        lines.append(Line(name, points, colour, ending=f"{sum(points.values()):,} in all"))
    large = max(data["nodes"].values()) >= 200
    title = f"{summary_of(trace).title}{where}, ply by ply"
    canvas.label(title, notes, "ply (the root is 0)", "count (log scale)" if large else "count")
    draw_lines(canvas, lines, scale="symlog" if large else "linear")
    return canvas.finish(data, f"{count(trace.stats.nodes, 'node')}, {count(trace.stats.cutoffs, 'cutoff')}")


def _tally(rows: Rows) -> Data:
    """At each ply: the nodes, those that cut off, the moves that they pruned, and any re-searches."""
    plies = rows.plies()
    data: Data = {name: dict.fromkeys(range(max(plies) + 1), 0) for name in ("nodes", "cutoffs", "moves pruned")}
    if rows.researches:
        again = Counter(plies[node] for node in rows.researches)
        data["re-searches"] = {ply: again[ply] for ply in data["nodes"]}
    for node, ply in enumerate(plies):
        data["nodes"][ply] += 1
        if rows.moves[node] and node not in rows.unfinished:
            pruned = len(rows.skipped(node)) - rows.dropped.get(node, 0)
            data["cutoffs"][ply] += pruned > 0
            data["moves pruned"][ply] += pruned
    return data
