"""What a cache saves, what iterative deepening costs, and how deep a budget reaches."""

from itertools import accumulate
from typing import Any

from matplotlib.axes import Axes

from ..algorithms import description_of
from ..core.errors import warn_unused
from ..core.limits import MAX_PLIES, LimitError
from ..core.text import brief
from ..search.options import is_count
from .figure import Canvas, Chart, Data
from .lines import Line, draw_lines, summary
from .measure import ALPHABETA, MINIMAX, PRUNING_ONLY, WORK, Bench, SearchSpec, column, effective_branching
from .pruning import COLOURS, DEPTH


def cache_savings(
    game: Any,
    *,
    depth: int | None = None,
    algorithm: str = "minimax",
    ax: Axes | None = None,
    theme: str | None = None,
    **options: Any,
) -> Chart:
    """The nodes entered with no cache, with one, and with one that knows the game's symmetries.

    The `game` is searched to each depth up to `depth`: by default, as far as a fixed amount of work allows.
    `algorithm` names the search, such as "alphabeta".
    `ax` is the axes to draw on, `theme` is "light", "dark" or "print", and the other `options` go to the searches.
    """
    canvas = Canvas(ax, theme)
    description = description_of(algorithm, lambda each: not (each.one_player or each.averages_min or each.general))
    if not description.prunes:
        warn_unused(f"in {algorithm}, which does not prune", **{name: name in options for name in PRUNING_ONLY})
    with Bench(game, options, own=("cache",)) as bench:
        caches = {"no cache": False, "cache": True, "symmetry": "symmetry"}
        if bench.game.symmetry_key is None:
            del caches["symmetry"]
        searches = {name: {"algorithm": algorithm, "cache": cache} for name, cache in caches.items()}
        counts = bench.sweep(searches, depth, work=2 * WORK)
    data, hits = column(counts, "nodes"), column(counts, "hits")
    colours = ("alphabeta" if description.prunes else "minimax", "min", "good")
    lines = [Line(name, data[name], colour) for name, colour in zip(data, colours, strict=False)]
    data |= {f"{name} hits": hits[name] for name in list(caches)[1:]}
    notes = [f"{description.title}. A node that the cache answers counts too.", *bench.notes(description)]
    canvas.label(f"What a cache saves in {bench.name}", notes, DEPTH, "nodes")
    draw_lines(canvas, lines, scale="linear")
    return canvas.finish(data, f"depth {max(data['cache'])}: {summary(lines)}")


def deepening_overhead(
    game: Any, *, depth: int | None = None, ax: Axes | None = None, theme: str | None = None, **options: Any
) -> Chart:
    """The nodes of deepening to each depth, over those of one search to that depth.

    The `game` is searched to each depth up to `depth`: by default, as far as a fixed amount of work allows.
    `ax` is the axes to draw on, `theme` is "light", "dark" or "print", and the other `options` go to the searches.
    """
    canvas = Canvas(ax, theme)
    searches = {"minimax": MINIMAX, "alpha-beta": ALPHABETA}
    with Bench(game, options) as bench:
        once = column(bench.sweep(searches, depth, work=WORK / 2), "nodes")
        last = max(once["minimax"])
        deepened = {name: _deepened(bench, search, last) for name, search in searches.items()}
    data = {name: {d: round(deepened[name][d] / once[name][d], 6) for d in once[name]} for name in searches}
    lines = [Line(name, row, COLOURS[name], ending=f"{row[last]:.2f}×") for name, row in data.items()]
    notes = ["Below 1, trying the last best line first has paid off." if min(data["alpha-beta"].values()) < 1 else ""]
    b = effective_branching(once["minimax"][last], last)
    if b > 1.1:
        data["b/(b-1)"] = dict.fromkeys(once["minimax"], round(b / (b - 1), 6))
        lines.append(Line("b/(b−1)", data["b/(b-1)"], "minimax", formula=True, ending=f"{b / (b - 1):.2f}×"))
        notes.append(f"Dashed: minimax's limit in a uniform tree with b = {b:.3g}.")
    for name in searches:
        data |= {f"{name} nodes": once[name], f"{name} nodes, deepening": deepened[name]}
    canvas.label(
        f"The cost of deepening in {bench.name}", notes + bench.notes(), DEPTH, "times the nodes of one search"
    )
    draw_lines(canvas, lines, scale="linear")
    return canvas.finish(data, f"depth {last}: {summary(lines)}")


def _deepened(bench: Bench, search: SearchSpec, depth: int) -> dict[int, float]:
    """The nodes used up to the end of each iteration. Deepening stops early once the game is decided."""
    rounds = bench.run(search, depth, deepen=True).iterations
    totals = list(accumulate(iteration.nodes for iteration in rounds))
    return {d: totals[min(d, len(totals)) - 1] for d in range(1, depth + 1)}


def depth_in_reach(
    game: Any, *, max_nodes: int = 20_000, ax: Axes | None = None, theme: str | None = None, **options: Any
) -> Chart:
    """The deepest search that each budget of up to `max_nodes` pays for.

    Minimax, alpha-beta and alpha-beta with ordered moves each search the `game` deeper until they pass the budget.
    `ax` is the axes to draw on, `theme` is "light", "dark" or "print", and the other `options` go to the searches.
    """
    canvas = Canvas(ax, theme)
    if not is_count(max_nodes, 2):
        raise ValueError(f"max_nodes must be a whole number, 2 or more, not {brief(max_nodes)}.")
    if "depth" in options:
        raise ValueError("this chart finds the depth itself. Pass max_nodes= for the budget.")
    with Bench(game, options) as bench:
        searches = {"minimax": MINIMAX, "alpha-beta": ALPHABETA}
        if bench.has_estimates:  # The best order takes a second search, which would dwarf the budget.
            searches["well ordered"] = {**ALPHABETA, "order": "evaluation"}
        else:
            searches["best order"] = {**ALPHABETA, "order": "best"}
        data: Data = {name: _within(bench, search, max_nodes) for name, search in searches.items()}
        ended = all(row and bench.ends_by(len(row)) for row in data.values())
    # Once every search sees the whole game, a larger budget shows nothing new.
    right = min(max_nodes, 2 * max(max(row.values()) for row in data.values())) if ended else max_nodes
    lines = []
    for name, row in data.items():
        if not row:
            raise ValueError(f"{max_nodes:,} nodes do not reach even depth 1. Raise max_nodes=.")
        budgets = accumulate(row.values(), max)  # A depth is in reach only if all the shallower ones are.
        stairs = list(zip(budgets, row, strict=True))
        points = [*stairs, (right, len(row))]
        lines.append(Line(name, points, COLOURS.get(name, "good"), ending=f"depth {len(row)}", steps=True))
    notes = ["Well ordered: alpha-beta, best evaluation first." if bench.has_estimates else "", *bench.notes()]
    canvas.label(f"Depth in reach in {bench.name}", notes, "budget in nodes (log scale)", DEPTH)
    draw_lines(canvas, lines, scale="linear", log_x=True)
    return canvas.finish(data, f"{max_nodes:,} nodes: {summary(lines)}")


def _within(bench: Bench, search: SearchSpec, budget: int) -> dict[int, float]:
    """The nodes at each depth, until a search passes the budget or sees the whole game."""
    nodes: dict[int, float] = {}
    for depth in range(1, MAX_PLIES + 1):
        try:
            nodes[depth] = bench.run({**search, "max_nodes": budget}, depth).stats.nodes
        except LimitError:
            break
        if bench.ends_by(depth):
            break
    return nodes
