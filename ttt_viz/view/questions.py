"""An explicit tree as a question: whole, with nothing written in it but its leaves."""

from dataclasses import replace
from operator import itemgetter
from typing import Any

from ..algorithms.expectimax import Expectimax
from ..algorithms.maxn import MaxN
from ..algorithms.minimax import Minimax
from ..core.game import Rule, underlying
from ..core.limits import MAX_PLIES
from ..core.protocol import is_general
from ..games.trees import Tree
from ..games.trees.draft import draft_of
from ..games.trees.values import Unknown, leaf_text
from ..search.options import Options
from ..search.record.record import Record
from ..search.search import search
from .draw.vertices import Vertex, chosen_part
from .trace import Trace, record_of


def whole_tree(game: Any, estimates: bool = True, averages_min: bool = False) -> tuple[Record, list[Vertex]]:
    """The record of a search that enters every node, and the vertices to draw from it."""
    tree = underlying(game)
    asked = (
        Tree(draft_of(game.initial)[0], players=tree._players) if isinstance(tree, Tree) and tree._unknowns else None
    )
    algorithm = MaxN if is_general(game) else Expectimax if averages_min else Minimax
    # Estimates are drawn for a search that has a depth limit, even one that it never reaches.
    options = Options(algorithm.description, depth=MAX_PLIES if estimates else None)
    record = record_of(Trace(*search(_stand_in(asked) if asked else game, options)))
    vertices = chosen_part(record, 0, None)
    if asked:
        states = [state for _, state in asked.walk()]
        for vertex in (vertex for vertex in vertices if vertex.value and vertex.node is not None):
            vertex.value = leaf_text(states[vertex.node or 0].value)
    return record, vertices


def _stand_in(tree: Tree) -> Tree:
    """The same shape, with 0 for each unknown. Its rules are never asked about values that nobody gave."""

    def known(value: Any) -> Any:
        return tuple(map(known, value)) if isinstance(value, tuple) else 0 if isinstance(value, Unknown) else value

    root, drafts = draft_of(tree.initial)
    for draft in drafts.values():
        draft.value = known(draft.value)
        if isinstance(draft.player, Rule):
            draft.player = replace(draft.player, function=itemgetter(0))
    return Tree(root, players=tree._players)
