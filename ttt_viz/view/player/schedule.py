"""Keep two searches of one position in step, node by node.

A *position* on the shared slider stands for a step of each search. Children are paired by their place
in the search order. While one search is in a subtree that the other skipped, or searches a move again, the
other waits.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from ...search.record.codes import (
    CUTOFF,
    DROP,
    ENTER,
    IMPROVE,
    LEAF,
    NARROW_ALPHA,
    NARROW_BETA,
    QUIESCENCE,
    RESEARCH,
    SINGULAR,
    event_of,
)
from ...search.record.rows import INNER_KINDS, KINDS
from ...search.record.steps import Steps

BOTH = 0b11
IN_STEP_WITH = {NARROW_BETA: NARROW_ALPHA, SINGULAR: QUIESCENCE}  # Events that two searches take together.
# The key in sentences.WAITS for an event that only one search has.
REASONS = {
    IMPROVE: "improve",
    NARROW_ALPHA: "narrow",
    CUTOFF: "cutoff",
    DROP: "drop",
    QUIESCENCE: "extend",
    RESEARCH: "research",
}
SKIPPING = ("pruned", "left", "dropped", "hit", "solved")  # The reasons for waiting that mean: it has skipped this.


class Schedule:
    """Runs of positions. In each, the searches whose bits are in `movers` go one step a position."""

    def __init__(self) -> None:
        self.starts: list[int] = [0]
        self.movers: list[int] = [BOTH]
        self.steps: tuple[list[int], list[int]] = ([0], [0])  # Of each search, at the start of each run.
        self.reasons = [""]  # Why the other search waits in each run; "" if it does not, or has ended.
        self.length = 1
        self.now = [0, 0]

    def advance(self, movers: int, by: int = 1, reason: str = "") -> None:
        """Add `by` positions, at which the `movers` step and any other search waits for this reason."""
        if by <= 0:
            return
        reason = "" if movers == BOTH else reason
        if (movers, reason) != (self.movers[-1], self.reasons[-1]):
            self.reasons.append(reason)
            self.starts.append(self.length)
            self.movers.append(movers)
            for side in (0, 1):
                self.steps[side].append(self.now[side] + (movers >> side & 1))
        for side in (0, 1):
            self.now[side] += by * (movers >> side & 1)
        self.length += by

    def steps_at(self, position: int) -> tuple[int, int]:
        """The step of each search."""
        run = bisect_right(self.starts, position) - 1
        gone, movers = position - self.starts[run], self.movers[run]
        return self.steps[0][run] + gone * (movers & 1), self.steps[1][run] + gone * (movers >> 1)

    def to_json(self) -> dict[str, object]:
        """The `Runs` of js/types.d.ts."""
        return {name: getattr(self, name) for name in ("starts", "movers", "steps", "reasons", "length")}

    def reason_at(self, position: int) -> str:
        """Why one search stands still here."""
        return self.reasons[bisect_right(self.starts, position) - 1]

    def key_positions(self, *key_steps: bytearray) -> bytearray:
        """For each position, 1 if either search comes to a key step there."""
        flags = bytearray()
        for run, (start, end) in enumerate(pairwise([*self.starts, self.length])):
            either = 0
            for side, steps in enumerate(key_steps):
                first = self.steps[side][run]
                either |= int.from_bytes(steps[first : first + end - start]) if self.movers[run] >> side & 1 else 0
            flags += either.to_bytes(end - start)
            # One search's new v, and the other's with the window or the cutoff that follows from it, are one decision.
            if (
                self.reasons[run] in ("narrow", "cutoff")
                and flags[start]
                and start > 1
                and self.movers[run - 1] == BOTH
            ):
                flags[start - 1] = 0
        return flags

    def mark_skipped_leaves(self, searches: Sequence[Steps], key_steps: Sequence[bytearray]) -> None:
        """Wherever one search goes through what the other has skipped, make the first leaf that it reads a key step."""
        for run, (start, end) in enumerate(pairwise([*self.starts, self.length])):
            if self.reasons[run] in SKIPPING:
                side = self.movers[run] >> 1
                first = self.steps[side][run]
                if (leaf := searches[side].codes.find(LEAF, first, first + end - start)) >= 0:
                    key_steps[side][leaf] = 1

    def position_of(self, side: int, step: int) -> int:
        """The first position at which a search has reached a step."""
        return bisect_right(range(self.length), step - 1, key=lambda position: self.steps_at(position)[side])


def in_step(a: Steps, b: Steps) -> Schedule:
    """The schedule for two searches. Of iterative deepening, the last iterations are the ones paired."""
    schedule, both = Schedule(), (a, b)
    now = schedule.now

    def alone(side: int, node: int, reason: str) -> None:
        """One search goes through the rest of a subtree while the other waits."""
        schedule.advance(1 << side, min(both[side].closes[node], len(both[side]) - 1) - now[side], reason)

    def out_of_moves(side: int, node: int) -> str:
        """Why a search enters no more children of a node."""
        steps = both[side]
        if node in steps.rows.unfinished:
            return ""
        if node in steps.causes:
            return "left" if steps.summary.algorithm.watched else "pruned"
        return "dropped" if node in steps.rows.dropped else "no_more"

    def upcoming(side: int, node: int) -> int | None:
        """The kind of the node's next event, or None if all that is left is to close it."""
        steps = both[side]
        if now[side] + 1 >= min(steps.closes[node], len(steps)):
            return None
        event = event_of(steps.codes[now[side] + 1])
        return IN_STEP_WITH.get(event, event)

    def together(*nodes: int) -> None:
        """Both searches go through their node for the same position."""
        answered = [steps.rows.kinds[node] not in INNER_KINDS for steps, node in zip(both, nodes, strict=True)]
        if answered[0] != answered[1]:  # A cache hit or an estimate comes first, and shows while the other searches.
            quick, slow = (0, 1) if answered[0] else (1, 0)
            alone(quick, nodes[quick], "scores")
            alone(slow, nodes[slow], KINDS[both[quick].rows.kinds[nodes[quick]]])
            return
        children, lasting = [node + 1 for node in nodes], None
        while (events := [upcoming(side, nodes[side]) for side in (0, 1)]) != [None, None]:
            own = [event for event in events if event not in (None, ENTER)]
            first = RESEARCH if RESEARCH in own else min(own, default=ENTER)
            leaders = [side for side in (0, 1) if events[side] == first]
            if first == ENTER and len(leaders) == 1:  # From here on, this is why the other waits.
                lasting = out_of_moves(1 - leaders[0], nodes[1 - leaders[0]])
            reason = REASONS.get(first, "") if lasting is None else lasting
            if reason in ("improve", "narrow") and both[1 - leaders[0]].summary.algorithm.watched:
                reason = "unseen"
            # A re-search belongs to the move before it, so its subtree follows at once, while the other waits.
            schedule.advance(sum(1 << side for side in leaders), 2 if first == RESEARCH else 1, reason)
            if first in (ENTER, RESEARCH):
                if len(leaders) == 2:
                    together(*children)
                else:
                    alone(leaders[0], children[leaders[0]], reason)
                for side in leaders:
                    children[side] = both[side].rows.ends[children[side]]
        if closing := sum(1 << side for side in (0, 1) if now[side] + 1 < len(both[side])):
            schedule.advance(closing)

    roots = [steps.rows.roots() for steps in both]
    paired = min(map(len, roots))
    for pair in zip(roots[0][-paired:], roots[1][-paired:], strict=True):
        behind = [steps.opens[root] - at for steps, root, at in zip(both, pair, now, strict=True)]
        for side in (0, 1):
            schedule.advance(1 << side, behind[side] - min(behind), "iterations")
        schedule.advance(BOTH, min(behind))
        together(*pair)
    for side in (0, 1):
        schedule.advance(1 << side, len(both[side]) - 1 - now[side])
    return schedule
