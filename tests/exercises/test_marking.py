"""The marker in JavaScript agrees with the one in Python. All the tests share one page of exercises."""

from random import Random

import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.exams import ESTIMATED, SECTION, THIRDS
from tests.exercises.test_exam_questions import BLANKS, MEDIAN, UNKNOWN
from tests.exercises.test_mcts import AFTER, BOOK, OPTIONS
from tests.exercises.trees import AVERAGES, DEEP, DICE, TIE, ragged, solution
from ttt_viz.exercises.exercise import Exercise, exercises_for
from ttt_viz.exercises.predict import questions_of

SLIPS = ["", "0", "≤{}", ">= {}", "{}.0", "−{}", "inf", "-∞", "x", "1 2", "8/2", "1/0", "{}…", "$&", "1e999"]

# Many sheets are filled in, which would take long with a round trip for each box.
FILL = """([boxes, edges, move]) => {
  const named = (name) => document.querySelector(`[aria-label="${name}"]`)
    ?? document.querySelector(`[aria-label*="${name}"]`);
  const press = (name) => [...document.querySelectorAll("button")].find((b) => b.textContent === name).click();
  if (document.querySelector(".clear").textContent === "Clear") press("Clear");
  for (const [name, text] of boxes) Object.assign(named(name), { value: text }).dispatchEvent(new Event("input"));
  for (const name of edges) named(name).dispatchEvent(new Event("click"));
  if (move) press(move);
  press("Check");
  const wrong = [...document.querySelectorAll("[data-mark=wrong]")].map((e) => e.getAttribute("aria-label"));
  return [document.querySelector(".counts").textContent, document.querySelector(".message").textContent, wrong];
}"""

SLOPPY = [
    *((ragged(s, infinities=True), {"prune_ties": s % 2 == 0, "windows": s < 3}) for s in range(6)),
    (TIE, {}),
    (DICE, {"windows": True}),
    (DEEP, {"algorithm": "minimax"}),
    (AVERAGES, {"algorithm": "expectimax"}),
]
PREDICTED = [
    ([[(10, 1), (8, 3), (1, 2)], (9, 9)], {"algorithm": "maxn"}),
    (THIRDS, {"algorithm": "expectimax", "bounds": (0, 10)}),
    (MEDIAN, {"algorithm": "alphabeta"}),
    (ESTIMATED, {"algorithm": "alphabeta", "depth": 2}),
]
EXERCISES = {
    **{f"sloppy {n}": each for n, each in enumerate(SLOPPY)},
    **{f"predicted {n}": (tree, options | {"mode": "predict"}) for n, (tree, options) in enumerate(PREDICTED)},
    "tuples": (SECTION, {"algorithm": "maxn"}),
    "ranges": (UNKNOWN, {}),
    "blanks": (BLANKS, {}),
    "deepening": (ESTIMATED, {"algorithm": "deepen", "depth": 1}),
    "counts": (BOOK, OPTIONS),
}


@pytest.fixture(scope="module")
def go_to(browser, tmp_path_factory):
    """A function that turns the shared page to one of EXERCISES, and returns the page."""
    file = tmp_path_factory.mktemp("marking") / "page.html"
    tv.practice(*(tv.practice(tree, **options) for tree, options in EXERCISES.values())).save(file)
    page, errors = browser.new_page(reduced_motion="reduce"), []
    page.on("pageerror", lambda error: errors.append(error.message))
    page.goto(file.as_uri())

    def turn(name):
        page.get_by_title("Overview").dispatch_event("click")
        page.locator("td > button").nth([*EXERCISES].index(name)).dispatch_event("click")
        return page

    yield turn
    page.close()
    assert not errors


def check(page, boxes, edges=(), move=None):
    """Fill in a cleared sheet. Return its score, its message, and the labels of what is marked wrong."""
    return page.evaluate(FILL, [[*boxes.items()], list(edges), move])


def sloppy(exercise, random, carelessness):
    """The solution under one tie rule or the other, with some slips."""
    trace = tv.alphabeta(exercise.tree, prune_ties=random.random() < 0.5) if exercise.prunes else exercise.trace
    answers = solution(trace, exercise.windows)

    def slip(value):
        return random.choice(SLIPS).format(value) if random.random() < carelessness else str(value)

    answers["values"] = {path: slip(value) for path, value in answers["values"].items()}
    if exercise.windows:
        answers["windows"] = {path: tuple(map(slip, pair)) for path, pair in answers["windows"].items()}
    if random.random() < carelessness * 2:
        answers["move"] = random.choice([None, *exercise.tree.initial.moves])
    toggled = {place.path for place in exercise.vertices[1:] if random.random() < carelessness / 3}
    pruned = toggled ^ set(answers.pop("pruned"))
    return answers | {"pruned": pruned} if exercise.prunes else answers


def check_in_browser(page, exercise, answers):
    def name(path):
        return exercise.name(exercise.find(path))

    boxes = [(f"The value of {name(path)}", text) for path, text in answers["values"].items()]
    for path, pair in answers.get("windows", {}).items():
        boxes += [(f"{letter} on entering {name(path)}", text) for letter, text in zip("αβ", pair, strict=True)]
    edges = [f"Prune {exercise.edge_name(vertex)}" for vertex in sorted(map(exercise.find, answers.get("pruned", ())))]
    move = answers["move"] is not None and exercise.move_name(exercise.find((answers["move"],)))
    return check(page, dict(boxes), edges, move)


def test_sheets_with_slips(go_to):
    random, outcomes = Random(0), set()
    for n, (tree, options) in enumerate(SLOPPY):
        page, exercise = go_to(f"sloppy {n}"), Exercise(tv.Tree(tree), **{"algorithm": "alphabeta", **options})
        for carelessness in (0, 0, 0, 0.1, 0.1, 0.2, 0.2, 0.5, 0.5, 1):
            answers = sloppy(exercise, random, carelessness)
            grade = tv.grade(exercise.tree, algorithm=exercise.algorithm, prune_ties=exercise.prune_ties, **answers)
            score, message, wrong = check_in_browser(page, exercise, answers)
            assert score == f"{grade.score} of {grade.total} right"
            assert message == f"First mistake. {grade.mistake}" if grade.mistake else message.startswith("Correct")
            expected = [mark.about for mark in grade.marks if not mark.right and mark.part != "move"]
            assert [label.removeprefix("Prune ").replace("The ", "the ") for label in wrong] == expected
            outcomes.add((grade.correct, grade.other_tie_rule))
    assert len(outcomes) == 3


@pytest.mark.parametrize(
    ("written", "right"),
    [
        *((text, True) for text in ("x ≤ 3", "x<=3", "3 >= X", "(-inf, 3]", "x ∈ (−∞, 3]", "-∞ < x ≤ 3.0")),
        *(
            (text, True)
            for text in ("x<3 or x=3", "x <= 1 or 1 < x <= 3", "x in (-inf, 3) ∪ [3, 3]", "?x ≤ 3 and x < 9")
        ),
        *((text, False) for text in ("x < 1 or 1 < x ≤ 3", "all", "x ≤ 3 or x = 7", "x ≤ 1/0", "banana", "#")),
        *((text, False) for text in ("x < 3", "x ≥ 3", "x ≤ 4", "(-inf, 3)", "3", "y ≤ 3", "none", "")),
    ],
)
def test_a_range_may_be_written_in_several_ways(written, right, go_to):
    grade = tv.grade(UNKNOWN, move={"B": written})
    assert grade.correct == right
    assert ("is not a range" in grade.mistake) == (written in ("y ≤ 3", "x ≤ 1/0", "banana", "#"))
    boxes = {"chooses B": written, "chooses C": "x > 3", "is pruned": "x <= 3"}
    _, message, _ = check(go_to("ranges"), boxes)
    assert message.endswith(grade.mistake or "agrees with the search.")


def test_tuples_ranges_blanks_and_deepening(go_to):
    values = {"value of A": "15 9", "value of B": "(3,5)", "value of C": "[15, 9]", "value of D": "4"}
    score, message, _ = check(go_to("tuples"), values, move="C")
    assert score == "4 of 5 right" and "“4” is not a tuple" in message
    score, message, _ = check(go_to("ranges"), {"chooses B": "(-inf, 3]", "chooses C": "x >= 3", "is pruned": "3>=x"})
    assert score == "2 of 3 right" and tv.grade(UNKNOWN, move={"C": "x >= 3"}).mistake in message
    leaves = ["from E to the leaf ? (child 2)", "from G to the leaf ? (child 1)", "from G to the leaf ? (child 2)"]
    score, message, _ = check(go_to("blanks"), {}, leaves)
    assert score == "3 of 3 right" and message.startswith("Correct")
    values = {"value of A": "11", "value of B": "11", "value of C": "2", "value of E": "6", "nodes scored": "4"}
    score, message, _ = check(go_to("deepening"), values, move="B")
    assert score == "6 of 6 right" and message.startswith("Correct")


def test_wins_and_visits(go_to):
    page = go_to("counts")
    for leaf, counts in (
        ("E", {"A": "37/101", "B": "61/80", "E": "3/27", "new": "1/1"}),
        ("I", AFTER | {"F": "17/54"}),
        ("I", AFTER | {"B": "most", "new": ""}),
        ("I", AFTER),
    ):
        page.get_by_role("button", name="Clear").click(force=True)
        page.get_by_role("button", name=leaf, exact=True).click()
        for name, text in counts.items():
            page.get_by_label(f"The counts of {'the new node' if name == 'new' else name}", exact=True).fill(text)
        page.get_by_role("button", name="Check").click()
        grade = tv.grade(BOOK, selected=leaf, counts=counts, **OPTIONS)
        expect(page.locator(".practice > .header .counts")).to_have_text(f"{grade.score} of {grade.total} right")
        expect(page.locator(".message")).to_contain_text(grade.mistake or "Correct.")
        if leaf == "E":
            page.get_by_role("button", name="Replay").click()
            expect(page.locator(".caption")).to_contain_text("MIN tries the move to F, which has the highest UCB1")
    expect(go_to("tuples").get_by_role("group", name="The tree to fill in")).to_be_visible()


@pytest.mark.parametrize("n", range(len(PREDICTED)))
def test_the_keys_own_predictions_are_right(n, go_to):
    tree, options = PREDICTED[n]
    (exercise,) = exercises_for(tree, mode="predict", **options)
    page, questions = go_to(f"predicted {n}"), list(questions_of(exercise))
    for question in questions:
        expect(page.locator(".message")).to_contain_text(question.prompt)
        if question.choices:
            page.get_by_role("button", name=question.shown, exact=True).dispatch_event("click")
        else:
            page.get_by_label("Your answer").fill(question.shown)
            page.keyboard.press("Enter")
        page.get_by_role("button", name="Continue").dispatch_event("click")
    expect(page.locator(".message")).to_contain_text(f"You predicted {len(questions)} of {len(questions)}.")
