"""An exercise can be read from the back row and answered with a finger, and its letters are plainly their nodes'."""

import pytest

import ttt_viz as tv
from tests.exercises.test_homework_page import every_kind
from tests.exercises.test_page import press
from tests.exercises.trees import DICE, ragged
from tests.publish.checks import PHONE, PROJECTOR
from tests.view.player.legibility import MEASURE, faults
from ttt_viz.exercises.blank import ON_A_SCREEN, blank_layout
from ttt_viz.exercises.exercise import Exercise
from ttt_viz.view.draw.layout import box_of
from ttt_viz.view.draw.symbols import PRINTED, text_width

SWITCHES = """() => Math.min(99, ...[...document.querySelectorAll(".switch rect")].flatMap((rect) => {
  const { width, height } = rect.getBoundingClientRect();
  return [width, height];
}))"""


@pytest.mark.parametrize(("screen", "writing", "target"), [(PROJECTOR, 16, 0), (PHONE, 12, 40)])
def test_writing_and_targets(screen, writing, target, open_saved):
    series = tv.practice(tv.practice(seed=1, windows=True), tv.practice(seed=1, mode="predict"), every_kind())
    page = open_saved(series, **screen)
    for _ in series.trees:
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        found = page.evaluate(MEASURE.replace('".player"', '".practice"'), "none")
        assert found["writing"][0] >= writing and found["target"][0] >= target, found
        assert page.evaluate(SWITCHES) >= target
        assert not [cut for cut in found["cut"] if "data-room" not in cut]  # A box may lie where the tree goes on.
        page.get_by_label("Next exercise").click(force=True)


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
        layout = blank_layout(Exercise(tv.Tree(tree)), windows, sizes)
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
