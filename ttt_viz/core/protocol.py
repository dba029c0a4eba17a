"""Explain how a game breaks the protocol. To stay fast, a search checks only its root and a state that failed."""

from collections.abc import Callable
from math import inf
from typing import Any

from .game import Game, Player, State, describe, in_order, name_of
from .text import brief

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
            f"{source} must return a number, but returned {brief(value)} at the state {describe(game, state)}."
        )
    return as_float(value)


def as_float(number: Any) -> float:
    """`float(number)`, which is infinite if the number is too large for one."""
    try:
        return float(number)
    except OverflowError:
        return inf if number > 0 else -inf


def check_state(game: Game, state: State) -> None:
    """Raise a ValueError that names the method and the state, if the game misbehaves at `state`."""

    def fault(method: str, what: str) -> ValueError:
        return ValueError(f"{name_of(game)}: {method}() {what}, at the state {brief(state)}.")

    def call(method: str, function: Callable[[], Any]) -> Any:
        try:
            return function()
        except Exception as error:
            raise fault(method, f"raised {type(error).__name__}: {error}") from error

    if call("is_terminal", lambda: bool(game.is_terminal(state))):
        utility = call("utility", lambda: game.utility(state))
        if not is_number(utility):
            raise fault("utility", f"must return a number, but returned {brief(utility)}")
        return
    player = call("to_move", lambda: game.to_move(state))
    if not isinstance(player, Player):
        raise fault("to_move", f"must return tv.MAX, tv.MIN or tv.CHANCE, but returned {brief(player)}")
    moves = call("actions", lambda: in_order(game.actions(state)))
    if not moves:
        raise fault("actions", "gave no moves although is_terminal() is false (add a pass, or end the game)")
    for move in moves:
        if call("result", lambda move=move: game.result(state, move)) is None:  # type: ignore[misc]
            raise fault("result", f"must return the next state, but returned None for the move {brief(move)}")


def check_purity(game: Game) -> None:
    """Refuse a game whose result() changes its argument: searching it would go wrong in silence."""
    state = game.initial
    if isinstance(state, int | str) or getattr(game, "explicit", False) or game.is_terminal(state):
        return
    moves, before = in_order(game.actions(state)), repr(state)
    if moves:
        game.result(state, moves[0])
        if repr(state) != before or len(in_order(game.actions(state))) != len(moves):
            raise ValueError(
                f"{name_of(game)}: result() changed the state {before[:120]} in place. It must return a changed copy."
            )
