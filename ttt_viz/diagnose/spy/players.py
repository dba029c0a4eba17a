"""What a function compares `game.to_move(state)` with.

The function must get the real `tv.MAX`, or `is tv.MAX` would fail. So `Player.__eq__` is patched while it runs.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from inspect import isroutine
from typing import Any

from ...core.game import Player
from ...core.text import brief
from ..calls.frames import is_ours_or_pythons
from ..calls.results import equal
from .visits import Visits


class Players:
    """Notes what the function compares a player with, other than a player or the game's own name for one."""

    def __init__(self, visits: Visits) -> None:
        self.visits = visits
        self._stray, self._met_a_player = "", False

    @property
    def stray(self) -> str:
        """What the function wrongly compared a player with. Empty if it also compared a player with a real one."""
        return "" if self._met_a_player else self._stray

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Intercept every `==` on a player."""

        def equals(player: Player, other: Any) -> Any:
            if self.visits.busy or other is None or is_ours_or_pythons(sys._getframe(1).f_code.co_filename):
                return NotImplemented
            if isinstance(other, Player):
                self._met_a_player = True
            elif self.visits.player_names:  # In an aima-python game, `to_move(state) == "X"` is right.
                return equal(self.visits.player_names.get(player), other)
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
