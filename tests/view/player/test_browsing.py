"""The reader can wander through the tree, by pointer or by keyboard, and the time stays where it is."""

import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.view.player.reading import position, seek
from tests.zoo import TEXTBOOK

TRACE = tv.alphabeta(tv.TicTacToe())
LAST = len(TRACE.events) - 1


@pytest.fixture
def page(open_saved):
    page = open_saved(TRACE, viewport={"width": 1280, "height": 900})
    page.keyboard.press("End")
    page.get_by_role("button", name="Tree", exact=True).click()
    return page


def cell(page, ply, move):
    return page.locator(f'.cell[data-ply="{ply}"][data-move="{move}"] .node')


def paths_in_sight(page):
    nodes = page.locator(".cell[data-node]").evaluate_all("(all) => all.map((e) => Number(e.dataset.node))")
    return {TRACE.nodes[node].path for node in nodes}


def board(page):
    return page.locator(".large-board").get_attribute("data-picture")


def test_a_click_opens_and_closes_and_several_stay_open(page):
    assert " ".join(page.locator('.cell[data-ply="1"][data-move="5"] .size').all_text_contents()) == "610 of 55,505"
    cell(page, 1, 5).click()
    cell(page, 1, 2).click()
    assert {(5, 1), (2, 1)} <= paths_in_sight(page)
    cell(page, 1, 5).click()
    assert paths_in_sight(page) & {(5, 1), (2, 1)} == {(2, 1)}
    assert position(page) == LAST
    page.keyboard.press("ArrowLeft")
    assert position(page) == LAST - 1


def test_the_board_leads_down_the_trail_leads_up_and_only_replay_moves_the_time(page):
    for square in (5, 1, 9):
        page.locator(f'.playable[data-place="{square - 1}"]').click()
    trail = page.get_by_role("navigation", name="Trail of moves")
    assert trail.locator(".crumbs button").all_text_contents() == ["Start", "5", "1", "9"]
    assert (board(page), position(page)) == ("O...X...X", LAST)
    trail.get_by_role("button", name="1", exact=True).click()
    assert (board(page), position(page)) == ("O...X....", LAST)
    page.get_by_role("button", name="Replay from here").click()
    assert (TRACE.events[position(page)].kind, TRACE.events[position(page)].path) == ("enter", (5, 1))
    expect(trail).to_be_hidden()
    page.keyboard.press("ArrowRight")
    assert TRACE.events[position(page)].path == (5, 1, 2)


def test_a_pruned_move_is_replayed_from_its_cutoff(page):
    for square in (5, 9):
        page.locator(f'.playable[data-place="{square - 1}"]').click()
    assert board(page) == "....X...O"
    page.get_by_role("button", name="Replay from here").click()
    assert (TRACE.events[position(page)].kind, TRACE.events[position(page)].path) == ("cutoff", (5,))


def test_browsing_shows_nothing_of_what_is_still_to_come(page):
    seek(page, 0)
    cell(page, 1, 5).click()
    assert max(map(len, paths_in_sight(page))) == 1
    assert not page.locator(".cell .upper").count() and not page.locator(".playable").count()


def test_in_a_whole_tree_a_click_folds_a_subtree_until_the_next_step(open_saved):
    page = open_saved(tv.alphabeta(TEXTBOOK))
    seek(page, 20)
    page.locator('[data-vertex="1"]').click()
    assert (page.locator(".node.hidden").count(), position(page)) == (3, 20)
    page.keyboard.press("ArrowRight")
    assert (page.locator(".node.hidden").count(), position(page)) == (0, 21)


def test_a_screen_reader_hears_the_structure_and_the_keyboard_walks_it(open_saved):
    page = open_saved(tv.alphabeta(TEXTBOOK))
    page.keyboard.press("End")
    tree = page.get_by_role("tree")

    def after(*keys):
        for key in keys:
            page.keyboard.press(key)
        item = page.locator(f"#{tree.get_attribute('aria-activedescendant')}")
        return int(item.get_attribute("aria-level")), item.text_content()

    tree.focus()
    assert tree.get_by_role("treeitem").count() == 4
    level, words = after("ArrowDown", "ArrowDown")
    assert level == 2 and "MIN" in words and "≤2" in words
    level, words = after("ArrowRight", "ArrowRight", "ArrowDown")
    assert level == 3 and "4" in words and "pruned" in words
    assert page.locator(".node.chosen").get_attribute("data-vertex") == "7"
    assert after("ArrowLeft", "ArrowLeft")[0] == 2 and tree.get_by_role("treeitem").count() == 4
    assert position(page) == 32
    assert page.locator(".tree-view .picture").get_attribute("aria-hidden") == "true"
