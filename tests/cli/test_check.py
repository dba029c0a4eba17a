"""ttt-viz check, and ttt-viz show with a log."""

import io
import re
import shlex
from pathlib import Path

import pytest

import ttt_viz as tv
from tests.diagnose.logs.printing import TREE, alphabeta
from ttt_viz.cli import main

LOG = alphabeta(TREE)
LOGS = {
    "right": LOG,
    "wrong": LOG.replace("leave value=3\n", "leave value=-20\n"),
    "bare": alphabeta(TREE, fields=()),
    "cut": LOG[:200],
    "flat": "enter max\nleave value=1\n",
    "unset": re.sub(r"value=\S+", "value=NaN", LOG),
    "misnamed": re.sub(r"(value=\S+ move=)", r"\1c", LOG),
    "malformed": LOG.replace("value=3", "value=x"),
}
PYTHON = re.compile(r"\b(score|depth|window_names|max_nodes|position)=|(with|pass) \w+=|\btv\.")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, log in LOGS.items():
        Path(name).write_text(log)

    def run_(command, piped=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped)))
        return main(shlex.split(command)), "".join(capsys.readouterr())

    return run_


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        *[("right", 0), ("bare", 0), ("misnamed", 0), ("right -a alphabeta --depth 3 --prune-ties", 0)],
        *[("wrong", 1), ("cut", 1), ("flat", 1), ("unset", 1), ("right --depth 2", 1), ("right -a expectimax", 1)],
    ],
)
def test_the_status_follows_the_report_which_names_no_python(run, arguments, status):
    code, printed = run(f"check {arguments} -o report.html")
    assert code == status
    assert not PYTHON.search(" ".join(printed.split()))
    assert printed.partition(".")[0] in Path("report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("check malformed", "line 5"),
        ("show malformed", "line 5"),
        ("check missing.log", "missing.log"),
        ("check game.py", "tv.check("),
        ("check Game.java", "program"),
        ("check -", "enter max"),
        ("check right -a minimax --no-prune-ties", "--no-prune-ties"),
        ("check right -o report.txt", ".html"),
        ("show right --depth 2", "search options"),
    ],
)
def test_an_error_is_one_line(run, command, cause):
    status, printed = run(command)
    assert (status, printed.count("\n")) == (1, 1)
    assert cause in printed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_log_is_known_by_its_content_in_a_file_or_a_pipe(run, encoding):
    data = f"Welcome!\n{LOG}".encode(encoding)
    Path("tree.json").write_bytes(data)
    for source in ("tree.json", "-"):
        assert run(f"check {source}", data)[0] == run(f"show {source} -o saved.json", data)[0] == 0
        assert [node.value for node in tv.load("saved.json").nodes] == [node.value for node in tv.alphabeta(TREE).nodes]
    assert run("show saved.json")[0] == run("show right --path 9 --step 5 --theme print -o part.svg")[0] == 0
    assert run("show bare -o steps.csv")[0] == run("show -", b"enter max\nenter min\nlea")[0] == 0


def test_a_tree_is_not_taken_for_a_log(run):
    tree = "MAX\n  enter min\n    fight: -1\n    leave: 2\n  stay out: 0\n"
    assert run("show -", tree.encode()) == (0, f"{tv.alphabeta(tree)}\n")


def test_a_pipe_that_is_too_long_is_refused(run, monkeypatch):
    for module in ("cli.check", "cli.show", "core.log_text"):
        monkeypatch.setattr(f"ttt_viz.{module}.MAX_LOG_FILE", len(LOG))
    for command in ("check -", "show -"):
        status, printed = run(command, 2 * LOG.encode())
        assert (status, "MB" in printed) == (1, True)


def test_show_knows_a_log_whose_lines_have_a_prefix(run):
    logged = "".join(f"12:00:01 INFO Search - {line}\n" for line in LOG.splitlines())
    assert run("show -", logged.encode()) == run("show -", LOG.encode())
