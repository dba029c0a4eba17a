"""How long pages take to make, how large they are, and how quickly they answer. Run: python3 run.py bench player

A step or a seek is timed in Chromium from the input to the end of layout, which is forced. Painting is left out.
"""

import gc
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import ttt_viz as tv
from benchmarks.measure import Row, best_of, report
from tests.browser import chromium

PERCENTILE = """(kind) => (async () => {
  const slider = document.querySelector('[aria-label="Step"]');
  const next = document.querySelector('[aria-label="Next step"]');
  let seed = 1;
  const seek = () => {
    seed = (seed * 48271) % 2147483647;
    slider.value = Math.floor((seed / 2147483647) * slider.max);
    slider.dispatchEvent(new Event("input"));
  };
  const times = [];
  for (let i = 0; i < 200; i++) {
    if (kind === "step" && i % 20 === 0) seek();
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    kind === "step" ? next.click() : seek();
    document.querySelector(".picture").getBBox();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[Math.floor(times.length * 0.95)];
})()"""

FIRST_CALL = """
import time, ttt_viz as tv
start = time.process_time()
tv.alphabeta(tv.Tree.random(3, 3))._repr_html_()
print(time.process_time() - start)"""


def small_tree() -> Iterator[Row]:
    def html() -> Any:
        return tv.alphabeta(tv.Tree.random(3, 3))._repr_html_()

    yield Row("40-node tree: call to HTML", best_of(7, html)[0] * 1000, "ms", most=100)
    first = min(float(subprocess.check_output([sys.executable, "-c", FIRST_CALL])) for _ in range(3))
    yield Row("40-node tree: the first call, with its imports", first * 1000, "ms")
    yield Row("40-node tree: HTML", len(html().encode()) / 1000, "KB", most=80)


def wait() -> Iterator[Row]:
    """All that a user waits for, against the search alone. Each run makes a new game and a new trace."""

    def search() -> tv.Trace:
        return tv.minimax(tv.TicTacToe())

    alone, whole = best_of(7, search, lambda: search()._repr_html_())
    yield Row("tic-tac-toe minimax: search and page, against the search alone", whole / alone, "×", most=3)


def replay(
    browser: Any, file: Path, name: str, search: Callable[[], Any], targets: tuple[str, ...] = (), key: str = ""
) -> Iterator[Row]:
    """A row has its target if it starts with one of `targets`. The `key` is pressed before the steps are timed."""

    def row(what: str, value: float, unit: str, most: float) -> Row:
        return Row(f"{name}: {what}", value, unit, most=most if what.startswith(targets) else None)

    made: list[str] = []
    yield row("search and page", best_of(2, lambda: made.append(search()._repr_html_()))[0], "s", 3)
    yield row("page, as in a notebook", len(made[0].encode()) / 1e6, "MB", 1.5)
    search().save(file)
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    opened = []
    for _ in range(3):
        start = time.perf_counter()
        page.goto(file.as_uri())
        page.wait_for_function("document.querySelector('.cell, .growth text')")
        opened.append(time.perf_counter() - start)
    yield row("open", sorted(opened)[1], "s", 1)
    if key:
        page.keyboard.press(key)
    yield row("step, 95th percentile", page.evaluate(PERCENTILE, "step"), "ms", 16)
    yield row("seek, 95th percentile", page.evaluate(PERCENTILE, "seek"), "ms", 50)
    page.close()


def growth() -> Iterator[Row]:
    """From 55,505 nodes to 549,946. Linear growth keeps the cost of a node the same."""
    games = tv.TicTacToe("....X...."), tv.TicTacToe()
    jobs = [lambda game=game: tv.minimax(game)._repr_html_() for game in games]
    nodes = [tv.minimax(game, record=False).stats.nodes for game in games]
    peaks = []
    for job in jobs:
        gc.collect()
        tracemalloc.start()
        job()
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    for what, (small, large) in {"time": best_of(2, *jobs), "peak memory": peaks}.items():
        yield Row(f"ten times the nodes: {what} for each node", large / nodes[1] / (small / nodes[0]), "×", most=1.25)
    yield Row("tic-tac-toe minimax: peak memory, search and page", peaks[1] / 1e6, "MB")


def twenty(browser: Any, file: Path) -> Iterator[Row]:
    frames = (tv.alphabeta(tv.TicTacToe(), order="random", seed=seed)._repr_html_() for seed in range(20))
    file.write_text("<meta charset=utf-8>" + "".join(map(str, frames)), encoding="utf-8")
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    start = time.perf_counter()
    page.goto(file.as_uri())
    for frame in page.frames[1:]:
        frame.wait_for_selector(".caption", state="attached")
    yield Row("twenty players on one page: open", time.perf_counter() - start, "s")
    yield Row(
        "twenty players on one page: step, 95th percentile", page.frames[1].evaluate(PERCENTILE, "step"), "ms", most=16
    )
    page.close()


def rows() -> Iterator[Row]:
    yield from small_tree()
    yield from wait()
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "page.html")
        yield from replay(browser, file, "tic-tac-toe minimax", lambda: tv.minimax(tv.TicTacToe()), targets=("",))
        game = tv.TicTacToe()
        yield from replay(browser, file, "tic-tac-toe's map", lambda: tv.alphabeta(game), targets=("",), key="m")
        yield from replay(browser, file, "both in one tree", lambda: tv.compare(tv.minimax(game), tv.alphabeta(game)))
        yield from replay(browser, file, "Othello minimax, depth 6", lambda: tv.minimax(tv.Othello(), depth=6))
        yield from replay(browser, file, "the full peg tree", lambda: tv.max_search(tv.Pegs()))
        yield from twenty(browser, file)
    yield from growth()


if __name__ == "__main__":
    sys.exit(report(rows()))
