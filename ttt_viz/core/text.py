"""Numbers and counts as people read them."""

import itertools
import math
import re
import reprlib
from collections.abc import Callable, Collection, Iterable, Iterator
from string import ascii_uppercase
from typing import Any

MAX_DENOMINATOR = 36  # Two dice. Past this, a fraction is harder to read than its decimals.
# A spreadsheet runs a cell that starts with one of these. In some countries it also starts a cell at each semicolon.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def plain(value: float) -> float:
    """A whole float as an int: 3 for 3.0. A record keeps floats, but whole numbers should come back whole."""
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value


def number(value: float, max_denominator: int = MAX_DENOMINATOR) -> str:
    """A value as pictures show it: 3, −2.5, +∞, 14/3, or rounded: ≈3.14."""
    if math.isnan(value):
        return "?"
    if math.isinf(value):
        return "+∞" if value > 0 else "−∞"
    value = plain(float(value))
    digits = f"{value:.12g}"  # Twelve digits leave out the noise of binary fractions.
    significant = digits.partition("e")[0].replace(".", "").lstrip("-0")
    if isinstance(value, int):
        digits = str(value)
    elif len(significant) > 7 or 1e9 < abs(value) < 2**53:  # Too long to read, or its decimals were cut off.
        digits = _fraction(value, max_denominator) or _rounded(value)
    return digits.replace("-", "−")


def value_text(value: Any, write: Callable[[Any], str] = number) -> str:
    """A number, or one for each player: (5, 2, 5)."""
    return f"({', '.join(map(write, value))})" if isinstance(value, tuple) else write(value)


def _fraction(value: float, max_denominator: int) -> str:
    """The value as a fraction such as 14/3, or "" if it is no simple one."""
    if abs(value) >= 1_000:
        return ""
    for denominator in range(3, max_denominator + 1):
        numerator = round(value * denominator)
        if numerator and abs(numerator / denominator - value) < 1e-12:
            return f"{numerator}/{denominator}"
    return ""


def _rounded(value: float) -> str:
    """Two decimals, or three digits of a number below 1; but 0.9996 does not become 1."""
    if not 1 <= abs(value) < 2**53:
        return _to_digits(value, next(n for n in range(3, 18) if abs(float(f"{value:.{n}g}")) != 1))
    places = next(n for n in range(2, 18) if not round(value, n).is_integer())
    return _to_digits(value, len(str(int(abs(value)))) + places)


def _to_digits(value: float, digits: int) -> str:
    """The value to this many significant digits, after a ≈ if that is not all of it."""
    text = f"{value:.{digits}g}"
    return repr(plain(value)) if float(text) == value else f"≈{text}"


def distinguishable_texts(values: Collection[float]) -> dict[float, str]:
    """Texts with enough digits for each of these finite values to be nearer to its own text than to another."""
    gap = min(high - low for low, high in itertools.pairwise(sorted(values)))
    digits = next(n for n in range(4, 18) if all(abs(float(f"{value:.{n}g}") - value) < gap / 2 for value in values))
    return {value: _to_digits(value, digits).replace("-", "−") for value in values}


def count(n: int, one: str, many: str = "") -> str:
    """A count with its noun: '1 leaf', '7,330 leaves'. Without `many`, the plural adds an s."""
    return f"{n:,} {one if n == 1 else many or one + 's'}"


def percent(part: float, whole: float) -> str:
    """A share with two digits or more, so that it is never rounded to nothing or to all: 59%, 3.3%, 0.012%, 99.97%."""
    share = 100 * part / whole
    if part in (0, whole):
        return f"{share:.0f}%"
    decimals = max(0, 1 - math.floor(math.log10(share)), -math.floor(math.log10(100 * (whole - part) / whole)))
    return f"{share:.{decimals}f}%"


def either(choices: Iterable[object]) -> str:
    """The choices for an error message: "'a', 'b' or 'c'"."""
    *others, last = map(repr, choices)
    return f"{', '.join(others)} or {last}" if others else last


def letter_names(alphabet: str = ascii_uppercase) -> Iterator[str]:
    """Names for nodes or moves, without end: A, B, ..., Z, AA, AB, ..."""
    for length in itertools.count(1):
        yield from map("".join, itertools.product(alphabet, repeat=length))


def one_line(text: str) -> str:
    """The text on one line, and with nothing that a terminal would obey."""
    return _UNPRINTABLE.sub(" ", text)


def spreadsheet_text(text: str) -> str:
    """The text as a cell that a spreadsheet will not run as a formula."""
    return _FORMULA.sub(r"\1'", one_line(text))


_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 120
_brief.maxtuple = _brief.maxlist = 12


def brief(thing: object) -> str:
    """A repr that is short enough for an error message."""
    return _brief.repr(thing)
