"""Which of a function's variables is the position: the one that changes with each move."""

from collections import defaultdict
from functools import cache, cached_property
from itertools import pairwise
from operator import is_
from typing import Any

from .calls import Function
from .grids import BLANKS, Grid, blanks_in, grid_of, grid_text, short_texts
from .nodes import DEPTH_NAMES, SAMPLE_SIZE, Node, sample_of
from .variables import ChessPieces, Items, is_plain
from .windows import Windows

MAX_NAME = 16


class States:
    """Fills in each node's state: a snapshot of the variable that holds the position, or None."""

    def __init__(self, nodes: list[Node], windows: Windows) -> None:
        self.nodes, self.windows = nodes, windows
        self.grid = cache(grid_of)
        by_function: dict[Function, list[Node]] = defaultdict(list)
        for node in sample_of(nodes):
            by_function[node.call.function].append(node)
        self.index_of = {function: self._choose(function, alike) for function, alike in by_function.items()}
        self._fill()
        for function, alike in by_function.items():
            if self.index_of[function] is None and not any(node.parent for node in alike):
                self.index_of[function] = self._like_the_children(alike[0])
                self._fill([node for node in nodes if node.call.function is function])
        # Some pairs of a parent and its child.
        self.steps = [(node.parent, node) for node in nodes[: 5 * SAMPLE_SIZE] if node.parent]
        self.is_grid = self._all_grids()
        for root in (node for node in nodes if not node.parent and node.children and self.is_grid):
            root.state = root.state if self._is_one_move_away(root) else None

    def _fill(self, nodes: list[Node] | None = None) -> None:
        for node in self.nodes if nodes is None else nodes:
            index = self.index_of.get(node.call.function)
            node.state = None if index is None else node.call.before[index]

    def _choose(self, function: Function, nodes: list[Node]) -> int | None:
        """The index of the function's variable that is likeliest to be the position, judged by these nodes of it.

        The position differs from one sibling to the next, and from parent to child. Grids and arguments are preferred.
        """
        children = [node for node in nodes if node.parent]
        siblings = [
            pair
            for parent in dict.fromkeys(node.parent for node in children)
            for pair in pairwise(
                child for child in (parent.children if parent else ()) if child.call.function is function
            )
        ]
        siblings = [(a, b) for a, b in siblings if not (a.outer.items and all(map(is_, a.outer.items, b.outer.items)))]
        firsts = [node for node in children if node.parent and node.parent.children[0] is node] or children
        if not children:
            return None
        ranks = {}
        for index, variable in enumerate(function.variables):
            column = [node.call.before[index] for node in nodes]
            if index in (self.windows.indices(function) or ()) or DEPTH_NAMES.search(variable.last_name):
                continue
            is_grid = all(map(self.grid, column))
            is_single = is_plain(column[-1]) and not is_grid
            differ = sum(a.call.before[index] != b.call.before[index] for a, b in siblings)
            if is_single:
                is_own = variable.is_argument and not variable.name.startswith("self.")
                fits = differ > 0 and type(column[-1]) is not bool and (is_own or not _only_grows(column))
            else:
                moved = sum(node.call.before[index] not in node.parent.call.before for node in firsts if node.parent)
                fits = 2 * moved >= len(firsts) and (is_grid or not _only_grows(column))
            if fits and 2 * differ >= len(siblings) and None not in column[1:] and len({*map(type, column[1:])}) < 2:
                ranks[index] = is_grid, not is_single, variable.is_argument, differ, -index
        return max(ranks, key=ranks.__getitem__, default=None)

    def _like_the_children(self, root: Node) -> int | None:
        """For a function that runs at the root alone: its variable of the same name, or its only grid of that shape."""
        child = next((child for child in root.children if child.state is not None), None)
        if child is None:
            return None
        name, grid = self.name_of(child).rpartition(".")[2], self.grid(child.state)
        things = list(enumerate(root.call.before))
        if grid:
            grids = [self.grid(thing) for _, thing in things]
            things = [pair for pair, own in zip(things, grids, strict=True) if own and own.shape == grid.shape]
        if not grid or len({thing for _, thing in things}) > 1:
            things = [(i, thing) for i, thing in things if root.call.function.variables[i].last_name == name]
        return things[0][0] if things and type(things[0][1]) is type(child.state) else None

    def _all_grids(self) -> bool:
        grids = [self.grid(state) for state in {node.state for node in self.nodes[: 5 * SAMPLE_SIZE]} - {None}]
        return bool(grids) and all(grid and grids[0] and grid.shape == grids[0].shape for grid in grids)

    def _is_one_move_away(self, root: Node) -> bool:
        """Whether the root's board can be the one that it searched from. Its function may have changed it first."""

        def changes(parent: Node, child: Node) -> int:
            before, after = self.grid(parent.state), self.grid(child.state)
            return len(before.changes(after)) if before and after and before.shape == after.shape else 0

        deeper = {changes(a, b) for a, b in self.steps if a.parent and b is a.children[0]}
        return deeper != {1} or changes(root, root.children[0]) <= 1

    def name_of(self, node: Node) -> str:
        """What the code calls the node's position."""
        index = self.index_of.get(node.call.function)
        return "" if index is None else node.call.function.variables[index].name

    def after(self, node: Node) -> Any:
        """The position when the call returned, if that was recorded."""
        index = self.index_of.get(node.call.function)
        return node.call.after[index] if index is not None and node.call.after else None

    def grid_at(self, node: Node) -> Grid | None:
        """The node's board, if the positions are boards."""
        return self.grid(node.state) if self.is_grid else None

    def grid_in_sight(self, node: Node) -> Grid | None:
        """The node's board; or else any grid that it can see, even one that no move changes."""
        return self.grid_at(node) or next(filter(None, map(self.grid, node.call.before)), None)

    @cached_property
    def is_chess(self) -> bool:
        """Whether the positions are python-chess boards."""
        return any(isinstance(node.state, ChessPieces) for node in self.nodes[:2])

    @cached_property
    def blanks(self) -> set[Any]:
        """What an empty cell holds."""
        pairs = [(self.grid_at(a), self.grid_at(b)) for a, b in self.steps if b is a.children[0] or not a.parent]
        steps = [(a, b) for a, b in pairs if a and b and a.shape == b.shape]
        return blanks_in(filter(None, map(self.grid_at, self.nodes[: 5 * SAMPLE_SIZE])), steps)

    @cached_property
    def texts(self) -> dict[Any, str]:
        """What is written for each mark on the boards."""
        grids = filter(None, map(self.grid, {node.state for node in self.nodes}))
        return short_texts({cell for grid in grids for cell in grid.cells} - self.blanks)

    def fills_one_cell(self) -> bool:
        """Whether each move puts a mark on the board, and nothing else changes."""
        pairs = [(self.grid_at(a), self.grid_at(b)) for a, b in self.steps if a.parent]
        return all(a and b and a.shape == b.shape and len(a.changes(b)) == 1 for a, b in pairs)

    @cached_property
    def marks_placed(self) -> set[Any]:
        """What the moves put on the board, if no move does more than fill one empty cell. Otherwise, empty."""
        marks: set[Any] = set()
        for node in self.nodes:
            before, after = node.parent and self.grid_in_sight(node.parent), self.grid_in_sight(node)
            if before and after and before.shape == after.shape:
                changes = before.changes(after)
                if len(changes) > 1 or any(before.cells[cell] not in (*self.blanks, *BLANKS) for cell in changes):
                    return set()
                marks.update(after.cells[cell] for cell in changes)
        return marks

    def text(self, state: Any) -> str:
        """A position written out in full."""
        if self.is_grid and (grid := self.grid(state)):
            return grid_text(grid, short_texts({*grid.cells} - self.blanks - {*self.texts}) | self.texts)
        plain = dict(state) if isinstance(state, Items) else set(state) if isinstance(state, frozenset) else state
        return "" if state is None else str(plain)

    def label(self, node: Node) -> str:
        """What is written beside a node that has no board, if all the positions are short: "n=4"."""
        return self._written(node) if self._are_short else ""

    @cached_property
    def _are_short(self) -> bool:
        texts = map(self._written, {node.state: node for node in self.nodes}.values())
        return all(len(text) <= MAX_NAME and "\n" not in text for text in texts)

    def _written(self, node: Node) -> str:
        text = self.text(node.state)
        if is_plain(node.state) and not isinstance(node.state, str | None):
            name = self.name_of(node).rpartition(".")[2]
            text = f"{name}={text}" if name.isidentifier() else ""
        return text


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
