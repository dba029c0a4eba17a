"""Homework, from the student's browser to the lecturer's table and back."""

import csv
import json
import statistics

from playwright.sync_api import expect

import ttt_viz as tv
from tests.exercises.submissions import variant_for
from tests.exercises.test_page import box, press
from tests.exercises.trees import DEEP, TEXTBOOK
from ttt_viz.cli import main


def every_kind():
    return tv.practice(
        tv.practice(TEXTBOOK, windows=True),
        tv.practice([[9, 5], [1, 8], [6, 7]], algorithm="expectimax", bounds=(0, 10)),
        tv.practice([[(10, 1), (8, 3)], [(2, 4), (15, 9)]], algorithm="maxn"),
        tv.practice("[[3, 12], [?x, 4]]", "[[?, ?], [?, ?]]", prune_ties=False),
        tv.practice("A\n  B: 1\n    2\n    9\n  C: 5\n    6\n    7", algorithm="deepen"),
        tv.practice(tv.Tree("max(median(1, 5, 9), min(4, 7))", rules={"median": statistics.median})),
        tv.practice(["4/10", ["5/7", "1/3", "1/3"], "1/3"], algorithm="mcts"),
    )


def type_id(page, student):
    page.get_by_label("Student ID").fill(student)
    page.get_by_label("Student ID").press("Enter")


def begin(page, student):
    """Type an ID, and confirm it if the page asks."""
    type_id(page, student)
    for yes in page.get_by_role("button", name="Yes, start").all():
        yes.press("Enter")


def change_id(page, student, choice="Yes, correct my ID"):
    press(page, "Change ID")
    type_id(page, student)
    page.get_by_role("button", name=choice).press("Enter")


def copy_the_key(page, question):
    for about, answer in (line.split(": ") for line in question["answers"]):
        if about in ("the best move", "the selected leaf"):
            press(page, answer)
        elif answer == "pruned":
            page.get_by_label(f"Prune {about}", exact=True).press("Space")
        else:
            page.get_by_label(about.replace("the", "The", about.startswith("the")), exact=True).fill(answer)


def grade(folder, *options):
    assert main(["grade", str(folder / "hw-key.json"), str(folder / "in"), "-o", str(folder / "g.csv"), *options]) == 0
    with open(folder / "g.csv", encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_every_kind_of_question_is_answered_handed_in_marked_and_explained(tmp_path, new_page):
    every_kind().save(tmp_path / "hw.html", hand_in=True, title="Week <3>", instructions="Work <b>alone</b>.")
    (questions,) = json.loads((tmp_path / "hw-key.json").read_text("utf-8"))["variants"]
    page = new_page()
    page.goto((tmp_path / "hw.html").as_uri())
    expect(page.locator(".instructions")).to_have_text("Work <b>alone</b>.")
    begin(page, "S 123")
    for n, question in enumerate(questions):
        copy_the_key(page, question)
        if n == 0:
            page.get_by_label("α on entering C").fill("12")
        if n == 4:
            page.reload()
            begin(page, "s123")
        press(page, "Next question" if question is not questions[-1] else "Next: hand in")
    with page.expect_download() as saved:
        press(page, "Save as a file")
    assert saved.value.suggested_filename == "week-3-s123.txt"
    saved.value.save_as(tmp_path / "in/answers.txt")

    (row,) = grade(tmp_path, "--feedback", str(tmp_path / "back"))
    # The windows are a seventh of the first question, and one of their eight numbers is wrong: 98% of 10 points.
    assert (row["id"], row["score"], row["out of"]) == ("s123", "89.8", "90")
    mistake = tv.grade(TEXTBOOK, windows={"C": (12, "inf")})
    assert row["first mistake"] == f"Question 1: {mistake.mistake}"
    page.goto((tmp_path / "back/s123.html").as_uri())
    expect(page.locator(".practice > .note")).to_contain_text("89.8 of 90 points")
    expect(page.locator(".message")).to_contain_text(mistake.mistake)
    expect(page.locator(".replay")).to_be_hidden()  # It would take over half of the marked tree's room.
    press(page, "Replay")
    expect(page.get_by_role("slider", name="Step")).to_have_value(str(mistake.step))
    expect(page.get_by_label("α on entering C")).to_have_value("12")
    page.get_by_title("Overview").click()
    expect(page.locator(".total")).to_contain_text("That is 89.8 of 90 points.")


def test_a_feedback_page_marks_what_cannot_be_read_and_agrees_with_the_table(tmp_path, new_page):
    tv.practice(TEXTBOOK, DEEP).save(tmp_path / "hw.html", hand_in=True, title="Week 3", points=[7.5, 3.33])
    page = new_page()
    page.goto((tmp_path / "hw.html").as_uri())
    begin(page, "ada")
    for onward in ("Next question", "Hand in"):
        expect(page.locator(".title")).to_contain_text("Week 3")
        box(page, "A").fill("three")
        box(page, "B").fill("3")
        page.get_by_role("checkbox").nth(6).click()
        press(page, onward)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/ada.txt").write_text(page.get_by_label("Your answers as text").input_value(), "utf-8")
    (row,) = grade(tmp_path, "--feedback", str(tmp_path / "back"))
    page.goto((tmp_path / "back/ada.html").as_uri())
    expect(box(page, "A")).to_have_attribute("data-mark", "wrong")
    page.get_by_title("Overview").click()
    expect(page.locator("tr").first).to_contain_text(f"{row['question 1']} of 7.5 points")
    expect(page.locator(".total")).to_contain_text(f"That is {row['score']} of 10.83 points.")


def test_the_id_picks_the_variant_and_each_id_keeps_its_own_answers(tmp_path, new_page):
    tv.practice(*([[100 + n, 1], [2, 3]] for n in range(7))).save(tmp_path / "hw.html", hand_in=True, variants=7)
    key, page = json.loads((tmp_path / "hw-key.json").read_text("utf-8")), new_page()
    page.goto((tmp_path / "hw.html").as_uri())
    for bad, said in ((" ", "Type your ID"), ("a\u200bb", "cannot be seen"), ("x" * 65, "at most 64")):
        type_id(page, bad)
        expect(page.get_by_role("alert")).to_contain_text(said)
    ids = {
        "Ada@Uni.edu": "ada@uni.edu",
        "００１２３": "00123",
        "ΟΔΟΣ É": "οδοςé",
        "İ😀": "i̇😀",
        "__proto__": "__proto__",
        "O´B": "ób",
    }
    (tmp_path / "in").mkdir()
    for n, (typed, tidy) in enumerate(ids.items()):
        if n == 0:
            begin(page, typed)
        else:
            change_id(page, typed, "I am another student")
        expect(page.locator(".sheet")).to_contain_text(str(99 + variant_for(key, tidy)))
        expect(box(page, "A")).to_have_value("")
        box(page, "A").fill(f"2.{n}")
        press(page, "Hand in")
        (tmp_path / f"in/{n}").write_text(page.get_by_label("Your answers as text").input_value(), "utf-8")
    assert {row["id"]: row["status"] for row in grade(tmp_path)} == dict.fromkeys(ids.values(), "graded")
    page.reload()
    begin(page, "00123")
    expect(box(page, "A")).to_have_value("2.1")


def test_what_is_unreadable_or_missing_is_pointed_out_with_a_way_back(tmp_path, new_page):
    every_kind().save(tmp_path / "hw.html", hand_in=True)
    page = new_page()
    page.goto((tmp_path / "hw.html").as_uri())
    begin(page, "s101")
    for number, label, text, said in (
        (1, "The value of B", "3..0", "not a number"),
        (3, "The value of B", "eight", "not a tuple"),
        (4, "The x for which the search chooses B", "x3", "not a range"),
    ):
        page.get_by_title("Overview").click()
        page.locator("td > button").nth(number - 1).click()
        page.get_by_label(label).fill(text)
        page.keyboard.press("Tab")
        expect(page.get_by_role("status")).to_contain_text(said)
    press(page, "Hand in")
    expect(page.locator(".screen > .note")).to_contain_text("3 answers cannot be read, and count as blanks")
    expect(page.locator(".gap").first).to_contain_text("11 boxes are empty. No move is chosen.")
    press(page, "Question 1")
    expect(box(page, "B")).to_have_value("3..0")
    expect(box(page, "B")).to_be_focused()


def test_a_change_after_handing_in_is_pointed_out(tmp_path, new_page):
    tv.practice(TEXTBOOK).save(tmp_path / "hw.html", hand_in=True)
    page = new_page()
    page.goto((tmp_path / "hw.html").as_uri())
    begin(page, "ada")
    for name in ("Hand in", "Copy the text", "Back", "B", "Hand in", "Change ID", "Cancel"):
        press(page, name)
    expect(page.get_by_role("status")).to_contain_text("You have changed your answers")


def stored(page):
    return page.evaluate("JSON.stringify({ ...localStorage })")


def test_the_next_student_at_a_shared_browser_sees_nothing_of_the_last(tmp_path, new_page):
    tv.practice(TEXTBOOK).save(tmp_path / "hw.html", hand_in=True)
    page = new_page()
    for student, answer in (("ada-lovelace", "111"), ("ben-bitdiddle", "222")):
        page.goto((tmp_path / "hw.html").as_uri())
        expect(page.get_by_label("Student ID")).to_have_value("")
        assert "lovelace" not in page.content() and page.locator(".sheet").count() == 0
        begin(page, student)
        expect(box(page, "A")).to_have_value("")
        box(page, "A").fill(answer)
    press(page, "Hand in")
    expect(page.get_by_role("button", name="Remove my answers")).to_be_hidden()  # They are not handed in yet.
    for corrected in ("ben-bitdiddle3", "ben-bitdiddle2"):
        change_id(page, corrected)
    page.reload()
    type_id(page, "ben-bitdiddle2")
    for name in ("Hand in", "Copy the text", "Remove my answers", "No, keep them"):
        press(page, name)
    assert "222" in stored(page)
    for name in ("Remove my answers", "Yes, remove them"):
        press(page, name)
    assert "bitdiddle" not in stored(page) + page.content()
    begin(page, "ben-bitdiddle2")
    expect(box(page, "A")).to_have_value("")
    page.reload()
    begin(page, "ada-lovelace")
    expect(box(page, "A")).to_have_value("111")


def test_answers_that_0_2_kept_in_a_browser_come_back_after_the_id_is_typed(tmp_path, new_page):
    tv.practice(TEXTBOOK).save(tmp_path / "hw.html", hand_in=True)
    name, page = json.loads((tmp_path / "hw-key.json").read_text("utf-8"))["homework"], new_page()
    page.goto((tmp_path / "hw.html").as_uri())
    kept = {name: {"id": "ada"}, f"{name} 0 ada": {"answers": {"value 0": "7"}, "score": None}}
    for entry, content in kept.items():
        page.evaluate(
            "([key, text]) => localStorage.setItem(key, text)", [f"ttt-viz answers {entry}", json.dumps(content)]
        )
    page.reload()
    expect(page.get_by_label("Student ID")).to_have_value("")
    type_id(page, "ada")
    expect(box(page, "A")).to_have_value("7")
