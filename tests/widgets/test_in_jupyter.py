"""The player and the widgets in a real JupyterLab, by mouse and by keyboard. The tests share a page and a kernel."""

import json
import re
import sys

import nbformat
import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.browser import paper_of
from tests.jupyter import SHARED, WINDOW, free_port, notebook_of, serving
from tests.widgets.driving import expect_picture, patience, play_out, press, saved  # noqa: F401
from ttt_viz.publish.lessons import lessons

TREE = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


WHITE, DARK = "rgb(255, 255, 255)", "rgb(21, 24, 28)"


@pytest.fixture
def show(lab):
    """Run each expression in a cell, and return the page and their widgets."""

    def run(*expressions):
        lab.run(*expressions)
        expect(lab.page.locator(".live")).to_have_count(len(expressions))
        return lab.page, *lab.page.locator(".live").all()

    return run


@pytest.fixture
def open_notebook(lab):
    """Open another notebook of the folder, with no kernel, until the test ends."""

    def open_(name):
        lab.write_cells("")
        lab.command("docmanager:open", path=name, kernelPreference={"shouldStart": False, "canStart": False})
        lab.notebook("context.ready")
        return lab.page

    yield open_
    lab.notebook("dispose()")
    lab.command("docmanager:open", path=SHARED)


def test_the_command_opens_the_first_lesson_trusted_and_asks_about_no_news(lab, open_notebook):
    first = lessons()[0].name
    settings = json.loads(lab.page.locator("#jupyter-config-data").text_content())
    assert "@jupyterlab/apputils-extension:announcements" in settings["disabledExtensions"]
    assert lab.page.request.get(f"{lab.url}/", max_redirects=0).headers["location"].startswith(f"/lab/tree/{first}")
    expect(open_notebook(first).frame_locator(".ttt-viz iframe").first.get_by_role("status")).to_be_visible()


def test_an_untrusted_notebook_shows_the_poster(lab, open_notebook):
    notebook, trace = notebook_of("trace"), tv.alphabeta(TREE)
    data = {"text/html": trace._repr_html_(), "text/plain": repr(trace)}
    notebook.cells[0].outputs = [nbformat.v4.new_output("display_data", data)]
    nbformat.write(notebook, lab.folder / "untrusted.ipynb")
    page = open_notebook("untrusted.ipynb")
    poster = page.locator(".jp-OutputArea img")
    expect(poster).to_be_visible()
    assert poster.evaluate("image => image.naturalWidth") > 500
    assert page.locator(".jp-OutputArea iframe").count() == 0
    assert page.locator(".jp-OutputArea-output").inner_text().strip() == ""


def test_an_untrusted_notebook_stays_light_on_a_dark_desktop(lab, open_notebook):
    notebook = notebook_of("pictures")
    things = tv.picture(TREE), tv.alphabeta(TREE), tv.charts.node_counts(TREE)
    shown = [{"text/html": thing._repr_html_()} for thing in things]
    notebook.cells[0].outputs = [nbformat.v4.new_output("display_data", data) for data in shown]
    nbformat.write(notebook, lab.folder / "pictures.ipynb")
    page = open_notebook("pictures.ipynb")
    pictures = page.locator(".jp-OutputArea img")
    expect(pictures).to_have_count(len(shown))
    page.emulate_media(color_scheme="dark")
    papers = [paper_of(picture) for picture in pictures.all()]
    page.emulate_media(color_scheme="null")
    assert set(papers) == {WHITE}


def test_players_widgets_and_pictures_follow_the_theme(lab):
    own_colours = f"tv.picture({TREE}, style=tv.Style(colours={{'max': 'navy'}}))"
    charts = [f"tv.charts.node_counts({TREE}, theme={theme!r})" for theme in (None, "light")]
    lab.run(f"tv.alphabeta({TREE})", "tv.play()", "tv.TicTacToe()", own_colours, *charts)
    pictures = lab.page.locator(".jp-RenderedHTML > img, picture > img")
    expect(pictures).to_have_count(4, timeout=30_000)
    player, widget = lab.page.frame_locator(".ttt-viz iframe").locator(".ttt"), lab.page.locator(".live")
    expect(player).to_have_css("background-color", WHITE)
    for theme, colour in (("JupyterLab Dark", DARK), ("JupyterLab Light", WHITE)):
        lab.command("apputils:change-theme", theme=theme)
        expect(player).to_have_css("background-color", colour)
        expect(widget).to_have_css("background-color", colour)
        expect(lab.page.locator("#jupyterlab-splash")).to_have_count(0)
        assert [paper_of(picture) for picture in pictures.all()] == [colour, WHITE, colour, WHITE]


def test_the_step_links_both_ways_and_a_slider_may_be_too_long(lab):
    linked = f"""
replay, number, seen = tv.Replay(tv.alphabeta({TREE})), ipywidgets.IntText(description="Linked"), ipywidgets.Label()
ipywidgets.link((replay, "step"), (number, "value"))
replay.observe(lambda change: setattr(seen, "value", f"seen {{change.new}}"), "step")
ipywidgets.VBox([number, seen, replay])"""
    lab.run(linked)
    page = lab.page
    page.get_by_role("button", name="Next step").click()
    expect(page.get_by_text("seen 1", exact=True)).to_be_visible()
    expect(page.get_by_label("Linked")).to_have_value("1")
    page.keyboard.press("c")  # Not JupyterLab's "copy cell".
    expect(page.get_by_label("Linked")).to_have_value("17")
    page.get_by_label("Linked").fill("0")
    page.keyboard.press("Enter")
    expect(page.locator(".ttt").get_by_role("status")).to_contain_text("Start.")
    page.get_by_label("Linked").fill("99")
    page.keyboard.press("Enter")
    expect(page.get_by_text("There is no step 99. The steps are 0 to 32")).to_be_visible()
    expect(page.locator(".ttt").get_by_role("status")).to_contain_text("Done.")


def test_widgets_fill_a_box_in_a_small_window(lab, request):
    page = lab.page
    page.set_viewport_size({"width": 900, "height": 700})
    request.addfinalizer(lambda: page.set_viewport_size(WINDOW))
    widgets = ("tv.play()", "tv.explore([[1, 2], [3, 4]])", "ipywidgets.VBox([tv.Replay(tv.alphabeta([1, 2]))])")
    lab.run(*(f"ipywidgets.HBox([{widget}])" for widget in widgets))
    expect(page.locator(".ttt.live")).to_have_count(2)
    expect(page.locator(".player")).to_have_count(2)
    column = page.locator(".jp-OutputArea-output").first.bounding_box()["width"]
    for widget in page.locator(".ttt-widget").all():
        assert 0.85 * column < widget.bounding_box()["width"] <= column

    page.get_by_role("button", name="square 1").click()
    expect(page.locator(".bar .searched")).to_be_visible()
    side, chart = page.locator(".play .side").bounding_box(), page.locator(".chart .canvas").bounding_box()
    assert chart["height"] > 50 and chart["y"] + chart["height"] <= side["y"] + side["height"] + 1


@pytest.mark.parametrize("neighbour", ["ipywidgets.IntSlider()", "tv.play(tv.Othello())"])
def test_beside_another_widget_the_board_gets_the_room(lab, neighbour):
    lab.run(f"ipywidgets.HBox([tv.play(), {neighbour}])")
    game = lab.page.locator(".live").first
    expect(game.get_by_role("button", name="square 1")).to_be_visible()
    expect(game.get_by_role("figure")).to_be_hidden()
    board = game.locator(".surface svg > g").first
    before = board.bounding_box()
    assert before["width"] > 200
    press(game, "square 1")
    expect(game.locator(".bar")).to_have_count(1)
    assert board.bounding_box()["width"] == before["width"]
    frame, why = game.bounding_box(), game.get_by_role("button", name="Why?").bounding_box()
    assert why["y"] + why["height"] < frame["y"] + frame["height"]


SHORT_GAMES = [tv.TicTacToe(), tv.Nim(), tv.ConnectFour(), tv.Pegs(), tv.Pacman("teamwork"), tv.Othello(size=4)]


@pytest.mark.parametrize(
    "games", [SHORT_GAMES, pytest.param([tv.Othello()], marks=pytest.mark.slow)], ids=["short", "Othello"]
)
def test_each_game_is_played_to_its_end_by_clicking(show, games):
    _, *widgets = show(*(f"tv.play(tv.{game!r})" for game in games))
    expect(widgets[-1].locator(".target .corners").first).to_have_css("stroke", "rgb(194, 24, 91)")
    for game, widget in zip(games, widgets, strict=True):
        news = play_out(widget, game, seed=0)
        assert widget.bounding_box()["height"] <= 560
    assert any("has no move, and passes." in said for said in news)


def test_why_hints_undo_and_the_keyboard(show):
    page, widget, maze = show("tv.play()", "tv.play(tv.Pacman(), engine='neither')")
    press(widget, "square 1")
    expect_picture(widget, "X...O....")
    widget.get_by_role("group", name="Board").click()  # The middle square is taken.
    press(widget, "Why?")
    expect(widget.locator(".caption")).to_contain_text("Best for O is square 5")
    expect(widget.locator(".counts")).to_contain_text("2,338")
    press(widget, "Previous step")
    expect(widget.locator(".caption")).not_to_contain_text("Done.")
    page.keyboard.press("Escape")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect_picture(widget, "XOX.O....")
    press(widget, "Hints")
    expect(widget.get_by_role("button", name="square 8: draw in 5").locator("text")).to_have_text("D5")
    expect(widget.locator(".target.bad")).to_have_count(4)
    widget.get_by_role("figure").press("ArrowLeft")
    expect(widget.locator(".verdict")).to_contain_text("O plays square 5")
    for key, picture in (("u", "X...O...."), ("R", "XOX.O...."), ("n", "." * 9), ("U", "XOX.O...."), ("N", "." * 9)):
        page.keyboard.press(key)
        expect_picture(widget, picture)
    widget.get_by_role("group", name="Board").press("5")
    expect_picture(widget, "O...X....")
    maze.get_by_role("group", name="Board").press("ArrowDown")
    expect(maze.locator(".news")).to_have_text("Pacman goes south.")
    expect(page.locator(".jp-CodeCell")).to_have_count(3)  # No key reached JupyterLab, where "r" makes a cell raw.


def test_a_long_search_is_stopped_and_a_game_with_no_board_has_buttons(show):
    _, widget, plain = show(
        "tv.play(tv.Othello(), depth=12, prune=False)", "tv.play({'<b>left</b>': [3, 5], 'right': [2, 9]})"
    )
    press(widget, "d3")
    expect(widget.locator(".status")).to_contain_text("Thinking…")
    widget.get_by_role("group", name="Board").click()
    press(widget, "Stop")
    expect(widget.locator(".status")).to_have_text("Paused. White to move.")
    widget.get_by_label("Depth").select_option("2")
    expect(widget.locator(".verdict")).to_contain_text("2 plies ahead")
    press(plain, "<b>left</b>")
    expect(plain.locator(".status")).to_have_text("The game ends, worth 3 to MAX.")


def test_unknowns_bounds_and_weights_are_controls(show):
    _, widget, othello = show(
        "tv.explore('[[10, 8, 6], [?x, 9, 7]]', algorithm='expectimax')", "tv.explore(tv.Othello())"
    )
    expect(widget.get_by_label("Wins")).to_be_hidden()
    widget.get_by_label("Bounds").select_option("0 to 10")
    expect(widget.locator(".counts")).to_contain_text("4 leaves")
    widget.get_by_label("x", exact=True).fill("9")
    expect(widget.locator(".counts")).to_contain_text("6 leaves")
    widget.get_by_label("x", exact=True).fill("")
    expect(widget.locator(".counts")).to_contain_text("4 leaves")
    othello.get_by_label("discs").fill("3")
    expect(othello.locator(".code[readonly]")).to_have_value(
        "tv.alphabeta(tv.Othello(), depth=2, evaluate={'discs': 3, 'mobility': 1, 'corners': 6, 'squares': 0.2})"
    )


def test_a_tree_is_edited_in_its_picture_and_as_text(show):
    page, widget = show(f"tv.explore({TREE})")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    code, text, counts = widget.get_by_label("Code", exact=True), widget.locator("textarea"), widget.locator(".counts")
    widget.locator('[data-vertex="2"]').click()
    page.keyboard.type("1")
    expect(widget.locator(".tally")).to_have_text("13 nodes (was 11)")
    page.keyboard.type("x")
    expect(widget.get_by_role("alert")).to_contain_text("'1x' is not a number")
    page.keyboard.press("Escape")
    expect(widget.get_by_role("alert")).to_have_count(0)
    press(widget, "Reset")
    expect(text).to_have_value(str(TREE))
    expect(counts).to_be_visible()
    widget.locator('[data-vertex="6"]').click()
    page.keyboard.type("17")
    expect(text).to_have_value("[[3, 12, 8], [17, 4, 6], [14, 5, 2]]")
    expect(counts).to_contain_text("0 cutoffs")
    widget.locator('[data-vertex="12"]').click()
    press(widget, "Move left")
    expect(text).to_have_value("[[3, 12, 8], [17, 4, 6], [14, 2, 5]]")
    expect(counts).to_contain_text("1 cutoff")

    text.fill("[[10], [10, O]]")
    expect(widget.get_by_role("alert")).to_contain_text("column 13")
    expect(counts).to_contain_text("12 visited")
    text.fill("((10) (10 0))")
    expect(counts).to_contain_text("5 visited")
    expect(widget.get_by_role("alert")).to_have_count(0)
    expect(text).to_have_value("((10) (10 0))")
    widget.get_by_label("Ties").select_option(index=1)
    expect(counts).to_contain_text("6 visited")
    press(widget, "Copy")
    expect(widget.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == code.input_value() == "tv.alphabeta([[10], [10, 0]], prune_ties=False)"


def test_a_tree_is_edited_by_keyboard_and_the_player_keeps_its_switches(show):
    large = tv.Tree.random(3, 4)
    page, widget, other = show(f"tv.explore({TREE})", f"tv.explore({large.to_list()})")
    text, spoken, code = (
        widget.locator("textarea"),
        widget.locator(".editor .spoken"),
        widget.get_by_role("button", name="Code", include_hidden=True),
    )

    def keys(*names):
        for name in names:
            page.keyboard.press(name)

    expect(code).to_have_attribute("aria-pressed", "false")
    widget.get_by_label("More").click()
    widget.get_by_label("Speed").select_option("4×")
    code.press("Enter")
    widget.get_by_role("button", name="Reset").focus()
    keys("Tab", "Enter", "ArrowRight", "ArrowRight", "ArrowRight")
    expect(spoken).to_have_text("Leaf, child 1 of child 2 of the root")
    keys("7", "ArrowLeft", "1")
    expect(text).to_have_value("[[3, 12, 8], [17, 4, 6], [14, 5, 2]]")
    keys("ArrowUp", "ArrowRight")
    expect(widget.get_by_role("group", name="MIN node, child 3 of the root")).to_be_focused()
    keys("Tab", "Tab", "Tab", "Enter")
    expect(text).to_have_value("[[3, 12, 8], [14, 5, 2], [17, 4, 6]]")
    keys("ArrowDown")
    expect(widget.get_by_label("Leaf value")).to_have_value("14")
    keys("Escape")
    expect(widget.get_by_role("button", name="Edit a node")).to_be_focused()
    expect(widget.locator(".counts")).to_contain_text("0 cutoffs")
    expect(code).to_have_attribute("aria-pressed", "true")
    expect(widget.get_by_label("Speed")).to_have_value("4")

    press(other, "Edit a node")  # This tree opens folded.
    for key, typed in (("9", 9), ("9", 99)):
        keys(key)
        nodes = tv.alphabeta(large.with_leaf((0, 0, 0, 0), typed)).stats.nodes
        expect(other.locator("textarea")).to_have_value(re.compile(rf"^\[+{typed},"))
        expect(other.locator(".counts")).to_contain_text(f"{nodes} visited")


def test_monte_carlo_as_an_opponent_and_in_the_explorer(show):
    _, game, explorer = show("tv.play(seed=0)", f"tv.explore({TREE})")
    game.get_by_label("Search", exact=True).select_option("Monte Carlo")
    expect(game.get_by_label("Depth")).to_be_hidden()
    press(game, "square 1")
    expect_picture(game, "X...O....")
    press(game, "Why?")
    expect(game.locator(".caption")).to_contain_text("O decides on square 5, the most visited")
    explorer.get_by_label("Algorithm").select_option("Monte Carlo")
    explorer.get_by_label("Iterations").select_option("30")
    expect(explorer.locator(".mcts .counts")).to_contain_text("iteration 30 of 30")
    explorer.get_by_label("Algorithm").select_option("Minimax")
    expect(explorer.locator(".counts")).to_contain_text("9 leaves")


def test_the_picture_of_a_monte_carlo_search_is_saved(show):
    page, widget = show(f"tv.explore({TREE}, algorithm='mcts', iterations=30)")
    expect(widget.locator(".counts")).to_contain_text("30 of 30")
    assert "/30<" in saved(page, widget, "SVG").read_text(encoding="utf-8")
    assert saved(page, widget, "PNG").read_bytes().startswith(b"\x89PNG")


def menu_named_in(advice):
    """The menu and its item, as in "choose File → Save"."""
    return re.search(r"(\w+) → ([\w ]+)", advice.inner_text()).groups()


def test_once_the_kernel_is_gone_a_player_plays_and_a_widget_says_how_to_bring_it_back(lab):
    """It comes last, so that no other test has to wait for a new kernel."""
    page = lab.page
    lab.run(f"tv.alphabeta({TREE})", "tv.play()")
    game, line = page.locator(".live"), page.locator(".ttt-run").locator("visible=true")
    press(game, "square 1")
    expect(game.locator(".news")).to_have_text("O plays square 5.")
    expect(line).to_have_count(0)
    lab.wait_for_the_kernel()
    lab.notebook("context.save()")

    lab.notebook("sessionContext.restartKernel()")
    expect(game.get_by_role("alert")).to_contain_text("Disconnected")
    assert game.locator(".play").evaluate("(game) => game.inert")
    on_restart = menu_named_in(game.get_by_role("alert"))

    lab.notebook("sessionContext.shutdown()")
    player = page.frame_locator(".ttt-viz iframe")
    player.get_by_role("button", name="Next cutoff").click()
    expect(player.get_by_role("status")).to_contain_text("MAX already has 3 at the root")
    page.keyboard.press("ArrowLeft")
    expect(player.get_by_role("slider", name="Step")).to_have_value("16")

    lab.notebook("dispose()")
    lab.command("docmanager:open", path=SHARED)
    lab.wait_for_the_kernel()
    expect(page.get_by_text("model not found")).to_be_attached()
    expect(page.get_by_text("model not found")).to_be_hidden()
    expect(line).to_have_count(1)
    expect(page.locator(".ttt-spare img")).to_be_visible()

    assert menu_named_in(line) == on_restart
    for name in on_restart:
        page.locator(".lm-MenuBar, .lm-Menu").get_by_text(name, exact=True).click()
    press(game, "square 1")
    expect(game.locator(".news")).to_have_text("O plays square 5.")
    expect(line).to_have_count(0)


@pytest.mark.slow
def test_in_voila(new_page, tmp_path):
    nbformat.write(notebook_of("import ttt_viz as tv\ntv.play()", "tv.explore(tv.Othello())"), tmp_path / "app.ipynb")
    port = free_port()
    command = [sys.executable, "-m", "voila", "app.ipynb", "--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]
    url = f"http://127.0.0.1:{port}"
    with serving([*command, "--theme=dark"], url, tmp_path, cwd=tmp_path):
        page = new_page(strict=False)
        page.route("**/@fortawesome/**", lambda route: route.abort())  # Voilà's own page asks for these icons.
        page.goto(url)
        expect(page.locator(".live")).to_have_count(2)
        game, explorer = page.locator(".live").all()
        expect(game).to_have_css("background-color", DARK)
        press(game, "square 1")
        expect_picture(game, "X...O....")
        press(game, "Why?")
        expect(game.locator(".caption")).to_contain_text("Best for O is square 5")
        explorer.get_by_label("discs").fill("3")
        expect(explorer.locator(".code[readonly]")).to_have_value(
            "tv.alphabeta(tv.Othello(), depth=2, evaluate={'discs': 3, 'mobility': 1, 'corners': 6, 'squares': 0.2})"
        )
