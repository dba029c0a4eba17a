"""Fill a call tree from a log, which a program in any language prints:

enter max alpha=-Infinity beta=Infinity board=XO./.X./O..
leave value=1 move=3
"""

import os
import re
from itertools import islice
from math import nan
from typing import Any, TypeGuard

from ....core.errors import InputError, Option
from ....core.limits import MAX_PLIES, LimitError
from ....core.log_text import SMALLER, name_and_text
from ....core.text import brief, count
from ....search.record.rows import CHANCE_NODE, MIN_NODE
from ..tracer import MAX_CALLS
from ..tree import Call, CallTree, stand_in
from .calls import VARIABLES, LoggedCall, add_child, add_roots, is_negamax_in_disguise, mark_cutoffs, score_of
from .lines import ROLES, DoubtfulLine, Enter, MalformedLine, fields_in, meaning_of
from .prefixes import without_prefixes

ENTERS = re.compile(rf"enter\s+(?:{'|'.join(ROLES)})\b")
ENDS_WITH_ENTER = re.compile(r"enter \w+(?: \w+=.*)?\s*$")
MAX_LINES = 5_000_000
EXAMPLE = "a log has a line such as `enter max` as each call begins, and one such as `leave value=1` as it returns"
STDERR = "Loggers such as Java's write to standard error, so save that too: `java Game > search.log 2>&1`."


def is_log(thing: Any) -> TypeGuard[str | os.PathLike[str]]:
    """Whether `watch` or `check` has been given a log: its file's name, or its text."""
    return isinstance(thing, str | os.PathLike)


def read_log(log: str | os.PathLike[str], max_calls: int) -> CallTree:
    """The calls in a log, which is given by its file's name or as its text."""
    name, text = name_and_text(log)
    if text.count("\n") > MAX_LINES:
        raise LimitError(f"{name} has more than {MAX_LINES:,} lines.", SMALLER)
    if text.count("enter") > max_calls and any(islice(ENTERS.finditer(text), max_calls, None)):
        remedy = SMALLER if max_calls >= MAX_CALLS else Option("max_nodes", "raise")  # Only `watch` can set it.
        raise LimitError(f"{name} has more than {max_calls:,} calls.", remedy)
    tree = _LogReader(name, text).read()
    if is_negamax_in_disguise(tree):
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
        lines = text.replace("\r", "").split("\n") if "\n" in text else text.split("\r")
        self.lines = without_prefixes(lines, name)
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
            raise InputError(f"no call was found in {tree.log_name}: {EXAMPLE}. {STDERR}")
        if self.stack:
            tree.is_cut_short = True
            tree.error = f"The log ends with {count(len(self.stack), 'call')} still under way."
        tree.functions = [function for function in self.functions.values() if function.calls]
        mark_cutoffs(self.inner)
        add_roots(tree)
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
        scores = {child: score_of(child) for child in call.children if isinstance(child, LoggedCall)}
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
            add_child(stack[-1], call, enter.is_null_move)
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
            add_child(self.stack[0], child, is_null_move=False)
