"""Predict mode under a clicker."""

import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.exercises.test_page import box, press
from tests.exercises.test_predict import ANSWERS, SMALL, predict
from tests.exercises.trees import TEXTBOOK
from tests.publish.checks import PROJECTOR, open_deck
from tests.publish.notebooks import build, code, text
from tests.publish.test_clicker import press as click
from tests.publish.test_clicker import title
from ttt_viz.publish.pages import reveal_file

PREDICT = tv.practice(SMALL, mode="predict")
LAST = 2 * len(ANSWERS) - 1


def shows(page, place):
    """Expect a question, or at an odd place its answer, with no verdict."""
    expect(page.locator(".counts")).to_contain_text(f"Question {place // 2 + 1} of {len(ANSWERS)}", timeout=20_000)
    expect(page.get_by_role("status")).to_contain_text(f"is “{ANSWERS[place // 2]}”" if place % 2 else "?")
    expect(page.locator(".message :is(.right, .wrong)")).to_have_count(0)


def stored(page):
    return page.evaluate("({ ...localStorage })")


def on_slide(deck):
    return deck.frame_locator("section.present > .content iframe")


@pytest.fixture
def deck_of(new_page, tmp_path):
    """A deck that is on the middle one of three slides, which holds an exercise."""

    def make(exercise):
        cells = [text("## Before"), text("## Middle"), code("", exercise), text("## After")]
        page = open_deck(new_page, build(tmp_path, cells), **PROJECTOR)
        click(page, "PageDown")
        page.wait_for_url("**#/1")
        return page

    return make


@pytest.mark.parametrize(("key", "focus"), [("PageDown", False), ("PageDown", True), ("ArrowRight", True), (" ", True)])
def test_one_press_asks_and_the_next_reveals(key, focus, deck_of):
    page = deck_of(PREDICT)
    frame = on_slide(page)
    if focus:
        frame.get_by_label("Your answer").click()
    for place in range(LAST + 1):
        shows(frame, place)
        assert frame.get_by_role("status").evaluate(
            "(p) => parseFloat(getComputedStyle(p).fontSize) >= 22 && p.scrollHeight <= p.clientHeight + 2"
        )
        click(page, key)
    assert title(page) == "After"
    for place in (LAST, LAST - 1, LAST - 2):
        click(page, "PageUp")
        shows(frame, place)
    assert not stored(page)


def test_a_typed_answer_counts_and_a_revealed_one_does_not(deck_of):
    page = deck_of(PREDICT)
    frame = on_slide(page)
    click(page, "PageDown", "PageDown")
    frame.get_by_label("Your answer").click()
    for key in ("6", " ", "ArrowLeft", "ArrowLeft", "1", "ArrowRight", "/", "2", "Enter"):
        page.keyboard.press(key)
    expect(frame.get_by_role("status")).to_contain_text("Right.")
    click(page, "PageDown", "PageDown")
    shows(frame, 5)
    expect(frame.locator(".counts")).to_contain_text("1 of 1 right")


def test_a_lecture_neither_shows_nor_changes_the_answers_that_are_kept(deck_of):
    page = deck_of(tv.practice(PREDICT, tv.practice(TEXTBOOK, mode="predict")))
    on_slide(page).get_by_label("Your answer").fill("10")
    for name in ("Answer", "Continue", "Next exercise"):
        press(on_slide(page), name)
    page.wait_for_function("() => localStorage.length === 2")
    kept, again = stored(page), page.context.new_page()
    again.goto(page.url)
    frame = on_slide(again)
    expect(frame.get_by_role("button", name="My own answers")).to_be_visible()
    shows(frame, 0)
    frame.get_by_label("Your answer").fill("99")
    press(frame, "Answer")
    click(again, "PageDown", "PageDown")
    shows(frame, 3)
    assert stored(again) == kept
    press(frame, "My own answers")
    expect(frame.locator(".counts")).to_have_text("Question 2 of 5 · 1 of 1 right")


def test_the_clicker_goes_through_a_series_and_past_its_exams(deck_of):
    page = deck_of(tv.practice(PREDICT, TEXTBOOK, PREDICT))
    frame = on_slide(page)
    click(page, *["PageDown"] * (LAST + 1))
    expect(frame.get_by_title("Overview")).to_have_text("3 / 3")
    shows(frame, 0)
    press(frame, "Previous exercise")
    box(frame, "B").click()
    click(page, "PageDown")
    assert title(page) == "After"


def test_the_speakers_window_follows_and_a_reload_keeps_the_place(deck_of):
    page = deck_of(PREDICT)
    click(page, "PageDown")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    frames = on_slide(page), on_slide(speaker.frame_locator("#current-slide iframe"))
    shows(frames[1], 1)
    for place, window in [(2, speaker), (3, page)]:
        window.keyboard.press("PageDown")
        for frame in frames:
            shows(frame, place)
    page.reload()
    shows(frames[0], 3)


def test_a_saved_page_starts_from_the_first_question_whatever_is_kept(open_saved):
    page = open_saved(PREDICT, reduced_motion="reduce")
    predict(page, ANSWERS)
    page.reload()
    expect(page.locator(".counts")).to_contain_text("5 of 5 right")
    kept = stored(page)
    for key, place in [("PageDown", 0), ("PageDown", 1), ("PageDown", 2), ("PageUp", 1)]:
        page.keyboard.press(key)
        shows(page, place)
    assert stored(page) == kept


def test_a_stock_deck_takes_over_after_the_last_answer(new_page, tmp_path):
    (tmp_path / "stock.html").write_text(
        f'<!doctype html><meta charset="utf-8"><style>{reveal_file("reveal.css")}</style><div class="reveal">'
        f'<div class="slides"><section>{PREDICT._repr_html_()}</section><section>After</section></div></div>'
        f"<script>{reveal_file('reveal.js')}</script><script>Reveal.initialize({{ transition: 'none' }})</script>",
        encoding="utf-8",
    )
    page = new_page()
    page.goto((tmp_path / "stock.html").as_uri())
    frame = page.frame_locator("iframe")
    frame.get_by_label("Your answer").click()
    for place in range(LAST + 1):
        shows(frame, place)
        page.keyboard.press("ArrowRight" if place % 3 == 2 else "PageDown")
    page.wait_for_function("() => Reveal.getIndices().h === 1")
    page.keyboard.press("PageUp")
    page.wait_for_function("() => Reveal.getIndices().h === 0")
    shows(frame, LAST)
