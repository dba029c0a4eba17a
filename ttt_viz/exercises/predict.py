"""The questions of predict mode: one before each decision of the search.

Each prompt starts with the `news`, a sentence that says what value the node has just got from a child.
"""

from collections.abc import Iterator
from math import isnan
from typing import NamedTuple

from ..search.record.codes import IMPROVE, NARROW_ALPHA, NARROW_BETA, event_of
from ..search.record.rows import CHANCE_NODE, RULE_NODE
from ..search.record.snapshot import progress_of
from . import explain
from .answers import Trap, Wanted, as_tuple, number_answer, running_answer
from .exercise import Exercise
from .key import PRUNED_ONLY_WITH_BOUNDS, RIGHT_SO_FAR_BY_OTHER_RULE, move_item, tie_remark, value_item

YES, NO = "Cutoff", "No cutoff"
YES_OR_NO = (YES, YES), (NO, NO)


class Question(NamedTuple):
    """One question. It is asked while the replay shows `step`, and its answer is seen at the step `then`."""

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
    children = exercise.children_in_order(vertex)
    for index, child in enumerate(children):
        node = exercise.vertices[child].node
        if node is None:  # It is pruned, and so are the rest.
            return
        yield from questions_of(exercise, child)
        step = exercise.record.steps.closes[node]
        source = exercise.vertices[child].state.name or "a leaf"
        news = f"{exercise.name(vertex)} gets {exercise.number(exercise.record.rows.values[node])} from {source}."
        if child == children[-1]:
            yield _finishing(exercise, vertex, step, news)
        elif exercise.chooses(vertex) and exercise.prunes:
            skippable = exercise.pruned_only_with_bounds
            cuts_with_bounds = children[index + 1] in skippable and vertex not in skippable
            yield from _pruning(exercise, here.node, step, news, cuts_with_bounds)
        elif exercise.chooses(vertex):
            yield from _keeping(exercise, here.node, step, news)
        elif exercise.bounds and exercise.kind(vertex) == CHANCE_NODE:
            hint = f"{exercise.name(vertex)} stops once its average cannot lie between α and β."
            yield _cutoff_question(exercise, here.node, step + 1, news, hint)


def _then(exercise: Exercise, step: int, *events: int) -> int:
    """The next step if it is one of these events, and otherwise this one."""
    return step + (event_of(exercise.record.steps.codes[step + 1]) in events)


def _keeping(exercise: Exercise, node: int, step: int, news: str) -> Iterator[Question]:
    """Minimax's only decision: whether the child beats the best so far. There is none to make after the first child."""
    record, side, then = exercise.record, explain.side_of(exercise, node), _then(exercise, step, IMPROVE)
    before, after = progress_of(record.steps, node, step), progress_of(record.steps, node, then)
    if isnan(before.v):
        return
    had, has = exercise.number(before.v), exercise.number(after.v)
    got = exercise.number(record.rows.values[before.child or 0])
    accepts: tuple[Wanted, ...]
    if exercise.description.general:
        hint = f"{side.player} looks only at its own number, and had v = {had}."
        why = f"{got} gives {side.player} {'more' if then > step else 'no more'} than {had}."
        accepts = as_tuple(record.steps.numbers.value(after.v))
    else:
        hint = f"{side.player} keeps the {side.best} value that it has seen, and had v = {had}."
        why = f"v = {side.pick}({had}, {got}) = {has}."
        accepts = (running_answer(record, node, after.v),)
    yield Question(step, then, f"{news} What is v now?", hint, has, accepts, why)


def _cutoff_question(exercise: Exercise, node: int, step: int, news: str, hint: str) -> Question:
    """Whether the step after this one is a cutoff at the node."""
    if node in exercise.record.steps.causes and explain.cutoff_step(exercise, node) == step + 1:
        answer, then, why = YES, step + 1, explain.why_cut(exercise, node)
    else:
        name = exercise.record.appearance.info(node).name
        answer, then, why = NO, step, f"At {name}, {explain.tested(exercise, node, step, holds=False)}."
    return Question(step, then, f"{news} Is there a cutoff?", hint, answer, (answer,), why, choices=YES_OR_NO)


def _pruning(exercise: Exercise, node: int, returned: int, news: str, cuts_with_bounds: bool) -> Iterator[Question]:
    """Ask whether there is a cutoff, and if there is none and v has improved, what α or β becomes.

    `returned` is the step at which the child returns. `cuts_with_bounds` says that a search that pruned under chance
    would cut off here.
    """
    record, side, step = exercise.record, explain.side_of(exercise, node), _then(exercise, returned, IMPROVE)
    now, name = progress_of(record.steps, node, step), record.appearance.info(node).name
    v = exercise.number(now.v)
    hint = f"{name} is a {side.player} node, so it stops if {explain.cutoff_test(exercise, side)}."
    question = _cutoff_question(exercise, node, step, f"{news} Now v = {v}.", hint)
    cuts = question.shown == YES
    traps = []
    if now.v == explain.bound_named(now, side.limit):
        traps.append(Trap(NO if cuts else YES, tie_remark(exercise, RIGHT_SO_FAR_BY_OTHER_RULE)))
    if cuts_with_bounds:
        traps.append(Trap(YES, PRUNED_ONLY_WITH_BOUNDS))
    yield question._replace(traps=tuple(traps))
    if not cuts and step > returned:
        then = _then(exercise, step, NARROW_ALPHA, NARROW_BETA)
        before = explain.bound_named(now, side.own)
        after = explain.bound_named(progress_of(record.steps, node, then), side.own)
        prompt = f"{name} goes on, with v = {v}. What does {side.own} become?"
        hint = f"{side.own} is the best that {side.player} has anywhere on this path: {side.pick}({side.own}, v)."
        why = f"{side.own} = {side.pick}({exercise.number(before)}, {v}) = {exercise.number(after)}."
        yield Question(step, then, prompt, hint, exercise.number(after), (number_answer(record, after),), why)


def _finishing(exercise: Exercise, vertex: int, step: int, news: str) -> Question:
    """The question after a node's last child: its value, or at the root the move."""
    name, node = exercise.name(vertex), exercise.vertices[vertex].node or 0
    side, children = explain.side_of(exercise, node), exercise.vertices[vertex].children
    hint = f"{side.player} takes the {side.best} of the values that its children returned."
    if exercise.description.general:
        hint = f"{side.player} takes the tuple in which its own number is largest."
    if exercise.kind(vertex) == RULE_NODE:
        hint = "Apply the rule beside the node to the values of its children."
    elif not exercise.chooses(vertex):
        hint = "Multiply each child's value by its probability, and add them up."
    elif vertex == 0 and len(children) > 1:
        move, choices = move_item(exercise), tuple((str(child), exercise.move_name(child)) for child in children)
        prompt = f"{news} Which move does {side.player} choose?"
        return Question(step, move.step, prompt, hint, move.shown, move.accepts, move.why, move.traps, choices)
    item = value_item(exercise, vertex)
    prompt = f"{news} That was the last child. What does {name} return?"
    return Question(step, item.step, prompt, hint, item.shown, item.accepts, item.why, item.traps)
