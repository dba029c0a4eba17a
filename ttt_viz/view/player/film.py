"""Played games as a page, which js/film.js shows."""

from collections.abc import Sequence
from typing import Any

from ...search.record.film import Film
from ..draw.film import FilmStills
from ..draw.theme import Theme
from .assets import stylesheet
from .page import document, framed
from .payload import board_to_json


def page(films: Sequence[Film], together: bool, note: str, start: int, theme: Theme | None = None) -> str:
    """A complete HTML document."""
    shown = films if together else films[:1]  # The games of one match share their board.
    settings: dict[str, Any] = {
        "films": [{"game": f.game, "players": f.players, "ending": f.ending, "frames": f.frames} for f in films],
        "boards": [board_to_json(film.board, film.coordinates) for film in shown],
        "note": note,
        "start": start,
    }
    return document(films[0].game, "film", settings, stylesheet("film", theme), theme)


def embedded(films: Sequence[Film], together: bool, note: str, start: int) -> str:
    """HTML for a notebook's output."""
    poster, extra = FilmStills(films if together else films[:1]).scene(None, True), 40 * bool(note)
    height, on_a_phone = (540, 760) if together else (480, 600)
    return framed(page(films, together, note, start), poster, height + extra, on_a_phone + extra)
