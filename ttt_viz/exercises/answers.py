"""What a student may write, and whether it is what was wanted. js/answers.js does the same."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import inf, isinf
from typing import NamedTuple

from ..search.record.codes import LOWER, UPPER
from ..search.record.record import Record
from ..search.record.rows import CHANCE_NODE, MAX_NODE, RULE_NODE

_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?"
# The browser is sent this pattern and these signs, so that both read alike.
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


Wanted = Number | Form | Within | str
Conditions = Sequence[Sequence[tuple[str, float]]]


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


def read_range(text: str, name: str) -> Conditions | None:
    """The conditions of each part of a range, or None if the text is no range."""
    shape, written = taken_apart(re.sub(rf"(?<![a-z0-9_]){name.lower()}(?![a-z0-9_])", "x", text.lower()))
    numbers = [found[1] for found in map(read, written) if found]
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
        return any(
            all(sign in ("<≤" if x < end else ">≥" if x > end else "≤≥=") for sign, end in part) for part in parts
        )

    given = [[(sign, snapped(value)) for sign, value in part] for part in given]
    key = [[(sign, end.value) for sign, end in part] for part in wanted.parts]
    least, most = (bound.value for bound in wanted.bounds)
    points = sorted({0, least, most, *(end for part in (*given, *key) for _, end in part)} - {inf, -inf})
    tried = [points[0] - 1, points[-1] + 1, *points, *((a + b) / 2 for a, b in pairwise(points))]
    return all(holds(given, x) == holds(key, x) for x in tried if least <= x <= most)


def matches(given: str, wanted: Wanted) -> bool:
    """Whether the student's text is this answer."""
    if isinstance(wanted, str):
        return given == wanted
    if isinstance(wanted, Within):
        return (parts := read_range(given, wanted.name)) is not None and _is_same_range(parts, wanted)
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
