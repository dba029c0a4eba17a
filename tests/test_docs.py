"""Every example in the README, the manual and the docstrings runs, and every link leads somewhere."""

import doctest
import io
import json
import pkgutil
import re
import shlex
import shutil
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

import pytest

import ttt_viz
from tests.exercises.submissions import submission
from ttt_viz.cli import main
from ttt_viz.publish.lessons import lessons

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(pycon|python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
LOG = "enter max\nenter min\nleave value=3\nenter min\nleave value=2\nleave value=3\n"
OPTIONS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class Checker(doctest.OutputChecker):
    """An example may show an InputError by the name that users catch it by, ValueError."""

    def check_output(self, want, got, optionflags):
        as_caught = re.sub(r"\Attt_viz\.core\.errors\.InputError:", "ValueError:", got)
        return super().check_output(want, got, optionflags) or super().check_output(want, as_caught, optionflags)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """A current folder with the notebooks and the log that the examples take for granted."""
    monkeypatch.chdir(tmp_path)
    for name in ("lesson", "week1", "week2"):
        shutil.copy(lessons()[4], f"{name}.ipynb")
    Path("search.log").write_text(LOG, encoding="utf-8")
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))


def hand_in():
    """What a course system gives the lecturer, once a student has answered the homework."""
    key = json.loads(Path("hw-key.json").read_text(encoding="utf-8"))
    with ZipFile("submissions.zip", "w") as export:
        export.writestr("alphaann_501_9001_answers.txt", submission(key, "s1001"))
    Path("class.csv").write_text(f"Student,ID,SIS User ID,{key['title']}\nAnn Alpha,501,s1001,\n", encoding="utf-8")


def run_command(command):
    arguments = shlex.split(command, comments=True)
    if arguments[0] == "grade":
        hand_in()
    if arguments != ["lab"]:  # That one never returns. tests/cli/test_lab.py runs it.
        assert main(arguments) == 0, command


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_examples(page, tmp_path, readers_folder):
    """The blocks of a page share their variables. In a `console` block, each `$ ttt-viz` line is run."""
    names = {"__name__": "__main__"}
    for i, (language, source) in enumerate(BLOCK.findall(page.read_text(encoding="utf-8"))):
        if language == "python":
            (file := tmp_path / f"example{i}.py").write_text(source, encoding="utf-8")  # watch() shows source lines.
            exec(compile(source, file, "exec"), names)
        elif language == "console":
            for command in re.findall(r"^\$ ttt-viz (.*)", source, re.MULTILINE):
                run_command(command)
        else:
            test = doctest.DocTestParser().get_doctest(source, names, f"{page.name}{i}", str(page), 0)
            assert doctest.DocTestRunner(Checker(), optionflags=OPTIONS).run(test, clear_globs=False).failed == 0
            names.update(test.globs)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=name_of)
def test_links(page):
    prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
    for file, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", prose):
        headings = re.findall(r"^#+ (.*)", (page.parent / file if file else page).read_text("utf-8"), re.MULTILINE)
        assert anchor in (re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings), file


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page for page in map(name_of, PAGES[1:]) if f"({page})" not in readme] == []


def test_every_example_is_of_a_kind_that_runs():
    """tests/diagnose/logs/test_languages.py compiles those in other languages. The README's `sh` runs the tests."""
    kinds = {kind for page in PAGES[1:] for kind in re.findall(r"^```(\w+)", page.read_text("utf-8"), re.MULTILINE)}
    assert kinds == {"python", "pycon", "console", "java", "cpp", "javascript"}


def test_every_picture_is_on_a_page():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [file.name for file in (ROOT / "docs/images").iterdir() if f"images/{file.name})" not in manual] == []


def test_every_form_of_tree_in_the_manual_is_read():
    page = (ROOT / "docs/reference/trees.md").read_text(encoding="utf-8")
    rows = re.search(r"^\| Form .*?\n\n", page, re.MULTILINE | re.DOTALL)[0].splitlines()
    examples = [text for row in rows if row for text in re.findall("`(.*?)`", row.split(" | ")[-1])]
    assert len(examples) > 10
    assert all(ttt_viz.minimax(text).stats.leaves >= 2 for text in examples)


def test_docstrings():
    names = [module.name for module in pkgutil.walk_packages(ttt_viz.__path__, "ttt_viz.")]
    modules = [ttt_viz, *(import_module(name) for name in names if not name.endswith("__main__"))]
    results = [doctest.testmod(module, optionflags=OPTIONS) for module in modules]
    assert sum(result.attempted for result in results) >= 6
    assert sum(result.failed for result in results) == 0
