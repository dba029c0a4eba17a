import copy
import math
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import ttt_viz as tv
from ttt_viz import CHANCE, MAX, MIN, Tree

BOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
DIAMOND = {"A": ["B", "C"], "B": ["D", 9], "C": ["D", 1], "D": [4, 7]}


def players(tree):
    return [node.player for _, node in tree.walk() if node.children]


@pytest.mark.parametrize(
    "spec",
    [
        BOOK,
        tuple(map(tuple, BOOK)),
        np.array(BOOK),
        np.array(BOOK, dtype=np.float32),
        [np.array(row) for row in BOOK],
        [[str(leaf) for leaf in row] for row in BOOK],
        ("A", [("B", BOOK[0]), ("C", BOOK[1]), ("D", BOOK[2])]),
        {"a": BOOK[0], "b": BOOK[1], "c": BOOK[2]},
        {"children": [{"children": [{"value": leaf} for leaf in row]} for row in BOOK]},
        Tree(BOOK),
    ],
)
def test_python_objects(spec):
    assert repr(Tree(spec).to_list()) == repr(BOOK)
    assert tv.alphabeta(spec).stats[:3] == (11, 7, 1)


@pytest.mark.parametrize(
    ("root", "expected", "value"),
    [
        ("max", [MAX, MIN, MIN], 5),
        ("min", [MIN, MAX, MAX], 6),
        ("chance", [CHANCE, MAX, MAX], 7),
        ("solo", [MAX, MAX, MAX], 8),
    ],
)
def test_root(root, expected, value):
    for spec in ([[8, 2], [5, 6]], Tree([[8, 2], [5, 6]])):
        assert players(Tree(spec, root)) == expected
        assert tv.minimax(Tree(spec, root)).value == value


def test_chance_takes_nobodys_turn():
    tree = Tree([["chance", (0.25, [4, 8]), (0.75, [0, 1])], 0.5])
    assert players(tree) == [MAX, CHANCE, MIN, MIN]
    assert tv.minimax(tree).value == 1
    assert tv.minimax(Tree([(0.1, 10), (0.9, 0)], root="chance")).value == 1


def test_moves_are_labels_or_indices():
    labelled, bare = Tree({"left": {"a": 3, "b": 5}, "right": [2, 9]}), Tree(BOOK)
    assert tv.alphabeta(labelled).line == ("left", "a")
    assert tv.alphabeta(labelled).pruned == [("right", 1)]
    assert (labelled.move_label("left"), bare.move_label(0)) == ("left", "")
    with pytest.raises(ValueError, match=r"has no move -1. Its moves are \[0, 1, 2\]"):
        bare.result(bare.initial, -1)


def test_estimates():
    tree = Tree("A\n  B: 4\n    1\n  C: 2\n    9")
    assert (tv.minimax(tree, depth=1).value, tv.minimax(tree).value) == (4, 9)
    with pytest.raises(ValueError, match=r"the first child has no estimate.*evaluate="):
        tv.minimax(BOOK, depth=1)


def test_a_shared_node_is_a_transposition():
    for tree in (Tree(DIAMOND), Tree(Tree(DIAMOND).to_outline())):
        assert tree.key(tree.node((0, 0))) == tree.key(tree.node((1, 0)))
        assert tv.minimax(tree, cache=True).stats.hits == 1


def test_nothing_else_is_a_transposition():
    row = [1, 2]
    other_player = {"A": ["D", "B"], "B": ["D"], "D": [4, 7]}
    for spec in ([row, row], "A\n  x: 3\n  x: 3", other_player):
        assert tv.minimax(spec, cache=True).stats.hits == 0
    assert [node.value for node in tv.minimax(other_player).nodes if node.name == "D"] == [4, 7]


def test_equality_and_repr():
    assert Tree(BOOK) == Tree(str(BOOK)) == pickle.loads(pickle.dumps(Tree(BOOK)))
    assert len({Tree(BOOK), Tree(BOOK), Tree(BOOK, "min"), Tree(["A", *BOOK]), Tree(BOOK[::-1])}) == 4
    assert repr(Tree(BOOK)) == "<Tree of 13 nodes: [[3, 12, 8], [2, 4, 6], [14, 5, 2]]>"
    assert repr(Tree(BOOK).node((1,))) == "<MIN node [2, 4, 6]>"
    assert len(repr(Tree.random(3, 7))) < 200


def test_states_cannot_be_changed():
    state = Tree(BOOK).initial
    with pytest.raises(AttributeError):
        state.value = 1
    assert copy.deepcopy(state) is state


def test_edits_return_copies():
    tree = Tree(BOOK, root="min")
    assert tree.with_leaf((1, 0), -math.inf) == Tree([BOOK[0], [-math.inf, 4, 6], BOOK[2]], root="min")
    assert tree.with_child_moved((2,), -1).to_list() == [BOOK[0], BOOK[2], BOOK[1]]
    assert tree.with_child_moved((0, 0), 9).to_list()[0] == [12, 8, 3]
    assert tree.with_child_moved((0, 1), -9).to_list()[0] == [12, 3, 8]
    assert tree.with_order((2,), (2, 1, 0)).to_list()[2] == [2, 5, 14]
    assert tree.to_list() == BOOK


def test_edits_keep_labels_probabilities_and_sharing():
    coin = Tree("CHANCE\n  heads 0.25 -> 8\n  tails 0.75 -> 0").with_child_moved(("tails",), -1)
    assert coin.to_outline() == "CHANCE\n  tails (0.75) -> 0\n  heads (0.25) -> 8\n"
    assert Tree(DIAMOND).with_leaf((0, 0, 1), 5) == Tree({**DIAMOND, "D": [4, 5]})


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: Tree(BOOK, root="x"), "root must be"),
        (lambda: Tree("MAX\n 1\n 2", root="min"), "says that its root is MAX"),
        (lambda: Tree([[1, True], 2]), "the second child of the first child is True"),
        (lambda: Tree([1, math.nan]), "nan cannot be ordered"),
        (lambda: Tree([1, True]), "True, which is not a number"),
        (lambda: Tree([1, 10**400]), "too large"),
        (lambda: Tree([{1, 2}, 3]), "A set has no order"),
        (lambda: Tree([]), "the root has no children and no value"),
        (lambda: Tree(Path("a.txt")), "Tree.load"),
        (lambda: Tree(BOOK).with_leaf((0,), 1), "is not a leaf"),
        (lambda: Tree(BOOK).with_leaf((0, 0), math.nan), "nan"),
        (lambda: Tree(BOOK).with_leaf(0, 1), "a path is a tuple"),
        (lambda: Tree(BOOK).with_child_moved((), 1), "no siblings"),
        (lambda: Tree(BOOK).with_order((), (0, 0, 1)), "each move"),
    ],
)
def test_refusals(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()


def test_a_list_that_contains_itself():
    loop = [1]
    loop.append([2, loop])
    with pytest.raises(ValueError, match="contains itself"):
        Tree(loop)


def test_lists_do_not_import_the_text_readers():
    code = "import sys, ttt_viz; ttt_viz.Tree([1]); print('ttt_viz.games.trees.reading' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
