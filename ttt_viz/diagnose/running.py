"""Run a student's function once, on one game, and keep what it did."""

import inspect
import linecache
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, replace
from io import StringIO
from random import getstate, seed, setstate
from types import CodeType
from typing import Any, get_args

from ..core.errors import InCode, InputError
from ..core.evaluation import evaluation_of
from ..core.game import MAX, MIN, Game, Move, State, in_order, underlying, wrap
from ..core.protocol import MEMBERS, check_state
from ..core.text import brief, either
from ..games.adapters.aima import StochasticAima
from ..games.adapters.easyai import EasyAI
from ..games.adapters.python_chess import Chess
from ..games.trees import Tree
from .built_in import BUILT_IN_ADVICE, game_functions_of, is_game_function, module_of
from .bystanders import SAMPLE_TREE, bystanders_in
from .forms import (
    LIST_FORMS,
    BoardHandle,
    Form,
    GameState,
    NodeHandle,
    Spy,
    StandIn,
    StochasticSpy,
    first_asked,
    has_moves_made,
    player_names_seen,
    searched_state,
)
from .hooks import Hooks, is_students_code
from .leftovers import Leftovers
from .lists import Lists
from .players import Players
from .reading import Reading, Reply, is_value, parts_of
from .visits import Halted, Log, Visit

StudentSearch = Callable[[Any], Any]
HANDLES = {"nodes": NodeHandle, "board": BoardHandle, "GameState": GameState}
MAX_IDLE_LINES = 2_000_000  # Lines that may run without a new node.
MAX_IDLE_LINES_IN_PROBE = 100_000  # The limit for the small runs that only find out how to call a function.


@dataclass(frozen=True)
class Student:
    """A function, and how to call it."""

    search: StudentSearch
    name: str
    form: Form = "game"
    window_names: tuple[str, str] | None = None
    bystanders: frozenset[CodeType] = frozenset()  # Functions that walk the tree without searching: see bystanders.py.
    sample: Reply | None = None  # What it answered on a tree whose values cannot be taken for moves.


class Run:
    """One call of the student's function. With `trial`, it prints nothing and leaves nothing behind."""

    def __init__(
        self, student: Student, game: Game, max_nodes: int, max_idle_lines: int = MAX_IDLE_LINES, trial: bool = False
    ) -> None:
        self.student, self.game = student, game
        lists = Lists(game, student.form == "plain lists") if student.form in LIST_FORMS else None
        start = lists.root if lists else game.initial
        if student.form == "state":  # The function gets the state itself, and may change it.
            start = deepcopy(start)
        self.log = log = Log(start, max_nodes)
        make_spy = StochasticSpy if isinstance(underlying(game), StochasticAima) else Spy
        self.spy = spy = make_spy(game, log, evaluation_of(game))
        self.players = Players(log, player_names_seen(spy))
        argument: Any = start if student.form == "state" else spy
        if lists:
            lists.connect(log)
            argument = lists.root
        elif student.form in HANDLES:
            argument = HANDLES[student.form](spy, log.root.state)
            if student.form == "board":
                log.moved_to = log.root.state

        self.error = ""  # A sentence on why the function did not finish.
        self.raised: type[BaseException] | None = None
        returned: Any = None
        parts: tuple[Any, ...] = ()
        with on_trial(student.search) if trial else nullcontext() as leftovers:
            random_state = getstate()
            try:
                hooks = Hooks(
                    log, student.window_names, max_idle_lines, leftovers, student.bystanders, game_functions_of(game)
                )
                with self.players.installed(), hooks.installed():
                    returned = student.search(argument)
                parts = parts_of(returned)
            except Halted:
                pass
            except (Exception, SystemExit) as error:
                self.error, self.raised = error_sentence(error), type(error)
                if not module_of(game) and any(
                    is_game_function(frame) for frame, _ in traceback.walk_tb(error.__traceback__)
                ):
                    self.error += f" {BUILT_IN_ADVICE}"
            self.used_random = random_state != getstate()
        self.error = log.reason or self.error
        self.changed = lists.changed() if lists else has_moves_made(argument)
        self.unfinished = log.open_path() if self.error else []
        log.drop_glances(self.unfinished)

        self.states: dict[Visit, State] = {}
        self.moves: dict[Visit, Move] = {}  # The game's moves, which for nested lists the log does not have.
        self.reading = self._read(indexed=lists is not None)
        self.legal = () if game.is_terminal(game.initial) else in_order(game.actions(game.initial))  # At the root.
        self.reply = Reply(returned, parts, tuple(range(len(self.legal))) if lists else self.legal, self.reading)

    @property
    def recurses_elsewhere(self) -> bool:
        """Whether the function recursed, but not over the states that it was handed."""
        return bool(self.log.recursive) and not self.log.descends

    @property
    def plays_out(self) -> bool:
        """Whether it follows single lines to their ends, as playouts do. The moves beside them were never pruned."""
        log, reading = self.log, self.reading
        below = [v for v in reading.visits if v.ply > 1 and v.children]
        if len(log.root.children) < 2 or reading.windows or self.error or not below or self.recurses_elsewhere:
            return False
        choices = [(visit, in_order(self.game.actions(self.states[visit]))) for visit in below[:500]]
        choices = [(visit, legal) for visit, legal in choices if len(legal) > 1]
        # For each node with a choice that followed only one move: whether that was another than the first.
        single = [self.moves[visit.children[0]] != legal[0] for visit, legal in choices if len(visit.children) == 1]
        repeats = len({repr(self.moves[child]) for child in log.root.children}) < len(log.root.children)
        is_loop = not log.descends
        return any(single) and len(single) >= 0.9 * len(choices) and (repeats or is_loop or self.used_random)

    def _read(self, indexed: bool) -> Reading:
        """Fill in `states` and `moves`, and read the numbers. `indexed` says that the log's moves are list indices."""
        game, states = self.game, self.states
        minimises: set[Visit] = set()
        leaf_values: dict[Visit, float] = {}
        for visit in self.log.root.walk():
            parent, move, state = visit.parent, visit.move, searched_state(self.spy, visit.state)
            if indexed and parent:
                move = in_order(game.actions(states[parent]))[move]
                state = game.result(states[parent], move)
            elif indexed:
                state = game.initial
            states[visit], self.moves[visit] = state, move
            over = game.is_terminal(state)
            if over:
                leaf_values[visit] = game.utility(state)
                if not is_value(leaf_values[visit]):
                    check_state(game, state)
            elif visit.score is not None and is_value(visit.score) and not visit.children:
                leaf_values[visit] = visit.score
            # A game need not say whose turn it is once it is over, but negamax goes on changing sides.
            turn = (MAX if parent in minimises else MIN) if over and parent else game.to_move(state)
            if turn is MIN:
                minimises.add(visit)
        return Reading(self.log, minimises, leaf_values)


@contextmanager
def on_trial(search: Callable[..., Any]) -> Iterator[Leftovers]:
    """Make a run repeatable and silent: seed `random`, discard what is printed, and restore the globals afterwards."""
    leftovers, state = Leftovers(search), getstate()
    seed(0)
    try:
        with redirect_stdout(StringIO()):
            yield leftovers
    finally:
        leftovers.restore()
        setstate(state)


def error_sentence(error: BaseException) -> str:
    """What was raised, and on which of the student's lines."""
    frames = [(f.f_code, line) for f, line in traceback.walk_tb(error.__traceback__)]
    own = [(code, line) for code, line in frames if is_students_code(code.co_filename)]
    named = [code.co_name for code, _ in own if not code.co_name.startswith("<")]
    who = f"{named[-1]}(), at line {own[-1][1]}," if named else "It"
    what = f"{who} raised {type(error).__name__}: {str(error)[:300]}".rstrip(".: ") + "."
    line = linecache.getline(own[-1][0].co_filename, own[-1][1]).strip() if named else ""
    return f"{what} The line is `{line[:120]}`." if line else what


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


def checked_names(window_names: Any) -> tuple[str, str] | None:
    """The argument `window_names` as a pair, or None if it was not given."""
    if window_names is None:
        return None
    if not (isinstance(window_names, tuple | list) and [*map(type, window_names)] == [str, str]):
        raise ValueError(f'window_names must be two names, such as ("lo", "hi"), not {brief(window_names)}.')
    return window_names[0], window_names[1]


def agent_of(search: Any) -> Any:
    """A CS188 agent, made from its class if need be. None for anything else."""
    if not hasattr(search, "getAction"):
        return None
    return search() if isinstance(search, type) else search


def student_of(search: Any, game: Game, takes: Form | None, window_names: Any) -> Student:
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
    student = Student(search, name, takes or _form_for(search, game), checked_names(window_names))
    if student.form in ("board", "GameState") or not wrap(game).explicit:
        return student
    sample = _probe(student, Tree(SAMPLE_TREE))
    return student if sample.error else replace(student, bystanders=bystanders_in(sample.reading), sample=sample.reply)


def _probe(student: Student, tree: Tree) -> Run:
    """A quick, silent run on a small tree, to learn how the function behaves."""
    return Run(student, tree, max_nodes=1_000, max_idle_lines=MAX_IDLE_LINES_IN_PROBE, trial=True)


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
    stand_in = StandIn()
    with on_trial(search) as leftovers:
        try:
            with Hooks(Log(object(), max_nodes=1), None, MAX_IDLE_LINES_IN_PROBE, leftovers).installed():
                search(stand_in)
        except (Halted, Exception, SystemExit):
            pass
    asked = first_asked(stand_in)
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
        return bool(ours.error) and ours.log.nodes >= plain.log.nodes
    return not ours.error and ours.log.nodes > 1
