"""The *key steps* of a search: those that decide something.

Entering a node and reading a leaf decide nothing. A new v, a new α or β, a cutoff and a return do. Where several
of these follow each other at one node, the cutoff stands for them all, or else the last does.
"""

from .codes import CUTOFF, ENTER, IMPROVE, LEAF, NARROW_ALPHA, NARROW_BETA, RETURN, event_of
from .steps import Steps

_LETTERS = {ENTER: ".", LEAF: ".", IMPROVE: "v", NARROW_ALPHA: "v", NARROW_BETA: "v", CUTOFF: "c", RETURN: "r"}
_AS_LETTERS = "".join(_LETTERS.get(event_of(code), "k") for code in range(256)).encode()
_AS_FLAGS = bytes(letter != ord(".") for letter in range(256))


def key_steps(steps: Steps) -> bytearray:
    """For each step, 1 if it is a key step. A million are done at once, as a string with a letter for each."""
    letters = steps.codes.translate(_AS_LETTERS)
    for run, kept in ((b"vv", b".v"), (b"vv", b".v"), (b"vc", b".c"), (b"vr", b".r"), (b"cr", b"c.")):
        letters = letters.replace(run, kept)
    flags = letters.translate(_AS_FLAGS)
    for node in (*steps.rows.roots(), *steps.probes):
        flags[steps.opens[node]] = 1
    for root in steps.rows.roots():
        flags[min(steps.closes[root], len(flags) - 1)] = 1
    return flags
