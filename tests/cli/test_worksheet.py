import re

import pytest
from pypdf import PdfReader

import ttt_viz as tv
from tests.exams import RULES
from ttt_viz.cli import main
from ttt_viz.exercises import variants

TEXTBOOK = "[[3,12,8],[2,4,6],[14,5,2]]"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def texts(file):
    return [" ".join(page.extract_text().split()) for page in PdfReader(file).pages]


def test_variants_and_their_key(capsys):
    assert main(["worksheet", "--variants", "3", "--seed", "1", "-o", "quiz.pdf"]) == 0
    assert capsys.readouterr().out == "Wrote 3 variants of 1 question to quiz.pdf, and the key to quiz-key.pdf.\n"
    for n, (tree, sheet, key) in enumerate(zip(variants(3, 1), texts("quiz.pdf"), texts("quiz-key.pdf"), strict=True)):
        assert f"Variant {n + 1}" in sheet
        assert f"Variant {n + 1}" in key
        leaves = "".join(str(state.value) for _, state in tree.walk() if not state.children)
        assert re.sub(r"\D", "", sheet) == f"{n + 1}111{leaves}"  # No other number is given away.
        assert f"A is worth {tv.minimax(tree).value}." in key
        assert f"best at A? {'BCD'[tv.minimax(tree).move]}" in key


def test_several_questions_with_instructions_points_and_a_line_for_the_id(capsys):
    said = ["--instructions", "No notes.\nYou have $10$ minutes.", "--questions", "2", "--points", "1", "2.5"]
    assert main(["worksheet", *said, "--variants", "2", "-a", "minimax", "--depth", "2", "-o", "quiz.pdf"]) == 0
    assert "2 variants of 2 questions" in capsys.readouterr().out
    *_, first, second = texts("quiz.pdf")
    assert "Variant 2 · Page 1 of 2 Name Student ID No notes. You have $10$ minutes. Question 1 (1 point)" in first
    assert "Variant 2 · Page 2 of 2 Question 2 (2.5 points)" in second


@pytest.mark.parametrize(
    ("arguments", "trees", "options"),
    [
        ("nim:1,2 --ask value move --text Who?", [tv.Nim(1, 2)], {"ask": ["value", "move"], "text": "Who?"}),
        ("ttt --depth 2 --skip-symmetric", [tv.TicTacToe()], {"depth": 2, "skip_symmetric": True}),
        ("connect4 --depth 1 --evaluate centre", [tv.ConnectFour()], {"depth": 1, "evaluate": "centre"}),
        (f"{TEXTBOOK} --order reversed --fail-hard", [TEXTBOOK], {"order": "reversed", "fail_hard": True}),
        (f"{TEXTBOOK} --order random --seed 3", [TEXTBOOK], {"order": "random", "seed": 3}),
        (f"--windows {TEXTBOOK} -a negamax", [TEXTBOOK], {"algorithm": "negamax", "windows": True}),
        (f"{TEXTBOOK} --mode predict", [TEXTBOOK], {"mode": "predict"}),
        ("nim:1,2 --deepen --depth 2", [tv.Nim(1, 2)], {"algorithm": "deepen", "depth": 2}),
        ("max(median(1,5,9),4) --rule median", [tv.Tree("max(median(1,5,9),4)", rules=RULES)], {}),
        (
            "--windows history --shapes squares --cuts named",
            [],
            {"windows": True, "style": tv.Style(windows="history", shapes="squares", cuts="named")},
        ),
    ],
)
def test_the_flags_set_what_python_sets(arguments, trees, options, tmp_path):
    assert main(["worksheet", *arguments.split(), "-o", "command.html"]) == 0
    tv.practice(*trees, **options).save("python.html")
    assert (tmp_path / "command.html").read_bytes() == (tmp_path / "python.html").read_bytes()


def test_a_file_of_wins_and_visits(tmp_path):
    (tmp_path / "tree.txt").write_text(tv.practice(["3/10", "5/6", "2/4"], algorithm="mcts").tree)
    assert main(["worksheet", "tree.txt", "-a", "mcts", "-o", "q.pdf"]) == 0
    assert "5/6" in texts("q.pdf")[0] and "B 6/7" in texts("q-key.pdf")[0]


def test_it_is_black_and_white_and_the_same_every_time(tmp_path):
    for name in ("a.pdf", "b.pdf"):
        main(["worksheet", "--paper", "letter", "--seed", "1", "-o", name])
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
    (page,) = PdfReader("a-key.pdf").pages
    assert (page.mediabox.width, page.mediabox.height) == (612, 792)
    colours = [operands for operands, operator in page.get_contents().operations if operator.lower() in (b"g", b"rg")]
    assert {len(set(colour)) for colour in colours} == {1}


def test_your_own_trees_with_every_question(tmp_path, capsys):
    (tmp_path / "tree.txt").write_text("((10) (10 0))")
    arguments = [TEXTBOOK, "tree.txt", "--no-prune-ties", "--windows", "--extras", "--title", "Quiz $2$"]
    assert main(["worksheet", *arguments, "-o", "mine.pdf"]) == 0
    assert "Wrote 2 questions" in capsys.readouterr().out
    first, second = " ".join(texts("mine-key.pdf")).split("Question 2", 1)
    for words in ("Key: Quiz $2$", "v > β", "C to the leaf 4; C to the leaf 6", "best order reads 5 leaves", "x < 3"):
        assert words in first
    assert "None (0 cutoffs)" in second


def test_the_range_question_does_not_tell_what_is_pruned():
    trees = [[[5, 9], [7, 8], [first, 6]] for first in (2, 8)]  # Only the first tree prunes its last leaf.
    main(["worksheet", *map(str, trees), "--extras", "-o", "quiz.pdf"])
    for (*_, (first, _)), key in zip(trees, texts("quiz-key.pdf"), strict=True):
        assert f"the leaf {first} under D be x. For which x is the edge from D to the leaf 6 pruned?" in key
        assert "pruned for x ≤ 7" in key


def test_every_variant_is_asked_about_the_same_edge():
    main(["worksheet", "--variants", "4", "--seed", "1", "--extras", "-o", "quiz.pdf"])
    trees = variants(4, 1)
    for tree, key in zip(trees, " ".join(texts("quiz-key.pdf")).split("Page 1 of")[1:], strict=True):
        elder, (_, after) = tree.to_list()[0]
        assert f"the edge from F to the leaf {after} is pruned for x ≥ {max(elder)}." in key
    assert {(0, 1, 1) in tv.alphabeta(tree).pruned for tree in trees} == {True, False}


def test_a_wide_tree_turns_the_page():
    main(["worksheet", "--depth", "4", "--deep-cutoff", "--cutoffs", "2", "4", "--windows", "-o", "wide.pdf"])
    assert PdfReader("wide.pdf").pages[0].mediabox.width == 842


def test_a_page_for_a_course_site(tmp_path):
    assert main(["worksheet", "-a", "expectimax", "--variants", "2", "--branching", "2", "3", "-o", "a.html"]) == 0
    assert [file.name for file in tmp_path.iterdir()] == ["a.html"]
    assert (tmp_path / "a.html").read_text().count('"mode":"exam"') == 2


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--cutoffs 9 -o a.pdf", "at most 3 cutoffs"),
        ("--variants 0 -o a.pdf", "1 or more"),
        ("-o a.docx", "'.html' or '.pdf'"),
        ("-o nowhere/a.pdf", "does not exist"),
        ("missing.txt -o a.pdf", "missing.txt"),
        (f"{TEXTBOOK} --variants 3 -o a.html", "--variants is for generated trees"),
        (f"{TEXTBOOK} --variants 3 -o a.pdf", "Change --variants"),
        (f"{TEXTBOOK} --cutoffs 2 -o a.pdf", "Leave --cutoffs out"),
        (f"{TEXTBOOK} --seed 2 -o a.pdf", "Leave --seed out"),
        ("tictactoe -o a.pdf", "--depth 2"),
        ("nim:1,2 --root min -o a.pdf", "--root is for trees"),
        ("nim:1,2 -a mcts -o a.pdf", "wins and visits"),
        ("--windows finall -o a.pdf", "'final'"),
        ("--mode predict --hand-in --variants 1 -o a.html", "--mode exam"),
        ("-a minimax --fail-hard -o a.pdf", "Leave --fail-hard out"),
        ("-a minimax --extras -o a.pdf", "about pruning"),
    ],
)
def test_a_refusal_is_one_line_and_writes_nothing(arguments, said, capsys, tmp_path):
    assert main(["worksheet", *arguments.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line
    assert not list(tmp_path.iterdir())
