"""The map of what a search saved: its numbers, that area means nodes, and that its writing is legible."""

import shutil
import subprocess
from itertools import combinations
from xml.etree import ElementTree

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import ttt_viz as tv
from tests.search.games import Count
from tests.search.test_savings import Heaps
from tests.zoo import TEXTBOOK, ZOO, sampled
from ttt_viz import charts
from ttt_viz.charts.savings_map import NARROW_WIDTH
from ttt_viz.core.text import percent
from ttt_viz.view.draw import raster
from ttt_viz.view.draw.savings_map import CUT, DEEPER, SEARCHED, savings_scene
from ttt_viz.view.draw.theme import LIGHT
from ttt_viz.view.trace import record_of


def named(name):
    game = tv.TicTacToe("XO./.X./...")
    game.name = name
    return game


MAPS = {
    **{name: search for name, search in ZOO.items() if not name.startswith(("watched", "pvs"))},
    "tic-tac-toe": lambda: tv.alphabeta(tv.TicTacToe()),
    "cached": lambda: tv.alphabeta(tv.TicTacToe(), cache="symmetry"),
    "othello": lambda: tv.alphabeta(tv.Othello(), depth=4),
    "the root cuts off": lambda: tv.max_search(tv.Pegs(5), upper_bound=4),
    "unequal": lambda: tv.alphabeta(Count(16, steps=(1, 2, 3, 9, 14, 15, 16)), cache=True),
    "huge": lambda: tv.alphabeta(Count(48, steps=range(1, 13)), cache=True),
    "13 moves": lambda: tv.alphabeta(tv.Tree.random(13, 2)),
    "60 moves": lambda: tv.alphabeta([[(7 * i + j) % 11 for j in range(1 + i % 9)] for i in range(60)]),
    "200 moves": lambda: tv.alphabeta([[i % 7, 3] for i in range(200)], window=(0, 99)),
    "long moves": lambda: tv.alphabeta({f"WWW, a very long move {i}": {"mmm " * 9: i % 3, "b": 1} for i in range(11)}),
    "long name": lambda: tv.alphabeta(named("A game with a long name " * 5 + "W" * 90)),
}
QUICK = "tic-tac-toe", "cached", "the root cuts off", "unequal", "huge", "60 moves", "long moves", "long name"


def test_the_numbers_of_tic_tac_toe():
    searched = [2_338, 1_244, 2_428, 626, 610, 1_699, 2_993, 3_393, 2_965]
    sizes = [59_705, 63_905, 59_705, 63_905, 55_505, 63_905, 59_705, 63_905, 59_705]
    chart = charts.savings(tv.TicTacToe())
    assert chart.data == dict(enumerate(zip(searched, sizes, strict=True), start=1))
    assert {"610", "of 55,505", "48,692"} <= {shape.text for shape in chart.scene.shapes}
    assert all(figure in chart.scene.description for figure in ("18,297", "549,946", "3.3%", "59%"))


def test_moves_that_are_cut_or_unhashable():
    assert charts.savings(tv.alphabeta([5, [1, 2], 3], window=(0, 5))).data == {0: (1, 1), (1, 2): (0, 4)}
    assert charts.savings(tv.alphabeta([5, [1, 2]], window=(0, 5))).data == {0: (1, 1), 1: (0, 3)}
    assert (2, 3) in charts.savings(Heaps()).data


@pytest.mark.parametrize("name", MAPS)
def test_area_means_nodes(name):
    record = record_of(MAPS[name]())
    root = record.rows.answer_root()
    nodes = range(root, record.rows.ends[root])
    saved = sum(record.saved.get(node, 0) for node in nodes)
    scene = savings_scene(record, "Search")
    boxes = [shape for shape in scene.shapes if shape.form == "rect" and not shape.size]  # The legend's are rounded.

    def area(*fills):
        corners = [shape.points for shape in boxes if shape.fill in fills]
        return sum((right - left) * (bottom - top) for (left, top), (right, bottom) in corners)

    assert area(CUT, DEEPER) / area(SEARCHED) == pytest.approx(saved / len(nodes), rel=1e-3)
    assert all(0 <= x <= scene.width and 0 <= y <= scene.height for shape in scene.shapes for x, y in shape.points)


@pytest.mark.parametrize("name", sampled(MAPS, *QUICK))
def test_no_writing_overlaps_or_is_cut_off(name):
    record = record_of(MAPS[name]())
    assert_legible(savings_scene(record, "Alpha-beta"))
    assert_legible(savings_scene(record, "Alpha-beta", NARROW_WIDTH))


def assert_legible(scene):
    scene.shapes = [shape for shape in scene.shapes if shape.text]
    assert min(shape.size for shape in scene.shapes) >= 16
    figure = raster._figure(scene, LIGHT, transparent=False)
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = [text.get_window_extent(renderer).padded(-1) for text in figure.artists]
    assert all(box.x0 >= 0 and box.x1 <= figure.bbox.x1 and box.y0 >= 0 for box in boxes)
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_without_a_depth_it_goes_as_deep_as_can_be_counted(monkeypatch):
    monkeypatch.setattr("ttt_viz.search.savings.BUDGET", 1_000)
    data = charts.savings(tv.ConnectFour()).data
    assert 1 + sum(size for _, size in data.values()) == 1 + 7 + 49 + 343 + 2_401
    with pytest.raises(tv.LimitError, match="smaller depth="):
        charts.savings(tv.ConnectFour(), depth=5)


@pytest.mark.parametrize(("name", "remedy"), [("pvs", "alphabeta"), ("watched", "tv.alphabeta")])
def test_searches_that_have_no_map(name, remedy):
    with pytest.raises(ValueError, match=remedy):
        charts.savings(ZOO[name]())


def test_every_format(tmp_path):
    chart = charts.savings(named(r"$\oops{$ <b>"), theme="dark")
    starts = {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<", "tex": b"\\documentclass"}
    for suffix, start in starts.items():
        chart.save(tmp_path / f"map.{suffix}")
        assert (tmp_path / f"map.{suffix}").read_bytes().startswith(start)
        if suffix != "tex":
            chart.savefig(tmp_path / f"figure.{suffix}")
    assert "<b>" in "".join(ElementTree.parse(tmp_path / "map.svg").getroot().itertext())
    if shutil.which("pdflatex"):
        subprocess.run(["pdflatex", "-halt-on-error", "map.tex"], cwd=tmp_path, check=True, capture_output=True)


def test_on_your_own_axes():
    figure = Figure(figsize=(12, 4), layout="constrained")
    left, right = figure.subplots(1, 2)
    assert charts.savings(TEXTBOOK, ax=right) is figure
    assert right.data == {0: (4, 4), 1: (2, 4), 2: (4, 4)}
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    pixels = canvas.buffer_rgba()
    colours = ["#" + bytes(pixels[250, x, channel] for channel in range(3)).hex() for x in (300, 700)]
    assert [colour == LIGHT[SEARCHED] for colour in colours] == [False, True]
    assert left.axison


def test_a_share_is_never_rounded_to_nothing_or_to_all():
    shares = [(0, 5), (1, 10**6), (18_297, 549_946), (59, 100), (9_997, 10_000), (5, 5)]
    assert [percent(*share) for share in shares] == ["0%", "0.00010%", "3.3%", "59%", "99.97%", "100%"]
