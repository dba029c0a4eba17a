"""What a search did: one row for each visit to a node, in the order of entering.

A *node* is its row number. Its first child is the next row, and `ends[node]` is the row after its subtree. A move that
is searched again gives a second child, right after the first. Iterative deepening has one root for each iteration.
"""

from array import array
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from math import copysign
from operator import is_
from typing import Any, Final, NamedTuple

from ...algorithms.description import Description
from ...core.game import Bounds, Move, Utilities
from ...core.limits import MAX_PLAYERS

# The kinds of node.
MAX_NODE: Final = 0
MIN_NODE: Final = 1
CHANCE_NODE: Final = 2
TERMINAL: Final = 3
EVALUATED: Final = 4
SOLVED: Final = 5  # Found in an endgame database.
HIT: Final = 6  # Found in the cache.
RULE_NODE: Final = 7  # Decided by a rule of the user's own.
PLAYER_NODES: Final = range(8, 8 + MAX_PLAYERS)  # One kind for each player, in a game with a utility for each.
PLAYER_KINDS: Final = tuple(f"player{i + 1}" for i in range(MAX_PLAYERS))
KINDS: Final = ("max", "min", "chance", "terminal", "evaluated", "solved", "hit", "rule", *PLAYER_KINDS)

CHOICE_KINDS: Final = frozenset({MAX_NODE, MIN_NODE, *PLAYER_NODES})  # Nodes at which a player chooses.
INNER_KINDS: Final = CHOICE_KINDS | {CHANCE_NODE, RULE_NODE}  # Nodes that have children.
LEAF_KINDS: Final = frozenset({TERMINAL, EVALUATED, SOLVED})  # Nodes that are scored, and count as leaves.
STATE_KINDS: Final = INNER_KINDS | {TERMINAL}  # What a state is by the rules, whatever the search makes of it.

FEW_CHILDREN: Final = 16  # Up to this many children are quicker to find again than to keep in a list.
SMALLEST_REPEAT: Final = 4  # A subtree of fewer nodes is quicker to read again than to recognise.


class Special(Enum):
    """A move that belongs to the search, not to the game."""

    STAND_PAT = "stand pat"  # In a quiescence search: make no move, and take the state's evaluation.

    def __repr__(self) -> str:
        return self.value

    __str__ = __repr__


STAND_PAT: Final = Special.STAND_PAT


class Stats(NamedTuple):
    """How much work a search did."""

    nodes: int = 0  # Entered, the root and cache hits included.
    leaves: int = 0  # Scored by utility, evaluation or an endgame database.
    cutoffs: int = 0  # Nodes that left at least one child unsearched.
    hits: int = 0  # Answered from the cache.


class Iteration(NamedTuple):
    """One finished round of iterative deepening."""

    depth: int
    value: Any  # A number, or a tuple with a utility for each player.
    move: Move
    nodes: int


@dataclass(frozen=True)
class Summary:
    """What was asked of a search, and what it answered. It exists even if no rows were kept."""

    algorithm: Description
    title: str  # "Alpha-beta"
    details: tuple[str, ...] = ()  # ("prunes on ties", "depth 4")
    prune_ties: bool = True
    depth: int | None = None
    value: Any = None  # A number; a tuple with a utility for each player; None if a watched function returned none.
    bound: str = "exact"
    line: tuple[Move, ...] = ()  # The principal variation.
    stats: Stats = Stats()  # noqa: RUF009 (it is immutable)
    iterations: tuple[Iteration, ...] = ()
    stopped: str = ""  # Why the last root was left unfinished, as a sentence.
    symmetric: bool = False  # Whether the cache took turned and mirrored states for the same.
    bounds: Bounds | None = None  # The range of the utilities, if the search was told it.
    cost: float = 0  # In the rows, wins and losses shrink by this much for each move. `value` has not shrunk.
    right_to_left: bool = False  # Whether a picture has each node's first child on its right.
    mover_signs: bool = False  # Whether each node's numbers are shown for its mover, as in negamax. `value` is MAX's.


class Source(NamedTuple):
    """The code of a watched function, to show in place of pseudocode."""

    lines: tuple[str, ...]
    entered: tuple[int, ...]  # For each node, the index of the line to mark on entering it, or -1.
    left: tuple[int, ...]  # For each node, the index of the line to mark on leaving it, or -1.


@dataclass
class Rows:
    """Columns with an entry for every node, and dicts for what only a few nodes have.

    In a watched search, which is a user's own function, a value or a window that could not be read is nan.
    In a game with a utility for each player, a value is an index into `utilities`.
    """

    kinds: bytes
    alphas: "array[float]"  # The window on entering.
    betas: "array[float]"
    values: "array[float]"  # What the node returned.
    ends: "array[int]"  # The row after the node's subtree.
    moves: list[tuple[Move, ...]]  # The move to each of its children, and then the moves that it did not search.
    researches: frozenset[int] = frozenset()  # The nodes that search the move of the sibling before them again.
    probabilities: dict[int, tuple[float, ...]] = field(default_factory=dict)  # Of a chance node's moves, if unequal.
    sources: dict[int, int] = field(default_factory=dict)  # A cache hit, and the node that filled the cache.
    dropped: dict[int, int] = field(default_factory=dict)  # A node, and how many last moves forward pruning dropped.
    extended: dict[int, str] = field(default_factory=dict)  # A node past the depth limit: "quiescence" or "singular".
    unfinished: frozenset[int] = frozenset()  # The path that was being searched when the search stopped.
    source: Source | None = None  # The code of a watched function.
    left_early: frozenset[int] = frozenset()  # Watched nodes that left their loop, with whatever moves remained.
    utilities: tuple[Utilities, ...] = ()
    negated: frozenset[int] = frozenset()  # The nodes whose numbers are MIN's: see signs.py.

    def __post_init__(self) -> None:
        # Two caches, which keep a walk through all the nodes linear, however wide or deep the tree is.
        self._many_children: dict[int, list[int]] = {}
        self._last_lineage: tuple[tuple[int, ...], tuple[Move, ...]] = (), ()

    def __len__(self) -> int:
        return len(self.kinds)

    def _siblings(self, node: int, end: int) -> Iterator[int]:
        """The node and its later siblings, up to the row `end`."""
        while node < end:
            yield node
            node = self.ends[node]

    def roots(self) -> list[int]:
        """The root of each iteration."""
        return list(self._siblings(0, len(self)))

    def answer_root(self) -> int:
        """The root whose answer counts: the last that finished."""
        return max((root for root in self.roots() if root not in self.unfinished), default=0)

    def children(self, node: int) -> list[int]:
        """The children that were entered. The list must not be changed."""
        children = self._many_children.get(node) or list(self._siblings(node + 1, self.ends[node]))
        if len(children) > FEW_CHILDREN:
            self._many_children[node] = children
        return children

    def skipped(self, node: int) -> tuple[Move, ...]:
        """The moves that were not followed, because of a cutoff or of forward pruning."""
        return self.moves[node][len(self.children(node)) :]

    def cuts(self) -> dict[int, int]:
        """Each node that cut off, and how many moves it left unsearched."""
        finished = (node for node, moves in enumerate(self.moves) if moves and node not in self.unfinished)
        return {node: cut for node in finished if (cut := len(self.skipped(node)) - self.dropped.get(node, 0))}

    def edges(self, visits: Sequence[int]) -> list[tuple[Move, list[int]]]:
        """Each move of one state, and the rows that it leads to: none if it was never followed.

        `visits` are the state's own rows. It has several if a move above it was searched again.
        """
        *earlier, last = visits
        edges: list[tuple[Move, list[int]]] = []
        for move, child in zip(self.moves[last], self.children(last), strict=False):
            if child in self.researches:
                edges[-1][1].append(child)
            else:
                edges.append((move, [child]))
        if last not in self.unfinished:
            edges += [(move, []) for move in self.skipped(last)]
        for visit in earlier:
            for earlier_move, child in zip(self.moves[visit], self.children(visit), strict=False):
                for move, children in edges:
                    if move == earlier_move:
                        insort(children, child)
                        break
        return edges

    def chances(self, node: int) -> tuple[float, ...]:
        """The probability of each of a chance node's moves."""
        return self.probabilities.get(node) or tuple(1 / len(self.moves[node]) for _ in self.moves[node])

    def is_superseded(self, child: int, parent: int) -> bool:
        """Whether the child's move was searched again, so that its own value was set aside."""
        return self.ends[child] in self.researches and self.ends[child] < self.ends[parent]

    def maximises(self, node: int) -> bool:
        """Whether the mover at a player's node wants the largest value. In negamax's signs, MIN does too."""
        return self.kinds[node] == MAX_NODE or node in self.negated

    def lineage(self, node: int) -> tuple[tuple[int, ...], tuple[Move, ...]]:
        """The nodes from a root down to `node`, and the moves between them."""
        # Start from the part of the last answer that leads to this node too, or else from the node's root.
        nodes, path = self._last_lineage
        shared = bisect_left(nodes, True, key=lambda ancestor: not ancestor <= node < self.ends[ancestor])
        nodes = nodes[:shared] or (max(root for root in self.roots() if root <= node),)
        path = path[: len(nodes) - 1]
        while nodes[-1] != node:
            parent = nodes[-1]
            children = self.children(parent)
            index = bisect_right(children, node) - 1
            nodes, path = (*nodes, children[index]), (*path, self.moves[parent][index])
        self._last_lineage = nodes, path
        return nodes, path

    def find(self, path: tuple[Move, ...], root: int) -> list[int]:
        """The node that the moves in `path` lead to from `root`, and after it any later visits by a re-search."""
        nodes = [root]
        for ply, move in enumerate(path):
            edges = [edge for node in nodes for edge in zip(self.moves[node], self.children(node), strict=False)]
            nodes = [child for made, child in edges if made == move]
            if not nodes:
                choices = ", ".join(dict.fromkeys(repr(made) for made, _ in edges)) or "none"
                raise ValueError(f"the search did not follow {move!r} after {path[:ply]!r}. It followed: {choices}.")
            if not self.researches:
                nodes = nodes[:1]  # A game may list a move twice.
        return nodes

    def plies(self) -> bytearray:
        """How deep each node lies."""
        plies = bytearray(len(self))
        open_ends = [len(self)]  # The end of all rows, and then of each ancestor's subtree.
        for node, end in enumerate(self.ends):
            while open_ends[-1] <= node:
                open_ends.pop()
            plies[node] = len(open_ends) - 1
            if end > node + 1:
                open_ends.append(end)
        return plies

    @cached_property
    def distinct_values(self) -> frozenset[float]:
        """The values that the nodes returned."""
        return frozenset(self.values)

    @cached_property
    def repeats(self) -> dict[int, int]:
        """Nodes whose subtree has the kinds, values and moves of an earlier one, each with the root of that one.

        Most of tic-tac-toe is such repeats, since many orders of moves lead to one state. They are recognised by the
        very tuples of moves that the game gave, so not all are found. None is listed inside another.
        """
        repeats: dict[int, int] = {}
        first_with: dict[tuple[int, int], int] = {}  # By the identity of the root's moves, and the subtree's size.
        node, last = 0, len(self) - 1
        while node < last:
            size = self.ends[node] - node
            if size < SMALLEST_REPEAT:
                node += size
                continue
            earlier = first_with.setdefault((id(self.moves[node]), size), node)
            if earlier != node and self._are_alike(slice(earlier, earlier + size), slice(node, node + size)):
                repeats[node] = earlier
                node += size
            else:
                node += 1
        return repeats

    def _are_alike(self, some: slice, others: slice) -> bool:
        """Whether two runs of rows have the same kinds, values and moves."""
        return (
            self.kinds[some] == self.kinds[others]
            and self.values[some].tobytes() == self.values[others].tobytes()
            and all(map(is_, self.moves[some], self.moves[others]))
        )


def charged(utility: float, ply: int, cost: float) -> float:
    """The utility, moved toward 0 by `cost` for each of the `ply` moves to it, so that a quicker win is better."""
    return round(utility - copysign(cost * ply, utility), 12) if utility and cost else utility


def player_of(kind: int) -> int:
    """The index of the player who chooses at this kind of node. MAX is the first, and MIN the second."""
    return PLAYER_NODES.index(kind) if kind in PLAYER_NODES else kind


def is_complete(summary: Summary, rows: Rows) -> bool:
    """Whether it is known that no cutoff, cache hit or forward pruning left any node out."""
    return not (summary.stats.cutoffs or summary.stats.hits or rows.dropped or summary.algorithm.watched)


def exact_repeats(summary: Summary, rows: Rows) -> dict[int, int]:
    """`rows.repeats`, in a search where kinds, values and moves tell all that happened. In any other there are none."""
    has_more_to_tell = summary.algorithm.window or rows.researches or rows.extended or CHANCE_NODE in rows.kinds
    if has_more_to_tell or rows.unfinished or not is_complete(summary, rows):
        return {}
    return rows.repeats
