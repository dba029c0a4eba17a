"""The page for students: search a tree, practise on it, play a game, and have their own code watched and checked."""

from collections.abc import Iterable
from typing import Any

from ... import examples
from ...algorithms import ALGORITHMS, DEFAULT, names
from ...api import SEARCHES
from ...diagnose.checking import checkable
from ...exercises.inputs import can_be_asked
from ...games.tictactoe import TicTacToe
from ...view.player.page import image, preview_of
from ...view.showing import playback_of
from ...widgets.menus import NOTATION_CHOICES
from .. import licences
from .frames import live_frame

# The games to play, by their names in games/named.py. A student's game is stored under that name.
GAMES = {
    "tictactoe": "Tic-tac-toe",
    "nim": "Nim: 3, 4, 5",
    "nim:1,2,2": "Nim: 1, 2, 2",
    "nim:1,3,5,7:misere": "Misère Nim: 1, 3, 5, 7",
    "nim:21:misere:take=1-3": "Misère Nim: 21, take 1 to 3",
    "othello:4": "Othello, 4 × 4",
    "othello:6": "Othello, 6 × 6",
    "othello": "Othello, 8 × 8",
    "connect4:4x4": "Connect Four, 4 × 4",
    "connect4:5x4": "Connect Four, 5 × 4",
    "connect4": "Connect Four, 7 × 6",
    "pegs": "Pegs",
    "pacman": "Pacman",
}

PROGRAM = """\
# Paste your search, or its log, over this one.
# It has a mistake.
from math import inf

TREE = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def search(node, alpha, beta, maximising):
    if not isinstance(node, list):
        return node
    best = -inf if maximising else inf
    for child in node:
        value = search(child, alpha, beta, not maximising)
        if maximising:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = max(best, value)
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best
"""
CALL = "search(TREE, -inf, inf, True)"


def template_values() -> dict[str, Any]:
    """The values that templates/playground.html is filled in with. A menu is a dict of the words for each value."""
    return {
        "title": "Game-tree playground",
        "host": "playground",  # The bundle that runs the page's frames.
        "live_frame": live_frame,
        "preview_of": preview_of,
        "poster": image(playback_of(SEARCHES[DEFAULT](TicTacToe())).poster()),
        "tree": examples.textbook.to_list(),
        "algorithms_to_practise": _menu_of(names(can_be_asked)),
        "notation": {name: {str(value): words for words, value in each} for name, each in NOTATION_CHOICES.items()},
        "algorithms_to_check": {"": "Any search"} | _menu_of(names(checkable)),
        "games": GAMES,
        "program": PROGRAM,
        "call": CALL,
        "notices": licences.of_runtime(),
    }


def _menu_of(algorithms: Iterable[str]) -> dict[str, str]:
    """The title of each algorithm, with the default one first."""
    ordered = sorted(algorithms, key=lambda name: name != DEFAULT)
    return {name: ALGORITHMS[name].description.title for name in ordered}
