"""Endgame databases: a layer around an algorithm's `value` that looks states up."""

from collections.abc import Callable
from math import inf

from ..algorithms.description import Description
from ..core.game import Game, State, name_of
from ..core.protocol import checked_value
from .buffer import RowBuffer
from .options import Endgame
from .record.rows import SOLVED
from .recorder import Value

Lookup = Callable[[State], float | None]


def lookup_in(endgame: Endgame, game: Game, algorithm: Description) -> Lookup:
    """The database's `lookup`. What `solve` returned refuses to give a value that is not true of this search."""
    _require_same_board(game, getattr(endgame, "game", game))
    checked: Callable[[Game, Description], Lookup] | None = getattr(endgame, "_lookup_for", None)
    return checked(game, algorithm) if checked else endgame.lookup


def _require_same_board(game: Game, solved: Game) -> None:
    """The states of two games can look alike, and a database would then answer for the wrong one."""
    if name_of(game) != name_of(solved) or getattr(game, "board", None) != getattr(solved, "board", None):
        raise ValueError(
            f"the endgame database is for another game or board ({name_of(solved)}). "
            "Pass what tv.solve() returns for this one."
        )


def with_endgame(value: Value, game: Game, buffer: RowBuffer, lookup: Lookup) -> Value:
    """The layer. The root is searched all the same, to find a move."""

    def layer(state: State, alpha: float = -inf, beta: float = inf) -> float:
        if buffer.ply and not game.is_terminal(state) and (v := lookup(state)) is not None:
            return buffer.answered(SOLVED, checked_value(v, "lookup()", game, state))
        return value(state, alpha, beta)

    return layer
