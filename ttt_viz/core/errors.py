"""Errors and warnings that say what is wrong and what to do about it.

The *cause* is a sentence that holds wherever it is shown. The *remedies* are data, because the same advice is an
argument in Python, a flag on the command line and a menu in a widget. Each of those words a remedy for itself, and
leaves out any that cannot be followed there.

>>> error = InputError("the game is too large.", Option("depth", "lower"), InCode("use tv.mcts"))
>>> str(error)
'the game is too large. Pass a smaller depth=, or use tv.mcts.'
>>> error.message(lambda option: f"choose a smaller {option.name}")
'the game is too large. Choose a smaller depth.'
"""

import contextlib
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import FrameType
from typing import Literal, Self

# The files that a warning must not point at. contextlib wraps some calls.
_OURS = (os.path.dirname(os.path.dirname(__file__)) + os.sep, contextlib.__file__)


@dataclass(frozen=True)
class Option:
    """The remedy of changing an option."""

    name: str  # As Python's keyword.
    change: Literal["set", "lower", "raise", "omit"] = "set"
    value: object = None  # What to set it to, if one value can be named.


@dataclass(frozen=True)
class InCode:
    """A remedy that only a program can follow, as a clause: "use Tree.load"."""

    clause: str


Remedy = Option | InCode | str  # A str is a clause that can be followed anywhere: "write [[3, 12], [2, 4]]".
Wording = Callable[[Option], str | None]  # How one interface says to change an option, or None if it cannot.


def in_python(option: Option) -> str:
    """The clause that tells a program to change an option."""
    if option.name == "algorithm" and option.value:  # Some calls take algorithm=, and others are the algorithm.
        return f"use the algorithm {option.value}"
    if option.name in ("players", "rules") and option.change == "set":  # Only a tree takes these.
        return f"pass {option.name}= to tv.Tree"
    keyword = f"{option.name}=" if option.value is None else f"{option.name}={option.value!r}"
    clauses = {"set": "pass {}", "lower": "pass a smaller {}", "raise": "raise {}", "omit": "leave {} out"}
    return clauses[option.change].format(keyword)


class Advice(Exception):
    """A cause, and the remedies for it. Any one of them is enough."""

    def __init__(self, cause: str, *remedies: Remedy) -> None:
        super().__init__(cause, *remedies)
        self.cause, self.remedies = cause, remedies

    def __str__(self) -> str:
        return self.message(in_python)

    def message(self, wording: Wording) -> str:
        """The cause, and then the remedies that can be followed in the interface that has this wording."""
        clauses = []
        for remedy in self.remedies:
            if isinstance(remedy, Option):
                clauses.append(wording(remedy))
            elif isinstance(remedy, str):
                clauses.append(remedy)
            elif wording is in_python:
                clauses.append(remedy.clause)
        advice = ", or ".join(filter(None, clauses))
        return f"{self.cause} {advice[0].upper()}{advice[1:]}." if advice else self.cause

    def within(self, context: str) -> Self:
        """A copy of this error, with words before its cause that say where it arose: "tree.txt: "."""
        return type(self)(context + self.cause, *self.remedies)


class InputError(Advice, ValueError):
    """Something that the user gave cannot be used."""


class UnknownLeaf(InputError):
    """Something has read a leaf of a tree that has no value, such as ?x."""


class InputWarning(Advice, UserWarning):
    """Something that the user gave has no effect, or not the one that they may expect."""


@contextlib.contextmanager
def errors_in(file: str | os.PathLike[str]) -> Iterator[None]:
    """Start the message of any ValueError with the name of the file that is being read."""
    try:
        yield
    except InputError as error:
        raise error.within(f"{os.fspath(file)}: ") from None
    except ValueError as error:
        raise ValueError(f"{os.fspath(file)}: {error}") from None


def warn_unused(why: str, **given: object) -> None:
    """Warn that an option has no effect, and say when: `warn_unused("in an image", steps=steps)`.

    Each keyword is an option, and is true if the user gave it. Only the first of those is named.
    """
    for name, is_given in given.items():
        if is_given:
            warn(f"the option {name} has no effect {why}.", Option(name, "omit"))
            return


def warn(cause: str, *remedies: Remedy) -> None:
    """Issue a UserWarning from the line that called into this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_code.co_filename.startswith(_OURS):
        frame, level = frame.f_back, level + 1
    warnings.warn(InputWarning(cause, *remedies), stacklevel=level)


def called_from_outside(module_file: str) -> bool:
    """Whether the running call into this module came from the user's code, and not from the rest of the package.

    Widgets, charts and matches run many searches with the options that they were given, and warn once for themselves.
    """
    frame = sys._getframe(1)
    while frame.f_back is not None and frame.f_code.co_filename == module_file:
        frame = frame.f_back
    return not frame.f_code.co_filename.startswith(_OURS)
