"""The games by name, as on the command line: `othello`, or with a position, `tictactoe:X.O/.X./...`."""

from collections.abc import Callable

from ..core.game import Game
from .connect_four import ConnectFour
from .othello import Othello
from .pacman import Pacman
from .pegs import Pegs
from .tictactoe import TicTacToe


def _othello(setup: str) -> Game:
    """Othello from a size or from rows, followed by ':O' if White is to move."""
    rows, _, to_move = setup.partition(":")
    return Othello(size=int(rows)) if rows.isdecimal() else Othello(rows or None, to_move or "X")


def _pegs(setup: str) -> Game:
    if setup and not setup.isdecimal():
        raise ValueError(f"after 'pegs:' comes the empty hole, 1 to 15, not {setup!r}.")
    return Pegs(int(setup or 1))


GAMES: dict[str, Callable[[str], Game]] = {
    "tictactoe": lambda setup: TicTacToe(setup or "." * 9),
    "othello": _othello,
    "connect4": ConnectFour,
    "pegs": _pegs,
    "pacman": lambda setup: Pacman(setup) if setup else Pacman(),
}
_OTHER_NAMES = {"ttt": "tictactoe", "connectfour": "connect4", "reversi": "othello"}


def game_named(text: str) -> Game | None:
    """The game that `text` names, or None if it names none."""
    name, _, setup = text.partition(":")
    name = name.lower().replace("-", "").replace("_", "")
    make = GAMES.get(_OTHER_NAMES.get(name, name))
    return make(setup) if make else None
