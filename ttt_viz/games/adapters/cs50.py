"""A module in the style of CS50 AI: the game is six plain functions."""

from copy import deepcopy
from typing import Any

from ...core.display import ShowsItself
from ...core.game import MAX, MIN, Move, Player, State
from ..grids import grid_text
from ..tictactoe import TicTacToe
from .keys import frozen

FUNCTIONS = ("initial_state", "player", "actions", "result", "terminal", "utility")


class CS50(ShowsItself):
    """A CS50 module as a game. MAX is X, whom its utility() scores for, or without an X whoever moves first."""

    def __init__(self, module: Any, state: State) -> None:
        self.module, self.name = module, getattr(module, "__name__", type(module).__name__)
        self.initial = deepcopy(module.initial_state() if state is None else state)
        self._max = module.X if hasattr(module, "X") else module.player(module.initial_state())
        if self._max == "X":
            self.player_names = ("X", "O")

    def to_move(self, state: State) -> Player:
        return MAX if self.module.player(state) == self._max else MIN

    def actions(self, state: State) -> Any:
        return self.module.actions(state)

    def result(self, state: State, move: Move) -> State:
        return self.module.result(state, move)

    def is_terminal(self, state: State) -> Any:
        return self.module.terminal(state)

    def utility(self, state: State) -> Any:
        return self.module.utility(state)

    def key(self, state: State) -> Any:
        return frozen(state)


class CS50Grid(CS50):
    """The course's own board, three rows of three, which gets the picture of tic-tac-toe."""

    board = TicTacToe.board

    @staticmethod
    def suits(module: Any) -> bool:
        """Whether the module's game starts from the course's empty board."""
        return frozen(module.initial_state()) == ((None,) * 3,) * 3 and getattr(module, "X", "X") == "X"

    def picture(self, state: State) -> str:
        return "".join(cell if cell in ("X", "O") else "." for row in state for cell in row)

    def text(self, state: State) -> str:
        return grid_text(self.picture(state), 3)

    def utility_range(self, state: State) -> tuple[int, int]:
        return -1, 1

    def move_place(self, state: State, move: tuple[int, int]) -> int:
        return 3 * move[0] + move[1]
