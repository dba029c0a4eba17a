"""The record of one search: all that is needed to replay it."""

from collections.abc import Callable
from functools import cached_property

from .appearance import Appearance
from .rows import Rows, Summary
from .steps import Steps


class Record:
    """The summary and the rows of a search. Its steps and its appearance are worked out when first needed."""

    def __init__(self, summary: Summary, rows: Rows, appearance: Callable[[], Appearance]) -> None:
        self.summary, self.rows, self._make_appearance = summary, rows, appearance
        self.algorithm = summary.algorithm

    @cached_property
    def steps(self) -> Steps:
        """The events of the search, read off its rows."""
        return Steps(self.rows, self.summary)

    @cached_property
    def appearance(self) -> Appearance:
        """The pictures and names of the search's states and moves."""
        return self._make_appearance()
