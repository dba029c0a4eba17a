"""The searches, one file each. Each runs on any game with nothing else: `AlphaBeta(game).value(game.initial)`."""

from collections.abc import Callable
from pkgutil import resolve_name

from ..core.errors import InputError, Option
from ..core.text import brief, either
from .base import Algorithm
from .description import Description
from .fail_hard import FailHard
from .negamax import FailHardNegamax, PlainNegamax
from .star1 import ExpectimaxStar1, Star1

# The first is the default. A line here gives an algorithm its function, and its place in every menu and command.
_CLASSES = (
    "alphabeta:AlphaBeta",
    "minimax:Minimax",
    "expectimax:Expectimax",
    "max_search:MaxSearch",
    "negamax:Negamax",
    "pvs:PVS",
    "maxn:MaxN",
)

ALGORITHMS: dict[str, type[Algorithm]] = {
    each.description.name: each for each in (resolve_name(f"{__name__}.{name}") for name in _CLASSES)
}
DEFAULT = next(iter(ALGORITHMS))
MCTS = "mcts"  # It is no depth-first search, and has a record of its own. So it is in none of these tables.

# The options that swap one algorithm for another. Each has the algorithms that take it, and what runs in their place.
VARIANTS: dict[str, dict[str, type[Algorithm]]] = {
    "bounds": {"alphabeta": Star1, "expectimax": ExpectimaxStar1},
    "fail_hard": {"alphabeta": FailHard, "negamax": FailHardNegamax},
}


def classes() -> dict[str, type[Algorithm]]:
    """Every algorithm that can run, by the name that a saved trace has for it."""
    variants = [each for swaps in VARIANTS.values() for each in swaps.values()]
    variants.append(PlainNegamax)
    return ALGORITHMS | {each.description.name: each for each in variants}


def variant_of(algorithm: Description, option: str) -> Description:
    """The algorithm that takes this one's place when it is given one of the options in `VARIANTS`."""
    swaps = VARIANTS[option]
    if algorithm.name not in swaps:
        cause = f"{algorithm.name} takes no {option}: only {' and '.join(swaps)} do."
        raise InputError(cause, Option(option, "omit"))
    return swaps[algorithm.name].description


def zero_sum(algorithm: Description) -> bool:
    """Whether the algorithm's values are single numbers."""
    return not algorithm.general


def examinable(algorithm: Description) -> bool:
    """Whether exercises and `check` accept the algorithm."""
    return algorithm.examinable


def names(suits: Callable[[Description], bool] = lambda _: True) -> tuple[str, ...]:
    """The names of the algorithms that suit a purpose."""
    return tuple(name for name, algorithm in ALGORITHMS.items() if suits(algorithm.description))


def description_of(name: str, suits: Callable[[Description], bool] = lambda _: True) -> Description:
    """The algorithm that a user named, or an error that lists those that would do."""
    if name not in names(suits):
        raise ValueError(f"algorithm must be {either(names(suits))}, not {brief(name)}.")
    return ALGORITHMS[name].description
