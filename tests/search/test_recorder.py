"""Algorithms that the package has never seen are recorded as they run, or refused."""

from dataclasses import replace
from math import inf

import pytest

import ttt_viz as tv
from tests.view.player.reading import read_at, said
from ttt_viz.algorithms import ALGORITHMS
from ttt_viz.algorithms.alphabeta import AlphaBeta
from ttt_viz.api import function_for
from ttt_viz.search.recorder import Unrecordable

CHANCY = [["chance", (0.5, [2, 2]), (0.5, [1, 2])], ["chance", (0.5, [0, 2]), (0.5, [-1, 0])]]


@pytest.fixture
def search_with(monkeypatch):
    """The public function of alpha-beta with some of its methods replaced."""

    def make(**methods):
        description = replace(AlphaBeta.description, name="new", title="New", examinable=False, verified=False)
        monkeypatch.setitem(ALGORITHMS, "new", type("New", (AlphaBeta,), {**methods, "description": description}))
        return function_for(ALGORITHMS["new"])

    return make


def of_kind(trace, kind):
    return [event for event in trace.events if event.kind == kind]


def test_a_window_is_the_one_that_was_given(search_with):
    def max_value(self, state, alpha, beta):
        return max([self.value_after(state, move, -inf, 4) for move in self.moves(state)])

    trace = search_with(max_value=max_value)([[3, 9], [2, 8]])
    assert [(child.alpha, child.beta) for child in trace.children] == [(-inf, 4), (-inf, 4)]


def test_an_alpha_that_is_not_handed_down_is_not_shown_to_be(search_with):
    def max_value(self, state, alpha, beta):
        return max([self.value_after(state, move, alpha, beta) for move in self.moves(state)])

    trace = search_with(max_value=max_value)([[3, 9], [2, 8]])
    second = trace.children[1]
    assert (second.alpha, trace.pruned) == (-inf, [])
    assert not [event for event in of_kind(trace, "narrow") if not event.path and event.step < second.steps[0]]


@pytest.mark.parametrize("record", [True, False])
def test_moves_are_recorded_in_the_order_in_which_they_were_made(search_with, record):
    def max_value(self, state, alpha, beta):
        return max([self.value_after(state, move, alpha, beta) for move in list(self.moves(state))[:0:-1]])

    trace = search_with(max_value=max_value)([[9], [2, 8], [5, [1, 6, 7]]], record=record)
    assert (trace.value, trace.line, trace.stats.cutoffs) == (5, (2, 0), 2)
    if record:
        assert [(child.move, child.value) for child in trace.children] == [(2, 5), (1, 2)]
        assert trace.pruned == [(2, 1, 0), (0,)]


def test_moves_that_are_left_out_for_no_known_reason_are_not_said_not_to_matter(search_with):
    def max_value(self, state, alpha, beta):
        return max([self.value_after(state, move, alpha, beta) for move in self.moves(state)[:2]])

    trace = search_with(max_value=max_value)([1, 2, 9])
    assert (trace.value, trace.bound) == (2, "lower")
    (cutoff,) = of_kind(trace, "cutoff")
    assert said(trace, cutoff.step) == "Cutoff. The search leaves the root with v = 2. It skips the other move."


def test_an_aspiration_window_is_not_called_a_null_window(search_with, open_saved):
    def max_value(self, state, alpha, beta):
        v = -inf
        for move in self.moves(state):
            score = self.value_after(state, move, 0, 10)
            v = max(v, score if 0 < score < 10 else self.value_again(state, move, -inf, inf))
        return v

    trace = search_with(max_value=max_value)([[-3, 12], [2, 4]])
    captions = [said(trace, step) for step in range(len(trace.events))]
    assert captions[1] == "MAX probes the first move with the window (0, 10). MIN is to move."
    assert "Re-search. The first move has returned −3, and is searched again." in captions
    assert not [text for text in captions if "null" in text or "cannot matter" in text or "α rises to 0" in text]
    assert [panel["caption"] for (panel,) in read_at(open_saved(trace), range(len(captions)))] == captions


def star1(self, state, alpha, beta):
    """Ballard's cutoff at a chance node, on the low side only, for values up to 2."""
    total, left = 0, 1
    for p, move in self.outcomes(state):
        left -= p
        total += p * self.value_after(state, move, (alpha - total - 2 * left) / p, inf)
        if left and total + 2 * left <= alpha:
            return total + 2 * left
    return total


def value_with_star1(self, state, alpha=-inf, beta=inf):
    by_chance = not self.game.is_terminal(state) and self.game.to_move(state) is tv.CHANCE
    return star1(self, state, alpha, beta) if by_chance else AlphaBeta.value(self, state, alpha, beta)


def test_a_cutoff_under_chance_has_its_event(search_with, open_saved, tmp_path):
    trace = search_with(value=value_with_star1)(CHANCY)
    assert (trace.value, trace.pruned) == (1.5, [(1, 0, 1), (1, 1)])  # Russell and Norvig: leaves 6 to 8.
    below, at_chance = of_kind(trace, "cutoff")
    assert (below.cause, at_chance.path, at_chance.skipped, trace.stats.cutoffs) == ((1,), (1,), (1,), 2)
    assert "chance has set α = 1 from one ply up" in said(trace, below.step)
    assert "stops averaging" in said(trace, at_chance.step)
    steps = range(len(trace.events))
    assert [panel["caption"] for (panel,) in read_at(open_saved(trace), steps)] == [said(trace, step) for step in steps]
    trace.save(tmp_path / "new.json")
    assert list(tv.load(tmp_path / "new.json").events) == list(trace.events)


@pytest.mark.parametrize(
    ("max_value", "fault"),
    [
        (lambda self, state, *window: self.value_after(state, 0, *window), "without asking for the moves"),
        (lambda self, state, *window: len(self.moves(state) + self.moves(state)), "asks for moves twice"),
        (
            lambda self, state, *window: max(self.value_after(state, move, *window) for move in self.moves(state) * 2),
            "not one of the untried moves",
        ),
        (
            lambda self, state, *window: self.value(self.game.result(state, self.moves(state)[0]), *window),
            "asks for moves twice",
        ),
        (lambda self, state, *window: self.value_again(state, self.moves(state)[0], *window), "not a player's last"),
        (lambda self, state, *window: len(self.moves(state)), "scores an unfinished game"),
        (
            lambda self, state, *window: max(-self.value_after(state, move, *window) for move in self.moves(state)),
            "returns −2 where the mover's best child is worth 3",
        ),
    ],
)
def test_what_cannot_be_recorded_is_refused(search_with, max_value, fault):
    with pytest.raises(Unrecordable, match=fault):
        search_with(max_value=max_value)([[3, 9], [2, 8]])


def test_the_recorder_replaces_no_method_that_an_algorithm_adds(search_with):
    def max_value(self, state, alpha, beta):
        return self.fail(AlphaBeta.max_value(self, state, alpha, beta), beta)

    assert search_with(max_value=max_value, fail=lambda _, v, beta: min(v, beta))([[3, 9], [2, 8]]).value == 3
