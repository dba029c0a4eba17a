"""Slides that can be edited, and handouts."""

import re
import zipfile
from io import BytesIO

import pptx
import pytest
from PIL import Image
from pptx.enum.shapes import MSO_SHAPE_TYPE
from pypdf import PdfReader

import ttt_viz as tv
from tests.zoo import ENDING, TEXTBOOK, ZOO, sampled
from ttt_viz.cli import main
from ttt_viz.view.draw.stills import Part
from ttt_viz.view.showing import playback_of

A4, LETTER = (595, 842), (612, 792)


def slide_of(shown, tmp_path, step=-1):
    shown.save(tmp_path / "a.pptx", step=step)
    return pptx.Presentation(tmp_path / "a.pptx").slides[0]


def ungrouped(shapes):
    for shape in shapes:
        yield from shape.shapes if shape.shape_type == MSO_SHAPE_TYPE.GROUP else [shape]


def texts(shapes):
    return [shape.text for shape in ungrouped(shapes) if shape.has_text_frame and shape.text]


def glued(slide):
    """The two shapes of each connector that is glued at both ends, which must lie at the sites that they name."""
    by_id = {str(shape.shape_id): shape for shape in ungrouped(slide.shapes)}
    for line in slide.shapes:
        ends = line.element.xpath("./p:nvCxnSpPr//a:stCxn | ./p:nvCxnSpPr//a:endCxn")
        if len(ends) == 2:
            upper, lower = (by_id[end.get("id")] for end in ends)
            is_oval = upper.element.xpath(".//a:prstGeom[@prst='ellipse']")
            assert [end.get("idx") for end in ends] == ["4" if is_oval else "2", "0"]
            foot = upper.left + upper.width / 2, upper.top + upper.height
            assert (line.begin_x, line.begin_y) == pytest.approx(foot, abs=3)
            assert (line.end_x, line.end_y) == pytest.approx((lower.left + lower.width / 2, lower.top), abs=3)
            yield upper, lower


def test_an_edge_is_glued_to_the_probability_which_moves_with_its_node(tmp_path):
    slide = slide_of(tv.minimax(tv.Tree("CHANCE\n heads (1/4) -> 12\n (3/4) -> 8")), tmp_path)
    groups = [texts(shape.shapes) for shape in slide.shapes if shape.shape_type == MSO_SHAPE_TYPE.GROUP]
    assert len(list(glued(slide))) == 2 and groups[-2:] == [["12", "heads", "0.25"], ["8", "0.75"]]


def test_nodes_hold_their_values_and_edges_join_them(tmp_path):
    slide = slide_of(tv.alphabeta(TEXTBOOK), tmp_path, step=17)
    edges = [(upper.text, lower.text) for upper, lower in glued(slide)]
    assert edges == [
        *(("≥3", "3"), ("3", "3"), ("3", "12"), ("3", "8")),
        *(("≥3", "≤2"), ("≤2", "2"), ("≤2", "4"), ("≤2", "6")),
        *(("≥3", ""), ("", "14"), ("", "5"), ("", "2")),
    ]
    groups = [texts(shape.shapes) for shape in slide.shapes if shape.shape_type == MSO_SHAPE_TYPE.GROUP]
    assert groups == [["≥3", "α 3", "β +∞"], ["≤2", "α 3", "β +∞"]]
    assert any(slide.shapes.title.text in each for each in slide.element.xpath(".//@descr"))


def test_each_side_of_a_comparison_has_its_own_nodes(tmp_path):
    slide = slide_of(tv.compare(tv.expectimax(TEXTBOOK), tv.alphabeta(TEXTBOOK)), tmp_path)
    assert len({lower.shape_id for _, lower in glued(slide)}) == 24
    assert all(shape.width < 3_000_000 for shape in slide.shapes if shape.shape_type == MSO_SHAPE_TYPE.GROUP)


@pytest.mark.parametrize("name", sampled([*ZOO, "mcts"], "awkward", "maxn", "named", "pvs", "boards", "mcts"))
def test_a_slide_has_all_that_its_scene_has(name, tmp_path):
    trace = tv.mcts(TEXTBOOK, iterations=9, seed=1) if name == "mcts" else ZOO[name]()
    slide, scene = slide_of(trace, tmp_path), playback_of(trace).stills(Part(projected=True)).scene(-1, False)
    ids = slide.element.xpath(".//p:cNvPr/@id")
    assert len(set(ids)) == len(ids) and scene.description in slide.element.xpath(".//@descr")
    pictures = [shape for shape in slide.shapes if shape.shape_type == MSO_SHAPE_TYPE.PICTURE]
    if scene.editable:
        written = [shape.text for shape in scene.shapes if shape.text]
        assert not pictures and sorted(texts(slide.shapes)) == sorted([*written, *scene.captions])
    else:
        assert Image.open(BytesIO(pictures[0].image.blob)).width > 1200


def test_a_deck_is_wide_throughout(tmp_path):
    tv.alphabeta(TEXTBOOK).save(file := tmp_path / "a.pptx", step=0)
    deck = pptx.Presentation(file)
    assert deck.slide_width * 9 == deck.slide_height * 16 and deck.element.sldSz.get("type") == "screen16x9"
    for layout in (deck.slide_master, *deck.slide_layouts):
        left = min(shape.left for shape in layout.placeholders)
        right = max(shape.left + shape.width for shape in layout.placeholders)
        assert left == pytest.approx(deck.slide_width - right, abs=10)
    assert b"4:3" not in zipfile.ZipFile(file).read("docProps/app.xml")


def handout(shown, tmp_path, **options):
    """The size of the pages, and the text of each on one line."""
    shown.save(tmp_path / "a.pdf", **options)
    pages = PdfReader(tmp_path / "a.pdf").pages
    (size,) = {(round(page.mediabox.width), round(page.mediabox.height)) for page in pages}
    return size, [" ".join(page.extract_text().split()) for page in pages]


def numbers(page):
    return [int(number) for number in re.findall(r"Step (\d+)", page)]


def test_a_handout_has_each_step_with_its_number_and_caption(tmp_path):
    trace = tv.alphabeta(TEXTBOOK).show(captions={17: "Why stop?"})
    size, pages = handout(trace, tmp_path, steps=[0, 5, 17, 23, -1], per_page=4)
    assert sorted(size) == list(A4) and list(map(numbers, pages)) == [[0, 5, 17, 23], [32]]
    assert re.search(r"Step 17 .*≤2.*Why stop\? Step 23", pages[0])
    assert "Why" not in handout(trace, tmp_path, step=17, paper="letter", caption=False)[1][0]


def test_a_page_turns_to_suit_its_pictures(tmp_path):
    wide, tall = tv.minimax(list(range(12))), tv.minimax([[[[[[[[1, 2]]]]]]]])
    assert handout(wide, tmp_path, step=0, per_page=1)[0] == A4[::-1]
    assert handout(wide, tmp_path, steps=range(3), per_page=3, paper="letter")[0] == LETTER
    assert handout(tall, tmp_path, step=0, per_page=1)[0] == A4
    assert handout(tall, tmp_path, steps=range(2), per_page=2)[0] == A4[::-1]


def test_handouts_of_other_replays(tmp_path):
    pair = tv.compare(tv.expectimax(TEXTBOOK), tv.alphabeta(TEXTBOOK))
    film = tv.match(tv.TicTacToe(ENDING), "random", "random", games=1, seed=1).games[0]
    for shown in (pair, tv.mcts(TEXTBOOK, iterations=2, seed=1), film):
        (page,) = handout(shown, tmp_path, steps=[0, 1], per_page=2)[1]
        captions = playback_of(shown).stills(Part()).scene(1, False).captions
        assert numbers(page) == [0, 1] and page.endswith(" ".join(captions))


def test_a_handout_that_cannot_be_made_or_read(tmp_path):
    trace = tv.alphabeta(TEXTBOOK)
    for options in ({"per_page": 0}, {"per_page": 25}, {"per_page": 2.5}, {"per_page": True}, {"paper": "a3"}):
        with pytest.raises(ValueError, match=next(iter(options))):
            trace.save(tmp_path / "a.pdf", **options)
    with pytest.raises(ValueError, match="per_page"):
        trace.save(tmp_path / "a.pptx", per_page=6)
    with pytest.raises(ValueError, match="per_page"):
        trace.show(captions={0: "long " * 79}).save(tmp_path / "a.pdf", per_page=24)
    assert not list(tmp_path.iterdir())
    with pytest.warns(UserWarning, match="per_page"):
        tv.minimax(list(range(120))).save(tmp_path / "a.pdf", steps=[0, 1], per_page=2)


def test_a_handout_from_the_command_line(tmp_path):
    main(["show", "[[1,2],[0,3]]", "--steps", "key", "--per-page", "6", "--paper", "letter", "-o", f"{tmp_path}/a.pdf"])
    first = PdfReader(tmp_path / "a.pdf").pages[0]
    assert len(numbers(first.extract_text())) == 6 and round(max(first.mediabox.upper_right)) == LETTER[1]
