"""Which child a call chose, as far as its result names one."""

from collections.abc import Iterator
from itertools import combinations
from math import isnan
from typing import Any

from ...search.record.rows import MAX_NODE, MIN_NODE
from ..calls.bytecode import ARITHMETIC
from ..calls.results import is_value
from ..calls.tree import Call
from ..calls.variables import attributes_of, is_plain, without_numpy
from .finders import MOVE_NAMES, MoveFinder, Name, best_finder, finders_in, is_best
from .moves import NOTHING, Nth, as_move, changed_cells
from .nodes import SAMPLE_SIZE, Node
from .overrides import Overrides, column_of
from .roles import OPPOSITE, agrees, backed_up, named_role, role_by_best, role_by_window, role_by_words, words_of
from .states import States
from .values import VALUE_NAMES, Values, names_of
from .windows import Windows


class Choices:
    """Works out which child each call chose, and fills in `Node.chosen`."""

    def __init__(self, states: States, values: Values, windows: Windows, overrides: Overrides) -> None:
        self.states, self.values, self.windows, self.overrides = states, values, windows, overrides

    def of_recursion(self, inner: list[Node]) -> MoveFinder | None:
        """The way to find a move in these nodes' results. None if they seem to hold none."""
        sample = [node for node in inner[:SAMPLE_SIZE] if len(node.call.parts or ()) > 1]
        layouts = [(len(node.call.parts or ()), self.values.column_in(node.call)) for node in sample]
        alike = [node for node, layout in zip(sample, layouts, strict=True) if layout == layouts[0]]
        if not alike:
            return None
        first, given = alike[0], self.overrides.move_parts
        finders = finders_in(names_of(first), self.values.column_in(first.call), self._names_for(first), given)
        return best_finder(alike, finders, is_given=bool(given))

    def returns_a_move(self, root: Node) -> bool:
        """Whether the outermost call of the recursive function returns its move, where those below it return values."""
        parts, below = root.call.parts, [child for child in root.children if child.call.parts]
        if not parts or not below or root.call.returned_none or all(isnan(child.value) for child in below):
            return False
        lengths = {len(child.call.parts or ()) for child in below}
        if len(parts) not in lengths or isnan(root.value):
            return any(child.children for child in below) or isnan(root.value) or self._is_a_move(root)
        if len(parts) > 1:
            return self._is_a_move(root) and _has_own_return(root)
        scores = [abs(child.value) for child in root.children]
        is_called_a_move = _has_own_return(root) and bool(MOVE_NAMES.search(names_of(root)[0]))
        returned = root.call.function.outline.variables_on(root.route.line)
        starts = [(root.call.held or {}).get(name) for name in returned if not MOVE_NAMES.search(name)]
        is_no_value = abs(root.value) not in scores and (root.value,) not in starts
        return self._is_a_move(root) and (is_called_a_move or is_no_value) and not self._all_return_moves(below)

    def _is_a_move(self, node: Node) -> bool:
        """Whether the node's result, taken as a whole, names one of its children."""
        finders = finders_in(names_of(node), None, self._names_for(node))
        return any(finder.children(node) for finder in finders if len(finder.columns) == finder.length)

    @staticmethod
    def _all_return_moves(nodes: list[Node]) -> bool:
        """Whether these calls too return a move in place of one of their children's values, which is a fault."""
        inner = [node for node in nodes if node.children]
        return any(abs(node.value) not in [abs(child.value) for child in node.children] for node in inner)

    def choose(self, node: Node, finders: list[MoveFinder], call: Call | None = None) -> None:
        """Set `node.chosen` by its result, or by that of `call`. If several children fit, a best one is taken."""
        found = sorted(((each.children(node, call), each) for each in finders), key=lambda pair: len(pair[0]))
        meant = [(child, finder) for children, finder in found for child in children]
        if node.route.unseen and not isnan(node.value):  # Its move may be one that it made no call for.
            meant = [(child, finder) for child, finder in meant if child.sign * child.value == node.value]
        if not meant:
            return
        node.chosen, finder = next((each for each in meant if is_best(node, each[0])), meant[0])
        moves = [as_move(finder.name(child)) for child in node.children]
        if not node.parent and NOTHING not in moves and len({*moves}) == len(node.counted()):
            for child, move in zip(node.children, moves, strict=True):  # The root's moves go by what it returns.
                child.move = move

    def choose_by_caller(self, root: Node) -> None:
        """Set `root.chosen` by what its caller returns: a search may leave its move for get_move() to return."""
        call = root.outer
        if call is not root.call and call.parts and MOVE_NAMES.search(call.function.name):
            _as_one_part(call, root)
            self.choose(root, finders_in(("",) * len(call.parts), None, self._names_for(root)), call)

    def settle_root_loop(self, root: Node, is_negamax: bool, is_answered: bool) -> bool:
        """Give a root that answers in its own way its sign, role, value and move. True if the value is inferred.

        Unless `is_answered`, its call's result may be another search's, and is taken only if it is a best move here.
        """
        _as_one_part(root.call, root)
        children = root.counted()
        if is_negamax or children[0].site.negates:
            for child in root.children:
                child.sign = -1
        if isnan(root.alpha):
            root.alpha, root.beta = children[0].handed()
        scores, shown = root.scores(), self.shown_role(root)
        root.role = next((role for role in (shown, root.role) if role is not None), _expected_role(root))
        if any(map(isnan, scores)):
            return False
        parts, names = root.call.parts or (), names_of(root)
        # What the student says of the results is about the recursion's, and about the root's if that is its like.
        is_meant = len(parts) > 1 and len(children[0].call.parts or ()) in (1, len(parts))
        given = self.overrides if is_meant else Overrides()
        column = self._value_column(root, scores) if given.value is None else column_of(given.value, names)
        value = parts[column] if column is not None and is_value(parts[column]) else None
        finders = finders_in(names, column, self._names_for(root), given.move_parts)
        finders = [finder for finder in finders if finder.children(root)]
        played = [child for child in children if child.state is not None and child.state == self.states.after(root)]
        meant = [child for finder in finders for child in finder.children(root)] or played
        if shown is None and is_answered:
            root.role = _role_by_result(root, value, meant)
        root.chosen = played[0] if played else None
        self.choose(root, finders)
        if not is_answered:
            value, root.chosen = None, root.chosen if root.chosen and is_best(root, root.chosen) else None
        if value is not None:
            root.value = value
        elif root.chosen:
            root.value = root.chosen.sign * root.chosen.value
        return value is None and root.chosen is not None

    def shown_role(self, root: Node) -> int | None:
        """The role of a root loop, if its variables or its windows show it."""
        if (role := role_by_best(root)) is not None:
            return role
        return None if self.windows.are_shared(root.children[0].call.function) else role_by_window(root)

    def _value_column(self, root: Node, scores: list[float]) -> int | None:
        """Which part of a root loop's result is a value. A lone number is often a move, and so is a pair."""
        parts, names = root.call.parts or (), names_of(root)
        said = (names[0] or root.call.function.name,) if len(parts) == 1 else names
        columns = [column for column, part in enumerate(parts) if is_value(part)]
        columns = [
            column for column in columns if VALUE_NAMES.search(said[column]) or not MOVE_NAMES.search(said[column])
        ]
        if called_so := [c for c in columns if VALUE_NAMES.search(said[c]) and not MOVE_NAMES.search(said[c])]:
            return called_so[0]
        if len(parts) == 1 and not root.children[0].site.loop_variables:  # max(moves, key=...) gives a move.
            return None
        if len(parts) > 1 and self._is_a_move(root):
            return None
        if len(parts) == len(root.children[0].call.parts or ()):
            columns.sort(key=lambda column: column != self.values.columns.get(len(parts)))
        extremes = [column for column in columns if parts[column] in (max(scores), min(scores))]

        def fits(column: int) -> bool:
            finders = finders_in(names, column, self._names_for(root))
            meant = (child for finder in finders for child in finder.children(root))
            return any(child.sign * child.value == parts[column] for child in meant)

        may_be_a_square = len(parts) > 1 and all(type(part) is int for part in parts)
        return next(filter(fits, extremes), extremes[0] if extremes and not may_be_a_square else None)

    def _names_for(self, node: Node) -> Iterator[Name]:
        """The ways in which a result might refer to a child. Sums and indices count only if the code works some out."""
        words, states = words_of(node), self.states
        items = range(max(len(child.outer.items) for child in node.children))
        yield lambda child: NOTHING if isinstance(child.move, Nth) else child.move
        yield from map(_items_at, (*combinations(items, 1), *combinations(items, 2)))
        yield from map(_variable, _made_for_each_move(node))
        yield lambda child: changed_cells(child, states)
        yield lambda child: next((v for k, v in _attributes(child) if k in ("move", "action", "last_move")), NOTHING)
        if words & {"index", "argmax", "argmin", "range", "enumerate", "len"}:
            yield lambda child: child.parent.children.index(child) if child.parent else NOTHING
        yield lambda child: child.move[::-1] if isinstance(child.move, tuple) else NOTHING
        if words & ARITHMETIC or "divmod" in words:
            yield lambda child: _plus_one(child.move)
            yield lambda child: _cell_number(child, states, first=0)
            yield lambda child: _cell_number(child, states, first=1)


def _has_own_return(root: Node) -> bool:
    """Whether no call below a root returns on the same line as the root does."""
    return all(node.route.line != root.route.line for node in root.walk() if node is not root)


def _as_one_part(call: Call, root: Node) -> None:
    """If the call returned a move or a position as an object, make that one part, and not one for each attribute."""
    known = (each for child in root.children for each in (*child.outer.items, *(child.outer.context or {}).values()))
    is_object = not isinstance(call.returned, tuple | list | dict)
    is_item = any(call.returned is item for child in root.children for item in child.outer.items)
    if call.parts and (
        is_item or (is_object and (as_move(call.returned) is not NOTHING or _has_no_value(call, known)))
    ):
        call.parts = (without_numpy(call.returned),)


def _has_no_value(call: Call, known: Iterator[Any]) -> bool:
    """Whether the call returned one of the `known` objects, and none of its attributes is named like a value."""
    names = call.function.part_names.get(len(call.parts or ()), ())
    return any(call.returned is each for each in known) and not any(VALUE_NAMES.search(str(name)) for name in names)


def _expected_role(root: Node) -> int | None:
    """The role that a root loop's children imply for it, or else that its own lines name."""
    for child in root.children:
        said = named_role(child)
        role = child.role if child.children else said and said[0]
        if role in (MAX_NODE, MIN_NODE):
            return role if child.sign < 0 else OPPOSITE[role]
    if root.children[0].sign < 0:
        return MAX_NODE
    return role_by_words(words_of(root))


def _role_by_result(root: Node, value: float | None, meant: list[Node]) -> int | None:
    """The role that a root loop's answer shows. The first or last move shows none: a slip may always give that."""
    scores, worths = root.scores(), [child.sign * child.value for child in meant]
    fitting = [
        role
        for role in (MAX_NODE, MIN_NODE)
        if (value is None or agrees(value, backed_up(role, scores), root.alpha, root.beta))
        and (not meant or backed_up(role, scores) in worths)
    ]
    is_telling = root.role is None or not meant or meant[0] not in (root.children[0], root.children[-1])
    return fitting[0] if len(fitting) == 1 and is_telling else root.role


def _made_for_each_move(node: Node) -> list[str]:
    """The variables that hold another object at each call, such as `child` or a move that is worked out."""
    contexts = [child.outer.context or {} for child in node.counted()]
    lagging = {*node.call.function.outline.returned_names(node.route.line), *node.children[0].site.loop_variables}
    return [
        name
        for name, thing in contexts[0].items()
        if name not in lagging
        and not is_plain(thing)
        and len({id(context.get(name)) for context in contexts}) == len(contexts)
    ]


def _variable(name: str) -> Name:
    """Name a child by what this variable of its caller held."""
    return lambda child: (child.outer.context or {}).get(name, NOTHING)


def _items_at(indices: tuple[int, ...]) -> Name:
    """Name a child by these of its caller's loop variables."""

    def name(child: Node) -> Any:
        items = [child.outer.items[index] if index < len(child.outer.items) else NOTHING for index in indices]
        return items[0] if len(items) == 1 else tuple(items)

    return name


def _attributes(child: Node) -> Iterator[tuple[str, Any]]:
    return (pair for item in child.outer.items for pair in attributes_of(item).items())


def _plus_one(move: Any) -> Any:
    if isinstance(move, tuple):
        return tuple(map(_plus_one, move))
    return move + 1 if type(move) is int else NOTHING


def _cell_number(child: Node, states: States, first: int) -> Any:
    """The number of the cell that a move filled; or, for a move that is such a number, its row and column."""
    grid, key = states.grid_at(child), changed_cells(child, states)
    if not grid or key not in grid.keys:
        return NOTHING
    index = grid.keys.index(key)
    return index + first if isinstance(key, tuple) else tuple(part + first for part in divmod(index, grid.columns))
