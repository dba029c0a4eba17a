"""Search for one player, who has only to find the best leaf.

`best` is the best score found so far: a lower bound on the root's value, which only rises.
`upper_bound` is the highest score that is possible, if that is known. To reach it ends the search.

>>> import ttt_viz as tv
>>> game = tv.Tree([[1, 4], [2, 3]], root="solo")
>>> MaxSearch(game).value(game.initial)
4
"""

from math import inf

from ..core.chance import average
from ..core.errors import InCode, InputError, Option
from ..core.game import MAX, MIN, State, wrap
from ..core.text import number
from .base import Algorithm, max
from .description import Description


class MaxSearch(Algorithm):
    """Search a game for one player."""

    def value(self, state: State, best: float = -inf, upper_bound: float = inf) -> float:
        if self.game.is_terminal(state):
            return self.game.utility(state)
        player = self.game.to_move(state)
        if player is MAX:
            return self.max_value(state, best, upper_bound)
        if player is MIN:
            raise _second_player(wrap(self.game).quoted(state))
        return self.exp_value(state)

    def max_value(self, state: State, best: float, upper_bound: float) -> float:
        v = -inf
        for move in self.moves(state):
            v = max(v, self.value_after(state, move, best, upper_bound))
            if v > upper_bound:
                raise _wrong_bound(v, upper_bound)
            if v == upper_bound:
                return v
            best = max(best, v)
        return v

    def exp_value(self, state: State) -> float:
        return average([(p, self.value_after(state, move)) for p, move in self.outcomes(state)])

    description = Description(
        name="max_search",
        title="Max search",
        window=("best",),
        one_player=True,
        verified=True,
        pseudocode="""
            max_value(state, best):
              v = −∞                              # start
              for each child of state:
                v = max(v, value(child, best))    # call improve
                if v ≥ upper bound: return v      # test
                best = max(best, v)               # narrow
              return v                            # return

            exp_value(state):
              v = 0                               # start
              for each child, with chance p:
                v += p × value(child)             # call improve
              return v                            # return
        """,
    )


def _second_player(state: str) -> InputError:
    return InputError(
        f"max_search is for one player, but MIN is to move at {state}.",
        Option("algorithm", value="alphabeta"),
        InCode("make the tree with root='solo'"),
    )


def _wrong_bound(v: float, upper_bound: float) -> InputError:
    return InputError(
        f"the upper bound of {number(upper_bound)} is wrong: the search found {number(v)}.",
        Option("upper_bound", "raise"),
        Option("upper_bound", "omit"),
    )
