"""Places in a written tree, a line and column or else a node, and the error that names one."""

import re
from typing import NamedTuple

from ...core.errors import InputError, Remedy
from ...core.text import brief

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")

Indices = tuple[int, ...]  # The way from the root to a node: which child, at each level.


class TextPosition(NamedTuple):
    """A point in a text. Lines are counted only when there is an error to report."""

    text: str
    offset: int

    def __str__(self) -> str:
        line = self.text.count("\n", 0, self.offset) + 1
        column = self.offset - self.text.rfind("\n", 0, self.offset)
        return f"line {line}, column {column}"


def place_of(thing: object, default: TextPosition | None = None) -> TextPosition | None:
    """Where a word, list or dict stood in a text. Numbers and Python's own objects get the default."""
    return getattr(thing, "place", default)


def node_at(path: Indices) -> str:
    """A node in words: 'the root', or 'the second child of the first child'."""
    if len(path) > 3 or any(i >= len(_ORDINALS) for i in path):
        return f"the node at the path {brief(path)}"
    return " of ".join(f"the {_ORDINALS[i]} child" for i in reversed(path)) or "the root"


def refusal(place: TextPosition | None, cause: str, *remedies: Remedy) -> ValueError:
    """The error to raise, with the line and column if the tree was a text."""
    cause = cause if place is None else f"{place}: {cause}"
    return InputError(cause, *remedies) if remedies else ValueError(cause)


def skip(pattern: re.Pattern[str], text: str, offset: int = 0) -> int:
    """The offset after whatever the pattern matches at this one, such as spaces and comments."""
    match = pattern.match(text, offset)
    return match.end() if match else offset
