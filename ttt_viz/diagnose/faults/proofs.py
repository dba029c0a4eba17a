"""What the values of a run prove, and which windows they would justify. All numbers are each node's own."""

from collections import defaultdict
from functools import cached_property
from itertools import pairwise
from math import inf, isinf, isnan

from ...search.record.rows import MAX_NODE, MIN_NODE
from ..reading.nodes import Node
from ..reading.roles import backed_up
from ..reading.searches import Searches
from . import lines

Interval = tuple[float, float]
WIDE = (-inf, inf)


def _seen_by(sign: int, interval: Interval) -> Interval:
    """An interval as a parent sees it, if it gives its child's numbers this sign."""
    return interval if sign > 0 else (-interval[1], -interval[0])


class Proofs:
    """For each node of a run: the size of its subtree, its window, and what its true value is proved to lie in."""

    def __init__(self, searches: Searches) -> None:
        self.searches = searches
        self.sizes: dict[Node, int] = {}
        self.windows: dict[
            Node, Interval
        ] = {}  # Its own window; or if it prunes with none, what alpha-beta would give.
        self.intervals: dict[Node, Interval] = {}  # What its true value lies in, whatever the unsearched moves hold.
        self.wasteful: set[Node] = set()  # The nodes in whose subtrees a move was tried that alpha-beta would skip.
        self._cached: dict[object, Interval] = {}
        self._has_cache = searches.tree.has_cache
        self._cuts = searches.tree.is_log or any(node.route.left_early for node in searches.nodes)
        for root in searches.roots:
            self._visit(root, WIDE if isnan(root.alpha) else (root.alpha, root.beta))
        # A root loop that follows another search may only be looking for the move that has the value just found.
        pairs = ((before, root) for before, root in pairwise(searches.roots) if searches.is_loop(root))
        self.second_passes = {root for before, root in pairs if root.route.left_early or not searches.is_loop(before)}

    def _visit(self, node: Node, rightful: Interval) -> None:
        """Fill in the tables for a subtree. `rightful` is the window that alpha-beta would hand to the node."""
        default = rightful if self._cuts else WIDE
        window = self.windows[node] = default if isnan(node.alpha) else self._narrowed(node)
        chooses = node.role in (MAX_NODE, MIN_NODE)
        own, better = (0, max) if node.role == MAX_NODE else (1, min)
        bounds = list(rightful if chooses else WIDE)
        for child in node.children:
            if bounds[0] > bounds[1]:
                self.wasteful.add(node)
            self._visit(child, _seen_by(child.sign, (bounds[0], bounds[1])))
            if child in self.wasteful:
                self.wasteful.add(node)
            if chooses and not child.is_superseded and not isnan(child.value):
                bounds[own] = better(bounds[own], child.sign * child.value)
        self.sizes[node] = 1 + sum(self.sizes[child] for child in node.children)
        interval = self._interval(node, window)
        if self._has_cache and (node.children or node.source) and not self.searches.is_loop(node):
            key = self.searches.key_of(node)
            low, high = self._cached.get(key, WIDE)
            interval = self._cached[key] = max(low, interval[0]), min(high, interval[1])
        self.intervals[node] = interval

    def _narrowed(self, node: Node) -> Interval:
        """The node's window at its first move. It may have narrowed it on purpose.

        It does so by what a cache holds, by standing pat, or by the best score that is still possible.
        """
        if not node.children or (first := node.children[0].handed()) == (node.alpha, node.beta):
            return node.alpha, node.beta
        held = (value for values in (node.call.held or {}).values() for value in values)
        is_within = node.alpha <= first[0] < first[1] <= node.beta
        if is_within and (self._has_cache or (all(first) and {*first} <= {*held})):
            return first
        names = self.searches.windows.names(node.call.function)
        moves_alpha, moves_beta = (lines.is_set_before_the_loop(node, name) for name in names or ("", ""))
        alpha = max(node.alpha, first[0]) if moves_alpha else node.alpha
        return alpha, min(node.beta, first[1]) if moves_beta else node.beta

    def _interval(self, node: Node, window: Interval) -> Interval:
        """What the node's true value lies in, given the intervals of its children."""
        if node.source or isnan(node.value):
            return WIDE
        if node.role not in (MAX_NODE, MIN_NODE) or node.route.unseen or node in self.searches.irregular:
            return node.value, node.value
        intervals = [_seen_by(child.sign, self.intervals[child]) for child in node.counted()]
        past = node.value > node.beta if node.role == MAX_NODE else node.value < node.alpha
        if past or (node.route.left_early and not window[0] < node.value < window[1]):
            intervals.append(WIDE)
        low, high = map(max if node.role == MAX_NODE else min, zip(*intervals, strict=True))
        return low, high

    def may_be_worse(self, child: Node) -> bool:
        """Whether the child's value is only a bound, on the side that is bad for its parent."""
        assert child.parent
        low, high = _seen_by(child.sign, self.intervals[child])
        worth = child.sign * child.value
        return low < worth if child.parent.role == MAX_NODE else high > worth

    @cached_property
    def uses_null_windows(self) -> bool:
        """Whether the search hands down null windows on purpose: a node calls from two places in one loop."""
        if self.searches.tree.is_log:  # A log does not show where a call was made.
            return True
        return any(len({child.site for child in node.children}) > 1 for node in self.searches.nodes)

    @cached_property
    def largest_finite_leaf(self) -> float:
        """The largest absolute value of any finite leaf."""
        sizes = (abs(node.value) for node in self.searches.nodes if not node.children)
        return max((size for size in sizes if not isinf(size) and not isnan(size)), default=0)

    @cached_property
    def signs(self) -> dict[Node, int]:
        """For each node, the sign that makes its numbers the root's."""
        signs: dict[Node, int] = {}
        for node in self.searches.nodes:
            signs[node] = signs[node.parent] * node.sign if node.parent else 1
        return signs

    def _stop_of(self, node: Node) -> tuple[bool, float]:
        """Whether the node maximises the root's numbers, and the value at which it stopped."""
        assert node.role is not None
        sign = self.signs[node]
        return (node.role == MAX_NODE) == (sign > 0), sign * backed_up(node.role, node.scores())

    @cached_property
    def _stops(self) -> set[tuple[bool, float]]:
        """The `_stop_of` each node that left its loop early, with a value inside its window."""
        early = (node for node in self.searches.nodes if node.route.left_early and node.role in (MAX_NODE, MIN_NODE))
        return {self._stop_of(node) for node in early if self.windows[node][0] < node.value < self.windows[node][1]}

    @cached_property
    def _values_at(self) -> dict[int, set[float]]:
        """The values at each ply, with the root's signs."""
        values = defaultdict(set)
        for node, sign in self.signs.items():
            values[node.ply].add(sign * node.value)
        return values

    def is_shortcut(self, node: Node) -> bool:
        """Whether a node seems to stop at a win: nothing deeper beats its value, and only its side stops there."""
        maximises, value = self._stop_of(node)
        others = (other for ply, values in self._values_at.items() if ply > node.ply for other in values)
        is_beaten = any(other > value if maximises else other < value for other in others)
        is_good = value >= 0 if maximises else value <= 0
        return is_good and not is_beaten and (not maximises, value) not in self._stops
