"""The loops of a function, and what a call's path through them shows. It reads bytecode, so it needs no source.

A *word* is a name or an operator that an instruction uses, such as "max" or "+". A call's *trail* lists the offset of
each line that it ran, and the complement (~) of the offset of each call that it made.
"""

import dis
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import pairwise, takewhile
from types import CodeType
from typing import NamedTuple

JUMPS = frozenset(dis.hasjrel + dis.hasjabs)
DEAD_ENDS = ("RETURN", "RAISE", "RERAISE", "JUMP_FORWARD", "JUMP_BACKWARD")  # The next instruction does not follow.
PICKING = ("LOAD_CONST", "LOAD_SMALL_INT", "BINARY_SUBSCR", "LOAD_ATTR")  # These take a part of a result.
PLAIN_RETURN = ("LOAD_FAST", "LOAD_DEREF", "BUILD_TUPLE", "BUILD_LIST", "SWAP", "POP_TOP", "RETURN_VALUE", "NOP")
ARITHMETIC = frozenset({"+", "-", "*", "/", "//", "**"})
LINES_UNDER_A_CONDITION = 4  # The condition itself, and a few statements such as an undo and a return.
AVERAGING = frozenset({"/", "mean", "fmean", "average"})


class Loop(NamedTuple):
    """A `for` loop, from the offset at which it fetches an item to the one after its body."""

    head: int
    end: int
    line: int
    variables: tuple[str, ...]


class Route(NamedTuple):
    """What the lines that one call ran say of its loop over the moves."""

    left_early: bool = False  # It left the loop by break or return. Whether any move remained cannot be seen.
    left_inner: bool = False  # It left an inner loop early, and the outer loop went on.
    never_loops: bool = False  # No path through the code leads from the recursive call to the next move.
    unseen: bool = False  # It scored some move without a call.
    looped: bool = False  # It came to a loop.
    line: int = 0  # The last line that it ran.
    exit_line: int = 0  # If it left the loop early, the last line that it ran there.
    words: frozenset[str] = frozenset()  # The names and operators that it used after a recursive call.


def names_in(code: CodeType) -> Iterator[str]:
    """The names that the code refers to, including those in its comprehensions and nested functions."""
    yield from (*code.co_names, *code.co_freevars)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)


def _line(step: dis.Instruction) -> int:
    return (step.positions and step.positions.lineno) or 0


def _stored(step: dis.Instruction) -> tuple[str, ...]:
    """The local variables that an instruction assigns. From Python 3.13, one instruction may do the work of two."""
    if not step.opname.startswith(("STORE_FAST", "STORE_DEREF")):
        return ()
    names = step.argval if isinstance(step.argval, tuple) else (step.argval,)
    return names[:1] if "LOAD" in step.opname else names


def _word(step: dis.Instruction) -> str:
    """The name or the operator that an instruction uses, or ""."""
    if step.opname == "BINARY_OP":
        return step.argrepr.rstrip("=")
    if step.opname == "UNARY_NEGATIVE":
        return "negative"
    return step.argval if step.opcode in dis.hasname else ""


class Outline:
    """One function's instructions, and what they show of its loops and lines."""

    def __init__(self, code: CodeType) -> None:
        self.code, self.steps = code, list(dis.get_instructions(code))
        # For each set of recursive calls: the lines that can score a move, and whether the loop can go on.
        self._of_sites: dict[frozenset[int], tuple[set[int], bool]] = {}

    @cached_property
    def loops(self) -> list[Loop]:
        """The `for` loops. Outer loops come before those inside them."""
        loops = []
        for index, step in enumerate(self.steps):
            if step.opname == "FOR_ITER":
                target = takewhile(lambda s: _stored(s) or s.opname.startswith("UNPACK"), self.steps[index + 1 :])
                names = [name for s in target if _line(s) == _line(self.steps[index + 1]) for name in _stored(s)]
                loops.append(Loop(step.offset, step.argval, _line(step), tuple(names)))
        return loops

    @cached_property
    def whiles(self) -> list[range]:
        """The offsets of each loop that is no `for`, and so may never end."""
        heads = {loop.head - before for loop in self.loops for before in (0, 2)}  # 2 for an EXTENDED_ARG.
        back = (s for s in self.steps if s.opcode in JUMPS and s.argval <= s.offset and s.argval not in heads)
        return [range(step.argval, step.offset + 1) for step in back if "NO_INTERRUPT" not in step.opname]

    @cached_property
    def has_silent_loop(self) -> bool:
        """Whether it has `while True: pass` on one line. Python 3.11 reports no lines from that loop."""
        return any(step.opname == "JUMP_BACKWARD" and step.argval == step.offset for step in self.steps)

    @cached_property
    def has_break(self) -> bool:
        """Whether anything but a `return` leaves a `for` loop early."""
        jumps = [step for step in self.steps if step.opcode in JUMPS]
        return any(
            not loop.head - 2 <= jump.argval < loop.end for jump in jumps for loop in self.loops_around(jump.offset)
        )

    @cached_property
    def _on_line(self) -> dict[int, list[dis.Instruction]]:
        lines: dict[int, list[dis.Instruction]] = {}
        for step in self.steps:
            lines.setdefault(_line(step), []).append(step)
        return lines

    @cached_property
    def _lines(self) -> dict[int, int]:
        return {offset: line or 0 for start, end, line in self.code.co_lines() for offset in range(start, end, 2)}

    def line_at(self, offset: int) -> int:
        """The line of the instruction at this offset."""
        return self._lines.get(offset, 0)

    def variables_on(self, line: int) -> list[str]:
        """The variables and attributes that a line reads."""
        loads = (s.argval for s in self._on_line.get(line, ()) if "LOAD" in s.opname and "CONST" not in s.opname)
        return [name for each in loads for name in (each if isinstance(each, tuple) else [each]) if type(name) is str]

    def loops_around(self, offset: int) -> list[Loop]:
        """The `for` loops that hold this offset, outermost first."""
        return [loop for loop in self.loops if loop.head < offset < loop.end]

    @cached_property
    def words(self) -> frozenset[str]:
        """The names and operators in the whole function."""
        return frozenset(map(_word, self.steps))

    def words_after(self, offset: int) -> frozenset[str]:
        """The names and operators in the rest of the line."""
        return frozenset(_word(step) for step in self._on_line.get(self.line_at(offset), ()) if step.offset > offset)

    def negates(self, offset: int) -> bool:
        """Whether the call at this offset has a minus sign before it, as in -search(child)[0]."""
        after = [step.opname for step in self.steps if step.offset > offset and _word(step) != "[]"][:6]
        if after[:1] == ["CALL"]:
            del after[0]
        return next((name for name in after if name not in PICKING), "") == "UNARY_NEGATIVE"

    def returned_names(self, line: int) -> tuple[str, ...]:
        """The variables of a line such as `return best, move`. Empty if it does anything else."""
        names = (step.opname for step in self._on_line.get(line, ()))
        is_plain = all(name.startswith(PLAIN_RETURN) for name in names)
        return tuple(dict.fromkeys(self.variables_on(line))) if is_plain else ()

    def returns_negative(self, line: int) -> bool:
        """Whether the line is like `return -best`."""
        names = [step.opname for step in self._on_line.get(line, ())]
        return ("UNARY_NEGATIVE", "RETURN_VALUE") in pairwise(names) and "CALL" not in names

    def returns_in_loop(self, line: int, variable: str) -> bool:
        """Whether the line is a `return` of this variable from inside a loop, such as a cutoff has."""
        returns = (step.offset for step in self._on_line.get(line, ()) if "RETURN" in step.opname)
        # After a break, the compiler may put a copy of the function's last `return` inside the loop.
        is_inside = [bool(self.loops_around(offset)) for offset in returns]
        return bool(is_inside) and all(is_inside) and variable in self.variables_on(line)

    def maps_on(self, line: int) -> bool:
        """Whether the line has map() or key=, which call a function for each item."""
        constants = (self.code.co_consts[s.arg or 0] for s in self._on_line.get(line, ()) if s.opcode in dis.hasconst)
        return "map" in self.variables_on(line) or any(type(each) is tuple and "key" in each for each in constants)

    def branches_on(self, line: int) -> bool:
        """Whether the line holds a condition."""
        return any("JUMP" in step.opname and "IF" in step.opname for step in self._on_line.get(line, ()))

    def condition_before(self, line: int) -> int:
        """The line of the condition that leads straight to this line, or 0."""
        earlier = sorted((each for each in self._on_line if 0 < each <= line), reverse=True)
        return next(filter(self.branches_on, earlier[:LINES_UNDER_A_CONDITION]), 0)

    def lines_in(self, loop: Loop) -> list[int]:
        """The lines of a loop, in order. The first is its head."""
        lines = {_line(step) for step in self.steps if loop.head <= step.offset < loop.end} - self._lines_after(loop)
        return sorted({loop.line, *(line for line in lines if line > loop.line)})

    def only_compares(self, line: int) -> bool:
        """Whether the line makes a comparison, and throws its answer away."""
        return ("COMPARE_OP", "POP_TOP") in pairwise(step.opname for step in self._on_line.get(line, ()))

    def stores_item_on(self, line: int) -> bool:
        """Whether the line assigns to an item of a list or a dict."""
        return any(step.opname == "STORE_SUBSCR" for step in self._on_line.get(line, ()))

    def fractions_on(self, line: int) -> list[float]:
        """The numbers between 0 and 1 that are written on a line."""
        constants = (step.argval for step in self._on_line.get(line, ()) if "CONST" in step.opname)
        return [each for each in constants if type(each) is float and 0 < each < 1]

    def lines_reading(self, variables: tuple[str, ...]) -> frozenset[int]:
        """The lines that read any of these variables."""
        return frozenset(line for line in self._on_line if {*variables} & {*self.variables_on(line)})

    def lines_storing(self, variable: str) -> list[int]:
        """The lines that assign to a variable or an attribute of this name, in order."""
        stores = (step for step in self.steps if step.opname.startswith("STORE"))
        return sorted({_line(step) for step in stores if variable in (_stored(step) or [step.argval])})

    def _reaches(self, offset: int, loop: Loop) -> bool:
        """Whether any path leads from the offset back to the loop's head."""
        index_of = {step.offset: index for index, step in enumerate(self.steps)}
        seen, waiting = set(), [max(index for at, index in index_of.items() if at <= offset)]
        while waiting:
            index = waiting.pop()
            if index in seen or index == len(self.steps):
                continue
            seen.add(index)
            step = self.steps[index]
            if step.offset == loop.head:
                return True
            if loop.head - 2 <= step.offset < loop.end:
                if step.opcode in JUMPS:
                    waiting.append(index_of[step.argval])
                if not step.opname.startswith(DEAD_ENDS):
                    waiting.append(index + 1)
        return False

    @cached_property
    def loops_of_one_turn(self) -> list[Loop]:
        """The `for` loops that always end in their first turn, as when a `return` is indented too far."""
        starts = {before.offset: step.offset for before, step in pairwise(self.steps)}
        return [loop for loop in self.loops if not self._reaches(starts[loop.head], loop)]

    def _lines_after(self, loop: Loop) -> set[int]:
        """The lines that return after the loop. From Python 3.12, a `break` may be compiled to a copy of them."""
        return {_line(step) for step in self.steps if step.offset >= loop.end and "RETURN" in step.opname}

    def _scoring_lines(self, loop: Loop, sites: frozenset[int]) -> set[int]:
        """The lines of a loop that can give a move a value: the call, a return, and what records the call's result."""
        heads = {each.line for each in self.loops}
        body = [step for step in self.steps if loop.head < step.offset < loop.end and _line(step) not in heads]
        kept = {name for step in body if step.offset > min(sites) for name in _stored(step)}
        scoring = (s for s in body if kept.intersection(_stored(s)) or "RETURN" in s.opname or _word(s) == "append")
        return {*map(_line, scoring), *map(self.line_at, sites)} - heads - self._lines_after(loop)

    def route(self, trail: list[int]) -> Route:
        """What a call's trail shows of its loop over the moves. The trail's calls must all be recursive ones."""
        lines = [self.line_at(offset) if offset >= 0 else 0 for offset in trail]
        calls = [index for index, offset in enumerate(trail) if offset < 0]
        looped = any(loop.line in lines for loop in self.loops)
        route = Route(looped=looped, line=next(filter(None, reversed(lines)), 0))
        if not calls:
            return route
        sites = frozenset(~trail[index] for index in calls)
        site = ~trail[calls[-1]]
        around = self.loops_around(site)
        words = {word for each in sites for word in self.words_after(each)}
        for line in {line for line, offset in zip(lines[calls[0] :], trail[calls[0] :], strict=True) if offset > site}:
            words.update(map(_word, self._on_line.get(line, ())))
        route = route._replace(words=frozenset(words))
        if not around or around[0].line == self.line_at(site):  # A loop on one line shows nothing of its turns.
            return route

        copied = self._lines_after(around[0])

        def exit_from(loop: Loop, start: int) -> int:
            """The line by which it left the loop early, or 0 if it ran out of items or called again."""
            last = 0
            for offset, line in zip(trail[start + 1 :], lines[start + 1 :], strict=True):
                if offset < 0:
                    return 0
                if not loop.head - 2 <= offset < loop.end:
                    break
                if line == loop.line:  # It came back to the loop's head.
                    last = 0
                elif not (last and line in copied):
                    last = line
            else:
                return last if start + 1 < len(trail) else self.line_at(site)
            return last

        if sites not in self._of_sites:
            loops_on = any(self._reaches(each, around[0]) for each in sites)
            self._of_sites[sites] = self._scoring_lines(around[0], sites), loops_on
        exit_line, (scoring, loops_on) = exit_from(around[0], calls[-1]), self._of_sites[sites]
        return route._replace(
            left_early=bool(exit_line),
            left_inner=len(around) > 1 and any(exit_from(around[-1], index) for index in calls),
            never_loops=not loops_on,
            unseen=any(0 not in turn and not scoring.isdisjoint(turn) for turn in _turns(lines, around)),
            exit_line=exit_line,
        )


@cache
def outline_of(code: CodeType) -> Outline:
    """The outline of a function, which is worked out only once."""
    return Outline(code)


def _turns(lines: list[int], loops: list[Loop]) -> Iterator[list[int]]:
    """The lines of each turn of the innermost loop, with 0 for a recursive call."""
    turn: list[int] | None = None
    for line in lines:
        if line == loops[-1].line:
            if turn:
                yield turn
            turn = []
        elif turn is not None:
            turn.append(line)
    if turn:
        yield turn
