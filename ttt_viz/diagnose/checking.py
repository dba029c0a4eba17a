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
from ..trees import Tree
from .cases import Case, Rules, samples, shrink, suite, tidied, untied
from .forms import LIST_FORMS, Form
from .mistakes import CHANGED_IN_PLACE, mistake_in
from .reading import ReplyShape, shape_of
from .report import Report
from .running import Student, student_of
from .trials import Problem, Trial, run_on

MAX_DEPTH = 12
MAX_ERRORS = 8  # An endless loop takes long to recognise, and more of them would show nothing new.
PLAIN_LEAVES = 5  # An example without infinite values is preferred only if it has at most this many leaves.
SHRUNK = 4  # Shrinking can get stuck, so it starts from several failures.


def check(
    search: Any,
    algorithm: str = DEFAULT,
    *,
    depth: int | None = None,
    prune_ties: bool | None = None,
    window_names: tuple[str, str] | None = None,
    takes: Form | None = None,
) -> Report:
    """Try `search(game)`, which returns a value, a move or both, on many small trees with MAX at the root.

    depth         how many plies it should look ahead; passed on if the function has a parameter `depth`
    prune_ties    True or False demands that tie rule; by default either passes
    window_names  what the function calls α and β, if not by one of the usual names
    takes         what to hand it: "game", "lists", "nodes", "board" or "GameState"; found out by default

    `search` may also be a CS188 agent, whose depth counts one move by every agent.

    >>> def hasty(game):
    ...     return game.actions(game.initial)[0]
    >>> check(hasty, "minimax").problem
    'wrong move'
    """
    description = description_of(algorithm, lambda each: examinable(each) and zero_sum(each))
    if prune_ties is not None and (not description.prunes or not isinstance(prune_ties, bool)):
        raise ValueError("prune_ties is True or False, and only for alphabeta. Leave it out to allow both.")
    if hasattr(search, "getAction"):
        agent = search() if isinstance(search, type) else copy(search)
        depth = agent.depth = getattr(agent, "depth", None) if depth is None else depth
        search, takes = agent.getAction, "GameState"
    if depth is not None and (type(depth) is not int or not 1 <= depth <= MAX_DEPTH):
        raise ValueError(f"depth must be a whole number from 1 to {MAX_DEPTH}, not {brief(depth)}.")
    student = student_of(_with_depth(search, depth), Tree(0), takes, window_names)
    if depth and student.form in LIST_FORMS:
        raise ValueError("nested lists hold no estimates to stop at. Leave depth= out, and search to the leaves.")
    rules, shape = _get_to_know(student, Rules(description, depth, prune_ties, student.form == "GameState"))
    return _judge(cache(lambda case: Trial(student, case, rules, shape)), rules)


def _with_depth(search: Any, depth: int | None) -> Any:
    try:
        return partial(search, depth=depth) if depth and "depth" in inspect.signature(search).parameters else search
    except (TypeError, ValueError):  # It has no signature, or is no function, which is reported later.
        return search


def _get_to_know(student: Student, rules: Rules) -> tuple[Rules, ReplyShape]:
    """How the function gives its answer, and which of the game's methods it relies on."""
    if rules.algorithm.averages_min:
        rules = replace(rules, opponent=CHANCE)
    runs = [run_on(student, case, rules) for case in samples()]
    used = {method for run in runs for method in run.spy._used}
    # A function that never asks for a utility expects evaluate() to know about finished games.
    rules = replace(rules, misleading=bool(rules.depth) and "utility" in used)
    rules = replace(rules, uneven=rules.opponent is CHANCE and "probability" in used)
    shape = shape_of(run.reply for run in runs if not run.error)
    may_average_min = rules.opponent is CHANCE and not rules.uneven
    if may_average_min and any(Trial(student, case, rules, shape).problem for case in samples()):
        # The function may be written to average at MIN nodes, without knowing about CHANCE.
        other = replace(rules, opponent=MIN)
        runs = [run_on(student, case, other) for case in samples()]
        other_shape = shape_of(run.reply for run in runs if not run.error)
        if not any(Trial(student, case, other, other_shape).problem for case in samples()):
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
    trials, errors = [], 0
    for case in (*suite(rules.depth, rules.rounds), *samples()):
        trials.append(trial := trial_on(case))
        if (errors := errors + bool(trial.run.error)) == MAX_ERRORS:
            break
    found = {trial.problem for trial in trials}
    problem = next((problem for problem in get_args(Problem) if problem in found), None)
    if problem is None:
        return Report(trials)
    tried: dict[Case, Trial] = {}

    def fails(case: Case) -> bool:
        tried[case] = trial = trial_on(case)
        return bool(trial.problem == problem)

    example = trial_on(_smallest([trial.case for trial in trials], fails, trial_on))
    if problem == "changes the state":
        return Report(trials, example, CHANGED_IN_PLACE)
    return Report(trials, example, mistake_in([example, *trials, *tried.values()]))
