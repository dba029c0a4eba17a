"""Faults in windows and cutoffs."""

from collections.abc import Iterator
from itertools import pairwise
from math import isnan

from ...core.game import Window
from ...core.text import number
from ...search.record.rows import MAX_NODE
from ..reading.beyond_minimax import reads_clock
from ..reading.nodes import Node
from ..reading.roles import backed_up
from ..report import Problem
from . import lines
from .inspection import ROLE_NAMES, Fault, Inspection, children_text, listed, move_text, window_text

SMALLEST_INT = -(2**31)
RANDOM_PICKS = frozenset({"choice", "choices", "randint", "randrange", "sample"})


def _wrong_windows(inspection: Inspection, node: Node) -> Iterator[tuple[Node, Window, Window]]:
    """Each child that was handed a wrong window, with that window and the right one."""
    if isnan(node.alpha) or node.alpha > node.beta or node in inspection.proofs.second_passes:
        return
    window = list(inspection.proofs.windows[node])
    own, better = (0, max) if node.role == MAX_NODE else (1, min)  # The end of the window that this node moves.
    probed = None  # What the last search of a move gave, before that move was searched again.
    for child in node.children:
        handed, right = child.handed(), (window[0], window[1])
        score = child.sign * child.value
        is_null = 0 < handed[1] - handed[0] <= 1 and handed[own] == right[own] and child is not node.children[0]
        is_after_probe = handed[own] == probed and handed[1 - own] == right[1 - own]
        narrowed = better(handed[own], right[own]) == handed[own] and handed[1 - own] == right[1 - own]
        if handed == right or (is_null and inspection.proofs.uses_null_windows) or is_after_probe:
            inspection.rightly_handed.add(child)
            inspection.verified["windows"] = len(inspection.rightly_handed)
        elif narrowed and _asks_for_one_more(node, child, abs(handed[own] - right[own])):
            inspection.excused["the windows of {calls}, which ask for one more than the best so far"].add(child)
        elif narrowed and (node.route.unseen or inspection.searches.tree.is_memoised):
            inspection.excused["the windows of {calls} that follow a move with no call"].add(child)
            window[own] = handed[own]
        elif not isnan(handed[0]) and right[0] < right[1]:
            yield child, handed, right
        if child.is_superseded:
            probed = score
        else:
            window[own] = better(window[own], score)


def _asks_for_one_more(node: Node, child: Node, excess: float) -> bool:
    """Whether a window starts at 1 past the best so far. With whole numbers and inclusive bounds, that is sound."""
    return excess == 1 and child is not node.children[0] and all(score % 1 == 0 for score in node.scores())


def wrong_window(inspection: Inspection, node: Node) -> Fault | None:
    """A fault if a child's window is narrower than the values so far justify."""
    for child, handed, right in _wrong_windows(inspection, node):
        if handed[0] > right[0] or handed[1] < right[1]:
            name = _mistake_in_window(inspection, node, child, handed, right)
            return _window_fault(inspection, "wrong window", child, right, name)
    return None


def _window_fault(inspection: Inspection, problem: Problem, child: Node, right: Window, name: str | None) -> Fault:
    """The fault of handing a child another window than the `right` one, on the line that is likeliest to be wrong."""
    node, windows = child.parent, inspection.searches.windows
    assert node
    facts, function = _window_facts(node, child, right), node.call.function
    if child.sign < 0 and node.alpha == child.beta == SMALLEST_INT:
        facts += " Negating the smallest int overflows in Java and C, so start α at one more than that."
    if windows.are_guessed(child.call.function) and not _mostly_handed_rightly(inspection):
        taken = " and ".join(windows.names(child.call.function))
        return Fault("cannot test", node, f"{facts} But {taken} may not be α and β: pass window_names=.", line=0)
    names = [each.rpartition(".")[2] for each in windows.names(function)]
    passed = [each for each in function.outline.variables_on(child.site.line) if each in names]
    line = child.site.line
    if names and passed == names[:: child.sign] and name != "negamax sign lost":  # The call itself looks right.
        start = lines.start_of(node, 0) if name == "best starts at zero" else 0
        if update := start or lines.update_of(node, names):
            line = update
        else:
            facts += f" No line of the loop changes {names[0 if node.role == MAX_NODE else 1]} after this one."
    return Fault(problem, node, facts, line, name, child)


def _mostly_handed_rightly(inspection: Inspection) -> bool:
    """Whether most calls hand their own window to their first child, as every alpha-beta does, right or wrong."""
    nodes = [node for node in inspection.choosers if not isnan(node.alpha)]
    ends = [({abs(n.alpha), abs(n.beta)}, {abs(n.children[0].alpha), abs(n.children[0].beta)}) for n in nodes]
    return 2 * sum(own == handed for own, handed in ends) >= len(nodes)


def _window_facts(node: Node, child: Node, right: Window) -> str:
    own = right if child.sign > 0 else (-right[1], -right[0])
    earlier = [each.sign * each.value for each in node.children[: node.children.index(child)]]
    since = f", and its moves so far gave {listed(earlier)}" if earlier else ""
    assert node.role is not None
    return (
        f"As {ROLE_NAMES[node.role]}, it began with {window_text((node.alpha, node.beta))}{since}. "
        f"For {move_text(child)} it should hand down {window_text(own)}, "
        f"but hands down {window_text((child.alpha, child.beta))}."
    )


def _mistake_in_window(inspection: Inspection, node: Node, child: Node, handed: Window, right: Window) -> str | None:
    """The name of the mistake that hands down the window `handed` in place of the `right` one, if it has a name."""
    own = 0 if node.role == MAX_NODE else 1
    earlier = node.children[: node.children.index(child)]
    if handed == right[::-1]:
        return "α and β swapped"
    if child.sign < 0 and (child.alpha, child.beta) in (right, right[::-1]):
        return "negamax sign lost"
    if handed[own] == 0 != right[own] and 0 in inspection.held(node):
        return "best starts at zero"
    if inspection.shares_window(child):
        return "shared window"
    is_unmoved = handed[own] == (node.alpha, node.beta)[own]
    if is_unmoved and any(each.sign * each.value == handed[1 - own] for each in earlier):
        return "wrong bound updated"
    return None


def wide_window(inspection: Inspection) -> Fault | None:
    """A harmless fault if some window is too wide. A call where that does cost work comes first."""
    wasteful = inspection.proofs.wasteful
    if _is_switched_off(inspection):
        inspection.is_pruning_off, inspection.verified["windows"] = True, 0
        return None
    for node in sorted(inspection.choosers, key=lambda node: node not in wasteful):
        own = 0 if node.role == MAX_NODE else 1
        if inspection.searches.is_loop(node) and _may_need_wide_windows(inspection, node):
            continue
        for child, handed, right in _wrong_windows(inspection, node):
            # One less than the best so far is a known way to find all the moves that tie with it.
            has_moved = handed[own] != (node.alpha, node.beta)[own]
            if handed[1 - own] == right[1 - own] and has_moved and abs(handed[own] - right[own]) <= 1:
                continue
            loses = handed[0] < node.alpha or handed[1] > node.beta
            is_reset = not node.parent and all(each.handed() == handed for each in node.children)
            name = "window not passed down" if loses else "window reset at the root" if is_reset else None
            problem: Problem = "prunes too little" if node in wasteful else "wrong window"
            return _window_fault(inspection, problem, child, right, name)._replace(is_harmless=True)
    return None


def _may_need_wide_windows(inspection: Inspection, root: Node) -> bool:
    """Whether a loop over the root's moves may be right to start each with a fresh window. It notes why."""
    searches = inspection.searches
    if root is not searches.root:  # A shallow search may only be ordering the moves.
        return True
    if searches.tree.is_log and root.children[0].state is None:
        reason = "the windows of the outermost calls, which with no board= may be the turns of a game"
    elif root.call.function.outline.words & RANDOM_PICKS:
        reason = "the root's windows, which have to stay wide if it picks at random among equal moves"
    else:
        return False
    inspection.excused[reason].add(root)
    return True


def _is_switched_off(inspection: Inspection) -> bool:
    """Whether α and β are moved only under a flag, as in `if use_pruning:`, and that flag is always false."""
    nodes = [node for node in inspection.choosers if inspection.searches.windows.indices(node.call.function)]
    for node in nodes:
        function = node.call.function
        update = lines.update_of(node, inspection.searches.windows.names(function))
        flags = set(function.outline.variables_on(function.outline.condition_before(update))) - {"self"}
        are_false = {variable.last_name for variable, thing in node.call.variables if thing is False}
        if not flags or not flags <= are_false:
            return False
    return bool(nodes)


def unsound_cutoff(inspection: Inspection, node: Node) -> Fault | None:
    """A fault if a node leaves its loop before its value is past its limit, or is the best that there is."""
    if not node.route.left_early or node in inspection.proofs.second_passes:
        return None
    assert node.role is not None
    alpha, beta = inspection.proofs.windows[node]
    sign, limit = (1, beta) if node.role == MAX_NODE else (-1, alpha)
    best = backed_up(node.role, node.scores())
    test = node.call.function.outline.condition_before(node.route.exit_line) or node.route.exit_line
    if best == limit and inspection.demands.prune_ties is False and not inspection.searches.tree.is_log:
        facts = f"It leaves its loop when its value only ties with its limit, {number(limit)}."
        return Fault("prunes too much", node, facts, test, "other tie rule")
    if sign * best >= sign * limit or alpha >= beta:
        inspection.verified["cutoffs"] += 1
        return None
    if node.route.unseen or inspection.searches.tree.is_memoised or inspection.proofs.is_shortcut(node):
        inspection.excused["the early exits of {calls}, which seem to have found a win"].add(node)
        return None
    if reads_clock(node):
        inspection.excused["the early exits of {calls}, which seem to watch a clock"].add(node)
        return None
    short = f"below β = {number(beta)}" if sign > 0 else f"above α = {number(alpha)}"
    facts = (
        f"It leaves its loop after {move_text(node.children[-1])}, when {children_text(node)}. That is still {short}."
    )
    if isnan(node.children[0].alpha):
        advice = "That is by the α and β that alpha-beta would have: its own were not found. Pass window_names=."
        return Fault("cannot test", node, f"{facts} {advice}", test)
    name = "shared window" if inspection.shares_window(node) else None
    return Fault("prunes too much", node, f"{facts} So it can skip a better move.", test, name)


def _sides_that_miss(inspection: Inspection) -> set[int | None]:
    """The roles of the nodes that go on after a value that is past their limit."""
    return {
        node.role
        for node in inspection.choosers
        if any(score > node.beta if node.role == MAX_NODE else score < node.alpha for score in node.scores()[:-1])
    }


def missed_cutoff(inspection: Inspection, node: Node) -> Fault | None:
    """A harmless fault if a node tries another move when its value is already past its limit."""
    if isnan(node.alpha) or node.alpha >= node.beta or inspection.searches.is_loop(node):
        return None
    sign, limit, name = (1, node.beta, "β") if node.role == MAX_NODE else (-1, node.alpha, "α")
    for before, child in pairwise(node.children):
        score = before.sign * before.value
        is_tie = bool(inspection.demands.prune_ties) and score == limit
        if not before.is_superseded and (sign * score > sign * limit or is_tie):
            facts = (
                f"It gets {number(score)} from {move_text(before)}, which {'reaches' if is_tie else 'is past'} "
                f"{name} = {number(limit)}, and still goes on to {move_text(child)}."
            )
            cuts = {other.role for other in inspection.choosers if other.route.left_early}
            names = {
                "break leaves the inner loop": node.route.left_inner,
                "no pruning": not cuts
                and {other.role for other in inspection.choosers} == _sides_that_miss(inspection),
                "missing cutoff": node.role not in cuts,
                "other tie rule": is_tie,
            }
            mistake = next((name for name, fits in names.items() if fits), None)
            line = lines.cutoff_test(node, inspection.searches.windows.names(node.call.function))
            if node.route.left_inner:
                line = lines.line_after(node, line)
            if not line and child.site.line:
                facts += " The test for a cutoff belongs after this line."
            return Fault("prunes too little", node, facts, line or child.site.line, mistake, child, is_harmless=True)
    return None


def no_pruning(inspection: Inspection) -> Fault | None:
    """A fault if alpha-beta was asked for by name, and no call cut off. It is a "cannot test" if none could have."""
    algorithm, searches = inspection.demands.algorithm, inspection.searches
    if not (algorithm and algorithm.prunes and inspection.inner) or inspection.verified["cutoffs"]:
        return None
    node = next((node for node in inspection.choosers if node in inspection.proofs.wasteful), None)
    if node is None or searches.tree.is_log or any(each.route.left_early for each in searches.nodes):
        how = "print alpha= and beta=" if searches.tree.is_log else "pass window_names="
        facts = f"No cutoff was seen, so it is not known to be alpha-beta. Try a larger search, or {how}."
        return Fault("cannot test", searches.root, facts, line=0)
    facts = f"It tries every move, although alpha-beta would stop early here: {children_text(node)}."
    return Fault("prunes too little", node, facts, line=0, mistake="no pruning", is_harmless=True)


def tie_rule_unseen(inspection: Inspection) -> Fault | None:
    """A "cannot test" if a log has to go on after a tie, and never does. It cannot show that a move was left."""
    if inspection.demands.prune_ties is not False or not inspection.searches.tree.is_log:
        return None
    limits = {node: node.beta if node.role == MAX_NODE else node.alpha for node in inspection.choosers}
    tied = [node for node, limit in limits.items() if limit in node.scores()]
    if not tied or any(limits[node] in node.scores()[:-1] for node in tied):
        return None
    facts = (
        f"It stops when its value only ties with its limit, {number(limits[tied[0]])}, and no call in the log goes on "
        "after a tie. If moves were left, that is the other tie rule: cut off on v > β, and not on v >= β."
    )
    return Fault("cannot test", tied[0], facts, line=0)
