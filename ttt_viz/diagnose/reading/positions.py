"""Which of a function's variables is the position: the one that changes with each move."""

import re
from collections import defaultdict
from functools import cache
from itertools import pairwise
from operator import is_
from typing import Any

from ..calls.tree import Function
from ..calls.variables import Variable, is_plain
from .grids import grid_of
from .nodes import DEPTH_NAMES, Node, sample_of
from .windows import Windows

NOTES_NAMES = re.compile(r"stack$|history|killer|cache|memo|visited", re.IGNORECASE)  # They change with each move too.
LAST_MOVE_NAMES = re.compile(r"(last|prev).*|.*(move|action)|row|col|column", re.IGNORECASE)


class Positions:
    """Fills in each node's state: a snapshot of the variable that holds the position, or None.

    `given` is what the student calls the position, or the object that holds it.
    """

    def __init__(self, nodes: list[Node], windows: Windows, given: str | None) -> None:
        self._windows, self._given, self._grid = windows, given, cache(grid_of)
        by_function: dict[Function, list[Node]] = defaultdict(list)
        for node in sample_of(nodes):
            by_function[node.call.function].append(node)
        # For each function, the index of the position among its variables.
        self.index_of = {function: self._choose(function, alike) for function, alike in by_function.items()}
        self._fill(nodes)
        for function, alike in by_function.items():
            if self.index_of[function] is None and not any(node.parent for node in alike):
                self.index_of[function] = self._like_the_children(alike[0])
                self._fill([node for node in nodes if node.call.function is function])

    def _fill(self, nodes: list[Node]) -> None:
        for node in nodes:
            index = self.index_of.get(node.call.function)
            node.state = None if index is None else node.call.before[index]

    def _choose(self, function: Function, nodes: list[Node]) -> int | None:
        """The index of the function's variable that is likeliest to be the position, judged by these nodes of it."""
        variables = list(enumerate(function.variables))
        named = [(index, variable) for index, variable in variables if self._given and variable.is_in(self._given)]
        if len(named) == 1:
            return named[0][0]
        children = [node for node in nodes if node.parent]
        ranks = {index: self._rank(index, variable, nodes) for index, variable in named or variables if children}
        ranked = {index: rank for index, rank in ranks.items() if rank}
        return max(ranked, key=ranked.__getitem__, default=None)

    def _rank(self, index: int, variable: Variable, nodes: list[Node]) -> tuple[int, ...] | None:
        """How well a variable would do as the position of these nodes, or None if it would not.

        The position differs from one sibling to the next, and from parent to child. A grid outranks another container,
        that a single number, and an argument outranks an attribute.
        """
        function, column = nodes[0].call.function, [node.call.before[index] for node in nodes]
        if index in (self._windows.indices(function) or ()) or DEPTH_NAMES.search(variable.last_name):
            return None
        if any(thing is None for thing in column[1:]) or len({*map(type, column[1:])}) > 1:
            return None
        is_grid = all(map(self._grid, column))
        is_single = is_plain(column[-1]) and not is_grid
        if NOTES_NAMES.search(variable.last_name) or (not is_grid and LAST_MOVE_NAMES.fullmatch(variable.last_name)):
            return None
        siblings = _siblings_among(nodes)
        differ = sum(a.call.before[index] != b.call.before[index] for a, b in siblings)
        is_own = variable.is_argument and not variable.name.startswith("self.")
        if is_single:
            is_count = not is_own and _only_grows(column)
            fits = differ > 0 and type(column[-1]) is not bool and not is_count and not _is_last_move(index, nodes)
        else:
            children = [node for node in nodes if node.parent]
            firsts = [node for node in children if node.parent and node.parent.children[0] is node] or children
            moved = sum(node.call.before[index] not in node.parent.call.before for node in firsts if node.parent)
            fits = 2 * moved >= len(firsts) and (is_grid or not _only_grows(column))
        if not fits or (2 if is_single else 4) * differ < len(siblings):
            return None
        return is_grid, not is_single, variable.is_own_argument, is_own, variable.is_argument, differ, -index

    def _like_the_children(self, root: Node) -> int | None:
        """For a function that runs at the root alone: its variable of the same name, or its only grid of that shape."""
        child = next((child for child in root.children if child.state is not None), None)
        if child is None:
            return None
        name = child.call.function.variables[self.index_of[child.call.function] or 0].last_name
        grid, things = self._grid(child.state), list(enumerate(root.call.before))
        if grid:
            grids = [self._grid(thing) for _, thing in things]
            things = [pair for pair, own in zip(things, grids, strict=True) if own and own.shape == grid.shape]
        if not grid or len({thing for _, thing in things}) > 1:
            things = [(i, thing) for i, thing in things if root.call.function.variables[i].last_name == name]
        return things[0][0] if things and type(things[0][1]) is type(child.state) else None


def _siblings_among(nodes: list[Node]) -> list[tuple[Node, Node]]:
    """Each of these nodes' parents' pairs of neighbouring children, unless both are for the same move."""
    function = nodes[0].call.function
    pairs: list[tuple[Node, Node]] = []
    for parent in dict.fromkeys(node.parent for node in nodes if node.parent):
        pairs += pairwise(child for child in parent.children if child.call.function is function)
    return [(a, b) for a, b in pairs if not (a.outer.items and all(map(is_, a.outer.items, b.outer.items)))]


def _is_last_move(index: int, nodes: list[Node]) -> bool:
    """Whether a variable only says which of its parent's children a node is, at more than one ply."""
    places = [(node.call.before[index], node.parent.children.index(node)) for node in nodes if node.parent]
    return len({node.ply for node in nodes if node.parent}) > 1 and all(thing == place for thing, place in places)


def _only_grows(column: list[Any]) -> bool:
    """Whether it could be a count, a log or a cache: unlike a position, it never goes back."""
    sizes = [len(thing) if isinstance(thing, tuple | frozenset) else None for thing in column]
    for series in (sizes, column):
        try:
            if len(set(series)) > 1 and all(a <= b for a, b in pairwise(series)):  # type: ignore[operator]
                return len(column) > 3
        except TypeError:
            continue
    return False
