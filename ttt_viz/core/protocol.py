"""Try a game out: explain how it breaks the protocol, and tell how it is scored.

To stay fast, a search checks only its root and a state at which it failed.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from random import Random
from typing import Any

from .errors import InputError, Option
from .game import CHANCE, Game, Player, Rule, State, Utilities, in_order, index_of, wrap
from .limits import MAX_PLIES
from .text import brief

SAMPLED_GAMES = 50

MEMBERS = ("initial", "to_move", "actions", "result", "is_terminal", "utility")


def missing_members(thing: object) -> list[str]:
    """The members of the game protocol that `thing` lacks."""
    return [member for member in MEMBERS if not hasattr(thing, member)]


def is_number(value: Any) -> bool:
    """Whether `value` can be ordered among the numbers. Infinities can; nan and None cannot."""
    try:
        return bool(-inf <= value <= inf)
    except (TypeError, ValueError):
        return False


def checked_value(value: Any, source: str, game: Game, state: State) -> float:
    """The value that `source` returned for a state, as a float.

    The record stores floats, so the search must not distinguish two values that are equal as floats.
    """
    if not is_number(value):
        raise ValueError(
            f"{source} must return a number, but returned {brief(value)} at the state {wrap(game).quoted(state)}."
        )
    return as_float(value)


def as_float(number: Any) -> float:
    """`float(number)`, which is infinite if the number is too large for one."""
    try:
        return float(number)
    except OverflowError:
        return inf if number > 0 else -inf


def as_utilities(value: Any) -> Utilities:
    """A utility for each player. One number is MAX's in a zero-sum game, so MIN's is its opposite."""
    if isinstance(value, tuple | list) or getattr(value, "ndim", 0) == 1:
        if len(value) > 1 and all(map(is_number, value)):
            return tuple(as_float(part) + 0.0 for part in value)
    elif is_number(value):
        return as_float(value) + 0.0, 0.0 - as_float(value)
    raise ValueError(f"a value must be a number for each of two or more players, such as (1, 0), not {brief(value)}.")


def check_state(game: Game, state: State, general: bool = False) -> None:
    """Raise an error that names the method and the state, if the game misbehaves at `state`.

    With `general`, the game should have a utility for each player.
    """

    def fault(method: str, what: str, suits_maxn: bool = False) -> InputError:
        cause = f"{wrap(game).name}: {method}() {what}, at the state {brief(state)}."
        if suits_maxn:
            cause += " The game has a utility for each player."
            return InputError(cause, Option("algorithm", value="maxn"))
        return InputError(cause)

    def call(method: str, function: Callable[[], Any]) -> Any:
        try:
            return function()
        except Exception as error:
            raise fault(method, f"raised {type(error).__name__}: {error}") from error

    if call("is_terminal", lambda: bool(game.is_terminal(state))):
        utility = call("utility", lambda: game.utility(state))
        if general and not _accepts(as_utilities, utility):
            raise fault("utility", f"must return a number for each player, but returned {brief(utility)}")
        if not (general or is_number(utility)):
            is_tuple = _accepts(as_utilities, utility)
            raise fault("utility", f"must return a number, but returned {brief(utility)}", suits_maxn=is_tuple)
        return
    player = call("to_move", lambda: game.to_move(state))
    if general and not (player is CHANCE or isinstance(player, Rule) or _accepts(index_of, player)):
        raise fault("to_move", f"must return a player's index from 0, or tv.CHANCE, but returned {brief(player)}")
    if not (general or isinstance(player, Player | Rule)):
        what = f"must return tv.MAX, tv.MIN or tv.CHANCE, but returned {brief(player)}"
        raise fault("to_move", what, suits_maxn=is_general(game))
    moves = call("actions", lambda: in_order(game.actions(state)))
    if not moves:
        raise fault("actions", "gave no moves although is_terminal() is false (add a pass, or end the game)")
    for move in moves:
        if call("result", partial(game.result, state, move)) is None:
            raise fault("result", f"must return the next state, but returned None for the move {brief(move)}")


def _accepts(function: Callable[[Any], object], thing: Any) -> bool:
    """Whether `function(thing)` raises no ValueError."""
    try:
        function(thing)
    except ValueError:
        return False
    return True


def is_general(game: Game) -> bool:
    """Whether the game has a utility for each player, as far as one line of play shows."""
    with suppress(Exception):  # A search reports what is wrong with the game.
        state = game.initial
        for _ in range(MAX_PLIES):
            if game.is_terminal(state):
                return isinstance(wrap(game).written_utility(state), tuple | list)
            state = game.result(state, in_order(game.actions(state))[0])
        if evaluate := wrap(game).evaluate:
            return isinstance(evaluate(state), tuple | list)
    return False


def check_purity(game: Game) -> None:
    """Refuse a game whose result() changes its argument: searching it would go wrong in silence."""
    game, state = wrap(game), game.initial
    if isinstance(state, int | str) or game.explicit or game.is_terminal(state):
        return
    moves, before = in_order(game.actions(state)), repr(state)
    if moves:
        game.result(state, moves[0])
        if repr(state) != before or len(in_order(game.actions(state))) != len(moves):
            raise ValueError(
                f"{game.name}: result() changed the state {before[:120]} in place. It must return a changed copy."
            )


def sampled_utilities(game: Game) -> set[float]:
    """The utilities of some random games. They tell if a loss scores below 0, so a negative one ends the sampling."""
    random, utilities = Random("utilities").random, set()
    for _ in range(SAMPLED_GAMES):
        state = game.initial
        for _ply in range(MAX_PLIES):
            if game.is_terminal(state):
                break
            moves = in_order(game.actions(state))
            state = game.result(state, moves[int(random() * len(moves))])
        if not game.is_terminal(state):
            break  # More such games would be slow, and tell nothing.
        utilities.add(float(game.utility(state)))
        if min(utilities) < 0:
            break
    return utilities
