"""What the inspection of one run came to, as a Report."""

from collections.abc import Iterator
from math import isnan

from ...core.text import count
from ...view.draw.explanation import Paragraph
from ...view.trace import Trace
from ..calls.tree import Call
from ..calls.variables import is_plain
from ..drawing.calls import trace_of_calls
from ..drawing.listing import statement_at
from ..reading.description import reading_of
from ..reading.moves import label_of
from ..reading.nodes import Node
from ..reading.searches import Searches
from ..report import LOSES_GAMES, ONLY_COSTS_TIME, Position, Report, headed_list, how_it_was_read
from ..trials.mistakes import advice_on
from .inspection import Fault, Inspection, call_text
from .values import RETURNS_TOO_SOON

UNTIL_MENDED = "Nothing else is verified until this is mended."
ROOT_NOT_LOGGED = (
    "The function that loops over the first moves prints nothing, so it may still pick the wrong one. Wrap that "
    "function too, and print move= on every `enter` line and on its `leave` line."
)
LEADS = {"cannot test": "Take the call", "error": "It was in the call"}


def failure_report(inspection: Inspection, fault: Fault) -> Report:
    """The report on a run that has this fault, or that could not be tested for this reason."""
    searches, node = inspection.searches, fault.node
    path = _path(node)
    where = f", after the {'move' if len(path) == 1 else 'moves'} {'; '.join(path)}" if path and all(path) else ""
    intro = f"{LEADS.get(fault.problem, 'The smallest call that goes wrong is')} {call_text(node)}{where}."
    position = "" if is_plain(node.state) and not searches.states.pictures else searches.states.text(node.state)
    advice = advice_on(fault.mistake) if fault.mistake else ""
    paragraphs: list[str | Paragraph] = [
        intro,
        Position("block", position),
        fault.facts,
        _quoted(node.call, fault.line),
    ]
    if fault.problem == "cannot test":
        draws = "the log can be replayed" if searches.tree.is_log else "tv.watch draws the calls"
        paragraphs.append(f"Nothing is blamed, and {draws} all the same.")
    elif fault.problem != "error":
        weight = ONLY_COSTS_TIME if fault.is_harmless else f"{LOSES_GAMES} {UNTIL_MENDED}"
        if fault.is_harmless and inspection.unchecked_leaves:
            weight += " But how it scores the leaves was not verified."
        paragraphs = [weight, Paragraph("heading", "What goes wrong"), *paragraphs]
    if advice:
        paragraphs += [Paragraph("heading", "What to do"), advice]
    trace, sentence = trace_of_calls(searches, node), f"{fault.facts} {advice}".strip()
    return Report(
        fault.problem,
        fault.mistake,
        sentence,
        paragraphs,
        reading=_reading(searches),
        replay=lambda: (trace, _step(trace, fault)),
        trace=trace,
    )


def success_report(inspection: Inspection) -> Report:
    """The report on a run in which no fault was found. It begins with how far that can be trusted."""
    searches = inspection.searches
    is_partial = bool(inspection.unchecked_leaves)
    lead = f"The {count(len(searches.nodes), 'node')} of this run agree with each other"
    if is_partial and inspection.verified["finished games"] and inspection.unchecked_leaves <= inspection.estimates:
        lead += ", and its finished games are scored rightly. Its estimates at the depth limit were not verified."
    elif is_partial:
        lead += ". But how it scores the leaves was not verified, so it may still play badly."
    else:
        lead += ", and its leaves are scored rightly."
    marks = searches.states.marks_placed
    if len(marks) == 1 and any(node.ply > 1 for node in searches.nodes):
        (mark,) = marks
        lead += f" And every move puts {mark} on the board, which is right only if the players share that mark."
    warnings = [*inspection.warnings]
    if searches.tree.is_log and any(map(searches.is_loop, searches.roots)):
        warnings.append(ROOT_NOT_LOGGED)
    verified, unverified = list(_verified(inspection)), list(_unverified(inspection))
    paragraphs: list[str | Paragraph] = [
        *warnings,
        lead,
        *headed_list("Verified", verified),
        *headed_list("Not verified", unverified),
    ]
    lists = f"Verified: {'; '.join(verified)}. Not verified: {'; '.join(unverified)}."
    sentence = " ".join([*warnings, lead, lists])
    trace = trace_of_calls(searches, searches.root)
    is_partial = is_partial or bool(warnings)
    reading = _reading(searches)
    return Report(
        None, None, sentence, paragraphs, reading=reading, replay=lambda: (trace, 0), trace=trace, is_partial=is_partial
    )


def too_soon_report(call: Call) -> Report:
    """The report on a run that never searched, because this call left its loop over the root's moves at once."""
    mistake = "stops after the first move"
    paragraphs = (LOSES_GAMES, RETURNS_TOO_SOON, _quoted(call, call.line), advice_on(mistake))
    return Report("wrong move", mistake, f"{RETURNS_TOO_SOON} {advice_on(mistake)}", paragraphs)


def _reading(searches: Searches) -> list[Paragraph]:
    """The paragraphs on how the code was read. A log says all that itself."""
    return [] if searches.tree.is_log else how_it_was_read(reading_of(searches))


def _path(node: Node) -> list[str]:
    return [*_path(node.parent), label_of(node.move)] if node.parent else []


def _quoted(call: Call, line: int) -> Paragraph:
    """The statement on a line of the call's function, after the line's number. Empty for line 0."""
    if not line:
        return Paragraph("block", "")
    first, text = statement_at(call.function.code, line)
    lead = f"Line {first}: "
    return Paragraph("block", (lead + text.replace("\n", "\n" + " " * len(lead))).rstrip(": " if not text else ""))


def _step(trace: Trace, fault: Fault) -> int:
    """The step of the trace at which the fault shows."""
    if fault.child is None:
        return len(trace.events) - 1
    return trace.children[fault.node.children.index(fault.child)].steps[0]


def _verified(inspection: Inspection) -> Iterator[str]:
    """A clause for each kind of test that the run allowed, and passed."""
    done, depth = inspection.verified, inspection.demands.depth
    yield from inspection.confirmed
    texts = {
        "values": f"the values of {count(done['values'], 'call')} follow from their children's",
        "windows": f"{count(done['windows'], 'window is', 'windows are')} handed down rightly, and no cutoff is missed",
        "cutoffs": f"{count(done['cutoffs'], 'cutoff is', 'cutoffs are')} sound",
        "every move": "each call tries every legal move, until it has a cutoff or a win",
        "cache": f"{count(done['cache'], 'answer')} from the cache may be used",
        "moves": f"{count(done['moves'], 'returned move is', 'returned moves are')} a best child's",
        "board": "every call leaves the position as it found it",
    }
    if inspection.searches.tree.is_log:  # There, only a sound cutoff can be seen to be one.
        del texts["cutoffs"]
    yield from (text for test, text in texts.items() if done[test])
    if depth:
        yield f"it looks {count(depth, 'ply', 'plies')} ahead"


def _unverified(inspection: Inspection) -> Iterator[str]:
    """A clause for each thing that the run could not show, with what would let it be shown.

    For a log it names no options, since the report may be read at the command line or in the playground.
    """
    searches, done, is_log = inspection.searches, inspection.verified, inspection.searches.tree.is_log
    if inspection.unchecked_leaves:
        leaves = count(len(inspection.unchecked_leaves), "leaf", "leaves")
        kind = "estimates" if inspection.unchecked_leaves <= inspection.estimates else "scores"
        how = "" if is_log else ": pass score=, a function that gives a position's worth to MAX"
        if inspection.demands.score:
            how = ", which score= does not give: they may be finished games that are scored apart"
        yield f"the {kind} of {leaves}{how}"
    yield from (reason.format(calls=count(len(calls), "call")) for reason, calls in inspection.excused.items())
    if inspection.is_pruning_off:
        yield "pruning, which a flag switches off in this call"
    elif not done["windows"]:
        how = "print alpha= and beta=" if is_log else 'pass window_names=("floor", "ceiling")'
        if all(isnan(node.alpha) and not node.route.left_early for node in searches.nodes):
            yield f"pruning: no α, β or cutoff was seen. Either it is not alpha-beta, or you need to {how}"
        else:
            yield f"α and β, since none were seen: {how}"
    if not done["moves"]:
        yield f"the move, since none could be read: {'print move= on both lines' if is_log else 'say where with move='}"
    if is_log and len(searches.roots) > 1 and not any(map(searches.is_loop, searches.roots)):
        yield "the choice among its outermost calls, if one function loops over them: wrap that function too"
    if not done["board"] and not is_log:
        yield "whether it takes every move back"
    if not done["turns"]:
        yield "whose turn it is, since there seem to be several opponents"
    if searches.passers:
        yield "its null moves"
    if searches.abandoned:
        yield "the calls that were under way when its clock ran out"
    yield from (f"the calls of {function.name}()" for function in searches.other_recursions)
    if not inspection.demands.depth:
        yield "how deep it looks" if is_log else "how deep it looks: pass depth="
    if not done["every move"]:
        yield "that it lists every move" + (", and never cuts off too soon" if is_log else "")
    yield "what it does from any other position"
