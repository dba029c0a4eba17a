"""The playground loses nothing that was typed: not to a link, another browser tab, another tree or a full storage."""

import json
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.publish.live.test_playground import address, tab  # noqa: F401
from tests.widgets.driving import expect_picture, patience, press  # noqa: F401

MINE, THEIRS = "[[1, 2], [7, 8]]", "[[3,12],[2,4]]"
# A browser tab that hears of no change, and does not notice that its user has come back.
ASLEEP = """if (window === top) for (const type of ["storage", "visibilitychange", "focus", "keydown"])
  addEventListener(type, (event) => event.stopImmediatePropagation(), { capture: true })"""
# For a test that runs no program, and so need not spend seconds on starting Python in each browser tab.
NO_PYTHON = "window.Worker = class extends EventTarget { postMessage() {} terminate() {} };"


@pytest.fixture
def open_page(address, new_page):  # noqa: F811
    """Open the playground in one more tab of the same browser. It finds what is `stored`, by its names."""
    pages = []

    def open_(script="", **stored):
        page = pages[0].context.new_page() if pages else new_page()
        pages.append(page)
        page.add_init_script(script)
        page.goto(address)
        # From a file, Chromium may give a script that runs before the page a storage that is connected to nothing.
        for name, fields in stored.items():
            key = f"ttt-viz playground {urlsplit(address).path} {name.replace('_', ' ')}"
            page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(fields)])
        if stored:
            page.reload()
        return page

    return open_


def bring_back(page):
    page.get_by_role("combobox", name="Earlier").select_option(index=1)


def test_what_the_last_release_stored_opens_and_neither_a_link_nor_another_tree_replaces_it(open_page):
    typed = "[[5, 6], [4, 9]]"
    controls = {"text": typed, "mode": "predict", "source": "x = 1", "call": "f()", "game": "tictactoe"}
    stored = {name: {"value": value} for name, value in controls.items()}
    page = open_page(tree={"tree": MINE}, game_tictactoe={"moves": "0:person", "prune": "True"}, **stored)
    plain, box = page.url, page.locator("#text")
    search = tab(page, "Search")
    expect(search.locator(".still img")).to_have_count(0)
    expect(search.locator("textarea")).to_have_value(MINE)
    expect_picture(tab(page, "Play"), "X........")
    tab(page, "Your code")
    expect(page.get_by_label("Your program")).to_have_value("x = 1")

    page.goto(f"{plain}#practise=exam&tree={THEIRS}")
    page.get_by_label("Ties").select_option("False")
    page.goto(f"{plain}#tree={THEIRS}")
    expect(search.locator("textarea")).to_have_value(THEIRS)
    search.get_by_label("Algorithm").select_option("Minimax")
    expect(page.get_by_role("button", name="As it was sent")).to_be_visible()
    page.reload()
    expect(search.get_by_label("Code", exact=True)).to_have_value("tv.minimax([[3, 12], [2, 4]])")
    press(page, "As it was sent")
    expect(search.get_by_label("Code", exact=True)).to_have_value("tv.alphabeta([[3, 12], [2, 4]])")
    press(page, "Back to mine")
    expect(search.locator("textarea")).to_have_value(MINE)
    assert page.url == plain
    tab(page, "Practise")
    expect(box).to_have_value(typed)
    expect(page.get_by_label("Task")).to_have_value("predict")
    expect(page.get_by_label("Ties")).to_have_value("True")

    for _ in range(2):
        before = box.input_value()
        press(page, "Another tree")
        expect(box).not_to_have_value(before)
    bring_back(page)
    expect(box).to_have_value(typed)
    tab(page, "Search").get_by_label("Shapes").select_option("squares")
    tab(page, "Practise")
    expect(page.get_by_label("Shapes")).to_have_value("squares")
    expect(box).to_have_value(typed)
    tab(page, "Search").locator("textarea").fill(THEIRS)
    tab(page, "Practise")
    expect(box).to_have_value(THEIRS)
    page.reload()
    bring_back(page)
    expect(box).to_have_value(typed)


def test_a_key_in_an_older_browser_tab_costs_no_program(open_page):
    awake, asleep, newest = (open_page(NO_PYTHON + script, tab={"value": "code"}) for script in ("", ASLEEP, ""))
    in_awake, in_asleep, in_newest = (page.get_by_label("Your program") for page in (awake, asleep, newest))
    in_asleep.fill("old")
    expect(in_newest).to_have_value("old")
    in_newest.fill("an hour of work")
    expect(in_awake).to_have_value("an hour of work")
    in_awake.press("End")
    in_awake.press("!")
    expect(in_newest).to_have_value("an hour of work!")
    awake.close()
    newest.close()

    in_asleep.press("?")
    expect(asleep.locator("#clashed")).to_be_visible()
    for text in ("an hour of work!", "old?"):
        bring_back(asleep)
        expect(in_asleep).to_have_value(text)


def test_an_older_browser_tab_costs_no_tree_and_no_game(open_page):
    older = open_page(ASLEEP, tree={"tree": THEIRS})
    search = tab(older, "Search")
    expect(search.locator("textarea")).to_have_value(THEIRS)
    newer = open_page()
    tab(newer, "Search").locator("textarea").fill(MINE)
    expect(tab(newer, "Search").locator(".caption")).to_contain_text("worth 7")
    search.get_by_label("Algorithm").select_option("Minimax")
    bring_back(older)
    expect(search.locator("textarea")).to_have_value(MINE)

    board, other_board = tab(older, "Play"), tab(newer, "Play")
    press(other_board, "square 1")
    expect_picture(other_board, "X...O....")
    press(board, "square 9")
    expect_picture(board, "....O...X")
    bring_back(older)
    expect_picture(board, "X...O....")


def test_a_report_gives_way_to_typing_when_the_storage_is_full(open_page):
    page = open_page(tab={"value": "code"}, report={"html": "<b>report</b>" * 2_000})
    expect(tab(page, "Your code").locator(".result b").first).to_be_visible()
    page.evaluate("""() => {
      for (let size = 2 ** 22; size > 10; size /= 2) try { localStorage[size] = "x".repeat(size) } catch {}
    }""")
    program = page.get_by_label("Your program")
    program.fill("x" * 10_000)
    expect(page.locator("#unkept")).to_be_hidden()
    assert page.evaluate("Object.values(localStorage).some((text) => text.includes('source'))")
    program.fill("x" * 100_000)
    expect(page.locator("#unkept")).to_be_visible()
