"""A deck printed by the browser, and read back from the PDF."""

import io

import pytest
from pypdf import PdfReader

import ttt_viz as tv
from tests.publish.checks import PHONE, PROJECTOR, SURVEY, go_to, open_deck, settle, step_of
from tests.publish.notebooks import TEXTBOOK, awkward, build, code, prose, text

TREE = [[31, 72], [24, 46]]  # It is worth 31, and alpha-beta never sees the 46.


def printed(page, **options):
    return PdfReader(io.BytesIO(page.pdf(**options))).pages


def words(sheet):
    return " ".join(sheet.extract_text().split())


def letters(text):
    """A PDF keeps no spaces of its own, so texts are compared without them."""
    return "".join(text.split()).replace("ﬁ", "fi")


@pytest.fixture(scope="module")
def lecture(tmp_path_factory):
    cells = [
        text("## Parts\nShown at once.", "slide"),
        text("Shown later.\n\n<details><summary>Why?</summary>Because.</details>", "fragment"),
        text("A secret.", "notes"),
        text("## Search\n::: {.notes}\nAnother secret.\n:::", "slide"),
        code("", tv.alphabeta(TREE)),
        text("## Columns\nLeftmost", "subslide"),
        prose("Rightmost", tags=["beside"]),
        text("## Exercise", "slide"),
        code("", tv.practice(TREE, text="Who <wins>?")),
        text("## Pair", "slide"),
        code("", tv.compare(tv.minimax(TEXTBOOK), tv.alphabeta(TEXTBOOK))),
        text("## Monte Carlo", "slide"),
        code("", tv.mcts(tv.TicTacToe(), iterations=17)),
    ]
    return build(tmp_path_factory.mktemp("lecture"), cells)


@pytest.mark.parametrize(
    ("window", "paper"),
    [
        (PROJECTOR, {"prefer_css_page_size": True}),
        (PHONE, {"format": "A4"}),
        pytest.param(PROJECTOR, {"format": "Letter"}, marks=pytest.mark.slow),
    ],
    ids=["own size", "A4", "Letter"],
)
def test_each_slide_is_one_landscape_page_with_all_its_text(new_page, tmp_path, window, paper):
    page = open_deck(new_page, build(tmp_path, awkward()), **window)
    slides = page.evaluate(SURVEY)
    sheets = printed(page, **paper)
    assert len(sheets) == len(slides)
    for slide, sheet in zip(slides, sheets, strict=True):
        assert sheet.mediabox.width > sheet.mediabox.height
        on_paper = letters(sheet.extract_text())
        assert f"{slide['number']}/{len(slides)}" in on_paper
        if not slide["text"].startswith("Maths"):  # A formula's letters are drawn as other characters.
            assert [line for line in slide["text"].splitlines() if letters(line) not in on_paper] == []


def test_all_is_shown_but_the_notes_and_an_exercises_answer(new_page, lecture):
    parts, search, columns, exercise, pair, monte_carlo = printed(open_deck(new_page, lecture))
    assert words(parts) == "Parts Shown at once. Shown later. Why? Because. 1 / 6"
    assert "secret" not in words(search)
    assert words(search).count("31") >= 3 and "≤24" in words(search)  # The leaf, its parent and the root.
    assert "Who <wins>?" in words(exercise)
    assert words(exercise).count("31") == words(exercise).count("24") == 1
    assert "13 visited" in words(pair) and "11 visited" in words(pair)
    assert "17 of 17" in words(monte_carlo)
    lines = columns.extract_text(extraction_mode="layout").splitlines()
    assert any("Leftmost" in line and "Rightmost" in line for line in lines)


def test_an_exercises_picture_does_not_cover_its_question(new_page, lecture):
    page = open_deck(new_page, lecture)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(".printout [data-words^=Who] > img").evaluate("(picture) => picture.offsetTop") > 40


def test_the_lecture_goes_on_where_it_was(new_page, lecture):
    page = open_deck(new_page, lecture, **PROJECTOR)
    before = list(map(words, printed(page)))
    go_to(page, "iframe")
    page.keyboard.press("PageDown")
    settle(page)
    page.keyboard.press("b")
    assert list(map(words, printed(page))) == before
    assert page.locator(".reveal").count() == 1 and page.locator("details[open]").count() == 0
    for _ in range(2):  # The first ends the black screen.
        page.keyboard.press("PageDown")
    settle(page)
    assert step_of(page) == 2
