"""An explicit tree as a question: whole, with nothing written in it but its leaves."""

from dataclasses import replace
from operator import itemgetter
from typing import Any

from ..algorithms.description import Description
from ..algorithms.expectimax import Expectimax
from ..algorithms.maxn import MaxN
from ..algorithms.minimax import Minimax
from ..algorithms.negamax import PlainNegamax
from ..core.game import Move, Rule, underlying
from ..core.limits import MAX_PLIES
from ..core.protocol import is_general
from ..games.trees import Tree, player_count, unknowns_of
from ..games.trees.draft import draft_of
from ..games.trees.values import Unknown, has_unknown, leaf_text
from ..search.options import Options
from ..search.record.record import Record
from ..search.search import search
from .draw.presentation import as_styled
from .draw.style import DEFAULT_STYLE, Style
from .draw.vertices import Vertex, chosen_part


def whole_tree(
    game: Any,
    estimates: bool = True,
    algorithm: Description = Minimax.description,
    style: Style = DEFAULT_STYLE,
    path: tuple[Move, ...] = (),
    plies: int | None = None,
) -> tuple[Record, list[Vertex]]:
    """The record of a search that enters every node of a tree, and the vertices to draw from it.

    `game` is a `Tree`, or a position in one. With `estimates`, those written at its inner nodes are shown. It is
    drawn as the `algorithm` sees it: for expectimax, MIN's nodes are chance nodes, and for negamax, the leaves have
    the mover's sign. The `style` may hide names. The vertices go `plies` down from the node that `path` leads to.
    """
    tree = underlying(game)
    with_unknowns = Tree(draft_of(game.initial)[0], players=player_count(tree)) if unknowns_of(tree) else None
    plain = PlainNegamax if algorithm.mover_signs else Expectimax if algorithm.averages_min else Minimax
    # Estimates are drawn for a search that has a depth limit, even one that it never reaches.
    options = Options((MaxN if is_general(game) else plain).description, depth=MAX_PLIES if estimates else None)
    record = search(_with_zeros(with_unknowns) if with_unknowns else game, options).record
    assert record
    record = as_styled(record, style)
    vertices = chosen_part(record, record.rows.find(path, root=0)[0], plies)
    if with_unknowns:  # Write the unknowns back in place of the zeros.
        states = [state for _, state in with_unknowns.walk()]  # In the order of the record's nodes.
        for vertex in vertices:
            if vertex.value and vertex.node is not None and has_unknown(states[vertex.node].value):
                text = leaf_text(states[vertex.node].value)
                vertex.value = f"−{text}" if vertex.node in record.rows.negated and text.isidentifier() else text
    return record, vertices


def _with_zeros(tree: Tree) -> Tree:
    """The tree with 0 for each unknown, so that it can be searched. Its rules are not asked about such values."""

    def known(value: Any) -> Any:
        return tuple(map(known, value)) if isinstance(value, tuple) else 0 if isinstance(value, Unknown) else value

    root, drafts = draft_of(tree.initial)
    for draft in drafts.values():
        draft.value = known(draft.value)
        if isinstance(draft.player, Rule):
            draft.player = replace(draft.player, function=itemgetter(0))
    return Tree(root, players=player_count(tree))
