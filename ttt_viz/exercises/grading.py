"""Mark a student's answers against the key. js/marking.ts does the same, and a test checks that they agree."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ..algorithms import DEFAULT, MCTS
from ..core.game import Bounds
from ..core.text import count
from .answers import Form, Within, matches, read_number, read_range, shape_and_numbers
from .counted_trees import read_counted
from .exercise import Exercise, exercises_for
from .inputs import options_of_mcts
from .key import (
    PRUNED,
    RIGHT_BY_OTHER_RULE,
    RIGHT_SO_FAR_BY_OTHER_RULE,
    TYPED_BELOW,
    Item,
    key_of,
    tie_remark,
)
from .marks import UNANSWERED, Grade, Mark
from .mcts import MCTSExercise
from .sheet import Sheet, sheet_of
from .unknown_key import unknown_key

UNREADABLE = "“{given}” is not a number. Write one like 3, ≤3, 25/3 or −∞."
NO_TUPLE = "“{given}” is not a tuple. Write a number for each player, with commas between."
NO_RANGE = "“{given}” is not a range. Write one like x ≤ 3, 2 < x ≤ 5, all or none."


class _NotAsked:
    def __repr__(self) -> str:
        return "not asked"


NOT_ASKED: Any = _NotAsked()


def grade(
    tree: Any,
    *,
    value: Any = NOT_ASKED,
    values: Mapping[Any, Any] | None = NOT_ASKED,
    pruned: Iterable[Any] | None = NOT_ASKED,
    move: Any = NOT_ASKED,
    windows: Mapping[Any, tuple[Any, Any]] | None = NOT_ASKED,
    leaves: Any = NOT_ASKED,
    selected: Any = NOT_ASKED,
    counts: Mapping[Any, Any] | None = NOT_ASKED,
    algorithm: str = DEFAULT,
    prune_ties: bool = True,
    bounds: Bounds | None = None,
    depth: int | None = None,
    exploration: float | None = None,
    winner: Any = None,
) -> Grade:
    """Mark answers as `practice` does. A part that is left out is not asked; one that is None is unanswered.

    tree     the tree, in any form that `Tree` reads
    value    the root's value
    values   {node: 3 or "≤3"} for the inner nodes; a node is its path or its name (A, B, C, ... row by row)
    pruned   the nodes below the pruned edges
    move     the root's move, or the name of the child that it leads to
    windows  {node: (α, β)} on entering each MAX and MIN node
    leaves   how many nodes are scored

    `algorithm`, `prune_ties`, `bounds` and `depth` say which search is asked about, as in `practice`.

    With algorithm="deepen", the answers are for the last round; or give any of them as {depth: answer}, or `value`,
    `move` and `leaves` as lists. Of a tree with unknowns, `pruned` lists the leaves that some values would prune, and
    for one unknown, `pruned` and `move` may be {node: "x ≤ 3"}.

    With algorithm="mcts", the tree is one of wins and visits. `selected` is the leaf that selection reaches, and
    `counts` is {node: "28/36"} after a rollout that `winner` wins. The node that is added is called "new".
    `exploration` is the C of UCB1.

    >>> grade([[10, 8], [4, 50]], values={"A": 8, "B": 8, "C": "<=4"}, pruned=[(1, 1)], move=0)
    <5 of 5 right>
    """
    parts = {"values": values, "value": value, "pruned": pruned, "move": move, "windows": windows, "leaves": leaves}
    answers = {part: answer for part, answer in parts.items() if answer is not NOT_ASKED}
    of_mcts = {part: answer for part, answer in (("selected", selected), ("counts", counts)) if answer is not NOT_ASKED}
    others = dict.fromkeys(answers, True) | {"prune_ties": not prune_ties, "bounds": bounds, "depth": depth}
    options = options_of_mcts(algorithm, others, exploration=exploration, winner=winner, **dict.fromkeys(of_mcts, True))
    if algorithm == MCTS:
        if not of_mcts:
            raise ValueError("there is nothing to grade. Pass selected= or counts=.")
        asked = {name: given for name, given in options.items() if name not in of_mcts}
        return MCTSExercise(read_counted(tree), **asked).grade(of_mcts)
    if not answers:
        raise ValueError("there is nothing to grade. Pass value=, values=, pruned=, move=, windows= or leaves=.")
    rounds = exercises_for(
        tree, algorithm, prune_ties=prune_ties, windows="windows" in answers, bounds=bounds, depth=depth
    )
    if rounds[0].first_line is None:
        return _mark_answers(rounds[0], answers)
    return _mark_rounds(rounds, answers)


def _mark_rounds(rounds: list[Exercise], answers: Mapping[str, Any]) -> Grade:
    """Mark each round of deepening, and join the grades. The first mistake is that of the earliest round."""
    by_round = {part: _by_round(part, answer, len(rounds)) for part, answer in answers.items()}
    marks: list[Mark] = []
    failed: list[Grade] = []
    for depth, exercise in enumerate(rounds, 1):
        result = _mark_answers(exercise, {part: given[depth] for part, given in by_round.items() if depth in given})
        marks += (mark._replace(about=f"{mark.about} at depth {depth}") for mark in result.marks)
        if not result:
            failed.append(replace(result, mistake=f"At depth {depth}: {result.mistake}"))
    if not failed:
        return Grade(tuple(marks))
    return replace(failed[0], marks=tuple(marks), other_tie_rule=all(each.other_tie_rule for each in failed))


def _mark_answers(exercise: Exercise, answers: Mapping[str, Any]) -> Grade:
    """Mark the arguments of `grade`. Where nothing is pruned, to say so is right, and to leave it blank is not."""
    sheet = sheet_of(exercise, answers)
    result = mark_sheet(exercise, sheet)
    if not answers:  # A round of deepening that is not asked about.
        return result
    about = "what is pruned" if "pruned" in answers else f"{next(iter(answers))}="
    is_blank = not sheet or answers.get("pruned", ()) is None or answers.get("pruned") is ...
    if is_blank and not any(mark.part == "edge" for mark in result.marks):
        blank = Mark("edge", (), about, right=False, given="", expected="nothing")
        return replace(result, marks=(*result.marks, blank), mistake=result.mistake or UNANSWERED.format(about=about))
    if not result.marks:
        return Grade((Mark("edge", (), about, right=True, given="nothing", expected="nothing"),))
    return result


def _by_round(part: str, answer: Any, rounds: int) -> Mapping[int, Any]:
    """One argument of `grade` as {depth: answer}. An answer that names no round is for the last."""
    if isinstance(answer, list) and part in ("value", "move", "leaves"):
        if len(answer) != rounds:
            raise ValueError(f"{part} has {count(len(answer), 'answer')}, for {count(rounds, 'round')} of deepening.")
        return dict(enumerate(answer, 1))
    if not (isinstance(answer, Mapping) and answer and all(type(key) is int for key in answer)):
        return {rounds: answer}
    if stray := answer.keys() - range(1, rounds + 1):
        raise ValueError(f"{part} has an answer for depth {min(stray)}, but the rounds are 1 to {rounds}.")
    return answer


class _Marked(NamedTuple):
    order: int  # The item's place in the key.
    item: Item
    given: str
    right: bool


def mark_sheet(exercise: Exercise, sheet: Sheet) -> Grade:
    """Mark what a student wrote, and explain the first mistake."""
    marked = _marked(exercise, sheet)
    marks = tuple(_public_mark(exercise, each) for each in marked)
    first = _first_mistake(marked)
    if first is None:
        return Grade(marks)
    sentences = [_remark(first.item, first.given), first.item.why]
    other = exercise.under_other_tie_rule
    first_by_other_rule = _first_mistake(_marked(other, sheet)) if other else first
    if first_by_other_rule is None:
        sentences.insert(0, tie_remark(exercise, RIGHT_BY_OTHER_RULE))
    elif _rank(first_by_other_rule) > _rank(first):
        sentences.insert(0, tie_remark(exercise, RIGHT_SO_FAR_BY_OTHER_RULE))
    return Grade(
        marks,
        mistake=" ".join(filter(None, sentences)),
        step=None if exercise.has_unknowns else first.item.step,
        other_tie_rule=first_by_other_rule is None,
    )


def _marked(exercise: Exercise, sheet: Sheet) -> list[_Marked]:
    """The answers that count. An edge that is rightly left unpruned earns no mark, or a blank sheet would pass."""
    covered: list[bool] = []  # For each vertex, whether the student has pruned an edge somewhere above it.
    for vertex, here in enumerate(exercise.vertices):
        covered.append(here.parent is not None and (covered[here.parent] or sheet.get(("edge", vertex)) == PRUNED))
    key = unknown_key(exercise) if exercise.has_unknowns else key_of(exercise)
    marked = []
    for order, item in enumerate(key):
        given = sheet.get((item.part, item.vertex))
        if given is None:  # It is not asked.
            continue
        if item.part == "edge":
            reached = item.accepts and not covered[exercise.vertices[item.vertex].parent or 0]
            counts = reached and PRUNED in (given, item.shown)
        else:
            given = "" if covered[item.vertex] and item.part not in TYPED_BELOW else given
            counts = bool(item.accepts or given)
        if counts:
            marked.append(_Marked(order, item, given, any(matches(given, wanted) for wanted in item.accepts)))
    return marked


def _rank(mark: _Marked) -> tuple[bool, int]:
    """The key that orders mistakes. A wrong answer says more than a blank does, so blanks come last."""
    return not mark.given, mark.order


def _first_mistake(marked: list[_Marked]) -> _Marked | None:
    return min((mark for mark in marked if not mark.right), key=_rank, default=None)


def _remark(item: Item, given: str) -> str:
    """What to say about a wrong answer, before the right one is explained. It may be ""."""
    if not given:
        return UNANSWERED.format(about=item.about)
    if hint := format_hint(item, given):
        return hint.format(given=given)
    return next((remark for wanted, remark in item.traps if matches(given, wanted)), "")


def format_hint(item: Item, given: str) -> str:
    """If the text is not the kind of answer that is asked for, a template that says how to write one; else ""."""
    shape, numbers = shape_and_numbers(given)
    match item.accepts:
        case [Within(name=name), *_]:
            return NO_RANGE if read_range(given, name) is None else ""
        case [Form(), *_]:
            shapes = [form.shape for form in item.accepts if isinstance(form, Form)]
            return "" if shape in shapes else NO_TUPLE
    is_readable = item.part in ("edge", "move") or read_number(given) or (not item.accepts and numbers)
    return "" if is_readable else UNREADABLE


def _public_mark(exercise: Exercise, marked: _Marked) -> Mark:
    item, given = marked.item, marked.given
    if item.part == "move" and given:  # A sheet has the vertex that the move leads to.
        given = exercise.move_name(int(given))
    return Mark(item.part, exercise.vertices[item.vertex].path, item.about, marked.right, given, item.shown)
