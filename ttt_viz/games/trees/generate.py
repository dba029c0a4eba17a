"""Trees as nested lists: from a row of leaves, or from a seed."""

from collections.abc import Iterable, Sequence, Sized
from itertools import islice, repeat
from math import prod
from numbers import Integral
from random import Random
from typing import Any

from ...core.limits import MAX_PLIES
from ...core.text import brief, count, either
from .size import check_size
from .values import as_value, read_unknown

ORDERS = ("random", "best", "worst")


def from_leaves(leaves: Any, branching: Any) -> Any:
    """The leaves, grouped from left to right into nested lists. `Tree.from_leaves` explains the arguments."""
    values = _row(leaves)
    if _is_list(branching):
        return _grouped(values, list(islice(branching, MAX_PLIES + 1)))
    width, depth = _whole(branching, "branching", 1), 1
    while width > 1 and width**depth < len(values):
        depth += 1
    if width**depth != len(values):
        fitting = sorted({width ** max(depth - 1, 1), width**depth})
        raise ValueError(
            f"{count(len(values), 'leaf', 'leaves')} cannot fill a tree of branching {width}: "
            f"{' or '.join(map(str, fitting))} would. Or give each level its own, as in branching=(2, 3)."
        )
    return _grouped(values, [width] * depth)


def _grouped(values: Sequence[float], levels: Sequence[Any]) -> Any:
    """The tree over these leaves. Each of the `levels` is a branching factor, or a list with one for each node."""
    check_size(plies=len(levels))
    counts: list[list[int]] = []
    nodes = width = 1
    for depth, level in enumerate(levels):
        if _is_list(level):
            counts.append([_whole(n, "a node's number of children", 0) for n in islice(level, width + 1)])
        else:
            counts.append([_whole(level, "each level's branching", 1)] * width)
        if len(counts[-1]) != width:
            raise ValueError(
                f"depth {depth} has {count(width, 'node')}, but branching has {brief(level)} for that level. "
                "Give each node a number, with 0 for a leaf."
            )
        width = sum(counts[-1])
        nodes += width
        check_size(nodes)
    needed = width + sum(level.count(0) for level in counts)
    if needed != len(values):
        raise ValueError(
            f"branching {brief(levels)} needs {count(needed, 'leaf', 'leaves')}, not {len(values):,}. "
            "Change the one or the other. For a ragged tree, give a list for each level, as in [[2], [3, 1]]."
        )
    leaves, widths = iter(values), [*map(iter, counts), repeat(0)]

    def subtree(depth: int) -> Any:
        width = next(widths[depth])
        return [subtree(depth + 1) for _ in range(width)] if width else next(leaves)

    return subtree(0)


def at_random(branching: Any, depth: Any, seed: Any, order: str, values: Any, root: str) -> Any:
    """A tree with random leaves. It uses only `Random.random`, the one method that is stable across Python versions."""
    if order not in ORDERS:
        raise ValueError(f"order must be {either(ORDERS)}, not {brief(order)}.")
    if order != "random" and root not in ("max", "min"):
        raise ValueError(f"order={order!r} is for MAX against MIN. Use root='max' or root='min'.")
    widths = _widths(branching, depth)
    n = prod(widths)
    low, high = (1, max(20, n + n // 5)) if values is None else _range(values)
    leaves = _draw(n, low, high, Random(_whole(seed, "seed", 0)))
    if order == "worst":
        if high - low + 1 < n:
            raise ValueError(f"order='worst' needs {n:,} different values, as ties prune. Widen values=.")
        return _worst(sorted(leaves), widths, root == "max")
    tree = _grouped(leaves, widths)
    return _best(tree, root == "max")[1] if order == "best" else tree


def _draw(n: int, low: int, high: int, random: Random) -> list[int]:
    """n numbers from low to high. If there is room they all differ, being the first n of a Fisher-Yates shuffle."""
    size = high - low + 1
    if size < n:
        return [low + int(random.random() * size) for _ in range(n)]
    moved: dict[int, int] = {}
    leaves = []
    for i in range(n):
        j = i + int(random.random() * (size - i))
        leaves.append(low + moved.get(j, j))
        moved[j] = moved.get(i, i)
    return leaves


def _best(tree: Any, maximising: bool) -> tuple[float, Any]:
    """The tree's value, and the tree with each player's best move first."""
    if not isinstance(tree, list):
        return tree, tree
    ranked = [_best(child, not maximising) for child in tree]
    ranked.sort(key=lambda pair: pair[0], reverse=maximising)
    return ranked[0][0], [child for _, child in ranked]


def _worst(ascending: list[int], widths: list[int], maximising: bool) -> Any:
    """The tree in worst order: *all* the leaves of each move beat those of the move before.

    Sorting the moves by their values alone would still allow deep cutoffs.
    """
    if not widths:
        return ascending[0]
    size = len(ascending) // widths[0]
    blocks = [ascending[i : i + size] for i in range(0, len(ascending), size)]
    if not maximising:
        blocks.reverse()
    return [_worst(block, widths[1:], not maximising) for block in blocks]


def _widths(branching: Any, depth: Any) -> list[int]:
    """The branching factor of each level, once it is known that the tree is not too large."""
    if _is_list(branching):
        widths = []
        for width in branching:
            widths.append(_whole(width, "each level's branching", 1))
            check_size(plies=len(widths))
        if depth not in (None, len(widths)):
            raise ValueError(f"branching has {count(len(widths), 'level')}, but depth is {brief(depth)}.")
    else:
        width, depth = _whole(branching, "branching", 1), _whole(depth, "depth", 0)
        check_size(plies=depth)
        widths = [width] * depth
    nodes = level = 1
    for width in widths:
        level *= width
        nodes += level
        check_size(nodes)
    return widths


def _row(leaves: Any) -> list[float]:
    """The values in a list or a typed row of leaves."""
    if isinstance(leaves, str):
        from .reading import read_row

        leaves = read_row(leaves)
    if not isinstance(leaves, Iterable) or isinstance(leaves, set | frozenset | dict | bytes):
        raise ValueError(f"leaves must be a list of numbers, or a text like '3 12 8', not {brief(leaves)}.")
    if isinstance(leaves, Sized):
        check_size(len(leaves))
    values: list[Any] = []
    for leaf in leaves:
        check_size(len(values))
        values.append(read_unknown(leaf) or as_value(leaf, f"leaves[{len(values)}]"))
    if not values:
        raise ValueError("there are no leaves. Give some numbers, such as [3, 12, 8, 2].")
    return values


def _range(values: Any) -> tuple[int, int]:
    pair = isinstance(values, tuple | list) and len(values) == 2
    if not (pair and all(isinstance(end, Integral) for end in values) and -1e15 < values[0] <= values[1] < 1e15):
        raise ValueError(f"values must be (lowest, highest), in whole numbers, not {brief(values)}.")
    return int(values[0]), int(values[1])


def _is_list(thing: Any) -> bool:
    return isinstance(thing, Iterable) and not isinstance(thing, str)


def _whole(value: Any, what: str, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{what} must be a whole number, {least} or more, not {brief(value)}.")
    return int(value)
