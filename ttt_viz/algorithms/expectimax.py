"""Expectimax: MAX takes the largest value, and the opponent moves at random, so its nodes are averaged.

>>> import ttt_viz as tv
>>> game = tv.Tree([[10, 10], [9, 100]])
>>> Expectimax(game).value(game.initial)
54.5
"""

from math import inf

from ..core.chance import average
from ..core.game import MAX, State
from .base import Algorithm, max
from .description import Description


class Expectimax(Algorithm):
    """Search against an opponent who moves at random."""

    def value(self, state: State) -> float:
        if self.game.is_terminal(state):
            return self.game.utility(state)
        if self.game.to_move(state) is MAX:
            return self.max_value(state)
        return self.exp_value(state)

    def max_value(self, state: State) -> float:
        v = -inf
        for move in self.moves(state):
            v = max(v, self.value_after(state, move))
        return v

    def exp_value(self, state: State) -> float:
        return average([(p, self.value_after(state, move)) for p, move in self.outcomes(state)])

    description = Description(
        name="expectimax",
        title="Expectimax",
        averages_min=True,
        examinable=True,
        verified=True,
        pseudocode="""
            max_value(state):
              v = −∞                          # start
              for each child of state:
                v = max(v, value(child))      # call improve
              return v                        # return

            exp_value(state):
              v = 0                           # start
              for each child, with chance p:
                v += p × value(child)         # call improve
              return v                        # return
        """,
    )
