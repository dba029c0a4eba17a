"""What a student may write, and whether it is what was wanted. js/answers.js does the same."""

import re
from math import inf, isinf
from typing import NamedTuple

from ..record.codes import LOWER, UPPER
from ..record.record import Record
from ..record.rows import CHANCE_NODE, MAX_NODE, RULE_NODE

_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?"
# The browser is sent this pattern and these signs, so that both read alike.
WRITTEN = rf"^(<=|>=|[≤≥=])?≈?([+−–-])?(?:(∞|inf|infty|infinity|oo)|({_DECIMAL})(?:/({_DECIMAL})|…|\.\.\.)?)$"
SIGNS = {"<=": "≤", "≤": "≤", ">=": "≥", "≥": "≥"}
# One of several numbers in an answer. A digit after a letter is a part of a name.
AMONG = rf"(?<![a-z0-9_.])[+−–-]?(?:∞|infinity|inf|oo|{_DECIMAL}(?:/{_DECIMAL})?)"
SPELLINGS = {**SIGNS, "=<": "≤", "=>": "≥", "==": "=", "∪": " or ", "&": " and ", "≈": ""}
ROUNDING = 0.01  # An average may be rounded to two decimals, or cut short there.


class Number(NamedTuple):
    """A number, give or take `tolerance`. It may be written bare, or after one of `signs`."""

    value: float
    tolerance: float = 0
    signs: str = ""


class Form(NamedTuple):
    """Numbers in a text, such as a tuple or a range. `shape` has # for each, and no spaces or commas."""

    shape: str
    numbers: tuple[Number, ...] = ()


Wanted = Number | Form | str


class Trap(NamedTuple):
    """A wrong answer that students often give, and what to tell them."""

    wanted: Wanted
    remark: str


def read(text: str) -> tuple[str, float] | None:
    """The sign (≤, ≥ or none) and the number, or None if the text is no number."""
    found = re.match(WRITTEN, re.sub(r"\s*([<>=≤≥+−–/-])\s*", r"\1", text.strip().lower()))
    if not found or float(found[5] or 1) == 0:
        return None
    size = inf if found[3] else float(found[4]) / float(found[5] or 1)
    return SIGNS.get(found[1], ""), size if found[2] in (None, "+") else -size


def taken_apart(text: str) -> tuple[str, list[str]]:
    """The shape of an answer, and the numbers in it."""
    text = text.lower()
    for spelling, usual in SPELLINGS.items():
        text = text.replace(spelling, usual)
    return re.sub(r"[\s,;]", "", re.sub(AMONG, "#", text)), re.findall(AMONG, text)


def matches(given: str, wanted: Wanted) -> bool:
    """Whether the student's text is this answer."""
    if isinstance(wanted, str):
        return given == wanted
    if isinstance(wanted, Form):
        shape, numbers = taken_apart(given)
        return (
            shape == wanted.shape and len(numbers) == len(wanted.numbers) and all(map(matches, numbers, wanted.numbers))
        )
    if (written := read(given)) is None:
        return False
    sign, value = written
    return sign in wanted.signs and (value == wanted.value or abs(value - wanted.value) <= wanted.tolerance)


def rounded(value: float) -> Number:
    """A number that may be given to two decimals, if it has more."""
    is_long = not isinf(value) and abs(round(value, 2) - value) > 1e-9
    return Number(value, min(ROUNDING, abs(value) / 20) if is_long else 1e-9)


def as_tuple(utilities: tuple[float, ...]) -> tuple[Form, ...]:
    """(5, 2, 5), in round brackets, square ones or none."""
    return tuple(
        Form(shape % ("#" * len(utilities)), tuple(map(rounded, utilities))) for shape in ("(%s)", "[%s]", "%s")
    )


def about(record: Record, value: float, signs: str = "") -> Number:
    """`value` as an answer. Only where the tree has averages can there be anything to round."""
    if isinf(value):
        return Number(value, 0, signs)
    if (CHANCE_NODE in record.rows.kinds or RULE_NODE in record.rows.kinds) and abs(round(value, 2) - value) > 1e-9:
        return rounded(value)._replace(signs=signs)
    # The noise of binary fractions is forgiven, but never so far that another node's value would pass.
    gaps = (abs(other - value) / 2 for other in record.rows.values if other != value)
    noise = min(abs(value) * 1e-12 + 1e-12, 1e-6, *gaps)
    shown = read(record.steps.numbers.text(value))  # What the picture says is always right.
    return Number(value, max(noise * 0.99, abs(shown[1] - value) if shown else 0), signs)


def too_rough(right: Number) -> tuple[Trap, ...]:
    """A trap for an average that is rounded too far, so that the student is told why a close answer is wrong."""
    remark = "That is close, but rounded too far. Give at least two decimals, or a fraction."
    return (Trap(right._replace(tolerance=0.07), remark),) if right.tolerance == ROUNDING else ()


def returned(record: Record, node: int) -> Number:
    """What a node returns. Outside its window it is fair to call that a bound, even if it happens to be exact."""
    rows, bound = record.rows, record.steps.bound(node)
    value, prunes = rows.values[node], record.algorithm.prunes
    at_most = bound == UPPER or (prunes and bound != LOWER and value <= rows.alphas[node])
    at_least = bound == LOWER or (prunes and bound != UPPER and value >= rows.betas[node])
    return about(record, value, "≤" * at_most + "≥" * at_least)


def so_far(record: Record, node: int, value: float) -> Number:
    """A MAX or MIN node's v, which pictures write as a bound while the node is unfinished."""
    return about(record, value, "≥" if record.rows.kinds[node] == MAX_NODE else "≤")
