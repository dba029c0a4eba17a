"""What each vertex shows at one step. The player's looks.js does the same, and a test checks that they agree."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from math import isnan
from typing import Literal

from ...core.text import count
from ...search.record.codes import CACHE_HIT, CUTOFF, ENTER, event_of
from ...search.record.record import Record
from ...search.record.rows import PLAYER_NODES
from ...search.record.snapshot import NodeProgress, Snapshot, Status, progress_of
from .layout import Layout, interval_text, window_kinds
from .sentences import WORDS
from .vertices import Vertex

Edge = Literal["unvisited", "path", "best", "searched", "pruned", "dropped", "hidden"]


@dataclass
class Look:
    """One vertex, and the edge above it."""

    status: (
        Status | Literal["plain", "hidden"]
    )  # "plain": the tree shows no search. "hidden": part of a re-search that has not begun.
    edge: Edge
    value: str = ""
    window: tuple[str, ...] = ()
    size: str = ""  # Of a folded subtree.
    slashed: bool = False
    blamed: bool = False  # This step's cutoff, cache hit or re-search goes back to it.
    compared: int = -1  # In a general game: the player whose part of the value is marked.


def window_of(record: Record, now: NodeProgress) -> tuple[str, ...]:
    """The lines to write beside a node on the current path."""
    if isnan(now.alpha) or record.rows.kinds[now.node] not in window_kinds(record):
        return ()
    # Reaching the upper bound ends the loop before `best` is raised, so showing the old `best` would mislead.
    if record.algorithm.one_player and now.v == now.beta:
        return ()
    return tuple(
        f"{name} {record.steps.numbers.text(bound)}"
        for name, bound in zip(record.algorithm.window, (now.alpha, now.beta), strict=False)
    )


def label_of(record: Record, now: NodeProgress) -> str:
    """What is written in a node: its value or a bound, or in a chance node the sum so far, or its interval."""
    if now.interval and not now.label:
        return interval_text(record, now.interval)
    if now.label or isnan(now.v):
        return now.label
    return WORDS["sum"].format(value=record.steps.numbers.text(now.v))


def tuple_pieces(look: Look) -> list[tuple[str, str, str]]:
    """If a value is a tuple: each player's number, with what stands before and after it. Otherwise nothing."""
    return re.findall(r"(^Σ?\(| )([^,)]+)([,)])", look.value) if look.value.endswith(")") else []


def _blamed(record: Record, snapshot: Snapshot) -> int | None:
    """The node that this step points to: what set a cutoff's bound, filled the cache, or probed the same move."""
    event, node = event_of(snapshot.code), snapshot.node
    if event == ENTER and node in record.rows.researches:
        siblings = record.rows.children(snapshot.path[-2].node)
        return siblings[siblings.index(node) - 1]
    return {CUTOFF: snapshot.steps.causes, CACHE_HIT: record.rows.sources}.get(event, {}).get(node)


def looks(record: Record, layout: Layout, snapshot: Snapshot | None) -> list[Look]:
    """A look for each vertex. With no snapshot, the tree as a question: only its leaves have values."""
    if snapshot is None:
        ends = record.rows.ends
        sizes = (
            count(ends[v.node] - v.node, "node") if v.folded and v.node is not None else "" for v in layout.vertices
        )
        return [Look("plain", "searched", vertex.value, size=next(sizes)) for vertex in layout.vertices]
    steps, vertices = snapshot.steps, layout.vertices
    progress = {s.node: progress_of(steps, s.node, snapshot.step) for s in vertices if s.node is not None}
    blamed = _blamed(record, snapshot)

    def look(vertex: Vertex) -> Look:
        parent = None if vertex.parent is None else vertices[vertex.parent].node
        if vertex.research is not None and snapshot.step < steps.opens[vertex.research] - 1:
            return Look("hidden", "hidden")
        if vertex.node is None:
            left_out = snapshot.skipped_status(*vertex.skipped) if vertex.skipped else "unvisited"
            if left_out in ("pruned", "dropped"):
                return Look(left_out, left_out, vertex.value, slashed=parent is not None)
            return Look("unvisited", "unvisited", vertex.value)
        now, status = progress[vertex.node], snapshot.status(vertex.node)
        if status == "unvisited":
            return Look(status, status, vertex.value)
        on_path = status != "finished"
        is_best = parent is not None and progress[parent].best == vertex.node
        entered = min(bisect_right(steps.opens, snapshot.step), record.rows.ends[vertex.node]) - vertex.node
        # A node's own player compares its values until it returns one, and from then on its parent's does.
        judge = parent if parent is not None and steps.closes[vertex.node] <= snapshot.step else vertex.node
        kind = record.rows.kinds[judge]
        return Look(
            "current" if vertex.folded and on_path else status,
            "path" if on_path else "best" if is_best else "searched",
            label_of(record, now) or vertex.value,
            window_of(record, now) if on_path and layout.window_width else (),
            count(entered, "node") if vertex.folded else "",
            blamed=vertex.node == blamed,
            compared=PLAYER_NODES.index(kind) if kind in PLAYER_NODES else -1,
        )

    return [look(vertex) for vertex in vertices]
