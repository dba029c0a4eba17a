"""How things stand at one step. Only the current path is walked, so any step is as near as any other."""

from bisect import bisect_right
from dataclasses import dataclass
from math import nan
from typing import Any, Literal

from ...core.game import Move
from ...core.text import brief
from .codes import (
    CUTOFF,
    DROP,
    ENTER,
    EXACT,
    IMPROVE,
    LOWER,
    NARROW_ALPHA,
    NARROW_BETA,
    UPPER,
    bound_of,
    event_of,
)
from .rows import CHANCE_NODE, CHOICE_KINDS, HIT, INNER_KINDS, LEAF_KINDS, MAX_NODE, Stats
from .steps import Steps

Status = Literal["unvisited", "active", "current", "finished", "pruned", "dropped"]


@dataclass
class NodeProgress:
    """What one node has found by some step."""

    node: int
    alpha: float
    beta: float
    old_alphas: tuple[float, ...] = ()  # The values that α has had here before, from the one on entry.
    old_betas: tuple[float, ...] = ()
    v: float = nan  # The algorithm's variable: nan until a child has returned.
    previous: float = nan  # v before its last change.
    label: str = ""  # What is written at the node: "≥3".
    bound: int = EXACT  # Whether the label is exact, or which kind of bound it is.
    best: int | None = None  # The best child so far, unless its value is only a bound on the wrong side.
    child: int | None = None  # The child that was entered last.
    cut: bool = False  # Whether its cutoff has happened.
    dropped: bool = False  # Whether forward pruning has dropped its last moves.
    interval: tuple[float, float] | None = None  # What a chance node's average can still be, given bounds.


def progress_of(steps: Steps, node: int, step: int) -> NodeProgress:
    """How a node stands just after `step`. Only its own events are applied: those of its children are leapt over."""
    rows = steps.rows
    now = NodeProgress(node, rows.alphas[node], rows.betas[node], interval=steps.intervals.get(steps.opens[node]))
    at, last = steps.opens[node] + 1, min(step, steps.closes[node])
    while at <= last:
        code, value = steps.codes[at], steps.values[at]
        event, bound = event_of(code), bound_of(code)
        if event == ENTER:
            now.child = node + 1 if now.child is None else rows.ends[now.child]
            at = steps.closes[now.child]
        elif event == IMPROVE:
            now.previous, now.v = now.v, value
            now.interval = steps.intervals.get(at)
            if rows.kinds[node] != CHANCE_NODE:  # A sum so far is no bound, and has no best child.
                now.label, now.bound = steps.numbers.label(value, bound), bound
                now.best = now.child
        elif event == NARROW_ALPHA:
            now.old_alphas += (now.alpha,)
            now.alpha = value
        elif event == NARROW_BETA:
            now.old_betas += (now.beta,)
            now.beta = value
        elif event == DROP:
            now.dropped = True
        elif event == CUTOFF or at == steps.closes[node]:
            now.cut |= event == CUTOFF
            if not (steps.summary.algorithm.fail_hard and rows.kinds[node] in CHOICE_KINDS):
                now.v = value  # A fail-hard node may return something other than its v.
            now.label, now.bound = steps.numbers.label(value, bound), bound
            now.best = steps.proving_child.get(node, now.best)
        at += 1
    # A child of MAX that is worth "at most 3" may not be the best. Forward pruning and a watched function choose
    # without proof, so their choice is shown all the same.
    wrong_side = UPPER if (rows.kinds[node] == MAX_NODE) != (now.best in rows.negated) else LOWER
    must_prove = not steps.summary.algorithm.watched and not rows.dropped
    if now.best is not None and must_prove and steps.bound(now.best) == wrong_side:
        now.best = None
    return now


def checked_step(step: Any, length: int) -> int:
    """`step` as an index into `length` steps, or a ValueError. A negative one counts from the end."""
    if isinstance(step, bool) or not hasattr(step, "__index__") or not -length <= step < length:
        raise ValueError(f"there is no step {brief(step)}. The steps are 0 to {length - 1:,}.")
    return int(step % length)


class Snapshot:
    """The search just after event number `step`, by default the last. A negative step counts from the end.

    The event has `code` and `value`, and happens at `node`. `path` has the progress of each node from the root down to
    that one, and `moves` the moves between them.
    """

    def __init__(self, steps: Steps, step: int | None = None) -> None:
        self.steps, self.step = steps, checked_step(-1 if step is None else step, len(steps))
        self.code, self.value = steps.codes[self.step], steps.values[self.step]
        nodes, moves, ply = steps.position(self.step)
        self.path = [progress_of(steps, node, self.step) for node in nodes[: ply + 1]]
        self.moves: tuple[Move, ...] = moves[:ply]
        self.node = nodes[ply]

    def status(self, node: int) -> Status:
        """Where a node that the search enters at some time stands now."""
        if node == self.node:
            return "current"
        if self.steps.opens[node] > self.step:
            return "unvisited"
        return "finished" if self.steps.closes[node] <= self.step else "active"

    def skipped_status(self, parent: int, index: int) -> Status:
        """Where the parent's move number `index`, which is never followed, stands now."""
        rows, now = self.steps.rows, progress_of(self.steps, parent, self.step)
        if index >= len(rows.moves[parent]) - rows.dropped.get(parent, 0):
            return "dropped" if now.dropped else "unvisited"
        return "pruned" if now.cut else "unvisited"

    def counts(self) -> Stats:
        """The work done so far."""
        steps, kinds = self.steps, self.steps.rows.kinds
        nodes = bisect_right(steps.opens, self.step)
        newest = nodes - 1
        awaits_its_score = kinds[newest] not in INNER_KINDS and steps.closes[newest] > self.step
        scored = newest if awaits_its_score else nodes
        leaves = sum(kinds.count(kind, 0, scored) for kind in LEAF_KINDS)
        # A cutoff is the step before its node's return.
        cutoffs = sum(steps.closes[node] - 1 <= self.step for node in steps.causes)
        return Stats(nodes, leaves, cutoffs, kinds.count(HIT, 0, scored))
