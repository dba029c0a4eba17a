"""A built-in game's position as text that `explore` lets the user edit, and as code for the user to copy."""

from collections.abc import Callable
from math import isfinite
from typing import Any, NamedTuple

from ..core.game import MAX, Game, Move, after
from ..games.connect_four import ConnectFour
from ..games.grids import rows_of
from ..games.named import read_nim
from ..games.nim import Nim
from ..games.othello import Othello
from ..games.pacman import Pacman
from ..games.pegs import Pegs
from ..games.tictactoe import TicTacToe
from ..games.trees import Tree, player_count, root_option, rules_of, unknowns_of
from ..games.trees.forms import read_like, text_of
from ..games.trees.values import parts_of


class Notation(NamedTuple):
    """How the positions of one kind of game are typed."""

    label: str  # Of the text box.
    write: Callable[[Any, tuple[Move, ...]], str]  # From a game and some moves, the text of the position after them.
    read: Callable[[Any, str], Game]  # From a game and a text, a game with the same settings and that position.
    holds_moves: bool = True  # Whether the text can describe the position after any moves.


def _write_othello(game: Othello, moves: tuple[Move, ...]) -> str:
    state = after(game, *moves).initial
    rows = "/".join(rows_of(game.picture(state), game.size))
    return f"{rows}:{'X' if game.to_move(state) is MAX else 'O'}"


def _write_nim(game: Nim, _moves: tuple[Move, ...]) -> str:
    words = [str(size) for size in game.initial.heaps]
    if game.misere:
        words.append("misere")
    if game.take:
        words.append(f"take={','.join(map(str, game.take))}")
    return " ".join(words)


def _write_pegs(game: Pegs, moves: tuple[Move, ...]) -> str:
    picture = game.picture(after(game, *moves).initial)
    return " ".join(str(hole) for hole, mark in enumerate(picture, 1) if mark == "o")


def _read_pegs(_game: Pegs, text: str) -> Game:
    holes: list[Any] = [int(word) if word.isdecimal() else word for word in text.replace(",", " ").split()]
    return Pegs(pegs=holes)


def _read_maze(game: Pacman, text: str) -> Game:
    return Pacman(text, ghosts=game.ghosts)


NOTATIONS: dict[type, Notation] = {
    TicTacToe: Notation(
        "Position",
        lambda game, moves: game.position(after(game, *moves).initial),
        lambda game, text: TicTacToe(text, early_draw=game.early_draw),
    ),
    Othello: Notation("Position", _write_othello, lambda _, text: Othello(text)),
    Nim: Notation("Heaps", _write_nim, lambda _, text: read_nim(text), holds_moves=False),
    ConnectFour: Notation(
        "Columns played",
        lambda game, moves: game.played + "".join(map(str, moves)),
        lambda game, text: ConnectFour(text, columns=game.columns, rows=game.rows),
    ),
    Pegs: Notation("Holes with pegs", _write_pegs, _read_pegs),
    Pacman: Notation("Maze", lambda game, _: game.layout, _read_maze, holds_moves=False),
    Tree: Notation("Tree", lambda tree, _: text_of(tree), read_like),
}


def game_after(game: Any, moves: tuple[Move, ...]) -> Any:
    """The game, started after these moves. It is a game of the same class if its notation can describe that."""
    notation = NOTATIONS.get(type(game))
    if moves and notation and notation.holds_moves:
        return notation.read(game, notation.write(game, moves))
    return after(game, *moves)


def code_for(game: Any, moves: tuple[Move, ...]) -> str:
    """A Python expression for `game_after(game, moves)`. In it, a game that is not ours is called `game`."""
    notation = NOTATIONS.get(type(game))
    if type(game) is Tree:
        return _tree_code(game)
    if notation and notation.holds_moves:
        return f"tv.{game_after(game, moves)!r}"
    code = f"tv.{game!r}" if notation else "game"
    return f"tv.after({code}, {', '.join(map(repr, moves))})" if moves else code


def _tree_code(tree: Tree) -> str:
    text = text_of(tree)
    # Python has no literal for an unknown or for infinity, so a tree that has one is passed as a string.
    numbers = (part or 0 for _, node in tree.walk() for part in parts_of(node.value))
    is_literal = text == str(tree.to_list()) and not unknowns_of(tree) and all(map(isfinite, numbers))
    arguments = [text if is_literal else repr(text)]
    if root_option(tree) != "max":
        arguments.append(f"root={root_option(tree)!r}")
    if player_count(tree):
        arguments.append(f"players={player_count(tree)}")
    if rules_of(tree):
        rules = (f"{name!r}: {function_name(function, name)}" for name, function in rules_of(tree).items())
        arguments.append(f"rules={{{', '.join(rules)}}}")
    return arguments[0] if len(arguments) == 1 else f"tv.Tree({', '.join(arguments)})"


def function_name(function: Any, otherwise: str) -> str:
    """What to call a function in a line of code: its own name, or for a lambda, `otherwise`."""
    name: str = getattr(function, "__name__", "")
    return name if name.isidentifier() else otherwise
