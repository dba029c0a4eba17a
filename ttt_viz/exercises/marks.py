"""The results of grading: a `Mark` for each answer, and a `Grade` for them all."""

from dataclasses import dataclass
from typing import NamedTuple

from ..core.game import Path

UNANSWERED = "There is no answer for {about}."


class Mark(NamedTuple):
    """One answer, marked.

    `part` is "value", "edge", "move", "alpha", "beta", "leaves", "chosen for", "pruned for", "selected" or "counts".
    """

    part: str
    path: Path  # The moves to the node, or to the lower end of the edge.
    about: str  # What was asked, in words.
    right: bool
    given: str  # The student's answer, or "" for a blank.
    expected: str


@dataclass(frozen=True, repr=False)
class Grade:
    """The marks, in the order of the search. It is true if every one is right."""

    marks: tuple[Mark, ...]
    mistake: str = ""  # The first mistake, explained.
    step: int | None = None  # The step of the search that decides the first mistake.
    other_tie_rule: bool = False  # Whether the answers are wrong, but all right under the other tie rule.

    @property
    def score(self) -> int:
        """How many marks are right."""
        return sum(mark.right for mark in self.marks)

    @property
    def total(self) -> int:
        """How many marks there are. Each edge that is wrongly pruned adds one."""
        return len(self.marks)

    @property
    def correct(self) -> bool:
        """Whether every mark is right."""
        return self.score == self.total

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return f"<{self.score} of {self.total} right{'. ' if self.mistake else ''}{self.mistake}>"
