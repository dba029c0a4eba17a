"""What the player draws is what Python says. test_mirrors.py compares more searches, without drawing them."""

import random
from functools import cache
from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image, ImageChops

import ttt_viz as tv
from tests.view.player.reading import position, read_at, said, seek, switch, tree_in_graph, tree_in_player
from tests.zoo import AWKWARD, TEXTBOOK, ZOO, sampled
from ttt_viz.core.text import count, number
from ttt_viz.search.record.snapshot import Snapshot, progress_of
from ttt_viz.view.draw.captions import tally
from ttt_viz.view.player import search
from ttt_viz.view.showing import playback_of, stills_of
from ttt_viz.view.trace import record_of


@pytest.mark.parametrize("name", sampled(ZOO, "textbook", "named", "forward", "pvs", "maxn", "bounds", "watched"))
def test_every_step_agrees_with_the_graph(name, open_saved):
    trace = ZOO[name]()
    page, stills = switch(open_saved(trace), "Whole tree", on=True), stills_of(trace)
    steps = range(len(trace.events))
    for step, (panel,) in zip(steps, read_at(page, steps), strict=True):
        assert panel["caption"] == said(trace, step)
        assert panel["counts"] == tally(record_of(trace), stills.snapshot(step).counts())
        if len(steps) < 40 or step % 7 == 0:
            assert tree_in_player(panel) == tree_in_graph(trace.graph(step)), step


@pytest.mark.parametrize("name", sampled(["textbook", "boards", "deepening"], "textbook", "deepening"))
def test_stepping_back_restores_the_picture_exactly(name, open_saved):
    trace = ZOO[name]()
    page = open_saved(trace, reduced_motion="reduce")
    # Attributes are sorted, since one that is removed and set again moves to the end.
    picture = """() => [...document.querySelectorAll(".player *")].map((e) =>
        [e.tagName, ...[...e.attributes].map((a) => a.name + a.value).sort(), e.children.length || e.textContent])"""
    walk = f"""([name, steps]) => Array.from({{ length: steps }}, () => {{
        const now = JSON.stringify(({picture})());
        document.querySelector(`[aria-label="${{name}}"]`).click();
        return now; }})"""
    first = page.screenshot()
    forward = page.evaluate(walk, ["Next step", len(trace.events)])
    backward = page.evaluate(walk, ["Previous step", len(trace.events)])
    assert len(set(forward)) == len(trace.events)
    assert backward[::-1] == forward
    # Chromium smooths edges a little differently when it repaints only part of a page.
    before, after = (Image.open(BytesIO(png)).convert("L") for png in (first, page.screenshot()))
    assert ImageChops.difference(before, after).getextrema()[1] < 64


def test_the_marked_line_follows_the_textbook(open_saved):
    shown = read_at(open_saved(tv.alphabeta(TEXTBOOK)), range(12, 19))
    assert [panel["marked"] for (panel,) in shown] == [
        ["α = max(α, v)"],
        ["v = +∞"],
        ["v = min(v, value(child, α, β))"],
        ["if terminal: return utility"],
        ["v = min(v, value(child, α, β))"],
        ["if v ≤ α: return v"],
        ["if v ≤ α: return v"],
    ]


def test_markup_in_names_stays_text(open_saved):
    page = open_saved(ZOO["awkward"]())
    assert switch(page, "Whole tree", on=True).locator(".move").all_text_contents() == AWKWARD
    assert page.locator(".name").all_text_contents() == [f"n{name}" for name in AWKWARD]
    assert "<i>game</i>" in page.locator(".title").inner_text()


@pytest.mark.parametrize("whole", [True, False])
def test_a_probability_is_apart_from_its_move_as_in_a_still(whole, open_saved):
    trace = tv.minimax(tv.Tree("CHANCE\n 4 (0.2) -> 10\n heads (0.5) -> 20\n (0.3) -> 30"))
    page = switch(open_saved(trace), "Whole tree", on=whole)
    seek(page, len(trace.events) - 1)
    written = page.locator(".move").all_text_contents()
    in_still = [shape.text for shape in stills_of(trace).scene(None, False).shapes if shape.text in written]
    assert written == in_still == ["4", "0.2", "heads", "0.5", "0.3"]
    pills = [pill.bounding_box() for pill in page.locator(".pill").all()]
    assert len(pills) == 3 and all(a["x"] + a["width"] < b["x"] for a, b in pairwise(pills))


ROOMY = {"width": 1000, "height": 1600}  # Tall enough for every ply.
LARGE = {
    "minimax": lambda: tv.minimax(tv.TicTacToe()),
    "alphabeta": lambda: tv.alphabeta(tv.TicTacToe()),
    "pvs": lambda: tv.pvs(tv.ConnectFour(), depth=5),
    "othello": lambda: tv.alphabeta(tv.Othello(), depth=6, cache=True),
    "deepening": lambda: tv.deepen(tv.ConnectFour(), max_nodes=3000),
}


@cache
def large(name):
    return LARGE[name]()


def show_the_tree(page):
    """Keep the tree in sight at the last step too, where the map would take its place."""
    page.wait_for_selector(".ttt")
    for button in page.get_by_role("button", name="Tree", exact=True).all():
        button.click()


def check_folded_tree(trace, step, panel, kept=None):
    """`kept` lists the nodes of a page that does not hold them all."""
    for cell in panel["cells"]:
        cell["node"] = kept[cell["node"]] if kept and cell["node"] is not None else cell["node"]
    record, cells = record_of(trace), sorted(panel["cells"], key=lambda cell: cell["ply"])
    snapshot = Snapshot(record.steps, step)
    line = [cell for cell in cells if cell["status"] in ("active", "current")]
    assert [(cell["node"], cell["value"]) for cell in line] == [(now.node, now.label) for now in snapshot.path]
    assert panel["counts"] == tally(record, snapshot.counts())
    written, window = {kept[node] if kept else node: lines for node, lines in panel["windows"]}, None
    for now in snapshot.path if trace.stats.cutoffs else ():
        window = written.get(now.node, window)  # One that is not written is the same as the one above.
        assert record.rows.kinds[now.node] > 1 or window == [f"α {number(now.alpha)}", f"β {number(now.beta)}"]
    for cell in cells:
        node = cell["node"]
        assert node not in record.rows.researches or step >= record.steps.opens[node] - 1
        if cell["status"] == "finished":
            assert cell["value"] == progress_of(record.steps, node, step).label
        if cell["size"][:1].isdigit():
            searched, saved = record.rows.ends[node] - node, record.saved_in(node)
            assert cell["size"] == (f"{searched:,} of {searched + saved:,}" if saved else count(searched, "node"))


@pytest.mark.parametrize("name", sampled(LARGE, "alphabeta", "pvs", "deepening"))
def test_random_steps_of_a_large_search_agree(name, open_saved):
    trace = large(name)
    steps = [0, *random.Random(1).sample(range(len(trace.events)), 60), len(trace.events) - 1]
    page = open_saved(trace, viewport=ROOMY)
    show_the_tree(page)
    for step, (panel,) in zip(steps, read_at(page, steps), strict=True):
        check_folded_tree(trace, step, panel)
        assert panel["caption"] == said(trace, step)


def test_a_page_that_would_be_too_large_is_folded_and_says_so(new_page, monkeypatch):
    monkeypatch.setattr(search, "MAX_BYTES", 15_000)
    trace = LARGE["alphabeta"]()
    (payload,) = playback_of(trace).payloads
    assert len(payload.data) <= 15_000
    assert 2 <= payload.folded_at < 9
    kept = [node for node, ply in enumerate(record_of(trace).rows.plies()) if ply <= payload.folded_at]
    page = new_page(viewport=ROOMY)
    page.set_content(playback_of(trace).page())
    show_the_tree(page)
    assert f"folded below {payload.folded_at} plies" in page.locator(".title").inner_text()
    for wanted in [*random.Random(2).sample(range(len(trace.events)), 25), len(trace.events) - 1]:
        ((panel,),) = read_at(page, [wanted])
        step = position(page)
        assert step == wanted or (step < wanted and "are folded on this page" in panel["caption"])
        check_folded_tree(trace, step, panel, kept)
    seek(page, payload.folded_at)
    page.keyboard.press("ArrowRight")
    assert position(page) == trace.nodes[payload.folded_at].steps[-1]
    page.keyboard.press("ArrowLeft")
    assert position(page) == payload.folded_at


def test_a_comparison_shows_both_searches_at_their_own_steps(open_saved):
    both = tv.compare(large("alphabeta"), tv.alphabeta(tv.TicTacToe(), order="best"))
    page = open_saved(both)
    positions = random.Random(3).sample(range(playback_of(both).schedule.length), 25)
    for at, panels in zip(positions, read_at(page, positions), strict=True):
        steps = zip(playback_of(both).schedule.steps_at(at - 1), playback_of(both).schedule.steps_at(at), strict=True)
        for trace, (before, step), panel in zip((both.a, both.b), steps, panels, strict=True):
            assert panel["caption"].startswith("Waiting.") if before == step else panel["caption"] == said(trace, step)
    page.keyboard.press("End")
    assert page.locator(".count-bars b").all_text_contents() == ["18,297", f"{both.b.stats.nodes:,}"]
