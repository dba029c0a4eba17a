"""The engine's choice of one move.

It is an ordinary search, with the game's own values and the usual node counts. But to such a search all wins are
equal, so it may put off winning for ever. If it finds a forced end, a second search is therefore made with `fastest`.
"""

from dataclasses import dataclass, replace
from functools import partial, reduce
from math import isfinite

from .. import api
from ..core.errors import InputError
from ..core.evaluation import Feature
from ..core.game import MAX, Game, Move, Position, State
from ..core.limits import LimitError
from ..view.mcts import MCTSTrace
from ..view.trace import Trace, record_of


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


def choose(game: Game, state: State, *, prune: bool, depth: int | None, evaluate: Feature) -> Verdict:
    """The best move from a state of a game for two, or with chance: the fastest best win, or the slowest loss.

    The search is alpha-beta if `prune`, and otherwise minimax. It stops at `depth`, if any, and there uses `evaluate`.
    """
    search = partial(api.alphabeta if prune else api.minimax, Position(game, state), depth=depth, evaluate=evaluate)
    first = search()
    value = first.value
    assert value is not None
    is_forced_end = value != 0 and isfinite(value) and game.is_terminal(reduce(game.result, first.line, state))
    if not is_forced_end:
        return Verdict(first, value)

    if len(first.line) == 1 and (value > 0) == (game.to_move(state) is MAX):  # No win is faster than this.
        return Verdict(first, value, ending=(game.result(state, first.move), 1))

    try:
        second = search(fastest=True)
    except LimitError:  # It was stopped, or has grown too large.
        raise
    except InputError:  # No cost per move suits the game's utilities.
        return Verdict(first, value)
    end = reduce(game.result, second.line, state)
    ending = (end, len(second.line)) if game.is_terminal(end) and game.utility(end) == value else None
    if not ending or second.move == first.move:
        return Verdict(first, value, ending, other_nodes=second.stats.nodes)
    record = record_of(second)
    as_replayed = Trace(replace(record.summary, value=record.rows.values[0]), record)  # Its value has the cost in it.
    return Verdict(
        as_replayed, value, ending, other_nodes=first.stats.nodes, passed_over=first.move, cost=record.summary.cost
    )
