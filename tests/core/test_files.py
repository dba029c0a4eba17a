"""No file is lost: not one that the user did not name, not an input, and not to a failure half way."""

import os
import stat
from pathlib import Path

import pytest
from matplotlib.figure import Figure

import ttt_viz as tv
from tests.exercises.conftest import plain_paper  # noqa: F401
from tests.publish.notebooks import save, text
from ttt_viz.cli import main
from ttt_viz.core.files import check_destination, kind_of, write_all

TREE = "[[3, 12], [2, 4]]"
RELEASED = Path(__file__).parents[1] / "released/6729067/homework/generated"
HEAD = '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
SLIDES = '<meta name="generator" content="ttt-viz slides">'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path, [text("# Talk")])


def contents():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refused(capsys, *arguments):
    """The command's error. It must leave every file as it was."""
    before = contents()
    assert main(list(arguments)) == 1
    assert contents() == before
    return capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (f"{HEAD}{SLIDES}".encode(), "slides"),
        (f"{HEAD}{SLIDES}".replace("\n", "\r\n").encode(), "slides"),
        (f"{HEAD}<title>Mine</title></head><body>It writes {SLIDES}".encode(), None),
        (f"{HEAD}{SLIDES}".replace("slides", "novel").encode(), None),
        (b"// ttt-viz graph\ndigraph {}", "graph"),
        (b"digraph { layout=nop2 }\n// ttt-viz graph\n", None),
        ('{"format": 1, "kind": "ttt-viz homework key"'.encode("utf-16"), "homework key"),
        ((RELEASED / "hw-key.json").read_bytes(), "homework key"),
        ((RELEASED / "grades.csv").read_bytes(), "grades"),
        (b'<script>start(main, {"format":1,"longestId":80})</script>', "homework"),
        (b"</html>\n<!-- ttt-viz feedback -->\n", "feedback"),
        (b"", None),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_a_file_is_replaced_only_by_its_own_kind(content, kind):
    assert kind_of(content) == kind
    Path("there").write_bytes(content)
    with pytest.raises(ValueError, match="in the way"):
        check_destination("there", replaces="playground")
    if kind:
        check_destination("there", replaces=kind)
        check_destination("there", replaces=("playground", kind))


@pytest.mark.parametrize(
    ("command", "in_the_way"),
    [
        (["worksheet", "-o", "quiz.pdf"], "quiz-key.pdf"),
        (["slides", "talk.ipynb"], "talk.slides.html"),
        (["site", ".", "talk.ipynb"], "talk.slides.html"),
        (["site", ".", "talk.ipynb"], "index.html"),
    ],
)
@pytest.mark.usefixtures("plain_paper")
def test_a_file_that_nobody_named(command, in_the_way, capsys):
    Path(in_the_way).write_text('mine, which quotes <body class="ttt">')
    assert f"{in_the_way} is in the way" in refused(capsys, *command)
    Path(in_the_way).unlink()
    assert main(command) == main(command) == 0  # Its own files are replaced.


def test_a_key_is_ours_until_it_is_annotated(capsys):
    Figure(figsize=(595 / 72, 842 / 72)).savefig("quiz-key.pdf")
    assert "in the way" in refused(capsys, "worksheet", "-o", "quiz.pdf")
    tv.practice(seed=1).save("other.pdf", paper="letter")
    Path("quiz-key.pdf").write_bytes(Path("other-key.pdf").read_bytes() + b"9 0 obj << /Annot >> endobj\n%%EOF\n")
    assert "in the way" in refused(capsys, "worksheet", "-o", "quiz.pdf")
    Path("other-key.pdf").replace("quiz-key.pdf")
    check_destination("quiz-key.pdf", replaces="paper key")


def test_a_site_keeps_a_deck_that_is_not_its_own(capsys):
    assert main(["slides", "talk.ipynb"]) == 0
    assert "talk.slides.html is in the way" in refused(capsys, "site", ".", "talk.ipynb")


@pytest.mark.parametrize(
    "command", ["worksheet t.html -o t.html", "worksheet t.html -o link.html", "show t.html -o ./link.html"]
)
def test_no_command_overwrites_its_input(command, capsys):
    Path("t.html").write_text(TREE)
    Path("link.html").symlink_to("t.html")
    assert "is the file to read" in refused(capsys, *command.split())


@pytest.mark.usefixtures("plain_paper")
def test_permissions_are_kept_and_respected(capsys):
    assert main(["worksheet", "-o", "quiz.pdf"]) == 0
    key = Path("quiz-key.pdf")
    key.chmod(0o600)
    old = key.read_bytes()
    assert main(["worksheet", "--seed", "5", "-o", "quiz.pdf"]) == 0
    assert key.read_bytes() != old and stat.S_IMODE(key.stat().st_mode) == 0o600
    key.chmod(0o400)
    assert "cannot write quiz-key.pdf: it is read-only" in refused(capsys, "worksheet", "-o", "quiz.pdf")


@pytest.mark.parametrize("exists", [True, False])
def test_files_are_written_all_or_none(monkeypatch, exists):
    if exists:
        write_all({"sheet": "old", "key": "old"})
    before, replace = contents(), os.replace

    def locked(source, target):
        if Path(target).name == "key":
            raise PermissionError(13, "Permission denied", str(source))
        replace(source, target)

    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(PermissionError, match=r"Permission denied: 'key'"):
        write_all({"sheet": "new", "key": "new"})
    assert contents() == before


@pytest.mark.parametrize(
    "command",
    ["show othello -o {}.svg", "worksheet --cutoffs 99 -o {}.pdf", "slides talk.ipynb --timeout 0 -o {}.html"],
)
def test_the_destination_is_checked_before_the_work(command, capsys):
    """The work of each would fail with another message."""
    assert "the folder none does not exist" in refused(capsys, *command.format("none/a").split())
    error = refused(capsys, *command.format("a" * 300).split())
    assert "a" * 300 in error and ".tmp" not in error


def test_a_long_name_can_be_written():
    tv.alphabeta(TREE).save(name := "a" * 250 + ".svg")
    assert Path(name).read_text("utf-8").startswith("<svg")


def test_rendering_a_graph_keeps_a_source_that_is_not_ours():
    graph = tv.alphabeta(TREE).graph()
    Path("tree.gv").write_text("mine")
    with pytest.raises(ValueError, match=r"tree\.gv is in the way"):
        graph.render(outfile="tree.svg")
    assert graph.render(outfile="tree.svg", cleanup=True) == "tree.svg"
    assert Path("tree.gv").read_text() == "mine"
    Path("tree.gv").unlink()
    assert graph.render(outfile="tree.svg") == graph.render(outfile="tree.svg")  # Its own source is replaced.
