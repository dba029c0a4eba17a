"""Monte Carlo tree search from the command line."""

import io

import ttt_viz as tv
from ttt_viz.cli import main

BLOCK = tv.TicTacToe("XOX/.O./...")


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
