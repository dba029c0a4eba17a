"""An answer counts in any ordinary spelling, is never taken for another answer, and reads alike in both languages."""

import random
import time
from math import inf
from pathlib import Path

import pytest

from tests.exercises.in_node import answer_of
from ttt_viz.exercises.marking.accepted import Counts, Number, Numbers, Within, matches, rounded
from ttt_viz.exercises.marking.spelling import LONGEST, Syntax, complaint, numbers_in
from ttt_viz.exercises.page import to_json

ROOT = Path(__file__).parents[2]
NUMBER, TUPLE, COUNTS, RANGE = Syntax("number"), Syntax("tuple", size=3), Syntax("counts"), Syntax("range", name="y")


def within(*parts, name="y", bounds=(-inf, inf)):
    """The range whose parts are each a dict such as {">": 2, "≤": 5}."""
    conditions = tuple(tuple((sign, rounded(end)) for sign, end in part.items()) for part in parts)
    return Within(name, conditions, tuple(map(Number, bounds)))


def numbers(*values):
    return Numbers(tuple(map(rounded, values)))


def listed(spellings):
    """The texts of a block, in which a new line or a ¦ separates them."""
    return [text.strip() for line in spellings.splitlines() for text in line.split("¦") if text.strip()]


# For each syntax, different answers and their spellings. A spelling is its own answer, and none of the others.
MEANINGS = {
    NUMBER: {
        Number(3): """3 ¦ +3 ¦ 3. ¦ 3.0 ¦ 3,0 ¦ =3 ¦ 6 / 2 ¦ 0.3E1 ¦ ３ ¦ ＋３ ¦ ٣ ¦ ۳ ¦ ३ ¦ v = 3 ¦ α=3 ¦ Beta = 3
            v(B) = 3 ¦ B: 3 ¦ $3$ ¦ \u200f3 ¦ (3) ¦ [3,3] ¦ [3, 3] ¦ min(3, 12) = 3 ¦ 6/2=3 ¦ value 3 ¦ 3 leaves""",
        Number(-3): "-3 ¦ − 3 ¦ –3 ¦ —3 ¦ ‑3 ¦ －３ ¦ ー３ ¦ minus 3 ¦ v = -3",
        rounded(25 / 3): r"""8,33 ¦ 8.33 ¦ 8.333… ¦ 8.33... ¦ ≈8.33 ¦ ~8,33 ¦ v ≈ 8.33 ¦ 25/3 ¦ 25÷3 ¦ 8 1/3 ¦ 8⅓
            8 ⅓ ¦ 8¹⁄₃ ¦ ８．３３ ¦ ８，３３ ¦ ٨٫٣٣ ¦ \frac{25}{3} ¦ 8\frac{1}{3} ¦ 8,333 ¦ about 8.33
            25/3≈8.33 ¦ 25/3 = 8,33""",
        Number(-25 / 3): "-8 1/3 ¦ −8⅓ ¦ -8\xa01/3 ¦ -25/3",
        Number(0.5): ".5 ¦ ½ ¦ 0,5 ¦ 0,500 ¦ 1/2",
        Number(500): "500",
        Number(1000): "1,000 ¦ 1 000 ¦ 1\u202f000 ¦ 1'000 ¦ 1,000.0 ¦ 1 000,0 ¦ 1e3",
        Number(inf): r"∞ ¦ +∞ ¦ inf ¦ +oo ¦ Infinity ¦ \infty ¦ +\infty ¦ plus infinity",
        Number(-inf): r"-∞ ¦ − ∞ ¦ -Infinity ¦ -INF ¦ -\infty ¦ negative infinity ¦ -math.inf ¦ float('-inf')",
        Number(2, signs="≤"): r"""≤2 ¦ <= 2 ¦ < = 2 ¦ =<2 ¦ ⩽2 ¦ ≦２ ¦ ＜＝2 ¦ v ≤ 2 ¦ at most 2 ¦ 2 or less ¦ \le 2
            \le2 ¦ [-∞, 2] ¦ (-inf,2] ¦ 2>=v""",
        Number(4, signs="≥"): "≥4 ¦ >=4 ¦ => 4 ¦ ⩾4 ¦ ≧4 ¦ At least 4 ¦ 4 or more ¦ no less than 4 ¦ [4, +∞]",
    },
    TUPLE: {
        numbers(
            5, 2, 5
        ): "(5, 2, 5) ¦ 5,2,5 ¦ [5 2 5] ¦ ( 5; 2; 5 ) ¦ ⟨5,2,5⟩ ¦ <5,2,5> ¦ （５，２，５） ¦ v = (5,2,5)",
        numbers(1.5, -2, 1 / 3): "(1,5; -2; 0,33) ¦ (1,5, -2, 0,33) ¦ (1 1/2, −2, ⅓) ¦ 1½ -2 1/3 ¦ (1.5,-2,≈0.33)",
        numbers(1, 0.5, 3): "(1 1/2 3) ¦ 1,1/2,3 ¦ (1|0.5|3)",
        numbers(5, 100, 200): "5,100,200 ¦ (5 100 200)",
    },
    COUNTS: {
        Counts(3, 7): """3/7 ¦ 3 / 7 ¦ 3 of 7 ¦ 3 out of 7 ¦ ３／７ ¦ 3 wins, 7 visits ¦ 3.0/7 ¦ (3/7)
            (3, 7) ¦ w=3, n=7""",
        Counts(3.5, 7): "3.5/7 ¦ 3,5/7 ¦ 3½/7 ¦ 3 1/2 / 7 ¦ 3½ of 7",
        Counts(0.5, 1): "½/1 ¦ .5/1",
        Counts(1, 2): "1/2",
        Counts(2, 4): "2/4",
        Counts(0, 0): "0/0",
    },
    RANGE: {
        within({"≤": 3}): r"""y ≤ 3 ¦ x<=3 ¦ Y =< 3 ¦ ?y ≤ 3 ¦ 3 ≥ y ¦ ≤3 ¦ all y <= 3 ¦ {y | y <= 3} ¦ {y ∈ ℝ : y ≤ 3}
            ]-inf, 3] ¦ (−∞,3] ¦ y in (-oo; 3] ¦ y ∈ (-∞, 3] ¦ at most 3 ¦ 3 or less ¦ y is 3 or less ¦ if y <= 3
            less than or equal to 3 ¦ for y ≤ 3 ¦ for all y ≤ 3. ¦ y is not greater than 3 ¦ -inf < y <= 3 ¦ ｙ≦３
            y<3 or y=3 ¦ all y such that y ≤ 3 ¦ $y \leq 3$ ¦ any value at most 3 ¦ \{y : y \le 3\} ¦ y∈ℝ, y≤3
            all y in (-inf, 3] ¦ y is in (-inf, 3] ¦ х≤3 ¦ y<=3, y∈R ¦ S = ]-∞;3] ¦ (←,3] ¦ up to and including 3""",
        within({"<": 3}): "y<3 ¦ y: y<3 ¦ <3 ¦ below 3 ¦ y is less than 3 ¦ ]-∞;3[ ¦ y < ≈3 ¦ all values less than 3",
        within({">": 3}): "y is greater than 3 ¦ 3<y ¦ (3, inf) ¦ ]3,+∞[ ¦ more than 3 ¦ y must be above 3",
        within({"≤": 3.5}): "y ≤ 3,5 ¦ {y | y ≤ 3,5} ¦ 3,5 or less ¦ y is 3,5 or less ¦ y ≤ 3 1/2 ¦ ≤3½ ¦ 3,5 ≥ y",
        within({"≤": 25 / 3}): "(-inf, 8,33] ¦ (-inf,8,33] ¦ y ≤ 8⅓ ¦ y ≤ ≈8.33 ¦ (-inf, 8 1/3]",
        within({"≥": 2, "<": 5}): "[2;5[ ¦ [2,5) ¦ [2 5) ¦ at least 2 but less than 5",
        within({">": 2, "≤": 5}): """(2,5] ¦ ]2,5] ¦ 2 < y ≤ 5 ¦ 5 >= y > 2 ¦ y>2, y<=5 ¦ y>2 and y≤5 ¦ y>2 && y<=5
            y>2 y≤5 ¦ >2 and ≤5 ¦ (y>2) ∧ (y≤5)""",
        within({"≥": 2, "≤": 5}): "between 2 and 5 inclusive ¦ y is between 2 and 5 (inclusive) ¦ y = [2, 5]",
        within({">": 2, "<": 5}): "(2,5) ¦ strictly between 2 and 5 ¦ between 2 and 5, exclusive",
        within({"<": 2}, {">": 5}): r"""y<2 or y>5 ¦ y<2, y>5 ¦ y<2; y>5 ¦ (-inf,2) U (5,inf) ¦ ]-∞,2[∪]5,∞[ ¦ x<2orx>5
            y<2 || y>5 ¦ y<2 v y>5 ¦ below 2 or above 5 ¦ y<2, or y>5 ¦ (-\infty,2)\cup(5,\infty) ¦ y<2 U y>5""",
        within({"<": 3}, {">": 3}): r"y ≠ 3 ¦ y != 3 ¦ y<>3 ¦ y is not 3 ¦ ℝ \ {3} ¦ all y except 3 ¦ all but 3",
        within({"=": 3}): "3 ¦ y = 3 ¦ y == 3 ¦ {3} ¦ y ∈ {3} ¦ [3, 3] ¦ only 3 ¦ y equals 3",
        within({"=": 2.5}): "2,5 ¦ y = 2,5",
        within({"=": 2}, {"=": 5}): "{2, 5} ¦ {2; 5} ¦ y = 2 or 5 ¦ y=2, y=5",
        within({}): r"""all ¦ every y ¦ any x ¦ Always ¦ ℝ ¦ R ¦ y ∈ ℝ ¦ all real numbers ¦ (-inf, inf) ¦ for all y
            any value of y ¦ \mathbb{R} ¦ ∀y""",
        within(): r"none ¦ no y ¦ NEVER ¦ ∅ ¦ Ø ¦ {} ¦ { } ¦ empty set ¦ \emptyset ¦ no value of y ¦ y ∈ ∅",
    },
}
UNREADABLE = {
    NUMBER: """1~2 ¦ 1≈2 ¦ 1=2 ¦ [2, 5]
        three ¦ ? ¦ 1/0 ¦ 2³ ¦ 8 4/3 ¦ 1 2 ¦ 1,2,3 ¦ <3 ¦ 3≥ ¦ --3 ¦ 8-1/3 ¦ nan ¦ not 3 ¦ 1e999/1e999 ¦ 1.5 1/2""",
    TUPLE: "(5, 2) ¦ (1,5; 2) ¦ (1 1/2, 3) ¦ 1,2,3,4 ¦ (a, b, c) ¦ (1, 2, 3/0) ¦ (1, ,5, 2) ¦ ≤(1, 2, 3)",
    COUNTS: "3 ¦ 0.43 ¦ 3:7 ¦ 3/7/2 ¦ 3/7.5 ¦ -3/7 ¦ 3 7",
    RANGE: """z ≤ 3 ¦ y ¦ y ≤ ¦ y ≤ # ¦ between 2 and 5 ¦ 2-5 ¦ (2 - 5) ¦ 2..5 ¦ 2, 5 ¦ up to 3 ¦ (2,5,7] ¦ y < 1/0
        2y < 3 ¦ -y < 3 ¦ y² < 4 ¦ y<2 and y>5 ¦ y ≠ 2 or 5 ¦ [0,2], [2,5] ¦ y ∉ [2,5] ¦ not y<3 ¦ no y<3
        (y<1 or y>5) and y<9""",
}
SPELLINGS = [
    (text, syntax, wanted)
    for syntax, meanings in MEANINGS.items()
    for wanted, spellings in meanings.items()
    for text in listed(spellings)
]
REFUSED = [(text, syntax) for syntax, spellings in UNREADABLE.items() for text in listed(spellings)]


def test_a_spelling_is_its_own_answer_and_no_other():
    misread = [
        text
        for text, syntax, wanted in SPELLINGS
        if complaint(text, syntax) or [other for other in MEANINGS[syntax] if matches(text, other)] != [wanted]
    ]
    assert misread == []


def test_what_cannot_be_read_is_asked_for_again_without_an_example_in_digits():
    assert [text for text, syntax in REFUSED if f"“{text}”" not in complaint(text, syntax)] == []
    for text, syntax in REFUSED:
        assert not any(map(str.isdigit, complaint(text, syntax).replace(text, "")))
        assert not any(matches(text, wanted) for wanted in MEANINGS[syntax])
        assert numbers_in(text, syntax) is None


@pytest.mark.parametrize(
    ("text", "vague", "syntax"), [("1/0", "?", NUMBER), ("(5, 2)", "?", TUPLE), ("z < 3", "?", RANGE)]
)
def test_a_complaint_names_its_cause(text, vague, syntax):
    assert complaint(text, syntax).replace(text, vague) != complaint(vague, syntax)


def test_blanks_and_choices_draw_no_complaint():
    assert not any(complaint(blank, syntax) for syntax in MEANINGS for blank in ("", " \xa0"))
    assert not complaint("?", Syntax("choice")) and not complaint("?", Syntax("switch"))


def test_a_bound_sign_must_be_allowed_and_a_comma_is_first_a_decimal_point():
    assert not matches("≥2", Number(2, signs="≤")) and not matches("at most 2", Number(2))
    assert numbers_in("≤ 8,333", NUMBER) == (8.333,) and matches("8,333", Number(8333))


@pytest.mark.parametrize("name", ["a", "e", "r", "u", "v", "α", "X1", "leaf_2"])
def test_an_unknown_may_have_any_name(name):
    assert matches(f"{name} < 1e1 or {name} > 20", within({"<": 10}, {">": 20}, name=name))


def test_a_range_may_say_anything_outside_the_bounds():
    wanted = within({"≥": 0, "≤": 3}, bounds=(0, 20))
    assert matches("y ≤ 3", wanted) and matches("[0, 3]", wanted) and not matches("(0, 3]", wanted)


def test_no_text_takes_long():
    start = time.process_time()
    for piece in ("1", " ", "1,", "1 ", ".", "(x", "{x", "x<1,", "a", "⅓", "1/"):
        for length in (LONGEST - 1, 100_000):
            for syntax in MEANINGS:
                complaint(piece * (length // len(piece)) + "!", syntax)
    assert time.process_time() - start < 2


def mistyped(rng):
    """A spelling with a few slips, each a piece of another spelling or an odd character, and its syntax."""
    text, syntax, _ = rng.choice(SPELLINGS)
    for _ in range(rng.randint(1, 2)):
        other, start, at = rng.choice(SPELLINGS)[0], rng.randrange(6), rng.randint(0, len(text))
        piece = rng.choice([other[start : start + rng.randint(0, 4)], rng.choice("\n\t\x1c\x85İΣ😀𝟑_#$0,; ")])
        text = text[:at] + piece + text[at + rng.randint(0, 1) :]
    return text, syntax


def test_the_pages_read_as_python_does(needs, tmp_path):
    rng = random.Random(0)
    texts = [*(spelling[:2] for spelling in SPELLINGS), *REFUSED, *(mistyped(rng) for _ in range(2000))]
    values = [0, 0.125, 2.675, 1e22, *(rng.randint(-999, 999) / rng.randint(1, 200) for _ in range(200))]
    cases = [(text, syntax._asdict(), list(map(to_json, MEANINGS[syntax]))) for text, syntax in texts]
    said = answer_of("spelling.ts", {"cases": cases, "values": [*values, "Infinity"]}, needs, tmp_path)
    assert said["tolerances"] == [rounded(value).tolerance for value in (*values, inf)]
    for (text, syntax), (sentence, found, verdicts) in zip(texts, said["verdicts"], strict=True):
        assert sentence == complaint(text, syntax)
        assert (found and tuple(map(float, found))) == numbers_in(text, syntax), text
        assert verdicts == [matches(text, wanted) for wanted in MEANINGS[syntax]], text
