"""What a lecturer puts above the exercises, on a page or on paper."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..core.protocol import is_number
from ..core.text import brief, count, plain

MAX_INSTRUCTIONS, MAX_POINTS = 2_000, 10_000


@dataclass(frozen=True)
class Heading:
    """A title, instructions and points. `points` has an entry for each exercise that a student gets, or is empty."""

    title: str
    instructions: str = ""
    points: tuple[float, ...] = ()

    def points_of(self, index: int) -> float | None:
        """What the exercise at this index is worth, or None if no points were given."""
        return self.points[index] if self.points else None


def points_text(points: float) -> str:
    """A number of points in words: '1 point', '2.5 points'."""
    return f"{plain(round(points, 2))} {'point' if points == 1 else 'points'}"


def heading_for(exercises: int, title: str, instructions: Any, points: Any) -> Heading:
    """The checked heading for this many exercises. `points` is a list with one for each, one number, or None."""
    if not isinstance(instructions, str):
        raise ValueError(f"the instructions must be a text, not {brief(instructions)}.")
    if len(instructions) > MAX_INSTRUCTIONS:
        raise ValueError(f"the instructions have over {MAX_INSTRUCTIONS:,} characters. Shorten them.")
    if points is None:
        return Heading(title, instructions.strip())
    is_list = isinstance(points, Iterable) and not isinstance(points, str)
    each = list(points) if is_list else [points] * exercises
    if wrong := [one for one in each if isinstance(one, bool) or not (is_number(one) and 0 < one <= MAX_POINTS)]:
        raise ValueError(f"points must be above 0 and at most {MAX_POINTS:,}, not {brief(wrong[0])}.")
    if len(each) != exercises:
        raise ValueError(
            f"there are points for {count(len(each), 'question')}, but a student gets {exercises}. "
            "Give one number, or one for each."
        )
    return Heading(title, instructions.strip(), tuple(plain(float(one)) for one in each))
