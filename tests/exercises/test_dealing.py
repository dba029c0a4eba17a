"""Who gets which questions, on paper and in homework."""

import json
import re
from functools import partial
from pathlib import Path

import pytest

import ttt_viz as tv
from tests.exams import ESTIMATED
from tests.exercises.trees import TEXTBOOK
from ttt_viz.exercises import generate, variants

quick = partial(tv.practice, algorithm="minimax", branching=2, depth=2)
OWN = [[[100 + n, 1], [2, 3]] for n in range(4)]


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch, plain_paper):
    monkeypatch.chdir(tmp_path)


def homework(series, **options):
    series.save("hw.html", hand_in=True, **options)
    return json.loads(Path("hw-key.json").read_text("utf-8"))


def dealt(series, **options):
    return [[each["tree"] for each in variant] for variant in homework(series, **options)["variants"]]


def outline(tree):
    return tv.Tree(tree).to_outline()


def printed(series, **options):
    """The words of each student's paper."""
    series.save("quiz.pdf", **options)
    return re.split(r"(?=Page 1 of)", Path("quiz.pdf").read_text("utf-8"))[1:]


def test_everybody_gets_the_fixed_question_and_a_share_of_each_generated_part():
    series = tv.practice(quick(), TEXTBOOK, quick(count=6), quick(seed=5))
    trees = dealt(series, variants=3, points=[1, 2, 3, 4, 5])
    assert [variant[1] for variant in trees] == [outline(TEXTBOOK)] * 3
    assert len({tree for variant in trees for tree in variant}) == len(series.trees) == 1 + 3 * 4
    seeded = variants(3, 5, algorithm="minimax", branching=2, depth=2)
    assert [variant[-1] for variant in trees] == list(map(outline, seeded))


def test_a_paper_is_dealt_as_a_homework_is():
    series = tv.practice(quick(seed=1), OWN[0], quick(seed=2, count=4))
    for paper, trees in zip(printed(series, variants=2), dealt(series, variants=2), strict=True):
        for question, tree in zip(paper.split("Question")[1:], trees, strict=True):
            assert re.findall(r"\d+", question)[1:5] == re.findall(r"\d+", tree)


def test_own_trees_alone_are_shared_out():
    a, b, c, d = map(outline, OWN)
    assert dealt(tv.practice(*OWN), variants=2) == [[a, c], [b, d]]


@pytest.mark.parametrize(
    ("parts", "students", "questions"),
    [
        ([{"count": 3}], 3, 1),
        ([{"count": 2}, TEXTBOOK, {"count": 2}, {}], 2, 4),
        ([{}, {"seed": 1}, TEXTBOOK], 1, 3),
        (OWN[:2], 1, 2),
    ],
)
def test_without_variants_a_paper_goes_by_the_counts(parts, students, questions):
    papers = printed(tv.practice(*(quick(**part) if isinstance(part, dict) else part for part in parts)))
    assert [re.findall(r"Question (\d)", paper) for paper in papers] == [list("1234"[:questions])] * students
    assert ("Variant" in Path("quiz.pdf").read_text("utf-8")) == (students > 1)


def test_without_variants_a_homework_has_one():
    assert list(map(len, dealt(quick(count=3)))) == [3]


@pytest.mark.filterwarnings("ignore:.*is kept as")
def test_the_rounds_of_a_deepening_stay_together():
    series = tv.practice(tv.practice(ESTIMATED, algorithm="deepen"), quick())
    assert [[each["depth"] for each in variant] for variant in homework(series, variants=2)["variants"]] == [
        [1, 2, 3, None]
    ] * 2
    twice = homework(tv.practice(ESTIMATED, ESTIMATED, algorithm="deepen", depth=2), variants=2)
    assert [[each["depth"] for each in variant] for variant in twice["variants"]] == [[1, 2]] * 2


def test_parts_with_no_seed_differ_in_a_page_of_practice():
    first, second, given = tv.practice(tv.practice(), tv.practice(tv.practice(), tv.practice(seed=1))).trees
    assert (first, given) == (generate(0), generate(1)) and second not in (first, given)


@pytest.mark.parametrize(("seeds", "recorded"), [((0, 0), None), ((0, 0), 0), ((70, 71), 70)])
def test_a_homework_that_an_earlier_release_dealt_in_turn_stays_as_it_is(seeds, recorded):
    as_then = tv.practice(*OWN[:2], *(tv.practice(quick(seed=seed).tree, algorithm="minimax") for seed in seeds))
    first = homework(as_then, variants=2) | {"seed": recorded}
    Path("hw-key.json").write_text(json.dumps(first), "utf-8")
    assert homework(tv.practice(*OWN[:2], quick(), quick()), variants=2) == first


def test_extras_go_to_each_question_that_they_suit():
    series = tv.practice(TEXTBOOK, quick(seed=1))
    series.save("page.html", extras=True)
    assert '"name":"fewest 0"' in Path("page.html").read_text("utf-8")
    assert printed(series, extras=True)[0].count("reordered") == 1
    key = homework(series, extras=True)
    assert [each.get("extras") for each in key["variants"][0]] == [True, None]
    assert homework(series, extras=True) == key
    with pytest.warns(UserWarning, match="is kept as"):
        assert homework(series)["homework"] != key["homework"]


@pytest.mark.parametrize(
    ("parts", "file", "options", "said"),
    [
        ([{"count": 2}, {"count": 3}], "a.pdf", {}, "number of variants is unclear"),
        ([{"count": 3}], "a.pdf", {"variants": 2}, "3 trees cannot be dealt evenly"),
        ([{}], "a.pdf", {"variants": 0}, "1 or more"),
        ([{}], "a.pdf", {"variants": 2, "points": [1, 2]}, "a student gets 1"),
        ([{}], "a.html", {"variants": 2}, "has no variants"),
        ([{}], "a.html", {"extras": True}, "about pruning"),
        ([{}], "a.html", {"extras": True, "hand_in": True}, "about pruning"),
        ([{"seed": 1}, *OWN * 13], "a.html", {"variants": 10, "hand_in": True}, "500 questions in all"),
    ],
)
def test_what_cannot_be_dealt_writes_nothing(parts, file, options, said):
    with pytest.raises(ValueError, match=said):
        tv.practice(*(quick(**part) if isinstance(part, dict) else part for part in parts)).save(file, **options)
    assert not list(Path().iterdir())
