"""What a live frame hands over: the picture as a file, and after a reload the engine's reports."""

from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

import ttt_viz as tv
from tests.publish.live.test_playground import address  # noqa: F401
from tests.widgets.driving import expect_picture, patience, press, saved  # noqa: F401
from ttt_viz.view.draw.theme import DARK

NAME = "<b>&amp;"
TREE = {NAME: [3, 12], "right": [2, 44]}


def texts_of(file):
    """The texts of an SVG file, which must hold only plain shapes."""
    elements = [(element.tag.partition("}")[2], element) for element in ElementTree.parse(file).iter()]
    assert {tag for tag, _ in elements} <= {"svg", "g", "path", "rect", "circle", "text", "tspan"}
    assert not any(word in file.read_text(encoding="utf-8") for word in ("href", "url(", "var(", "class="))
    return ["".join(element.itertext()) for tag, element in elements if tag == "text"]


@pytest.fixture
def page(new_page):
    return new_page(color_scheme="dark")


def test_a_tree_is_saved_whole_at_the_step_on_show(page, address):  # noqa: F811
    page.goto(f"{address}#{urlencode({'tree': repr(TREE)})}")
    search = page.frame_locator('iframe[title="Search"]')
    expect(search.locator(".caption")).to_contain_text("Done.")
    whole = saved(page, search, "SVG")
    assert {NAME, "12", "44", "≤2"} <= set(texts_of(whole))

    image = Image.open(saved(page, search, "PNG"))
    assert image.width >= 2500 or image.height >= 1400
    assert image.convert("RGBA").getextrema()[3] == (255, 255)
    paper = ImageColor.getrgb(DARK["paper"])
    left, top, right, bottom = Image.eval(image.convert("L"), lambda grey: grey > 40).getbbox()
    margins = (left, top, image.width - right, image.height - bottom)
    assert image.getpixel((0, 0))[:3] == paper and all(0 < margin < 0.08 * image.width for margin in margins)

    for _ in range(3):
        search.get_by_role("button", name="Zoom in").dispatch_event("click")
    expect(search.locator(".picture[data-cropped]")).to_be_visible()
    assert saved(page, search, "SVG").read_bytes() == whole.read_bytes()
    search.get_by_role("slider", name="Step").fill("0")
    assert "≤2" not in texts_of(saved(page, search, "SVG"))

    search.get_by_label("New").select_option("3 × 2: 6 leaves")
    expect(search.locator(".view.bare")).to_be_visible()
    assert texts_of(saved(page, search, "SVG")).count("?") == 6


def test_the_map_is_saved_with_its_key_and_a_game_comes_back_with_its_reports(page, address):  # noqa: F811
    page.goto(address)
    search, game = (page.frame_locator(f'iframe[title="{name}"]') for name in ("Search", "Play"))
    expect(search.locator(".map-view .headline")).to_contain_text("18,297")
    expect(search.get_by_role("button", name="Save as SVG")).to_be_enabled()
    texts = texts_of(saved(page, search, "SVG"))
    assert {"2,338", "searched", "cutoff"} <= set(texts) and any("549,946" in text for text in texts)

    page.get_by_role("tab", name="Play").click()
    press(game, "square 1")
    expect_picture(game, "X...O....")
    press(game, "Pruning")
    expect(game.get_by_role("button", name="Pruning")).to_have_attribute("aria-pressed", "false")
    report = game.locator(".verdict").text_content()
    page.reload()
    expect(game.locator(".verdict")).to_have_text(report)
    expect(game.locator(".bar")).to_have_count(1)
    press(game, "Why?")
    expect(game.locator(".counts")).to_contain_text(f"{tv.alphabeta(tv.TicTacToe('X../.../...')).stats.nodes:,}")
