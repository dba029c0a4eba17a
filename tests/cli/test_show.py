"""ttt-viz show, and what every command shares."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import ttt_viz as tv
from ttt_viz.cli import COMMANDS, main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run_(*arguments):
        try:
            status = main(list(arguments))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run_


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["[[3,12,8],[2,4,6],[14,5,2]]"], "value 3, move 0, 11 nodes, 7 leaves, 1 cutoff"),
        (["((10 10) (9 100))", "-a", "expectimax"], "value 54.5"),
        (["[[8,2],[5,6]]", "--root", "min"], "value 6"),
        (["[[10],[10,0]]", "--no-prune-ties"], "0 cutoffs"),
        (["tictactoe", "--window", "-1", "1"], "16,811 nodes"),
        (["tic-tac-toe:XX./OO./..."], "value 1, move 3"),
        (["othello", "--depth", "3", "-a", "minimax"], "56 leaves"),
        (["connect4:4453", "--deepen", "--depth", "2"], "depth 2"),
        (["[[1,2],[3,4]]", "--window", "-inf", "2"], "value 3"),
        (["pegs", "--deepen", "--depth", "3"], "depth 3"),
        (["pegs", "--symmetry"], "value 4"),
        (["[[(10,1),(8,3)],[(2,4),(15,9)]]", "-a", "maxn"], "value (15, 9)"),
        (["[[[10,1],[8,3]],[[2,4],[15,9]]]", "--players", "2"], "value (15, 9)"),
        (["[[10,8,6],[2,9,7],[6,7,9]]", "-a", "expectimax", "--bounds", "0", "10"], "6 leaves"),
        (["max(chance(2,min(1,2)),chance(0,min(-1,0)))", "--bounds", "-inf", "inf"], "1 cutoff"),
        (["max(median(1,5,9),4)", "--rule", "median"], "value 5"),
        (["tictactoe:XXO/OX./O..", "--fastest"], "value 1, move 8"),
        (["tictactoe", "-a", "minimax", "--depth", "2", "--skip-symmetric"], "16 nodes"),
        (["[[3,12],[?x,4]]", "-o", "question.svg"], "3 < x ≤ 4"),
        (["[[?,?],[?,?]]"], "would prune: (1, 1)"),
        (["[[3,12],[?x,?]]", "--set", "x=5", "-4"], "value 3"),
    ],
)
def test_searches(run, arguments, printed):
    status, out, err = run("show", *arguments)
    assert (status, err) == (0, "")
    assert printed in out


def test_from_a_file_to_json_to_a_picture(run, tmp_path):
    (tmp_path / "tree.json").write_text("[[10, 8], [4, 50]]")
    assert run("show", "tree.json", "-o", "trace.json")[0] == 0
    assert tv.load(tmp_path / "trace.json").pruned == [(1, 1)]
    assert run("show", "trace.json", "--path", "1", "-o", "part.svg")[0] == 0
    assert "≤4" in (tmp_path / "part.svg").read_text()
    assert "is the file to read" in run("show", "tree.json", "-o", "tree.json")[2]
    assert "finished search" in run("show", "trace.json", "--depth", "1")[2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["show", "[[3, l2]]"], "line 1, column 6"),
        (["show", "missing.txt"], "not a file, a tree or a game"),
        (["show", "othello"], "depth"),
        (["show", "tictactoe:XXX/XXX/..."], "impossible"),
        (["show", "[1,2]", "-o", "a.jpg"], ".html"),
        (["show", "[1,2]", "-o", "nowhere/a.svg"], "does not exist"),
        (["show", "[1,2]", "--depth", "x"], "--depth"),
        (["frobnicate"], "invalid choice"),
    ],
)
def test_an_error_is_one_line(run, arguments, cause):
    status, out, err = run(*arguments)
    assert status != 0
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_help_and_version(run):
    assert run("--version")[1] == f"ttt-viz {tv.__version__}\n"
    for command in COMMANDS:
        assert command in run("--help")[1]
        assert f"usage: ttt-viz {command}" in run(command, "--help")[1]


def test_a_saved_search_is_known_in_any_order_of_keys(run, tmp_path):
    saved = json.loads((Path(__file__).parents[1] / "search/record/comparison1.json").read_text())
    for document, printed in [(saved, "<Comparison"), (saved["traces"][1], "<Alpha-beta: value 8")]:
        (tmp_path / "a.json").write_text(json.dumps(dict(reversed(document.items())), indent=2))
        assert run("show", "a.json")[1].startswith(printed)


def test_a_terminal_without_unicode():
    command = [sys.executable, "-m", "ttt_viz", "show", "[-1, -2]"]
    assert b"value -1" in subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "ascii"})
