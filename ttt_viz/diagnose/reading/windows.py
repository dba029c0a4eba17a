"""Which two of a function's variables are α and β."""

import re
from collections.abc import Iterator
from math import copysign, inf, nan

from ...core.game import Window
from ..calls.bytecode import names_in
from ..calls.results import NUMBERS, is_value
from ..calls.tree import Call, CallTree, Function

ALPHA, BETA = (re.compile(names, re.IGNORECASE) for names in ("alpha|alfa|α", "beta|β"))
# These names could mean anything, so they count as α and β only if they start as a wide window.
VAGUE_NAMES = (("a", "b"), ("A", "B"), ("lo", "hi"), ("low", "high"), ("lower", "upper"))
LARGE = 100  # From here on, a number may stand for infinity.
NO_WINDOW = (nan, nan)
INTEGER_LIMITS = frozenset({2**31 - 1, 2**31, 2**63 - 1, 2**63})  # Of 32 and 64 bits, without their signs.


def as_infinity(number: float) -> float:
    """±∞ for the largest or the smallest integer, and otherwise the number. It is for showing, never for judging."""
    return copysign(inf, number) if abs(number) in INTEGER_LIMITS else number


class Windows:
    """Finds α and β in each function: by the `names` given, by the usual names, or by their starting at (−∞, +∞)."""

    def __init__(self, tree: CallTree, names: tuple[str, str] | None) -> None:
        self.functions = functions = [function for function in tree.functions if function.calls]
        self._are_given = names is not None
        self._names = [names] if names else [pair for function in functions for pair in _pairs_in(function)]
        self._indices = {function: self._find(function) for function in functions}

    def indices(self, function: Function) -> tuple[int, int] | None:
        """The indices of α and β among the function's variables, or None if it has no window."""
        return self._indices.get(function)

    def names(self, function: Function) -> list[str]:
        """What the function calls α and β. Empty if it has no window."""
        return [function.variables[index].name for index in self.indices(function) or ()]

    def of(self, call: Call) -> Window:
        """α and β as the call began, or two nans."""
        if at := self._indices.get(call.function):
            alpha, beta = call.before[at[0]], call.before[at[1]]
            if (type(alpha) in NUMBERS or is_value(alpha)) and (type(beta) in NUMBERS or is_value(beta)):
                return alpha, beta
        return NO_WINDOW

    def are_shared(self, function: Function) -> bool:
        """Whether the function's α and β are globals or attributes, and not arguments of each call's own."""
        return not all(function.variables[index].is_own_argument for index in self.indices(function) or ())

    def are_guessed(self, function: Function) -> bool:
        """Whether nothing but their first values says that the function's α and β are what they are taken for."""
        names = self.names(function)
        return bool(names) and not self._are_given and not ALPHA.search(names[0])

    def _find(self, function: Function) -> tuple[int, int] | None:
        """The indices of α and β. An argument outranks an attribute or a global, which may be left over from before."""
        used = {*function.code.co_varnames, *names_in(function.code)}
        visible = [(index, each) for index, each in enumerate(function.variables) if each.last_name in used]
        arguments = [(index, each) for index, each in visible if each.is_own_argument]
        for variables in (arguments, visible):
            index_of = {name: index for index, each in reversed(variables) for name in (each.name, each.last_name)}
            for alpha, beta in self._names:
                if alpha in index_of and beta in index_of:
                    return index_of[alpha], index_of[beta]
        return None


def _is_wide(alpha: float, beta: float) -> bool:
    """Whether a search could start with this: (−1, 1), (−1000, 1000) or (0, ∞), but not a depth and a turn."""
    return -alpha == beta > 0 or max(abs(alpha), abs(beta)) >= LARGE


def _pairs_in(function: Function) -> Iterator[tuple[str, str]]:
    """The pairs of names that could be α and β, judged by the function's first call. The likeliest come first."""
    first = {name.rpartition(".")[2]: thing for name, thing in reversed(function.first.items())}
    alphas = [name for name in first if ALPHA.search(name) and not BETA.search(name)]
    betas = [name for name in first if BETA.search(name) and not ALPHA.search(name)]
    yield from zip(alphas, betas, strict=False)
    numbers = {name: thing for name, thing in first.items() if is_value(thing)}
    yield from ((a, b) for a, b in VAGUE_NAMES if a in numbers and b in numbers and _is_wide(numbers[a], numbers[b]))
    arguments = [variable.name for variable in function.variables if variable.is_argument]
    lows, highs = ([name for name in arguments if numbers.get(name) == end] for end in (-inf, inf))
    if len(lows) == len(highs) == 1:
        yield lows[0], highs[0]
