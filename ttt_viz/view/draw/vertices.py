"""Which nodes a tree picture holds.

A *vertex* is one node of the picture. It stands for a node of the record, for a node of an explicit tree that the
search never entered, or (as a *stub*) for a move of a game that the search never made.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import zip_longest

from ...core.errors import Option
from ...core.limits import LimitError
from ...core.text import number, value_text
from ...search.record.appearance import StateInfo, UnsearchedNode
from ...search.record.record import Record
from ...search.record.rows import CHANCE_NODE, INNER_KINDS, KINDS, PLAYER_NODES, RULE_NODE, TERMINAL
from ...search.record.signs import is_negated
from .sentences import WORDS

STUB = len(KINDS)  # The kind of a stub, after the record's own kinds.
MAX_VERTICES = 2_000  # dot takes 0.3 s for this many and 41 s for nine times as many, and cannot be interrupted.
MAX_WHOLE = 600  # The most vertices of a tree that a still picture draws whole, unless it is asked to.
WHOLE_GAME_ACROSS = 60  # A game's tree that is wider than this is not drawn whole either.
TOP_PLIES_ACROSS = 40  # How wide the top plies may be, where only they are drawn.
PREVIEWS_ACROSS = 12  # A picture that is no wider has room for the position after each move that was never made.


@dataclass
class Vertex:
    """One node of a picture. They are listed parents first, and in the order of the search."""

    parent: int | None  # An index in the list of vertices.
    ply: int
    kind: int
    move: str = ""  # What is written on the edge above.
    info: StateInfo = field(default_factory=StateInfo)
    chance: str = ""  # The probability of that move, below a chance node.
    node: int | None = None  # Its row in the record, if the search entered it.
    skipped: tuple[int, int] | None = None  # The node that left this vertex out, and the index of the move.
    value: str = ""  # Known before any search: the leaves of an explicit tree.
    folded: bool = False  # It stands for its whole subtree.
    research: int | None = None  # The re-search that it is part of. It is hidden until that re-search begins.
    place: tuple[int, ...] = ()  # What a note is pinned to: see presentation.Place.
    x: float = 0
    y: float = 0


class _TooMany(Exception):
    """The vertices have passed their limit."""


def vertices_below(
    record: Record, root: int, plies: int | None = None, limit: int = MAX_VERTICES
) -> list[Vertex] | None:
    """The vertices from the node `root` down `plies` plies, or to the leaves. None if there are more than `limit`."""
    rows, appearance = record.rows, record.appearance
    vertices: list[Vertex] = []

    def add(vertex: Vertex) -> int:
        if len(vertices) == limit:
            raise _TooMany
        if vertex.node in rows.researches:
            vertex.research = vertex.node
        elif vertex.parent is not None:
            vertex.research = vertices[vertex.parent].research
        vertices.append(vertex)
        return len(vertices) - 1

    def add_node(node: int, parent: int | None, ply: int, move: str = "", chance: str = "") -> None:
        kind = rows.kinds[node]
        value = record.steps.numbers.text(rows.values[node]) if appearance.explicit and kind == TERMINAL else ""
        folded = ply == plies and bool(rows.moves[node])
        info = appearance.info(node)
        here = add(Vertex(parent, ply, kind, move, info, chance, node, value=value, folded=folded, place=(node,)))
        if ply == plies:
            return
        children, labels = rows.children(node), _edge_labels(record, node)
        for child, label in zip(children, labels, strict=False):
            add_node(child, here, ply + 1, *label)
        subtrees = appearance.unsearched.get(node, ())
        for index, subtree in enumerate(subtrees, len(children)):
            # Nodes below the depth limit are unsearched, but do not count as pruned.
            subtree = _in_mover_signs(subtree, node in rows.negated) if record.summary.mover_signs else subtree
            add_unsearched(subtree, here, ply + 1, skipped=(node, index) if labels else None, place=(node, index))
        for index in range(len(children) + len(subtrees), len(labels)):
            move, chance = labels[index]
            add(Vertex(here, ply + 1, STUB, move, chance=chance, skipped=(node, index), place=(node, index)))

    def add_unsearched(
        subtree: UnsearchedNode, parent: int, ply: int, skipped: tuple[int, int] | None, place: tuple[int, ...]
    ) -> None:
        value = subtree.unknown if subtree.value is None else value_text(subtree.value)
        move, chance = _with_chance(subtree.move, subtree.chance)
        info = StateInfo(subtree.picture, subtree.name, subtree.remark, subtree.estimate)
        here = add(Vertex(parent, ply, subtree.kind, move, info, chance, skipped=skipped, value=value, place=place))
        if ply == plies:
            return
        for index, child in enumerate(subtree.children):
            add_unsearched(child, here, ply + 1, skipped=skipped, place=(*place, index))

    try:
        add_node(root, parent=None, ply=0)
    except _TooMany:
        return None
    _complete_names(record, vertices)
    return vertices


def _in_mover_signs(subtree: UnsearchedNode, parent_is_negated: bool) -> UnsearchedNode:
    """The subtree, with each leaf's value as negamax would return it."""
    negated = is_negated(subtree.kind, parent_is_negated)
    if negated and subtree.value is not None:
        subtree = subtree._replace(value=0 - subtree.value)
    elif negated and subtree.unknown.isidentifier():
        subtree = subtree._replace(unknown=f"−{subtree.unknown}")
    return subtree._replace(children=tuple(_in_mover_signs(each, negated) for each in subtree.children))


def kind_of_row(row: list[Vertex]) -> int | None:
    """The kind that a row is labelled with. It has no label if its inner nodes differ in kind."""
    kinds = {vertex.kind for vertex in row if vertex.kind in INNER_KINDS}
    if len(kinds) != 1 or RULE_NODE in kinds:
        return None
    return kinds.pop()


def _complete_names(record: Record, vertices: list[Vertex]) -> None:
    """Add to each name who decides there, unless the node's shape or its row's label tells that, and its estimate."""
    rows: dict[int, list[Vertex]] = defaultdict(list)
    for vertex in vertices:
        rows[vertex.ply].append(vertex)
    unlabelled = {ply for ply, row in rows.items() if kind_of_row(row) is None}
    for vertex in vertices:
        info, role = vertex.info, ""
        if vertex.ply in unlabelled and vertex.kind in PLAYER_NODES:
            role = record.appearance.player(vertex.kind)
        elif vertex.ply in unlabelled and vertex.kind in INNER_KINDS:
            role = info.remark  # A rule, or a mover such as "Ghost 2".
        if role or info.estimate:
            name = ": ".join(filter(None, (info.name, role)))
            estimate = f"({info.estimate.strip('()')})" if info.estimate else ""  # A tuple has its brackets already.
            vertex.info = info._replace(name=f"{name} {estimate}".strip())


def _across(vertices: list[Vertex]) -> int:
    """How wide a tree is: the number of vertices that have none below them."""
    return len(vertices) - len({vertex.parent for vertex in vertices} - {None})


def _top_plies(record: Record, root: int, across: int) -> list[Vertex]:
    """As many plies as fit in about `across` vertices from side to side, and one ply if at all possible."""
    best = vertices_below(record, root, plies=1) or vertices_below(record, root, plies=0)
    assert best is not None
    while True:
        plies = max(vertex.ply for vertex in best) + 1
        deeper = vertices_below(record, root, plies, limit=8 * across)
        if deeper is None or len(deeper) == len(best) or _across(deeper) > across:
            return best
        best = deeper


def chosen_part(record: Record, root: int, plies: int | None, across: int | None = None) -> list[Vertex]:
    """The vertices of a still picture, from the node `root` down `plies` plies.

    If `plies` is None, it is the whole subtree if that can be read, and otherwise its top plies. `across` is how many
    vertices can be read from side to side, if not the usual number.
    """
    if plies is None:
        vertices = vertices_below(record, root, limit=MAX_WHOLE)
        readable = across or (MAX_WHOLE if record.appearance.explicit else WHOLE_GAME_ACROSS)
        if vertices is None or _across(vertices) > readable:
            vertices = _top_plies(record, root, across or TOP_PLIES_ACROSS)
    else:
        vertices = vertices_below(record, root, plies)
    if vertices is None:
        raise LimitError(
            f"a picture of {plies} plies would have more than {MAX_VERTICES:,} nodes.",
            Option("plies", "lower"),
            Option("path"),
        )
    if _across(vertices) <= PREVIEWS_ACROSS:
        _show_previews(record, vertices)
    return vertices


def _show_previews(record: Record, vertices: list[Vertex]) -> None:
    """Turn each stub into the node that its move leads to, if the record has a preview of that."""
    appearance = record.appearance
    for vertex in vertices:
        if vertex.kind == STUB and vertex.skipped and vertex.skipped[0] in appearance.previews:
            parent, index = vertex.skipped
            vertex.kind, info = appearance.previews[parent][index - len(record.rows.children(parent))]
            vertex.info = appearance.infos[info]


def _edge_labels(record: Record, node: int) -> list[tuple[str, str]]:
    """What is written on each edge below a node: the move, and below a chance node its probability."""
    rows, labels = record.rows, record.appearance.move_labels(node)
    if rows.kinds[node] == CHANCE_NODE:
        return list(map(_with_chance, labels, rows.chances(node)))
    visits = zip_longest(labels, rows.children(node))
    return [(f"{move} {WORDS['again']}".strip() if child in rows.researches else move, "") for move, child in visits]


def _with_chance(move: str, chance: float | None) -> tuple[str, str]:
    """A move and its probability as text. A move that has a label and is certain needs none."""
    return move, "" if chance is None or (move and chance == 1) else probability(chance)


def probability(p: float) -> str:
    """A probability as text: 0.25, or a fraction such as 1/3 or 25/216 if its decimals would be long."""
    return number(p, max_denominator=6**4)
