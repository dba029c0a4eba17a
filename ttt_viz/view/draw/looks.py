"""What each vertex shows at one step. The player's looks.ts does the same, and a test checks that they agree."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from math import isnan
from typing import Literal

from ...core.text import count
from ...search.record.codes import CACHE_HIT, CUTOFF, ENTER, event_of
from ...search.record.record import Record
from ...search.record.rows import PLAYER_NODES
from ...search.record.snapshot import NodeProgress, Snapshot, Status, progress_of
from .layout import Layout, interval_text
from .sentences import WORDS
from .vertices import Vertex
from .windows import cut_label, window_lines

Edge = Literal["unvisited", "path", "best", "searched", "pruned", "dropped", "hidden"]


@dataclass
class Look:
    """One vertex, and the edge above it."""

    # "plain": the tree shows no search. "hidden": the vertex is part of a re-search that has not begun.
    status: Status | Literal["plain", "hidden"]
    edge: Edge
    value: str = ""
    window: tuple[str, ...] = ()  # The lines for α and β.
    lit: bool = False  # One of those is what causes this step's cutoff.
    cut: tuple[str, ...] = ()  # The lines of its cutoff's label.
    size: tuple[str, ...] = ()  # The lines under a folded subtree: "12 nodes", or "610" and "of 55,505".
    slashed: bool = False  # Whether the edge is struck through.
    blamed: bool = False  # This step's cutoff, cache hit or re-search goes back to it.
    compared: int | None = None  # In a general game: the player whose part of the value is marked.
    by: Literal["part", "whole"] | None = None  # In a nested comparison: whether the part enters it, or only the whole.

    @property
    def left_out(self) -> bool:
        """Whether the search has decided not to enter the node."""
        return self.status in ("pruned", "dropped")

    @property
    def faded(self) -> bool:
        """Whether the node is drawn pale, because the search has not entered it."""
        return self.left_out or self.status == "unvisited"


def _size_lines(record: Record, node: int, entered: int) -> tuple[str, ...]:
    """What is written under a folded subtree of which so many nodes have been entered."""
    if entered == record.rows.ends[node] - node and record.saved_in(node):
        return f"{entered:,}", f"of {entered + record.saved_in(node):,}"
    return (count(entered, "node"),)


def node_value(record: Record, now: NodeProgress) -> str:
    """What is written in a node: its value or a bound, or in a chance node the sum so far, or its interval."""
    if now.interval and not now.label:
        return interval_text(record, now.interval)
    if now.label or isnan(now.v):
        return now.label
    return WORDS["sum"].format(value=record.steps.numbers.text(now.v))


def tuple_pieces(look: Look) -> list[tuple[str, str, str]]:
    """The value cut into each player's number, with what stands before and after it, to be drawn in their colours.

    It is empty unless the value is a tuple, and the node is not faded.
    """
    if look.faded or not look.value.endswith(")"):
        return []
    return re.findall(r"(^Σ?\(| )([^,)]+)([,)])", look.value)


def _blamed(record: Record, snapshot: Snapshot) -> int | None:
    """The node that this step points to: what set a cutoff's bound, filled the cache, or probed the same move."""
    event, node = event_of(snapshot.code), snapshot.node
    if event == ENTER and node in record.rows.researches:
        siblings = record.rows.children(snapshot.path[-2].node)
        return siblings[siblings.index(node) - 1]
    if event == CUTOFF:
        return snapshot.steps.causes.get(node)
    return record.rows.sources.get(node) if event == CACHE_HIT else None


def _plain_look(record: Record, vertex: Vertex) -> Look:
    look = Look("plain", "searched", vertex.value)
    if vertex.folded and vertex.node is not None:
        look.size = (count(record.rows.ends[vertex.node] - vertex.node, "node"),)
    return look


def looks(record: Record, layout: Layout, snapshot: Snapshot | None = None) -> list[Look]:
    """A look for each vertex of the layout. With no snapshot, the tree as a question: only its leaves have values."""
    vertices, style = layout.vertices, layout.style
    if snapshot is None:
        return [_plain_look(record, vertex) for vertex in vertices]
    steps, blamed = snapshot.steps, _blamed(record, snapshot)
    nodes = [vertex.node for vertex in vertices if vertex.node is not None]
    progress = {node: progress_of(steps, node, snapshot.step) for node in nodes}
    nodes_entered = bisect_right(steps.opens, snapshot.step)

    def look(vertex: Vertex) -> Look:
        node = vertex.node
        parent = None if vertex.parent is None else vertices[vertex.parent].node
        if vertex.research is not None and snapshot.step < steps.opens[vertex.research] - 1:
            return Look("hidden", "hidden")
        if node is None:
            skipped = snapshot.skipped_status(*vertex.skipped) if vertex.skipped else "unvisited"
            if skipped in ("pruned", "dropped"):
                return Look(skipped, skipped, vertex.value, slashed=parent is not None)
            return Look("unvisited", "unvisited", vertex.value)
        now, status = progress[node], snapshot.status(node)
        if status == "unvisited":
            return Look(status, status, vertex.value)
        on_path = status != "finished"
        is_best = parent is not None and progress[parent].best == node
        entered_below = min(nodes_entered, record.rows.ends[node]) - node
        # A node's own player compares its values until it returns one, and from then on its parent's does.
        has_returned = steps.closes[node] <= snapshot.step
        comparing = record.rows.kinds[parent if parent is not None and has_returned else node]
        has_window = layout.window_width and (on_path or style.keeps_windows)
        window = window_lines(record, now, style.windows) if has_window else ()
        # In a game, a passing window is written only where it differs from the one above it, or causes a cutoff.
        may_repeat = parent is not None and not (record.appearance.explicit or style.keeps_windows) and node != blamed
        if may_repeat and window == window_lines(record, progress[parent or 0]):
            window = ()
        return Look(
            status="current" if vertex.folded and on_path else status,
            edge="path" if on_path else "best" if is_best else "searched",
            value=node_value(record, now) or vertex.value,
            window=window,
            lit=node == blamed and on_path and style.windows != "entry",
            cut=cut_label(record, node) if now.cut and layout.cut_width else (),
            size=_size_lines(record, node, entered_below) if vertex.folded else (),
            blamed=node == blamed,
            compared=PLAYER_NODES.index(comparing) if comparing in PLAYER_NODES else None,
        )

    return [look(vertex) for vertex in vertices]


def without_spotlight(shown: list[Look], keeps_windows: bool = False) -> list[Look]:
    """The same looks, with no node singled out as the current one."""
    return [
        replace(look, status="finished", window=look.window if keeps_windows else ())
        if look.status == "current"
        else look
        for look in shown
    ]
