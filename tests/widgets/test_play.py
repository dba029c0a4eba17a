"""tv.play, driven by the messages that its JavaScript sends."""

import json
import time
from threading import Event

import pytest

import ttt_viz as tv
from ttt_viz.view.showing import playback_of


def send(widget, action, wait=True, **details):
    widget._receive({"do": action, "edition": widget._scene["edition"], **details})
    if wait:
        widget._worker.wait()


def choose(widget, name, words):
    send(widget, "set", name=name, value=widget._scene["menus"][name]["options"].index(words))


def test_why_opens_the_very_search_that_chose_the_move():
    widget = tv.play()
    send(widget, "move", index=0)
    assert widget.moves == [1, widget.trace.move] == [1, 5]
    assert widget._scene["searches"][0]["work"] == "Searched 2,338 nodes; minimax would need 59,705."
    send(widget, "why", ply=1)
    assert widget._view["settings"] == playback_of(widget.trace).settings()


def test_stale_repeated_and_illegal_clicks_do_nothing():
    widget = tv.play(engine="neither")
    click = {"do": "move", "edition": widget._scene["edition"], "index": 0}
    send(widget, "move", index=9)
    for _ in range(3):
        widget._receive(click)
    widget._worker.wait()
    widget._receive(click)
    widget._worker.wait()
    assert (widget.moves, widget._scene["error"]) == ([1], "")


def test_a_long_search_says_so_ignores_clicks_and_can_be_stopped():
    def slow(state):
        time.sleep(0.001)
        return 0

    widget, thinking = tv.play(tv.ConnectFour(), depth=12, prune=False, evaluate=slow), Event()
    widget.observe(lambda change: change.new and thinking.set(), "_thinking")
    send(widget, "move", wait=False, index=3)
    assert thinking.wait(20)
    send(widget, "move", wait=False, index=0)
    send(widget, "engine", wait=False)
    send(widget, "stop")
    assert (widget.moves, widget._thinking, widget._scene["paused"]) == ([4], None, True)
    choose(widget, "depth", "1")
    assert len(widget.moves) == 2 and widget.trace.depth == 1


def test_the_settings_reach_the_search():
    widget = tv.play(tv.Othello())
    send(widget, "set", name="prune", value=False)
    choose(widget, "depth", "3")
    choose(widget, "evaluate", "discs")
    choose(widget, "engine", "Black")
    assert repr(widget.trace) == repr(tv.minimax(tv.Othello(), depth=3, evaluate="discs"))
    choose(widget, "first", "f5")
    assert (widget.moves, widget.trace) == (["f5"], None)


def test_an_engine_that_starts_waits_to_be_seen():
    widget = tv.play(first=5)
    assert (widget.moves, repr(widget)) == ([], "<Play tic-tac-toe, the engine plays X>")
    send(widget, "shown")
    assert widget.moves == [5]


def test_the_engine_can_play_both_sides(monkeypatch):
    monkeypatch.setattr("ttt_viz.widgets.play.PACE", 0)
    widget = tv.play(engine="both")
    send(widget, "shown")
    assert (len(widget.moves), widget._scene["status"]) == (9, "A draw.")
    send(widget, "undo")
    assert len(widget.moves) == 8 and widget._scene["paused"]

    endless = tv.play(tv.Pacman("thrashing"), engine="both", depth=1, evaluate="score")
    send(endless, "shown")
    assert len(endless.moves) == 200 and endless._scene["paused"]


def test_a_failing_evaluation_is_shown_and_the_game_goes_on():
    widget = tv.play(depth=1, evaluate=lambda state: 1 / 0)
    send(widget, "move", index=0)
    assert "ZeroDivisionError" in widget._scene["error"]
    choose(widget, "evaluate", "default")
    assert (len(widget.moves), widget._scene["error"]) == (2, "")


@pytest.mark.parametrize(
    ("game", "tone"),
    [(tv.Othello(size=4), "bad"), (tv.ConnectFour(columns=4, rows=4), "even")],
    ids=["Othello", "Four"],
)
def test_a_small_board_has_hints_from_the_start(game, tone):
    """On 4 × 4, White wins Othello, and Connect Four is a draw."""
    widget = tv.play(game, hints=True)
    edition = widget._scene["edition"]
    send(widget, "shown")
    assert [move["hint"]["tone"] for move in widget._scene["moves"]] == [tone] * 4
    assert widget._scene["edition"] > edition and not widget._solving


def test_play_goes_on_while_hints_are_worked_out():
    solving, clicked = Event(), Event()

    class Held(tv.TicTacToe):
        def utility(self, state):
            if widget and widget._solving:
                solving.set()
                assert clicked.wait(20)
            return tv.TicTacToe().utility(state)

    widget = None
    widget = tv.play(Held(), hints=True)
    send(widget, "shown", wait=False)
    assert solving.wait(20)
    assert [move["hint"] for move in widget._scene["moves"]] == [None] * 9
    send(widget, "move", wait=False, index=0)
    clicked.set()
    widget._worker.wait()
    assert widget.moves == [1, 5]
    assert [move["hint"]["mark"] for move in widget._scene["moves"]] == ["D7"] * 7


def test_a_throw_is_announced_even_if_the_engine_replies_at_once():
    widget = tv.play(tv.Tree(["max", ["chance", (0.5, ["min", 5, 2]), (0.5, ["min", 6, 3])], 1]), seed=0)
    send(widget, "move", index=0)
    assert widget._scene["news"] == f"MAX plays 0. By chance: {widget.moves[1]}. MIN plays 1."


def test_moves_from_python():
    widget = tv.play()
    widget.move(1, 2)
    assert widget.moves == [1, 5, 2, 3]
    with pytest.raises(ValueError, match="3 is not legal"):
        widget.move(3)


@pytest.mark.parametrize(
    "game", [tv.TicTacToe("XXX/OO./..."), tv.Pegs(), tv.Pacman("trapped", ghosts="random"), [[1, "inf"], [2, 3]]]
)
def test_the_scene_is_json_and_a_static_page_gets_a_picture(game):
    widget = tv.play(game, hints=True)
    send(widget, "shown")
    json.dumps([widget._scene, widget._setup], allow_nan=False)
    data, _ = widget._repr_mimebundle_()
    assert data["text/html"].startswith(tv.picture(game)._repr_html_()) and "Run All Cells" in data["text/html"]
    assert "application/vnd.jupyter.widget-view+json" in data


def test_the_peg_game_opens_with_its_hints():
    moves = tv.play(tv.Pegs(), hints=True)._scene["moves"]
    assert [move["hint"] and move["hint"]["mark"] for move in moves] == ["score 4", "score 4"]


@pytest.mark.parametrize("engine", ["O", "X", "neither"])
def test_a_new_game_can_be_undone(engine):
    widget = tv.play(engine=engine)
    send(widget, "shown")
    send(widget, "move", index=3)
    moves, trace = widget.moves, widget.trace
    for _ in range(2):
        send(widget, "new")
    assert len(widget.moves) == (engine == "X") and widget._scene["canUndo"]
    send(widget, "undo")
    assert (widget.moves, widget.trace) == (moves, trace)


def test_a_checkpoint_brings_back_the_position_and_the_settings():
    widget, again = (tv.play(tv.Pacman("trapped", ghosts="random"), seed=seed) for seed in (1, 2))
    choose(widget, "depth", "3")
    send(widget, "set", name="prune", value=False)
    send(widget, "engine")
    again._restore(widget._checkpoint())
    again._worker.wait()
    assert len(widget.moves) > 1 and (again.moves, again.state) == (widget.moves, widget.state)
    assert again._session.settings == widget._session.settings


def restored(widget, checkpoint):
    widget._restore(json.loads(json.dumps(checkpoint)))
    widget._worker.wait()
    return widget


def test_reports_come_back_with_no_search_and_why_shows_the_search_that_was_made():
    calls = []

    def corners(state):
        calls.append(state)
        return tv.Othello(size=6).features["corners"](state)

    widget, between, again = (tv.play(tv.Othello(size=6), depth=2, evaluate=corners) for _ in range(3))
    choose(widget, "iterations", "30")
    for name, words in (("depth", "3"), ("evaluate", "discs"), ("algorithm", "Monte Carlo"), ("algorithm", "Minimax")):
        choose(widget, name, words)
        send(widget, "move", index=0)
        send(widget, "set", name="prune", value=not widget._scene["prune"])
    calls.clear()
    again = restored(again, restored(between, widget._checkpoint())._checkpoint())
    assert again._scene["searches"] == widget._scene["searches"] and not calls
    assert len(again._scene["searches"]) == 4
    for report in widget._scene["searches"]:
        for each in (widget, again):
            send(each, "why", ply=report["ply"])
        assert again._view == widget._view and not again._scene["error"]


def test_what_was_undone_can_be_redone_after_a_reload():
    widget = tv.play()
    widget.move(1, 9)
    moves, searches = widget.moves, widget._scene["searches"]
    for _ in range(2):
        send(widget, "undo")
    again = restored(tv.play(), widget._checkpoint())
    assert again.moves == []
    for _ in range(2):
        send(again, "redo")
    assert (again.moves, again._scene["searches"]) == (moves, searches)


def test_why_refuses_a_search_that_cannot_be_made_again():
    widget = tv.play(depth=1, evaluate=lambda state: 0.5)
    widget.move(1)
    again = restored(tv.play(depth=1, evaluate=lambda state: 0.25), widget._checkpoint())
    send(again, "why", ply=1)
    assert again._scene["error"] and not again._view
    assert again._scene["searches"] == widget._scene["searches"]


def test_a_checkpoint_of_an_earlier_release_has_no_reports_and_opens():
    menus = {"engine": "White", "algorithm": "Minimax", "iterations": "1,000", "depth": "2", "evaluate": "discs"}
    rest = {"first": "its choice", "prune": "False", "hints": "False", "moves": "0:person 0:engine"}
    widget = restored(tv.play(tv.Othello()), menus | rest)
    assert (widget.moves, widget._scene["searches"], widget._scene["error"]) == (["d3", "c3"], [], "")
    send(widget, "move", index=0)
    assert [report["ply"] for report in widget._scene["searches"]] == [3]


def test_othello_says_that_empty_squares_count():
    over = tv.play(tv.Othello("OOO./OOOO/OOOO/OOO."))._scene
    assert (over["status"], over["score"]) == ("White wins by 16 (counting 2 empty squares).", "Black 0, White 14")
