"""From whatever a user passes, to a game."""

from typing import Any

from ..algorithms.description import Description
from ..core.game import Game, underlying, unwrap, wrap
from ..core.protocol import missing_members
from ..games.trees.tree import Tree, check_all_known, check_searchable, general_tree


def is_written_tree(thing: Any) -> bool:
    """Whether `thing` is a tree as nested lists, a dict or text, and not yet a game."""
    written = isinstance(thing, list | tuple | dict | str | int | float) or hasattr(thing, "tolist")
    return written and not isinstance(thing, type) and bool(missing_members(thing))


def as_any_game(thing: Any, solitaire: bool = False, general: bool = False) -> Game:
    """A game of ours or of another library, or a tree in any form, even one with unknowns.

    With `solitaire`, a written tree is all MAX's. With `general`, its innermost tuples are utilities.
    """
    thing = unwrap(thing)
    if is_written_tree(thing):
        return general_tree(thing) if general else Tree(thing, root="solo" if solitaire else "max")
    if type(thing).__module__.startswith("ttt_viz.") and not missing_members(thing):
        game: Game = thing
        return game
    # Having all six members is not enough to go by: an aima-python game can have them too.
    from ..games.adapters import adapt

    return adapt(thing)


def to_search(thing: Any, algorithm: Description) -> Game:
    """A game that this algorithm can search."""
    game = as_any_game(thing, algorithm.one_player, algorithm.general)
    if isinstance(tree := underlying(game), Tree):
        check_searchable(tree, algorithm.general)
    return game


def as_game(thing: Any, solitaire: bool = False, unknowns: bool = False) -> Game:
    """A zero-sum game with only MAX, MIN and chance, as matches, charts and the like need.

    With `solitaire`, a written tree is all MAX's. With `unknowns`, a tree may have unknown leaves.
    """
    game = as_any_game(thing, solitaire)
    if isinstance(tree := underlying(game), Tree):
        check_searchable(tree, general=False)
        if not unknowns:
            check_all_known(tree)
        if wrap(tree).own_rules:
            raise ValueError("a tree with rules of its own can be searched, explored and practised, but not used here.")
    return game
