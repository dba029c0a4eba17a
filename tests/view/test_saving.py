"""Every format that a trace or a comparison saves in."""

import json
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

import ttt_viz as tv
from tests.zoo import AWKWARD, TEXTBOOK, ZOO
from ttt_viz.view.showing import playback_of

TYPED = [*AWKWARD, *(f"n{name}" for name in AWKWARD)]


def svg_texts(data):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(data).iter("{http://www.w3.org/2000/svg}text")]


def pages(file):
    return [page.extract_text() for page in PdfReader(file).pages]


@pytest.fixture
def compile_tex(needs):
    def compile_(file):
        command = [needs(shutil.which("pdflatex"), "pdflatex"), "-interaction=nonstopmode", "-halt-on-error", file.name]
        done = subprocess.run(command, cwd=file.parent, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, done.stdout[-2000:]
        assert "Overfull" not in done.stdout
        return pages(file.with_suffix(".pdf"))

    return compile_


@pytest.fixture
def trace():
    return tv.alphabeta(TEXTBOOK)


def test_a_picture_shows_its_step(trace, tmp_path):
    trace.save(tmp_path / "a.svg", step=17)
    texts = svg_texts((tmp_path / "a.svg").read_bytes())
    assert {"≥3", "≤2", "α 3", "β +∞", "7 visited · 4 leaves · 1 cutoff"} <= set(texts)


def test_a_part_has_the_values_and_windows_of_the_real_search(tmp_path):
    trace = tv.alphabeta(tv.TicTacToe())
    node = next(node for node in trace.nodes if node.path == (2,))
    texts = svg_texts(trace.graph(node.steps[0], path=[2], plies=1).pipe("svg"))
    assert {"α 0", "β +∞"} <= set(texts)
    assert (node.value, node.bound) == (0, "upper")
    assert "▽ ≤0" in svg_texts(trace.graph(path=[2], plies=1).pipe("svg"))
    with pytest.raises(ValueError, match="did not follow 9"):
        trace.graph(path=[2, 9])


def test_the_graph_renders_with_no_system_graphviz_and_in_silence(trace, tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("PATH", "")
    graph = trace.graph(17)
    assert "≤2" in svg_texts(graph._repr_mimebundle_()["image/svg+xml"].encode())
    assert Image.open(graph.render(outfile=tmp_path / "a.png", cleanup=True)).width > 500
    assert [file.name for file in tmp_path.iterdir()] == ["a.png"]
    assert capfd.readouterr() == ("", "")


def test_the_print_theme_has_no_colour(tmp_path):
    for theme, grey in [("print", True), ("light", False)]:
        ZOO["boards"]().save(tmp_path / "a.png", step=30, theme=theme)
        colours = Image.open(tmp_path / "a.png").convert("RGB").getcolors(1 << 24)
        assert all(r == g == b for _, (r, g, b) in colours) == grey


def test_a_page_a_frame_or_an_overlay_for_each_step(tmp_path, compile_tex):
    trace = tv.alphabeta([[10], [4, 50]])
    trace.save(tmp_path / "a.pdf", steps="all")
    trace.save(tmp_path / "a.gif")
    trace.save(tmp_path / "b.tex", steps="all")
    assert Image.open(tmp_path / "a.gif").n_frames == len(trace.events)
    for texts in (pages(tmp_path / "a.pdf"), compile_tex(tmp_path / "b.tex")):
        assert ["cannot" in text for text in texts] == [event.kind == "cutoff" for event in trace.events]


def test_names_appear_as_typed_in_every_format(tmp_path, compile_tex):
    trace = ZOO["awkward"]()
    for name in ("a.svg", "a.pdf", "b.tex", "a.json"):
        trace.save(tmp_path / name)
    assert set(TYPED) <= set(svg_texts((tmp_path / "a.svg").read_bytes()))
    assert set(TYPED) <= {text.replace("\xa0", " ") for text in svg_texts(trace.graph().pipe("svg"))}
    for (text,) in (pages(tmp_path / "a.pdf"), compile_tex(tmp_path / "b.tex")):
        assert [name for name in TYPED if name.replace(" ", "") not in text.replace(" ", "")] == []
    assert [node.name for node in tv.load(tmp_path / "a.json").nodes[1:]] == TYPED[len(AWKWARD) :]


def test_tex_survives_what_it_cannot_print(tmp_path, compile_tex):
    tv.minimax({"é λ Ω 中 😀 Ħ ¤ ŉ": 1, "\x01": 2}).save(tmp_path / "a.tex")
    assert "[U+4E2D]" in compile_tex(tmp_path / "a.tex")[0]


@pytest.mark.parametrize("name", ZOO)
def test_a_loaded_trace_shows_exactly_what_the_saved_one_did(name, tmp_path):
    trace = ZOO[name]()
    trace.save(tmp_path / "a.json")
    loaded = tv.load(tmp_path / "a.json")
    assert (repr(loaded), list(loaded.events)) == (repr(trace), list(trace.events))
    assert loaded.graph().source == trace.graph().source


def test_a_comparison_saves_like_a_trace(trace, tmp_path):
    both = tv.compare(tv.minimax(TEXTBOOK), trace, note="Look.", start=5)
    for suffix in ("html", "svg", "png", "pdf", "tex", "dot", "json"):
        both.save(tmp_path / f"a.{suffix}")
    both.save(tmp_path / "a.gif", steps=range(3))
    texts = svg_texts((tmp_path / "a.svg").read_bytes())
    assert {"13 visited · 9 leaves", "11 visited · 7 leaves · 1 cutoff"} <= set(texts)
    loaded = tv.load(tmp_path / "a.json")
    assert (repr(loaded), playback_of(loaded).start, playback_of(loaded).note) == (repr(both), 5, "Look.")
    saved = json.loads((tmp_path / "a.json").read_text())
    for change, reason in [({"version": 2}, "too new"), ({"traces": []}, "damaged"), ({"start": 999}, "no step 999")]:
        (tmp_path / "b.json").write_text(json.dumps(saved | change))
        with pytest.raises(ValueError, match=reason):
            tv.load(tmp_path / "b.json")


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("a.jpg", {}, "End it with"),
        ("a.svg", {"step": 33}, "0 to 32"),
        ("a.html", {"step": 33}, "0 to 32"),
        ("a.svg", {"steps": "all"}, "several steps"),
        ("a.pdf", {"steps": 3}, "list of steps"),
        ("a.pdf", {"steps": [0] * 601}, "more than 600"),
        ("a.svg", {"theme": "blue"}, "theme must be"),
        ("a.html", {"plies": 1}, "whole search"),
    ],
)
def test_a_refusal_leaves_the_old_file_alone(trace, tmp_path, name, options, reason):
    (tmp_path / name).write_text("mine")
    with pytest.raises(ValueError, match=reason):
        trace.save(tmp_path / name, **options)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_files_that_cannot_be_loaded(tmp_path):
    with pytest.raises(ValueError, match="cannot read"):
        tv.load(tmp_path / "missing.json")
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(200_000_000)
    with pytest.raises(tv.LimitError, match="larger than"):
        tv.load(tmp_path / "huge.json")


def test_a_picture_of_a_position_or_a_tree_gives_nothing_away(tmp_path):
    tv.picture([[8, 2], [5, 6]]).save(tmp_path / "a.svg")
    assert svg_texts((tmp_path / "a.svg").read_bytes()) == ["MAX", "MIN", "8", "2", "5", "6"]
    game = tv.TicTacToe()
    assert repr(tv.picture(game, game.result(game.initial, 5))) == ". . .\n. X .\n. . ."
    tv.picture(tv.Othello(size=4)).save(tmp_path / "a.svg")
    assert svg_texts((tmp_path / "a.svg").read_bytes()) == list("abcd1234")


def test_a_still_of_a_step_and_the_roots_children(trace):
    assert repr(tv.picture(trace, step=17)).startswith("Alpha-beta. Cutoff.")
    assert [(child.move, child.value, child.bound) for child in trace.children] == [
        (0, 3, "exact"),
        (1, 2, "upper"),
        (2, 2, "exact"),
    ]


def test_a_very_wide_picture_still_saves(tmp_path):
    tv.minimax(list(range(500))).save(tmp_path / "a.gif", step=0)
    assert Image.open(tmp_path / "a.gif").width <= 1280


def test_a_comparison_saved_in_version_1_still_opens():
    both = tv.load(Path(__file__).parents[1] / "search/record/comparison1.json")
    assert (both.a.stats.nodes, both.b.pruned, playback_of(both).start, playback_of(both).note) == (
        7,
        [(1, 1)],
        3,
        "Look at 50.",
    )
