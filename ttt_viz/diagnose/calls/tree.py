"""The call tree: what is known of one run, before anything is read into it.

A `Call` is one call of a `Function`, made from a `Site` in its caller. It holds the calls that it made in turn.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from operator import itemgetter
from types import CodeType
from typing import Any

from .bytecode import Loop, Outline, Route, outline_of
from .variables import Variable


class Function:
    """One of the student's functions: the variables that it can see, and where it calls from."""

    def __init__(self, code: CodeType, variables: list[Variable]) -> None:
        self.code, self.name, self.outline = code, code.co_name, outline_of(code)
        self.variables = variables
        self.first: dict[str, Any] = {}  # A snapshot of each variable at its first call.
        self.calls = 0  # How many of its calls were recorded.
        self.sites: dict[Any, Site] = {}
        self.reach: list[CodeType] = []  # The functions that its code leads to, whether or not it called them.
        self.part_names: dict[int, tuple[str, ...]] = {}  # By the number of parts, for results that name them.
        self.caches: set[str] = set()  # The dicts among its variables that grew.
        self.role: int | None = None  # MAX_NODE, MIN_NODE or CHANCE_NODE, if a log says so.

    @property
    def callees(self) -> set["Function"]:
        """The functions that it has called."""
        return {callee for site in self.sites.values() for callee in site.callees}

    def leads_to(self) -> set["Function"]:
        """The functions that it has called, directly or not."""
        found = list(self.callees)
        for function in found:
            found += [callee for callee in function.callees if callee not in found]
        return set(found)


@dataclass(eq=False)
class Site:
    """A place in a function from which another is called, perhaps by way of a comprehension."""

    function: Function
    offset: int = 0
    line: int = 0
    loops: tuple[Loop, ...] = ()  # The `for` loops around it, outermost first.
    loop_variables: tuple[str, ...] = ()
    in_while: bool = False
    is_inline: bool = False  # It is in a comprehension or a generator, which has a frame of its own.
    repeats: bool = False  # It can make a call for each of several items.
    negates: bool = False  # It has a minus sign before the call.
    is_conditional: bool = False  # It is in a comprehension with a condition, so a move may be scored without a call.
    words: frozenset[str] = frozenset()  # The names and operators in the rest of its line.
    callees: set[Function] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.items_in: Callable[[Any], Any] | None = itemgetter(*self.loop_variables) if self.loop_variables else None
        self.has_one_item = len(self.loop_variables) == 1


def site_at(function: Function, offset: int, inline: tuple[Outline, int] | None) -> Site:
    """The site at an offset in a function. `inline` is the comprehension in between, with the offset in that."""
    line, loops = function.outline.line_at(offset), function.outline.loops_around(offset)
    outline, at = inline or (function.outline, offset)
    loop_variables = tuple(dict.fromkeys(name for loop in outline.loops_around(at) for name in loop.variables))
    in_while = any(offset in loop for loop in function.outline.whiles)
    on_one_line = bool(inline) or any(loop.line == line for loop in loops)
    return Site(
        function,
        offset=offset,
        line=line,
        loops=tuple(loops),
        loop_variables=loop_variables,
        in_while=in_while,
        is_inline=bool(inline),
        repeats=bool(loops or in_while or loop_variables) or function.outline.maps_on(line),
        negates=outline.negates(at),
        is_conditional=on_one_line and outline.branches_on(outline.line_at(at)),
        words=outline.words_after(at),
    )


@dataclass(slots=True, eq=False, repr=False)
class Call:
    """One call of one of the student's functions, with the calls that it made."""

    function: Function
    before: tuple[Any, ...]  # A snapshot of each of the function's variables.
    after: tuple[Any, ...] = ()  # The snapshots on returning, if the recording is thorough or the call outermost.
    children: list["Call"] = field(default_factory=list)
    site: Site | None = None
    items: tuple[Any, ...] = ()  # The caller's loop variables, or else the first argument.
    context: dict[str, Any] | None = None  # All the caller's variables, if thorough or near the root.
    parts: tuple[Any, ...] | None = None  # What it returned; None if it did not.
    returned: Any = None  # The result itself, if the call is outermost.
    trail: tuple[int, ...] = ()  # The offset of each line that it ran, and the complement (~) of each call's.
    held: dict[str, tuple[Any, ...]] | None = None  # The numbers in its own variables, when it first made a call.
    worth: float | None = None  # What the student's own `score` function says of its position.

    @property
    def variables(self) -> Iterator[tuple[Variable, Any]]:
        """Each of the function's variables, with what it held as the call began."""
        return zip(self.function.variables, self.before, strict=True)

    @property
    def line(self) -> int:
        """The line at which it ended, or 0."""
        return self.function.outline.line_at(self.trail[-1]) if self.trail else 0

    @property
    def lines_run(self) -> set[int]:
        """The lines that it ran, as far as they were recorded."""
        return {self.function.outline.line_at(offset) for offset in self.trail if offset >= 0}

    @property
    def returned_none(self) -> bool:
        """Whether it returned, and with None."""
        return self.parts is not None and len(self.parts) == 1 and self.parts[0] is None

    def route(self, sites: set[int]) -> Route:
        """What the call's trail shows, if the recursive calls are those from these offsets."""
        return self.function.outline.route([offset for offset in self.trail if offset >= 0 or ~offset in sites])


@dataclass
class CallTree:
    """All the calls of one run."""

    calls: list[Call] = field(default_factory=list)  # The outermost ones.
    functions: list[Function] = field(default_factory=list)  # In the order in which they were first called.
    returned: Any = None
    error: str = ""  # Why the run did not finish, as a sentence.
    is_cut_short: bool = False  # Whether it ended early through no fault of its own.
    log_name: str = ""  # The name of the log that it was read from, if any.
    has_cache: bool = False  # Whether a dict that the search can see grew.
    is_memoised: bool = False  # Under functools.cache, some calls may have been answered without running.

    @property
    def is_log(self) -> bool:
        """Whether it was read from a log, so that no code can be seen."""
        return bool(self.log_name)

    def walk(self) -> Iterator[Call]:
        """Every call, in the order of calling."""
        stack = self.calls[::-1]
        while stack:
            call = stack.pop()
            yield call
            stack += call.children[::-1]


def stand_in(name: str, variables: tuple[str, ...] = ()) -> Function:
    """A function for calls whose code cannot be seen, with these arguments."""
    code = (lambda: None).__code__.replace(co_name=name, co_varnames=variables, co_nlocals=len(variables))
    return Function(code, [Variable(each, True, itemgetter(each)) for each in variables])


# For a node that no call was made for, such as a leaf that is scored on the spot.
NO_FUNCTION = stand_in("")
NO_SITE = Site(NO_FUNCTION)
NO_CALL = Call(NO_FUNCTION, (), parts=())
