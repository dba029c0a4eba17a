"""Setting homework, and marking what comes back."""

import json
import math
import os
import re
import statistics
from email.message import EmailMessage
from html import escape
from pathlib import Path
from random import Random
from zipfile import ZIP_BZIP2

import pytest

import ttt_viz as tv
from tests.cli.grade.handing_in import graded, table, zipped
from tests.exercises.submissions import solved, submission, variant_for
from ttt_viz.cli import main
from ttt_viz.exercises.homework import collecting
from ttt_viz.exercises.homework.submission import tidy_id


def settings(file):
    return json.loads(re.search(r'getElementById\("host"\), (.*)\);</script>', Path(file).read_text("utf-8"))[1])


def test_the_command_writes_a_page_and_a_key(capsys):
    options = ["--variants", "4", "--questions", "2", "--windows", "--seed", "0"]
    assert main(["worksheet", "--hand-in", *options, "-o", "hw.html"]) == 0
    assert "4 variants of 2 questions" in capsys.readouterr().out
    key = json.loads(Path("hw-key.json").read_text(encoding="utf-8"))
    assert (key["format"], len({each["tree"] for variant in key["variants"] for each in variant})) == (1, 8)
    rows = graded({f"{n}.txt": submission(key, f"s{n:02}") for n in range(20)})
    assert [(row["id"], row["status"], row["score"]) for row in rows] == [
        (f"s{n:02}", "graded", "20") for n in range(20)
    ]
    assert {row["variant"] for row in rows} == set("1234")


@pytest.mark.parametrize("options", [{}, {"windows": True}, {"algorithm": "minimax"}])
@pytest.mark.filterwarnings("ignore:.*is kept as")
def test_the_page_differs_only_in_its_leaves_whatever_the_answers_are(options):
    def without_leaves(order):
        tv.practice(tv.Tree.random(2, 4, 1, order, values=(10, 40)), **options).save("hw.html", hand_in=True)
        ((question,),) = settings("hw.html")["variants"]
        for vertex in question["picture"]["tree"]["vertices"]:
            assert bool(vertex.pop("value")) == (vertex["ply"] == 4)
        return re.sub(r"leaf \d+", "leaf", json.dumps(question | {"name": ""}))

    assert without_leaves("best") == without_leaves("worst")


@pytest.mark.filterwarnings("ignore:.*is kept as")
def test_nor_does_it_tell_the_selected_leaf_or_the_line_of_the_last_round():
    def question(practice):
        practice.save("hw.html", hand_in=True)
        return settings("hw.html")["variants"][0][-1]

    counts = ["4/10", ["5/7", "1/3", "1/3"], "1/3"]
    greedy, curious = (question(tv.practice(counts, algorithm="mcts", exploration=c)) for c in (0, 9))
    assert all(greedy[part] == curious[part] for part in greedy.keys() - {"name", "details", "instructions"})
    outline = "A\n  B: {}\n    2\n    9\n  C: 5\n    6\n    7"
    left, right = (question(tv.practice(outline.format(b), algorithm="deepen")) for b in (8, 1))
    assert left["fields"] == right["fields"]


def test_scores_are_those_of_grade(key):
    random, files, expected = Random(0), {}, {}
    for student in (f"s{n}" for n in range(40)):
        sheets, shares = [], []
        for question in key["variants"][variant_for(key, student) - 1]:
            paths = [path for path, _ in tv.Tree(question["tree"]).walk()]
            sheet = {name: text for name, text in solved(question).items() if random.random() < 0.8}
            sheet |= {f"edge {random.randrange(1, len(paths))}": "pruned", "value 1": random.choice(["3", "8", "?"])}
            parts = [(name.split()[0], paths[int(name.split()[1])], text) for name, text in sheet.items()]
            grade = tv.grade(
                question["tree"],
                values={path: text for part, path, text in parts if part == "value"},
                pruned=[path for part, path, _ in parts if part == "edge"],
                move=paths[int(sheet["move 0"])][0] if "move 0" in sheet else None,
            )
            sheets.append(sheet)
            shares.append(grade.score / grade.total)
        files[student], expected[student] = submission(key, student, sheets), 6.5 * shares[0] + 3.5 * shares[1]
    assert {row["id"]: float(row["score"]) for row in graded(files)} == pytest.approx(expected, abs=0.011)


@pytest.mark.parametrize(
    "passed_on",
    [
        lambda text: "".join(f"<p><span style='x'>{escape(line)}</span></p>" for line in text.split("\n")),
        lambda text: text.replace(" ", "&nbsp;").replace("=", "&#61;").replace("\n", "<br/>"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: "Dear Dr Ōno, 2 < 3.\n" + text.replace("\n", "\n> ").replace(" ", "\xa0") + "Thanks",
        lambda text: text.replace("\n", ""),
        lambda text: json.dumps({"response": text}),
        lambda text: json.dumps(text.replace("\n", "<br>")).replace("<", "\\u003c").replace(">", "\\u003e"),
        lambda text: "<answer>" + escape(text.replace("\n", "<br>").replace(" ", "&nbsp;")) + "</answer>",
        lambda text: "{\\rtf1 " + text.replace("\n", "\\par\n") + "}",
        lambda text: zipped({"[Content_Types].xml": "", "word/document.xml": text.replace("\n", "</w:p><w:p>")}),
        lambda text: zipped({"a": text}),
    ],
)
def test_pasted_text_comes_through_a_course_system(key, passed_on):
    assert [row["score"] for row in graded({"onlinetext.html": passed_on(submission(key, "ada"))})] == ["10"]


def test_a_course_systems_zip_with_renamed_files_and_a_table_of_texts(key):
    export = {
        "Ada L_1_assignsubmission_file_/answers (1).txt": submission(key, "ada"),
        "bob_work.zip": zipped({"a/b": submission(key, "bob"), "__MACOSX/a/._b": "x"}),
        "../../quiz.csv": "".join(f'{name},"{submission(key, name)}"\n' for name in ("cy", "di")),
        "eve_photo.jpg": b"\xff\xd8",
    }
    rows = graded({"export.zip": zipped(export), ".DS_Store": "x"})
    assert [(row["id"], row["score"]) for row in rows] == [*((n, "10") for n in ("ada", "bob", "cy", "di")), ("", "")]
    assert [Path(row["file"]).name for row in rows[1:]] == [
        "b",
        "quiz.csv (row 1)",
        "quiz.csv (row 2)",
        "eve_photo.jpg",
    ]


@pytest.mark.parametrize("encoding", ["quoted-printable", "base64"])
def test_an_email(key, encoding):
    message = EmailMessage()
    message.set_content("".join(submission(key, "a" * n) for n in (1, 2, 3)), cte=encoding)
    message.add_attachment(submission(key, "bob").encode(), "application", "octet-stream")
    assert [row["score"] for row in graded({"mail.eml": bytes(message)})] == ["10"] * 4


def test_every_student_of_a_table_gets_a_row_whatever_the_others_wrote(key):
    random = Random(2)
    harms = [lambda t: t, lambda t: t[:-25], lambda t: t[32:], lambda t: t[32:-19], lambda t: t[:150]]
    chosen = [random.choice(harms) for _ in range(200)]
    remarks = ["", "I pruned when v<alpha", "is it v>=beta?", "<!--", "&"]
    lines = [f'"{harm(submission(key, f"s{n}"))}","{random.choice(remarks)}"\n' for n, harm in enumerate(chosen)]
    rows = graded({"table.csv": "".join(lines)})
    assert {row["id"] for row in rows if row["score"]} == {f"s{n}" for n in range(200) if chosen[n] is harms[0]}
    named = [row["id"] or re.search(r"seems to be (s\d+)", row["note"])[1] for row in rows]
    assert sorted(named) == sorted(f"s{n}" for n in range(200))


def test_a_graded_row_notes_unreadable_answers_and_a_damaged_second_try(key):
    good = submission(key, "ada", [{"value 0": "3.0.1", "value 1": "4"}, {}])
    row, _ = graded({"first": good, "second": good[:-40]})
    assert re.fullmatch(r".* cannot be read: “3.0.1”\. in.second is damaged, .*", row["note"])


def test_tidying_an_id_twice_changes_nothing():
    for code in range(0x20, 0x3400):
        assert tidy_id(once := tidy_id(f"O{chr(code)}Σ e")) == once


def test_what_cannot_be_marked_is_listed_with_no_score(key, capsys):
    good, other = submission(key, "ada"), variant_for(key, "cy") % 3 + 1
    files = {
        "damaged cut": good[:200],
        "damaged headless": good[100:],
        "damaged changed": good[:90] + good[90].swapcase() + "A" + good[92:],
        "damaged newer": submission(key, "ada", version=2),
        "damaged field": submission(key, "ada", [{"value 99": "1"}, {}]),
        "damaged move": submission(key, "ada", [{"move 0": "2"}, {}]),
        "damaged short": submission(key, "ada", [{}]),
        "damaged type": submission(key, "ada", [{"value 0": 3}, {}]),
        "damaged long": submission(key, "ada", [{"value 0": "3" * 999}, {}]),
        "damaged variant": submission(key, "ada", [{}, {}], variant=0),
        "damaged id": submission(key, "\x1b[2J"),
        "damaged broken.zip": zipped({"a": good})[:-30],
        "damaged packed.zip": zipped({"a": good}, ZIP_BZIP2),
        "foreign one": submission(key, "bob", homework="0123456789abcdef"),
        "wrong variant one": submission(key, "cy", variant=other),
        "no answers page": Path("hw.html").read_bytes(),
        "no answers empty": "",
        "no answers empty.zip": zipped({}),
        "too large one.zip": zipped({"a": good + " " * collecting.MAX_FILE}),
    }
    rows = graded(files, status=1)
    assert len(rows) == len(files)
    for row in rows:
        assert Path(row["file"]).parts[1].startswith(row["status"])
        assert row["note"] and row["score"] == row["question 1"] == ""
    assert "would score 10." in capsys.readouterr().out


def test_any_one_change_is_noticed(key):
    good, random = submission(key, "ada"), Random(1)
    places = random.sample([n for n, character in enumerate(good) if character.isalnum()], 150)
    rows = graded(
        {str(n): good[:n] + random.choice(["", "7" if good[n] != "7" else "8"]) + good[n + 1 :] for n in places},
        status=1,
    )
    assert [row["status"] for row in rows] == ["damaged"] * 150


def test_of_submissions_that_differ_none_counts_until_the_lecturer_says_which(key):
    files = {
        "a1": submission(key, "ada"),
        "a2": submission(key, "ada", [{}, {}], saved="2027-01-15T09:00:00Z"),
        "b1": submission(key, "bob"),
        "b2": submission(key, "bob", id=" BOB", saved="2027-01-16T09:00:00Z"),
        "c1": submission(key, "cy"),
        "c2": submission(key, "cy", [{}, {}]),
    }

    def counted(*options):
        rows = graded(files, *options)
        assert len(rows) == 6 and all(row["status"] == "duplicate" for row in rows if not row["score"])
        return {Path(row["file"]).name: row["score"] for row in rows if row["score"]}

    assert counted() == {"b2": "10"}
    assert counted("--latest") == {"a1": "10", "b2": "10"}


def test_students_text_stays_text(key, capsys):
    ids = ["=1+1", "+1", "-1", "@sum(a1)", 'a;=1+1,"b"', "../../x", "con", "<b>é"]
    files = {f"{n}": submission(key, each, [{"value 0": ";=cmd|\n'x'"}, {}]) for n, each in enumerate(ids)}
    rows = graded(files | {"x\x1b[2J\n=1": ""}, "--feedback", "back")
    assert {row["id"].replace("'", "") for row in rows} == {*ids, ""}
    assert not [cell for row in rows for cell in row.values() if re.search(r"(^|;)\s*[=+@-]|[\0-\x1f]", cell)]
    assert "\x1b" not in capsys.readouterr().out
    assert len(os.listdir("back")) == len(ids) and sorted(Path().rglob("*x*.html"))[0].parent.name == "back"


def test_too_much_is_refused_and_nothing_is_written(key, monkeypatch, capsys):
    monkeypatch.setattr(collecting, "MAX_TOTAL", 1_000_000)
    Path("all.zip").write_bytes(zipped({str(n): " " * 300_000 for n in range(5)}))
    assert main(["grade", "hw-key.json", "all.zip", "-o", "grades.csv"]) == 1
    assert "over 1 MB" in capsys.readouterr().err and not Path("grades.csv").exists()


def test_no_file_is_lost_and_a_folder_can_be_graded_again(key, capsys):
    Path("ada.txt").write_text(submission(key, "ada"))
    Path("hw.html").unlink()
    command = ["grade", "hw-key.json", ".", "ada.txt", "-o", "grades.csv", "--feedback", "back"]
    assert main(command) == main(command) == 0
    assert len(table()) == 1
    Path("back/ada.html").write_text("mine")
    Path("mine-key.json").write_text("mine")
    assert main(command) == main(["worksheet", "--hand-in", "-o", "mine.html"]) == 1
    assert capsys.readouterr().err.count("is in the way") == 2
    assert Path("back/ada.html").read_text() == Path("mine-key.json").read_text() == "mine"
    assert main(["grade", "hw-key.json", "grades.csv", "-o", "grades.csv"]) == 1


def test_answers_in_the_way_of_the_output_are_neither_passed_over_nor_replaced(key, capsys):
    Path("in/late").mkdir(parents=True)
    assert (
        len(graded({"a.csv": submission(key, "ada"), "late/b": submission(key, "bob")}, "--feedback", "in/late")) == 2
    )
    assert main(["grade", "hw-key.json", "in", "-o", "in/a.csv"]) == 1
    assert main(["grade", "hw-key.json", "in/a.csv", "-o", "grades.csv", "--feedback", "in/late"]) == 0
    assert "among the files to read" in capsys.readouterr().err
    assert sorted(file.name for file in Path("in/late").iterdir()) == ["ada.html", "b"]  # No page is stale.


def test_the_key_to_other_questions_is_kept(key, capsys):
    for title in ("One", "Two"):
        assert main(["worksheet", "--hand-in", "--variants", "2", "--title", title, "-o", "hw.html"]) == 0
    (kept,) = Path().glob("hw-key-*.json")
    assert json.loads(kept.read_text("utf-8")) == key and capsys.readouterr().err.count(kept.name) == 1


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda text: text[:300], "is damaged"),
        (lambda text: "[]", "not a homework key"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "format 2"),
        (lambda text: text.replace("12", "13"), "no longer those of the page"),
        (lambda text: text.replace('"points"', '"marks"'), "lacks 'points'"),
    ],
)
def test_a_bad_key_is_refused(key, change, said, capsys):
    Path("hw-key.json").write_text(change(Path("hw-key.json").read_text("utf-8")), "utf-8")
    assert main(["grade", "hw-key.json", "hw.html", "-o", "grades.csv"]) == 1
    assert said in capsys.readouterr().err


def test_the_points_can_be_changed_afterwards_but_the_listed_answers_decide_nothing(key, capsys):
    key["variants"][0][0]["answers"][0] = "the value of B: 99"
    Path("hw-key.json").write_text(json.dumps(key | {"points": [1, 1.5]}))
    assert [row["score"] for row in graded({"a": submission(key, "ada")})] == ["2.5"]
    assert "variant 1" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--hand-in -o hw.pdf", "End the name with .html"),
        ("--questions 2 -o hw.html", "is for --hand-in"),
        ("--hand-in --questions 20 -o hw.html", "500 at most"),
        ("--hand-in --questions 0 -o hw.html", "1 or more"),
        ("[[1,2],3] [[1,2],4] [[1,2],5] --hand-in --variants 2 -o hw.html", "3 trees cannot be dealt evenly"),
        ("[[1,2],3] --hand-in --questions 2 -o hw.html", "is for generated trees"),
        ("--hand-in --variants 2 --points 1 2 -o hw.html", "but a student gets 1"),
        ("--points nan -o hw.pdf", "points must be above 0"),
    ],
)
def test_homework_that_cannot_be_set(options, said, capsys):
    assert main(["worksheet", *options.split()]) == 1
    assert said in capsys.readouterr().err and not os.listdir()


def test_a_key_holds_no_code_and_no_predictions():
    with pytest.raises(ValueError, match="cannot hold your rule median"):
        tv.practice(tv.Tree("max(median(1, 5), 4)", rules={"median": max})).save("hw.html", hand_in=True)
    with pytest.raises(ValueError, match="cannot be handed in"):
        tv.practice(mode="predict").save("hw.html", hand_in=True)
    rules = {"median": statistics.median, "product": math.prod}
    tv.practice(tv.Tree("max(median(1, 5), product(2, 2))", rules=rules)).save("hw.html", hand_in=True)
    assert "the value of A: 4" in Path("hw-key.json").read_text("utf-8")
