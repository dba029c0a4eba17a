"""The quickest win, and leaving out symmetric moves."""

import random
from collections import Counter

import pytest

import ttt_viz as tv
from tests.exams import captions, random_tree, true_value
from tests.oracle import same
from ttt_viz.view.draw.sentences import WORDS

WIN_AT_ONCE = "XXO/OX./O.."
WINS_TIE = WORDS["wins_tie"]


@pytest.mark.parametrize("search", [tv.alphabeta, tv.minimax, tv.pvs, tv.expectimax, tv.deepen])
def test_a_win_at_once_is_taken(search, tmp_path):
    trace = search(tv.TicTacToe(WIN_AT_ONCE), fastest=True)
    assert (trace.value, len(trace.line)) == (1, 1)
    assert trace.move in (8, 9)
    assert WORDS["uncharged"].format(value=1) in captions(trace)[-1]
    trace.save(tmp_path / "trace.json")
    assert captions(tv.load(tmp_path / "trace.json")) == captions(trace)


def test_without_the_option_the_last_caption_says_that_wins_tie():
    trace = tv.alphabeta(tv.TicTacToe(WIN_AT_ONCE))
    assert trace.move == 6
    assert captions(trace)[-1].endswith(WINS_TIE)
    assert WINS_TIE not in captions(tv.alphabeta(tv.TicTacToe("XOX/.O./.X.")))[-1]  # A draw.


def test_the_line_is_as_long_as_the_solved_games_remoteness():
    game, rng = tv.TicTacToe(), random.Random(0)
    solution = tv.solve(game)
    for n in range(80):
        state = game.initial
        for _ in range(rng.randint(2, 5)):
            state = game.result(state, rng.choice(game.actions(state)))
        position, truth = tv.Position(game, state), tv.solve(tv.Position(game, state))
        trace = tv.alphabeta(position, fastest=True, cache=bool(n % 2), record=bool(n % 3))
        assert trace.value == solution.lookup(state)
        assert not trace.value or len(trace.line) == truth.remoteness


@pytest.mark.parametrize("seed", range(150))
def test_the_cost_only_breaks_ties(seed):
    rng = random.Random(seed)
    leaves = [0, 1, 1, -1, -1, 0.999, 1.001, -0.9995, 0.0001, 500]
    spec = random_tree(rng, ["max", "min"] * 2 + ["chance"] * (seed % 2), lambda: rng.choice(leaves))
    trace = tv.alphabeta(spec.written, fastest=True)
    assert same(trace.value, true_value(spec))
    assert same(true_value(spec.at(trace.line)), trace.value)


def test_the_textbook_tree_of_tic_tac_toe():
    for search in (tv.minimax, tv.maxn):
        trace = search(tv.TicTacToe(), depth=2, skip_symmetric=True)
        assert Counter(len(node.path) for node in trace.nodes) == {0: 1, 1: 3, 2: 12}
        assert [child.move for child in trace.children] == [1, 2, 5]
        assert (trace.value, trace.pruned) == (search(tv.TicTacToe(), depth=2).value, [])
    assert tv.compare(trace, tv.maxn(tv.TicTacToe(), depth=2))._repr_html_()


def test_a_random_opponent_keeps_all_its_moves():
    plain, skipping = (tv.expectimax(tv.TicTacToe(), depth=3, skip_symmetric=skip) for skip in (False, True))
    assert skipping.value == plain.value
    assert sum(len(node.path) == 2 for node in skipping.nodes) == 3 * 8


def in_the_first_square(state):
    return float(tv.TicTacToe().picture(state)[0] == "X")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tv.alphabeta([float("inf"), 1], fastest=True), "needs finite utilities"),
        (lambda: tv.alphabeta([1e15, 1], fastest=True), "would lose in rounding"),
        (lambda: tv.alphabeta([1, 2], fastest=True, bounds=(1, 2)), "must hold 0"),
        (lambda: tv.alphabeta([1, 2], fastest=True, endgame=tv.solve([1, 2])), "an endgame database hides"),
        (lambda: tv.alphabeta([1, 2], fastest="yes"), "True or False"),
        (lambda: tv.minimax([1, 2], skip_symmetric=True), "has no symmetries. Leave skip_symmetric= out"),
        (lambda: tv.minimax(tv.TicTacToe(), depth=1, evaluate=in_the_first_square, skip_symmetric=True), "alike"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
