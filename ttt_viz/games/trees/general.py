"""General trees: what `players=` and `rules=` make of a draft.

With players, each leaf is a tuple with a utility for each. With either option, there are further kinds of node.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from ...core.errors import InputError, Option
from ...core.game import MAX, MIN
from ...core.text import count
from .draft import Draft
from .kinds import Numbered, Vocabulary
from .nested import is_list
from .places import Indices
from .size import MAX_TREE_NODES
from .values import is_value, leaf_text, read_unknown

_PART = r"(?:[-−+]?(?:[\d.][\d./e-]*+|inf|∞)|\?\w*+)"
_TUPLE = re.compile(rf"\(\s*+({_PART}(?:[\s,]++{_PART})++)[\s,]*+\)")


def players_in(spec: Any) -> int | None:
    """The length of the first tuple of values, in lists or in a text. The reader holds all the others to it."""
    if isinstance(spec, str):
        found = _TUPLE.search(re.sub(r"(?:#|//).*", "", spec))
        return found and len(re.split(r"[\s,]+", found[1]))
    tuples = (item for item in islice(_items(spec), MAX_TREE_NODES) if isinstance(item, tuple) and len(item) > 1)
    return next((len(item) for item in tuples if all(map(is_value, item))), None)


def players_of_tuples(spec: Any) -> int:
    """How many players a tree for max^n has, or a ValueError if it has no tuples to tell by."""
    players = players_in(spec)
    if players is None:
        raise InputError(
            "this tree has no tuples, and maxn needs a utility for each player.",
            "write each leaf like (1, 6)",
            "choose another algorithm",
            Option("players"),
        )
    return players


def _items(spec: Any) -> Iterator[Any]:
    """Everything in nested lists and dicts, from left to right."""
    waiting, seen = [spec], set()
    while waiting:
        item = waiting.pop()
        yield item
        if (is_list(item) or isinstance(item, Mapping)) and id(item) not in seen and not isinstance(item, range):
            seen.add(id(item))
            waiting += reversed(list(item.values() if isinstance(item, Mapping) else item))


def is_row(draft: Draft) -> bool:
    """Whether a node's children are a row of bare values, such as (1, 6), and so may be one leaf's utilities."""
    return bool(draft.edges and draft.bracket) and all(
        label is None and chance is None and not (child.edges or child.name or isinstance(child.value, tuple | None))
        for child, label, chance in draft.edges
    )


def fold_utilities(draft: Draft, players: int | None) -> bool:
    """If a node's children are a row with a value for each player, make them its value. Returns whether they are."""
    if len(draft.edges) != players or not is_row(draft):
        return False
    draft.value, draft.edges = tuple(child.value for child in draft.children), []
    return True


def apply_vocabulary(root: Draft, vocabulary: Vocabulary) -> None:
    """Find the utilities and the added kinds in a draft, which is changed in place."""
    waiting: list[tuple[Draft, Indices]] = [(root, ())]
    seen = set()
    leaf_bracket = ""
    while waiting:
        draft, path = waiting.pop()
        if draft in seen:
            continue
        seen.add(draft)
        if draft.edges and draft.name and draft.player is None:
            draft.player, draft.name = vocabulary.split(draft.name)
        if draft.player is None and draft.value is None and fold_utilities(draft, vocabulary.players):
            draft.name_bracket = ""
            leaf_bracket = leaf_bracket or draft.bracket
            if draft.bracket != leaf_bracket:
                cause = "is not in the same brackets as the leaves before it. Is it a leaf, or a node?"
                raise draft.fault(path, f"{cause} Write leaves alike.")
        if vocabulary.players:
            _check_for_players(draft, path, vocabulary.players)
        waiting += reversed([(child, (*path, i)) for i, child in enumerate(draft.children)])


def _check_for_players(draft: Draft, path: Indices, players: int) -> None:
    """Refuse a kind or a value that a game of this many players cannot have."""
    example = f"({', '.join(map(str, range(1, players + 1)))})"
    if draft.edges and draft.player in (MAX, MIN):
        cause = (
            f"is marked {draft.player}, but here each player maximises its own utility. Write PLAYER 1, PLAYER 2, ..."
        )
    elif draft.edges and isinstance(draft.player, Numbered) and not 0 <= draft.player.index < players:
        cause = f"is marked {draft.player}, but the players are 1 to {players}."
    elif is_row(draft) and draft.player is None:
        cause = f"has {count(len(draft.edges), 'number')}, for {players} players. Write each leaf like {example}."
    elif draft.value is None and not (draft.name and read_unknown(draft.name) and not draft.edges):
        return
    elif not (isinstance(draft.value, tuple) and len(draft.value) == players):
        shown = draft.name if draft.value is None else leaf_text(draft.value)
        cause = f"is {shown}, but needs a utility for each of {players} players. Write it like {example}."
    else:
        return
    raise draft.fault(path, cause)
