"""For which values of one leaf is an edge pruned?

Alpha-beta only compares values. So the answer can change only where the leaf passes another value of the tree,
and it is enough to search once at each of those, and once in each gap between them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from math import inf, isfinite, nextafter
from typing import Any, NamedTuple

from .. import api
from ..core.text import brief, number
from .inputs import plain_tree
from .worked_tree import WorkedTree


class Interval(NamedTuple):
    """The numbers from `low` to `high`. An infinite end is never included."""

    low: float
    high: float
    includes_low: bool
    includes_high: bool

    @classmethod
    def point(cls, x: float) -> "Interval":
        """The one number x."""
        return cls(x, x, includes_low=True, includes_high=True)

    @classmethod
    def between(cls, low: float, high: float) -> "Interval":
        """The numbers strictly between two ends."""
        return cls(low, high, includes_low=False, includes_high=False)

    def __str__(self) -> str:
        return _written(self, "x")


def _written(interval: Interval, x: str) -> str:
    """An interval as inequalities in the variable `x`: "2 < x ≤ 5"."""
    low, high = number(interval.low), number(interval.high)
    below = f"{x} {'≤' if interval.includes_high else '<'} {high}"
    if interval.low == interval.high:
        return f"{x} = {low}"
    if interval.low == -inf:
        return f"every {x}" if interval.high == inf else below
    if interval.high == inf:
        return f"{x} {'≥' if interval.includes_low else '>'} {low}"
    return f"{low} {'≤' if interval.includes_low else '<'} {below}"


def joined(pieces: Sequence[Interval]) -> Interval:
    """Neighbouring intervals, in rising order, as one."""
    return Interval(pieces[0].low, pieces[-1].high, pieces[0].includes_low, pieces[-1].includes_high)


@dataclass(frozen=True, repr=False)
class Range:
    """A set of finite values x. Test one with `in`."""

    intervals: tuple[Interval, ...]
    _name: str = field(default="x", compare=False)

    def __contains__(self, x: float) -> bool:
        return any(
            low < x < high or (includes_low and x == low) or (includes_high and x == high)
            for low, high, includes_low, includes_high in self.intervals
        )

    def __bool__(self) -> bool:
        return bool(self.intervals)

    def __repr__(self) -> str:
        return " or ".join(_written(interval, self._name) for interval in self.intervals) or f"no {self._name}"


def variable_of(values: Range) -> str:
    """The name of the unknown that a range is of."""
    return values._name


def pruning_range(tree: Any, leaf: Any, edge: Any, *, prune_ties: bool = True) -> Range:
    """The values x of `leaf` for which alpha-beta does not follow the edge down to the node `edge`.

    `tree` is in any form that `Tree` reads, `leaf` and `edge` are each a path or a name, and `prune_ties` is the tie
    rule. An edge also counts as pruned when one above it is.

    >>> pruning_range([[10, 8], [4, 50]], leaf=(1, 0), edge=(1, 1))
    x ≤ 8
    """
    worked = WorkedTree(plain_tree(tree), prune_ties=prune_ties)
    here, target = worked.vertices[worked.find(leaf)], worked.vertices[worked.find(edge)].path
    if here.children:
        example = next(vertex.path for vertex in worked.vertices if not vertex.children)
        raise ValueError(f"{brief(leaf)} is not a leaf. Give the path of one, such as {example}.")
    if not target:
        raise ValueError("the root has no edge above it. Give the node below the edge.")
    if below_chance(worked, worked.find(leaf)):
        raise ValueError(f"the leaf {brief(leaf)} is below a chance node, where it is averaged. Choose another leaf.")

    def is_pruned(piece: Interval) -> bool:
        changed = worked.tree.with_leaf(here.path, _inside(piece))
        return any(target[: len(path)] == path for path in api.alphabeta(changed, prune_ties=prune_ties).pruned)

    values = sorted(filter(isfinite, set(worked.true_values.values())))
    pieces = [Interval.between(low, high) for low, high in pairwise([-inf, *values, inf])]
    pieces += map(Interval.point, values)
    runs = (list(run) for pruned, run in groupby(sorted(pieces), is_pruned) if pruned)
    return Range(tuple(map(joined, runs)))


def below_chance(worked: WorkedTree, vertex: int) -> bool:
    """Whether some ancestor of the vertex is a chance node."""
    parent = worked.vertices[vertex].parent
    return parent is not None and (not worked.chooses(parent) or below_chance(worked, parent))


def _inside(piece: Interval) -> float:
    if piece.low == -inf:
        return 0 if piece.high == inf else nextafter(piece.high, -inf)
    return piece.low if piece.includes_low else nextafter(piece.low, inf)
