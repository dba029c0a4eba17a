"""What is written for the marks on a board, and which colours they name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from enum import Enum
from typing import Any

from ...core.text import number
from ..calls.results import is_value

MAX_TEXT = 3  # A longer mark is shortened.
COLOURS = ("black", "white", "red", "yellow", "green", "blue")  # B alone is black.
RGB = {
    "(0, 0, 0)": "black",
    "(255, 255, 255)": "white",
    "(255, 0, 0)": "red",
    "(255, 255, 0)": "yellow",
    "(0, 0, 255)": "blue",
}
WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|-?\d+|[^\W\d_]+")


def text_of(mark: Any) -> str:
    """A mark as it is written in full."""
    if isinstance(mark, Enum):
        return mark.value if isinstance(mark.value, str) else mark.name
    return number(mark) if is_value(mark) else str(mark)


def _words(text: str) -> list[str]:
    """The words in a mark's text, with a name for a well-known triple of red, green and blue."""
    for triple, name in RGB.items():
        text = text.replace(triple, name)
    return WORD.findall(text)


def short_texts(marks: Iterable[Any]) -> dict[Any, str]:
    """Each mark as it is written, if that is short. Otherwise its initials, as in RK for "red king"."""
    texts = {mark: text_of(mark) for mark in sorted(marks, key=text_of)}
    words = {mark: _words(text) for mark, text in texts.items() if len(text) > MAX_TEXT and not is_value(mark)}
    shared = {word for each in words.values() for word in each if all(word in other for other in words.values())}
    unclear = list(words)
    for letters in range(1, MAX_TEXT + 1):  # Of the last word, which tells a king from a knight.
        for mark in unclear:
            *others, last = [word for word in words[mark] if word not in shared] or words[mark] or [text_of(mark)]
            ending = last if last[-1].isdigit() else last[:letters].capitalize()
            texts[mark] = "".join(word[0].upper() for word in others) + ending
        uses = Counter(texts.values())
        unclear = [mark for mark in words if uses[texts[mark]] > 1]
    return texts | {mark: f"{texts[mark][0]}{index}" for index, mark in enumerate(unclear, 1)}


def colours_of(marks: Iterable[Any]) -> dict[Any, str]:
    """The colour that each mark names, by a word, a symbol or a letter. Nothing unless they all name one."""
    colours = {mark: _colour(mark) for mark in marks}
    return colours if all(colours.values()) else {}


def _colour(mark: Any) -> str:
    text = text_of(mark)
    names = [text, mark.name if isinstance(mark, Enum) else "", unicodedata.name(text, "") if len(text) == 1 else ""]
    named = [word.lower() for word in _words(" ".join(names)) if word.lower() in COLOURS]
    if len(text) <= 2:  # As in "W", or "bK" for the black king.
        named += [colour for colour in COLOURS if colour[0] == text[:1].lower()]
    return named[0] if named else ""
