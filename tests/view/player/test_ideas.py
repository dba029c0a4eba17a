"""What shows the idea beside the numbers: the number line, motion, the large board, and a search that waits."""

import random
from itertools import product

import pytest

import ttt_viz as tv
from tests.view.player.reading import read_at, seek
from tests.zoo import ENDING, TEXTBOOK, ZOO, sampled
from ttt_viz.view.draw.position import marked_places
from ttt_viz.view.showing import playback_of, stills_of

STILL = {"reduced_motion": "reduce"}
LINE = """() => {
  const box = (selector) => document.querySelector(`.number-line ${selector}`).getBoundingClientRect();
  const [alpha, beta, v] = ["alpha", "beta", "v"].map((name) => box(`.tick.${name}`)).map((b) => b.x + b.width / 2);
  const labels = [...document.querySelectorAll(".number-line b")].map((label) => label.textContent);
  return { alpha, beta, v, labels, window: box(".open").width };
}"""


def test_the_window_narrows_on_the_number_line_and_closes_at_the_cutoff(open_saved):
    page, lines = open_saved(tv.alphabeta(TEXTBOOK), **STILL), {}
    for step in (0, 13, 17, 23):
        seek(page, step)
        lines[step] = page.evaluate(LINE)
    assert lines[13]["labels"][:2] == ["α = 3", "β = +∞"]
    assert lines[17]["labels"] == ["α = 3", "β = +∞", "v = 2: cutoff"]
    assert lines[23]["labels"] == ["α = 3", "β = 14", "v = 14"]
    assert lines[17]["v"] < lines[17]["alpha"] < lines[17]["beta"]
    assert lines[0]["window"] > lines[13]["window"] > lines[23]["window"] > lines[17]["window"] == 0


@pytest.mark.parametrize(
    "name",
    sampled(
        ["deep", "hopeful", "tie", "no ties", "window", "infinite", "pvs no ties", "named"], "tie", "window", "infinite"
    ),
)
def test_the_number_line_keeps_the_numbers_in_their_order(name, open_saved):
    trace = ZOO[name]()
    page, compared = open_saved(trace, **STILL), 0
    for step, line in enumerate(read_at(page, range(len(trace.events)), LINE)):
        numbers = {}
        for tick, label in zip(("alpha", "beta", "v"), line["labels"], strict=True):
            text = label.partition(" = ")[2].partition(":")[0].replace("−", "-").replace("∞", "inf").lstrip("≈")
            if text and "/" not in text and text[-1] in "f0123456789":
                numbers[tick] = float(text)
        for a in numbers:
            for b in numbers:
                compared += a != b
                assert (numbers[a] < numbers[b]) == (line[a] < line[b] - 3), (step, line)
    assert compared


def test_minimax_has_no_number_line(open_saved):
    assert not open_saved(tv.minimax(TEXTBOOK)).locator(".number-line").count()


@pytest.mark.parametrize(("height", "has_line"), [(490, False), (768, True)])
def test_the_number_line_gives_way_to_the_leaves(height, has_line, open_saved):
    page = open_saved(tv.alphabeta(tv.Tree.random(2, 4, seed=3)), viewport={"width": 1024, "height": height})
    page.wait_for_selector(".picture [data-vertex]")
    assert page.locator(".tree-view").count() == 1
    assert page.locator(".number-line").is_visible() == has_line


STEP = """() => {
  document.querySelector('[aria-label="Next step"]').click();
  const token = document.querySelector(".traveller"), ends = token?.getAnimations()[0].effect.getKeyframes();
  const ys = ends?.filter((frame) => frame.transform).map((frame) => new DOMMatrix(frame.transform).f);
  return [document.querySelector(".caption").textContent, token?.textContent, ys && Math.sign(ys[1] - ys[0])];
}"""


def test_a_window_goes_down_and_a_value_comes_up_without_delaying_the_step(open_saved):
    page = open_saved(tv.alphabeta(TEXTBOOK))
    for before, text, direction in [(12, "α 3  β +∞", 1), (15, "2", -1)]:
        ((panel,),) = read_at(page, [before + 1])
        seek(page, before)
        assert page.evaluate(STEP) == [panel["caption"], text, direction]
    page.wait_for_selector(".traveller", state="detached")


def test_nothing_moves_if_the_reader_asks_for_that(open_saved):
    page = open_saved(tv.alphabeta(TEXTBOOK), **STILL)
    for _ in range(32):
        assert page.evaluate(STEP)[1] is None
        assert page.evaluate("document.getAnimations().length") == 0


def test_a_search_that_waits_says_why_and_has_no_halo(open_saved):
    both = tv.compare(tv.minimax([[3, 12, 9], [2, 4, 6], [14, 5, 2]]), tv.alphabeta(TEXTBOOK))
    page = open_saved(both)
    why = "Waiting. This search has pruned the rest of its moves here. The other still has some to try."
    for step in range(17, 23):
        ((_, right),) = read_at(page, [step])
        assert (right["caption"] == why) == (18 <= step <= 21)
        assert page.locator(".panel").last.locator(".current > .halo").is_visible() != (18 <= step <= 21)


@pytest.mark.parametrize(
    ("other", "steps"),
    sampled(list(product(["deepening", "forward", "endgame"], ["all", "key"])), ("forward", "all"), ("endgame", "key")),
)
def test_stills_and_the_player_agree_on_who_waits(other, steps, open_saved):
    both = tv.compare(tv.alphabeta(tv.TicTacToe(ENDING), order="worst"), ZOO[other]()).show(steps=steps)
    positions = range(0, playback_of(both).length(), 5)
    shown = [[panel["caption"] for panel in panels] for panels in read_at(open_saved(both), positions)]
    assert any("Waiting." in caption for captions in shown for caption in captions)
    assert shown == [list(stills_of(both).scene(at, True).captions) for at in positions]


@pytest.mark.parametrize("game", [tv.TicTacToe(), tv.Othello(), tv.ConnectFour(), tv.Pegs()], ids=repr)
def test_the_mark_is_where_a_player_would_have_clicked(game):
    rng = random.Random(1)
    for _ in range(5):
        state = game.initial
        while not game.is_terminal(state):
            move = rng.choice(list(game.actions(state)))
            after, place = game.result(state, move), game.move_place(state, move)
            clicked = [] if place is None else [place] if isinstance(place, int) else list(place)
            arrived, vacated = marked_places(game.board, game.picture(state), game.picture(after))
            assert len(arrived) == bool(clicked) and set(arrived) <= set(clicked)
            assert len(vacated) == 2 * isinstance(game, tv.Pegs)
            state = after


@pytest.mark.parametrize("game", [tv.Othello(), tv.Pegs(), tv.Pacman("teamwork")], ids=["othello", "pegs", "pacman"])
def test_the_large_board_is_the_current_position(game, open_saved):
    trace = (tv.max_search if isinstance(game, tv.Pegs) else tv.alphabeta)(game, depth=3)
    page = open_saved(trace, viewport={"width": 1024, "height": 560})
    assert page.locator(".large-board").bounding_box()["width"] >= 200
    for node in random.Random(2).sample(trace.nodes[1:], 8):
        seek(page, node.steps[0])
        before, after = (game.picture(tv.after(game, *path).initial) for path in (node.path[:-1], node.path))
        assert page.locator(".large-board").get_attribute("data-picture") == after
        marks = (page.locator(f".large-board {kind}").all() for kind in (".arrived", ".vacated"))
        places = tuple([int(mark.get_attribute("data-place")) for mark in kind] for kind in marks)
        assert places == marked_places(game.board, before, after)


def test_a_chance_node_shows_its_sum_as_it_grows(open_saved):
    trace = tv.expectimax("CHANCE\n  (1/2) -> 8\n  (1/4) -> 4\n  (1/4) -> 12")
    panels = read_at(open_saved(trace), range(len(trace.events)))
    values = [panel["nodes"][0][1].replace(" ", "") for (panel,) in panels]
    assert list(dict.fromkeys(values))[:3] == ["", "Σ4", "Σ5"]
    assert values[-1] == "8"
