"""An event in one byte, its *code*: the kind of event, the bound of its value, and two flags."""

from typing import Final

EVENTS: Final = (
    *("enter", "leaf", "hit", "improve", "narrow_alpha", "narrow_beta", "cutoff", "return"),
    *("drop", "quiescence", "singular", "research", "stop"),
)
ENTER, LEAF, CACHE_HIT, IMPROVE, NARROW_ALPHA, NARROW_BETA, CUTOFF, RETURN = range(8)
DROP, QUIESCENCE, SINGULAR, RESEARCH, STOP = range(8, len(EVENTS))

BOUNDS: Final = ("exact", "lower", "upper", "unproven")
EXACT, LOWER, UPPER, UNPROVEN = range(len(BOUNDS))
LABELS: Final = ("{}", "≥{}", "≤{}", "{}?")
BOUND_UNIT: Final = 16  # A code holds its bound times this.

ON_TIE: Final = 64  # Of a cutoff: v only equals the bound.
EARLY: Final = 128  # Of a return: by the cutoff test, whether or not any move remained.


def event_of(code: int) -> int:
    """ENTER, LEAF, ..."""
    return code % BOUND_UNIT


def bound_of(code: int) -> int:
    """EXACT, LOWER, UPPER or UNPROVEN."""
    return code // BOUND_UNIT % len(BOUNDS)
