"""A search, or the part of it below one node, as a Trace."""

from array import array
from dataclasses import replace
from functools import partial
from math import isnan

from ...algorithms.description import MOVERS_SIGNS, MOVES_UNSEEN, ROOT_INFERRED, WATCHED
from ...core.text import plain
from ...search.record.appearance import Appearance, StateInfo
from ...search.record.codes import BOUNDS
from ...search.record.record import Record
from ...search.record.rows import CHANCE_NODE, HIT, MAX_NODE, MIN_NODE, RULE_NODE, TERMINAL, Rows, Stats, Summary
from ...search.record.signs import in_mover_signs
from ...search.record.steps import Steps
from ...view.trace import Trace
from ..listing import listing_of
from .grids import UNKNOWN, board_for
from .moves import Nth, label_of
from .nodes import Node
from .roles import OPPOSITE
from .searches import Searches

UNKNOWN_ROLE = "role unknown"


def trace_of(searches: Searches, root: Node) -> Trace:
    """The subtree at `root` as a Trace. In negamax, MAX is the side that moves there."""
    nodes = searches.nodes if root is searches.nodes[0] and len(searches.roots) == 1 else list(root.walk())
    writer = _RowWriter(searches, nodes)
    rows = writer.rows
    kinds, stopped = rows.kinds, searches.recording.error if rows.unfinished else ""
    details = [MOVES_UNSEEN]
    is_negamax = any(node.sign < 0 for node in nodes[1:2])
    mover_signs = is_negamax and not searches.values.returns_negative and in_mover_signs(rows).negated == writer.negated
    if is_negamax:
        details.append(MOVERS_SIGNS if mover_signs else "negamax, shown with the root's signs")
    if root in searches.inferred:
        details.append(ROOT_INFERRED)
    if any(node.route.unseen for node in nodes):
        details.append("moves that it scores without a call are left out")
    if searches.recording.is_memoised:
        details.append("calls that functools.cache answers are left out")
    if not searches.states.is_grid and not searches.states.label(nodes[-1]):
        details.append("no board was recognised")
    if not stopped and all(isnan(node.value) for node in nodes):
        details.append("no value could be read")
    if root is searches.root:
        details += searches.notes()
    summary = Summary(
        WATCHED,
        root.call.function.name if root.call.function.name != "<lambda>" else searches.name,
        tuple(details),
        value=None if isnan(rows.values[0]) else plain(rows.values[0]),
        line=(rows.moves[0][root.children.index(root.chosen)],) if root.chosen and not stopped else (),
        stats=Stats(len(rows), kinds.count(TERMINAL), len(rows.left_early), kinds.count(HIT)),
        stopped=stopped or (searches.recording.error if root is searches.root else ""),
    )
    if not writer.is_plain_minimax:
        summary = replace(summary, bound=BOUNDS[Steps(rows, summary).bound(0)])
    summary = replace(summary, mover_signs=mover_signs)
    return Trace(summary, Record(summary, rows, partial(_appearance, searches, nodes, rows)))


class _RowWriter:
    """Turns nodes, parents first, into the `rows` of a record."""

    def __init__(self, searches: Searches, nodes: list[Node]) -> None:
        self.rows = rows = Rows(b"", array("d"), array("d"), array("d"), array("I", [0]) * len(nodes), [])
        self.kinds, self.has_failed = bytearray(), bool(searches.recording.error)
        self.row_of: dict[Node, int] = {}  # The row of each inner node that has been written.
        self.left_early: list[int] = []
        self.researches: list[int] = []
        self.negated: set[int] = set()  # The rows whose numbers the function had with the other sign.
        # While every node has the best of all its children, the root's value is exact with no further proof.
        self.is_plain_minimax = isnan(nodes[-1].alpha) and not (self.has_failed or searches.recording.has_cache)
        self._write(nodes[0], sign=1)
        rows.kinds = bytes(self.kinds)
        rows.left_early = frozenset(self.left_early)
        rows.researches = frozenset(self.researches)
        if self.has_failed:
            self._mark_unfinished(nodes[0])
        codes = dict.fromkeys([nodes[0].call.function.code, *(function.code for function in searches.functions)])
        rows.source = listing_of(list(codes), [(node.call.function.code, node.route.line) for node in nodes])

    def _write(self, node: Node, sign: int) -> None:
        """Add the rows of a subtree. `sign` makes the node's own numbers the root's."""
        rows, kinds, children = self.rows, self.kinds, node.children
        row = len(kinds)
        if sign > 0:
            rows.alphas.append(node.alpha)
            rows.betas.append(node.beta)
            rows.values.append(node.value)
        else:  # 0 - x never gives -0.0.
            self.negated.add(row)
            rows.alphas.append(0 - node.beta)
            rows.betas.append(0 - node.alpha)
            rows.values.append(0 - node.value)
        if not children:
            kinds.append(HIT if node.source else TERMINAL)
            rows.moves.append(())
            if node.source in self.row_of:
                rows.sources[row] = self.row_of[node.source]
        else:
            self.row_of[node] = row
            role = node.role if sign > 0 else OPPOSITE.get(node.role, node.role)
            kind = RULE_NODE if role is None else role
            kinds.append(kind)
            rows.moves.append(tuple([int(child.move) if type(child.move) is Nth else child.move for child in children]))
            if node.route.left_early and node.call.parts is not None and kind != CHANCE_NODE:
                self.left_early.append(row)
            is_again = False
            for child in children:
                if is_again and kind in OPPOSITE:
                    self.researches.append(len(kinds))
                self._write(child, sign * child.sign)
                is_again = child.is_superseded
            if self.is_plain_minimax:
                scores = [child.sign * child.value for child in children]
                best = max(scores) if node.role == MAX_NODE else min(scores) if node.role == MIN_NODE else None
                self.is_plain_minimax = node.value == best and not node.route.left_early and not isnan(sum(scores))
        rows.ends[row] = len(kinds)

    def _mark_unfinished(self, root: Node) -> None:
        """Mark the rows of the calls that were under way when the run failed."""
        rows, path, node, row = self.rows, [], root, 0
        while node.call.parts is None:
            path.append(row)
            if not node.children:
                self.kinds[row] = RULE_NODE
                break
            node, row = node.children[-1], rows.children(row)[-1]
        rows.kinds, rows.unfinished = bytes(self.kinds), frozenset(path)


def _appearance(searches: Searches, nodes: list[Node], rows: Rows) -> Appearance:
    states = searches.states
    grids = {state: states.grid(state) for state in {node.state for node in nodes}} if states.is_grid else {}
    shape = next((grid.shape for grid in grids.values() if grid), None)
    known = {state: grid for state, grid in grids.items() if grid and grid.shape == shape}
    drawn = board_for(next(iter(known.values())), states.texts, states.is_chess) if known else None
    board, letters = drawn or (None, {})
    pictures = {state: "".join(letters.get(cell, ".") for cell in grid.cells) for state, grid in known.items()}
    unknown = UNKNOWN.ljust(len(board.places), ".") if board else ""
    appearance = Appearance("your game", ("MAX", "MIN"), False, board)
    infos: dict[StateInfo, int] = {}
    label_lists: dict[tuple[str, ...], int] = {}
    for node, kind in zip(nodes, rows.kinds, strict=True):
        picture, name = (pictures.get(node.state, unknown), "") if board else ("", states.label(node))
        info = StateInfo(picture, name, UNKNOWN_ROLE if kind == RULE_NODE else "")
        appearance.info_of.append(infos.setdefault(info, len(infos)))
        labels = tuple(label_of(child.move) for child in node.children)
        appearance.labels_of.append(label_lists.setdefault(labels, len(label_lists)))
    appearance.infos, appearance.label_lists = list(infos), list(label_lists)
    appearance.phrases = {label: f"the move {label}" for labels in label_lists for label in labels}
    return appearance
