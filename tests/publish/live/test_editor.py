"""Drawing and typing a tree in the playground's Search tab. Native Python is the oracle."""

import re

import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.publish.live.test_playground import PHONE, address  # noqa: F401
from tests.widgets.driving import patience, press  # noqa: F401

RAGGED = [[3, [12, 8, -5]], [[2, 4], 6, [1, 9]], [14, 7]]
LEAVES = [node.value for _, node in tv.Tree(RAGGED).walk() if not node.children]
KEYS = {"↑": "ArrowUp", "↓": "ArrowDown", "←": "ArrowLeft", "→": "ArrowRight", "⇥": "Tab", "⏎": "Enter"}


@pytest.fixture
def open_search(address, new_page):  # noqa: F811
    def open_(**options):
        page = new_page(**options)
        page.goto(address)
        search = page.frame_locator('iframe[title="Search"]')
        expect(search.locator(".caption")).to_be_visible()
        return page, search, search.locator("textarea")

    return open_


def keys(page, typed):
    for key in typed:
        page.keyboard.press(KEYS.get(key, key))


def expect_search_of(search, tree, **options):
    """The page has Python's own counts, and its own words for the last step."""
    trace = tv.alphabeta(tree, **options)
    expect(search.get_by_label("Code", exact=True)).to_have_value(tv.explore(tree, **options).code)
    expect(search.locator(".counts")).to_contain_text(f"{trace.stats.nodes} visited · {trace.stats.leaves} leaves")
    expect(search.locator(".caption")).to_contain_text(f"The root is worth {trace.value:g}")


def test_a_ragged_tree_is_drawn_by_touch(open_search):
    page, search, text = open_search(**PHONE)
    nodes, add = search.locator(".bare [data-vertex]"), search.get_by_role("button", name="Add a child")
    search.get_by_label("New").select_option("3 × 2: 6 leaves")
    count = 10
    for vertex, children in ((3, 3), (7, 1), (8, 2), (12, 2)):  # The vertices are numbered depth first.
        expect(nodes).to_have_count(count)
        nodes.nth(vertex).tap()
        for _ in range(children):
            add.tap()
        count += children
    expect(nodes).to_have_count(count)
    nodes.nth(2).tap()
    for leaf in LEAVES:
        expect(search.get_by_label("Leaf value")).to_be_focused()  # Or else a phone would put its keyboard away.
        if leaf < 0:
            search.get_by_role("button", name="Change the sign").tap()
        page.keyboard.insert_text(str(abs(leaf)))
        search.get_by_role("button", name="Next leaf").tap()
    expect(text).to_have_value(str(RAGGED))
    expect_search_of(search, RAGGED)
    expect(search.locator(".replay .tree-view [data-vertex]")).to_have_count(count)
    for part in (search.locator(".replay .tree"), search.get_by_role("button", name="Next step")):
        expect(part).to_be_in_viewport(ratio=1)

    search.locator('.replay [data-vertex="2"]').tap()
    search.get_by_role("button", name="Change the sign").tap()
    page.keyboard.insert_text("2")
    expect(text).to_have_value(str(RAGGED).replace("3", "-2"))


def test_it_is_drawn_by_keyboard_alone_faster_than_python_answers_and_then_changed(open_search):
    page, search, text = open_search()

    for _ in range(20):
        keys(page, "⇥")
        if search.get_by_label("New").evaluate("(menu) => menu.matches(':focus')"):
            break
    keys(page, "↓↓↑⏎")
    expect(search.get_by_label("Leaf value")).to_be_focused()
    keys(page, "aaa↓aa→aaa→aa←←↓→aaa→aa→→aa↑↑")
    keys(page, "".join(f"⏎{leaf}" for leaf in LEAVES) + "⏎")
    expect(text).to_have_value(str(RAGGED))
    expect_search_of(search, RAGGED)

    # The first MIN node becomes a chance node called Q, with probabilities, and moves to the right.
    keys(page, "⏎↑⇥⇥⇥⇥⇥⇥c⇥Q⏎↓")
    expect(search.get_by_label("Probability")).to_have_value("0.5")
    keys(page, "⇥⇥⇥⇥⇥⇥⇥⇥1/4⏎↑⇥⇥⇥⇥⏎")
    chance = ["chance", "Q", (0.25, 3), (0.75, ["max", 12, 8, -5])]
    expect_search_of(search, ["max", RAGGED[1], chance, RAGGED[2]])
    # Its first leaf goes below the root, and then the node is removed.
    keys(page, "↓⇥⇥⇥⇥⇥⏎↑↑⏎←←")
    page.keyboard.press("Delete")
    expect(text).to_have_value(str([RAGGED[1], RAGGED[2], 3]))
    for _ in range(6):
        page.keyboard.press("Control+z")
    expect(text).to_have_value(str(RAGGED))


def test_typing_is_helped_and_nothing_typed_is_lost(open_search):
    page, search, text = open_search()
    message = search.locator(".message")
    search.get_by_label("Examples").select_option("A tie")
    expect(text).to_have_value(str(tv.examples.tie.to_list()))
    one_line = text.bounding_box()["height"]
    text.fill("MAX")
    keys(page, "⏎⇥MIN⏎⇥3⏎5⏎")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("4")
    outline = "MAX\n  MIN\n    3\n    5\n  4"
    expect_search_of(search, outline)
    assert text.bounding_box()["height"] > 3 * one_line and text.get_attribute("autocorrect") == "off"
    press(search, "How to write it")
    expect(search.locator(".forms pre").first).to_be_visible()
    expect(text).to_have_value(outline)

    # Tab, Tab and Enter type, and press no button. After Esc, Tab leaves.
    text.focus()
    keys(page, "⇥⇥⏎[")
    slip = f"{outline}    \n  ["
    expect(message).to_be_visible()
    expect(text).to_have_value(slip)
    quiet = message.evaluate("(words) => getComputedStyle(words).color")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(message).not_to_have_css("color", quiet)
    words = message.bounding_box()
    for other in (text, search.locator(".theatre"), search.locator(".options"), search.locator(".actions")):
        box = other.bounding_box()
        apart_across = words["x"] + words["width"] <= box["x"] or box["x"] + box["width"] <= words["x"]
        assert apart_across or words["y"] + words["height"] <= box["y"] or box["y"] + box["height"] <= words["y"]

    # A menu is changed while the text has a slip.
    search.get_by_label("Order").select_option("right to left")
    expect_search_of(search, outline, order="reversed")
    expect(text).to_have_value(slip)

    # An example is chosen, Reset is pressed, and the page is loaded again.
    search.get_by_label("Examples").select_option("Averages")
    press(search, "Reset")
    expect(text).to_have_value(".../.../...")
    page.reload()
    expect(search.get_by_role("button", name="Undo")).not_to_have_attribute("aria-disabled", "true")
    press(search, "Undo")
    press(search, "Undo")
    expect(text).to_have_value(slip)

    # The editor comes along into full screen.
    press(search, "Full screen")
    search.locator('.replay [data-vertex="1"]').click()
    page.keyboard.type("9")
    # The spaces that Tab typed are kept if Python read the text before the slip came.
    edited = re.compile(rf"^{outline.replace('4', '9')}\s*$")
    expect(search.locator(".explore:fullscreen textarea")).to_have_value(edited)
