"""Mark what was handed in. Whatever cannot be marked for certain gets a row with the reason, and no score."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice

from ...core.files import kind_of
from ...core.text import plain, spreadsheet_text
from ..dealing import Variant
from ..marking.marker import grade_answers
from ..marking.marks import Grade, points_earned
from ..marking.spelling import complaint
from ..question import SWITCH, Answers, Question
from .collecting import DAMAGED, HandedFile
from .key_file import Homework
from .submission import Submission, blocks_in, id_in_remains, read_block, variant_of

GRADED, DUPLICATE, FOREIGN, WRONG_VARIANT, NO_ANSWERS = "graded", "duplicate", "foreign", "wrong variant", "no answers"
MAX_BLOCKS = 20_000  # Submissions in one file, which may be a table of a whole class's pasted texts.


@dataclass
class Row:
    """One submission, or a file that holds none. It has `grades` if it could be marked, even if they do not count."""

    file: str
    status: str
    note: str = ""
    submission: Submission | None = None
    grades: list[Grade] = field(default_factory=list)
    likely_id: str = ""  # The ID that a damaged submission seems to have.

    @property
    def id(self) -> str:
        """The student's ID, or "" if it could not be read."""
        return self.submission.id if self.submission else ""

    def points(self, homework: Homework) -> list[float]:
        """The points earned on each question."""
        pairs = zip(self.grades, homework.heading.points, strict=True)
        return [points_earned(grade.percent, most) for grade, most in pairs]

    def score(self, homework: Homework) -> float:
        """The points earned on all the questions together."""
        return plain(round(sum(self.points(homework)), 2))


def mark_all(homework: Homework, files: Iterable[HandedFile], latest: bool = False) -> list[Row]:
    """A row for each submission: first those that count, by ID, and then the others.

    If a student has handed in several that differ, none counts; but with `latest`, the last one does.
    """
    rows = [row for handed in files for row in _rows_of(handed)]
    by_student = defaultdict(list)
    for row in rows:
        if row.submission:
            _mark(homework, row, row.submission)
        if row.status == GRADED:
            by_student[row.id].append(row)
    for several in by_student.values():
        _settle_duplicates(homework, several, latest)
    for damaged in rows:
        for row in by_student.pop(damaged.likely_id, []):
            if row.status == GRADED:
                row.note = f"{row.note} {damaged.file} is damaged, and seems to have this ID too.".lstrip()
    return sorted(rows, key=lambda row: (row.status != GRADED, not row.id, row.id))


def _rows_of(handed: HandedFile) -> Iterator[Row]:
    """A row for each submission in a file, yet to be marked; or one row that says why there is none."""
    if handed.status:
        yield Row(handed.name, handed.status, handed.note)
        return
    blocks = list(islice(blocks_in(handed.data), MAX_BLOCKS + 1))
    if not blocks:
        is_page = kind_of(handed.data) == "homework"
        yield Row(handed.name, NO_ANSWERS, "This is the homework page itself." if is_page else "None were found in it.")
    elif len(blocks) > MAX_BLOCKS:
        yield Row(handed.name, DAMAGED, f"It has over {MAX_BLOCKS:,} submissions, and none was read.")
    else:
        for n, block in enumerate(blocks, 1):
            name = f"{handed.name} ({n} of {len(blocks)})" if len(blocks) > 1 else handed.name
            try:
                yield Row(name, GRADED, submission=read_block(block))
            except ValueError as error:
                student = id_in_remains(block)
                note = f"{error} Its ID seems to be {student}." if student else str(error)
                yield Row(name, DAMAGED, note, likely_id=student)


def _mark(homework: Homework, row: Row, submission: Submission) -> None:
    """Fill in a row's grades, and change its status if they cannot count."""
    variants, theirs = homework.variants, variant_of(submission.id, homework.name, len(homework.variants))
    if submission.homework != homework.name:
        row.status, row.note = FOREIGN, "It answers another homework, or an earlier version of this one."
        return
    try:
        if not 1 <= submission.variant <= len(variants):
            raise ValueError
        pairs = zip(variants[submission.variant - 1], submission.answers, strict=True)
        row.grades = [_grade(exercise, answers) for exercise, answers in pairs]
    except ValueError:
        row.status, row.note = DAMAGED, "It answers something that this homework does not ask."
        return
    if submission.variant != theirs:
        row.status = WRONG_VARIANT
        row.note = (
            f"This ID gets variant {theirs}. As variant {submission.variant}, it would score {row.score(homework)}."
        )
    elif not any(submission.answers):
        row.note = "Nothing is answered."
    elif unreadable := _unreadable(variants[theirs - 1], submission.answers):
        row.note = f"Taken for blanks because they cannot be read: {', '.join(f'“{text}”' for text in unreadable)}."


def _unreadable(questions: Variant, answers: Iterable[Answers]) -> list[str]:
    """The answers that are no number, tuple or range. The lecturer may want to give credit for them by hand."""
    return [
        texts[each.name]
        for question, texts in zip(questions, answers, strict=True)
        for each in question.fields
        if complaint(texts.get(each.name, ""), each.syntax)
    ]


def _grade(question: Question, answers: Answers) -> Grade:
    """Mark one question as a page of practice does. An answer that the page could not have written is a ValueError."""
    fields = {each.name: each for each in question.fields}
    for name, text in answers.items():
        if name not in fields:
            raise ValueError
        choices = fields[name].choices[:1] if fields[name].syntax == SWITCH else fields[name].choices
        if choices and text not in dict(choices):
            raise ValueError
    return grade_answers(question.key, answers)


def _settle_duplicates(homework: Homework, rows: list[Row], latest: bool) -> None:
    """Decide which of one student's rows counts. Copies count once; of rows that differ, only the `latest` can."""
    saved = sorted(((row.submission, row) for row in rows if row.submission), key=lambda pair: pair[0].saved)
    last, counted = saved[-1]
    rivals = [each for each, _ in saved if each.answers != last.answers]
    is_settled = not rivals or (latest and rivals[-1].saved < last.saved)
    for submission, row in saved:
        if not is_settled:
            way_out = "Remove the others" if latest else "Remove the others, or pass --latest"
            note = f"This ID has {len(rows)} submissions, not all alike. This one would score {row.score(homework)}."
            row.status, row.note = DUPLICATE, f"{note} {way_out}."
        elif row is not counted:
            row.status = DUPLICATE
            if submission.answers == last.answers:
                row.note = f"It has the same answers as {counted.file}, which counts."
            else:
                row.note = f"It would score {row.score(homework)}, but is older than {counted.file}, which counts."


def to_csv(homework: Homework, rows: list[Row]) -> str:
    """The table of grades. It starts with a byte order mark, by which Excel knows UTF-8."""
    points, text = homework.heading.points, StringIO()
    questions = [f"question {n}" for n in range(1, len(points) + 1)]
    columns = ["id", "status", "score", "out of", *questions, "variant", "saved", "file", "note", "first mistake"]
    table = csv.DictWriter(text, columns, quoting=csv.QUOTE_NONNUMERIC)
    table.writeheader()
    for row in rows:
        cells: dict[str, object] = {"id": row.id, "status": row.status, "file": row.file, "note": row.note}
        if row.submission:
            cells |= {"variant": row.submission.variant, "saved": f"{row.submission.saved:%Y-%m-%d %H:%M:%S} UTC"}
        if row.status == GRADED:
            cells |= {"score": row.score(homework), "out of": plain(round(sum(points), 2))}
            cells |= zip(questions, row.points(homework), strict=True)
            mistakes = (f"Question {n}: {grade.mistake}" for n, grade in enumerate(row.grades, 1) if not grade)
            cells["first mistake"] = next(mistakes, "")
        table.writerow(
            {name: spreadsheet_text(cell) if isinstance(cell, str) else cell for name, cell in cells.items()}
        )
    return "\ufeff" + text.getvalue()
