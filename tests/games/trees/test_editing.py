"""The changes that the picture editor makes. Plain nested lists are the oracle for the shape."""

from fractions import Fraction
from random import Random

import pytest

import ttt_viz as tv
from ttt_viz.games.trees import editing
from ttt_viz.games.trees.values import Unknown

BLANK = Unknown()


def paths(lists, path=()):
    yield path
    for index, child in enumerate(lists if isinstance(lists, list) else ()):
        yield from paths(child, (*path, index))


def slot(holder, path):
    """The list that holds the node at a path, and its index there. `holder` is a list round the root."""
    *above, index = (0, *path)
    for each in above:
        holder = holder[each]
    return holder, index


def take_out(holder, path):
    siblings, index = slot(holder, path)
    node = siblings.pop(index)
    return node, siblings


def blank_for_empty(lists):
    if not isinstance(lists, list):
        return lists
    return [blank_for_empty(child) for child in lists] or BLANK


@pytest.mark.parametrize("seed", range(20))
def test_random_edits_do_to_a_tree_what_they_do_to_lists(seed):
    rng, tree, holder = Random(seed), tv.Tree([[1, 2], [3, 4]]), [[[1, 2], [3, 4]]]
    for value in range(5, 45):
        path, target = (rng.choice(list(paths(holder[0]))) for _ in range(2))
        siblings, index = slot(holder, path)
        node, action = siblings[index], rng.choice(["add", "add", "add", "remove", "shift", "move", "value"])
        if action == "add":
            tree = editing.with_child(tree, path)
            siblings[index] = [*node, BLANK] if isinstance(node, list) else [node]
        elif action == "value" and not isinstance(node, list):
            tree = editing.with_value(tree, path, value)
            siblings[index] = value
        elif action == "remove":
            tree = editing.without(tree, path)
            holder = [BLANK] if not path else holder
            siblings.pop(index)
        elif action == "shift" and index:
            tree = editing.with_shift(tree, path, -1)
            siblings[index - 1], siblings[index] = node, siblings[index - 1]
        elif action == "move" and target[: len(path)] != path:
            tree = editing.with_parent(tree, path, target)
            others, place = slot(holder, target)
            parent = others[place] = others[place] if isinstance(others[place], list) else []
            siblings.pop(index)
            parent.append(node)
        holder = [blank_for_empty(holder[0])]
        assert tree.to_list() == holder[0]


def test_new_levels_take_turns_and_the_root_swaps_them_all():
    tree = editing.with_child(tv.Tree([[3, 12], [2, 4]]), (0, 1))
    assert [tree.node(path).player for path in ((), (0,), (0, 1))] == [tv.MAX, tv.MIN, tv.MAX]
    assert editing.with_kind(tree, (), tv.MIN) == tv.Tree([[3, [12]], [2, 4]], root="min")
    assert editing.with_kind(tv.Tree([[3, 1], 2], root="min"), (), tv.MAX) == tv.Tree([[3, 1], 2])
    assert editing.with_kind(tree, (0,), tv.CHANCE) == tv.Tree(["max", ["chance", 3, ["max", 12]], ["min", 2, 4]])


def test_probabilities_are_typed_from_left_to_right_and_always_add_up():
    tree = tv.Tree(["chance", 1, 2, 3])
    for index, chance in enumerate((0.2, 0.7, 0.1)):
        tree = editing.with_chance(tree, (index,), chance)
    assert tree.initial.chances == (0.2, 0.7, 0.1)
    assert editing.with_child(tree, ()).initial.chances == (0.2, 0.7, 0.1, 0)
    assert editing.without(tree, (1,)).initial.chances == (float(Fraction(2, 3)), float(Fraction(1, 3)))
    assert editing.with_chance(tree, (2,), 0.55).initial.chances == (0.1, 0.35, 0.55)
    assert editing.with_chance(tree, (0,), 33.3 / 100).initial.chances[0] == 0.333
    assert editing.with_kind(tree, (), tv.MAX) == tv.Tree([1, 2, 3])
    with pytest.raises(ValueError, match="between 0 and 1"):
        editing.with_chance(tree, (0,), 25)


def test_a_new_node_is_named_like_the_others():
    tree = tv.Tree("MAX A\n  a -> MIN B\n    a -> 3\n  b -> 5")
    grown = editing.with_child(editing.with_child(tree, (1,)), (0,))
    assert grown == tv.Tree("MAX A\n  a -> MIN B\n    a -> 3\n    b -> ?\n  b -> MIN C\n    a -> 5")
    moved = editing.with_parent(grown, (1, 0), (0,))
    assert moved.node(["a"]).moves == ("a", "b", "c")


def test_a_node_cannot_go_below_itself():
    with pytest.raises(ValueError, match="below itself"):
        editing.with_parent(tv.Tree([[1, 2], 3]), (0,), (0, 1))
    shared = tv.Tree("MAX A\n  MIN B\n    1\n    2\n  same as B")
    with pytest.raises(ValueError, match="below itself"):
        editing.with_parent(shared, (0,), (1, 0))
