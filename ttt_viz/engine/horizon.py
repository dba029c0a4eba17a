"""Where to stop looking: cutoff tests, extensions past the depth limit, and endgame databases.

Each function wraps `value` in a layer that answers some nodes itself and passes the others on.
"""

from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple

from ..core.evaluation import Evaluation, Feature
from ..core.game import CHANCE, MAX, Game, Move, Player, State, describe, in_order, name_of
from ..core.protocol import checked_value
from ..core.text import brief
from ..record.rows import EVALUATED, SOLVED, STAND_PAT
from .options import Endgame, Options
from .recorder import Recorder, Visit
from .signatures import Result, Value

MAX_EXTENSION = 8  # Plies past the horizon.


class Horizon:
    """Where the depth limit or the cutoff test stops the search, evaluates the state or searches on."""

    def __init__(
        self, recorder: Recorder, options: Options, evaluate: Feature, to_move: Callable[[State], Player]
    ) -> None:
        self.recorder, self.options, self.evaluate, self.to_move = recorder, options, evaluate, to_move
        self.game = recorder.game
        self.beyond = 0  # How many plies past the horizon the current node lies.
        self.noisy_moves = options.quiescence if callable(options.quiescence) else None
        if options.quiescence is True:
            self.noisy_moves = getattr(self.game, "noisy_moves", None)
            if self.noisy_moves is None:
                raise ValueError(
                    f"{name_of(self.game)} does not say which moves are noisy. "
                    "Pass quiescence= a function from a state to its noisy moves."
                )

    def around(self, visit: Visit) -> Value:
        """The layer."""
        recorder, is_terminal, test = self.recorder, self.game.is_terminal, self.options.cutoff_test
        extends = self.noisy_moves or self.options.singular

        def value(state: State, alpha: float, beta: float) -> float:
            at_limit = recorder.ply >= recorder.depth
            if not (at_limit or self.beyond or (test and test(state, recorder.ply))) or is_terminal(state):
                return visit(state, alpha, beta)
            recorder.reached |= at_limit
            if not (extends and (moves := self._extension(state))):
                return recorder.leaf(EVALUATED, self.evaluate(state))
            self.beyond += 1
            v = visit(state, alpha, beta, moves)
            self.beyond -= 1
            return v

        return value

    def _extension(self, state: State) -> tuple[Move, ...]:
        """The moves to search from a state at the horizon; none if its evaluation can be trusted."""
        player = self.to_move(state)
        if self.beyond == MAX_EXTENSION or player is CHANCE:
            return ()
        why, moves = "singular", self._singular(state, player)
        if not moves:
            why, moves = "quiescence", self._noisy(state)
        if moves and self.recorder.keep:
            self.recorder.extended[self.recorder.nodes] = why
        return moves

    def _noisy(self, state: State) -> tuple[Move, ...]:
        """The noisy moves, if there are any, after the choice of standing pat."""
        answer = self.noisy_moves(state) if self.noisy_moves else ()
        noisy = in_order(answer) if isinstance(answer, Iterable) else None
        if noisy == ():
            return ()
        legal = in_order(self.game.actions(state))
        if noisy is None or any(move not in legal for move in noisy):
            raise ValueError(
                f"the noisy moves must be some of the legal moves {brief(legal)}, "
                f"but are {brief(noisy or answer)} at the state {describe(self.game, state)}."
            )
        # Standing pat stands for making some quiet move, so there has to be one.
        return (STAND_PAT, *noisy) if any(move not in noisy for move in legal) else noisy

    def _singular(self, state: State, player: Player) -> tuple[Move, ...]:
        """The one move that looks better than every other by the margin, if there is one."""
        if self.options.singular is None:
            return ()
        moves = in_order(self.game.actions(state))
        sign = 1 if player is MAX else -1
        scores = [sign * glance(self.game, self.evaluate, self.game.result(state, move)) for move in moves]
        best, second, *_ = [*sorted(scores, reverse=True), -inf, -inf]
        return (moves[scores.index(best)],) if best - second >= self.options.singular else ()


def glance(game: Game, evaluate: Feature, state: State) -> float:
    """What a state seems to be worth, without any search."""
    return checked_value(game.utility(state), "utility()", game, state) if game.is_terminal(state) else evaluate(state)


def checked_evaluation(game: Game, evaluate: Feature | None) -> Feature:
    """`evaluate`, with a clear error where it is missing or gives no number."""

    def missing(state: State) -> float:
        raise ValueError(
            f"{name_of(game)} has no evaluation, and the search needs one at the state {describe(game, state)}. "
            "Pass evaluate= a function from a state to a number."
        )

    function = evaluate.__call__ if isinstance(evaluate, Evaluation) else evaluate or missing  # Bound: faster.

    def checked(state: State) -> float:
        v = function(state)
        if (type(v) is float and v == v) or (type(v) is int and -(10**9) < v < 10**9):  # As nearly all are.
            return v + 0.0
        return checked_value(v, "evaluate()", game, state)

    return checked


class _Standing(NamedTuple):
    """The child that STAND_PAT leads to: the same state, to be taken at face value."""

    state: State


def result_with_standing_pat(game: Game) -> Result:
    """The game's result(), for which standing pat is a move too."""
    return lambda state, move: _Standing(state) if move is STAND_PAT else game.result(state, move)


def with_standing_pat(value: Value, recorder: Recorder, evaluate: Feature) -> Value:
    """A layer that scores the child of standing pat."""

    def layer(state: State, alpha: float, beta: float) -> float:
        if isinstance(state, _Standing):
            return recorder.leaf(EVALUATED, evaluate(state.state))
        return value(state, alpha, beta)

    return layer


def with_endgame(value: Value, recorder: Recorder, endgame: Endgame) -> Value:
    """A layer that looks states up in a database. The root is searched all the same, to find a move."""

    def layer(state: State, alpha: float, beta: float) -> float:
        if recorder.ply and not recorder.game.is_terminal(state) and (v := endgame.lookup(state)) is not None:
            return recorder.leaf(SOLVED, checked_value(v, "lookup()", recorder.game, state))
        return value(state, alpha, beta)

    return layer
