"""The page, answered in a browser."""

import json

import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.exercises.trees import DEEP, TEXTBOOK


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def box(page, name):
    return page.get_by_label(f"The value of {name}")


def test_an_exam_by_keyboard_alone(open_saved):
    page = open_saved(tv.practice([[10, 8], [4, 50]]))
    page.get_by_label("from A to B").focus()
    for keys in ["Tab", "Tab", "Tab", "8", "Tab", "Tab", "Tab", "Space", "Tab", "<", "=", "4", "Enter", "8"]:
        page.keyboard.press(keys)
    while page.evaluate("document.activeElement.textContent") != "B":
        page.keyboard.press("Tab")
    for keys in ("Space", "Tab", "Tab", "Enter"):
        page.keyboard.press(keys)
    expect(page.locator(".counts")).to_have_text("5 of 5 right · 100%")
    expect(box(page, "C")).to_have_value("≤4")


def test_an_exam_by_touch_on_a_phone(open_saved):
    page = open_saved(tv.practice(TEXTBOOK), viewport={"width": 390, "height": 700}, has_touch=True, is_mobile=True)
    for name, value in zip("ABDC", "3322", strict=True):
        box(page, name).tap()
        page.keyboard.type(value)
    page.get_by_label("At most").tap()
    for leaf in (4, 6):
        page.get_by_label(f"from C to the leaf {leaf}").tap()
    for name in ("B", "Check"):
        page.get_by_role("button", name=name, exact=True).tap()
    expect(page.locator(".counts")).to_have_text("7 of 7 right · 100%")
    expect(box(page, "C")).to_have_value("≤2")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_enter_on_an_edge_goes_to_the_next_box_and_marks_nothing(open_saved):
    page = open_saved(tv.practice(TEXTBOOK))
    page.get_by_label("from C to the leaf 4").press("Enter")
    expect(box(page, "C")).to_be_focused()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)


def test_the_keys_for_signs(open_saved):
    pairs = tv.practice([[(5, -2), (1, 3)], [(2, 4), (0, 9)]], algorithm="maxn")
    page = open_saved(tv.practice(tv.practice(TEXTBOOK, windows=True), "[[3, 12], [?x, 4]]", pairs))
    keys = {"−": "Minus", "≤": "At most", "≥": "At least", "∞": "Infinity"}

    def written(field, taps):
        field.fill("")
        for tap in taps:
            press(page, keys[tap]) if tap in keys else page.keyboard.type(tap)
        return field.input_value()

    numbers = {"3−": "−3", "−3": "−3", "3−−": "3", "-3−": "3", "3≤−": "≤−3", "3−≤≥": "≥−3", "∞−": "−∞", "−∞": "−∞"}
    for taps, text in (
        numbers | {"2.5−0": "−2.50", "(5, 2−)": "(5, −2)", "5, −2": "5, −2", "3 −": "−3 ", "Inf−": "−Inf", "<3≤": "≤3"}
    ).items():
        assert written(box(page, "B"), taps) == text, taps
    press(page, "Next exercise")
    assert written(page.get_by_label("chooses B"), "2−≤x≤−1") == "−2≤x≤−1"
    press(page, "Next exercise")
    for taps, text in {"5 −2": "5 −2", "5 2−": "5 −2", "5− 2": "−5 2"}.items():
        assert written(box(page, "B"), taps) == text, taps


def test_a_mark_covers_what_is_below_and_can_be_taken_back(open_saved):
    page = open_saved(tv.practice(DEEP))
    box(page, "G").fill("20")
    page.get_by_label("from A to C").click()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(7)
    expect(box(page, "G")).to_be_hidden()
    page.get_by_label("from A to C").click()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)
    expect(box(page, "G")).to_have_value("20")


def test_the_replay_opens_at_the_deciding_step_and_answers_are_kept(open_saved):
    page = open_saved(tv.practice(TEXTBOOK, DEEP))
    slider, step = page.get_by_role("slider", name="Step"), tv.grade(TEXTBOOK, pruned=[]).step
    box(page, "B").fill("3")
    press(page, "Check")
    press(page, "Replay")
    expect(slider).to_have_value(str(step))
    expect(page.locator(".caption")).to_contain_text("Cutoff.")
    page.keyboard.press("ArrowRight")
    expect(slider).to_have_value(str(step + 1))
    box(page, "B").press("ArrowRight")
    expect(slider).to_have_value(str(step + 1))
    slider.press("Escape")
    expect(slider).to_be_hidden()
    page.keyboard.press("Enter")
    expect(slider).to_have_value(str(step))
    press(page, "Next exercise")
    expect(slider).to_be_hidden()
    expect(box(page, "B")).to_have_value("")
    press(page, "Previous exercise")
    expect(box(page, "B")).to_have_value("3")
    expect(page.locator(".counts").first).to_contain_text("1 of 7 right")


@pytest.mark.parametrize(("width", "height"), [(860, 500), (390, 740), (740, 360)])
def test_the_marks_stay_in_sight_and_can_be_corrected_beside_the_replay(width, height, open_saved):
    page = open_saved(tv.practice([[10, 8], [4, 50]]), viewport={"width": width, "height": height}, has_touch=True)
    for name, value in zip("ABC", "884", strict=True):
        box(page, name).fill(value)
    press(page, "B")
    press(page, "Check")
    press(page, "Replay")
    expect(page.locator(".caption")).to_contain_text("Cutoff.")
    for part in (".sheet", ".message", ".row", ".replay .picture", ".caption", ".controls"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    sheet, replay = (page.locator(part).bounding_box() for part in (".sheet", ".replay .picture"))
    assert sheet["x"] + sheet["width"] <= replay["x"] or sheet["y"] + sheet["height"] <= replay["y"]
    assert min(sheet["height"], replay["height"]) > 100
    if page.get_by_text("Tap to zoom in.").is_visible():
        page.get_by_label("from C to the leaf 50").tap()
        page.wait_for_timeout(500)
    page.get_by_label("from C to the leaf 50").tap()
    press(page, "Check")
    expect(page.get_by_role("status")).to_contain_text("Correct.")
    expect(page.locator(".replay")).to_be_hidden()


def test_a_clicker_is_never_trapped_in_the_frame(new_page):
    page = new_page()
    page.set_content(tv.practice(TEXTBOOK)._repr_html_())
    page.evaluate("addEventListener('message', ({ data }) => typeof data === 'string' && (window.asked = data))")
    box(page.frame_locator("iframe"), "B").click()
    page.keyboard.press("PageDown")
    assert '"next"' in page.wait_for_function("window.asked").json_value()


def marks_shown(page):
    """The kind of each tick and cross, by its field's name."""
    read = "(all) => all.map((each) => [each.dataset.field, each.classList[each.classList.length - 1]])"
    return dict(page.locator(".verdict:visible").evaluate_all(read))


def test_a_slip_that_is_carried_on_looks_different_and_is_explained(open_saved):
    page = open_saved(tv.practice([[10, 8], [4, 50]]))
    for name, value in zip("ABC", ("10", "10", "4"), strict=True):
        box(page, name).fill(value)
    page.get_by_label("from C to the leaf 50").click()
    press(page, "B")
    press(page, "Check")
    kinds = {"value 1": "wrong", "edge 6": "right", "value 4": "right", "value 0": "carried", "move 0": "right"}
    assert marks_shown(page) == kinds
    percent = tv.grade([[10, 8], [4, 50]], values={"A": 10, "B": 10, "C": 4}, pruned=[(1, 1)], move=0).percent
    expect(page.locator(".counts")).to_have_text(f"4 of 5 right · {percent}%")
    expect(page.locator(".message")).to_contain_text("keep their marks")


def test_a_node_that_is_wrongly_covered_still_shows_its_cross(open_saved):
    page = open_saved(tv.practice(TEXTBOOK))
    page.get_by_label("from A to D").click()
    press(page, "Check")
    shown = marks_shown(page)
    assert shown["edge 9"] == shown["value 9"] == "wrong"
    expect(page.locator(".counts")).to_contain_text(f"0 of {len(shown)} right")


def test_leaves_are_ticked_apart_from_the_pruning(open_saved):
    page = open_saved(tv.practice([[10, 8], [4, 50]], ask=["value", "pruned", "leaves"]))
    expect(page.get_by_role("textbox")).to_have_count(1)
    box(page, "A").fill("8")
    for leaf in (10, 8, 4):
        page.get_by_label(f"Tick the leaf {leaf}").click()
    page.get_by_label("from C to the leaf 50").click()
    expect(page.locator(".node.read")).to_have_count(3)
    expect(page.locator(".node.pruned")).to_have_count(1)
    press(page, "Check")
    expect(page.locator(".counts")).to_have_text("3 of 3 right · 100%")


def test_what_cannot_be_read_is_asked_for_again_and_a_sign_key_writes_a_range(open_saved):
    page = open_saved(tv.practice("[[3, 12], [?x, 4]]", TEXTBOOK))
    field = page.get_by_label("chooses B")
    field.fill("small")
    press(page, "Check")
    expect(field).to_be_focused()
    expect(page.locator(".message")).to_contain_text("“small”")
    assert "3" not in page.locator(".message").inner_text()
    expect(page.locator(".verdict")).to_have_count(0)
    expect(page.locator(".counts")).to_have_text("")
    assert '\\"score\\":[' not in page.evaluate("JSON.stringify({ ...localStorage })")
    field.fill("")
    press(page, "At most")
    page.keyboard.type("3")
    press(page, "Check")
    expect(field).to_have_attribute("data-mark", "right")


def test_a_score_that_was_kept_under_other_rules_is_worked_out_again(open_saved):
    page = open_saved(tv.practice([[10, 8], [4, 50]], TEXTBOOK))
    box(page, "A").fill("8")
    name = next(name for name in page.evaluate("Object.keys(localStorage)") if name.endswith(" 1"))
    work = {"answers": {"value 0": "8", "value 1": "8", "value 4": "4", "move 0": "1"}, "score": [4, 5]}
    page.evaluate("([name, text]) => localStorage.setItem(name, text)", [name, json.dumps(work)])
    page.reload()
    expect(page.locator(".counts")).to_have_text("4 of 5 right · 33%")
    press(page, "Overview: 1 / 2")
    expect(page.locator("tr").first).to_contain_text("4 of 5 right · 33%")


def test_each_question_has_the_title_and_its_own_words_and_style(tmp_path, new_page):
    text, style = "Is <b>B</b> any good? " * 20, tv.Style(colours={"max": "#008855"}, font="serif")
    tv.practice(tv.practice(TEXTBOOK, text=text, style=style), DEEP).save(tmp_path / "p.html", title="Week 3")
    page = new_page()
    page.goto((tmp_path / "p.html").as_uri())
    press(page, "Check")
    expect(page.locator(".wording")).to_have_text(text)
    for colour in ("rgb(0, 136, 85)", None):
        expect(page.locator(".title")).to_contain_text("Week 3 · Alpha-beta")
        stroke = page.locator(".node.max .outline").first.evaluate("(node) => getComputedStyle(node).stroke")
        assert (stroke == "rgb(0, 136, 85)") == bool(colour)
        page.get_by_label("Next exercise").click(force=True)
    expect(page.locator(".wording")).to_be_hidden()
    press(page, "Overview: 2 / 2")
    expect(page.locator(".title")).to_have_text("Week 3")


def test_names_stay_text(open_saved):
    name = "</script><b>x"
    page = open_saved(tv.practice({name: [1, 2], "other": [0, 3]}))
    press(page, name)
    press(page, "Check")
    expect(page.get_by_role("group", name="Best move")).to_have_attribute("data-mark", "right")
    expect(page.locator("b:not(.number-line *)")).to_have_count(0)


@pytest.mark.parametrize("ask", [["values", "pruned"], ["values", "pruned", "leaves"]])
def test_the_share_that_is_stated_for_the_pruning_is_what_a_sheet_without_it_loses(ask, open_saved):
    page = open_saved(tv.practice(TEXTBOOK, ask=ask))
    for name, value in zip("ABCD", "3322", strict=True):
        box(page, name).fill(value)
    press(page, "Check")
    expect(page.locator(".counts")).to_contain_text("33%")
    expect(page.locator(".message")).to_contain_text("67%")
