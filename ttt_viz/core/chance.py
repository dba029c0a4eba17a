"""The value of a chance node. Searching and replaying both use this code, so they agree to the last digit."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import fsum, inf, isclose, isfinite, isnan, ulp

from .game import Bounds, Window

NOISE = 1e-13  # How much of a sum's largest term can be put down to rounding.


def expected(values: Sequence[float], probabilities: Sequence[float] | None) -> float:
    """The weighted average, the same in whatever order the moves come. It is nan if both +∞ and −∞ occur."""
    weights = probabilities or [1 / len(values)] * len(values)
    terms = [(p, float(v)) for p, v in zip(weights, values, strict=True) if p]  # 0 × ∞ counts as 0.
    if unbounded := [v for _, v in terms if not isfinite(v)]:
        return sum(unbounded)
    low, high = min(v for _, v in terms), max(v for _, v in terms)
    try:
        total = fsum(p * v for p, v in terms) if probabilities else fsum(values) / len(values)
    except OverflowError:
        total = sum(sorted(p * v for p, v in terms))
    # Rounding must not break a tie: 0.1 × 3 + 0.9 × 3 is 3, and so is 0.7 × 0 + 0.3 × 10. A fair bet is 0.
    largest = max(abs(total), *(abs(p * v) for p, v in terms))
    if abs(round(total, 9) - total) <= 4 * ulp(largest):
        total = round(total, 9)
    return min(max(total, low), high)


def average(outcomes: Sequence[tuple[float, float]]) -> float:
    """The sum of p × v over the pairs (p, v). Raises NoAverage if the values include both +∞ and −∞.

    >>> average([(0.25, 12), (0.75, 0)])
    3.0
    """
    chances, values = zip(*outcomes, strict=True)
    are_alike = min(chances) == max(chances)
    v = expected(values, None if are_alike else chances)
    if isnan(v):
        raise NoAverage
    return v


def drawn(fraction: float, chances: Sequence[float]) -> int:
    """The index of the outcome that a random number from [0, 1) stands for."""
    for index, chance in enumerate(chances):
        fraction -= chance
        if fraction < 0:
            return index
    return max(index for index, chance in enumerate(chances) if chance)  # Their sum was rounded to less than 1.


def is_close(a: float, b: float, abs_tol: float = 1e-9) -> bool:
    """Whether two values differ by no more than adding in another order can explain."""
    return a == b or isclose(a, b, rel_tol=1e-14, abs_tol=abs_tol)


class PartialAverage:
    """What an average can still be, while its outcomes become known one by one. The others lie within `bounds`.

    An end that only rounding keeps from α or β is given as that bound, so that a tie stays a tie.

    >>> so_far = PartialAverage([0.5, 0.5], bounds=(0, 10), alpha=8, beta=10)
    >>> so_far.window()
    (6.0, 10)
    >>> so_far.add(2)
    (1.0, 6.0)
    """

    def __init__(self, chances: Sequence[float], bounds: Bounds, alpha: float, beta: float) -> None:
        self.chances, self.bounds, self.ties = chances, bounds, (alpha, beta)
        # For each outcome, the probability of it and of all that come after it.
        self.rests = list(accumulate(reversed(chances), initial=0.0))[::-1]
        self.known: list[Bounds] = []  # The least and the most that each outcome so far can be.
        self.sums = [0.0, 0.0]  # Of p × the least, and of p × the most, over the known outcomes.

    def window(self) -> Window:
        """The window for the next outcome: a value outside it puts the average outside (α, β), whatever follows."""
        least, most = self.bounds
        alpha, beta = self.ties
        p, rest = self.chances[len(self.known)], self.rests[len(self.known) + 1]
        if not p:
            return self.bounds
        low = _tidy_sum(alpha / p, -self.sums[1] / p, -_share(rest, most) / p, otherwise=-inf)
        high = _tidy_sum(beta / p, -self.sums[0] / p, -_share(rest, least) / p, otherwise=inf)
        return max(least, low), min(most, high)

    def add(self, low: float, high: float | None = None) -> Bounds:
        """Note that the next outcome is `low`, or lies from `low` to `high`. Return what the average can now be."""
        p = self.chances[len(self.known)]
        ends = (low, low if high is None else high)
        self.known.append(ends)
        self.sums = [total + _share(p, end) for total, end in zip(self.sums, ends, strict=True)]
        return self._end(0), self._end(1)

    def _end(self, side: int) -> float:
        """The least that the average can be if `side` is 0, and the most if it is 1."""
        total, rest = self.sums[side], _share(self.rests[len(self.known)], self.bounds[side])
        if len(self.known) == len(self.chances):  # To the last digit what a search without bounds gets.
            end = average([(p, ends[side]) for p, ends in zip(self.chances, self.known, strict=True)])
        else:
            end = _tidy_sum(total, rest, otherwise=total)
        noise = NOISE * max((abs(term) for term in (total, rest) if isfinite(term)), default=0)
        return next((tie for tie in self.ties if abs(end - tie) <= noise), end)


def _share(p: float, value: float) -> float:
    """p × value, where 0 × ∞ is 0."""
    return p * value if p else 0.0


def _tidy_sum(*terms: float, otherwise: float) -> float:
    """The sum, as a simple fraction if only rounding keeps it from one; or `otherwise`, for ∞ − ∞."""
    if not isfinite(total := sum(terms)):
        return otherwise if isnan(total) else total
    simple = float(round(total, 4))
    if abs(simple - total) >= 1e-12:
        simple = float(Fraction(total).limit_denominator(6**4))  # As four dice would give.
    return simple + 0.0 if abs(simple - total) <= NOISE / 16 * max(map(abs, terms)) else total


class NoAverage(ValueError):
    """The values to average include both +∞ and −∞."""

    def __init__(self, where: str = "") -> None:
        place = f", at the state {where}" if where else ""
        super().__init__(f"+∞ and −∞ have no average{place}. Use finite values there.")
