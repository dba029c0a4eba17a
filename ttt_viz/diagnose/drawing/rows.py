"""Nodes as the rows of a record."""

from array import array
from collections.abc import Callable
from dataclasses import replace
from math import isnan
from typing import Any

from ...algorithms.description import MOVERS_SIGNS, WATCHED
from ...core.text import plain
from ...search.record.appearance import Appearance
from ...search.record.codes import BOUNDS
from ...search.record.record import Record
from ...search.record.rows import (
    CHANCE_NODE,
    EVALUATED,
    HIT,
    MAX_NODE,
    MIN_NODE,
    RULE_NODE,
    TERMINAL,
    Rows,
    Stats,
    Summary,
)
from ...search.record.signs import in_mover_signs
from ...search.record.steps import Steps
from ...view.trace import Trace
from ..reading.moves import Nth
from ..reading.nodes import Node
from ..reading.roles import OPPOSITE
from .listing import listing_of


class RowWriter:
    """Writes the subtree at `root` as `rows`, in MAX's signs. `sign` makes the root's own numbers MAX's."""

    def __init__(self, root: Node, sign: int = 1) -> None:
        self.nodes: list[Node] = []  # The node of each row.
        self.rows = rows = Rows(b"", array("d"), array("d"), array("d"), array("I"), [])
        self._kinds = bytearray()
        self._row_of: dict[Node, int] = {}  # The row of each inner node.
        self._left_early: list[int] = []
        self._researches: list[int] = []
        self._unfinished: list[int] = []
        self._negated: set[int] = set()  # The rows whose numbers the function had with the other sign.
        self._cutoffs = 0
        # While every node has the best of all its children, the root's value is exact with no further proof.
        self._is_plain_minimax = True
        self._write(root, sign)
        rows.kinds = bytes(self._kinds)
        rows.left_early = frozenset(self._left_early)
        rows.researches = frozenset(self._researches)
        rows.unfinished = frozenset(self._unfinished)
        rows.source = listing_of(self.nodes)

    def trace(
        self,
        title: str,
        *,
        details: list[str],
        line: tuple[Any, ...],
        stopped: str,
        may_show_own_signs: bool,
        appearance: Callable[[Summary], Callable[[], Appearance]],
    ) -> Trace:
        """The rows as a Trace. `line` has the chosen move, if any, and `stopped` says why the run did not finish.

        With `may_show_own_signs`, negamax is shown with the numbers that it returned, and otherwise with MAX's.
        """
        rows, kinds = self.rows, self.rows.kinds
        is_negamax = 0 < len(self._negated) < len(rows)
        mover_signs = is_negamax and may_show_own_signs and in_mover_signs(rows).negated == self._negated
        if is_negamax:
            details = [MOVERS_SIGNS if mover_signs else "negamax, shown with MAX's signs", *details]
        summary = Summary(
            WATCHED,
            title,
            tuple(details),
            value=None if isnan(rows.values[0]) else plain(rows.values[0]),
            line=line,
            stats=Stats(len(rows), kinds.count(TERMINAL) + kinds.count(EVALUATED), self._cutoffs, kinds.count(HIT)),
            stopped=stopped,
        )
        if stopped or self._cutoffs or summary.stats.hits or not self._is_plain_minimax:
            summary = replace(summary, bound=BOUNDS[Steps(rows, summary).bound(0)])
        summary = replace(summary, mover_signs=mover_signs)
        return Trace(summary, Record(summary, rows, appearance(summary)))

    def _write(self, node: Node, sign: int) -> None:
        """Add the rows of a subtree. `sign` makes the node's own numbers MAX's."""
        rows, kinds = self.rows, self._kinds
        row = len(kinds)
        self.nodes.append(node)
        rows.ends.append(row + 1)
        if sign > 0:
            rows.alphas.append(node.alpha)
            rows.betas.append(node.beta)
            rows.values.append(node.value)
        else:  # 0 - x never gives -0.0.
            self._negated.add(row)
            rows.alphas.append(0 - node.beta)
            rows.betas.append(0 - node.alpha)
            rows.values.append(0 - node.value)
        if node.is_unfinished:
            self._unfinished.append(row)
        if node.children or node.untried or node.is_unfinished:
            self._write_inner(node, row, sign)
        else:
            kinds.append(HIT if node.source else EVALUATED if node.is_estimate else TERMINAL)
            rows.moves.append(())
            if node.source in self._row_of:
                rows.sources[row] = self._row_of[node.source]

    def _write_inner(self, node: Node, row: int, sign: int) -> None:
        """Add the kind and the moves of a node that is no leaf, and then its children's rows."""
        rows, kinds, children = self.rows, self._kinds, node.children
        self._row_of[node] = row
        own = node.role if children or node.role is not None else node.call.function.role  # A log says it at once.
        role = own if sign > 0 else OPPOSITE.get(own, own)
        kind = RULE_NODE if role is None else role
        kinds.append(kind)
        moves = [int(child.move) if type(child.move) is Nth else child.move for child in children]
        rows.moves.append((*moves, *node.untried))
        if node.chances:
            rows.probabilities[row] = node.chances
        has_left_early = node.route.left_early and node.call.parts is not None and kind != CHANCE_NODE
        if has_left_early:
            self._left_early.append(row)
        if has_left_early or (node.untried and not node.is_unfinished):
            self._cutoffs += 1
        is_again = False
        for child in children:
            if is_again and kind in OPPOSITE:
                self._researches.append(len(kinds))
            self._write(child, sign * child.sign)
            is_again = child.is_superseded
        rows.ends[row] = len(kinds)
        if self._is_plain_minimax and children:
            scores = [child.sign * child.value for child in children]
            best = max(scores) if node.role == MAX_NODE else min(scores) if node.role == MIN_NODE else None
            self._is_plain_minimax = node.value == best and isnan(node.alpha) and not isnan(sum(scores))
