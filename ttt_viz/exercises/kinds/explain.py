"""Why each answer is what it is, in sentences made from the record."""

from math import isfinite
from typing import NamedTuple

from ...search.record.codes import EXACT, LOWER
from ...search.record.rows import CHANCE_NODE, EVALUATED, MAX_NODE, PLAYER_NODES, RULE_NODE
from ...search.record.signs import value_to_parent
from ...search.record.snapshot import NodeProgress, Snapshot, progress_of
from ...view.draw.captions import caption
from ...view.draw.layout import interval_text
from ...view.draw.vertices import probability
from ..worked_tree import WorkedTree

RIGHT_BY_OTHER_RULE = "Your answer is right if ties {other}. In this exercise they {this}."
RIGHT_SO_FAR_BY_OTHER_RULE = "That would be right if ties {other}. In this exercise they {this}."
PRUNED_ONLY_WITH_BOUNDS = (
    "It is true that nothing there can change the result. But the search that is asked for opens the window again "
    "below a chance node, and so does not see that. With bounds=(-inf, inf), it would prune here."
)


class Side(NamedTuple):
    """The words that differ between MAX and MIN."""

    player: str
    own: str  # The bound that it moves.
    limit: str  # The bound that it tests.
    best: str  # Which value it wants.
    pick: str  # The function that picks that value.
    maximises: bool


MAX_SIDE = Side("MAX", "α", "β", "largest", "max", maximises=True)
MIN_SIDE = Side("MIN", "β", "α", "smallest", "min", maximises=False)


def side_of(worked: WorkedTree, node: int) -> Side:
    """The words for the player who moves at this row of the record."""
    kind = worked.record.rows.kinds[node]
    if kind in PLAYER_NODES:
        return MAX_SIDE._replace(player=worked.record.appearance.player(kind))
    side = MAX_SIDE if worked.record.rows.maximises(node) else MIN_SIDE  # In negamax, MIN maximises too.
    return side._replace(player="MAX" if kind == MAX_NODE else "MIN")


def tie_remark(worked: WorkedTree, template: str) -> str:
    """RIGHT_BY_OTHER_RULE or RIGHT_SO_FAR_BY_OTHER_RULE, filled in for the search's tie rule."""
    if worked.prune_ties:
        return template.format(other="are not pruned", this="are")
    return template.format(other="are pruned", this="are not")


def bound_named(now: NodeProgress, letter: str) -> float:
    """The node's α or β at that moment, whichever `letter` names."""
    return now.alpha if letter == "α" else now.beta


def tested(worked: WorkedTree, node: int, step: int, holds: bool) -> str:
    """A node's cutoff test at a step, with its numbers: 'v = 2 and α = 3, so v ≤ α holds'."""
    side, now = side_of(worked, node), progress_of(worked.record.steps, node, step)
    if now.interval:
        window = f"({worked.number(now.alpha)}, {worked.number(now.beta)})"
        where = "lies outside" if holds else "reaches into"
        return f"the average's interval {interval_text(worked.record, now.interval)} {where} the window {window}"
    facts = f"v = {worked.number(now.v)} and {side.limit} = {worked.number(bound_named(now, side.limit))}"
    return f"{facts}, so {worked.cutoff_test(side.maximises)} {'holds' if holds else 'does not hold'}"


def cutoff_step(worked: WorkedTree, node: int) -> int:
    """The step at which a node cuts off, which is the last one before it returns."""
    return worked.record.steps.closes[node] - 1


def why_cut(worked: WorkedTree, node: int) -> str:
    """Why a node cuts off: the test with its numbers, and what that means."""
    record, step = worked.record, cutoff_step(worked, node)
    meaning = caption(record, Snapshot(record.steps, step)).text
    return f"At {record.appearance.info(node).name}, {tested(worked, node, step, holds=True)}. {meaning}"


def why_value(worked: WorkedTree, node: int) -> str:
    """Why a node returns the value that it does."""
    record = worked.record
    rows, name, bound = record.rows, record.appearance.info(node).name, record.steps.bound(node)
    values = [worked.number(value_to_parent(rows, child, node)) for child in rows.children(node)]
    value = worked.number(rows.values[node])
    if rows.kinds[node] == EVALUATED:
        turned = ", with MIN's sign" if node in rows.negated else ""
        return f"{name} lies at the depth limit, so it returns its estimate{turned}, {value}."
    if rows.kinds[node] == RULE_NODE:
        return f"{name} follows its rule: {record.appearance.info(node).remark}({', '.join(values)}) = {value}."
    if rows.kinds[node] in PLAYER_NODES:
        player = side_of(worked, node).player
        best = f"Of {', '.join(values)}, {player} gets the most from {value}."
        return f"{name} is {player}'s node. {best} A tie goes to the {worked.first_side}most child."
    if rows.kinds[node] == CHANCE_NODE and (bound != EXACT or rows.skipped(node)):
        facts = tested(worked, node, cutoff_step(worked, node), holds=True)
        return f"At {name}, {facts}. It returns the nearer end, {record.steps.numbers.label(rows.values[node], bound)}."
    if rows.kinds[node] == CHANCE_NODE:
        terms = (f"{probability(p)} × {v}" for p, v in zip(rows.chances(node), values, strict=True))
        return f"{name} takes the average: {' + '.join(terms)} = {value}."
    side = side_of(worked, node)
    seen = "the children searched before its cutoff" if rows.skipped(node) else "its children"
    v = progress_of(record.steps, node, record.steps.closes[node] - 1).v
    text = f"{name} is a {side.player} node, and takes the {side.best} value of {seen}"
    if worked.description.mover_signs:
        text += ", each turned to its own sign"
    text += f": {side.pick}({', '.join(values)}) = {worked.number(v)}."
    if v != rows.values[node]:
        text += f" That lies outside its window, so it returns {'α' if v < rows.values[node] else 'β'} = {value}."
    if bound != EXACT:
        shown = record.steps.numbers.label(rows.values[node], bound)
        text += f" That is only {'a lower' if bound == LOWER else 'an upper'} bound, {shown}."
    return text


def why_window(worked: WorkedTree, node: int, letter: str) -> str:
    """Where the α or β that a node starts with comes from."""
    record = worked.record
    snapshot = Snapshot(record.steps, record.steps.opens[node])
    value, player = bound_named(snapshot.path[-1], letter), "MAX" if letter == "α" else "MIN"
    text = f"{record.appearance.info(node).name} starts with {letter} = {worked.number(value)}"
    if worked.description.mover_signs and node:
        parent = snapshot.path[-2]
        window = f"({worked.number(parent.alpha)}, {worked.number(parent.beta)})"
        is_turned = (node in record.rows.negated) != (parent.node in record.rows.negated)
        handed = "(−β, −α)" if is_turned else "it on as it is, since the same player moves again"
        return f"{text}: {record.appearance.info(parent.node).name} has (α, β) = {window}, and hands down {handed}."
    if worked.description.mover_signs:
        return f"{text}: the root starts with an open window."
    least, most = worked.options.range
    if worked.bounds and value == (least if letter == "α" else most) and isfinite(value):
        return f"{text}: {player} has nothing yet but the bound on all values."
    for above in reversed(snapshot.path[:-1]):
        name = record.appearance.info(above.node).name
        if record.rows.kinds[above.node] == CHANCE_NODE and worked.bounds:
            return f"{text}: beyond that, the average at {name} would lie outside its own window."
        if record.rows.kinds[above.node] == RULE_NODE:
            return f"{text}: the rule at {name} needs exact values, so the window opens again below it."
        if record.rows.kinds[above.node] == CHANCE_NODE:
            return f"{text}: the average at {name} needs exact values, so the window opens again below it."
        if (record.rows.alphas if letter == "α" else record.rows.betas)[above.node] != value:
            return f"{text}: that is the best that {player} has on the path so far, found at {name}."
    return f"{text}: {player} has nothing yet on the path from the root."
