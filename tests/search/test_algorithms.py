"""What is particular to one algorithm, or one option. test_properties.py crosses them all."""

import sys
from decimal import Decimal
from fractions import Fraction
from math import inf

import pytest

import ttt_viz as tv
from tests.oracle import Graph, Spot, graph_of
from tests.search.games import count_with


def test_max_search_shows_a_rising_lower_bound():
    trace = tv.max_search([[1, 3], [2, 4]])
    assert [e.value for e in trace.events if e.kind == "narrow" and not e.path] == [3, 4]
    assert (trace.line, trace.stats.leaves) == ((1, 1), 4)


def test_reaching_the_upper_bound_proves_the_value():
    trace = tv.max_search([[1, 4, 2], [2, 3]], upper_bound=4)
    assert (trace.value, trace.bound, trace.pruned) == (4, "exact", [(0, 2), (1,)])
    assert {node.bound for node in trace.nodes} == {"exact"}


def test_max_search_refuses_what_would_make_it_wrong():
    with pytest.raises(ValueError, match="upper bound of 3 is wrong: the search found 4"):
        tv.max_search([[1, 4]], upper_bound=3)
    with pytest.raises(ValueError, match="for one player"):
        tv.max_search(tv.TicTacToe())


def gamble(leaves, weights):
    """MAX chooses between a gamble on the leaves, and the first of them for sure."""
    chance = Spot(0, tv.CHANCE, tuple(range(2, 2 + len(leaves))), weights)
    return Graph([Spot(0, tv.MAX, (1, 2)), chance, *map(Spot, leaves)])


@pytest.mark.parametrize(
    ("leaves", "weights"),
    [
        ([0.7] * 3, ()),
        ([3, 3, 3], (1, 2, 7)),
        ([3, 0, 6], (4, 3, 3)),
        ([1, inf, -inf], (1, 0, 0)),
        ([1e308, 1e308], ()),
        ([Fraction(1, 2), Fraction(1, 2)], (1, 3)),
        ([Decimal(2), Decimal(2)], ()),
    ],
)
def test_rounding_does_not_break_a_tie_with_an_average(leaves, weights):
    trace = tv.alphabeta(gamble(leaves, weights))
    assert (trace.nodes[1].value, trace.nodes[1].bound, trace.move) == (leaves[0], "exact", 0)


def test_opposite_infinities_have_no_average():
    with pytest.raises(ValueError, match="no average"):
        tv.minimax(gamble([inf, -inf], ()))


def test_the_search_and_its_record_agree_on_huge_numbers():
    game = graph_of([[sys.maxsize], [sys.maxsize - 1, 10**400]])
    trace = tv.alphabeta(game, prune_ties=False)
    assert (trace.value, trace.pruned, trace.nodes[-1].value) == (2.0**63, [], inf)


def test_a_cached_bound_is_not_taken_for_a_value():
    # Spot 3 is cut off with ≥ 5 under spot 1, and is worth 9 when spot 2 needs it.
    spots = [
        Spot(0, tv.MAX, (1, 2)),
        Spot(0, tv.MIN, (4, 3, 3)),
        Spot(0, tv.MIN, (3,)),
        Spot(0, tv.MAX, (5, 6)),
    ]
    game = Graph([*spots, Spot(1), Spot(5), Spot(9)])
    game.result = lambda state, move: (game.spots[state[0]].children[move], False)
    trace = tv.alphabeta(game, cache=True)
    hit = next(event for event in trace.events if event.kind == "hit")
    assert (hit.path, hit.value, hit.bound, hit.source) == ((0, 2), 5, "lower", (0, 1))
    assert trace.value == 9


def first_moves(trace):
    return [node.path[0] for node in trace.nodes if len(node.path) == 1]


@pytest.mark.parametrize(
    ("order", "moves"),
    [("evaluation", [0, 2, 1]), ("best", [1, 2, 0]), ("worst", [0, 2, 1]), (None, [0, 1, 2])],
)
def test_orders(order, moves):
    assert first_moves(tv.minimax(graph_of([(9, [1]), (0, [3]), (5, [2])]), order=order)) == moves


def test_a_random_order_depends_on_the_seed_alone():
    a, b, c = (first_moves(tv.minimax(tv.TicTacToe(), depth=1, order="random", seed=s)) for s in (1, 1, 2))
    assert a == b != c
    assert sorted(c) == list(range(1, 10))


@pytest.mark.parametrize("container", [set, list, iter])
def test_moves_may_come_in_any_container(container):
    game = count_with(actions=lambda state: container([1, 8]))
    assert first_moves(tv.minimax(game)) == [1, 8]


def test_children_are_generated_one_at_a_time():
    game, made = tv.TicTacToe("XO./.../..."), []
    result = game.result
    game.result = lambda state, move: made.append(move) or result(state, move)
    nodes = tv.alphabeta(game).stats.nodes
    assert len(made[1:]) == nodes - 1  # The first call checks that result() leaves its state alone.
