"""The record of one search: all that is needed to replay it."""

from collections.abc import Callable
from functools import cached_property

from .appearance import Appearance
from .rows import Rows, Summary
from .steps import Steps


class Record:
    """Its steps and its appearance are worked out when first needed."""

    def __init__(self, summary: Summary, rows: Rows, appearance: Callable[[], Appearance]) -> None:
        self.summary, self.rows, self._appearance = summary, rows, appearance
        self.algorithm = summary.algorithm

    @cached_property
    def steps(self) -> Steps:
        """The events."""
        return Steps(self.rows, self.summary)

    @cached_property
    def appearance(self) -> Appearance:
        """The pictures and names of its states and moves."""
        return self._appearance()
