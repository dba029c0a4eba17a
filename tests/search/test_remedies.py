"""A refusal that a command or a widget can show keeps its advice as data, and names no keyword in its cause."""

import re
from math import inf

import pytest

import ttt_viz as tv
from tests.search.games import Count, count_with
from ttt_viz.core.errors import InputError, Option


@pytest.mark.parametrize(
    ("call", "remedy"),
    [
        (lambda: tv.alphabeta(tv.Othello()), Option("depth", value=4)),
        (lambda: tv.alphabeta(Count(wrap=3)), Option("depth")),
        (lambda: tv.alphabeta(Count(), depth=201), Option("depth", "lower")),
        (lambda: tv.alphabeta(tv.TicTacToe(), depth=4, max_nodes=9), Option("depth", "lower")),
        (lambda: tv.deepen(tv.TicTacToe(), max_nodes=2), Option("max_nodes", "raise")),
        (lambda: tv.alphabeta(Count(), depth=1), Option("depth", "omit")),
        (lambda: tv.alphabeta(Count(), order="evaluation"), Option("order", "omit")),
        (lambda: tv.alphabeta(Count(), depth=1, quiescence=True), Option("quiescence", "omit")),
        (lambda: tv.alphabeta(Count(), cache="symmetry"), Option("cache", value=True)),
        (lambda: tv.alphabeta(Count(), skip_symmetric=True), Option("skip_symmetric", "omit")),
        (lambda: tv.alphabeta([1, 5], bounds=(0, 2)), Option("bounds", "omit")),
        (lambda: tv.alphabeta([1, inf], fastest=True), Option("fastest", "omit")),
        (lambda: tv.minimax([1, 2], window=(0, 1)), Option("window", "omit")),
        (lambda: tv.minimax([1, 2], bounds=(0, 2)), Option("bounds", "omit")),
        (lambda: tv.minimax(count_with(utility=lambda _: (1, 0))), Option("algorithm", value="maxn")),
        (lambda: tv.maxn([(1, 2), (2, 1)], order="best"), Option("order", "omit")),
        (lambda: tv.max_search(Count()), Option("algorithm", value="alphabeta")),
        (lambda: tv.max_search([1, 5], upper_bound=2), Option("upper_bound", "raise")),
        (lambda: tv.mcts(Count(), iterations=9, max_nodes=5), Option("iterations", "lower")),
        (lambda: tv.solve(tv.TicTacToe(), max_nodes=5), Option("max_nodes", "raise")),
    ],
)
def test_the_remedy_is_an_option(call, remedy):
    with pytest.raises(InputError) as caught:
        call()
    assert remedy in caught.value.remedies
    assert not re.search(r"\w=", caught.value.cause)


def test_a_limit_that_is_not_the_users_is_not_theirs_to_raise(monkeypatch):
    monkeypatch.setattr("ttt_viz.search.search.MAX_NODES", 200)
    with pytest.raises(tv.LimitError, match=r"sorting the moves.*passed 200 nodes") as caught:
        tv.alphabeta(tv.TicTacToe(), order="best", max_nodes=100)
    assert caught.value.remedies == (Option("depth"), Option("order", "omit"))
