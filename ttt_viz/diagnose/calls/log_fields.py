"""The fields of a log's line, as Java, C, C#, JavaScript and Python print them."""

import re
from math import nan
from typing import Any

from ...core.text import brief

FIELD = re.compile(r"[,;]?\s(move|alpha|beta|board|value)\s?=", re.IGNORECASE)
OTHER_FIELD = re.compile(r"[,;]?\s+\w+=[^\])}]*$")  # Such as depth=3, but not the col=2 in Move(row=1, col=2).
SQUARE = re.compile(r"[(\[]?\s*(\d+)\s*[, ]\s*(\d+)\s*[)\]]?")
NOTHING = ("", "null", "none", "nil", "undefined", "nan", "-nan", "-nan(ind)")
SPELLINGS = (("−", "-"), ("∞", "inf"), ("1.#inf", "inf"), (",", "."))
THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3})+")


def fields_in(text: str) -> tuple[list[str], dict[str, str]]:
    """The words before the first field, and the text of each field that a log has. Other fields are passed over."""
    head, *rest = (OTHER_FIELD.sub("", each) if "=" in each else each for each in FIELD.split(text.rstrip("\r")))
    fields = {name.lower(): written for name, written in zip(rest[::2], rest[1::2], strict=True)}
    return head.split(), fields


def number_in(written: str, field: str) -> float:
    """The number in a field, or nan for one that was never set."""
    text = written.strip().lower()
    if text in NOTHING:
        return nan
    if THOUSANDS.fullmatch(text):
        raise ValueError(f"the comma in {field}={text} may mark thousands or decimals. Print the number with none.")
    for spelling, usual in SPELLINGS:
        text = text.replace(spelling, usual)
    try:
        return float(text) + 0  # Adding 0 turns −0 into 0.
    except ValueError:
        raise ValueError(f"{field} must be a number, not {brief(written.strip())}.") from None


def move_in(written: str) -> Any:
    """The move in a field: a number, a row and a column, or its text. None if there is none."""
    text = written.strip()
    if text.lower() in NOTHING:
        return None
    if square := SQUARE.fullmatch(text):
        return int(square[1]), int(square[2])
    return int(text) if text.removeprefix("-").isdecimal() else text
