"""A lecturer with two buttons."""

import pytest

import ttt_viz as tv
from tests.publish.checks import open_deck, settle, step_of
from tests.publish.notebooks import TEXTBOOK, build, code, text
from ttt_viz.publish.pages import reveal_file
from ttt_viz.view.showing import playback_of

SHORT = tv.minimax([1, 2])
LONG = tv.alphabeta(tv.Tree.random(3, 4, seed=1))


def last(trace):
    return playback_of(trace).length() - 1


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    settle(page)


def hold(page, key):
    for _ in range(8):  # Playwright marks all but the first as repeats.
        page.keyboard.down(key)
    page.keyboard.up(key)
    settle(page)


def title(page):
    return page.inner_text("section.present > .content > :first-child")


def focus_player(page, selector=".ttt"):
    player = page.frame_locator("section.present > .content iframe")
    if selector == "select":  # The speed is in the menu.
        player.get_by_label("More").click()
    player.locator(selector).first.focus()
    assert page.evaluate("document.activeElement.tagName") == "IFRAME"


@pytest.fixture
def around(new_page, tmp_path):
    """A deck that is on the middle one of three slides, which holds `output`."""

    def make(output, **options):
        cells = [text("## Before"), text("## Middle"), code("", output), text("## After"), text("## End")]
        page = open_deck(new_page, build(tmp_path, cells), **options)
        press(page, "PageDown")
        return page

    return make


@pytest.mark.parametrize("focus", [None, "select"])
def test_forward_goes_through_everything_and_back_retraces_it(new_page, tmp_path, focus):
    shortest = tv.minimax([1])
    cells = [
        text("## One", "slide"),
        code("", shortest),
        text("<details><summary>Why?</summary>Because.</details>", "fragment"),
        text("## Two", "subslide"),
        code("", shortest, slide_type="fragment"),
        text("## Three", "slide"),
    ]
    page = open_deck(new_page, build(tmp_path, cells))
    steps = range(last(shortest) + 1)
    expected = [("One", step, False, False) for step in steps]
    expected += [("One", steps[-1], True, False), ("One", steps[-1], True, True), ("Two", None, False, False)]
    expected += [("Two", step, False, False) for step in steps] + [("Three", None, False, False)]

    def state():
        shown = page.is_visible("section.present > .content iframe")
        return (
            title(page),
            step_of(page) if shown else None,
            *(title(page) == "One" and page.is_visible(part) for part in ("text=Why?", "details[open]")),
        )

    for key, states in (("PageDown", expected), ("PageUp", expected[::-1])):
        seen = [state()]
        for _ in states[1:]:
            if focus and seen[-1][1] is not None:
                focus_player(page, focus)
            press(page, key)
            seen.append(state())
        assert seen == states


def test_quick_presses_are_all_counted(around):
    page = around(SHORT)
    press(page, *["PageDown"] * (last(SHORT) + 1))
    assert title(page) == "After"


@pytest.mark.parametrize("in_player", [False, True])
def test_holding_skips_a_search_and_goes_no_further(around, in_player):
    page = around(LONG)
    press(page, "PageDown", "PageDown")
    assert "hold" in page.inner_text(".hint")
    if in_player:
        focus_player(page)
    hold(page, "PageDown")
    assert (title(page), step_of(page)) == ("Middle", last(LONG))
    press(page, "PageUp")
    assert step_of(page) == 2
    hold(page, "PageUp")
    assert (title(page), step_of(page)) == ("Middle", 0)
    hold(page, "PageDown")
    hold(page, "PageDown")
    assert title(page) == "After"


def test_going_back_to_a_finished_search_goes_back_one_step_at_a_time(around):
    page = around(LONG)
    hold(page, "PageDown")
    press(page, "PageDown")
    assert title(page) == "After"
    press(page, "PageUp")
    assert (title(page), step_of(page)) == ("Middle", last(LONG))
    press(page, "PageUp")
    assert step_of(page) == last(LONG) - 1


def test_arrows_in_a_player_go_to_the_deck_at_either_end(around):
    page = around(SHORT)
    focus_player(page, "[aria-label=Step]")
    press(page, "End", "ArrowRight")
    assert title(page) == "After"
    press(page, "ArrowLeft")
    focus_player(page, "[aria-label=Step]")
    press(page, "ArrowDown")
    assert title(page) == "After"
    press(page, "ArrowUp")
    assert step_of(page) == last(SHORT)
    focus_player(page, "[aria-label=Step]")
    press(page, "Home", "ArrowLeft")
    assert title(page) == "Before"


def test_the_clicker_goes_by_the_key_steps_and_through_a_film(around):
    page, seen = around(tv.alphabeta(TEXTBOOK).show(steps="key")), []
    while title(page) == "Middle":
        seen.append(step_of(page))
        press(page, "PageDown")
    assert seen == [0, 5, 10, 12, 17, 23, 27, 31, 32]
    page = around(tv.match(tv.TicTacToe("XOX/XO./OX."), {}, {}, games=1, opening=0))
    press(page, "PageDown", "PageDown")
    assert (title(page), step_of(page)) == ("Middle", 2)
    press(page, "PageDown")
    assert title(page) == "After"


def test_arrows_down_and_up_pass_the_steps_by(around):
    page = around(LONG)
    press(page, "ArrowRight", "Space")
    assert step_of(page) == 2
    focus_player(page)
    press(page, "ArrowDown")
    assert title(page) == "After"
    press(page, "ArrowUp", "b")
    assert (step_of(page), page.evaluate("Reveal.isPaused()")) == (2, True)
    press(page, "PageDown")
    assert (step_of(page), page.evaluate("Reveal.isPaused()")) == (2, False)


def test_a_mouse_has_the_same_two_buttons(around):
    page = around(SHORT)
    for name in ("Forward", "Forward", "Back"):
        page.get_by_role("button", name=name).click()
    settle(page)
    assert step_of(page) == 1


def test_leaving_a_player_ends_its_full_screen(around):
    page = around(SHORT)
    page.frame_locator("iframe").get_by_role("button", name="Full screen").click()
    page.wait_for_function("() => document.fullscreenElement")
    press(page, *["PageDown"] * (last(SHORT) + 1))
    page.wait_for_function("() => !document.fullscreenElement")
    assert title(page) == "After"


def test_an_exercise_fills_the_slide_and_lets_the_clicker_out_of_its_text_boxes(around):
    page = around(tv.practice(TEXTBOOK))
    box = page.frame_locator("iframe").get_by_role("textbox").first
    box.click()
    page.keyboard.type("3.b")
    assert box.input_value() == "3.b"
    assert page.locator("iframe").bounding_box()["height"] > 590
    press(page, "PageDown")
    assert title(page) == "After"


def test_someone_elses_frame_cannot_keep_the_keys(around):
    page = around({"text/html": "<button onclick='hit(this)'>Go</button><script>hit = (b) => b.append('ne')</script>"})
    page.frame_locator("iframe").get_by_role("button").click()
    assert page.frame_locator("iframe").get_by_role("button").inner_text() == "Gone"
    page.wait_for_function("() => document.activeElement === document.body")
    press(page, "PageDown")
    assert title(page) == "After"


def test_a_player_is_light_like_its_slide_on_a_dark_desktop(around):
    page = around(SHORT, color_scheme="dark")
    player = page.frame_locator("iframe").locator(".ttt")
    assert player.evaluate("(player) => getComputedStyle(player).backgroundColor") == "rgb(255, 255, 255)"


def test_a_player_hands_over_to_a_stock_deck(new_page, tmp_path):
    slides = f"<section>Before</section><section>{SHORT._repr_html_()}</section><section>After</section>"
    file = tmp_path / "stock.html"
    file.write_text(
        f'<!doctype html><meta charset="utf-8"><style>{reveal_file("reveal.css")}</style><div class="reveal">'
        f'<div class="slides">{slides}</div></div><script>{reveal_file("reveal.js")}</script>'
        "<script>Reveal.initialize({ transition: 'none' }).then(() => Reveal.slide(1))</script>",
        encoding="utf-8",
    )
    page = new_page()
    page.goto(file.as_uri())
    slider = page.frame_locator("iframe").get_by_role("slider", name="Step")
    slider.focus()
    for _ in range(last(SHORT)):
        page.keyboard.press("PageDown")
    assert (slider.input_value(), page.evaluate("Reveal.getIndices().h")) == (str(last(SHORT)), 1)
    page.keyboard.press("PageDown")
    page.wait_for_function("() => Reveal.getIndices().h === 2")
    page.keyboard.press("PageUp")  # It must go to the deck, and not to the player that is now out of sight.
    page.wait_for_function("() => Reveal.getIndices().h === 1", timeout=3000)
    assert slider.input_value() == str(last(SHORT))
