"""ttt-viz grade: mark the homework that students have handed in."""

import argparse
import os
from pathlib import Path

from ..core.files import check_destination, checked_suffix, write_atomically
from ..core.text import count
from ..exercises.homework.collecting import collect
from ..exercises.homework.gradebook import GRADED, is_table, mark_all, printable, to_csv
from ..exercises.homework.key_file import load
from ..exercises.homework.pages import is_feedback_file, write_feedback

MOST_LISTED = 20

EXAMPLES = """\
examples:
  ttt-viz worksheet --hand-in -o hw.html
  ttt-viz grade hw-key.json submissions.zip -o grades.csv
  ttt-viz grade hw-key.json answers/ late.txt --latest --feedback feedback -o grades.csv"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The command's options."""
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
    back = feedback and feedback.resolve()

    def is_own(path: Path) -> bool:
        resolved = path.resolve()
        if resolved == output and not is_table(path.read_bytes()):
            raise ValueError(f"{path} is among the files to read. Choose another name for the output.")
        return resolved in (key, output) or (resolved.parent == back and is_feedback_file(path))

    rows = mark_all(homework, collect(arguments.answers, is_own), arguments.latest)
    if not rows:
        raise ValueError(f"there is no file in {arguments.answers[0]}. Give the students' files, or their folder.")
    if feedback:
        print(f"Wrote {count(write_feedback(feedback, homework, rows), 'page')} of feedback to {feedback}.")
    write_atomically(arguments.output, to_csv(homework, rows))
    others = [row for row in rows if row.status != GRADED]
    print(f"Graded {count(len(rows) - len(others), 'student')} in {arguments.output}.")
    if noted := sum(bool(row.note) for row in rows if row.status == GRADED):
        print(f"See the note beside {noted:,} of them.")
    if others:
        print(f"{len(others):,} more {'is' if len(others) == 1 else 'are'} listed there with no score:")
    for row in others[:MOST_LISTED]:
        print(printable(f"  {row.status}: {row.file}{f', ID {row.id}' * bool(row.id)}. {row.note}"))
    if len(others) > MOST_LISTED:
        print(f"  and {len(others) - MOST_LISTED:,} more.")
    return int(len(others) == len(rows))
