"""A tree that is too large for its room is folded: it can be read, has all that the caption names, and cuts no node."""

import random
from itertools import pairwise, product

import pytest

import ttt_viz as tv
from tests.view.player.legibility import faults
from tests.view.player.reading import read_at, seek, switch
from tests.zoo import ZOO, Nim, sampled
from ttt_viz.search.record import appearance

CROWDED = {
    "ending": lambda: tv.alphabeta(tv.TicTacToe("X.O/.X./..O")),
    "tic-tac-toe": lambda: tv.alphabeta(tv.TicTacToe()),
    "connect four": lambda: tv.alphabeta(tv.ConnectFour(), depth=4),
    "othello": lambda: tv.alphabeta(tv.Othello(), depth=5),
    "averages": lambda: tv.expectimax(tv.TicTacToe("X../.O./...")),
    "pacman": lambda: tv.alphabeta(tv.Pacman("teamwork"), depth=9),
    "pegs": lambda: tv.max_search(tv.Pegs(), upper_bound=4),
    "nim": lambda: tv.alphabeta(Nim()),
    "re-searches": lambda: tv.pvs(tv.ConnectFour(), depth=4),
    "tuples": lambda: tv.maxn(tv.TicTacToe("X../.O./...")),
    "wide tree": lambda: tv.alphabeta(tv.Tree.random(30, 2)),
    "deep tree": lambda: tv.alphabeta(tv.Tree.random(2, 10)),
    "exam tree": lambda: tv.alphabeta(tv.Tree.random(3, 3)),
}
ROOMS = {"slide": (1024, 768, 16), "notebook": (860, 560, 16), "phone": (390, 844, 12)}  # With the least writing.

SHOWN_NODES = "[...document.querySelectorAll('.picture [data-node]')].map((node) => Number(node.dataset.node))"
# Text is compared from side to side only within a line, since its box is taller than its letters.
COLLISIONS = """() => {
  const box = (e) => e.getBoundingClientRect();
  const parts = ".cell text, .outline, .stack rect, .window rect, .level";
  const things = [...document.querySelectorAll(`.folded-view :is(${parts})`)];
  const owner = (e) => e.closest(".cell, .stack, .window") ?? e;
  return things.filter((e) => box(e).width).flatMap((thing) => {
    const a = box(thing), middle = (a.top + a.bottom) / 2;
    const hits = (b) => a.left < b.right - 1 && b.left < a.right - 1 && b.top + 2 < middle && middle < b.bottom - 2;
    const other = things.find((other) => owner(other) !== owner(thing) && hits(box(other)));
    return other ? `${owner(thing).textContent} on ${owner(other).textContent}` : [];
  });
}"""


def named_by_the_caption(trace, step):
    """The paths of the nodes that a step is about, from its event alone."""
    event = trace.events[step]
    paths = [event.path]
    if event.kind == "improve":
        paths.append((*event.path, event.move))
    if event.kind == "cutoff" and event.cause is not None:
        paths.append(event.cause)
    return paths


@pytest.mark.parametrize(
    ("name", "room"),
    sampled(
        list(product(CROWDED, ROOMS)),
        *[("tic-tac-toe", room) for room in ROOMS],
        *[(name, "phone") for name in ("nim", "averages", "wide tree")],
        ("pacman", "notebook"),
        ("deep tree", "slide"),
    ),
)
def test_nothing_is_cut_or_covered_and_what_the_caption_names_is_there(name, room, open_saved):
    trace, (width, height, writing) = CROWDED[name](), ROOMS[room]
    page = open_saved(trace, viewport={"width": width, "height": height}, reduced_motion="reduce")
    assert faults(page, 6, writing=writing) == []
    rng, nodes = random.Random(1), trace.nodes
    steps = rng.sample(range(len(trace.events) - 1), 50)
    cutoffs = [event.step for event in trace.events[:20_000] if event.kind == "cutoff"]
    steps = steps[:12] + rng.sample(cutoffs, min(8, len(cutoffs)))
    seen = read_at(page, steps, f"() => [({COLLISIONS})(), {SHOWN_NODES}]")
    for step, (collisions, shown) in zip(steps, seen, strict=True):
        assert collisions == [], step
        assert set(named_by_the_caption(trace, step)) <= {nodes[node].path for node in shown}, step


@pytest.mark.parametrize(("position", "view"), [("XOX/OX./...", ".tree-view"), ("XOX/.O./...", ".folded-view")])
def test_a_search_that_fits_opens_as_its_whole_tree(position, view, open_saved):
    page = open_saved(tv.alphabeta(tv.TicTacToe(position)), viewport={"width": 1024, "height": 768})
    assert page.locator(view).count() == 1
    assert page.locator(".picture[data-cropped]").count() == 0


@pytest.mark.parametrize("name", sampled(CROWDED, "tic-tac-toe", "wide tree"))
def test_every_move_of_an_open_node_is_a_cell_or_in_a_stack(name, open_saved):
    trace = CROWDED[name]()
    game_moves = {"tic-tac-toe": lambda ply: 10 - ply, "wide tree": lambda ply: 30}.get(name)
    page = open_saved(trace, viewport={"width": 390, "height": 844})
    steps = random.Random(2).sample(range(len(trace.events) - 1), 15)
    for step, (panel,) in zip(steps, read_at(page, steps), strict=True):
        path = trace.events[step].path
        assert [cell["ply"] for cell in panel["cells"] if cell["status"] == "current"] == [len(path)]
        if game_moves and path:
            cells = sum(cell["ply"] == len(path) for cell in panel["cells"])
            assert cells + sum(n for ply, n in panel["stacks"] if ply == len(path)) == game_moves(len(path))


@pytest.mark.parametrize(
    "game", [tv.TicTacToe("X.O/.X./..O"), tv.Tree([[3, 12], [2, [4, 1], 6]])], ids=["boards", "tree"]
)
def test_until_the_cutoff_the_picture_is_that_of_minimax(game, open_saved):
    path, pictures = tv.alphabeta(game).pruned[0][:-1], []
    for trace in (tv.alphabeta(game), tv.minimax(game)):
        page = switch(open_saved(trace), "Whole tree", on=False)
        seek(page, next(node for node in trace.nodes if node.path == path).steps[0])
        moves = page.locator(f'.cell[data-ply="{len(path) + 1}"] .node').all()
        pictures.append({move.inner_html().partition("<title>")[0] for move in moves})
    assert len(pictures[0]) > 1
    assert pictures[0] == pictures[1]


def test_without_previews_no_move_to_come_is_drawn(open_saved, monkeypatch):
    monkeypatch.setattr(appearance, "MAX_PREVIEWS", 10)
    trace = CROWDED["ending"]()
    page = switch(open_saved(trace), "Whole tree", on=False)
    for (panel,) in read_at(page, range(0, len(trace.events), 3)):
        assert not [cell for cell in panel["cells"] if cell["status"] in ("unvisited", "pruned")]


def test_the_children_in_a_crowded_tree_stay_under_their_parent(open_saved):
    """Windows fill the third row, which pushes its nodes away from where their children would like to be."""
    tree = tv.Tree(tv.Nim(5, take=(1, 2, 3), misere=True)).to_list()
    style = tv.Style(shapes="squares", windows="history", cuts="named")
    trace = tv.alphabeta(tree, order="reversed").show(style=style)
    page = open_saved(trace, viewport={"width": 1024, "height": 700}, reduced_motion="reduce")
    seek(page, len(trace.events) - 1)
    lefts = "(all) => all.map((e) => [e.dataset.node, e.querySelector('.outline').getBoundingClientRect().x])"
    found = page.locator(".folded-view [data-node]").evaluate_all(lefts)
    x = {trace.nodes[int(node)].path: left for node, left in found}
    only_children = [path for path in x if len(path) == 3 and len(tv.Tree(tree).node(path[:2]).children) == 1]
    assert only_children
    assert all(abs(x[path] - x[path[:2]]) < 80 for path in only_children)


def test_a_small_search_that_is_folded_ends_with_its_cutoff_and_its_moves_in_sight(open_saved):
    trace = tv.alphabeta(tv.Nim(1, 3)).show(style=tv.Style(shapes="squares", windows="history"))
    page = open_saved(trace, viewport={"width": 1024, "height": 600}, reduced_motion="reduce")
    seek(page, len(trace.events) - 1)
    view = page.locator(".folded-view")
    shown = view.locator("[data-node]").evaluate_all("(all) => all.map((e) => Number(e.dataset.node))")
    (pruned,) = trace.pruned
    assert pruned[:-1] in {trace.nodes[node].path[:-1] for node in shown}
    assert "b−2" in view.text_content()


def test_a_window_is_written_only_where_it_changes(open_saved):
    trace = CROWDED["othello"]()
    page = open_saved(trace, viewport={"width": 1024, "height": 900})
    steps = [node.steps[0] for node in random.Random(3).sample(list(trace.nodes), 30)]
    counts = set()
    for (panel,) in read_at(page, steps):
        windows = [lines for _, lines in panel["windows"]]
        assert all(upper != lower for upper, lower in pairwise(windows))
        counts.add(len(windows))
    assert len(counts) > 1


def test_a_finished_game_shows_its_line_and_its_winner_and_no_number_on_a_piece(open_saved):
    trace = CROWDED["tic-tac-toe"]()
    page = open_saved(trace)
    seek(page, next(node for node in trace.nodes if node.path == (1, 2, 3, 4, 5, 6, 7)).steps[-1])
    assert page.locator(".large-board .won").get_attribute("d") == "M2.5,0.5L1.5,1.5L0.5,2.5"  # Squares 3, 5 and 7.
    assert "X wins" in page.locator(".meaning").inner_text()
    assert page.locator(".coordinates text:not([visibility])").all_text_contents() == ["8", "9"]
    assert page.locator(".number-line").count() == 0


def test_only_a_game_of_three_outcomes_loses_its_number_line(open_saved):
    for name, lines in (("quiescence", 1), ("boards", 0)):
        assert open_saved(ZOO[name]()).locator(".number-line").count() == lines
