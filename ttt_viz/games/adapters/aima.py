"""aima-python's games, whose utility is asked for on behalf of a player."""

import inspect
from typing import Any, NamedTuple

from ...core.game import CHANCE, MAX, MIN, Move, Player, State
from .keys import frozen


def is_aima(game: Any) -> bool:
    """Whether this is an aima-python game. Its method names may match ours, but its utility() also takes a player."""
    if not all(hasattr(game, member) for member in ("actions", "result", "utility")):
        return False
    if not hasattr(game, "is_terminal"):
        return hasattr(game, "terminal_test")
    try:
        parameters = inspect.signature(game.utility).parameters.values()
    except (TypeError, ValueError):
        return False
    return sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters) == 2


class Aima:
    """MAX is whoever moves first in the game, unless its players are called "MAX" and "MIN"."""

    def __init__(self, game: Any, state: State) -> None:
        self._game, self.name = game, type(game).__name__
        if state is None and not hasattr(game, "initial"):
            raise ValueError(f"{self.name} has no initial state. Give one: tv.adapt(game, state=...).")
        self.initial = game.initial if state is None else state
        self._over = game.is_terminal if hasattr(game, "is_terminal") else game.terminal_test
        first = self._mover(getattr(game, "initial", state))
        self._max = MAX if isinstance(first, Player) else "MAX" if first == "MIN" else first
        if self._max == "X":
            self.player_names = ("X", "O")

    def _mover(self, state: State) -> Any:
        # In the fourth edition, only the state knows whose turn it is.
        return self._game.to_move(state) if hasattr(self._game, "to_move") else state.to_move

    def to_move(self, state: State) -> Player:
        mover = self._mover(state)
        return mover if isinstance(mover, Player) else MAX if mover == self._max else MIN

    def actions(self, state: State) -> Any:
        return self._game.actions(state)

    def result(self, state: State, move: Move) -> State:
        return self._game.result(state, move)

    def is_terminal(self, state: State) -> Any:
        return self._over(state)

    def utility(self, state: State, player: Any = None) -> Any:
        return self._game.utility(state, self._max if player is None else player)

    def key(self, state: State) -> Any:
        return frozen(state), self.to_move(state)


class BeforeChance(NamedTuple):
    """A state of a stochastic game in which the dice have yet to be rolled."""

    state: State


class StochasticAima(Aima):
    """Chance has a turn after every move, and before the first if the state's `chance` is None."""

    def __init__(self, game: Any, state: State) -> None:
        super().__init__(game, state)
        if getattr(self.initial, "chance", True) is None:
            self.initial = self._before_chance(self.initial)

    def _before_chance(self, state: State) -> State:
        return state if self._over(state) else BeforeChance(state)

    def to_move(self, state: State) -> Player:
        return CHANCE if isinstance(state, BeforeChance) else super().to_move(state)

    def actions(self, state: State) -> Any:
        return self._game.chances(state.state) if isinstance(state, BeforeChance) else super().actions(state)

    def result(self, state: State, move: Move) -> State:
        if isinstance(state, BeforeChance):
            return self._game.outcome(state.state, move)
        return self._before_chance(super().result(state, move))

    def is_terminal(self, state: State) -> Any:
        return not isinstance(state, BeforeChance) and self._over(state)

    def probability(self, state: State, move: Move) -> Any:
        return self._game.probability(move)
