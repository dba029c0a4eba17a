"""The page for students: search a tree, practise on it, play a game, and have their own code watched and checked."""

from collections.abc import Iterable
from typing import Any

from ... import examples
from ...algorithms import ALGORITHMS, DEFAULT, examinable, names, zero_sum
from ...api import SEARCHES
from ...core.game import wrap
from ...games.named import GAMES
from ...view.pictures import picture
from ...view.player.page import preview_of
from .frames import live_frame
from .runtime import notices

_FOR_AVERAGES = names(lambda algorithm: algorithm.averages_min)[0]
_FOR_TUPLES = names(lambda algorithm: algorithm.general)[0]
# The menu of examples, and what each sets the explorer to.
TREES: dict[str, dict[str, str]] = {
    "The textbook's tree": {"tree": str(examples.textbook.to_list())},
    "Both players prune": {"tree": str(examples.deep_pruning.to_list())},
    "A tie": {"tree": str(examples.tie.to_list())},
    "Averages": {"tree": str(examples.expectimax.to_list()), "algorithm": _FOR_AVERAGES},
    "An unknown leaf": {"tree": "[[3, 12, 8], [?x, 4, 6], [14, 5, 2]]"},
    "Names and chances": {"tree": "MAX\n  keep -> 5\n  toss -> CHANCE\n    heads (1/4) -> 12\n    tails (3/4) -> 2"},
    "Three players": {"tree": "[[(1, 6, 6), (7, 1, 2)], [(5, 1, 7), (7, 7, 1)]]", "algorithm": _FOR_TUPLES},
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
    game_names = {key: wrap(make("")).name for key, make in GAMES.items()}
    checkable = names(lambda algorithm: examinable(algorithm) and zero_sum(algorithm))
    return {
        "title": "Game-tree playground",
        "host": "playground",  # The bundle that runs the page's frames.
        "host_settings": {"examples": list(TREES.values())},
        "live_frame": live_frame,
        "preview_of": preview_of,
        "poster": picture(SEARCHES[DEFAULT](examples.textbook))._repr_html_(),
        "examples": {"": "Choose…"} | {str(index): name for index, name in enumerate(TREES)},
        "algorithms_to_practise": _menu_of(names(examinable)),
        "algorithms_to_check": {"": "Any search"} | _menu_of(checkable),
        "games": {key: name[0].upper() + name[1:] for key, name in game_names.items()},
        "program": PROGRAM,
        "call": CALL,
        "notices": notices(),
    }


def _menu_of(algorithms: Iterable[str]) -> dict[str, str]:
    """The title of each algorithm, with the default one first."""
    ordered = sorted(algorithms, key=lambda name: name != DEFAULT)
    return {name: ALGORITHMS[name].description.title for name in ordered}
