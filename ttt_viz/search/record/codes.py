"""An event in one byte, its *code*: the kind of event, the bound of its value, and two flags.

A code is a sum: `CUTOFF + BOUND_UNIT * UPPER + ON_TIE` is a cutoff on a tie, whose value is an upper bound.
"""

from typing import Final

EVENTS: Final = (
    *("enter", "leaf", "hit", "improve", "narrow_alpha", "narrow_beta", "cutoff", "return"),
    *("drop", "quiescence", "singular", "research", "stop"),
)
ENTER, LEAF, CACHE_HIT, IMPROVE, NARROW_ALPHA, NARROW_BETA, CUTOFF, RETURN = range(8)
DROP, QUIESCENCE, SINGULAR, RESEARCH, STOP = range(8, len(EVENTS))

BOUNDS: Final = ("exact", "lower", "upper", "unproven")
EXACT, LOWER, UPPER, UNPROVEN = range(len(BOUNDS))
LABELS: Final = ("{}", "≥{}", "≤{}", "{}?")  # How a value is written, for each of those bounds.
BOUND_UNIT: Final = 16

ON_TIE: Final = 64  # The flag of a cutoff at which v only equals α or β.
EARLY: Final = 128  # The flag of a return by the cutoff test, whether or not any move remained.


def event_of(code: int) -> int:
    """The kind of event in a code: ENTER, LEAF and so on."""
    return code % BOUND_UNIT


def bound_of(code: int) -> int:
    """The bound in a code: EXACT, LOWER, UPPER or UNPROVEN."""
    return code // BOUND_UNIT % len(BOUNDS)


def negated(code: int) -> int:
    """The code of the same event for the other player, whose α is this one's β, and whose ≥ is this one's ≤."""
    event, bound = event_of(code), bound_of(code)
    other_event = {NARROW_ALPHA: NARROW_BETA, NARROW_BETA: NARROW_ALPHA}.get(event, event)
    other_bound = {LOWER: UPPER, UPPER: LOWER}.get(bound, bound)
    return code + (other_event - event) + BOUND_UNIT * (other_bound - bound)
