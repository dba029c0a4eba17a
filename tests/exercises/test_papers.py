"""Every kind of question on paper, and its key."""

import re
from typing import NamedTuple

import pytest

import ttt_viz as tv
from tests.exams import ESTIMATED, RULES, SECTION, THIRDS
from tests.exercises.trees import TEXTBOOK
from ttt_viz.exercises import worksheet
from ttt_viz.view.draw.flow import MARGIN
from ttt_viz.view.draw.fonts import measured_width

UNKNOWN = "[[3, 12], [?x, 4]]"
BLANKS = "[[[?, ?], [?, ?]], [[?, ?], [?, ?]]]"
BOOK = ["37/100", ["60/79", "3/26", ["16/53", "27/35", ["10/18", "0/3", "0/3"]]], ["1/10", "6/6", "3/4"], "2/11"]
WIDE = tv.Tree.random(3, 3, 1, values=(1, 40))


class Printed(NamedTuple):
    sheet: list
    key: list


@pytest.fixture
def printed(tmp_path, monkeypatch):
    """A function that saves a series, and returns the scenes that would become the pages of its two PDFs."""
    files = []
    monkeypatch.setattr(worksheet, "encode", lambda scenes, _: files.append(scenes) or b"%PDF\n%%EOF\n")

    def save(series, **options):
        series.save(tmp_path / f"{len(files)}.pdf", **options)
        return Printed(*files[-2:])

    return save


def words(*pages):
    return " ".join(shape.text for page in pages for shape in page.shapes if shape.text)


def assert_within_margins(page):
    for shape in page.shapes:
        if not shape.text.startswith("Seed"):
            assert all(MARGIN - 1 < x < page.width - MARGIN + 1 for x, _ in shape.points), shape
            assert all(MARGIN < y < page.height - MARGIN + 1 for _, y in shape.points), shape
        if shape.anchor == "start":
            width = measured_width(shape.text, shape.size, shape.bold, page.style.font)
            assert shape.points[0][0] + width < page.width - MARGIN + 1, shape


@pytest.mark.parametrize(
    ("tree", "options", "on_the_sheet", "in_the_key"),
    [
        (TEXTBOOK, {}, "v ≥ β at MAX, and when v ≤ α at MIN", "C to the leaf 4; C to the leaf 6"),
        (TEXTBOOK, {"prune_ties": False}, "v > β at MAX, and when v < α at MIN", "cutoff (2 < α = 3)"),
        (TEXTBOOK, {"mode": "predict"}, "Cross out each edge", "A is worth 3."),
        (TEXTBOOK, {"algorithm": "negamax"}, "v ≥ β, at any node", "≥−2"),
        (TEXTBOOK, {"ask": ["leaves"]}, "(a) Circle each leaf", "3, 12, 8, 2, 14, 5, 2"),
        (TEXTBOOK, {"windows": True}, "on entering", "α −∞ β +∞ α 3 β +∞ α 3 β +∞"),
        (TEXTBOOK, {"windows": True, "style": tv.Style(windows="final")}, "as they end up", "α 3 β 5"),
        (TEXTBOOK, {"style": tv.Style(shapes="squares", cuts="named")}, "□ is MAX, ○ is MIN", "α cutoff"),
        (WIDE, {}, "Which move", f"A is worth {tv.minimax(WIDE).value}."),
        (tv.TicTacToe("XO./.X./OXO"), {"depth": 2}, "X is MAX", "3 or 6"),
        (SECTION, {"algorithm": "maxn"}, "a tie goes to the left", "A is worth (15, 9)."),
        (THIRDS, {"algorithm": "expectimax", "bounds": [0, 10]}, "between 0 and 10", "C to the leaf 9;"),
        (tv.Tree("max(median(1,5,9),4)", rules=RULES), {}, "B: median", "A is worth 5."),
        (ESTIMATED, {"depth": 2}, "G (12)", "F, G, H, D, J"),
        (ESTIMATED, {"algorithm": "deepen"}, "Question 3", "F, K, L, H, D, O"),
        (UNKNOWN, {}, "as a function of x", "3 for x ≤ 3; x for 3 < x ≤ 4; 4 for x > 4"),
        (UNKNOWN, {"bounds": [0, 20]}, "is pruned", "0 ≤ x ≤ 3 3 B C to the leaf 4"),
        (BLANKS, {}, "Cross out each leaf", "As shown: 3 leaves."),
        (BOOK, {"algorithm": "mcts", "exploration": 1.4}, "27/35", "60/79 0.759 0.338 1.098 selected"),
    ],
)
def test_each_kind_has_one_page_and_its_answers_only_in_the_key(printed, tree, options, on_the_sheet, in_the_key):
    series = tv.practice(tree, **options)
    sheet, key = printed(series)
    assert on_the_sheet in words(*sheet) and in_the_key in words(*key) and in_the_key not in words(*sheet)
    assert len(sheet) == len(series.trees)
    for page in sheet + key:
        assert_within_margins(page)


def test_a_mixed_paper_has_one_name_and_says_on_every_page_whose_it_is(printed):
    nim = tv.practice(tv.Nim(1, 2), text="Ann moves first.")
    series = tv.practice(nim, tv.practice(seed=4, order="reversed"), UNKNOWN)
    sheet, key = printed(series, variants=2, points=[3, 4, 1], instructions="No notes.", extras=True)
    assert len(sheet) == 6
    for index, page in enumerate(map(words, sheet)):
        variant, question = divmod(index, 3)
        assert f"Variant {variant + 1} · Page {question + 1} of 3" in page
        assert f"Question {question + 1} ({(3, 4, 1)[question]} point" in page
        assert page.count("Name") == page.count("No notes.") == (question == 0)
        assert re.findall(r"\(([a-z])\)", page)[:3] == list("abc")
    assert words(sheet[0]).index("Ann moves first.") < words(sheet[0]).index("Algorithm")
    assert "[" not in words(*key) + "".join(question.scene(False).description for question in series._exercises)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("options", [{}, {"windows": True}, {"branching": 3}, {"algorithm": "mcts"}])
def test_a_question_fills_its_page(printed, options, paper):
    (page,) = printed(tv.practice(seed=1, **options), paper=paper).sheet
    assert max(y for shape in page.shapes for _, y in shape.points) > 0.85 * page.height


def test_tasks_run_on_sooner_than_a_tree_is_too_small_to_write_in(printed):
    first, second = printed(tv.practice(seed=1, depth=4, windows=True), extras=True).sheet
    assert min(shape.size for shape in first.shapes if shape.text == "α") > 7
    assert "Question 1, continued" in words(second) and "(f)" in words(second)


def test_a_long_table_runs_on_under_its_headings_and_loses_no_row(printed):
    tree = tv.Tree.random(2, 5, 1, "worst", values=(1, 99))
    series = tv.practice(tree)
    headings, *rows = (" ".join(filter(None, line)) for line in series._exercises[0].table().lines)
    key = printed(series).key
    assert len(key) > 2 and all(f"Question 1, continued {headings}" in words(page) for page in key[1:])
    assert all(row in words(*key) for row in rows)


@pytest.mark.parametrize("font", [None, "monospace"])
def test_long_texts_stay_whole_and_on_the_paper(printed, font):
    text, instructions = "WHO WINS $5 & <b>WHY</b>? " * 70 + "w" * 150, "A line.\n" * 70
    series = tv.practice(TEXTBOOK, text=text, style=tv.Style(font=font))
    sheet = printed(series, instructions=instructions, title="A long title " * 9).sheet
    assert text.replace(" ", "") in words(*sheet).replace(" ", "") and words(*sheet).count("A line.") == 70
    for page in sheet:
        assert page.style.font == font
        assert_within_margins(page)


def test_a_tree_that_cannot_be_read_in_print_is_warned_of(printed):
    with pytest.warns(UserWarning, match="too large to read"):
        printed(tv.practice(tv.Tree.random(12, 2, 1), algorithm="minimax"))


@pytest.mark.parametrize(
    ("game", "names"),
    [
        (tv.Nim(1, 1, 2), ["a, b, c"]),
        (tv.Othello(size=4), ["1, 2, 3, 4", "a, b, c, d"]),
        (tv.ConnectFour(columns=5, rows=4), ["1, 2, 3, 4, 5"]),
        (tv.Nim(3), []),
    ],
)
def test_a_sheet_gives_the_names_that_the_moves_use(printed, game, names):
    sheet = words(*printed(tv.practice(game, depth=1)).sheet)
    assert re.findall(r"\b[a-z0-9](?:, [a-z0-9]\b)+", sheet) == names


def test_the_letters_of_nodes_mean_nothing_else_in_a_question_on_ucb1(printed):
    sheet, key = printed(tv.practice(algorithm="mcts", seed=1))
    assert {"C", "N"} <= {shape.text for shape in sheet[0].shapes}
    assert not [shape.text for shape in sheet[0].shapes if len(shape.text) > 1 and re.search(r"\b[CNU]\b", shape.text)]
    assert "U/N" not in words(*key)
