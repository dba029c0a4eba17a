"""Reading the rows of a watched function, in which some numbers are unknown or wrong."""

from array import array
from math import inf, nan

import pytest

from ttt_viz.algorithms.description import WATCHED
from ttt_viz.search.record.codes import BOUNDS, EVENTS, event_of
from ttt_viz.search.record.rows import CHANCE_NODE, MAX_NODE, TERMINAL, Rows, Summary
from ttt_viz.search.record.steps import Steps


def watched(kind, value, leaves, moves, window=(nan, nan)):
    size = 1 + len(leaves)
    rows = Rows(
        kinds=bytes([kind] + [TERMINAL] * len(leaves)),
        alphas=array("d", [window[0]] * size),
        betas=array("d", [window[1]] * size),
        values=array("d", [value, *leaves]),
        ends=array("I", [size, *range(2, size + 1)]),
        moves=[tuple(range(moves))] + [()] * len(leaves),
    )
    return Steps(rows, Summary(WATCHED, "mine"))


@pytest.mark.parametrize(
    ("kind", "value", "leaves", "moves", "bound"),
    [
        (MAX_NODE, 5, [3, 5], 2, "exact"),
        (MAX_NODE, 5, [3, 5], 3, "lower"),
        (MAX_NODE, 3, [3, 5], 2, "unproven"),
        (MAX_NODE, 5, [nan, 5], 2, "lower"),
        (MAX_NODE, nan, [3, 5], 2, "unproven"),
        (MAX_NODE, 0, [], 0, "unproven"),
        (CHANCE_NODE, (0.1 + 0.2 + 0.3) / 3, [0.1, 0.2, 0.3], 3, "exact"),
        (CHANCE_NODE, 4, [3, 5], 3, "unproven"),
        (CHANCE_NODE, 0, [], 0, "unproven"),
    ],
)
def test_only_what_the_children_prove_is_claimed(kind, value, leaves, moves, bound):
    assert BOUNDS[watched(kind, value, leaves, moves).bound(0)] == bound


def test_fail_hard_returns_are_bounds():
    assert BOUNDS[watched(MAX_NODE, 4, [9], 2, (-inf, 4)).bound(0)] == "lower"
    assert BOUNDS[watched(MAX_NODE, 4, [1, 2], 2, (4, inf)).bound(0)] == "upper"


def test_no_variable_is_said_to_change():
    codes = watched(MAX_NODE, 5, [5], 2).codes
    assert [EVENTS[event_of(code)] for code in codes] == ["enter", "enter", "leaf", "cutoff", "return"]
