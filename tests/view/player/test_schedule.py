"""Two searches on one slider."""

from itertools import pairwise, product

import pytest

import ttt_viz as tv
from tests.zoo import ENDING, student
from ttt_viz.view.showing import playback_of

GAME = tv.TicTacToe(ENDING)
SEARCHES = [
    tv.minimax(GAME),
    tv.alphabeta(GAME),
    tv.alphabeta(GAME, prune_ties=False),
    tv.alphabeta(GAME, order="best"),
    tv.minimax(GAME, cache=True),
    tv.alphabeta(GAME, depth=1, quiescence=True),
    tv.deepen(GAME, depth=3),
    tv.deepen(GAME, max_nodes=28),
    tv.watch(student, GAME),
]


def steps_of(both):
    return [playback_of(both).schedule.steps_at(position) for position in range(playback_of(both).schedule.length)]


@pytest.mark.parametrize(("a", "b"), list(product(SEARCHES, repeat=2)))
def test_every_step_of_both_is_shown_once_and_in_order(a, b):
    steps = steps_of(tv.compare(a, b))
    assert (steps[0], steps[-1]) == ((0, 0), (len(a.events) - 1, len(b.events) - 1))
    assert {(q[0] - p[0], q[1] - p[1]) for p, q in pairwise(steps)} <= {(0, 1), (1, 0), (1, 1)}


def test_alpha_beta_waits_at_its_cutoff_while_minimax_goes_through_what_it_skipped():
    a, b = SEARCHES[:2]
    waited = 0
    for i, j in steps_of(tv.compare(a, b)):
        ours, theirs = a.events[i], b.events[j]
        if any(ours.path[: len(path)] == path for path in b.pruned):
            waited += 1
            assert theirs.kind == "cutoff"
            assert ours.path[: len(theirs.path)] == theirs.path
        elif ours.kind == "enter":
            assert (theirs.kind, theirs.path) == ("enter", ours.path)
    assert waited >= 2 * (a.stats.nodes - b.stats.nodes)


def test_a_cached_search_waits_at_its_hit_while_the_other_searches_again():
    a, b = SEARCHES[0], SEARCHES[4]
    entered, waits = {node.path for node in b.nodes}, []
    for i, j in steps_of(tv.compare(a, b)):
        if a.events[i].path not in entered:
            waits.append(b.events[j].kind)
    assert set(waits) == {"hit"}


def test_titles_tell_two_runs_of_one_algorithm_apart():
    assert tv.compare(SEARCHES[0], SEARCHES[4])._titles == ("Minimax", "Minimax, cache")
    assert len(set(tv.compare(SEARCHES[0], SEARCHES[0])._titles)) == 2


def test_only_searches_of_one_position_are_compared():
    with pytest.raises(ValueError, match="different positions"):
        tv.compare(SEARCHES[0], tv.minimax(tv.TicTacToe("XOX/.O./OX.")))
    for a, b in [([[1, 2], [3, 4]], [[5, 6], [1, 2], 4]), (tv.Othello(size=4), tv.Othello(size=4, to_move="O"))]:
        with pytest.raises(ValueError, match="different positions"):
            tv.compare(tv.minimax(a, depth=2), tv.minimax(b, depth=2))
    with pytest.raises(ValueError, match="two traces"):
        tv.compare(SEARCHES[0], GAME)


def test_nothing_is_claimed_of_a_watched_functions_own_variables():
    reasons = set(playback_of(tv.compare(tv.watch(student, GAME), tv.alphabeta(GAME))).schedule.reasons)
    assert "unseen" in reasons and not reasons & {"improve", "narrow"}
