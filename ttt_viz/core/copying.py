"""A game as it is now, for a trace or a solution that will ask it questions later."""

from collections import deque
from contextlib import suppress
from copy import copy
from typing import Any

from .game import Game

MAX_COPIED = 5_000  # Items. Tables beyond this are shared with the original.
_CONTAINERS = (list, tuple, dict, set, deque, bytearray)


def as_it_is(game: Game) -> Game:
    """A copy that keeps its attributes, and the lists, dicts and arrays in them, when the original's are changed.

    Other objects are shared, since a game may tell its states apart by identity. So is a game that cannot be copied.
    """
    room = MAX_COPIED

    def data(thing: Any) -> Any:
        nonlocal room
        is_array = hasattr(type(thing), "__array__") and isinstance(getattr(thing, "size", None), int)
        if not (is_array or isinstance(thing, _CONTAINERS)) or (size := thing.size if is_array else len(thing)) > room:
            return thing
        room -= size + 1
        if isinstance(thing, tuple):
            items = [data(item) for item in thing]
            unchanged = all(new is old for new, old in zip(items, thing, strict=True))
            return thing if unchanged else tuple.__new__(type(thing), items)
        twin = copy(thing)
        if isinstance(thing, dict | list):
            for key in thing.keys() if isinstance(thing, dict) else range(len(thing)):
                twin[key] = data(thing[key])
        return twin

    def rules(original: Any) -> Any:
        with suppress(Exception):  # Copying runs the game's own code.
            twin, start = copy(original), original.initial
            if twin is not original:
                attributes = vars(twin)
                attributes["initial"] = data(start)  # Also where it is an attribute of the class.
                # Our own games never change their tables. A Position or an adapter holds the user's game.
                if not type(original).__module__.startswith("ttt_viz."):
                    attributes.update({name: data(each) for name, each in attributes.items() if name != "initial"})
                elif hasattr(attributes.get("_game"), "initial"):
                    attributes["_game"] = rules(attributes["_game"])
                return twin
        return original

    frozen: Game = rules(game)
    return frozen


def same_attributes(a: Game, b: Game) -> bool:
    """Whether the two are of one class, and differ at most in where they start."""

    def attributes(game: Game) -> dict[str, Any]:
        return {name: each for name, each in vars(game).items() if name != "initial"}

    with suppress(Exception):  # Arrays refuse to be compared, and a game may have no __dict__.
        return type(a) is type(b) and attributes(a) == attributes(b)
    return False
