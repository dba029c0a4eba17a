"""Where the nodes of a Monte Carlo tree search stand. The four phases of an iteration share one arrangement.

Each node would like the middle of a share of the width that matches its share of the visits. A row has room for only
so many: the most visited get a *label* with their counts, the next are dots, and the rest are folded away.
Lengths are in ems, the size of the smallest writing.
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
DOT, TRAIL = 0.55, 1.0  # How much of a row a dot takes, and a rollout that passes through it.
PADDING, GAP = 0.4, 0.25  # Inside a label's box, and between two boxes.
TOP, FOOT = 1.0, 3.6  # Above the root's centre, and below the last row's.
LEAST_PITCH, NAMED_PITCH, MOST_PITCH = 2.0, 3.7, 6.5  # Between rows: for labels, for the moves above them, at most.
RARE_FOR_LABEL, RARE_FOR_DOT = 40, 200  # For a label a node needs 1/40 of all visits, and for a dot 1/200.
SMALL_TREE = 25  # In a tree of no more nodes than this, none is too rarely visited for a label.


class Spot(NamedTuple):
    """Where a node stands."""

    x: float
    y: float
    labelled: bool  # Otherwise it is a dot.
    named: bool  # Whether its row has room for moves.
    common: bool  # Whether it would be labelled even if it were not on the path.


@dataclass
class Layout:
    """The nodes that are shown, parents first; and the points that the rollout passes on its way down."""

    spots: dict[int, Spot]
    trail: list[Point]


class _Row(NamedTuple):
    y: float
    has_labels: bool  # Whether it is far enough from the row above for labels.
    has_moves: bool  # Whether there is room for a move above each label too.


def label_width(text: str, size: float) -> float:
    """The width of a node with this text in it, in writing of this size."""
    return max(1.8, text_width(text, size) + PADDING)


def spread(wanted: Sequence[float], widths: Sequence[float], room: float) -> list[float]:
    """The centres of things of these widths in a row from 0 to `room`, as near to where they are `wanted` as can be.

    The things are first packed against the left end. Each then wants to shift right by some amount. Where one wants to
    shift further than the next, the two join into a run, which shifts by the mean of what its members want.
    """
    packed, total = [], 0.0
    runs: list[tuple[float, int]] = []  # The sum of the shifts that a run's members want, and their number.
    for x, width in zip(wanted, widths, strict=True):
        packed.append(total + width / 2)
        total += width
        shift, members = x - packed[-1], 1
        while runs and runs[-1][0] / runs[-1][1] > shift / members:
            earlier_shift, earlier_members = runs.pop()
            shift, members = shift + earlier_shift, members + earlier_members
        runs.append((shift, members))
    shifts = [max(0, min(room - total, shift / members)) for shift, members in runs for _ in range(members)]
    return [shift + centre for shift, centre in zip(shifts, packed, strict=True)]


def _rows(plies: int, focus: int, height: float, top: float) -> list[_Row]:
    """A row for the root, at `top`, and one for each ply.

    The first ply always has room for labels. If the deeper ones cannot all have it, those down to the ply `focus` do.
    """
    room = height - top - FOOT
    first_pitch = max(NAMED_PITCH, min(MOST_PITCH, room / max(1, plies)))
    rest, deeper = max(0, room - first_pitch), max(1, plies - 1)
    labelled = deeper if rest >= LEAST_PITCH * deeper else floor(0.85 * rest / LEAST_PITCH)  # How many deeper rows are.
    pitch = min(MOST_PITCH, rest / deeper) if labelled == deeper else LEAST_PITCH
    first_labelled = max(2, min(focus, plies) - labelled + 1)
    rows = [_Row(y, has_labels=True, has_moves=True) for y in (top, top + first_pitch)]
    for ply in range(2, plies + 1):
        has_labels = first_labelled <= ply < first_labelled + labelled
        gap = pitch if has_labels else (rest - labelled * pitch) / (deeper - labelled)
        rows.append(_Row(rows[-1].y + gap, has_labels, has_moves=has_labels and pitch >= NAMED_PITCH))
    return rows[: plies + 1]


def lay_out(moment: Moment, words: Words, width: float, height: float, noted: Collection[int] = ()) -> Layout:
    """Arrange the tree, as it will be at the end of the moment's iteration, in a room `width` by `height`.

    The `noted` nodes are never folded away, and nor is the current path.
    """
    record, path, visits = moment.record, moment.path, moment.after.visits
    kept = {*path, *(above for node in noted if node < len(visits) for above in record.path(node))}
    shows_all = record.is_exercise or len(visits) <= SMALL_TREE
    weights = _leaves_below(moment) if record.is_exercise else visits
    # Back-propagation writes a gain, such as +1, to the right of each label on the path.
    gain_width = max(text_width(gain, 1) for gain in words.gains(moment.iteration)) + GAP if path else 0

    def is_common(node: int, rarity: int) -> bool:
        """Whether a node is visited often enough to be shown. The root's children always are."""
        return shows_all or record.parents[node] == 0 or visits[node] * rarity >= visits[0]

    def room_for_label(node: int, row: _Row) -> float:
        size, gain = (SPOKEN, gain_width) if node in path else (1, 0)
        box = max(label_width(counts_text(counts, node), size) for counts in (moment.before, moment.after))
        move = text_width(words.labels[node], size) if row.has_moves else 0
        return max(box + gain, move) + GAP

    def widths_in(row: _Row, candidates: list[int], room: float) -> dict[int, float]:
        """The width of each candidate that gets a label or a dot. The most visited are served first."""
        widths = {}
        ranked = sorted(candidates, key=lambda node: (node not in kept, -visits[node], node))
        for rank, node in enumerate(ranked):
            for_dots = min(width / 4, DOT * (len(ranked) - rank - 1))
            earns_label = is_common(node, RARE_FOR_LABEL) and room_for_label(node, row) <= room - for_dots
            if row.has_labels and (node in kept or earns_label):
                widths[node] = room_for_label(node, row)
            elif node in kept or (room >= DOT and is_common(node, RARE_FOR_DOT)):
                widths[node] = DOT
            room -= widths.get(node, 0)
        return widths

    top = TOP + 1.3 if words.labels[0] else TOP  # The root's name stands above it.
    rows = _rows(plies=max(record.plies[: len(visits)]), focus=moment.reached, height=height, top=top)
    layout = Layout({0: Spot(width / 2, top, labelled=True, named=True, common=True)}, trail=[])
    shares, shown = {0: (0.0, width)}, [0]  # A share is a stretch of the width, from left to right.
    rollout = -1  # Stands for the rollout among the nodes of a row.
    for ply, row in enumerate(rows[1:], 1):
        has_rollout = 0 < len(path) <= ply
        candidates = [child for parent in shown for child in _share_out(moment, parent, weights, shares)]
        widths = widths_in(row, candidates, room=width - TRAIL if has_rollout else width)
        order = shown = [node for node in candidates if node in widths]
        wanted = {node: sum(shares[node]) / 2 for node in shown}
        if has_rollout:
            wanted[rollout], widths[rollout] = sum(shares[path[-1]]) / 2, TRAIL
            order = sorted(wanted, key=wanted.__getitem__)
        xs = spread([wanted[node] for node in order], [widths[node] for node in order], width)
        for node, x in zip(order, xs, strict=True):
            if node == rollout:
                layout.trail.append((x, row.y))
                continue
            labelled, common = widths[node] > DOT, is_common(node, RARE_FOR_LABEL)
            shift = gain_width / 2 if labelled and node in path else 0
            layout.spots[node] = Spot(x - shift, row.y, labelled=labelled, named=row.has_moves, common=common)
    if path:
        x = layout.trail[-1][0] if layout.trail else layout.spots[path[-1]].x
        layout.trail.append((x, rows[-1].y + FOOT - 0.9))
    return layout


def _share_out(moment: Moment, parent: int, weights: Sequence[int], shares: dict[int, Point]) -> list[int]:
    """Divide the parent's share among its children by weight, and return them. An untried move has a weight of 1."""
    record, (left, right) = moment.record, shares[parent]
    children = [child for child in record.children[parent] if child < len(weights)]
    unit = (right - left) / max(1, sum(weights[child] - 1 for child in children) + record.widths[parent])
    extra = 0  # How much more than 1 each the earlier children weigh.
    for child in children:
        start = left + (record.indices[child] + extra) * unit
        shares[child] = start, start + weights[child] * unit
        extra += weights[child] - 1
    return children


def _leaves_below(moment: Moment) -> list[int]:
    """How many leaves each node has below it. An exercise shows every node, so it shares out the width by these."""
    below = [0] * len(moment.after.visits)
    for node in reversed(range(1, len(below))):
        below[node] = below[node] or 1
        below[moment.record.parents[node]] += below[node]
    return below
