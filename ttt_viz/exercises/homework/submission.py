"""A student's answers as they are handed in. js/submission.ts writes them, as docs/reference/formats.md says.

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
from typing import Annotated
from zlib import crc32

import msgspec

FORMAT = 1
LONGEST_ID, LONGEST_ANSWER = 64, 60

_BEGIN, _END = "BEGINTTTVIZANSWERS", "ENDTTTVIZANSWERS"
_OPENING = "eyJob21ld29yayI6"  # The base64 of '{"homework":', by which a text without those two lines is known.
_LANDMARK = re.compile(f"{_BEGIN}|{_OPENING}|{_END}")
# HTML's tags, and the line breaks of JSON, RTF and Excel. In "v<a ... v>b", the < and > are no tag around answers.
_MARKUP = re.compile(rf"<[A-Za-z/!?](?:(?!TTTVIZ|{_OPENING})[^<>])*+>|\\(?:par\b|line\b|[nrt])|_x000D_")
_JSON_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_NOISE = re.compile(r"[^A-Za-z0-9+/=]+")
# With the spaces gone, the format ends where the checksum starts: eight digits before the base64 of '{"'.
_PARTS = re.compile(rf"{_BEGIN}([0-9]{{1,3}})([0-9a-f]{{8}})(ey.*)")


class Submission(msgspec.Struct):
    """A student's answers. For each question, they have each field's text by part and vertex: {"value 3": "≤2"}."""

    homework: str
    id: str
    variant: int
    saved: datetime  # By the student's own clock.
    answers: list[dict[str, Annotated[str, msgspec.Meta(max_length=LONGEST_ANSWER)]]]

    def __post_init__(self) -> None:
        self.id = tidy_id(self.id)
        is_printable = not any(unicodedata.category(each) in ("Cc", "Cf", "Cs") for each in self.id)
        if not (0 < len(self.id) <= LONGEST_ID and is_printable and self.saved.utcoffset() == timedelta(0)):
            raise ValueError("no page writes such an ID, or such a time.")


def tidy_id(typed: str) -> str:
    """A student's ID in the form in which IDs are compared: case and spaces make no difference."""
    joined = "".join(unicodedata.normalize("NFKC", typed).lower().split())
    return unicodedata.normalize("NFKC", joined)  # An accent may have come to stand after a letter.


def variant_of(student: str, homework: str, variants: int) -> int:
    """The variant that a student gets of the homework with this name, counted from 1.

    The CRC is taken twice. It is linear, so one alone would give two IDs the same variant in every homework.
    """
    return crc32(f"{crc32(student.encode())} {homework}".encode()) % variants + 1


def blocks_in(text: str) -> Iterator[str]:
    """Each submission in a text, or what remains of one, without markup or white space."""
    text = _JSON_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text.replace("\0", ""))
    for _ in range(2):  # An export may hold HTML inside XML.
        text = unescape(_MARKUP.sub("", text))
    text = _NOISE.sub("", text)
    start, last = 0, _END  # Where the open submission starts, and the last landmark. After _END, none is open.
    for found in _LANDMARK.finditer(text):
        if found[0] == _END:
            yield text[start if last != _END else found.start() : found.end()]
        elif (last, found[0]) != (_BEGIN, _OPENING):
            if last != _END:
                yield text[start : found.start()]
            start = found.start()
        last = found[0]
    if last != _END:
        yield text[start:]


def id_in_remains(block: str) -> str:
    """The ID that a damaged submission seems to have, if its start can still be read."""
    found = re.search(f"{_OPENING}(?:[A-Za-z0-9+/]{{4}}){{0,150}}", block)
    named = found and re.search(r'"id": ?"([^"\\]{1,64})"', b64decode(found[0]).decode(errors="replace"))
    return named[1] if named else ""


def read_block(block: str) -> Submission:
    """The submission in one text from `blocks_in`, or a ValueError that says what is wrong with it."""
    if not block.endswith(_END):
        raise ValueError("Its last line is missing.")
    parts = _PARTS.fullmatch(block.removesuffix(_END))
    if not parts:
        raise ValueError("Its first line is missing, or has been changed.")
    version, checksum, payload = parts.groups()
    if int(version) != FORMAT:
        raise ValueError(f"It is in format {int(version)}, and this ttt_viz reads {FORMAT}.")
    if crc32(payload.encode()) != int(checksum, 16):
        raise ValueError("A part of it is missing, or has been changed.")
    try:
        return msgspec.convert(json.loads(b64decode(payload, validate=True)), Submission)
    except (ValueError, RecursionError, msgspec.ValidationError):
        raise ValueError("It was not written by a homework page.") from None
