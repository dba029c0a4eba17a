"""Find out how to call a student's function: what to hand it, and which of its helpers do not search."""

import inspect
from dataclasses import replace
from functools import partial
from types import CodeType
from typing import Any, get_args

from ...core.errors import InCode, InputError
from ...core.game import Game, wrap
from ...core.protocol import MEMBERS
from ...core.text import brief, either
from ...games.adapters.easyai import EasyAI
from ...games.adapters.python_chess import Chess
from ...games.trees import Tree
from ..calls.bytecode import names_in
from ..calls.leftovers import on_trial
from ..calls.results import is_value
from ..calls.tracer import Tracer
from ..calls.watchdog import Watchdog
from ..reading.overrides import Overrides
from .annotating import Reading
from .built_in import module_of
from .forms import LIST_FORMS, Dummy, Form, StochasticSpy
from .placing import Placer
from .running import HANDLES, Run, Student, StudentSearch
from .visits import Visits

MAX_IDLE_LINES_IN_PROBE = 100_000  # Lines that may run without a new node, in the small runs that are made here.
# No leaf's value equals a node count or a height of this tree, and there are leaves on both players' turns.
SAMPLE_TREE = [[[43, 45], 47, [56, 59]], [[31, 32], [30, 34], 38], 41]


def takes_nothing(search: Any) -> bool:
    """Whether the function is a call that is ready to run, such as `lambda: minimax(board, 0, True)`."""
    return can_take(search, 0) and not can_take(search, 1)


def can_take(search: Any, arguments: int) -> bool:
    """Whether the function can be called with so many positional arguments."""
    try:
        inspect.signature(search).bind(*[None] * arguments)
    except TypeError:
        return False
    except ValueError:  # It has no signature.
        return arguments == 1
    return True


def agent_of(search: Any) -> Any:
    """A CS188 agent, made from its class if need be. None for anything else."""
    if not hasattr(search, "getAction"):
        return None
    return search() if isinstance(search, type) else search


def student_of(search: Any, game: Game, takes: Form | None, overrides: Overrides) -> Student:
    """Check the arguments that `watch` and `check` share, and find out what to hand the function."""
    if not callable(search):
        raise ValueError(f"search must be a function, not {brief(search)}. Put `lambda:` before the call.")
    _require_one_argument(search)
    if takes is not None and takes not in get_args(Form):
        raise ValueError(f"takes must be {either(get_args(Form))}, not {brief(takes)}.")
    name = getattr(getattr(search, "func", search), "__name__", type(search).__name__)
    if takes in LIST_FORMS and not wrap(game).explicit:
        raise ValueError("only a tree can be handed over as nested lists. Pass a tree, or leave takes= out.")
    if takes == "state" and not module_of(game):
        raise ValueError('takes="state" is for watching the search of a CS50-style module: pass that as the game.')
    student = Student(search, name, takes or _form_for(search, game), overrides)
    if student.form in ("board", "GameState") or not wrap(game).explicit:
        return student
    sample = _probe(student, Tree(SAMPLE_TREE))
    return student if sample.error else replace(student, bystanders=_bystanders_in(sample.reading), sample=sample)


def _probe(student: Student, tree: Tree) -> Run:
    """A quick, silent run on a small tree, to learn how the function behaves."""
    return Run(student, tree, max_nodes=1_000, max_idle_lines=MAX_IDLE_LINES_IN_PROBE, trial=True)


def _bystanders_in(reading: Reading) -> frozenset[CodeType]:
    """The functions that walk the tree without searching it: to print it, to count its leaves, or to find its height.

    They are recursive, and never return a leaf's value. There are none unless some other function does return one.
    """
    met, scoring = set(), set()
    for leaf in reading.leaves:
        for call in (call for call in leaf.calls if call.function in reading.visits.searchers):
            met.add(call.function.code)
            if any(is_value(part) and abs(part) == abs(leaf.worth) for part in call.parts or ()):
                scoring.add(call.function.code)
    if not scoring:
        return frozenset()
    scorers = {code.co_name for code in scoring}
    recursive = (code for code in met - scoring if code.co_name in names_in(code))
    return frozenset(code for code in recursive if scorers.isdisjoint(names_in(code)))


def _require_one_argument(search: StudentSearch) -> None:
    if takes_nothing(search):
        raise ValueError("the function takes no argument, so leave the game out: tv.watch(search).")
    if not can_take(search, 1):
        signature, name = inspect.signature(search), getattr(search, "__name__", "search")
        needed = [p.name for p in signature.parameters.values() if p.default is p.empty]
        usual = {"game": "game", "alpha": "-math.inf", "beta": "math.inf"}
        usual |= {"state": "game.initial"} if "game" in needed else dict.fromkeys(needed[:1], "game")
        call = f"{name}({', '.join(usual.get(parameter, '...') for parameter in needed)})"
        raise InputError(
            f"{name}{signature} cannot be called with the game alone, so its whole call is needed.",
            InCode(f"wrap it in a lambda that fills in the rest: lambda game: {call}"),
            InCode(f"if it has a board of its own, pass lambda: {name}(...)"),
        )


def _form_for(search: StudentSearch, game: Game) -> Form:
    """What to hand the function. The first attribute that it asks a dummy for shows what it expects."""
    names: list[str] = []
    watchdog = Watchdog(MAX_IDLE_LINES_IN_PROBE)
    with on_trial(search) as leftovers:
        placer = Placer(Visits(object(), max_nodes=1, watchdog=watchdog))
        Tracer(watchdog, leftovers=leftovers, spy=placer).record(partial(search, Dummy(names)))
    asked = names[0] if names else ""
    if asked in MEMBERS or hasattr(StochasticSpy, asked):
        return "game"
    if wrap(game).explicit and (not asked or hasattr(list, asked)):
        return "lists" if _accepts_our_lists(search) else "plain lists"
    for form, handle in HANDLES.items():
        if asked in vars(handle):
            return form  # type: ignore[return-value]
    if module_of(game):
        return "state"
    return "board" if isinstance(game, Chess | EasyAI) else "game"


def _accepts_our_lists(search: StudentSearch) -> bool:
    """Whether the function works on our logging lists. They reveal more than plain ones, but fail `type(x) is list`."""
    tree = Tree([[[3, 5], [6, 9]], [[1, 2], [0, 4]]])
    forms: tuple[Form, ...] = ("lists", "plain lists")
    ours, plain = (_probe(Student(search, "", form), tree) for form in forms)
    if plain.error:
        return bool(ours.error) and ours.watchdog.nodes >= plain.watchdog.nodes
    return not ours.error and ours.watchdog.nodes > 1
