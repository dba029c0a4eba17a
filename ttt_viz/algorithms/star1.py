"""Star1 (Ballard, 1983): alpha-beta that prunes at chance nodes too, because it knows the range of the utilities.

The outcomes that are still to come lie within the bounds, so the average lies in an interval [lo, hi], which narrows
as each returns. Once it lies outside the window, the others cannot matter. Each outcome is handed the window of values
that would keep the interval in play. What a returned value proves is as for alpha-beta.

>>> import ttt_viz as tv
>>> game = tv.Tree([[10, 8, 6], [2, 9, 7], [6, 7, 9]])
>>> search = ExpectimaxStar1(game)
>>> search.bounds = (0, 10)
>>> search.value(game.initial)
8.0
"""

from dataclasses import replace
from math import inf

from ..core.chance import PartialAverage
from ..core.game import MAX, MIN, State
from .alphabeta import AlphaBeta


class Star1(AlphaBeta):
    """Alpha-beta with bounds on the utilities."""

    def value(self, state: State, alpha: float = -inf, beta: float = inf) -> float:
        if self.game.is_terminal(state):
            return self.game.utility(state)
        player = self.game.to_move(state)
        if player is MAX:
            return self.max_value(state, alpha, beta)
        if player is MIN and not self.description.averages_min:
            return self.min_value(state, alpha, beta)
        return self.exp_value(state, alpha, beta)

    def exp_value(self, state: State, alpha: float = -inf, beta: float = inf) -> float:
        outcomes = list(self.outcomes(state))
        so_far = PartialAverage([p for p, _ in outcomes], self.bounds, alpha, beta)
        for _, move in outcomes:
            a, b = so_far.window()
            lo, hi = so_far.add(self.value_after(state, move, a, b))
            if self.reaches(alpha, hi) or self.reaches(lo, beta):
                break
        return hi if self.reaches(alpha, hi) else lo

    description = replace(
        AlphaBeta.description,
        name="star1",
        bounded=True,
        pseudocode=AlphaBeta.description.pseudocode.partition("exp_value")[0]
        + """exp_value(state, α, β):
              lo, hi = the bounds                 # start
              for each child, with chance p:
                a, b = window that matters
                x = value(child, a, b)            # call
                narrow lo and hi by p × x         # improve
                if hi ≤ α or lo ≥ β: break        # test
              return hi if hi ≤ α else lo         # return
        """,
    )


class ExpectimaxStar1(Star1):
    """Expectimax with bounds on the utilities."""

    description = replace(Star1.description, name="expectimax_star1", title="Expectimax", averages_min=True)
