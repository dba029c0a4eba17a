"""The games by name, as on the command line: `othello`, or with a position, `tictactoe:X.O/.X./...`."""

import re
from collections.abc import Callable

from ..core.game import Game
from ..core.text import brief
from .connect_four import ConnectFour
from .nim import Nim
from .othello import Othello
from .pacman import Pacman
from .pegs import Pegs
from .tictactoe import TicTacToe


def _tictactoe(setup: str) -> Game:
    """Tic-tac-toe from rows or from an empty board, followed by ':O' if O is to move."""
    if setup.upper() in ("", "X", "O", ":X", ":O"):
        return TicTacToe(to_move=setup[-1:] or None)
    return TicTacToe(setup)


def _othello(setup: str) -> Game:
    """Othello from a size or from rows, followed by ':O' if White is to move."""
    rows, _, to_move = setup.partition(":")
    if rows.isdecimal():
        return Othello(to_move=to_move or None, size=int(rows))
    return Othello(rows or None, to_move or None)


def _connect_four(setup: str) -> Game:
    """Connect Four from the columns played, or from a size in columns and rows: "5x4"."""
    if size := re.fullmatch(r"([0-9])x([0-9])", setup):
        return ConnectFour(columns=int(size[1]), rows=int(size[2]))
    return ConnectFour(setup)


def read_nim(setup: str) -> Nim:
    """Nim from its heaps and options, with any punctuation: "3,4,5", "1 3 5 7 misere" or "21:take=1-3"."""
    text, misere = re.subn(r"\bmis[eè]re\b(?: *= *true)?", " ", setup.lower())
    heaps, has_takes, takes = re.sub(r"[,:;/=()\[\]]", " ", text).replace("takes", "take").partition("take")
    heaps = re.sub(r"(?<=\d)-(?=\d)", " ", heaps)  # Books write 3-4-5.

    def number(word: str) -> int:
        if not re.fullmatch(r"-?[0-9]{1,9}", word):
            raise ValueError(f"cannot read {brief(word)}. Write the heaps and any options like 3,4,5:misere:take=1-3.")
        return int(word)

    allowed: list[int] = []
    for word in takes.split():
        if span := re.fullmatch(r"([0-9]{1,3})(?:-|\.\.)([0-9]{1,3})", word):
            allowed += range(int(span[1]), int(span[2]) + 1)
        else:
            allowed.append(number(word))
    return Nim(*map(number, heaps.split()), misere=bool(misere), take=allowed if has_takes else None)


def _pegs(setup: str) -> Game:
    if setup and not setup.isdecimal():
        raise ValueError(f"after 'pegs:' comes the empty hole, 1 to 15, not {setup!r}.")
    return Pegs(int(setup or 1))


GAMES: dict[str, Callable[[str], Game]] = {
    "tictactoe": _tictactoe,
    "othello": _othello,
    "connect4": _connect_four,
    "nim": read_nim,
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
