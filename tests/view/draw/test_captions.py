"""Captions say what is true, in the game's own terms."""

import re

import pytest

import ttt_viz as tv
from tests.exams import captions
from tests.view.player.reading import said
from tests.zoo import ZOO
from ttt_viz.core.text import number
from ttt_viz.search.record.rows import INNER_KINDS, KINDS
from ttt_viz.search.record.snapshot import Snapshot
from ttt_viz.view.draw.captions import caption
from ttt_viz.view.draw.pseudocode import pseudocode
from ttt_viz.view.trace import record_of


def first(name, kind, nth=0):
    trace = ZOO[name]()
    return said(trace, [event.step for event in trace.events if event.kind == kind][nth])


@pytest.mark.parametrize(
    ("name", "kind", "nth", "words"),
    [
        ("textbook", "cutoff", 0, "hold this to 2 or less, and MAX already has 3 at the root. The other 2 moves"),
        ("textbook", "leaf", 1, "worth 12. That is no better for MIN than the 3"),
        ("textbook", "return", 1, "only a bound: it is worth 2 or less"),
        ("textbook", "return", 2, "no move is left to skip. This node is worth 2."),
        ("deep", "cutoff", 0, "MAX can get 100 or more here, and MIN can already keep it to 10 from one ply up"),
        ("deep", "cutoff", 1, "hold this to 2 or less, and MAX already has 10 at the root"),
        ("tie", "cutoff", 0, "Equal is no better"),
        ("window", "cutoff", 0, "the search was given α = 10"),
        ("window", "return", -1, "Best for MAX is the second move"),
        ("infinite", "cutoff", 0, "Nothing is better for MIN than −∞"),
        ("named", "cutoff", 0, "MAX already has 3 at A"),
        ("named", "enter", 4, "probability 1/3"),
        ("max search", "cutoff", 0, "4 is the upper bound"),
        ("boards", "enter", 1, "O tries square 4. X is to move."),
        ("symmetry", "leaf", 0, "0.1 × open lines (3) = 0.3"),
        ("symmetry", "hit", 0, "after 1, turned or mirrored"),
        ("symmetry", "return", 0, "The root is worth 0.4 on the estimates."),
        ("named", "enter", 1, "MAX tries “left”."),
        ("pacman", "enter", 2, "Ghost 1 tries going north, with probability 0.5. Ghost 2 moves at random."),
        ("hopeful", "return", 1, "Above it, v stays 3."),
        ("wide", "return", 0, "the 12th move"),
        ("deepening", "stop", 0, "budget runs out"),
        ("forward", "drop", 0, "Nothing proves that this is safe"),
    ],
)
def test_what_is_said(name, kind, nth, words):
    assert words in first(name, kind, nth)


@pytest.mark.parametrize("name", ZOO)
def test_every_step_has_a_whole_sentence_and_a_line_of_code(name):
    record = record_of(ZOO[name]())
    listings = pseudocode(record)
    for step in range(len(record.steps)):
        snapshot = Snapshot(record.steps, step)
        words = caption(record, snapshot)
        assert re.fullmatch(r"\S.*\.", words.text)
        assert "  " not in words.text and "?" not in words.text and " ." not in words.text
        if not name.startswith(("watched", "one leaf")) and words.heading != "Stopped.":
            inner = [kind for now in snapshot.path if (kind := record.rows.kinds[now.node]) in INNER_KINDS]
            lines = listings["value"] + listings.get(KINDS[inner[-1]], [])
            assert sum(words.line in line.keys for line in lines) == 1


def test_a_child_that_returns_only_a_bound_promises_nothing():
    trace = tv.alphabeta([[5], [[[3, 9], 4], 7]])
    step = next(event.step for event in trace.events if event.kind == "improve" and event.path == (1, 0))
    assert "at most 3" in said(trace, step)


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (14 / 3, "14/3"),
        (-2 / 3, "−2/3"),
        (2999 / 3000, "≈0.9997"),
        (1 / 300, "≈0.00333"),
        (2 / 300, "≈0.00667"),
        (521 / 70, "≈7.44"),
        (4.999612345, "≈4.9996"),
        (0.1 + 0.2, "0.3"),
        (123456.78, "123456.78"),
        (10**13 + 5, "10000000000005"),
        (1e11 + 0.25, "100000000000.25"),
        (1e-9, "1e−09"),
        (2.0**63, "≈9.22e+18"),
    ],
)
def test_a_number_is_exact_or_says_that_it_is_rounded(value, shown):
    assert number(value) == shown


def test_a_still_says_when_its_step_is_out_of_sight():
    still = tv.picture(tv.alphabeta(tv.TicTacToe()), step=2)
    assert "Out of sight, after 1, 2: O tries square 2." in repr(still)


def test_a_cutoff_names_the_ghost_whose_bound_causes_it():
    trace = tv.alphabeta(tv.Pacman("teamwork"), depth=9)
    cutoffs = [event for event in trace.events if event.kind == "cutoff" and len(event.path) % 3 == 0]
    assert cutoffs
    for event in cutoffs:  # Pacman moves at every third ply, and the two ghosts in between.
        assert f"and Ghost {len(event.cause) % 3} can already keep it" in said(trace, event.step)


@pytest.mark.parametrize(
    ("leaves", "sentence"),
    [
        ([0.3, 0.1 + 0.2], "from 0.3 to 0.30000000000000004"),
        ([0.123412345, 0.123498765], "from ≈0.1234 to ≈0.1235"),
        ([10**13, 10**13 + 5], "from 10000000000000 to 10000000000005"),
        ([1, ["chance", 3, 5, 6]], "from 1 to 14/3"),
        ([-1, ["chance", (0.6, 2), (0.4, -3)]], "from −1 to 0."),
        ([3.14, 3.14159265], "from 3.14 to ≈3.142"),
        ([0.1, [0.1 + 0.2]], "from 0.1 to 0.3."),
    ],
)
def test_values_that_differ_look_different(leaves, sentence):
    trace = tv.minimax(leaves)
    assert sentence in said(trace, len(trace.events) - 2)


def test_a_value_in_words_is_true_of_the_solved_game():
    game = tv.TicTacToe("X../.O./...")
    trace, solution, seen = tv.alphabeta(game), tv.solve(game), set()
    allowed = {"a win for X": {1}, "a win for O": {-1}, "a draw": {0}}
    allowed |= {"a draw at best for X": {-1, 0}, "a draw or better for X": {0, 1}}
    for event, words in zip(trace.events, captions(trace), strict=True):
        for meaning in re.findall(r"\((a (?:win|draw).*?)\)", words) if event.kind != "leaf" else ():
            assert solution.lookup(tv.after(game, *event.path).initial) in allowed[meaning], words
            seen.add(meaning)
    assert seen == set(allowed)


def test_the_tie_rule_is_named_only_where_a_tie_decided_a_cutoff():
    for tree, matters in (([[10], [10, 0]], True), ([[10], [9, 0]], False)):
        assert ("prunes on ties" in tv.alphabeta(tree).graph().source) == matters


@pytest.mark.parametrize("name", ZOO)
def test_no_caption_names_an_option_of_python(name):
    assert not [words for words in captions(ZOO[name]()) if re.search(r"[a-z_]=\S|\btv\.", words)]
