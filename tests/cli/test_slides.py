"""ttt-viz slides and ttt-viz site."""

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell

import ttt_viz as tv
from tests.publish.notebooks import TEXTBOOK, code, save, text
from ttt_viz.cli import main


def run(*arguments):
    return main(list(map(str, arguments)))


def test_the_deck_goes_beside_the_notebook_with_reveals_licence(tmp_path, capsys):
    assert run("slides", save(tmp_path, [text("# A <i>talk</i> &amp; more"), new_code_cell("1")])) == 0
    deck = (tmp_path / "talk.slides.html").read_text("utf-8")
    assert "<title>A talk &amp; more</title>" in deck
    assert "Hakim El Hattab" in deck and "Permission is hereby granted" in deck
    assert "--execute" in capsys.readouterr().err


def test_execute_runs_in_the_notebooks_folder_and_leaves_it_as_it_was(tmp_path, capsys):
    (tmp_path / "number.txt").write_text("1234")
    cells = [new_code_cell("print(int(open('number.txt').read()) * 1001)"), new_code_cell("1 / 0")]
    notebook = save(tmp_path, cells, kernelspec={"name": "elsewhere", "display_name": "Other", "language": "python"})
    before, deck = notebook.read_bytes(), tmp_path / "talk.slides.html"
    assert run("slides", notebook, "--execute") == 1
    assert f"cell 2 of {notebook} raised ZeroDivisionError" in capsys.readouterr().err
    assert not deck.exists()
    assert run("slides", notebook, "--execute", "--allow-errors") == 0
    assert "1235234" in deck.read_text("utf-8") and "ZeroDivisionError: division" in deck.read_text("utf-8")
    assert notebook.read_bytes() == before


@pytest.mark.parametrize("output", ["talk.ipynb", "other.ipynb", "link.html", "no/deck.html"])
def test_no_notebook_is_overwritten(tmp_path, capsys, output):
    notebooks = [save(tmp_path, [text(name)], name) for name in ("talk", "other")]
    (tmp_path / "link.html").symlink_to(notebooks[1])
    before = [notebook.read_bytes() for notebook in notebooks]
    assert run("slides", notebooks[0], "-o", tmp_path / output) == 1
    assert output in capsys.readouterr().err
    assert [notebook.read_bytes() for notebook in notebooks] == before


BAD = [b"", b"\xff\xfe", b"[1]", b"3", b"{}", b'{"nbformat": 9}', b'{"nbformat": 4}', b"[" * 100_000]
BAD += [b'{"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": [{"cell_type": "code", "metadata": {}}]}']


@pytest.mark.parametrize("content", BAD, ids=range(len(BAD)))
def test_what_is_not_a_notebook_gets_one_line(tmp_path, capsys, content):
    (tmp_path / "bad.ipynb").write_bytes(content)
    assert run("slides", tmp_path / "bad.ipynb") == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "bad.ipynb is not a notebook" in line


def test_a_notebook_with_nothing_to_show(tmp_path, capsys):
    assert run("slides", save(tmp_path, [text("a", "skip")])) == 1
    assert "nothing to show" in capsys.readouterr().err


def test_the_index_keeps_the_formulas_of_an_opening_and_cuts_a_long_one_short(tmp_path):
    opening = text("# Cost\nIt is *about $b^d$*, if `<b>` holds. " + "And so on. " * 30)
    assert run("site", tmp_path / "site", save(tmp_path, [opening])) == 0
    paragraph = BeautifulSoup((tmp_path / "site/index.html").read_text("utf-8"), "html.parser").select_one("li p")
    assert [part.text for part in paragraph.select("msup > *")] == ["b", "d"]
    assert paragraph.text.count("bd") == 1 and "if <b> holds" in paragraph.text
    assert paragraph.text.endswith(" …") and 190 < len(paragraph.text) <= 202


def test_no_notebook_may_take_the_name_of_the_index(tmp_path):
    assert run("site", tmp_path / "site", save(tmp_path, [text("# Index")], "index")) == 1


def test_a_student_browses_the_site_offline(tmp_path, new_page):
    maths = text(r"\begin{align} a &= 1 \\ b &= 2 \end{align}")
    first = save(tmp_path, [text("# One\nSee [the next](b%20c.ipynb)."), text("Not on a slide.", "skip"), maths], "a")
    second = save(tmp_path, [text("# Two"), text("Psst.", "notes"), code("trace", tv.alphabeta(TEXTBOOK))], "b c")
    assert run("site", tmp_path / "site", first, second, "--title", "AI & games") == 0
    page = new_page(viewport={"width": 400, "height": 800})
    page.goto((tmp_path / "site/index.html").as_uri())
    assert page.inner_text("h1") == "AI & games"
    page.click("text=One")
    assert "Not on a slide." in page.inner_text("main")
    assert page.locator("mtable").bounding_box()["width"] < 400
    page.click("text=the next")
    player = page.frame_locator("iframe")
    player.get_by_role("button", name="Next step").click()
    assert player.get_by_role("slider", name="Step").input_value() == "1"
    assert "Psst." not in page.content() and page.evaluate("document.documentElement.scrollWidth") <= 400
    page.click("text=Slides")
    page.wait_for_selector("body.ready", state="attached")
