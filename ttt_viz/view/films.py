"""Played games that show and save themselves. A step is a move, and a .pdf file has a page for each."""

from dataclasses import replace
from typing import cast

from ..search.record.film import Film
from .player.film import FilmPlayback
from .showing import Saveable, playback_of


class Filmed(Saveable):
    """A match, or one of its games. Its playback is a `FilmPlayback`."""


def _only_film(played: Filmed) -> Film:
    film, *others = cast(FilmPlayback, playback_of(played)).films
    if others:
        raise ValueError("this match has several games. Choose one, such as match.games[0].")
    return film


class TwoGames(Saveable):
    """Two played games, side by side on one slider."""

    def __init__(self, a: Filmed, b: Filmed, titles: tuple[str, str] | None, start: int, note: str) -> None:
        self._films, self._start, self._note = [_only_film(a), _only_film(b)], start, note
        if titles:
            self._films = [replace(film, game=str(title)) for film, title in zip(self._films, titles, strict=True)]
        playback_of(self)  # It refuses a start that is no step.

    def _make_playback(self) -> FilmPlayback:
        return FilmPlayback(self._films, together=True, note=self._note).starting_at(self._start)

    def __repr__(self) -> str:
        lines = (f"\n  {' against '.join(film.players)}: {film.ending}" for film in self._films)
        return f"<Games of {self._films[0].game}{''.join(lines)}>"
