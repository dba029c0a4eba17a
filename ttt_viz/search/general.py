"""Record a search of a *general* game: one whose values are tuples, with a utility for each player.

A row holds one number, so each tuple stands there as its index in a table.
"""

from collections.abc import Iterable
from typing import Any

from ..core.game import CHANCE, Move, Rule, State, WrappedGame, index_of
from ..core.limits import MAX_PLAYERS, LimitError
from ..core.protocol import as_utilities
from ..core.text import value_text
from .buffer import RowBuffer
from .record.numbers import UtilityTable
from .record.rows import PLAYER_NODES


class GeneralValues:
    """Translates between the tuples that the algorithm works with, and the indices of the recorder and the layers."""

    def __init__(self, game: WrappedGame, buffer: RowBuffer) -> None:
        self.game, self.buffer, self.table = game, buffer, UtilityTable()
        self.last_player = 0  # The highest index that has had a turn.

    def index(self, value: Any, state: State) -> float:
        """The index of a state's value, which must fit the players and the values so far."""
        try:
            utilities = as_utilities(value)
        except ValueError as error:
            raise ValueError(f"at the state {self.game.quoted(state)}, {error}") from None
        first = self.table[0] if self.table.entries else utilities
        if len(utilities) > MAX_PLAYERS:
            raise LimitError(f"{value_text(utilities)} is for more than the limit of {MAX_PLAYERS} players.")
        if len(utilities) != len(first):
            raise ValueError(
                f"{self.game.name} has the values {value_text(first)} and, at the state "
                f"{self.game.quoted(state)}, {value_text(utilities)}. Give each a number for every player."
            )
        if self.last_player >= len(utilities):
            raise ValueError(
                f"{self.game.name}: to_move() returned {self.last_player}, but {value_text(utilities)} has "
                f"utilities only for the players 0 to {len(utilities) - 1}. Count the players from 0."
            )
        return self.table.index(utilities)

    def subclass(self, recorded: Any) -> Any:
        """The recorded algorithm, with tuples turned into indices on the way out of `value`, and back again."""
        values = self

        class General(recorded):  # type: ignore[misc]
            def value(self, state: State) -> float:
                return values.index(super().value(state), state)

            def value_after(self, state: State, move: Move) -> Any:
                return values.table[super().value_after(state, move)]

            def moves(self, state: State) -> Iterable[Move]:
                moves: Iterable[Move] = super().moves(state)
                player = self.game.to_move(state)
                if player is not CHANCE and type(player) is not Rule:
                    values.last_player = max(values.last_player, index_of(player))
                    # A higher index is refused at the next value.
                    values.buffer.kinds[values.buffer.top - 1] = PLAYER_NODES[min(index_of(player), MAX_PLAYERS - 1)]
                return moves

        return General
