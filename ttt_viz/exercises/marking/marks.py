"""The results of grading: a `Mark` for each answer, and a `Grade` for them all."""

from dataclasses import dataclass
from math import floor
from typing import NamedTuple

from ...core.game import Path
from ...core.text import plain


class Mark(NamedTuple):
    """One answer, marked. `part` says what kind of answer it is, such as "value", "edge", "move" or "alpha"."""

    part: str
    path: Path  # The moves to the node, or to the lower end of the edge.
    about: str  # What was asked, in words.
    right: bool
    given: str  # The student's answer, or "" for a blank.
    expected: str
    carried: bool = False  # Whether it is right only because it follows from an earlier mistake.


@dataclass(frozen=True, repr=False)
class Grade:
    """The marks, in the order of the search, and the `percent` that they earn. It is true if every one is right."""

    marks: tuple[Mark, ...]
    percent: int
    mistake: str = ""  # The first mistake, explained.
    step: int | None = None  # The step of the search that decides the first mistake.
    other_tie_rule: bool = False  # Whether the answers are wrong, but all right under the other tie rule.

    @property
    def total(self) -> int:
        """How many marks there are."""
        return len(self.marks)

    @property
    def score(self) -> float:
        """The share of `total` that is earned. Marks differ in weight, so it need not be a whole number."""
        return points_earned(self.percent, self.total)

    @property
    def correct(self) -> bool:
        """Whether every mark is right."""
        return all(mark.right for mark in self.marks)

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        tally = f"{sum(mark.right for mark in self.marks)} of {self.total} right"
        return f"<{tally}>" if self.correct else f"<{tally}, {self.percent}%. {self.mistake}>"


def points_earned(percent: int, points: float) -> float:
    """A share of some points, to two decimals. A half rounds up, as it does in js/marker.ts."""
    return plain(floor(percent * points + 0.5) / 100)
