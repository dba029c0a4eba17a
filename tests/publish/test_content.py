"""What a notebook's cells become."""

import nbformat
import pytest
from bs4 import BeautifulSoup

from tests.publish.checks import check_deck, open_deck
from tests.publish.notebooks import build, code, png, text
from ttt_viz.widgets.stills import VIEW


@pytest.fixture
def slides_of(tmp_path):
    def make(cells, *options, **metadata):
        return BeautifulSoup(build(tmp_path, cells, *options, **metadata).read_text("utf-8"), "html.parser").div

    return make


def shape(slides):
    """For each slide, its subslides; for each of those, its blocks' texts, with a + for each fragment before."""
    return [
        [
            ["+" * int(block["data-part"]) + block.get_text().strip() for block in content.children]
            for content in stack.select(".content")
        ]
        for stack in slides.select(".slides > section")
    ]


def test_slide_metadata_is_followed(slides_of):
    kinds = ["slide", "-", "fragment", None, "notes", "skip", "fragment", "subslide", "slide"]
    slides = slides_of([text(f"## {letter}", kind) for letter, kind in zip("abcdefghi", kinds, strict=True)])
    assert shape(slides) == [[["a", "b", "+c", "+d", "++g"], ["h"]], [["i"]]]
    assert [notes.get_text() for notes in slides.select("aside.notes")] == ["e"]


def test_without_metadata_headings_and_rules_split_even_inside_a_cell(slides_of):
    cells = [text("# A\nb\n## C\n### D\ne\n### F\n```\n# g\n```\n#### H\n\n---\ni"), text("j", "skip"), code("# k")]
    assert shape(slides_of(cells)) == [[["A", "b"]], [["C", "D", "e"], ["F", "# g", "H"]], [["i", "# k"]]]


def test_hidden_code_leaves_its_output_and_no_empty_slide(slides_of):
    cells = [code("a", slide_type="slide"), code("b", "out", slide_type="slide"), code("c", slide_type="fragment")]
    assert shape(slides_of(cells, "--hide-code")) == [[["out"]]]
    cells = [code("a", "1", tags=["remove-input"]), code("b", "2", tags=["remove_output"])]
    cells += [code("c", "3", tags=["remove-cell"]), code("d", "4", jupyter={"source_hidden": True})]
    assert shape(slides_of(cells)) == [[["1", "b", "4"]]]


def test_maths_becomes_mathml_and_code_is_highlighted(slides_of, capsys):
    cells = [
        text(r"$\newcommand{\half}{\frac{1}{2}}$", "skip"),
        text(r"$\half$ `$x$` $\nosuch{x}<b>$"),
        code("if x: 1"),
    ]
    cells += [text(r"\begin{eqnarray} a &=& b \end{eqnarray}"), code("", {"text/latex": r"$\sqrt{2}$"})]
    slides = slides_of(cells)
    assert [len(slides.select(name)) for name in ("mfrac", "mtable", "msqrt", "b")] == [1, 1, 1, 0]
    assert [span.get_text() for span in slides.select("code, .k")] == ["$x$", r"\nosuch{x}<b>", "if"]
    assert "cell 2: the formula" in capsys.readouterr().err


def test_text_stays_text(slides_of):
    odd = "</script><b>&amp; <!--"
    slides = slides_of([code(f"'{odd}'", odd, {"text/plain": odd}), nbformat.v4.new_raw_cell(odd)])
    assert shape(slides) == [[[f"'{odd}'", odd, odd, odd]]]


def test_printed_text_is_as_a_terminal_shows_it(slides_of):
    slides = slides_of([code("", "1%\r", "100%\r\n\x1b[31mred\x1b[0m\n")])
    assert shape(slides) == [[["100%\nred"]]] and slides.select_one(".ansi-red-fg")


def test_images_on_disk_and_attachments_are_inlined_and_other_files_are_not(slides_of, tmp_path, capsys):
    (tmp_path / "a b.svg").write_text("<svg/>")
    (tmp_path / "marks.csv").write_text("private")
    source = '![](a%20b.svg) <img src="attachment:p.png"> ![](marks.csv) ![](gone.png) ![](attachment:gone.png)'
    slides = slides_of([text(source, attachments={"p.png": {"image/png": png(1, 1)}})])
    expected = ["data:image/svg+xml;base64,PHN2Zy8+", f"data:image/png;base64,{png(1, 1)}"]
    assert [image["src"] for image in slides("img")] == expected
    assert len(slides.select(".notice")) == capsys.readouterr().err.count("warning") == 3


def test_nothing_remote_is_fetched_and_each_loss_is_told(new_page, tmp_path, capsys):
    far = "https://example.org/x"
    shown = [f'<img src="{far}">', '<img src="//example.org/y">', f'<iframe src="{far}"></iframe>']
    shown += [
        f'<video><source src="{far}"></video>',
        f'<object data="{far}"></object>',
        f'<script src="{far}"></script>',
    ]
    shown += [f'<script type="module">import "{far}"</script>', "<script>require(['plotly'])</script>"]
    quiet = [f'<link rel="stylesheet" href="{far}">a', f'<p style="background:url({far})">b</p>']
    quiet += [f'<style>@import "{far}"; p > b {{ color: red }}</style>c', f'<svg><image href="{far}"/></svg>']
    quiet += [f"<iframe srcdoc='<img src=\"{far}\">'></iframe>"]
    cells = [code("", {"text/html": html}) for html in shown + quiet]
    cells.append(code("", {"text/html": shown[-1], "image/png": png(9, 9)}))
    page = open_deck(new_page, build(tmp_path, cells))
    check_deck(page)
    assert page.locator(".notice").count() == len(shown)
    assert page.locator(".picture").count() == 1
    assert capsys.readouterr().err.count("warning") == len(shown + quiet)


def test_an_outputs_styles_stay_its_own(new_page, tmp_path):
    styled = {"text/html": "<style>p > b, h2 { color: rgb(1, 2, 3) !important }</style><p><b>Mine</b></p>"}
    page = open_deck(new_page, build(tmp_path, [text("## Theirs"), code("", styled)]))
    colours = page.eval_on_selector_all(".content :is(h2, b)", "(all) => all.map((one) => getComputedStyle(one).color)")
    assert [colour == "rgb(1, 2, 3)" for colour in colours] == [False, True]


def test_a_widget_with_no_saved_state_says_what_it_was(slides_of, capsys):
    slides = slides_of([code("", {VIEW: {"model_id": "gone"}, "text/plain": "IntSlider(value=3)"})])
    assert shape(slides) == [[["This widget needs a running notebook.", "IntSlider(value=3)"]]]
    assert "cell 1: this widget needs" in capsys.readouterr().err
