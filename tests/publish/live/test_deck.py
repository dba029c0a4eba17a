"""Live decks and a live site in Chromium, with the network blocked. Native Python is the oracle."""

import json
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from nbformat.v4 import new_output
from playwright.sync_api import expect

import ttt_viz as tv
from tests.publish.checks import check_deck, go_to, open_deck, settle
from tests.publish.notebooks import TEXTBOOK, code, save, text
from tests.publish.test_print import printed, words
from tests.widgets.driving import expect_picture, patience, play_out, press  # noqa: F401
from ttt_viz.cli import main
from ttt_viz.publish.cells import convert
from ttt_viz.publish.hidden import shown_cells
from ttt_viz.publish.lessons import lessons
from ttt_viz.publish.notebook import read_notebook
from ttt_viz.widgets.stills import fingerprint

OWN = """
WEIGHTS = {"corner": 1}
WEIGHTS["corner"] = 5
def corners(state):
    marks = tv.TicTacToe().picture(state)
    return sum(WEIGHTS["corner"] * {"X": 1, "O": -1, ".": 0}[marks[i]] for i in (0, 2, 6, 8)) / 100
def endless(state):
    while True:
        pass
import sys
HERE = "X........" if sys.platform == "emscripten" else "....X...."
"""
WIDGETS = {
    "game": "tv.play()",
    "tree": f"tv.explore({TEXTBOOK})",
    "own": "tv.play(depth=2, evaluate=corners)",
    "long": "tv.play(tv.Othello(), depth=12, prune=False)",
    "endless": "tv.play(depth=1, evaluate=endless)",
    "changed": "tv.play(tv.TicTacToe(HERE), engine='X')",
}


def cells_of(*sources):
    """The cells, with the output that a widget on its last line leaves in a notebook."""
    names, cells = {}, []
    for source in sources:
        if source.startswith(("tv.play", "tv.explore")):
            data, metadata = eval(source, names)._repr_mimebundle_()
            cells += [text("## A widget"), code(source, new_output("display_data", data, metadata=metadata))]
        else:
            exec(source, names)
            cells.append(code(source, slide_type="skip"))
    return cells


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    folder = tmp_path_factory.mktemp("deck")
    notebook = save(folder, [*cells_of("import ttt_viz as tv", OWN, *WIDGETS.values()), text("## The end")])
    assert main(["slides", str(notebook), "--live"]) == 0
    return folder / "talk.slides.html"


def visit(page, name):
    go_to(page, "iframe", index := list(WIDGETS).index(name))
    return page.locator(".content iframe").nth(index).content_frame


def test_the_widgets_of_a_deck_work_and_can_be_stopped(deck, new_page):
    """One visit does for both halves, since Python takes seconds to start."""
    page, workers = new_page(), []
    page.on("worker", lambda worker: workers.append(worker))
    page.goto(deck.as_uri())
    page.wait_for_selector("body.ready", state="attached")
    play_a_game_and_edit_a_tree(page)
    assert len(workers) == 1
    stop_a_long_search_and_an_endless_loop(page)


def test_a_deck_is_small_enough_and_names_its_licences(deck):
    assert deck.stat().st_size < 12e6
    assert all(name in deck.read_text() for name in ("Mozilla Public License", "Eclipse Public License", "BSD"))


def play_a_game_and_edit_a_tree(page):
    game = visit(page, "game")
    expect(game.locator(".still img")).to_be_visible()  # Python is still starting.
    play_out(game, tv.TicTacToe(), seed=1)
    press(game, "Why?")
    expect(game.locator(".caption")).to_contain_text("Done.")

    page.keyboard.press("PageDown")
    tree = page.locator(".content iframe").nth(1).content_frame
    tree.locator('[data-vertex="3"]').click()
    page.keyboard.type("2")
    native = tv.explore(TEXTBOOK)
    native.change([[3, 2, 8], *TEXTBOOK[1:]])
    expect(tree.locator(".tally")).to_have_text(native._scene["counts"])
    expect(tree.locator(".caption")).to_contain_text(f"The root is worth {native.trace.value}.")
    expect(tree.locator(".counts")).to_contain_text(f"{native.trace.stats.leaves} leaves")
    page.keyboard.press("PageDown")  # From inside the leaf's box.
    settle(page)
    assert page.evaluate("Reveal.getIndices().h") == 2

    own = visit(page, "own")
    press(own, "square 5")
    names = {"tv": tv}
    exec(OWN, names)
    (native := eval(WIDGETS["own"], names)).move(5)
    (search,) = native._scene["searches"]
    expect(own.locator(".verdict")).to_have_text(f"{search['move']} {search['value']}{search['work']}")
    page.keyboard.press(".")
    expect(page.locator(".reveal.paused")).to_be_attached()
    page.keyboard.press("PageDown")
    expect(own.locator(".line")).to_be_hidden()
    expect(visit(page, "changed").locator(".line")).to_contain_text("only a picture")


def stop_a_long_search_and_an_endless_loop(page):
    tree = visit(page, "tree")
    tree.locator("textarea").fill("[[1, 2], [7, 8]]")
    expect(tree.locator(".caption")).to_contain_text("worth 7")

    long = visit(page, "long")
    press(long, "d3")
    expect(long.locator(".status")).to_contain_text("Thinking…")
    press(long, "Stop")
    expect(long.locator(".status")).to_have_text("Paused. White to move.")
    long.get_by_label("Depth").select_option("2")
    expect(long.locator(".verdict")).to_contain_text("2 plies ahead")
    picture = long.get_by_role("group", name="Board").get_attribute("data-picture")

    endless = visit(page, "endless")
    press(endless, "square 1")
    endless.locator(".line").get_by_role("button", name="Stop").click()
    expect(endless.locator(".status")).to_have_text("Paused. O to move.")
    expect_picture(endless, "X........")
    expect_picture(visit(page, "long"), picture)
    visit(page, "tree").get_by_label("Algorithm").select_option("Minimax")
    expect(tree.get_by_label("Code", exact=True)).to_have_value("tv.minimax([[1, 2], [7, 8]])")


def test_a_site_shares_one_runtime_on_a_host_and_runs_a_lessons_own_game(tmp_path, new_page, capsys):
    lesson = next(each for each in lessons() if "own-game" in each.name)
    for _ in range(2):
        assert main(["site", str(tmp_path), str(lesson), "--live"]) == 0
    assert capsys.readouterr().err == ""
    assert [file.name for file in tmp_path.iterdir() if file.stat().st_size > 1e6] == ["python.js"]
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        page = new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/{lesson.stem}.html")
        page.locator("iframe[data-job]").scroll_into_view_if_needed()
        game = page.frame_locator("iframe[data-job]")
        press(game, "2")
        expect(game.locator(".status")).to_have_text("The game ends, worth −1 to MAX.")
        page.get_by_role("link", name="Playground").first.click()
        expect(page.get_by_role("tab", name="Your code")).to_be_visible()
        page.close()
        server.shutdown()
    page = open_deck(new_page, tmp_path / f"{lesson.stem}.slides.html")
    check_deck(page)
    go_to(page, "iframe[data-job]")
    expect(page.frame_locator("iframe[data-job]").locator(".status")).to_contain_text("Your move")

    (tmp_path / "python.js").write_text("mine")
    assert main(["site", str(tmp_path), str(lesson), "--live"]) == 1
    assert (tmp_path / "python.js").read_text() == "mine"


def test_a_fingerprint_tells_positions_apart_but_not_the_order_of_a_set():
    assert len({fingerprint(text) for text in ("X..", ".X.", "(1, 2)", "(2, 1)", "{1, 2}", "{1, 3}")}) == 6
    assert fingerprint("({'a', 'b'}, <Nim at 0x7f>)") == fingerprint("({'b', 'a'}, <Nim at 0x10>)")


def test_every_widget_of_the_lessons_is_on_a_slide_and_needs_only_a_few_statements():
    found = []
    for lesson in lessons():
        notebook = read_notebook(lesson)
        if calls := [cell for cell in notebook.cells if re.match(r"tv\.(play|explore)\(", cell.source)]:
            cells = shown_cells(notebook, with_notes=False)
            live, still = (convert(notebook, lesson, cells, live=wanted) for wanted in (True, False))
            frames = [each for cell in live.cells for block in cell.blocks for each in block.select("[data-job]")]
            assert (len(frames), live.warnings, still.is_live) == (len(calls), [], False)
            assert "--live" in "".join(str(block) for cell in still.cells for block in cell.blocks)
            found += [len(json.loads(frame["data-job"])["statements"]) for frame in frames]
    assert len(found) == 6 and max(found) <= 5


def test_the_build_says_why_a_widget_stays_still(tmp_path, capsys):
    sources = ("import numpy, ttt_viz as tv", "tv.play(depth=1, evaluate=lambda state: numpy.pi)")
    assert main(["slides", str(save(tmp_path, cells_of(*sources))), "--live"]) == 0
    warnings, deck = capsys.readouterr().err, (tmp_path / "talk.slides.html").read_text()
    assert "cell 3: tv.play stays a picture: cell 3 needs numpy" in warnings
    assert "holds no Python" in warnings and len(deck) < 1e6 and "To play, run the notebook." in deck

    sources = ("import random, ttt_viz as tv", "leaves = [random.random(), 2]", "tv.explore(leaves)")
    assert main(["slides", str(save(tmp_path, cells_of(*sources))), "--live"]) == 0
    assert "seed" in capsys.readouterr().err and "data-job" not in (tmp_path / "talk.slides.html").read_text()


def test_a_widget_takes_only_the_statements_that_it_needs_from_skipped_cells(tmp_path):
    file = save(tmp_path, cells_of("import ttt_viz as tv", "answer = 42", "leaves = [1, 2]", "tv.explore(leaves)"))
    notebook = read_notebook(file)
    document = convert(notebook, file, shown_cells(notebook, with_notes=True), live=True)
    assert (document.is_live, document.warnings) == (True, [])
    assert "answer = 42" not in "".join(str(block) for cell in document.cells for block in cell.blocks)


def test_a_widget_is_printed_as_its_still(deck, new_page):
    page = open_deck(new_page, deck)
    expect(page.locator("section.present .live > img")).to_be_hidden()
    game, tree, *others = map(words, printed(page))
    assert len(others) == len(WIDGETS) - 1
    assert "1 2 3 4 5 6 7 8 9" in game and "≤2" in tree
