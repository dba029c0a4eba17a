"""A search with its game built in, as in CS50: it calls its own module's `result`, so `forms.Spy` sees nothing."""

import inspect
from types import CodeType, FrameType
from typing import Any

from ...core.game import Game, underlying
from ...games.adapters.cs50 import CS50, FUNCTIONS
from .visits import Visits

BUILT_IN_ADVICE = (
    "If its game is built in, as in CS50, it cannot be handed another: use tv.check(module), or "
    "tv.watch(module.minimax, module)."
)


def module_of(game: Game) -> Any:
    """The CS50-style module that the game was made of, or None."""
    game = underlying(game)
    return game.module if isinstance(game, CS50) else None


def game_functions_of(game: Game) -> dict[CodeType, str]:
    """The code and the name of each function of a state in a CS50-style game's module. Other games have none."""
    module = module_of(game)
    if module is None:
        return {}
    functions = ((inspect.unwrap(getattr(module, name)), name) for name in FUNCTIONS if name != "initial_state")
    return {function.__code__: name for function, name in functions if hasattr(function, "__code__")}


def is_game_function(frame: FrameType) -> bool:
    """Whether one of a CS50-style module's own functions runs in this frame."""
    return frame.f_code.co_name in FUNCTIONS and frame.f_globals.keys() >= set(FUNCTIONS)


def arguments_of(frame: FrameType) -> list[Any]:
    """What a function that is about to run was called with, except `self`."""
    code, variables = frame.f_code, frame.f_locals
    return [variables[name] for name in code.co_varnames[: code.co_argcount] if name != "self"]


def note_game_call(visits: Visits, name: str, arguments: list[Any], answer: Any) -> None:
    """Record a call of the game's function with this name, as `forms.Spy` would have."""
    if name == "result" and len(arguments) >= 2:
        visits.offer(arguments[0], arguments[1], answer)
    elif name != "player" and arguments:
        visit = visits.touch(arguments[0])
        if visit and name == "utility":
            visit.score = answer
