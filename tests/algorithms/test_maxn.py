"""Games with a utility for each player."""

import random
from fractions import Fraction

import pytest

import ttt_viz as tv
from tests.exams import SECTION, THREE_PLAYERS, captions, random_tree, true_value
from tests.oracle import same, seeds


def test_the_textbooks_three_players():
    trace = tv.maxn(THREE_PLAYERS)
    assert (trace.value, trace.line) == ((5, 2, 5), (1, 1, 1))
    assert [node.kind for node in trace.nodes[:4]] == ["player1", "player2", "player3", "terminal"]
    assert repr(trace) == "<Max^n: value (5, 2, 5), move 1, 15 nodes, 8 leaves, 0 cutoffs>"


def test_the_sections_two_players():
    trace = tv.maxn(SECTION)
    assert [child.value for child in trace.children] == [(3, 5), (15, 9), (4, 12)]
    assert (trace.value, trace.pruned, trace.stats.leaves) == ((15, 9), [], 9)


def test_a_caption_names_the_part_that_is_compared():
    said = captions(tv.maxn([[(10, 1), (8, 3), (9, 3), (20, 2)]]))
    assert "The second move is better for Player 2, who gets 3 and not 1: v becomes (8, 3)." in said
    assert "Leaf. This node is worth (9, 3). Player 2 gets 3 either way, and a tie goes to the earlier move." in said
    assert "Leaf. This node is worth (20, 2). That gives Player 2 only 2, and an earlier move gives 3." in said


def test_the_part_that_is_compared_is_underlined_in_its_players_colour():
    source = tv.maxn([[(10, 1), (8, 3)]]).graph().source
    assert '(<font color="#0b62a8">10</font>, <font color="#b5420c"><u>1</u></font>)' in source
    assert source.count("<u>8</u>") == 2  # At the root and at its child, where the first player looks.


@pytest.mark.parametrize("seed", seeds(sample=40, wide=120))
def test_every_node_agrees_with_brute_force(seed, tmp_path):
    rng = random.Random(seed)
    players = rng.randint(2, 4)
    kinds = [f"P{n + 1}" for n in range(players)] + ["chance"] * (seed % 2)
    spec = random_tree(rng, kinds, lambda: tuple(rng.randint(0, 3) for _ in range(players)))
    tree = tv.Tree(spec.written, players=players)
    trace = tv.maxn(tree)
    for node in trace.nodes:
        assert node.bound == "exact"
        assert all(map(same, node.value, true_value(spec.at(node.path)))), node.path
    for options in ({"record": False}, {"cache": True}):
        other = tv.maxn(tree, **options)
        assert (other.value, other.line) == (trace.value, trace.line)
    assert tv.Tree(tree.to_outline(), players=players) == tree
    trace.save(tmp_path / "trace.json")
    assert captions(tv.load(tmp_path / "trace.json")) == captions(trace)


class Nim:
    """Three players take one or two stones in turn. Whoever takes the last one wins."""

    player_names = ("Ann", "Bo", "Cy")

    def __init__(self, stones=5, first=0):
        self.initial, self.first = (stones, 0), first

    def to_move(self, state):
        return state[1] + self.first

    def actions(self, state):
        return [n for n in (1, 2) if n <= state[0]]

    def result(self, state, move):
        return state[0] - move, (state[1] + 1) % 3

    def is_terminal(self, state):
        return state[0] == 0

    def utility(self, state):
        return tuple(int(player == (state[1] - 1) % 3) for player in range(3))

    def evaluate(self, state):
        return (Fraction(1, 3),) * 3


def test_a_game_of_ones_own_with_three_players():
    assert [tv.maxn(Nim(n)).value for n in (1, 2, 3, 4)] == [(1, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
    assert captions(tv.maxn(Nim(2)))[-1] == "Done. The root is worth (1, 0, 0). Best for Ann is the move 2."
    assert tv.maxn(Nim(9), depth=2).value == pytest.approx((1 / 3,) * 3)
    assert tv.deepen(Nim(4), algorithm="maxn").value == (0, 0, 1)
    assert tv.explore(Nim()).trace.value == tv.maxn(Nim()).value


def test_a_zero_sum_game_gets_its_minimax_value():
    game = tv.TicTacToe("X.O/.X./...")
    general, plain = tv.maxn(game), tv.minimax(game)
    assert (general.value, general.line, general.stats) == ((plain.value, -plain.value), plain.line, plain.stats)
    assert tv.compare(general, plain)._repr_html_()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tv.alphabeta(Nim()), "algorithm maxn"),
        (lambda: tv.minimax(tv.Tree(SECTION, players=2)), "algorithm maxn"),
        (lambda: tv.solve(tv.Tree(SECTION, players=2)), "algorithm maxn"),
        (lambda: tv.maxn(Nim(first=1)), "Count the players from 0"),
        (lambda: tv.maxn(Nim(first=-1)), "player's index from 0"),
        (lambda: tv.maxn(Nim(), depth=2, evaluate=lambda _: "good"), "number for each"),
        (lambda: tv.maxn(Nim(3), depth=2, evaluate=lambda _: 0), "Give each a number for every player"),
        (lambda: tv.maxn(SECTION, order="best"), "needs one value for MAX"),
        (lambda: tv.maxn(SECTION, bounds=(0, 20)), "takes no bounds"),
        (lambda: tv.maxn([(1, 2), (3, 4, 5)]), "has 3 numbers, for 2 players"),
        (lambda: tv.maxn([(1, 2), 3]), "needs a utility for each of 2 players"),
        (lambda: tv.maxn([tuple(range(7))]), "at most 6 players"),
        (lambda: tv.match(tv.TicTacToe(), {"algorithm": "maxn"}, "random"), "a player's algorithm must be"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
