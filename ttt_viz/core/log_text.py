"""The text of a search's log: how to know one, and how to get it from a file. diagnose/calls/logs/ reads it."""

import os
import re
from pathlib import Path

from .files import as_text, read_up_to
from .limits import MAX_LOG_FILE, MAX_TREE_TEXT, LimitError

PASTED_LOG = "the log"  # What sentences call a log that has no file.
SMALLER = "log a search that is less deep, or from a later position"
# Lines that no tree has. An outline may have a MIN node that is called "enter", but not as its last line.
LOG_LINE = re.compile(
    rb"""^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)? [ \t]* (?:
        leave [ \t,a-z]{1,10} value [ ]?=
        | enter [ \t]+ (?:max|min|chance|negamax) [ \t,]+ (?:move|alpha|beta|board) [ ]?=
        | enter [ \t]+ (?:max|min|chance|negamax) \s* (?:[el][a-z ]*)? \Z
    ) | leave [ ] value = -? (?:\d|inf)  # After a logger's prefix.
    """,
    re.MULTILINE | re.VERBOSE | re.IGNORECASE,
)
HALF_A_CHARACTER = re.compile(rb"(?:[\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf])\Z")  # In UTF-8.


def looks_like_a_log(data: bytes) -> bool:
    """Whether these bytes have a line of a log, in any encoding. It looks as far as a tree could reach."""
    start = data[:MAX_TREE_TEXT].replace(b"\0", b"")  # Without its zero bytes, UTF-16 matches too.
    return LOG_LINE.search(start) is not None


def name_and_text(log: str | os.PathLike[str]) -> tuple[str, str]:
    """What to call a log, and its text. A string with a line break is the log itself, and any other names its file."""
    if isinstance(log, str) and "\n" in log:
        _check_size(len(log), PASTED_LOG)
        return PASTED_LOG, log.removeprefix("\ufeff")
    path = Path(log).expanduser()
    if os.path.isfile(path):  # Refused at once, without reading that much.
        _check_size(path.stat().st_size, path.name)
    return path.name, _decoded(read_up_to(log, MAX_LOG_FILE, "the log"), path.name)


def piped_log(data: bytes) -> str:
    """The bytes from standard input, as a text that `watch` and `check` will not take for the name of a file."""
    text = _decoded(data, "standard input")
    return text if "\n" in text else text.replace("\r", "\n") + "\n"


def _decoded(data: bytes, name: str) -> str:
    """A log's bytes as text. If it was cut short within a character, that is left out."""
    _check_size(len(data), name)
    is_utf_16 = b"\0" in data[:4]  # As PowerShell writes.
    return as_text(data[: len(data) // 2 * 2] if is_utf_16 else data[:-2] + HALF_A_CHARACTER.sub(b"", data[-2:]))


def _check_size(size: int, name: str) -> None:
    if size > MAX_LOG_FILE:
        raise LimitError(f"{name} has more than {MAX_LOG_FILE // 10**6} MB.", SMALLER)
