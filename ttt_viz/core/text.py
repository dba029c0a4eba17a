"""Numbers and counts as people read them."""

import math
import re
import reprlib
from collections.abc import Iterable

# Two decimals, or three significant digits of a number below 1. Rounding would make 0.9996… look like 1.
_FIRST_DIGITS = re.compile(r"(\b0\.0*\d{3}|\.\d\d)\d+")


def plain(value: float) -> float:
    """3 for 3.0. A record keeps floats, but whole numbers should come back whole."""
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def number(value: float) -> str:
    """A value as pictures show it: 3, −2.5, +∞, 8.33… The dots stand for digits that are left out."""
    if math.isnan(value):
        return "?"
    if math.isinf(value):
        return "+∞" if value > 0 else "−∞"
    value = plain(float(value))
    digits = f"{value:.12g}"  # Twelve digits leave out the noise of binary fractions.
    if is_cut_short(value):
        digits = _FIRST_DIGITS.sub(lambda match: f"{match[1]}…", digits)
    return digits.replace("-", "−")


def is_cut_short(value: float) -> bool:
    """Whether a finite value has too many digits to be shown whole."""
    return not isinstance(plain(float(value)), int) and len(f"{value:.12g}".replace(".", "").lstrip("-0")) > 7


def count(n: int, one: str, many: str = "") -> str:
    """'1 leaf', '7,330 leaves'."""
    return f"{n:,} {one if n == 1 else many or one + 's'}"


def either(choices: Iterable[object]) -> str:
    """The choices for an error message: "'a', 'b' or 'c'"."""
    *others, last = map(repr, choices)
    return f"{', '.join(others)} or {last}" if others else last


_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 120
_brief.maxtuple = _brief.maxlist = 12


def brief(thing: object) -> str:
    """A repr that is short enough for an error message."""
    return _brief.repr(thing)
