"""Principal variation search: alpha-beta that expects the first move to be the best.

A later move is only *probed*, with a *null window*: one too narrow for a value to fall inside, such as (3, 4). That
prunes far more, and tells only whether the move beats the best so far. If it does, it is searched again with the whole
window, to learn by how much. With good move ordering few moves need that *re-search*.

If a value does fall inside, it is exact. So the bounds are those of alpha-beta, whatever the width of the probes.

>>> import ttt_viz as tv
>>> game = tv.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 7]])
>>> PVS(game).value(game.initial)
5
"""

from math import inf

from ..core.game import State
from .alphabeta import AlphaBeta
from .base import max, min
from .description import Description

MOST_DECIMALS = 4


class PVS(AlphaBeta):
    """Alpha-beta that probes each later move with a null window, and searches it again only if it is better."""

    decimals = 0  # The most that a bound has had so far.

    def max_value(self, state: State, alpha: float, beta: float) -> float:
        v, b = -inf, beta
        for move in self.moves(state):
            score = self.value_after(state, move, alpha, b)
            if self.reaches(score, b) and not self.reaches(score, beta):
                score = self.value_again(state, move, alpha, beta)
            v = max(v, score)
            if self.reaches(v, beta):
                return v
            alpha = max(alpha, v)
            b = min(beta, self.just_above(alpha))
        return v

    def min_value(self, state: State, alpha: float, beta: float) -> float:
        v, a = inf, alpha
        for move in self.moves(state):
            score = self.value_after(state, move, a, beta)
            if self.reaches(a, score) and not self.reaches(alpha, score):
                score = self.value_again(state, move, alpha, beta)
            v = min(v, score)
            if self.reaches(alpha, v):
                return v
            beta = min(beta, v)
            a = max(alpha, 0 - self.just_above(-beta))
        return v

    def just_above(self, bound: float) -> float:
        """3 + 1 while the bounds have been whole numbers, 0.3 + 0.1 once one has had a decimal, and so on."""
        while self.decimals < MOST_DECIMALS and round(bound, self.decimals) != bound:
            self.decimals += 1
        above: float = round(bound + 10**-self.decimals, self.decimals)
        return above if above > bound else inf  # There is no next number after −∞, so the window stays whole.

    description = Description(
        name="pvs",
        title="Principal variation search",
        window=("α", "β"),
        prunes=True,
        probes=True,
        verified=True,
        pseudocode="""
            max_value(state, α, β):
              v = −∞, b = β                       # start
              for each child of state:
                s = value(child, α, b)            # call
                if b ≤ s < β:                     # research
                  s = value(child, α, β)          # again
                v = max(v, s)                     # improve
                if v ≥ β: return v                # test
                α = max(α, v)                     # narrow
                b = just above α
              return v                            # return

            min_value(state, α, β):
              v = +∞, a = α                       # start
              for each child of state:
                s = value(child, a, β)            # call
                if a ≥ s > α:                     # research
                  s = value(child, α, β)          # again
                v = min(v, s)                     # improve
                if v ≤ α: return v                # test
                β = min(β, v)                     # narrow
                a = just below β
              return v                            # return

            exp_value(state):
              v = 0                               # start
              for each child, with chance p:
                v += p × value(child, −∞, +∞)     # call improve
              return v                            # return
        """,
    )
