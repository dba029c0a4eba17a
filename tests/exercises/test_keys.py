"""Nobody can guess a key, and running a command again loses none."""

import json
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

import ttt_viz as tv
from ttt_viz.cli import main

HOMEWORK = "worksheet --hand-in --variants 3 --questions 2"
QUICK = f"{HOMEWORK} --algorithm minimax"  # With no cutoffs to arrange, its trees are made at once.


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command):
    return main(command.split())


def key_of(name):
    return json.loads(Path(f"{name}-key.json").read_text("utf-8"))


def trees_in(key):
    return {question["tree"] for variant in key["variants"] for question in variant}


def files():
    return {file.name: file.read_bytes() for file in Path().iterdir()}


@pytest.mark.parametrize("options", ["", "--algorithm mcts"])
def test_each_homework_has_its_own_seed_which_only_its_key_tells(options):
    assert run(f"{HOMEWORK} {options} -o a.html") == run(f"{HOMEWORK} {options} -o b.html") == 0
    assert run(f"{HOMEWORK} {options} --seed 0 -o usual.html") == 0
    a, b, usual = map(key_of, ("a", "b", "usual"))
    assert len(trees_in(a) | trees_in(b) | trees_in(usual)) == 18
    assert str(a["seed"]) not in Path("a.html").read_text("utf-8")
    assert run(f"{HOMEWORK} {options} --seed {a['seed']} -o again.html") == 0
    assert key_of("again") == a


def test_each_exam_has_its_own_seed(plain_paper):
    assert run("worksheet --variants 2 -o a.pdf") == run("worksheet --variants 2 -o b.pdf") == 0
    assert files()["a.pdf"] != files()["b.pdf"]


def test_only_an_exams_key_tells_the_seed_that_gives_the_same_pdf_again():
    assert run("worksheet --variants 2 -o a.pdf") == 0
    seed = re.search(r"Seed (\d+)", PdfReader("a-key.pdf").pages[0].extract_text())[1]
    assert seed not in PdfReader("a.pdf").pages[0].extract_text() and seed.encode() not in files()["a.pdf"]
    assert run(f"worksheet --variants 2 --seed {seed} -o again.pdf") == 0
    assert files()["again.pdf"] == files()["a.pdf"]


@pytest.mark.parametrize("command", [f"{HOMEWORK} -o hw.html", "worksheet --variants 2 -o quiz.pdf"])
def test_beside_its_key_a_command_writes_the_same_again(command, capsys, plain_paper):
    assert run(command) == 0
    before = files()
    assert (run(command), files(), capsys.readouterr().err) == (0, before, "")


def test_from_python_each_part_gets_a_seed_and_the_trees_are_those_that_were_set():
    def mixed():
        return tv.practice(tv.practice(count=2), tv.practice(count=2, windows=True), tv.practice(seed=3, count=2))

    homework, usual = mixed(), mixed().trees
    homework.save("hw.html", hand_in=True, variants=2)
    key = key_of("hw")
    assert trees_in(key) == {tree.to_outline() for tree in homework.trees} and len(trees_in(key)) == 6
    assert [tree in usual for tree in homework.trees] == [False] * 4 + [True] * 2
    for again in (homework, mixed()):
        again.save("hw.html", hand_in=True, variants=2)
        assert key_of("hw") == key


@pytest.mark.parametrize(("points", "encoding"), [("", "utf-8"), ("--points 6 4", "utf-8-sig"), ("", "utf-16")])
def test_points_that_were_edited_in_the_key_are_kept_until_others_are_given(points, encoding):
    assert run(f"{QUICK} {points} -o hw.html") == 0
    edited = key_of("hw") | {"points": [1, 2]}
    Path("hw-key.json").write_text(json.dumps(edited, sort_keys=True), encoding)
    for _ in range(2):
        assert run(f"{QUICK} {points} --title Other -o hw.html") == 0
        assert key_of("hw") == edited | {"title": "Other"}
    assert run(f"{QUICK} --points 7 -o hw.html") == 0
    assert (key_of("hw")["points"], key_of("hw")["homework"], len(files())) == ([7, 7], edited["homework"], 2)


def test_a_damaged_key_is_written_again_and_kept():
    assert run(f"{QUICK} -o hw.html") == 0
    whole = files()["hw-key.json"]
    Path("hw-key.json").write_bytes(whole[:400])
    assert run(f"{QUICK} -o hw.html") == 0
    assert files()["hw-key.json"] == whole and whole[:400] in files().values()


def test_another_homework_under_the_same_name_gets_other_trees():
    assert run(f"{HOMEWORK} -o hw.html") == 0
    first = key_of("hw")
    assert run(f"{HOMEWORK} --windows -o hw.html") == 0
    assert not trees_in(first) & trees_in(key_of("hw"))


def test_no_paper_key_is_replaced_without_a_copy(plain_paper):
    keys = []
    for options in ("--seed 1", "--seed 1 --extras", "--seed 1 --title T", "--seed 2", "", "--variants 2"):
        assert run(f"worksheet {options} -o quiz.pdf") == 0
        keys.append(files()["quiz-key.pdf"])
    assert set(keys) <= set(files().values())


@pytest.mark.parametrize("moved", [None, "hw.html", "hw-key.json"])
def test_homework_is_not_replaced_by_a_page_with_answers(moved):
    assert run(f"{QUICK} -o hw.html") == 0
    if moved:
        Path(moved).unlink()
    before = files()
    assert (run("worksheet --variants 3 -o hw.html"), files()) == (1, before)
    with pytest.raises(ValueError, match="hand_in"):
        tv.practice().save("hw.html")


def test_tuples_need_maxn_and_maxn_needs_tuples():
    tuples, numbers = "[[(10,1),(8,3)],[(2,4),(15,9)]]", "[[3,12],[2,4]]"
    assert run(f"worksheet {tuples} --hand-in -o hw.html") == 1
    assert run(f"worksheet {numbers} -a maxn -o quiz.pdf") == run(f"show {numbers} -a maxn") == 1
    assert not files()
    assert run(f"worksheet {tuples} -a maxn --hand-in -o hw.html") == 0
    assert "the value of A: (15, 9)" in key_of("hw")["variants"][0][0]["answers"]


def test_a_page_of_practice_never_gets_the_trees_of_a_homework():
    series = tv.practice(count=3)
    series.save("hw.html", hand_in=True, variants=3)
    series.save("practice.html")
    assert series.trees == tv.practice(count=3, seed=0).trees


def test_neither_a_key_nor_a_page_whose_key_is_elsewhere_is_written_over(plain_paper):
    assert run("worksheet -o quiz.pdf") == run(f"{QUICK} -o hw.html") == 0
    seed = key_of("hw")["seed"]
    Path("hw-key.json").unlink()
    before = files()
    assert (run("worksheet -o quiz-key.pdf"), run(f"{QUICK} -o hw.html"), files()) == (1, 1, before)
    assert run(f"{QUICK} --seed {seed} -o hw.html") == 0


def test_a_stored_key_that_records_no_seed_keeps_its_homework():
    stored = Path(__file__).parents[1] / "released/6729067/homework/generated/hw-key.json"
    Path("hw-key.json").write_bytes(stored.read_bytes())
    assert run(f"{HOMEWORK} --windows -o hw.html") == 0
    assert key_of("hw").items() >= json.loads(stored.read_bytes()).items()
