"""A *film* is the record of a game that was played: a frame for each move, which is enough to show it again."""

from dataclasses import dataclass
from typing import NamedTuple

from ...core.board import Board, Shape


class Frame(NamedTuple):
    """The position after a move. The first frame of a film has no move."""

    picture: str  # For a game with no board, the state as text.
    caption: str
    score: str = ""  # For a game that keeps one.
    mover: str = ""  # The name of the player who made the move.
    colour: str = "ink"  # The mover's colour, by its name in the theme.
    move: str = ""  # The move's label.
    value: str = ""  # What the mover's search made of the move, for MAX. Empty if it made no search.


@dataclass(frozen=True)
class Film:
    """One played game, from its first position to its last."""

    game: str  # The game's name.
    players: tuple[str, ...]  # Each as "X: alphabeta(depth=2)".
    ending: str  # The result, in words.
    board: Board | None
    coordinates: tuple[Shape, ...]  # The names of the board's places.
    frames: tuple[Frame, ...]
