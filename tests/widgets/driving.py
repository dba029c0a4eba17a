"""Drive a widget in a browser, wherever it runs, or by the messages that its JavaScript sends."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from ttt_viz.playing import commentary
from ttt_viz.playing.session import Session


@pytest.fixture(autouse=True)
def patience():
    expect.set_options(timeout=30_000)
    yield
    expect.set_options(timeout=5_000)


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def saved(page, widget, format):
    """Press explore's button for "PNG" or "SVG", and return the path of the file that it downloads."""
    with page.expect_download() as started:
        press(widget, f"Save as {format}")
    assert started.value.suggested_filename.endswith(f".{format.lower()}")
    return started.value.path()


def expect_picture(widget, picture):
    expect(widget.get_by_role("group", name="Board")).to_have_attribute("data-picture", picture)


def play_out(widget, game, seed):
    """Click random moves to the end, and check the board against a session of our own. Return what was announced."""
    session, rng, news = Session(game), Random(seed), []
    while not session.is_over:
        expect(widget.locator(".status")).to_contain_text("Your move")
        move = rng.choice(session.legal)
        places = game.move_place(session.state, move)
        for place in places if isinstance(places, tuple) else [places]:
            widget.locator(f'.target[data-place="{place}"]').click()
        session.move(move)
        session.reply()
        expect_picture(widget, game.picture(session.state))
        news.append(widget.locator(".news").inner_text())
    expect(widget.locator(".status")).to_have_text(commentary.sentence(game.outcome(session.state)))
    expect(widget.locator(".bar")).to_have_count(sum(bool(ply.verdict) for ply in session.plies))
    return news


def send(widget, source, **details):
    widget._receive({"source": source, **details})
    widget._worker.wait()


def choose(widget, name, words):
    send(widget, name, value=widget._scene["menus"][name]["options"].index(words))


def reloaded(explorer):
    """Another explorer, made from the checkpoint of this one as a page does after a reload."""
    again = type(explorer)(explorer._start)
    again._restore(json.loads(json.dumps(explorer._checkpoint())))
    again._worker.wait()
    return again
