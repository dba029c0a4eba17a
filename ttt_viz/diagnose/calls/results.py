"""What a call returns. A result such as (value, move) is split into *parts*, and a *column* is one place among them."""

from numbers import Real
from typing import Any, TypeGuard

from .variables import attributes_of, without_numpy

NUMBERS = (int, float)
MAX_PARTS = 8


class RootMove(int):
    """One of the root's moves, which a spy has marked so that it is not taken for a value when it is returned."""


def is_value(thing: Any) -> TypeGuard[float]:
    """Whether `thing` is a number that could be a node's value."""
    kind = type(thing)
    return kind is int or kind is float or (isinstance(thing, Real) and kind not in (bool, RootMove))


def equal(a: Any, b: Any) -> bool:
    """Whether one thing could be a copy of the other."""
    try:
        return a is b or (type(a) is type(b) and bool(a == b))
    except Exception:  # NumPy arrays compare element by element, and have no single truth value.
        return False


def parts_in(returned: Any) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """A result's parts, and their names if they have any. They are copies, since callers often change what they get."""
    if type(returned) is tuple or type(returned) is list:
        named: dict[Any, Any] = {}
    else:
        named = returned if isinstance(returned, dict) else attributes_of(returned)
    if 0 < len(named) <= 4 * MAX_PARTS:
        return tuple(map(_copy, named.values())), tuple(named)
    if (isinstance(returned, tuple) or type(returned) is list) and 0 < len(returned) <= MAX_PARTS:
        return tuple(map(_copy, returned)), ()
    return (_copy(returned),), ()


def _copy(part: Any) -> Any:
    kind = type(part)
    if kind is int or kind is float or part is None:
        return part
    return without_numpy(part)
