"""Ask the student's own `score` function about each position, to fill in `Call.worth`."""

from collections.abc import Callable
from functools import cache
from types import CodeType
from typing import Any

from ...core.text import brief
from ..calls.results import is_value
from ..calls.tree import CallTree, Function
from ..calls.variables import Variable


class Scorer:
    """Calls `score`, and remembers why if that gives no number.

    `names` has what each function calls its position. `position` is for the functions that are not in it.
    """

    def __init__(
        self, score: Callable[[Any], float], names: dict[CodeType, str] | None = None, position: str | None = None
    ) -> None:
        self._score, self._names, self._position = score, names or {}, position
        self._variables_of = cache(self._variables)
        self._has_scored = False
        self._failure = ""

    def _variables(self, function: Function) -> list[Variable]:
        """What `score` may want: the function's position, each object that holds it, and its parts."""
        name = self._names.get(function.code, self._position)
        inside = [variable for variable in function.variables if name and variable.is_in(name)]
        variable = next((each for each in inside if each.name == name), inside[0] if inside else None)
        chain = []
        while variable:
            chain.append(variable)
            variable = variable.holder
        while len(chain) > 1 and name and chain[1].is_in(name):
            del chain[0]
        return list(dict.fromkeys(chain + inside))

    def of_call(self, function: Function, local: Any) -> float | None:
        """The worth of the position in a frame's locals."""
        for variable in self._variables_of(function):
            if (worth := self._worth(variable.read, local, variable.name)) is not None:
                return worth
        return None

    def fill_log(self, tree: CallTree) -> None:
        """Give each call of a log the worth of its board's text."""
        worth_of = cache(lambda board: self._worth(str, board, f"the text {brief(board)}"))
        for call in tree.walk():
            for variable, thing in call.variables:
                if variable.name == "board" and thing is not None:
                    call.worth = worth_of(thing)

    def _worth(self, read: Callable[[Any], Any], source: Any, name: str) -> float | None:
        """What `score` says of `read(source)`, which messages call `name`."""
        try:
            worth = self._score(read(source))
        except Exception as error:
            self._failure = self._failure or f"Given {name}, it raised {type(error).__name__}: {error}"
            return None
        if not is_value(worth):
            self._failure = self._failure or f"Given {name}, it returned {brief(worth)}"
            return None
        self._has_scored = True
        return float(worth)

    def insist_on_a_number(self, remedy: str) -> None:
        """Raise a ValueError if `score` never gave a number. `remedy` is for when it was never even called."""
        if self._has_scored:
            return
        if not self._failure:
            raise ValueError(f"score= needs a position to score, and none was seen. {remedy}")
        raise ValueError(f"score= has to take a position and return its worth to MAX. {self._failure.rstrip('.')}.")
