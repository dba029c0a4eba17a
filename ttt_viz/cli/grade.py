"""ttt-viz grade: mark the homework that students have handed in."""

import argparse
import os
from pathlib import Path

from ..core.files import check_destination, checked_suffix, kind_of, write_atomically
from ..core.text import count, one_line
from ..exercises.homework.collecting import collect
from ..exercises.homework.gradebook import GRADED, Row, mark_all, to_csv
from ..exercises.homework.key_file import load
from ..exercises.homework.pages import is_feedback_file, write_feedback

MOST_LISTED = 20  # Of the submissions that were not graded.

EXAMPLES = """\
examples:
  ttt-viz worksheet --hand-in -o hw.html
  ttt-viz grade hw-key.json submissions.zip -o grades.csv
  ttt-viz grade hw-key.json answers/ late.txt --latest --feedback feedback -o grades.csv"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = EXAMPLES
    parser.add_argument("key", metavar="KEY", help="the NAME-key.json that `ttt-viz worksheet --hand-in` wrote")
    parser.add_argument("answers", nargs="+", metavar="ANSWERS", help="files, folders, or a course system's zip")
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help="NAME.csv, with a row for each student")
    parser.add_argument("--feedback", metavar="DIR", help="write a page for each student, and remove older pages")
    parser.add_argument("--latest", action="store_true", help="of a student's different submissions, count the last")


def run(arguments: argparse.Namespace) -> int:
    """Write the table, and list what was not graded. The status is 1 if nothing was."""
    checked_suffix(arguments.output, (".csv",), [arguments.key, *arguments.answers])
    feedback = Path(arguments.feedback).expanduser() if arguments.feedback else None
    if feedback and not feedback.is_dir():
        if os.path.lexists(feedback):
            raise ValueError(f"{feedback} is not a folder. Choose another name for the feedback.")
        check_destination(feedback)
    homework = load(arguments.key)
    key, output = (Path(each).expanduser().resolve() for each in (arguments.key, arguments.output))

    def is_ours(path: Path) -> bool:
        """Whether a file among the answers is the key, or was written by an earlier run of this command."""
        resolved = path.resolve()
        if resolved == output and kind_of(path.read_bytes()) != "grades":
            raise ValueError(f"{path} is among the files to read. Choose another name for the output.")
        in_feedback = feedback is not None and resolved.parent == feedback.resolve()
        return resolved in (key, output) or (in_feedback and is_feedback_file(path))

    rows = mark_all(homework, collect(arguments.answers, is_ours), arguments.latest)
    if not rows:
        raise ValueError(f"there is no file in {arguments.answers[0]}. Give the students' files, or their folder.")
    if feedback:
        pages = write_feedback(feedback, homework, rows)
        print(f"Wrote {count(pages, 'page')} of feedback to {feedback}.")
    write_atomically(arguments.output, to_csv(homework, rows))
    graded = [row for row in rows if row.status == GRADED]
    print(f"Graded {count(len(graded), 'student')} in {arguments.output}.")
    if noted := sum(bool(row.note) for row in graded):
        print(f"See the note beside {noted:,} of them.")
    _list_ungraded([row for row in rows if row.status != GRADED])
    return 0 if graded else 1


def _list_ungraded(rows: list[Row]) -> None:
    if rows:
        print(f"{len(rows):,} more {'is' if len(rows) == 1 else 'are'} listed there with no score:")
    for row in rows[:MOST_LISTED]:
        whose = f"{row.file}, ID {row.id}" if row.id else row.file
        print(one_line(f"  {row.status}: {whose}. {row.note}"))
    if len(rows) > MOST_LISTED:
        print(f"  and {len(rows) - MOST_LISTED:,} more.")
