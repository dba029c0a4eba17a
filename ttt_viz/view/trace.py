"""Trace: the result of a search, which can show and save itself."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..core.game import Move, Path
from ..core.text import count, value_text
from ..search.record.codes import BOUNDS, LABELS
from ..search.record.events import Event, Lazy, Node, event_at, node_at, pruned_paths
from ..search.record.record import Record
from ..search.record.rows import HIT, Iteration, Stats, Summary
from .showing import Showable, ThemeName

if TYPE_CHECKING:
    from .draw.graph import Digraph
    from .player.search import SearchPlayback
    from .tables import Table


class Trace(Showable):
    """What a search found, and every step that it took. As the last line of a cell, it is the player."""

    def __init__(self, summary: Summary, record: Record | None) -> None:
        self._summary, self._record = summary, record

    @property
    def value(self) -> Any:
        """The root's value, for MAX; of `maxn`, a tuple with a utility for each player."""
        return self._summary.value

    @property
    def bound(self) -> str:
        """What the value proves: "exact", or after a window or forward pruning, "lower", "upper" or "unproven"."""
        return self._summary.bound

    @property
    def move(self) -> Move:
        """The first best move, or None if the root has no choice to make."""
        return self.line[0] if self.line else None

    @property
    def line(self) -> Path:
        """The principal variation: the best move, the best reply, and so on."""
        return self._summary.line

    @property
    def stats(self) -> Stats:
        """How many nodes, leaves, cutoffs and cache hits there were."""
        return self._summary.stats

    @property
    def depth(self) -> int | None:
        """The depth limit; for iterative deepening, the deepest that was finished."""
        return self._summary.depth

    @property
    def iterations(self) -> tuple[Iteration, ...]:
        """For iterative deepening: the depth, value, move and nodes of each finished search."""
        return self._summary.iterations

    @property
    def events(self) -> Sequence[Event]:
        """Everything that happened, in order. Event k is what the player shows at step k."""
        steps = record_of(self).steps
        return Lazy("events", len(steps), lambda step: event_at(steps, step))

    @property
    def nodes(self) -> Sequence[Node]:
        """The nodes, in the order of entering them. In negamax, each one's numbers are for the player to move."""
        steps, appearance = record_of(self).steps, record_of(self).appearance
        return Lazy("nodes", len(steps.rows), lambda node: node_at(steps, node, appearance.info(node).name or None))

    @property
    def children(self) -> list[Node]:
        """The root's children that were entered, each with its `move`. One that was searched again is there twice."""
        return list(self._children)

    @cached_property
    def _children(self) -> list[Node]:
        rows, nodes = record_of(self).rows, self.nodes
        return [nodes[child] for child in rows.children(rows.answer_root())]

    @cached_property
    def pruned(self) -> list[Path]:
        """The paths of the edges that were never followed, in the order in which the search would have."""
        rows = record_of(self).rows
        return list(pruned_paths(rows, [rows.answer_root()]))

    @cached_property
    def saved(self) -> dict[Path, int] | None:
        """The path of each node that cut off, and how many nodes were never searched below it.

        They are the nodes that minimax would search there, with the same depth and options but no cache. What forward
        pruning drops counts too. It is None if they are too many to count.
        For iterative deepening, it is of the round that gives the answer.
        """
        record = record_of(self)
        if record.saved is None:
            return None
        rows, root = record.rows, record.rows.answer_root()
        saved: Counter[Path] = Counter()  # A game may list a move twice.
        for node, nodes in record.saved.items():
            if root <= node < rows.ends[root] and rows.kinds[node] != HIT:
                saved[tuple(map(as_key, rows.lineage(node)[1]))] += nodes
        return dict(saved)

    def graph(
        self,
        step: int | None = None,
        *,
        path: Iterable[Move] = (),
        plies: int | None = None,
        theme: ThemeName = "light",
    ) -> "Digraph":
        """The tree at a step, by default the last, as a graphviz.Digraph that needs no system Graphviz.

        It shows the `plies` plies below the node that the moves in `path` lead to. By default that is
        the whole tree, or its top plies if it is large, with deeper subtrees folded to value and size.
        `theme` is "light", "dark", or "print" (black and white).
        """
        from .draw.stills import Part, SearchStills
        from .draw.theme import theme_named

        stills = SearchStills(record_of(self), self._summary.title, Part(path, plies), self._playback.presentation)
        return stills.graph(step, theme_named(theme))

    def table(self) -> "Table":
        """The search as it is worked by hand, with a row for each step that decides something.

        A row has the step's number, the node, its window and its value after the step, and what happens.
        The table shows itself, and its `save` writes .csv, .md, .tex or .html.
        """
        from .draw.presentation import as_styled
        from .worked import worked_table

        return worked_table(as_styled(record_of(self), self._playback.presentation.style))

    def _make_playback(self) -> "SearchPlayback":
        from .player.search import SearchPlayback

        return SearchPlayback([record_of(self)], [self._summary.title])

    def _repr_html_(self) -> str | None:
        return super()._repr_html_() if self._record else None

    def __repr__(self) -> str:
        summary, stats = self._summary, self.stats
        value = "none" if self.value is None else LABELS[BOUNDS.index(self.bound)].format(value_text(self.value))
        parts = [f"value {value}", f"move {self.move!r}", count(stats.nodes, "node")]
        parts += [count(stats.leaves, "leaf", "leaves"), count(stats.cutoffs, "cutoff")]
        if stats.hits:
            parts.append(count(stats.hits, "hit"))
        if self.iterations:
            parts.append(f"depth {self.depth}")
        # For iterative deepening, stopping early is the normal way to end.
        stopped = f". {summary.stopped}" if summary.stopped and not self.iterations else ""
        return f"<{summary.title}: {', '.join(parts)}{stopped}>"


def as_key(move: Move) -> Hashable:
    """The move, as a key of a dict. A list becomes a tuple, and any other unhashable move its repr."""
    try:
        hash(move)
    except TypeError:
        return tuple(map(as_key, move)) if isinstance(move, list | tuple) else repr(move)
    key: Hashable = move
    return key


# The rest of the package reads a trace through these two functions, which keeps both out of Trace's public API.


def summary_of(trace: Trace) -> Summary:
    """What was asked of the search, and what it answered."""
    return trace._summary


def record_of(trace: Trace) -> Record:
    """All that the search did, or an error if it kept no record."""
    if trace._record is None:
        raise ValueError("this search kept no record to replay. Run it again without record=False.")
    return trace._record
