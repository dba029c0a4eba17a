"""A search with its game built in, as in CS50: it calls its own module's `result`, so `forms.Spy` sees nothing."""

import inspect
from types import CodeType, FrameType
from typing import Any

from ..core.game import Game, underlying
from ..games.adapters.cs50 import CS50, FUNCTIONS
from .visits import Log

REMEDY = (
    "If its game is built in, as in CS50, it cannot be handed another: use tv.check(module), or "
    "tv.watch(module.minimax, module)."
)


def module_of(game: Game) -> Any:
    """The CS50-style module that the game was made of, or None."""
    return getattr(game, "module", None) if isinstance(underlying(game), CS50) else None


def rules_of(game: Game) -> dict[CodeType, str]:
    """The code of the module's functions that take a state, each with its name."""
    module = module_of(game)
    functions = ((inspect.unwrap(getattr(module, name)), name) for name in FUNCTIONS[1:] if module)
    return {function.__code__: name for function, name in functions if hasattr(function, "__code__")}


def is_rule(frame: FrameType) -> bool:
    """Whether one of a CS50-style module's own functions runs in this frame."""
    return frame.f_code.co_name in FUNCTIONS and frame.f_globals.keys() >= set(FUNCTIONS)


def arguments_of(frame: FrameType) -> list[Any]:
    """What a function that is about to run was called with, except `self`."""
    code, variables = frame.f_code, frame.f_locals
    return [variables[name] for name in code.co_varnames[: code.co_argcount] if name != "self"]


def tell(log: Log, rule: str, arguments: list[Any], answer: Any) -> None:
    """Record a call of one of the game's functions, as `forms.Spy` would have."""
    if rule == "result" and len(arguments) >= 2:
        log.offer(arguments[0], arguments[1], answer)
    elif rule != "player" and arguments and (visit := log.touch(arguments[0])) and rule == "utility":
        visit.score = answer
