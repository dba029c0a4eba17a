"""From whatever a user passes, to a game."""

import re
from typing import Any

from .core.game import Game, underlying
from .core.protocol import missing_members
from .core.warning import warn
from .record.description import Description
from .trees.tree import Tree, check_searchable, general_tree


def is_written_tree(thing: Any) -> bool:
    """Whether `thing` is a tree as nested lists, a dict or text, and not yet a game."""
    written = isinstance(thing, list | tuple | dict | str | int | float) or hasattr(thing, "tolist")
    return written and not isinstance(thing, type) and bool(missing_members(thing))


def as_any_game(thing: Any, solitaire: bool = False, general: bool = False) -> Game:
    """A game of ours or of another library, or a tree in any form, even one with unknowns.

    With `solitaire`, a written tree is all MAX's. With `general`, its innermost tuples are utilities.
    """
    if is_written_tree(thing):
        return general_tree(thing) if general else Tree(thing, root="solo" if solitaire else "max")
    if type(thing).__module__.startswith("ttt_viz.") and not missing_members(thing):
        game: Game = thing
        return game
    # Having all six members is not enough to go by: an aima-python game can have them too.
    from .games.adapters import adapt

    return adapt(thing)


def to_search(thing: Any, algorithm: Description) -> Game:
    """A game that this algorithm can search."""
    game = as_any_game(thing, algorithm.one_player, algorithm.general)
    if isinstance(tree := underlying(game), Tree):
        check_searchable(tree, algorithm.general)
    return game


def warn_of_counts(thing: Any) -> None:
    """An exam's tree of wins and visits also reads as a tree of fractions."""
    text = (thing if isinstance(thing, str) else repr(thing)) if isinstance(thing, str | list | tuple) else ""
    if len(numbers := re.findall(r"(?<!\w)[\d./]+", text[:5_000])) > 2 and all("/" in each for each in numbers):
        warn(
            "each a/b in this tree is read as a utility. If they are wins/visits, set the question with "
            "tv.practice(tree, algorithm='mcts'), or ttt-viz worksheet --algorithm mcts."
        )


def as_game(thing: Any, solitaire: bool = False) -> Game:
    """A zero-sum game with only MAX, MIN and chance, as all but the searches themselves need."""
    game = as_any_game(thing, solitaire)
    if isinstance(tree := underlying(game), Tree):
        check_searchable(tree, general=False)
        if tree._own_rules:
            raise ValueError("a tree with rules of its own can be searched, explored and practised, but not used here.")
    return game
