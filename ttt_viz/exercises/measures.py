"""Quick measures of a regular tree that is given as a row of leaves. The generator takes thousands of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from math import inf

from ..algorithms.alphabeta import AlphaBeta
from ..core.game import Move, State, Window

Slot = tuple[int, int]  # The ply, and the index within that row.


@dataclass
class Work:
    """What alpha-beta does on a tree."""

    leaves: list[int] = field(default_factory=list)  # The indices of those that it visits.
    replies: list[float] = field(default_factory=list)  # What the root's children return.
    cutoffs: int = 0
    deep: int = 0  # Cutoffs by a bound that was set above the parent.


class _Measured(AlphaBeta):
    """Alpha-beta's own max_value and min_value on a row of leaves, without the cost of a Tree and a record."""

    def __init__(self, leaves: list[int], widths: tuple[int, ...], max_first: bool, prune_ties: bool) -> None:
        self.leaves, self.widths, self.max_first, self.prune_ties = leaves, widths, max_first, prune_ties
        self.work = Work()
        self.handed: dict[int, Window] = {}  # The window on entering each ply of the current path.
        self.last_move: dict[int, int] = {}  # The move that was last tried at each ply.

    def moves(self, state: State) -> Iterable[Move]:
        return range(self.widths[state[0]])

    def value_after(self, state: State, move: Move, *window: float) -> float:
        ply, index = state
        self.last_move[ply] = move
        return self.value((ply + 1, index * self.widths[ply] + move), *window)

    def value(self, state: Slot, alpha: float = -inf, beta: float = inf) -> float:
        (ply, index), work = state, self.work
        if ply == len(self.widths):
            work.leaves.append(index)
            return self.leaves[index]
        self.handed[ply] = alpha, beta
        maximises = (ply % 2 == 0) == self.max_first
        v = (self.max_value if maximises else self.min_value)(state, alpha, beta)
        if self.last_move[ply] < self.widths[ply] - 1:
            work.cutoffs += 1
            limit = 1 if maximises else 0  # MAX is cut off by β, and MIN by α.
            if self.handed[ply][limit] == self.handed[ply - 1][limit]:
                work.deep += 1
        if ply == 1:
            work.replies.append(v)
        return v


def work_of(leaves: list[int], widths: tuple[int, ...], max_first: bool, prune_ties: bool) -> Work:
    """Run alpha-beta on the tree with these leaves, and this branching at each level."""
    search = _Measured(leaves, widths, max_first, prune_ties)
    search.value((0, 0))
    return search.work


def uneven_averages(leaves: list[int], widths: tuple[int, ...], max_first: bool) -> int:
    """How many of expectimax's averages are not whole numbers."""
    row, uneven = leaves, 0
    for ply, width in reversed(list(enumerate(widths))):
        families = [row[i : i + width] for i in range(0, len(row), width)]
        if (ply % 2 == 0) == max_first:
            row = [max(family) for family in families]
        else:
            uneven += sum(sum(family) % width > 0 for family in families)
            row = [sum(family) // width for family in families]
    return uneven


def most_cutoffs(widths: tuple[int, ...]) -> int:
    """The most cutoffs that any leaves can give. The best ordering may have fewer, since it enters fewer nodes.

    For the player at a node, its value falls "short" of the player's own bound, "within" the window, or "past"
    the opponent's bound. Leaves can be chosen for any of these, provided that the bound in question is finite:
    `own` and `limit` say whether the player's own bound and the opponent's are.
    """
    opposite = {"short": "past", "within": "within", "past": "short"}

    @cache
    def most(ply: int, own: bool, limit: bool, outcome: str) -> float:
        if ply == len(widths):
            return 0 if {"short": own, "within": True, "past": limit}[outcome] else -inf
        return max(ways(ply, own, limit, outcome))

    def ways(ply: int, own: bool, limit: bool, outcome: str) -> Iterator[float]:
        def child(bounded: bool, falls: str) -> float:
            return most(ply + 1, limit, bounded, opposite[falls])

        unmoved, moved = 0.0, -inf  # The most so far, before and after some child moves the player's bound.
        for left in reversed(range(widths[ply])):  # How many children are left after this one.
            if outcome == "past":
                yield max(unmoved + child(own, "past"), moved + child(True, "past")) + (left > 0)
            moved = max(unmoved + child(own, "within"), moved + max(child(True, "within"), child(True, "short")))
            unmoved += child(own, "short")
        yield {"short": unmoved, "within": moved, "past": -inf}[outcome]

    return int(most(0, own=False, limit=False, outcome="within"))
