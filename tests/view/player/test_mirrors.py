"""The JavaScript that mirrors Python gives the same captions, counts and looks at every step. Nothing is drawn."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.view.player.reading import said
from tests.zoo import ZOO
from ttt_viz.view.draw.captions import tally
from ttt_viz.view.draw.looks import looks
from ttt_viz.view.showing import playback_of, stills_of
from ttt_viz.view.trace import record_of

ROOT = Path(__file__).parents[3]
FIELDS = ("status", "edge", "value", "window", "slashed", "blamed", "lit", "cut")


@pytest.fixture(scope="module")
def searched(needs, tmp_path_factory):
    """Each search of the zoo, with what the player's modules say of its steps when Node runs them."""
    esbuild = needs(
        shutil.which("esbuild", path=ROOT / "node_modules/.bin"), "esbuild (python3 run.py lint installs it)"
    )
    program = tmp_path_factory.mktemp("mirrors") / "mirrors.mjs"
    options = ["--bundle", "--platform=node", "--format=esm", "--log-level=error", f"--outfile={program}"]
    subprocess.run([esbuild, Path(__file__).with_name("mirrors.ts"), *options], check=True)
    traces = [search() for search in ZOO.values()]
    payloads = json.dumps([playback_of(trace).settings()["payloads"][0] for trace in traces])
    steps = json.loads(subprocess.check_output(["node", program], input=payloads.encode()))
    return dict(zip(ZOO, zip(traces, steps, strict=True), strict=True))


@pytest.mark.parametrize("name", ZOO)
def test_every_step(name, searched):
    trace, steps = searched[name]
    record, playback = record_of(trace), playback_of(trace)
    assert len(steps) == len(trace.events)
    for step, (caption, counts, in_javascript) in enumerate(steps):
        snapshot = stills_of(trace).snapshot(step)
        assert (caption, counts) == (said(trace, step), tally(record, snapshot.counts()))
        layout, *_ = playback.payloads[0].layouts[record.rows.roots().index(snapshot.path[0].node)]
        in_python = json.loads(json.dumps(looks(record, layout, snapshot), default=vars))
        assert [[look.get(field) or None for field in FIELDS] for look in in_javascript] == [
            [look[field] or None for field in FIELDS] for look in in_python
        ], step
