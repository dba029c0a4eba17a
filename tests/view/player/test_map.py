"""The player's map, in which area means nodes, and the price of a cutoff."""

import random
from collections import Counter

import pytest

import ttt_viz as tv
from tests.view.player.legibility import faults
from tests.view.player.reading import position, said, seek
from tests.zoo import Nim, sampled
from ttt_viz.search import savings
from ttt_viz.view.player import search
from ttt_viz.view.showing import playback_of

TRACE = tv.alphabeta(tv.TicTacToe())
SEARCHES = {
    "tic-tac-toe": lambda: TRACE,
    "cache": lambda: tv.alphabeta(tv.TicTacToe(), cache=True),
    "othello": lambda: tv.alphabeta(tv.Othello(), depth=5),
    "pegs": lambda: tv.max_search(tv.Pegs(), upper_bound=4),
    "nim": lambda: tv.alphabeta(Nim()),
    "compared": lambda: tv.compare(tv.minimax(Nim()), tv.alphabeta(Nim())),
}
AREAS = """() => [...document.querySelectorAll(".map-view rect:is(.searched, .cut, .deeper, .future):not(.edge)")]
  .map((rect) => [rect.classList[0], rect.width.baseVal.value * rect.height.baseVal.value])"""


def shares(page):
    areas = Counter()
    for kind, area in page.evaluate(AREAS):
        areas[kind] += area
    return {kind: area / areas.total() for kind, area in areas.items()}


@pytest.mark.parametrize("width", [1024, 390])
def test_the_last_frame_is_the_map_and_its_areas_are_the_published_counts(width, open_saved):
    page = open_saved(TRACE, viewport={"width": width, "height": 800})
    page.keyboard.press("End")
    counts = {"searched": 18_297, "cut": 323_724, "deeper": 531_649 - 323_724}
    assert shares(page) == pytest.approx({kind: nodes / 549_946 for kind, nodes in counts.items()}, rel=0.01)
    words = page.locator(".map-view").text_content()
    assert all(figure in words for figure in ("18,297 of 549,946", "3.3%", "610of 55,505", "48,692", "7 replies"))
    page.keyboard.press("ArrowLeft")
    assert page.locator(".map-view").count() == 0


def test_the_map_fills_with_what_has_been_searched_and_saved_so_far(open_saved):
    page = open_saved(TRACE)
    page.keyboard.press("m")
    cutoffs = [event for event in TRACE.events if event.kind == "cutoff"]
    for step in random.Random(1).sample(range(1000, len(TRACE.events)), 5):
        seek(page, step)
        saved = sum(TRACE.saved[event.path] for event in cutoffs if event.step <= step)
        now = shares(page)
        assert now.get("cut", 0) + now["deeper"] == pytest.approx(saved / 549_946, abs=0.004)
        visited = page.locator(".counts").inner_text().split()[0]
        assert page.locator(".headline b").inner_text() == visited


def test_pointing_shows_a_regions_board_and_a_click_zooms_in(open_saved):
    page = open_saved(TRACE)
    page.keyboard.press("End")
    page.locator('[data-moves="1 5"]').hover()
    assert page.locator(".large-board").get_attribute("data-picture") == "X...O...."
    page.locator('[data-moves="1 5"]').click()
    whole = tv.minimax(tv.after(tv.TicTacToe(), 1, 5), record=False).stats.nodes
    assert f"of {whole:,}" in page.locator(".headline").inner_text()
    page.get_by_role("button", name="Start").click()
    assert "549,946" in page.locator(".headline").inner_text()
    assert position(page) == len(TRACE.events) - 1


@pytest.mark.parametrize("name", sampled(SEARCHES, "pegs", "compared"))
@pytest.mark.parametrize(("width", "height", "writing"), [(1024, 768, 16), (390, 844, 12)])
def test_the_map_can_be_read(name, width, height, writing, open_saved):
    page = open_saved(SEARCHES[name](), viewport={"width": width, "height": height})
    page.keyboard.press("m")
    assert faults(page, 4, writing=writing) == []
    assert shares(page).keys() >= {"searched", "cut"}


def test_a_page_that_is_folded_has_the_same_totals(new_page, monkeypatch):
    monkeypatch.setattr(search, "MAX_BYTES", 15_000)
    page = new_page()
    page.set_content(playback_of(tv.alphabeta(tv.TicTacToe())).page(step=-1))
    assert "18,297 of 549,946" in page.locator(".headline").inner_text()
    assert "folded" in page.locator(".title").inner_text()


def test_the_biggest_cutoffs_come_by_price_and_their_captions_say_it(open_saved):
    page, prices = open_saved(TRACE), []
    for _ in range(3):
        page.keyboard.press("g")
        prices.append(TRACE.saved[TRACE.events[position(page)].path])
    assert prices == [55_152, 55_152, 48_692]
    assert "7 replies, 48,692 nodes, are never searched" in page.get_by_role("status").inner_text()
    page.get_by_label("Biggest cutoffs").select_option(index=4)
    assert TRACE.events[position(page)].path == (8,)


def test_a_tree_too_large_to_count_has_no_map_and_speaks_of_moves_only(open_saved, monkeypatch):
    monkeypatch.setattr(savings, "BUDGET", 10)
    trace = tv.alphabeta(tv.TicTacToe("X../.../..."))
    page = open_saved(trace)
    page.keyboard.press("End")
    assert not page.get_by_role("button", name="Map").count() and not page.get_by_label("Biggest cutoffs").count()
    assert " of " not in "".join(page.locator(".size").all_text_contents())
    assert not any("nodes" in said(trace, event.step) for event in trace.events[:900] if event.kind == "cutoff")
