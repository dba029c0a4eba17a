"""Warnings, which point at the user's own line."""

import contextlib
import os
import sys
import warnings
from types import FrameType

from .errors import InputWarning, Remedy

_OURS = (os.path.dirname(os.path.dirname(__file__)) + os.sep, contextlib.__file__)  # The second wraps some calls.


def warn_unused(why: str, **given: object) -> None:
    """Warn that an option has no effect, and say when: `warn_unused("in an image", steps=steps)`.

    Each keyword is an option, and is true if the user gave it. Only the first of those is named.
    """
    for name, is_given in given.items():
        if is_given:
            warn(f"{name}= has no effect {why}.")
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
