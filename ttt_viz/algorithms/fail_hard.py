"""Alpha-beta pruning, fail-hard: a node never returns a value outside its window.

It differs from alphabeta.py only in what it returns: α or β in place of a v that lies beyond them. So its bounds are
weaker. If `value(state, α, β)` returns v, and the state's minimax value is m:

    v = α       means  m ≤ α
    α < v < β   means  m = v
    v = β       means  m ≥ β

>>> import ttt_viz as tv
>>> game = tv.Tree([2, 4, 6], root="min")
>>> FailHard(game).value(game.initial, alpha=3)
3
"""

from dataclasses import replace
from math import inf

from ..core.game import State
from .alphabeta import AlphaBeta
from .base import max, min


class FailHard(AlphaBeta):
    """Alpha-beta that returns α or β when v is outside the window."""

    def max_value(self, state: State, alpha: float, beta: float) -> float:
        v = -inf
        for move in self.moves(state):
            v = max(v, self.value_after(state, move, alpha, beta))
            if self.reaches(v, beta):
                return beta
            alpha = max(alpha, v)
        return alpha

    def min_value(self, state: State, alpha: float, beta: float) -> float:
        v = inf
        for move in self.moves(state):
            v = min(v, self.value_after(state, move, alpha, beta))
            if self.reaches(alpha, v):
                return alpha
            beta = min(beta, v)
        return beta

    description = replace(
        AlphaBeta.description,
        name="alphabeta_fail_hard",
        fail_hard=True,
        pseudocode="""
            max_value(state, α, β):
              v = −∞                              # start
              for each child of state:
                v = max(v, value(child, α, β))    # call improve
                if v ≥ β: return β                # test
                α = max(α, v)                     # narrow
              return α                            # return

            min_value(state, α, β):
              v = +∞                              # start
              for each child of state:
                v = min(v, value(child, α, β))    # call improve
                if v ≤ α: return α                # test
                β = min(β, v)                     # narrow
              return β                            # return

            exp_value"""
        + AlphaBeta.description.pseudocode.partition("exp_value")[2],
    )
