from math import inf

import pytest

import ttt_viz as tv
from ttt_viz.core.evaluation import evaluation_of


def test_the_terms_are_written_out():
    evaluation = tv.Evaluation({"stones": (2, len), "unused": (0, sum), "largest": (-1, max)})
    assert evaluation([3, 1]) == 1
    assert evaluation.explain([3, 1]) == "2 × stones (2) − 1 × largest (3)"


def test_sums_that_should_tie_do():
    assert tv.Evaluation({"a": (0.1, abs), "b": (0.2, abs)})(1) == 0.3


def test_an_infinite_feature():
    assert tv.Evaluation({"a": (0.5, abs)})(inf) == inf


@pytest.mark.parametrize(("evaluate", "value"), [(None, 0.4), ("open lines", 0.4), ({"open lines": 2}, 8)])
def test_ways_to_ask_for_a_games_features(evaluate, value):
    assert tv.minimax(tv.TicTacToe(), depth=1, evaluate=evaluate).value == value


def test_bad_terms():
    with pytest.raises(ValueError, match=r"no feature 'lines'\. Choose from 'open lines'"):
        evaluation_of(tv.TicTacToe(), "lines")
    with pytest.raises(ValueError, match=r"must be \(weight, function\)"):
        evaluation_of(tv.TicTacToe(), {"open lines": "heavy"})
    with pytest.raises(ValueError, match=r"must be \{name: \(weight, function\)\}"):
        tv.Evaluation([len])
