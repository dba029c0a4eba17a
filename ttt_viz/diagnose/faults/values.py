"""Faults in the value that a call returns."""

from math import inf, isfinite, isinf, isnan, nan

from ...core.chance import is_close
from ...core.text import number
from ...search.record.rows import CHANCE_NODE, MAX_NODE, MIN_NODE
from ..calls.tree import Call
from ..reading.moves import as_move
from ..reading.nodes import Node
from ..reading.roles import agrees, backed_up, equivalent_in_window, words_of
from . import lines
from .inspection import TAKES, Fault, Inspection, children_text, listed, move_text, window_text

SCORES_ALONE = "that give some move a value without a call"
OTHER_PART = "If another part of its result is the value, say which with value=."
RETURNS_TOO_SOON = "It returns in the first turn of its loop over the moves, before it has tried any."


def returns_too_soon(call: Call) -> bool:
    """Whether a call returned from a loop that has a recursive call in it, and that can never have a second turn."""
    function, outline = call.function, call.function.outline
    for loop in outline.loops_of_one_turn:
        # A recursive function is reached twice: from here, and from itself.
        recursive = {code.co_name for code in function.reach if code is function.code or function.reach.count(code) > 1}
        names = {name for line in outline.lines_in(loop) for name in outline.variables_on(line)}
        if call.trail and loop.head < call.trail[-1] < loop.end and names & recursive:
            return True
    return False


def never_calls(inspection: Inspection, leaf: Node) -> Fault | None:
    """A fault if a node is a leaf only because its loop ends with the first item, and that was no legal move."""
    if not returns_too_soon(leaf.call):
        return None
    return Fault("wrong value", leaf, RETURNS_TOO_SOON, leaf.route.line, "stops after the first move")


def never_loops(inspection: Inspection, node: Node) -> Fault | None:
    """A fault if the node's code leaves the loop after the first move, whatever that is worth."""
    if not (node.route.never_loops and node.route.left_early):
        return None
    facts = f"It leaves its loop after {move_text(node.children[-1])}, and no path through the code goes on to another."
    return Fault("wrong value", node, facts, node.route.exit_line, "stops after the first move")


def move_as_score(inspection: Inspection) -> Fault | None:
    """A fault if every inner call returns one of its own moves, where the leaves return scores."""
    nodes = [node for node in inspection.inner if node not in inspection.searches.answerers]
    if any(all(as_move((node.call.parts or ())[0]) != child.move for child in node.children) for node in nodes):
        return None
    for node in nodes:
        scores = node.scores()
        # A best value that starts at 0 and stays there is another mistake, although 0 may be a move too.
        is_explained = node.value in scores or node.value in inspection.held(node) or any(map(isnan, scores))
        if node.parent and len(node.call.parts or ()) == 1 and not is_explained:
            facts = f"It returns {number(node.value)}, which is one of its moves, while {children_text(node)}."
            return Fault("wrong value", node, facts, node.route.line, "move returned for a score")
    return None


def weights_add_up(inspection: Inspection, node: Node) -> Fault | None:
    """A fault if a node's value is a weighted sum of its children's, by weights that can be seen and do not make 1."""
    if words_of(node) & {"max", "min"} or node.role in (MAX_NODE, MIN_NODE):
        return None
    weights = [_weight_of(child) for child in node.counted()]
    weighted_sum = sum(weight * score for weight, score in zip(weights, node.scores(), strict=True))
    total = sum(weights)
    if len(weights) < 2 or not node.value or not is_close(node.value, weighted_sum) or abs(total - 1) < 0.02:
        return None
    facts = (
        f"It returns {number(node.value)}, while {children_text(node)}. It weights them by {listed(weights)}, which "
        f"add up to {number(total)}. The chances of an average add up to 1."
    )
    return Fault("wrong value", node, facts, lines.record_of_best(node) or node.route.line)


def _weight_of(child: Node) -> float:
    """The one number between 0 and 1 in the loop's variables, or else on the line of the call; or nan."""
    items = [each for item in child.outer.items for each in (item if type(item) in (tuple, list) else [item])]
    fractions = [each for each in items if type(each) is float and 0 < each < 1]
    fractions = fractions or child.site.function.outline.fractions_on(child.site.line)
    return fractions[0] if len(fractions) == 1 else nan


def adjusted_value(inspection: Inspection) -> Fault | None:
    """A "cannot test" if the search changes its values on the way up, since no test here holds for that.

    A slip returns the wrong one of the numbers that a call has. A number that comes from nowhere is made on purpose,
    unless only a few calls in a log have one.
    """
    searches = inspection.searches
    adjusters = [node for node in inspection.inner if not _is_explained(inspection, node)]
    if not adjusters or (searches.tree.is_log and len(adjusters) < max(3, len(inspection.inner) / 10)):
        return None
    node = adjusters[0]
    facts = _fits_no_role(node)
    facts += " If it means to adjust values on the way up, check cannot follow it; if not, that is the fault."
    if _value_is_a_guess(inspection, node):
        facts += f" {OTHER_PART}"
    return Fault("cannot test", node, facts, node.route.line)


def _fits_no_role(node: Node) -> str:
    """The sentences on a node whose value is not one that MAX, MIN or chance would return."""
    return f"It returns {number(node.value)}, while {children_text(node)}. That is not their largest, smallest or mean."


def _value_is_a_guess(inspection: Inspection, node: Node) -> bool:
    """Whether the node's result has several parts, and the student has not said which is the value."""
    return len(node.call.parts or ()) > 1 and inspection.searches.overrides.value is None


def _is_explained(inspection: Inspection, node: Node) -> bool:
    """Whether a node's value is a child's, their mean, an end of its window or its first best, or cannot be judged."""
    scores = node.scores()
    if node.value in scores or not isfinite(node.value) or any(map(isnan, scores)):
        return True
    if node.role == CHANCE_NODE or node in inspection.roles.weighted or inspection.may_score_alone(node):
        return True
    superseded = (child.sign * child.value for child in node.children)
    window = (node.alpha, node.beta, *inspection.proofs.windows[node])
    unsigned = (child.value for child in node.children)  # Negamax may have lost its minus sign.
    known = (*superseded, *unsigned, backed_up(CHANCE_NODE, scores), *window, *inspection.held(node))
    return any(is_close(node.value, each) for each in known)


def no_move_left(inspection: Inspection, node: Node) -> Fault | None:
    """A fault if, on a full board, a loop over no moves returns the infinity that its best value started at."""
    states = inspection.states
    if not (node.route.looped and isinf(node.value) and states.fills_one_cell() and states.is_full(node)):
        return None
    loops = {loop.line for other in inspection.inner[:50] for child in other.children for loop in child.site.loops}
    if not loops & node.call.lines_run:
        return None
    facts = f"The board is full, so its loop has no move to try, and it returns {number(node.value)}."
    return Fault("wrong value", node, facts, node.route.line, "draw not scored zero")


def wrong_value(inspection: Inspection, node: Node) -> Fault | None:
    """A fault if a node's value is not the largest, the smallest or the mean of its children's, as its role demands."""
    scores, value = node.scores(), node.value
    if node.role is None and node.chosen is not None and len({*scores}) == 1:  # Any move is best.
        inspection.verified["moves"] += 1
    if node in inspection.searches.inferred or (isnan(value) and node in inspection.searches.answerers):
        return None
    if isnan(value) and node.call.returned_none and node.parent and not any(map(isnan, scores)):
        return Fault("wrong value", node, f"It returns None, while {children_text(node)}.", node.route.line)
    if isnan(value) or any(map(isnan, scores)) or node in inspection.searches.irregular:
        return _excuse(inspection, node, "that return no number, or search a move twice in different ways")
    roles = [node.role] if node.role is not None else [MAX_NODE, MIN_NODE, CHANCE_NODE]
    window = inspection.proofs.windows[node]
    every = [child.sign * child.value for child in node.children]
    if any(equivalent_in_window(value, backed_up(role, each), *window) for role in roles for each in (scores, every)):
        inspection.verified["values"] += 1
        return None
    algorithm = inspection.demands.algorithm
    must_be_even = algorithm and algorithm.averages_min and not inspection.searches.tree.is_log
    if node in inspection.roles.weighted and not must_be_even:
        return _excuse(inspection, node, "that weight their children by numbers that cannot be seen")
    if node.role is None and node.route.unseen:
        return _excuse(inspection, node, SCORES_ALONE)
    if node.role is None:
        facts = _fits_no_role(node)
        if _value_is_a_guess(inspection, node):
            return Fault("cannot test", node, f"{facts} {OTHER_PART}", node.route.line)
        return Fault("wrong value", node, facts, node.route.line)
    best = backed_up(node.role, scores)
    is_better = value > best if node.role == MAX_NODE else value < best
    if inspection.may_score_alone(node) and (is_better or node.role == CHANCE_NODE):
        return _excuse(inspection, node, SCORES_ALONE)
    is_start = is_better and node.role != CHANCE_NODE and value in inspection.held(node)
    if is_start and not _always_starts_at(inspection, node):
        return _excuse(inspection, node, "that start from a value of their own, as in standing pat")
    if is_start and isinf(best) and value and abs(value) >= inspection.proofs.largest_finite_leaf:
        return None  # It writes a large number for infinity.
    facts = f"It returns {number(value)}, while {children_text(node)}: the {TAKES[node.role]} is {number(best)}."
    if is_start:
        facts += f" Its best value starts at {number(value)}, and no move beats that."
    name = "best starts at zero" if is_start and value == 0 else _mistake_at_cutoff(inspection, node, scores)
    if inspection.roles.is_negamax and all(map(_takes_largest_unnegated, inspection.searches.inner)):
        name = "negamax sign lost"
    line = (is_start and name != "cutoff before update" and lines.start_of(node, value)) or node.route.exit_line
    return Fault("wrong value", node, facts, line or node.route.line, name)


def _takes_largest_unnegated(node: Node) -> bool:
    """Whether a node's value is the largest of the numbers that its children returned, as they are."""
    return agrees(node.value, max(child.value for child in node.counted()), node.alpha, node.beta)


def _excuse(inspection: Inspection, node: Node, reason: str) -> Fault | None:
    """Note why the node's value could not be tested. That is no fault, so the result is None."""
    inspection.excused[f"the values of {{calls}} {reason}"].add(node)
    return None


def _always_starts_at(inspection: Inspection, node: Node) -> bool:
    """Whether every node of this one's group starts out holding the value that this one returned."""
    alike = next((group for group in inspection.roles.groups if node in group), [node])
    return all(node.value in inspection.held(other) for other in alike if other.call.held is not None)


def _mistake_at_cutoff(inspection: Inspection, node: Node, scores: list[float]) -> str | None:
    """The name of the mistake, if the node returned what it had before the move that caused its cutoff."""
    alpha, beta = inspection.proofs.windows[node]
    sign, own, limit = (1, alpha, beta) if node.role == MAX_NODE else (-1, beta, alpha)
    if not node.route.left_early or sign * scores[-1] < sign * limit or sign * node.value > sign * scores[-1]:
        return None
    earlier = [sign * score for score in scores[:-1]]
    function, at = node.call.function, inspection.searches.windows.indices(node.call.function)
    names_own = at and function.outline.returns_in_loop(
        node.route.line, function.variables[at[0 if sign > 0 else 1]].last_name
    )
    if names_own and sign * node.value == max([sign * own, *earlier]):
        return "cutoff returns the wrong bound"
    before = [max([sign * own, *earlier]), max(earlier, default=-inf), *(sign * held for held in inspection.held(node))]
    return "cutoff before update" if sign * node.value in before else None


def bound_from_cache(inspection: Inspection, node: Node) -> Fault | None:
    """A fault if a cached number answers a call, although what was proved of it does not settle that call's window."""
    low, high = inspection.proofs.intervals[node]
    alpha, beta = inspection.proofs.windows[node]
    value = node.value
    inspection.verified["cache"] += 1
    if low == high or (low >= beta and value >= beta) or (high <= alpha and value <= alpha):
        return None
    proved = f"at least {number(low)}" if low >= value else f"at most {number(high)}"
    facts = (
        f"It answers {number(value)} from its cache, with {window_text((alpha, beta))}. The earlier search of this "
        f"position was cut short, and showed only that it is worth {proved}."
    )
    return Fault("wrong value", node, facts, node.route.line, "cached bound used as a value")
