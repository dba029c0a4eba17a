"""A page of feedback for each student, named so that the course system can take them all in one upload."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile
from zlib import crc32

from ...core.files import check_destination, content_of, kind_of, mark, write_atomically
from ...view.player.assets import stylesheet
from ...view.player.page import document
from ..heading import points_text
from ..page import blank_image, question_preview, settings_of, with_key
from ..question import fingerprint
from .key_file import Homework
from .rows import Row

PAGE = "feedback.html"  # What follows the export's own name for an attempt.


def is_zip_name(place: Path) -> bool:
    """Whether the feedback is to be one zip, and not a folder."""
    return place.suffix.lower() == ".zip" and not place.is_dir()


def is_feedback_file(file: Path) -> bool:
    """Whether a file is a page or a zip that `write_feedback` wrote."""
    return file.suffix.lower() in (".html", ".zip") and kind_of(content_of(file)) == "feedback"


def write_feedback(place: Path, homework: Homework, rows: list[Row]) -> None:
    """Write a page for each of these graded rows, into a folder or a zip. Earlier pages there are removed.

    Nothing is written if another file is in the way.
    """
    names, pages = _file_names(rows), _feedback_pages(homework, rows)
    if is_zip_name(place):
        packed = BytesIO()
        with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            archive.comment = mark("feedback").encode()
            for name, page in zip(names, pages, strict=True):
                archive.writestr(name, page)
        write_atomically(place, packed.getvalue())
        return
    files = [place / name for name in names]
    for file in files:
        if file.parent.exists():
            check_destination(file, replaces="feedback")
    for file, page in zip(files, pages, strict=True):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, page)
    _remove_stale(place, files)


def _remove_stale(folder: Path, fresh: list[Path]) -> None:
    """Remove our other pages from a folder, and a student's own folder if that leaves it empty."""
    by_name = {str(file).casefold(): file for file in fresh}  # Some file systems ignore case.
    for file in [*folder.glob("*.html"), *folder.glob(f"*/{PAGE}")]:
        namesake = by_name.get(str(file).casefold())
        if not (namesake and namesake.samefile(file)) and not file.parent.is_symlink() and is_feedback_file(file):
            file.unlink()
            if file.parent != folder and not any(file.parent.iterdir()):
                file.parent.rmdir()


def _file_names(rows: list[Row]) -> list[str]:
    """A file name for each row. It starts as the export's own name did, and otherwise it is the ID."""
    names = []
    for row in rows:
        if row.attempt and row.attempt.prefix:
            prefix = re.sub(r'^\.|[\\:*?"<>|\x00-\x1f]', "-", row.attempt.prefix)
            names.append(f"{prefix}_{PAGE}" if prefix[-1].isalnum() else prefix + PAGE)
        else:
            names.append(f"{_safe_name(row.id)}.html")
    alike = Counter(name.casefold() for name in names)  # Some file systems ignore case.
    return [
        f"{name.removesuffix('.html')}+{n}.html" if alike[name.casefold()] > 1 else name for n, name in enumerate(names)
    ]


def _safe_name(student: str) -> str:
    """An ID as a file's name. One that some system would refuse gives way to its safe characters and a checksum."""
    safe = re.sub(r"[^\w.@-]", "_", student).encode()[:80].decode(errors="ignore")
    is_fit = safe == student and not re.match(r"[.-]|(con|prn|aux|nul|com\d|lpt\d)(\.|$)", safe)
    return safe if is_fit else f"_{safe}+{crc32(student.encode(errors='replace')):08x}"


def _feedback_pages(homework: Homework, rows: list[Row]) -> Iterator[str]:
    """Pages of practice, which open with the student's answers marked, at the question of the first mistake."""
    keyed, drawn = cache(with_key), cache(blank_image)  # Many students have the same variant.
    most = points_text(sum(homework.heading.points))
    for row in rows:
        assert row.submission
        name, variant = fingerprint([homework.name, row.id, row.submission.answers]), row.submission.variant
        questions = homework.variants[variant - 1]
        exercises = [
            keyed(exercise) | {"name": f"{name} {n}", "given": answers}
            for n, (exercise, answers) in enumerate(zip(questions, row.submission.answers, strict=True))
        ]
        said = f"Student {row.id} scored {row.score} of {most}. Corrections made here do not change that."
        heading = replace(homework.heading, title=f"Feedback: {homework.heading.title}", instructions=said)
        first_mistake = next((n for n, grade in enumerate(row.grades) if not grade), 0)
        settings = settings_of(exercises, heading, first_mistake)
        preview = question_preview(heading, questions, first_mistake, drawn(questions[first_mistake]))
        yield document(heading.title, "practice", settings, stylesheet("practice"), kind="feedback", preview=preview)
