"""Every lesson's deck, as a lecturer will open it."""

import pytest

from tests.publish.checks import check_deck, go_to, open_deck, settle
from ttt_viz.cli import main
from ttt_viz.publish.lessons import lessons

MUST_STEP = ("02-minimax", "04-alpha-beta")  # Some other lessons have only charts or exercises.


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.stem)
def test_a_lesson_fits_offline_and_its_player_steps(lesson, new_page, tmp_path, capsys):
    deck = tmp_path / "deck.html"
    assert main(["slides", str(lesson), "-o", str(deck)]) == 0
    assert capsys.readouterr().err == ""
    page = open_deck(new_page, deck)
    check_deck(page)
    stepped = any(steps_on_page_down(page, index) for index in range(page.locator(".content iframe").count()))
    assert stepped or lesson.stem not in MUST_STEP


def steps_on_page_down(page, index):
    """False for an exercise, or a search that opens at its end."""
    slider = page.locator(".content iframe").nth(index).content_frame.locator("input[aria-label=Step]")
    if not slider.count() or slider.input_value() == slider.get_attribute("max"):
        return False
    before = int(slider.input_value())
    go_to(page, "iframe", index)
    page.keyboard.press("PageDown")
    settle(page)
    assert int(slider.input_value()) > before
    return True
