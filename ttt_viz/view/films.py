"""Played games that show and save themselves."""

from collections.abc import Sequence
from typing import Protocol

from ..search.record.film import Film
from .player.film import FilmPlayback
from .showing import Saveable


class Filmed(Protocol):
    """A game of a match."""

    def _film(self) -> Film: ...


class Films(Saveable):
    """Games to choose from, or with `together`, games to play side by side on one slider.

    A step is a move. A .pdf file has a page for each, and there are no .dot or .json files.
    """

    def __init__(self, films: Sequence[Film], together: bool = False, note: str = "", start: int = 0) -> None:
        self._films, self._together, self._note, self._start = films, together, note, start

    def _make_playback(self) -> FilmPlayback:
        return FilmPlayback(self._films, self._together, self._note).starting_at(self._start)

    def __repr__(self) -> str:
        lines = (f"\n  {' against '.join(film.players)}: {film.ending}" for film in self._films)
        return f"<Games of {self._films[0].game}{''.join(lines)}>"
