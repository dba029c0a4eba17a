"""The table of a search's steps, and the files of a table."""

import csv
import re
import shutil
import subprocess
from math import inf
from xml.etree import ElementTree

import mistune
import pytest
from pypdf import PdfReader

import ttt_viz as tv
from tests.zoo import AWKWARD, TEXTBOOK, ZOO
from ttt_viz.cli import main
from ttt_viz.core.text import value_text
from ttt_viz.view.showing import playback_of


def cells(html):
    table = ElementTree.fromstring(re.search("<table.*</table>", html, re.S)[0])
    return [[cell.text or "" for cell in row] for row in table.iter("tr")]


def rows_of(trace):
    headings, *rows = cells(trace.table()._repr_html_())
    return [dict(zip(headings, row, strict=True)) for row in rows]


def columns(trace, *names):
    return [" ".join(row[name] for name in names).strip() for row in rows_of(trace)]


def said(trace, pattern):
    return re.findall(pattern, "; ".join(columns(trace, "what happens")))


def test_the_textbooks_tree():
    """The windows and values were worked out from the pseudocode."""
    trace = tv.alphabeta(TEXTBOOK)
    assert columns(trace, "node", "α", "β", "value") == [
        *("root −∞ +∞", "1st −∞ 3 ≤3", "1st −∞ 3 3", "root 3 +∞ ≥3", "2nd 3 +∞ ≤2"),
        *("3rd 3 14 ≤14", "3rd 3 5 ≤5", "3rd 3 5 2", "root 3 +∞ 3"),
    ]
    assert said(trace, "reads ([^;]+)") == ["3", "12, 8", "2", "14", "5", "2"]
    assert "2 ≤ α = 3" in rows_of(trace)[4]["what happens"]
    assert "α" not in rows_of(tv.minimax(TEXTBOOK))[0]


def test_fail_hard_returns_its_bounds():
    assert said(tv.alphabeta(TEXTBOOK), r"returns (\d+)") == ["3", "2", "2", "3"]
    assert said(tv.alphabeta(TEXTBOOK, fail_hard=True), r"returns (\d+)") == ["3", "3", "3", "3"]


def test_negamax_has_the_movers_signs():
    trace = tv.negamax(TEXTBOOK)
    assert columns(trace, "node", "α", "β", "value") == [
        *("root −∞ +∞", "1st −3 +∞ ≥−3", "1st −3 +∞ −3", "root 3 +∞ ≥3", "2nd −∞ −3 ≥−2"),
        *("3rd −14 −3 ≥−14", "3rd −5 −3 ≥−5", "3rd −5 −3 −2", "root 3 +∞ 3"),
    ]
    assert "−2 ≥ β = −3" in rows_of(trace)[4]["what happens"]


def test_from_the_right_nodes_keep_their_places():
    """NUS's answer: (1, 1, 0) and (0, 0) are pruned."""
    trace = tv.alphabeta([[[2, 4], [8, 3, 0]], [[3, 7, 9], [0, 12], 10]], order="reversed")
    cuts = [(row["node"], *re.findall(r"prunes (\w+)", row["what happens"])) for row in rows_of(trace)]
    assert [cut for cut in cuts if len(cut) > 1] == [("2nd, 2nd", "1st"), ("1st", "1st")]
    assert said(trace, r"chooses (\w+)") == ["2nd"]


@pytest.mark.parametrize("name", ZOO)
def test_rows_agree_with_the_events(name):
    """Each key step has a row, and each leaf and return is told once, in order, at its own node."""
    trace = ZOO[name]()
    rows, events = rows_of(trace), trace.events
    steps = [int(row["step"]) for row in rows]
    assert steps == sorted(set(steps))
    assert {step for step, is_key in enumerate(playback_of(trace).stops) if is_key} <= set(steps)
    for row, before, step in zip(rows, [-1, *steps], steps, strict=False):
        leaves = [event for event in events[before + 1 : step + 1] if event.kind == "leaf" and event.path]
        assert ("reads" in row["what happens"]) == bool(leaves)
        at = events[step].path[:-1] if events[step].kind == "leaf" else events[step].path
        assert all(leaf.path[:-1] == at for leaf in leaves)
    returns = [event for event in events if event.kind in ("return", "hit") or (event.kind, event.path) == ("leaf", ())]
    assert said(trace, r"(?<!probe )returns ([^;]+)") == [value_text(event.value) for event in returns]


def test_a_loaded_search_has_the_same_table(tmp_path):
    trace = ZOO["cache"]()
    trace.save(tmp_path / "a.json")
    assert rows_of(tv.load(tmp_path / "a.json")) == rows_of(trace)


def test_hidden_names_stay_hidden():
    trace = ZOO["named"]()
    assert "prunes G" in repr(trace.table())
    assert not re.search(r"\b[A-G]\b", repr(trace.show(style=tv.Style(names=False)).table()))


def test_a_long_search_is_refused():
    for trace in (tv.alphabeta(tv.TicTacToe()), tv.minimax(list(range(1_100)))):
        with pytest.raises(tv.LimitError, match="depth"):
            trace.table()


def test_the_users_text_stays_text(tmp_path):
    texts = [*AWKWARD, "a|b", "*x* _y_", "[a](b)", "`c`", "α ≤ ∞"]
    table, expected = tv.table([{"text": text} for text in texts]), [["text"], *([text] for text in texts)]
    for suffix in ("html", "md", "csv"):
        table.save(tmp_path / f"a.{suffix}")
    html, markdown, sheet = ((tmp_path / f"a.{suffix}").read_text("utf-8-sig") for suffix in ("html", "md", "csv"))
    assert cells(html) == cells(mistune.html(markdown)) == expected
    assert list(csv.reader(sheet.splitlines())) == [["'--,,"] if row == ["--,,"] else row for row in expected]


def test_a_spreadsheet_gets_numbers_and_no_formulas(tmp_path):
    tv.table([{"a": -3, "b": inf, "c": "=1+1", "d": "two\nlines"}]).save(tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text("utf-8-sig").splitlines()[1] == "-3,∞,'=1+1,two lines"


@pytest.mark.parametrize("name", ["awkward", "cache", "text"])
def test_latex_compiles(name, tmp_path, needs):
    table = tv.table({"[1]": {"x": 1}, "* 中": {"x": 2}}) if name == "text" else ZOO[name]().table()
    table.save(tmp_path / "a.tex")
    command = [needs(shutil.which("pdflatex"), "pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0 and "Overfull" not in done.stdout, done.stdout[-2000:]
    pages = ["".join(page.extract_text().split()) for page in PdfReader(tmp_path / "a.pdf").pages]
    if name == "awkward":
        assert all(text.replace(" ", "") in pages[0] for text in AWKWARD)
    elif name == "cache":
        assert len(pages) > 1 and all(page.startswith("stepnode") and "∞" in page for page in pages)


def test_from_the_command_line(tmp_path, capsys):
    for name in ("a.csv", "a.md"):
        main(["show", str(TEXTBOOK), "-o", str(tmp_path / name)])
        tv.alphabeta(TEXTBOOK).table().save(tmp_path / f"own-{name}")
        assert (tmp_path / name).read_bytes() == (tmp_path / f"own-{name}").read_bytes()
    assert main(["show", str(TEXTBOOK), "-a", "mcts", "-o", str(tmp_path / "b.csv")])
    assert "table" in capsys.readouterr().err and not (tmp_path / "b.csv").exists()
