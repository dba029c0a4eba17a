"""The *key steps* of a search: those that decide something.

Entering a node and reading a leaf decide nothing. A new v, a new α or β, a cutoff and a return do. Where several
of these follow each other at one node, the cutoff stands for them all, or else the last does.
"""

from .codes import CUTOFF, ENTER, IMPROVE, LEAF, NARROW_ALPHA, NARROW_BETA, RETURN, event_of
from .steps import Steps

# A search may have millions of steps, so they are sifted as a string with a letter for each: "." decides nothing,
# "v" changes a variable, "c" is a cutoff, "r" is a return, and "k" is any other event, which is always a key step.
_LETTERS = {ENTER: ".", LEAF: ".", IMPROVE: "v", NARROW_ALPHA: "v", NARROW_BETA: "v", CUTOFF: "c", RETURN: "r"}
_CODES_TO_LETTERS = "".join(_LETTERS.get(event_of(code), "k") for code in range(256)).encode()
_LETTERS_TO_FLAGS = bytes(letter != ord(".") for letter in range(256))
# Which of two steps in a row is kept. "vv" comes twice, since one pass leaves two of three such steps.
_MERGES = ((b"vv", b".v"), (b"vv", b".v"), (b"vc", b".c"), (b"vr", b".r"), (b"cr", b"c."))


def key_steps(steps: Steps) -> bytearray:
    """For each step, 1 if it is a key step. So are the start and the end of each root, and the start of each probe."""
    letters = steps.codes.translate(_CODES_TO_LETTERS)
    for pair, merged in _MERGES:
        letters = letters.replace(pair, merged)
    flags = letters.translate(_LETTERS_TO_FLAGS)
    for root in steps.rows.roots():
        flags[steps.opens[root]] = 1
        flags[min(steps.closes[root], len(flags) - 1)] = 1
    for probe in steps.probes:
        flags[steps.opens[probe]] = 1
    return flags
