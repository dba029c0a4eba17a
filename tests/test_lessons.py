"""The lessons as they are committed. `pytest --nbval notebooks` checks that running them gives the same results."""

import ast
import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import ttt_viz
from tests.publish.notebooks import text_shown
from tools import refresh
from ttt_viz.publish.execution import execute
from ttt_viz.publish.lessons import LEFT_OUT, lessons, restore_players

ROOT = Path(__file__).parent.parent
# Not the digits of a name such as CS188 or a7.
NUMBER = re.compile(r"(?<![\w.])-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?")
SESSION = re.compile(r"```pycon\n(.*?)```", re.DOTALL)
# Listings, formulas, the targets of links, the numbers of a list, and commands to try.
NOT_PROSE = re.compile(r"```.*?```|\$\$.*?\$\$|\$.*?\$|\]\(.*?\)|^\d+\. |`(?:tv\.|ttt-viz ).*?`", re.DOTALL | re.M)


@pytest.fixture(params=lessons(), ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def lesson(path):
    return nbformat.read(path, as_version=4)


def code_of(lesson):
    return [cell for cell in lesson.cells if cell.cell_type == "code"]


def outputs_of(lesson):
    return [output for cell in code_of(lesson) for output in cell.outputs]


def prose_of(lesson):
    return "\n\n".join(cell.source for cell in lesson.cells if cell.cell_type == "markdown")


def numbers_in(text):
    return {float(number.replace(",", "")) for number in NUMBER.findall(text.replace("−", "-").replace("_", ""))}


def unsupported_numbers(lesson):
    """The numbers of the prose that no cell shows. An answer's ```pycon block counts, since it is run too."""
    prose = prose_of(lesson)
    shown = [cell.source for cell in code_of(lesson)] + SESSION.findall(prose)
    shown += map(text_shown, outputs_of(lesson))
    return numbers_in(NOT_PROSE.sub(" ", prose)) - numbers_in("\n".join(shown))


def test_the_start_page_lists_the_whole_course_in_order():
    start, *others = lessons()
    assert [path.name[:2] for path in lessons()] == [f"{number:02}" for number in range(16)]
    assert re.findall(r"\]\((.*?\.ipynb)\)", prose_of(nbformat.read(start, 4))) == [path.name for path in others]


def test_it_was_run_from_top_to_bottom_without_complaint(lesson):
    nbformat.validate(lesson)
    assert [cell.execution_count for cell in code_of(lesson)] == list(range(1, len(code_of(lesson)) + 1))
    assert not [output for output in outputs_of(lesson) if output.output_type == "error"]
    assert not [output for output in outputs_of(lesson) if output.get("name") == "stderr"]


def test_it_shows_pictures_before_it_is_run_or_trusted(lesson):
    results = [output.data for output in outputs_of(lesson) if "data" in output]
    assert "widgets" not in lesson.metadata
    assert not [result for result in results if refresh.VIEW in result]
    pictures = [output.data["text/html"] for output in outputs_of(lesson) if LEFT_OUT in output.get("metadata", {})]
    assert pictures
    assert all("<img " in picture for picture in pictures)


def test_it_holds_no_build_output(path):
    assert not re.search(r"<script|<iframe|<style|&lt;script", path.read_text(encoding="utf-8"))
    assert path.stat().st_size < 300_000


def test_restored_players_are_those_that_a_kernel_makes():
    path = next(path for path in lessons() if "own-search" in path.name)  # It has source lines, and reports.
    restored, run = (nbformat.read(path, as_version=4) for _ in range(2))
    restore_players(restored)
    execute(run, path)
    pages = [[output.get("data", {}).get("text/html") for output in outputs_of(each)] for each in (restored, run)]
    assert pages[0] == pages[1]


def test_only_a_lessons_own_code_is_run_to_restore_it(tmp_path):
    edited = nbformat.read(lessons()[4], as_version=4)
    edited.cells[0].source = "# My own title"
    first, *later = (cell for cell in code_of(edited) if any(LEFT_OUT in o.get("metadata", {}) for o in cell.outputs))
    later[0].source = f"open({str(tmp_path / 'ran')!r}, 'w')"
    warnings = restore_players(edited)
    assert "<iframe" in first.outputs[0].data["text/html"]
    assert len(warnings) == len(later) and "only a picture" in warnings[0]
    assert not [cell for cell in later if "<iframe" in cell.outputs[0].data["text/html"]]
    assert not (tmp_path / "ran").exists()


def test_every_cell_has_slide_metadata(lesson):
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") for cell in lesson.cells]
    assert kinds[0] == "slide"
    assert set(kinds) <= {"slide", "subslide", "fragment", "skip", "notes", "-"}


def test_it_gives_credit_and_its_links_lead_somewhere(lesson, path):
    assert "CS188" in lesson.cells[0].source
    assert all((path.parent / link).is_file() for link in re.findall(r"\]\((.*?)\)", prose_of(lesson)))


def test_it_uses_only_public_names(lesson):
    source = "\n".join([cell.source for cell in code_of(lesson)] + SESSION.findall(prose_of(lesson)))
    assert not re.findall(r"\._\w+", source)


def test_every_number_in_the_prose_is_one_that_a_cell_shows(lesson):
    assert not unsupported_numbers(lesson)


def test_a_number_that_no_cell_shows_is_found():
    cell = new_code_cell("search([3, 12])", outputs=[new_output("stream", name="stdout", text="18297 nodes, −0.5")])
    prose = new_markdown_cell("CS188's a7 takes 18,297 nodes, not 18,298. It is worth −0.5 or 12, and not −3.")
    assert unsupported_numbers(new_notebook(cells=[cell, prose])) == {18_298, -3}


def test_the_code_in_the_answers_gives_what_they_say(lesson, path):
    answers = "\n".join(SESSION.findall(prose_of(lesson)))
    names = {"__name__": "lesson"}
    for cell in code_of(lesson) if answers else ():  # They need its definitions, and none of its displays.
        tree = ast.parse(cell.source)
        tree.body = [statement for statement in tree.body if not isinstance(statement, ast.Expr | ast.For)]
        exec(compile(tree, path.name, "exec"), names)
    report = []
    test = doctest.DocTestParser().get_doctest(answers, names, path.name, None, 0)
    assert not doctest.DocTestRunner(verbose=False).run(test, out=report.append).failed, "".join(report)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        pytest.param("v = inf", "v = inf", id="sound", marks=pytest.mark.slow),
        pytest.param("(v >= beta) if", "(v > beta) if", id="wrong tie rule"),
        pytest.param("(v <= alpha) if", "False if", id="missing cutoff", marks=pytest.mark.slow),
    ],
)
def test_nbval_fails_a_lesson_only_when_the_engine_is_broken(right, wrong, tmp_path):
    shutil.copytree(Path(ttt_viz.__file__).parent, tmp_path / "ttt_viz", ignore=shutil.ignore_patterns("__pycache__"))
    engine = tmp_path / "ttt_viz/algorithms/alphabeta.py"
    source = engine.read_text(encoding="utf-8")
    assert source.count(right) == 1
    engine.write_text(source.replace(right, wrong), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "--nbval", "-x", "-pno:cacheprovider", "notebooks/04-alpha-beta.ipynb"]
    run = subprocess.run(command, cwd=ROOT, env={**os.environ, "PYTHONPATH": str(tmp_path)}, capture_output=True)
    broken = wrong != right
    assert (run.returncode, b"Cell outputs differ" in run.stdout) == (int(broken), broken), run.stdout.decode()


def test_refresh_stores_a_widget_as_its_picture_and_then_changes_nothing(tmp_path):
    path = tmp_path / "lesson.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("import ttt_viz as tv\ntv.Replay(tv.minimax([1, 2]))")]), path)
    assert refresh.refresh(path)
    (output,) = outputs_of(nbformat.read(path, 4))
    assert set(output.data) == {"text/html", "text/plain"}
    assert re.fullmatch("<img [^>]*>", output.data["text/html"])
    assert not refresh.refresh(path)


def test_refresh_leaves_a_failing_lesson_alone_and_names_an_unknown_one(tmp_path, monkeypatch, capsys):
    path = tmp_path / "01-broken.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell("print(1)"), new_code_cell("1 / 0")]), path)
    before = path.read_bytes()
    monkeypatch.setattr(refresh, "LESSONS", tmp_path)
    assert refresh.main(["broken"]) == 1
    assert path.read_bytes() == before
    assert "ZeroDivisionError" in capsys.readouterr().err
    assert refresh.main(["missing"]) == 2
    assert "no lesson is called 'missing'. Choose from 01-broken." in capsys.readouterr().err
