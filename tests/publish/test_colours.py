"""The players' names and their bounds have the same colours in the words as in the pictures."""

import pytest

import ttt_viz as tv
from tests.publish.checks import go_to, open_deck
from tests.publish.notebooks import build, code, text

WORDS = "MAX's α, MIN's β, $\\alpha < \\beta$, a MAXIM, ADMIN and <i title='MAX'>max</i>."
# Each piece of text that is not in the paragraph's own colour, with its colour.
COLOURED = """(p) => [...p.querySelectorAll("*")]
  .filter((it) => !it.children.length && getComputedStyle(it).color !== getComputedStyle(p).color)
  .map((it) => [it.textContent, getComputedStyle(it).color])"""


@pytest.mark.parametrize(
    "style", [tv.Style(), tv.Style(colours={"max": "crimson", "min": "#2a7"})], ids=["usual", "own"]
)
def test_the_words_take_the_colours_of_the_player(new_page, tmp_path, style):
    cells = [text(WORDS), code("import ttt_viz", tv.alphabeta([[1, 2], [0, 3]]).show(style=style))]
    page = open_deck(new_page, build(tmp_path, cells))
    go_to(page, "iframe")
    player = page.frame_locator("iframe")
    alpha, beta = (
        player.locator(f"svg .{name}").first.evaluate("(it) => getComputedStyle(it).fill") for name in ("alpha", "beta")
    )
    expected = [["MAX", alpha], ["α", alpha], ["MIN", beta], ["β", beta], ["α", alpha], ["β", beta]]
    assert page.locator(".content > p").evaluate(COLOURED) == expected


def test_a_notebook_on_another_subject_keeps_its_plain_words(new_page, tmp_path):
    page = open_deck(new_page, build(tmp_path, [text(WORDS), code("import torch")]))
    assert page.locator(".content > p").evaluate(COLOURED) == []
