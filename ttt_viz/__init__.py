"""Teach and learn game-tree search: record a search, then replay it step by step.

>>> import ttt_viz as tv
>>> tv.alphabeta([[3, 12, 8], [2, 4, 6], [14, 5, 2]]).value
3
"""

import sys as _sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from . import api as _api
from .api import alphabeta, deepen, expectimax, max_search, maxn, mcts, minimax, negamax, solve
from .core.board import Board, Shape
from .core.display import RENDERERS as _RENDERERS
from .core.display import spell_out as _spell_out
from .core.evaluation import Evaluation
from .core.game import CHANCE, MAX, MIN, Game, Position, after
from .core.limits import LimitError
from .games.tictactoe import TicTacToe
from .games.trees import Tree
from .version import __version__
from .view.draw.style import Style
from .view.trace import Trace

if TYPE_CHECKING:
    from . import charts, examples, exercises
    from .diagnose import check, watch
    from .exercises import grade, practice
    from .games.adapters import adapt
    from .games.connect_four import ConnectFour
    from .games.nim import Nim
    from .games.othello import Othello
    from .games.pacman import Pacman
    from .games.pegs import Pegs
    from .playing.matches import match
    from .view.comparison import compare
    from .view.loading import load
    from .view.pictures import picture
    from .view.tables import table
    from .widgets.explore import explore
    from .widgets.play import play
    from .widgets.replay import Replay

# These are imported on first use: some bring in matplotlib or ipywidgets, which take a second.
_LAZY = {
    "charts": "charts",
    "examples": "examples",
    "exercises": "exercises",
    "compare": "view.comparison",
    "check": "diagnose",
    "watch": "diagnose",
    "grade": "exercises",
    "practice": "exercises",
    "adapt": "games.adapters",
    "ConnectFour": "games.connect_four",
    "Nim": "games.nim",
    "Othello": "games.othello",
    "Pacman": "games.pacman",
    "Pegs": "games.pegs",
    "load": "view.loading",
    "match": "playing.matches",
    "picture": "view.pictures",
    "table": "view.tables",
    "explore": "widgets.explore",
    "play": "widgets.play",
    "Replay": "widgets.replay",
}

__all__ = [
    "CHANCE", "MAX", "MIN", "Board", "ConnectFour", "Evaluation", "Game", "LimitError", "Nim", "Othello", "Pacman",
    "Pegs", "Position", "Replay", "Shape", "Style", "TicTacToe", "Trace", "Tree", "__version__", "adapt", "after",
    "alphabeta", "charts", "check", "compare", "deepen", "examples", "exercises", "expectimax", "explore", "grade",
    "load", "match", "max_search", "maxn", "mcts", "minimax", "negamax", "picture", "play", "practice", "solve",
    "table", "watch",
]  # fmt: skip
# An algorithm needs no line here: one that is named in ttt_viz.algorithms is public.
__all__ += [name for name in _api.SEARCHES if name not in __all__]
globals().update(_api.SEARCHES)
_spell_out(_sys.stdout)  # Results are full of α, ≥ and −, and printing one must not fail.


def _as_html(thing: object) -> str | None:
    """The picture of a game or a solution in a notebook."""
    from .view.displays import as_html  # Drawing is slow to import.

    return as_html(thing)


_RENDERERS.append(_as_html)


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = import_module(f"{__name__}.{_LAZY[name]}")
    return module if _LAZY[name] == name else getattr(module, name)


def __dir__() -> list[str]:
    """Tab completion offers the public names, and only those."""
    return list(__all__)
