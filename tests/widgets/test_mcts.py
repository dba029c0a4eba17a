"""Monte Carlo tree search in the widgets."""

import pytest

import ttt_viz as tv
from tests.widgets import test_explore as explorer
from tests.widgets import test_play as player
from ttt_viz.view.showing import playback_of


def test_play_and_why():
    widget = tv.play(algorithm="mcts", seed=1)
    player.send(widget, "move", index=0)
    assert widget.moves == [1, widget.trace.move] == [1, 5]
    assert "of 1,000 iterations. Estimate ≈" in widget._scene["searches"][0]["value"]
    player.send(widget, "why", ply=1)
    assert widget._view["settings"] == playback_of(widget.trace).settings()
    player.choose(widget, "iterations", "100")
    widget.move(2)
    assert (widget.trace.stats.iterations, widget.trace.move) == (100, 3)
    player.choose(widget, "algorithm", "Alpha-beta")
    widget.move(7)
    assert widget.trace.value == 0 and widget._scene["unused"] == ["iterations"]
    with pytest.warns(UserWarning, match="depth has no effect"):
        tv.play(algorithm="mcts", depth=2)


def test_explore_switches_to_it_and_back():
    widget = tv.explore(explorer.TREE, cache=True)
    for name, words in (("algorithm", "Monte Carlo"), ("iterations", "30"), ("exploration", "0.5"), ("seed", "3")):
        explorer.choose(widget, name, words)
    assert widget.code == f"tv.mcts({explorer.TREE}, iterations=30, exploration=0.5, seed=3)"
    assert widget.trace.children == eval(widget.code).children
    explorer.choose(widget, "algorithm", "Alpha-beta")
    assert (widget.code, widget._scene["error"]) == (f"tv.alphabeta({explorer.TREE}, cache=True)", "")
    assert tv.explore(tv.Othello(), algorithm="mcts", iterations=5).code == "tv.mcts(tv.Othello(), iterations=5)"
