"""The large view can be read, and does not give away what the search is going to do."""

import random
import re
from itertools import combinations

import pytest

import ttt_viz as tv
from tests.view.player.legibility import faults
from tests.view.player.reading import seek
from tests.zoo import sampled
from ttt_viz.search.record import appearance
from ttt_viz.view.showing import playback_of

CROWDED = {
    "ending": lambda: tv.alphabeta(tv.TicTacToe("X.O/.X./..O")),
    "tic-tac-toe": lambda: tv.alphabeta(tv.TicTacToe()),
    "connect four": lambda: tv.alphabeta(tv.ConnectFour(), depth=4),
    "othello": lambda: tv.alphabeta(tv.Othello(), depth=5),
    "averages": lambda: tv.expectimax(tv.TicTacToe("X../.O./...")),
    "pacman": lambda: tv.alphabeta(tv.Pacman("teamwork"), depth=9),
    "pegs": lambda: tv.max_search(tv.Pegs(), upper_bound=4),
}

# Text is compared from side to side only within a line, since its box is taller than its letters.
COLLISIONS = """() => {
  const box = (e) => e.getBoundingClientRect(), found = [];
  const picture = box(document.querySelector(".line-view .picture"));
  for (const row of document.querySelectorAll(".row")) {
    const things = [...row.querySelectorAll(".cell > text, .outline")].filter((e) => box(e).width);
    for (const text of things.filter((e) => e.tagName === "text")) {
      const a = box(text), middle = (a.top + a.bottom) / 2;
      const hits = (b) => a.left < b.right - 1 && b.left < a.right - 1 && b.top < middle && middle < b.bottom;
      const covered = things.some((other) => other.closest(".cell") !== text.parentNode && hits(box(other)));
      if (covered || a.right > picture.right + 1) found.push(text.textContent);
    }
  }
  for (const text of document.querySelectorAll(".window text"))
    if (box(text).right > box(text.parentNode.querySelector("rect")).right + 1) found.push(text.textContent);
  const edges = [...document.querySelectorAll(".row .edge[d]")];
  for (const text of document.querySelectorAll(".cell > text")) {
    const a = box(text), middle = (a.top + a.bottom) / 2;
    for (let x = a.left; a.width && x <= a.right; x++)
      if (edges.some((e) => e.isPointInStroke(new DOMPoint(x, middle).matrixTransform(e.getScreenCTM().inverse()))))
        found.push(`an edge through ${text.textContent}`);
  }
  const margin = Math.max(...[...document.querySelectorAll(".level, .window")].map((e) => box(e).right));
  if ([...document.querySelectorAll(".outline")].some((e) => box(e).left < margin)) found.push("the margin");
  return found;
}"""


def in_large_view(page):
    switch = page.get_by_role("button", name="Whole tree")
    if switch.count() and switch.get_attribute("aria-pressed") == "true":
        switch.click()
    return page


@pytest.mark.parametrize(("depth", "as_tree"), [(3, "true"), (9, "false")])
def test_a_tall_tree_of_boards_opens_in_the_large_view(depth, as_tree, open_saved):
    page = open_saved(tv.alphabeta(tv.Pacman("teamwork"), depth=depth))
    assert page.get_by_role("button", name="Whole tree").get_attribute("aria-pressed") == as_tree


@pytest.mark.parametrize("name", sampled(CROWDED, "tic-tac-toe", "averages", "pacman"))
def test_no_text_runs_into_a_neighbour_or_an_edge_or_out_of_its_box(name, open_saved):
    trace = CROWDED[name]()
    page = in_large_view(open_saved(trace))
    for width, height in [(700, playback_of(trace).height()), (1280, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_timeout(100)
        for step in [60, *random.Random(1).sample(range(len(trace.events)), 6)]:
            seek(page, step)
            assert page.evaluate(COLLISIONS) == [], (width, step)


@pytest.mark.parametrize(
    "game", [tv.TicTacToe("X.O/.X./..O"), tv.Tree([[3, 12], [2, [4, 1], 6]])], ids=["boards", "tree"]
)
def test_until_the_cutoff_the_picture_is_that_of_minimax(game, open_saved):
    pictures = []
    for search in (tv.alphabeta, tv.minimax):
        trace = search(game)
        if search is tv.alphabeta:
            path = trace.pruned[0][:-1]
        page = in_large_view(open_saved(trace))
        seek(page, next(node for node in trace.nodes if node.path == path).steps[0])
        pictures.append(
            page.locator(".row")
            .first.locator(".node")
            .evaluate_all("(nodes) => nodes.map((node) => node.innerHTML.replace(/<title>.*<.title>/, ''))")
        )
    assert len(set(pictures[0])) > 1
    assert pictures[0] == pictures[1]


def test_past_the_limit_a_pruned_move_is_a_stub(open_saved, monkeypatch):
    monkeypatch.setattr(appearance, "MAX_PREVIEWS", 10)
    trace = CROWDED["ending"]()
    page = in_large_view(open_saved(trace))
    seek(page, 60)
    assert page.locator(".cell.pruned .upper").all_text_contents() == ["→6", "→7"]
    assert not page.locator(".cell.pruned .veil").count()


@pytest.mark.parametrize(("branching", "depth"), [(30, 2), (2, 10)])
def test_thirty_siblings_and_ten_plies_stay_readable(branching, depth, open_saved):
    trace = tv.minimax(tv.Tree.random(branching, depth))
    page = open_saved(trace)
    seek(page, trace.nodes[-1].steps[-1])
    cells = page.evaluate("""() => [...document.querySelectorAll(".cell .upper")].map((text) =>
        text.textContent && text.getBoundingClientRect().toJSON())""")
    assert faults(page, 3, writing=16, spoken=20) == []
    seek(page, trace.nodes[-1].steps[-1])
    words = " ".join(page.locator(".line-view .size").all_text_contents())
    left_out = sum(map(int, re.findall(r"(\d+) more", words)))
    above = sum(map(int, re.findall(r"↑ (\d+) pl", words)))
    assert len(cells) + left_out == (branching * (depth + 1 - above) if above else 1 + branching * depth)
    assert page.locator(".cell.current").count() == 1
    for a, b in combinations([box for box in cells if box], 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
