"""Negamax: minimax and alpha-beta with one function for both players.

What is good for one player is as bad for the other, so min(a, b) = −max(−a, −b). Every value and window is for the
player to move, who takes the largest of the children's values, negated. It enters the same nodes as alpha-beta.

>>> import ttt_viz as tv
>>> game = tv.Tree([3, 12, 8], root="min")
>>> Negamax(game).negamax(game.initial)
-3.0
"""

from dataclasses import replace
from math import inf

from ..core.errors import InputError, Option
from ..core.game import MAX, MIN, Move, State
from .base import Algorithm, max
from .description import Description


class Negamax(Algorithm):
    """Alpha-beta in which each value is for the player to move."""

    def negamax(self, state: State, alpha: float = -inf, beta: float = inf) -> float:
        v = -inf
        for move in self.moves(state):
            v = max(v, -self.for_opponent(state, move, -beta, -alpha))
            if self.reaches(v, beta):
                return v
            alpha = max(alpha, v)
        return v

    # The game's utilities are MAX's, and so is all that the engine records. These two methods translate.

    def value(self, state: State, alpha: float = -inf, beta: float = inf) -> float:
        """The state's value for MAX, given MAX's window."""
        if self.game.is_terminal(state):
            return self.game.utility(state)
        player = self.game.to_move(state)
        if player is MAX:
            return self.negamax(state, alpha, beta)
        if player is MIN:
            return -self.negamax(state, -beta, -alpha)
        raise InputError("negamax has no place for a chance node.", Option("algorithm", value="alphabeta"))

    def for_opponent(self, state: State, move: Move, alpha: float = -inf, beta: float = inf) -> float:
        """The value of a move for the opponent of the player who makes it, given that opponent's window."""
        if self.game.to_move(state) is MIN:
            return float(self.value_after(state, move, alpha, beta))
        return -float(self.value_after(state, move, -beta, -alpha))

    description = Description(
        name="negamax",
        title="Negamax",
        window=("α", "β"),
        prunes=True,
        mover_signs=True,
        verified=True,
        pseudocode="""
            negamax(state, α, β):
              v = −∞                              # start
              for each child of state:
                s = −negamax(child, −β, −α)       # call
                v = max(v, s)                     # improve
                if v ≥ β: return v                # test
                α = max(α, v)                     # narrow
              return v                            # return
        """,
    )


class FailHardNegamax(Negamax):
    """Negamax that returns α or β when v is outside the window."""

    def negamax(self, state: State, alpha: float = -inf, beta: float = inf) -> float:
        v = -inf
        for move in self.moves(state):
            v = max(v, -self.for_opponent(state, move, -beta, -alpha))
            if self.reaches(v, beta):
                return beta
            alpha = max(alpha, v)
        return alpha

    description = replace(
        Negamax.description,
        name="negamax_fail_hard",
        fail_hard=True,
        pseudocode="""
            negamax(state, α, β):
              v = −∞                              # start
              for each child of state:
                s = −negamax(child, −β, −α)       # call
                v = max(v, s)                     # improve
                if v ≥ β: return β                # test
                α = max(α, v)                     # narrow
              return α                            # return
        """,
    )


class PlainNegamax(Negamax):
    """Negamax without pruning. It enters the same nodes as minimax."""

    def negamax(self, state: State, alpha: float = -inf, beta: float = inf) -> float:
        v = -inf
        for move in self.moves(state):
            v = max(v, -self.for_opponent(state, move))
        return v

    description = Description(
        name="plain_negamax",
        title="Plain negamax",
        mover_signs=True,
        verified=True,
        pseudocode="""
            negamax(state):
              v = −∞                              # start
              for each child of state:
                v = max(v, −negamax(child))       # call improve
              return v                            # return
        """,
    )
