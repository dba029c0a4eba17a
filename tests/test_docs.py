"""Every example in the README, the manual and the docstrings runs, and every link leads somewhere."""

import doctest
import pkgutil
import re
import shlex
import shutil
from importlib import import_module
from pathlib import Path

import pytest

import ttt_viz
from ttt_viz.cli import main
from ttt_viz.publish.lessons import lessons

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(pycon|python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
OPTIONS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


class Checker(doctest.OutputChecker):
    """An example may show an InputError by the name that users catch it by, ValueError."""

    def check_output(self, want, got, optionflags):
        as_caught = re.sub(r"\Attt_viz\.core\.errors\.InputError:", "ValueError:", got)
        return super().check_output(want, got, optionflags) or super().check_output(want, as_caught, optionflags)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    """The blocks of a page share their variables. In a `console` block, each `$ ttt-viz` line is run."""
    monkeypatch.chdir(tmp_path)
    # `ttt-viz site DIR` takes one lesson here. tests/publish/test_lessons.py builds the site of them all.
    monkeypatch.setattr("ttt_viz.cli.site.lessons", lambda: [lessons()[4]])
    for name in ("lesson", "week1", "week2"):
        shutil.copy(lessons()[4], f"{name}.ipynb")
    names = {"__name__": "__main__"}
    for i, (language, source) in enumerate(BLOCK.findall(page.read_text(encoding="utf-8"))):
        if language == "python":
            (file := tmp_path / f"example{i}.py").write_text(source, encoding="utf-8")  # watch() shows source lines.
            exec(compile(source, file, "exec"), names)
        elif language == "console":
            for command in re.findall(r"^\$ ttt-viz (.*)", source, re.MULTILINE):
                assert main(shlex.split(command, comments=True)) == 0, command
        else:
            test = doctest.DocTestParser().get_doctest(source, names, f"{page.name}{i}", str(page), 0)
            assert doctest.DocTestRunner(Checker(), optionflags=OPTIONS).run(test, clear_globs=False).failed == 0
            names.update(test.globs)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
    for file, anchor in re.findall(r"\]\(([\w/-]*(?:\.md)?)#([^)]+)\)", prose):
        headings = re.findall(r"^#+ (.*)", (page.parent / file if file else page).read_text("utf-8"), re.MULTILINE)
        assert anchor in (re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings), file


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_docstrings():
    names = [module.name for module in pkgutil.walk_packages(ttt_viz.__path__, "ttt_viz.")]
    modules = [ttt_viz, *(import_module(name) for name in names if not name.endswith("__main__"))]
    results = [doctest.testmod(module, optionflags=OPTIONS) for module in modules]
    assert sum(result.attempted for result in results) >= 6
    assert sum(result.failed for result in results) == 0
