"""axe-core finds no fault in any kind of page, as it opens or after each of a few presses.

By default each kind is seen on one screen. With `-m slow` it is seen on the others, and so is the playground.
"""

from functools import partial
from itertools import product
from pathlib import Path

import pytest

import ttt_viz as tv
from tests.publish.notebooks import TEXTBOOK, build, code, save, text
from ttt_viz.cli import main

AXE = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
SIZES = {"projector": {"width": 1024, "height": 768}, "phone": {"width": 390, "height": 844}}
SCREENS = list(product(SIZES, ("light", "dark")))
WRONG_LOG = "enter min\nenter max\nleave value=3\nenter max\nleave value=12\nleave value=12\n"


def saved(make, folder, **options):
    make().save(folder / "page.html", **options)
    return folder / "page.html"


def lesson():
    """A notebook with two players, a table with a blank corner, and code that is wider than a phone."""
    searches = {"minimax": tv.minimax(TEXTBOOK), "alpha-beta": tv.alphabeta(TEXTBOOK)}
    source = f"tv.table({{'minimax': tv.minimax({TEXTBOOK}), 'alpha-beta': tv.alphabeta({TEXTBOOK})}})"
    return [text("# Pruning\nWhich leaves?"), code(source, tv.table(searches), *searches.values())]


def site(name, folder):
    assert main(["site", str(folder / "site"), str(save(folder, lesson()))]) == 0
    return folder / "site" / name


def playground(folder):
    assert main(["playground", "-o", str(folder / "playground.html")]) == 0
    return folder / "playground.html"


def series():
    return tv.practice(
        tv.practice(TEXTBOOK, mode="predict"),
        tv.practice(TEXTBOOK, windows=True),
        tv.practice("[[3, 12], [?x, 4]]"),
        tv.practice(["4/10", "5/7", "1/3"], algorithm="mcts"),
    )


# For each kind: what writes it into a folder, and the controls to press.
KINDS = {
    "tree": (partial(saved, lambda: tv.alphabeta(TEXTBOOK), step=17), ["More"]),
    "game": (partial(saved, lambda: tv.deepen(tv.TicTacToe(), depth=4), step=-1), ["Map"]),
    "comparison": (partial(saved, lambda: tv.compare(tv.minimax(TEXTBOOK), tv.alphabeta(TEXTBOOK)), step=17), []),
    "mcts": (partial(saved, lambda: tv.mcts(tv.TicTacToe(), iterations=12, seed=1), step=-1), []),
    "match": (partial(saved, lambda: tv.match(tv.TicTacToe(), "random", "random", games=2), step=3), []),
    "report": (partial(saved, lambda: tv.check(WRONG_LOG)), []),
    "table": (partial(saved, lambda: tv.alphabeta(TEXTBOOK).table()), []),
    "practice": (
        partial(saved, series),
        ["Hint", "Next exercise", "Check", "Replay", "Next exercise", "Next exercise", "Overview: 4 / 4"],
    ),
    "homework": (
        partial(saved, lambda: tv.practice(TEXTBOOK), hand_in=True),
        ["Continue", "Yes, start", "Hand in", "Copy the text"],
    ),
    "deck": (lambda folder: build(folder, lesson()), ["Forward"]),
    "index": (partial(site, "index.html"), []),
    "lesson": (partial(site, "talk.html"), []),
    "playground": (playground, ["Practise", "Play", "Your code", "About this page"]),
}


def cases():
    """Each kind on each screen. The kinds take the screens in turn for the case that is not slow."""
    for (number, kind), screen in product(enumerate(KINDS), SCREENS):
        is_quick = kind != "playground" and screen == SCREENS[(number + 1) % len(SCREENS)]
        yield pytest.param(kind, *screen, marks=() if is_quick else pytest.mark.slow)


def violations(page):
    """Each rule that the page or one of its frames breaks, with the first element that breaks it."""
    for frame in page.frames:
        if not frame.evaluate("'axe' in window"):
            frame.evaluate(AXE.read_text(encoding="utf-8"))
            frame.evaluate("axe.configure({ allowedOrigins: ['<unsafe_all_origins>'] })")  # Ours are sandboxed.
    options = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
    found = page.evaluate("(options) => axe.run(options).then((result) => result.violations)", options)
    return [(rule["id"], rule["nodes"][0]["html"]) for rule in found]


@pytest.mark.parametrize(("kind", "size", "scheme"), list(cases()))
def test_axe_finds_nothing(kind, size, scheme, new_page, needs, tmp_path):
    needs(AXE.exists(), "axe-core (python3 run.py lint installs it)")
    write, presses = KINDS[kind]
    page = new_page(viewport=SIZES[size], color_scheme=scheme, reduced_motion="reduce")
    page.goto(write(tmp_path).as_uri())
    page.locator("body.ready, body:not(:has(.reveal)) :is(main, #host > .ttt)").first.wait_for(state="attached")
    if kind == "homework":
        page.get_by_label("Student ID").fill("ada")
    assert violations(page) == []
    for name in presses:
        page.get_by_label(name, exact=True).or_(page.get_by_text(name, exact=True)).first.press("Enter")
        assert violations(page) == [], name
