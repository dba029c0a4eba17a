"""Depth limits, the ways past them, forward pruning and endgame databases."""

from math import inf
from types import SimpleNamespace

import pytest
from hypothesis import strategies as st

import ttt_viz as tv
from tests.oracle import Graph, Spot, any_games, back_up, graph_of, minimax, same, sweep


def marks(state):
    return 9 - tv.TicTacToe().picture(state).count(".")


def kinds(trace):
    return [node.kind for node in trace.nodes]


def test_a_finished_game_is_scored_by_its_utility_even_at_the_limit():
    trace = tv.minimax(graph_of([(7, [0]), 5]), depth=1)
    assert (trace.value, kinds(trace)) == (7, ["max", "evaluated", "terminal"])


def test_depth_0_evaluates_the_root():
    trace = tv.alphabeta(graph_of((4, [1, 2])), depth=0)
    assert (trace.value, trace.move, trace.stats.leaves) == (4, None, 1)


@pytest.mark.parametrize("cache", [False, True])
def test_a_cutoff_test_is_given_the_state_and_its_ply(cache):
    game = tv.TicTacToe()
    tested = tv.alphabeta(game, cutoff_test=lambda state, ply: ply == 3 == marks(state), cache=cache)
    limited = tv.alphabeta(game, depth=3, cache=cache)
    assert (tested.value, tested.line, tested.stats) == (limited.value, limited.line, limited.stats)


def extended(game, state, depth, quiescence, margin, beyond=0):
    """Minimax with quiescence and singular extensions, from their definitions."""
    if game.is_terminal(state):
        return game.utility(state)
    moves, player, values = game.actions(state), game.to_move(state), {}
    if depth <= 0:
        if player is tv.CHANCE or beyond == 8:
            return game.evaluate(state)
        looks = {m: game.evaluate(game.result(state, m)) * (1 if player is tv.MAX else -1) for m in moves}
        others = {m: max((looks[o] for o in moves if o != m), default=-inf) for m in moves}
        chosen = [m for m in moves if margin and looks[m] - others[m] >= margin]
        if not chosen:
            chosen = game.noisy_moves(state) if quiescence else []
            if len(chosen) < len(moves):
                values["stand pat"] = game.evaluate(state)
        moves, beyond = chosen, beyond + 1
    for move in moves:
        values[move] = extended(game, game.result(state, move), depth - 1, quiescence, margin, beyond)
    return back_up(game, state, values)


@sweep(
    any_games(True),
    st.integers(0, 2),
    st.booleans(),
    st.sampled_from([None, 1, 3]),
    st.booleans(),
    sample=130,
    wide=400,
)
def test_extensions_follow_their_definitions(game, depth, quiescence, margin, cache):
    trace = tv.alphabeta(game, depth=depth, quiescence=quiescence, singular=margin, cache=cache)
    assert same(trace.value, extended(game, game.initial, depth, quiescence, margin))


def test_quiescence_sees_the_recapture():
    game = graph_of([(9, [-5, 9]), (1, [1, 1])])
    trace = tv.alphabeta(game, depth=1, quiescence=lambda state: [0] if state[0] == 1 else [])
    assert (tv.alphabeta(game, depth=1).move, trace.move) == (0, 1)
    assert [(e.path, e.why) for e in trace.events if e.kind == "extend"] == [((0,), "quiescence")]
    assert [str(node.path) for node in trace.nodes[2:4]] == ["(0, stand pat)", "(0, 0)"]


def test_a_singular_move_is_followed_alone():
    game = graph_of([(9, [-5, 9]), (1, [1, 2])])
    trace = tv.alphabeta(game, depth=1, singular=3)
    assert [node.path for node in trace.nodes] == [(), (0,), (0, 0), (1,)]
    assert (trace.move, [e.why for e in trace.events if e.kind == "extend"]) == (1, ["singular"])


def test_extensions_end_eight_plies_past_the_limit():
    game = Graph([Spot(0, tv.MAX, (0,))])
    assert tv.minimax(game, depth=2, singular=1).line == (0,) * 10


@pytest.mark.parametrize("record", [True, False])
def test_forward_pruning_can_miss_the_best_move_and_says_that_it_may_have(record):
    trace = tv.alphabeta(graph_of([(0, [9]), (5, [2])]), forward_prune=1, record=record)
    assert (trace.value, trace.bound, trace.move, trace.stats.cutoffs) == (2, "lower", 1, 0)


def test_forward_pruning_on_both_sides_proves_nothing():
    trace = tv.minimax(graph_of([(0, [9]), (5, [2, (8, [-7])])]), forward_prune=1)
    assert (trace.value, trace.bound) == (2, "unproven")
    assert "value 2?" in repr(trace)
    assert [(e.path, e.moves) for e in trace.events if e.kind == "drop"] == [((), (0,)), ((1,), (1,))]
    assert trace.pruned == [(1, 1), (0,)]


def test_a_forward_pruned_value_is_no_surer_for_having_been_cached():
    game = Graph([Spot(0, tv.MAX, (1, 1)), Spot(0, tv.MIN, (2, 2, 3)), Spot(1), Spot(2)])
    trace = tv.minimax(game, forward_prune=2, cache="symmetry")
    assert (trace.nodes[-1].kind, trace.nodes[-1].bound, trace.bound) == ("hit", "upper", "upper")


@pytest.mark.parametrize("options", [{}, {"cache": True}, {"depth": 2}, {"order": "best"}])
def test_an_endgame_database_answers_the_states_that_it_holds(options):
    game = tv.TicTacToe("XO./.../...")
    database = SimpleNamespace(lookup=lambda state: minimax(game, state) if marks(state) >= 4 else None)
    trace = tv.alphabeta(game, endgame=database, **options)
    assert (trace.value, len(trace.line)) == (1, 2)
    assert {node.kind for node in trace.nodes if len(node.path) == 2} == {"solved"}


def test_the_root_is_searched_even_if_the_database_holds_it():
    game = tv.TicTacToe("XX./OO./...")
    assert tv.minimax(game, endgame=SimpleNamespace(lookup=lambda state: minimax(game, state))).move == 3
