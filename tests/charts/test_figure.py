"""What the charts look like, and how a notebook shows them."""

import itertools
import re
from base64 import b64decode
from xml.etree import ElementTree

import nbformat
import pytest
from matplotlib.figure import Figure
from nbclient import NotebookClient

import ttt_viz as tv
from ttt_viz import charts
from ttt_viz.view.draw.theme import LIGHT

SCALES = {
    "node_counts": "linear",
    "orderings": "log",
    "branching_factor": "linear",
    "by_ply": "linear",
    "cache_savings": "linear",
    "deepening_overhead": "linear",
    "depth_in_reach": "linear",
    "match_results": "linear",
}
TREE = tv.Tree.random(3, 4)


def forms_of(chart):
    """The narrow document and the wide one."""
    return [ElementTree.fromstring(b64decode(data)) for data in re.findall('base64,(.*?)"', chart._repr_html_())]


def assert_readable(figure, ax):
    figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in ax.texts if text.get_text() and text.get_visible()]
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    assert all(box.x1 <= ax.bbox.x1 + 3 and box.y1 <= figure.bbox.y1 for box in boxes)


@pytest.mark.parametrize("name", SCALES)
@pytest.mark.parametrize(("game", "theme"), [(TREE, "light"), ([1, 2], "dark"), ([[[1]]], "print")])
def test_every_chart_is_readable(name, game, theme):
    figure = getattr(charts, name)(game, theme=theme)
    (ax,) = figure.axes
    assert isinstance(figure, Figure)
    assert ax.get_yscale() == SCALES[name]
    assert_readable(figure, ax)
    for line in ax.lines:
        assert any(text.get_text().startswith(line.get_label()) for text in ax.texts)


def test_lines_show_the_data_and_formulas_are_dashed():
    figure = charts.orderings(TREE)
    lines = {line.get_label().replace("ᵈ", "^d"): line for line in figure.axes[0].lines}
    assert {name: dict(zip(*line.get_data(), strict=True)) for name, line in lines.items()} == figure.data
    assert {name for name, line in lines.items() if line.is_dashed()} == {"b^d", "Knuth-Moore"}
    assert all((line.get_marker() == "None") == line.is_dashed() for line in lines.values())


@pytest.mark.parametrize("name", ["node_counts", "branching_factor", "deepening_overhead", "depth_in_reach"])
def test_minimax_and_alphabeta_have_their_own_colours(name):
    lines = getattr(charts, name)(TREE).axes[0].lines
    measured = {line.get_label(): line.get_color() for line in lines if not line.is_dashed()}
    assert (measured["minimax"], measured["alpha-beta"]) == (LIGHT["minimax"], LIGHT["alphabeta"])
    assert len(set(measured.values())) == len(measured)


def test_by_ply_is_readable_with_many_plies_and_in_a_small_panel():
    figure = Figure(figsize=(12, 4.5), layout="constrained")
    left, right = figure.subplots(1, 2)
    charts.by_ply(tv.alphabeta(tv.Pacman(), depth=20, cache=True), ax=left)
    charts.by_ply(tv.alphabeta(tv.TicTacToe("X../.../...")), ax=right)
    assert_readable(figure, left)
    assert_readable(figure, right)


def test_two_charts_on_your_own_axes():
    figure = Figure(figsize=(12, 4.5), layout="constrained")
    left, right = figure.subplots(1, 2)
    assert charts.node_counts(TREE, ax=left) is charts.orderings(TREE, ax=right) is figure
    assert (left.data, figure.data) == (charts.node_counts(TREE).data, right.data)
    assert_readable(figure, left)
    assert_readable(figure, right)


def test_a_games_name_stays_text():
    game = tv.TicTacToe("XO./.../...")
    game.name = r"$\oops{$"
    chart = charts.node_counts(game, depth=2)
    assert chart._repr_png_().startswith(b"\x89PNG")
    assert all(game.name in "".join(form.itertext()) for form in forms_of(chart))


@pytest.mark.parametrize("name", ["node_counts", "savings"])
def test_a_users_changes_show_in_both_forms_and_showing_changes_nothing(name):
    chart = getattr(charts, name)(TREE)
    chart.axes[0].text(0.5, 0.5, "mine <&>", transform=chart.axes[0].transAxes)
    before = chart._repr_png_()
    assert [sum(text == "mine <&>" for text in form.itertext()) for form in forms_of(chart)] == [1, 1]
    assert chart._repr_png_() == before


@pytest.mark.parametrize("name", ["node_counts", "savings"])
def test_a_chart_is_the_same_bytes_each_time(name):
    first, second = (getattr(charts, name)(TREE)._repr_html_() for _ in range(2))
    assert first == second


def test_a_notebook_shows_each_chart_once():
    chart = "tv.charts.node_counts([[10, 8], [4, 50]]{})"
    sources = [
        "import ttt_viz as tv\n" + chart.format(""),
        "import matplotlib.pyplot as plt\n_, ax = plt.subplots()\n" + chart.format(", ax=ax"),
        "_, ax = plt.subplots()\nkept = " + chart.format(", ax=ax"),
        chart.format(""),
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    NotebookClient(notebook, timeout=120).execute()
    shown = [[out.data for out in cell.outputs if "image/png" in out.get("data", {})] for cell in notebook.cells]
    assert [len(images) for images in shown] == [1, 1, 1, 1]
    text = "<Chart: Nodes searched in this tree; depth 2: minimax 7, alpha-beta 6>"
    assert shown[0][0]["text/plain"] == shown[3][0]["text/plain"] == text
