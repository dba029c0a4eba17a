"""Take off what a logger writes around each message, as in `12:00:01 INFO Search - enter max`."""

import re

from ....core.errors import InputError
from ....core.text import brief
from .lines import FIELDS, MAX_LINE, ROLES

COLOUR = re.compile(r"\x1b\[[\d;]*m")
# Where a line of the log begins, within a longer one. Words such as "Please enter max depth:" do not match.
MESSAGE = re.compile(
    rf"""\b(?:
        enter \s+ (?:{"|".join(ROLES)}) (?: [\s,]+ \w+ [ ]?= | \s* (?:"|$) )
        | (?:enter|leave) (?:[\s,]+ \w+)? [\s,]+ (?:{"|".join(sorted(FIELDS))}) [ ]?=
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def without_prefixes(lines: list[str], log_name: str) -> list[str]:
    """The lines as plain print statements would have written them.

    If any `leave` line has no prefix, then lines with one are the program's own output, and stay as they are.
    """
    plain_leaves = []
    messages = {}  # Of the lines that have a prefix, by their index.
    for index, line in enumerate(lines):
        word = line.lstrip()[:6].lower().rstrip(" \t,")
        if word == "leave" and "=" in line:
            plain_leaves.append(line.strip())
        elif word != "enter" and (message := _message_in(line)):
            messages[index] = message
    if not plain_leaves:
        return [messages.get(index, line) for index, line in enumerate(lines)]
    leaves = {index: message.strip() for index, message in messages.items() if message.lower().startswith("leave")}
    is_printed_twice = list(leaves.values()) == plain_leaves
    if 0 < len(leaves) < len(messages) and not is_printed_twice:  # Passing over whole calls would give another search.
        index = min(leaves)
        raise InputError(
            f"line {index + 1} of {log_name} is {brief(lines[index].strip())}: it has a prefix, and other `leave` "
            "lines have none, so it is not clear which lines belong to the log.",
            "print every `enter` and `leave` line in the same way",
        )
    return lines


def _message_in(line: str) -> str:
    """The part of a line from its `enter` or `leave`, or "". One in quotation marks, as in JSON, ends with them."""
    line = COLOUR.sub("", line)
    found = MESSAGE.search(line, 0, MAX_LINE)
    if not found:
        return ""
    prefix, message = line[: found.start()], line[found.start() :]
    return message.partition('"')[0] if prefix.endswith('"') else message
