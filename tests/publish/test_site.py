"""A site holds nothing that its notebooks hide, and matches them when it is built again."""

import html
import os
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_output, new_raw_cell

import ttt_viz as tv
from tests.publish.notebooks import code, png, prose, save, text
from ttt_viz.cli import main
from ttt_viz.publish.lessons import lessons
from ttt_viz.publish.notebook import WIDGET_STATE
from ttt_viz.widgets.stills import VIEW


def stderr(printed):
    return new_output("stream", name="stderr", text=printed)


def widget(source, **metadata):
    """A cell that shows tv.explore([3, 5])."""
    data, output_metadata = tv.explore([3, 5])._repr_mimebundle_()
    return code(source, new_output("display_data", data, metadata=output_metadata), **metadata)


def published(site):
    """All the text of each file, also as it reads inside an attribute."""
    texts = {file.name: file.read_text("utf-8") for file in site.iterdir() if file.name != "python.js"}
    return {name: html.unescape(html.unescape(content)) for name, content in texts.items()}


def holding(marker, site):
    in_pythons_licence = "SECRET LABS"
    return sorted(name for name, each in published(site).items() if marker in each.replace(in_pythons_licence, ""))


def build(site, *arguments):
    return main(["site", str(site), *map(str, arguments)])


SOLUTION = {"solution": True}
HIDING_PLACES = {
    "remove-cell": [code("SECRET", "SECRET", tags=["remove-cell"]), prose("SECRET", tags=["Hide_Cell"])],
    "remove-input": [code("SECRET", "Shown", tags=["remove-input"]), prose("SECRET", tags=["hide_input"])],
    "remove-output": [code("Shown", "SECRET", tags=["remove-output"]), code("x", "SECRET", tags=["remove-stdout"])],
    "raw": [new_raw_cell("SECRET", metadata={"tags": ["remove-input"]})],
    "raw HTML": [new_raw_cell("<p>Shown<!-- SECRET --></p>", metadata={"raw_mimetype": "text/html"})],
    "collapsed input": [prose("SECRET", jupyter={"source_hidden": True}), code("SECRET", "Shown", hide_input=True)],
    "collapsed output": [
        code("Shown", "SECRET", collapsed=True),
        code("x", "SECRET", jupyter={"outputs_hidden": True}),
    ],
    "collapsed heading": [
        prose("## Shown", **{"jp-MarkdownHeadingCollapsed": True}),
        text("### SECRET"),
        code("SECRET"),
    ],
    "classic heading": [
        prose("Shown\n------", heading_collapsed=True),
        text("#1 is\n- a\n  ```\n  # b\n  ```\nSECRET"),
    ],
    "Colab's section": [prose("## Shown", id="abc"), text("```\n# a comment\n```\nSECRET")],
    "Colab's form": [code("#@title Shown\nSECRET", cellView="form"), code('# @title { display-mode: "form" }\nSECRET')],
    "hidden form": [code("#@markdown SECRET", cellView="form", tags=["remove-input"])],
    "Quarto": [
        code("#| echo: false\nSECRET", "Shown"),
        code("#| include: false\nSECRET", "SECRET"),
        code("#|hide\nSECRET"),
    ],
    "Quarto's blocks": [text("::: {.content-hidden}\nSECRET\n:::\n\nShown\n\n::: hidden\nSECRET\n:::")],
    "Exercise2": [prose("SECRET", solution2="hidden")],
    "notes": [text("SECRET", "notes"), code("SECRET", "SECRET", slide_type="notes")],
    "notes in Markdown": [text('Shown <aside class="notes">SECRET</aside>\n\n::: {.notes}\nSECRET\n:::')],
    "comment": [text("`<!-- Shown -->` <!-- SECRET\n\nSECRET -->\n\n[//]: # (SECRET)"), text("a\n<!-- SECRET")],
    "unseen element": [text('<div id="a" style="display:none"><div>a</div>SECRET</div>Shown<p hidden>SECRET</p>')],
    "script": [text("Shown <script>SECRET</script>")],
    "hidden tests": [code("assert Shown\n### BEGIN HIDDEN TESTS\nassert SECRET\n### END HIDDEN TESTS", "SECRET")],
    "solution": [code("def f():\n    ### BEGIN SOLUTION\n    SECRET\n    ### END SOLUTION\nShown", "SECRET")],
    "unmarked solution": [code("SECRET", "SECRET", nbgrader=SOLUTION), prose("SECRET", nbgrader=SOLUTION)],
    "mark scheme": [text("Shown\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===")],
    "Otter's block": [new_raw_cell("# BEGIN TESTS"), code("SECRET"), new_raw_cell("# END TESTS")],
    "marked lines": [code("SECRET # SOLUTION\n### HASHED AUTOTEST SECRET\nShown"), code("## Hidden Test ##\nSECRET")],
    "traceback": [code("f()", new_output("error", ename="Error", evalue="Shown", traceback=["----> 1 SECRET"]))],
    "warning": [code("f()", stderr("<cell>:3: UserWarning: One\ntwo\n  Shown\n  warn(SECRET)\n"))],
    "metadata": [code("Shown", notes="SECRET", executionInfo={"user": "SECRET"})],
    "attachment": [text("Shown <!-- ![](attachment:SECRET) -->", attachments={"SECRET": {"image/png": png(1, 1)}})],
    "widget's state": [code("w", {VIEW: {"model_id": "unseen"}}, tags=["remove-output"])],
    "live widget": [code("leaves = [3, 5] or 'SECRET'", tags=["remove-cell"]), widget("tv.explore(leaves)")],
    "live widget's own cell": [widget("tv.explore([3, 5] or 'SECRET')", tags=["remove-input"])],
}
METADATA = {
    "colab": {"collapsed_sections": ["abc"]},
    "otter": {"tests": "SECRET"},
    "widgets": {WIDGET_STATE: {"state": {"unseen": {"model_name": "HTMLModel", "state": {"value": "SECRET"}}}}},
}


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_what_is_hidden_is_in_no_file_and_the_rest_is_published(place, tmp_path):
    cells = [text("# Before"), *HIDING_PLACES[place], text("## After")]
    assert build(tmp_path / "site", save(tmp_path, cells, **METADATA)) == 0
    assert holding("SECRET", tmp_path / "site") == []
    for marker in ("After", "Shown") if "Shown" in str(cells) else ("After",):
        assert {"talk.html", "talk.slides.html", "talk.ipynb"} <= set(holding(marker, tmp_path / "site"))
    nbformat.validate(nbformat.read(tmp_path / "site/talk.ipynb", as_version=4))


def test_a_live_site_with_a_marker_in_every_hiding_place(tmp_path, capsys):
    cells = [code("import ttt_viz as tv", tags=["remove-cell"]), widget("tv.explore([3, 5])")]
    for place in HIDING_PLACES.values():
        cells += [text("# Next"), *place]
    notebook, site = save(tmp_path, cells, **METADATA), tmp_path / "site"

    def live_widgets():
        return len(BeautifulSoup((site / "talk.html").read_text("utf-8"), "html.parser").select("[data-job]"))

    assert build(site, notebook, "--live", "--with-hidden") == 0
    assert (holding("SECRET", site), live_widgets()) == (["talk.html", "talk.ipynb", "talk.slides.html"], 3)
    assert (site / "talk.ipynb").read_bytes() == notebook.read_bytes()
    assert "--with-hidden" not in capsys.readouterr().err

    assert build(site, notebook, "--live") == 0
    assert (holding("SECRET", site), live_widgets()) == ([], 1)
    said = capsys.readouterr().err
    assert all(part in said for part in ("notes (cells", "hidden code (cells", "solutions", "--with-hidden"))


@pytest.mark.parametrize("place", ["live widget", "live widget's own cell", "hidden tests"])
def test_a_live_deck_keeps_its_notes_but_holds_no_hidden_code(place, tmp_path):
    cells = [code("import ttt_viz as tv"), *HIDING_PLACES[place], text("Psst.", "notes")]
    assert main(["slides", str(save(tmp_path, cells)), "--live"]) == 0
    deck = (tmp_path / "talk.slides.html").read_text("utf-8")
    assert "SECRET" not in deck and "Psst." in deck


def test_quarto_can_hide_all_the_code_at_once(tmp_path):
    front = new_raw_cell("---\ntitle: Talk\nexecute:\n  echo: false\n---")
    assert build(tmp_path / "site", save(tmp_path, [front, code("SECRET"), code("#| echo: true\nShown")])) == 0
    assert holding("SECRET", tmp_path / "site") == [] and "talk.html" in holding("Shown", tmp_path / "site")


def test_what_only_looks_hidden_is_published_as_it_is(tmp_path, capsys):
    cells = [
        text("If $a<b$ the rest stays hidden from MAX, and if $v>b$ we cut.\n\n$$i<n \\text{ for hidden units}, j>0$$"),
        text('<details title="the hidden answer">3</details> <span aria-hidden="true">a</span>'),
        text("Write <!-- to begin one."),
        text("``a ` <!-- b -->`` \\<!-- c -->\n\n> ```\n> <!-- d -->\n> ```"),
        text("# SOLUTION\nSave it as /home/student/hw/a.py or C:\\Users\\you\\a.py."),
        code("# Begin solution search from the root\npath = '/root/left/right'", "GET /users/42/games"),
    ]
    notebook = save(tmp_path, cells)
    assert (build(tmp_path / "site", notebook), capsys.readouterr().err) == (0, "")
    assert (tmp_path / "site/talk.ipynb").read_bytes() == notebook.read_bytes()


def test_a_notebook_inside_the_site_must_hide_nothing(tmp_path):
    notebook = save(tmp_path, [text("# Talk")])
    before = notebook.read_bytes()
    assert build(tmp_path, notebook) == build(tmp_path, lessons()[13]) == 0
    assert notebook.read_bytes() == before
    assert build(tmp_path, save(tmp_path, [text("# Talk"), text("Psst.", "notes")])) == 1


def test_a_skipped_cell_is_published_but_is_not_the_summary(tmp_path):
    notebook = save(tmp_path, [text("# Setup\nRun this first.", "skip"), text("# Talk\nWhat it is about.")])
    assert build(tmp_path / "site", notebook) == 0
    assert holding("Run this first", tmp_path / "site") == ["talk.html", "talk.ipynb"]
    assert "index.html" in holding("What it is about", tmp_path / "site")


def covers(site):
    """Where each picture at the head of the index leads, and its data."""
    index = BeautifulSoup((site / "index.html").read_text("utf-8"), "html.parser")
    return [(link["href"], link.img["src"].partition(",")[2]) for link in index.select(".cover")]


@pytest.mark.parametrize(
    ("names", "numbers"),
    [(["00-a", "01-b", "05-c"], "015"), (["week2", "week3", "week7"], "237"), (["cs188-a", "b2", "c1"], "123")],
)
def test_the_index_numbers_and_groups_the_notebooks_and_marks_a_path(names, numbers, tmp_path):
    places = [{"part": "Trees", "path": "<Quick>"}, {"part": "Trees"}, {"part": "Luck", "path": "<Quick>"}]
    files = [save(tmp_path, [text(f"# {name}")], name, course=place) for name, place in zip(names, places, strict=True)]
    assert main(["site", str(tmp_path / "site"), *map(str, files)]) == 0
    index = BeautifulSoup((tmp_path / "site/index.html").read_text("utf-8"), "html.parser")
    assert "".join(number.text for number in index.select(".number")) == numbers
    assert {part.text: len(part.find_next("ol")("li")) for part in index("h2")} == {"Trees": 2, "Luck": 1}
    assert ["<Quick>" in entry.text for entry in index("li")] == [True, False, True]
    assert [link.text for link in index.select("p.path a")] == [names[0], names[2]]


def test_the_call_above_a_player_is_on_the_page_and_on_a_slide_only_as_its_subject(tmp_path):
    player = tv.minimax([1, 2])
    cells = [code("only_a_call", player), widget("a_widget_call"), code("asked_for", player, tags=["show-input"])]
    cells += [code("def defined(): pass", player), code("no_player", "3")]
    assert main(["site", str(tmp_path / "site"), str(save(tmp_path, cells))]) == 0
    for marker in ("only_a_call", "a_widget_call"):
        assert holding(marker, tmp_path / "site") == ["talk.html", "talk.ipynb"]
    for marker in ("asked_for", ">defined<", "no_player"):
        assert {"talk.html", "talk.slides.html"} <= set(holding(marker, tmp_path / "site"))


def test_the_index_leads_with_the_first_cover_and_has_none_unasked(tmp_path):
    plain = save(tmp_path, [code("a", {"image/png": png(1, 1)}, tags=["thumbnail"])], "plain")
    first = save(tmp_path, [code("b", {"image/png": png(2, 2)}, tags=["cover"])], "first")
    second = save(tmp_path, [code("c", {"image/png": png(3, 3)}, tags=["cover"])], "second")
    assert build(tmp_path / "site", plain) == 0
    assert covers(tmp_path / "site") == []
    assert build(tmp_path / "site", plain, first, second) == 0
    assert covers(tmp_path / "site") == [("first.html", png(2, 2))]


@pytest.mark.parametrize(
    "hiding",
    [
        {"tags": ["cover", "remove-cell"]},
        {"tags": ["cover", "remove-output"]},
        {"tags": ["cover"], "slide_type": "notes"},
    ],
)
def test_a_hidden_picture_is_no_cover(hiding, tmp_path):
    notebook = save(tmp_path, [text("# Talk"), code("plot()", {"image/png": png(2, 2)}, **hiding)])
    assert build(tmp_path / "site", notebook) == 0
    assert holding(png(2, 2), tmp_path / "site") == []


def test_a_lesson_stays_whole_and_what_a_lecturer_hides_in_it_does_not(tmp_path):
    lesson = nbformat.read(lessons()[11], as_version=4)
    own = code("SECRET", tags=["remove-input"])
    assert build(tmp_path / "site", save(tmp_path, [*lesson.cells, own])) == 0
    download = nbformat.read(tmp_path / "site/talk.ipynb", as_version=4)
    assert [cell.source for cell in download.cells] == [cell.source for cell in lesson.cells]


@pytest.mark.parametrize(
    "folder", ["/home/ada/course/", "/Users/ada/My Course/", "C:\\Users\\ada\\course\\", "file:///home/ada/", None]
)
def test_no_folder_of_the_lecturers_machine_is_published(folder, tmp_path):
    (tmp_path / "ada").mkdir()
    folder = folder or f"{tmp_path}/ada/"
    error = new_output("error", ename="OSError", evalue=f"no file {folder + 'a.txt'!r}", traceback=[f"File {folder}b"])
    cells = [
        text(f'# Talk\n![](<{folder}gone.png>) <img src="{folder}gone.png"> [Notes](<{folder}notes.pdf>)'),
        code(f"open(r'{folder}a.txt')", stderr(f"{folder}lib/x.py:12: UserWarning: Mind.\n  warn()\n"), error),
        code("file", f"Saved {folder}a.svg at 1/2 size.", {"text/plain": f"PosixPath('{folder}a.txt')"}),
        code("table", {"text/html": f"<td>{folder}a.csv</td>"}),
    ]
    assert build(tmp_path / "site", save(tmp_path, cells)) == 0
    assert [holding(f"ada{end}", tmp_path / "site") for end in ("/", "\\", "%5C")] == [[], [], []]
    page = published(tmp_path / "site")["talk.html"]
    assert all(part in page for part in ("UserWarning: Mind.", "gone.png", "a.svg at 1/2 size."))


def test_what_only_looks_like_a_path_stays(tmp_path):
    printed = "XO./.X./O.. 'A:\\n  B\\n' 1/2/3 https://example.org/home/ada/x"
    (tmp_path / "here.png").write_bytes(b"png")
    cells = [text(f"[Homework](/courses/ai/hw.pdf) ![]({tmp_path}/here.png)"), code("#!/usr/bin/env python", printed)]
    assert build(tmp_path / "site", save(tmp_path, cells)) == 0
    page = published(tmp_path / "site")["talk.html"]
    assert all(part in page for part in (printed, "/courses/ai/hw.pdf", "/usr/bin/env", "data:image/png;base64,cG5n"))


def test_a_rebuilt_site_is_as_a_new_one_would_be(tmp_path):
    site, fresh = tmp_path / "site", tmp_path / "fresh"
    assert build(site, save(tmp_path, [text("# A slip")], "a"), save(tmp_path, [text("# Dropped")], "b")) == 0
    (site / ".ttt-viz-0123abcd.tmp").write_text("Left by a run that was killed.")
    corrected = save(tmp_path, [text("# Corrected")], "a")
    assert build(site, corrected) == build(fresh, corrected) == 0
    assert published(site) == published(fresh)


def test_a_run_that_is_killed_half_way_is_finished_by_the_next(tmp_path, monkeypatch):
    site, fresh = tmp_path / "site", tmp_path / "fresh"
    assert build(site, save(tmp_path, [text("# One")], "a")) == 0
    if (child := os.fork()) == 0:
        replace = Path.replace
        monkeypatch.setattr(
            Path, "replace", lambda old, new: os._exit(0) if new.name == "index.html" else replace(old, new)
        )
        build(site, save(tmp_path, [text("# Two")], "a"), save(tmp_path, [text("# New")], "b"))
        os._exit(1)
    assert os.waitpid(child, 0)[1] == 0 and (site / "b.html").exists()
    last = save(tmp_path, [text("# Three")], "a")
    assert build(site, last) == build(fresh, last) == 0
    assert published(site) == published(fresh)


@pytest.mark.parametrize("name", ["a.html", "a.slides.html", "a.ipynb"])
def test_a_file_that_was_changed_is_neither_replaced_nor_removed(name, tmp_path, capsys):
    site, first, second = tmp_path / "site", save(tmp_path, [text("# A")], "a"), save(tmp_path, [text("# B")], "b")
    assert build(site, first) == 0
    (site / "CNAME").write_text("mine")
    (site / name).write_text(edited := (site / name).read_text("utf-8") + "\n", "utf-8")
    before = published(site)
    assert (build(site, first, second), published(site)) == (1, before)
    assert build(site, second) == 0
    assert capsys.readouterr().err.count(name) == 2
    assert [file.name for file in site.glob("a.*")] == [name]
    assert ((site / name).read_text("utf-8"), (site / "CNAME").read_text()) == (edited, "mine")


def test_a_title_and_a_files_name_stay_text_on_every_page(tmp_path):
    title, name = "</title><i>AI</i> & 'games'", "a&b <c> #1"
    notebooks = [save(tmp_path, [text("# `<u>`")], each) for each in (name, "other")]
    assert build(tmp_path / "site", *notebooks, "--title", title) == 0
    index, page = (
        BeautifulSoup((tmp_path / "site" / file).read_text("utf-8"), "html.parser")
        for file in ("index.html", "other.html")
    )
    assert index.title.text == index.h1.text == page.nav.a.text == title
    assert index.li.a.text == page.title.text == "<u>"
    assert unquote(index.li.a["href"]) == unquote(page.nav("a")[-1]["href"]) == f"{name}.html"


def test_only_the_command_that_can_run_a_notebook_offers_to(tmp_path, capsys):
    notebook = save(tmp_path, [new_code_cell("1")])
    assert build(tmp_path / "site", notebook) == 0
    (line,) = capsys.readouterr().err.splitlines()
    assert "talk.ipynb" in line and "not been run" in line and "execute" not in line
    assert main(["slides", str(notebook)]) == 0
    assert "--execute" in capsys.readouterr().err
