"""Positions as text to edit, and as code to copy."""

from collections.abc import Callable
from math import isfinite
from typing import Any, NamedTuple

from ..core.game import MAX, Game, Move, after
from ..games.connect_four import ConnectFour
from ..games.grids import rows_of
from ..games.othello import Othello
from ..games.pacman import Pacman
from ..games.pegs import Pegs
from ..games.tictactoe import TicTacToe
from ..games.trees.tree import Tree
from ..games.trees.values import parts_of


class Notation(NamedTuple):
    """How one kind of game is typed. `read` keeps whatever else the old game was given."""

    label: str
    write: Callable[[Any, tuple[Move, ...]], str]  # The game after these moves.
    read: Callable[[Any, str], Game]
    holds_moves: bool = True  # Whether the text can describe the position after any moves.


def _rows(game: Any, moves: tuple[Move, ...]) -> str:
    return "/".join(rows_of(game.picture(after(game, *moves).initial), int(game.board.width)))


def _write_othello(game: Othello, moves: tuple[Move, ...]) -> str:
    return _rows(game, moves) + (":X" if game.to_move(after(game, *moves).initial) is MAX else ":O")


def _read_othello(_game: Othello, text: str) -> Game:
    rows, _, to_move = text.partition(":")
    return Othello(rows, to_move.strip() or "X")


def _write_pegs(game: Pegs, moves: tuple[Move, ...]) -> str:
    return " ".join(str(hole) for hole, mark in enumerate(game.picture(after(game, *moves).initial), 1) if mark == "o")


def _read_pegs(_game: Pegs, text: str) -> Game:
    holes: list[Any] = [int(word) if word.isdecimal() else word for word in text.replace(",", " ").split()]
    return Pegs(pegs=holes)


def _read_maze(game: Pacman, text: str) -> Game:
    return Pacman(text, ghosts=game.ghosts)


def text_of(tree: Tree, _moves: tuple[Move, ...] = ()) -> str:
    """Nested lists if they say it all, or else an outline."""
    lists = str(tree.to_list())
    try:
        if retyped(tree, lists) == tree:
            return lists
    except ValueError:
        pass
    return tree.to_outline().rstrip()


def retyped(tree: Tree, text: str) -> Tree:
    """Another tree with the same first mover, players and rules."""
    return Tree(text, tree._root, players=tree._players, rules=tree._own_rules)


NOTATIONS: dict[type, Notation] = {
    TicTacToe: Notation("Position", _rows, lambda game, text: TicTacToe(text, early_draw=game.early_draw)),
    Othello: Notation("Position", _write_othello, _read_othello),
    ConnectFour: Notation(
        "Columns played",
        lambda game, moves: game.played + "".join(map(str, moves)),
        lambda game, text: ConnectFour(text, columns=game.columns, rows=game.rows),
    ),
    Pegs: Notation("Holes with pegs", _write_pegs, _read_pegs),
    Pacman: Notation("Maze", lambda game, _: game.layout, _read_maze, holds_moves=False),
    Tree: Notation("Tree", text_of, retyped),
}


def position_of(game: Any, moves: tuple[Move, ...]) -> tuple[Any, str]:
    """The game after the moves, and an expression for it. A game that is not ours is called `game`."""
    notation = NOTATIONS.get(type(game))
    if moves and notation and notation.holds_moves:
        game, moves = notation.read(game, notation.write(game, moves)), ()
    code = _tree_code(game) if type(game) is Tree else f"tv.{game!r}" if notation else "game"
    return after(game, *moves), f"tv.after({code}, {', '.join(map(repr, moves))})" if moves else code


def _is_finite(tree: Tree) -> bool:
    """Whether every value is a finite number. Python has no literal for the others, so they are written as text."""
    return not tree._unknowns and all(isfinite(part or 0) for _, node in tree.walk() for part in parts_of(node.value))


def _tree_code(tree: Tree) -> str:
    text = text_of(tree)
    spec = text if text == str(tree.to_list()) and _is_finite(tree) else repr(text)
    rules = ", ".join(f"{name!r}: {function_name(function, name)}" for name, function in tree._own_rules.items())
    options = {
        f"root={tree._root!r}": tree._root != "max",
        f"players={tree._players}": tree._players,
        f"rules={{{rules}}}": rules,
    }
    given = [option for option, applies in options.items() if applies]
    return f"tv.Tree({', '.join([spec, *given])})" if given else spec


def function_name(function: Any, otherwise: str) -> str:
    """What to call a function in a line of code."""
    name: str = getattr(function, "__name__", "")
    return name if name.isidentifier() else otherwise
