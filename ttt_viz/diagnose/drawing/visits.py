"""A run of a function that was handed a game, as a Trace. The game knows the moves that were not tried."""

from math import isnan, nan
from typing import Any

from ...algorithms.description import CLAMPS_LEAVES, ROOT_INFERRED, WATCHED
from ...core.chance import is_close
from ...core.game import Game, in_order, probabilities, wrap
from ...games.adapters.keys import frozen
from ...search.record.appearance import appearance_later
from ...search.record.rows import CHANCE_NODE
from ...view.trace import Trace
from ..calls.bytecode import AVERAGING
from ..calls.results import equal
from ..spy.answers import AnswerLayout
from ..spy.running import Run
from ..spy.visits import Visit
from .rows import RowWriter


def trace_of_visits(run: Run, layout: AnswerLayout, shown: Game, own_signs: bool = False) -> Trace:
    """The run as a Trace, drawn as `shown`, which must have the same moves as the game that was searched.

    With `own_signs`, negamax is shown with the numbers that it returned, and otherwise with MAX's.
    """
    reading, root = run.reading, run.visits.root
    value, index = (None, None) if run.error else layout.read(run.answer)
    value = reading.root_value() if value is None else value
    chosen = [child for child in root.children if index is not None and equal(child.move, run.legal[index])]
    is_inferred = isnan(value) and bool(chosen) and not isnan(chosen[-1].value)
    details = []
    if reading.clamps_leaves:
        details.append(CLAMPS_LEAVES)
    if is_inferred:
        details.append(ROOT_INFERRED)
        value = chosen[-1].value_for_max
    if not run.error and reading.valueless:
        details.append("returns no values here, so it may only be copying the tree")
    if run.players.stray:
        details.append(f"compares a player with {run.players.stray}, not with tv.MAX")
    root.value = root.for_max * value
    _Completer(run).complete(root)
    _find_averages(run)
    writer = RowWriter(root, root.for_max)
    return writer.trace(
        _title(run),
        details=details,
        line=() if index is None else (run.legal[index],),
        stopped=run.error,
        may_show_own_signs=own_signs and not reading.values.returns_negative,
        appearance=lambda summary: appearance_later(shown, writer.rows, summary),
    )


def _title(run: Run) -> str:
    """The title of the trace: the function's name, or for a lambda, that of the function that it called."""
    calls = (call for visit in run.reading.nodes for call in visit.calls if call.function in run.visits.searchers)
    names = (run.student.name, *(call.function.name for call in calls))
    return next((name for name in names if name != "<lambda>"), WATCHED.title)


class _Completer:
    """Gives visits what only a picture needs: the moves that were not tried, their chances, and each leaf's kind."""

    def __init__(self, run: Run) -> None:
        self.run, self.game = run, wrap(run.game)
        self.searched: dict[Any, Visit] = {}  # The last visit to each state that has been searched.

    def complete(self, visit: Visit) -> None:
        """Complete a visit, and all below it."""
        is_over, key = self.game.is_terminal(visit.position), self._key(visit)
        if visit in self.run.unfinished:
            visit.is_unfinished, visit.value = True, nan
        if visit.children or (visit.is_unfinished and not is_over):
            self._complete_inner(visit)
        elif visit.remembered or not is_over:
            visit.source = source = self.searched.get(key) if visit.score is None else None
            visit.is_estimate = source is None
            # With a window among its arguments, functools.cache may have answered from another visit.
            if source and visit.remembered and not self.run.reading.has_windows:
                visit.value = visit.for_max * source.value_for_max
        if key is not None and not visit.source and (visit.children or self.run.visits.memoised):
            self.searched[key] = visit

    def _complete_inner(self, visit: Visit) -> None:
        children, visit.children = visit.children, []
        for child in children:
            # A supposed cache hit on a state that was never searched is only a child that was made and not used.
            if not child.remembered or self._key(child) in self.searched:
                visit.children.append(child)
                self.complete(child)
        legal = in_order(self.game.actions(visit.position))
        for child in visit.children:
            child.move = legal[legal.index(child.move)] if child.move in legal else child.move
        followed = [child.move for child in visit.children]
        visit.untried = tuple(move for move in legal if move not in followed)
        if visit.role == CHANCE_NODE and (chances := probabilities(self.game, visit.position, legal)):
            moves = (*followed, *visit.untried)
            visit.chances = tuple(chances[legal.index(move)] if move in legal else 0 for move in moves)

    def _key(self, visit: Visit) -> Any:
        """Something hashable that is equal for visits to equal states, or None if there is no such thing."""
        try:
            key = frozen(self.game.key(visit.position))
            hash(key)
        except TypeError:
            return None
        return key


def _find_averages(run: Run) -> None:
    """If every MIN node returned the average of its children, as in expectimax, mark them as chance nodes."""
    nodes = [visit for visit in run.reading.nodes if visit.minimises and visit.children and not isnan(visit.value)]
    if nodes and all(_is_average(visit) and not visit.untried for visit in nodes):
        are_tied = all(visit.value in visit.scores() for visit in nodes)
        if not are_tied or _averages_elsewhere(run):
            for visit in nodes:
                visit.role = CHANCE_NODE


def _is_average(visit: Visit) -> bool:
    return is_close(visit.value, sum(visit.scores()) / len(visit.children))


def _averages_elsewhere(run: Run) -> bool:
    """Whether the function averages at MIN, by the sample tree or by its code. Tied children cannot show it."""
    if sample := run.student.sample:
        telling = [visit for visit in sample.reading.nodes if visit.minimises and len({*visit.scores()}) > 1]
        return bool(telling) and all(map(_is_average, telling))
    functions = {call.function for visit in run.reading.nodes if visit.minimises for call in visit.calls}
    words = {word for function in functions & run.visits.searchers for word in function.outline.words}
    return "min" not in words and not words.isdisjoint(AVERAGING)
