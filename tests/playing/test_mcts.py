"""Monte Carlo tree search in the widgets and the commands."""

import io

import pytest

import ttt_viz as tv
from tests.widgets import test_explore as explorer
from tests.widgets import test_play as player
from ttt_viz.cli import main
from ttt_viz.view.showing import playback_of

BLOCK = tv.TicTacToe("XOX/.O./...")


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
    player.choose(widget, "algorithm", "Minimax")
    widget.move(7)
    assert widget.trace.value == 0 and widget._scene["unused"] == ["iterations"]
    with pytest.warns(UserWarning, match="depth= has no effect"):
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


def test_the_commands(tmp_path, capsys, monkeypatch):
    file = str(tmp_path / "search.json")
    assert main(["show", "tictactoe:XOX/.O./...", "-a", "mcts", "--iterations", "50", "--seed", "2", "-o", file]) == 0
    assert main(["show", file, "--step", "3", "-o", str(tmp_path / "step.svg")]) == 0
    assert capsys.readouterr().out.splitlines() == [repr(tv.mcts(BLOCK, iterations=50, seed=2))] * 2
    for flags in (["-a", "mcts", "--depth", "2"], ["--iterations", "5"]):
        assert main(["show", "[[1,2],[3,4]]", *flags]) != 0
        assert "for --algorithm mcts" in capsys.readouterr().err
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    assert main(["play", "tictactoe:XX./OO./...", "--algorithm", "mcts", "--engine", "X"]) == 0
    assert "X plays square 3.\n  It got" in capsys.readouterr().out
