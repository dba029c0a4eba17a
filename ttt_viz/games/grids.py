"""What the games on squares share: typed positions, rows of a picture, and straight lines."""

from ..core.text import brief

GridPoint = tuple[int, int]  # (x, y), counted from 0 at the top left.


def typed_rows(position: str, example: str) -> list[str]:
    """The rows of a position, in capitals and without spaces. Slashes or line breaks divide them.

    `example` is a sentence that shows how to write a position, for the error.
    """
    if not isinstance(position, str):
        raise ValueError(f"a position is a string, not {brief(position)}. {example}")
    return ["".join(row.split()) for row in position.upper().replace("/", "\n").splitlines() if row.strip()]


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
