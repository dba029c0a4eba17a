"""Try a function on many trees, and find the smallest that it gets wrong."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import Any, get_args

from ...core.game import CHANCE, MIN
from ...games.trees import Tree
from ..calls.results import is_value
from ..reading.beyond_minimax import MONTE_CARLO
from ..reading.overrides import Overrides
from ..report import Problem, Report, cannot_test
from ..spy.answers import AnswerLayout, layout_of
from ..spy.forms import LIST_FORMS, Form
from ..spy.running import Student
from ..spy.students import student_of
from .cases import LARGEST, Assignment, Case, samples, shrink, suite, tidied, untied
from .mistakes import CHANGED_IN_PLACE, mistake_in
from .trial import Trial, run_on
from .verdict import failure_report, success_report

MAX_ERRORS = 8  # Trying ends after so many. An endless loop takes long to recognise, and more would show nothing new.
PLAIN_LEAVES = 5  # An example without infinite values is preferred only if it has at most this many leaves.
MAX_SHRUNK = 4  # Shrinking can get stuck, so it starts from several failures.
MISMATCHES = (AttributeError, LookupError, TypeError, ValueError)  # What code raises when it is handed the wrong thing.
EARLY_END = "It is right wherever the game goes on to the depth limit. Test for the end of the game too."


def check_on_trees(search: Any, takes: Form | None, overrides: Overrides, assignment: Assignment) -> Report:
    """Look for a fault in a function that takes a game or a tree."""
    depth = assignment.depth
    student = student_of(_with_depth(search, depth), Tree(0), takes, overrides)
    assignment = replace(assignment, rounds=student.form == "GameState")
    if student.form in LIST_FORMS and depth:  # Nested lists hold no estimates, so the leaves are at that depth.
        assignment = replace(assignment, depth=None, height=depth)
    elif student.form in (*LIST_FORMS, "nodes"):
        assignment = replace(assignment, height=_only_height(student, assignment))
    if reason := _why_untestable(student, assignment):
        return cannot_test(reason)
    assignment, layout = _learn_habits(student, assignment)
    return _judge(cache(lambda case: Trial(student, case, assignment, layout)), assignment)


def _only_height(student: Student, assignment: Assignment) -> int | None:
    """The one depth of tree that the function is written for, if it works on that and on no other."""

    def works_on(height: int) -> bool:
        run = run_on(student, samples(height)[0], assignment)
        numbers = (*(visit.value for visit in run.reading.nodes), *filter(is_value, run.answer.call.parts or ()))
        reaches = run.visits.root.children and all(v.children or v.ply == height for v in run.reading.nodes)
        return bool(reaches) and not run.error and not any(abs(number) > LARGEST for number in numbers)

    if assignment.depth:  # It may search deeper trees too, down to their estimates.
        return assignment.depth if assignment.depth > 1 and not works_on(1) and works_on(assignment.depth) else None
    if works_on(1) and works_on(2):
        return None
    heights = [height for height in range(1, 7) if works_on(height)]
    return heights[0] if len(heights) == 1 and heights[0] > 1 else None


def _why_untestable(student: Student, assignment: Assignment) -> str:
    """Why the function cannot be tried on our trees, if it cannot. Such code may be perfectly right."""
    smallest = suite(None, False, assignment.height)[0]
    runs = [run_on(student, case, assignment) for case in (*samples(assignment.height), smallest)]
    if displaced := [run for run in runs if run.watchdog.is_displaced]:
        return displaced[0].error
    if any(run.plays_out for run in runs):
        return f"The function plays single lines to their ends. {MONTE_CARLO}"
    if any(run.visits.descends for run in runs):
        return ""
    # Python's TypeError for a missing or extra argument is a slip inside the code, and no sign of another kind of tree.
    failed = [run for run in runs if isinstance(run.watchdog.raised, MISMATCHES) and "argument" not in run.error]
    recurses_elsewhere = all(run.recurses_elsewhere for run in runs)
    never_moves = not any(run.visits.root.children for run in runs)
    fails_on_our_trees = bool(failed) and (recurses_elsewhere or (never_moves and len(failed) == len(runs)))
    ignores_our_trees = (
        recurses_elsewhere and never_moves and any(run.visits.recursed and not run.error for run in runs)
    )
    if not (fails_on_our_trees or ignores_our_trees):
        return ""
    names = sorted(name for run in runs for name in run.visits.recursive)
    name = next(filter(str.isidentifier, (*names, student.name)), "minimax")
    what = (
        f"It does not take our trees: {failed[0].error}" if failed else "It does not search the tree that it is handed."
    )
    return f"{what} For a search with a board of its own, pass the whole call: tv.check(lambda: {name}(board, ...))."


def _with_depth(search: Any, depth: int | None) -> Any:
    """The search with `depth` passed to it, if it has a parameter of that name."""
    try:
        return partial(search, depth=depth) if depth and "depth" in inspect.signature(search).parameters else search
    except (TypeError, ValueError):  # It has no signature, or is no function, which is reported later.
        return search


def _learn_habits(student: Student, assignment: Assignment) -> tuple[Assignment, AnswerLayout]:
    """The assignment, suited to the methods that the function uses; and the layout in which it gives its answer."""
    if assignment.algorithm.averages_min:
        assignment = replace(assignment, opponent=CHANCE)
    runs = [run_on(student, case, assignment) for case in samples(assignment.height)]
    used = {method for run in runs for method in run.visits.methods_used}
    # A function that never asks for a utility expects evaluate() to know about finished games.
    assignment = replace(assignment, misleading=bool(assignment.depth) and "utility" in used)
    assignment = replace(assignment, uneven=assignment.opponent is CHANCE and "probability" in used)
    layout = layout_of([run.answer for run in runs if not run.error], student.overrides)
    may_average_min = assignment.opponent is CHANCE and not assignment.uneven
    if may_average_min and any(Trial(student, case, assignment, layout).problem for case in samples(assignment.height)):
        # The function may be written to average at MIN nodes, without knowing about CHANCE.
        other = replace(assignment, opponent=MIN)
        runs = [run_on(student, case, other) for case in samples(assignment.height)]
        other_layout = layout_of([run.answer for run in runs if not run.error], student.overrides)
        if not any(Trial(student, case, other, other_layout).problem for case in samples(assignment.height)):
            return other, other_layout
    return assignment, layout


def _smallest(cases: list[Case], fails: Callable[[Case], bool], trial_on: Callable[[Case], Trial]) -> Case:
    """A small tree that fails; if there is one, a tree on which no node returns a puzzling infinity."""

    def fails_plainly(case: Case) -> bool:
        return fails(case) and trial_on(case).finite

    for test in (fails_plainly, fails):
        shrunk = [tidied(shrink(case, test), test) for case in islice(filter(test, cases), MAX_SHRUNK)]
        if shrunk:
            best = min(shrunk, key=Case.size)
            leaves, _ = best.size()
            if leaves <= PLAIN_LEAVES:
                break
    return untied(best, test)


def _judge(trial_on: Callable[[Case], Trial], assignment: Assignment) -> Report:
    cases = [*suite(assignment.depth, assignment.rounds, assignment.height), *samples(assignment.height)]
    # A search that never tests for the end of the game fails on the smallest trees, which would hide its other faults.
    full = [case for case in cases if not case.stops_short(assignment)]
    short = [case for case in cases if case.stops_short(assignment)][:5]
    if short and all(trial_on(case).problem for case in short) and not all(trial_on(case).problem for case in full[:9]):
        report = _judge_on(full, lambda case: not case.stops_short(assignment), trial_on)
        return _judge_on(cases, lambda _: True, trial_on, EARLY_END) if report.ok else report
    return _judge_on(cases, lambda case: case.has_height(assignment.height), trial_on)


def _judge_on(
    cases: list[Case], suits: Callable[[Case], bool], trial_on: Callable[[Case], Trial], hint: str = ""
) -> Report:
    """Report the gravest problem on these cases. Its example is shrunk only to trees for which `suits` is true."""
    trials, errors = [], 0
    for case in cases:
        trial = trial_on(case)
        trials.append(trial)
        if trial.run.watchdog.is_displaced:
            return cannot_test(trial.run.error)
        errors += bool(trial.run.error)
        if errors == MAX_ERRORS:
            break
    found = {trial.problem for trial in trials}
    problem = next((problem for problem in get_args(Problem) if problem in found), None)
    if problem is None:
        return success_report(trials)
    tried: dict[Case, Trial] = {}

    def fails(case: Case) -> bool:
        if not suits(case):
            return False
        tried[case] = trial = trial_on(case)
        return bool(trial.problem == problem)

    example = trial_on(_smallest([trial.case for trial in trials], fails, trial_on))
    if problem == "changes the state":
        return failure_report(trials, example, CHANGED_IN_PLACE)
    return failure_report(trials, example, mistake_in([example, *trials, *tried.values()]), hint)
