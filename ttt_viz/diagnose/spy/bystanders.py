"""Functions that walk the tree without searching it: to print it, to count its leaves, or to find its height."""

from types import CodeType

from ..calls.bytecode import names_in
from ..calls.results import is_value
from .annotating import Reading

# No leaf's value equals a node count or a height of this tree, and there are leaves on both players' turns.
SAMPLE_TREE = [[[43, 45], 47, [56, 59]], [[31, 32], [30, 34], 38], 41]


def bystanders_in(reading: Reading) -> frozenset[CodeType]:
    """The recursive functions that never return a leaf's value. Empty unless some other function does return one."""
    met, scoring = set(), set()
    for leaf in reading.leaves:
        for call in (call for call in leaf.calls if call.function in reading.visits.searchers):
            met.add(call.function.code)
            if any(is_value(part) and abs(part) == abs(leaf.worth) for part in call.parts or ()):
                scoring.add(call.function.code)
    if not scoring:
        return frozenset()
    scorers = {code.co_name for code in scoring}
    recursive = (code for code in met - scoring if code.co_name in names_in(code))
    return frozenset(code for code in recursive if scorers.isdisjoint(names_in(code)))
