"""The record of one search: all that is needed to replay it."""

from collections.abc import Callable
from functools import cached_property
from itertools import accumulate

from .appearance import Appearance
from .rows import Rows, Summary
from .signs import in_mover_signs
from .steps import Steps

Saved = dict[int, int]  # A row that cut off or was a cache hit, and how many nodes below it were never searched.


class Record:
    """The summary and the rows of a search. Its other parts are worked out when first needed.

    `max_rows` are the rows as they were recorded, in which every value and window is MAX's.
    """

    def __init__(
        self,
        summary: Summary,
        rows: Rows,
        appearance: Callable[[], Appearance],
        saved: Callable[[], Saved | None] = lambda: None,
    ) -> None:
        self.summary, self.max_rows, self._make_appearance, self._count_saved = summary, rows, appearance, saved
        self.algorithm = summary.algorithm

    @cached_property
    def rows(self) -> Rows:
        """The rows, with the numbers that are shown."""
        return in_mover_signs(self.max_rows) if self.summary.mover_signs else self.max_rows

    @cached_property
    def steps(self) -> Steps:
        """The events of the search, read off its rows."""
        return Steps(self.max_rows, self.summary)

    @cached_property
    def appearance(self) -> Appearance:
        """The pictures and names of the search's states and moves."""
        return self._make_appearance()

    @cached_property
    def saved(self) -> Saved | None:
        """The nodes left out below each cutoff and cache hit, in the order of the rows. None if they cannot be counted.

        With the rows, they add up to the nodes of minimax with the same options, but no cache or forward pruning. So a
        node's entry includes the moves that it dropped. If moves were searched again, a node is left out only if no
        visit searched it, and it counts at the last visit to the cutoff's state. So a cutoff that another visit made up
        for has no entry.
        """
        return self._count_saved()

    @cached_property
    def has_map(self) -> bool:
        """Whether nodes were saved, and add up with the rows to minimax's. They do not if a move was searched again."""
        return not self.rows.researches and any((self.saved or {}).values())

    @cached_property
    def _saved_before(self) -> list[int]:
        return list(accumulate(map(self.saved_by, range(len(self.rows))), initial=0))

    def move_number(self, node: int, index: int) -> int:
        """Where a node's move stands in the picture, counted from 1 at the left. A re-search is no new move."""
        is_again = [child in self.rows.researches for child in self.rows.children(node)]
        number = index + 1 - sum(is_again[: index + 1])
        if self.summary.right_to_left:
            return len(self.rows.moves[node]) - sum(is_again) + 1 - number
        return number

    def saved_by(self, node: int) -> int:
        """The nodes that this node's own cutoff or cache hit saves, or 0 if they were not counted."""
        return (self.saved or {}).get(node, 0)

    def saved_in(self, node: int) -> int:
        """The nodes that are saved in this node's whole subtree, or 0 if the search has no map."""
        return self._saved_before[self.rows.ends[node]] - self._saved_before[node] if self.has_map else 0
