"""Drawing a tree in tv.explore, and Undo, by the messages that its JavaScript sends."""

from random import Random

import pytest

import ttt_viz as tv
from tests.widgets.driving import choose, reloaded, send
from ttt_viz.games.trees.editing import kinds_for
from ttt_viz.widgets import starts

TREE = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def seen(widget):
    """What the user sees: the text, the menus, and the search if there is one."""
    scene = widget._scene
    chosen = {name: menu["options"][menu["chosen"]] for name, menu in scene["menus"].items()}
    return scene["text"], chosen, scene["isSearched"] and repr(widget.trace)


def random_change(widget, rng):
    scene = widget._scene
    menu = rng.choice(["algorithm", "order", "prune_ties", "shapes"])
    changes = [
        (menu, {"value": rng.randrange(len(scene["menus"][menu]["options"]))}),
        ("text", {"value": rng.choice(["[[1, 2], [3", "((5 6) (7 8))", "A -> B, 4\nB -> 1, 9"])}),
        ("example", {"value": rng.choice([*starts.SHAPES, *starts.TREES, "Nim"])}),
        ("reset", {}),
    ]
    if scene["editable"]:
        root = scene["editable"]["root"]
        path = [rng.randrange(len(root["children"]))] if root["children"] else []
        kind = rng.choice(list(kinds_for(widget.game)))
        changes += [("add", {"path": path}), ("remove", {"path": path}), ("kind", {"path": [], "value": kind})]
        changes += [("name", {"path": path, "value": "Q"}), ("leaf", {"path": path, "value": "7"})]
    source, details = rng.choice(changes)
    send(widget, source, fresh=True, **details)


@pytest.mark.parametrize("seed", range(6))
def test_undo_and_redo_go_through_every_change_even_after_a_reload(seed):
    widget, rng = tv.explore(TREE), Random(seed)
    states = [seen(widget)]
    for _ in range(14):
        changes = len(widget._shown.past)
        random_change(widget, rng)
        if len(widget._shown.past) > changes:
            states.append(seen(widget))
        assert seen(widget) == states[-1], "A change must be one that can be undone."
    assert len(states) > 5
    for state in reversed(states[:-1]):
        widget = reloaded(widget) if rng.random() < 0.3 else widget
        send(widget, "undo")
        assert seen(widget) == state
    assert not widget._scene["canUndo"]
    widget = reloaded(widget)
    for state in states[1:]:
        send(widget, "redo")
        assert seen(widget) == state


def test_a_tree_is_not_searched_until_its_blanks_are_filled_in():
    widget = tv.explore(tv.TicTacToe("XO./.X./O.."), order="reversed")
    send(widget, "example", value="2 × 2: 4 leaves")
    for path, value in (([0, 0], "3"), ([0, 1], "2,5"), ([1, 0], "−1/4"), ([1, 1], "1O")):
        assert not widget._scene["isSearched"] and "bare" in widget._checkpoint()
        send(widget, "leaf", path=path, value=value[0])
        send(widget, "leaf", path=path, value=value, done=True)
    assert [vertex["value"] for vertex in widget._scene["editable"]["bare"]["ways"][0]["vertices"]][-1] == "?"
    widget = reloaded(widget)
    assert not widget._scene["isSearched"]
    send(widget, "leaf", path=[1, 1], value="9")
    assert list(widget.trace.events) == list(tv.alphabeta([[3, 2.5], [-0.25, 9]], order="reversed").events)
    assert "bare" not in widget._checkpoint()


def test_a_tree_that_the_search_refuses_is_kept_and_drawn_bare():
    widget = tv.explore("MAX\n  MIN: 4\n    3\n    5\n  6", depth=1)
    send(widget, "add", path=[1])  # The new inner node has no estimate.
    for each in (widget, reloaded(widget)):
        assert (each.game.to_list(), each._scene["isSearched"]) == ([[3, 5], [6]], False)
        assert "estimate" in each._scene["error"] and "bare" in each._checkpoint()
    choose(widget, "depth", "to the end")
    assert (widget.trace.value, widget._scene["error"]) == (6, "")
    send(widget, "undo")
    send(widget, "undo")
    assert (widget.game.to_list(), widget.trace.depth) == ([[3, 5], 6], 1)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (TREE, {"algorithm": "mcts", "iterations": 30}),
        (TREE, {"algorithm": "pvs"}),
        (TREE, {"algorithm": "negamax"}),
        (TREE, {"algorithm": "max_search"}),
        (tv.Tree(TREE, root="min"), {}),
        (tv.Tree(tv.TicTacToe("XOX/OX./O.."), depth=2), {}),
        (tv.Tree([["sum", 1, 2], [4, 5]], rules={"sum": sum}), {}),
        ([[(10, 1), (8, 3)], [(2, 4), (15, 9)]], {"algorithm": "maxn"}),
    ],
)
def test_any_tree_can_grow_under_any_search(game, options):
    widget = tv.explore(game, **options)
    children, value = len(widget.game.initial.children), "99, 99" if widget._scene["editable"]["hasTuples"] else "99"
    send(widget, "add", path=[])
    assert not widget._scene["isSearched"]
    send(widget, "leaf", path=[children], value=value)
    editable = widget._scene["editable"]
    assert widget._scene["isSearched"] and (editable["paths"] or editable["bare"]), widget._scene["error"]
    assert widget.game.initial.children[-1].value in (99, (99, 99))
    send(widget, "kind", path=[], value=editable["kinds"][1])
    assert reloaded(widget).game == widget.game


def test_a_change_that_was_never_shown_can_still_be_undone():
    widget = tv.explore(TREE)
    widget._receive({"source": "text", "value": "[[1, 2], [7, 8]]"})
    send(widget, "reset")
    send(widget, "undo")
    assert widget.trace.value == 7


@pytest.mark.parametrize("words", [*starts.TREES, *starts.GAMES])
def test_every_example_opens_and_goes_into_a_link(words):
    widget = tv.explore(TREE, style=tv.Style(shapes="squares"))
    send(widget, "example", value=words)
    assert widget._scene["isSearched"] and not widget._scene["error"] and "squares" in widget.code
    widget.step = 2
    again = reloaded(widget)
    assert (seen(again), again.step) == (seen(widget), 2)


@pytest.mark.parametrize("sample", starts.FORMS.values())
def test_the_samples_beside_the_box_can_be_typed_in_it(sample):
    widget = tv.explore(TREE)
    send(widget, "text", value=sample)
    assert not widget._scene["error"] and 12 in [node.value for _, node in widget.game.walk()]


def test_a_tree_can_be_typed_over_a_position():
    widget = tv.explore(tv.Nim(1, 2), prune_ties=False)
    send(widget, "text", value="(2, 3)")
    assert widget.game.initial.heaps == (2, 3)
    send(widget, "text", value="[[3, 5], [2, x")
    assert not widget._scene["isTree"] and "line 1, column" in widget._scene["error"]
    send(widget, "text", value="[[3, 5], 2]")
    assert reloaded(widget).code == widget.code == "tv.alphabeta([[3, 5], 2], prune_ties=False)"


def test_a_menu_after_undo_does_not_cost_the_tree_that_was_undone():
    widget = tv.explore(TREE)
    send(widget, "text", value="[[5, 6], [7, 8]]")
    send(widget, "undo")
    choose(widget, "shapes", "squares")
    send(widget, "redo")
    assert widget.trace.value == 7
    send(widget, "undo")
    send(widget, "add", path=[])
    assert not widget._scene["canRedo"]
