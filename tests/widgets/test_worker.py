"""A widget's jobs: in a thread, and in the front ends that drop what a thread sends."""

import sys
import threading
from contextvars import ContextVar
from types import ModuleType, SimpleNamespace

import pytest

import ttt_viz as tv
from ttt_viz.widgets.worker import let_messages_in


def click(widget, index):
    widget._on_message({"do": "move", "edition": widget._scene["edition"], "index": index})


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
        explorer._on_message({"source": "leaf", "path": [1, 0], "value": "5"})
        assert (game.moves, explorer.trace.value) == ([1, 5], 4)
        assert all(move["hint"] for move in game._scene["moves"]) and not game._stoppable

    def test_an_engine_that_plays_alone_makes_a_move_each_time_that_it_is_woken(self):
        game = tv.play(engine="both")
        game._on_message({"do": "shown"})
        for made in (1, 2, 3):
            assert len(game.moves) == made
            alarm = {"wake": game._alarm["id"]}
            game._on_message(alarm)
            game._on_message(alarm)  # A second view sends it too.
        game._on_message({"do": "stop"})
        game._on_message({"wake": game._alarm["id"]})
        assert (len(game.moves), game._scene["paused"]) == (4, True)

    def test_interrupting_the_kernel_pauses_the_game(self):
        def interrupted(_state):
            raise KeyboardInterrupt

        click(game := tv.play(depth=2, evaluate=interrupted), 0)
        assert (game.moves, game._scene["status"]) == ([1], "Paused. O to move.")

    def test_a_message_that_a_search_lets_in_stops_it(self):
        game = tv.play(tv.Othello(), depth=12)
        token = let_messages_in.set(lambda: game._on_message({"do": "stop"}))
        try:
            click(game, 0)
        finally:
            let_messages_in.reset(token)
        assert (len(game.moves), game._scene["paused"], game._worker.is_idle) == (1, True, True)
