"""Run a student's function once, on one game, and keep what it did."""

import traceback
from collections.abc import Callable
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from random import getstate
from types import CodeType
from typing import Any

from ...core.evaluation import evaluation_of
from ...core.game import Game, in_order, underlying
from ...games.adapters.aima import StochasticAima
from ..calls.leftovers import on_trial
from ..calls.tracer import Tracer
from ..calls.watchdog import Watchdog
from ..reading.overrides import Overrides
from .annotating import Reading, ask_the_game, follow_index
from .answers import answer_of
from .built_in import BUILT_IN_ADVICE, game_functions_of, is_game_function, module_of
from .forms import (
    LIST_FORMS,
    BoardHandle,
    Form,
    GameState,
    NodeHandle,
    Spy,
    StochasticSpy,
    has_moves_made,
    searched_state,
)
from .glances import drop_glances
from .lists import Lists
from .placing import Placer
from .players import Players
from .visits import Visits

StudentSearch = Callable[[Any], Any]
HANDLES = {"nodes": NodeHandle, "board": BoardHandle, "GameState": GameState}
MAX_IDLE_LINES = 2_000_000  # Lines that may run without a new node.


@dataclass(frozen=True)
class Student:
    """A function, and how to call it."""

    search: StudentSearch
    name: str
    form: Form = "game"
    overrides: Overrides = field(default_factory=Overrides)
    bystanders: frozenset[CodeType] = frozenset()  # Functions that walk the tree without searching.
    sample: "Run | None" = None  # Its run on a tree whose values cannot be taken for moves.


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
        self.watchdog = watchdog = Watchdog(max_idle_lines)
        self.visits = visits = Visits(start, max_nodes, watchdog)
        make_spy = StochasticSpy if isinstance(underlying(game), StochasticAima) else Spy
        spy = make_spy(game, visits, evaluation_of(game))
        self.players = Players(visits)
        argument: Any = start if student.form == "state" else spy
        if lists:
            lists.connect(visits)
            argument = lists.root
        elif student.form in HANDLES:
            argument = HANDLES[student.form](spy, visits.root.state)
            if student.form == "board":
                visits.moved_to = visits.root.state

        placer = Placer(visits, student.overrides.window_names, student.bystanders, game_functions_of(game))
        with on_trial(student.search) if trial else nullcontext() as leftovers, self.players.installed():
            random_state = getstate()
            tree = Tracer(watchdog, leftovers=leftovers, spy=placer).record(partial(student.search, argument))
            self.used_random = random_state != getstate()
        visits.aside += 1  # From here on, nothing that reads the lists is the function's doing.
        self.error = tree.error  # A sentence on why the function did not finish.
        if self._failed_in_its_own_game():
            self.error += f" {BUILT_IN_ADVICE}"
        self.changed = lists.changed() if lists else has_moves_made(argument)
        self.unfinished = visits.open_path() if self.error else []

        drop_glances(visits, self.unfinished)
        for visit in visits.root.walk():
            ask_the_game(visit, game, follow_index(visit, game) if lists else searched_state(spy, visit.state))
        self.reading = Reading(visits, tree, student.overrides)
        self.legal = () if game.is_terminal(game.initial) else in_order(game.actions(game.initial))  # At the root.
        self.answer = answer_of(tree.returned, visits.root, self.legal, are_indexed=lists is not None)

    def _failed_in_its_own_game(self) -> bool:
        """Whether it raised inside the rules of a CS50-style module, which is not the game that it was handed."""
        raised = self.watchdog.raised
        frames = traceback.walk_tb(raised.__traceback__) if raised and not module_of(self.game) else ()
        return any(is_game_function(frame) for frame, _ in frames)

    @property
    def recurses_elsewhere(self) -> bool:
        """Whether the function recursed, but not over the states that it was handed."""
        return bool(self.visits.recursive) and not self.visits.descends

    @property
    def plays_out(self) -> bool:
        """Whether it follows single lines to their ends, as playouts do. The moves beside them were never pruned."""
        firsts = self.visits.root.children
        below = [visit for visit in self.reading.nodes if visit.ply > 1 and visit.children]
        if len(firsts) < 2 or self.reading.has_windows or self.error or not below or self.recurses_elsewhere:
            return False
        choices = [(visit, in_order(self.game.actions(visit.position))) for visit in below[:500]]
        choices = [(visit, legal) for visit, legal in choices if len(legal) > 1]
        # For each node with a choice that followed only one move: whether that was another than the first.
        single = [visit.children[0].move != legal[0] for visit, legal in choices if len(visit.children) == 1]
        repeats = len({repr(child.move) for child in firsts}) < len(firsts)
        is_loop = not self.visits.descends
        return any(single) and len(single) >= 0.9 * len(choices) and (repeats or is_loop or self.used_random)
