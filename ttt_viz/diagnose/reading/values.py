"""Which part of a result is the value."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from math import nan
from typing import Any

from ..calls.results import is_value
from ..calls.tree import Call, Function
from .finders import MOVE_NAMES
from .nodes import Node, sample_of
from .overrides import Part, column_of
from .windows import Windows

VALUE_NAMES = re.compile(r"val|score|util|eval|reward|worth|result|^v$", re.IGNORECASE)


def names_of(node: Node) -> tuple[str, ...]:
    """The names of the parts of a node's result, from the result itself or from its `return`; else empty strings."""
    function, length = node.call.function, len(node.call.parts or ())
    names = function.part_names.get(length) or function.outline.returned_names(node.route.line)
    return tuple(map(str, names)) if len(names) == length else ("",) * length


class Values:
    """Fills in each node's value and window. `given` is the part that the student says is the value.

    Results with as many parts are taken to be laid out alike, but for those of a function that shows otherwise.
    """

    def __init__(
        self, nodes: Sequence[Node], search: frozenset[Function], windows: Windows, given: Part | None
    ) -> None:
        by_length: dict[int, list[Node]] = defaultdict(list)
        sample = sample_of(nodes)
        for node in sample:
            if len(node.call.parts or ()) > 1:
                by_length[len(node.call.parts or ())].append(node)
        # For each length of result, the index of the value in it. None if it has no part that fits.
        self.columns = {1: 0} | {length: value_column(alike, given) for length, alike in by_length.items()}
        self.own_columns: dict[tuple[Function, int], int | None] = {}  # The same, where a function differs.
        self._is_given = given is not None
        for (function, length), alike in _by_layout(sample).items():
            if not self._is_given and (_holds_utilities(alike) or _scores_each_move(alike)):
                self.own_columns[function, length] = None
            elif not self._is_given and _holds_moves(alike, self.columns[length] or 0):
                self.own_columns[function, length] = _tuple_column(alike)
        self.negating: set[Function] = set()  # The wrappers that negate what the search returns.
        with_window = {
            f for f in windows.functions if windows.indices(f) and (f in search or not windows.are_shared(f))
        }
        for node in nodes:
            call = node.call
            if call.function in search:
                node.value = self.of(call)
            if call.function in with_window:
                node.alpha, node.beta = windows.of(call)
        self._undo_negations(
            [node for node in nodes if node.outer is not node.call and node.outer.function in search], nodes
        )
        inner = [node for node in sample if node.children and node.call.function in search]
        self.returns_negative = bool(inner) and all(map(_returns_negative, inner))
        if self.returns_negative:  # Each value then counts for the caller.
            for node in nodes:
                node.value = 0 - node.value
        self.is_negated_elsewhere = self.returns_negative or bool(self.negating)

    def column_in(self, call: Call) -> int | None:
        """The index of the value in a call's result, or None if it holds none."""
        length = len(call.parts or ())
        return self.own_columns.get((call.function, length), self.columns.get(length))

    def of(self, call: Call) -> float:
        """The value in a call's result, or nan."""
        parts = call.parts
        if not parts or (column := 0 if len(parts) == 1 else self.column_in(call)) is None:
            return nan
        part = parts[column]
        if type(part) is int or type(part) is float:
            return part
        if type(part) in (tuple, list) and part and (self._is_given or self.own_columns):
            part = part[0]  # Such tuples are compared by their first items, and the others only break ties.
        return float(part) if is_value(part) else nan

    def _undo_negations(self, wrapped: list[Node], nodes: Sequence[Node]) -> None:
        """Find the wrappers that negate what the search returns, and negate the leaves that they score themselves."""
        negating = self.negating
        for node in wrapped:
            if node.value and self.of(node.outer) == -node.value:
                negating.add(node.outer.function)
        if negating:
            for node in nodes:
                if node.call.function in negating:
                    node.value, node.alpha, node.beta = -node.value, nan, nan  # Its window may be its parent's.


def value_column(nodes: list[Node], given: Part | None) -> int | None:
    """The index of the value in these nodes' results, which have as many parts. None if there is no part `given`.

    It goes by a part's name, by its being a number, and by its coming from a child.
    """
    if given is not None:
        columns = (column_of(given, names_of(node)) for node in nodes)
        return next((column for column in columns if column is not None), None)

    def rank(column: int) -> tuple[float, ...]:
        parts = [(node.call.parts or ())[column] for node in nodes]
        name = names_of(nodes[0])[column]
        backed = sum(is_value(part) and _backing(node, column, part) for node, part in zip(nodes, parts, strict=True))
        at_leaves = {part for node, part in zip(nodes, parts, strict=True) if not node.children and is_value(part)}
        numbers = sum(map(is_value, parts))
        as_moves = sum(_is_loop_number(node, part) for node, part in zip(nodes, parts, strict=True))
        is_named = bool(VALUE_NAMES.search(name)) - bool(MOVE_NAMES.search(name))
        as_scored = sum(_is_worth(node, part) for node, part in zip(nodes, parts, strict=True))
        return numbers > 0, as_scored, is_named, numbers, len(at_leaves) > 1, backed - 0.4 * as_moves, -column

    return max(range(len(nodes[0].call.parts or ())), key=rank)


def _is_worth(node: Node, part: Any) -> bool:
    """Whether a part of a leaf's result is what its position is known to be worth, to one side or the other."""
    worth = node.call.worth
    return worth is not None and not node.children and is_value(part) and abs(part) == abs(worth)


def _tuple_column(nodes: list[Node]) -> int | None:
    """The index of the part that is always a tuple, and starts with a number."""

    def holds_tuples(column: int) -> bool:
        parts = ((node.call.parts or ())[column] for node in nodes)
        return all(type(part) in (tuple, list) and part and is_value(part[0]) for part in parts)

    return next(filter(holds_tuples, range(len(nodes[0].call.parts or ()))), None)


def _returns_negative(node: Node) -> bool:
    """Whether the node ends with `return -best`, in place of a minus sign before its calls."""
    return node.call.function.outline.returns_negative(node.route.line) and not node.children[0].site.negates


def _by_layout(nodes: list[Node]) -> dict[tuple[Function, int], list[Node]]:
    """The inner nodes whose results have several parts, by their function and the number of parts."""
    inner = defaultdict(list)
    for node in nodes:
        if node.children and len(node.call.parts or ()) > 1:
            inner[node.call.function, len(node.call.parts or ())].append(node)
    return inner


def _holds_moves(nodes: list[Node], column: int) -> bool:
    """Whether the part that looks most like the value is a move after all, beside a value that is no plain number."""
    results = [(node, node.call.parts or ()) for node in nodes]
    has_tuples = all(
        any(type(part) in (tuple, list) and any(map(is_value, part)) for part in parts) for _, parts in results
    )
    is_move = all(parts[column] is None or _is_loop_number(node, parts[column]) for node, parts in results)
    return (
        has_tuples
        and is_move
        and 2 * sum(_backing(node, column, parts[column] or 0) for node, parts in results) < len(nodes)
    )


def _scores_each_move(nodes: list[Node]) -> bool:
    """Whether these nodes return a list with a number for each of their moves, and no value of their own."""
    length = len(nodes[0].call.parts or ())
    are_numbers = all(is_value(part) for node in nodes for part in node.call.parts or ())
    return length > 3 and are_numbers and not any(names_of(nodes[0])) and max(len(n.children) for n in nodes) == length


def _holds_utilities(nodes: list[Node]) -> bool:
    """Whether these nodes are max^n's: each passes up a child's whole tuple, and no part is a minimax value."""
    kin = {node: [child.call.parts or () for child in node.children] for node in nodes}
    for node, results in kin.items():
        is_alike = all(len(each) == len(results[0]) and all(map(is_value, each)) for each in results)
        if not (is_alike and node.call.parts in results):
            return False

    def is_best(node: Node, column: int, maximises: bool = True) -> bool:
        return bool((node.call.parts or ())[column] == (max if maximises else min)(each[column] for each in kin[node]))

    columns = range(len(nodes[0].call.parts or ()))
    for column, maximising in product(columns, ({0}, {1}, {0, 1})):  # At even plies, at odd ones, or at all.
        if all(is_best(node, column, node.ply % 2 in maximising) for node in nodes):
            return False
    return all(any(is_best(node, column) for column in columns) for node in nodes)


def _is_loop_number(node: Node, part: Any) -> bool:
    """Whether a part of a result is a number that one of the node's loop variables held."""
    items = (item if type(item) in (tuple, list) else (item,) for child in node.children for item in child.outer.items)
    return is_value(part) and part in [each for item in items if len(item) < 5 for each in item if is_value(each)]


def _backing(node: Node, column: int, value: float) -> float:
    """1 if `value` is the largest or smallest in that column of the children's results, 0.5 if −`value` is, else 0."""
    results = ((child.call.parts or (), -1 if child.site.negates else 1) for child in node.children)
    parts = ((each[column if len(each) == len(node.call.parts or ()) else 0], sign) for each, sign in results if each)
    numbers = [sign * part for part, sign in parts if is_value(part)]
    extremes = (max(numbers), min(numbers)) if numbers else ()
    if value in extremes:
        return 1
    return 0.5 if -value in extremes else 0
