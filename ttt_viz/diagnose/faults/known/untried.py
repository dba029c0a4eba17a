"""The legal moves that a search of a known game never tries.

They are pointed out and never blamed, since a right program may skip mirror images, or limit its moves on purpose.
"""

from functools import cache

from ....core.text import count
from ....search.record.rows import MAX_NODE
from ...reading.nodes import Node
from ..inspection import Inspection, call_text
from .endings import Endings
from .games import WIN
from .recognition import Play


def note_untried_moves(inspection: Inspection, play: Play, searches: list[Endings]) -> None:
    """Warn of the calls that leave out a legal move with no cutoff and no win, or else note that there are none."""
    if inspection.searches.tree.is_memoised:  # Any move may have been answered without a call.
        return
    wins = {win for search in searches for win in _wins_in(search)}
    count_moves = cache(play.game.count_moves)
    choosers = [node for node in inspection.choosers if node in play.movers]
    short: list[tuple[Node, int, int]] = []  # Each such call, with how many moves it tries, and how many it has.
    for node in choosers:
        mark = play.movers[node]
        has_won = any((WIN[mark], inspection.proofs.signs[node] * score) in wins for score in node.scores())
        if has_won or node.route.unseen or node in inspection.proofs.second_passes or _has_cutoff(inspection, node):
            continue
        tried, legal = len({play.moves[child] for child in node.children}), count_moves(play.pictures[node], mark)
        if tried < legal:
            short.append((node, tried, legal))
    if not short:
        seen = [node for node in inspection.choosers if node in play.pictures and not node.route.unseen]
        inspection.verified["every move"] = len(seen) == len(inspection.inner)
        return
    node, tried, legal = short[0]
    inspection.warnings.append(
        f"{count(len(short), 'call leaves', 'calls leave')} out legal moves, with no cutoff and no win to allow it. "
        f"The smallest tries {tried} of its {legal} moves: it is {call_text(node)}. Unless moves are skipped on "
        "purpose, such as mirror images, look at the test for a cutoff, and at whether every move is undone."
    )


def _wins_in(search: Endings) -> set[tuple[int | None, float]]:
    """The outcome of each leaf at which the game is decided, with its value in the root's signs."""
    outcomes = {leaf: search.play.outcomes[leaf] for leaf in (*search.finished, *search.unnoticed)}
    outcomes |= {leaf: search.true_outcome(leaf) for leaf in search.stops}
    return {(outcome, search.signs[leaf] * leaf.value) for leaf, outcome in outcomes.items()}


def _has_cutoff(inspection: Inspection, node: Node) -> bool:
    """Whether the node's window is closed by the time that it has tried its last move."""
    alpha, beta = inspection.proofs.windows[node]
    if node.role == MAX_NODE:
        return max(alpha, *node.scores()) >= beta
    return min(beta, *node.scores()) <= alpha
