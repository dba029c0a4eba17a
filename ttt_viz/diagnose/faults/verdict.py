"""`check` of one run, which is a whole call or a log. It is held against itself, and against its game if known."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from math import isnan
from typing import Any

from ...core.limits import MAX_PLIES
from ...search.record.rows import CHANCE_NODE
from ..calls.leftovers import on_trial
from ..calls.results import is_value
from ..calls.tracer import Tracer, seldom_collecting
from ..calls.tree import CallTree
from ..calls.watchdog import Watchdog
from ..reading.overrides import Overrides, Unreadable
from ..reading.searches import Searches
from ..report import Report, cannot_test
from . import cause_of_error, first_fault
from .inspection import Demands, Fault, Inspection
from .reports import failure_report, success_report, too_soon_report
from .scorer import Scorer
from .values import returns_too_soon

RUNS_TWICE = (
    "With score=, the call is run once to find the position and again to score it, and a cache answers the second run. "
    'Empty the cache, and name the position, as in position="board".'
)
MISSING_LEAVE = "Either the program crashed or was stopped, or some `return` in it prints no `leave` line."


@seldom_collecting()
def check_call(search: Callable[[], Any], overrides: Overrides, demands: Demands) -> Report:
    """Run a whole call silently, put back what it changes, and look for a fault in what it did."""
    if demands.score is None:
        return check_tree(_record(search), overrides, demands)
    names = {}
    if overrides.position is None:  # Only a first run can show which variable is the position.
        first = _record(search)
        try:
            searches = Searches(first, overrides)
        except Unreadable:
            return check_tree(first, overrides, demands)
        if first.error:
            return check_tree(first, overrides, demands)
        if first.is_memoised:
            return cannot_test(RUNS_TWICE)
        names = {node.call.function.code: searches.states.name_of(node) for node in searches.nodes}
    scorer = Scorer(demands.score, names, overrides.position)
    tree = _record(search, scorer)
    report = check_tree(tree, overrides, demands)
    if report.problem == "cannot test" and names and _size(tree) < _size(first) / 2:
        return cannot_test(RUNS_TWICE)
    if report.problem not in ("cannot test", "error"):
        scorer.insist_on_a_number('Name its variable, as in position="board".')
    return report


def _record(search: Callable[[], Any], scorer: Scorer | None = None) -> CallTree:
    with on_trial(search) as leftovers:
        return Tracer(Watchdog(), leftovers=leftovers, scorer=scorer.of_call if scorer else None).record(search)


def _size(tree: CallTree) -> int:
    return sum(function.calls for function in tree.functions)


def check_tree(tree: CallTree, overrides: Overrides, demands: Demands) -> Report:
    """Look for a fault in the calls of one run."""
    if tree.is_cut_short and not tree.is_log:
        return cannot_test(tree.error)
    if tree.is_log and demands.score:
        scorer = Scorer(demands.score)
        scorer.fill_log(tree)
        scorer.insist_on_a_number("Print board= on each `enter` line.")
    try:
        searches = Searches(tree, overrides)
    except Unreadable as reason:
        if tree.error:
            return Report("error", None, tree.error)
        if call := next(filter(returns_too_soon, tree.walk()), None):
            return too_soon_report(call)
        return cannot_test(str(reason)[0].upper() + str(reason)[1:])
    inspection = Inspection(searches, demands)
    if tree.is_cut_short:
        return failure_report(inspection, Fault("cannot test", searches.root, f"{tree.error} {MISSING_LEAVE}", line=0))
    if tree.error:
        return failure_report(inspection, cause_of_error(inspection) or _crash(searches))
    fault = first_fault(inspection) or _nothing_to_verify(inspection)
    if fault is None:
        return success_report(inspection)
    return failure_report(inspection, _doubted(fault, inspection))


def _crash(searches: Searches) -> Fault:
    """The run's error, as a fault of the deepest call that was under way."""
    node = searches.root
    while node.children and node.children[-1].call.parts is None:
        node = node.children[-1]
    is_endless = node.ply == MAX_PLIES - 1
    return Fault("error", searches.root if is_endless else node, searches.tree.error, line=0)


def _nothing_to_verify(inspection: Inspection) -> Fault | None:
    """A "cannot test" if a run with no fault showed too little to pass, or is not the algorithm that was asked for."""
    searches, verified, root = inspection.searches, inspection.verified, inspection.searches.root
    algorithm = inspection.demands.algorithm
    if not any(each.children for each in searches.roots):
        facts = (
            "It returned without trying a move. If the game is not over there, look at why it took this line. If the "
            "position is not the one that you meant, an earlier run may have left its moves on the board."
        )
        if searches.tree.is_log:
            facts = "No call is made within another. Print `enter` before the recursive calls, and `leave` after them."
        return Fault("cannot test", root, facts, root.route.line)
    if not verified["values"] and not verified["moves"]:
        if any(isnan(node.value) and searches.is_finished(node) for node in searches.nodes[1:]):
            facts = "The calls return no number that could be a value."
            if not searches.tree.is_log:
                facts += " If one is in their results, say where with value=."
        elif searches.abandoned:
            facts = "Its clock ran out before any call had finished. It runs more slowly here, so give it more time."
        else:
            facts = "No call's value could be compared with its children's. Search more deeply."
        return Fault("cannot test", root, facts, line=0)
    roles = ((node.role, node.call.function.role) for node in searches.nodes)  # As it was read, and as a log says.
    if algorithm and algorithm.averages_min and not any(CHANCE_NODE in each for each in roles):
        return Fault("cannot test", root, "No call was seen to take a mean. Start where the outcomes differ.", line=0)
    return None


def _doubted(fault: Fault, inspection: Inspection) -> Fault:
    """The fault, or a "cannot test" if it goes away when another part of the results is taken for the value."""
    searches = inspection.searches
    if fault.problem == "changes the state" or searches.tree.is_log:
        return fault
    if searches.overrides.value is not None or searches.overrides.move is not None:
        unaided = Searches(searches.tree, replace(searches.overrides, value=None, move=None))
        if first_fault(Inspection(unaided, inspection.demands)) is None:
            return fault._replace(facts=f"{fault.facts} Without value= and move=, no fault is found: are they right?")
        return fault
    for column in _other_value_columns(searches):
        other = Inspection(Searches(searches.tree, replace(searches.overrides, value=column)), inspection.demands)
        if first_fault(other) is None and other.with_evidence:
            taken = searches.values.column_in(fault.node.call)
            facts = (
                f"{fault.facts} But that takes part {taken} of each result for the value, and with part {column} "
                f"nothing is wrong. Say which it is: pass value={taken} or value={column}."
            )
            return Fault("cannot test", fault.node, facts, line=0)
    return fault


def _other_value_columns(searches: Searches) -> Iterator[int]:
    """The parts of the results that are always numbers, but for the one that was taken for the value or the move."""
    calls = [node.call for node in searches.nodes if node.parent and len(node.call.parts or ()) > 1]
    if not calls:
        return
    moves = searches.move_finder.columns if searches.move_finder and searches.move_finder.is_named else ()
    for column in range(min(len(call.parts or ()) for call in calls)):
        is_taken = column == searches.values.column_in(calls[0]) or column in moves
        if not is_taken and all(is_value((call.parts or ())[column]) for call in calls):
            yield column
