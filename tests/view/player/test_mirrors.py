"""The JavaScript that mirrors Python gives the same captions, counts and looks at every step. Nothing is drawn."""

import json
from pathlib import Path

import pytest

import ttt_viz as tv
from tests.view.player.reading import said
from tests.zoo import ZOO
from ttt_viz.view.draw.captions import tally
from ttt_viz.view.draw.looks import looks
from ttt_viz.view.showing import playback_of, stills_of
from ttt_viz.view.trace import record_of

JS = Path(tv.__file__).parent / "view/player/js"
FIELDS = ("status", "edge", "value", "window", "slashed", "blamed")

EVERY_STEP = """async (payload) => {
  const names = ["payload", "record", "snapshot", "caption", "looks"];
  const modules = await Promise.all(names.map((name) => import(`/${name}.js`)));
  const { unpack, SearchRecord, Snapshot, caption, tally, lookOf } = Object.assign({}, ...modules);
  const record = new SearchRecord(await unpack(payload));
  return JSON.stringify(Array.from({ length: record.length }, (_, at) => {
    const snapshot = new Snapshot(record, at);
    const [{ vertices }] = record.head.trees[record.roots.indexOf(snapshot.path[0])];
    const { heading, text } = caption(snapshot);
    const looks = vertices.map((vertex) => lookOf(snapshot, vertex, vertices[vertex.parent ?? 0].node !== null));
    return [`${heading} ${text}`.trim(), tally(snapshot), looks];
  }));
}"""


@pytest.fixture(scope="module")
def modules(browser):
    """An empty page that can import the player's source. Playwright answers its requests, so there is no server."""
    page = browser.new_page()
    page.route("**/*", lambda route: route.fulfill(body="", content_type="text/html"))
    page.route("**/*.js", lambda route: route.fulfill(path=JS / route.request.url.rpartition("/")[2]))
    page.goto("http://127.0.0.1/")
    yield page
    page.close()


@pytest.mark.parametrize("name", ZOO)
def test_every_step(name, modules):
    trace = ZOO[name]()
    record, playback = record_of(trace), playback_of(trace)
    steps = json.loads(modules.evaluate(EVERY_STEP, playback.settings()["payloads"][0]))
    assert len(steps) == len(trace.events)
    for step, (caption, counts, in_javascript) in enumerate(steps):
        snapshot = stills_of(trace).snapshot(step)
        assert (caption, counts) == (said(trace, step), tally(record, snapshot.counts()))
        layout, *_ = playback.payloads[0].layouts[record.rows.roots().index(snapshot.path[0].node)]
        in_python = [vars(look) | {"window": list(look.window)} for look in looks(record, layout, snapshot)]
        assert [[look[field] for field in FIELDS] for look in in_javascript] == [
            [look[field] for field in FIELDS] for look in in_python
        ], step
