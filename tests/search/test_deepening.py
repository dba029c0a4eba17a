import time

import pytest

import ttt_viz as tv
from tests.search.games import Count


def test_each_iteration_is_a_search_to_that_depth():
    trace = tv.deepen(tv.TicTacToe(), depth=4)
    plain = [tv.alphabeta(tv.TicTacToe(), depth=depth).value for depth in (1, 2, 3, 4)]
    assert [(done.depth, done.value) for done in trace.iterations] == list(enumerate(plain, 1))
    assert sum(done.nodes for done in trace.iterations) == trace.stats.nodes == len(trace.nodes)
    assert (trace.depth, trace.value, trace.move) == (4, plain[-1], 5)


@pytest.mark.parametrize("cache", [False, "symmetry"])
def test_the_last_best_line_is_tried_first(cache):
    line = tv.deepen(tv.TicTacToe(), depth=3, cache=cache).line
    trace = tv.deepen(tv.TicTacToe(), depth=4, cache=cache)
    assert len(line) == 3
    assert trace.nodes[trace.stats.nodes - trace.iterations[-1].nodes + 3].path == line


def test_it_ends_when_the_whole_game_has_been_seen():
    trace = tv.deepen(tv.TicTacToe("XO./.../..."))
    assert (trace.value, trace.depth) == (1, 7)
    assert tv.deepen(tv.TicTacToe("XXX/OO./...")).stats.nodes == 1


def test_it_ends_when_a_cutoff_test_stops_every_line():
    trace = tv.deepen(tv.TicTacToe(), cutoff_test=lambda state, ply: ply == 2)
    assert trace.value == tv.alphabeta(tv.TicTacToe(), depth=2).value
    assert trace.depth == 3


@pytest.mark.parametrize("budget", range(10, 75))
def test_a_budget_gives_the_deepest_finished_answer(budget):
    whole = tv.deepen(tv.TicTacToe(), depth=3).iterations
    finished = tuple(done for done in whole if sum(d.nodes for d in whole[: done.depth]) <= budget)
    trace = tv.deepen(tv.TicTacToe(), max_nodes=budget)
    assert trace.iterations == finished
    assert (trace.depth, trace.value, trace.move) == finished[-1][:3]
    assert trace.stats.nodes == len(trace.nodes) == budget
    assert f"before depth {trace.depth + 1}" in trace.events[-1].reason
    assert trace.pruned == tv.deepen(tv.TicTacToe(), depth=trace.depth).pruned


def test_an_unfinished_iteration_stays_in_the_record_and_claims_nothing():
    nodes = tv.deepen(tv.TicTacToe(), max_nodes=14).nodes
    assert [(node.value, node.bound) for node in nodes[10:12]] == [(None, "unproven")] * 2
    assert nodes[12].bound == "exact"


def test_a_budget_too_small_for_one_ply():
    with pytest.raises(tv.LimitError, match="too few for depth 1"):
        tv.deepen(tv.TicTacToe(), max_nodes=5)


@pytest.mark.parametrize(("seconds", "depth", "most"), [(0.5, 1, 9), (50, 2, 54)])
def test_the_clock_stops_it_soon_but_not_before_it_has_a_move(monkeypatch, seconds, depth, most):
    evaluated = []
    monkeypatch.setenv("TTT_VIZ_PROGRESS", "0")
    monkeypatch.setattr(time, "monotonic", lambda: len(evaluated))
    trace = tv.deepen(tv.TicTacToe(), seconds=seconds, evaluate=lambda state: evaluated.append(state) or 0)
    assert trace.depth == depth
    assert len(evaluated) <= most
    assert trace.events[-1].reason.startswith("Time runs out")


def test_an_endless_game_is_an_error_only_without_a_budget():
    game = Count(wrap=3, steps=(1,))
    assert tv.deepen(game, max_nodes=10**6, evaluate=lambda state: 0, record=False).depth == 200
    with pytest.raises(tv.LimitError, match="depth="):
        tv.deepen(game, evaluate=lambda state: 0, record=False)


@pytest.mark.parametrize("algorithm", ["minimax", "expectimax"])
def test_other_algorithms(algorithm):
    plain = getattr(tv, algorithm)(tv.TicTacToe(), depth=3)
    trace = tv.deepen(tv.TicTacToe(), depth=3, algorithm=algorithm)
    assert (trace.value, trace.iterations[-1].nodes) == (plain.value, plain.stats.nodes)
