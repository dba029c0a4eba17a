"""Find each call's place among the visits, by the state in its arguments."""

import inspect
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..calls.frames import is_memoised
from ..calls.results import NUMBERS, equal, is_value
from ..calls.tree import Call, Function
from .built_in import arguments_of, note_game_call
from .forms import state_behind
from .lists import LoggedList
from .visits import HERE, NOWHERE, Place, Visit, Visits

# Where states are numbers, these parameters would be taken for one whenever they happened to be equal to it.
NOT_STATES = {
    *("depth", "d", "ply", "level", "limit", "move", "action", "player", "color", "colour", "sign", "turn"),
    *("i", "idx", "index", "nodeIndex", "node_index"),
    *("alpha", "beta", "α", "β", "alfa", "lo", "hi", "low", "high", "lower", "upper"),
}


class Running(NamedTuple):
    """A call that is under way, and the visit that it runs at, if any."""

    call: Call
    frame: FrameType
    visit: Visit | None


class Placer:
    """The tracer's listener. It tells `visits` of each call that is handed a state.

    window_names    what the student calls α and β, if that was said
    bystanders      the functions that walk the tree without searching it
    game_functions  the game's own functions and their names, where the search calls them directly
    """

    def __init__(
        self,
        visits: Visits,
        window_names: tuple[str, str] | None = None,
        bystanders: frozenset[CodeType] = frozenset(),
        game_functions: dict[CodeType, str] | None = None,
    ) -> None:
        self._visits, self._bystanders, self._game_functions = visits, bystanders, game_functions or {}
        self._window_names = window_names or ("alpha", "beta")
        self._candidates: dict[Function, list[str]] = {}  # The parameters of each function that may hold the state.
        self._stack: list[Running] = []
        self._game_arguments: list[Any] = []  # Those of the game's function that is running.
        visits.on_first_child = self._adopt_root_loop

    @property
    def is_busy(self) -> bool:
        """Whether the game's own code is running."""
        return self._visits.busy

    def on_call(self, call: Call, frame: FrameType) -> None:
        """If the call has a state among its arguments, it begins a visit or joins one."""
        visits, function, visit = self._visits, call.function, None
        if function.code in self._game_functions:
            visits.busy, self._game_arguments = True, arguments_of(frame)
        else:
            if function not in self._candidates:
                self._meet(function, frame)
            visits.aside += function.code in self._bystanders
            place = None if visits.aside else self._place(function, frame.f_locals)
            visit = visits.begin(place, call) if place else None
            if not visits.descends:
                self._note_recursion(function, visit)
        self._stack.append(Running(call, frame, visit))

    def on_line(self, frame: FrameType) -> None:
        """Notice a line that uses the leaf which a loop has just fetched."""
        fetch = self._visits.fetch
        if fetch and frame is fetch.frame and frame.f_lineno in fetch.lines:
            fetch.visit.unused, self._visits.fetch = False, None

    def on_return(self, call: Call, frame: FrameType, returned: Any) -> bool:
        """End the call's part in its visit, and say whether it had one."""
        visits, visit, code = self._visits, self._stack.pop().visit, frame.f_code
        if code in self._game_functions:
            visits.busy = False
            if call.parts is not None:
                note_game_call(visits, self._game_functions[code], self._game_arguments, returned)
        visits.aside -= code in self._bystanders
        if visit:
            visits.end(visit, returned=call.parts is not None)
        return visit is not None

    def _meet(self, function: Function, frame: FrameType) -> None:
        """Take note of a function at its first call."""
        code, first = function.code, function.first
        skipped = {*NOT_STATES, *self._window_names}
        if is_value(first.get("a")) and is_value(first.get("b")):
            skipped |= {"a", "b"}
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        self._candidates[function] = [name for name in names if name not in skipped]
        self._visits.memoised |= is_memoised(frame)

    def _note_recursion(self, function: Function, visit: Visit | None) -> None:
        """Note whether this function is recursive, and whether it has been handed a state below the root."""
        visits, recurs = self._visits, any(each.call.function is function for each in self._stack[-4:])
        if recurs or function.code in function.reach:
            visits.recursive.add(function.name)
            visits.recursed |= recurs
            # Any small number among the arguments may happen to equal a leaf of nested lists.
            visits.descends = bool(visit and visit.parent and (isinstance(visit.state, list) or not visits.children_of))

    def _place(self, function: Function, variables: Any) -> Place | None:
        """Where among the visits the state in a call's arguments belongs, or None if no argument is a state."""
        visits, code = self._visits, function.code
        # The least is taken: a state that is no number, then the best fit, then the first argument.
        found: list[tuple[bool, int, int, str, Place]] = []
        arguments = [(name, variables[name]) for name in self._candidates[function]]
        if code.co_flags & inspect.CO_VARARGS:
            rest = variables[code.co_varnames[code.co_argcount + code.co_kwonlyargcount]]
            arguments += [("", argument) for argument in rest]
        for name, argument in arguments:
            argument = argument.original if isinstance(argument, LoggedList) else state_behind(argument)
            place = visits.find(argument)
            if not (place or visits.children_of) and type(argument) is type(visits.root.state):
                place = visits.find(argument, equal)
            if place:
                found.append((type(argument) in NUMBERS, place[0], len(found), name, place))
        if not found:  # Make and undo need no argument: the function may use `self.board`, or a global.
            is_named = not function.name.startswith(("<", "__"))
            return visits.find(visits.moved_to) if visits.moved_to is not NOWHERE and is_named else None
        *_, name, place = min(found)
        _, visit, offer = place
        if name and (offer or visit.parent):  # A match below the root settles which parameter holds the state.
            self._candidates[function] = [name]
        return place

    def _adopt_root_loop(self) -> None:
        """Count the innermost named function as the root's call, if the root has none yet.

        The loop over the root's moves is often in a function that is given the game and no state.
        """
        root = self._visits.root
        named = [index for index, each in enumerate(self._stack) if not each.call.function.name.startswith("<")]
        if named and not root.open:
            call, frame, _ = self._stack[named[-1]]
            self._stack[named[-1]] = Running(call, frame, self._visits.begin((HERE, root, None), call))
            alpha, beta = map(frame.f_locals.get, self._window_names)
            if is_value(alpha) and is_value(beta):
                root.alpha, root.beta = alpha, beta
