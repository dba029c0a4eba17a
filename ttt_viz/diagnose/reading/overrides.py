"""What a student may say about their code, to overrule how it is read."""

from dataclasses import dataclass
from typing import Any

from ...core.text import brief

Part = int | str  # A part of a result, by its index from 0 or by its name.


class Unreadable(ValueError):
    """The run holds no search that could be drawn truly."""


@dataclass(frozen=True)
class Overrides:
    """The arguments of `watch` and `check` that have these names. None leaves a thing to be worked out."""

    position: str | None = None
    value: Part | None = None
    move: Part | tuple[Part, ...] | None = None
    window_names: tuple[str, str] | None = None

    def __post_init__(self) -> None:
        if self.position is not None and not isinstance(self.position, str):
            raise ValueError(f'position must be the name of a variable, such as "board", not {brief(self.position)}.')
        if self.value is not None and not _is_part(self.value):
            raise ValueError(f'value must be a part of the result, such as 0 or "score", not {brief(self.value)}.')
        if self.move is not None and not (self.move_parts and all(map(_is_part, self.move_parts))):
            raise ValueError(f'move must be a part of the result, such as 1, "move" or (0, 1), not {brief(self.move)}.')
        if self.value is not None and self.value in self.move_parts:
            raise ValueError(f"value and move cannot both be part {self.value!r} of the result.")
        names = self.window_names
        if names is not None and not (isinstance(names, tuple | list) and [*map(type, names)] == [str, str]):
            raise ValueError(f'window_names must be two names, such as ("lo", "hi"), not {brief(names)}.')

    def given(self) -> dict[str, bool]:
        """Each option's name, and whether it was given."""
        return {name: value is not None for name, value in vars(self).items()}

    @property
    def move_parts(self) -> tuple[Part, ...]:
        """The parts that make up the move. A row and a column may be two."""
        if isinstance(self.move, tuple | list):
            return tuple(self.move)
        return () if self.move is None else (self.move,)


def _is_part(thing: Any) -> bool:
    return type(thing) in (int, str)


def column_of(part: Part, names: tuple[str, ...]) -> int | None:
    """The index of a part in a result whose parts have these names, or None if it has no such part."""
    if isinstance(part, str):
        return names.index(part) if part in names else None
    return part % len(names) if -len(names) <= part < len(names) else None
