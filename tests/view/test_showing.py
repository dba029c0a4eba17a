"""The lecturer's own picture: `show()`, `tv.Style`, and the formats that go on other people's slides."""

import json
from itertools import pairwise

import pptx
import pygraphviz
import pytest
from PIL import Image
from playwright.sync_api import Locator

import ttt_viz as tv
from tests.view.player.legibility import faults
from tests.view.player.reading import from_menu, seek
from tests.view.test_saving import pages, svg_texts
from tests.zoo import AWKWARD, ZOO
from ttt_viz.view.draw.scene import tree_scene
from ttt_viz.view.draw.stills import Part
from ttt_viz.view.showing import playback_of, stills_of

KEY_STEPS = [0, 5, 10, 12, 17, 23, 27, 31, 32]
TREE = tv.Tree(["A", ["B", 3, 12, 8], ["C", 2, 4, 6], ["D", 14, 5, 2]])
STYLE = tv.Style(colours={"max": "crimson"}, font="DejaVu Serif", size=1.25)


@pytest.fixture
def trace():
    return tv.alphabeta(TREE)


@pytest.fixture
def saved(tmp_path):
    def save(shown, suffix, **options):
        shown.save(file := tmp_path / f"saved{suffix}", **options)
        return file

    return save


def slide_texts(file):
    """The captions on each slide."""
    slides = pptx.Presentation(file).slides
    return [[shape.text for shape in slide.shapes if shape.name.startswith(("Title", "TextBox"))] for slide in slides]


def stops(page):
    """The steps at which the right arrow stops, until there is no next one."""
    slider = page.get_by_role("slider", name="Step").element_handle()
    forward = page.get_by_role("button", name="Next step").element_handle()
    seen = [int(slider.input_value())]
    while forward.is_enabled():
        page.keyboard.press("ArrowRight")
        seen.append(int(slider.input_value()))
    return seen


def test_key_steps_and_the_switch_back(trace, open_saved):
    page = open_saved(trace.show(steps="key"), reduced_motion="reduce")
    assert stops(page) == KEY_STEPS
    from_menu(page, "Key steps").click()
    page.keyboard.press("Home")
    assert stops(page) == list(range(33))
    assert stops(open_saved(trace.show(steps=[17, 4, -1]), reduced_motion="reduce")) == [4, 17, 32]
    assert stops(open_saved(trace, reduced_motion="reduce")) == list(range(33))  # The trace itself is as it was.


@pytest.mark.parametrize("name", ZOO)
def test_key_steps_have_every_cutoff_and_no_plain_leaf(name):
    trace = ZOO[name]()
    kinds = [event.kind for event in trace.events]
    key = playback_of(trace).key_steps()
    assert key[0] and key[-1]
    assert all(key[step] for step, kind in enumerate(kinds) if kind == "cutoff")
    assert not any(key[step] for step, kind in enumerate(kinds[1:-1], 1) if kind == "leaf")


def test_every_format_has_the_notes_and_captions(trace, saved, open_saved):
    mine = trace.show(steps=[3, 17], notes={"C": "Futile"}, captions={17: "Why stop?"}, style=tv.Style(size=1.25))
    assert {"Futile", "Why stop?"} <= set(svg_texts(saved(mine, ".svg", step=17).read_bytes()))
    first, second = pages(saved(mine, ".pdf"))
    assert "Futile" in first and "Why stop?" in second and "Why stop?" not in first
    assert "Futile" in saved(mine, ".dot").read_text(encoding="utf-8")
    assert "stop?" in saved(mine, ".tex").read_text(encoding="utf-8")
    assert slide_texts(saved(mine, ".pptx"))[1] == ["Why stop?"]
    assert Image.open(saved(mine, ".gif")).n_frames == 2
    page = open_saved(mine)
    for _ in ("the tree", "the large view"):
        seek(page, 17)
        assert page.get_by_role("status").inner_text().strip() == "Why stop?"
        assert page.locator(".pinned").all_text_contents() == ["Futile"]
        page.keyboard.press("v")


def test_a_note_moves_no_node_and_covers_none(trace):
    notes = {"A": "The root of it all", "C": "MAX never comes here", (1, 2): "Unseen", trace.nodes[2]: "First"}
    plain, noted = (stills_of(shown) for shown in (trace, trace.show(notes=notes)))
    before, after = (stills.layout(stills.snapshot(None)) for stills in (plain, noted))
    assert [(v.x, v.y) for v in before.vertices] == [(v.x, v.y) for v in after.vertices]
    assert sorted(note.vertex for note in after.notes) == [0, 2, 5, 8]
    for note in after.notes:
        for vertex in after.vertices:
            symbol = after.symbols[vertex.kind]
            beside = abs(note.x + note.width / 2 - vertex.x) >= (note.width + symbol.width) / 2
            assert beside or note.y + note.height <= vertex.y + symbol.top or note.y >= vertex.y + symbol.bottom


@pytest.mark.parametrize("text", AWKWARD)
def test_the_lecturers_text_stays_text(text, trace, saved):
    mine = trace.show(notes={"B": text}, captions={-1: text})
    assert svg_texts(saved(mine, ".svg").read_bytes()).count(text) == 2
    assert slide_texts(saved(mine, ".pptx", step=-1)) == [[text]]
    assert saved(mine, ".html").read_text(encoding="utf-8").count("</script>") == 1


@pytest.mark.parametrize(
    ("part", "word", "selector"),
    [
        ("windows", "α 3", ".window, .number-line"),
        ("names", "C", ".name"),
        ("heading", "Alpha-beta", ".title strong"),
        ("counts", "7 visited · 4 leaves · 1 cutoff", ".counts"),
        ("pseudocode", None, ".listing"),
    ],
)
def test_a_style_hides_a_part(part, word, selector, trace, saved, open_saved):
    for shown in (True, False):
        mine = trace.show(style=tv.Style(**{part: shown}))
        page = open_saved(mine, viewport={"width": 1600, "height": 720})
        seek(page, 17)
        assert "MAX already has 3" in page.get_by_role("status").inner_text()
        assert bool(page.locator(selector).locator("visible=true").count()) == shown
        assert word is None or (word in svg_texts(saved(mine, ".svg", step=17).read_bytes())) == shown


def test_a_style_sets_colours_font_and_size(trace, saved, open_saved):
    look = "(e) => ['stroke', 'fontFamily', 'fontSize'].map((name) => getComputedStyle(e)[name])"
    plain, styled = (open_saved(shown) for shown in (trace, trace.show(style=STYLE)))
    assert styled.locator(".node .outline").first.evaluate(look)[0] == "rgb(220, 20, 60)"
    (_, _, usual), (_, font, size) = (page.locator(".header").evaluate(look) for page in (plain, styled))
    assert font.startswith('"DejaVu Serif"') and float(size[:-2]) == pytest.approx(1.25 * float(usual[:-2]))
    svg = saved(trace.show(style=STYLE), ".svg").read_text(encoding="utf-8")
    assert "#dc143c" in svg and "DejaVu Serif" in svg
    assert (220, 20, 60) in {
        colour for _, colour in Image.open(saved(trace.show(style=STYLE), ".png")).convert("RGB").getcolors(10**6)
    }


def test_a_presentation_is_saved_and_loaded(trace, saved):
    both = tv.compare(tv.minimax(TREE), trace)
    for shown in (trace, both):
        mine = shown.show(steps=[3, 17], style=STYLE, notes={(1, 2): "Unseen"}, captions={17: "Why?"})
        loaded = tv.load(saved(mine, ".json"))
        assert saved(loaded, ".html").read_bytes() == saved(mine, ".html").read_bytes()
    assert "show" not in json.loads(saved(trace, ".json").read_bytes())


@pytest.mark.parametrize(
    "damage", [{"steps": [99]}, {"steps": []}, {"steps": "some"}, {"style": {"font": "a;}"}}, {"notes": 3}], ids=str
)
def test_a_damaged_presentation_is_refused(damage, trace, saved):
    file = saved(trace.show(steps="key"), ".json")
    document = json.loads(file.read_bytes())
    for name, given in damage.items():
        document["show"][name] = {**document["show"][name], **given} if isinstance(given, dict) else given
    file.write_text(json.dumps(document))
    with pytest.raises(ValueError, match="show"):
        tv.load(file)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"steps": "some"}, '"all", "key" or a list'),
        ({"steps": []}, "empty"),
        ({"steps": [33]}, "0 to 32"),
        ({"captions": {40: "x"}}, "0 to 32"),
        ({"captions": {1: 5}}, "must be text"),
        ({"notes": {"Z": "x"}}, "no node"),
        ({"notes": {(0, 3): "x"}}, "no node"),
        ({"notes": {"B": "x" * 500}}, "Shorten"),
        ({"notes": ["B"]}, "must be a dict"),
        ({"style": {"size": 2}}, "tv.Style"),
    ],
    ids=lambda given: str(given)[:30],
)
def test_bad_options(options, message, trace):
    with pytest.raises(ValueError, match=message):
        trace.show(**options)


@pytest.mark.parametrize(
    "options",
    [{"colours": {"maxx": "red"}}, {"colours": {"max": "url(x)"}}, {"font": "a'}"}, {"size": 20}, {"names": "no"}],
    ids=str,
)
def test_bad_styles(options):
    with pytest.raises(ValueError, match=next(iter(options)).removesuffix("s")):
        tv.Style(**options)


def test_a_deck_has_a_slide_for_each_step(trace, saved, open_saved):
    page, captions = open_saved(trace), []
    for step in KEY_STEPS:
        seek(page, step)
        captions.append([page.get_by_role("status").text_content()])
    file = saved(trace, ".pptx", steps="key")
    assert slide_texts(file) == captions
    deck = pptx.Presentation(file)
    for shape in (shape for slide in deck.slides for shape in slide.shapes):
        assert 0 <= shape.left <= deck.slide_width - shape.width and 0 <= shape.top <= deck.slide_height - shape.height


def test_a_comparison_of_small_trees_keeps_its_leaves_on_a_slide(trace, saved):
    ((left, right),) = slide_texts(saved(tv.compare(tv.expectimax(TREE), trace), ".pptx", step=20))
    assert right.startswith("Waiting.") and not left.startswith(("Waiting.", "Out of sight"))
    ((one,),) = slide_texts(saved(tv.compare(tv.minimax(TREE), trace), ".pptx", step=19))
    assert one.startswith("Minimax only.") and "4" in one


def test_a_png_of_a_chosen_size(trace, saved):
    usual = Image.open(saved(trace, ".png"))
    width, height, corner = *usual.size, usual.convert("RGBA").getpixel((0, 0))
    assert corner == (255, 255, 255, 255)
    assert Image.open(saved(trace, ".png", width=1920)).size == (1920, pytest.approx(1920 * height / width, abs=2))
    assert Image.open(saved(trace, ".png", height=333)).size == (pytest.approx(333 * width / height, abs=2), 333)
    clear = Image.open(saved(trace, ".png", width=1001, height=999, transparent=True))
    assert clear.size == (1001, 999) and clear.getpixel((0, 0))[3] == 0 and clear.getextrema()[3] == (0, 255)
    with pytest.raises(ValueError, match="pixels"):
        saved(trace, ".png", width=10**6)
    with pytest.warns(UserWarning, match="width"):
        saved(trace, ".svg", width=100)


def test_node_attr_and_edge_attr_take_effect(trace):
    graph = trace.graph()
    graph.node_attr.update(fillcolor="yellow", fontname="Times")
    graph.edge_attr["color"] = "green"
    parsed = pygraphviz.AGraph(string=graph.source)
    assert {(node.attr["fillcolor"], node.attr["fontname"]) for node in parsed.nodes()} == {("yellow", "Times")}
    assert {edge.attr["color"] for edge in parsed.edges()} == {"green"}
    assert graph.pipe("svg").count(b'fill="yellow"') >= 11  # The two pruned leaves are not filled.


def test_key_steps_of_a_folded_tree_have_each_first_move_and_the_lecturers_captions(saved):
    large = tv.alphabeta(tv.TicTacToe())
    texts = [text for (text,) in slide_texts(saved(large.show(steps="key", captions={100: "Mine"}), ".pptx"))]
    assert "Mine" in texts and sum(text.startswith("Return.") for text in texts) == 9


def test_a_note_below_the_picture_is_warned_of(saved):
    noted = tv.alphabeta(tv.TicTacToe()).show(notes={("5", 1, 2): "Deep"})
    with pytest.warns(UserWarning, match="'Deep' is on a node below"):
        saved(noted, ".svg")
    assert "Deep" in svg_texts(saved(noted, ".svg", path=[5, 1], plies=1).read_bytes())


def test_notes_in_the_large_view_do_not_cover_each_other(open_saved):
    trace = tv.alphabeta(tv.Tree.random(3, 6))
    page = open_saved(trace.show(notes={(move,): f"Number {move} has a note that is rather long" for move in range(3)}))
    for move, child in enumerate(trace.children):
        seek(page, child.steps[0])
        assert any(f"Number {move}" in text for text in page.locator(".pinned").all_text_contents())
        boxes = sorted(
            (box["x"], box["x"] + box["width"]) for box in map(Locator.bounding_box, page.locator(".pinned").all())
        )
        assert all(left[1] <= right[0] + 3 for left, right in pairwise(boxes))


@pytest.mark.parametrize("size", [(1024, 768), (390, 844)], ids=str)
def test_the_longest_caption_is_whole(size, trace, open_saved):
    mine = trace.show(captions={16: "MAX already has 3 at the root, so this cannot matter. " * 7}, style=STYLE)
    page = open_saved(mine, viewport=dict(zip(("width", "height"), size, strict=True)))
    assert faults(page, 2, writing=12) == []


def test_print_stays_black_and_white(trace, saved):
    assert "#dc143c" not in saved(trace.show(style=STYLE), ".svg", theme="print").read_text(encoding="utf-8")


def test_a_move_stands_nearest_to_its_own_board():
    stills = playback_of(tv.alphabeta(tv.TicTacToe())).stills(Part(plies=1))
    children = stills.layout(stills.snapshot(None)).vertices[1:]
    labels = [
        shape
        for shape in tree_scene(stills.record, stills.layout(stills.snapshot(None)), None).shapes
        if shape.text.isdigit() and not shape.bold
    ]
    assert [min(children, key=lambda child: abs(child.x - label.points[0][0])).move for label in labels] == list(
        "123456789"
    )


def test_a_tree_that_is_cut_short_says_how_much_lies_below(saved):
    assert svg_texts(saved(tv.picture(tv.Tree.random(4, 5)), ".svg").read_bytes()).count("85 nodes") == 16
