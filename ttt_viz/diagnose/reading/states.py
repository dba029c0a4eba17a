"""The nodes' positions as boards and as text."""

from functools import cache, cached_property
from typing import Any

from ..calls.printed import BLANKS
from ..calls.tree import Function
from ..calls.variables import ChessPieces, Items, is_plain
from .grids import Grid, blanks_in, grid_of
from .layout import board_layout, is_large
from .nodes import SAMPLE_SIZE, Node, sample_of
from .pictures import Pictures, pits, sparse_boards

MAX_NAME = 16


class States:
    """What the nodes' states show. `index_of` has the place of the state among each function's variables."""

    def __init__(self, nodes: list[Node], index_of: dict[Function, int | None]) -> None:
        self.nodes, self.index_of = nodes, index_of
        self.grid = cache(grid_of)
        # Some pairs of a parent and its child.
        self.steps = [(node.parent, node) for node in nodes[: 5 * SAMPLE_SIZE] if node.parent]
        self.is_grid = self._all_grids()
        for root in (node for node in nodes if not node.parent and node.children and self.is_grid):
            root.state = root.state if self._is_one_move_away(root) else None

    def _all_grids(self) -> bool:
        grids = [self.grid(state) for state in {node.state for node in self.nodes[: 5 * SAMPLE_SIZE]} - {None}]
        return bool(grids) and all(grid and grids[0] and grid.shape == grids[0].shape for grid in grids)

    def _is_one_move_away(self, root: Node) -> bool:
        """Whether the root's board can be the one that it searched from. Its function may have changed it first."""
        deeper = {len(self.changes(a, b)) for a, b in self.steps if a.parent and b is a.children[0]}
        return deeper != {1} or len(self.changes(root, root.children[0])) <= 1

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

    def changes(self, parent: Node, child: Node) -> set[int]:
        """The indices of the cells in which two nodes' boards differ. Empty unless both have one, of the same shape."""
        before, after = self.grid_at(parent), self.grid_at(child)
        return set(before.changes(after)) if before and after and before.shape == after.shape else set()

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
    def pictures(self) -> Pictures | None:
        """How the positions are drawn and written out, if they are boards or pits."""
        steps, sample = {(a.state, b.state) for a, b in self.steps}, self._states_of(sample_of(self.nodes))
        if pits(sample, steps, self.is_grid):  # The sample is tried first, since a search may have a million nodes.
            return pits(self._states_of(self.nodes), steps, self.is_grid)
        if not self.is_grid:
            return sparse_boards(sample) and sparse_boards(self._states_of(self.nodes))
        first = next(filter(None, map(self.grid, sample)), None)
        if first is None:
            return None

        def grids_in(nodes: list[Node]) -> dict[Any, Grid]:
            grids = {state: self.grid(state) for state in self._states_of(nodes)}
            return {state: grid for state, grid in grids.items() if grid and grid.shape == first.shape}

        deciding = grids_in(self.nodes if is_large(first) else sample_of(self.nodes))  # A crop must hide no mark.
        return Pictures(board_layout(list(deciding.values()), self.blanks), self.blanks, lambda: grids_in(self.nodes))

    def _states_of(self, nodes: list[Node]) -> list[Any]:
        """The different positions that these nodes had, when they were called and when they returned."""
        seen = dict.fromkeys([*(node.state for node in nodes), *map(self.after, nodes)])
        return [state for state in seen if state is not None]

    def is_full(self, node: Node) -> bool:
        """Whether the node has a board, with no empty cell."""
        grid = self.grid_at(node)
        return grid is not None and self.blanks.isdisjoint(grid.cells)

    def fills_one_cell(self) -> bool:
        """Whether each move puts a mark on the board, and nothing else changes."""
        return all(len(self.changes(a, b)) == 1 for a, b in self.steps if a.parent)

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

    def text(self, state: Any, on_one_line: bool = False) -> str:
        """A position written out, as it is drawn."""
        if self.pictures and state in self.pictures.grids:
            return self.pictures.text(state, on_one_line)
        plain = dict(state) if isinstance(state, Items) else set(state) if isinstance(state, frozenset) else state
        return "" if state is None else str(plain)

    def label(self, node: Node) -> str:
        """What is written beside a node that has no board, if all the positions are short: "n=4"."""
        return self._written(node) if not self.pictures and self._are_short else ""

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
