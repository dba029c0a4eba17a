"""A widget's errors give advice that can be followed with its menus."""

import re

import pytest

import ttt_viz as tv
from tests.cli.test_messages import FLAG, PYTHON
from tests.widgets import test_explore as explorer
from tests.widgets import test_play as player
from ttt_viz.core.errors import InCode, InputError, Option
from ttt_viz.widgets.menus import Menu, error_text

TREE = explorer.TREE
MENUS = {
    "depth": Menu("Depth", [("1", 1), ("2", 2), ("to the end", None)]),
    "cache": Menu("Cache", [("off", False), ("on", True)], default=False),
    "bounds": Menu("Bounds", [("none", None)]),
}


@pytest.mark.parametrize(
    ("option", "named"),
    [
        (Option("depth"), ["Depth"]),
        (Option("depth", "lower"), ["Depth", "smaller"]),
        (Option("depth", "omit"), ["Depth", "“to the end”"]),
        (Option("cache", value=True), ["Cache", "“on”"]),
        (Option("cache", "omit"), ["Cache", "“off”"]),
        (Option("cache", value="symmetry"), []),
        (Option("bounds"), []),
        (Option("max_nodes", "raise"), []),
    ],
)
def test_an_option_becomes_a_menu_and_a_choice_if_there_is_one(option, named):
    text = error_text(InputError("a cause.", option, InCode("write a program")), MENUS)
    assert all(words in text for words in named) and "program" not in text
    assert (text == "A cause.") == (not named)


@pytest.mark.parametrize("name", ["x", "a", "no", "leftmost"])
@pytest.mark.parametrize("text", ["{0} -> b\n{0} -> b\nb -> 1, 2", "{{'{0}': 1, '{0}': 2}}", "MAX\n  {0}\n  3"])
def test_a_name_keeps_its_case_at_the_start_of_a_message(text, name):
    with pytest.raises(ValueError, match=rf"\b{name}\b") as refusal:
        tv.Tree(text.format(name))
    assert not error_text(refusal.value).startswith(f"{name.capitalize()} ")
    assert error_text(ValueError(f"{name} is not a number")) == f"{name} is not a number."


def assert_names_only_controls(scene, menu):
    """The error has no code and no flag, and names this menu. Any choice that it quotes is in a menu on show."""
    error = scene["error"]
    assert error and not PYTHON.search(error) and not FLAG.search(error)
    shown = {name: each for name, each in scene["menus"].items() if name not in scene["unused"]}
    for choice in re.findall("“(.*?)”", error):
        assert any(choice in each["options"] and each["label"] in error for each in shown.values())
    assert menu is None or shown[menu]["label"] in error


@pytest.mark.parametrize(
    ("game", "steps", "menu"),
    [
        (tv.Othello(), [("depth", "to the end")], "depth"),
        ("MAX\n  MIN: 3\n    1\n  MIN\n    2", [("depth", "1")], "depth"),
        (TREE, [("order", "best first"), ("algorithm", "Max^n")], "order"),
        (TREE, [("text", "[[(1, 2), (3, 4)], [(5, 6), (7, 8)]]")], "algorithm"),
        (TREE, [("text", "median(1, 2, 3)")], None),
        (TREE, [("text", "tree.txt")], None),
        (TREE, [("text", "A 3/4\n  B 1/2\n  C 2/2")], None),
        ([[1, "inf"], [2, 3]], [("algorithm", "Monte Carlo")], None),
    ],
)
def test_explore(game, steps, menu):
    widget = tv.explore(game)
    for name, words in steps:
        explorer.send(widget, name, value=words) if name == "text" else explorer.choose(widget, name, words)
    assert_names_only_controls(widget._scene, menu)


@pytest.mark.parametrize(
    ("game", "choices", "menu"),
    [
        (tv.Othello(), {"depth": "to the end"}, "depth"),
        ([[1, "inf"], [2, 3]], {"algorithm": "Monte Carlo", "engine": "MAX"}, None),
    ],
)
def test_play(game, choices, menu):
    widget = tv.play(game)
    for name, words in choices.items():
        player.choose(widget, name, words)
    assert_names_only_controls(widget._scene, menu)
