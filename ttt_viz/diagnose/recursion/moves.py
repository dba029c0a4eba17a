"""What the moves are called, and which of them a call chose."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import Enum
from math import isnan
from typing import Any, NamedTuple

from ...record.rows import MAX_NODE, MIN_NODE
from ..reading import is_value
from .bytecode import ARITHMETIC
from .calls import Site
from .nodes import DEPTH_NAMES, SAMPLE, Node
from .roles import OPPOSITE, agrees, backed_up, declared, rule_by_window, words_of
from .states import States
from .values import MOVE_NAMES, VALUE_NAMES, Values, names_of
from .variables import attributes_of

MAX_LABEL = 12
NOTHING = object()


class Nth(int):
    """A move that has no name, by its place among those that were tried."""


def as_move(thing: Any, nesting: int = 2) -> Any:
    """A copy of something that can name a move, with tuples for lists; or NOTHING."""
    if (
        type(thing) is int
        or isinstance(thing, Enum)
        or (type(thing).__module__, type(thing).__name__) == ("chess", "Move")
    ):
        return thing
    if isinstance(thing, str):
        return thing if len(thing) <= MAX_LABEL else NOTHING
    if isinstance(thing, tuple | list):
        parts = tuple(as_move(part, nesting - 1) for part in thing) if nesting and 0 < len(thing) <= 4 else (NOTHING,)
        return NOTHING if any(part is NOTHING for part in parts) else parts
    return thing.__index__() if is_value(thing) and hasattr(thing, "__index__") else NOTHING


def label_of(move: Any) -> str:
    """What is written on its edge."""
    if isinstance(move, tuple):
        return ",".join(f"({label_of(part)})" if isinstance(part, tuple) else label_of(part) for part in move)
    return "" if isinstance(move, Nth) else move.name if isinstance(move, Enum) else str(move)


def name_moves(nodes: list[Node], states: States) -> None:
    """Fill in each node's move: its loop variables, or else the cells that changed, or else its number."""
    by_site: dict[Site, list[Node]] = defaultdict(list)
    for node in nodes:
        if node.parent and node.outer.site:
            by_site[node.outer.site].append(node)
    for site, children in by_site.items():
        indices = _naming_variables(site, children[:SAMPLE], states)
        for node in children:
            items = node.outer.items
            if len(indices) == 1 and type(move := items[indices[0]]) is int:
                node.move = move
                continue
            if len(indices) == len(items) > 1 and {*map(type, items)} == {int}:
                node.move = items
                continue
            move = as_move(items[indices[0]] if len(indices) == 1 else [items[index] for index in indices])
            node.move = _changed_cells(node, states) if move is NOTHING else move
            if node.move is NOTHING and node.parent:
                node.move = Nth(node.parent.children.index(node))


def _naming_variables(site: Site, children: list[Node], states: States) -> list[int]:
    names = site.loop_variables or (("",) if children[0].outer.items and site.repeats and not site.in_while else ())
    columns = {
        index: [as_move(node.outer.items[index]) for node in children]
        for index, name in enumerate(names)
        if not DEPTH_NAMES.search(name) and all(len(node.outer.items) > index for node in children)
    }

    def names_moves(column: list[Any]) -> bool:
        is_child = all(move == node.state or move == node.value for move, node in zip(column, children, strict=True))
        return not any(move is NOTHING for move in column) and not is_child

    usable = [index for index, column in columns.items() if names_moves(column)]
    called_so = [index for index in usable if names[index].lower() in ("move", "action", "mv", "m")]
    # In `for i, cell in enumerate(board)`, the cell is always the empty one.
    return called_so or [i for i in usable if not (states.is_grid and _is_cell(columns[i], states) and len(usable) > 1)]


def _is_cell(column: list[Any], states: States) -> bool:
    return len(set(column)) == 1 and column[0] in states.blanks and (len(column) > 2 or not is_value(column[0]))


def _changed_cells(node: Node, states: States) -> Any:
    """The one cell that the move filled, or the two that it went between."""
    before, after = node.parent and states.grid_at(node.parent), states.grid_at(node)
    if not (before and after and before.shape == after.shape):
        return NOTHING
    changes = before.changes(after)
    filled = [index for index in changes if before.cells[index] in states.blanks]
    emptied = [index for index in changes if after.cells[index] in states.blanks]
    if len(filled) == 1 and not emptied:
        return as_move(after.keys[filled[0]])
    return as_move([after.keys[emptied[0]], after.keys[filled[0]]]) if len(filled) == len(emptied) == 1 else NOTHING


class Reading(NamedTuple):
    """One way to find a move in a result, and the child that it stands for."""

    part: Callable[[tuple[Any, ...]], Any]
    is_named: bool  # Whether the code calls that part a move.
    names: Callable[[Node], Any]

    def children(self, node: Node) -> list[Node]:
        """The children that the node's result may mean."""
        part = self.part(node.call.parts or ())
        move = as_move(part)
        names = ((child, self.names(child)) for child in node.counted())
        same = (c for c, name in names if name is part or (move is not NOTHING and as_move(name) == move))
        return [] if part is None or part is NOTHING else list(same)


class Choices:
    """Fills in the child that each node chose, as far as its result names one."""

    def __init__(self, states: States, values: Values) -> None:
        self.states, self.values = states, values

    def of_recursion(self, inner: list[Node]) -> Reading | None:
        """The reading by which the most results name a child, if there is reason to take that part for a move."""
        nodes = [node for node in inner if len(node.call.parts or ()) > 1]
        sample = nodes[:SAMPLE]
        alike = [node for node in sample if len(node.call.parts or ()) == len(sample[0].call.parts or ())]
        if not alike:
            return None

        def merit(reading: Reading) -> tuple[int, int]:
            found = [(node, reading.children(node)) for node in alike]
            return sum(bool(each) for _, each in found), sum(any(is_best(n, c) for c in each) for n, each in found)

        length = len(alike[0].call.parts or ())
        best = max(self._readings(alike[0], self.values.columns.get(length)), key=merit)
        parts = [part for node in alike if (part := best.part(node.call.parts or ())) is not None]
        named, right = merit(best)
        # A number may just as well be a count or a depth, unless it names a child nearly every time.
        if best.is_named or (named and not all(map(is_value, parts))) or (parts and right >= 0.9 * len(parts)):
            return best
        return best if named >= max(4, 0.9 * len(parts)) or not parts else None

    def choose(self, node: Node, reading: Reading) -> None:
        """Of several children that the result may mean, a best one gets the benefit of the doubt."""
        found = reading.children(node)
        node.chosen = next((child for child in found if is_best(node, child)), found[0] if found else None)

    def settle_root_loop(self, root: Node, is_negamax: bool) -> bool:
        """Give a root that is not recursive its sign, role, value and move. True if the value is only inferred."""
        if any(root.call.returned is item for child in root.children for item in child.outer.items) and root.call.parts:
            root.call.parts = (root.call.returned,)  # An object that is a move or a position is one part.
        children, parts = root.counted(), root.call.parts or ()
        if is_negamax or children[0].site.negates:
            for child in root.children:
                child.sign = -1
        if isnan(root.alpha):
            root.alpha, root.beta = children[0].handed()
        is_shared = self.states.windows.are_shared(children[0].call.function)
        scores, moved = root.scores(), None if is_shared else rule_by_window(root)
        expected = _expected_rule(root) if moved is None else moved
        if any(map(isnan, scores)):
            root.rule = expected
            return False
        # What it returned decides between MAX and MIN. A wrong answer is then wrong for the role that was expected.
        rules = [MAX_NODE, MIN_NODE] if expected != MIN_NODE else [MIN_NODE, MAX_NODE]
        column = self._value_column(root, scores)
        readings = [reading for reading in self._readings(root, column) if reading.children(root)]
        played = [child for child in children if child.state is not None and child.state == self.states.after(root)]
        meant = [child for reading in readings for child in reading.children(root)] or played
        value = None if column is None else parts[column]
        fitting = [
            rule
            for rule in rules
            if (value is None or agrees(value, backed_up(rule, scores), root.alpha, root.beta))
            and (not meant or backed_up(rule, scores) in (child.sign * child.value for child in meant))
        ]
        shown = (
            len(fitting) == 1
            and moved is None
            and (expected is None or not meant or meant[0] not in (children[0], children[-1]))
        )
        by_value = [rule for rule in rules if value == backed_up(rule, scores)]
        root.rule = fitting[0] if shown else expected if expected is not None or len(by_value) != 1 else by_value[0]
        root.chosen = next((child for child in meant if is_best(root, child)), meant[0] if meant else None)
        root.value = value if value is not None else root.chosen.sign * root.chosen.value if root.chosen else root.value
        return value is None and root.chosen is not None

    def _value_column(self, root: Node, scores: list[float]) -> int | None:
        """Which part of a root loop's result is a value. A lone number is often a move."""
        parts, function = root.call.parts or (), root.call.function
        names = names_of(root)
        names = (names[0] or function.name,) if len(parts) == 1 else names
        columns = [
            column
            for column, (part, name) in enumerate(zip(parts, names, strict=True))
            if is_value(part) and (VALUE_NAMES.search(name) or not MOVE_NAMES.search(name))
        ]
        called_so = [
            column for column in columns if VALUE_NAMES.search(names[column]) and not MOVE_NAMES.search(names[column])
        ]
        if len(parts) == 1 and not root.children[0].site.loop_variables:  # max(moves, key=...) gives a move.
            return next(iter(called_so), None)
        if len(parts) > 1 and len(parts) == len(root.children[0].call.parts or ()) and not called_so:
            columns.sort(key=lambda column: column != self.values.columns.get(len(parts)))
        extremes = [column for column in columns if parts[column] in (max(scores), min(scores))]
        fitting = [
            c
            for c in extremes
            if any(is_best(root, k, parts[c]) for r in self._readings(root, c) for k in r.children(root))
        ]
        return next(iter(called_so or fitting or extremes), None)

    def _readings(self, node: Node, value_column: int | None) -> Iterator[Reading]:
        """From the likeliest on."""
        names = names_of(node)
        others = [column for column in range(len(names)) if column != value_column]
        parts: list[tuple[Callable[[tuple[Any, ...]], Any], bool]] = []
        for column in others:
            parts.append((_part_at([column], len(names)), bool(MOVE_NAMES.search(names[column]))))
        if len(others) > 1:  # As in [row, column, score].
            parts.insert(0, (_part_at(others, len(names)), all(is_named for _, is_named in parts)))
        parts += [(_end_of(part, end), is_named) for part, is_named in parts for end in (0, -1)]
        ways = list(self._names_for(node))
        return (Reading(part, is_named, way) for part, is_named in parts for way in ways)

    def _names_for(self, node: Node) -> Iterator[Callable[[Node], Any]]:
        """What a result may call a child. Sums and indices count only if the code works some out."""
        words, states = words_of(node), self.states
        yield lambda child: NOTHING if isinstance(child.move, Nth) else child.move
        for index in range(max(len(child.outer.items) for child in node.children)):
            yield _item_at(index)
        yield lambda child: _changed_cells(child, states)
        yield lambda child: next((v for k, v in _attributes(child) if k in ("move", "action", "last_move")), NOTHING)
        if words & {"index", "argmax", "argmin", "range", "enumerate", "len"}:
            yield lambda child: child.parent.counted().index(child) if child.parent else NOTHING
        yield lambda child: child.move[::-1] if isinstance(child.move, tuple) else NOTHING
        if words & ARITHMETIC or "divmod" in words:
            yield lambda child: _plus_one(child.move)
            yield lambda child: _cell_number(child, states, 0)
            yield lambda child: _cell_number(child, states, 1)


def is_best(node: Node, child: Node, value: float | None = None) -> bool:
    """Whether no other child is better for the node; or, given a value, whether the child has it."""
    if value is None:
        value = backed_up(node.rule, node.scores()) if node.rule in (MAX_NODE, MIN_NODE) else node.value
    return child.sign * child.value == value


def _expected_rule(root: Node) -> int | None:
    """The role that a root loop's children imply for it."""
    for child in root.children:
        said = declared(child)
        if (rule := child.rule if child.children else said and said[0]) in (MAX_NODE, MIN_NODE):
            return rule if child.sign < 0 else OPPOSITE[rule]
    words = words_of(root)
    if root.children[0].sign < 0:
        return MAX_NODE
    return None if ("max" in words) == ("min" in words) else MAX_NODE if "max" in words else MIN_NODE


def _part_at(columns: list[int], length: int) -> Callable[[tuple[Any, ...]], Any]:
    def part(parts: tuple[Any, ...]) -> Any:
        if len(parts) != length:
            return None
        return parts[columns[0]] if len(columns) == 1 else tuple(parts[column] for column in columns)

    return part


def _end_of(part: Callable[[tuple[Any, ...]], Any], end: int) -> Callable[[tuple[Any, ...]], Any]:
    """The first or the last move of a line."""
    return lambda parts: line[end] if type(line := part(parts)) is list and line else None


def _item_at(index: int) -> Callable[[Node], Any]:
    return lambda child: child.outer.items[index] if index < len(child.outer.items) else NOTHING


def _attributes(child: Node) -> Iterator[tuple[str, Any]]:
    return (pair for item in child.outer.items for pair in attributes_of(item).items())


def _plus_one(move: Any) -> Any:
    if isinstance(move, tuple):
        return tuple(map(_plus_one, move))
    return move + 1 if type(move) is int else NOTHING


def _cell_number(child: Node, states: States, first: int) -> Any:
    """The number of the cell that a move filled; or, for a move that is such a number, its row and column."""
    grid, key = states.grid_at(child), _changed_cells(child, states)
    if not grid or key not in grid.keys:
        return NOTHING
    index = grid.keys.index(key)
    return index + first if isinstance(key, tuple) else tuple(part + first for part in divmod(index, grid.columns))
