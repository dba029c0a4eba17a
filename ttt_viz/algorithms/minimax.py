"""Minimax: MAX takes the largest value among its moves, and MIN the smallest.

>>> import ttt_viz as tv
>>> game = tv.Tree([[8, 2], [5, 6]])
>>> Minimax(game).value(game.initial)
5
"""

from math import inf

from ..core.chance import average
from ..core.game import MAX, MIN, State
from .base import Algorithm, max, min
from .description import Description


class Minimax(Algorithm):
    """Search every move."""

    def value(self, state: State) -> float:
        if self.game.is_terminal(state):
            return self.game.utility(state)
        player = self.game.to_move(state)
        if player is MAX:
            return self.max_value(state)
        if player is MIN:
            return self.min_value(state)
        return self.exp_value(state)

    def max_value(self, state: State) -> float:
        v = -inf
        for move in self.moves(state):
            v = max(v, self.value_after(state, move))
        return v

    def min_value(self, state: State) -> float:
        v = inf
        for move in self.moves(state):
            v = min(v, self.value_after(state, move))
        return v

    def exp_value(self, state: State) -> float:
        return average([(p, self.value_after(state, move)) for p, move in self.outcomes(state)])

    description = Description(
        name="minimax",
        title="Minimax",
        examinable=True,
        verified=True,
        pseudocode="""
            max_value(state):
              v = −∞                          # start
              for each child of state:
                v = max(v, value(child))      # call improve
              return v                        # return

            min_value(state):
              v = +∞                          # start
              for each child of state:
                v = min(v, value(child))      # call improve
              return v                        # return

            exp_value(state):
              v = 0                           # start
              for each child, with chance p:
                v += p × value(child)         # call improve
              return v                        # return
        """,
    )
