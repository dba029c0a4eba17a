"""Right to left, fail-hard and negamax, against published answers and against programs as other courses print them."""

from math import inf

import pytest
from hypothesis import strategies as st

import ttt_viz as tv
from tests.oracle import games, holds, minimax, play, searches, sweep, windows
from tests.zoo import NUS, TEXTBOOK


def in_turn(game, state, backward):
    return list(game.actions(state))[:: -1 if backward else 1]


def reference_alphabeta(game, window, backward, hard, ties):
    """Each node as [path, α, β, returned value]. Fail-hard is written as chess programs have it, with no v."""
    log = []

    def beyond(x, y):
        return x > y or (ties and x == y)

    def maximise(state, path, alpha, beta):
        best = -inf
        for move in in_turn(game, state, backward):
            score = search(game.result(state, move), (*path, move), alpha, beta)
            if beyond(score, beta):
                return beta if hard else score
            alpha, best = max(alpha, score), max(best, score)
        return alpha if hard else best

    def minimise(state, path, alpha, beta):
        best = inf
        for move in in_turn(game, state, backward):
            score = search(game.result(state, move), (*path, move), alpha, beta)
            if beyond(alpha, score):
                return alpha if hard else score
            beta, best = min(beta, score), min(best, score)
        return beta if hard else best

    def search(state, path, alpha, beta):
        log.append(entry := [path, alpha, beta])
        decide = maximise if game.to_move(state) is tv.MAX else minimise
        entry.append(game.utility(state) if game.is_terminal(state) else decide(state, path, alpha, beta))
        return entry[-1]

    search(game.initial, (), *window)
    return log


def reference_negamax(game, window, backward, hard, ties, prune=True):
    """The same, by negamax with a colour. A player who moves again keeps the colour, and the window."""
    log = []

    def colour_at(state, otherwise):
        return otherwise if game.is_terminal(state) else 1 if game.to_move(state) is tv.MAX else -1

    def search(state, path, alpha, beta, colour):
        log.append(entry := [path, alpha, beta, colour * game.utility(state)])
        if game.is_terminal(state):
            return entry[-1]
        best = -inf
        for move in in_turn(game, state, backward):
            child = game.result(state, move)
            if colour_at(child, -colour) == colour:
                score = search(child, (*path, move), alpha, beta, colour)
            else:
                score = -search(child, (*path, move), -beta, -alpha, -colour)
            if prune and (score > beta or (ties and score == beta)):
                entry[-1] = beta if hard else score
                return entry[-1]
            alpha, best = max(alpha, score) if prune else alpha, max(best, score)
        entry[-1] = alpha if hard else best
        return entry[-1]

    colour = colour_at(game.initial, 1)
    search(game.initial, (), *sorted(colour * end for end in window), colour)
    return log


def rows_of(trace):
    return [[node.path, node.alpha, node.beta, node.value] for node in trace.nodes]


@sweep(games(chance=False), windows, st.booleans(), st.booleans(), st.booleans(), sample=200, wide=3000)
def test_node_for_node(game, window, backward, hard, ties):
    options = {"window": window, "order": "reversed" if backward else None, "fail_hard": hard, "prune_ties": ties}
    assert rows_of(tv.alphabeta(game, **options)) == reference_alphabeta(game, window, backward, hard, ties)
    assert rows_of(tv.negamax(game, **options)) == reference_negamax(game, window, backward, hard, ties)
    plain = tv.negamax(game, prune=False, order=options["order"])
    assert rows_of(plain) == reference_negamax(game, (-inf, inf), backward, False, ties, prune=False)


@sweep(games(chance=False), windows, st.booleans(), sample=150, wide=1000)
def test_every_bound_of_negamax_is_true_for_the_player_to_move(game, window, hard):
    trace = tv.negamax(game, window=window, fail_hard=hard)
    signs = {}
    for node in trace.nodes:
        signs[node.path] = {"max": 1, "min": -1}.get(node.kind) or -signs.get(node.path[:-1], -1)
        assert holds(node.value, node.bound, signs[node.path] * minimax(game, play(game, node.path))), node
    assert holds(trace.value, trace.bound, minimax(game, game.initial))
    assert {event.side for event in trace.events if event.kind == "narrow"} <= {"alpha"}


@sweep(searches(), sample=200, wide=1000)
def test_negamax_is_alphabeta_with_any_options(search):
    name, game, options = search
    if name != "alphabeta" or any(spot.player is tv.CHANCE for spot in game.spots):
        return
    ours, theirs = tv.negamax(game, **options), tv.alphabeta(game, **options)
    for what in ("value", "bound", "line", "stats", "pruned", "saved"):
        assert getattr(ours, what) == getattr(theirs, what)


def test_the_tree_of_nus_from_each_side():
    from_left, from_right = tv.alphabeta(NUS), tv.alphabeta(NUS, order="reversed")
    assert (from_left.value, from_left.pruned) == (9, [(0, 1, 1), (0, 1, 2)])
    assert (from_right.value, from_right.move, from_right.pruned) == (9, 1, [(1, 1, 0), (0, 0)])


def test_the_textbooks_tree_hard_and_soft():
    assert [child.value for child in tv.alphabeta(TEXTBOOK, fail_hard=True).children] == [3, 3, 3]
    assert [child.value for child in tv.alphabeta(TEXTBOOK).children] == [3, 2, 2]
    assert [child.value for child in tv.negamax(TEXTBOOK).children] == [-3, -2, -2]


@pytest.mark.parametrize("algorithm", ["alphabeta", "negamax"])
def test_deepening_takes_them_too(algorithm):
    trace = tv.deepen(tv.TicTacToe("XXO/OX./O.."), algorithm=algorithm, fail_hard=True, order="reversed")
    assert (trace.value, trace.nodes[1].move) == (1, 9)


@pytest.mark.parametrize(
    "search",
    [
        lambda: tv.minimax(TEXTBOOK, fail_hard=True),
        lambda: tv.pvs(TEXTBOOK, fail_hard=True),
        lambda: tv.alphabeta(TEXTBOOK, fail_hard="yes"),
        lambda: tv.alphabeta(TEXTBOOK, fail_hard=True, bounds=(0, 20)),
        lambda: tv.negamax(TEXTBOOK, prune="no"),
        lambda: tv.negamax(TEXTBOOK, prune=False, window=(0, 1)),
        lambda: tv.negamax(TEXTBOOK, prune=False, fail_hard=True),
        lambda: tv.negamax(["max", ["chance", 1, 2], 3]),
        lambda: tv.negamax(tv.Tree("max(median(1, 5, 9), 3)", rules={"median": max})),
    ],
)
def test_what_has_no_such_form_is_refused(search):
    with pytest.raises(ValueError):
        search()
