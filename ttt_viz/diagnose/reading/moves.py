"""What the moves are called."""

import re
from collections import defaultdict
from enum import Enum
from typing import Any

from ..calls.printed import CONNECT_FOUR
from ..calls.results import RootMove, is_value
from ..calls.tree import Site
from ..calls.variables import without_numpy
from .nodes import DEPTH_NAMES, SAMPLE_SIZE, Node
from .states import States

MAX_LABEL = 12
NOTHING = object()
RECORD = re.compile(r"[\w.$]* ?[\[({](.+)[\])}]")  # As a move is printed: Move[heap=0, take=1].
FIELD_NAME = re.compile(r"\w+ ?[=:]|[\w.$]+(?=[\[({])|[\s'\"]")


class Nth(int):
    """A move that has no name, by its place among those that were tried."""


def as_move(thing: Any, nesting: int = 2) -> Any:
    """A copy of something that can name a move, with tuples for lists, at most `nesting` deep; or else NOTHING."""
    kind = type(thing)
    if kind is int or isinstance(thing, Enum) or (kind.__module__, kind.__name__) == ("chess", "Move"):
        return thing
    if kind is RootMove:
        return int(thing)
    thing = without_numpy(thing)
    if isinstance(thing, str):
        return thing if len(label_of(thing)) <= MAX_LABEL else NOTHING
    if type(thing) is list and any(isinstance(part, list) for part in thing):  # A board, or a tree.
        return NOTHING
    if isinstance(thing, tuple) or type(thing) is list:
        parts = tuple(as_move(part, nesting - 1) for part in thing) if nesting and 0 < len(thing) <= 4 else (NOTHING,)
        return NOTHING if any(part is NOTHING for part in parts) else parts
    return thing.__index__() if is_value(thing) and hasattr(thing, "__index__") else NOTHING


def label_of(move: Any) -> str:
    """What is written on a move's edge."""
    if isinstance(move, tuple):
        return ",".join(f"({label_of(part)})" if isinstance(part, tuple) else label_of(part) for part in move)
    if isinstance(move, str) and len(move) > MAX_LABEL and (record := RECORD.fullmatch(move)):
        return FIELD_NAME.sub("", record[1])
    return "" if isinstance(move, Nth) else move.name if isinstance(move, Enum) else str(move)


def name_moves(nodes: list[Node], states: States) -> None:
    """Fill in each node's move: its loop variables, or else the cells that changed, or else its number."""
    by_site: dict[Site, list[Node]] = defaultdict(list)
    for node in nodes:
        if node.parent and node.outer.site:
            by_site[node.outer.site].append(node)
    for site, children in by_site.items():
        indices = _naming_variables(site, children[:SAMPLE_SIZE], states)
        for node in children:
            items = node.outer.items
            if len(indices) == 1 and type(move := items[indices[0]]) is int:
                node.move = move
                continue
            if len(indices) == len(items) > 1 and {*map(type, items)} == {int}:
                node.move = items
                continue
            move = as_move(items[indices[0]] if len(indices) == 1 else [items[index] for index in indices])
            node.move = changed_cells(node, states) if move is NOTHING else move
            if node.move is NOTHING and node.parent:
                node.move = Nth(node.parent.children.index(node))


def name_columns(nodes: list[Node], states: States) -> None:
    """In a log of Connect Four that names no moves, call each by its column, and not by the cell that it fills."""
    columns = {}
    for node in nodes:
        grid, filled = states.grid_at(node), node.move
        if node.parent and not isinstance(filled, Nth):
            if not grid or sorted((grid.rows, grid.columns)) != [*CONNECT_FOUR] or node.outer.items != (None,):
                return
            if filled not in grid.keys:  # A piece has moved.
                return
            row, column = divmod(grid.keys.index(filled), grid.columns)
            columns[node] = column if grid.columns > grid.rows else row
    if len({(node.parent, column) for node, column in columns.items()}) == len({(n.parent, n.move) for n in columns}):
        for node, column in columns.items():
            node.move = column


def _naming_variables(site: Site, children: list[Node], states: States) -> list[int]:
    """The indices of those loop variables at a site that name the moves to these children."""
    names = site.loop_variables or (("",) if children[0].outer.items and site.repeats and not site.in_while else ())
    columns = {
        index: [as_move(node.outer.items[index]) for node in children]
        for index, name in enumerate(names)
        if not DEPTH_NAMES.search(name) and all(len(node.outer.items) > index for node in children)
    }

    def names_moves(column: list[Any]) -> bool:
        is_child = all(move == node.state or move == node.value for move, node in zip(column, children, strict=True))
        return not any(move is NOTHING for move in column) and not is_child and not _are_subtrees(column, children)

    usable = [index for index, column in columns.items() if names_moves(column)]
    called_so = [index for index in usable if names[index].lower() in ("move", "action", "mv", "m")]
    # In `for i, cell in enumerate(board)`, the cell is always the empty one.
    return called_so or [i for i in usable if not (states.is_grid and _is_cell(columns[i], states) and len(usable) > 1)]


def _are_subtrees(column: list[Any], nodes: list[Node]) -> bool:
    """Whether a loop's items are these nodes themselves, as nested lists: each holds what its node loops over."""
    inner = [(item, node) for item, node in zip(column, nodes, strict=True) if node.children]
    for item, node in inner:
        below = tuple(as_move(child.outer.items[-1]) for child in node.children if child.outer.items)
        if type(item) is not tuple or not below or item[: len(below)] != below:
            return False
    return bool(inner)


def _is_cell(column: list[Any], states: States) -> bool:
    """Whether a loop variable with these values is only the empty cell that each move fills."""
    return len(set(column)) == 1 and column[0] in states.blanks and (len(column) > 2 or not is_value(column[0]))


def changed_cells(node: Node, states: States) -> Any:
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
