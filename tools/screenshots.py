"""Make the pictures of the README and the manual: python -m tools.screenshots"""

import re
import runpy
import subprocess
from contextlib import chdir
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

import ttt_viz as tv
from tests.browser import chromium
from tests.publish.checks import go_to
from ttt_viz.cli import main as command
from ttt_viz.publish.lessons import lessons

IMAGES = Path(__file__).parents[1] / "docs/images"
TEXTBOOK = tv.examples.textbook
LOG = """
enter max board=XOX/XO./O..
enter min board=XOX/XOX/O..
enter max board=XOX/XOX/OO.
leave value=-1
enter max board=XOX/XOX/O.O
enter min board=XOX/XOX/OXO
leave value=0
leave value=0
leave value=0
leave value=0
"""  # The MIN node takes the larger of its two values.
BET = "MAX start\n  keep -> MIN\n    3\n    5\n  toss -> CHANCE\n    heads (1/4) -> 12\n    tails (3/4) -> 2"


def run_examples(page: str) -> dict[str, Any]:
    """Run the Python of a page of the guide, and return its variables."""
    text = (IMAGES.parent / "guide" / page).read_text("utf-8")
    source = "\n".join(re.findall(r"```python\n(.*?)```", text, re.DOTALL))
    file = Path(page).with_suffix(".py").resolve()
    file.write_text(source, encoding="utf-8")  # A report quotes its lines.
    return runpy.run_path(str(file))


def keep(name: str, picture: Image.Image) -> None:
    """Save a picture in few colours. This choice of them keeps the colour of small things, such as an O on the map."""
    smaller = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    smaller.save(IMAGES / f"{name}.png", optimize=True)


def seen(page: Any) -> Image.Image:
    page.wait_for_timeout(300)
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def opened(browser: Any, file: str, height: int, width: int = 1100) -> Any:
    page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    page.goto(Path(file).resolve().as_uri())
    return page


def biggest_cutoff(trace: Any) -> int:
    """The step of the cutoff that saves most, to which the player's key G goes first."""
    cutoffs = [event for event in trace.events if event.kind == "cutoff"]
    return int(max(cutoffs, key=lambda cutoff: trace.saved[cutoff.path]).step)


def players(browser: Any) -> None:
    game, maze = tv.TicTacToe(), tv.Pacman("trapped")
    sampled, tuples = tv.mcts(game, iterations=1_000), [[(10, 1), (8, 3)], [(2, 4), (15, 9)]]
    pruned = tv.alphabeta(game)
    pictures: dict[str, tuple[Any, int | None, int]] = {
        "player": (tv.alphabeta(TEXTBOOK), 17, 520),
        "folded-tree": (pruned, biggest_cutoff(pruned), 540),
        "map-view": (tv.compare(tv.minimax(game), pruned), -1, 680),
        "comparison": (tv.compare(tv.minimax(TEXTBOOK), tv.alphabeta(TEXTBOOK)), 19, 560),  # Minimax reads the 4.
        "mcts": (sampled, sampled.step_after(600) + 1, 620),
        "depth": (tv.alphabeta(tv.TicTacToe("XO./.X./..O"), depth=1), -1, 500),
        "pacman": (tv.expectimax(maze), -1, 620),
        "maxn": (tv.maxn(tuples), -1, 440),
        "nim": (tv.alphabeta(tv.Nim(2, 1)).show(style=tv.Style(shapes="squares", cuts="named")), -1, 640),
        "own-game": (tv.alphabeta(run_examples("own-game.md")["DrawnNim"](1, 2, 0)), -1, 640),
        "check": (tv.check(run_examples("debug.md")["search"]), None, 680),
        "log": (tv.check(LOG), None, 560),
    }
    for name, (shown, step, height) in pictures.items():
        shown.save("page.html", **({} if step is None else {"step": step}))
        page = opened(browser, "page.html", height)
        page.wait_for_selector(".caption")
        keep(name, seen(page))


def in_motion(browser: Any) -> None:
    tv.alphabeta(TEXTBOOK).show(steps="key").save("page.html")
    page, frames = opened(browser, "page.html", 470, 1000), []
    onward = page.get_by_role("button", name="Next step")
    while onward.get_attribute("aria-disabled") != "true":
        page.keyboard.press("ArrowRight")
        frames.append(seen(page).quantize(128, dither=Image.Dither.NONE))
    frames[0].save(IMAGES / "player.gif", save_all=True, append_images=frames[1:], duration=2_000, loop=0)


def saved_pictures() -> None:
    tv.picture(BET).save("tree.png", width=640)
    tv.alphabeta(TEXTBOOK).save("step.png", step=17, width=900)
    tv.charts.node_counts(tv.TicTacToe()).savefig("chart.png", dpi=90)
    tv.charts.savings(tv.TicTacToe()).save("map.png", width=1400)
    run_examples("notation.md")
    for name in ("tree", "step", "chart", "map", "triangles", "squares", "reversed", "negamax"):
        keep(name, Image.open(f"{name}.png"))


def exam() -> None:
    """The first page of an exam beside that of its key. It needs pdftoppm, from Poppler."""
    command(["worksheet", "--variants", "4", "--seed", "7", "--title", "Quiz 1", "-o", "quiz.pdf"])
    for name in ("quiz", "quiz-key"):
        subprocess.run(["pdftoppm", "-png", "-r", "70", "-singlefile", f"{name}.pdf", name], check=True)
    sheet, key = Image.open("quiz.png"), Image.open("quiz-key.png")
    gap = 10
    both = Image.new("RGB", (sheet.width + key.width + 3 * gap, sheet.height + 2 * gap), "lightgrey")
    both.paste(sheet, (gap, gap))
    both.paste(key, (sheet.width + 2 * gap, gap))
    keep("exam", both)


def exercises(browser: Any) -> None:
    tv.practice(TEXTBOOK).save("page.html")
    page = opened(browser, "page.html", 520)
    for node, text in zip("ABCD", ("3", "3", "≤2", "2"), strict=True):
        page.get_by_label(f"The value of {node}").fill(text)
    for edge in ("C to the leaf 4", "C to the leaf 6", "D to the leaf 2"):
        page.get_by_label(edge).click()
    for name in ("B", "Check"):
        page.get_by_role("button", name=name, exact=True).click()
    keep("practice", seen(page))
    homework = ["worksheet", "--hand-in", "--questions", "2", "--seed", "7", "--title", "Homework 2"]
    command([*homework, "--instructions", "Due on Friday.", "-o", "hw.html"])
    page = opened(browser, "hw.html", 640)
    page.get_by_label("Student ID").fill("s1001")
    for name in ("Continue", "Yes, start"):
        page.get_by_role("button", name=name).click()
    leaves = list(map(int, page.locator(".node.terminal .value").all_text_contents()))
    page.get_by_label("The value of E").fill(str(max(leaves[:2])))
    page.get_by_label("The value of F").focus()
    keep("homework", seen(page))


def pages(browser: Any) -> None:
    command(["slides", str(lessons()[4]), "-o", "deck.html"])
    page = opened(browser, "deck.html", 620)
    page.wait_for_selector("body.ready", state="attached")
    go_to(page, ".ttt-viz > iframe", 0)
    for _ in range(4):
        page.wait_for_timeout(400)
        page.keyboard.press("PageDown")
    keep("deck", seen(page))
    command(["site", "public", str(lessons()[2]), str(lessons()[4]), "--title", "CS 101"])
    keep("site", seen(opened(browser, "public/index.html", 560)))
    command(["playground", "-o", "playground.html"])
    page = opened(browser, "playground.html", 720, 1280)
    page.frame_locator("#panel-search iframe").locator(".caption").wait_for()
    keep("playground", seen(page))
    search = page.frame_locator("#panel-search iframe")
    search.get_by_label("New tree").select_option("3 × 2: 6 leaves")
    search.get_by_label("Leaf value").wait_for()
    page.keyboard.type("3\naaa\n12\n8\n5\n2\n")
    search.get_by_text("3 leaves to fill in").wait_for()
    keep("editor", seen(page))
    page.get_by_role("tab", name="Play").click()
    board = page.frame_locator("#panel-play iframe")
    board.get_by_role("button", name="square 1").click()
    board.get_by_text("2,338").first.wait_for()
    keep("play", Image.open(BytesIO(page.locator("#panel-play iframe").screenshot())))


def main() -> None:
    with TemporaryDirectory() as folder, chdir(folder), chromium() as browser:
        saved_pictures()
        exam()
        for make in (players, in_motion, exercises, pages):
            make(browser)


if __name__ == "__main__":
    main()
