"""The values at leaves, and probabilities: numbers in their usual spellings, and unknowns."""

import math
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...core.text import brief, number, plain, value_text
from .places import TextPosition, refusal

FRACTION = "[¼-¾⅐-⅞]"
_DECIMAL = r"(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?"
_FINITE = re.compile(rf"([+-]?{_DECIMAL})(?:/({_DECIMAL}))?")
_SPECIAL = re.compile(r"([+-]?)(?:(?:math|np|numpy)?\.|\\)?(inf|infty|infinity|∞|nan)")
_UNKNOWN = re.compile(r"\?(?:[^\W\d]\w{0,19})?")
_FLOAT_CALL = re.compile(r"""([+-]?)float\(\s*["']([+-]?)(inf|infinity|nan)["']\s*\)""")
# What a program may write for a value that we cannot know: NA, alpha, INT_MAX, sys.maxsize.
CONSTANT = re.compile(
    r"(?i:na|n/a|nil|none|null|undefined|unknown|missing|true|false|alpha|beta|α|β|pi|\w*inf(?:inity|ty)?|max(?:int|size))"
    r"|[A-Z]+_M(?:IN|AX)|(?:\w+\.)?M(?:IN|AX)_[A-Z_]+|\w+\.[^\W\d]\w+"
)


@dataclass(frozen=True)
class Unknown:
    """A leaf whose value is asked about. All those of one name have one value. A *blank* has no name."""

    name: str = ""

    def __repr__(self) -> str:
        return f"?{self.name}"


def read_unknown(thing: Any) -> Unknown | None:
    """The unknown that ?x, ? or None stands for. Anything else gives None."""
    if thing is None or isinstance(thing, Unknown):
        return thing or Unknown()
    return Unknown(thing[1:]) if isinstance(thing, str) and _UNKNOWN.fullmatch(thing) else None


def parts_of(value: Any) -> tuple[Any, ...]:
    """Each player's utility, or else the one value."""
    return value if isinstance(value, tuple) else (value,)


def has_unknown(value: Any) -> bool:
    """Whether a leaf's value is unknown, for any of the players."""
    return any(isinstance(part, Unknown) for part in parts_of(value))


def leaf_text(value: Any) -> str:
    """A leaf as a question shows it: 3, x, ? or (3, x)."""
    return value_text(value, lambda part: (part.name or "?") if isinstance(part, Unknown) else number(part))


def read_number(word: str, place: TextPosition | None = None) -> float | None:
    """The number that the word spells, or None if it spells none."""
    spelling = word.strip().lower().replace("−", "-").replace("⁄", "/")
    if not spelling.isascii() and re.fullmatch(rf"[+-]?{FRACTION}", spelling):
        return unicodedata.numeric(spelling[-1]) * (-1 if spelling[0] == "-" else 1)
    if finite := _FINITE.fullmatch(spelling):
        divisor = float(finite[2] or 1)
        if divisor == 0:
            raise ValueError(f"{_at(word, place)} divides by zero. Write inf for infinity.")
        if not math.isfinite(value := float(finite[1]) / divisor):
            raise ValueError(f"{_at(word, place)} is too large. Write inf for infinity.")
        return plain(value)
    if special := _SPECIAL.fullmatch(spelling) or _FLOAT_CALL.fullmatch(spelling):
        if special.groups()[-1] == "nan":
            raise refusal(place, "nan cannot be ordered. Write a number or inf.")
        return -math.inf if spelling.count("-") % 2 else math.inf
    return None


def number_in(thing: Any) -> float | None:
    """The number that a Python number of any type is, or that a string such as '1/4' or '25%' spells."""
    try:
        if not isinstance(thing, str):
            return None if hasattr(thing, "__len__") else as_value(thing)
        value = read_number(thing.strip().removesuffix("%"))
    except ValueError:
        return None
    return value / 100 if value is not None and thing.strip().endswith("%") else value


def is_value(thing: Any) -> bool:
    """Whether a thing is a number or an unknown, or spells one."""
    return number_in(thing) is not None or read_unknown(thing) is not None


def add_up_to_one(numbers: Sequence[float | None]) -> bool:
    """Whether the numbers look like all the probabilities of one chance node, perhaps rounded."""
    parts = [part for part in numbers if part is not None and 0 <= part < 1]
    return len(parts) == len(numbers) and abs(sum(parts) - 1) < 0.02


def not_a_number(word: str, place: TextPosition | None, remedy: str = "") -> ValueError:
    """The error for a word that stands where a value should."""
    remedy = remedy or "Write one like 3, -2.5, 1/4 or inf."
    if len(word) == 1 and word.isalpha():
        remedy += f" For an unknown, write ?{word}."
    return ValueError(f"{_at(word, place)} is not a number. {remedy}")


def _at(word: str, place: TextPosition | None) -> str:
    shown = word if 0 < len(word) < 40 and word.isprintable() else brief(str(word))
    return shown if place is None else f"{shown} at {place}"


def as_value(thing: Any, subject: str = "") -> float:
    """A Python number of any type as a value. An error's message starts with the `subject`: "x is nan, ..."."""
    try:
        if isinstance(thing, bool | str | bytes):
            raise TypeError
        value = float(thing)
    except OverflowError:
        raise ValueError(f"{subject} is too large a number. Write math.inf for infinity.") from None
    except (TypeError, ValueError):
        remedy = "A set has no order: use a list." if isinstance(thing, set | frozenset) else "Give a number."
        raise ValueError(f"{subject} is {brief(thing)}, which is not a number. {remedy}") from None
    if math.isnan(value):
        raise ValueError(f"{subject} is nan, and nan cannot be ordered. Give a number, or math.inf.")
    return plain(value)
