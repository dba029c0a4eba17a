"""Live pages in Chromium: their size, how soon they are ready, and how soon they answer. Run: python -m benchmarks.live

Times are by the clock on the wall, since the work is spread over several processes. An answer is timed inside the
widget's frame, from the input to the first animation frame that has the result.
"""

import io
import sys
import time
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import ttt_viz as tv
from benchmarks.measure import Row, report
from tests.browser import chromium
from tests.publish.checks import go_to
from tests.publish.notebooks import code, save, text
from ttt_viz.cli import main
from ttt_viz.core.game import wrap
from ttt_viz.publish.lessons import lessons

GAMES = (tv.TicTacToe(), tv.Othello(), tv.ConnectFour(), tv.Pegs(), tv.Pacman())
OPENINGS = 5
MOST_REPLIES = 30

# Do something in the widget, and wait until `isDone` says so.
TIMED = """async (act, isDone) => {
  const start = performance.now();
  act();
  do await new Promise(requestAnimationFrame); while (!isDone());
  return performance.now() - start;
}"""
EDIT = f"""(widget, [selector, typed, value]) => ({TIMED})(
  () => Object.assign(widget.querySelector(selector), {{ value: typed }}).dispatchEvent(new Event("input")),
  () => widget.querySelector(".replay > div").shadowRoot.querySelector(".caption")
    .textContent.includes(`worth ${{value}}.`),
)"""
ADD_A_CHILD = f"""(widget) => {{
  const nodes = () => widget.querySelectorAll(".bare [data-vertex]").length;
  const [before, add] = [nodes(), widget.querySelector(".tools button")];
  return ({TIMED})(() => add.click(), () => nodes() > before);
}}"""
REPLY = f"""(widget) => {{
  const before = widget.querySelectorAll(".bar").length;
  const go = [...widget.querySelectorAll("button")].find((button) => button.textContent === "Move for me");
  return ({TIMED})(() => go.click(), () => widget.querySelectorAll(".bar").length > before);
}}"""


def build(notebook: Path, deck: Path) -> Path:
    with redirect_stdout(io.StringIO()):
        assert main(["slides", str(notebook), "--live", "-o", str(deck)]) == 0
    return deck


def opened(browser, deck: Path):
    """The page at its first widget, and the seconds until the slides show and until the widget takes a click."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    start = time.perf_counter()
    page.goto(deck.as_uri(), wait_until="commit")
    page.wait_for_selector("body.ready", state="attached")
    shown = time.perf_counter() - start
    go_to(page, "iframe[data-job]")
    frame = page.query_selector("iframe[data-job]").content_frame()
    frame.wait_for_function("() => document.querySelector('.ttt-widget')")
    return page, shown, time.perf_counter() - start


def starts(browser, deck: Path) -> tuple[float, float]:
    times = []
    for _ in range(OPENINGS):
        page, *seconds = opened(browser, deck)
        times.append(seconds)
        page.close()
    return median(shown for shown, _ in times), median(ready for _, ready in times)


def edits(widget, where: str) -> Iterator[Row]:
    values = Random(0).sample(range(20, 99), 20)
    leaf = widget.locator('.replay [data-vertex="2"]')
    leaf.wait_for()
    typed = [widget.evaluate(EDIT, ["textarea", f"[[{n}, 100, 108], [2, 4, 6], [14, 5, 2]]", n]) for n in values]
    leaf.click()
    leaves = [widget.evaluate(EDIT, [".editor input", str(n), n]) for n in values]
    widget.locator('.replay [data-vertex="0"]').click()
    added = [widget.evaluate(ADD_A_CHILD) for _ in values]
    for what, times in (("a leaf", leaves), ("the shape", added), ("the text, with its pause of 50 ms", typed)):
        yield Row(f"{where}, edit of {what}: median", median(times), "ms", most=200)
        yield Row(f"{where}, edit of {what}: slowest of {len(times)}", max(times), "ms")


def playground(browser, file: Path) -> Iterator[Row]:
    """An edit here is also stored in the browser, with all that Undo needs."""
    with redirect_stdout(io.StringIO()):
        assert main(["playground", "-o", str(file)]) == 0
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    widget = page.frame_locator('iframe[title="Search"]').locator(".explore")
    start = time.perf_counter()
    page.goto(file.as_uri(), wait_until="commit")
    widget.wait_for()
    yield Row("playground: tic-tac-toe is searched and ready", time.perf_counter() - start, "s")
    widget.get_by_label("Examples").select_option("The textbook's tree")
    widget.get_by_label("Tree", exact=True).wait_for()
    yield from edits(widget, "playground")
    page.close()


def replies(browser, folder: Path) -> Iterator[Row]:
    """The engine plays both sides, a move for each click, so that no move is left out."""
    cells = [code("import ttt_viz as tv", slide_type="skip")]
    for game in GAMES:
        source = f"tv.play(tv.{game!r}, engine='neither')"
        cells += [text("## Play"), code(source, tv.play(game, engine="neither")._repr_mimebundle_()[0])]
    page, *_ = opened(browser, build(save(folder, cells), folder / "games.html"))
    for index, game in enumerate(GAMES):
        go_to(page, "iframe[data-job]", index)
        widget, times = page.locator("iframe[data-job]").nth(index).content_frame.locator(".play"), []
        while len(times) < MOST_REPLIES and widget.locator(".status").get_attribute("data-tone") != "over":
            times.append(widget.evaluate(REPLY))
        yield Row(f"live {wrap(game).name}: slowest of {len(times)} replies", max(times), "ms", most=1000)


def rows() -> Iterator[Row]:
    """The results, as they are measured."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with_widgets = [each for each in lessons() if "ttt_viz_fingerprint" in each.read_text(encoding="utf-8")]
        decks = {each.stem: build(each, folder / f"{each.stem}.html") for each in with_widgets}
        yield Row(
            "the largest live deck of a lesson",
            max(each.stat().st_size for each in decks.values()) / 1e6,
            "MB",
            most=12,
        )
        with patch("ttt_viz.publish.live.runtime.bytecode", return_value={}):
            slower = build(next(each for each in lessons() if each.stem == "05-ordering"), folder / "no-node.html")
        with chromium() as browser:
            shown, ready = starts(browser, decks["05-ordering"])
            yield Row("live deck: the slides show", shown, "s")
            yield Row("live deck: the widget is ready", ready, "s", most=4)
            yield Row("the same, built without Node", starts(browser, slower)[1], "s")
            page, *_ = opened(browser, decks["05-ordering"])
            yield from edits(page.frame_locator("iframe[data-job]").locator(".explore"), "live deck")
            page.close()
            yield from playground(browser, folder / "playground.html")
            yield from replies(browser, folder)


if __name__ == "__main__":
    sys.exit(report(rows()))
