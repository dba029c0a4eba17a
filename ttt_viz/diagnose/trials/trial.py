"""One function on one tree: what it answered, what it visited, and whether that was right."""

from functools import cached_property
from math import copysign, inf, isnan

from ...core.chance import is_close
from ...core.game import Path
from ..calls.results import is_value
from ..report import Problem
from ..spy.answers import AnswerLayout
from ..spy.running import Run, Student
from ..spy.visits import Visit
from .cases import LARGEST, Assignment, Case, Puzzle
from .models import STRICT, UNPRUNED, WEAKEST, Behaviour, Flaw, Idiom, Model

MAX_IDLE_LINES_IN_TRIAL = 20_000  # Lines that may run without a new node. These trees are small, and many are tried.
NO_FLAW = Flaw()


def run_on(student: Student, case: Case, assignment: Assignment) -> Run:
    """Try the function on one tree."""
    puzzle = Puzzle(case, assignment, guesses=student.form != "nodes")
    _, nodes = case.size()
    return Run(student, puzzle, max_nodes=1_000 + 50 * nodes, max_idle_lines=MAX_IDLE_LINES_IN_TRIAL, trial=True)


class Trial:
    """A run, judged. The function may try moves in any order, and is compared with searches in that order."""

    def __init__(self, student: Student, case: Case, assignment: Assignment, layout: AnswerLayout) -> None:
        self.case, self.assignment, self.layout = case, assignment, layout
        self.run = run = run_on(student, case, assignment)
        self.value, self.move = (None, None) if run.error else layout.read(run.answer)
        self.order: dict[Path, tuple[int, ...]] = {}  # The moves that it tried at each node that it visited.
        self.windows: dict[Path, tuple[float, float]] = {}
        self._note(run.visits.root, ())
        self.visited = frozenset(self.order)

    def _note(self, visit: Visit, path: Path) -> None:
        """Fill in `order` and `windows` for a subtree. If a move was searched several times, the last counts."""
        last: dict[int, Visit] = {}
        for child in visit.children:
            move = child.move
            last.pop(move, None)
            last[move] = child
        self.order[path] = tuple(last)
        if not isnan(visit.alpha):
            alpha, beta = visit.window_for_max
            self.windows[path] = _capped(alpha), _capped(beta)
        for move, child in last.items():
            self._note(child, (*path, move))

    def model(self, idiom: Idiom, flaw: Flaw = NO_FLAW) -> Behaviour:
        """What a search in this idiom, with this flaw, does on this tree."""
        plies, averages = self.case.plies(self.assignment), self.assignment.algorithm.averages_min
        return Model(self.order, plies, averages, idiom, flaw).run(self.run.game.initial)

    @cached_property
    def move_values(self) -> dict[int, float]:
        """The true value of each of the root's moves."""
        model = Model({}, self.case.plies(self.assignment), self.assignment.algorithm.averages_min, UNPRUNED, NO_FLAW)
        model.run(self.run.game.initial)
        return model.scores

    @cached_property
    def is_unobserved(self) -> bool:
        """Whether the search could not be observed, as when it runs on the function's own copy of the tree."""
        return self.run.reading.valueless or not self.run.reading.leaves

    @property
    def does_nothing(self) -> bool:
        """Whether the function neither made a move nor scored the root, like one that is yet to be written."""
        root = self.run.visits.root
        return not root.children and root.score is None

    @property
    def starts_closed(self) -> bool:
        """Whether the very first call has α ≥ β, so that even a right search would stop at once."""
        alpha, beta = self.windows.get((), (-inf, inf))
        return alpha >= beta

    @property
    def finite(self) -> bool:
        """Whether every node returned an ordinary number."""
        return not any(abs(visit.value) > LARGEST for visit in self.run.reading.nodes)

    @property
    def moves_other_bound(self) -> bool:
        """Whether some MIN node hands down another α than its own, or some MAX node another β."""
        for path, window in self.windows.items():
            parent = path[:-1]
            limit = 0 if len(parent) % self.case.agents else 1  # MIN's limit is α, and MAX's is β.
            if parent in self.windows and self.windows[parent][limit] != window[limit]:
                return True
        return False

    @property
    def returns_own_bound(self) -> bool:
        """Whether a node that cut off did so by a `return` inside its loop that names its own bound."""
        reading = self.run.reading
        for visit in reading.nodes:
            names = reading.windows.names(visit.call.function)
            own = 1 if visit.minimises and not reading.is_negamax else 0  # MIN moves β, and MAX α.
            if visit.children and names and visit.call.function.outline.returns_in_loop(visit.route.line, names[own]):
                return True
        return False

    @cached_property
    def extra(self) -> frozenset[Path]:
        """The nodes that the function visited, and no correct alpha-beta would."""
        return self.visited - self.model(Idiom() if self.assignment.prune_ties else WEAKEST).visited

    @cached_property
    def problem(self) -> Problem | None:
        """What is wrong, if anything."""
        best, layout = max(self.move_values.values()), self.layout
        if self.run.changed and (not self.run.error or self.run.student.form != "board"):
            return "changes the state"
        if self.run.error:
            return "error"
        if layout.value is not None and (self.value is None or not is_close(self.value, best)):
            return "wrong value"
        if layout.move is not None and (self.move is None or not is_close(self.move_values[self.move], best)):
            return "wrong move"
        if layout.empty and not any(map(is_value, self.run.answer.call.parts or ())):
            return "wrong value"
        # A correct cache changes which nodes are visited, so transpositions test only the answer.
        if not self.assignment.algorithm.prunes or self.case.shared or self.is_unobserved:
            return None
        if self.assignment.prune_ties is False and self.model(STRICT).visited - self.visited:
            return "prunes too much"
        return "prunes too little" if self.extra else None

    def matches(self, idiom: Idiom, flaw: Flaw, windows: bool = False) -> bool:
        """Whether the function did exactly what that model does; with `windows`, down to each node's α and β."""
        if self.run.error or self.layout.empty:
            return False
        model = self.model(idiom, flaw)
        if self.layout.value is not None and (self.value is None or not is_close(_capped(self.value), model.value)):
            return False
        if self.layout.move is not None and self.move not in model.moves:
            return False
        if windows and any(model.windows.get(path) != seen for path, seen in self.windows.items()):
            return False
        return self.is_unobserved or self.visited == model.visited


def _capped(value: float) -> float:
    """A value beyond every leaf as ±∞, since some code writes 1000 for infinity."""
    return copysign(inf, value) if abs(value) > LARGEST else value
