"""A search with its own board, or one from a log, as a Trace."""

from array import array
from functools import partial
from math import isnan

from ...algorithms.description import CLAMPS_LEAVES, MOVES_UNSEEN, ROOT_INFERRED
from ...core.log_text import PASTED_LOG
from ...view.trace import Trace
from ..reading.nodes import Node
from ..reading.searches import Searches
from ..reading.windows import INTEGER_LIMITS, as_infinity
from .appearance import appearance_of
from .rows import RowWriter


def trace_of_calls(searches: Searches, root: Node) -> Trace:
    """The subtree at `root` as a Trace. In negamax, MAX is the side that moves there."""
    writer = RowWriter(root)
    nodes, rows = writer.nodes, writer.rows
    stopped = searches.tree.error if root.is_unfinished or root is searches.root else ""
    details = [MOVES_UNSEEN]
    if abs(searches.root.alpha) in INTEGER_LIMITS or abs(searches.root.beta) in INTEGER_LIMITS:
        for column in (rows.alphas, rows.betas, rows.values):
            column[:] = array("d", map(as_infinity, column))
        details.append("∞ stands for the largest integer")
    if _clamps_leaves(searches, nodes):
        details.append(CLAMPS_LEAVES)
    if root in searches.inferred:
        details.append(ROOT_INFERRED)
    if any(node.route.unseen for node in nodes):
        details.append("moves that it scores without a call are left out")
    if searches.tree.is_memoised:
        details.append("calls that functools.cache answers are left out")
    if pictures := searches.states.pictures:
        details += filter(None, [pictures.layout.note])
    elif not searches.states.label(nodes[-1]) and not searches.tree.is_log:
        details.append("no board was recognised")
    if not stopped and all(isnan(node.value) for node in nodes):
        details.append("no value could be read")
    if root is searches.root:
        details += searches.notes()
    is_named = root.call.function.name != "<lambda>" and not searches.tree.is_log
    return writer.trace(
        root.call.function.name if is_named else "Your log" if searches.name == PASTED_LOG else searches.name,
        details=details,
        line=(rows.moves[0][root.children.index(root.chosen)],) if root.chosen and not root.is_unfinished else (),
        stopped=stopped,
        may_show_own_signs=not searches.values.returns_negative,
        appearance=lambda _: partial(appearance_of, searches.states, nodes, rows),
    )


def _clamps_leaves(searches: Searches, nodes: list[Node]) -> bool:
    """Whether some leaf returns its α or β by a line that names it, so that its true value may lie beyond."""
    at_an_edge = (node for node in nodes if node.value in (node.alpha, node.beta) and not node.children)
    exits = {(leaf.call.function, leaf.route.line) for leaf in at_an_edge if not leaf.source}
    return any({*searches.windows.names(function)} & {*function.outline.variables_on(line)} for function, line in exits)
