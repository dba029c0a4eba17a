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
from .answers import Number, Trap, Wanted, as_tuple, number_answer, returned_answer, rounding_traps
from .exercise import Exercise

Part = Literal["edge", "alpha", "beta", "value", "move", "leaves", "chosen for", "pruned for"]
TYPED_BELOW = ("leaves", "chosen for", "pruned for")  # These are answered under the tree, and not on it.
PRUNED, FOLLOWED = "pruned", "followed"
KEYS_KEPT = 1_000  # A class is marked against the same keys: up to 500, under either tie rule.

RIGHT_BY_OTHER_RULE = "Your answer is right if ties {other}. In this exercise they {this}."
RIGHT_SO_FAR_BY_OTHER_RULE = "That would be right if ties {other}. In this exercise they {this}."
PRUNED_ONLY_WITH_BOUNDS = (
    "It is true that nothing there can change the result. But the search that is asked for opens the window again "
    "below a chance node, and so does not see that. With bounds=(-inf, inf), it would prune here."
)


class Item(NamedTuple):
    """One thing to ask. At a node that the search never enters, the right answer is a blank."""

    part: Part
    vertex: int  # An edge is identified by the vertex below it.
    about: str  # What is asked for, in words: "the value of B".
    shown: str  # The right answer, as it is written.
    accepts: tuple[Wanted, ...]
    step: int  # The step that decides it.
    why: str  # The explanation of the right answer.
    traps: tuple[Trap, ...] = ()


def tie_remark(exercise: Exercise, template: str) -> str:
    """RIGHT_BY_OTHER_RULE or RIGHT_SO_FAR_BY_OTHER_RULE, filled in for the exercise's tie rule."""
    if exercise.prune_ties:
        return template.format(other="are not pruned", this="are")
    return template.format(other="are pruned", this="are not")


@lru_cache(maxsize=KEYS_KEPT)
def key_of(exercise: Exercise) -> tuple[Item, ...]:
    """Every item of an exercise. Under either tie rule they are about the same things, in the same order."""
    items = list(_items(exercise, 0))
    if exercise.chooses(0):
        items.append(move_item(exercise))
    return (*items, _leaves_item(exercise))


def asked(exercise: Exercise) -> list[Item]:
    """The items that a page or a sheet shows. The leaves are counted only where a depth limit makes that the point."""
    return [item for item in key_of(exercise) if item.part != "leaves" or exercise.depth]


def _leaves_item(exercise: Exercise) -> Item:
    rows, steps = exercise.record.rows, exercise.record.steps
    vertex_of = {here.node: vertex for vertex, here in enumerate(exercise.vertices)}
    scored = [exercise.name(vertex_of[node]) for node, kind in enumerate(rows.kinds) if kind in LEAF_KINDS]
    why = f"The search scores {count(len(scored), 'node')}, by utility or estimate: {', '.join(scored)}."
    about, total = "the number of nodes scored", len(scored)
    return Item("leaves", 0, about, shown=str(total), accepts=(Number(total),), step=len(steps) - 1, why=why)


def _items(exercise: Exercise, vertex: int) -> Iterator[Item]:
    """The items of a subtree: the edge above it, its window, those of its children, and its value."""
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


def _unreached(exercise: Exercise, part: Part, vertex: int, about: str) -> Item:
    """An item at a vertex that the search never enters, explained by the lowest node above it that it does enter."""
    above = vertex
    while (node := exercise.vertices[above].node) is None:
        above = exercise.vertices[above].parent or 0
    if exercise.record.rows.kinds[node] == EVALUATED:
        step = exercise.record.steps.closes[node]
        why = f"The search never enters {exercise.name(vertex)}, which lies below the depth limit."
    else:
        step = explain.cutoff_step(exercise, node)
        why = f"The search never enters {exercise.name(vertex)}. {explain.why_cut(exercise, node)}"
    return Item(part, vertex, about, shown="", accepts=(), step=step, why=why)


def _edge(exercise: Exercise, vertex: int, above: int) -> Item:
    """Whether the edge from the vertex `above` down to `vertex` is pruned."""
    record, about, name = exercise.record, exercise.edge_name(vertex), exercise.name(above)
    node, parent = exercise.vertices[vertex].node, exercise.vertices[above].node

    def item(answer: str, step: int, verdict: str) -> Item:
        why = f"The edge from {exercise.edge_ends(vertex)} {verdict}"
        return Item("edge", vertex, about, shown=answer, accepts=(answer,), step=step, why=why)

    if parent is None:
        return _unreached(exercise, "edge", vertex, about)
    if record.rows.kinds[parent] == EVALUATED:
        verdict = f"is not pruned: the depth limit stops the search at {name}."
        return item(FOLLOWED, record.steps.closes[parent], verdict)
    if node is None:
        verdict = f"should be pruned. {explain.why_cut(exercise, parent)}"
        return item(PRUNED, explain.cutoff_step(exercise, parent), verdict)
    step = record.steps.opens[node]
    if exercise.kind(above) == RULE_NODE:
        reason = f"{name} follows a rule, which needs every child."
    elif exercise.kind(above) == CHANCE_NODE and not exercise.bounds:
        reason = f"{name} is a chance node, and an average needs every child."
    elif node == parent + 1:
        reason = f"A node that is entered always searches its first child: until then, {name} has no v to test."
    else:
        reason = f"At {name}, {explain.tested(exercise, parent, step, holds=False)}."
    traps = (Trap(PRUNED, PRUNED_ONLY_WITH_BOUNDS),) if vertex in exercise.pruned_only_with_bounds else ()
    return item(FOLLOWED, step, f"should not be pruned. {reason}")._replace(traps=traps)


def _bound(exercise: Exercise, vertex: int, part: Part, letter: str) -> Item:
    """The α or β with which the search enters a vertex."""
    record, node = exercise.record, exercise.vertices[vertex].node
    about = f"{letter} on entering {exercise.name(vertex)}"
    if node is None:
        return _unreached(exercise, part, vertex, about)
    first = explain.bound_named(progress_of(record.steps, node, record.steps.opens[node]), letter)
    last = explain.bound_named(progress_of(record.steps, node, record.steps.closes[node]), letter)
    too_late = f"{letter} becomes {exercise.number(last)} only later. Give the window on entering."
    accepts, traps = (number_answer(record, first),), (Trap(number_answer(record, last), too_late),)
    step, why = record.steps.opens[node], explain.why_window(exercise, node, letter)
    return Item(part, vertex, about, shown=exercise.number(first), accepts=accepts, step=step, why=why, traps=traps)


def value_item(exercise: Exercise, vertex: int) -> Item:
    """What an inner node returns."""
    record, node, name = exercise.record, exercise.vertices[vertex].node, exercise.name(vertex)
    about = f"the value of {name}"
    if node is None:
        return _unreached(exercise, "value", vertex, about)
    rows, value = record.rows, record.rows.values[node]
    item = partial(Item, "value", vertex, about, step=record.steps.closes[node], why=explain.why_value(exercise, node))
    if exercise.description.general:
        return item(shown=exercise.number(value), accepts=as_tuple(record.steps.numbers.value(value)))
    right = returned_answer(record, node)
    clamped = max(rows.alphas[node], min(rows.betas[node], value)) if exercise.prunes else value
    true_value = number_answer(record, exercise.true_value(vertex))
    fail_hard = number_answer(record, clamped, right.signs)
    traps = (
        Trap(right._replace(signs="≤≥"), "The number is right, but not the sign before it."),
        Trap(true_value, f"That is {name}'s true value, which the search never learns."),
        Trap(fail_hard, "Fail-hard alpha-beta would return that. Here a node returns its v."),
        *rounding_traps(right),
    )
    return item(shown=record.steps.numbers.label(value, record.steps.bound(node)), accepts=(right,), traps=traps)


def move_item(exercise: Exercise) -> Item:
    """The root's choice, as the child's vertex. Any move that is truly as good as the search's is accepted."""
    record, root, value = exercise.record, exercise.vertices[0], exercise.true_value(0)
    chosen = root.children[root.state.index(exercise.trace.move)]
    shown, player = exercise.move_name(chosen), explain.side_of(exercise, 0).player
    why = f"The best move for {player} is {shown}, which is worth {exercise.number(value)}."
    if exercise.description.general:  # The mover's ties are no ties for the others, so the tie rule decides.
        best = [chosen]
        why += " A tie goes to the left."
    else:
        ties = partial(is_close, abs_tol=1e-12) if exercise.has_averages else eq
        best = [child for child in root.children if ties(exercise.true_value(child), value)]
    traps = []
    for child in root.children:
        node = exercise.vertices[child].node
        if exercise.prunes and child not in best and node is not None and record.rows.values[node] == value:
            remark = (
                f"{exercise.name(child)} returns {exercise.number(value)} too, but only as a bound: "
                f"it is worth {exercise.number(exercise.true_value(child))}."
            )
            traps.append(Trap(str(child), remark))
    accepts = tuple(map(str, best))
    return Item("move", 0, "the best move", shown, accepts, step=record.steps.closes[0], why=why, traps=tuple(traps))
