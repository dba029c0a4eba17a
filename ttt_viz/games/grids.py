"""What the games on squares share: typed positions, rows of a picture, and straight lines."""

from typing import Any

from ..core.errors import InputError, Option
from ..core.game import MAX, MIN, Player
from ..core.text import brief

GridPoint = tuple[int, int]  # (x, y), counted from 0 at the top left.


def typed_rows(position: str, example: str) -> list[str]:
    """The rows of a position, in capitals and without spaces. Slashes or line breaks divide them.

    `example` is a sentence that shows how to write a position, for the error.
    """
    if not isinstance(position, str):
        raise ValueError(f"a position is a string, not {brief(position)}. {example}")
    return ["".join(row.split()) for row in position.upper().replace("/", "\n").splitlines() if row.strip()]


def split_turn(position: Any, to_move: Any, names: tuple[str, str]) -> tuple[Any, Player | None]:
    """A position less the ":X" or ":O" at its end, and who is to move, if that ending or `to_move` says so.

    `names` are what the game calls X and O. They may be written too.
    """
    mover = None if to_move is None else _player_named(to_move, names)
    if not isinstance(position, str) or ":" not in position:
        return position, mover
    rows, _, ending = position.partition(":")
    written = _player_named(ending, names)
    if mover not in (None, written):
        raise InputError(f"the position ends in :{ending}, but to_move is {brief(to_move)}.", Option("to_move", "omit"))
    return rows, written


def _player_named(name: Any, names: tuple[str, str]) -> Player:
    word = str(name).strip().upper()
    if word in ("X", "MAX", names[0].upper()):
        return MAX
    if word in ("O", "MIN", names[1].upper()):
        return MIN
    raise ValueError(f"the player to move must be the letter 'X' or 'O', not {brief(name)}.")


def rows_of(picture: str, columns: int) -> list[str]:
    """A picture, row by row."""
    return [picture[start : start + columns] for start in range(0, len(picture), columns)]


def grid_text(picture: str, columns: int) -> str:
    """A picture as lines of text, with a space between the squares."""
    return "\n".join(" ".join(row) for row in rows_of(picture, columns))


def ray(start: GridPoint, step: GridPoint, columns: int, rows: int) -> list[GridPoint]:
    """The squares from `start` to the edge of the board, `step` at a time."""
    points = ((start[0] + n * step[0], start[1] + n * step[1]) for n in range(max(columns, rows)))
    return [(x, y) for x, y in points if 0 <= x < columns and 0 <= y < rows]
