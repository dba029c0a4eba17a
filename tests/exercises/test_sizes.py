"""A question opens whole, can be read and answered with a finger, and its letters are plainly their nodes'."""

import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.exercises.test_homework_page import every_kind
from tests.exercises.test_page import box, press
from tests.exercises.trees import DICE, TEXTBOOK, ragged
from tests.publish.checks import PROJECTOR
from tests.view.player.legibility import faults
from ttt_viz.exercises.kinds.blank import ON_A_SCREEN, blank_layout
from ttt_viz.view.draw.layout import box_of
from ttt_viz.view.draw.symbols import PRINTED, text_width

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
WIDE = [[[8, 7, 3], [9, 1, 6], [2, 4, 1]], [[1, 3, 5], [3, 9, 2], [6, 5, 2]], [[1, 2, 3], [9, 7, 2], [16, 6, 4]]]
SETTLED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
# What is out of sight or cut off, and each tick or cross that lies on a value or a board.
FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.15 * a.width
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.25 * a.height;
  const isIn = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1
    && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
  const [sheet, screen] = [box(all(".sheet")[0]), new DOMRect(0, 0, innerWidth, innerHeight)];
  const written = all(".sheet .node .value:not(:empty), .sheet .framed > .outline").map(box);
  return [
    ...all(".sheet :is(.outline, text:not(:empty), .verdict)").filter((each) => !isIn(box(each), sheet)),
    ...all(".sheet, .title, .message, .exam > .row").filter((each) => !isIn(box(each), screen)),
    ...all(".practice, .note, .wording, .message").filter((each) => each.scrollHeight > each.clientHeight + 2),
    ...all(".sheet .verdict > circle:not(.first)").filter((each) => written.some((other) => meet(box(each), other))),
  ].map((each) => each.parentNode.dataset.field ?? each.outerHTML.slice(0, 80));
}"""


@pytest.fixture(scope="module")
def series():
    return tv.practice(
        tv.practice(seed=1, windows=True, text="Work this search by hand. " * 6),
        tv.practice(WIDE, ask=["value", "pruned", "leaves"]),
        tv.practice(tv.Nim(1, 2, 2), depth=2),
        tv.practice(tv.TicTacToe("OXO/X../XO.:O")),
        tv.practice(TEXTBOOK, order="reversed", windows=True, style=tv.Style(shapes="squares", windows="final")),
        every_kind(),
    )


def assert_each_is_whole(frame, series):
    for n, _ in enumerate(series.trees):
        for _ in ("as it opens", "after Check"):
            frame.evaluate(SETTLED)
            assert frame.evaluate(FAULTS) == [], n
            frame.get_by_role("button", name="Check").dispatch_event("click")
        marks = int(frame.locator(".counts").inner_text().split()[2])
        assert frame.locator(".verdict:visible").count() == marks == frame.locator("[data-mark]").count()
        frame.get_by_label("Next exercise").dispatch_event("click")


@pytest.mark.parametrize("screen", [PROJECTOR, {"viewport": {"width": 1280, "height": 720}}, PHONE])
def test_every_kind_opens_whole_and_shows_every_mark(screen, series, open_saved):
    assert_each_is_whole(open_saved(series, **screen), series)


@pytest.mark.parametrize("width", [900, 390])
def test_a_frame_in_a_notebook_is_tall_enough(width, new_page):
    page = new_page(viewport={"width": width, "height": 1000})
    for practice in (
        tv.practice(seed=1, windows=True, text="Work this search by hand. " * 12),
        tv.practice("[[3, 12], [?x, 4], [5, ?x]]"),
        tv.practice(seed=1, algorithm="mcts"),
    ):
        page.set_content(practice._repr_html_())
        frame = page.locator("iframe").element_handle().content_frame()
        frame.wait_for_selector(".sheet")
        frame.evaluate(SETTLED)
        assert frame.evaluate(FAULTS) == []
        assert frame.locator(".sheet").bounding_box()["height"] >= 240


def test_a_phone_zooms_to_what_is_tapped_and_goes_back(open_saved):
    page = open_saved(tv.practice(WIDE), **PHONE)
    edge = page.get_by_label("from M to the leaf 16")
    edge.tap()
    expect(edge).not_to_be_checked()  # It was too small to aim at.
    assert edge.locator(".target").bounding_box()["width"] >= 40
    page.wait_for_timeout(500)
    edge.tap()
    expect(edge).to_be_checked()
    press(page, "Whole tree")
    assert page.evaluate(FAULTS) == []
    box(page, "E").tap()
    for name in "EF":
        expect(box(page, name)).to_be_focused()
        expect(box(page, name)).to_be_in_viewport(ratio=0.99)
        assert box(page, name).bounding_box()["height"] >= 40
        page.keyboard.press("Enter")


def test_the_second_half_of_a_double_tap_hits_nothing_that_has_moved_there(open_saved):
    page = open_saved(tv.practice(WIDE), **PHONE)
    place = box(page, "E").bounding_box()
    page.mouse.dblclick(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
    expect(box(page, "E")).to_be_focused()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)


def test_the_keyboard_zooms_only_where_the_writing_is_small(open_saved):
    page = open_saved(tv.practice(tv.practice(seed=1), tv.practice(tv.Nim(1, 2, 2), depth=2)), **PROJECTOR)
    box(page, "B").focus()
    expect(page.get_by_role("button", name="Whole tree")).to_be_hidden()
    press(page, "Next exercise")
    box(page, "B").focus()
    expect(page.get_by_role("button", name="Whole tree")).to_be_visible()
    assert page.locator(".sheet").evaluate("(sheet) => sheet.getScreenCTM().a") * ON_A_SCREEN.note >= 16


def test_check_leaves_the_sheet_as_large_as_it_was(open_saved):
    page = open_saved(tv.practice(seed=1, windows=True), **PROJECTOR)
    before = page.get_by_label("α on entering J").bounding_box()
    press(page, "Check")
    assert page.get_by_label("α on entering J").bounding_box() == before
    assert page.locator(".sheet").get_attribute("data-cropped") is None
    press(page, "Replay")
    page.wait_for_selector(".caption")
    assert not faults(page, 4, writing=16, spoken=20)


@pytest.mark.parametrize("sizes", [PRINTED, ON_A_SCREEN])
@pytest.mark.parametrize("windows", [True, False])
def test_a_letter_is_much_further_from_its_neighbour_than_from_its_node(sizes, windows):
    for tree in (DICE, "max(chance(1), chance(2), chance(3))", *map(ragged, range(8))):
        (question,) = tv.practice(tree, windows=windows)._exercises
        layout = blank_layout(question.worked, question.style, question.fields, sizes)
        for vertex in (vertex for vertex in layout.vertices if vertex.info.name):
            symbol = layout.symbols[vertex.kind]
            x, y = symbol.name_at
            outline = -symbol.width / 2
            if symbol.colour in ("max", "min"):  # A triangle is narrower at the letter's nearest corner.
                apex = symbol.top if symbol.colour == "max" else symbol.bottom
                outline *= (abs(y - apex) + sizes.note / 2) / (symbol.bottom - symbol.top)
            start = vertex.x + x - text_width(vertex.info.name, sizes.note)
            on_its_left = [other for other in layout.vertices if other.ply == vertex.ply and other.x < vertex.x]
            gaps = [start - box_of(layout, other)[2] for other in on_its_left]
            assert all(gap >= 1.8 * (outline - x) for gap in gaps), (tree, vertex.info.name)
