"""What alpha-beta saves, and how much that depends on the order of the moves."""

from math import ceil
from typing import Any

from matplotlib.axes import Axes

from ..core.text import percent, plain
from .figure import Canvas, Chart
from .lines import Line, draw_lines, summary
from .measure import ALPHABETA, MINIMAX, WORK, Bench, column, effective_branching

DEPTH = "depth in plies"
COLOURS = {"minimax": "minimax", "alpha-beta": "alphabeta", "best order": "good"}
ORDERS = {  # For each line of `orderings`: its order=, and its colour.
    "worst order": ("worst", "min"),
    "random order": ("random", "player5"),
    "as given": (None, "alphabeta"),
    "by evaluation": ("evaluation", "ink"),
    "best order": ("best", "good"),
}


def node_counts(
    game: Any, *, depth: int | None = None, ax: Axes | None = None, theme: str | None = None, **options: Any
) -> Chart:
    """The nodes that minimax and alpha-beta enter, at each depth.

    The `game` is searched to each depth up to `depth`: by default, as far as a fixed amount of work allows.
    `ax` is the axes to draw on, `theme` is "light", "dark" or "print", and the other `options` go to the searches.

    >>> node_counts([[3, 12, 8], [2, 4, 6], [14, 5, 2]]).data
    {'minimax': {1: 4, 2: 13}, 'alpha-beta': {1: 4, 2: 11}}
    """
    canvas = Canvas(ax, theme)
    with Bench(game, options) as bench:
        counts = bench.sweep({"minimax": MINIMAX, "alpha-beta": ALPHABETA}, depth, work=2 * WORK)
    data = column(counts, "nodes")
    last = max(data["minimax"])
    saved = data["minimax"][last] - data["alpha-beta"][last]
    share = f"{percent(saved, data['minimax'][last])} of the nodes" if saved else "nothing"
    result = f"At depth {last}, pruning saves {share}."
    lines = [Line(name, points, COLOURS[name]) for name, points in data.items()]
    canvas.label(f"Nodes searched in {bench.name}", [result, *bench.notes()], DEPTH, "nodes")
    draw_lines(canvas, lines, scale="linear")
    return canvas.finish(data, f"depth {last}: {summary(lines)}")


def orderings(
    game: Any, *, depth: int | None = None, ax: Axes | None = None, theme: str | None = None, **options: Any
) -> Chart:
    """The leaves that alpha-beta scores in each order of moves, against b^d and Knuth and Moore's minimum.

    The `game` is searched to each depth up to `depth`: by default, as far as a fixed amount of work allows.
    `ax` is the axes to draw on, `theme` is "light", "dark" or "print", and the other `options` go to the searches.
    """
    canvas = Canvas(ax, theme)
    if "order" in options:
        raise ValueError("this chart tries every order= itself. To chart your own, pass it to node_counts.")
    with Bench(game, options) as bench:
        orders = {name: order for name, (order, _) in ORDERS.items() if order != "evaluation" or bench.has_estimates}
        searches = {name: {**ALPHABETA, "order": order} for name, order in orders.items()}
        data = column(bench.sweep({"b^d": MINIMAX, **searches}, depth), "leaves")
    b = {d: leaves ** (1 / d) for d, leaves in data["b^d"].items()}  # The mean branching down to each depth.
    data["Knuth-Moore"] = {d: plain(round(b[d] ** ceil(d / 2) + b[d] ** (d // 2) - 1, 6)) for d in b}
    lines = [
        Line("bᵈ", data["b^d"], "minimax", formula=True),
        *(Line(name, data[name], ORDERS[name][1]) for name in orders),
        Line("Knuth-Moore", {} if bench.alone else data["Knuth-Moore"], "good", formula=True),
    ]
    is_uniform = max(b.values()) - min(b.values()) < 1e-9
    note = f"b = {b[1]:.3g}." if is_uniform else "b the mean branching down to each depth."
    notes = [f"Dashed: formulas for a uniform tree, with {note}", *bench.notes()]
    canvas.label(f"Move order and alpha-beta in {bench.name}", notes, DEPTH, "leaves (log scale)")
    draw_lines(canvas, lines)
    return canvas.finish(data, f"depth {max(b)}: {summary(lines)}")


def branching_factor(
    game: Any, *, depth: int | None = None, ax: Axes | None = None, theme: str | None = None, **options: Any
) -> Chart:
    """The branching of the uniform tree that has as many nodes as each search enters.

    The `game` is searched to each depth up to `depth`: by default, as far as a fixed amount of work allows.
    `ax` is the axes to draw on, `theme` is "light", "dark" or "print", and the other `options` go to the searches.
    """
    canvas = Canvas(ax, theme)
    searches = {"minimax": MINIMAX, "alpha-beta": ALPHABETA, "best order": {**ALPHABETA, "order": "best"}}
    with Bench(game, options) as bench:
        counts = bench.sweep(searches, depth)
    data = {name: {d: effective_branching(stats.nodes, d) for d, stats in row.items()} for name, row in counts.items()}
    lines = [Line(name, points, COLOURS[name]) for name, points in data.items()]
    notes = bench.notes()
    if not bench.alone:
        data["sqrt(b)"] = {d: round(b**0.5, 6) for d, b in data["minimax"].items()}
        lines.append(Line("√b", data["sqrt(b)"], "good", formula=True))
        notes.insert(0, "Dashed: what the best order nears in a deep, uniform tree with minimax's b.")
    canvas.label(f"Effective branching factor in {bench.name}", notes, DEPTH, "moves per node")
    draw_lines(canvas, lines, scale="linear")
    return canvas.finish(data, f"depth {max(data['minimax'])}: {summary(lines)}")
