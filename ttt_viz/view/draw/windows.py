"""What is written about α and β in a tree: a node's window, and the reason for its cutoff.

A line of a window is a name and its values, such as "α −∞ 3 5". All but the last value are drawn struck out.
"""

from math import isnan

from ...search.record.record import Record
from ...search.record.rows import CHANCE_NODE, CHOICE_KINDS
from ...search.record.snapshot import NodeProgress
from .sentences import MAX_LISTED, WORDS


def shows_windows(record: Record) -> bool:
    """Whether α and β mean anything in this search."""
    if record.algorithm.watched:
        return not all(map(isnan, record.rows.alphas))
    return bool(record.algorithm.window)


def window_kinds(record: Record) -> frozenset[int]:
    """The kinds of node whose window means something. A chance node's does, given bounds."""
    return CHOICE_KINDS | {CHANCE_NODE} if record.algorithm.bounded else CHOICE_KINDS


def window_lines(record: Record, now: NodeProgress, which: bool | str = True) -> tuple[str, ...]:
    """The lines to write beside a node. `which` is a style's `windows`; by default they have the latest values."""
    if isnan(now.alpha) or record.rows.kinds[now.node] not in window_kinds(record):
        return ()
    # Reaching the upper bound ends the loop before `best` is raised, so showing the old `best` would mislead.
    if record.algorithm.one_player and now.v == now.beta:
        return ()
    histories = (*now.old_alphas, now.alpha), (*now.old_betas, now.beta)
    lines = []
    for name, history in zip(record.algorithm.window, histories, strict=False):
        values = [record.steps.numbers.text(value) for value in history]
        if which != "history":
            values = values[:1] if which == "entry" else values[-1:]
        if len(values) > MAX_LISTED:
            values[1 : 2 - MAX_LISTED] = ["…"]
        lines.append(" ".join([name, *values]))
    return tuple(lines)


def cut_label(record: Record, node: int) -> tuple[str, ...]:
    """The name of a node's cutoff and its reason: ("α cutoff", "2 ≤ α = 3"). Nothing, if neither α nor β explains it.

    A cutoff is named after the bound that v reaches.
    """
    rows, steps = record.rows, record.steps
    if node not in steps.causes or rows.kinds[node] not in window_kinds(record) or len(record.algorithm.window) < 2:
        return ()
    v, alpha, beta = steps.values[steps.closes[node] - 1], rows.alphas[node], rows.betas[node]
    at_beta = v > alpha if rows.kinds[node] == CHANCE_NODE else rows.maximises(node)
    if not (v >= beta if at_beta else v <= alpha):
        return ()
    name, limit, tests = ("β", beta, "≥>") if at_beta else ("α", alpha, "≤<")
    test = tests[0] if record.summary.prune_ties or v == limit else tests[1]
    return WORDS["cut"].format(name=name), f"{steps.numbers.text(v)} {test} {name} = {steps.numbers.text(limit)}"
