"""A student never loses an answer, or is told so."""

import json
from html import escape

import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.exercises.test_homework_page import begin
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
    predict(page, ["11"])
    page.get_by_label("Your answer").fill("8")
    press(page, "Answer")
    page.reload()
    expect(page.locator(".counts")).to_have_text("Question 2 of 5 · 1 of 2 right · 1 hint")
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
    expect(page.locator("td:nth-child(2)")).to_contain_text(["3 of 7 right", "Started", "Started", "Not started"])
    expect(page.locator(".total")).to_have_text("Total: 3 of 7 right, in 1 of 4 exercises.")
    press(page, "1. Alpha-beta")
    expect(page.locator("[data-mark=right]")).to_have_count(3)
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
    expect(page.locator(".counts")).to_contain_text("1 of 7 right")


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
    expect(frame.locator(".counts")).to_contain_text("1 of 5 right")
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


def write_page(file, is_framed, head=""):
    """An exercise that is the same in every file: as a saved page, or as a notebook's output."""
    if is_framed:
        file.write_text(head + tv.practice(TEXTBOOK)._repr_html_(), "utf-8")
    else:
        tv.practice(TEXTBOOK).save(file)
    return file.as_uri()


def visit(page, address):
    """Open a page, and return its exercise once that has heard what is kept."""
    page.goto("about:blank")
    page.goto(address)
    if not page.locator("iframe").count():
        return page
    frame = page.locator("iframe").element_handle().content_frame()
    frame.wait_for_selector(".practice")
    frame.evaluate("""() => new Promise((done) => {
      addEventListener("message", done);
      parent.postMessage({ ttt: "answers", own: [], keep: {} }, "*");
    })""")
    return frame


def answer(page, exercise, text):
    box(exercise, "B").fill(text)
    page.wait_for_function("(text) => Object.values(localStorage).some((each) => each.includes(text))", arg=text)


@pytest.mark.parametrize("is_framed", [False, True])
def test_separate_pages_keep_their_own_answers_under_any_query_and_fragment(is_framed, tmp_path, new_page):
    week3, week4 = (write_page(tmp_path / f"week{n}.html", is_framed) for n in (3, 4))
    page = new_page()
    answer(page, visit(page, week3), "333")
    expect(box(exercise := visit(page, week4), "B")).to_have_value("")
    answer(page, exercise, "444")
    expect(box(visit(page, f"{week3}?from=mail#/2"), "B")).to_have_value("333")


@pytest.mark.parametrize("is_framed", [False, True])
def test_an_entry_that_was_kept_for_any_page_opens_and_is_cleared(is_framed, tmp_path, new_page):
    address, page = write_page(tmp_path / "week.html", is_framed), new_page()
    page.goto(address)
    old = "ttt-viz answers e830a238f3d5c631 1"  # As 0.2 named it.
    page.evaluate("([key, text]) => (localStorage[key] = text)", [old, json.dumps({"answers": {"value 1": "7"}})])
    expect(box(exercise := visit(page, address), "B")).to_have_value("7")
    press(exercise, "Clear")
    page.wait_for_function("(key) => !(key in localStorage)", arg=old)
    expect(box(exercise := visit(page, address), "B")).to_have_value("")
    press(exercise, "Undo")
    expect(box(exercise, "B")).to_have_value("7")


def test_jupyter_keeps_answers_whatever_its_address(tmp_path, new_page):
    lab = '<script id="jupyter-config-data" type="application/json">{}</script>'
    first, second = (write_page(tmp_path / f"tab{n}.html", True, lab) for n in (1, 2))
    page = new_page()
    answer(page, visit(page, first), "333")
    expect(box(visit(page, second), "B")).to_have_value("333")


def test_an_output_of_an_earlier_release_does_not_take_over_the_keeping(tmp_path, new_page):
    earlier = "<script>addEventListener('message', ({ data }) => data.names && (window.heard = true))</script>"
    page = new_page()
    answer(page, visit(page, write_page(tmp_path / "outputs.html", True, earlier)), "333")
    assert not page.evaluate("window.heard")


def test_homework_keeps_its_answers_under_another_name_and_title(tmp_path, new_page):
    page = new_page()
    for name, title, kept in [("hw.html", "Homewrok", ""), ("hw (1).html", "Homework", "333")]:
        tv.practice(TEXTBOOK).save(tmp_path / name, hand_in=True, title=title)
        page.goto((tmp_path / name).as_uri())
        begin(page, "ada")
        expect(box(page, "B")).to_have_value(kept)
        answer(page, page, "333")
