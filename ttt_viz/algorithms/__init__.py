"""The searches, one file each. Each runs on any game with nothing else: `AlphaBeta(game).value(game.initial)`."""

from collections.abc import Callable
from pkgutil import resolve_name

from ..core.errors import InputError, Option
from ..core.text import brief, either
from .base import Algorithm
from .description import Description
from .star1 import ExpectimaxStar1, Star1

# The first is the default. A line here gives an algorithm its function, and its place in every menu and command.
_CLASSES = (
    "alphabeta:AlphaBeta",
    "minimax:Minimax",
    "expectimax:Expectimax",
    "max_search:MaxSearch",
    "pvs:PVS",
    "maxn:MaxN",
)

ALGORITHMS: dict[str, type[Algorithm]] = {
    each.description.name: each for each in (resolve_name(f"{__name__}.{name}") for name in _CLASSES)
}
DEFAULT = next(iter(ALGORITHMS))
MCTS = "mcts"  # It is no depth-first search, and has a record of its own. So it is in none of these tables.
WITH_BOUNDS: dict[str, type[Algorithm]] = {"alphabeta": Star1, "expectimax": ExpectimaxStar1}  # What bounds= runs.


def classes() -> dict[str, type[Algorithm]]:
    """Every algorithm that can run, by the name that a saved trace has for it."""
    return ALGORITHMS | {each.description.name: each for each in WITH_BOUNDS.values()}


def with_bounds(algorithm: Description) -> Description:
    """The algorithm that takes this one's place when it is given bounds=."""
    if algorithm.name not in WITH_BOUNDS:
        cause = f"{algorithm.name} takes no bounds: only {' and '.join(WITH_BOUNDS)} do."
        raise InputError(cause, Option("bounds", "omit"))
    return WITH_BOUNDS[algorithm.name].description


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
