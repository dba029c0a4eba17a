"""Make the pictures of the README and the manual: python -m tools.screenshots"""

from pathlib import Path

import ttt_viz as tv
from tests.browser import chromium
from ttt_viz.slides.pages import playground

DOCS = Path(__file__).parents[1] / "docs"


def main() -> None:
    game = tv.TicTacToe()
    pictures = {
        "player.png": (tv.alphabeta(tv.examples.textbook), 17, 560),
        "comparison.png": (tv.compare(tv.minimax(game), tv.alphabeta(game)), 700_000, 720),
        "mcts.png": ((sampled := tv.mcts(game, iterations=1_000)), sampled.step_after(600) + 1, 720),
    }
    with chromium() as browser:
        for name, (shown, step, height) in pictures.items():
            page = browser.new_page(viewport={"width": 1280, "height": height})
            shown.save(file := DOCS / "screenshot.html", step=step)
            page.goto(file.as_uri())
            page.wait_for_selector(".caption")
            page.screenshot(path=DOCS / name)
            file.unlink()
        (file := DOCS / "screenshot.html").write_text(playground(), encoding="utf-8")
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.goto(file.as_uri())
        page.frame_locator("#panel-search iframe").locator(".caption").wait_for()
        page.screenshot(path=DOCS / "playground.png")
        file.unlink()


if __name__ == "__main__":
    main()
