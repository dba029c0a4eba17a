"""Reads what a student types: a number, a tuple, wins/visits or a range. js/spelling.ts is this module's twin.

Tables of (pattern, replacement) pairs rewrite a text into one spelling, which a small grammar then reads. The browser
gets the same tables, so a pattern may use only what Python (with re.ASCII) and JavaScript (with the u flag) read alike.

A text can have several readings: the comma of 1,000 may be a decimal point, group thousands, or separate two numbers.
Each reader returns all that fit its grammar, the decimal one first. If none fits, the student is asked again.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import inf, isfinite, isnan, nan
from typing import Literal, NamedTuple

Table = Sequence[tuple[str, str]]  # Patterns and their replacements, applied in order.
Condition = tuple[str, float]  # ("≤", 3) stands for x ≤ 3.
Parts = Sequence[Sequence[Condition]]  # A range: x meets all the conditions of at least one part.

LONGEST = 500  # No longer text is read, so that no pattern can take long.
SPACE = r"[\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]"
# Unicode's plain forms of 8⅓ and 2³ are 81/3 and 23, so an underscore is first put before these.
RAISED = r"([¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+)"
_ZEROS = "٠۰०০๐"  # Arabic-Indic, Persian, Devanagari, Bengali and Thai.
_DECIMAL = r"(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?"
_SIGN = "[<≤>≥=≠]"
_LESS = "(?:less|smaller|lower|fewer|below|under)"
_MORE = "(?:more|greater|larger|bigger|higher|above|over)"

# The grammar. An underscore joins a mixed number, as in 8_1/3.
VALUE = rf"[+-]?(?:∞|(?:\d+_)?{_DECIMAL}(?:/{_DECIMAL})?)"
VALUE_GROUPS = rf"^([+-]?)(?:∞|(?:(\d+)_(?=\d+/\d+$))?({_DECIMAL})(?:/({_DECIMAL}))?)$"
_LABEL = r"(?:[a-zα-ω][\wα-ω]*(?:\(\w+\))?(?:: ?|(?=[=≤≥])))?"  # The v of v = 3.
NUMBER = rf"^{_LABEL}(?:=|([≤≥]))?({VALUE})$"
TUPLE = rf"^{_LABEL}=?[(\[{{<⟨]? ?([^()\[\]]*?),? ?[)\]}}>⟩]?$"
SEPARATOR = " ?[,;|] ?| "
_WINS = r"(?:[uw]=)?(\d+(?:\.\d*)?|\.\d+|(?:\d+_)?1/2)(?: wins?,?)?"
COUNTS = rf"^\(?{_WINS}(?:/| of | out of | in | (?=\d+ v)|[,;] ?)(?:n=)?(\d+)(?: visits?)?\)?$"
INEQUALITY = rf"^(?:#{_SIGN}x|x{_SIGN}#|#{_SIGN}x{_SIGN}#|all)$"  # In a range's shape, # stands for a number.
CONDITION = rf"({_SIGN}?)#({_SIGN}?)"
FLIPPED = dict(zip("<≤>≥=≠", ">≥<≤=≠", strict=True))

# One character for each symbol, whatever the keyboard.
SYMBOLS: Table = (
    (r"[\xad\u061c\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff$?]", ""),
    (rf"{SPACE}+", " "),
    *((f"[{''.join(chr(ord(zero) + digit) for zero in _ZEROS)}]", str(digit)) for digit in range(10)),
    ("[‐-―−⁃➖ー]", "-"),
    ("[⁄∕÷]", "/"),
    ("[٫。]", "."),
    ("[،、]", ","),
    ("؛", ";"),
    ("[٬’]", "'"),
    ("[хχ×](?= ?[<>=≤≥∈])", "x"),  # Cyrillic, Greek and the sign for times, which look the same.
    ("←", "-∞"),
    ("→", "∞"),
    (r"""float\(['"]([+-]?inf)['"]\)""", r"\1"),
    (r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"_\1/\2"),
    (r"\\(?:left|right|mathbb)|\\(?=[a-z}])", " "),
    (r"(?<![a-z])(?:(?:math\.)?inf(?:inity|inite|inito|ini|ty)?|unendlich|oo)(?![a-z])|♾\ufe0f?", "∞"),
    (r"\b(?:minus|negative)\b", "-"),
    (r"\b(?:plus|positive)\b", "+"),
    (r"< ?=|= ?<|[⩽≦]|\ble(?:q|qslant)?(?![a-z])", "≤"),
    (r"> ?=|= ?>|[⩾≧]|\bge(?:q|qslant)?(?![a-z])", "≥"),
    (r"!=|=/=|/=|<>|\bneq?\b", "≠"),
    ("==", "="),
    (" +", " "),
    (" ?/ ?", "/"),
    (r"(?<![\d∞] )([+-]) ", r"\1"),  # The dash of "2 - 5" is no minus.
    (r"(?<=\d) _", "_"),
    (r"(?<!\d)_(?=\d+/)", ""),
    (r"^ |[ .,;]+$|\.\.\.(?!\d)", ""),
)

_MIXED_NUMBER = (r"(?<=\d) (?=[1-9]\d*/\d)", "_")
_DECIMAL_COMMA = (r"(?<=\d),(?=\d)", ".")
_THOUSANDS = (r"(?<![\d.])(?<!\d,)([1-9]\d{0,2})[, '](\d{3})(?:[, '](\d{3}))?(?:[, '](\d{3}))?(?!\d)", r"\1\2\3\4")
# The ways to read a comma or a space between digits, each after a pattern for the texts that may be read so.
READINGS: Sequence[tuple[str, Table]] = (
    ("", (_DECIMAL_COMMA, _MIXED_NUMBER)),
    ("", (_THOUSANDS, _DECIMAL_COMMA, _MIXED_NUMBER)),
    ("^[^;]*,[^;]*$", (_MIXED_NUMBER,)),  # Commas separate numbers, unless semicolons do.
    ("^[^;,]*$", ()),  # Spaces separate numbers, if nothing else does.
)

# Comparisons in words become signs.
_WHOLE_VALUE = rf"(?<![\w.+/-])(?<!\d,)({VALUE})"
WORDS: Table = (
    (rf"{_WHOLE_VALUE} (?:(?:or|and) {_LESS}|at most)(?=$|[,;]| or | and )", r"≤\1"),
    (rf"{_WHOLE_VALUE} (?:(?:or|and) (?:{_MORE}|up)|at least)(?=$|[,;]| or | and )", r"≥\1"),
    (r"\b(?:equals?(?: to)?)\b", "="),
    (rf"\b(?:strictly )?{_LESS}(?: than)?\b", "<"),
    (rf"\b(?:strictly )?{_MORE}(?: than)?\b", ">"),
    (r"< or =|= or <|\bat most\b|\bup to and including\b|\bnot? >", "≤"),
    (r"> or =|= or >|\bat least\b|\bnot? <", "≥"),
    (r"\b(?:is )?not\b(?: =)?", "≠"),
    (r"\b(?:is|(?:must|should) be)\b", "="),
    (r"(^[a-zα-ω]|[\d)]) ?[≈≃]", r"\1="),
    (r"(?<!\d)[≈≃~]|\b(?:about|approx(?:imately|\.)?) ", ""),
    (rf"^ +| *({_SIGN}) *", r"\1"),
    (rf"=({_SIGN})", r"\1"),
)

# What may stand around one number. Russell and Norvig write a bound as an interval.
AROUND_A_NUMBER: Table = (
    (r"^.*[/(+×*].*[\d)]=", ""),  # The working, as in 25/3 = 8.33.
    (rf"^\(({VALUE})\)$", r"\1"),
    (rf"^[(\[\]]-∞ ?[,;] ?({VALUE})\]$|^({VALUE})≥v$", r"≤\1\2"),
    (rf"^\[({VALUE}) ?[,;] ?\+?∞[)\]\[]$|^({VALUE})≤v$", r"≥\1\2"),
    (rf"^\[({VALUE}) ?[,;] ?\1\]$", r"\1"),
    (r"^value (?=[\d+-])| (?:leaves|leaf|nodes?)$", ""),
)

# A range's shape becomes inequalities, with ∪ for "or", & for "and", and commas. Its numbers keep their order.
SHAPES: Table = (
    (r"(?<=[(\[\]]#) (?=#)|;", ","),
    (r"\b(?:only|if|iff|when|whenever|for|values?(?: of)?|numbers?)\b| ", ""),
    (r"suchthat|s\.t\.|where|with", ":"),
    (r"or|cup|∨|⋃|\|\||union|(?<![a-z])u(?!n)|(?<=#)v", "∪"),
    (r"and|but(?!#)|cap|&+|[∧∩]", "&"),
    (r"=?in(?!cl)|∊", "∈"),
    (r"^(?:nox|no|none|never|nothing|nosolutions?|impossible|empty(?:set)?|varnothing|[ø⌀]|\\?\{\})$", "∅"),
    (r"^x[∈=](?:[∅ø]|\{\})$", "∅"),
    (r"(?:always|anything|everything|all|every|any|∀)(?:reals?)?|reals?|\{r\}|(?<![a-z])r(?![a-z])", "all"),
    (r"^(?:allx?|x)[∈=]all|^allx$", "all"),
    (r"^s=|[,&]x∈all$", ""),  # S is the set of solutions.
    (r"^all(?:x?(?:except|but)|\\|∖|-)(?:x=)?(?:#|\{#\})$", "x≠#"),
    (r"^(?:x=?)?(?:between#&#|from#to#),?\(?inclusive\)?$", "[#,#]"),
    (r"^(?:x=?)?(?:strictlybetween#&#|between#&#,?\(?exclusive\)?)$", "(#,#)"),
    (r"(?:x[∈=])?[(\]]#,#[)\[]", "#<x<#"),
    (r"(?:x[∈=])?[(\]]#,#\]", "#<x≤#"),
    (r"(?:x[∈=])?\[#,#[)\[]", "#≤x<#"),
    (r"(?:x[∈=])?\[#,#\]", "#≤x≤#"),
    (r"\\?\{([^{}]*x[^{}]*)\}|\(([^()∪]*x[^()∪]*)\)", r"\1\2"),
    (r"^(?:(?:allx?|x|x∈all)[:|∣/,]|all(?=[^∪&]))", ""),
    (r",(?=#(?:,#)*\})", "∪"),
    (r"(?:x[∈=])?\{(#(?:∪#)*)\}", r"\1"),
    (",([∪&])", r"\1"),
    ("#x(?=[<≤>≥])", "#,x"),
    ("(^|∪)#(?=∪|$)", r"\1x=#"),
    (rf"(^|[∪&,])(?={_SIGN})", r"\1x"),
)

ZERO_DIVISOR = r"/0+(?:\.0*)?(?![\d.])"
LETTER = r"(?<![\wα-ω])[a-wyzα-ω]\d*(?![\wα-ω])"  # What may be another variable than x.
SIZES = ("no", "one", "two", "three", "four", "five", "six")
# A complaint is a cause and then advice. Neither has a digit, since an example could be the very answer.
CAUSES = {
    "number": "“{given}” is not a number.",
    "tuple": "“{given}” is not a tuple.",
    "counts": "“{given}” is not wins/visits.",
    "range": "“{given}” is not a range.",
    "zero": "“{given}” divides by zero.",
    "size": "“{given}” does not have {size} numbers.",
    "letter": "“{given}” is not about {name}.",
}
ADVICE = {
    "number": "Write a whole number, a decimal, a fraction or inf. A bound starts with ≤ or ≥.",
    "tuple": "Write a number for each player, with a comma and a space between them.",
    "counts": "Write the wins, a slash, and the visits.",
    "range": "Write it like {name} ≤ high or low < {name} ≤ high, with “or” between parts, or write all or none.",
}


class Syntax(NamedTuple):
    """The kind of answer that a field takes. It says nothing of the right answer, so any page may know it."""

    kind: Literal["number", "tuple", "range", "counts", "choice", "switch"]
    size: int = 0  # A tuple's length.
    name: str = ""  # A range's unknown.


def complaint(text: str, syntax: Syntax) -> str:
    """Why the text cannot be read as this kind of answer, and how to write one. "" if it can, or if it is blank.

    >>> complaint("(5, 2)", Syntax("tuple", size=3)).partition(".")[0]
    '“(5, 2)” does not have three numbers'
    """
    if re.fullmatch(f"{SPACE}*", text) or _is_readable(text, syntax):
        return ""
    sentence = f"{CAUSES[_cause(text, syntax)]} {ADVICE[syntax.kind]}"
    size = SIZES[syntax.size] if syntax.size < len(SIZES) else "the right count of"
    return sentence.format(given=text, size=size, name=syntax.name or "x")


def _is_readable(text: str, syntax: Syntax) -> bool:
    if syntax.kind == "range":
        return bool(read_ranges(text, syntax.name))
    if syntax.kind == "counts":
        return bool(read_counts(text))
    return syntax.kind in ("choice", "switch") or numbers_in(text, syntax) is not None


def _cause(text: str, syntax: Syntax) -> str:
    """The key in CAUSES that best says why an unreadable text is so."""
    if syntax.kind != "counts" and any(_search(ZERO_DIVISOR, reading) for reading in _readings(text)[:1]):
        return "zero"
    if syntax.kind == "tuple" and read_tuples(text):
        return "size"
    letter = _search(LETTER, _plain(text))
    if syntax.kind == "range" and letter and read_ranges(text, letter[0]):
        return "letter"
    return syntax.kind


def numbers_in(text: str, syntax: Syntax) -> tuple[float, ...] | None:
    """The numbers of a "number" answer (without its bound sign) or of a "tuple" answer. None if it is unreadable.

    >>> numbers_in("≤ -8½", Syntax("number")), numbers_in("(1,5; 2)", Syntax("tuple", size=2))
    ((-8.5,), (1.5, 2.0))
    """
    if syntax.kind == "number":
        return next(((value,) for _, value in read_numbers(text)), None)
    if syntax.kind == "tuple":
        return next((values for values in read_tuples(text) if len(values) == syntax.size), None)
    return None


@lru_cache(maxsize=4096)  # A class writes the same few numbers, and each is read many times.
def read_numbers(text: str) -> tuple[Condition, ...]:
    """Each reading of the text as a number: its bound sign (≤, ≥ or "") and its value.

    >>> read_numbers("at least 1,000")
    (('≥', 1.0), ('≥', 1000.0))
    """
    numbers = []
    for reading in _readings(text):
        found = _search(NUMBER, _rewritten(reading, AROUND_A_NUMBER))
        if found and not isnan(value := _value(found[2])):
            numbers.append((found[1] or "", value))
    return tuple(numbers)


def read_tuples(text: str) -> list[tuple[float, ...]]:
    """Each reading of the text as a tuple, of any length."""
    found = (_search(TUPLE, reading) for reading in _readings(text))
    tuples = (tuple(map(_value, re.split(SEPARATOR, inside[1]))) for inside in found if inside)
    return [values for values in tuples if not any(map(isnan, values))]


def read_counts(text: str) -> list[tuple[float, float]]:
    """Each reading of the text as wins and visits."""
    found = (_search(COUNTS, reading) for reading in _readings(text))
    return [(_value(counts[1]), _value(counts[2])) for counts in found if counts]


def read_ranges(text: str, name: str) -> list[Parts]:
    """Each reading of the text as a range of the unknown called `name`, which may also be written as x.

    >>> read_ranges("]2;5] or y = 7", "y")
    [[[('>', 2.0), ('≤', 5.0)], [('=', 7.0)]]]
    """
    ranges = map(_range, _readings(text, name))
    return [parts for parts in ranges if parts is not None]


@lru_cache(maxsize=4096)
def _range(reading: str) -> Parts | None:
    """The range that one reading stands for, or None if it is no range."""
    values = [_value(written) for written in re.findall(VALUE, reading, re.ASCII)]
    if "#" in reading or any(map(isnan, values)):
        return None
    shape = _rewritten(reading, ((VALUE, "#"), *SHAPES))
    if shape == "∅":
        return []
    if "≠" in shape and "∪" in shape:  # "x ≠ 2 or 5" does not mean what it says.
        return None
    parts: list[Sequence[Condition]] = []
    for clause in shape.split("∪"):
        inequalities = []
        for inequality in re.split("[,&]", clause):
            if not _search(INEQUALITY, inequality):
                return None
            signs = [before or FLIPPED[after] for before, after in re.findall(CONDITION, inequality)]
            inequalities.append([(sign, values.pop(0)) for sign in signs])
        combined = _combined(inequalities, clause)
        if combined is None:
            return None
        parts += combined
    return parts


def _combined(inequalities: Parts, clause: str) -> Parts | None:
    """What a clause means by listing inequalities, or None if that is in doubt.

    "x > 2, x < 5" means both, but "x < 2, x > 5" means either. "x < 2 and x > 5" says no x, and hardly means it.
    """
    conditions = [condition for inequality in inequalities for condition in inequality]
    points = sample_points(end for _, end in conditions)
    overlap = any(sum(holds([inequality], x) for inequality in inequalities) > 1 for x in points)
    if not overlap:
        return None if "&" in clause else inequalities
    return [conditions] if "," not in clause or len(conditions) == 2 else None


def holds(parts: Parts, x: float) -> bool:
    """Whether x is in the range."""
    return any(all(sign in _true_signs(x, end) for sign, end in part) for part in parts)


def _true_signs(x: float, end: float) -> str:
    if x == end:
        return "≤≥="
    return "<≤≠" if x < end else ">≥≠"


def sample_points(ends: Iterable[float]) -> list[float]:
    """The finite ends, and a point in each stretch between and beyond them. They tell apart ranges with these ends."""
    points = sorted({0, *filter(isfinite, ends)})
    return [points[0] - 1, points[-1] + 1, *points, *((low + high) / 2 for low, high in pairwise(points))]


def _value(written: str) -> float:
    """The value of a number such as -∞, 2.5, 25/3 or 8_1/3. It is nan for anything else, such as 1/0 or 8_4/3."""
    found = _search(VALUE_GROUPS, written)
    if not found:
        return nan
    sign, whole, above, below = found.groups()
    numerator, denominator = float(above or inf), float(below or 1)
    if denominator == 0 or (whole and numerator >= denominator):
        return nan
    size = (float(whole) * denominator + numerator if whole else numerator) / denominator
    return -size if sign == "-" else size


@lru_cache(maxsize=4096)
def _readings(text: str, name: str = "") -> tuple[str, ...]:
    """The different readings of a text, each in the one spelling. The unknown called `name` becomes x."""
    plain = _plain(text)
    if name:
        plain = _rewritten(plain, [(rf"(?<!\w){re.escape(_plain(name))}(?!\w)", "x")])
    plain = _rewritten(plain, SYMBOLS)
    readings = dict.fromkeys(_rewritten(plain, table) for fits, table in READINGS if _search(fits, plain))
    return tuple(_rewritten(reading, WORDS) for reading in readings)


def _plain(text: str) -> str:
    """The text in lower case and in Unicode's plain forms, such as 3 for a full-width ３. "" if it is too long."""
    if len(text) > LONGEST:
        return ""
    return unicodedata.normalize("NFKC", re.sub(RAISED, r"_\1", text)).lower()


def _rewritten(text: str, table: Table) -> str:
    for pattern, replacement in table:
        text = re.sub(pattern, replacement, text, flags=re.ASCII)
    return text


def _search(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(pattern, text, re.ASCII)
