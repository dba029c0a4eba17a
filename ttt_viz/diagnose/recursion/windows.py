"""Which two of a function's variables are α and β."""

import re
from collections.abc import Iterator
from math import inf

from ..hooks import VAGUE_NAMES, is_wide
from ..reading import is_value
from .bytecode import names_in
from .calls import Function
from .recorder import Recording

ALPHA, BETA = (re.compile(names, re.IGNORECASE) for names in ("alpha|alfa|α", "beta|β"))


class Windows:
    """Finds α and β in each function: by the `names` given, by the usual names, or by their starting at (−∞, +∞)."""

    def __init__(self, recording: Recording, names: tuple[str, str] | None) -> None:
        self.functions = functions = [function for function in recording.functions if function.calls]
        self._names = [names] if names else [pair for function in functions for pair in _pairs_in(function)]
        self._indices = {function: self._find(function) for function in functions}

    def indices(self, function: Function) -> tuple[int, int] | None:
        """The indices of α and β among the function's variables, or None if it has no window."""
        return self._indices[function]

    def are_shared(self, function: Function) -> bool:
        """Whether the function's α and β are globals or attributes, and not arguments of each call's own."""
        variables = [function.variables[index] for index in self._indices[function] or ()]
        return any("." in variable.name or not variable.is_argument for variable in variables)

    def _find(self, function: Function) -> tuple[int, int] | None:
        used = {*function.code.co_varnames, *names_in(function.code)}
        index_of = {
            v.last_name: index for index, v in reversed(list(enumerate(function.variables))) if v.last_name in used
        }
        return next(((index_of[a], index_of[b]) for a, b in self._names if a in index_of and b in index_of), None)


def _pairs_in(function: Function) -> Iterator[tuple[str, str]]:
    """The pairs of names that could be α and β, judged by the function's first call. The likeliest come first."""
    first = {name.rpartition(".")[2]: thing for name, thing in reversed(function.first.items())}
    alphas, betas = (
        [name for name in first if a.search(name) and not b.search(name)] for a, b in ((ALPHA, BETA), (BETA, ALPHA))
    )
    yield from zip(alphas, betas, strict=False)
    numbers = {name: thing for name, thing in first.items() if is_value(thing)}
    yield from ((a, b) for a, b in VAGUE_NAMES if a in numbers and b in numbers and is_wide((numbers[a], numbers[b])))
    arguments = [variable.name for variable in function.variables if variable.is_argument]
    lows, highs = ([name for name in arguments if numbers.get(name) == end] for end in (-inf, inf))
    if len(lows) == len(highs) == 1:
        yield lows[0], highs[0]
