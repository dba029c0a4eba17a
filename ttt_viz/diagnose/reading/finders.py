"""Which part of a result is the move, and which child that stands for."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ...search.record.rows import MAX_NODE, MIN_NODE
from ..calls.results import equal, is_value
from ..calls.tree import Call
from ..calls.variables import without_numpy
from .moves import NOTHING, as_move
from .nodes import Node
from .overrides import Part, column_of
from .roles import backed_up

MOVE_NAMES = re.compile(
    r"move|action|col|row|pos|index|idx|cell|square|spot|choice|choose|play$|line|path", re.IGNORECASE
)
Name = Callable[[Node], Any]  # What a result might call a child.


class MoveFinder(NamedTuple):
    """One way to find a move in a result, and the child that it stands for."""

    columns: tuple[int, ...]  # The parts that make up the move.
    length: int  # How many parts such a result has.
    end: int | None  # If that is a whole line of moves: 0 for its first, or -1 for its last.
    is_named: bool  # Whether the code, or the student, calls it a move.
    name: Name

    def part(self, parts: tuple[Any, ...]) -> Any:
        """The move in a result, or None."""
        if len(parts) != self.length:
            return None
        part = parts[self.columns[0]] if len(self.columns) == 1 else tuple(parts[column] for column in self.columns)
        if self.end is None:
            return part
        return part[self.end] if type(part) in (list, tuple) and part else None

    def children(self, node: Node, call: Call | None = None) -> list[Node]:
        """The children that the result of the node's call, or of this one, may mean."""
        part = self.part((call or node.call).parts or ())
        if part is None:
            return []
        names = [(child, self.name(child)) for child in node.counted()]
        identical = [child for child, name in names if name is part and not is_value(part)]
        return identical or [child for child, name in names if same_move(name, part)]


def same_move(a: Any, b: Any) -> bool:
    """Whether two things stand for one move, such as [0, 2] and (0, 2)."""
    move = as_move(a)
    return equal(without_numpy(a), b) if move is NOTHING else equal(move, as_move(b))


def is_best(node: Node, child: Node) -> bool:
    """Whether no other child is better for the node."""
    best = backed_up(node.role, node.scores()) if node.role in (MAX_NODE, MIN_NODE) else node.value
    return child.sign * child.value == best


def finders_in(
    names: tuple[str, ...], value_column: int | None, ways: Iterable[Name], given: tuple[Part, ...] = ()
) -> list[MoveFinder]:
    """The ways to find a move in a result, the likeliest first.

    `names` name the result's parts, and `ways` the children. `given` has the parts that the student says are the move.
    """
    others = tuple(column for column in range(len(names)) if column != value_column)
    places: list[tuple[tuple[int, ...], bool]] = [((each,), bool(MOVE_NAMES.search(names[each]))) for each in others]
    if len(others) > 1:  # As in [row, column, score].
        places.insert(0, (others, all(is_named for _, is_named in places)))
    if given:
        columns = tuple(column for part in given if (column := column_of(part, names)) is not None)
        places = [(columns, True)] if len(columns) == len(given) else []
    ways = list(ways)
    return [
        MoveFinder(columns, len(names), end, is_named, name)
        for end in (None, 0, -1)
        for columns, is_named in places
        for name in ways
        if end is None or len(columns) == 1
    ]


def best_finder(nodes: list[Node], finders: list[MoveFinder], is_given: bool = False) -> MoveFinder | None:
    """The finder by which most of these nodes' results name a child. None if they seem to hold no move."""
    best = max(finders, key=lambda finder: merit(finder, nodes), default=None)
    if best is None or is_given:
        return best
    found = (best.part(node.call.parts or ()) for node in nodes)
    parts = [part for part in found if part is not None]
    named, right = merit(best, nodes)
    if not parts or (named and not all(map(is_value, parts))):
        return best
    # A number may just as well be a count or a depth, unless it is called a move or nearly always names a child.
    is_like_a_move = all(type(as_move(part)) is type(nodes[0].children[0].move) for part in parts)
    is_usual = right >= 0.9 * len(parts) or named >= max(4, 0.9 * len(parts))
    return best if is_usual or (best.is_named and is_like_a_move) else None


def merit(finder: MoveFinder, nodes: list[Node]) -> tuple[int, int]:
    """How many of these nodes' results name a child by this finder, and how many name a best one."""
    found = [(node, finder.children(node)) for node in nodes]
    named = sum(bool(children) for _, children in found)
    return named, sum(any(is_best(node, child) for child in children) for node, children in found)
