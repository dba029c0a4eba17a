"""What Python's frames show of a running program: whose code it is, what it can reach, and how it failed."""

import dis
import inspect
import linecache
import os
import traceback
from functools import cache
from pathlib import Path
from types import CodeType, FrameType, FunctionType

from .bytecode import names_in

RETURNS = {dis.opmap[name] for name in ("RETURN_VALUE", "RETURN_CONST") if name in dis.opmap}
OURS = (str(Path(__file__).parents[2]) + os.sep, "<frozen ")
STANDARD = os.path.dirname(os.__file__) + os.sep
LIBRARIES = "-packages" + os.sep  # As in site-packages and dist-packages.


@cache
def is_ours_or_pythons(filename: str) -> bool:
    """Whether the code in this file is ttt_viz's, or the standard library's."""
    return filename.startswith(OURS) or (filename.startswith(STANDARD) and LIBRARIES not in filename)


def is_students_code(filename: str) -> bool:
    """Whether the code in this file is neither ours, nor Python's, nor an installed library's."""
    return not is_ours_or_pythons(filename) and LIBRARIES not in filename


def file_of(frame: FrameType) -> str:
    """The file that a frame's code belongs to. The methods of dataclasses and named tuples are generated, in none."""
    code, names = frame.f_code, frame.f_globals
    if code.co_qualname.startswith("__create_fn__"):
        return str(names.get("__file__", code.co_filename))
    return os.__file__ if "_tuple_new" in names else code.co_filename


def really_returned(frame: FrameType) -> bool:
    """Whether a frame that ends with None returned it. Tracing also reports None when an exception ends a frame."""
    return frame.f_code.co_code[frame.f_lasti] in RETURNS


def functions_reached_from(frame: FrameType) -> list[CodeType]:
    """The student's functions that this frame's code leads to by name, whether or not the calls are ever made."""
    local, reached = frame.f_locals, [frame.f_code]
    owners = [base for name in frame.f_code.co_varnames[:1] if name in local for base in type(local[name]).__mro__]
    found: list[CodeType] = []
    for code in reached:
        for name in dict.fromkeys(names_in(code)):
            thing = local.get(name) if name in frame.f_code.co_freevars else frame.f_globals.get(name)
            for each in (thing, *(vars(owner).get(name) for owner in owners)):
                each = getattr(each, "__wrapped__", each) if inspect.isroutine(each) else None
                if isinstance(each, FunctionType) and is_students_code(each.__code__.co_filename):
                    found.append(each.__code__)
                    if each.__code__ not in reached:
                        reached.append(each.__code__)
    return found


def is_memoised(frame: FrameType) -> bool:
    """Whether the function in this frame stands behind functools.cache."""
    name, variables = frame.f_code.co_name, frame.f_locals
    selves = variables.get(name), frame.f_globals.get(name), getattr(type(variables.get("self")), name, None)
    return any(hasattr(itself, "cache_info") for itself in selves if callable(itself))


def error_sentence(error: BaseException) -> str:
    """What was raised, and on which of the student's lines."""
    frames = [(f.f_code, line) for f, line in traceback.walk_tb(error.__traceback__)]
    own = [(code, line) for code, line in frames if is_students_code(code.co_filename)]
    named = [code.co_name for code, _ in own if not code.co_name.startswith("<")]
    who = f"{named[-1]}(), at line {own[-1][1]}," if named else "It"
    what = f"{who} raised {type(error).__name__}: {str(error)[:300]}".rstrip(".: ") + "."
    line = linecache.getline(own[-1][0].co_filename, own[-1][1]).strip() if named else ""
    return f"{what} The line is `{line[:120]}`." if line else what
