"""Sets of values of an unknown, written as an exam writes them: "x ≤ 3 or x > 5"."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from ..core.text import number


class Interval(NamedTuple):
    """The numbers from `low` to `high`. An infinite end is never included."""

    low: float
    high: float
    includes_low: bool
    includes_high: bool

    @classmethod
    def point(cls, x: float) -> "Interval":
        """The one number x."""
        return cls(x, x, includes_low=True, includes_high=True)

    @classmethod
    def between(cls, low: float, high: float) -> "Interval":
        """The numbers strictly between two ends."""
        return cls(low, high, includes_low=False, includes_high=False)

    def __str__(self) -> str:
        return _written(self, "x")


def _written(interval: Interval, x: str) -> str:
    """An interval as inequalities in the variable `x`: "2 < x ≤ 5"."""
    low, high = number(interval.low), number(interval.high)
    below = f"{x} {'≤' if interval.includes_high else '<'} {high}"
    if interval.low == interval.high:
        return f"{x} = {low}"
    if interval.low == -inf:
        return f"every {x}" if interval.high == inf else below
    if interval.high == inf:
        return f"{x} {'≥' if interval.includes_low else '>'} {low}"
    return f"{low} {'≤' if interval.includes_low else '<'} {below}"


def joined(pieces: Sequence[Interval]) -> Interval:
    """Neighbouring intervals, in rising order, as one."""
    return Interval(pieces[0].low, pieces[-1].high, pieces[0].includes_low, pieces[-1].includes_high)


@dataclass(frozen=True, repr=False)
class Range:
    """A set of finite values of the unknown called `variable`. Test one with `in`."""

    intervals: tuple[Interval, ...]
    variable: str = field(default="x", compare=False)

    def __contains__(self, x: float) -> bool:
        return any(
            low < x < high or (includes_low and x == low) or (includes_high and x == high)
            for low, high, includes_low, includes_high in self.intervals
        )

    def __bool__(self) -> bool:
        return bool(self.intervals)

    def __repr__(self) -> str:
        return " or ".join(_written(interval, self.variable) for interval in self.intervals) or f"no {self.variable}"
