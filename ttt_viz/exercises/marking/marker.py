"""Mark answers against a key. js/marker.ts is this module's twin, and a test checks that they agree.

Each task starts with its whole weight. Each wrong mark takes a share of that, until none is left.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import floor
from typing import NamedTuple

from ..question import SWITCH, Answers, Field, Key
from .accepted import Wanted, matches
from .follow_through import Due, FollowThrough
from .marks import Grade, Mark
from .spelling import complaint

PRUNED = "pruned"
UNANSWERED = "There is no answer for {about}."
FALSE_CUT = 0.5  # What an edge that is wrongly pruned costs, where a missed cutoff costs 1.
SLIPS = 0.25  # The share of a student's numbers that may be wrong, if the cutoffs are still to follow from them.


class _Marked(NamedTuple):
    order: int  # The field's place in the key.
    field: Field
    due: Due
    given: str
    right: bool
    carried: bool  # Whether it is right only because it follows from an earlier mistake.


class _Marking(NamedTuple):
    marks: list[_Marked]
    percent: int

    @property
    def first_mistake(self) -> _Marked | None:
        return min((mark for mark in self.marks if not mark.right), key=_rank, default=None)


def grade_answers(key: Key, answers: Answers) -> Grade:
    """Mark what a student wrote, and explain the first mistake."""
    marking = _best_marking(key, answers)
    marks, first = tuple(map(_public, marking.marks)), marking.first_mistake
    if first is None:
        return Grade(marks, marking.percent)
    for mark in marking.marks:
        said = not mark.right and complaint(mark.given, mark.field.syntax)
        if said:  # What cannot be read is asked for again, so its answer is not told.
            return Grade(marks, marking.percent, said)
    sentences, fits_rival = [_remark_on(first.field, first.given), first.field.answer.why], False
    if key.rival:
        first_by_rival = _best_marking(key.rival.key, answers).first_mistake
        fits_rival = first_by_rival is None
        if first_by_rival is None:
            sentences.insert(0, key.rival.wholly)
        elif _rank(first_by_rival) > _rank(first):
            sentences.insert(0, key.rival.so_far)
    return Grade(marks, marking.percent, " ".join(filter(None, sentences)), first.field.answer.step, fits_rival)


def _remark_on(field: Field, given: str) -> str:
    """What to say about a wrong answer, before the right one is explained. It may be ""."""
    if not given:
        return UNANSWERED.format(about=field.about)
    return next((trap.remark for trap in field.answer.traps if matches(given, trap.wanted)), "")


def _best_marking(key: Key, answers: Answers) -> _Marking:
    """The marks by the key's cutoffs, or by those that follow from the student's own values if they earn more."""
    fields = _on_the_sheet(key.fields, answers)
    given = _texts(fields, answers)
    accepted = {field.name: _matches_any(given[field.name], field.answer.accepts) for field in fields}
    in_use = {name: answers.get(name, "") for name in given if given[name]}
    own = FollowThrough(key.method, in_use, accepted) if key.method else None

    def marking(due: Mapping[str, Due]) -> _Marking:
        marks = _marks(fields, given, accepted, due, own.accepts if own else {})
        return _Marking(marks, _percent(fields, marks, due))

    key_due = {field.name: Due(bool(field.answer.accepts), field.cutoff) for field in fields}
    own_due = {name: own.due.get(name, due) for name, due in key_due.items()} if own else key_due
    by_key = marking(key_due)
    by_own = by_key if own_due == key_due else marking(own_due)
    return by_own if by_own.percent > by_key.percent and _is_careful(by_own.marks) else by_key


def _matches_any(given: str, accepts: Sequence[Wanted]) -> bool:
    return any(matches(given, wanted) for wanted in accepts)


def _on_the_sheet(fields: Sequence[Field], answers: Answers) -> list[Field]:
    """The fields that the student's own choices call for, each with the answer that goes with those."""
    found = []
    for field in fields:
        if not field.depends_on:
            found.append(field)
        elif answer := field.after.get(answers.get(field.depends_on, "")):
            found.append(field._replace(answer=answer))
    return found


def _texts(fields: Sequence[Field], answers: Answers) -> dict[str, str]:
    """What each field says. One that a pruned edge covers says nothing, and a switch that is off says so."""
    texts: dict[str, str] = {}
    covering: set[str] = set()  # The switches that are on, or covered. Each comes before the fields that it covers.
    for field in fields:
        text, is_covered = answers.get(field.name, ""), field.covered_by in covering
        if field.syntax == SWITCH:
            if text or is_covered:
                covering.add(field.name)
            text = text or field.choices[1][0]
        texts[field.name] = "" if is_covered else text
    return texts


def _marks(
    fields: Sequence[Field],
    given: Answers,
    accepted: Mapping[str, bool],
    due: Mapping[str, Due],
    follows: Mapping[str, Sequence[Wanted]],
) -> list[_Marked]:
    """The answers that count. `accepted` says which the key accepts, and `follows` what the student's work gives."""
    asks_for_pruning = any(field.syntax == SWITCH for field in fields)
    marks = []
    for order, field in enumerate(fields):
        name = field.name
        text, here = given[name], due[name]
        if field.syntax == SWITCH:  # To leave alone what is not pruned earns nothing, or a blank sheet would pass.
            is_due = here.cutoff is not None
            counts, right = here.is_reached and (is_due or text == PRUNED), is_due and text == PRUNED
        elif here.is_reached:
            counts = True
            right = accepted[name] or _matches_any(text, follows.get(name, ()))
        else:  # Below a cutoff that was missed, the cutoff's own mark is lost already.
            counts, right = bool(text) and not (asks_for_pruning and name in follows), False
        if counts:
            marks.append(_Marked(order, field, here, text, right, carried=right and not accepted[name]))
    return marks


def _is_careful(marks: Sequence[_Marked]) -> bool:
    """Whether there are numbers, and few are wrong. With enough wrong ones, any pruning could be made to fit."""
    numbers = [mark.right for mark in marks if mark.field.part in ("value", "alpha", "beta")]
    return True in numbers and numbers.count(False) <= max(1, SLIPS * len(numbers))


def _percent(fields: Sequence[Field], marks: Sequence[_Marked], due: Mapping[str, Due]) -> int:
    """What the marks earn. Only a sheet with no mistake gets 100."""
    earned = possible = 0.0
    for task in dict.fromkeys(field.task for field in fields):
        share = _share([field for field in fields if field.task == task], marks, due)
        if share is not None:
            earned += task.weight * share
            possible += task.weight
    if all(mark.right for mark in marks):
        return 100
    return min(99, floor(100 * earned / possible + 0.5 + 1e-9))


def _share(fields: Sequence[Field], marks: Sequence[_Marked], due: Mapping[str, Due]) -> float | None:
    """How much of one task's fields is earned, from 0 to 1; or None if there was nothing to do, so it is left out."""
    wrong = [mark for mark in marks if mark.field.task == fields[0].task and not mark.right]
    reached = [due[field.name] for field in fields if due[field.name].is_reached]
    if fields[0].syntax != SWITCH:
        return max(0, 1 - len(wrong) / max(1, len(reached)))
    switches = Counter(each.cutoff for each in reached if each.cutoff is not None)  # How many each cutoff has.
    if not switches and not _is_careful(marks):
        return 0 if wrong else None
    cutoffs, others = max(1, len(switches)), max(1, len(reached) - switches.total())
    false_cut = max(FALSE_CUT / cutoffs, 1 / others)  # So to prune everything earns nothing, on any tree.
    lost = 0.0
    for mark in wrong:
        lost += false_cut if mark.due.cutoff is None else 1 / (cutoffs * switches[mark.due.cutoff])
    return max(0, 1 - lost)


def _rank(mark: _Marked) -> tuple[bool, int]:
    """The key that orders mistakes. A wrong answer says more than a blank does, so blanks come last."""
    return not mark.given, mark.order


def _public(mark: _Marked) -> Mark:
    field = mark.field
    given = dict(field.choices).get(mark.given, mark.given)
    return Mark(field.part, field.path, field.about, mark.right, given, field.answer.shown, mark.carried)
