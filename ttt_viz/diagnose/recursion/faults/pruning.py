"""Faults in windows and cutoffs."""

from collections.abc import Iterator
from itertools import pairwise
from math import isnan

from ....core.text import number
from ....search.record.rows import MAX_NODE
from ...report import Problem
from ..nodes import Node
from ..roles import backed_up
from .inspection import ROLES, Fault, Inspection, children_text, listed, move_text, window_text


def _handed(run: Inspection, node: Node) -> Iterator[tuple[Node, tuple[float, float], tuple[float, float]]]:
    """Each child that was handed another window than it should have been, with both."""
    if isnan(node.alpha) or node.alpha > node.beta or node in run.proofs.second_passes:
        return
    window, own = list(run.proofs.windows[node]), 0 if node.rule == MAX_NODE else 1
    better, probed = (max, min)[own], None
    for child in node.children:
        handed, right = child.handed(), (window[0], window[1])
        score = child.sign * child.value
        is_null = 0 < handed[1] - handed[0] <= 1 and handed[own] == right[own] and child is not node.children[0]
        is_after_probe = handed[own] == probed and handed[1 - own] == right[1 - own]
        narrowed = better(handed[own], right[own]) == handed[own] and handed[1 - own] == right[1 - own]
        if handed == right or (is_null and run.proofs.probes) or is_after_probe:
            run.rightly_handed.add(child)
            run.verified["windows"] = len(run.rightly_handed)
        elif narrowed and run.may_score_alone(node) and (node.route.unseen or run.searches.recording.is_memoised):
            run.excused["the windows of {calls} that follow a move with no call"].add(child)
            window[own] = handed[own]
        elif not isnan(handed[0]) and right[0] < right[1]:
            yield child, handed, right
        if child.is_superseded:
            probed = score
        else:
            window[own] = better(window[own], score)


def wrong_window(run: Inspection, node: Node) -> Fault | None:
    """A child's window may be no narrower than what has been found justifies."""
    for child, handed, right in _handed(run, node):
        if handed[0] > right[0] or handed[1] < right[1]:
            name = _mistake_in_window(run, node, child, handed, right)
            return Fault("wrong window", node, _window_facts(node, child, right), child.site.line, name, child)
    return None


def _window_facts(node: Node, child: Node, right: tuple[float, float]) -> str:
    own = right if child.sign > 0 else (-right[1], -right[0])
    earlier = [each.sign * each.value for each in node.children[: node.children.index(child)]]
    since = f", and its moves so far gave {listed(earlier)}" if earlier else ""
    assert node.rule is not None
    return (
        f"As {ROLES[node.rule]}, it began with {window_text((node.alpha, node.beta))}{since}. For {move_text(child)} "
        f"it should hand down {window_text(own)}, but hands down {window_text((child.alpha, child.beta))}."
    )


def _mistake_in_window(
    run: Inspection, node: Node, child: Node, handed: tuple[float, float], right: tuple[float, float]
) -> str | None:
    own, earlier = 0 if node.rule == MAX_NODE else 1, node.children[: node.children.index(child)]
    if handed == right[::-1]:
        return "α and β swapped"
    if child.sign < 0 and (child.alpha, child.beta) in (right, right[::-1]):
        return "negamax sign lost"
    if handed[own] == 0 != right[own] and 0 in run.held(node):
        return "best starts at zero"
    if run.shares_window(child):
        return "shared window"
    is_unmoved = handed[own] == (node.alpha, node.beta)[own]
    if is_unmoved and any(each.sign * each.value == handed[1 - own] for each in earlier):
        return "wrong bound updated"
    return None


def wide_window(run: Inspection) -> Fault | None:
    """A window that is too wide gives right answers, with more work. A call where it does cost work comes first."""
    wasteful = run.proofs.wasteful
    for node in sorted(run.choosers, key=lambda node: node not in wasteful):
        own = 0 if node.rule == MAX_NODE else 1
        for child, handed, right in _handed(run, node):
            # One less than the best so far is a known way to find all the moves that tie with it.
            has_moved = handed[own] != (node.alpha, node.beta)[own]
            if handed[1 - own] == right[1 - own] and has_moved and abs(handed[own] - right[own]) <= 1:
                continue
            loses = handed[0] < node.alpha or handed[1] > node.beta
            is_reset = not node.parent and all(each.handed() == handed for each in node.children)
            name = "window not passed down" if loses else "window reset at the root" if is_reset else None
            problem: Problem = "prunes too little" if node in wasteful else "wrong window"
            facts = _window_facts(node, child, right)
            return Fault(problem, node, facts, child.site.line, name, child, is_harmless=True)
    return None


def unsound_cutoff(run: Inspection, node: Node) -> Fault | None:
    """A node may leave its loop only once its value is past its limit, or is the best that there is."""
    if not node.route.left_early or node in run.proofs.second_passes:
        return None
    assert node.rule is not None
    sign, (alpha, beta) = 1 if node.rule == MAX_NODE else -1, run.proofs.windows[node]
    best, limit = backed_up(node.rule, node.scores()), beta if sign > 0 else alpha
    if best == limit and run.prune_ties is False:
        facts = f"It leaves its loop when its value only ties with its limit, {number(limit)}."
        return Fault("prunes too much", node, facts, node.route.exit_line, "other tie rule")
    if sign * best >= sign * limit or alpha >= beta:
        run.verified["cutoffs"] += 1
        return None
    if node.route.unseen or run.searches.recording.is_memoised or run.proofs.is_shortcut(node):
        run.excused["the early exits of {calls}, which seem to have found a win"].add(node)
        return None
    short = f"below β = {number(beta)}" if sign > 0 else f"above α = {number(alpha)}"
    facts = (
        f"It leaves its loop after {move_text(node.children[-1])}, when {children_text(node)}. That is still {short}."
    )
    name = "shared window" if run.shares_window(node) else None
    return Fault("prunes too much", node, f"{facts} Another move may be better.", node.route.exit_line, name)


def _sides_that_miss(run: Inspection) -> set[int | None]:
    return {
        node.rule
        for node in run.choosers
        if any(score > node.beta if node.rule == MAX_NODE else score < node.alpha for score in node.scores()[:-1])
    }


def missed_cutoff(run: Inspection, node: Node) -> Fault | None:
    """A node whose value is past its limit tries no other move."""
    if isnan(node.alpha) or node.alpha >= node.beta or run.searches.is_loop(node):
        return None
    sign, limit, name = (1, node.beta, "β") if node.rule == MAX_NODE else (-1, node.alpha, "α")
    for before, child in pairwise(node.children):
        score = before.sign * before.value
        is_tie = bool(run.prune_ties) and score == limit
        if not before.is_superseded and (sign * score > sign * limit or is_tie):
            facts = (
                f"It gets {number(score)} from {move_text(before)}, which {'reaches' if is_tie else 'is past'} "
                f"{name} = {number(limit)}, and still goes on to {move_text(child)}."
            )
            cuts = {other.rule for other in run.choosers if other.route.left_early}
            names = {
                "break leaves the inner loop": node.route.left_inner,
                "no pruning": not cuts and {other.rule for other in run.choosers} == _sides_that_miss(run),
                "missing cutoff": node.rule not in cuts,
                "other tie rule": is_tie,
            }
            mistake = next((name for name, fits in names.items() if fits), None)
            return Fault("prunes too little", node, facts, child.site.line, mistake, child, is_harmless=True)
    return None
