"""The replay of a Monte Carlo tree search: in the browser against Python, and in every other format."""

import re
from itertools import combinations
from random import Random

import pygraphviz
import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.search.games import count_with
from tests.search.mcts_games import Pig
from tests.view.player.legibility import faults
from tests.view.player.reading import SEEK
from tests.zoo import sampled
from ttt_viz.search.record import mcts_appearance
from ttt_viz.search.record.mcts import BACK_PROPAGATION
from ttt_viz.view.draw.mcts.bars import bar_shapes
from ttt_viz.view.draw.mcts.stills import pictures_at
from ttt_viz.view.draw.mcts.tree import tree_shapes
from ttt_viz.view.showing import stills_of

PROJECTOR = {"viewport": {"width": 1024, "height": 768}, "reduced_motion": "reduce"}
SLIDE = {"viewport": {"width": 1000, "height": 500}, "reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 390, "height": 844}, "reduced_motion": "reduce", "has_touch": True, "is_mobile": True}
READ = """() => {
  const em = parseFloat(getComputedStyle(document.querySelector(".panel")).fontSize);
  const read = (box) => ({
    room: [box.clientWidth / em, box.clientHeight / em],
    shapes: [...box.firstChild.children].map((shape) => ({
      look: [shape.textContent, shape.getAttribute("fill"), shape.getAttribute("stroke") ?? "none"],
      y: (shape.getAttribute("y") ?? shape.getAttribute("d").match(/^M[^ ,]+[ ,]([-\\d.e]+)/)[1]) / em,
      x: shape.getAttribute("x") / em,
    })),
  });
  return {
    tree: read(document.querySelector(".growth")),
    bars: read(document.querySelector(".bars")),
    caption: document.querySelector(".caption").textContent,
    counts: document.querySelector(".counts").textContent,
    picture: document.querySelector(".large-board")?.dataset.picture ?? document.querySelector("pre")?.textContent,
  };
}"""
SEARCHES = {
    "tic-tac-toe": (lambda: tv.mcts(tv.TicTacToe(), iterations=3_000), PROJECTOR),
    "othello": (lambda: tv.mcts(tv.Othello(size=6), iterations=150, exploration=0.2), PHONE),
    "pacman": (lambda: tv.mcts(tv.Pacman(ghosts="random"), iterations=150), SLIDE),
    "pig": (lambda: tv.mcts(Pig()).show(notes={("roll", 3): "Lucky, and <b>rare</b>", (): "Start"}), PROJECTOR),
    "wide": (lambda: tv.mcts([list(range(n, 2 * n)) for n in range(1, 40)], iterations=400), SLIDE),
    "over": (lambda: tv.mcts(tv.TicTacToe("XXX/OO./..."), iterations=2), PHONE),
}


@pytest.mark.parametrize("name", sampled(SEARCHES, "othello", "pig", "over"))
def test_the_browser_agrees_with_python_at_random_steps(name, open_saved):
    trace = SEARCHES[name][0]()
    page, stills = open_saved(trace, **SEARCHES[name][1]), stills_of(trace)
    last = len(stills.visible_steps()) - 1
    for step in [last, 0, 1, 2, 3, 4, *(Random(n).randrange(last) for n in range(25))]:
        seen, moment = page.evaluate(f"(step) => (({SEEK})(step), ({READ})())", step), stills.moment(step)
        assert (seen["caption"], seen["counts"]) == (str(stills.words.caption(moment)), stills.words.tally(moment))
        assert (seen["picture"] or "") == pictures_at(moment)[0]
        tree = tree_shapes(moment, stills.words, *seen["tree"]["room"], stills.notes)
        for part, shapes in (("tree", tree), ("bars", bar_shapes(moment, stills.words, *seen["bars"]["room"]))):
            looks = [[s.text, *(f"var(--{c})" if c else "none" for c in (s.fill, s.stroke))] for s in shapes]
            assert [shape["look"] for shape in seen[part]["shapes"]] == looks, (step, part)
            for shape, drawn in zip(shapes, seen[part]["shapes"], strict=True):
                at = (drawn["x"] if shape.text else shape.points[0][0], drawn["y"])
                assert at == pytest.approx(shape.points[0], abs=1e-6), (step, shape)
    is_phone = SEARCHES[name][1] is PHONE
    assert not faults(page, 6, writing=12 if is_phone else 16, spoken=0 if is_phone else 20, target=40 * is_phone)


def test_an_iteration_says_what_happens_and_whose_wins_they_are():
    trace = tv.mcts(tv.TicTacToe("XOX/OO./X.."), iterations=5)
    steps = range(trace.step_after(3) + 1, trace.step_after(4) + 1)
    assert [stills_of(trace).scene(step, True).captions[0] for step in steps] == [
        "Selection. X tries square 6, the first with the highest UCB1: 0/1 + √2·√(ln(3)/1) ≈ 1.482.",
        "Expansion. O has not yet tried square 8, so it joins the tree.",
        "Simulation. The game needs no rollout from here: O wins.",
        "Back-propagation. Each node on the path gets a visit. Only those that count O's wins get a win.",
    ]
    assert re.search(r"≈−?\d.*an estimate, not a proof", repr(tv.picture(trace)))


@pytest.mark.parametrize("game", [tv.ConnectFour(), tv.Pacman("starving")], ids=["connect four", "pacman"])
@pytest.mark.parametrize(("width", "height"), [(40, 34), (31, 18)])
def test_labels_never_overlap_or_leave_the_picture_and_the_current_node_has_one(game, width, height):
    stills = stills_of(tv.mcts(game, iterations=600, exploration=0.4))
    for step in Random(0).sample(stills.visible_steps(), 40):
        moment = stills.moment(step)
        shapes = tree_shapes(moment, stills.words, width, height, {})
        boxes = [shape.points for shape in shapes if shape.form == "rect" and shape.stroke in ("max", "min")]
        assert all(left >= 0 and right <= width and bottom <= height for (left, _), (right, bottom) in boxes)
        for (a, b), (c, d) in combinations(boxes, 2):
            assert b[0] <= c[0] or d[0] <= a[0] or b[1] <= c[1] or d[1] <= a[1], step
        halos = [shape for shape in shapes if shape.form == "rect" and shape.width == 0.5]
        assert len(halos) == 1 or (halos and moment.phase == BACK_PROPAGATION)


def test_edges_thicken_with_visits_and_rare_branches_fold_away():
    trace = tv.mcts(tv.TicTacToe("X../.../..."), iterations=3_000)
    stills, visits = stills_of(trace), sorted(child.visits for child in trace.children)
    shapes = tree_shapes(stills.moment(None), stills.words, 40, 30, {})
    edges = [shape for shape in shapes if shape.form == "line" and shape.stroke != "current"]
    widths = sorted(edge.width for edge in edges if edge.points[0][0] == 20 and edge.points[0][1] < 2)
    assert len(widths) == len(visits) and widths[-1] > 2 * widths[0]
    assert 30 < len(edges) < trace.stats.size / 10


def test_it_steps_by_phase_or_by_iteration_and_plays_the_rollout(open_saved):
    trace = tv.mcts(tv.TicTacToe(), iterations=20)
    page, rollout = open_saved(trace), stills_of(trace).record.appearance.rollouts[0]
    page.evaluate(
        """() => { const board = document.querySelector(".large-board"); window.seen = [];
        new MutationObserver(() => seen.push(board.dataset.picture)).observe(board, { attributes: true }); }"""
    )
    for phase in ("Selection", "Expansion", "Simulation"):
        page.get_by_role("button", name="Next step").click()
        expect(page.locator(".phases [aria-current]")).to_have_text(phase)
    expect(page.locator(".large-board")).to_have_attribute("data-picture", rollout[-1])
    assert page.evaluate("seen") == ["X........", *rollout]
    page.get_by_role("button", name="By iteration").click()
    for key, done in (("ArrowRight", 1), ("PageDown", 2), ("ArrowRight", 3), ("ArrowLeft", 2)):
        page.keyboard.press(key)
        expect(page.get_by_role("slider", name="Step")).to_have_value(str(trace.step_after(done)))


def test_a_late_rollout_shows_only_where_it_ends(monkeypatch, open_saved):
    whole = stills_of(tv.mcts(tv.TicTacToe(), iterations=30)).record.appearance.rollouts
    monkeypatch.setattr(mcts_appearance, "MAX_FRAMES", 40)
    page = open_saved(trace := tv.mcts(tv.TicTacToe(), iterations=30))
    page.evaluate(SEEK, trace.step_after(30))
    expect(page.locator(".large-board")).to_have_attribute("data-picture", whole[-1][-1])
    expect(page.locator(".move-made")).to_have_text(f"after {len(whole[-1])} moves")


@pytest.mark.parametrize("suffix", [".svg", ".png", ".pdf", ".gif", ".pptx", ".tex", ".dot"])
def test_every_format(suffix, tmp_path):
    trace = tv.mcts(tv.TicTacToe("XOX/.O./..."), iterations=6)
    several = suffix in (".pdf", ".gif", ".pptx")
    trace.save(file := tmp_path / f"search{suffix}", **({"steps": [1, 22]} if several else {}))
    assert file.stat().st_size > 500
    if suffix == ".dot":
        labels = re.findall(r'n\d+ \[label="(.*?)"', file.read_text(encoding="utf-8"))
        assert labels[1:6] == [f"{child.wins}/{child.visits}" for child in trace.children]


def test_the_users_text_stays_text(open_saved, tmp_path):
    evil = '</script><i>"{move}\\'
    game = count_with(move_label=lambda move: f"{evil}{move}", player_names=(evil, "B"), outcome=lambda _: evil)
    page = open_saved(trace := tv.mcts(game, iterations=9))
    page.evaluate(SEEK, trace.step_after(8) + 1)
    expect(page.get_by_role("status")).to_contain_text(f"{evil} tries the move {evil}")
    trace.save(tmp_path / "search.dot")
    assert len(pygraphviz.AGraph(tmp_path / "search.dot").nodes()) == trace.stats.size


def test_scores_are_not_called_wins_and_long_moves_are_told_apart():
    game = count_with(
        utility=lambda state: 3 * state[0] - 17, move_label=lambda move: f"add to the running total {move}"
    )
    words = stills_of(tv.mcts(game, bounds=(-4, 4))).words
    assert (words.legend, words.labels[1:3]) == (["MAX's share", "MIN's share"], ["…1", "…2"])


def test_what_it_cannot_do_is_refused(tmp_path):
    trace = tv.mcts([[1, 2], [3, 4]])
    for attempt, message in (
        (lambda: tv.compare(trace, tv.minimax([[1, 2], [3, 4]])), "tv.table"),
        (lambda: trace.save(tmp_path / "a.svg", plies=1), "plies="),
        (lambda: trace.show(notes={(5,): "?"}), "no node in the picture"),
        (lambda: trace.step_after(201), "there were 200 iterations"),
        (lambda: tv.mcts([1, 2], record=False).save(tmp_path / "a.html"), "record=False"),
    ):
        with pytest.raises(ValueError, match=message):
            attempt()
