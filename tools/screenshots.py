"""Make the pictures of the README and the manual: python -m tools.screenshots"""

from contextlib import chdir
from io import BytesIO
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

import ttt_viz as tv
from tests.browser import chromium
from tests.slides.checks import go_to
from ttt_viz.cli import main as command
from ttt_viz.slides.lessons import lessons

IMAGES = Path(__file__).parents[1] / "docs/images"
TEXTBOOK = tv.examples.textbook
BET = "MAX start\n  keep -> MIN\n    3\n    5\n  toss -> CHANCE\n    heads (1/4) -> 12\n    tails (3/4) -> 2"


class Nim:
    """The game of docs/own-game.md, on two heaps."""

    initial = (1, 2), tv.MAX
    board = tv.Board.grid(2, 2, {"o": (tv.Shape.circle(0, 0, 0.35, fill="ink"),)}, lines=None)

    def to_move(self, state: Any) -> Any:
        return state[1]

    def actions(self, state: Any) -> list[tuple[int, int]]:
        return [(heap, take) for heap, size in enumerate(state[0]) for take in range(1, size + 1)]

    def result(self, state: Any, move: tuple[int, int]) -> Any:
        heaps = tuple(size - move[1] * (i == move[0]) for i, size in enumerate(state[0]))
        return heaps, tv.MIN if state[1] is tv.MAX else tv.MAX

    def is_terminal(self, state: Any) -> bool:
        return not any(state[0])

    def utility(self, state: Any) -> int:
        return -1 if state[1] is tv.MAX else 1

    def picture(self, state: Any) -> str:
        return "".join(("o" * size).ljust(2) for size in state[0])

    def move_label(self, move: tuple[int, int]) -> str:
        return f"take {move[1]}"


def value(node: Any, alpha: float = -inf, beta: float = inf, sign: int = 1) -> Any:
    """A student's search, with a mistake."""
    if not isinstance(node, list):
        return sign * node
    for child in node:
        score = -value(child, -beta, -alpha, -sign)
        if score >= beta:
            break
        alpha = max(alpha, score)
    return alpha


def keep(name: str, picture: Image.Image) -> None:
    picture.convert("RGB").quantize(128, dither=Image.Dither.NONE).save(IMAGES / f"{name}.png", optimize=True)


def seen(page: Any) -> Image.Image:
    page.wait_for_timeout(300)
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def opened(browser: Any, file: str, height: int, width: int = 1100) -> Any:
    page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    page.goto(Path(file).resolve().as_uri())
    return page


def players(browser: Any) -> None:
    game, maze = tv.TicTacToe(), tv.Pacman("trapped")
    sampled, tuples = tv.mcts(game, iterations=1_000), [[(10, 1), (8, 3)], [(2, 4), (15, 9)]]
    pictures: dict[str, tuple[Any, int | None, int]] = {
        "player": (tv.alphabeta(TEXTBOOK), 17, 520),
        "large-view": (tv.alphabeta(game), 20_000, 620),
        "comparison": (tv.compare(tv.minimax(TEXTBOOK), tv.alphabeta(TEXTBOOK)), -1, 560),
        "mcts": (sampled, sampled.step_after(600) + 1, 620),
        "depth": (tv.alphabeta(tv.TicTacToe("XO./.X./..O"), depth=1), -1, 500),
        "pacman": (tv.expectimax(maze), -1, 620),
        "maxn": (tv.maxn(tuples), -1, 440),
        "nim": (tv.alphabeta(Nim()), -1, 640),
        "check": (tv.check(value), None, 680),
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


def stills() -> None:
    tv.picture(BET).save("tree.png", width=640)
    tv.alphabeta(TEXTBOOK).save("still.png", step=17, width=900)
    tv.charts.node_counts(tv.TicTacToe()).savefig("chart.png", dpi=90)
    for name in ("tree", "still", "chart"):
        keep(name, Image.open(f"{name}.png"))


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
    command(
        [
            "worksheet",
            "--hand-in",
            "--questions",
            "2",
            "--seed",
            "7",
            "--instructions",
            "Due on Friday.",
            "-o",
            "hw.html",
        ]
    )
    page = opened(browser, "hw.html", 600)
    page.get_by_label("Student ID").fill("s1001")
    page.keyboard.press("Enter")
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
    command(["playground", "-o", "playground.html"])
    page = opened(browser, "playground.html", 720, 1280)
    page.frame_locator("#panel-search iframe").locator(".caption").wait_for()
    keep("playground", seen(page))
    page.get_by_role("tab", name="Play").click()
    board = page.frame_locator("#panel-play iframe")
    board.get_by_role("button", name="square 1").click()
    board.get_by_text("2,338").first.wait_for()
    keep("play", Image.open(BytesIO(page.locator("#panel-play iframe").screenshot())))


def main() -> None:
    with TemporaryDirectory() as folder, chdir(folder), chromium() as browser:
        stills()
        for make in (players, in_motion, exercises, pages):
            make(browser)


if __name__ == "__main__":
    main()
