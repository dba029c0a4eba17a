"""Warnings, which point at the user's own line."""

import contextlib
import os
import sys
import warnings
from types import FrameType

_OURS = (os.path.dirname(os.path.dirname(__file__)) + os.sep, contextlib.__file__)  # The second wraps some calls.


def warn(message: str) -> None:
    """Issue a UserWarning from the line that called into this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_code.co_filename.startswith(_OURS):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
