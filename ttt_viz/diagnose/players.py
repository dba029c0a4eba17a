"""What a function compares `game.to_move(state)` with.

It has to be handed the real `tv.MAX`, or `is tv.MAX` would fail. So while it runs, `==` on a player comes here.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import isroutine
from typing import Any

from ..core.game import Player
from ..core.text import brief
from .hooks import is_students
from .visits import Log, equal


class Players:
    """The game's own names for its players, and a name that the function used in vain."""

    def __init__(self, log: Log, names: dict[Player, Any]) -> None:
        self.log = log
        self.names = names  # In an aima-python game, `to_move(state) == "X"` is right.
        self._stray, self._understood = "", False

    @property
    def stray(self) -> str:
        """What it took for a player. A function that also compares players with players knows what they are."""
        return "" if self._understood else self._stray

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Listen to every comparison with a player."""

        def equals(player: Player, other: Any) -> Any:
            if self.log.busy or other is None or not is_students(sys._getframe(1).f_code.co_filename):
                return NotImplemented
            if isinstance(other, Player):
                self._understood = True
            elif self.names:
                return equal(self.names.get(player), other)
            elif not self._stray:
                self._stray = f"the function {other.__name__}" if isroutine(other) else brief(other)
            return NotImplemented

        before = vars(Player).get("__eq__")
        Player.__eq__ = equals  # type: ignore[assignment]
        try:
            yield
        finally:
            if before:
                Player.__eq__ = before  # type: ignore[method-assign]
            else:
                del Player.__eq__
