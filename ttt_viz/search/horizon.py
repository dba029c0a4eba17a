"""Where to stop looking: the depth limit, cutoff tests, extensions past them, and endgame databases.

The *horizon* is where the depth limit or the cutoff test stops the search. A state there is evaluated, unless an
*extension* searches some of its moves: the noisy ones, or the one that looks far better than the rest.
"""

from collections.abc import Callable, Iterable
from math import inf
from typing import NamedTuple

from ..core.errors import InCode, InputError, Option
from ..core.evaluation import Evaluation, Feature, NoEstimate
from ..core.game import CHANCE, MAX, MIN, Move, Player, Rule, State, WrappedGame, all_among, in_order
from ..core.limits import MAX_PLIES
from ..core.protocol import checked_value
from ..core.text import brief
from .buffer import RowBuffer
from .options import Endgame, Options
from .record.rows import EVALUATED, SOLVED, STAND_PAT
from .recorder import Actions, Result, Value

MAX_EXTENSION = 8  # Plies past the horizon.


class Horizon:
    """The depth limit, the cutoff test and the extensions of one search."""

    def __init__(
        self,
        game: WrappedGame,
        buffer: RowBuffer,
        options: Options,
        evaluate: Feature,
        to_move: Callable[[State], Player],
    ) -> None:
        self.buffer, self.options, self.evaluate, self.to_move = buffer, options, evaluate, to_move
        self.game = game
        self.depth = MAX_PLIES + 1 if options.depth is None else int(options.depth)
        self.reached = False  # Whether the depth limit has cut some line short.
        self.extension: tuple[Move, ...] = ()  # The moves to search from the node just entered, if it is extended.
        self.beyond = 0  # How many plies past the horizon the current node lies.
        self.noisy_moves = game.on_users_states(options.quiescence) if callable(options.quiescence) else None
        if options.quiescence is True:
            self.noisy_moves = game.noisy_moves
            if self.noisy_moves is None:
                raise InputError(
                    f"{game.name} does not say which moves are noisy.",
                    InCode("pass quiescence= a function from a state to its noisy moves"),
                    Option("quiescence", "omit"),
                )

    def around(self, value: Value) -> Value:
        """A layer that evaluates a state at the horizon, or extends the search from it."""
        buffer, kinds, is_terminal, evaluate = self.buffer, self.buffer.kinds, self.game.is_terminal, self.evaluate
        test = self.options.cutoff_test and self.game.on_users_states(self.options.cutoff_test)
        extends = self.noisy_moves or self.options.singular

        # The usual case, a depth limit and nothing else, has a quicker layer of its own.
        def depth_limit(state: State, alpha: float = -inf, beta: float = inf) -> float:
            if buffer.ply < self.depth or is_terminal(state):
                return value(state, alpha, beta)
            kinds[buffer.top - 1] = EVALUATED
            self.reached = True
            return evaluate(state)

        def any_horizon(state: State, alpha: float = -inf, beta: float = inf) -> float:
            at_limit = buffer.ply >= self.depth
            at_horizon = at_limit or self.beyond or (test and test(state, buffer.ply))
            if not at_horizon or is_terminal(state):
                return value(state, alpha, beta)
            self.reached |= at_limit
            moves = self.extension_from(state) if extends else ()
            if not moves:
                return buffer.answered(EVALUATED, evaluate(state))
            self.extension = moves
            self.beyond += 1
            v = value(state, alpha, beta)
            self.beyond -= 1
            return v

        return any_horizon if test or extends else depth_limit

    def only_extensions(self, actions: Actions) -> Actions:
        """An actions() that gives only the moves of the extension, past the horizon."""
        return lambda state: self.extension if self.beyond else actions(state)

    def extension_from(self, state: State) -> tuple[Move, ...]:
        """The moves to search from a state at the horizon; none if its evaluation can be trusted."""
        player = self.to_move(state)
        if self.beyond == MAX_EXTENSION or player is CHANCE:
            return ()
        why, moves = "singular", self._singular(state, player)
        if not moves:
            why, moves = "quiescence", self._noisy(state)
        if moves and self.buffer.keep:
            self.buffer.extended[self.buffer.top - 1] = why
        return moves

    def _noisy(self, state: State) -> tuple[Move, ...]:
        """The noisy moves, if there are any, after the choice of standing pat."""
        answer = self.noisy_moves(state) if self.noisy_moves else ()
        noisy = in_order(answer) if isinstance(answer, Iterable) else None
        if noisy == ():
            return ()
        legal = in_order(self.game.actions(state))
        if noisy is None or not all_among(noisy, legal):
            raise ValueError(
                f"the noisy moves must be some of the legal moves {brief(legal)}, "
                f"but are {brief(noisy or answer)} at the state {self.game.quoted(state)}."
            )
        # Standing pat stands for making some quiet move, so there has to be one.
        return noisy if all_among(legal, noisy) else (STAND_PAT, *noisy)

    def _singular(self, state: State, player: Player) -> tuple[Move, ...]:
        """The one move that looks better than every other by the margin, if there is one."""
        if self.options.singular is None:
            return ()
        moves = in_order(self.game.actions(state))
        sign = 1 if player is MAX else -1
        scores = [sign * glance(self.game, self.evaluate, self.game.result(state, move)) for move in moves]
        best, second, *_ = [*sorted(scores, reverse=True), -inf, -inf]
        return (moves[scores.index(best)],) if best - second >= self.options.singular else ()


def who_chooses(game: WrappedGame, averages_min: bool) -> Callable[[State], Player]:
    """A to_move() that gives CHANCE wherever nobody chooses: at a rule, and at MIN's nodes if they are averaged."""

    def to_move(state: State) -> Player:
        player: Player = game.to_move(state)
        return CHANCE if (averages_min and player is MIN) or isinstance(player, Rule) else player

    return to_move if averages_min or game.own_rules else game.to_move


def glance(game: WrappedGame, evaluate: Feature, state: State) -> float:
    """What a state seems to be worth, without any search."""
    return checked_value(game.utility(state), "utility()", game, state) if game.is_terminal(state) else evaluate(state)


def checked_evaluation(game: WrappedGame, evaluate: Feature | None, options: Options, deepens: bool) -> Feature:
    """`evaluate`, with a clear error where it is missing or gives no number."""
    # Iterative deepening evaluates whatever its options are.
    option = None if deepens else options.evaluates_for
    not_evaluating = Option(option, "omit") if option else "search plainly to the end"

    def missing(state: State) -> float:
        raise NoEstimate(
            f"{game.name} has no evaluation, and the search needs one at the state {game.quoted(state)}.",
            InCode("pass evaluate= a function from a state to a number"),
        )

    function = evaluate.__call__ if isinstance(evaluate, Evaluation) else evaluate or missing  # A method is quicker.

    def checked(state: State) -> float:
        try:
            v = function(state)
        except NoEstimate as error:
            raise InputError(error.cause, *error.remedies, not_evaluating) from None
        if (type(v) is float and v == v) or (type(v) is int and -(10**9) < v < 10**9):  # The usual cases, quickly.
            return v + 0.0
        return checked_value(v, "evaluate()", game, state)

    return checked


class _Standing(NamedTuple):
    """The child that STAND_PAT leads to: the same state, to be evaluated as it stands."""

    state: State


def result_with_standing_pat(game: WrappedGame) -> Result:
    """The game's result(), for which standing pat is a move too."""
    return lambda state, move: _Standing(state) if move is STAND_PAT else game.result(state, move)


def with_standing_pat(value: Value, buffer: RowBuffer, evaluate: Feature) -> Value:
    """A layer that scores the child of standing pat."""

    def layer(state: State, alpha: float = -inf, beta: float = inf) -> float:
        if isinstance(state, _Standing):
            return buffer.answered(EVALUATED, evaluate(state.state))
        return value(state, alpha, beta)

    return layer


def with_endgame(value: Value, game: WrappedGame, buffer: RowBuffer, endgame: Endgame) -> Value:
    """A layer that looks states up in an endgame database. The root is searched all the same, to find a move."""

    def layer(state: State, alpha: float = -inf, beta: float = inf) -> float:
        if buffer.ply and not game.is_terminal(state):
            v = endgame.lookup(state)
            if v is not None:
                return buffer.answered(SOLVED, checked_value(v, "lookup()", game, state))
        return value(state, alpha, beta)

    return layer
