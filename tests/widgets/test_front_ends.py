"""The widgets where a notebook is not at its best: reopened, disconnected, in a box, or deaf to threads."""

import sys
import threading
from contextvars import ContextVar
from types import ModuleType, SimpleNamespace

import nbformat
import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.jupyter import notebook_of
from ttt_viz.publish.lessons import lessons
from ttt_viz.widgets.worker import let_messages_in

WAIT = {"timeout": 30_000}


def click(widget, index):
    widget._hear({"do": "move", "edition": widget._scene["edition"], "index": index})


def test_a_saved_lesson_shows_its_still_on_a_new_kernel(lab, new_page):
    page = new_page(strict=False)
    name = lab.open(page, nbformat.read(next(each for each in lessons() if each.name.startswith("10")), as_version=4))
    lab.command(page, "notebook:run-all-cells")
    game, line = page.locator(".live"), page.get_by_text("Run the cell to play.").locator("visible=true")
    game.get_by_role("button", name="square 1").click()
    expect(game.locator(".news")).to_have_text("O plays square 5.", **WAIT)
    expect(line).to_have_count(0)
    page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext.session.kernel.status === 'idle'")
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(game.get_by_role("alert")).to_contain_text("Disconnected", **WAIT)
    assert game.locator(".play").evaluate("(game) => game.inert")

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    lab.reopen(page := new_page(strict=False), name)
    expect(page.get_by_text("model not found")).to_be_attached(**WAIT)
    expect(page.get_by_text("model not found")).to_be_hidden()
    expect(page.get_by_text("Run the cell to play.")).to_be_visible()
    expect(page.locator(".ttt-spare img")).to_be_visible()


def test_in_a_box_in_a_small_window_and_with_a_slider_that_is_too_long(lab, new_page):
    page = new_page(strict=False, viewport={"width": 900, "height": 700})
    setup = "import ipywidgets as w, ttt_viz as tv\nreplay = tv.Replay(tv.alphabeta([[3, 12], [2, 4]]))"
    linked = "n = w.IntText(description='Linked'); w.link((replay, 'step'), (n, 'value'))"
    sources = (
        setup,
        "w.HBox([tv.play()])",
        "w.HBox([tv.explore([[1, 2], [3, 4]])])",
        linked + "; w.HBox([w.VBox([n, replay])])",
    )
    lab.open(page, notebook_of(*sources))
    lab.command(page, "notebook:run-all-cells")
    expect(page.locator(".ttt.live")).to_have_count(2, **WAIT)
    expect(page.locator(".player")).to_have_count(2, **WAIT)
    column = page.locator(".jp-OutputArea-output").first.bounding_box()["width"]
    for widget in page.locator(".ttt-widget").all():
        assert 0.85 * column < widget.bounding_box()["width"] <= column

    page.get_by_role("button", name="square 1").click()
    expect(page.locator(".bar .searched")).to_be_visible(**WAIT)
    side, chart = page.locator(".play .side").bounding_box(), page.locator(".chart .canvas").bounding_box()
    assert chart["height"] > 50 and chart["y"] + chart["height"] <= side["y"] + side["height"] + 1

    page.get_by_label("Linked").fill("99")
    page.keyboard.press("Enter")
    expect(page.get_by_text("There is no step 99. The steps are 0 to")).to_be_visible(**WAIT)
    expect(page.locator(".caption").last).to_contain_text("Done.")


def test_a_job_sees_the_context_of_the_message_that_asked_for_it():
    """ipykernel 7.0 keeps the parent message in a context variable with no default."""
    parent, widget, seen = ContextVar("shell_parent"), tv.play(), []
    widget.observe(lambda _: seen.append(parent.get("none")), "_scene")
    parent.set("the click")
    click(widget, 0)
    widget._worker.wait()
    assert set(seen) == {"the click"}


@pytest.fixture(params=["google.colab", "marimo"])
def no_threads(request, monkeypatch):
    stand_in = SimpleNamespace(running_in_notebook=lambda: True) if request.param == "marimo" else ModuleType("colab")
    monkeypatch.setitem(sys.modules, request.param, stand_in)
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("A thread was started."))


@pytest.mark.usefixtures("no_threads")
class TestWithoutThreads:
    def test_a_message_is_answered_before_it_returns(self):
        game, explorer = tv.play(hints=True), tv.explore([[3, 12], [2, 4]])
        click(game, 0)
        explorer._hear({"source": "leaf", "path": [1, 0], "value": "5"})
        assert (game.moves, explorer.trace.value) == ([1, 5], 4)
        assert all(move["hint"] for move in game._scene["moves"]) and not game._stoppable

    def test_an_engine_that_plays_alone_makes_a_move_each_time_that_it_is_woken(self):
        game = tv.play(engine="both")
        game._hear({"do": "shown"})
        for made in (1, 2, 3):
            assert len(game.moves) == made
            alarm = {"wake": game._alarm["id"]}
            game._hear(alarm)
            game._hear(alarm)  # A second view sends it too.
        game._hear({"do": "stop"})
        game._hear({"wake": game._alarm["id"]})
        assert (len(game.moves), game._scene["paused"]) == (4, True)

    def test_interrupting_the_kernel_pauses_the_game(self):
        def interrupted(_state):
            raise KeyboardInterrupt

        click(game := tv.play(depth=2, evaluate=interrupted), 0)
        assert (game.moves, game._scene["status"]) == ([1], "Paused. O to move.")

    def test_a_message_that_a_search_lets_in_stops_it(self):
        game = tv.play(tv.Othello(), depth=12)
        token = let_messages_in.set(lambda: game._hear({"do": "stop"}))
        try:
            click(game, 0)
        finally:
            let_messages_in.reset(token)
        assert (len(game.moves), game._scene["paused"], game._worker.is_idle) == (1, True, True)
