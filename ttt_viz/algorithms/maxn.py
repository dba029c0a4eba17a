"""Max^n: every value is a tuple with a utility for each player, and the mover takes the one that is best for itself.

A tie goes to the first move. Nothing can be pruned: what one player gets says nothing of what the others do.

>>> import ttt_viz as tv
>>> game = tv.Tree([[(10, 1), (8, 3)], [(2, 4), (15, 9)]], players=2)
>>> MaxN(game).value(game.initial)
(15.0, 9.0)
"""

from ..core.chance import average
from ..core.game import CHANCE, State, Utilities, index_of
from ..core.protocol import as_utilities
from .base import Algorithm
from .description import Description


class MaxN(Algorithm):
    """Search a game in which each player has a utility of its own."""

    def value(self, state: State) -> Utilities:
        if self.game.is_terminal(state):
            return as_utilities(self.game.utility(state))
        player = self.game.to_move(state)
        if player is CHANCE:
            return self.exp_value(state)
        return self.max_value(state, index_of(player))

    def max_value(self, state: State, i: int) -> Utilities:
        v: Utilities = ()
        for move in self.moves(state):
            u = self.value_after(state, move)
            if not v or u[i] > v[i]:
                v = u
        return v

    def exp_value(self, state: State) -> Utilities:
        outcomes = [(p, self.value_after(state, move)) for p, move in self.outcomes(state)]
        players = range(len(outcomes[0][1]))
        return tuple(average([(p, u[i]) for p, u in outcomes]) for i in players)

    description = Description(
        name="maxn",
        title="Max^n",
        general=True,
        examinable=True,
        verified=True,
        pseudocode="""
            max_value(state):
              i = the player to move          # start
              for each child of state:
                u = value(child)              # call
                if first or u[i] > v[i]:
                  v = u                       # improve
              return v                        # return

            exp_value(state):
              v = (0, 0, …)                   # start
              for each child, with chance p:
                v += p × value(child)         # call improve
              return v                        # return
        """,
    )
