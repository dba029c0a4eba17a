"""`check`: look for a fault in somebody's search, by whichever way of judging suits it."""

from collections.abc import Callable
from copy import copy
from typing import Any

from ..algorithms import DEFAULT, description_of, examinable, zero_sum
from ..algorithms.description import Description
from ..core.errors import warn_unused
from ..core.text import brief
from .calls.logs.reader import is_log, read_log
from .calls.tracer import MAX_CALLS, seldom_collecting
from .cs50 import check_module, is_module
from .faults.inspection import Demands
from .faults.verdict import check_call, check_tree
from .reading.overrides import Overrides, Part
from .report import Report
from .spy.forms import Form
from .spy.students import agent_of, takes_nothing
from .trials.cases import Assignment
from .trials.judging import check_on_trees

MAX_DEPTH = 12


def checkable(algorithm: Description) -> bool:
    """Whether `check` can hold a search to this algorithm."""
    return examinable(algorithm) and zero_sum(algorithm)


def check(
    search: Any,
    algorithm: str | None = None,
    *,
    depth: int | None = None,
    prune_ties: bool | None = None,
    score: Callable[[Any], float] | None = None,
    position: str | None = None,
    value: Part | None = None,
    move: Part | tuple[Part, ...] | None = None,
    window_names: tuple[str, str] | None = None,
    takes: Form | None = None,
) -> Report:
    """Look for a fault in a search, and show the smallest case of it. `search` is one of these:

    a whole call, `lambda: minimax(board, 0, True)`, which is held against itself, and against its game if known
    a log that a program in any language has printed, by its file's name or as its text, which is checked likewise
    a function `search(game)`, which returns a value, a move or both, and is tried on many small trees
    a CS188 agent or its class, likewise; its depth counts one move by every agent
    a CS50 tic-tac-toe module, whose rules and search are tried on every position

    algorithm     "alphabeta", "minimax" or "expectimax". Left out, a whole call may be any; a function is "alphabeta"
    depth         how many plies it should look ahead; passed on if the function has a parameter `depth`
    prune_ties    True or False demands that tie rule; by default either passes
    score         for a whole call or a log: a function that gives a position's worth to MAX, to hold the leaves against
    position      for a whole call: the name of the variable that holds the position, such as "board"
    value, move   which part of a result is each: its index from 0, or its name
    window_names  what the function calls α and β, if not by one of the usual names
    takes         what to hand it: "game", "lists", "nodes", "board" or "GameState"; found out by default

    >>> def hasty(game):
    ...     return game.actions(game.initial)[0]
    >>> check(hasty, "minimax").problem
    'wrong move'
    """
    description = description_of(DEFAULT if algorithm is None else algorithm, checkable)
    if prune_ties is not None and (not description.prunes or not isinstance(prune_ties, bool)):
        raise ValueError("prune_ties is True or False, and only for alphabeta. Leave it out to allow both.")
    if agent := agent_of(search):
        agent = copy(agent)
        if depth is None:
            depth = getattr(agent, "depth", None)
        agent.depth = depth
        search, takes = agent.getAction, "GameState"
    if depth is not None and (type(depth) is not int or not 1 <= depth <= MAX_DEPTH):
        raise ValueError(f"depth must be a whole number from 1 to {MAX_DEPTH}, not {brief(depth)}.")
    if score is not None and not callable(score):
        raise ValueError(f"score must be a function that gives a position's worth to MAX, not {brief(score)}.")
    overrides = Overrides(position, value, move, window_names)
    demands = Demands(description if algorithm else None, depth, prune_ties, score)
    if is_log(search):
        warn_unused("for a log", **overrides.given(), takes=takes)
        with seldom_collecting():
            return check_tree(read_log(search, MAX_CALLS), overrides, demands)
    if is_module(search) and not callable(search):
        warn_unused(
            "for a module",
            **overrides.given(),
            depth=depth,
            prune_ties=prune_ties is not None,
            takes=takes,
            score=score,
        )
        return check_module(search, demands.algorithm)
    if takes_nothing(search):
        warn_unused("for a call that takes no game", takes=takes)
        return check_call(search, overrides, demands)
    warn_unused("for a function that is handed our trees", position=position, score=score)
    return check_on_trees(
        search, takes, overrides, Assignment(description, depth, prune_ties, is_named=bool(algorithm))
    )
