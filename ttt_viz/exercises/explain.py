"""Why each answer is what it is, in sentences made from the record."""

from math import isfinite
from typing import NamedTuple

from ..search.record.codes import EXACT, LOWER
from ..search.record.rows import CHANCE_NODE, EVALUATED, MAX_NODE, PLAYER_NODES, RULE_NODE
from ..search.record.snapshot import NodeProgress, Snapshot, progress_of
from ..view.draw.captions import caption
from ..view.draw.layout import interval_text
from ..view.draw.vertices import probability
from .exercise import Exercise


class Side(NamedTuple):
    """The words that differ between MAX and MIN."""

    player: str
    own: str  # The bound that it moves.
    limit: str  # The bound that it tests.
    best: str  # Which value it wants.
    pick: str  # The function that picks that value.
    past: str  # The sign that puts v past its limit.


MAX_SIDE = Side("MAX", "α", "β", "largest", "max", ">")
MIN_SIDE = Side("MIN", "β", "α", "smallest", "min", "<")


def side_of(exercise: Exercise, node: int) -> Side:
    """The words for the player who moves at this row of the record."""
    kind = exercise.record.rows.kinds[node]
    if kind in PLAYER_NODES:
        return MAX_SIDE._replace(player=exercise.record.appearance.player(kind))
    return MAX_SIDE if kind == MAX_NODE else MIN_SIDE


def bound_named(now: NodeProgress, letter: str) -> float:
    """The node's α or β at that moment, whichever `letter` names."""
    return now.alpha if letter == "α" else now.beta


def cutoff_test(exercise: Exercise, side: Side) -> str:
    """The cutoff test for this side and tie rule, such as 'v ≥ β'."""
    sign = {">": "≥", "<": "≤"}[side.past] if exercise.prune_ties else side.past
    return f"v {sign} {side.limit}"


def tested(exercise: Exercise, node: int, step: int, holds: bool) -> str:
    """A node's cutoff test at a step, with its numbers: 'v = 2 and α = 3, so v ≤ α holds'."""
    side, now = side_of(exercise, node), progress_of(exercise.record.steps, node, step)
    if now.interval:
        window = f"({exercise.number(now.alpha)}, {exercise.number(now.beta)})"
        where = "lies outside" if holds else "reaches into"
        return f"the average's interval {interval_text(exercise.record, now.interval)} {where} the window {window}"
    facts = f"v = {exercise.number(now.v)} and {side.limit} = {exercise.number(bound_named(now, side.limit))}"
    return f"{facts}, so {cutoff_test(exercise, side)} {'holds' if holds else 'does not hold'}"


def cutoff_step(exercise: Exercise, node: int) -> int:
    """The step at which a node cuts off, which is the last one before it returns."""
    return exercise.record.steps.closes[node] - 1


def why_cut(exercise: Exercise, node: int) -> str:
    """Why a node cuts off: the test with its numbers, and what that means."""
    record, step = exercise.record, cutoff_step(exercise, node)
    meaning = caption(record, Snapshot(record.steps, step)).text
    return f"At {record.appearance.info(node).name}, {tested(exercise, node, step, holds=True)}. {meaning}"


def why_value(exercise: Exercise, node: int) -> str:
    """Why a node returns the value that it does."""
    record = exercise.record
    rows, name, bound = record.rows, record.appearance.info(node).name, record.steps.bound(node)
    values = [exercise.number(rows.values[child]) for child in rows.children(node)]
    value = exercise.number(rows.values[node])
    if rows.kinds[node] == EVALUATED:
        return f"{name} lies at the depth limit, so it returns its estimate, {value}."
    if rows.kinds[node] == RULE_NODE:
        return f"{name} follows its rule: {record.appearance.info(node).remark}({', '.join(values)}) = {value}."
    if rows.kinds[node] in PLAYER_NODES:
        player = side_of(exercise, node).player
        return f"{name} is {player}'s node. Of {', '.join(values)}, the first that gives {player} the most is {value}."
    if rows.kinds[node] == CHANCE_NODE and (bound != EXACT or rows.skipped(node)):
        facts = tested(exercise, node, cutoff_step(exercise, node), holds=True)
        return f"At {name}, {facts}. It returns the nearer end, {record.steps.numbers.label(rows.values[node], bound)}."
    if rows.kinds[node] == CHANCE_NODE:
        terms = (f"{probability(p)} × {v}" for p, v in zip(rows.chances(node), values, strict=True))
        return f"{name} takes the average: {' + '.join(terms)} = {value}."
    side = side_of(exercise, node)
    seen = "the children searched before its cutoff" if rows.skipped(node) else "its children"
    text = f"{name} is a {side.player} node, and takes the {side.best} value of {seen}: "
    text += f"{side.pick}({', '.join(values)}) = {value}."
    if bound != EXACT:
        shown = record.steps.numbers.label(rows.values[node], bound)
        text += f" That is only {'a lower' if bound == LOWER else 'an upper'} bound, {shown}."
    return text


def why_window(exercise: Exercise, node: int, letter: str) -> str:
    """Where the α or β that a node starts with comes from."""
    record = exercise.record
    snapshot = Snapshot(record.steps, record.steps.opens[node])
    value, player = bound_named(snapshot.path[-1], letter), "MAX" if letter == "α" else "MIN"
    text = f"{record.appearance.info(node).name} starts with {letter} = {exercise.number(value)}"
    least, most = exercise.options.range
    if exercise.bounds and value == (least if letter == "α" else most) and isfinite(value):
        return f"{text}: {player} has nothing yet but the bound on all values."
    for above in reversed(snapshot.path[:-1]):
        name = record.appearance.info(above.node).name
        if record.rows.kinds[above.node] == CHANCE_NODE and exercise.bounds:
            return f"{text}: beyond that, the average at {name} would lie outside its own window."
        if record.rows.kinds[above.node] == RULE_NODE:
            return f"{text}: the rule at {name} needs exact values, so the window opens again below it."
        if record.rows.kinds[above.node] == CHANCE_NODE:
            return f"{text}: the average at {name} needs exact values, so the window opens again below it."
        if (record.rows.alphas if letter == "α" else record.rows.betas)[above.node] != value:
            return f"{text}: that is the best that {player} has on the path so far, found at {name}."
    return f"{text}: {player} has nothing yet on the path from the root."
