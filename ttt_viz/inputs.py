"""From whatever a user passes, to a game."""

from typing import Any

from .core.game import Game
from .core.protocol import missing_members
from .trees import Tree


def is_written_tree(thing: Any) -> bool:
    """Whether `thing` is a tree as nested lists, a dict or text, and not yet a game."""
    written = isinstance(thing, list | tuple | dict | str | int | float) or hasattr(thing, "tolist")
    return written and not isinstance(thing, type) and bool(missing_members(thing))


def as_game(thing: Any, solitaire: bool = False) -> Game:
    """A game of ours or of another library, or a tree in any form. With `solitaire`, a tree is all MAX's."""
    if is_written_tree(thing):
        return Tree(thing, root="solo" if solitaire else "max")
    if type(thing).__module__.startswith("ttt_viz.") and not missing_members(thing):
        game: Game = thing
        return game
    # Having all six members is not enough to go by: an aima-python game can have them too.
    from .games.adapters import adapt

    return adapt(thing)
