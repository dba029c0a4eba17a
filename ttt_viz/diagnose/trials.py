"""One function on one tree: what it answered, what it visited, and whether that was right."""

from functools import cached_property
from math import copysign, inf

from ..core.chance import is_close
from ..core.game import Path
from .cases import LARGEST, Case, Puzzle, Rules
from .models import STRICT, UNPRUNED, WEAKEST, Behaviour, Flaw, Model, Style
from .reading import ReplyShape, is_value
from .recursion.bytecode import outline_of
from .report import Problem
from .running import Run, Student
from .visits import Visit

PATIENCE = 20_000  # Lines without a new node. These trees are small, and many are tried.
NO_FLAW = Flaw()


def run_on(student: Student, case: Case, rules: Rules) -> Run:
    """Try the function on one tree."""
    puzzle = Puzzle(case, rules, guesses=student.form != "nodes")
    return Run(student, puzzle, 1_000 + 50 * case.size()[1], PATIENCE, trial=True)


class Trial:
    """A run, judged. The function may try moves in any order, and is compared with searches in that order."""

    def __init__(self, student: Student, case: Case, rules: Rules, shape: ReplyShape) -> None:
        self.case, self.rules, self.shape = case, rules, shape
        self.run = run = run_on(student, case, rules)
        self.value, self.move = (None, None) if run.error else shape.read(run.reply)
        self.order: dict[Path, tuple[int, ...]] = {}
        self.windows: dict[Path, tuple[float, float]] = {}
        self._note(run.log.root, ())
        self.visited = frozenset(self.order)

    def _note(self, visit: Visit, path: Path) -> None:
        """Where a move was searched several times, as in iterative deepening, the last time counts."""
        last: dict[int, Visit] = {}
        for child in visit.children:
            last.pop(move := self.run.moves[child], None)
            last[move] = child
        self.order[path] = tuple(last)
        if visit in self.run.reading.windows:
            alpha, beta = self.run.reading.window(visit)
            self.windows[path] = _capped(alpha), _capped(beta)
        for move, child in last.items():
            self._note(child, (*path, move))

    def model(self, style: Style, flaw: Flaw = NO_FLAW) -> Behaviour:
        """What a search of this style, with this flaw, does here."""
        plies, averages = self.case.plies(self.rules), self.rules.algorithm.averages_min
        return Model(self.order, plies, averages, style, flaw).run(self.run.game.initial)

    @cached_property
    def worths(self) -> dict[int, float]:
        """The true value of each of the root's moves."""
        model = Model({}, self.case.plies(self.rules), self.rules.algorithm.averages_min, UNPRUNED, NO_FLAW)
        model.run(self.run.game.initial)
        return model.scores

    @cached_property
    def blind(self) -> bool:
        """Whether the search could not be observed, as when it runs on the function's own copy of the tree."""
        return self.run.reading.valueless or not self.run.reading.worth

    @property
    def idle(self) -> bool:
        """Whether it neither made a move nor scored the root, like a function that is yet to be written."""
        root = self.run.log.root
        return not root.children and root.score is None

    @property
    def starts_closed(self) -> bool:
        """Whether the very first call has α ≥ β, so that even a right search would stop at once."""
        alpha, beta = self.windows.get((), (-inf, inf))
        return alpha >= beta

    @property
    def finite(self) -> bool:
        """Whether every node returned an ordinary number."""
        return not any(abs(value) > LARGEST for value in self.run.reading.raw.values())

    @property
    def moves_other_bound(self) -> bool:
        """Whether some MIN node hands down another α than its own, or some MAX node another β."""
        limits = ((path, 0 if len(path[:-1]) % self.case.agents else 1) for path in self.windows if path)
        return any(self.windows.get(path[:-1], self.windows[path])[at] != self.windows[path][at] for path, at in limits)

    @property
    def returns_own_bound(self) -> bool:
        """Whether a node that cut off did so by a `return` inside its loop that names its own bound."""
        reading = self.run.reading
        for visit in reading.visits:
            is_cut = len(visit.children) > 0 and visit in reading.windows
            own = visit in reading.minimises and not reading.negamax
            for call in visit.calls if is_cut else ():
                if call.window_names and outline_of(call.code).returns_in_loop(call.line, call.window_names[own]):
                    return True
        return False

    @cached_property
    def extra(self) -> frozenset[Path]:
        """The nodes that the function visited, and no correct alpha-beta would."""
        return self.visited - self.model(Style() if self.rules.prune_ties else WEAKEST).visited

    @cached_property
    def problem(self) -> Problem | None:
        """What is wrong, if anything."""
        best, shape = max(self.worths.values()), self.shape
        if self.run.changed and (not self.run.error or self.run.student.form != "board"):
            return "changes the state"
        if self.run.error:
            return "error"
        if shape.value is not None and (self.value is None or not is_close(self.value, best)):
            return "wrong value"
        if shape.move is not None and (self.move is None or not is_close(self.worths[self.move], best)):
            return "wrong move"
        if shape.empty and not any(map(is_value, self.run.reply.parts)):
            return None if self.run.reply.move_in(self.run.reply.returned) is not None else "wrong value"
        # A correct cache changes which nodes are visited, so transpositions test only the answer.
        if not self.rules.algorithm.prunes or self.case.shared or self.blind:
            return None
        if self.rules.prune_ties is False and self.model(STRICT).visited - self.visited:
            return "prunes too much"
        return "prunes too little" if self.extra else None

    def matches(self, style: Style, flaw: Flaw, windows: bool = False) -> bool:
        """Whether the function did exactly what that search does."""
        if self.run.error or self.shape.empty:
            return False
        model = self.model(style, flaw)
        if self.shape.value is not None and (self.value is None or not is_close(_capped(self.value), model.value)):
            return False
        if self.shape.move is not None and self.move not in model.moves:
            return False
        if windows and any(model.windows.get(path) != seen for path, seen in self.windows.items()):
            return False
        return self.blind or self.visited == model.visited


def _capped(value: float) -> float:
    """A value beyond every leaf as ±∞, since some code writes 1000 for infinity."""
    return copysign(inf, value) if abs(value) > LARGEST else value
