"""easyAI's games, which are their own state and change as they are played. Our states are copies."""

from contextlib import redirect_stdout
from copy import deepcopy
from io import StringIO
from typing import Any

from ...core.game import MAX, MIN, Move, Player
from .keys import frozen


class EasyAI:
    """An easyAI game. Player 1 is MAX. easyAI scores for the side to move, so player 2's scores change sign."""

    player_names = ("player 1", "player 2")

    def __init__(self, game: Any) -> None:
        self.name = type(game).__name__
        self._turn = "current_player" if hasattr(game, "current_player") else "nplayer"  # Before easyAI 2.
        if not hasattr(game, self._turn):
            raise ValueError(f"{self.name} does not say whose turn it is. Set current_player to 1 or 2.")
        if not any(hasattr(game, method) for method in ("scoring", "win", "lose")):
            raise ValueError(f"{self.name} does not say who has won. Give it a scoring() method.")
        # Players can hold part of the position, so they are copied. Their engines and tables are not.
        engines = [getattr(player, "AI_algo", None) for player in getattr(game, "players", None) or ()]
        self._shared = {id(engine): engine for engine in engines if engine is not None}
        self.initial = deepcopy(game, dict(self._shared))
        if hasattr(game, "scoring"):
            self.evaluate = self.utility

    def to_move(self, state: Any) -> Player:
        return MAX if getattr(state, self._turn) == 1 else MIN

    def actions(self, state: Any) -> Any:
        return state.possible_moves()

    def result(self, state: Any, move: Move) -> Any:
        after = deepcopy(state, dict(self._shared))
        after.make_move(move)
        setattr(after, self._turn, 3 - getattr(after, self._turn))
        return after

    def is_terminal(self, state: Any) -> Any:
        return state.is_over()

    def utility(self, state: Any) -> Any:
        if hasattr(state, "scoring"):
            score = state.scoring()
        else:
            won, lost = (hasattr(state, end) and getattr(state, end)() for end in ("win", "lose"))
            score = 1 if won else -1 if lost else 0
        return score if self.to_move(state) is MAX else -score

    def key(self, state: Any) -> Any:
        if hasattr(state, "ttentry"):
            return frozen(state.ttentry()), self.to_move(state)
        players = [getattr(player, "__dict__", player) for player in getattr(state, "players", None) or ()]
        return frozen({**vars(state), "players": players})

    def text(self, state: Any) -> str:
        if not hasattr(state, "show"):
            return str(state)
        with redirect_stdout(StringIO()) as shown:
            state.show()
        return shown.getvalue().strip("\n")
