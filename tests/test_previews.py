"""Every kind of page with scripts off, which is how a course system previews a file."""

import json
import re
from base64 import b64decode
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.exercises.submissions import solved, submission, variant_for
from tests.publish.notebooks import DRAWING, SENTENCE, TEXTBOOK, code, png, save, table, text
from ttt_viz.cli import main
from ttt_viz.core.files import kind_of

MARKUP = '</noscript><i id="markup">$title & co</i>'
SAID = f"Due on Friday. {MARKUP}"
OWN = [[31, 47], [23, 59]]  # No generated tree has these leaves.
# For each page, how many notices and how many pictures it shows.
PAGES = {
    **dict.fromkeys(["search", "pair", "deepening", "mcts", "film", "report"], (1, 1)),
    **dict.fromkeys(["practice", "predict", "mcts-question", "mixed", "feedback/s1", "site/playground"], (1, 1)),
    **dict.fromkeys(["deck", "site/talk", "site/talk.slides"], (1, 4)),
    "homework": (1, 0),
    "table": (0, 0),
    "notebook": (0, 1),
    "site/words": (0, 0),
    "site/index": (0, 1),
}


def first_leaf(node):
    return first_leaf(node[0]) if isinstance(node, list) else node


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A folder with each of the PAGES."""
    folder = tmp_path_factory.mktemp("previews")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        write_players()
        write_questions()
        write_lessons(folder)
    return folder


def write_players():
    trace = tv.alphabeta(TEXTBOOK)
    trace.save("search.html")
    trace.table().save("table.html")
    Path("notebook.html").write_text(f'<!doctype html><meta charset="utf-8">{trace._repr_html_()}', "utf-8")
    tv.compare(tv.minimax(TEXTBOOK), trace).save("pair.html")
    tv.deepen(tv.Nim(1, 3), depth=2).save("deepening.html")
    tv.mcts(tv.TicTacToe(), iterations=20, seed=1).save("mcts.html")
    tv.match(tv.TicTacToe(), "random", "random", games=2, seed=1).save("film.html")
    tv.check(first_leaf).save("report.html")


def write_questions():
    tv.practice(TEXTBOOK, OWN, text=MARKUP).save("practice.html", title=MARKUP, instructions=SAID)
    tv.practice(TEXTBOOK, mode="predict").save("predict.html")
    tv.practice(algorithm="mcts", seed=1).save("mcts-question.html")
    tv.practice(seed=1).save("homework.html", hand_in=True, variants=3, title="Homework 2", instructions=SAID)
    tv.practice(tv.practice(seed=1), tv.practice(OWN)).save("mixed.html", hand_in=True, variants=3)
    key = json.loads(Path("mixed-key.json").read_text("utf-8"))
    first_question = key["variants"][variant_for(key, "s1") - 1][0]
    Path("s1.txt").write_text(submission(key, "s1", [solved(first_question), {}]))
    assert main(["grade", "mixed-key.json", "s1.txt", "-o", "grades.csv", "--feedback", "feedback"]) == 0


def write_lessons(folder):
    game = {"text/html": tv.play()._fallback_html(), "text/plain": repr(tv.play())}
    cells = [
        text(f"# Games\n{SENTENCE * 9}", "slide"),
        code("import ttt_viz as tv", tv.alphabeta(TEXTBOOK), slide_type="slide"),
        code("pass", tv.practice(TEXTBOOK), slide_type="subslide"),
        code("tv.play()", game, slide_type="slide"),
        code("pass", {"image/png": png(1500, 300)}, slide_type="fragment"),
        text("Only for the speaker", "notes"),
        text(f"{table(2, 12)}\n\nThe last words", "slide"),
    ]
    talk, words = str(save(folder, cells)), str(save(folder, [text("# Only words")], "words"))
    assert main(["slides", talk, "-o", "deck.html"]) == 0
    assert main(["site", "site", talk, words, "--live"]) == 0


@pytest.fixture
def preview(new_page):
    """A function that opens a file with scripts off, and returns its frame. Each file takes the place of the last."""

    @cache
    def page_for(how, width):
        viewport = {"width": width, "height": 768}
        if how == "turned off":
            return new_page(java_script_enabled=False, viewport=viewport)
        return new_page(strict=False, viewport=viewport)  # The browser logs each script that it blocks.

    def open_(file, how="in a sandbox", width=1280):
        page = page_for(how, width)
        if how == "turned off":
            page.goto(file.as_uri())
            return page.main_frame
        host, style = file.with_name(f"course-system-{file.name}"), "width:100%;height:100vh;border:0"
        frame = f'<iframe sandbox="allow-same-origin" src="{file.name}" style="{style}"></iframe>'
        host.write_text(f'<!doctype html><body style="margin:0;display:flex">{frame}')
        page.goto(host.as_uri())
        return page.frames[1]

    return open_


def drawing_in(html):
    return b64decode(DRAWING.search(html)[1]).decode()


@pytest.mark.parametrize(("how", "width"), [("in a sandbox", 390), ("turned off", 1024)])
def test_every_page_shows_its_notice_and_its_pictures_whole(preview, folder, how, width):
    for name in PAGES:
        assert_is_whole(name, preview(folder / f"{name}.html", how, width), width)


def assert_is_whole(name, frame, width):
    notices, pictures = frame.get_by_role("note").all(), frame.locator("img:visible").all()
    assert (len(notices), len(pictures)) == PAGES[name], name
    for notice in notices:
        assert "download" in notice.inner_text().lower() and notice.bounding_box()["y"] < 20, name
    bottom = 0
    for box in (picture.bounding_box() for picture in pictures):
        assert box["x"] >= 0 and box["x"] + box["width"] <= width and box["height"] > 50, name
        assert box["y"] >= bottom, name
        bottom = box["y"] + box["height"]
    is_cut_off = "(box) => box.scrollHeight > box.clientHeight + 1"
    assert not any(box.evaluate(is_cut_off) for box in frame.locator(".ttt-viz").all()), name
    assert frame.locator(":is(iframe, button, input):visible, #markup").count() == 0, name
    assert frame.evaluate("document.documentElement.scrollWidth") <= width, name


@pytest.mark.parametrize("name", ["search", "practice", "homework", "feedback/s1", "deck", "site/talk"])
def test_with_scripts_on_a_preview_is_not_even_parsed(new_page, folder, name):
    page = new_page()
    page.goto((folder / f"{name}.html").as_uri())
    assert page.locator("noscript *, noscript:visible, #markup").count() == 0
    assert "preview" not in page.locator("body").aria_snapshot()


def test_a_saved_search_shows_the_poster_which_a_notebook_holds_only_once(folder):
    output = tv.alphabeta(TEXTBOOK)._repr_html_()
    saved, shown = drawing_in((folder / "search.html").read_text("utf-8")), drawing_in(output)
    assert saved.partition("<title>")[2] == shown.partition("<title>")[2]
    assert output.count("data:image/svg+xml;base64") == 1


@pytest.mark.parametrize(
    ("name", "leaves"), [("practice", TEXTBOOK), ("predict", TEXTBOOK), ("mixed", OWN), ("feedback/s1", OWN)]
)
def test_the_tree_is_the_right_one_and_has_no_numbers_but_its_leaves(folder, name, leaves):
    words = re.findall(r">([^<]*)</text>", drawing_in((folder / f"{name}.html").read_text("utf-8")))
    assert re.findall(r"\d+", " ".join(words)) == [str(leaf) for branch in leaves for leaf in branch]


@pytest.mark.parametrize(
    ("name", "words"),
    [("homework", ["Homework 2", SAID]), ("practice", [SAID]), ("feedback/s1", ["s1", "10 of 20", "Question 2"])],
)
def test_a_page_of_questions_shows_its_heading(preview, folder, name, words):
    shown = preview(folder / f"{name}.html").inner_text("body")
    assert [each for each in words if each not in shown] == []


def test_a_deck_scrolls_to_its_last_slide_and_keeps_its_notes_back(preview, folder):
    frame = preview(folder / "deck.html")
    frame.page.mouse.move(200, 200)
    frame.page.mouse.wheel(0, 50_000)
    expect(frame.get_by_text("The last words")).to_be_in_viewport()
    assert "speaker" not in frame.inner_text("body")


@pytest.mark.parametrize(("name", "kind"), [("mixed", "homework"), ("feedback/s1", "feedback")])
def test_a_page_is_known_as_ours_and_is_no_submission(folder, tmp_path, name, kind):
    page, grades = folder / f"{name}.html", tmp_path / "grades.csv"
    assert kind_of(page.read_bytes()) == kind
    main(["grade", str(folder / "mixed-key.json"), str(folder / "s1.txt"), str(page), "-o", str(grades)])
    assert grades.read_text("utf-8").count('"graded"') == 1
