"""Where the nodes of a Monte Carlo tree search stand. The four phases of an iteration share one arrangement.

Each node would like the middle of a share of the width that matches its share of the visits. A row has room for only
so many: the most visited get a *label* with their counts, the next are dots, and the rest are folded away.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import floor
from typing import NamedTuple

from ....core.board import Point
from ....search.record.mcts import Moment
from ..symbols import text_width
from .words import Words, counts_text

SPOKEN = 1.25  # The size of the writing on the current path.
DOT, TRAIL, PADDING, GAP = 0.55, 1.0, 0.4, 0.25  # The widths of a dot and a rollout, and the room in and around labels.
TOP, FOOT = 1.0, 3.6  # Above the root's centre, and below the last row's.
LEAST_PITCH, NAMED_PITCH, MOST_PITCH = 2.0, 3.7, 6.5  # Between rows: for labels, for the moves above them, at most.
RARE_FOR_LABEL, RARE_FOR_DOT = 40, 200  # A node needs one of so many of the visits,
SMALL_TREE = 25  # unless the tree has no more nodes than this.


class Spot(NamedTuple):
    """Where a node stands."""

    x: float
    y: float
    labelled: bool
    named: bool  # Whether its row has room for moves.
    common: bool  # Whether it would be labelled even if it were not on the path.


@dataclass
class Layout:
    """The nodes that are shown, parents first; and the points that the rollout passes on its way down."""

    spots: dict[int, Spot]
    trail: list[Point]


def label_width(text: str, size: float) -> float:
    """The width of a node with this text in it."""
    return max(1.8, text_width(text, size) + PADDING)


def spread(wanted: Sequence[float], widths: Sequence[float], room: float) -> list[float]:
    """The centres of things in a row, each as near to where it is wanted as it can be without overlapping the next."""
    offsets, total = [], 0.0
    runs: list[tuple[float, int]] = []  # Things that touch: the sum of the shifts that they want, and their number.
    for x, width in zip(wanted, widths, strict=True):
        offsets.append(total + width / 2)
        total += width
        shift, n = x - offsets[-1], 1
        while runs and runs[-1][0] / runs[-1][1] > shift / n:
            shift, n = shift + runs[-1][0], n + runs.pop()[1]
        runs.append((shift, n))
    shifts = [max(0, min(room - total, shift / n)) for shift, n in runs for _ in range(n)]
    return [shift + offset for shift, offset in zip(shifts, offsets, strict=True)]


def _rows(plies: int, focus: int, height: float, top: float) -> list[tuple[float, bool, bool]]:
    """For each row: its y, and whether it has room for labels and for moves. In a deep tree, those at `focus` do."""
    room = height - top - FOOT
    first = max(NAMED_PITCH, min(MOST_PITCH, room / max(1, plies)))
    rest, others = max(0, room - first), max(1, plies - 1)
    labelled = others if rest >= LEAST_PITCH * others else floor(0.85 * rest / LEAST_PITCH)
    pitch = min(MOST_PITCH, rest / others) if labelled == others else LEAST_PITCH
    start = max(2, min(focus - labelled + 1, plies - labelled + 1))
    rows = [(top, True, True), (top + first, True, True)]
    for ply in range(2, plies + 1):
        has_labels = start <= ply < start + labelled
        gap = pitch if has_labels else (rest - labelled * pitch) / (others - labelled)
        rows.append((rows[-1][0] + gap, has_labels, has_labels and pitch >= NAMED_PITCH))
    return rows[: plies + 1]


def lay_out(moment: Moment, words: Words, width: float, height: float, noted: Collection[int] = ()) -> Layout:
    """Arrange the tree as it will be at the end of the moment's iteration. The `noted` nodes are never folded away."""
    record, visits = moment.record, moment.after.visits
    kept = {*moment.path, *(above for node in noted if node < len(visits) for above in record.path(node))}
    total = 0 if record.is_exercise or len(visits) <= SMALL_TREE else visits[0]
    weights = _leaves_below(moment) if record.is_exercise else visits
    badge = max(text_width(gain, 1) for gain in words.gains(moment.iteration)) + GAP if moment.path else 0

    def slot(node: int, named: bool) -> float:
        size = SPOKEN if node in moment.path else 1
        counts = max(label_width(counts_text(each, node), size) for each in (moment.before, moment.after))
        return max(counts + badge * (node in moment.path), text_width(words.labels[node], size) * named) + GAP

    rows = _rows(max(record.plies[: len(visits)]), moment.reached, height, TOP + 1.3 * bool(words.labels[0]))
    layout = Layout({0: Spot(width / 2, rows[0][0], True, True, True)}, [])
    shares, row = {0: (0.0, width)}, [0]
    for ply, (y, has_labels, named) in enumerate(rows[1:], 1):
        candidates = [child for parent in row for child in _share_out(moment, parent, weights, shares)]
        room, widths, common = width - TRAIL * (0 < len(moment.path) <= ply), {}, set()
        ranked = sorted(candidates, key=lambda node: (node not in kept, -visits[node], node))
        for rank, node in enumerate(ranked):
            if ply == 1 or visits[node] * RARE_FOR_LABEL >= total:
                common.add(node)
            for_dots = min(width / 4, DOT * (len(ranked) - rank - 1))
            if has_labels and (node in kept or (node in common and slot(node, named) <= room - for_dots)):
                widths[node] = slot(node, named)
            elif node in kept or (room >= DOT and (ply == 1 or visits[node] * RARE_FOR_DOT >= total)):
                widths[node] = DOT
            room -= widths.get(node, 0)
        row = [node for node in candidates if node in widths]
        things = [(sum(shares[node]) / 2, widths[node], node) for node in row]
        if 0 < len(moment.path) <= ply:
            things = sorted([*things, (sum(shares[moment.path[-1]]) / 2, TRAIL, -1)], key=lambda thing: thing[0])
        xs = spread([thing[0] for thing in things], [thing[1] for thing in things], width)
        for x, (_, own, node) in zip(xs, things, strict=True):
            if node < 0:
                layout.trail.append((x, y))
            else:
                shift = badge / 2 * (own > DOT and node in moment.path)
                layout.spots[node] = Spot(x - shift, y, own > DOT, named, node in common)
    if moment.path:
        x = layout.trail[-1][0] if layout.trail else layout.spots[moment.path[-1]].x
        layout.trail.append((x, rows[-1][0] + FOOT - 0.9))
    return layout


def _share_out(moment: Moment, parent: int, weights: Sequence[int], shares: dict[int, Point]) -> list[int]:
    """Divide the parent's share of the width among its children. An untried move counts as one visit."""
    record, (left, right) = moment.record, shares[parent]
    children = [child for child in record.children[parent] if child < len(weights)]
    unit = (right - left) / max(1, sum(weights[child] - 1 for child in children) + record.widths[parent])
    extra = 0
    for child in children:
        start = left + (record.indices[child] + extra) * unit
        shares[child] = start, start + weights[child] * unit
        extra += weights[child] - 1
    return children


def _leaves_below(moment: Moment) -> list[int]:
    """An exercise shows every node, so its width goes by the leaves."""
    below = [0] * len(moment.after.visits)
    for node in reversed(range(1, len(below))):
        below[node] = below[node] or 1
        below[moment.record.parents[node]] += below[node]
    return below
