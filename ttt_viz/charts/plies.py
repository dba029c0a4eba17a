"""Where in the tree one search did its work, and where it saved work."""

from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.text import Annotation
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ..core.text import count, percent
from ..search.record.record import Record
from ..view.trace import record_of, summary_of
from .figure import NARROW_INCHES, Canvas, Chart, Data, Limits, wrap
from .lines import rounded
from .measure import trace_to_chart


def by_ply(
    search: Any, *, depth: int | None = None, ax: Axes | None = None, theme: str | None = None, **options: Any
) -> Chart:
    """The nodes that one search enters at each ply, and those that its cutoffs and cache hits at that ply save.

    `search` is a trace, or a game that alpha-beta then searches to `depth`: by default, as deep as can be counted.
    `ax` is the axes to draw on, `theme` is "light", "dark" or "print", and the other `options` go to the search.

    >>> data = by_ply([[3, 12, 8], [2, 4, 6], [14, 5, 2]]).data
    >>> data["nodes"], data["nodes saved"]
    ({0: 1, 1: 3, 2: 7}, {0: 0, 1: 2, 2: 0})
    """
    canvas = Canvas(ax, theme)
    trace, notes = trace_to_chart(search, depth, options)
    record = record_of(trace)
    data = _tally(record)
    saved = data.get("nodes saved", {})
    whole = len(record.rows) + sum(saved.values())
    # With re-searches or several rounds, the nodes do not add up to one tree.
    is_one_tree = not (record.rows.researches or record.summary.iterations)
    if any(saved.values()):
        ply = max(saved, key=lambda ply: saved[ply])
        amount = f"{percent(saved[ply], whole)} of the tree" if is_one_tree else count(saved[ply], "node")
        savers = _savers(data, ply, where=f" at ply {ply}")
        notes.insert(0, f"{savers} {amount}. Grey: the nodes further down that a ply saves.")
    elif record.saved is None:
        notes.insert(0, "The nodes that it left out could not be counted.")
    if record.summary.iterations:
        notes.append("All rounds together.")
    where = "this tree" if record.appearance.explicit else record.appearance.game
    canvas.label(f"{summary_of(trace).title} in {where}, ply by ply", notes, x="nodes", y="ply (the root is 0)")
    _draw_bars(canvas, data, "alphabeta" if record.saved != {} or record.algorithm.prunes else "minimax")
    return canvas.finish(data, f"{count(trace.stats.nodes, 'node')}, {count(trace.stats.cutoffs, 'cutoff')}")


def _tally(record: Record) -> Data:
    """At each ply: the nodes, those that cut off, the moves that they pruned, and whatever else the search has."""
    rows = record.rows
    plies = rows.plies()

    def by_plies(amounts: dict[int, int]) -> dict[int, int]:
        totals = dict.fromkeys(range(max(plies) + 1), 0)
        for node, amount in amounts.items():
            totals[plies[node]] += amount
        return totals

    cuts = rows.cuts()
    data: Data = {
        "nodes": {ply: plies.count(ply) for ply in range(max(plies) + 1)},
        "cutoffs": by_plies(dict.fromkeys(cuts, 1)),
        "moves pruned": by_plies(cuts),
    }
    if record.saved is not None:
        data["nodes saved"] = by_plies(record.saved)
    if rows.dropped:
        data["moves dropped"] = by_plies(rows.dropped)
    if rows.sources:
        data["hits"] = by_plies(dict.fromkeys(rows.sources, 1))
    if rows.researches:
        data["re-searches"] = by_plies(dict.fromkeys(rows.researches, 1))
    return data


def _savers(data: Data, ply: int, where: str = "") -> str:
    """The start of a sentence: "8 cutoffs save", or "1 cutoff and 2 hits at ply 3 save"."""
    numbers = {"cutoff": data["cutoffs"][ply], "hit": data.get("hits", {}).get(ply, 0)}
    numbers["dropped move"] = data.get("moves dropped", {}).get(ply, 0)
    savers = " and ".join(count(n, noun) for noun, n in numbers.items() if n)
    return f"{savers}{where} {'saves' if sum(numbers.values()) == 1 else 'save'}"


def _remark(data: Data, ply: int) -> str:
    """What the search saved or repeated at a ply."""
    remarks = []
    if again := data.get("re-searches", {}).get(ply):
        remarks.append(count(again, "re-search", "re-searches"))
    if saved := data.get("nodes saved", {}).get(ply):
        remarks.append(f"{_savers(data, ply)} {saved:,}")
    elif cutoffs := data["cutoffs"][ply]:
        remarks.append(f"{count(cutoffs, 'cutoff')}, {count(data['moves pruned'][ply], 'move')} pruned")
    return "; ".join(remarks)


def _draw_bars(canvas: Canvas, data: Data, colour: str) -> None:
    """A bar for each ply: the nodes searched in this `colour`, then those saved, and then the numbers in words."""
    ax, colours = canvas.ax, canvas.colours
    plies, searched = list(data["nodes"]), list(data["nodes"].values())
    saved = [data.get("nodes saved", {}).get(ply, 0) for ply in plies]
    ax.barh(plies, searched, height=0.72, color=colours[colour], label="nodes")
    ax.barh(plies, saved, height=0.72, left=searched, color=colours["minimax"], label="nodes saved")
    lengths = [entered + left_out for entered, left_out in zip(searched, saved, strict=True)]
    ax.set_ylim(len(plies) - 0.4, -0.6)
    ax.yaxis.set_major_locator(MaxNLocator(14, integer=True, min_n_ticks=1))
    ax.xaxis.set_major_formatter(FuncFormatter(lambda x, _: rounded(x)))
    ax.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))

    canvas.figure.draw_without_rendering()
    points_a_ply = ax.bbox.height * 72 / canvas.figure.dpi / (len(plies) + 0.2)
    size = 0.85 * canvas.size
    words: dict[int, tuple[Annotation, Annotation]] = {}
    shown: list[int] = []
    right = max(lengths)  # Of the axes, far enough for every text to end inside them.
    for ply in sorted(plies, key=lambda ply: -lengths[ply]):  # If not all have room, the longest bars get their words.
        # The saving comes first, since the number beside the end of a bar is read as its length.
        style: dict[str, Any] = {"size": size, "va": "center"}
        remark = canvas.write(_remark(data, ply), (lengths[ply], ply), (6, 0), color=colours["ink"], **style)
        place = (1, 0.5), (10 if remark.get_text() else 0, 0)
        nodes = canvas.write(f"{searched[ply]:,} searched", *place, xycoords=remark, color=canvas.ink(colour), **style)
        nodes.set_fontweight("bold")
        words[ply] = remark, nodes
        pixels = remark.get_window_extent().width + nodes.get_window_extent().width + 20 * canvas.figure.dpi / 72
        has_room = all(abs(ply - other) * points_a_ply >= 1.2 * size for other in shown)
        for text in words[ply]:
            text.set(in_layout=False, visible=has_room)
        if has_room:
            shown.append(ply)
            right = max(right, lengths[ply] / max(0.1, 1 - pixels / ax.bbox.width))
    ax.set_xlim(0, right)
    ax.set_xticks([tick for tick in ax.get_xticks() if 0 <= tick <= 0.9 * right])
    canvas.thin_ticks()
    canvas.make_narrow = partial(_words_under_bars, words=words, limits={ax.get_xlim(): (0, max(lengths))})


def _words_under_bars(
    canvas: Canvas, words: dict[int, tuple[Annotation, Annotation]], limits: dict[Limits, Limits]
) -> float:
    """Make the bars thin and as wide as the axes, and put each ply's remark and number of nodes under its bar.

    `limits` leads from those of the x axis with words beside the bars to those without. The user's own limits stay.
    """
    ax = canvas.ax
    for remark, _ in words.values():
        wrap(remark, NARROW_INCHES - 1.2)
    most_lines = max(len(remark.get_text().splitlines()) for remark, _ in words.values())
    line, bar = 1.2 * 0.85 * canvas.size, 12  # In points.
    row = bar + (most_lines + 1) * line + 14
    for patch in (patch for bars in ax.containers[:2] for patch in bars):
        patch.set(y=patch.get_center()[1] - bar / row / 2, height=bar / row)
    for ply, (remark, nodes) in words.items():
        above = len(remark.get_text().splitlines())
        for text, lines_down in ((remark, 0), (nodes, above)):
            text.xy, text.xycoords = (0, ply), ("axes fraction", "data")
            text.set(position=(0, -bar / 2 - 3 - lines_down * line), verticalalignment="top", visible=True)
    ax.set_xlim(limits.get(ax.get_xlim(), ax.get_xlim()))
    ax.set_ylim(len(words) - 0.1, -0.2)
    ax.set_yticks(range(len(words)))
    return (len(words) + 0.1) * row / 72
