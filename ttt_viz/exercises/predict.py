"""The questions of predict mode: one before each decision of the search."""

from collections.abc import Iterator
from math import isnan
from typing import NamedTuple

from ..search.record.codes import IMPROVE, NARROW_ALPHA, NARROW_BETA, event_of
from ..search.record.rows import CHANCE_NODE, RULE_NODE
from ..search.record.snapshot import progress_of
from . import explain
from .answers import Trap, Wanted, about, as_tuple, so_far
from .exercise import Exercise
from .key import NEEDLESS, RIGHT_SO_FAR_BY_OTHER_RULE, move_item, tie_remark, value_item

YES, NO = "Cutoff", "No cutoff"
YES_OR_NO = (YES, YES), (NO, NO)


class Question(NamedTuple):
    """It is asked while step `step` shows. The answer is seen at step `then`."""

    step: int
    then: int
    prompt: str
    hint: str
    shown: str
    accepts: tuple[Wanted, ...]
    why: str
    traps: tuple[Trap, ...] = ()
    choices: tuple[tuple[str, str], ...] = ()  # Each answer and its label. With none, the answer is typed.


def questions_of(exercise: Exercise, vertex: int = 0) -> Iterator[Question]:
    """The questions about one subtree, in order."""
    here = exercise.vertices[vertex]
    if here.node is None or not here.children:
        return
    for child in (children := exercise.children_in_order(vertex)):
        if (node := exercise.vertices[child].node) is None:
            return
        yield from questions_of(exercise, child)
        step = exercise.record.steps.closes[node]
        source = exercise.vertices[child].state.name or "a leaf"
        news = f"{exercise.name(vertex)} gets {exercise.number(exercise.record.rows.values[node])} from {source}."
        if child == children[-1]:
            yield _finishing(exercise, vertex, step, news)
        elif exercise.chooses(vertex):
            needless = children[children.index(child) + 1] in exercise.needless and vertex not in exercise.needless
            yield from (
                _pruning(exercise, here.node, step, news, needless)
                if exercise.prunes
                else _keeping(exercise, here.node, step, news)
            )
        elif exercise.bounds and exercise.kind(vertex) == CHANCE_NODE:
            yield _averaging(exercise, here.node, step + 1, news)


def _then(exercise: Exercise, step: int, *events: int) -> int:
    """The next step if it is one of these events, and otherwise this one."""
    return step + (event_of(exercise.record.steps.codes[step + 1]) in events)


def _keeping(exercise: Exercise, node: int, step: int, news: str) -> Iterator[Question]:
    """Minimax's only decision: whether the child beats the best so far."""
    record, side, then = exercise.record, explain.side_of(exercise, node), _then(exercise, step, IMPROVE)
    before, after = progress_of(record.steps, node, step), progress_of(record.steps, node, then)
    if not isnan(before.v):
        got = exercise.number(record.rows.values[before.child or 0])
        hint = f"{side.player} keeps the {side.best} value that it has seen, and had v = {exercise.number(before.v)}."
        why = f"v = {side.pick}({exercise.number(before.v)}, {got}) = {exercise.number(after.v)}."
        accepts: tuple[Wanted, ...] = ()
        if exercise.description.general:
            hint = f"{side.player} looks only at its own number, and had v = {exercise.number(before.v)}."
            why = f"{got} gives {side.player} {'more' if then > step else 'no more'} than {exercise.number(before.v)}."
            accepts = as_tuple(record.steps.numbers.value(after.v))
        accepts = accepts or (so_far(record, node, after.v),)
        yield Question(step, then, f"{news} What is v now?", hint, exercise.number(after.v), accepts, why)


def _averaging(exercise: Exercise, node: int, step: int, news: str) -> Question:
    """With bounds: whether a chance node's interval has left its window."""
    name = exercise.record.appearance.info(node).name
    cuts = node in exercise.record.steps.causes and explain.cutoff_step(exercise, node) == step + 1
    why = explain.why_cut(exercise, node) if cuts else f"At {name}, {explain.tested(exercise, node, step, False)}."
    hint, answer = f"{name} stops once its average cannot lie between α and β.", YES if cuts else NO
    return Question(step, step + cuts, f"{news} Is there a cutoff?", hint, answer, (answer,), why, (), YES_OR_NO)


def _pruning(exercise: Exercise, node: int, returned: int, news: str, needless: bool) -> Iterator[Question]:
    """Ask whether there is a cutoff, and if there is none and v has improved, what α or β becomes."""
    record, side, step = exercise.record, explain.side_of(exercise, node), _then(exercise, returned, IMPROVE)
    now, name = progress_of(record.steps, node, step), record.appearance.info(node).name
    cuts = node in record.steps.causes and explain.cutoff_step(exercise, node) == step + 1
    why = explain.why_cut(exercise, node) if cuts else f"At {name}, {explain.tested(exercise, node, step, False)}."
    hint = f"{name} is a {side.player} node, so it stops if {explain.cutoff_test(exercise, side)}."
    tie = Trap(NO if cuts else YES, tie_remark(exercise, RIGHT_SO_FAR_BY_OTHER_RULE))
    traps = (tie,) * (now.v == explain.bound_named(now, side.limit)) + (Trap(YES, NEEDLESS),) * needless
    prompt, answer = f"{news} Now v = {exercise.number(now.v)}. Is there a cutoff?", YES if cuts else NO
    yield Question(step, step + cuts, prompt, hint, answer, (answer,), why, traps, YES_OR_NO)
    if not cuts and step > returned:
        then, before = _then(exercise, step, NARROW_ALPHA, NARROW_BETA), explain.bound_named(now, side.own)
        after = explain.bound_named(progress_of(record.steps, node, then), side.own)
        prompt = f"{name} goes on, with v = {exercise.number(now.v)}. What does {side.own} become?"
        hint = f"{side.own} is the best that {side.player} has anywhere on this path: {side.pick}({side.own}, v)."
        why = (
            f"{side.own} = {side.pick}({exercise.number(before)}, {exercise.number(now.v)}) = {exercise.number(after)}."
        )
        yield Question(step, then, prompt, hint, exercise.number(after), (about(record, after),), why)


def _finishing(exercise: Exercise, vertex: int, step: int, news: str) -> Question:
    """After the last child: the value, or at the root the move."""
    name, node = exercise.name(vertex), exercise.vertices[vertex].node or 0
    side = explain.side_of(exercise, node)
    hint = f"{side.player} takes the {side.best} of the values that its children returned."
    if exercise.description.general:
        hint = f"{side.player} takes the tuple in which its own number is largest."
    if exercise.kind(vertex) == RULE_NODE:
        hint = "Apply the rule beside the node to the values of its children."
    elif not exercise.chooses(vertex):
        hint = "Multiply each child's value by its probability, and add them up."
    elif vertex == 0 and len(children := exercise.vertices[0].children) > 1:
        move, choices = move_item(exercise), tuple((str(child), exercise.move_name(child)) for child in children)
        prompt = f"{news} Which move does {side.player} choose?"
        return Question(step, move.step, prompt, hint, move.shown, move.accepts, move.why, move.traps, choices)
    item = value_item(exercise, vertex)
    prompt = f"{news} That was the last child. What does {name} return?"
    return Question(step, item.step, prompt, hint, item.shown, item.accepts, item.why, item.traps)
