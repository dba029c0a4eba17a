"""Where the nodes of a Monte Carlo tree search stand. The four phases of an iteration share one arrangement.

Each ply is a row. The first has the root's moves, as boards if the game has one. A deeper row has the current path
and, as far as there is room, the *thick* branches, which have many visits. All other nodes are folded away.
Lengths are in ems, the size of the smallest writing.
"""

from collections.abc import Collection, Sequence
from math import floor
from typing import NamedTuple

from ....core.board import Point
from ....search.record.mcts import ANSWER, Moment
from ..symbols import text_width
from .words import Words, counts_text

SPOKEN = 1.25  # The size of the writing on the current path.
HALF = 0.66  # Half the height of a line of counts, in sizes of its writing.
NAME = 1.35  # The height of the move that is written above a node.
PADDING, GAP, EDGE = 0.4, 0.25, 0.3  # Inside a node's box, between two boxes, and at each side of the picture.
TRAIL, MORE = 1.0, 3.0  # The widths of a rollout where it passes a row, and of the count of folded first moves.
TOP, FOOT = 1.0, 4.0  # Above the root's centre, and below the last row's.
LEAST_PITCH, MOST_PITCH = 4.0, 7.0  # From one row to the next.
LEAST_SQUARE, LEAST_BOARD, MOST_BOARD = 0.4, 2.2, 7.0  # One square of a first move's board, and the board's height.
THIN, LEAST_VISITS = 8, 3  # A thick branch has 1/8 of the visits of the most visited first move, and at least 3.
SMALL_TREE = 32  # In a tree of no more nodes than this, no branch is thin.


class Spot(NamedTuple):
    """Where a node's counts stand, and how they are written."""

    x: float
    y: float
    above: int  # The node that it hangs from: its parent, unless the nodes between them are folded away.
    size: float  # Of the writing.
    lines: int = 1  # With 2, the wins stand over the visits.
    board: float = 0  # The height of the board above the counts, which has a frame at a distance of GAP.

    @property
    def half(self) -> float:
        """Half the height of the box around the counts."""
        return HALF * self.size * self.lines

    @property
    def head(self) -> float:
        """The y of the top of the board's frame, or else of the counts. The move is written above that."""
        return self.y - self.half - (self.board + 3 * GAP if self.board else 0)


def label_width(text: str, size: float, lines: int = 1) -> float:
    """The width of a box around this text, in writing of this size. On two lines, it breaks at its slash."""
    parts = text.split("/") if lines == 2 else [text]
    return max(1.8, *(text_width(part, size) + PADDING for part in parts))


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


class Layout:
    """The tree at one moment, in a room `width` by `height`. The current and the `noted` nodes are never folded away.

    `spots` has the nodes that are shown, parents first, and `lit` those that are highlighted. `trail` has the points
    that the rollout passes on its way down. `pitch` is the distance between two deeper rows.
    """

    def __init__(self, moment: Moment, words: Words, width: float, height: float, noted: Collection[int] = ()) -> None:
        self.moment, self.record, self.words = moment, moment.record, words
        self.room = width - 2 * EDGE
        record, visits = moment.record, moment.after.visits
        self.lit = record.path(moment.taken or 0) if moment.phase == ANSWER else moment.path[: moment.reached + 1]
        self.noted = [node for node in sorted(noted) if node < len(visits)]
        self.pinned = {above for node in self.noted for above in record.path(node)}
        self.kept = {*moment.path, *self.lit, *self.pinned}
        self.is_small = record.is_exercise or len(visits) <= SMALL_TREE
        self.most = max(map(visits.__getitem__, self._children(0)), default=0)
        self.best_line = self._best_line() if moment.phase == ANSWER else []

        root = Spot(width / 2, TOP + (NAME if words.labels[0] else 0), above=-1, size=SPOKEN)
        self.first = self._first_row(root.y, height)
        top = self.first.y + self.first.half - HALF  # Where one line of counts would stand, with the same foot.
        plies, rest = max(record.plies[: len(visits)]), height - top - FOOT
        deeper = min(plies - 1, max(1, floor(rest / LEAST_PITCH + 1e-9)))
        self.pitch = min(MOST_PITCH, rest / max(1, deeper))
        self.ys = [root.y, self.first.y, *(top + row * self.pitch for row in range(1, deeper + 1))][: plies + 1]
        self.lines = 2 if self._is_crowded() and self.pitch >= LEAST_PITCH + 2 else 1  # Of a deeper node's counts.

        self.spots = {0: root}
        self.trail: list[Point] = []
        self._place(self._choose_rows())
        if moment.path:
            self.trail.append((self._trail_x(), min(height - 0.9, max(top, self.ys[-1]) + MOST_PITCH)))
        self.spots = {node: spot for node, spot in self.spots.items() if self._is_shown(node)}

    def _children(self, node: int) -> list[int]:
        """A node's children at the end of the iteration."""
        return [child for child in self.record.children[node] if child < len(self.moment.after.visits)]

    def _is_crowded(self) -> bool:
        """Whether the tree stays small, and yet will have a row that is too long for counts on one line."""
        plies = self.record.plies
        if self.record.is_exercise or len(plies) > SMALL_TREE:
            return False
        return max(map(plies.count, plies)) * label_width(self.words.widest, 1) > self.room

    def _best_line(self) -> list[int]:
        """The nodes that are reached by always taking the most visited move."""
        line = [0]
        while (best := self.record.most_visited(line[-1], self.moment.counts)) is not None:
            line.append(best)
        return line

    def _is_thick(self, node: int) -> bool:
        """Whether a node is shown for its own sake, if there is room."""
        visits = self.moment.after.visits
        if self.is_small or self.record.plies[node] <= 1:
            return True
        return visits[node] >= LEAST_VISITS and (visits[node] * THIN >= self.most or node in self.best_line)

    def _is_shown(self, node: int) -> bool:
        """Whether a node that has a spot is seen yet. A thin one on the path waits until selection comes to it."""
        if node >= self.moment.size:
            return False
        return self._is_thick(node) or node in self.lit or node in self.pinned

    def _first_row(self, root_y: float, height: float) -> Spot:
        """What the spots of the root's moves have in common. It is the same all through the search."""
        slot = self.room / max(1, self.record.widths[0])
        ways = [way for way in ((SPOKEN, 1), (1, 1), (SPOKEN, 2)) if label_width(self.words.widest, *way) + GAP <= slot]
        size, lines = (1, 1) if self.record.is_exercise else next(iter(ways), (1, 2))
        fan = max(1.2, min(3.2, height / 12))  # The height of the edges from the root.
        first = Spot(0, root_y + HALF * (SPOKEN + size * lines) + fan + NAME, above=0, size=size, lines=lines)
        board = self.record.appearance.board
        spare = height - first.y - first.half + HALF - LEAST_PITCH - FOOT - 3 * GAP
        if not board or spare < LEAST_BOARD:
            return first
        least = max(LEAST_BOARD, LEAST_SQUARE * board.height)
        if spare - LEAST_PITCH >= least:  # A smaller board is worth one more row.
            spare -= LEAST_PITCH
        wanted = max(least, min((slot - 4 * GAP) * board.height / board.width, height / 5, MOST_BOARD))
        tall = min(wanted, spare, self.room / 2 * board.height / board.width)
        return first._replace(y=first.y + tall + 3 * GAP, board=tall)

    @property
    def end(self) -> int:
        """The node that stands for the end of the path. On a path too long for the rows, it follows selection down."""
        path = self.moment.path
        return path[min(len(path) - 1, max(len(self.ys) - 1, self.moment.reached))]

    def name(self, node: int) -> str:
        """What is written above a node."""
        return self.words.name(node, folded=max(0, self.record.plies[node] - len(self.ys) + 1))

    def _width(self, node: int) -> float:
        """How much of its row a node takes."""
        moment, board = self.moment, self.record.appearance.board
        texts = [counts_text(counts, node) for counts in (moment.before, moment.after)]
        name = text_width(self.name(node), 1)
        if self.record.plies[node] > 1:
            size = SPOKEN if node in moment.path else 1
            gap = GAP if self.is_small else 3 * GAP
            return max(name, *(label_width(text, size, self.lines) for text in texts)) + gap
        picture = self.first.board * board.width / board.height + 2 * GAP if board else 0
        return max(name, picture, *(label_width(text, self.first.size, self.first.lines) for text in texts)) + GAP

    def _fitting(self, candidates: list[int], room: float) -> list[int]:
        """The candidates that a row holds: those that must be kept, and then the most visited while they fit."""
        visits, chosen = self.moment.after.visits, set()
        for node in sorted(candidates, key=lambda n: (n not in self.kept, n not in self.best_line, -visits[n], n)):
            room -= self._width(node)
            if node in self.kept or room >= 0:
                chosen.add(node)
        return [node for node in candidates if node in chosen]

    def _choose_rows(self) -> list[dict[int, list[int]]]:
        """For each row below the root, the nodes that hang from each node of the row above."""
        record, path, last = self.record, self.moment.path, len(self.ys) - 1
        ends = dict.fromkeys([self.end, *self.noted] if path else self.noted)
        is_too_deep = any(record.plies[node] > last for node in (*path, *self.noted))
        rows, upper = [], [0]
        for ply in range(1, last + 1):
            if ply == last and is_too_deep:  # The last row then has only the nodes that must be seen, however deep.
                deep = [node for node in ends if record.plies[node] >= last]
                families = {above: [node for node in deep if above in record.path(node)] for above in upper}
            else:
                families = {above: self._children(above) for above in upper}
            candidates = [n for family in families.values() for n in family if n in self.kept or self._is_thick(n)]
            upper = self._fitting(candidates, self.room - (TRAIL if 0 < len(path) <= ply else 0))
            if ply == 1 and upper != candidates:
                upper = self._fitting(candidates, self.room - MORE)
            rows.append({above: [node for node in family if node in upper] for above, family in families.items()})
        return rows

    def _place(self, rows: list[dict[int, list[int]]]) -> None:
        """Give each node of the rows a spot, as near to its place under its parent as its neighbours allow."""
        record, path = self.record, self.moment.path
        breadths: dict[int, float] = {}  # How wide each node is with all that hangs from it.
        for families in reversed(rows):
            for above, family in families.items():
                for node in family:
                    breadths[node] = max(breadths.get(node, 0), self._width(node))
                breadths[above] = sum(breadths[node] for node in family)
        stretch = min(1.5, self.room / breadths[0]) if rows else 1
        rollout = -1  # Stands for the rollout among the nodes of a row.
        for ply, families in enumerate(rows, 1):
            wanted, aboves, room = {}, {}, self.room
            for above, family in families.items():
                left = self.spots[above].x - EDGE - stretch * sum(breadths[node] for node in family) / 2
                for node in family:
                    wanted[node], aboves[node] = left + stretch * breadths[node] / 2, above
                    left += stretch * breadths[node]
            if ply == 1 and len(wanted) < len(self._children(0)):
                room -= MORE
            if ply == 1 and not record.is_exercise:  # Each first move keeps its place as the others are added.
                wanted = {node: room * (record.indices[node] + 0.5) / record.widths[0] for node in wanted}
            order = list(wanted)
            if 0 < len(path) <= ply:
                wanted[rollout] = self.spots[path[-1]].x - EDGE
                to_the_left = [node for node in order if self.spots[aboves[node]].x < self._trail_x()]
                order.insert(len(to_the_left), rollout)
            widths = [TRAIL if node == rollout else self._width(node) for node in order]
            for node, x in zip(order, spread([wanted[node] for node in order], widths, room), strict=True):
                if node == rollout:
                    self.trail.append((EDGE + x, self.ys[ply]))
                elif ply == 1:
                    self.spots[node] = self.first._replace(x=EDGE + x)
                else:
                    size = SPOKEN if node in self.lit else 1
                    self.spots[node] = Spot(EDGE + x, self.ys[ply], aboves[node], size, self.lines)

    def _trail_x(self) -> float:
        """Where the rollout has come to, in the lowest row that is placed."""
        return self.trail[-1][0] if self.trail else self.spots[self.end].x
