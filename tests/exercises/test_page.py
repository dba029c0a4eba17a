"""The page, answered in a browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.exercises.trees import DEEP, TEXTBOOK

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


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
    expect(page.locator(".counts")).to_have_text("5 of 5 right")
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
    expect(page.locator(".counts")).to_have_text("7 of 7 right")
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
    expect(page.locator(".counts").first).to_have_text("1 of 7 right")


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
    assert min(sheet["height"], replay["height"]) > 120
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


def test_names_stay_text(open_saved):
    name = "</script><b>x"
    page = open_saved(tv.practice({name: [1, 2], "other": [0, 3]}))
    press(page, name)
    press(page, "Check")
    expect(page.locator(".move-mark")).to_have_text("✓")
    expect(page.locator("b:not(.number-line *)")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(scheme, open_saved, needs):
    needs(AXE.exists(), "axe-core")
    page = open_saved(tv.practice(tv.practice(DEEP, mode="predict"), DEEP, windows=True), color_scheme=scheme)
    page.evaluate(AXE.read_text())
    for name in ("Hint", "Cutoff", "Next exercise", "Check", "Replay", "Next step", "Overview: 2 / 2"):
        press(page, name)
        violations = page.evaluate("axe.run().then((result) => result.violations)")
        assert [v["id"] for v in violations if v["impact"] in ("serious", "critical")] == [], name
