"""`check`: try somebody's search on many trees, and find the smallest that it gets wrong."""

import inspect
from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import cache, partial
from itertools import islice
from typing import Any, get_args

from ..algorithms import DEFAULT, description_of, examinable, zero_sum
from ..core.game import CHANCE, MIN
from ..core.text import brief
from ..core.warning import warn_unused
from ..games.trees import Tree
from .cases import LARGEST, Case, Rules, samples, shrink, suite, tidied, untied
from .cs50 import check_module, is_module
from .forms import LIST_FORMS, Form
from .mistakes import CHANGED_IN_PLACE, mistake_in
from .reading import ReplyShape, is_value, shape_of
from .recursion.verdict import check_run
from .report import Problem, Report, cannot_test
from .running import OWN_BOARD, Student, agent_of, checked_names, student_of, takes_nothing
from .tree_report import complaint, praise
from .trials import Trial, run_on

MAX_DEPTH = 12
MAX_ERRORS = 8  # An endless loop takes long to recognise, and more of them would show nothing new.
PLAIN_LEAVES = 5  # An example without infinite values is preferred only if it has at most this many leaves.
SHRUNK = 4  # Shrinking can get stuck, so it starts from several failures.
MISMATCHES = (AttributeError, LookupError, TypeError, ValueError)  # What code raises when it is handed the wrong thing.
EARLY_END = "It is right wherever the game goes on to the depth limit. Test for the end of the game too."


def check(
    search: Any,
    algorithm: str = DEFAULT,
    *,
    depth: int | None = None,
    prune_ties: bool | None = None,
    window_names: tuple[str, str] | None = None,
    takes: Form | None = None,
) -> Report:
    """Look for a fault in a search, and show the smallest case of it. `search` is one of these:

    a whole call, `lambda: minimax(board, 0, True)`, which is run once and held against itself
    a function `search(game)`, which returns a value, a move or both, and is tried on many small trees
    a CS188 agent or its class, likewise; its depth counts one move by every agent
    a CS50 tic-tac-toe module, whose rules and search are tried on every position

    algorithm     "alphabeta", "minimax" or "expectimax"; a whole call may be any, but "expectimax" demands a mean
    depth         how many plies it should look ahead; passed on if the function has a parameter `depth`
    prune_ties    True or False demands that tie rule; by default either passes
    window_names  what the function calls α and β, if not by one of the usual names
    takes         what to hand it: "game", "lists", "nodes", "board" or "GameState"; found out by default

    >>> def hasty(game):
    ...     return game.actions(game.initial)[0]
    >>> check(hasty, "minimax").problem
    'wrong move'
    """
    description = description_of(algorithm, lambda it: examinable(it) and zero_sum(it))
    if prune_ties is not None and (not description.prunes or not isinstance(prune_ties, bool)):
        raise ValueError("prune_ties is True or False, and only for alphabeta. Leave it out to allow both.")
    if agent := agent_of(search):
        agent = copy(agent)
        depth = agent.depth = getattr(agent, "depth", None) if depth is None else depth
        search, takes = agent.getAction, "GameState"
    if depth is not None and (type(depth) is not int or not 1 <= depth <= MAX_DEPTH):
        raise ValueError(f"depth must be a whole number from 1 to {MAX_DEPTH}, not {brief(depth)}.")
    if is_module(search) and not callable(search):
        warn_unused(
            "for a module", depth=depth, prune_ties=prune_ties is not None, window_names=window_names, takes=takes
        )
        return check_module(search)
    if takes_nothing(search):
        warn_unused("for a call that takes no game", takes=takes)
        return check_run(search, description.averages_min, depth, prune_ties, checked_names(window_names))
    student = student_of(_with_depth(search, depth), Tree(0), takes, window_names)
    rules = Rules(description, depth, prune_ties, student.form == "GameState")
    if student.form in LIST_FORMS and depth:  # Nested lists hold no estimates, so the leaves are at that depth.
        rules = replace(rules, depth=None, height=depth)
    elif student.form in (*LIST_FORMS, "nodes"):
        rules = replace(rules, height=_only_height(student, rules))
    if reason := _why_not(student, rules):
        return cannot_test(reason)
    rules, shape = _get_to_know(student, rules)
    return _judge(cache(lambda case: Trial(student, case, rules, shape)), rules)


def _only_height(student: Student, rules: Rules) -> int | None:
    """The one depth of tree that the function is written for, if it works on that and on no other."""

    def works_on(height: int) -> bool:
        run = run_on(student, samples(height)[0], rules)
        numbers = (*run.reading.raw.values(), *filter(is_value, run.reply.parts))
        reaches = run.log.root.children and all(v.children or v.ply == height for v in run.reading.visits)
        return bool(reaches) and not run.error and not any(abs(number) > LARGEST for number in numbers)

    if rules.depth:  # It may search deeper trees too, down to their estimates.
        return rules.depth if rules.depth > 1 and not works_on(1) and works_on(rules.depth) else None
    if works_on(1) and works_on(2):
        return None
    heights = [height for height in range(1, 7) if works_on(height)]
    return heights[0] if len(heights) == 1 and heights[0] > 1 else None


def _why_not(student: Student, rules: Rules) -> str:
    """Why the function cannot be tried on our trees, if it cannot. Such code may be perfectly right."""
    runs = [run_on(student, case, rules) for case in (*samples(rules.height), suite(None, False, rules.height)[0])]
    if any(run.samples for run in runs):
        return (
            "The function plays single lines to their ends, as Monte Carlo search does, so no answer of its is wrong."
        )
    if any(run.log.descends for run in runs):
        return ""
    failed = [run for run in runs if run.raised and issubclass(run.raised, MISMATCHES) and "argument" not in run.error]
    strays, never_moves = all(run.strays for run in runs), not any(run.log.root.children for run in runs)
    is_unfit = bool(failed) and (strays or (never_moves and len(failed) == len(runs)))
    if not is_unfit and not (strays and never_moves and any(run.log.recursed and not run.error for run in runs)):
        return ""
    names = sorted(code.co_name for run in runs for code in run.log.recursive)
    name = next(filter(str.isidentifier, (*names, student.name)), "minimax")
    what = (
        f"It does not take our trees: {failed[0].error}" if failed else "It does not search the tree that it is handed."
    )
    return f"{what} {OWN_BOARD.format(tool='check', name=name)}"


def _with_depth(search: Any, depth: int | None) -> Any:
    try:
        return partial(search, depth=depth) if depth and "depth" in inspect.signature(search).parameters else search
    except (TypeError, ValueError):  # It has no signature, or is no function, which is reported later.
        return search


def _get_to_know(student: Student, rules: Rules) -> tuple[Rules, ReplyShape]:
    """How the function gives its answer, and which of the game's methods it relies on."""
    if rules.algorithm.averages_min:
        rules = replace(rules, opponent=CHANCE)
    runs = [run_on(student, case, rules) for case in samples(rules.height)]
    used = {method for run in runs for method in run.spy._used}
    # A function that never asks for a utility expects evaluate() to know about finished games.
    rules = replace(rules, misleading=bool(rules.depth) and "utility" in used)
    rules = replace(rules, uneven=rules.opponent is CHANCE and "probability" in used)
    shape = shape_of(run.reply for run in runs if not run.error)
    may_average_min = rules.opponent is CHANCE and not rules.uneven
    if may_average_min and any(Trial(student, case, rules, shape).problem for case in samples(rules.height)):
        # The function may be written to average at MIN nodes, without knowing about CHANCE.
        other = replace(rules, opponent=MIN)
        runs = [run_on(student, case, other) for case in samples(rules.height)]
        other_shape = shape_of(run.reply for run in runs if not run.error)
        if not any(Trial(student, case, other, other_shape).problem for case in samples(rules.height)):
            return other, other_shape
    return rules, shape


def _smallest(cases: list[Case], fails: Callable[[Case], bool], trial_on: Callable[[Case], Trial]) -> Case:
    """A small tree that fails; if there is one, a tree on which no node returns a puzzling infinity."""

    def fails_plainly(case: Case) -> bool:
        return fails(case) and trial_on(case).finite

    for test in (fails_plainly, fails):
        shrunk = [tidied(shrink(case, test), test) for case in islice(filter(test, cases), SHRUNK)]
        if shrunk and ((best := min(shrunk, key=Case.size)).size()[0] <= PLAIN_LEAVES or test is fails):
            break
    return untied(best, test)


def _judge(trial_on: Callable[[Case], Trial], rules: Rules) -> Report:
    cases = [*suite(rules.depth, rules.rounds, rules.height), *samples(rules.height)]
    # A search that never tests for the end of the game fails on the smallest trees, which would hide its other faults.
    full = [case for case in cases if not case.stops_short(rules)]
    short = [case for case in cases if case.stops_short(rules)][:5]
    if short and all(trial_on(case).problem for case in short) and not all(trial_on(case).problem for case in full[:9]):
        report = _judge_on(full, lambda case: not case.stops_short(rules), trial_on)
        return _judge_on(cases, lambda _: True, trial_on, EARLY_END) if report.ok else report
    return _judge_on(cases, lambda case: case.has_height(rules.height), trial_on)


def _judge_on(
    cases: list[Case], suits: Callable[[Case], bool], trial_on: Callable[[Case], Trial], hint: str = ""
) -> Report:
    trials, errors = [], 0
    for case in cases:
        trials.append(trial := trial_on(case))
        if (errors := errors + bool(trial.run.error)) == MAX_ERRORS:
            break
    found = {trial.problem for trial in trials}
    problem = next((problem for problem in get_args(Problem) if problem in found), None)
    if problem is None:
        return praise(trials)
    tried: dict[Case, Trial] = {}

    def fails(case: Case) -> bool:
        if not suits(case):
            return False
        tried[case] = trial = trial_on(case)
        return bool(trial.problem == problem)

    example = trial_on(_smallest([trial.case for trial in trials], fails, trial_on))
    if problem == "changes the state":
        return complaint(trials, example, CHANGED_IN_PLACE)
    return complaint(trials, example, mistake_in([example, *trials, *tried.values()]), hint)
