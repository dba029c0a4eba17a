"""The first page of a site: each notebook's number, title, opening words and picture, in the parts of the course."""

import re
from collections.abc import Iterable
from html import escape
from itertools import groupby
from typing import NamedTuple

from bs4.element import NavigableString, Tag

from .cells import Cell, Document
from .notebook import Notebook, setting
from .pages import render

LONGEST_OPENING = 200  # Characters of a notebook's first paragraph that the index shows.


class Entry(NamedTuple):
    """What the index says of one notebook."""

    name: str  # The file's name, without its suffix.
    title: str
    opening: str  # HTML.
    thumbnail: Tag | None  # An <img>, which stands beside the title.
    cover: Tag | None  # An <img>, which may head the index.
    part: str  # The heading that it stands under. It may be empty.
    path: str  # The name of a shorter way through the course that it is on. It may be empty.


def index_entry(name: str, title: str, notebook: Notebook, page: Document) -> Entry:
    """The entry for a `notebook`, whose words and pictures are taken from its `page`."""
    cover = _first_picture(cell for cell in page.cells if "cover" in cell.tags)
    part, path = (str(setting(notebook.metadata, "course", key) or "") for key in ("part", "path"))
    return Entry(name, title, _opening(page), _thumbnail(page), cover, part, path)


def index_page(title: str, entries: list[Entry], has_playground: bool) -> str:
    """The whole page."""
    parts = [(part, list(members)) for part, members in groupby(entries, lambda entry: entry.part)]
    values = {"entries": entries, "parts": parts, "numbers": _numbers([entry.name for entry in entries])}
    return render("index.html", "site", title=title, live=False, has_playground=has_playground, **values)


def _numbers(names: list[str]) -> dict[str, int]:
    """Each notebook's number. It is the one in its name, as in week3, if those rise. Otherwise they count from 1."""
    found = (re.search(r"(?<!\d)\d{1,2}(?!\d)", name) for name in names)
    numbers = [int(digits[0]) for digits in found if digits]
    if len(numbers) < len(names) or numbers != sorted(set(numbers)):
        numbers = list(range(1, len(names) + 1))
    return dict(zip(names, numbers, strict=True))


def _thumbnail(document: Document) -> Tag | None:
    """The picture of the cell with the tag "thumbnail", or else the first picture."""
    return _first_picture(sorted(document.cells, key=lambda cell: "thumbnail" not in cell.tags))


def _first_picture(cells: Iterable[Cell]) -> Tag | None:
    """The first <img> in these cells. A player has one under its frame. A live widget's is passed over."""
    blocks = (block for cell in cells for block in cell.blocks)
    return next((image for block in blocks for image in block.select("img[src]:not(.live *)")), None)


def _opening(document: Document) -> str:
    """The first paragraph, or its start, as HTML. Only formulas keep their markup: as plain text, b^d would be bd."""
    on_slides = (cell for cell in document.cells if cell.is_markdown and cell.slide_type != "skip")
    paragraph = next((block for cell in on_slides for block in cell.blocks if block.name == "p"), None)
    if paragraph is None:
        return ""
    html, room = "", LONGEST_OPENING
    for part in paragraph.descendants:
        if part.find_parent("math"):
            continue
        if isinstance(part, Tag) and part.name == "math":
            html += str(part)
            room = max(0, room - len(part.get_text()))
        elif type(part) is NavigableString:  # A comment is of a subclass.
            if len(part) > room:
                whole_words = part[:room].rpartition(" ")[0]
                return f"{html}{escape(whole_words)} …"
            html += escape(part)
            room -= len(part)
    return html
