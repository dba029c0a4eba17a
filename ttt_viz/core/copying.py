"""A game as it is now, for a trace or a solution that will ask it questions later."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from types import MemberDescriptorType
from typing import Any

from .game import Game, unwrap

MAX_COPIED = 5_000  # Items. Tables beyond this are shared with the original.
_CONTAINERS = (list, tuple, dict, set, deque, bytearray)
_ATOMS = frozenset({int, float, bool, str, type(None)})


def data_copier() -> Callable[[Any], Any]:
    """A function that copies lists, dicts and arrays, up to `MAX_COPIED` items in all. It returns anything else."""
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
        if isinstance(thing, dict) and not _ATOMS.issuperset(map(type, thing.values())):
            twin.update({key: data(item) for key, item in thing.items()})
        elif isinstance(thing, list) and not _ATOMS.issuperset(map(type, thing)):
            twin[:] = map(data, thing)
        return twin

    return data


def as_it_is(game: Game) -> Game:
    """A copy that keeps its attributes, and the lists, dicts and arrays in them, when the original's are changed.

    Other objects are shared, since a game may tell its states apart by identity. So is a game that cannot be copied.
    """
    data = data_copier()

    def rules(original: Any) -> Any:
        with suppress(Exception):  # Copying runs the game's own code.
            if (twin := copy(original)) is not original:
                # Our own games never change their tables. A Position or an adapter holds the user's game.
                is_ours = type(original).__module__.startswith("ttt_viz.")
                attributes = vars(original) if is_ours else _attributes(original)
                for name in sorted(attributes, key=lambda name: name != "initial"):
                    with suppress(AttributeError):  # An object with __slots__ cannot take over those of its class.
                        if name == "initial" or not is_ours:
                            object.__setattr__(twin, name, data(attributes[name]))
                        elif name == "_game" and hasattr(attributes[name], "initial"):
                            twin._game = rules(attributes[name])
                return twin
        return original

    frozen: Game = rules(unwrap(game))
    return frozen


def _attributes(game: Any) -> dict[str, Any]:
    """Those of its class that are data, its slots, and its own."""
    found = {}
    for cls in reversed(type(game).__mro__[:-1]):
        for name, each in vars(cls).items():
            if isinstance(each, MemberDescriptorType) and hasattr(game, name):
                found[name] = getattr(game, name)
            elif not (name.startswith(("__", "_abc")) or callable(each) or hasattr(each, "__get__")):
                found[name] = each
            else:
                found.pop(name, None)
    return found | getattr(game, "__dict__", {})


def is_unchanged(game: Game, copied: Game) -> bool:
    """Whether the game's attributes are still those of the copy that `as_it_is` made."""
    with suppress(Exception):  # Arrays refuse to be compared.
        return _attributes(game) == _attributes(copied)
    return False
