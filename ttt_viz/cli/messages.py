"""Errors and warnings, worded for the command line: where Python would name a keyword, they name the command's flag.

A flag stands for the keyword that is its `dest`. Each function takes the parsed `arguments`, which hold their `parser`.
"""

import argparse
import shlex
import sys
from collections.abc import Iterable
from functools import partial

from ..core.errors import Advice, Option

OTHER_DESTS = {"count": "variants"}  # For a keyword of Python's, the dest of the flag that stands for it.


def print_error(arguments: argparse.Namespace, error: BaseException | str, prefix: str = "") -> None:
    """Write an error in one line, with those of its remedies that this command can follow."""
    if isinstance(error, Advice):
        error = error.message(partial(_advice, arguments))
    elif isinstance(error, OSError) and error.filename:
        error = f"{error.filename}: {error.strerror}."
    print(f"ttt-viz: {prefix}{' '.join(str(error).splitlines())}", file=sys.stderr)


print_warning = partial(print_error, prefix="warning: ")


def given_flag(arguments: argparse.Namespace, names: Iterable[str]) -> str | None:
    """The flag with which the user set the first of these options, or None if they set none of them."""
    for name in names:
        flags, value = _flags(arguments, name), getattr(arguments, name, None)
        if flags and value != arguments.parser.get_default(name):
            return _switch_for(flags, value) or flags[0].option_strings[-1]
    return None


def _advice(arguments: argparse.Namespace, option: Option) -> str | None:
    """The clause that tells how to change an option with a flag, or None if no flag of this command can."""
    name = OTHER_DESTS.get(option.name, option.name)
    flags, given = _flags(arguments, name), given_flag(arguments, [name])
    if not flags or option == Option("evaluate"):  # That asks for a function, and --evaluate takes only a feature.
        return None
    flag, is_switch = flags[0].option_strings[-1], flags[0].nargs == 0
    switch = _switch_for(flags, option.value)
    if option.change == "omit" or (is_switch and option.value is not None and not switch):
        return given and f"leave {given} out"  # A value that no switch sets is the default.
    if is_switch:
        switch = switch or flags[0].option_strings[0]
        return f"give {switch} in place of {given}" if given else f"add {switch}"
    if option.change != "set":
        return f"give a {'smaller' if option.change == 'lower' else 'larger'} {flag}"
    if option.value is None:
        return f"change {flag}" if given else f"give {flag}"
    if flags[0].choices and option.value not in flags[0].choices:
        return None
    words = option.value if isinstance(option.value, tuple | list) else [option.value]
    return f"give {flag} {shlex.join(map(str, words))}"


def _flags(arguments: argparse.Namespace, name: str) -> list[argparse.Action]:
    """The command's flags that set an option. argparse has no public list of them."""
    return [action for action in arguments.parser._actions if action.dest == name and action.option_strings]


def _switch_for(flags: list[argparse.Action], value: object) -> str | None:
    """Among these flags, the one that sets this value without an argument: --no-prune for False."""
    for flag in flags:
        if isinstance(flag, argparse.BooleanOptionalAction) and isinstance(value, bool):
            on, off = flag.option_strings
            return on if value else off
        if flag.nargs == 0 and value is not None and flag.const == value:
            return flag.option_strings[-1]
    return None
