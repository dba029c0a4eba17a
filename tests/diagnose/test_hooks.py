"""Tracing works differently in every version of Python, and under IPython."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]
PROGRAM = """
import sys
import ttt_viz as tv
from tests.diagnose import correct, cs50
from tests.diagnose.wrong import PAIRED, WRONG, program

tree = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
for search in set(correct.ALPHABETA) - {correct.ordered}:  # That one needs estimates.
    trace = tv.watch(search, tree)
    assert trace.value == 3 or trace.move == 0, search
for search in correct.paired, correct.negamax, correct.on_lists, correct.decorated:
    ours = tv.negamax if search in (correct.negamax, correct.decorated) else tv.alphabeta
    assert [n.beta for n in tv.watch(search, tree).nodes] == [n.beta for n in ours(tree).nodes]
for search in correct.lists_inline, correct.lists_inline_test_first, correct.board_in_self:
    assert tv.watch(search, tree).stats == tv.alphabeta(tree).stats, search
assert tv.watch(cs50.best_square, tv.after(tv.adapt(cs50), (0, 0), (0, 2), (1, 1))).move == (2, 2)
for line, reason in [
    ("while True: pass", "endless loop"),
    ("while True:\\n        try:\\n            while 1: v = 0\\n        except: pass", "endless loop"),
    ("[min_value(game, state, alpha, beta) for _ in (1,)]", "no end"),
    ("1 / 0", "ZeroDivisionError"),
]:
    trace = tv.watch(program(PAIRED, ("v = +inf", line)), tree)
    assert reason in trace.events[-1].reason and trace.stats.nodes == 2, (line, trace.events[-1])
assert tv.check(correct.one_liner, "minimax").ok
assert tv.check(WRONG[0][2]).mistake == WRONG[0][0]
assert sys.gettrace() is None
"""


def python(version):
    if sys.version.startswith(version + "."):
        return sys.executable
    installed = sorted(Path.home().glob(f".pyenv/versions/{version}.*/bin/python"))
    return installed[-1] if installed else shutil.which(f"python{version}")


@pytest.mark.parametrize(
    "version", [*(pytest.param(each, marks=pytest.mark.slow) for each in ("3.11", "3.12")), "3.13"]
)
def test_every_python(version):
    if not (executable := python(version)):
        pytest.skip(f"Python {version} is not installed")
    # -S leaves out site-packages: watching needs the standard library alone.
    command = [executable, "-S", "-c", PROGRAM]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == 0, done.stderr


CELL = """
def value(node, alpha, beta, sign):
    if isinstance(node, int):
        return sign * node
    for child in node:
        score = -value(child, -beta, -alpha, -sign)
        if score >= beta:
            break
        alpha = max(alpha, score)
    return alpha

search = lambda tree: value(tree, -1000, 1000, 1)
"""


def test_in_a_jupyter_kernel():
    cells = [
        f"import sys; sys.path.insert(0, {os.fspath(ROOT)!r}); import ttt_viz as tv\n"
        "from ttt_viz.view.trace import record_of",
        CELL,
        "print(record_of(tv.watch(search, [[1], [2, 0]])).rows.source.lines[0])",
        "tv.check(search)",
        "def spin(game):\n    while True: pass\nprint(tv.watch(spin, [1]).events[-1].reason, sys.gettrace())",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, timeout=60, kernel_name="python3").execute()
    source, report, stopped = (cell.outputs[-1] for cell in notebook.cells[2:])
    assert source.text == "def value(node, alpha, beta, sign):\n"
    assert "cutoff before update" in report.data["text/plain"]
    assert "<iframe" in report.data["text/html"]
    assert "endless loop in spin()" in stopped.text
    assert stopped.text.endswith("None\n")
