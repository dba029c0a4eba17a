"""The replay of played games. js/film.ts plays it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ...core.errors import warn_unused
from ...search.record.film import Film
from ..draw.film import FilmStills
from ..draw.scene import Scene
from ..draw.stills import Part
from .payload import board_to_json
from .playback import Playback


class FilmPlayback(Playback):
    """Games to choose from in a menu, or with `together`, games that play side by side."""

    bundle = "film"
    formats = (".html", ".gif", ".pptx", ".pdf", ".png", ".svg", ".tex")
    animated = (".gif", ".pptx", ".pdf")

    def __init__(self, films: Sequence[Film], together: bool = False, note: str = "") -> None:
        super().__init__(films[0].game, note)
        self.films, self.together = films, together
        self.in_sight = films if together else films[:1]

    def length(self) -> int:
        return max(len(film.frames) for film in self.in_sight)

    def stills(self, part: Part) -> FilmStills:
        part.require_whole_tree("a played game has no tree to choose a part of.")
        if len(self.films) > len(self.in_sight):
            raise ValueError("only a .html file holds several games. For pictures choose one, such as match.games[0].")
        warn_unused("in a picture", note=self.note)
        return FilmStills(self.in_sight, part.on_screen)

    def poster(self) -> Scene:
        return FilmStills(self.in_sight).scene(None, True)

    @cached_property
    def payloads(self) -> list[dict[str, Any]]:
        return [{"game": f.game, "players": f.players, "ending": f.ending, "frames": f.frames} for f in self.films]

    def own_settings(self) -> dict[str, Any]:
        # The games of one match share their board.
        boards = [board_to_json(film.board, film.coordinates) for film in self.in_sight]
        return {"films": self.payloads, "boards": boards}

    def height(self, on_a_phone: bool = False) -> int:
        usual, phone = (540, 760) if self.together else (480, 600)
        return (phone if on_a_phone else usual) + (40 if self.has_note() else 0)
