"""`value(state, α, β)`: score a leaf, or let the player to move choose, and write the node's row.

All recording happens here, so that the algorithms hold none. The columns are filled in advance with what
most rows hold, so that a node writes only what is its own.
"""

import sys
from array import array
from collections.abc import Callable
from math import nan
from typing import Any, Final, Protocol

from ..core.evaluation import Feature
from ..core.game import CHANCE, MAX, MIN, Game, Move, Player, State, in_order, probabilities
from ..core.limits import MAX_PLIES, LimitError
from ..core.protocol import check_state, checked_value
from ..record.rows import CHANCE_NODE, EVALUATED, HIT, MAX_NODE, MIN_NODE, TERMINAL, Rows, Stats
from .signatures import Actions, Backup

NO_DEPTH: Final = MAX_PLIES + 1
DEEP: Final = 24  # Plies, from which Python's usual recursion limit may be too low.


class Visit(Protocol):
    """A `Value` that can also be told which moves to search."""

    def __call__(self, state: State, alpha: float, beta: float, moves: Any = None, /) -> float: ...


class Recorder:
    """The rows and the counts of a search in progress.

    With `keep` false, the rows below a finished node are used again, and only its best line is kept.
    `checkpoint(nodes)` is called now and then, may raise, and returns how many nodes to enter until the next.
    """

    def __init__(self, game: Game, keep: bool, checkpoint: Callable[[int], int]) -> None:
        self.game, self.keep, self.checkpoint = game, keep, checkpoint
        self.clear()
        self.lines: dict[int, Any] = {}  # Without `keep`: a row's best line, as (move, the rest of it).
        self.top = self.due = 0  # The next row, and the row at which to call the checkpoint.
        self.root = 0  # The first node of the current iteration.
        self.limit_depth(NO_DEPTH)
        self.ply = self.cutoffs = self.hits = self.forgotten = self.inner = 0
        self._examined = False

    def limit_depth(self, depth: int) -> None:
        """Evaluate the nodes at this ply."""
        self.depth = depth
        self.far = min(depth, DEEP)  # Nearer the root, one comparison rules out both.
        self.reached = False  # Whether some line was cut short there.

    def clear(self) -> None:
        """Let go of the rows so far."""
        self.kinds = bytearray()
        self.values, self.ends = array("d"), array("I")
        self.moves: list[tuple[Move, ...]] = []
        self.probabilities: dict[int, tuple[float, ...]] = {}
        self.sources: dict[int, int] = {}
        self.dropped: dict[int, tuple[Move, ...]] = {}
        self.extended: dict[int, str] = {}

    @property
    def nodes(self) -> int:
        """How many nodes have been entered."""
        return self.top + self.forgotten

    def visitor(
        self, to_move: Callable[[State], Player], actions: Actions, evaluate: Feature
    ) -> tuple[Visit, Callable[[Backup, Backup, Backup], None]]:
        """`value`, and a function to hand it max_value, min_value and exp_value, which need it first."""
        is_terminal, utility = self.game.is_terminal, self.game.utility
        max_value: Backup
        min_value: Backup
        exp_value: Backup

        def connect(*backups: Backup) -> None:
            nonlocal max_value, min_value, exp_value
            max_value, min_value, exp_value = backups

        # This one long function is most of a search's time, and a call for each part would double it.
        def value(state: State, alpha: float, beta: float, moves: Any = None) -> float:
            row = self.top
            if row >= self.due:
                self._make_room()
            try:
                if is_terminal(state):
                    try:
                        v = utility(state) + 0.0
                    except (TypeError, OverflowError):
                        v = nan
                    if v != v:
                        v = checked_value(utility(state), "utility()", self.game, state)
                    self.values[row] = v
                    self.top = self.ends[row] = row + 1
                    return v
                ply = self.ply
                if ply >= self.far:
                    if moves is None and ply >= self.depth:
                        v = self.values[row] = evaluate(state)
                        self.kinds[row], self.reached = EVALUATED, True
                        self.top = self.ends[row] = row + 1
                        return v
                    if ply >= DEEP:
                        _allow_recursion(ply)
                if moves is None:
                    moves = actions(state)
                if type(moves) is not tuple:
                    moves = in_order(moves)
                if not moves:
                    raise ValueError("there are no moves")
                self.moves[row] = moves
                self.top, self.ply = row + 1, ply + 1
                player, remaining = to_move(state), iter(moves)
                if player is MAX:
                    self.kinds[row] = MAX_NODE
                    v = max_value(state, remaining, alpha, beta)
                elif player is MIN:
                    self.kinds[row] = MIN_NODE
                    v = min_value(state, remaining, alpha, beta)
                elif player is CHANCE:
                    self.kinds[row] = CHANCE_NODE
                    v = exp_value(state, remaining, alpha, beta)
                else:
                    raise ValueError("it is nobody's turn")
            except Exception as error:
                self._explain(error, state)
                raise
            for _ in remaining:  # Some move was left unsearched.
                self.cutoffs += 1
                break
            self.ply = ply
            self.values[row] = v
            self.ends[row] = self.top
            if not self.keep:
                self._keep_only_the_line(row)
            return v

        return value, connect

    def _make_room(self) -> None:
        self.due = self.top + self.checkpoint(self.nodes)
        if self.due > len(self.kinds):
            more = self.due - self.top + min(self.top // 8, 4096)
            self.kinds += bytes([TERMINAL]) * more
            self.values += array("d", [nan]) * more
            self.ends += array("I", [0]) * more
            self.moves += [()] * more

    def leaf(self, kind: int, v: float) -> float:
        """Write the row of a node that a layer answers by itself."""
        row = self.top
        if row >= self.due:
            self._make_room()
        self.kinds[row], self.values[row] = kind, v
        self.top = self.ends[row] = row + 1
        return v

    def hit(self, v: float, source: int) -> float:
        """Write the row of a node that is answered from the cache."""
        self.leaf(HIT, v)
        self.hits += 1
        if self.keep:
            self.sources[self.top - 1] = source
        return v

    def chances(self, state: State, moves: tuple[Move, ...]) -> tuple[float, ...] | None:
        """The probabilities at the chance node that was just entered."""
        chances = probabilities(self.game, state, moves)
        if chances and self.keep:
            self.probabilities[self.top - 1] = chances
        return chances

    def _explain(self, error: Exception, state: State) -> None:
        """If the game is at fault, say how. Only the deepest state that an error passes is examined."""
        # None is no state: the fault is then in the result() that made it, one level up.
        if not isinstance(error, LimitError) and not self._examined and state is not None:
            self._examined = True
            check_state(self.game, state)

    def _keep_only_the_line(self, row: int) -> None:
        line = None
        if self.kinds[row] != CHANCE_NODE:
            best = self.values.index(self.values[row], row + 1)
            line = (self.moves[row][best - row - 1], None if self.ends[best] else self.lines[best])
        self.lines[row], self.ends[row] = line, 0  # A leaf's end is never 0, and so it has no line.
        self.inner += 1
        self.forget_from(row + 1)

    def forget_from(self, row: int) -> None:
        """Use the rows from this one on again. Their nodes still count."""
        freed, self.top = self.top - row, row
        self.forgotten += freed
        self.due -= freed

    def pop_line(self) -> tuple[Move, ...]:
        """When no rows are kept: the best line from the root that has just finished."""
        link, line = None if self.ends[0] else self.lines[0], []
        self.forget_from(0)
        while link:
            move, link = link
            line.append(move)
        return tuple(line)

    def stats(self) -> Stats:
        """The counts so far."""
        inner = sum(map(self.kinds.count, range(TERMINAL))) if self.keep else self.inner + self.ply
        return Stats(self.nodes, self.nodes - inner - self.hits, self.cutoffs, self.hits)

    def rows(self) -> Rows:
        """The rows so far, not copied, and without their windows. Nodes that never returned are marked unfinished."""
        size = self.due = self.top
        for column in (self.kinds, self.values, self.ends, self.moves):
            del column[size:]
        unfinished = [node for node in range(self.root, size) if not self.ends[node]] if self.ply else []
        for node in unfinished:
            self.ends[node] = size
        dropped = {node: lost for node, lost in self.dropped.items() if node < size}
        moves = self.moves.copy() if dropped else self.moves
        for node, lost in dropped.items():
            moves[node] += lost
        return Rows(
            kinds=bytes(self.kinds),
            alphas=array("d"),
            betas=array("d"),
            values=self.values,
            ends=self.ends,
            moves=moves,
            probabilities=self.probabilities,
            sources=self.sources,
            dropped={node: len(lost) for node, lost in dropped.items()},
            extended={node: why for node, why in self.extended.items() if node < size},
            unfinished=frozenset(unfinished),
        )


def _allow_recursion(ply: int) -> None:
    if ply == MAX_PLIES:
        raise LimitError(
            f"the search went past {MAX_PLIES} plies, so the game may never end. Pass depth= to stop sooner."
        )
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 15 * MAX_PLIES))
