"""Functions that walk the tree without searching it: to print it, to count its leaves, or to find its height."""

from types import CodeType

from .reading import Reading, is_value
from .recursion.bytecode import names_in

# No leaf's value equals a node count or a height of this tree, and there are leaves on both players' turns.
SAMPLE_TREE = [[[43, 45], 47, [56, 59]], [[31, 32], [30, 34], 38], 41]


def bystanders_in(reading: Reading) -> frozenset[CodeType]:
    """The recursive functions that never return a leaf's value. Empty unless some other function does return one."""
    searchers, met, scoring = reading.log.searchers, set(), set()
    for visit, worth in reading.leaf_values.items():
        for call in (call for call in visit.calls if call.code in searchers):
            met.add(call.code)
            if any(is_value(part) and abs(part) == abs(worth) for part in call.parts):
                scoring.add(call.code)
    if not scoring:
        return frozenset()
    scorers = {code.co_name for code in scoring}
    recursive = (code for code in met - scoring if code.co_name in names_in(code))
    return frozenset(code for code in recursive if scorers.isdisjoint(names_in(code)))
