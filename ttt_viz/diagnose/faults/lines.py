"""Which of the student's lines has a fault. A call goes wrong at its recursive call or its return, but seldom there.

A function that looks for a line gives its number, or 0 if the code has no such line.
"""

from ..reading.nodes import Node


def start_of(node: Node, value: float) -> int:
    """The line that gives one of the node's variables this value before the loop, such as `best = 0`."""
    outline, loop = node.call.function.outline, _loop_of(node)
    returned = outline.variables_on(node.route.line)
    names = [name for name, values in (node.call.held or {}).items() if value in values]
    names = [name for name in names if name in returned] or names
    ran = node.call.lines_run
    lines = (line for name in names[:1] for line in outline.lines_storing(name) if line in ran and line not in loop)
    return min(lines, default=0)


def is_set_before_the_loop(node: Node, name: str) -> bool:
    """Whether the node works out a new value for this variable before it tries a move, as in `beta = min(beta, x)`."""
    outline, loop = node.call.function.outline, _loop_of(node)
    return bool(loop) and any(line < loop[0] and outline.variables_on(line) for line in outline.lines_storing(name))


def update_of(node: Node, names: list[str]) -> int:
    """The first line in the node's loop that assigns to one of these variables. One that it ran is preferred."""
    outline, loop = node.call.function.outline, _loop_of(node)
    ran = node.call.lines_run
    lines = [line for name in names for line in outline.lines_storing(name) if line in loop[1:]]
    return min(lines, key=lambda line: (line not in ran, line), default=0)


def record_of_best(node: Node) -> int:
    """The line in the node's loop that records what it will return."""
    return update_of(node, node.call.function.outline.variables_on(node.route.line))


def comparison_for_best(node: Node) -> int:
    """The line that decides whether a move is the best so far: a condition, or a call of max() or min()."""
    outline, line = node.call.function.outline, record_of_best(node)
    if {"max", "min"} & {*outline.variables_on(line)}:
        return line
    return outline.condition_before(line) or line


def cutoff_test(node: Node, names: list[str]) -> int:
    """The last condition in the node's loop, after the recursive call, that reads α or β. `names` are theirs."""
    outline, call = node.call.function.outline, node.children[-1].site.line
    tests = (line for line in _loop_of(node) if line > call and outline.branches_on(line))
    return max((line for line in tests if {*names} & {*outline.variables_on(line)}), default=0)


def line_after(node: Node, line: int) -> int:
    """The next line of the node's loop."""
    return next((each for each in _loop_of(node) if each > line), 0) if line else 0


def move_never_undone(node: Node) -> int:
    """The line before the recursive call that writes to a cell, as `board[i] = "X"` does, if none after it does."""
    outline, call = node.call.function.outline, node.children[-1].site.line
    last = max(filter(outline.stores_item_on, _loop_of(node)), default=0)
    return last if last < call else 0


def unused_comparison(node: Node) -> int:
    """A line in the node's loop that compares two things and does nothing with the answer, as `cell == "X"` does."""
    outline = node.call.function.outline
    return next(filter(outline.only_compares, _loop_of(node)), 0)


def _loop_of(node: Node) -> list[int]:
    """The lines of the node's loop over its moves, its head first."""
    loops = node.children[-1].site.loops if node.children else ()
    return node.call.function.outline.lines_in(loops[0]) if loops else []
