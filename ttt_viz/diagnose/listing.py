"""The student's own source lines, to stand where the pseudocode does."""

import inspect
import textwrap
from collections.abc import Sequence
from types import CodeType

from ..search.record.rows import Source

Marks = tuple[CodeType, int]  # The function that ran at a node, and the line at which it returned.


def listing_of(codes: Sequence[CodeType], marks: Sequence[Marks | None]) -> Source | None:
    """These functions, with each node's `def` and `return` line. None if there is no file.

    A notebook's cells are files with random names, so files come in the order of `codes`.
    """
    lines: list[str] = []
    index: dict[tuple[str, int], int] = {}
    heads: dict[int, int] = {}  # By the id of the code, which is slow to hash.
    files = list(dict.fromkeys(code.co_filename for code in codes))
    for code in sorted(codes, key=lambda code: (files.index(code.co_filename), code.co_firstlineno)):
        try:
            block, first = inspect.getsourcelines(code)
        except (OSError, SyntaxError):
            continue
        if (code.co_filename, first) not in index:  # A nested function is listed with the one around it.
            lines += [""] if lines else []
            index.update({(code.co_filename, first + i): len(lines) + i for i in range(len(block))})
            lines += textwrap.dedent("".join(block).expandtabs(4)).removesuffix("\n").split("\n")
        decorators = next((i for i, line in enumerate(block) if line.lstrip().startswith("def ")), 0)
        heads[id(code)] = index[code.co_filename, first] + decorators
    if not lines:
        return None
    entered = [heads.get(id(mark[0]), -1) if mark else -1 for mark in marks]
    left = [index.get((mark[0].co_filename, mark[1]), -1) if mark else -1 for mark in marks]
    return Source(tuple(lines), tuple(entered), tuple(left))
