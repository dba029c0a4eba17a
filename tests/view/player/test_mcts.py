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
from tests.view.player.reading import SEEK, from_menu, read_at
from tests.zoo import sampled
from ttt_viz.search.record import mcts_appearance
from ttt_viz.view.draw.mcts.bars import bar_shapes
from ttt_viz.view.draw.mcts.board import move_places, overlay, pictures_at
from ttt_viz.view.draw.mcts.tree import TreePicture
from ttt_viz.view.draw.symbols import text_width
from ttt_viz.view.showing import stills_of

PROJECTOR = {"viewport": {"width": 1024, "height": 768}, "reduced_motion": "reduce"}
SLIDE = {"viewport": {"width": 1000, "height": 500}, "reduced_motion": "reduce"}
PHONE = {"viewport": {"width": 390, "height": 844}, "reduced_motion": "reduce", "has_touch": True, "is_mobile": True}
READ = """() => {
  const em = parseFloat(getComputedStyle(document.querySelector(".panel")).fontSize);
  const read = (group, unit) => [...(group?.children ?? [])].map((shape) => {
    const start = shape.getAttribute("d")?.match(/^M([^ ,]+)[ ,]([-\\d.e]+)/).slice(1);
    return {
      look: [shape.textContent, shape.getAttribute("fill"), shape.getAttribute("stroke") ?? "none"],
      at: (start ?? ["x", "y"].map((name) => shape.getAttribute(name))).map((length) => length / unit),
    };
  });
  const room = (box) => [box.clientWidth / em, box.clientHeight / em];
  return {
    tree: read(document.querySelector(".growth g"), em),
    bars: read(document.querySelector(".bars svg"), em),
    overlay: read(document.querySelector(".overlay"), 1),
    rooms: [".growth", ".bars"].map((box) => room(document.querySelector(box))),
    boards: [...document.querySelectorAll(".first-moves > g")].map((board) => board.getCTM().f / em),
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
    "pegs": (lambda: tv.mcts(tv.Pegs(empty=4), iterations=300, exploration=0.3), PHONE),
    "textbook": (lambda: tv.mcts([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), PHONE),
    "over": (lambda: tv.mcts(tv.TicTacToe("XXX/OO./..."), iterations=2), PHONE),
}


def start_of(shape):
    """Where the browser's outline of a shape begins."""
    x, y = shape.points[0]
    return x + {"rect": shape.size, "circle": -shape.size}.get(shape.form, 0), y


def extent(shape):
    """The left, top, right and bottom of a shape, with its outline."""
    across = down = shape.width / 2 if shape.stroke else 0
    if shape.form == "text":
        across, down = text_width(shape.text, shape.size) / 2, shape.size / 2
    xs, ys = zip(*shape.points, strict=True)
    return min(xs) - across, min(ys) - down, max(xs) + across, max(ys) + down


@pytest.mark.parametrize("name", sampled(SEARCHES, "othello", "pig", "pegs", "over"))
def test_the_browser_agrees_with_python_at_random_steps(name, open_saved):
    trace = SEARCHES[name][0]()
    page, stills = open_saved(trace, **SEARCHES[name][1]), stills_of(trace)
    last = len(stills.visible_steps()) - 1
    steps = [last, 0, 1, 2, 3, 4, *(Random(n).randrange(last) for n in range(25))]
    for step, seen in zip(steps, read_at(page, steps, READ), strict=True):
        moment = stills.moment(step)
        assert (seen["caption"], seen["counts"]) == (str(stills.words.caption(moment)), stills.words.tally(moment))
        assert (seen["picture"] or "") == pictures_at(moment)[0]
        tree, board = TreePicture(moment, stills.words, *seen["rooms"][0], stills.notes), stills.record.appearance.board
        bars = bar_shapes(moment, stills.words, *seen["rooms"][1])
        parts = {"tree": list(tree.shapes()), "bars": bars, "overlay": overlay(moment, board) if board else []}
        for part, shapes in parts.items():
            looks = [[s.text, *(f"var(--{c})" if c else "none" for c in (s.fill, s.stroke))] for s in shapes]
            assert [shape["look"] for shape in seen[part]] == looks, (step, part)
            for shape, drawn in zip(shapes, seen[part], strict=True):
                assert drawn["at"] == pytest.approx(start_of(shape), abs=1e-6), (step, shape)
        assert seen["boards"] == pytest.approx([s.head + 0.25 for s in tree.spots.values() if s.board], abs=1e-3)
    is_phone = SEARCHES[name][1] is PHONE
    assert not faults(page, 6, writing=12 if is_phone else 16, spoken=0 if is_phone else 20, target=40 * is_phone)


def test_an_iteration_says_what_happens_and_whose_wins_they_are():
    trace = tv.mcts(tv.TicTacToe("XOX/OO./X.."), iterations=5)
    steps = range(trace.step_after(3) + 1, trace.step_after(4) + 1)
    assert [stills_of(trace).scene(step, True).captions[0] for step in steps] == [
        "Selection. X tries square 6, the first with the highest UCB1: 0/1 + √2·√(ln(3)/1) ≈ 0.000 + 1.482 ≈ 1.482.",
        "Expansion. O has not yet tried square 8, so it joins the tree.",
        "Simulation. The game needs no rollout from here: O wins.",
        "Back-propagation. Each node on the path gets a visit. Only those that count O's wins get a win.",
    ]


@pytest.mark.parametrize("game", [tv.TicTacToe("X../.../..."), [[3, 12, 8], [2, 4, 6], [14, 5, 2]]], ids=["O", "tree"])
def test_the_bars_and_the_answer_are_the_wins_over_the_visits(game):
    trace = tv.mcts(game)
    stills, best = stills_of(trace), next(child for child in trace.children if child.move == trace.move)
    texts = [shape.text for shape in bar_shapes(stills.moment(None), stills.words, 21, 20) if shape.text]
    rates = [float(text) for text in texts if re.fullmatch(r"\d\.\d{3}", text)]
    assert rates == pytest.approx([child.wins / child.visits for child in trace.children], abs=6e-4)
    rate, *utility = re.findall(r"≈ ?([\d.]*\d)", stills.scene(None).captions[0])
    assert float(rate) == pytest.approx(best.wins / best.visits, abs=6e-4)
    assert list(map(float, utility)) == pytest.approx([trace.value] if isinstance(game, list) else [], abs=0.006)


DEEP_OR_WIDE = {
    "connect four": lambda: tv.mcts(tv.ConnectFour(), iterations=600, exploration=0.4),
    "pacman": lambda: tv.mcts(tv.Pacman("starving"), iterations=300, exploration=0.4),
    "pegs": lambda: tv.mcts(tv.Pegs(empty=5), iterations=300, exploration=0.3),
    "wide": SEARCHES["wide"][0],
    "textbook": SEARCHES["textbook"][0],
}


@pytest.mark.parametrize("name", DEEP_OR_WIDE)
def test_nothing_is_cut_no_nodes_overlap_and_the_current_one_is_shown(name):
    stills = stills_of(DEEP_OR_WIDE[name]())
    for step in Random(0).sample(stills.visible_steps(), 30):
        for width, height in ((41, 38), (31, 26), (31, 16)):
            tree = TreePicture(moment := stills.moment(step), stills.words, width, height, {})
            shapes = list(tree.shapes())
            for left, top, right, bottom in map(extent, shapes):
                assert min(left, top, width - right, height - bottom) > -0.1, (step, width, height)
            boxes = [shape.points for shape in shapes if shape.form == "rect" and shape.stroke in ("max", "min")]
            for (a, b), (c, d) in combinations(boxes, 2):
                assert b[0] <= c[0] or d[0] <= a[0] or b[1] <= c[1] or d[1] <= a[1], step
            assert {moment.node, moment.taken or 0} <= set(tree.spots)


def test_first_moves_are_boards_and_thin_branches_fold_away():
    trace = tv.mcts(tv.TicTacToe("X../.../..."), iterations=3_000)
    stills = stills_of(trace)
    tree = TreePicture(stills.moment(None), stills.words, 41, 38, {})
    boards = [stills.record.appearance.pictures[node] for node, spot in tree.spots.items() if spot.board]
    assert [picture.index("O") + 1 for picture in boards] == [child.move for child in trace.children]
    assert 12 < len(tree.spots) < 40 and any(shape.form == "polygon" for shape in tree.shapes())


def test_the_area_of_a_shade_is_the_visits_of_its_move():
    trace = tv.mcts(game := tv.TicTacToe("X../.../..."), iterations=300)
    shades = [shape.points for shape in overlay(stills_of(trace).moment(None), game.board) if shape.fill == "min"]
    areas = {3 * int(top) + int(left) + 1: (right - left) * (bottom - top) for (left, top), (right, bottom) in shades}
    shares = {square: area / sum(areas.values()) for square, area in areas.items()}
    assert shares == pytest.approx({child.move: child.visits / 300 for child in trace.children})


@pytest.mark.parametrize("game", [tv.Othello(), tv.ConnectFour("44"), tv.Pacman("trapped")], ids=lambda game: game.name)
def test_the_pictures_alone_tell_the_place_of_a_move(game):
    record = stills_of(tv.mcts(game, iterations=20)).record
    for node in record.children[0]:
        assert move_places(record, game.board, node) == [game.move_place(game.initial, record.moves[node])]


def test_a_rollout_fades_its_own_pieces_and_occupied_squares_have_no_numbers():
    trace = tv.mcts(game := tv.TicTacToe("XO./.../..."), iterations=1)
    stills, step = stills_of(trace), trace.step_after(1) - 1
    veil, *over = overlay(stills.moment(step), game.board)
    assert veil.fill == "veil" and over == game.board.shapes("XOX......")[len(game.board.background) :]
    numbers = [shape.text for shape in stills.scene(0).shapes if shape.text.isdigit()]
    assert numbers == list("3456789")


def test_a_screen_reader_gets_the_tree_as_lists(open_saved):
    trace = tv.mcts([[3, 12, 8], [2, 4, 6], [14, 5, 2]], iterations=50)
    page = open_saved(trace, **PHONE)
    page.evaluate(SEEK, trace.step_after(50) + 1)
    tree = page.get_by_role("list", name="The search tree")
    expect(tree.get_by_role("listitem")).to_have_count(trace.stats.size)
    moves = tree.locator("> li > ul > li")
    expect(moves).to_contain_text([f"in {child.visits} visits" for child in trace.children])
    expect(moves.nth(trace.move)).to_have_attribute("aria-current", "true")
    expect(moves.first.get_by_role("listitem")).to_contain_text(["Utility 3", "Utility 12"])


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
    veil, board = (page.locator(part).bounding_box() for part in (".overlay", ".large-board g:has(+ .overlay)"))
    assert veil == pytest.approx(board, abs=15)
    from_menu(page, "By iteration").click()
    for key, done in (("ArrowRight", 1), ("PageDown", 2), ("ArrowRight", 3), ("ArrowLeft", 2)):
        page.keyboard.press(key)
        expect(page.get_by_role("slider", name="Step")).to_have_value(str(trace.step_after(done)))


def test_a_late_rollout_shows_only_where_it_ends(monkeypatch, open_saved):
    whole = stills_of(tv.mcts(tv.TicTacToe(), iterations=30)).record.appearance.rollouts
    monkeypatch.setattr(mcts_appearance, "MAX_FRAMES", 40)
    page = open_saved(trace := tv.mcts(tv.TicTacToe(), iterations=30))
    page.evaluate(SEEK, trace.step_after(30) - 1)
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
