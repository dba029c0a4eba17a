"""MAX and α in the words have the colour that they have in the pictures, and so do MIN and β."""

import re

from bs4 import Tag
from bs4.element import NavigableString

COLOUR_OF = {"MAX": "max", "α": "max", "MIN": "min", "β": "min"}
_TERM = re.compile(rf"\b({'|'.join(COLOUR_OF)})\b")
_NOT_WORDS = ("svg", "style", "textarea", "option", "math")  # A <span> has no place in these.


def colour_terms(words: list[Tag], outputs: list[Tag]) -> None:
    """Colour those terms in the blocks of `words`. The first of the `outputs` with a colour of its own sets it."""
    for block in words:
        _mark_terms(block)
    for side in ("max", "min"):
        own = [image[f"data-{side}"] for block in outputs for image in block.select(f"img[data-{side}]")]
        if not own:
            continue
        for block in words:
            for term in block.select(f".for-{side}"):
                term["style"] = f"color:{own[0]}"


def _mark_terms(block: Tag) -> None:
    """Give each of those terms in a block the class of its colour."""
    for text in block.find_all(string=_TERM):
        assert text.parent
        if type(text) is not NavigableString:  # A comment is of a subclass.
            continue
        if text.parent.name == "mi" and text in COLOUR_OF:
            text.parent["class"] = f"for-{COLOUR_OF[text]}"
        elif not text.find_parent(_NOT_WORDS):
            text.replace_with(*map(_coloured, _TERM.split(text)))


def _coloured(words: str) -> Tag | str:
    if words not in COLOUR_OF:
        return words
    span = Tag(name="span", attrs={"class": f"for-{COLOUR_OF[words]}"})
    span.string = words
    return span
