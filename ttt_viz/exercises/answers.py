"""What a student may write, and whether it is the answer that was wanted. js/answers.ts is this module's twin."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import inf, isinf
from typing import NamedTuple

from ..search.record.codes import LOWER, UPPER
from ..search.record.record import Record
from ..search.record.rows import CHANCE_NODE, MAX_NODE, RULE_NODE

_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?"
# The browser is sent these patterns and tables, so that both languages read alike.
# One number. The groups are its bound sign, its plus or minus, infinity, a decimal, and a denominator.
WRITTEN = rf"^(<=|>=|[≤≥=])?≈?([+−–-])?(?:(∞|inf|infty|infinity|oo)|({_DECIMAL})(?:/({_DECIMAL})|…|\.\.\.)?)$"
SIGNS = {"<=": "≤", "≤": "≤", ">=": "≥", "≥": "≥"}
# One of several numbers in an answer. A digit after a letter is a part of a name.
AMONG = rf"(?<![a-z0-9_.])[+−–-]?(?:∞|infinity|inf|oo|{_DECIMAL}(?:/{_DECIMAL})?)"
SPELLINGS = {**SIGNS, "=<": "≤", "=>": "≥", "==": "=", "∪": " or ", "&": " and ", "≈": "", " in ": " ∈ ", "?": ""}
# The shapes of one part of a range: an interval; inequalities, or one number; every x; and no x.
PARTS = {
    "interval": r"^(?:x∈)?([(\[])##([)\]])$",
    "inequalities": r"^(?:#|(?:(?:#[<≤>≥=]x(?:[<≤>≥=]#)?|x[<≤>≥=]#)(?:and)?)+)$",
    "all": r"^(?:(?:all|every|any)x?|always)$",
    "none": r"^(?:nox|none|never|∅)$",
}
FLIPPED = dict(zip("<≤>≥=", ">≥<≤=", strict=True))
ROUNDING = 0.01  # An average may be rounded to two decimals, or cut short there.


class Number(NamedTuple):
    """A number, give or take `tolerance`. It may be written bare, or after one of `signs`."""

    value: float
    tolerance: float = 0
    signs: str = ""


class Form(NamedTuple):
    """Numbers in a text, such as a tuple. `shape` has # for each, and no spaces or commas."""

    shape: str
    numbers: tuple[Number, ...] = ()


class Within(NamedTuple):
    """A range of the unknown called `name`: a list of parts, each a list of conditions such as ("≤", 3).

    Outside `bounds`, an answer may say what it likes.
    """

    name: str
    parts: tuple[tuple[tuple[str, Number], ...], ...]
    bounds: tuple[Number, Number]


Wanted = Number | Form | Within | str  # A right answer. A str is one of a fixed set of choices.
Conditions = Sequence[Sequence[tuple[str, float]]]  # A range: x meets all the conditions of at least one part.


class Trap(NamedTuple):
    """A wrong answer that students often give, and what to tell them."""

    wanted: Wanted
    remark: str


def read_number(text: str) -> tuple[str, float] | None:
    """The bound sign (≤, ≥ or "") and the number, or None if the text is no number.

    >>> read_number("<= -7/2")
    ('≤', -3.5)
    """
    unspaced = re.sub(r"\s*([<>=≤≥+−–/-])\s*", r"\1", text.strip().lower())
    found = re.match(WRITTEN, unspaced)
    if not found:
        return None
    bound_sign, plus_or_minus, infinity, decimal, denominator = found.groups()
    divisor = float(denominator or 1)
    if divisor == 0:
        return None
    size = inf if infinity else float(decimal) / divisor
    return SIGNS.get(bound_sign, ""), size if plus_or_minus in (None, "+") else -size


def shape_and_numbers(text: str) -> tuple[str, list[str]]:
    """The text with # for each number and no spaces or commas, and the numbers as they were written.

    >>> shape_and_numbers("(5, 2.5)")
    ('(##)', ['5', '2.5'])
    """
    text = text.lower()
    for spelling, usual in SPELLINGS.items():
        text = text.replace(spelling, usual)
    return re.sub(r"[\s,;]", "", re.sub(AMONG, "#", text)), re.findall(AMONG, text)


def read_range(text: str, name: str) -> Conditions | None:
    """The conditions of each part of a range of the unknown called `name`, or None if the text is no range."""
    in_terms_of_x = re.sub(rf"(?<![a-z0-9_]){name.lower()}(?![a-z0-9_])", "x", text.lower())
    shape, written = shape_and_numbers(in_terms_of_x)
    numbers = [found[1] for found in map(read_number, written) if found]
    if len(numbers) != shape.count("#"):
        return None
    parts = []
    for part in shape.split("or"):
        if brackets := re.match(PARTS["interval"], part):
            signs = [">" if brackets[1] == "(" else "≥", "<" if brackets[2] == ")" else "≤"]
        elif re.match(PARTS["inequalities"], part) or re.match(PARTS["all"], part):
            signs = [before or FLIPPED.get(after, "=") for before, after in re.findall("([<≤>≥=]?)#([<≤>≥=]?)", part)]
        elif re.match(PARTS["none"], part):
            continue
        else:
            return None
        parts.append([(sign, numbers.pop(0)) for sign in signs])
    return parts


def _is_same_range(given: Conditions, wanted: Within) -> bool:
    """Two ranges are the same if they agree at every end of either, and between those."""
    ends = [number for part in wanted.parts for _, number in part]

    def snapped(value: float) -> float:
        return next((end.value for end in ends if abs(end.value - value) <= end.tolerance), value)

    def holds(parts: Conditions, x: float) -> bool:
        return any(all(_compares(x, sign, end) for sign, end in part) for part in parts)

    given = [[(sign, snapped(value)) for sign, value in part] for part in given]
    key = [[(sign, end.value) for sign, end in part] for part in wanted.parts]
    least, most = (bound.value for bound in wanted.bounds)
    points = sorted({0, least, most, *(end for part in (*given, *key) for _, end in part)} - {inf, -inf})
    tried = [points[0] - 1, points[-1] + 1, *points, *((a + b) / 2 for a, b in pairwise(points))]
    return all(holds(given, x) == holds(key, x) for x in tried if least <= x <= most)


def _compares(x: float, sign: str, end: float) -> bool:
    """Whether a condition such as x ≤ 3 is true."""
    if x == end:
        return sign in "≤≥="
    return sign in ("<≤" if x < end else ">≥")


def matches(given: str, wanted: Wanted) -> bool:
    """Whether the student's text is this answer."""
    if isinstance(wanted, str):
        return given == wanted
    if isinstance(wanted, Within):
        parts = read_range(given, wanted.name)
        return parts is not None and _is_same_range(parts, wanted)
    if isinstance(wanted, Form):
        shape, numbers = shape_and_numbers(given)
        return (
            shape == wanted.shape and len(numbers) == len(wanted.numbers) and all(map(matches, numbers, wanted.numbers))
        )
    if (written := read_number(given)) is None:
        return False
    sign, value = written
    return sign in wanted.signs and (value == wanted.value or abs(value - wanted.value) <= wanted.tolerance)


def rounded(value: float) -> Number:
    """A number that may be given to two decimals, if it has more."""
    return Number(value, min(ROUNDING, abs(value) / 20) if _has_many_decimals(value) else 1e-9)


def _has_many_decimals(value: float) -> bool:
    return not isinf(value) and abs(round(value, 2) - value) > 1e-9


def as_tuple(utilities: tuple[float, ...]) -> tuple[Form, ...]:
    """The accepted forms of a tuple such as (5, 2, 5): in round brackets, in square ones, or in none."""
    return tuple(
        Form(shape % ("#" * len(utilities)), tuple(map(rounded, utilities))) for shape in ("(%s)", "[%s]", "%s")
    )


def number_answer(record: Record, value: float, signs: str = "") -> Number:
    """A value of the recorded search as an answer. It may be rounded only if the tree has averages."""
    if isinf(value):
        return Number(value, 0, signs)
    has_averages = CHANCE_NODE in record.rows.kinds or RULE_NODE in record.rows.kinds
    if has_averages and _has_many_decimals(value):
        return rounded(value)._replace(signs=signs)
    # The noise of binary fractions is forgiven, but never so far that another node's value would pass.
    gaps = (abs(other - value) / 2 for other in record.rows.values if other != value)
    noise = min(abs(value) * 1e-12 + 1e-12, 1e-6, *gaps)
    shown = read_number(record.steps.numbers.text(value))  # What the picture says is always right.
    return Number(value, max(noise * 0.99, abs(shown[1] - value) if shown else 0), signs)


def rounding_traps(right: Number) -> tuple[Trap, ...]:
    """A trap for an average that is rounded too far, so that the student is told why a close answer is wrong."""
    remark = "That is close, but rounded too far. Give at least two decimals, or a fraction."
    return (Trap(right._replace(tolerance=0.07), remark),) if right.tolerance == ROUNDING else ()


def returned_answer(record: Record, node: int) -> Number:
    """What a node returns, as an answer. Outside the window it may be written as a bound, even if it is exact."""
    rows, bound = record.rows, record.steps.bound(node)
    value, prunes = rows.values[node], record.algorithm.prunes
    at_most = bound == UPPER or (prunes and bound != LOWER and value <= rows.alphas[node])
    at_least = bound == LOWER or (prunes and bound != UPPER and value >= rows.betas[node])
    signs = ("≤" if at_most else "") + ("≥" if at_least else "")
    return number_answer(record, value, signs)


def running_answer(record: Record, node: int, value: float) -> Number:
    """An unfinished MAX or MIN node's v, as an answer. It may be written as the bound that pictures show."""
    return number_answer(record, value, "≥" if record.rows.kinds[node] == MAX_NODE else "≤")
