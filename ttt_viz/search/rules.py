"""Nodes with a rule of the user's own, in any algorithm."""

from typing import Any

from ..core.errors import InputError, Option
from ..core.game import Game, Rule, State, wrap
from ..core.protocol import as_float, is_number
from ..core.text import brief, plain
from .buffer import RowBuffer
from .options import Options
from .record.rows import RULE_NODE


def check_suits_rules(game: Game, options: Options) -> None:
    """Refuse the options that rely on a node's value lying among its children's."""
    if wrap(game).own_rules and (options.bounds or options.fastest):
        name = "bounds" if options.bounds else "fastest"
        cause = f"the option {name} cannot allow for what a rule of your own does to its values."
        raise InputError(cause, Option(name, "omit"))
    if wrap(game).own_rules and options.algorithm.mover_signs:
        raise InputError("negamax has no place for a rule of your own.", Option("algorithm", value="alphabeta"))


def with_rules(algorithm: Any, buffer: RowBuffer) -> Any:
    """The algorithm, with one more kind of node. A rule may need any child's true value, so none is pruned."""

    class WithRules(algorithm):  # type: ignore[misc]
        def value(self, state: State, *window: float) -> Any:
            rule = None if self.game.is_terminal(state) else self.game.to_move(state)
            if type(rule) is not Rule:
                return super().value(state, *window)
            moves = self.moves(state)
            buffer.kinds[buffer.top - 1] = RULE_NODE
            values = {move: self.value_after(state, move) for move in moves}
            in_games_order = [values[move] for move in self.game.actions(state)]  # Whatever the order of the search.
            return _applied(rule, in_games_order, self.description.general)

    return WithRules


def _applied(rule: Rule, values: list[Any], general: bool) -> Any:
    """What the rule makes of the children's values. In a `general` game, they and the result are tuples."""
    given = [tuple(map(plain, value)) if general else plain(value) for value in values]
    try:
        value = rule.function(list(given))
    except Exception as error:
        raise ValueError(
            f"the rule {rule} raised {type(error).__name__} ({error}) for {brief(given)}. "
            "It is called with one argument: the list of the children's values."
        ) from error
    if general and isinstance(value, tuple | list):
        return value
    if general or not is_number(value):
        wanted = "a tuple with a utility for each player" if general else "a number"
        raise ValueError(f"the rule {rule} must return {wanted}, but returned {brief(value)} for {brief(given)}.")
    return as_float(value)
