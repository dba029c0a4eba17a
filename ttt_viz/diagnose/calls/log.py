"""Fill a call tree from a log, which a program in any language prints:

enter max alpha=-Infinity beta=Infinity board=XO./.X./O..
leave value=1 move=3
"""

import os
import re
from dataclasses import dataclass
from itertools import islice
from math import isnan, nan
from typing import Any, TypeGuard

from ...core.errors import InputError, Option
from ...core.limits import MAX_PLIES, LimitError
from ...core.log_text import SMALLER, name_and_text
from ...core.text import brief, count
from ...search.record.rows import CHANCE_NODE, MAX_NODE, MIN_NODE
from .bytecode import Route
from .log_lines import ROLES, DoubtfulLine, Enter, MalformedLine, fields_in, meaning_of
from .tracer import MAX_CALLS
from .tree import Call, CallTree, Site, stand_in

VARIABLES = ("alpha", "beta", "board", "move")
ENTERS = re.compile(rf"enter\s+(?:{'|'.join(ROLES)})\b")
ENDS_WITH_ENTER = re.compile(r"enter \w+(?: \w+=.*)?\s*$")
BLANKS = "._- "
CUT_OFF = (1,)  # The trail of a call that seems to have cut off.
SAMPLE_SIZE = 2000  # How many calls show whether a search is negamax.
EXAMPLE = "a log has a line such as `enter max` as each call begins, and one such as `leave value=1` as it returns"


@dataclass(slots=True, eq=False, repr=False)
class LoggedCall(Call):
    """A call, with the numbers of the log's lines at which it begins and ends."""

    entered: int = 0
    left: int = 0

    def route(self, sites: set[int]) -> Route:
        """Whether it left its loop early. A log shows no more of it."""
        return Route(left_early=self.trail is CUT_OFF)


def is_log(thing: Any) -> TypeGuard[str | os.PathLike[str]]:
    """Whether `watch` or `check` has been given a log: its file's name, or its text."""
    return isinstance(thing, str | os.PathLike)


def read_log(log: str | os.PathLike[str], max_calls: int) -> CallTree:
    """The calls in a log, which is given by its file's name or as its text."""
    name, text = name_and_text(log)
    if text.count("enter") > max_calls and any(islice(ENTERS.finditer(text), max_calls, None)):
        remedy = SMALLER if max_calls >= MAX_CALLS else Option("max_nodes", "raise")  # Only `watch` can set it.
        raise LimitError(f"{name} has more than {max_calls:,} calls.", remedy)
    tree = _LogReader(name, text).read()
    if _is_negamax_in_disguise(tree):
        raise InputError(
            f"{name} says `enter max` or `enter min`, but its calls negate their children's values or windows, as "
            "negamax does.",
            "print `enter negamax` for both players",
        )
    return tree


class _LogReader:
    """Reads one log."""

    def __init__(self, name: str, text: str) -> None:
        self.functions = {role: stand_in(role, VARIABLES) for role in ROLES}
        for role, function in self.functions.items():
            function.role, function.part_names = ROLES[role], {2: ("value", "move")}
            function.reach = [other.code for other in self.functions.values()]
        self.tree = CallTree(log_name=name)
        self.lines = text.replace("\r", "").split("\n") if "\n" in text else text.split("\r")
        self.stack: list[LoggedCall] = []  # The calls under way.
        self.inner: list[Call] = []  # The calls that have made others, and returned.
        self.results: dict[str, tuple[Any, ...]] = {}  # What each `leave` line says. Most come many times.
        self.prompt = 0  # The last line between searches that was passed over, although it ends like an `enter`.

    def read(self) -> CallTree:
        """The calls in the log."""
        tree = self.tree
        for number, line in enumerate(self.lines[:-1], 1):
            try:
                self._read_line(line, number)
            except MalformedLine as error:
                raise self._error(error, number) from None
        self._read_last_line()
        if not tree.calls:
            raise InputError(f"no call was found in {tree.log_name}: {EXAMPLE}.")
        if self.stack:
            tree.is_cut_short = True
            tree.error = f"The log ends with {count(len(self.stack), 'call')} still under way."
        tree.functions = [function for function in self.functions.values() if function.calls]
        _mark_cutoffs(self.inner)
        self._add_roots()
        return tree

    def _error(self, error: MalformedLine, number: int) -> InputError:
        line = brief(self.lines[number - 1].strip())
        return InputError(f"line {number} of {self.tree.log_name} is {line}: {error}")

    def _read_line(self, line: str, number: int) -> None:
        try:
            meaning = self.results.get(line) or meaning_of(line)
        except DoubtfulLine:
            if self.stack:  # A search asks no questions.
                raise
            meaning = None
        if isinstance(meaning, Enter):
            self._enter(meaning, number)
        elif meaning:
            self.results[line] = meaning
            self._leave(meaning, number)
        elif not self.stack and ENDS_WITH_ENTER.search(line[-1000:]):
            self.prompt = number

    def _read_last_line(self) -> None:
        """Read what follows the last line break, if it ends a search. Any other such line may be only a part of one."""
        line, number = self.lines[-1], len(self.lines)
        if len(self.stack) > 1:
            return
        try:
            is_leave = type(meaning_of(line)) is tuple
            if not self.tree.calls or (is_leave and not (self.stack and self._is_half_written(line))):
                self._read_line(line, number)
        except MalformedLine as error:
            if not self.tree.calls:
                raise self._error(error, number) from None

    def _is_half_written(self, line: str) -> bool:
        """Whether a search's `leave` ends with only the start of the right answer, as value=1 is of value=12."""
        call = self.stack[0]
        scores = {child: _score(child) for child in call.children if isinstance(child, LoggedCall)}
        name, written = fields_in(line)[1].popitem()
        best = (min if call.function.role == MIN_NODE else max)(scores.values(), default=nan)
        numbers = [child.entered if name == "move" else child.left for child in scores if scores[child] == best]
        answers = [fields_in(self.lines[number - 1])[1].get(name, "") for number in numbers]
        if call.function.role == CHANCE_NODE and scores:
            answers = [str(sum(scores.values()) / len(scores)).removesuffix(".0")]
        written, *answers = (text.strip(" -") for text in (written, *answers))  # Negamax changes the sign.
        return not written or (written not in answers and any(answer.startswith(written) for answer in answers))

    def _enter(self, enter: Enter, number: int) -> None:
        stack, function = self.stack, self.functions[enter.role]
        if len(stack) >= MAX_PLIES:
            raise MalformedLine(f"{MAX_PLIES} calls are under way. Does every `return` print its `leave` line?")
        call = LoggedCall(function, enter.variables)
        call.items, call.entered = enter.variables[-1:], number
        function.calls += 1
        if stack:
            _add_child(stack[-1], call, enter.is_null_move)
        else:
            self.tree.calls.append(call)
        stack.append(call)

    def _leave(self, parts: tuple[Any, ...], number: int) -> None:
        if not self.stack:
            self._enter_after_prompt()
        call = self.stack.pop()
        call.parts, call.left = parts, number
        if call.children:
            self.inner.append(call)
            if call.children[-1].items == (None,):  # The move that it chose cannot be told from the others.
                call.parts = parts[:1]

    def _enter_after_prompt(self) -> None:
        """Find the `enter` of a `leave` that has none. It may share a line with a prompt: "Your move: enter max"."""
        number, self.prompt = self.prompt, 0
        line = self.lines[number - 1] if number else ""
        try:
            enter = meaning_of("enter " + line.rpartition("enter ")[2]) if number else None
        except MalformedLine as error:
            raise self._error(error, number) from None
        if not isinstance(enter, Enter):
            raise MalformedLine("no call is under way to leave. Each call prints one `enter`, and one `leave`.")
        calls, children = self.tree.calls, []
        while calls and isinstance(calls[-1], LoggedCall) and calls[-1].entered > number:
            children.append(calls.pop())
        self._enter(enter, number)
        for child in reversed(children):
            _add_child(self.stack[0], child, is_null_move=False)

    def _add_roots(self) -> None:
        """Put the outermost calls under a root of their own, where they are the moves of a loop that prints nothing."""
        loops: list[dict[Any, Call]] = []  # The calls of each loop, by their boards and moves.
        for call in self.tree.calls:
            if not loops or not _is_next_move(loops[-1], call):
                loops.append({})
            loops[-1][call.before[2:]] = call
        function = stand_in("root")
        self.tree.functions.append(function)
        self.tree.calls = []
        for loop in loops:
            *earlier, root = loop.values()
            if earlier:
                root = LoggedCall(function, (), parts=None if root.parts is None else (None,))
                function.calls += 1
                for call in loop.values():
                    _add_child(root, call, is_null_move=False)
            self.tree.calls.append(root)


def _add_child(parent: Call, child: Call, is_null_move: bool) -> None:
    """Make a call the last of another's children. It is made from a loop over the moves, unless it is a null move."""
    # Where moves have no names, only a call from a later place in the code shows that one is searched again.
    is_again = child.items == (None,) and bool(parent.children) and _width(parent.children[-1]) <= 1 < _width(child)
    caller, key = parent.function, (child.function, is_null_move, is_again)
    if (site := caller.sites.get(key)) is None:
        site = caller.sites[key] = Site(
            caller,
            offset=int(is_again),
            loop_variables=("move",),
            repeats=not is_null_move,
            negates="negamax" in (caller.name, child.function.name),
            callees={child.function},
        )
    child.site = site
    parent.children.append(child)


def _width(call: Call) -> float:
    """The width of a call's window, or nan."""
    alpha, beta, _, _ = call.before
    return float(beta - alpha)


def _score(call: Call) -> float:
    """What a call returned, as its caller sees it."""
    value: float = call.parts[0] if call.parts else nan
    return -value if call.site and call.site.negates else value


def _mark_cutoffs(calls: list[Call]) -> None:
    """Mark the calls whose last child is past their limit. A log does not show whether any move was left.

    A tie with the limit counts too, unless the search is seen to go on after one.
    """
    tied = []
    goes_on = False
    for call in calls:
        if call.function.role == CHANCE_NODE:
            continue
        alpha, beta, _, _ = call.before
        sign, limit = (1, beta) if call.function.role == MAX_NODE else (-1, alpha)
        *earlier, last = map(_score, call.children)
        goes_on = goes_on or (not isnan(limit) and limit in earlier)
        if sign * last > sign * limit:
            call.trail = CUT_OFF
        elif last == limit:
            tied.append(call)
    for call in () if goes_on else tied:
        call.trail = CUT_OFF


def _is_next_move(loop: dict[Any, Call], call: Call) -> bool:
    """Whether an outermost call tries another move from the position that those in `loop` came from."""
    first, last = next(iter(loop.values())), next(reversed(loop.values()))
    starts_over = call.before[:2] == first.before[:2] != last.before[:2]  # Its window is wide again.
    if call.before[2:] in loop or call.function is not last.function or starts_over:
        return False
    (board, move), (last_board, last_move) = call.before[2:], last.before[2:]
    board, last_board = board or "", last_board or ""
    if move is None or last_move is None:  # Then the last mark must only have been put somewhere else.
        changes = [(a, b) for a, b in zip(board, last_board, strict=False) if a != b]
        return len(changes) == 2 and changes[0] == changes[1][::-1]
    # A blank more or less shows that the game has gone on.
    return move != last_move and sum(map(board.count, BLANKS)) == sum(map(last_board.count, BLANKS))


def _is_negamax_in_disguise(tree: CallTree) -> bool:
    """Whether more of the calls that say `max` or `min` change the signs of values and windows than keep them."""
    votes = 0
    for call in islice(tree.walk(), SAMPLE_SIZE):
        if call.function.name in ("max", "min") and call.children and call.children[0].function.name != "negamax":
            (alpha, beta), handed = call.before[:2], call.children[0].before[:2]
            if not isnan(alpha):
                votes += (handed == (-beta, -alpha)) - (handed == (alpha, beta))
            value, scores = _score(call), [_score(child) for child in call.children if child.parts]
            votes += (-value in scores) - (value in scores)
    return votes > 0
