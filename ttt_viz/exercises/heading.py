"""What a lecturer puts above the exercises, on a page or on paper."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..core.protocol import is_number
from ..core.text import brief, count, plain

MAX_INSTRUCTIONS, MAX_POINTS = 2_000, 10_000


@dataclass(frozen=True)
class Heading:
    """`points` has an entry for each exercise that one student gets, or none at all."""

    title: str
    instructions: str = ""
    points: tuple[float, ...] = ()

    def points_of(self, index: int) -> float | None:
        """What an exercise is worth, if that is said."""
        return self.points[index] if self.points else None


def points_text(points: float) -> str:
    """'1 point', '2.5 points'."""
    return f"{plain(round(points, 2))} point{'s' * (points != 1)}"


def heading_for(exercises: int, title: str, instructions: Any, points: Any) -> Heading:
    """The heading of so many exercises. `points` is one number for each, one for them all, or None."""
    if not isinstance(instructions, str):
        raise ValueError(f"the instructions must be a text, not {brief(instructions)}.")
    if len(instructions) > MAX_INSTRUCTIONS:
        raise ValueError(f"the instructions have over {MAX_INSTRUCTIONS:,} characters. Shorten them.")
    is_list = isinstance(points, Iterable) and not isinstance(points, str)
    each = list(points) if is_list else [points] * exercises * (points is not None)
    if wrong := [one for one in each if isinstance(one, bool) or not (is_number(one) and 0 < one <= MAX_POINTS)]:
        raise ValueError(f"points must be above 0 and at most {MAX_POINTS:,}, not {brief(wrong[0])}.")
    if points is not None and len(each) != exercises:
        raise ValueError(
            f"there are points for {count(len(each), 'exercise')}, but a student gets {exercises}. "
            "Give one number, or one for each."
        )
    return Heading(title, instructions.strip(), tuple(plain(float(one)) for one in each))
