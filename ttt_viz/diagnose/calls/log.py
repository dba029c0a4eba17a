"""Fill a call tree from a log, which a program in any language prints:

enter max alpha=-Infinity beta=Infinity board=XO./.X./O..
leave value=1 move=3
"""

import os
import re
from dataclasses import dataclass
from math import isnan, nan
from pathlib import Path
from typing import Any, NamedTuple, TypeGuard

from ...core.errors import InputError, Option
from ...core.files import as_text
from ...core.limits import MAX_PLIES, LimitError
from ...core.text import brief, count, either
from ...search.record.rows import CHANCE_NODE, MAX_NODE, MIN_NODE
from .bytecode import Route
from .log_fields import fields_in, move_in, number_in
from .tree import Call, CallTree, Site, stand_in

MAX_LOG_FILE = 200_000_000  # Bytes.
ROLES = {"max": MAX_NODE, "min": MIN_NODE, "chance": CHANCE_NODE, "negamax": MAX_NODE}
VARIABLES = ("alpha", "beta", "board", "move")
FIRST_WORD = re.compile(r"\s*(enter|leave)(?=\s|$)", re.IGNORECASE)
ENTERS = re.compile(rf"enter +(?:{'|'.join(ROLES)})")
CUT_OFF = (1,)  # The trail of a call that seems to have cut off.
EXAMPLE = "a log has a line such as `enter max` as each call begins, and one such as `leave value=1` as it returns"


@dataclass(slots=True, eq=False, repr=False)
class LoggedCall(Call):
    """A call, with the numbers of the log's lines at which it begins and ends."""

    entered: int = 0
    left: int = 0

    def route(self, sites: set[int]) -> Route:
        """Whether it left its loop early. A log shows no more of it."""
        return Route(left_early=self.trail is CUT_OFF)


class Enter(NamedTuple):
    """What an `enter` line says."""

    role: str
    variables: tuple[Any, ...]  # One for each of VARIABLES.
    is_null_move: bool


def is_log(thing: Any) -> TypeGuard[str | os.PathLike[str]]:
    """Whether `watch` or `check` has been given a log: its file's name, or its text."""
    return isinstance(thing, str | os.PathLike)


def read_log(log: str | os.PathLike[str], max_calls: int) -> CallTree:
    """The calls in a log. A text of several lines is the log itself, and any other names its file."""
    if isinstance(log, str) and "\n" in log:
        name, text = "log", log
    else:
        path = Path(log).expanduser()
        if path.is_file() and path.stat().st_size > MAX_LOG_FILE:
            raise LimitError(f"{path.name} has more than {MAX_LOG_FILE // 10**6} MB.", "search less deeply")
        name, text = path.name, as_text(path.read_bytes())
    if text.count("enter") > max_calls and len(ENTERS.findall(text)) > max_calls:
        raise LimitError(
            f"{name} has more than {max_calls:,} calls.", "search less deeply", Option("max_nodes", "raise")
        )
    return _LogReader(name).read(text)


class _LogReader:
    """Reads one log."""

    def __init__(self, name: str) -> None:
        self.functions = {role: stand_in(role, VARIABLES) for role in ROLES}
        for role, function in self.functions.items():
            function.role, function.part_names = ROLES[role], {2: ("value", "move")}
            function.reach = [other.code for other in self.functions.values()]
        self.tree = CallTree(log_name=name)
        self.stack: list[LoggedCall] = []  # The calls under way.

    def read(self, text: str) -> CallTree:
        """The calls in the log's text."""
        tree, lines = self.tree, text.split("\n")
        meanings: dict[str, Enter | tuple[Any, ...] | None] = {}  # Many lines are alike, and each is read only once.
        for number, line in enumerate(lines, 1):
            if number == len(lines) and len(self.stack) > 1:  # It has no line break, so it may have been cut off.
                break
            try:
                meaning = meanings[line] if line in meanings else meanings.setdefault(line, _meaning(line))
                if isinstance(meaning, Enter):
                    self._enter(meaning, number)
                elif meaning:
                    self._leave(meaning, number)
            except ValueError as error:
                if number < len(lines) or not self.stack:
                    raise InputError(f"{tree.log_name}, line {number}: {error} The line is {brief(line)}.") from None
        if not tree.calls:
            raise InputError(f"{tree.log_name} has no line that starts with `enter`: {EXAMPLE}.")
        if self.stack:
            tree.is_cut_short = True
            tree.error = f"The log ends with {count(len(self.stack), 'call')} still under way."
        tree.functions = [function for function in self.functions.values() if function.calls]
        tree.calls = self._with_roots(tree.calls)
        return tree

    def _enter(self, enter: Enter, number: int) -> None:
        if len(self.stack) >= MAX_PLIES:
            raise ValueError(f"{MAX_PLIES} calls are under way here. Does every `return` print its `leave` line?")
        function = self.functions[enter.role]
        call = LoggedCall(function, enter.variables, items=enter.variables[-1:], entered=number)
        function.calls += 1
        if self.stack:
            _add_child(self.stack[-1], call, enter.is_null_move)
        else:
            self.tree.calls.append(call)
        self.stack.append(call)

    def _leave(self, parts: tuple[Any, ...], number: int) -> None:
        if not self.stack:
            raise ValueError("no call is under way to leave. Each `enter` has to begin a line of its own.")
        call = self.stack.pop()
        call.parts, call.left = parts, number
        if call.children and _cuts_off(call):
            call.trail = CUT_OFF

    def _with_roots(self, calls: list[Call]) -> list[Call]:
        """The outermost calls, under a root of their own where they are the moves of a loop that printed nothing."""
        loops: list[list[Call]] = []
        for call in calls:
            if loops and _is_next_move(loops[-1], call):
                loops[-1].append(call)
            else:
                loops.append([call])
        function = stand_in("root")
        for loop in loops:
            if len(loop) > 1:
                root = LoggedCall(function, (), parts=None if loop[-1].parts is None else (None,))
                for call in loop:
                    _add_child(root, call, is_null_move=False)
                loop[:] = [root]
                function.calls += 1
        self.tree.functions.append(function)
        return [call for (call,) in loops]


def _meaning(line: str) -> Enter | tuple[Any, ...] | None:
    """What a line says: a call that begins, or the parts of a result, or None if it is the program's own output."""
    first = FIRST_WORD.match(line)
    if not first:
        return None
    words, fields = fields_in(line[first.end() :])
    is_enter, role = first[1].lower() == "enter", " ".join(words).lower()
    if not fields and role not in ROLES and (len(words) > 1 or not first[1].islower()):  # As in "Enter your move:".
        return None
    if not is_enter:
        if "value" not in fields or words:
            raise ValueError("`leave` needs the value that the call returns, as in `leave value=1`.")
        value = number_in(fields["value"], "value")
        return (value, move_in(fields["move"])) if "move" in fields else (value,)
    if role not in ROLES:
        raise ValueError(f"after `enter` comes {either(ROLES)}, and then fields such as move=3.")
    alpha, beta = (number_in(fields[name], name) if name in fields else nan for name in ("alpha", "beta"))
    if isnan(alpha) or isnan(beta):
        alpha = beta = nan
    move = move_in(fields.get("move", ""))
    return Enter(role, (alpha, beta, fields.get("board") or None, move), is_null_move="move" in fields and move is None)


def _add_child(parent: Call, child: Call, is_null_move: bool) -> None:
    """Make a call the last of another's children. It is made from a loop over the moves, unless it is a null move."""
    caller, key = parent.function, (child.function, is_null_move)
    if (site := caller.sites.get(key)) is None:
        negates = "negamax" in (caller.name, child.function.name)
        site = Site(
            caller, loop_variables=("move",), repeats=not is_null_move, negates=negates, callees={child.function}
        )
        caller.sites[key] = site
    child.site = site
    parent.children.append(child)


def _cuts_off(call: Call) -> bool:
    """Whether a call's last child reached the edge of its window. A log does not show if any move was left."""
    alpha, beta, *_ = call.before
    last = call.children[-1]
    score = (last.parts or (nan,))[0] * (-1 if last.site and last.site.negates else 1)
    role = call.function.role
    return bool(score >= beta if role == MAX_NODE else role == MIN_NODE and score <= alpha)


def _is_next_move(loop: list[Call], call: Call) -> bool:
    """Whether an outermost call tries another move from the position that those in `loop` came from."""
    *_, board, move = call.before
    *_, last_board, last_move = loop[-1].before
    is_new = move is not None and last_move is not None and all(each.before[-1] != move for each in loop)
    # A mark more or less on the board shows that the game has gone on.
    return is_new and call.function is loop[-1].function and _blanks(board) == _blanks(last_board)


def _blanks(board: str | None) -> int:
    return sum(map((board or "").count, "._ "))
