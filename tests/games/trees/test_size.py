"""A tree that is too large is refused before it is read, and no other is."""

import numpy as np
import pytest

import ttt_viz as tv
from ttt_viz import LimitError, Tree
from ttt_viz.games.trees import size


def nested(depth, copies=1):
    tree = 1
    for _ in range(depth):
        tree = [tree] * copies
    return tree


@pytest.mark.parametrize(
    "make",
    [
        lambda: nested(201),
        lambda: nested(5_000),
        lambda: nested(100, copies=2),
        lambda: range(10**12),
        lambda: np.broadcast_to(1, (10**5, 10**5)),
        lambda: {f"n{i}": [f"n{i + 1}"] * 2 for i in range(60)} | {"n60": 1},
        lambda: {f"n{i}": [f"n{i + 1}"] for i in range(5_000)} | {"n5000": 1},
        lambda: "[" * 1_000_000,
        lambda: "\n".join(" " * i + "A" for i in range(1_000)),
        lambda: "[" + "1," * 1_000_001 + "]",
        lambda: "A" + "\n 1" * 1_000_001,
        lambda: "1" * 5_000_001,
    ],
)
def test_limits(make):
    with pytest.raises(LimitError):
        Tree(make())


def test_the_deepest_tree_can_be_written_read_and_searched():
    tree = Tree(str(nested(200)))
    assert Tree(tree.to_outline()) == tree.with_leaf((0,) * 200, 1)
    assert tv.alphabeta(tree).stats.nodes == 201


FORMS = {
    "lists": (1, lambda a, b: [a, b]),
    "named lists": (("D", 1), lambda a, b: ["MAX", "A", a, b]),
    "a name and a list": (("D", 1), lambda a, b: ("MAX", [a, b])),
    "chance": (("D", 1), lambda a, b: ["chance", (0.25, a), (0.75, b)]),
    "records": ({"value": 1}, lambda a, b: {"children": [a, b]}),
}


def doubled(form, plies):
    leaf, node = FORMS[form]
    return node(doubled(form, plies - 1), doubled(form, plies - 1)) if plies else leaf


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("write", [lambda spec: spec, str], ids=["objects", "text"])
def test_a_tree_of_exactly_the_largest_size_is_read(form, write, monkeypatch):
    monkeypatch.setattr(size, "MAX_TREE_NODES", 63)
    assert len(list(Tree(write(doubled(form, 5))).walk())) == 63


@pytest.mark.parametrize("form", FORMS)
def test_the_rough_count_finds_a_tree_that_is_too_large(form, monkeypatch):
    monkeypatch.setattr(size, "MAX_TREE_NODES", 63)
    with pytest.raises(LimitError):
        size.check_size_of_lists(doubled(form, 6))
    with pytest.raises(LimitError):
        size.check_size_of_text(str(doubled(form, 7)))
