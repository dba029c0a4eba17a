"""The key to an exam: everything that can be asked about a tree, in the order in which the search settles it."""

from collections.abc import Iterator
from functools import lru_cache, partial
from operator import eq
from typing import Literal, NamedTuple

from ..core.chance import is_close
from ..core.text import count
from ..search.record.rows import CHANCE_NODE, EVALUATED, LEAF_KINDS, RULE_NODE
from ..search.record.snapshot import progress_of
from . import explain
from .answers import Number, Trap, Wanted, about, as_tuple, returned, too_rough
from .exercise import Exercise

Part = Literal["edge", "alpha", "beta", "value", "move", "leaves", "chosen for", "pruned for"]
TYPED_BELOW = ("leaves", "chosen for", "pruned for")  # These are answered under the tree, and not on it.
PRUNED, FOLLOWED = "pruned", "followed"
KEYS_KEPT = 1_000  # A class is marked against the same keys: up to 500, under either tie rule.

RIGHT_BY_OTHER_RULE = "Your answer is right if ties {other}. In this exercise they {this}."
RIGHT_SO_FAR_BY_OTHER_RULE = "That would be right if ties {other}. In this exercise they {this}."
NEEDLESS = (
    "It is true that nothing there can change the result. But the search that is asked for opens the window again "
    "below a chance node, and so does not see that. With bounds=(-inf, inf), it would prune here."
)


class Item(NamedTuple):
    """One thing to ask. At a node that the search never enters, the right answer is a blank."""

    part: Part
    vertex: int  # An edge is identified by the vertex below it.
    about: str
    shown: str  # The right answer, as it is written.
    accepts: tuple[Wanted, ...]
    step: int  # The step that decides it.
    why: str
    traps: tuple[Trap, ...] = ()


def tie_remark(exercise: Exercise, template: str) -> str:
    """One of the two sentences above, filled in."""
    if exercise.prune_ties:
        return template.format(other="are not pruned", this="are")
    return template.format(other="are pruned", this="are not")


@lru_cache(maxsize=KEYS_KEPT)
def key_of(exercise: Exercise) -> tuple[Item, ...]:
    """The items. Under either tie rule they are about the same things, in the same order."""
    return (*_items(exercise, 0), *([move_item(exercise)] if exercise.chooses(0) else []), _leaves_item(exercise))


def asked(exercise: Exercise) -> list[Item]:
    """The items that a page or a sheet shows. The leaves are counted only where a depth limit makes that the point."""
    return [item for item in key_of(exercise) if item.part != "leaves" or exercise.depth]


def _leaves_item(exercise: Exercise) -> Item:
    rows, steps = exercise.record.rows, exercise.record.steps
    vertex_of = {here.node: vertex for vertex, here in enumerate(exercise.vertices)}
    scored = [exercise.name(vertex_of[node]) for node, kind in enumerate(rows.kinds) if kind in LEAF_KINDS]
    why = f"The search scores {count(len(scored), 'node')}, by utility or estimate: {', '.join(scored)}."
    return Item(
        "leaves", 0, "the number of nodes scored", str(len(scored)), (Number(len(scored)),), len(steps) - 1, why
    )


def _items(exercise: Exercise, vertex: int) -> Iterator[Item]:
    here = exercise.vertices[vertex]
    if exercise.prunes and here.parent is not None:
        yield _edge(exercise, vertex, here.parent)
    if exercise.windows and exercise.chooses(vertex):
        yield _bound(exercise, vertex, "alpha", "α")
        yield _bound(exercise, vertex, "beta", "β")
    for child in exercise.children_in_order(vertex):
        yield from _items(exercise, child)
    if here.children:
        yield value_item(exercise, vertex)


def _unreached(exercise: Exercise, part: Part, vertex: int, what: str) -> Item:
    above = vertex
    while (node := exercise.vertices[above].node) is None:
        above = exercise.vertices[above].parent or 0
    if exercise.record.rows.kinds[node] == EVALUATED:
        why = f"The search never enters {exercise.name(vertex)}, which lies below the depth limit."
        return Item(part, vertex, what, "", (), exercise.record.steps.closes[node], why)
    why = f"The search never enters {exercise.name(vertex)}. {explain.why_cut(exercise, node)}"
    return Item(part, vertex, what, "", (), explain.cutoff_step(exercise, node), why)


def _edge(exercise: Exercise, vertex: int, above: int) -> Item:
    record, what = exercise.record, exercise.edge_name(vertex)
    node, parent, name = exercise.vertices[vertex].node, exercise.vertices[above].node, exercise.name(above)
    if parent is None:
        return _unreached(exercise, "edge", vertex, what)
    if record.rows.kinds[parent] == EVALUATED:
        why = f"The edge from {exercise.edge_ends(vertex)} is not pruned: the depth limit stops the search at {name}."
        return Item("edge", vertex, what, FOLLOWED, (FOLLOWED,), record.steps.closes[parent], why)
    if node is None:
        why = f"The edge from {exercise.edge_ends(vertex)} should be pruned. {explain.why_cut(exercise, parent)}"
        return Item("edge", vertex, what, PRUNED, (PRUNED,), explain.cutoff_step(exercise, parent), why)
    step = record.steps.opens[node]
    if exercise.kind(above) == RULE_NODE:
        reason = f"{name} follows a rule, which needs every child."
    elif exercise.kind(above) == CHANCE_NODE and not exercise.bounds:
        reason = f"{name} is a chance node, and an average needs every child."
    elif node == parent + 1:
        reason = f"A node that is entered always searches its first child: until then, {name} has no v to test."
    else:
        reason = f"At {name}, {explain.tested(exercise, parent, step, False)}."
    why = f"The edge from {exercise.edge_ends(vertex)} should not be pruned. {reason}"
    return Item(
        "edge",
        vertex,
        what,
        FOLLOWED,
        (FOLLOWED,),
        step,
        why,
        (Trap(PRUNED, NEEDLESS),) * (vertex in exercise.needless),
    )


def _bound(exercise: Exercise, vertex: int, part: Part, letter: str) -> Item:
    record, node, what = (
        exercise.record,
        exercise.vertices[vertex].node,
        f"{letter} on entering {exercise.name(vertex)}",
    )
    if node is None:
        return _unreached(exercise, part, vertex, what)
    first, last = (
        explain.bound_named(progress_of(record.steps, node, step), letter)
        for step in (record.steps.opens[node], record.steps.closes[node])
    )
    trap = Trap(
        about(record, last), f"{letter} becomes {exercise.number(last)} only later. Give the window on entering."
    )
    why = explain.why_handed(exercise, node, letter)
    return Item(
        part, vertex, what, exercise.number(first), (about(record, first),), record.steps.opens[node], why, (trap,)
    )


def value_item(exercise: Exercise, vertex: int) -> Item:
    """What an inner node returns."""
    record, node, name = exercise.record, exercise.vertices[vertex].node, exercise.name(vertex)
    what = f"the value of {name}"
    if node is None:
        return _unreached(exercise, "value", vertex, what)
    if exercise.description.general:
        value = record.rows.values[node]
        accepts, why = as_tuple(record.steps.numbers.value(value)), explain.why_value(exercise, node)
        return Item("value", vertex, what, exercise.number(value), accepts, record.steps.closes[node], why)
    rows, right = record.rows, returned(record, node)
    clamped = max(rows.alphas[node], min(rows.betas[node], right.value)) if exercise.prunes else right.value
    traps = (
        Trap(Number(right.value, right.tolerance, "≤≥"), "The number is right, but not the sign before it."),
        Trap(
            about(record, exercise.true_value(vertex)), f"That is {name}'s true value, which the search never learns."
        ),
        Trap(about(record, clamped, right.signs), "Fail-hard alpha-beta would return that. Here a node returns its v."),
        *too_rough(right),
    )
    shown, why = record.steps.numbers.label(right.value, record.steps.bound(node)), explain.why_value(exercise, node)
    return Item("value", vertex, what, shown, (right,), record.steps.closes[node], why, traps)


def move_item(exercise: Exercise) -> Item:
    """The root's choice, as the child's vertex. Any move that is truly as good as the search's is accepted."""
    record, root, value = exercise.record, exercise.vertices[0], exercise.true_value(0)
    chosen = root.children[root.state.index(exercise.trace.move)]
    ties = partial(is_close, abs_tol=1e-12) if exercise.has_averages else eq
    best = [child for child in root.children if ties(exercise.true_value(child), value)]
    if exercise.description.general:  # The mover's ties are no ties for the others, so the tie rule decides.
        best = [chosen]
    traps = tuple(
        Trap(
            str(child),
            f"{exercise.name(child)} returns {exercise.number(value)} too, but only as a bound: "
            f"it is worth {exercise.number(exercise.true_value(child))}.",
        )
        for child in root.children
        if exercise.prunes
        and child not in best
        and (node := exercise.vertices[child].node)
        and record.rows.values[node] == value
    )
    shown = exercise.move_name(chosen)
    why = (
        f"The best move for {explain.side_of(exercise, 0).player} is {shown}, which is worth {exercise.number(value)}."
    )
    why += " A tie goes to the left." * exercise.description.general
    return Item("move", 0, "the best move", shown, tuple(map(str, best)), record.steps.closes[0], why, traps)
