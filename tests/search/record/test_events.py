"""The events that are read off a record are what the search did."""

import pytest
from hypothesis import strategies as st

import ttt_viz as tv
from tests.oracle import games, narrated_alphabeta, play, searches, sweep, windows

FIELDS = {
    "enter": ("alpha", "beta"),
    "leaf": ("value",),
    "improve": ("value", "move"),
    "narrow": ("side", "value"),
    "cutoff": ("value", "skipped", "cause"),
    "return": ("value",),
}


def narration(trace):
    return [(e.kind, e.path, *(getattr(e, field) for field in FIELDS[e.kind])) for e in trace.events]


@sweep(games(chance=False) | games(True, chance=False), st.booleans(), windows, sample=120, wide=1000)
def test_events_are_those_of_the_textbook(game, prune_ties, window):
    trace = tv.alphabeta(game, prune_ties=prune_ties, window=window)
    log = narrated_alphabeta(game, prune_ties, window)
    assert narration(trace) == log
    assert sorted(trace.pruned) == trace.pruned
    assert set(trace.pruned) == {(*e[1], move) for e in log if e[0] == "cutoff" for move in e[3]}


def test_events_of_tic_tac_toe():
    game = tv.TicTacToe("X../.O./...")
    assert narration(tv.alphabeta(game)) == narrated_alphabeta(game)


def test_a_deep_cutoff_names_the_ancestor_that_set_the_bound():
    (cutoff,) = (e for e in tv.alphabeta([5, [[[3, 9], 7]]]).events if e.kind == "cutoff")
    assert (cutoff.path, cutoff.skipped, cutoff.cause) == ((1, 0, 0), (1,), ())


@sweep(searches(), sample=100, wide=1000)
def test_the_counts_are_those_of_the_events(search):
    name, game, options = search
    trace = getattr(tv, name)(game, **options)
    events = list(trace.events)
    kinds = [event.kind for event in events]
    assert trace.stats == tuple(map(kinds.count, ("enter", "leaf", "cutoff", "hit")))
    assert [event.step for event in events] == list(range(len(events)))
    assert [node.steps[0] for node in trace.nodes] == [e.step for e in events if e.kind == "enter"]
    for hit in (event for event in events if event.kind == "hit" and not options.get("quiescence")):
        key = game.symmetry_key if options["cache"] == "symmetry" else tuple
        assert key(play(game, hit.source)) == key(play(game, hit.path))


def test_a_chance_node_adds_up():
    events = tv.expectimax([[3, 12, 9]]).events
    assert [e.value for e in events if e.kind == "improve" and e.path == (0,)] == [1, 5, 8]


def test_events_and_nodes_are_sequences():
    trace = tv.minimax([1, 2])
    assert repr(trace.events) == "<8 events>"
    assert [event.kind for event in trace.events[-2:]] == ["improve", "return"]
    assert trace.nodes[-1].path == (1,)
    with pytest.raises(IndexError):
        trace.nodes[3]


def test_the_list_of_children_is_the_callers_own():
    trace = tv.minimax([3, 5])
    trace.children.pop()
    assert [child.value for child in trace.children] == [3, 5]
