"""Predict mode: what it asks, and the page on which it is answered."""

import pytest
from playwright.sync_api import expect

import ttt_viz as tv
from tests.exercises.test_page import press


@pytest.mark.parametrize("prune_ties", [True, False])
def test_every_cutoff_is_asked_just_before_it_happens(prune_ties):
    for seed in range(40):
        exercise = Exercise(tv.Tree(ragged(seed, 4, infinities=True)), prune_ties=prune_ties, mode="predict")
        questions, events = list(questions_of(exercise)), exercise.trace.events
        assert [q.step + 1 for q in questions if q.shown == "Cutoff"] == [e.step for e in events if e.kind == "cutoff"]
        steps = [step for question in questions for step in (question.step, question.then)]
        assert steps == sorted(steps)
        for question in questions:
            assert question.choices or matches(question.shown, question.accepts[0])
            if "become" in question.prompt and question.then > question.step:
                assert matches(str(events[question.then].value), question.accepts[0])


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
    page = open_saved(tv.practice([[10, 8], [4, 50]], mode="predict"))
    expect(page.get_by_role("status")).to_contain_text("Is there a cutoff?")
    press(page, "Hint")
    expect(page.get_by_role("status")).to_contain_text("stops if v ≤ α")
    predict(page, ["No cutoff"])
    page.get_by_label("Your answer").fill("ten")
    press(page, "Answer")
    expect(page.get_by_role("status")).to_contain_text("not a number")
    said = predict(page, ["10", "8", "No cutoff", "4", "Cutoff", "B"])
    assert [text.split(".")[0] for text in said] == ["Right", "Right", "Right", "Wrong", "Right", "Right"]
    assert "α = max(−∞, 8) = 8" in said[3]
    expect(page.get_by_role("status")).to_contain_text("You predicted 6 of 7, with 1 hint.")
    press(page, "Replay")
    expect(page.get_by_role("slider", name="Step")).to_have_value("0")
    press(page, "Start again")
    expect(page.locator(".replay")).to_be_hidden()
    expect(page.locator(".counts").first).to_have_text("Question 1 of 7")


@pytest.mark.parametrize(
    ("algorithm", "answers"), [("minimax", ["3", "3", "2", "B"]), ("expectimax", ["8", "4.5", "B"])]
)
def test_predicting_without_pruning(algorithm, answers, open_saved):
    page = open_saved(tv.practice([[3, 12, 9], [2, 7]], algorithm=algorithm, mode="predict"), reduced_motion="reduce")
    predict(page, answers)
    expect(page.get_by_role("status")).to_contain_text(f"You predicted {len(answers)} of {len(answers)}.")


def test_a_remark_on_a_wrong_prediction_is_not_said_of_the_right_one(open_saved):
    page = open_saved(tv.practice([[5], [2]], mode="predict"), reduced_motion="reduce")
    said = predict(page, ["5", "No cutoff", "5", "5"])[-1]
    assert said.startswith("Wrong. Fail-hard alpha-beta would return that. Here a node returns its v. The answer is")


def test_an_extra_press_of_enter_answers_nothing(open_saved):
    page = open_saved(tv.practice([[10, 8], [4, 50]], mode="predict"), reduced_motion="reduce")
    predict(page, ["No cutoff", "10", "8"])
    page.keyboard.press("Enter")
    expect(page.locator(".counts")).to_have_text("Question 4 of 7 · 3 of 3 right")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".counts")).to_have_text("Question 4 of 7 · 4 of 4 right")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_second_tap_on_continue_presses_nothing_that_takes_its_place(motion, open_saved):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    page = open_saved(tv.practice([[10, 8], [4, 50]], mode="predict"), reduced_motion=motion, **phone)
    press(page, "No cutoff")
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
    assert pressed == "Question 2 of 7 · 1 of 1 right"
    page.wait_for_timeout(600)
    page.get_by_role("button", name="Hint").tap()
    expect(page.locator(".counts")).to_contain_text("1 hint")
