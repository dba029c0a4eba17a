"""Notebooks as other editors and other lecturers write them."""

import json
import signal
import subprocess
import sys
import time

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell

from tests.publish.notebooks import build, code, prose, save, text
from ttt_viz.cli import main
from ttt_viz.publish.markup import MarkdownRenderer
from ttt_viz.publish.notebook import WIDGET_STATE
from ttt_viz.publish.outputs import COLAB_TYPE
from ttt_viz.widgets.stills import VIEW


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
    html = MarkdownRenderer(warnings.append).markdown(markdown)
    words = BeautifulSoup(html, "html.parser").get_text()
    assert (warnings, "".join(c for c in words if c.isprintable() and not c.isspace() and c != "\ufe00")) == ([], shown)


def test_colabs_widget_state_and_outputs(tmp_path, capsys):
    slider = {"model_module": "@jupyter-widgets/controls", "model_name": "IntSliderModel"}
    state = {"s": {**slider, "state": {"description": "depth", "value": 3}}}
    cells = [code("w", {VIEW: {"model_id": "s"}}, {"text/plain": "'east'", COLAB_TYPE: {"type": "string"}})]
    deck = build(tmp_path, cells, widgets={WIDGET_STATE: state}).read_text("utf-8")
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


def test_ctrl_c_ends_a_run_without_a_word(tmp_path):
    notebook = save(tmp_path, [new_code_cell("open('started', 'w').close()\nwhile True: pass")])
    command = [sys.executable, "-m", "ttt_viz", "slides", notebook, "--execute", "--timeout", "60"]
    heed = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731 (a test run in the background ignores it)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        while process.poll() is None and not (tmp_path / "started").exists():
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        error = process.communicate(timeout=50)[1].strip()
    assert (process.returncode, error) == (130, "")
    assert not (tmp_path / "talk.slides.html").exists()


def test_a_cell_that_takes_too_long_ends_a_run_with_one_line(tmp_path, capfd, caplog):
    notebook = save(tmp_path, [new_code_cell("while True: pass")])
    assert main(["slides", str(notebook), "--execute", "--timeout", "1"]) == 1
    (line,) = capfd.readouterr().err.splitlines()
    assert "cell 1" in line and "--timeout" in line and not caplog.records
    assert not (tmp_path / "talk.slides.html").exists()


@pytest.mark.timeout(120)
def test_no_cell_waits_out_its_timeout_after_the_kernel_has_replied(tmp_path):
    """nbclient by itself sleeps through about one in five of these replies, and the run then never ends."""
    cells = [new_code_cell("import ipywidgets as w")]
    cells += [new_code_cell("_ = w.interact(lambda n: print(n * n), n=(0, 8))") for _ in range(20)]
    deck = build(tmp_path, cells, "--execute", "--timeout", "100000")
    assert deck.read_text("utf-8").count('<span class="line">16') == 20
