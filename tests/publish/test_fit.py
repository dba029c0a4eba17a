"""Any notebook fits, and nothing of it is lost."""

import re

import pytest

import ttt_viz as tv
from tests.publish.checks import SIZES, check_deck, go_to, open_deck
from tests.publish.notebooks import SENTENCE, TEXTBOOK, awkward, build, code, prose, text


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    return build(tmp_path_factory.mktemp("awkward"), awkward())


def test_an_awkward_notebook_fits_with_nothing_lost(new_page, deck):
    page = open_deck(new_page, deck)
    slides = [slide["text"] for slide in check_deck(page)]
    everything = "\n".join(slides)
    assert re.findall(r"item(\d+)", everything) == [str(n) for n in range(1, 19)]
    assert re.findall(r"def f(\d+)", everything) == [str(n) for n in range(14)]
    tall = [slide for slide in slides if slide.startswith("Tall table")]
    assert len(tall) > 1 and all("column0" in slide for slide in tall)
    assert re.findall(r"r(\d+)c0", "".join(tall)) == [str(n) for n in range(30)]
    prose = [slide.removeprefix("Prose") for slide in slides if slide.startswith("Prose")]
    assert " ".join(prose).split() == (SENTENCE * 30).split()
    numbering = "(lists) => lists.map((list) => [list.start, Number(list.textContent.match(/item(\\d+)/)[1])])"
    starts = page.eval_on_selector_all(".content > ol", numbering)
    assert len(starts) > 1 and all(start == first for start, first in starts)


def test_every_screen_gets_the_same_slides_and_a_player_fills_it(new_page, deck):
    counts = set()
    for size in (SIZES[1], {"width": 1920, "height": 1080}):
        page = open_deck(new_page, deck, viewport=size)
        counts.add(page.evaluate("Reveal.getTotalSlides()"))
        go_to(page, "iframe")
        box = page.locator("section.present > .content iframe").bounding_box()
        assert box["width"] > 0.9 * size["width"] and box["y"] + box["height"] > 0.93 * size["height"]
        assert box["height"] > 0.68 * size["height"]
    assert len(counts) == 1


def test_a_slide_that_nearly_fits_is_shrunk_and_not_split(new_page, tmp_path):
    page = open_deck(new_page, build(tmp_path, [text("## Points\n" + "- a point\n" * 14)]))
    (slide,) = check_deck(page, smallest=20)
    assert slide["smallest"] < 28


def test_code_shrinks_before_it_wraps(new_page, tmp_path):
    page = open_deck(new_page, build(tmp_path, [code("x\n" + "a, " * 25 + "b")]), viewport=SIZES[1])
    short, long = (line.bounding_box()["height"] for line in page.locator(".line").all())
    assert long == pytest.approx(short, abs=1)


def test_no_part_of_a_split_slide_starts_blank(new_page, tmp_path):
    cells = [text("## Steps", "slide"), *(text(f"{n}: {SENTENCE * 4}", "fragment") for n in range(8))]
    page = open_deck(new_page, build(tmp_path, cells))
    assert len(check_deck(page)) > 1
    seen = "(slides) => slides.map((slide) => slide.querySelectorAll('p:not(.fragment)').length)"
    first, *others = page.eval_on_selector_all(".content", seen)
    assert first == 0 and set(others) == {1}


def test_the_check_notices_overflow(new_page, tmp_path):
    page = open_deck(new_page, build(tmp_path, [code("", {"text/html": "<p style='translate:0 900px'>Low</p>"})]))
    page.add_style_tag(content="p { zoom: 1 !important }")
    with pytest.raises(AssertionError, match="Low"):
        check_deck(page, smallest=0)


def test_links_to_headings_the_overview_and_the_speakers_view(new_page, tmp_path):
    cells = [text("## One\n[on](#The-end)", "slide"), text("Say hello.", "notes"), text("## The end", "slide")]
    page = open_deck(new_page, build(tmp_path, cells))
    assert not page.is_visible("text=Say hello.")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    opened.value.wait_for_selector(".speaker-controls-notes >> text=Say hello.")
    opened.value.close()
    page.get_by_role("link", name="on", exact=True).click()
    assert page.evaluate("Reveal.getIndices().h") == 1
    page.keyboard.press("Escape")
    assert page.is_visible("h2:text('One')")


def boxes(page, *selectors):
    return [page.locator(f"section.present > .content {selector}").first.bounding_box() for selector in selectors]


def is_left_of(one, other):
    return one["x"] + one["width"] <= other["x"] and one["y"] < other["y"] + other["height"]


@pytest.mark.parametrize("shown", [tv.picture(TEXTBOOK), tv.alphabeta(TEXTBOOK)], ids=["picture", "player"])
def test_a_cell_can_stand_beside_the_words_and_under_a_long_heading(new_page, tmp_path, shown):
    cells = [text("## " + "A long heading " * 5 + f"\n{SENTENCE}"), code("", shown, tags=["Beside"]), text("After.")]
    page = open_deck(new_page, build(tmp_path, cells), viewport=SIZES[1])
    assert len(check_deck(page, smallest=16)) == 1
    heading, first, last, picture = boxes(page, "h2", "p", "p:text('After.')", "img")
    assert is_left_of(first, picture) and is_left_of(last, picture)
    assert heading["y"] + heading["height"] <= picture["y"] < first["y"] + 10


def test_words_that_need_several_slides_have_their_picture_on_each(new_page, tmp_path):
    cells = [text(f"## Long\n{SENTENCE * 20}", "slide"), code("", tv.picture(TEXTBOOK), tags=["beside"])]
    cells += [text("The answer.", "fragment"), prose("It is 3.", tags=["beside"])]
    page = open_deck(new_page, build(tmp_path, cells))
    slides = check_deck(page)
    assert page.locator(".beside img").count() == len(slides) > 1
    go_to(page, "p:not(.beside *)", page.locator(".content:not(.beside) p").count() - 2)
    assert not page.is_visible("text=It is 3.")
    page.keyboard.press("PageDown")
    page.wait_for_selector("text=It is 3.")
    assert page.is_visible("text=The answer.")


def test_a_picture_keeps_its_size_when_an_answer_opens(new_page, tmp_path):
    answer = f"<details><summary>Answer</summary>\n\n{SENTENCE * 4}\n\n</details>"
    cells = [text(f"## Why?\n{SENTENCE * 2}"), code("", tv.picture([[[1, 2], [3]], [4]])), text(answer)]
    page = open_deck(new_page, build(tmp_path, cells), viewport=SIZES[1])
    folded = boxes(page, "img")
    assert len(check_deck(page, smallest=16)) == 1
    page.set_viewport_size(SIZES[1])
    assert page.locator("details").get_attribute("open") is not None
    assert boxes(page, "img") == folded


def test_a_line_never_breaks_between_a_formula_and_its_full_stop(new_page, tmp_path):
    page = open_deck(new_page, build(tmp_path, [text("The weight is $\\sqrt{2}$.")]))
    is_on_one_line = """(p, width) => {
      p.style.width = `${width}px`;
      const stop = new Range(), last = document.createTreeWalker(p, NodeFilter.SHOW_TEXT);
      while (last.nextNode()) if (last.currentNode.data === ".") stop.selectNode(last.currentNode);
      return stop.getBoundingClientRect().left >= p.querySelector("math").getBoundingClientRect().right - 1;
    }"""
    assert all(page.locator(".content > p").evaluate(is_on_one_line, width) for width in range(150, 300, 4))


def test_a_report_keeps_the_slides_heading_and_leaves_off_how_the_code_was_read(new_page, tmp_path):
    report = tv.check(lambda tree: 0, "minimax")
    page = open_deck(new_page, build(tmp_path, [text(f"## Verdict\n\n{SENTENCE * 3}"), code("check()", report)]))
    slides = [slide["text"] for slide in check_deck(page)]
    assert len(slides) > 1 and all(slide.startswith("Verdict") for slide in slides)
    assert "takes=" in report._repr_html_() and "takes=" not in "".join(slides)
