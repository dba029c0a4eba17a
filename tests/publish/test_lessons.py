"""The site of the lessons: whole, with decks that fit and can be read from the back row, and pages for a phone."""

import io
from base64 import b64decode
from contextlib import redirect_stderr
from random import Random
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup

import ttt_viz as tv
from tests.publish.checks import PHONE, PROJECTOR, check_deck, go_to, open_deck, sample_or_all, settle
from tests.publish.notebooks import text_shown
from tests.view.player.legibility import are_stacked, faults
from ttt_viz.cli import main
from ttt_viz.publish.lessons import LEFT_OUT, lessons, with_players

NAMES = [lesson.stem for lesson in lessons()]
MUST_STEP = ("02-minimax", "04-alpha-beta")  # The players of some other lessons all open at their ends.
ONLY_EXERCISES = "11-practice"
FRAMES = ".ttt-viz > iframe"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "new/site"
    with redirect_stderr(io.StringIO()) as warnings:
        assert main(["site", str(folder)]) == 0
    assert warnings.getvalue() == ""
    return folder


def test_the_site_has_every_lesson_and_no_broken_link(site):
    files = {name + suffix for name in NAMES for suffix in (".html", ".slides.html", ".ipynb")}
    assert {file.name for file in site.glob("[!.]*")} == files | {"index.html"}
    for name in ("index", *NAMES):
        page = BeautifulSoup((site / f"{name}.html").read_text("utf-8"), "html.parser")
        targets = {unquote(link["href"]).partition("#")[0] for link in page.select("a[href]:not([href*=':'])")}
        assert targets == files if name == "index" else targets <= {*files, "index.html", ""}, name


@pytest.mark.parametrize("lesson", lessons(), ids=NAMES)
def test_a_download_is_whole_and_has_its_players_back_over_their_pictures(lesson, site):
    assert (site / lesson.name).read_bytes() == with_players(lesson)
    stored, restored = (
        [output for cell in nbformat.read(file, as_version=4).cells for output in cell.get("outputs", [])]
        for file in (lesson, site / lesson.name)
    )
    for before, after in zip(stored, restored, strict=True):
        assert ("<iframe" in after.get("data", {}).get("text/html", "")) == (LEFT_OUT in before.get("metadata", {}))
        assert text_shown(after) == text_shown(before)


def is_player(frame):
    """Wait until a frame has been drawn, and tell a player from an exercise."""
    frame.wait_for_selector(".ttt")
    frame.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return frame.locator("body > * > .ttt > .player").count() > 0


def steps_on_page_down(page, frame):
    """False for a search that opens at its end."""
    slider = frame.locator("input[aria-label=Step]")
    before = int(slider.input_value())
    if before == int(slider.get_attribute("max")):
        return False
    page.keyboard.press("PageDown")
    settle(page)
    assert int(slider.input_value()) > before
    return True


@sample_or_all
@pytest.mark.parametrize("name", NAMES)
def test_a_deck_fits_and_its_players_step_and_are_legible(name, thorough, site, new_page):
    """The sample has every slide, and one player of each lesson."""
    page = open_deck(new_page, site / f"{name}.slides.html", **PROJECTOR)
    frames = list(enumerate(page.query_selector_all(f".content {FRAMES}")))
    Random(name).shuffle(frames)
    players, has_stepped = 0, False
    for index, element in frames:
        go_to(page, FRAMES, index)
        frame = element.content_frame()
        if is_player(frame):
            players += 1
            is_first_on_its_slide = element.evaluate("(it) => it.closest('section').querySelector('iframe') === it")
            if is_first_on_its_slide and not has_stepped:
                has_stepped = steps_on_page_down(page, frame)
            assert element.bounding_box()["width"] == pytest.approx(frame.evaluate("innerWidth"), abs=1), "Scaled."
            assert not faults(frame, 12 if thorough else 2, writing=16, spoken=20), f"player {index}"
        is_enough = has_stepped if name in MUST_STEP else players or name == ONLY_EXERCISES
        if is_enough and not thorough:
            break
    assert players or name == ONLY_EXERCISES
    assert has_stepped or name not in MUST_STEP
    check_deck(page, smallest=16, start_players=thorough)


def on_a_phone(name):
    is_in_sample = name in ("04-alpha-beta", "15-monte-carlo")  # They have a comparison, and the other kind of player.
    return pytest.param(name, 2) if is_in_sample else pytest.param(name, 12, marks=pytest.mark.slow)


@pytest.mark.parametrize(("name", "steps"), [on_a_phone(name) for name in NAMES])
def test_a_page_suits_a_phone(name, steps, site, new_page):
    page, players = new_page(**PHONE), 0
    page.goto((site / f"{name}.html").as_uri())
    page.evaluate("for (const answer of document.querySelectorAll('details')) answer.open = true")
    for index, element in enumerate(page.query_selector_all(f".content {FRAMES}")):
        element.scroll_into_view_if_needed()
        frame = element.content_frame()
        if is_player(frame):
            players += 1
            assert not faults(frame, steps, writing=12, target=40), f"player {index}"
            assert frame.locator(".panel").count() == 1 or are_stacked(frame)
    assert players or name == ONLY_EXERCISES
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


def test_the_index_opens_on_the_map_of_tic_tac_toe(site, new_page):
    page = new_page(**PROJECTOR)
    page.goto((site / "index.html").as_uri())
    cover = page.locator(".cover img")
    drawing = b64decode(cover.get_attribute("src").partition(",")[2]).decode()
    assert all(figure in drawing for figure in ("18,297", "549,946", "48,692"))
    assert cover.evaluate("(img) => img.naturalWidth > 0 && img.getBoundingClientRect().bottom <= innerHeight")


def test_the_measure_finds_what_is_too_small(open_saved):
    page = open_saved(tv.alphabeta([[3, 12], [2, 4]]).show(style=tv.Style(size=0.7)), **PROJECTOR)
    found = faults(page, 2, writing=16, spoken=20, target=40)
    assert {fault.split()[0] for fault in found} == {"writing", "spoken", "target"}
