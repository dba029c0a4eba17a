"""A deck on a phone that is held upright."""

from tests.publish.checks import PHONE, SURVEY, open_deck
from tests.publish.notebooks import SENTENCE, awkward, build, prose, text


def test_the_right_column_is_below_the_words_and_both_are_legible(new_page, tmp_path):
    cells = [text(f"## Columns\n{SENTENCE * 2}"), prose(SENTENCE, tags=["beside"])]
    page = open_deck(new_page, build(tmp_path, cells), **PHONE)
    words, column = (content.bounding_box() for content in page.locator(".content").all())
    assert column["y"] >= words["y"] + words["height"] and column["width"] == words["width"] > 340
    assert page.evaluate(SURVEY)[0]["smallest"] >= 16


def test_nothing_is_cut_off(new_page, tmp_path):
    page = open_deck(new_page, build(tmp_path, awkward()), **PHONE)
    assert [slide for slide in page.evaluate(SURVEY) if slide["outside"]] == []
