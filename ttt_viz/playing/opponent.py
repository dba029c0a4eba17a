"""The engine's choice of one move.

It is an ordinary search, with the game's own values and the usual node counts. But to such a search all wins are
equal, so it may put off winning for ever. If it finds a forced end, a second search therefore charges for each move.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce
from math import isfinite
from typing import Any

from .. import api
from ..core.evaluation import Evaluation, Feature
from ..core.game import MAX, Game, Move, Position, State, unwrap, wrap
from ..core.text import number
from ..search.fastest import small_cost
from ..search.record.rows import charged
from ..view.mcts import MCTSTrace
from ..view.trace import Trace, record_of

# The members that `DiscountedGame` takes from its game: functions of a state, and the others.
_ABOUT_A_STATE = ("to_move", "actions", "is_terminal", "probability", "picture", "state_name", "outcome")
_ABOUT_THE_GAME = ("board", "player_names", "move_label", "move_phrase", "explicit")


@dataclass(frozen=True)
class Verdict:
    """A move, and the search that chose it."""

    trace: Trace | MCTSTrace
    value: float  # In the game's own terms, with nothing charged for delay.
    ending: tuple[State, int] | None = None  # A forced win or loss: its last state, and the moves to it.
    other_nodes: int = 0  # The nodes of the other search, if there were two.
    passed_over: Move = None  # The first search's move, if the second one chose another.
    cost: float = 0  # What the second search charged for a move, if it is the one in `trace`.
    minimax: int | None = None  # The nodes that a search with no pruning enters.
    blind: bool = False  # Whether it had no evaluation, and took every unfinished game for 0.


class DiscountedGame:
    """A game in which a win or a loss shrinks by `cost` for each move from `state`. Its states are (state, ply)."""

    def __init__(self, game: Game, state: State, cost: float) -> None:
        self.game, self.cost, self.initial = unwrap(game), cost, (state, 0)
        game = wrap(game)
        self.name = f"{game.name}, less {number(cost)} a move"
        self.text = _without_ply(game.text if game.has_text else str)

    def __getattr__(self, name: str) -> Any:
        if name in _ABOUT_A_STATE:
            return _without_ply(getattr(self.game, name))
        if name in _ABOUT_THE_GAME:
            return getattr(self.game, name)
        raise AttributeError(name)

    def result(self, state: tuple[State, int], move: Move) -> tuple[State, int]:
        return self.game.result(state[0], move), state[1] + 1

    def utility(self, state: tuple[State, int]) -> float:
        return charged(self.game.utility(state[0]), state[1], self.cost)


def _without_ply(function: Callable[..., Any]) -> Callable[..., Any]:
    """A function of the game's own states, made to take those of `DiscountedGame`."""
    return lambda state, *more: function(state[0], *more)


def choose(game: Game, state: State, *, prune: bool, depth: int | None, evaluate: Feature) -> Verdict:
    """The best move from a state of a game for two, or with chance: the fastest best win, or the slowest loss.

    The search is alpha-beta if `prune`, and otherwise minimax. It stops at `depth`, if any, and there uses `evaluate`.
    """
    search = partial(api.alphabeta if prune else api.minimax, depth=depth)
    first = search(Position(game, state), evaluate=evaluate)
    value = first.value
    assert value is not None
    is_forced_end = value != 0 and isfinite(value) and game.is_terminal(reduce(game.result, first.line, state))
    if not is_forced_end:
        return Verdict(first, value)

    if len(first.line) == 1 and (value > 0) == (game.to_move(state) is MAX):  # No win is faster than this.
        return Verdict(first, value, ending=(game.result(state, first.move), 1))

    rows = record_of(first).rows
    cost = small_cost(value, rows.distinct_values, max(rows.plies()))
    second = search(DiscountedGame(game, state, cost), evaluate=_evaluation_without_ply(evaluate))
    end = reduce(game.result, second.line, state)
    ending = (end, len(second.line)) if game.is_terminal(end) and game.utility(end) == value else None
    if ending and second.move != first.move:
        # The cost per move may only break ties. It was chosen from the values that the first search saw, and a pruned
        # leaf may be closer to `value` than those, so check the new move's true value.
        after = Position(game, game.result(state, second.move))
        if api.alphabeta(after, depth=depth and depth - 1, evaluate=evaluate, record=False).value == value:
            return Verdict(second, value, ending, other_nodes=first.stats.nodes, passed_over=first.move, cost=cost)
        ending = None
    return Verdict(first, value, ending, other_nodes=second.stats.nodes)


def _evaluation_without_ply(evaluate: Feature) -> Feature:
    if isinstance(evaluate, Evaluation):  # So that the replay still shows its terms.
        return Evaluation({name: (weight, _without_ply(f)) for name, (weight, f) in evaluate.terms.items()})
    return _without_ply(evaluate)
