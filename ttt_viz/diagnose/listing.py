"""The student's own source lines, to stand where the pseudocode does."""

import inspect
import textwrap
from collections.abc import Sequence
from types import CodeType

from ..search.record.rows import Source

Exit = tuple[CodeType, int]  # The function that ran at a node, and the line at which it returned.


def listing_of(codes: Sequence[CodeType], exits: Sequence[Exit | None]) -> Source | None:
    """The source of these functions, with the `def` and the `return` of each node's call. None if there is no file.

    `exits` has an entry for each node. A notebook's cells are files with random names, so files come in the order of
    `codes`.
    """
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
    entered = [heads.get(id(each[0]), -1) if each else -1 for each in exits]
    left = [index.get((each[0].co_filename, each[1]), -1) if each else -1 for each in exits]
    return Source(tuple(lines), tuple(entered), tuple(left))
