"""How long a lecturer waits for `ttt-viz grade`. Run: python -m benchmarks.homework"""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.measure import Row, report
from tests.exercises.submissions import solved, submission, variant_for

STUDENTS = 1_000


def rows() -> Iterator[Row]:
    """The whole command, from its start, on a zip in which a tenth of the answers are wrong."""
    with TemporaryDirectory() as folder:

        def run(command: str) -> tuple[float, str]:
            start = time.perf_counter()
            words = [sys.executable, "-m", "ttt_viz", *command.split()]
            done = subprocess.run(words, cwd=folder, check=True, capture_output=True, text=True)
            return time.perf_counter() - start, done.stdout

        seconds, _ = run("worksheet --hand-in --variants 100 --questions 3 --windows -o hw.html")
        yield Row("worksheet --hand-in: 100 variants of 3 questions with α and β", seconds, "s")
        key, random = json.loads(Path(folder, "hw-key.json").read_text("utf-8")), Random(0)
        solutions = [list(map(solved, variant)) for variant in key["variants"]]
        with ZipFile(Path(folder, "all.zip"), "w", ZIP_DEFLATED) as archive:
            for student in (f"s{n}" for n in range(STUDENTS)):
                answers = [
                    {
                        name: "7" if text[-1].isdigit() and name != "move 0" and random.random() < 0.1 else text
                        for name, text in sheet.items()
                    }
                    for sheet in solutions[variant_for(key, student) - 1]
                ]
                archive.writestr(f"{student}/answers.txt", submission(key, student, answers))
        seconds, said = run("grade hw-key.json all.zip -o grades.csv")
        assert said.startswith(f"Graded {STUDENTS:,} students"), said
        yield Row(f"grade: {STUDENTS:,} submissions of it", seconds, "s", most=10)
        seconds, _ = run("grade hw-key.json all.zip -o grades.csv --feedback feedback")
        yield Row("grade: the same, with a page of feedback for each", seconds, "s")


if __name__ == "__main__":
    sys.exit(report(rows()))
