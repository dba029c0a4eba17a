"""Every player of every lesson can be read from the back row, and used on a phone."""

import pytest

import ttt_viz as tv
from tests.effort import effort
from tests.publish.checks import go_to, open_deck
from tests.view.player.legibility import are_stacked, faults
from ttt_viz.cli import main
from ttt_viz.publish.lessons import lessons

PROJECTOR = {"viewport": {"width": 1024, "height": 768}, "reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 390, "height": 844}, "reduced_motion": "reduce", "has_touch": True, "is_mobile": True}
STEPS = effort(4, 12)
NAMES = [lesson.stem for lesson in lessons()]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    assert main(["site", str(folder)]) == 0
    return folder


def players(page, bring_into_view):
    """Each frame that holds a player, once it has been drawn. Exercises are left out."""
    frames = page.query_selector_all(".content .ttt-viz > iframe")
    for index, element in enumerate(frames):
        bring_into_view(index, element)
        frame = element.content_frame()
        frame.wait_for_selector(".ttt")
        if frame.locator("main > .ttt > .player").count():
            frame.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            yield f"player {index}, {frame.title()}", element, frame


@pytest.mark.parametrize("name", NAMES)
def test_on_a_slide(name, site, new_page):
    page, found = open_deck(new_page, site / f"{name}.slides.html", **PROJECTOR), {}
    for title, element, frame in players(page, lambda index, _: go_to(page, ".ttt-viz > iframe", index)):
        assert element.bounding_box()["width"] == pytest.approx(frame.evaluate("innerWidth"), abs=1), "It is scaled."
        found[title] = faults(frame, STEPS, writing=16, spoken=20)
    assert found or name == "11-practice"
    assert not {title: each for title, each in found.items() if each}


@pytest.mark.parametrize("name", NAMES)
def test_on_a_phone(name, site, new_page):
    page, found = new_page(**PHONE), {}
    page.goto((site / f"{name}.html").as_uri())
    page.evaluate("for (const answer of document.querySelectorAll('details')) answer.open = true")
    for title, _, frame in players(page, lambda _, element: element.scroll_into_view_if_needed()):
        found[title] = faults(frame, STEPS, writing=12, target=40)
        assert frame.locator(".panel").count() == 1 or are_stacked(frame)
    assert found or name == "11-practice"
    assert not {title: each for title, each in found.items() if each}
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator("table").evaluate_all("(all) => all.every((t) => t.scrollWidth <= t.clientWidth + 1)")
    heights = page.locator(".code .line").evaluate_all(
        "(lines) => lines.map((line) => line.offsetHeight / parseFloat(getComputedStyle(line).lineHeight))"
    )
    assert max(heights) < 1.5, "A line of code wraps."


def test_the_index_has_a_picture_of_its_own_for_each_lesson(site, new_page):
    page = new_page(**PHONE)
    page.goto((site / "index.html").as_uri())
    pictures = page.locator(".thumbnail img").evaluate_all("(all) => all.map((img) => img.naturalWidth && img.src)")
    assert all(pictures) and len(set(pictures)) == len(NAMES)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_measure_finds_what_is_too_small(open_saved):
    page = open_saved(tv.alphabeta([[3, 12], [2, 4]]).show(style=tv.Style(size=0.7)), **PROJECTOR)
    found = faults(page, writing=16, spoken=20, target=40)
    assert {fault.split()[0] for fault in found} == {"writing", "spoken", "target"}
