"""The rows and the counts of a search in progress."""

from array import array
from collections.abc import Callable
from math import inf, nan
from typing import Any

from ..core.game import Move
from .record.rows import CHOICE_KINDS, HIT, INNER_KINDS, TERMINAL, Rows, Stats


class RowBuffer:
    """The columns of `Rows`, while they grow.

    The recorder writes here, and the layers add what only they know about the row that was entered last.

    With `keep` false, the rows below a finished node are used again, and only its best line is kept.
    `checkpoint(nodes)` is called now and then, may raise, and returns how many nodes to enter until the next.
    """

    def __init__(self, keep: bool, checkpoint: Callable[[int], int]) -> None:
        self.keep, self.checkpoint = keep, checkpoint
        self.top = 0  # The next row to fill.
        self.due = 0  # The row at which to call the checkpoint.
        self.root = 0  # The first node of the current iteration.
        self.ply = 0  # Of the node that was entered last, until it has asked for its moves.
        self.cutoffs = self.hits = 0
        self.forgotten = 0  # Nodes whose rows have been used again.
        self.inner = 0  # Without `keep`: the nodes with children that have returned.
        self.clear()

    def clear(self) -> None:
        """Let go of the rows so far."""
        self.kinds = bytearray()
        self.moves: list[tuple[Move, ...]] = []
        self._numbers: tuple[array[Any], ...] = array("d"), array("d"), array("d"), array("I")
        self._open_views()
        self.probabilities: dict[int, tuple[float, ...]] = {}
        self.sources: dict[int, int] = {}
        self.dropped: dict[int, tuple[Move, ...]] = {}
        self.extended: dict[int, str] = {}
        self.researches: set[int] = set()
        self.unfinished: set[int] = set()
        self._open_path: list[tuple[int, int]] = []  # Open nodes, each with the child that it had come to.
        self.lines: dict[int, Any] = {}  # Without `keep`: a row's best line, as (move, the rest of it).

    def _open_views(self) -> None:
        """Open a memoryview of each array: it is a third quicker to write to, but the array cannot grow meanwhile."""
        self._views: list[Any] = [memoryview(column) for column in self._numbers]
        self.alphas, self.betas, self.values, self.ends = self._views

    def _resize(self, size: int) -> None:
        """Have this many rows. New ones hold what most nodes have, so that a node writes only what is its own."""
        for view in self._views:
            view.release()
        more = size - len(self.kinds)
        if more > 0:
            self.kinds += bytes([TERMINAL]) * more
            self.moves += [()] * more
            for column, usual in zip(self._numbers, (-inf, inf, nan, 0), strict=True):
                column += array(column.typecode, [usual]) * more
        else:
            del self.kinds[size:], self.moves[size:]
            for column in self._numbers:
                del column[size:]
        self._open_views()

    @property
    def nodes(self) -> int:
        """How many nodes have been entered."""
        return self.top + self.forgotten

    def make_room(self) -> None:
        """Call the checkpoint, and have rows ready for all the nodes until the next."""
        self.due = self.top + self.checkpoint(self.nodes)
        if self.due > len(self.kinds):
            self._resize(self.due + min(self.top // 8, 4096))

    def open_node(self, children: int) -> int:
        """The deepest node that has not returned, which has had this many children."""
        if not self.keep:
            return self.top - children - 1
        # The search goes on from the path that it found last time, as far as that is still open.
        path = self._open_path
        while path and self.ends[path[-1][0]]:
            path.pop()
        parent, node = path.pop() if path else (self.root, self.root + 1)
        while node < self.top:
            if self.ends[node]:
                node = self.ends[node]
            else:
                path.append((parent, node))
                parent, node = node, node + 1
        path.append((parent, node))
        return parent

    def answered(self, kind: int, v: float) -> float:
        """Note that the node is worth `v` without being searched, and why."""
        self.kinds[self.top - 1] = kind
        return v

    def hit(self, v: float, source: int) -> float:
        """Note that the node is answered from the cache, which `source` filled."""
        self.hits += 1
        if self.keep:
            self.sources[self.top - 1] = source
        return self.answered(HIT, v)

    def keep_only_the_line(self, row: int, v: float) -> None:
        """Forget the children of a node that returns `v`. Each has been cut down to one row already."""
        line = None
        if self.kinds[row] in CHOICE_KINDS:
            for child in range(row + 1, self.top):
                if self.values[child] == v and child + 1 not in self.researches:
                    rest = self.lines[child] if self.moves[child] else None
                    line = self.moves[row][child - row - 1], rest
                    break
        self.lines[row] = line
        self.inner += 1
        self.forget_from(row + 1)

    def forget_from(self, row: int) -> None:
        """Use the rows from this one on again. Their nodes still count."""
        freed = self.top - row
        self.moves[row : self.top] = [()] * freed
        if self.researches:
            self.researches.difference_update(range(row, self.top))
        self.top = row
        self.forgotten += freed
        self.due -= freed

    def pop_line(self) -> tuple[Move, ...]:
        """When no rows are kept: the best line from the root that has just finished."""
        link = self.lines[0] if self.moves[0] else None
        line = []
        self.forget_from(0)
        while link:
            move, link = link
            line.append(move)
        return tuple(line)

    def stats(self) -> Stats:
        """The counts so far."""
        if self.keep:
            childless = len(self.kinds[: self.top].translate(None, delete=bytes(INNER_KINDS)))
            inner = self.top - childless
        else:
            inner = self.inner + self.ply  # One node at each ply above this one has not returned yet.
        return Stats(nodes=self.nodes, leaves=self.nodes - inner - self.hits, cutoffs=self.cutoffs, hits=self.hits)

    def rows(self) -> Rows:
        """The rows so far. They are not copied, and grow if the search goes on."""
        size = self.due = self.top
        self._resize(size)
        alphas, betas, values, ends = self._numbers
        for node in self.unfinished:
            ends[node] = size
        if self.researches or self.unfinished:  # A node that searches moves again has them in a list meanwhile.
            self.moves[:] = map(tuple, self.moves)
        dropped = {node: lost for node, lost in self.dropped.items() if node < size}
        moves = self.moves.copy() if dropped else self.moves
        for node, lost in dropped.items():
            moves[node] += lost
        return Rows(
            kinds=bytes(self.kinds),
            alphas=alphas,
            betas=betas,
            values=values,
            ends=ends,
            moves=moves,
            researches=frozenset(self.researches),
            probabilities=self.probabilities,
            sources=self.sources,
            dropped={node: len(lost) for node, lost in dropped.items()},
            extended={node: why for node, why in self.extended.items() if node < size},
            unfinished=frozenset(self.unfinished),
        )
