"""Whoever the export names gets the mark, whatever ID was typed."""

from datetime import datetime
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from tests.cli.grade import systems
from tests.cli.grade.handing_in import graded, imported, worth, zipped
from tests.cli.grade.systems import CLASS, SYSTEMS, Sent
from ttt_viz.cli import main

ADA, BO, CHEN, DARA, EMIL, FERN = CLASS
each_system = pytest.mark.parametrize(("export", "gradebook"), SYSTEMS.values(), ids=list(SYSTEMS))


def own(key, who, points, *more, **changes):
    return Sent(who, worth(key, who.id.lower(), points, **changes), *more)


@each_system
def test_each_student_of_an_export_gets_the_right_row(key, export, gradebook, capsys):
    attempts = [
        own(key, ADA, 10),
        own(key, BO, 3.5, datetime(2027, 1, 9, 12, 5), saved="2030-01-01T00:00:00Z"),  # The student's clock is wrong.
        own(key, BO, 6.5, datetime(2027, 1, 10, 1, 20)),
        own(key, CHEN, 0),
        Sent(DARA, worth(key, "k1243", 10)),
        Sent(EMIL, worth(key, "k1201", 3.5, saved="2027-02-01T00:00:00Z")),
    ]
    written, rows = imported(export(attempts), gradebook({}), "--latest")
    assert written.decode() == gradebook({ADA: 10, BO: 6.5, CHEN: 0, DARA: 10, EMIL: 3.5})
    assert {row["status"] for row in rows} <= {"graded", "replaced", "missing"}
    (missing,) = [row["in the gradebook"] for row in rows if row["status"] == "missing"]
    assert ("Fern" in missing or FERN.id in missing) and missing in capsys.readouterr().out
    (borrowed,) = [row for row in rows if row["score"] == "3.5"]
    assert borrowed["note"] and borrowed["id"] != "k1201"


@each_system
@pytest.mark.parametrize("classes", [4, pytest.param(12, marks=pytest.mark.slow)])
def test_no_typed_id_changes_anothers_mark(key, export, gradebook, classes):
    random = Random(0)
    for _ in range(classes):
        senders = random.sample(CLASS, 5)
        marks = {who: random.choice([10, 6.5, 3.5]) for who in senders}
        typed = {who: who.id for who in senders} | {senders[0]: random.choice([*(each.id for each in CLASS), "xyz"])}
        attempts = [
            Sent(who, worth(key, typed[who].lower(), marks[who], saved=f"2027-01-0{random.randint(1, 9)}T00:0{n}:00Z"))
            for n, who in enumerate(senders)
        ]
        written, _ = imported(export(attempts), gradebook({}), "--latest")
        others = {who: marks[who] for who in senders[1:]}
        is_unnamed = gradebook is systems.brightspace_gradebook  # Such a list may not tell who mistyped.
        assert written.decode() in ([gradebook(marks), gradebook(others)] if is_unnamed else [gradebook(marks)])


@each_system
def test_with_no_gradebook_a_borrowed_id_finds_no_wrong_mark(key, export, gradebook):
    attempts = [
        own(key, ADA, 10),
        own(key, BO, 6.5),
        Sent(EMIL, worth(key, "k1201", 3.5, saved="2028-01-01T00:00:00Z")),
    ]
    rows = graded({"export.zip": zipped(export(attempts))}, "--latest")
    assert sorted(row["score"] for row in rows) == ["10", "3.5", "6.5"]
    assert {row["score"] for row in rows if row["id"] == "k1201"} <= {"10"}
    assert len({row["id"] for row in rows}) == len({row["sender"] for row in rows}) == 3


@pytest.mark.parametrize("system", ["Blackboard", "Brightspace"])
@pytest.mark.parametrize("spoil", [lambda text: text[:150], lambda text: "My photo"])
def test_a_draft_is_not_graded_in_place_of_a_damaged_last_attempt(key, system, spoil):
    export, gradebook = SYSTEMS[system]
    good, evening = worth(key, "k1202", 10), datetime(2027, 1, 15, 21, 5)
    spoiled_last = [own(key, BO, 3.5), Sent(BO, spoil(good), evening)]
    spoiled_first = [Sent(CHEN, spoil(good)), own(key, CHEN, 6.5, evening)]
    attempts = [own(key, ADA, 10), *spoiled_last, *spoiled_first]
    written, rows = imported(export(attempts), gradebook({}))
    assert written.decode() == gradebook({ADA: 10, CHEN: 6.5})
    (last,) = [row for row in rows if row["status"] in ("damaged", "no answers")]
    assert last["id"] == "k1202" and "3.5" in last["note"]

    Path("again.txt").write_text(good)
    assert (
        main(["grade", "hw-key.json", "export.zip", "again.txt", "--gradebook", "class.csv", "-o", "import.csv"]) == 0
    )
    assert Path("import.csv").read_bytes().decode() == gradebook({ADA: 10, BO: 10, CHEN: 6.5})


def test_a_file_with_no_sender_never_displaces_one_with(key):
    export = systems.canvas([own(key, ADA, 6.5), own(key, BO, 10)])
    rows = graded(
        {"export.zip": zipped(export), "mail.txt": worth(key, "k1201", 0, saved="2028-01-01T00:00:00Z")}, "--latest"
    )
    assert [(row["id"], row["score"]) for row in rows] == [("k1201", "6.5"), ("k1202", "10"), ("k1201", "")]


def test_lateness_is_noted(key):
    attempts = [own(key, ADA, 10), Sent(BO, worth(key, "k1202", 10), is_late=True)]
    _, rows = imported(systems.canvas(attempts), systems.canvas_gradebook({}))
    assert ["late" in row["note"] for row in rows[:2]] == [False, True]
    worksheet = systems.moodle_gradebook({}).replace("Tour,Abgegeben", "Tour,Submitted for grading - 3 mins 1 sec late")
    _, rows = imported(systems.moodle(attempts), worksheet)
    assert ["late" in row["note"] for row in rows[:2]] == [False, True]


def test_the_names_that_a_student_gives_files_name_no_sender(key):
    forged = [Sent(who, worth(key, who.id.lower(), 0, saved="2029-01-01T00:00:00Z")) for who in (ADA, BO, CHEN)]
    inner = systems.canvas(forged) | systems.moodle(forged) | systems.blackboard(forged)
    export = systems.canvas([own(key, ADA, 10), own(key, BO, 6.5)]) | {"novakemil_7305_1_a.zip": zipped(inner)}
    export["oharafern_7306_2_x_aostby_attempt_2029-01-01-00-00-00.txt"] = forged[0].text[:-1]
    written, _ = imported(export, systems.canvas_gradebook({}))
    assert written.decode() == systems.canvas_gradebook({ADA: 10, BO: 6.5, EMIL: 0, FERN: 0})


@pytest.mark.parametrize("name", ["hw_2_2027_all.zip", "2026-2027 - CS188 - Spring 2027 Homework 12.zip"])
@pytest.mark.parametrize("inner", ["{}.txt", "hw_2_{}_final.txt", "submission_{}/a.txt"])
def test_names_that_fit_a_pattern_by_chance_join_no_two_students(key, name, inner):
    rows = graded({name: zipped({inner.format(n): worth(key, str(n), 10) for n in (1001, 1002, 1003)})})
    assert [(row["id"], row["score"], row["sender"]) for row in rows] == [
        (str(n), "10", "") for n in (1001, 1002, 1003)
    ]


def test_each_of_a_groups_senders_gets_the_mark_but_not_one_who_copies(key):
    text = worth(key, "k1201", 6.5)
    export = systems.gradescope([Sent(ADA, text), Sent(BO, text), own(key, CHEN, 10), own(key, DARA, 10)])
    index = "assignment_5_export/submission_metadata.yml"
    export[index] = export[index].replace(":submitters:\n", ":submitters:\n  - {':name': Fern, ':sid': K1206}\n", 1)
    rows = graded({"export.zip": zipped(export)})
    assert {row["id"]: row["score"] or row["status"] for row in rows} == {
        "k1201": "6.5",
        "k1206": "6.5",
        "k1202": "copied",
        "k1203": "10",
        "k1234": "10",
    }


def test_an_index_that_cannot_be_read_is_named(key, capsys):
    export = systems.gradescope([own(key, ADA, 10)]) | {"assignment_5_export/submission_metadata.yml": "a: [b"}
    Path("export.zip").write_bytes(zipped(export))
    assert main(["grade", "hw-key.json", "export.zip", "-o", "grades.csv"]) == 1
    assert "submission_metadata.yml" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("system", "start"),
    [
        ("Canvas", "østbyada_7301_57301_"),
        ("Moodle", "Ada Østby_7301_assignsubmission_file/"),
        ("Moodle, flat", "Ada Østby_7301_assignsubmission_file_"),
        ("Brightspace", "7301-88 - Ada Østby - Jan 15, 2027 1005 AM - "),
    ],
)
def test_feedback_keeps_the_exports_names_and_a_regrade_leaves_no_stale_page(key, system, start):
    def pages(attempts, status=0):
        for place in ("back", "back.zip"):
            graded({"export.zip": zipped(SYSTEMS[system][0](attempts))}, "--feedback", f"in/{place}", status=status)
        found = {path.relative_to("in/back").as_posix() for path in Path("in/back").rglob("*.html")}
        assert found == set(ZipFile("in/back.zip").namelist())
        return found

    assert len(pages([own(key, ADA, 10), own(key, BO, 10)])) == 2
    (page,) = pages([own(key, ADA, 3.5), Sent(BO, "cut")])
    assert page.startswith(start) and "scored 3.5" in Path("in/back", page).read_text("utf-8")
    assert not pages([Sent(ADA, "cut"), Sent(BO, "cut")], status=1) and not list(Path("in/back").iterdir())


def test_feedback_replaces_no_other_zip(key, capsys):
    Path("mine.zip").write_bytes(mine := zipped({"a": "b"}))
    Path("ada.txt").write_text(worth(key, "ada", 10))
    assert main(["grade", "hw-key.json", "ada.txt", "-o", "grades.csv", "--feedback", "mine.zip"]) == 1
    assert "in the way" in capsys.readouterr().err and Path("mine.zip").read_bytes() == mine


@pytest.mark.parametrize("spoil", [lambda text: text[:150], lambda text: "%PDF"])
def test_nor_is_a_draft_graded_where_the_dates_cannot_be_read(key, spoil):
    later = datetime(2027, 1, 16, 9, 5)
    attempts = [own(key, BO, 3.5), Sent(BO, spoil(worth(key, "k1202", 10)), later)]
    attempts += [own(key, ADA, 0), own(key, ADA, 10, later, saved="2027-01-16T00:00:00Z")]
    export = {name.replace("Jan", "janv."): text for name, text in systems.brightspace(attempts).items()}
    written, _ = imported(export, systems.brightspace_gradebook({}))
    assert written.decode() == systems.brightspace_gradebook({ADA: 10})
