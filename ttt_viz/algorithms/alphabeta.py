"""Alpha-beta pruning, fail-soft, in the order of the lecture's pseudocode.

α is the best that MAX already has on the path to the root, and β the same for MIN.
If `value(state, α, β)` returns v, and the state's minimax value is m:

    v ≤ α       means  m ≤ v
    α < v < β   means  m = v
    β ≤ v       means  m ≥ v

With `prune_ties` false, as in the CS188 project, v = α and v = β are exact too.

>>> import ttt_viz as tv
>>> game = tv.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
>>> AlphaBeta(game).value(game.initial)
3
"""

from math import inf

from ..core.chance import average
from ..core.game import MAX, MIN, State
from .base import Algorithm, max, min
from .description import Description


class AlphaBeta(Algorithm):
    """Minimax that skips what cannot matter."""

    def value(self, state: State, alpha: float = -inf, beta: float = inf) -> float:
        if self.game.is_terminal(state):
            return self.game.utility(state)
        player = self.game.to_move(state)
        if player is MAX:
            return self.max_value(state, alpha, beta)
        if player is MIN:
            return self.min_value(state, alpha, beta)
        return self.exp_value(state)

    def max_value(self, state: State, alpha: float, beta: float) -> float:
        v = -inf
        for move in self.moves(state):
            v = max(v, self.value_after(state, move, alpha, beta))
            if (v >= beta) if self.prune_ties else (v > beta):
                return v
            alpha = max(alpha, v)
        return v

    def min_value(self, state: State, alpha: float, beta: float) -> float:
        v = inf
        for move in self.moves(state):
            v = min(v, self.value_after(state, move, alpha, beta))
            if (v <= alpha) if self.prune_ties else (v < alpha):
                return v
            beta = min(beta, v)
        return v

    def exp_value(self, state: State) -> float:
        """An average needs the true value of every outcome, so each is searched with an open window."""
        return average([(p, self.value_after(state, move, -inf, inf)) for p, move in self.outcomes(state)])

    description = Description(
        name="alphabeta",
        title="Alpha-beta",
        window=("α", "β"),
        prunes=True,
        examinable=True,
        verified=True,
        pseudocode="""
            max_value(state, α, β):
              v = −∞                              # start
              for each child of state:
                v = max(v, value(child, α, β))    # call improve
                if v ≥ β: return v                # test
                α = max(α, v)                     # narrow
              return v                            # return

            min_value(state, α, β):
              v = +∞                              # start
              for each child of state:
                v = min(v, value(child, α, β))    # call improve
                if v ≤ α: return v                # test
                β = min(β, v)                     # narrow
              return v                            # return

            exp_value(state):
              v = 0                               # start
              for each child, with chance p:
                v += p × value(child, −∞, +∞)     # call improve
              return v                            # return
        """,
    )
