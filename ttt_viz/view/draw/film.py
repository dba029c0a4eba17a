"""Still pictures of played games: the board, the score, and the latest moves with their values."""

from collections.abc import Sequence
from dataclasses import replace

from ...core.board import Shape
from ...search.record.film import Film
from ...search.record.snapshot import checked_step
from .layout import MARGIN
from .position import board_scene, legible_size
from .scene import Scene, paragraph, side_by_side, stacked
from .sentences import FILM_COLUMNS
from .symbols import LEAST_WRITING, fitted, text_width

SIZE = 20
LINE = 1.45 * SIZE
LISTED = 9  # Moves.


class FilmStills:
    """One film, or two side by side. The shorter stays on its last frame."""

    def __init__(self, films: Sequence[Film], on_screen: bool = False) -> None:
        """`on_screen` is as for a `Part`: with no caption, there is then only the position."""
        self.on_screen = on_screen
        self.films, self.length = films, max(len(film.frames) for film in films)

    def visible_steps(self) -> range:
        """Every move changes the picture."""
        return range(self.length)

    def scene(self, step: int | None, captioned: bool) -> Scene:
        """The position after this many moves."""
        at = checked_step(-1 if step is None else step, self.length)
        scenes = [self._scene(film, min(at, len(film.frames) - 1), captioned) for film in self.films]
        return side_by_side([replace(scene, height=max(each.height for each in scenes)) for scene in scenes])

    def _scene(self, film: Film, at: int, captioned: bool) -> Scene:
        """One game after `at` moves: its heading, the position beside the moves, and the caption."""
        frame, scene = film.frames[at], _position(film, at)
        if captioned or not self.on_screen:
            moves = _moves(film, at)
            shapes = [shape.placed(MARGIN, 0) for shape in scene.shapes]
            shapes += (shape.placed(scene.width + 3 * MARGIN, 0) for shape in moves.shapes)
            width = scene.width + moves.width + 4 * MARGIN
            scene = stacked(_heading(film, width), Scene(width, max(scene.height, moves.height) + MARGIN, shapes))
        if captioned:
            scene = stacked(scene, paragraph(frame.caption, scene.width, SIZE, least_lines=3))
        return replace(scene, description=f"{film.game}. {frame.caption}", captions=(frame.caption,))


def _heading(film: Film, width: float) -> Scene:
    scene = Scene(width, 2 * SIZE, [Shape.label(MARGIN, 1.2 * SIZE, film.game, 1.1 * SIZE, anchor="start", bold=True)])
    players = paragraph(" · ".join(film.players), width, 0.8 * SIZE, least_lines=1)
    return stacked(scene, replace(players, shapes=[replace(shape, fill="muted") for shape in players.shapes]))


def _position(film: Film, at: int) -> Scene:
    if film.board:
        now, before = film.frames[at].picture, film.frames[max(0, at - 1)].picture
        return board_scene(film.board, now, film.coordinates, legible_size(film.board, film.coordinates), before)
    # Each character is set by itself, which keeps the columns of a board that is drawn in text.
    texts = [frame.picture.splitlines() for frame in film.frames]
    columns, rows = max((len(line) for text in texts for line in text), default=0), max(map(len, texts))
    size = max(0.8 * SIZE, min(1.5 * SIZE, 600 / max(1, columns), 400 / max(1, rows)))
    shapes = [
        Shape.label((x + 0.5) * 0.7 * size, (y + 0.5) * 1.3 * size, character, size)
        for y, line in enumerate(texts[at])
        for x, character in enumerate(line)
        if character != " "
    ]
    return Scene(columns * 0.7 * size, rows * 1.3 * size, shapes)


def _moves(film: Film, at: int) -> Scene:
    """The score, and under it a table of the latest moves."""
    rows = [FILM_COLUMNS, *((str(n), f.mover, f.move, f.value) for n, f in enumerate(film.frames[1:], 1))]
    if not any(frame.value for frame in film.frames):
        rows = [(*row[:3], "") for row in rows]
    widths = [max(text_width(row[column], SIZE) for row in rows) + 0.7 * SIZE for column in range(4)]
    longest_score = max(text_width(frame.score, LEAST_WRITING) for frame in film.frames)
    width, score = max(sum(widths), 13 * SIZE, longest_score), film.frames[at].score
    shapes = [Shape.label(0, LINE / 2, score, fitted(score, width, SIZE), anchor="start", bold=True)]
    for line, n in enumerate([0, *range(max(1, at - LISTED + 1), at + 1)], 1):
        y = (line + 0.5) * LINE
        if n == at > 0:
            shapes.append(Shape.rect(-6, y - LINE / 2, width, LINE, "current_soft", radius=5))
        colours = ("muted", film.frames[n].colour, "ink", "ink") if n else ("muted",) * 4
        shapes += (
            Shape.label(sum(widths[:column]), y, text, SIZE, colour, "start")
            for column, (text, colour) in enumerate(zip(rows[n], colours, strict=True))
        )
    return Scene(
        width,
        (min(LISTED, len(rows) - 1) + 2) * LINE,
        [shape for shape in shapes if shape.text or shape.form != "text"],
    )
