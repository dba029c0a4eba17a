"""Played games that show and save themselves."""

import os
from collections.abc import Sequence
from typing import Protocol

from ..core.files import checked_suffix, write_atomically
from ..core.warning import warn_unused
from ..search.record.film import Film
from .showing import ThemeName

FORMATS = (".html", ".gif", ".pptx", ".pdf", ".png", ".svg", ".tex")


class Filmed(Protocol):
    """A game of a match."""

    def _film(self) -> Film: ...


class Films:
    """Games to choose from, or with `together`, games to play side by side on one slider."""

    def __init__(self, films: Sequence[Film], together: bool = False, note: str = "", start: int = 0) -> None:
        self._films, self._together, self._note, self._start = films, together, note, start

    def _repr_html_(self) -> str:
        from .player.film import embedded

        return embedded(self._films, self._together, self._note, self._start)

    def save(
        self,
        file: str | os.PathLike[str],
        *,
        step: int | None = None,
        theme: ThemeName | None = None,
        width: int | None = None,
        height: int | None = None,
        transparent: bool = False,
    ) -> None:
        """Write the player (.html), every move (.gif, .pptx, .pdf), or the last position (.png, .svg, .tex).

        With `step`, it is only the position after that many moves, or a player that opens there.
        """
        from .draw.export import Paper, render
        from .draw.film import FilmStills
        from .draw.theme import theme_named
        from .player.film import page

        suffix = checked_suffix(file, FORMATS)
        paper = Paper(suffix, theme_named(theme or "light"), width, height, transparent)
        if suffix != ".html" and len(self._films) > 1 and not self._together:
            raise ValueError(f"a {suffix} file holds one game. Choose it, as in match.games[0].save({str(file)!r}).")
        stills = FilmStills(self._films if self._together else self._films[:1])
        content: str | bytes
        if suffix == ".html":
            start = self._start if step is None else stills.checked(step)
            content = page(self._films, self._together, self._note, start, paper.theme if theme else None)
        else:
            warn_unused(f"in a {suffix} file", note=self._together and self._note)
            every = step is None and suffix in (".gif", ".pptx", ".pdf")
            content = render(stills, stills.visible_steps() if every else [step], paper, True, False)
        write_atomically(file, content)

    def __repr__(self) -> str:
        lines = (f"\n  {' against '.join(film.players)}: {film.ending}" for film in self._films)
        return f"<Games of {self._films[0].game}{''.join(lines)}>"
