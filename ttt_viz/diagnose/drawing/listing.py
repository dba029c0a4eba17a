"""The student's own source lines, to stand where the pseudocode does."""

import ast
import inspect
import linecache
import textwrap
from contextlib import suppress
from types import CodeType

from ...search.record.rows import Source
from ..calls.frames import is_ours_or_pythons
from ..reading.nodes import Node


def listing_of(nodes: list[Node]) -> Source | None:
    """The source of these nodes' functions, with the `def` and the `return` of each one's call. None if it has no file.

    A notebook's cells are files with random names, so files come in the order of calling.
    """
    functions = dict.fromkeys(call.function for node in nodes for call in (node.outer, node.call))
    codes = [function.code for function in functions if not is_ours_or_pythons(function.code.co_filename)]
    lines: list[str] = []
    index: dict[tuple[str, int], int] = {}  # From a file and a line number to a place in `lines`.
    heads: dict[int, int] = {}  # The place of each `def`, by the id of its code, which is slow to hash.
    files = list(dict.fromkeys(code.co_filename for code in codes))
    for code in sorted(codes, key=lambda code: (files.index(code.co_filename), code.co_firstlineno)):
        try:
            block, first = inspect.getsourcelines(code)
        except (OSError, SyntaxError):
            continue
        if (code.co_filename, first) not in index:  # A nested function is listed with the one around it.
            if lines:
                lines.append("")
            index.update({(code.co_filename, first + i): len(lines) + i for i in range(len(block))})
            lines += textwrap.dedent("".join(block).expandtabs(4)).removesuffix("\n").split("\n")
        decorators = next((i for i, line in enumerate(block) if line.lstrip().startswith("def ")), 0)
        heads[id(code)] = index[code.co_filename, first] + decorators
    if not lines:
        return None
    exits = [(node.call.function.code, node.route.line) for node in nodes]
    entered = [heads.get(id(code), -1) for code, _ in exits]
    left = [index.get((code.co_filename, line), -1) for code, line in exits]
    return Source(tuple(lines), tuple(entered), tuple(left))


def statement_at(code: CodeType, line: int) -> tuple[int, str]:
    """The first line and the text of the statement that this line is part of, or of its head if it has a body."""
    lines = linecache.getlines(code.co_filename)
    first = last = line
    with suppress(SyntaxError):
        for node in ast.walk(ast.parse("".join(lines))):
            if isinstance(node, ast.stmt):
                heads = [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]
                ends = [each.end_lineno or 0 for each in (heads if hasattr(node, "body") else [node])]
                if node.lineno <= line <= max(ends, default=0):
                    first, last = node.lineno, max(ends)
    return first, textwrap.dedent("".join(lines[first - 1 : last])).strip()
