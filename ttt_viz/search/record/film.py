"""A game that was played, as all that is needed to show it again."""

from dataclasses import dataclass
from typing import NamedTuple

from ...core.board import Board, Shape


class Frame(NamedTuple):
    """The position after a move. The first frame of a film has no move."""

    picture: str  # For a game with no board, the state as text.
    caption: str
    score: str = ""
    mover: str = ""
    colour: str = "ink"  # The mover's.
    move: str = ""
    value: str = ""  # What the mover's search made of the move, for MAX. Empty if it made no search.


@dataclass(frozen=True)
class Film:
    """One game."""

    game: str
    players: tuple[str, ...]  # Each as "X: alphabeta(depth=2)".
    ending: str
    board: Board | None
    coordinates: tuple[Shape, ...]
    frames: tuple[Frame, ...]
