"""A node of a student's search: a call, with all that has been read into it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import nan
from typing import Any, Self

from ..calls.bytecode import Route
from ..calls.tree import NO_SITE, Call, Site

DEPTH_NAMES = re.compile(r"depth|level|plies|limit|horizon|look_?ahead|^(d|ply|_|h|height)$", re.IGNORECASE)
SAMPLE_SIZE = 120  # How many calls are looked at, where a sample will do.
NO_ROUTE = Route()


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """One position that the search entered. Its numbers are the function's own, whichever side they count for."""

    call: Call
    outer: Call  # The parent's call. If that only handed the position on, as value() does, `call` is inside it.
    parent: Self | None = None
    children: list[Self] = field(default_factory=list)
    ply: int = 0
    route: Route = NO_ROUTE
    value: float = nan
    alpha: float = nan
    beta: float = nan
    sign: int = 1  # -1 if the parent negates its value.
    role: int | None = None  # MAX_NODE, MIN_NODE or CHANCE_NODE: how it gets its value from its children's.
    state: Any = None
    move: Any = None  # The move that leads here.
    chosen: "Node | None" = None  # The child whose move it returned.
    is_superseded: bool = False  # Its parent searched the same move again.
    source: "Node | None" = None  # The earlier visit whose value it took from a cache.
    is_unfinished: bool = False  # It was under way when the run stopped.
    # The rest is known only to a spy.
    untried: tuple[Any, ...] = ()  # The legal moves that it did not follow.
    chances: tuple[float, ...] = ()  # Of a chance node's moves, those of `untried` last.
    is_estimate: bool = False  # It is a leaf at which the game is not over.

    @property
    def site(self) -> Site:
        """Where its parent called it from."""
        return self.outer.site or NO_SITE

    def walk(self) -> Iterator[Self]:
        """This node and all below it, in the order of entering."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack += node.children[::-1]

    def counted(self) -> list["Node"]:
        """The children whose values count. Of a move that was searched again, only the last search does."""
        return [child for child in self.children if not child.is_superseded]

    def scores(self) -> list[float]:
        """The values of the children that count, as this node sees them."""
        return [child.sign * child.value for child in self.children if not child.is_superseded]

    def handed(self) -> tuple[float, float]:
        """The node's window, as its parent sees it."""
        return (self.alpha, self.beta) if self.sign > 0 else (-self.beta, -self.alpha)


def sample_of(nodes: Sequence[Node]) -> list[Node]:
    """The first few hundred nodes, and some that are spread evenly over the rest."""
    first = 5 * SAMPLE_SIZE
    return [*nodes[:first], *nodes[first :: len(nodes) // SAMPLE_SIZE + 1]]
