"""Parents are centred, siblings are in search order, and nothing overlaps."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ttt_viz as tv
from tests.zoo import ZOO
from ttt_viz.view.draw.layout import lay_out
from ttt_viz.view.draw.vertices import MAX_VERTICES, chosen_part
from ttt_viz.view.trace import record_of

TREES = st.recursive(st.integers(-120, 120), lambda below: st.lists(below, min_size=1, max_size=4), max_leaves=25)


def check(trace):
    record = record_of(trace)
    layout = lay_out(record, chosen_part(record, record.rows.answer_root(), None))
    vertices = layout.vertices

    def edges(vertex):
        symbol = layout.symbols[vertex.kind]
        left = min(symbol.value_at[0] - symbol.room / 2, *(x for shape in symbol.outline for x, _ in shape.points))
        return vertex.x + left, vertex.x + symbol.width / 2

    for i, vertex in enumerate(vertices):
        assert edges(vertex)[0] >= 0 and edges(vertex)[1] <= layout.width
        if children := [child for child in vertices if child.parent == i]:
            assert vertex.x == pytest.approx((children[0].x + children[-1].x) / 2, abs=0.2)
    from_the_left = vertices[::-1] if record.summary.right_to_left else vertices
    for left, right in pairwise(sorted(from_the_left, key=lambda vertex: vertex.ply)):
        if left.ply == right.ply:
            room = layout.window_width if left.kind < 2 and left.node is not None else 0
            assert edges(right)[0] > edges(left)[1] + room


@settings(max_examples=60, derandomize=True, deadline=None)
@given(TREES)
def test_ragged_trees(tree):
    check(tv.alphabeta(tree))


@pytest.mark.parametrize("name", ZOO)
def test_the_zoo(name):
    check(ZOO[name]())


def test_a_large_search_is_folded_to_its_top_plies():
    source = tv.alphabeta(tv.TicTacToe()).graph().source
    assert source.count("->") == 9
    assert "2,338<br/>of 59,705" in source


def test_graphviz_is_never_given_a_huge_tree():
    assert "->" not in tv.minimax(list(range(MAX_VERTICES + 1))).graph().source
    with pytest.raises(tv.LimitError, match="smaller plies="):
        tv.alphabeta(tv.TicTacToe()).graph(plies=6)


def test_a_narrow_picture_has_the_boards_of_pruned_moves():
    record = record_of(tv.alphabeta(tv.TicTacToe()))
    (node,) = record.rows.find((2,), root=0)
    _, searched, *pruned = chosen_part(record, node, plies=1)
    assert searched.info.picture == "OX......."
    assert [vertex.node for vertex in pruned] == [None] * 7
    assert [vertex.info.picture.index("O") + 1 for vertex in pruned] == [3, 4, 5, 6, 7, 8, 9]


def test_a_numbered_player_whose_row_has_no_label_is_named_at_its_node():
    record = record_of(tv.maxn(tv.Tree("P1\n  P1: [(1, 2), (0, 0)]\n  P2: [(3, 4), (5, 6)]", players=2)))
    assert [vertex.info.name for vertex in chosen_part(record, 0, None) if vertex.info.name] == ["Player 1", "Player 2"]
