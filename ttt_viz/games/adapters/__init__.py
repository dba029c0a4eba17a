"""Adapt the games of other libraries. Each is recognised by its attributes, so no library is imported."""

from typing import Any

from ...core.game import Game, State
from ...core.protocol import missing_members
from ...core.text import brief
from .aima import Aima, AimaGrid, StochasticAima, is_aima
from .cs50 import CS50, FUNCTIONS, CS50Grid
from .cs188 import CS188, CS188Maze
from .easyai import EasyAI
from .openspiel import OpenSpiel
from .python_chess import Chess

__all__ = ["adapt"]


def adapt(game: Any, *, state: State = None) -> Game:
    """A game for the searches, from a game of another library. The original is never changed.

    `game` is an aima-python game, an easyAI game, an OpenSpiel game or state, a python-chess board,
    a CS50-style module or a CS188 GameState. For aima-python and CS50, `state` is where to start.
    """

    def has(*members: str) -> bool:
        return all(hasattr(game, member) for member in members)

    if isinstance(game, type):
        raise ValueError(f"{game.__name__} is a class. Call it to get a game: {game.__name__}().")
    if is_aima(game):
        if has("chances", "outcome", "probability"):
            return StochasticAima(game, state)
        return AimaGrid(game, state) if AimaGrid.suits(game) else Aima(game, state)
    if has(*FUNCTIONS):
        return CS50Grid(game, state) if CS50Grid.suits(game) else CS50(game, state)
    if state is not None:
        raise ValueError("state= is for aima-python games and CS50 modules. Pass the position itself.")
    if not (missing := missing_members(game)):
        ours: Game = game
        return ours
    if has("possible_moves", "make_move", "is_over"):
        return EasyAI(game)
    if has("new_initial_state", "get_type"):
        return OpenSpiel(game, None)
    if has("get_game", "legal_actions", "child"):
        return OpenSpiel(game.get_game(), game)
    if has("legal_moves", "push", "piece_at", "outcome"):
        return Chess(game)
    if has("getLegalActions", "getNumAgents", "isWin", "isLose", "getScore"):
        has_maze = has("getWalls", "getFood", "getPacmanPosition", "getGhostPositions")
        return CS188Maze(game) if has_maze else CS188(game)
    raise ValueError(
        f"{brief(game)} is not a game: it has no {', '.join(missing)}. Add what is missing, or pass a game "
        "of aima-python, easyAI, OpenSpiel, python-chess, CS50 or CS188."
    )
