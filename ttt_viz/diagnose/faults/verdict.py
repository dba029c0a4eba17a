"""`check` of a search with a board of its own: one run, held against itself."""

import linecache
from collections.abc import Callable, Iterator
from math import isnan
from typing import Any

from ...core.limits import MAX_PLIES
from ...core.text import brief, count, number
from ...search.record.rows import CHANCE_NODE
from ...view.trace import Trace
from ..calls.leftovers import on_trial
from ..calls.results import is_value
from ..calls.tracer import Tracer, seldom_collecting
from ..calls.variables import is_plain
from ..calls.watchdog import Watchdog
from ..drawing.calls import trace_of_calls
from ..reading.moves import label_of
from ..reading.nodes import Node
from ..reading.overrides import Overrides, Unreadable
from ..reading.searches import Searches
from ..report import Block, Drawn, Report, cannot_test
from ..trials.mistakes import advice_on
from . import cause_of_error, first_fault
from .inspection import Fault, Inspection

NEVER_VERIFIED = "the rules of the game, which moves it lists, how it scores the leaves, and any other position"
UNTIL_MENDED = "Nothing else is verified until this is mended."
ONLY_SLOWER = "This can only cost time: no value or move of this run was found to be wrong."


@seldom_collecting()
def check_run(
    search: Callable[[], Any],
    overrides: Overrides,
    must_average: bool = False,
    depth: int | None = None,
    prune_ties: bool | None = None,
) -> Report:
    """Run a whole call once, silently, put back what it changes, and look for a fault in what it did.

    With `must_average`, some call has to take a mean. The other parameters are those of `check`.
    """
    with on_trial(search) as leftovers:
        recording = Tracer(Watchdog(), leftovers=leftovers).record(search)
    if recording.is_cut_short:
        return cannot_test(recording.error)
    try:
        searches = Searches(recording, overrides)
    except Unreadable as reason:
        if recording.error:
            return Report("error", None, recording.error, [recording.error])
        return cannot_test(str(reason)[0].upper() + str(reason)[1:])
    inspection = Inspection(searches, prune_ties, must_average=must_average)
    if recording.error:
        return _failure_report(searches, cause_of_error(inspection) or _crash(searches))
    if found := first_fault(inspection, depth):
        return _failure_report(searches, found)
    untested = _why_untested(searches, inspection, must_average)
    return cannot_test(untested) if untested else _success_report(searches, inspection, depth)


def _crash(searches: Searches) -> Fault:
    """The run's error, as a fault of the deepest call that was under way."""
    node = searches.root
    while node.children and node.children[-1].call.parts is None:
        node = node.children[-1]
    is_endless = node.ply == MAX_PLIES - 1
    return Fault("error", searches.root if is_endless else node, searches.tree.error, line=0)


def _why_untested(searches: Searches, inspection: Inspection, must_average: bool) -> str:
    """Why a run with no fault still cannot pass, or "": it showed too little, or is another algorithm."""
    name, nodes = searches.name, searches.nodes
    if len(nodes) == len(searches.roots):
        return f"{name}() returned without trying a move. Start from a position with moves left."
    if not inspection.verified["values"] and not inspection.verified["moves"]:
        if any(isnan(node.value) for node in nodes[1:]):
            return f"{name}() returns no number that could be a value, so there is nothing to compare."
        return "No call's value could be compared with its children's. Search more deeply."
    if must_average and all(node.role != CHANCE_NODE for node in nodes):
        return f"No call of {name}() was seen to take a mean. Start where the outcomes differ."
    return ""


def _call(node: Node, searches: Searches) -> str:
    """A node's call as text: "minimax(board, depth=2, maximizing=True)"."""
    function, arguments = node.call.function, {}
    for variable, thing in zip(function.variables, node.call.before, strict=True):
        name = variable.name.partition(".")[0]
        if variable.is_argument and name != "self":
            is_shown = name == variable.name and thing is not None and is_plain(thing)
            arguments[name] = f"{name}={number(thing) if is_value(thing) else brief(thing)}" if is_shown else name
    return f"{function.name}({', '.join(arguments.values())})"


def _path(node: Node) -> list[str]:
    return [*_path(node.parent), label_of(node.move)] if node.parent else []


def _failure_report(searches: Searches, fault: Fault) -> Report:
    node, path = fault.node, _path(fault.node)
    where = f", after the {'move' if len(path) == 1 else 'moves'} {'; '.join(path)}" if path and all(path) else ""
    position = "" if is_plain(node.state) and not searches.states.is_grid else searches.states.text(node.state)
    lead = {"cannot test": "Take the call", "error": "It was in the call"}.get(fault.problem)
    intro = f"{lead or 'The smallest call that goes wrong is'} {_call(node, searches)}{where}"
    source = linecache.getline(node.call.function.code.co_filename, fault.line).strip()
    line = f"Line {fault.line}: {source}".rstrip(": ") if fault.line else ""
    advice = advice_on(fault.mistake) if fault.mistake else ""
    paragraphs = [f"{intro}.", Drawn(position), fault.facts, Block(line), advice]
    if fault.problem == "cannot test":
        paragraphs.append("tv.watch draws the calls all the same.")
    elif fault.problem != "error":
        paragraphs.append(ONLY_SLOWER if fault.is_harmless else UNTIL_MENDED)
    trace = trace_of_calls(searches, node)
    sentence = f"{fault.facts} {advice}".strip()
    report = Report(fault.problem, fault.mistake, sentence, paragraphs, lambda: (trace, _step(trace, fault)))
    report.trace = trace
    return report


def _step(trace: Trace, fault: Fault) -> int:
    """The step of the trace at which the fault shows."""
    if fault.child is None:
        return len(trace.events) - 1
    return trace.children[fault.node.children.index(fault.child)].steps[0]


def _verified(inspection: Inspection, depth: int | None) -> Iterator[str]:
    """A clause for each kind of test that the run allowed, and passed."""
    done = inspection.verified
    texts = {
        "values": f"the values of {count(done['values'], 'call')} follow from their children's",
        "windows": f"{count(done['windows'], 'window is', 'windows are')} handed down rightly, and no cutoff is missed",
        "cutoffs": f"{count(done['cutoffs'], 'cutoff is', 'cutoffs are')} sound",
        "cache": f"{count(done['cache'], 'answer')} from the cache may be used",
        "moves": f"{count(done['moves'], 'returned move is', 'returned moves are')} a best child's",
        "board": "every call leaves the position as it found it",
    }
    yield from (text for test, text in texts.items() if done[test])
    if depth:
        yield f"it looks {count(depth, 'ply', 'plies')} ahead"


def _unverified(searches: Searches, inspection: Inspection, depth: int | None) -> Iterator[str]:
    """A clause for each thing that the run could not show."""
    done = inspection.verified
    yield from (reason.format(calls=count(len(calls), "call")) for reason, calls in inspection.excused.items())
    lacks = {
        "windows": "α and β, since none were seen",
        "moves": "the move, since none could be read in what it returns",
        "board": "whether it restores the position, since no board that it changes was seen",
        "turns": "whose turn it is, since there seem to be several opponents",
    }
    yield from (text for test, text in lacks.items() if not done[test])
    yield from (f"the calls of {function.name}()" for function in searches.other_recursions)
    if not depth:
        yield "how deep it looks (pass depth=)"
    yield NEVER_VERIFIED


def _success_report(searches: Searches, inspection: Inspection, depth: int | None) -> Report:
    sentence = f"The {count(len(searches.nodes), 'node')} of this run agree with each other."
    if all(isnan(node.alpha) and not node.route.left_early for node in searches.nodes):
        sentence += (
            " No α, β or cutoff was seen: either it is not alpha-beta, or it has its own names for them. "
            'In that case, pass window_names=("floor", "ceiling").'
        )
    marks = searches.states.marks_placed
    if len(marks) == 1 and any(node.ply > 1 for node in searches.nodes):
        (mark,) = marks
        sentence += f" But every move puts {mark} on the board, which is right only if the players share that mark."
    verified = f"Verified: {'; '.join(_verified(inspection, depth))}."
    unverified = f"Not verified: {'; '.join(_unverified(searches, inspection, depth))}."
    trace, paragraphs = trace_of_calls(searches, searches.root), [sentence, verified, unverified]
    report = Report(None, None, " ".join(paragraphs), paragraphs, lambda: (trace, 0))
    report.trace = trace
    return report
