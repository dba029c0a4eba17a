"""Where a student's search first differs from the right one, in words and as a table."""

from collections.abc import Iterator
from typing import NamedTuple

from ...core.chance import is_close
from ...core.game import Path
from ...core.text import number
from ...games.trees import Tree
from ...search.record.events import Node
from ...view.trace import Trace, record_of, summary_of
from ..faults.inspection import window_text
from ..reading.roles import equivalent_in_window


def name_of_node(tree: Tree, path: Path) -> str:
    """What sentences call a node: 'the MIN node B', or 'the leaf 4 under B'."""
    node = tree.node(path)
    if node.children:
        return f"the {node.player} node {node.name}" if path else "the root"
    return f"the leaf {number(tree.utility(node))} under {tree.node(path[:-1]).name}"


def _by_path(trace: Trace) -> dict[Path, Node]:
    return {node.path: node for node in trace.nodes}


def _window(node: Node) -> str:
    return "" if node.alpha is None or node.beta is None else window_text((node.alpha, node.beta))


def _is_as_good(value: float, right: Node, windowed: bool) -> bool:
    """Whether returning `value` tells the parent what the right search's node does."""
    assert right.value is not None and right.alpha is not None and right.beta is not None
    if windowed:
        return equivalent_in_window(value, right.value, right.alpha, right.beta)
    return is_close(value, right.value)


def _children(nodes: dict[Path, Node], path: Path) -> list[Path]:
    return [child for child in nodes if child and child[:-1] == path]


class Difference(NamedTuple):
    """Where two searches first differ."""

    path: Path | None  # None if they visit the same nodes to the same effect, and only choose differently.
    steps: tuple[int, int]  # In the student's trace, and in the right one.
    sentence: str


def first_difference(tree: Tree, trace: Trace, expected: Trace, by_windows: bool = True) -> Difference:
    """The first difference that matters between the student's `trace` and the `expected` one.

    Harmless ones, such as fail-hard against fail-soft, are ignored. With `by_windows`, a different window counts.
    """
    yours, right = _by_path(trace), _by_path(expected)
    windowed = summary_of(expected).algorithm.prunes
    unfinished = {trace.nodes[node].path for node in record_of(trace).rows.unfinished}

    def differences(path: Path) -> Iterator[Difference]:
        mine, other, name = yours[path], right[path], name_of_node(tree, path)
        if windowed and by_windows and _window(mine) not in ("", _window(other)):
            sentence = f"Your search enters {name} with {_window(mine)}, not with {_window(other)}."
            yield Difference(path, (mine.steps[0], other.steps[0]), sentence)
        for child in _children(yours, path):
            if child in right:
                yield from differences(child)
            else:
                stops = other.kind == "evaluated"
                why = "is past the depth limit" if stops else "the right search prunes"
                sentence = f"Your search goes on to {name_of_node(tree, child)}, which {why}."
                yield Difference(child, (yours[child].steps[0], other.steps[-1 if stops else 0]), sentence)
        if path in unfinished:
            yield Difference(path, (mine.steps[-1], other.steps[0]), "")
        for child in _children(right, path):
            if child not in yours and mine.kind != "hit":
                sentence = f"Your search leaves {name} without looking at {name_of_node(tree, child)}."
                yield Difference(child, (mine.steps[0], right[child].steps[0]), sentence)
        if mine.value is not None and other.value is not None and not _is_as_good(mine.value, other, windowed):
            sentence = f"Your search returns {number(mine.value)} from {name}, not {number(other.value)}."
            yield Difference(path, (mine.steps[-1], other.steps[-1]), sentence)

    return next(differences(()), Difference(None, (len(trace.events) - 1, len(expected.events) - 1), ""))


def side_by_side(tree: Tree, trace: Trace, expected: Trace, parting: Path | None) -> str:
    """The tree as an outline, with what each search made of every node. The node at `parting` is marked."""
    searches = (_by_path(trace), _by_path(expected))
    windowed = summary_of(expected).algorithm.prunes

    def cell(node: Node | None) -> str:
        if node is None:
            return "not visited"
        value = "visited" if node.value is None else f"returns {number(node.value)}"
        return f"{_window(node)}: {value}" if windowed and _window(node) else value

    table = [["", "Your search", "The right search", ""]]
    for path, node in tree.walk():
        label = f"{node.player} {node.name}" if node.children else number(tree.utility(node))
        if node.children and node.value is not None and len(path) == expected.depth:
            label += f" (estimate {number(node.value)})"
        if path and (parent := tree.node(path[:-1])).chances:
            label += f" (chance {number(parent.chances[path[-1]])})"
        mark = "<- first difference" if path == parting else ""
        table.append(["  " * len(path) + label, *(cell(search.get(path)) for search in searches), mark])
    if trace.move is not None:
        table.append(["move", str(trace.move), str(expected.move), ""])
        if parting is None and trace.move != expected.move:
            table[-1][-1] = "<- first difference"
    widths = [max(len(row[column]) for row in table) for column in range(4)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in table)
