"""The answers that a field accepts, and whether a student's text is one of them. js/accepted.ts is the twin."""

from math import isinf
from typing import NamedTuple

from .spelling import Parts, holds, read_counts, read_numbers, read_ranges, read_tuples, sample_points

ROUNDING = 0.01  # An average may be rounded to two decimals, or cut short there.


class Number(NamedTuple):
    """A number, give or take `tolerance`. It may be written bare, or after one of `signs`."""

    value: float
    tolerance: float = 0
    signs: str = ""


class Numbers(NamedTuple):
    """A tuple, with a number for each player."""

    numbers: tuple[Number, ...]


class Counts(NamedTuple):
    """A node's wins and visits. They are no fraction: 2/4 is not 1/2."""

    wins: float
    visits: float


class Within(NamedTuple):
    """A range of the unknown called `name`: a list of parts, each a list of conditions such as ("≤", 3).

    Outside `bounds`, an answer may say what it likes.
    """

    name: str
    parts: tuple[tuple[tuple[str, Number], ...], ...]
    bounds: tuple[Number, Number]


Wanted = Number | Numbers | Counts | Within | str  # A right answer. A str is one of a fixed set of choices.


def matches(given: str, wanted: Wanted) -> bool:
    """Whether any reading of the student's text is this answer.

    >>> matches("8,33", rounded(25 / 3)), matches("1/2", Counts(wins=2, visits=4))
    (True, False)
    """
    if isinstance(wanted, str):
        return given == wanted
    if isinstance(wanted, Within):
        return any(_is_same_range(parts, wanted) for parts in read_ranges(given, wanted.name))
    if isinstance(wanted, Counts):
        return (wanted.wins, wanted.visits) in read_counts(given)
    if isinstance(wanted, Numbers):
        tuples = (values for values in read_tuples(given) if len(values) == len(wanted.numbers))
        return any(all(map(_is_close, values, wanted.numbers)) for values in tuples)
    return any(sign in wanted.signs and _is_close(value, wanted) for sign, value in read_numbers(given))


def _is_close(value: float, wanted: Number) -> bool:
    return value == wanted.value or abs(value - wanted.value) <= wanted.tolerance


def _is_same_range(given: Parts, wanted: Within) -> bool:
    """Two ranges are the same if they agree at every end of either, and between those."""
    ends = [end for part in wanted.parts for _, end in part]

    def snapped(value: float) -> float:
        return next((end.value for end in ends if _is_close(value, end)), value)

    given = [[(sign, snapped(value)) for sign, value in part] for part in given]
    key = [[(sign, end.value) for sign, end in part] for part in wanted.parts]
    least, most = (bound.value for bound in wanted.bounds)
    points = sample_points([least, most, *(end for part in (*given, *key) for _, end in part)])
    return all(holds(given, x) == holds(key, x) for x in points if least <= x <= most)


def rounded(value: float) -> Number:
    """A number that may be given to two decimals, if it has more."""
    has_many_decimals = not isinf(value) and abs(round(value, 2) - value) > 1e-9
    return Number(value, min(ROUNDING, abs(value) / 20) if has_many_decimals else 1e-9)
