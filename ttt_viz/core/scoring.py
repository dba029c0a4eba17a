"""How a game is scored, as far as random play shows. Most score a loss below 0, but some score 0, ½ and 1."""

from random import Random

from .game import Game, in_order
from .limits import MAX_PLIES

SAMPLED_GAMES = 50


def sampled_utilities(game: Game) -> set[float]:
    """The utilities of some games of random moves. A negative one ends the sampling, since it settles the matter."""
    random, utilities = Random("utilities").random, set()
    for _ in range(SAMPLED_GAMES):
        state = game.initial
        for _ply in range(MAX_PLIES):
            if game.is_terminal(state):
                break
            moves = in_order(game.actions(state))
            state = game.result(state, moves[int(random() * len(moves))])
        if not game.is_terminal(state):
            break  # More such games would be slow, and tell nothing.
        utilities.add(float(game.utility(state)))
        if min(utilities) < 0:
            break
    return utilities
