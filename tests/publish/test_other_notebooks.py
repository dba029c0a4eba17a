"""Notebooks as other editors and other lecturers write them."""

import json
import signal
import subprocess
import sys
import time

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.publish.notebooks import build, code, save, text
from ttt_viz.cli import main
from ttt_viz.publish.markup import Markup
from ttt_viz.publish.outputs import COLAB_TYPE, STATE, VIEW


def prose(source, **metadata):
    return new_markdown_cell(source, metadata=metadata)


def test_a_collapsed_section_is_named_and_a_hidden_cell_still_defines_macros(tmp_path, capsys):
    cells = [
        prose(r"$\DeclareMathOperator{\val}{value}$", tags=["remove-input"]),
        text(r"# $\val(s)$"),
        prose("## Answer", heading_collapsed=True),
        text("3"),
    ]
    assert ">value<" in build(tmp_path, cells).read_text("utf-8")
    assert "collapsed heading (cell 4)" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        (r"$\DeclareMathOperator*{\best}{arg\,best}$ $$\best_a v$$", "argbestav"),
        (r"$\newcommand{\R}{\mathbf{Q}} \R$", "𝐐"),
        (r"$\newcommand\pair[2]{(#1,#2)}$ $\newcommand*{\pair}[2]{[#2;#1]}$ $\pair{a}{b}$", "[b;a]"),
        (r"$\renewcommand{\fresh}{x} \fresh$", "x"),
        (r"$\mbox{max_value}(s)$", "max_value(s)"),
        (r"$v \text{ if $p > 0$, else } w$ and $u$", "vifp>0,elsewandu"),
        (r"$$\begin{cases} 1 & \mbox{if \(s\) wins} \end{cases}$$", "{1ifswins"),
        (r"$$\max_{\substack{a \\ b}} v$$", "maxabv"),
        (r"\begin{equation}\begin{split} a &= b \\ &= c \end{split}\label{eq:a}\end{equation}", "a=b=c"),
        (r"$$a = b \tag{5.1} \label{e}$$ by $\eqref{e}$", "a=b(5.1)by(5.1)"),
        (r"$$\begin{array}{@{}ll@{}} \textnormal{a} \cr \color{#ff0000} b \hspace*{1em} \end{array}$$", "ab"),
        (r"\begin{alignat}{2} a &= b \tag*{A} \nonumber \end{alignat}", "a=bA"),
        (r"$\mathop{\mathrm{argmax}}\limits_a \large \mathbbm{1}$", "argmaxa𝟙"),
    ],
)
def test_common_latex(markdown, shown):
    warnings = []
    html = Markup(warnings.append).markdown(markdown)
    words = BeautifulSoup(html, "html.parser").get_text()
    assert (warnings, "".join(c for c in words if c.isprintable() and not c.isspace() and c != "\ufe00")) == ([], shown)


def test_colabs_widget_state_and_outputs(tmp_path, capsys):
    slider = {"model_module": "@jupyter-widgets/controls", "model_name": "IntSliderModel"}
    state = {"s": {**slider, "state": {"description": "depth", "value": 3}}}
    cells = [code("w", {VIEW: {"model_id": "s"}}, {"text/plain": "'east'", COLAB_TYPE: {"type": "string"}})]
    deck = build(tmp_path, cells, widgets={STATE: state}).read_text("utf-8")
    assert "depth: 3" in deck and "east" in deck and not capsys.readouterr().err


@pytest.mark.parametrize("key", ["slideshow", "tags", "jupyter", "collapsed", "widgets", "kernelspec", "colab"])
def test_a_setting_may_be_null(tmp_path, key):
    file = save(tmp_path, [text("# Talk"), code("x", "shown")])
    notebook = json.loads(file.read_text())
    for holder in (notebook, *notebook["cells"]):
        holder["metadata"][key] = None
    file.write_text(json.dumps(notebook))
    assert main(["slides", str(file)]) == 0
    assert "shown" in (tmp_path / "talk.slides.html").read_text("utf-8")


@pytest.mark.parametrize("interrupted", [True, False])
def test_stopping_a_run_prints_no_traceback(tmp_path, interrupted):
    notebook = save(tmp_path, [new_code_cell("open('started', 'w').close()\nwhile True: pass")])
    command = [
        sys.executable,
        "-m",
        "ttt_viz",
        "slides",
        notebook,
        "--execute",
        "--timeout",
        "60" if interrupted else "1",
    ]
    heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731 (a test run in the background ignores it)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        while interrupted and process.poll() is None and not (tmp_path / "started").exists():
            time.sleep(0.05)
        if interrupted:
            process.send_signal(signal.SIGINT)
        error = process.communicate(timeout=50)[1].strip()
    expected = (
        (130, "")
        if interrupted
        else (1, f"ttt-viz: cell 1 of {notebook} ran for more than 1 s. Pass a larger --timeout.")
    )
    assert (process.returncode, error) == expected
    assert not (tmp_path / "talk.slides.html").exists()


def test_no_cell_waits_out_its_timeout_after_the_kernel_has_replied(tmp_path):
    """nbclient by itself sleeps through about one in five of these replies, and the run then never ends."""
    cells = [new_code_cell("import ipywidgets as w")]
    cells += [new_code_cell("_ = w.interact(lambda n: print(n * n), n=(0, 8))") for _ in range(40)]
    command = [sys.executable, "-m", "ttt_viz", "slides", save(tmp_path, cells), "--execute", "--timeout", "100000"]
    subprocess.run(command, check=True, timeout=180)
    assert (tmp_path / "talk.slides.html").read_text("utf-8").count('<span class="line">16') == 40
