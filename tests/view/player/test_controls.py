"""The player as a lecturer uses it."""

import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.view.player.reading import from_menu, position, read_at, seek
from tests.zoo import TEXTBOOK, ZOO, sampled
from ttt_viz.view.showing import playback_of

SHOWS = {
    "tree": ZOO["textbook"],
    "deepening": ZOO["deepening"],
    "watched": ZOO["watched"],
    "large": lambda: tv.alphabeta(tv.TicTacToe()),
    "long values": lambda: tv.alphabeta(tv.ConnectFour(columns=4, rows=4), depth=4),
    "long titles": lambda: tv.compare(
        *(tv.alphabeta(tv.Othello(), depth=4, order=order) for order in (None, "evaluation"))
    ),
    "compared": lambda: tv.compare(tv.minimax(TEXTBOOK), tv.alphabeta(TEXTBOOK), note="Look."),
}


@pytest.fixture
def page(open_saved):
    return open_saved(tv.alphabeta(TEXTBOOK))


def test_buttons_and_keys(page):
    expect(page.get_by_role("button", name="Play")).to_be_visible()  # It starts paused.
    clicks = [("Next step", 1), ("Step over", 10), ("Next cutoff", 17), ("Previous step", 16), ("Step out", 18)]
    for name, step in [*clicks, ("Last step", 32), ("Next step", 32), ("First step", 0)]:
        is_rare = name.startswith("Step")
        (from_menu(page, name) if is_rare else page.get_by_role("button", name=name)).click(force=True)
        assert position(page) == step, name
    for key, step in [("ArrowRight", 1), ("o", 10), ("c", 17), ("ArrowLeft", 16), ("u", 18), ("PageDown", 19)]:
        page.keyboard.press(key)
        assert position(page) == step, key
    page.get_by_role("slider", name="Step").focus()
    for key, step in [("ArrowRight", 20), ("End", 32), ("Home", 0)]:
        page.keyboard.press(key)
        assert position(page) == step, key


def test_it_plays_to_the_end_and_stops(page):
    page.get_by_label("More").click()
    page.get_by_label("Speed").select_option("10")
    seek(page, 25)
    page.locator(".caption").click()
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(page.get_by_role("status")).to_contain_text("Done.", timeout=30_000)
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_nothing_moves_between_steps(page):
    places = "() => [...document.querySelectorAll('.outline')].map((e) => JSON.stringify(e.getBoundingClientRect()))"
    start = page.evaluate(places)
    for step in range(33):
        seek(page, step)
        assert page.evaluate(places) == start


def test_the_code_can_be_hidden(page):
    expect(page.get_by_label("Pseudocode")).to_be_visible()
    from_menu(page, "Code").click()
    expect(page.get_by_label("Pseudocode")).to_be_hidden()


def test_zoom_pan_and_full_screen(page):
    root = page.locator('[data-vertex="0"] .outline')
    fitted = root.bounding_box()
    page.get_by_role("button", name="Zoom in").click()
    page.get_by_role("button", name="Zoom in").click()
    zoomed = root.bounding_box()
    assert zoomed["width"] > 2 * fitted["width"]
    page.mouse.move(450, 300)
    page.mouse.down()
    page.mouse.move(350, 300, steps=4)
    page.mouse.up()
    assert root.bounding_box()["x"] == pytest.approx(zoomed["x"] - 100, abs=2)
    assert position(page) == 0
    page.get_by_role("button", name="Fit").click()
    assert root.bounding_box() == fitted
    page.get_by_role("button", name="Full screen").click()
    expect(page.locator(".ttt:fullscreen")).to_be_visible()


def test_the_wheel_scrolls_the_page_around_the_player(new_page):
    page = new_page()
    page.set_content(f"{tv.alphabeta(TEXTBOOK)._repr_html_()}<div style='height:3000px'></div>")
    page.frame_locator("iframe").locator(".picture").hover()
    page.mouse.wheel(0, 300)
    page.wait_for_function("scrollY > 200")


@pytest.mark.parametrize("name", sampled(SHOWS, "watched", "large", "long titles"))
def test_it_fits_from_a_notebook_column_to_a_projector(name, open_saved):
    shown = SHOWS[name]()
    page = open_saved(shown)
    spills = """() => [...document.querySelectorAll(".player, .header, .controls, .caption, .stage, .code")]
        .filter((e) => e.scrollWidth > e.clientWidth + 3 || e.scrollHeight > e.clientHeight + 3)
        .map((e) => e.className + ": " + e.textContent)"""
    length = playback_of(shown).length()
    steps = range(0, length, max(1, length // 12))
    for width, height in [(700, playback_of(shown).height()), (1024, 768), (1280, 720), (1920, 1080)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert read_at(page, steps, spills) == [[]] * len(steps), width


def test_nothing_is_animated_for_those_who_ask(open_saved):
    moving = (
        "() => [...document.querySelectorAll('.ttt *')].some((e) => getComputedStyle(e).transitionDuration !== '0s')"
    )
    assert not open_saved(tv.alphabeta(TEXTBOOK), reduced_motion="reduce").evaluate(moving)


def test_a_small_tree_takes_little_room_in_a_notebook_and_plays_there(new_page):
    html = tv.alphabeta(tv.Tree.random(3, 3))._repr_html_()
    assert len(html.encode()) <= 80_000
    page = new_page()
    page.set_content(html)
    player = page.frame_locator("iframe")
    player.get_by_role("button", name="Last step").click()
    expect(player.get_by_role("status")).to_contain_text("Done.")
    expect(player.locator(".controls")).to_have_css("display", "flex")
