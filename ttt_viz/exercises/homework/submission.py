"""A student's answers as they are handed in. js/submission.js writes them, and docs/homework.md has the format.

They are base64 between two lines of plain words, with a checksum. So they come whole through a course system's text
box, which may wrap them in HTML and move their line breaks, and any other change is noticed.
"""

import json
import re
import unicodedata
from base64 import b64decode
from collections.abc import Iterator
from datetime import datetime, timedelta
from html import unescape
from typing import Any, NamedTuple
from zlib import crc32

FORMAT = 1
LONGEST_ID, LONGEST_ANSWER = 64, 60

_BEGIN, _END = "BEGINTTTVIZANSWERS", "ENDTTTVIZANSWERS"
_MARKUP = re.compile(r"<[A-Za-z/!?][^<>]*>|\\[nrt]")  # HTML's tags, and the line breaks of JSON.
_NOISE = re.compile(r"[^A-Za-z0-9+/=]+")
# With the spaces gone, the format ends where the checksum starts: eight digits before the base64 of '{"'.
_PARTS = re.compile(r"([0-9]{1,3})([0-9a-f]{8})(ey.*)")


class Submission(NamedTuple):
    """`answers` has, for each question, the text of each field by its part and vertex: {"value 3": "≤2"}."""

    homework: str
    id: str
    variant: int
    saved: datetime  # By the student's own clock.
    answers: list[dict[str, str]]


def tidy_id(typed: str) -> str:
    """Case and spaces make no difference."""
    return "".join(unicodedata.normalize("NFKC", typed).lower().split())


def variant_of(student: str, homework: str, variants: int) -> int:
    """Counted from 1. A CRC is linear, so one alone would give two IDs the same variant in every homework."""
    return crc32(f"{crc32(student.encode())} {homework}".encode()) % variants + 1


def blocks_in(data: bytes) -> Iterator[str]:
    """What follows each first line of a submission. All of that is ASCII, so the file's encoding does not matter."""
    text = _NOISE.sub("", unescape(_MARKUP.sub("", data.replace(b"\0", b"").decode("latin-1"))))
    for n, piece in enumerate(text.split(_BEGIN)):
        *whole, rest = piece.split(_END)
        # A last line with no first line before it is what remains of a submission too.
        yield from (block + _END for block in whole)
        if n and not whole:
            yield rest


def read_block(block: str) -> Submission:
    """The submission, or a ValueError that says what is wrong with it."""
    if not block.endswith(_END):
        raise ValueError("Its end is missing.")
    if not (parts := _PARTS.fullmatch(block.removesuffix(_END))):
        raise ValueError("Its start is missing, or has been changed.")
    if int(parts[1]) != FORMAT:
        raise ValueError(f"It is in format {int(parts[1])}, and this ttt_viz reads {FORMAT}.")
    if crc32(parts[3].encode()) != int(parts[2], 16):
        raise ValueError("A part of it is missing, or has been changed.")
    try:
        return _submission(json.loads(b64decode(parts[3], validate=True)))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError):
        raise ValueError("It was not written by a homework page.") from None


def _submission(data: dict[str, Any]) -> Submission:
    student, saved = tidy_id(data["id"]), datetime.fromisoformat(data["saved"])
    answers = [dict(each.items()) for each in data["answers"]]
    texts = [text for each in answers for text in each.values()]
    if not (
        0 < len(student) <= LONGEST_ID
        and not any(unicodedata.category(each) in ("Cc", "Cf", "Cs") for each in student)
        and all(isinstance(text, str) and len(text) <= LONGEST_ANSWER for text in texts)
        and type(data["variant"]) is int
        and isinstance(data["homework"], str)
        and saved.utcoffset() == timedelta(0)
    ):
        raise ValueError
    return Submission(data["homework"], student, data["variant"], saved, answers)
