"""What ten times the tree costs, and how soon one that is too large is refused. Run: python -m benchmarks.growth"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import ttt_viz as tv
from benchmarks.measure import Row, best_of, report

LINEAR = 20  # Ten times the input costs 10 times as much if the work is linear, and 100 times if it is quadratic.


def wide(n: int) -> tv.Tree:
    """Each leaf beats the one before, so each has an event of its own at the root."""
    return tv.Tree(list(range(n)))


def labelled(n: int) -> tv.Tree:
    return tv.Tree({f"m{i}": i for i in range(n)})


def deep(n: int) -> tv.Tree:
    """Twenty paths of n plies, with a leaf beside each node."""
    spec: Any = 1
    for ply in range(n - 1):
        spec = ["max" if ply % 2 else "min", ply % 7 - 3, spec]
    return tv.Tree([spec] * 20)


JOBS: dict[str, tuple[Callable[[int], tv.Tree], int, Callable[[tv.Tree], object]]] = {
    "events, by width": (wide, 2_000, lambda tree: list(tv.alphabeta(tree).events)),
    "events, by depth": (deep, 20, lambda tree: list(tv.minimax(tree).events)),
    "children, by width": (wide, 2_000, lambda tree: tv.alphabeta(tree).children),
    "nodes, by width": (wide, 2_000, lambda tree: list(tv.alphabeta(tree).nodes)),
    "nodes, by depth": (deep, 20, lambda tree: list(tv.minimax(tree).nodes)),
    "labelled moves, by width": (labelled, 2_000, tv.alphabeta),
    "order= a function, by width": (labelled, 2_000, partial(tv.alphabeta, order=lambda _, moves: moves[::-1])),
    "re-searches, by width": (wide, 400, tv.pvs),
    "the player's page, by width": (wide, 2_000, lambda tree: tv.alphabeta(tree)._repr_html_()),
}


def doubled(plies: int, node: Callable[[Any, Any], Any]) -> Any:
    """A binary tree in which no two nodes are the same object."""
    return node(doubled(plies - 1, node), doubled(plies - 1, node)) if plies else 1


def refuse(spec: Any) -> None:
    try:
        tv.Tree(spec)
    except tv.LimitError:
        return
    raise AssertionError("the tree was accepted")


def rows() -> Iterator[Row]:
    """The results, as they are measured."""
    for what, (make, size, job) in JOBS.items():
        small, large = best_of(5, partial(job, make(size)), partial(job, make(10 * size)))
        yield Row(f"ten times the tree: {what}", large / small, "×", most=LINEAR)
    forms = {
        "lists": lambda a, b: [a, b],
        "named lists": lambda a, b: ["A", a, b],
        "records": lambda a, b: {"children": [a, b]},
        "text": lambda a, b: f"[{a}, {b}]",
    }
    for form, node in forms.items():
        (seconds,) = best_of(2, partial(refuse, doubled(19, node)))
        yield Row(f"refusing 1,048,575 nodes, as {form}", seconds, "s", most=1)


if __name__ == "__main__":
    sys.exit(report(rows()))
