"""What `players=` and `rules=` make of a draft: tuples of utilities at the leaves, and further kinds of node."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from ...core.errors import InputError, Option
from ...core.game import MAX, MIN
from ...core.text import count
from .draft import MAX_TREE_NODES, Draft, Indices, describe, refusal
from .kinds import Numbered, Vocabulary
from .parts import is_list, is_value
from .values import leaf_text, read_unknown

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
    waiting, seen = [spec], set()
    while waiting:
        yield (item := waiting.pop())
        if (is_list(item) or isinstance(item, Mapping)) and id(item) not in seen and not isinstance(item, range):
            seen.add(id(item))
            waiting += reversed(list(item.values() if isinstance(item, Mapping) else item))


def is_group(draft: Draft) -> bool:
    """Whether it is nothing but a bracket or a row of bare values, which may be one leaf's utilities."""
    return bool(draft.edges and draft.bracket) and all(
        label is None and chance is None and not (child.edges or child.name or isinstance(child.value, tuple | None))
        for child, label, chance in draft.edges
    )


def fold(draft: Draft, words: Vocabulary) -> None:
    """Make a group with a value for each player into that tuple, unless it is marked as somebody's node."""
    marked = draft.player or words.split(draft.name or "")[0]
    if len(draft.edges) == words.players and is_group(draft) and not marked and draft.value is None:
        draft.value, draft.edges = tuple(edge.child.value for edge in draft.edges), []
        draft.name_bracket = ""


def apply(root: Draft, words: Vocabulary) -> None:
    """Change the draft in place. Every value must then be a tuple, if there are players."""
    waiting: list[tuple[Draft, Indices]] = [(root, ())]
    seen, bracket = set(), ""
    while waiting:
        draft, path = waiting.pop()
        if draft in seen:
            continue
        seen.add(draft)
        children = draft.edges
        fold(draft, words)
        if children and not draft.edges and draft.bracket != (bracket := bracket or draft.bracket):
            cause = "is not in the same brackets as the leaves before it. Is it a leaf, or a node? Write leaves alike."
            raise refusal(draft.place, f"{draft.name or describe(path)} {cause}")
        if draft.edges and draft.name and draft.player is None:
            draft.player, draft.name = words.split(draft.name)
        if words.players:
            _check(draft, path, words.players)
        waiting += reversed([(edge.child, (*path, i)) for i, edge in enumerate(draft.edges)])


def _check(draft: Draft, path: Indices, players: int) -> None:
    example = f"({', '.join(map(str, range(1, players + 1)))})"
    if draft.edges and draft.player in (MAX, MIN):
        cause = (
            f"is marked {draft.player}, but here each player maximises its own utility. Write PLAYER 1, PLAYER 2, ..."
        )
    elif draft.edges and isinstance(draft.player, Numbered) and not 0 <= draft.player.index < players:
        cause = f"is marked {draft.player}, but the players are 1 to {players}."
    elif is_group(draft) and draft.player is None:
        cause = f"has {count(len(draft.edges), 'number')}, for {players} players. Write each leaf like {example}."
    elif draft.value is None and not (draft.name and read_unknown(draft.name) and not draft.edges):
        return
    elif not (isinstance(draft.value, tuple) and len(draft.value) == players):
        shown = draft.name if draft.value is None else leaf_text(draft.value)
        cause = f"is {shown}, but needs a utility for each of {players} players. Write it like {example}."
    else:
        return
    raise refusal(draft.place, f"{draft.name or describe(path)} {cause}")
