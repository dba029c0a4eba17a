"""Advice in Python names only arguments that can be passed, and only leaves out those that were."""

import inspect

import pytest

import ttt_viz as tv

TREE, TUPLES = [[1, 2], [3, 4]], [[(1, 2), (3, 4)], [(1, 2), (0, 1)]]


@pytest.mark.parametrize("call", [tv.alphabeta, tv.mcts, tv.Tree, tv.picture])
def test_a_call_that_takes_no_algorithm_is_not_told_to_pass_one(call):
    assert "algorithm" not in inspect.signature(call).parameters
    with pytest.raises(ValueError, match="maxn") as raised:
        call(TUPLES)
    assert "algorithm=" not in str(raised.value)


@pytest.mark.parametrize(
    ("search", "options", "to_leave_out"),
    [
        (tv.alphabeta, {"depth": 1}, ["depth"]),
        (tv.alphabeta, {"order": "evaluation"}, ["order"]),
        (tv.deepen, {}, []),
        (tv.deepen, {"depth": 2}, []),
    ],
)
def test_without_estimates_the_option_that_asked_for_them_is_named(search, options, to_leave_out):
    with pytest.raises(ValueError, match="no estimate") as raised:
        search(TREE, **options)
    assert [each.name for each in raised.value.remedies if getattr(each, "change", "") == "omit"] == to_leave_out
