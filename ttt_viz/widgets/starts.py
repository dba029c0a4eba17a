"""What `explore` can start from: the game that it is given, an empty shape to fill in, or an example."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from math import prod
from typing import Any, NamedTuple

from .. import examples
from ..algorithms import DEFAULT, names
from ..core.evaluation import evaluation_of
from ..core.protocol import check_state, is_general
from ..core.text import brief, either
from ..games.named import game_named
from ..games.trees.tree import Tree
from ..playing.session import Depth
from ..playing.survey import Survey, depth_for, survey
from ..search.inputs import as_any_game
from .experiment import Experiment

LEGIBLE_TREE = 600  # Nodes of minimax at the default depth.
ANY_TREE = "tree"  # The origin of a tree that does not come from the game that the widget was given.

_FOR_ONE_PLAYER = names(lambda algorithm: algorithm.one_player)
_FOR_AVERAGES = names(lambda algorithm: algorithm.averages_min)
_FOR_TUPLES = names(lambda algorithm: algorithm.general)


class Example(NamedTuple):
    """A tree for the menu of examples."""

    text: str
    algorithm: str = DEFAULT


# Each of these tables has the words in a menu, and what they stand for.
SHAPES = {"One node": ()} | {
    f"{' × '.join(map(str, branching))}: {prod(branching)} leaves": branching
    for branching in ((2, 2), (3, 2), (3, 3), (2, 2, 2), (3, 2, 2), (2, 2, 2, 2))
}
TREES = {
    "The textbook's tree": Example(str(examples.textbook.to_list())),
    "Both players prune": Example(str(examples.deep_pruning.to_list())),
    "A tie": Example(str(examples.tie.to_list())),
    "Averages": Example(str(examples.expectimax.to_list()), _FOR_AVERAGES[0]),
    "An unknown leaf": Example("[[3, 12, 8], [?x, 4, 6], [14, 5, 2]]"),
    "Names and chances": Example("MAX\n  keep -> 5\n  toss -> CHANCE\n    heads (1/4) -> 12\n    tails (3/4) -> 2"),
    "Three players": Example("[[(1, 6, 6), (7, 1, 2)], [(5, 1, 7), (7, 7, 1)]]", _FOR_TUPLES[0]),
}
GAMES = {
    "Tic-tac-toe": "tictactoe",
    "Nim": "nim:1,2,2",
    "Othello, 4 × 4": "othello:4",
    "Othello": "othello",
    "Connect Four": "connect4",
    "Pegs": "pegs",
    "Pacman": "pacman",
}
# The ways to write a tree that are shown beside its box.
FORMS = {
    "Lists": "[[3, 12], 7, [2, 4]]",
    "Calls": "min(max(3, 12), 7)",
    "Edges": "A -> B, C\nB -> 3, 12\nC -> 2, 4",
    "An outline": "MAX A\n  MIN B: [3, 12]\n  CHANCE\n    1/4 -> 8\n    3/4 -> 2",
}


def experiment_on(
    game: Any, algorithm: str | None = None, depth: Depth = "auto", options: Mapping[str, Any] | None = None
) -> Experiment:
    """The experiment that `explore` opens with, for these arguments."""
    options = options or {}
    game = as_any_game(game, solitaire=algorithm in _FOR_ONE_PLAYER, general=algorithm in _FOR_TUPLES)
    general = is_general(game)
    check_state(game, game.initial, general)
    size = survey(game)
    solitaire = size.solo and not general and not isinstance(game, Tree)
    if algorithm is None:
        algorithm = _FOR_TUPLES[0] if general else _FOR_ONE_PLAYER[0] if solitaire else DEFAULT
    plies = _legible_depth(game, size, solitaire, options) if depth == "auto" else depth
    return Experiment(game, algorithm, {"depth": plies, **options}, solitaire=solitaire)


def _legible_depth(game: Any, size: Survey, solitaire: bool, options: Mapping[str, Any]) -> int | None:
    """A depth at which a large game's picture can still be read, or None to search to the end."""
    if evaluation_of(game, options.get("evaluate")) is None:
        return None
    # The survey calls a solitaire small if a cache would make it so, but here a cache is up to the user.
    searches_it_all = solitaire and "cache" not in options and "upper_bound" not in options
    is_small = size.depth is None  # The survey suggests a depth only for a game that is too large to search whole.
    if is_small and not searches_it_all:
        return None
    return min(6, max(2, depth_for(LEGIBLE_TREE, size.branching)))


def opening(origin: str, start: Experiment) -> Experiment:
    """The experiment with this `origin`, before any change. `start` is the one that the widget was given."""
    return replace(_named_opening(origin), style=start.style) if origin else start


@cache
def _named_opening(origin: str) -> Experiment:
    if origin == ANY_TREE:
        return Experiment(examples.textbook, DEFAULT, origin=origin)
    if origin not in GAMES.values():
        raise ValueError(f"game must be {either(GAMES.values())}, not {brief(origin)}.")
    return replace(experiment_on(game_named(origin)), origin=origin)


def blank_lists(branching: tuple[int, ...]) -> str:
    """The text of a tree whose leaves are all blank, with so many moves at each level."""
    if not branching:
        return "?"
    return f"[{', '.join([blank_lists(branching[1:])] * branching[0])}]"
