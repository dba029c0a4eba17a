"""A search, or the part of it below one node, as a Trace."""

from array import array
from dataclasses import replace
from functools import partial
from math import isnan
from typing import Any

from ...core.text import plain
from ...record.appearance import Appearance, StateInfo
from ...record.codes import BOUNDS
from ...record.description import MOVES_UNSEEN, ROOT_INFERRED, WATCHED
from ...record.record import Record
from ...record.rows import CHANCE_NODE, HIT, MAX_NODE, RULE_NODE, TERMINAL, Rows, Stats, Summary
from ...record.steps import Steps
from ...results.trace import Trace
from ..listing import Marks, listing_of
from .grids import UNKNOWN, board_for
from .moves import Nth, label_of
from .nodes import Node
from .roles import OPPOSITE
from .searches import Searches

UNKNOWN_ROLE = "role unknown"


def trace_of(searches: Searches, root: Node) -> Trace:
    """Negamax is shown for the side that moves at `root`."""
    nodes = searches.nodes if root is searches.nodes[0] and len(searches.roots) == 1 else list(root.walk())
    rows = _rows(searches, nodes)
    kinds, stopped = rows.kinds, searches.recording.error if rows.unfinished else ""
    details = [MOVES_UNSEEN]
    applies = {
        "negamax, shown with the root's signs": any(node.sign < 0 for node in nodes[1:2]),
        ROOT_INFERRED: root in searches.inferred,
        "moves that it scores without a call are left out": any(node.route.unseen for node in nodes),
        "calls that functools.cache answers are left out": searches.recording.is_memoised,
        "no value could be read": not stopped and all(isnan(node.value) for node in nodes),
    }
    details += [detail for detail, holds in applies.items() if holds]
    summary = Summary(
        WATCHED,
        root.call.function.name if root.call.function.name != "<lambda>" else searches.name,
        (*details, *(searches.notes() if root is searches.root else ())),
        value=None if isnan(rows.values[0]) else plain(rows.values[0]),
        line=(_stored(root.chosen.move),) if root.chosen and not stopped else (),
        stats=Stats(len(rows), kinds.count(TERMINAL), len(rows.left_early), kinds.count(HIT)),
        stopped=stopped or (searches.recording.error if root is searches.root else ""),
    )
    steps = Steps(rows, summary)
    summary = replace(summary, bound=BOUNDS[steps.bound(0)])
    record = Record(summary, rows, partial(_appearance, searches, nodes, rows))
    steps.summary, record.steps = summary, steps
    return Trace(summary, record)


def _stored(move: Any) -> Any:
    return int(move) if type(move) is Nth else move


def _rows(searches: Searches, nodes: list[Node]) -> Rows:
    kinds, alphas, betas, values = bytearray(), array("d"), array("d"), array("d")
    ends, moves = array("I", range(1, len(nodes) + 1)), []
    left_early, researches, unfinished, sources = [], [], [], {}
    row_of: dict[Node | None, int] = {}
    signs = [1] * (max(node.ply for node in nodes) + 2)  # Of the nodes on the present path.
    for row, node in enumerate(nodes):
        sign = signs[node.ply + 1] = signs[node.ply] * node.sign if row else 1
        alphas.append(node.alpha if sign > 0 else 0 - node.beta)
        betas.append(node.beta if sign > 0 else 0 - node.alpha)
        values.append(node.value if sign > 0 else 0 - node.value)
        is_unfinished = node.call.parts is None and searches.recording.error
        if is_unfinished and (row == 0 or row_of.get(node.parent) == (unfinished or [-1])[-1]) and _is_last(node, row):
            unfinished.append(row)
            row_of[node] = row
        if row and nodes[row - 1] is not node.parent and _follows_its_twin(node):
            researches.append(row)
        if not node.children:
            is_hit = node.source is not None
            kinds.append(RULE_NODE if is_unfinished else HIT if is_hit else TERMINAL)
            moves.append(())
            if is_hit and node.source in row_of:
                sources[row] = row_of[node.source]
            continue
        row_of[node] = row
        kinds.append(
            RULE_NODE if node.rule is None else node.rule if sign > 0 else OPPOSITE.get(node.rule, CHANCE_NODE)
        )
        moves.append(tuple([_stored(child.move) for child in node.children]))
        if node.route.left_early and node.call.parts is not None and node.rule != CHANCE_NODE:
            left_early.append(row)
    for row, node in zip(range(len(nodes) - 1, -1, -1), reversed(nodes), strict=True):
        if row:
            parent = row_of[node.parent]
            ends[parent] = max(ends[parent], ends[row])
    marks: list[Marks | None] = [Marks(node.call.function.code, node.route.line) for node in nodes]
    codes = dict.fromkeys(node.call.function.code for node in nodes[:1]) | {f.code: None for f in searches.functions}
    return Rows(
        bytes(kinds),
        alphas,
        betas,
        values,
        ends,
        moves,  # type: ignore[arg-type]
        researches=frozenset(
            row for row in researches if kinds[row_of[nodes[row].parent]] in (MAX_NODE, OPPOSITE[MAX_NODE])
        ),
        sources=sources,
        unfinished=frozenset(unfinished),
        source=listing_of(list(codes), marks),
        left_early=frozenset(left_early),
    )


def _is_last(node: Node, row: int) -> bool:
    return not row or (node.parent is not None and node.parent.children[-1] is node)


def _follows_its_twin(node: Node) -> bool:
    siblings = node.parent.children if node.parent else []
    return any(each.is_superseded for each in siblings) and siblings[siblings.index(node) - 1].is_superseded


def _appearance(searches: Searches, nodes: list[Node], rows: Rows) -> Appearance:
    states = searches.states
    grids = {state: states.grid(state) for state in {node.state for node in nodes}} if states.is_grid else {}
    shape = next((grid.shape for grid in grids.values() if grid), None)
    known = {state: grid for state, grid in grids.items() if grid and grid.shape == shape}
    board, letters = (known and board_for(list(known.values()), states.blanks, states.is_chess)) or (None, {})
    pictures = {state: "".join(letters.get(cell, ".") for cell in grid.cells) for state, grid in known.items()}
    unknown = UNKNOWN.ljust(len(board.places), ".") if board else ""
    appearance = Appearance("your game", ("MAX", "MIN"), False, board)
    infos: dict[StateInfo, int] = {}
    label_lists: dict[tuple[str, ...], int] = {}
    for row, (node, kind) in enumerate(zip(nodes, rows.kinds, strict=True)):
        name = "" if board else states.label(node)
        info = StateInfo(pictures.get(node.state, unknown) if board else "", name, UNKNOWN_ROLE * (kind == RULE_NODE))
        appearance.info_of.append(infos.setdefault(info, len(infos)))
        labels = tuple(label_of(child.move) for child in node.children)
        appearance.labels_of.append(label_lists.setdefault(labels, len(label_lists)))
    appearance.infos, appearance.label_lists = list(infos), list(label_lists)
    appearance.phrases = {label: f"the move {label}" for labels in label_lists for label in labels}
    return appearance
