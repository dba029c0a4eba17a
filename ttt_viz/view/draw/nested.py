"""A comparison in which one search, the *part*, enters only some of the nodes of the other, the *whole*.

Both are then drawn in the whole's tree: the part in colour, and the rest in grey. The player's frame.ts does the same.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...core.text import count
from ...search.record.record import Record, Saved
from ...search.record.rows import HIT, LEAF_KINDS
from ...search.record.snapshot import Snapshot
from .captions import answer_of
from .layout import Layout
from .looks import Look, looks
from .sentences import Caption


class Nesting(NamedTuple):
    """Two searches of which one is part of the other."""

    side: int  # Which of the two is the part.
    whole: Record
    part: Record  # What it has saved is counted against the whole.
    twins: dict[int, int]  # For each node of the whole that the part enters too, its row in the part.


def nesting_of(records: Sequence[Record]) -> Nesting | None:
    """How these two searches are nested, or None unless the smaller meets the same nodes in the same order."""
    side = int(len(records[1].rows) < len(records[0].rows))
    whole, part = records[1 - side], records[side]
    if len(part.rows) == len(whole.rows) or whole.rows.dropped or not all(map(_is_one_plain_tree, records)):
        return None
    if any(getattr(whole.summary, name) != getattr(part.summary, name) for name in ("right_to_left", "mover_signs")):
        return None
    twins: dict[int, int] = {}
    saved: Saved = {}
    pairs = [(0, 0)]
    while pairs:
        node, twin = pairs.pop()
        children, own_children = whole.rows.children(node), part.rows.children(twin)
        if len(own_children) > len(children) or not _are_alike(whole, node, part, twin):
            return None
        twins[node] = twin
        if len(own_children) < len(children):
            saved[twin] = whole.rows.ends[node] - children[len(own_children)]
        pairs += zip(children, own_children, strict=False)
    measured = Record(part.summary, part.max_rows, lambda: part.appearance, lambda: saved)
    measured.steps = part.steps
    return Nesting(side, whole, measured, twins)


def _is_one_plain_tree(record: Record) -> bool:
    """Whether the search visits each node once, to the end, with numbers that can be trusted."""
    rows, algorithm = record.rows, record.algorithm
    return len(rows.roots()) == 1 and not (rows.researches or rows.unfinished or algorithm.watched or algorithm.general)


def _are_alike(whole: Record, node: int, part: Record, twin: int) -> bool:
    """Whether the two searches make the same of a node. The part may answer it from its cache."""
    kind = part.rows.kinds[twin]
    if kind == HIT:
        return True
    if kind != whole.rows.kinds[node]:
        return False
    if kind in LEAF_KINDS:
        return part.rows.values[twin] == whole.rows.values[node]
    same_moves = part.appearance.move_labels(twin) == whole.appearance.move_labels(node)
    return same_moves and part.rows.probabilities.get(twin) == whole.rows.probabilities.get(node)


def verdict(nesting: Nesting, titles: Sequence[str]) -> Caption:
    """The last caption: "Same move, 30 times fewer nodes." The `titles` are in the order of the comparison."""
    many, few = len(nesting.whole.rows), len(nesting.part.rows)
    if many < 2 * few:
        fewer = count(many - few, "fewer node")
    else:
        fewer = f"{round(many / few, 1 if many < 10 * few else None):,} times fewer nodes".replace(".0 ", " ")
    (move, value), (own_move, own_value) = answer_of(nesting.whole), answer_of(nesting.part)
    if move == own_move and value == own_value:
        text = f"Both choose {move}, which is worth {value}." if move else f"Both find that it is worth {value}."
        return Caption(f"Same {'move' if move else 'value'}, {fewer}.", text)
    answers = [(titles[1 - nesting.side], move, value), (titles[nesting.side], own_move, own_value)]
    text = " ".join(f"{title} finds {worth}{f', by {by}' if by else ''}." for title, by, worth in answers)
    same = "Another move" if move != own_move else "Same move" if move else "Another value"
    return Caption(f"{same}, {fewer}.", text)


def nested_looks(nesting: Nesting, layout: Layout, whole: Snapshot, part: Snapshot, part_waits: bool) -> list[Look]:
    """A look for each vertex of the whole's layout. With `part_waits`, only the whole has come to this step."""
    vertices, twins = layout.vertices, nesting.twins
    in_part = [
        replace(vertex, node=None if vertex.node is None else twins.get(vertex.node), skipped=None)
        for vertex in vertices
    ]
    both = looks(nesting.whole, layout, whole), looks(nesting.part, replace(layout, vertices=in_part), part)
    moves_seen = [0] * len(vertices)  # For each vertex, how many of its children have had their look.
    shown = []
    for vertex, look, own in zip(vertices, *both, strict=True):
        parent = vertex.parent or 0
        index = moves_seen[parent]
        moves_seen[parent] += vertex.parent is not None
        if vertex.node not in twins:
            above = in_part[parent].node
            is_cut = above is not None and part.skipped_status(above, index) != "unvisited"
            shown.append(replace(look, window=(), cut=(), slashed=look.slashed or is_cut, by="whole"))
        elif part_waits:  # The caption is the whole's, so the path and the values on it are the whole's too.
            source = look if "path" in (look.edge, own.edge) else own
            waiting = replace(own, status=look.status, edge=source.edge, value=source.value, by="part")
            shown.append(replace(waiting, blamed=look.blamed, lit=look.lit))
        else:
            shown.append(replace(own, by="part"))
    return shown
