"""Predict mode: what it asks, and the page on which it is answered."""

import json
from math import isinf

import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.exercises.test_page import press
from tests.exercises.trees import ragged
from tests.publish.checks import PHONE, PROJECTOR
from ttt_viz.exercises.marking.accepted import matches

SMALL = [[10, 8], [4, 50]]
ANSWERS = ["10", "8", "8", "Cutoff", "B"]  # To its five questions.
# The text and the box of all that is drawn, with every digit as 0.
SHAPES = """(svg) => [...svg.querySelectorAll("*")].filter((each) => !each.children.length && each.checkVisibility())
  .map((each) => [each.textContent.replace(/[0-9]/g, "0"), each.getBoundingClientRect().toJSON()])"""


def stops_of(tree, **options):
    (question,) = tv.practice(tree, mode="predict", **options)._exercises
    return list(question.stops.values())


def doubtful_cutoffs(tree, prune_ties, alpha=-float("inf"), beta=float("inf"), is_max=True):
    """Plain alpha-beta. It returns the value, and the outcome of each cutoff test that could have gone either way."""
    if not isinstance(tree, list):
        return tree, []
    v, outcomes = -float("inf") if is_max else float("inf"), []
    for index, child in enumerate(tree):
        value, below = doubtful_cutoffs(child, prune_ties, alpha, beta, not is_max)
        outcomes += below
        before, v, limit = v, max(v, value) if is_max else min(v, value), beta if is_max else alpha
        if index == len(tree) - 1:
            break
        if (v > limit if is_max else v < limit) or (prune_ties and v == limit):
            return v, [*outcomes, "Cutoff"]
        if v != before and not isinf(limit):
            outcomes.append("No cutoff")
        alpha, beta = (max(alpha, v), beta) if is_max else (alpha, min(beta, v))
    return v, outcomes


@pytest.mark.parametrize("options", [{}, {"algorithm": "negamax"}, {"order": "reversed"}])
@pytest.mark.parametrize("prune_ties", [True, False])
def test_a_cutoff_is_asked_about_just_where_it_is_in_doubt(prune_ties, options):
    def mirrored(tree):
        return list(map(mirrored, tree[::-1])) if isinstance(tree, list) else tree

    for seed in range(25):
        tree = ragged(seed, 4)
        stops = stops_of(mirrored(tree) if "order" in options else tree, prune_ties=prune_ties, **options)
        asked = [stop.answer.shown for stop in stops if "a cutoff?" in stop.prompt]
        assert asked == doubtful_cutoffs(tree, prune_ties)[1], seed


@pytest.mark.parametrize("fail_hard", [False, True])
def test_each_question_comes_just_before_its_answer_is_seen(fail_hard):
    for seed in range(40):
        tree = ragged(seed, 4, infinities=True)
        stops, events = stops_of(tree, fail_hard=fail_hard), tv.alphabeta(tree, fail_hard=fail_hard).events
        cutoffs = [stop.step + 1 for stop in stops if stop.answer.shown == "Cutoff"]
        assert cutoffs == [event.step for event in events if event.kind == "cutoff"]
        steps = [step for stop in stops for step in (stop.step, stop.answer.step)]
        assert steps == sorted(steps)
        for stop in stops:
            assert stop.choices or matches(stop.answer.shown, stop.answer.accepts[0])
            if "become" in stop.prompt and stop.answer.step > stop.step:
                assert matches(str(events[stop.answer.step].value), stop.answer.accepts[0])


def test_a_search_that_fails_hard_is_asked_what_a_cutoff_returns():
    assert [stop.answer.shown for stop in stops_of(SMALL, fail_hard=True)][3:] == ["Cutoff", "≤8", "B"]


@pytest.mark.parametrize("screen", [PROJECTOR, PHONE])
@pytest.mark.parametrize("branching", [2, 3])  # The larger tree is folded.
def test_the_picture_is_the_same_whatever_is_going_to_be_pruned(branching, screen, open_saved):
    def drawn(order):
        tree = tv.Tree.random(branching, 4, 1, order, values=(10, 99))
        page = open_saved(tv.practice(tree, mode="predict"), **screen)
        page.wait_for_selector(".view svg text", state="attached")
        return page.locator(".view svg").first.evaluate(SHAPES)

    for (text, box), (other_text, other_box) in zip(drawn("best"), drawn("worst"), strict=True):
        assert (text, box) == (other_text, pytest.approx(other_box, abs=0.5))


@pytest.mark.parametrize("screen", [PROJECTOR, PHONE])
def test_it_opens_with_the_whole_tree_and_the_lecturers_words(screen, open_saved):
    page = open_saved(tv.practice(seed=1, mode="predict", text="Think <b>first</b>."), **screen)
    expect(page.get_by_text("Think <b>first</b>.")).to_be_in_viewport()
    expect(page.locator(".tree-view [data-vertex]")).to_have_count(22)
    assert page.locator(".tree-view .picture").get_attribute("data-cropped") is None
    assert "Click" not in page.inner_text(".predict")


def predict(page, answers):
    """Answer each question, and return what was said to each."""
    said = []
    for answer in answers:
        if answer[0].isupper():
            press(page, answer)
        else:
            page.get_by_label("Your answer").fill(answer)
            page.keyboard.press("Enter")
        said.append(page.get_by_role("status").text_content())
        page.keyboard.press("Enter")
    return said


def test_predicting_alphabeta(open_saved):
    page = open_saved(tv.practice(SMALL, mode="predict"))
    expect(page.get_by_role("status")).to_contain_text("What does β become?")
    press(page, "Hint")
    expect(page.get_by_role("status")).to_contain_text("min(β, v)")
    page.get_by_label("Your answer").fill("ten")
    press(page, "Answer")
    expect(page.get_by_role("status")).to_contain_text("ten")
    said = predict(page, ["10", "8", "4", "Cutoff", "B"])
    assert [text.split(".")[0] for text in said] == ["Right", "Right", "Wrong", "Right", "Right"]
    assert "α = max(−∞, 8) = 8" in said[2]
    expect(page.locator(".counts")).to_contain_text("4 of 5 right · 80% · 1 hint")
    press(page, "Replay")
    expect(page.get_by_role("slider", name="Step")).to_have_value("0")
    press(page, "Start again")
    expect(page.locator(".replay")).to_be_hidden()
    expect(page.locator(".counts").first).to_have_text("Question 1 of 5")


@pytest.mark.parametrize(
    ("algorithm", "answers"), [("minimax", ["3", "3", "2", "B"]), ("expectimax", ["8", "4.5", "B"])]
)
def test_predicting_without_pruning(algorithm, answers, open_saved):
    page = open_saved(tv.practice([[3, 12, 9], [2, 7]], algorithm=algorithm, mode="predict"), reduced_motion="reduce")
    predict(page, answers)
    expect(page.get_by_role("status")).to_contain_text(f"You predicted {len(answers)} of {len(answers)}.")


def test_a_remark_on_a_wrong_prediction_is_not_said_of_the_right_one(open_saved):
    page = open_saved(tv.practice([[5], [6, 2]], mode="predict"), reduced_motion="reduce")
    said = predict(page, ["5", "No cutoff", "6", "5"])[-1]
    assert said.startswith("Wrong. Fail-hard alpha-beta would return that. Here a node returns its v. The answer is")


def test_an_extra_press_of_enter_answers_nothing(open_saved):
    page = open_saved(tv.practice(SMALL, mode="predict"), reduced_motion="reduce")
    predict(page, ANSWERS[:3])
    page.keyboard.press("Enter")
    expect(page.locator(".counts")).to_have_text("Question 4 of 5 · 3 of 3 right")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".counts")).to_have_text("Question 4 of 5 · 4 of 4 right")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_second_tap_on_continue_presses_nothing_that_takes_its_place(motion, open_saved):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    page = open_saved(tv.practice(SMALL, mode="predict"), reduced_motion=motion, **phone)
    page.get_by_label("Your answer").fill("10")
    press(page, "Answer")
    pressed = page.evaluate(
        """() => {
      const named = (name) => [...document.querySelectorAll("button")].find((each) => each.textContent === name);
      const { x, y } = named("Continue").getBoundingClientRect();
      const tap = (each) => each.dispatchEvent(new MouseEvent("click", { detail: 1, clientX: x + 9, clientY: y + 9 }));
      tap(named("Continue"));
      named("Skip ahead")?.click();
      tap(named("Hint"));
      return document.querySelector(".counts").textContent;
    }"""
    )
    assert pressed == "Question 2 of 5 · 1 of 1 right"
    page.wait_for_timeout(600)
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(".counts")).to_contain_text("1 hint")


def test_answers_that_were_kept_when_every_decision_was_asked_still_open(open_saved):
    page = open_saved(tv.practice(SMALL, mode="predict"))
    press(page, "Hint")
    answers = {"answer 0": "No cutoff", "answer 1": "11", "hint 1": "taken", "answer 2": "8", "at": "3"}
    page.evaluate("(text) => localStorage.setItem(localStorage.key(0), text)", json.dumps({"answers": answers}))
    page.reload()
    expect(page.locator(".counts")).to_have_text("Question 3 of 5 · 1 of 2 right · 1 hint")
