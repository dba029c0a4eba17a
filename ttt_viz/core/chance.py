"""The value of a chance node. Searching and replaying both use this code, so they agree to the last digit."""

from collections.abc import Sequence
from math import fsum, isclose, isfinite, isnan, ulp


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
    if abs(round(total, 9) - total) <= 4 * ulp(max(abs(total), *(abs(p * v) for p, v in terms))):
        total = round(total, 9)
    return min(max(total, low), high)


def average(outcomes: Sequence[tuple[float, float]]) -> float:
    """The sum of p × v over the pairs (p, v). Raises NoAverage if the values include both +∞ and −∞.

    >>> average([(0.25, 12), (0.75, 0)])
    3.0
    """
    chances, values = zip(*outcomes, strict=True)
    if isnan(v := expected(values, None if min(chances) == max(chances) else chances)):
        raise NoAverage
    return v


def is_close(a: float, b: float, abs_tol: float = 1e-9) -> bool:
    """Whether two values differ by no more than adding in another order can explain."""
    return a == b or isclose(a, b, rel_tol=1e-14, abs_tol=abs_tol)


class NoAverage(ValueError):
    """The values to average include both +∞ and −∞."""

    def __init__(self, where: str = "") -> None:
        super().__init__(f"+∞ and −∞ have no average{where and f', at the state {where}'}. Use finite values there.")
