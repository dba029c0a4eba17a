"""aima-python's games, whose utility is asked for on behalf of a player."""

import inspect
from dataclasses import dataclass
from typing import Any

from ...core.board import Board, Shape
from ...core.display import ShowsItself
from ...core.game import CHANCE, MAX, MIN, Move, Player, State
from ..grids import grid_text
from ..tictactoe import TicTacToe
from .keys import frozen

MAX_SIDE = 19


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
    """An aima-python game. MAX is whoever moves first in it, unless its players are called "MAX" and "MIN"."""

    def __init__(self, game: Any, state: State) -> None:
        self._game, self.name = game, type(game).__name__
        if state is None and not hasattr(game, "initial"):
            raise ValueError(f"{self.name} has no initial state. Give one: tv.adapt(game, state=...).")
        self.initial = game.initial if state is None else state
        self._over = game.is_terminal if hasattr(game, "is_terminal") else game.terminal_test
        first = self.mover(getattr(game, "initial", state))
        self._max = MAX if isinstance(first, Player) else "MAX" if first == "MIN" else first
        if self._max == "X":
            self.player_names = ("X", "O")

    @property
    def aima_game(self) -> Any:
        """The game that was adapted."""
        return self._game

    def mover(self, state: State) -> Any:
        """Who is to move, by the aima-python game's own name for them. In the fourth edition only the state knows."""
        return self._game.to_move(state) if hasattr(self._game, "to_move") else state.to_move

    def to_move(self, state: State) -> Player:
        mover = self.mover(state)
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


class AimaGrid(Aima, ShowsItself):
    """The book's k in a row, laid out as display() in the book's repository does it."""

    def __init__(self, game: Any, state: State) -> None:
        super().__init__(game, state)
        self._columns, self._squares = _squares_of(game)
        pieces = {**TicTacToe.board.pieces, "?": (Shape.label(0, 0, "?", 0.7),)}
        self.board = Board.grid(self._columns, len(self._squares) // self._columns, pieces)

    @staticmethod
    def suits(game: Any) -> bool:
        """Whether the game has a grid of squares, and its first move puts an X on one."""
        _, squares = _squares_of(game)
        if not squares:
            return False
        move = next(iter(game.actions(game.initial)), None)
        return move in squares and _marks_in(game.result(game.initial, move)) == {move: "X"}

    def picture(self, state: State) -> str:
        marks = _marks_in(state)
        cells = (marks.get(square, ".") for square in self._squares)
        return "".join(cell if cell in ("X", "O", ".") else "?" for cell in cells)

    def text(self, state: State) -> str:
        return grid_text(self.picture(state), self._columns)

    def move_label(self, move: Move) -> str:
        return ",".join(map(str, move)) if isinstance(move, tuple) else str(move)

    def move_place(self, state: State, move: Move) -> int:
        return self._squares.index(move)


def _squares_of(game: Any) -> tuple[int, list[tuple[int, int]]]:
    """How many columns there are, and the squares in reading order. The two editions number them differently."""
    start = getattr(game, "initial", None)
    third_edition = getattr(game, "h", None), getattr(game, "v", None)
    fourth_edition = getattr(start, "height", None), getattr(start, "width", None)
    rows, columns = third_edition if hasattr(start, "board") else fourth_edition
    if not all(type(side) is int and 1 < side <= MAX_SIDE for side in (rows, columns)):
        return 0, []
    assert rows and columns
    cells = [(row, column) for row in range(rows) for column in range(columns)]
    return columns, [(r + 1, c + 1) if hasattr(start, "board") else (c, r) for r, c in cells]


def _marks_in(state: State) -> dict[Any, Any]:
    board = getattr(state, "board", state)
    return dict(board) if isinstance(board, dict) else {}


@dataclass(frozen=True)
class BeforeChance:
    """A state of a stochastic game in which the dice have yet to be rolled. Users' functions get the state itself."""

    state: State

    def __getattr__(self, name: str) -> Any:
        if name == "state" or name.startswith("__"):  # copy and pickle look up attributes before __init__ has run.
            raise AttributeError(name)
        return getattr(self.state, name)

    def __repr__(self) -> str:
        return repr(self.state)


class StochasticAima(Aima):
    """An aima-python game with dice. Chance moves after each player, and at the start if `state.chance` is None."""

    def __init__(self, game: Any, state: State) -> None:
        super().__init__(game, state)
        if getattr(self.initial, "chance", True) is None:
            self.initial = self._before_chance(self.initial)

    def _before_chance(self, state: State) -> State:
        return state if self._over(state) else BeforeChance(state)

    def _unwrapped(self, state: State) -> State:
        """The state as the user's game has it. `WrappedGame` looks for this method."""
        return state.state if isinstance(state, BeforeChance) else state

    def utility(self, state: State, player: Any = None) -> Any:
        return super().utility(self._unwrapped(state), player)

    def key(self, state: State) -> Any:
        return frozen(self._unwrapped(state)), self.to_move(state)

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
