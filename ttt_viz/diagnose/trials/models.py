"""Searches as students write them, right and wrong, to compare a function's behaviour with.

To learn alpha-beta, read algorithms/alphabeta.py instead. Here an `Idiom` makes each of the harmless
choices, and a `Flaw` puts a mistake in.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from math import inf, isinf
from typing import Literal, NamedTuple

from ...core.game import MAX, Path
from ...games.trees.node import TreeNode
from .cases import misjudged

MovesTried = Mapping[Path, tuple[int, ...]]  # At each node, the children that the function tried, in its order.
Returned = Literal["best", "own", "limit"]  # At a MAX node: v, α or β.
# At a MAX node: test v against β and then move α; move α first; test α against β; or do not prune.
Test = Literal["before", "after", "window", "never"]


class Idiom(NamedTuple):
    """One sound way to write alpha-beta. The fields are the choices that are not mistakes."""

    ties: tuple[bool, bool] = (True, True)  # Whether MAX, and MIN, cut off on a tie.
    test: Test = "before"
    on_cutoff: Returned = "best"  # What a node returns when it cuts off.
    at_end: Returned = "best"  # What it returns after its last move.
    root_loop: bool = False  # The root has a loop of its own, with no cutoff.


UNPRUNED = Idiom(test="never")
STRICT = Idiom(ties=(False, False))
# Fail-hard code that does not prune ties prunes least of all: a clamped value always looks like a tie.
WEAKEST = Idiom(ties=(False, False), test="before", on_cutoff="limit", at_end="own")
# The sound pairs of `on_cutoff` and `at_end`.
RETURNS: tuple[tuple[Returned, Returned], ...] = (
    *(("best", "best"), ("limit", "own"), ("own", "own"), ("limit", "best"), ("best", "own")),
)
TESTS: tuple[Test, ...] = ("before", "after", "window")
IDIOMS = tuple(
    Idiom((max_ties, min_ties), test, *returns, root_loop)
    for max_ties, min_ties, root_loop in product((True, False), repeat=3)
    for test, returns in product(TESTS, RETURNS)
    if (test, returns[0]) != ("before", "own")  # That returns α before it has moved, which is a mistake.
)


NEGAMAX_FLAWS = ("negamax unswapped", "negamax leaf", "negamax call", "negamax same", "negamax unsigned")
ZERO_FLAWS = ("zero", "zero unused", "zero window")  # The best value starts at 0.


@dataclass(frozen=True)
class Flaw:
    """A mistake. `where` names the nodes that have it, for the kinds that can be made on one side only."""

    kind: str = ""  # `Model` has what each kind does, and mistakes.py what students are told of it.
    where: tuple[str, ...] = ("root", "max", "min")
    amount: float = 0  # The plies too many for "depth", or the score of a draw.


class Behaviour(NamedTuple):
    """What a search did on one tree."""

    value: float
    moves: frozenset[int | None]  # Those that it might return, with None if it may never have set one.
    visited: frozenset[Path]
    windows: Mapping[Path, tuple[float, float]]


class Model:
    """One search of one tree. It tries moves in the student's `order`, looks `plies` ahead, and `averages` at MIN."""

    def __init__(self, order: MovesTried, plies: int | None, averages: bool, idiom: Idiom, flaw: Flaw) -> None:
        self.order, self.averages, self.idiom, self.flaw = order, averages, idiom, flaw
        self.limit = inf if plies is None else plies + (flaw.amount if flaw.kind == "depth" else 0)
        self.visited: set[Path] = set()
        self.windows: dict[Path, tuple[float, float]] = {}
        self.scores: dict[int, float] = {}  # What each of the root's children returned.
        self.shared = [-inf, inf]  # The one window of all nodes, under the flaw "shared".
        self.cache: dict[TreeNode, float] = {}

    def run(self, root: TreeNode) -> Behaviour:
        """Search from `root`."""
        kind = self.flaw.kind
        value = self._negamax(root, (), -inf, inf) if kind in NEGAMAX_FLAWS else self._value(root, ())
        moves: list[int | None] = [move for move, score in self.scores.items() if score == value]
        if kind == "last move":
            moves = [*self.scores][-1:]  # type: ignore[assignment]
        elif not moves or isinf(value) or (kind in ZERO_FLAWS and value == 0):  # No move beat the start.
            moves += [None, 0]
        return Behaviour(value, frozenset(moves), frozenset(self.visited), self.windows)

    def _moves(self, node: TreeNode, path: Path) -> tuple[int, ...]:
        """A node's moves: those that the student tried, in that order, and then the others."""
        tried = self.order.get(path, ())
        return (*tried, *(move for move in range(len(node.children)) if move not in tried))

    def _leaf(self, node: TreeNode, path: Path) -> float | None:
        """Visit a node. Return its value if the search stops there, and otherwise None."""
        self.visited.add(path)
        kind, value = self.flaw.kind, node.value or 0
        if node.children:
            return value if len(path) >= self.limit else None
        if kind == "depth first" and len(path) >= self.limit:
            return misjudged(value)
        if kind == "win or lose":
            return 1 if value > 0 else -1 if value < 0 else self.flaw.amount
        return self.flaw.amount if kind == "draw" and value == 0 else value

    def _value(self, node: TreeNode, path: Path, alpha: float = -inf, beta: float = inf) -> float:
        self.windows[path] = alpha, beta
        if (value := self._leaf(node, path)) is not None:
            return value
        if node in self.cache:
            return self.cache[node]
        kind = self.flaw.kind
        maximises = {"all max": True, "all min": False}.get(kind, (node.player is MAX) != (kind == "sides"))
        maximises = maximises and not (kind == "min again" and path)
        if self.averages and not maximises:
            return self._average(node, path)
        value, cut = self._choose(node, path, maximises, self.shared if kind == "shared" else [alpha, beta])
        if kind == "cache" or (kind == "cache uncut" and not cut):
            self.cache[node] = value
        return value

    def _average(self, node: TreeNode, path: Path) -> float:
        chances = node.chances or (1 / len(node.children),) * len(node.children)
        return sum(chances[i] * self._value(node.children[i], (*path, i)) for i in self._moves(node, path))

    def _choose(self, node: TreeNode, path: Path, maximises: bool, window: list[float]) -> tuple[float, bool]:
        """The value, and whether there was a cutoff. `window[own]` is the end that this player moves."""
        idiom = self.idiom
        sign, own = (1, 0) if maximises else (-1, 1)
        side = "root" if not path else "max" if maximises else "min"
        kind = self.flaw.kind if side in self.flaw.where else ""
        is_root_loop = idiom.root_loop and not path
        prunes = idiom.test != "never" and not is_root_loop and kind != "no cutoff"
        moved = 1 - own if kind in ("updates", "raises the other") else own
        toward = -sign if kind == "raises the other" else sign  # As when MIN has MAX's line, α = max(α, v).
        best = 0 if kind in ZERO_FLAWS else -sign * inf
        cut = False
        if kind == "zero window":  # The best value doubles as α.
            window[own] = max(window[own], 0) if maximises else min(window[own], 0)
        for move in self._moves(node, path):
            handed = window[::-1] if kind == "arguments" else window
            if kind in ("reset", "not passed"):
                handed = [-inf, inf]
                handed[own] = handed[own] if kind == "reset" else best
            score = self._value(node.children[move], (*path, move), *handed)
            if not path:
                self.scores[move] = score
            earlier_best, earlier_bound = best, window[own]
            best = max(best, score) if maximises else min(best, score)
            found = score if kind == "zero unused" else best
            narrowed = found if kind == "overwritten" or toward * found > toward * window[moved] else window[moved]
            if idiom.test != "before":
                window[moved] = narrowed
            tested, limit = sign * (window[own] if idiom.test == "window" else found), sign * window[1 - own]
            cut = prunes and (tested > limit or (tested == limit and idiom.ties[own]))
            if cut:
                if kind == "late":
                    best, window[own] = earlier_best, earlier_bound
                if kind == "wrong bound":
                    return earlier_bound, True
                break
            window[moved] = narrowed
            if kind == "hasty":
                break
        returned = "best" if is_root_loop else idiom.on_cutoff if cut else idiom.at_end
        return {"best": best, "own": window[own], "limit": window[1 - own]}[returned], cut

    def _negamax(self, node: TreeNode, path: Path, alpha: float, beta: float) -> float:
        """The value for the side to move. Negamax's own flaws lose a minus at a leaf, a call or the window."""
        slip, idiom = self.flaw.kind, self.idiom
        self.windows[path] = (-beta, -alpha) if len(path) % 2 else (alpha, beta)
        if (value := self._leaf(node, path)) is not None:
            return -value if len(path) % 2 and slip != "negamax leaf" else value
        best, is_root_loop = -inf, idiom.root_loop and not path
        for move in self._moves(node, path):
            here = slip if ("max" if path else "root") in self.flaw.where else ""
            windows = {
                "negamax same": (alpha, beta),
                "negamax unsigned": (beta, alpha),
                "negamax unswapped": (-alpha, -beta),
            }
            score = self._negamax(node.children[move], (*path, move), *windows.get(here, (-beta, -alpha)))
            score = score if here == "negamax call" else -score
            if not path:
                self.scores[move] = score
            best, alpha = max(best, score), max(alpha, score)
            tested = alpha if idiom.test == "window" else best
            if idiom.test != "never" and not is_root_loop and (tested > beta or (tested == beta and idiom.ties[0])):
                return {"best": best, "own": alpha, "limit": beta}[idiom.on_cutoff]
        return alpha if idiom.at_end == "own" and not is_root_loop else best
