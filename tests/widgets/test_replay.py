"""tv.Replay, from Python. test_in_jupyter.py has its view."""

import pytest

import ttt_viz as tv

TREE = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def test_steps_are_checked_and_the_trace_can_be_replaced():
    replay = tv.Replay(tv.alphabeta(TREE), step=-1)
    assert replay.step == replay.last_step == 32
    with pytest.raises(ValueError, match="0 to 32"):
        replay.step = 33
    replay.trace = tv.minimax([1, 2])
    assert (replay.step, replay.last_step) == (0, len(replay.trace.events) - 1)
    with pytest.raises(ValueError, match="takes a trace"):
        tv.Replay(TREE)
    with pytest.raises(ValueError, match="record=False"):
        tv.Replay(tv.minimax(TREE, record=False))
