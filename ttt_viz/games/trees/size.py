"""Refuse a tree that is too large before reading it, since counting is far quicker than reading.

Each count errs on the low side. `build` has the exact one.
"""

import re
from itertools import accumulate
from operator import mul
from typing import Any

from ...core.game import CHANCE
from ...core.limits import MAX_PLIES
from .draft import MAX_TREE_NODES, check_size
from .kinds import KINDS

_NOT_NODES = re.compile(r""""[^"\n]*+"|'[^'\n]*+'|(?:#|//).*|[^\W\d]\w*+""")
_NAME_AND_ONE = re.compile(r"x[\s,]*+(?:\[|[-−+]?[\d.][\d./]*+\s*+[\])])")  # ('D', 3) and ('A', [...]) are one node.
_PROBABILITY = re.compile(r"[(\[]\s*+(?:0?\.\d|\d++/)")
_CHANCE = re.compile("|".join(word for word, kind in KINDS.items() if kind is CHANCE), re.IGNORECASE)
_NUMBER = re.compile(r"[\d.][\d./]*+(?![\sx]*+:)")
_LINE = re.compile(r"^[ \t]*+[^\s#/]", re.MULTILINE)
_IN_A_ROW = re.compile(r"(?:\d[, ]++|\[)(?=[-−]?\d)")
_FIRST_BRACKET = re.compile(r"\[.*")


def check_lists(spec: Any, chance_root: bool) -> None:
    """Count nested lists and dicts, a level at a time."""
    level = [["chance", spec] if chance_root else spec]
    nodes = 0 if isinstance(spec, dict) else 1  # An adjacency dict is no node, and nor are the names in its lists.
    for _ in range(MAX_PLIES):
        below: list[Any] = []
        for item in level:
            if isinstance(item, list | tuple):
                below += _after_name(item) if item and isinstance(item[0], str) else item
            elif isinstance(item, dict):
                below += _entries(item)
            elif isinstance(item, int | float):
                continue
            elif isinstance(item, range):
                nodes += len(item)
            elif hasattr(item, "tolist") and isinstance(getattr(item, "shape", None), tuple):
                nodes += sum(accumulate(item.shape, mul))
            if nodes + len(below) > 2 * MAX_TREE_NODES:
                check_size(nodes + len(below))
        level = [item for item in below if not isinstance(item, str)] if isinstance(spec, dict) else below
        check_size(nodes := nodes + len(level))
        if not level:
            return


def _after_name(items: Any) -> Any:
    rest = [item for item in items if not (item is None or isinstance(item, str))]
    if len(rest) == 1:  # A leaf's value, the children, or an only child.
        (only,) = rest
        inside = _entries(only) if isinstance(only, dict) else only if isinstance(only, list | tuple) else []
        rest = [item for item in inside if not isinstance(item, str)]
    elif len(rest) > 1 and isinstance(rest[1], tuple) and not isinstance(rest[0], list | tuple):
        rest = rest[1:]  # Perhaps the node's own value.
    if KINDS.get(items[0].lower()) is CHANCE:
        return [pair[1] if isinstance(pair, list | tuple) and len(pair) == 2 else pair for pair in rest]
    return rest


def _entries(mapping: dict[Any, Any]) -> Any:
    if "children" not in mapping and "value" not in mapping:
        return [entry for entry in mapping.values() if not isinstance(entry, str)]
    children = mapping.get("children")
    return children if isinstance(children, list | tuple) else ()


def check_brackets(text: str, chance_root: bool = False) -> None:
    """Count the numbers and the brackets of a text."""
    if len(text) > 2 * MAX_TREE_NODES:
        bare = _NOT_NODES.sub("x", text)
        nodes = _NUMBER.subn("", bare)[1] + sum(map(bare.count, "[({")) - text.count("children") - text.count("value")
        if "x" in bare:
            nodes -= _NAME_AND_ONE.subn("", bare)[1]
        if chance_root or ("x" in bare and _CHANCE.search(text)):
            nodes -= 2 * _PROBABILITY.subn("", bare)[1]
        check_size(nodes)


def check_lines(text: str) -> None:
    """Count the lines of an outline or a list of edges, and the leaves that stand in rows."""
    if len(text) > 2 * MAX_TREE_NODES:
        inner_brackets = text.count("[") - _FIRST_BRACKET.subn("", text)[1]
        check_size(_LINE.subn("", text)[1] + _IN_A_ROW.subn("", text)[1] + inner_brackets)
