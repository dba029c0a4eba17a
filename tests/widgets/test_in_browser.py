"""tv.play and tv.explore in a real JupyterLab and in Voilà, by mouse and by keyboard."""

import re
import sys

import nbformat
import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.jupyter import free_port, notebook_of, serving
from tests.widgets.driving import expect_picture, patience, play_out, press  # noqa: F401

TREE = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


@pytest.fixture
def show(lab, new_page):
    """Run each expression in a cell of one notebook, and return the page and their widgets."""
    pages = []

    def run(*expressions):
        pages.append(page := new_page(strict=False))
        lab.run(page, "import ttt_viz as tv", *expressions)
        expect(page.locator(".live")).to_have_count(len(expressions))
        return page, *page.locator(".live").all()

    yield run
    for page in pages:
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")


def test_each_game_is_played_to_its_end_by_clicking(show):
    games = [tv.TicTacToe(), tv.ConnectFour(), tv.Pegs(), tv.Pacman("teamwork"), tv.Othello()]
    _, *widgets = show(*(f"tv.play(tv.{game!r})" for game in games))
    expect(widgets[-1].locator(".target circle").first).to_have_css("fill", "rgb(194, 24, 91)")
    for game, widget in zip(games, widgets, strict=True):
        news = play_out(widget, game, seed=0)
        assert widget.bounding_box()["height"] <= 560
    assert any("Black has no move, and passes." in said for said in news)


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


def test_unknowns_and_bounds_are_controls(show):
    _, widget = show("tv.explore('[[10, 8, 6], [?x, 9, 7]]', algorithm='expectimax')")
    expect(widget.get_by_label("Wins")).to_be_hidden()
    widget.get_by_label("Bounds").select_option("0 to 10")
    expect(widget.locator(".counts")).to_contain_text("4 leaves")
    widget.get_by_label("x", exact=True).fill("9")
    expect(widget.locator(".counts")).to_contain_text("6 leaves")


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
    expect(widget.locator(".tally")).to_contain_text("11 nodes")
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
    message, menu = widget.get_by_role("alert").bounding_box(), widget.get_by_label("Algorithm").bounding_box()
    assert message["y"] >= menu["y"] + menu["height"], "A refusal of tuples asks for this menu."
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
        widget.locator(".spoken"),
        widget.get_by_role("button", name="Code"),
    )

    def keys(*names):
        for name in names:
            page.keyboard.press(name)

    expect(code).to_have_attribute("aria-pressed", "false")
    code.press("Enter")
    widget.get_by_label("Speed").select_option("4×")
    text.focus()
    keys("Tab", "Enter", "ArrowRight", "ArrowRight", "ArrowRight")
    expect(spoken).to_have_text("Leaf, child 1 of child 2 of the root: 2")
    keys("7", "ArrowLeft", "1")
    expect(text).to_have_value("[[3, 12, 8], [17, 4, 6], [14, 5, 2]]")
    keys("ArrowUp", "ArrowRight")
    expect(widget.get_by_role("group", name="MIN node, child 3 of the root")).to_be_focused()
    keys("Tab", "Enter")
    expect(text).to_have_value("[[3, 12, 8], [14, 5, 2], [17, 4, 6]]")
    keys("ArrowDown")
    expect(widget.get_by_label("Leaf value")).to_have_value("14")
    keys("Escape")
    expect(widget.get_by_role("button", name="Edit a node")).to_be_focused()
    expect(widget.locator(".counts")).to_contain_text("0 cutoffs")
    expect(code).to_have_attribute("aria-pressed", "true")
    expect(widget.get_by_label("Speed")).to_have_value("4")

    press(other, "Edit a node")  # This tree opens in the view of one line of play.
    for key, typed in (("9", 9), ("9", 99)):
        keys(key)
        nodes = tv.alphabeta(large.with_leaf((0, 0, 0, 0), typed)).stats.nodes
        expect(other.locator("textarea")).to_have_value(re.compile(rf"^\[+{typed},"))
        expect(other.locator(".counts")).to_contain_text(f"{nodes} visited")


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
        expect(game).to_have_css("background-color", "rgb(21, 24, 28)")
        press(game, "square 1")
        expect_picture(game, "X...O....")
        press(game, "Why?")
        expect(game.locator(".caption")).to_contain_text("Best for O is square 5")
        explorer.get_by_label("discs").fill("3")
        expect(explorer.locator(".code[readonly]")).to_have_value(
            "tv.alphabeta(tv.Othello(), depth=2, evaluate={'discs': 3, 'mobility': 1, 'corners': 6, 'squares': 0.2})"
        )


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
    expect(explorer.locator(".counts")).to_contain_text("13 nodes")
