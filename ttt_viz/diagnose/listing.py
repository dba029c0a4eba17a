"""The student's own source lines, to stand where the pseudocode does."""

import inspect
import textwrap
from types import CodeType

from ..record.rows import Source
from .running import Run
from .visits import Call, Visit


def source_of(run: Run, visits: list[Visit]) -> Source | None:
    """The functions that searched, with each visit's `def` and `return` line. None if there is no file."""
    calls = [_innermost(run, visit) for visit in visits]
    codes = run.log.searchers | {call.code for call in calls if call}
    if not codes and hasattr(run.student.search, "__code__"):
        codes = {run.student.search.__code__}
    lines: list[str] = []
    index: dict[tuple[str, int], int] = {}
    heads: dict[CodeType, int] = {}
    # A notebook's cells are files with random names, so files come in the order in which they were first called.
    called = [call.code.co_filename for visit in visits for call in visit.calls]
    files = list(dict.fromkeys([*called, *sorted(code.co_filename for code in codes)]))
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
        heads[code] = index[code.co_filename, first] + decorators
    if not lines:
        return None
    entered = (heads.get(call.code, -1) if call else -1 for call in calls)
    left = (index.get((call.code.co_filename, call.line), -1) if call else -1 for call in calls)
    return Source(tuple(lines), tuple(entered), tuple(left))


def _innermost(run: Run, visit: Visit) -> Call | None:
    """The innermost search call at a visit: if value() calls max_value(), the latter, which does the work."""
    calls = [call for call in visit.calls if call.code in run.log.searchers and call.code.co_name != "<lambda>"]
    return calls[-1] if calls else None
