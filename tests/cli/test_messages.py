"""A command's errors and warnings give advice that can be followed with that command."""

import re
import shlex
from importlib import import_module

import pytest

from ttt_viz.cli import main
from ttt_viz.core.errors import InCode, InputError, Option, warn

PYTHON = re.compile(r"\b\w\w+=(?!=)|\btv\.|\bTree[.(]|\.(?:save|show)\(")
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]+")


@pytest.fixture
def stderr_of(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", None)

    def run(command):
        main(shlex.split(command))
        return capsys.readouterr().err

    return run


@pytest.mark.parametrize(
    ("command", "option", "named"),
    [
        ("show pegs", Option("depth"), "--depth"),
        ("show pegs", Option("max_nodes", "raise"), "larger --max-nodes"),
        ("show pegs", Option("algorithm", value="maxn"), "--algorithm maxn"),
        ("show pegs", Option("bounds", value=(0, 1)), "--bounds 0 1"),
        ("show pegs", Option("cache", value="symmetry"), "--symmetry"),
        ("show pegs", Option("prune_ties", value=False), "--no-prune-ties"),
        ("show pegs", Option("rules"), "--rule"),
        ("show pegs --symmetry", Option("cache", "omit"), "--symmetry out"),
        ("show pegs --no-prune-ties", Option("prune_ties", value=True), "--no-prune-ties out"),
        ("worksheet -o a.pdf", Option("count", "lower"), "smaller --variants"),
        ("worksheet -o a.pdf", Option("ties", value=False), "--no-ties"),
        ("play --no-prune", Option("prune", "omit"), "--no-prune out"),
        ("show pegs --symmetry", Option("cache", value=True), "--cache in place of --symmetry"),
        ("show pegs", Option("quiescence"), None),
        ("show [1,2]", Option("evaluate"), None),
        ("show pegs", Option("depth", "omit"), None),
        ("play", Option("max_nodes", "raise"), None),
        ("play", Option("algorithm", value="maxn"), None),
    ],
)
def test_an_option_becomes_the_commands_flag_if_it_has_one(stderr_of, monkeypatch, command, option, named):
    def run(_arguments):
        warn("a cause.", option, InCode("write a program"))
        raise InputError("a cause.", option, InCode("write a program"))

    monkeypatch.setattr(import_module(f"ttt_viz.cli.{command.split()[0]}"), "run", run)
    warning, error = stderr_of(command).splitlines()
    assert warning == error.replace("ttt-viz: ", "ttt-viz: warning: ")
    assert (named in error and "program" not in error) if named else error == "ttt-viz: a cause."


TUPLES = "[[(1,2),(3,4)],[(5,6),(7,8)]]"
MISTAKES = f"""
show othello
show [[1,2],[3,4]] --path 0 -o a.html
show [[1,2],[3,4]] -a mcts --plies 1 -o a.svg
show tictactoe --max-nodes 10
show tictactoe --depth 999
show tictactoe --deepen --depth 0
show tictactoe --evaluate nothing --depth 1
show tictactoe -a minimax --window 0 1
show tictactoe -a minimax --no-prune-ties
show tictactoe -a minimax --bounds 0 1
show tictactoe --window 5 6 --bounds 0 1
show tictactoe --fastest --bounds 1 2
show tictactoe -a mcts --max-nodes 10
show tictactoe -a mcts --no-prune-ties
show [[1,2],[3,4]] --symmetry
show [[1,2],[3,4]] --depth 1
show [[1,2],[3,4]] --seed 1
show [[1,2],[3,4]] --no-caption
show [[1,2],[3,4]] --skip-symmetric
show [[1,2],[3,4]] -a maxn
show [[1,2],[3,4]] --steps all -o a.svg
show [[1,2],[3,4]] --width 100 -o a.svg
show [[1,inf],[3,4]] -a mcts
show [[1,2],[?x,4]] -a mcts
show [[1,2],[?x,4]] --no-caption -o a.svg
show {TUPLES}
show {TUPLES} -a maxn --order best
show max(median(1,2,3),4)
worksheet --cutoffs 9 -o a.pdf
worksheet --variants 0 -o a.pdf
worksheet -a minimax --windows -o a.pdf
worksheet -a minimax --extras -o a.pdf
worksheet -a mcts --windows -o a.pdf
worksheet --exploration 1 -o a.pdf
worksheet --hand-in -o a.pdf
worksheet --points 1 2 -o a.html
worksheet [[1,2],[3,4]] --depth 1 -o a.html
worksheet {TUPLES} -o a.html
play othello --depth 999
play othello --evaluate nothing
play --algorithm mcts --no-prune
play --algorithm mcts --iterations 0
play --engine O --first 5
""".strip().splitlines()


@pytest.mark.parametrize("command", MISTAKES)
def test_a_message_names_no_python_and_only_the_commands_own_flags(stderr_of, capsys, command):
    (message,) = stderr_of(command).splitlines()
    with pytest.raises(SystemExit):
        main([command.split()[0], "--help"])
    assert not PYTHON.search(message)
    assert set(FLAG.findall(message)) <= set(FLAG.findall(capsys.readouterr().out))
