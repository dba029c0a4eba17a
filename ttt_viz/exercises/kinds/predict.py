"""Predict mode: the replay stops before each decision that is in doubt, and asks.

Each prompt starts with the *news*, a sentence that says what value the node has just got from a child.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import isfinite, isnan
from typing import Any, NamedTuple

from ...core.errors import InputError, Option
from ...search.record.codes import IMPROVE, NARROW_ALPHA, NARROW_BETA, event_of
from ...search.record.rows import CHANCE_NODE, RULE_NODE
from ...search.record.signs import value_to_parent
from ...search.record.snapshot import progress_of
from ...view.draw.scene import Scene
from ..marking.accepted import Wanted
from ..marking.follow_through import NUMBER
from ..marking.spelling import Syntax
from ..question import CHOICE, Answer, Field, Key, Task, Trap
from ..worked_tree import WorkedTree
from . import explain
from .search import SearchQuestion
from .search_fields import move_answer, move_choices, number_answer, tuple_answer, value_answer, value_syntax

YES, NO = "Cutoff", "No cutoff"
YES_OR_NO = (YES, YES), (NO, NO)
NEGAMAX = "In negamax both players maximise"
FAIL_HARD = "If v lies outside its window, a node returns α or β, whichever is nearer."
PREDICT = Task("predict", 100, "", "", "")


class _Stop(NamedTuple):
    """One decision. It is asked about while the replay shows `step`, and its answer is seen at the answer's step."""

    step: int
    prompt: str
    hint: str
    syntax: Syntax
    answer: Answer
    choices: tuple[tuple[str, str], ...] = ()
    is_in_doubt: bool = True


@dataclass(frozen=True, eq=False)
class PredictQuestion(SearchQuestion):
    """Predict a search, one decision at a time. On paper, it is the question on the whole search."""

    mode = "predict"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.ask is not None:
            raise InputError("predict mode asks at each decision.", Option("ask", "omit"), Option("mode", value="exam"))

    @cached_property
    def stops(self) -> dict[int, _Stop]:
        """The decisions that are in doubt, by their numbers among all. Answers are kept under those numbers."""
        return {number: stop for number, stop in enumerate(_stops(self.worked, 0)) if stop.is_in_doubt}

    @cached_property
    def key(self) -> Key:
        stops = self.stops.items()
        return Key(
            tuple(
                Field("answer", n, (), stop.prompt, PREDICT, stop.syntax, stop.answer, stop.choices)
                for n, stop in stops
            )
        )

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        return self.key.fields

    @property
    def tasks(self) -> list[Task]:
        return [PREDICT]

    def picture(self) -> dict[str, Any]:
        """The replay is the picture, so this only says where it stops for each field."""
        return {"stops": [{"step": stop.step, "hint": stop.hint} for stop in self.stops.values()]}

    def scene(self, solved: bool, height: float = 0) -> Scene:
        return self.on_paper().scene(solved, height)

    def on_paper(self) -> SearchQuestion:
        return SearchQuestion(self.worked, windows=self.windows, text=self.text, style=self.style)


def _stops(worked: WorkedTree, vertex: int) -> Iterator[_Stop]:
    """The decisions in one subtree, in order."""
    record, node, children = worked.record, worked.nodes[vertex] or 0, worked.children_in_order(vertex)
    for index, child in enumerate(children):
        below = worked.nodes[child]
        if below is None:  # It is pruned or past the depth limit, and so are the rest.
            return
        yield from _stops(worked, child)
        step, source = record.steps.closes[below], worked.vertices[child].state.name or "a leaf"
        news = f"{worked.name(vertex)} gets {worked.number(record.rows.values[below])} from {source}"
        if (node in record.rows.negated) != (below in record.rows.negated):
            news += f", which for it is {worked.number(value_to_parent(record.rows, below, node))}"
        if child == children[-1]:
            yield _finishing(worked, vertex, step, f"{news}.")
        elif worked.chooses(vertex) and worked.prunes:
            skippable = worked.pruned_only_with_bounds
            cuts_with_bounds = children[index + 1] in skippable and vertex not in skippable
            yield from _pruning(worked, node, step, f"{news}.", cuts_with_bounds)
        elif worked.chooses(vertex):
            yield from _keeping(worked, node, step, f"{news}.")
        elif worked.bounds and worked.kind(vertex) == CHANCE_NODE:
            hint = f"{worked.name(vertex)} stops once its average cannot lie between α and β."
            is_open = (record.rows.alphas[node], record.rows.betas[node]) == worked.options.range
            yield _cutoff(worked, node, step + 1, f"{news}.", hint, could_cut=not is_open)


def _then(worked: WorkedTree, step: int, *events: int) -> int:
    """The next step if it is one of these events, and otherwise this one."""
    return step + (event_of(worked.record.steps.codes[step + 1]) in events)


def _keeping(worked: WorkedTree, node: int, step: int, news: str) -> Iterator[_Stop]:
    """Minimax's only decision: whether the child beats the best so far. There is none to make after the first child."""
    record, side, then = worked.record, explain.side_of(worked, node), _then(worked, step, IMPROVE)
    before, after = progress_of(record.steps, node, step), progress_of(record.steps, node, then)
    if isnan(before.v):
        return
    had, has = worked.number(before.v), worked.number(after.v)
    got = worked.number(record.rows.values[before.child or 0])
    wanted: Wanted
    if worked.description.general:
        hint = f"{side.player} looks only at its own number, and had v = {had}."
        why = f"{got} gives {side.player} {'more' if then > step else 'no more'} than {had}."
        wanted = tuple_answer(record, after.v)
    else:
        hint = f"{side.player} keeps the {side.best} value that it has seen, and had v = {had}."
        why = f"v = {side.pick}({had}, {got}) = {has}."
        wanted = number_answer(record, after.v, "≥" if record.rows.maximises(node) else "≤")  # As pictures show it.
    yield _Stop(step, f"{news} What is v now?", hint, value_syntax(worked), Answer(has, (wanted,), why, then))


def _cutoff(worked: WorkedTree, node: int, step: int, news: str, hint: str, could_cut: bool) -> _Stop:
    """Whether the step after this one is a cutoff at the node. It is in doubt only if the node `could_cut`, or does."""
    if node in worked.record.steps.causes and explain.cutoff_step(worked, node) == step + 1:
        answer = Answer(YES, (YES,), explain.why_cut(worked, node), step + 1)
    else:
        name = worked.record.appearance.info(node).name
        answer = Answer(NO, (NO,), f"At {name}, {explain.tested(worked, node, step, holds=False)}.", step)
    return _Stop(step, f"{news} Is there a cutoff?", hint, CHOICE, answer, YES_OR_NO, could_cut or answer.shown == YES)


def _pruning(worked: WorkedTree, node: int, returned: int, news: str, cuts_with_bounds: bool) -> Iterator[_Stop]:
    """Ask whether there is a cutoff, and if there is none and v has improved, what α or β becomes.

    A search that fails hard is also asked what it returns after a cutoff, since that need not be v.
    `returned` is the step at which the child returns. `cuts_with_bounds` says that a search that pruned under chance
    would cut off here.
    """
    record, side, step = worked.record, explain.side_of(worked, node), _then(worked, returned, IMPROVE)
    now, name = progress_of(record.steps, node, step), record.appearance.info(node).name
    v, limit, has_improved = worked.number(now.v), explain.bound_named(now, side.limit), step > returned
    reason = NEGAMAX if worked.description.mover_signs else f"{name} is a {side.player} node"
    hint = f"{reason}, so {name} stops if {worked.cutoff_test(side.maximises)}."
    # Against an infinite limit no v can cut off, and one that has not changed was tested before.
    stop = _cutoff(worked, node, step, f"{news} Now v = {v}.", hint, could_cut=isfinite(limit) and has_improved)
    cuts, traps = stop.answer.shown == YES, []
    if now.v == limit:
        traps.append(Trap(NO if cuts else YES, explain.tie_remark(worked, explain.RIGHT_SO_FAR_BY_OTHER_RULE)))
    if cuts_with_bounds:
        traps.append(Trap(YES, explain.PRUNED_ONLY_WITH_BOUNDS))
    yield stop._replace(answer=stop.answer._replace(traps=tuple(traps)))
    if cuts and worked.description.fail_hard:
        answer = value_answer(worked, worked.nodes.index(node))
        yield _Stop(step + 1, f"{name} cuts off, with v = {v}. What does it return?", FAIL_HARD, NUMBER, answer)
    if not cuts and has_improved:
        then = _then(worked, step, NARROW_ALPHA, NARROW_BETA)
        before = explain.bound_named(now, side.own)
        after = explain.bound_named(progress_of(record.steps, node, then), side.own)
        lead = f"{name} goes on, with v = {v}." if stop.is_in_doubt else f"{news} Now v = {v}."
        hint = f"{side.own} is the best that {side.player} has anywhere on this path: {side.pick}({side.own}, v)."
        why = f"{side.own} = {side.pick}({worked.number(before)}, {v}) = {worked.number(after)}."
        answer = Answer(worked.number(after), (number_answer(record, after),), why, then)
        yield _Stop(step, f"{lead} What does {side.own} become?", hint, NUMBER, answer)


def _finishing(worked: WorkedTree, vertex: int, step: int, news: str) -> _Stop:
    """The decision after a node's last child: its value, or at the root the move."""
    name, side = worked.name(vertex), explain.side_of(worked, worked.nodes[vertex] or 0)
    has_choice = len(worked.vertices[vertex].children) > 1
    hint = f"{side.player} takes the {side.best} of the values that it has got."
    if worked.description.mover_signs:
        hint = f"{NEGAMAX}, so {name} takes the largest of its children's values, each turned to its own sign."
    if worked.description.fail_hard and vertex:
        hint += f" {FAIL_HARD}"
    if worked.description.general:
        hint = f"{side.player} takes the tuple in which its own number is largest."
    if worked.kind(vertex) == RULE_NODE:
        hint = "Apply the rule beside the node to the values of its children."
    elif not worked.chooses(vertex):
        hint = "Multiply each child's value by its probability, and add them up."
    elif vertex == 0 and has_choice:
        prompt = f"{news} Which move does {side.player} choose?"
        return _Stop(step, prompt, hint, CHOICE, move_answer(worked), move_choices(worked))
    prompt = f"{news} That was the last child to search. What does {name} return?"
    is_in_doubt = has_choice or vertex == 0 or worked.description.fail_hard or worked.kind(vertex) == RULE_NODE
    return _Stop(step, prompt, hint, value_syntax(worked), value_answer(worked, vertex), is_in_doubt=is_in_doubt)
