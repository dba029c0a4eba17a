"""Where in the tree one search did its work."""

from collections import Counter
from typing import Any

from matplotlib.axes import Axes

from ..core.text import count
from ..search.record.rows import Rows
from ..view.trace import Trace, record_of, summary_of
from .figure import Canvas, Chart, Data
from .lines import Line, draw_lines
from .measure import ALPHABETA, WORK, measuring


def by_ply(
    search: Any, *, depth: int | None = None, ax: Axes | None = None, theme: str = "light", **options: Any
) -> Chart:
    """The nodes and cutoffs at each ply of a trace. Given a game, it records alpha-beta first.

    >>> by_ply([[3, 12, 8], [2, 4, 6], [14, 5, 2]]).data["nodes"]
    {0: 1, 1: 3, 2: 7}
    """
    canvas = Canvas(ax, theme)
    if isinstance(search, Trace):
        if options or depth is not None:
            raise ValueError("a trace has been searched already. Pass options to the search, or pass a game.")
        trace, where, notes = search, "", [f"{', '.join(summary_of(search).details).capitalize()}.".lstrip(".")]
    else:
        with measuring(search, options) as bench:
            bench.check(depth)
            depth = depth or max(bench.sweep({"": ALPHABETA}, None, WORK)[""])
            trace = bench.run({**ALPHABETA, "record": True}, depth)
        where, notes = f" in {bench.name}", [f"Depth {depth}.", *bench.notes()]
    data = _tally(record_of(trace).rows)
    lines = []
    for name, colour in (("nodes", "max"), ("moves pruned", "chance"), ("cutoffs", "min"), ("re-searches", "good")):
        if name not in data:
            continue
        last = max((ply for ply, n in data[name].items() if n), default=max(data[name]))
        points = {ply: n for ply, n in data[name].items() if ply <= last}
        lines.append(Line(name, points, colour, ending=f"{sum(points.values()):,} in all"))
    large = max(data["nodes"].values()) >= 200
    title = f"{summary_of(trace).title}{where}, ply by ply"
    canvas.label(title, notes, "ply (the root is 0)", "count (log scale)" if large else "count")
    draw_lines(canvas, lines, "symlog" if large else "linear")
    return canvas.finish(data, f"{count(trace.stats.nodes, 'node')}, {count(trace.stats.cutoffs, 'cutoff')}")


def _tally(rows: Rows) -> Data:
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
