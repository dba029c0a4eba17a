"""What one line of a log says, with numbers as Java, C, C#, JavaScript and Python print them."""

import re
from functools import lru_cache
from math import isnan, nan
from typing import Any, NamedTuple

from ....core.text import brief, either
from ....search.record.rows import CHANCE_NODE, MAX_NODE, MIN_NODE

MAX_LINE = 10_000  # Characters.
# The words that may follow `enter`.
PLAYERS = {"max": MAX_NODE, "min": MIN_NODE}
NEGATING_ROLE = "negamax"
ROLES = {**PLAYERS, "chance": CHANCE_NODE, NEGATING_ROLE: MAX_NODE}
FIELDS = frozenset({"move", "alpha", "beta", "board", "value"})
FIELD = re.compile(r"\s(\w+) ?=")
FIELD_OUTSIDE_BRACKETS = re.compile(rf"{FIELD.pattern}(?![^(\[{{]*[)\]}}])")  # Not the col= in Move(row=1, col=2).
SQUARE = re.compile(r"[(\[]?\s*(\d+)\s*[, ]\s*(\d+)\s*[)\]]?")
NOTHING = ("", "null", "(null)", "none", "nil", "undefined", "nan", "-nan", "-nan(ind)")
SPELLINGS = (("−", "-"), ("∞", "inf"), ("1.#inf00", "inf"), ("1.#inf", "inf"), (",", "."))
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+")
PADDING = " \t,;"  # What may stand between one field and the next.


class Enter(NamedTuple):
    """What an `enter` line says."""

    role: str
    variables: tuple[Any, ...]  # α, β, the board and the move.
    is_null_move: bool


class MalformedLine(ValueError):
    """A line is meant for the log, but cannot be read."""


class DoubtfulLine(MalformedLine):
    """A line such as "enter row" is malformed if it is meant for the log, but it may be a prompt."""


def meaning_of(line: str) -> Enter | tuple[Any, ...] | None:
    """What a line says: a call that begins, or the parts of a result, or None if it is the program's own output."""
    line = line.lstrip()
    if line[:5].lower() not in ("enter", "leave"):
        return None
    head, fields = fields_in(line)
    first, words = _words_in(head)
    if first == "enter" and len(words) == 1 and words[0] in ROLES:
        return _enter(words[0], fields)
    if first == "leave" and "value" in fields:
        value = number_in(fields["value"], "value")
        return (value, move_in(fields["move"])) if "move" in fields else (value,)
    if first not in ("enter", "leave") or "enter" in words:  # The second `enter` follows a prompt.
        return None
    problem = f"after `enter` comes {either(ROLES)}, and then fields such as move=3."
    if first == "leave":
        problem = "`leave` needs the value that the call returns, as in `leave value=1`."
    if not FIELDS.isdisjoint(fields) or (first == "leave" and words and words[0].rstrip(":") == "value"):
        raise MalformedLine(problem)
    is_terse = len(words) < 2 or words[0] in ROLES
    if is_terse and line[0].islower() and not line.rstrip().endswith((":", "?", ">")):
        raise DoubtfulLine(problem)
    return None


@lru_cache(maxsize=2**6)
def _words_in(head: str) -> tuple[str, list[str]]:
    """The first word of a line, and the others before its fields."""
    first, *words = head.lower().replace(",", " ").split()
    return first, words


def fields_in(line: str) -> tuple[str, dict[str, str]]:
    """The words before a line's first field, and the text of each field."""
    if len(line) > MAX_LINE:
        raise MalformedLine(f"it has more than {MAX_LINE:,} characters. Does each print statement end its line?")
    has_brackets = ")" in line or "]" in line or "}" in line
    parts = (FIELD_OUTSIDE_BRACKETS if has_brackets else FIELD).split(line)
    fields = {}
    for index in range(1, len(parts), 2):
        fields[parts[index].lower()] = parts[index + 1]
    if len(fields) < len(parts) // 2 and sum(map(FIELDS.__contains__, parts)) > len(FIELDS & {*fields}):
        raise MalformedLine("it has a field twice. Does each print statement end its line?")
    return parts[0], fields


def _enter(role: str, fields: dict[str, str]) -> Enter:
    if "value" in fields and "leave" in " ".join(fields.values()):
        raise MalformedLine("it has a `leave` too. Does each print statement end its line?")
    alpha, beta = number_in(fields.get("alpha", ""), "alpha"), number_in(fields.get("beta", ""), "beta")
    if isnan(alpha) or isnan(beta):
        alpha = beta = nan
    board = fields.get("board", "").rstrip("\t;")  # A space may be an empty cell, and so may nothing after a comma.
    board = board.removesuffix(",") if board.count(",") == 1 else board
    move = move_in(fields.get("move", ""))
    return Enter(role, (alpha, beta, board or None, move), move is None and "move" in fields)


@lru_cache(maxsize=2**16)
def number_in(written: str, field: str) -> float:
    """The number in a field, or nan for one that was never set."""
    text = written.strip(PADDING).lower()
    if text in NOTHING:
        return nan
    if THOUSANDS.fullmatch(text):
        raise MalformedLine(f"the comma in {field}={text} may mark thousands or decimals. Print the number with none.")
    for spelling, usual in SPELLINGS:
        text = text.replace(spelling, usual)
    try:
        return float(text) + 0  # Adding 0 turns −0 into 0.
    except ValueError:
        raise MalformedLine(f"{field} must be a number, not {brief(written.strip())}.") from None


@lru_cache(maxsize=2**12)
def move_in(written: str) -> Any:
    """The move in a field: a number, a row and a column, or its text. None if there is none."""
    text = written.strip(PADDING)
    if text.lower() in NOTHING:
        return None
    if len(text) > 20:  # Too long to be a move's number.
        return text
    if square := SQUARE.fullmatch(text):
        return int(square[1]), int(square[2])
    return int(text) if text.removeprefix("-").isdecimal() else text
