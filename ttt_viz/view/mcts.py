"""MCTSTrace: the result of a Monte Carlo tree search, which can show and save itself."""

from typing import TYPE_CHECKING, NamedTuple

from ..core.game import Move
from ..core.text import brief, count, number, plain
from ..search.options import is_count
from ..search.record.mcts import TITLE, MCTSRecord
from ..search.record.rows import TERMINAL
from .draw.mcts.words import estimate_text
from .showing import Showable

if TYPE_CHECKING:
    from .player.mcts import MCTSPlayback


class Estimate(float):
    """A number that is always written with ≈ before it."""

    text = ""


def written(value: float) -> str:
    """≈0.42 for an estimate, and 3 for any other number."""
    return value.text if isinstance(value, Estimate) else number(float(value))


class Child(NamedTuple):
    """A move of the root."""

    move: Move
    visits: int
    wins: float  # For the player who makes the move.
    value: float  # The mean utility of its rollouts, for MAX.


class Work(NamedTuple):
    """How much the search did."""

    iterations: int
    nodes: int  # The states that it went through, each time, in the tree and in rollouts.
    size: int  # The nodes of its tree.
    cut_short: int  # Rollouts that were evaluated before the end of the game.


class MCTSTrace(Showable):
    """What the search estimates, and every iteration. As the last line of a cell, it is the player."""

    def __init__(self, record: MCTSRecord) -> None:
        self._record = record

    @property
    def value(self) -> float:
        """An estimate for MAX: the mean utility of the chosen move's rollouts, or of all if there is no choice."""
        return self._estimate(self._record.most_visited(0, self._record.final) or 0)

    @property
    def move(self) -> Move:
        """The most visited move; of several, the one with the most wins. None if the root has no choice to make."""
        best = self._record.most_visited(0, self._record.final)
        return None if best is None else self._record.moves[best]

    @property
    def children(self) -> list[Child]:
        """The root's moves that were tried, in the game's order."""
        record, (wins, visits) = self._record, self._record.final
        nodes = record.children[0]
        return [Child(record.moves[n], visits[n], plain(round(wins[n], 9)), self._estimate(n)) for n in nodes]

    @property
    def stats(self) -> Work:
        """How many iterations and nodes there were."""
        record = self._record
        return Work(len(record.leaves), record.work, len(record.parents), len(record.cut_short))

    def step_after(self, iterations: int) -> int:
        """The step at which so many iterations are finished, for `show` and `save`."""
        if not (is_count(iterations, 0) and iterations <= len(self._record.leaves)):
            raise ValueError(f"there were {count(len(self._record.leaves), 'iteration')}, not {brief(iterations)}.")
        return self._record.starts[iterations] - 1

    def _estimate(self, node: int) -> float:
        """A node's mean utility for MAX. If the game is over at the root, that is exact."""
        record = self._record
        if record.kinds[0] == TERMINAL:
            return plain(record.utilities[0])
        # Rounded, to lose the noise of scaling there and back.
        estimate = Estimate(f"{record.estimate(node, record.final):.13g}")
        estimate.text = estimate_text(record, estimate)
        return estimate

    def _make_playback(self) -> "MCTSPlayback":
        from .player.mcts import MCTSPlayback

        return MCTSPlayback(self._record)

    def _repr_html_(self) -> str | None:
        return super()._repr_html_() if self._record.is_replayable else None

    def __repr__(self) -> str:
        value, stats = self.value, self.stats
        said = f"{'estimate' if isinstance(value, Estimate) else 'value'} {written(value)}"
        cut = f", {count(stats.cut_short, 'rollout')} cut short" if stats.cut_short else ""
        work = f"{count(stats.iterations, 'iteration')}, {count(stats.nodes, 'node')}{cut}"
        return f"<{TITLE}: {said}, move {self.move!r}, {work}>"


def mcts_record_of(trace: MCTSTrace) -> MCTSRecord:
    """All that the search did. As an attribute, it would be public."""
    return trace._record
