"""Every kind of question on paper, and its key."""

import pytest
from pypdf import PdfReader

import ttt_viz as tv
from tests.exams import ESTIMATED, SECTION, THIRDS
from ttt_viz.cli import main

UNKNOWN = "[[3, 12], [?x, 4]]"
BLANKS = "[[[?, ?], [?, ?]], [[?, ?], [?, ?]]]"
BOOK = ["37/100", ["60/79", "3/26", ["16/53", "27/35", ["10/18", "0/3", "0/3"]]], ["1/10", "6/6", "3/4"], "2/11"]
OPTIONS = {"algorithm": "mcts", "exploration": 1.4}


@pytest.mark.parametrize(
    ("arguments", "on_the_sheet", "in_the_key"),
    [
        ([str(SECTION), "-a", "maxn"], "a tie goes to the left", "The root is worth (15, 9)."),
        ([str(THIRDS), "-a", "expectimax", "--bounds", "0", "10"], "between 0 and 10", "C to the leaf 9;"),
        (["max(median(1,5,9),4)", "--rule", "median"], "B: median", "The root is worth 5."),
        ([ESTIMATED, "--depth", "2"], "G (12)", "F, G, H, D, J"),
        ([ESTIMATED, "-a", "deepen"], "Depth 3", "F, K, L, H, D, O"),
        ([UNKNOWN], "as a function of x", "3 for x ≤ 3; x for 3 < x ≤ 4; 4 for x > 4"),
        ([BLANKS], "Cross out each leaf", "As shown: 3 leaves."),
    ],
)
def test_worksheets(arguments, on_the_sheet, in_the_key, tmp_path, plain_paper):
    assert main(["worksheet", *arguments, "-o", str(tmp_path / "quiz.pdf")]) == 0
    sheet, key = ((tmp_path / name).read_text("utf-8") for name in ("quiz.pdf", "quiz-key.pdf"))
    assert on_the_sheet in sheet and in_the_key in key and in_the_key not in sheet


def test_bounds_may_be_a_list_as_the_command_gives_them(tmp_path, plain_paper):
    assert tv.grade(UNKNOWN, pruned={(1, 1): "0 <= x <= 3"}, bounds=[0, 20])
    assert not tv.grade(UNKNOWN, pruned={(1, 1): "1 <= x <= 3"}, bounds=[0, 20])
    assert main(["worksheet", UNKNOWN, "--bounds", "0", "20", "-o", str(tmp_path / "quiz.pdf")]) == 0
    assert "0 ≤ x ≤ 3" in (tmp_path / "quiz-key.pdf").read_text("utf-8")


def test_a_worksheet_and_its_key(tmp_path):
    (tree := tmp_path / "tree.txt").write_text(tv.practice(BOOK, **OPTIONS).tree)
    assert main(["worksheet", str(tree), "-a", "mcts", "--exploration", "1.4", "-o", str(tmp_path / "q.pdf")]) == 0
    sheet, key = (PdfReader(tmp_path / name).pages[0].extract_text() for name in ("q.pdf", "q-key.pdf"))
    assert all(text in key and text not in sheet for text in ("28/36", "1.098")) and "27/35" in sheet
