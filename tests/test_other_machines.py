"""Consoles, platforms, fonts and installations unlike the ones that the rest of the tests have."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from pypdf import PdfReader

import hatch_build
import ttt_viz as tv
from ttt_viz.publish.lessons import lessons
from ttt_viz.view.draw.fonts import families_for

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
DRAW = (
    "import ttt_viz as tv; t = tv.alphabeta([[3, 12], [2, 4]]); t.save('a.svg'); t.graph().pipe('svg'); print('drawn')"
)


def python(*arguments, stdin=b"", cwd=None, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, cwd=cwd, env=os.environ | environment)


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "cp1252:surrogateescape"])
def test_printing_where_the_console_lacks_our_signs(encoding):
    script = (
        "import ttt_viz as tv; print(tv.alphabeta([-1, -2])); print(tv.check(lambda game: 0)); "
        "print(tv.grade([[3], [2, 4]], pruned=[]).mistake); print(tv.Tree(['\\u6728', 1, 2]).initial)"
    )
    run = python("-c", script, PYTHONIOENCODING=encoding)
    assert run.returncode == 0, run.stderr
    assert all(part in run.stdout for part in (b"value -1,", b"so v <= alpha holds", b"\\u6728"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_standard_input_is_decoded_as_a_file_is(encoding):
    tree = "▽\r\n  △: [3, 5]\r\n  △: [−2, 9]\r\n".encode(encoding)
    assert b"value 5," in python("-m", "ttt_viz", "show", "-", stdin=tree, PYTHONIOENCODING="cp1252").stdout


def test_drawing_with_no_standard_error(tmp_path):
    script = f"import os, sys; os.close(2); sys.stderr = None; {DRAW}"
    assert python("-c", script, cwd=tmp_path).stdout.strip() == b"drawn"


def test_drawing_with_the_systems_graphviz(tmp_path, needs):
    script = f"import sys; sys.modules['pygraphviz'] = None; {DRAW}"
    assert b"put dot on the PATH" in python("-c", script, cwd=tmp_path, PATH="").stderr
    needs(shutil.which("dot"), "Graphviz")
    assert python("-c", script, cwd=tmp_path).stdout.strip() == b"drawn"
    assert ">12<" in (tmp_path / "a.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("system", "machine", "version", "wanted"),
    [
        ("linux", "x86_64", "3.11", {"pygraphviz", "open-spiel"}),
        ("darwin", "arm64", "3.14", {"pygraphviz", "open-spiel"}),
        ("win32", "AMD64", "3.15", {"pygraphviz"}),
        ("win32", "ARM64", "3.13", set()),
        ("linux", "armv7l", "3.11", set()),
    ],
)
def test_only_what_has_a_wheel_is_required(system, machine, version, wanted):
    platform = {"sys_platform": system, "platform_machine": machine, "python_version": version}
    requirements = map(Requirement, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["test"])
    assert {each.name for each in requirements if each.marker and each.marker.evaluate(platform)} == wanted


@pytest.mark.parametrize(("tag", "kept"), [("manylinux_2_28_x86_64", True), ("musllinux_1_2_x86_64", False)])
def test_a_build_on_musl_needs_no_pygraphviz(monkeypatch, tag, kept):
    monkeypatch.setattr(hatch_build, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(hatch_build.tags, "platform_tags", lambda: [tag, "linux_x86_64"])
    project = SimpleNamespace(dependencies=list(PROJECT["dependencies"]), optional_dependencies={})
    hatch_build.leave_out_what_has_no_wheel(project)
    assert len(project.dependencies) == len(PROJECT["dependencies"]) - (not kept)
    assert any(each.startswith("pygraphviz") for each in project.dependencies) == kept


def files_read_at_run_time():
    """The bundles, templates, settings and lessons of the checkout, by their paths in a wheel."""
    patterns = ("bundles/*", "**/templates/*", "**/*.html", "**/*.json")
    files = {file.relative_to(ROOT).as_posix() for pattern in patterns for file in (ROOT / "ttt_viz").glob(pattern)}
    assert "ttt_viz/bundles/player.js" in files
    return files | {f"ttt_viz/notebooks/{lesson.name}" for lesson in lessons()}


def test_a_wheel_would_hold_the_bundles_templates_and_lessons():
    included = {Path(file.distribution_path).as_posix() for file in WheelBuilder(str(ROOT)).recurse_included_files()}
    assert files_read_at_run_time() <= included


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="git cannot be given a PATH of its own there")
def test_an_install_from_a_git_url_needs_no_node(tmp_path, needs):
    git = needs(shutil.which("git"), "git")
    repository, installed, programs = (tmp_path / name for name in ("repository", "installed", "bin"))
    # A new repository holds the checkout as it would be committed now.
    subprocess.run([git, "init", "-q", repository], check=True)
    committer = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for arguments in (["add", "--all"], ["commit", "-q", "-m", "The checkout"]):
        subprocess.run([git, f"--git-dir={repository / '.git'}", *committer, *arguments], cwd=ROOT, check=True)
    programs.mkdir()
    (programs / "git").symlink_to(git)

    def without_node(*arguments):
        run = python(*arguments, cwd=tmp_path, PATH=str(programs), PYTHONPATH=str(installed))
        assert run.returncode == 0, run.stderr.decode()
        return run.stdout.decode()

    without_node("-m", "pip", "install", "--no-deps", "--target", installed, f"git+{repository.as_uri()}")
    assert [name for name in files_read_at_run_time() if not (installed / name).is_file()] == []
    script = "import ttt_viz as tv; tv.play(); tv.explore([1, 2]); print(tv.__file__)"
    assert Path(without_node("-c", script).strip()).is_relative_to(installed)
    first = lessons()[0].name
    without_node("-m", "ttt_viz", "lab", "course", "--copy-only")
    assert sorted(file.name for file in (tmp_path / "course").iterdir()) == [lesson.name for lesson in lessons()]
    without_node("-m", "ttt_viz", "show", "[1, 2]", "-o", "player.html")
    without_node("-m", "ttt_viz", "worksheet", "--hand-in", "--variants", "1", "-o", "homework.html")
    without_node("-m", "ttt_viz", "site", "site", f"course/{first}")


@pytest.mark.filterwarnings("error:Glyph")
def test_japanese_labels_use_an_installed_font(tmp_path, needs):
    needs(len(families_for("左右")) > 1, "a font for Japanese")
    trace = tv.alphabeta({"左": [3, 5], "右": [2, 9]})
    for name in ("a.png", "a.pdf"):
        trace.save(tmp_path / name)
    assert "左" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    game = tv.TicTacToe("XO./XO./...")
    game.name = "三目並べ"
    tv.charts.node_counts(game).savefig(tmp_path / "chart.png")
