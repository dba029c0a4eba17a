"""A student never loses an answer, or is told so."""

from html import escape

import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.exercises.test_page import box, press
from tests.exercises.test_predict import predict
from tests.exercises.trees import DEEP, TEXTBOOK
from tests.publish import notebooks
from ttt_viz.cli import main

SMALL = [[10, 8], [4, 50]]
COUNTS = ["4/10", ["5/7", "1/3", "1/3"], "1/3"]


def test_answers_scores_and_the_place_survive_a_reload_and_back(open_saved):
    series = tv.practice(TEXTBOOK, tv.practice(SMALL, mode="predict"), tv.practice(COUNTS, algorithm="mcts"), TEXTBOOK)
    page = open_saved(series, reduced_motion="reduce")
    box(page, "B").fill("3")
    page.get_by_label("from C to the leaf 4").click()
    for name in ("B", "Check", "Next exercise", "Hint"):
        press(page, name)
    predict(page, ["No cutoff", "11"])
    page.get_by_label("Your answer").fill("8")
    press(page, "Answer")
    page.reload()
    expect(page.locator(".counts")).to_have_text("Question 3 of 7 · 2 of 3 right · 1 hint")
    press(page, "Continue")
    press(page, "Next exercise")
    press(page, "C")
    page.get_by_label("The counts of C").fill("2/4")
    press(page, "C")
    page.goto("about:blank")
    page.go_back()
    press(page, "C")
    expect(page.get_by_label("The counts of C")).to_have_value("2/4")
    page.get_by_title("Overview").click()
    expect(page.locator("td:nth-child(2)")).to_have_text(["3 of 7 right", "Started", "Started", "Not started"])
    expect(page.locator(".total")).to_have_text("Total: 3 of 7 right, in 1 of 4 exercises.")
    press(page, "1. Alpha-beta")
    expect(page.locator("[data-mark=right]")).to_have_count(2)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_clear_can_be_undone_even_after_a_reload_and_stands_apart_from_the_keys(open_saved):
    page = open_saved(tv.practice(TEXTBOOK))
    box(page, "B").fill("3")
    press(page, "Check")
    clear, key = (page.get_by_role("button", name=name).bounding_box() for name in ("Clear", "Minus"))
    assert abs(clear["y"] - key["y"]) > 300
    press(page, "Clear")
    expect(box(page, "B")).to_have_value("")
    for stray in ("1", ""):
        box(page, "C").fill(stray)
    page.reload()
    press(page, "Undo")
    expect(box(page, "B")).to_have_value("3")
    expect(page.locator(".counts")).to_have_text("1 of 7 right")


def test_a_second_window_and_a_corrected_series_lose_nothing(tmp_path, new_page):
    tv.practice(TEXTBOOK, SMALL).save(file := tmp_path / "week.html")
    first = new_page()
    second = first.context.new_page()
    for page in (first, second):
        page.goto(file.as_uri())
    box(first, "B").fill("3")
    expect(box(second, "B")).to_have_value("3")
    box(second, "C").fill("2")
    tv.practice(DEEP, TEXTBOOK).save(file)
    first.reload()
    expect(box(first, "B")).to_have_value("")
    press(first, "Next exercise")
    expect(box(first, "B")).to_have_value("3")
    expect(box(first, "C")).to_have_value("2")


@pytest.mark.parametrize("host", ["site/talk.html", "site/talk.slides.html", "output.html"])
def test_the_page_around_a_frame_keeps_its_answers(host, tmp_path, new_page):
    series = tv.practice(TEXTBOOK, SMALL)
    (tmp_path / "output.html").write_text(series._repr_html_(), "utf-8")
    assert main(["site", str(tmp_path / "site"), str(notebooks.save(tmp_path, [notebooks.code("week", series)]))]) == 0
    page = new_page()
    page.goto((tmp_path / host).as_uri())
    frame = page.frame_locator("iframe")
    press(frame, "Next exercise")
    box(frame, "B").fill("8")
    press(frame, "Check")
    page.wait_for_function("() => Object.values(localStorage).some((text) => text.includes('[1,5]'))")
    page.reload()
    expect(box(frame, "B")).to_have_value("8")
    expect(frame.locator(".counts")).to_have_text("1 of 5 right")
    expect(frame.get_by_role("alert")).to_be_hidden()


def test_where_nothing_can_be_kept_the_page_says_so(tmp_path, new_page):
    tv.practice(TEXTBOOK).save(file := tmp_path / "page.html")
    page = new_page()
    page.set_content(f'<iframe sandbox="allow-scripts" srcdoc="{escape(file.read_text("utf-8"))}"></iframe>')
    expect(page.frame_locator("iframe").get_by_role("alert")).to_contain_text("cannot be kept")
    page.goto(file.as_uri())
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    box(page, "B").fill("3")
    expect(page.get_by_role("alert")).to_contain_text("cannot be kept")


def test_what_is_unreadable_in_the_storage_is_passed_over(open_saved):
    page = open_saved(tv.practice(TEXTBOOK, SMALL))
    box(page, "B").fill("3")
    press(page, "Next exercise")
    page.evaluate("() => Object.keys(localStorage).forEach((key) => localStorage.setItem(key, '{'))")
    page.reload()
    expect(box(page, "D")).to_have_value("")
