"""Refuse a tree that is too large.

Reading a million nodes takes many seconds, so lists and texts are first counted roughly. That count knows none of the
forms, and leaves out whatever may not be a node. The exact count is made when the draft is built.
"""

import re
from itertools import accumulate
from operator import mul
from typing import Any

from ...core.errors import InCode
from ...core.limits import MAX_PLIES, LimitError
from .places import TextPosition
from .values import number_in

MAX_TREE_NODES = 1_000_000

_WORD_OR_COMMENT = re.compile(r""""[^"\n]*+"|'[^'\n]*+'|(?:#|//).*|[^\W\d]\w*+""")
# These three look at a text in which every word has become an x.
_VALUE = re.compile(r"\?|[\d.][\d./]*+(?![\sx]*+(?::|->))")
_NAME_AND_ONE_ITEM = re.compile(r"x[\s,:]*+(?:\[|[-−+]?[\d.][\d./]*+\s*+[\])}])")  # ('D', 3) or ('A', [...])
_PAIR_WITH_PROBABILITY = re.compile(r"[(\[]\s*+(?:0?\.\d|\d++/)")
_LINE_OF_A_NODE = re.compile(r"\n[ \t]*+\w")


def check_size(nodes: int = 0, plies: int = 0, place: TextPosition | None = None) -> None:
    """Refuse a tree that is known to have this many nodes or levels, if that is too many."""
    if nodes > MAX_TREE_NODES:
        raise LimitError(
            f"the tree has more than {MAX_TREE_NODES:,} nodes, counting a shared node each time it is reached.",
            "make it smaller",
            InCode("write a game, which makes its states only as they are searched"),
        )
    if plies > MAX_PLIES:
        where = "" if place is None else f" at {place}"
        raise LimitError(f"the tree is nested more than {MAX_PLIES} levels deep{where}. Make it shallower.")


def check_size_of_text(text: str) -> None:
    """Refuse a text that surely has too many nodes. Each number and each opening bracket is one, with exceptions."""
    if len(text) <= 2 * MAX_TREE_NODES:
        return
    bare = _WORD_OR_COMMENT.sub("x", text)
    brackets = sum(map(bare.count, "[({"))
    exceptions = _count(_NAME_AND_ONE_ITEM, bare) + 2 * _count(_PAIR_WITH_PROBABILITY, bare)
    check_size(_count(_VALUE, bare) + brackets - exceptions)
    check_size(_count(_LINE_OF_A_NODE, text))


def _count(pattern: re.Pattern[str], text: str) -> int:
    return pattern.subn("", text)[1]


def check_size_of_lists(spec: Any) -> None:
    """Refuse nested lists, dicts and arrays that surely have too many nodes. They are counted a level at a time."""
    nodes, level = 0, [spec]
    for _ in range(MAX_PLIES):
        below: list[Any] = []
        for item in level:
            if isinstance(item, (list, tuple, dict)):
                below += _sure_children(item)
            elif isinstance(item, (int, float)):
                continue
            elif isinstance(item, range):
                nodes += len(item)
            elif hasattr(item, "tolist") and isinstance(getattr(item, "shape", None), tuple):
                nodes += sum(accumulate(item.shape, mul))
            if len(below) > MAX_TREE_NODES:
                break  # One list may stand in very many places.
        if isinstance(spec, dict):  # In an adjacency dict, a name is a node that was counted as a key.
            below = [item for item in below if not isinstance(item, str)]
        nodes, level = nodes + len(below), below
        check_size(nodes)
        if not level:
            return


def _sure_children(item: Any, wrappers: int = 2) -> list[Any]:
    """The items of a list or dict that are nodes in every form. It looks inside `wrappers` pairs like ('A', [...])."""
    if isinstance(item, dict):
        item = item.get("children") if "children" in item or "value" in item else list(item.values())
    if not isinstance(item, (list, tuple)):
        return []
    items = list(item)
    while items and (items[0] is None or isinstance(items[0], str)) and len(item) - len(items) < 2:
        del items[0]  # A name or a kind.
    if len(items) > 1 and not isinstance(items[0], (list, tuple, dict)):
        may_be_estimate = isinstance(items[1], tuple)
        may_be_probability = type(items[0]) is not int and 0 <= (number_in(items[0]) or 0) <= 1
        if may_be_estimate or may_be_probability:
            del items[0]
    if wrappers and len(items) == 1 and len(item) > 1:
        return _sure_children(items[0], wrappers - 1)
    return items
