"""The options of a search, checked once, before it starts."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from math import inf
from typing import Any, Literal, Protocol, TypedDict

from ..algorithms import VARIANTS, variant_of
from ..algorithms.description import PRUNES_ON_TIES, SKIPS_SYMMETRIC, Description
from ..core.errors import InputError, Option, warn
from ..core.evaluation import Evaluate
from ..core.game import Bounds, Move, State
from ..core.limits import MAX_NODES, MAX_PLIES, LimitError
from ..core.protocol import as_float, is_number
from ..core.text import brief, either, number

ORDERS = ("reversed", "evaluation", "random", "best", "worst")
Order = Literal["reversed", "evaluation", "random", "best", "worst"] | Callable[[State, list[Move]], Iterable[Move]]


class Endgame(Protocol):
    """An endgame database, such as `solve` returns."""

    def lookup(self, state: State, /) -> float | None:
        """The state's value, or None if the database does not hold it."""


class Extras(TypedDict, total=False):
    """The options that every search takes beyond those of its own signature."""

    order: Order | None
    seed: int
    cache: bool | Literal["symmetry"]
    cutoff_test: Callable[[State, int], bool] | None
    quiescence: bool | Callable[[State], Iterable[Move]]
    singular: float | None
    forward_prune: int | None
    endgame: Endgame | None
    bounds: Bounds | None
    fail_hard: bool
    fastest: bool
    skip_symmetric: bool


def is_count(n: Any, least: float) -> bool:
    """Whether `n` is a whole number, and at least `least`."""
    return hasattr(n, "__index__") and not isinstance(n, bool) and bool(n >= least)


def is_window(window: Any) -> bool:
    """Whether `window` is two numbers, the smaller first."""
    pair = isinstance(window, tuple | list) and len(window) == 2
    return pair and all(map(is_number, window)) and as_float(window[0]) < as_float(window[1])


Valid = tuple[Callable[[Any], object], str]  # A test of an option's value, and what it must be, in words.
A_FLAG: Valid = (lambda flag: flag in (True, False), "True or False")
AT_LEAST_ONE: Valid = (lambda n: is_count(n, 1), "a whole number, 1 or more")
_VALID: dict[str, Valid] = {
    "depth": (lambda depth: depth is None or is_count(depth, 0), "a whole number of plies, 0 or more"),
    "prune_ties": A_FLAG,
    "record": A_FLAG,
    "fail_hard": A_FLAG,
    "fastest": A_FLAG,
    "skip_symmetric": A_FLAG,
    "bounds": (lambda bounds: bounds is None or is_window(bounds), "(least, most), two numbers with least < most"),
    "window": (is_window, "(α, β), two numbers with α < β"),
    "max_nodes": AT_LEAST_ONE,
    "order": (lambda order: order is None or callable(order) or order in ORDERS, f"a function, {either(ORDERS)}"),
    "seed": (lambda seed: is_count(seed, -inf), "a whole number"),
    "cache": (lambda cache: cache in (True, False, "symmetry"), "True, False or 'symmetry'"),
    "cutoff_test": (lambda test: test is None or callable(test), "a function of (state, ply)"),
    "quiescence": (lambda noisy: noisy in (True, False) or callable(noisy), "True or a function of a state"),
    "singular": (lambda m: m is None or (m is not True and is_number(m) and m > 0), "a margin greater than 0"),
    "forward_prune": (lambda keep: keep is None or is_count(keep, 1), "the number of moves to keep"),
    "endgame": (lambda endgame: endgame is None or hasattr(endgame, "lookup"), "what tv.solve() returns"),
}


def check_each(given: Mapping[str, Any], valid: Mapping[str, Valid]) -> None:
    """Refuse the first of the given options that fails its test."""
    for name, (test, wanted) in valid.items():
        if not test(given[name]):
            raise ValueError(f"{name} must be {wanted}, not {brief(given[name])}.")


@dataclass(frozen=True)
class Options:
    """Everything that decides how a search runs. See `ttt_viz.api` for the meaning of each."""

    algorithm: Description
    depth: int | None = None
    evaluate: Evaluate | None = None
    prune_ties: bool = True
    window: tuple[float, float] = (-inf, inf)
    record: bool = True
    max_nodes: int = MAX_NODES
    order: Order | None = None
    seed: int = 0
    cache: bool | Literal["symmetry"] = False
    cutoff_test: Callable[[State, int], bool] | None = None
    quiescence: bool | Callable[[State], Iterable[Move]] = False
    singular: float | None = None
    forward_prune: int | None = None
    endgame: Endgame | None = None
    bounds: Bounds | None = None
    fail_hard: bool = False
    fastest: bool = False
    skip_symmetric: bool = False

    def __post_init__(self) -> None:
        check_each(vars(self), _VALID)
        if self.depth is not None and self.depth > MAX_PLIES:
            raise LimitError(f"depth {self.depth} is past the limit of {MAX_PLIES} plies.", Option("depth", "lower"))
        self._check_together()

    def _check_together(self) -> None:
        """Refuse options that contradict each other, or the algorithm."""
        least, most = self.range
        if not (self.window[0] < most and least < self.window[1]):
            cause = f"the window {brief(self.window)} lies outside the bounds {brief(self.bounds)}."
            raise InputError(cause, "widen one of them")
        if self.fastest and not least <= 0 <= most:
            cause = "preferring the fastest win moves wins and losses towards 0, so the bounds must hold 0."
            raise InputError(cause, "widen them", Option("fastest", "omit"))
        if self.fastest and self.endgame is not None:
            cause = "preferring the fastest win needs to see how long a win takes, which an endgame database hides."
            raise InputError(cause, Option("fastest", "omit"), Option("endgame", "omit"))
        if self.algorithm.general:
            compares_values = {
                "order": self.order in ("evaluation", "best", "worst"),
                "quiescence": self.quiescence,
                "singular": self.singular,
                "forward_prune": self.forward_prune,
                "endgame": self.endgame is not None,
                "fastest": self.fastest,
            }
            for name, is_given in compares_values.items():
                if is_given:
                    what = f"the order {self.order!r}" if name == "order" else f"the option {name}"
                    cause = f"{what} needs one value for MAX, and {self.algorithm.name} has tuples."
                    raise InputError(cause, Option(name, "omit"))

    @property
    def range(self) -> Bounds:
        """The least and the most that a value can be."""
        return (as_float(self.bounds[0]), as_float(self.bounds[1])) if self.bounds else (-inf, inf)

    @property
    def has_own_functions(self) -> bool:
        """Whether functions of the user's shape the values. They may not respect the game's symmetries."""
        return any(map(callable, (self.evaluate, self.cutoff_test, self.quiescence)))

    @property
    def extends(self) -> bool:
        """Whether the search may go past its depth limit."""
        return bool(self.quiescence or self.singular)

    @property
    def evaluates_for(self) -> str | None:
        """The name of an option that makes the search evaluate states, or None if it evaluates none."""
        if self.depth is not None:
            return "depth"
        if self.cutoff_test:
            return "cutoff_test"
        if self.forward_prune:
            return "forward_prune"
        return "order" if self.order == "evaluation" else None

    def details(self) -> tuple[str, ...]:
        """The options that shaped the search, in the words of a picture's heading."""
        low, high = (number(as_float(end)) for end in self.window)
        narrowed = tuple(self.window) != (-inf, inf)
        order = "own" if callable(self.order) else self.order
        in_words = {"reversed": "right to left", "random": f"random order (seed {self.seed})"}
        evaluation = self.evaluate if isinstance(self.evaluate, str) else ""
        said = {
            PRUNES_ON_TIES if self.prune_ties else "does not prune on ties": self.algorithm.prunes,
            "fail-hard": self.fail_hard,
            f"bounds [{number(self.range[0])}, {number(self.range[1])}]": self.bounds,
            f"depth {self.depth}": self.depth is not None,
            f"stops at {high}" if self.algorithm.one_player else f"window ({low}, {high})": narrowed,
            f"evaluates by {evaluation}": evaluation,
            in_words.get(str(order), f"{order} order"): order,
            "cache with symmetry" if self.cache == "symmetry" else "cache": self.cache,
            "cutoff test": self.cutoff_test,
            "quiescence": self.quiescence,
            "singular extensions": self.singular,
            f"forward pruning to {self.forward_prune}": self.forward_prune,
            "endgame database": self.endgame is not None,
            "fastest win": self.fastest,
            SKIPS_SYMMETRIC: self.skip_symmetric,
        }
        return tuple(words for words, applies in said.items() if applies)


def options_for(algorithm: Description, /, **given: Any) -> Options:
    """The options that a user gave by name, or an error for one that the algorithm does not take."""
    if given.get("fail_hard") and not algorithm.prunes:
        cause = "fail-hard is a way to return from a window, and a search that does not prune has none."
        raise InputError(cause, Option("fail_hard", "omit"))
    swaps = [name for name in VARIANTS if given.get(name) is not None and given[name] is not False]
    if len(swaps) > 1:
        cause = "the search that prunes by bounds has no fail-hard form."
        raise InputError(cause, *(Option(name, "omit") for name in swaps))
    if swaps:
        algorithm = variant_of(algorithm, swaps[0])
    known = [*Extras.__annotations__, "depth", "evaluate", "record", "max_nodes"]
    for_pruning = ["prune_ties", "window"]
    if algorithm.prunes:
        known += for_pruning
    for name in given:
        if name in known:
            continue
        if name in for_pruning:
            cause = f"{algorithm.name} does not prune, so it has neither a window nor a rule for ties."
            raise InputError(cause, Option(name, "omit"))
        near = get_close_matches(name, known, 1)
        hint = f"Did you mean {near[0]}=?" if near else 'help("ttt_viz.api") lists the options.'
        raise TypeError(f"there is no option {name}=. {hint}")
    return Options(algorithm, **given)


def warn_of_unused(options: Mapping[str, Any], sets_depth: bool = False) -> None:
    """Warn of an option that the others leave without effect. Deepening and charts set a depth themselves."""
    get = options.get
    if get("seed") and get("order") != "random":
        warn("the seed has no effect unless the order is random.", Option("order", value="random"))
    stops_short = sets_depth or get("depth") is not None or get("cutoff_test")
    estimates = stops_short or get("forward_prune") or get("order") == "evaluation"
    if get("evaluate") is not None and not estimates:
        warn("the evaluation has no effect in a search to the end.", Option("depth"))
