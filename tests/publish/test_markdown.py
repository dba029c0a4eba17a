"""Boxes, diagrams and the rest of Markdown's dialects. None is shown as source, and none lets out what is hidden."""

import nbformat
import pytest
from bs4 import BeautifulSoup

from tests.publish.checks import check_deck, open_deck
from tests.publish.notebooks import build, code, save, text
from ttt_viz.cli import main
from ttt_viz.publish.markup import MarkdownRenderer


def rendered(markdown):
    return BeautifulSoup(MarkdownRenderer(pytest.fail).markdown(markdown), "html.parser")


def words(element):
    return " ".join(element.get_text(" ").split())


@pytest.mark.parametrize("kind", ["NOTE", "tip", "Important", "WARNING", "cAuTiOn"])
def test_an_alert_is_a_box_under_its_name(kind):
    page = rendered(f"> [!{kind}]\n> Mind $x$.\n>\n> - a\n\nAfter\n\n> [!OTHER]\n> b")
    assert words(page.select_one(".alert:has(math, li)")) == f"{kind.capitalize()} Mind x . a"
    assert words(page.blockquote) == "[!OTHER] b"


@pytest.mark.parametrize(
    ("markdown", "title"),
    [
        ("```{note}\nBody\n```", "Note"),
        ("~~~{Warning}\n\nBody\n~~~", "Warning"),
        ("```{seealso} Body\n```", "See also"),
        (":::{admonition} A *title*\n:class: tip\n:name: a\n\nBody\n:::", "A title"),
        ("```{admonition} Title\n---\nclass: tip\n---\nBody\n```", "Title"),
        (":::{tip}\n:class: dropdown\n:open:\nBody\n:::", "Tip"),
        (":::: {.callout-note}\nBody\n:::", "Note"),
        ('::: {#tip-a .callout-tip title="A {b}"}\nBody\n:::', "A {b}"),
        ("::: callout-warning\n\n## Title\nBody\n:::", "Title"),
        ("- a\n\n  :::{note}\n  Body\n  :::", "Note"),
        ("- a\n```{note}\nBody\n```", "Note"),
    ],
)
def test_an_admonition_is_a_box(markdown, title):
    page = rendered(f"Before\n{markdown}\nAfter")
    assert words(page.select_one(".alert")) == f"{title} Body"
    assert words(page.select_one(".alert-heading")) == title
    assert words(page).endswith("Body After")


FOLDED = [
    "```{admonition} Answer\n:class: tip, dropdown\nThree\n```",
    ":::{dropdown} Answer\nThree\n:::",
    ":::{hint .dropdown} Answer\nThree\n:::",
    '::: {.callout-tip collapse="true"}\n## Answer\nThree\n:::',
    "> [!TIP]- Answer\n> Three",
]


def test_a_dropdown_opens_at_a_press(new_page, tmp_path):
    page = open_deck(new_page, build(tmp_path, [text("## Which?"), *map(text, FOLDED)]))
    check_deck(page)
    page.evaluate("Reveal.slide(0, 0, -1)")
    assert page.locator("summary").all_inner_texts() == ["Answer"] * len(FOLDED)
    assert page.locator("details[open]").count() == 0
    page.keyboard.press("PageDown")
    assert page.locator("details[open] p").all_inner_texts() == ["Three"]


@pytest.mark.parametrize(("outer", "inner"), [("````{note}", "```{tip}"), ("::: callout-note", "::: callout-tip")])
def test_boxes_nest_and_hold_anything(outer, inner):
    listing = "~~~python\nif a:\n:::\n~~~"
    end_outer, end_inner = ("````", "```") if "`" in outer else (":::", ":::")
    page = rendered(f"{outer}\n{inner}\n$$x$$\n\n1. a\n\n{listing}\n{end_inner}\n> [!WARNING]\n> b\n{end_outer}\nAfter")
    assert len(page.select(".alert .alert :is(math, ol, pre)")) == 3
    assert [words(box)[:4] for box in page.select(".alert > .alert")] == ["Tip ", "Warn"]
    assert words(page.select_one(".alert + p")) == "After"


def test_boxes_may_nest_without_end():
    assert "Body" in words(rendered(":::{note}\n" * 300 + "Body"))


HIDDEN = [
    ["```{note}\n<!-- SECRET -->Shown\n```\n<!-- SECRET -->\n```\ncode\n```"],
    ["````{tip}\n```{note}\n<p hidden>SECRET</p>\n```\n<script>SECRET</script>Shown\n````"],
    ['```{admonition} Shown <!-- SECRET -->\n<aside class="notes">SECRET</aside>\n```'],
    ["> [!NOTE]\n> Shown\n>\n> [//]: # (SECRET)\n>\n> ::: hidden\n> SECRET\n> :::"],
    ["```{note}\nShown\n%SECRET\n```", "%SECRET"],
    ["% SECRET\n% SECRET\nShown"],
    ["```{admonition} SECRET\n:class: tip hidden\nSECRET\n```\nShown"],
    ["```{note}\n---\nclass:\n  - remove-cell\n---\nSECRET\n```\nShown"],
    ["```{solution} a\n:hidden:\nSECRET\n```\nShown"],
    ["```{code-cell} python\n:tags: [remove-cell]\nSECRET\n```\nShown"],
    ["- :::{note}\n  :class: hidden\n  SECRET\n  :::\n- Shown"],
    ["::: {.hidden}\n::: {.callout-note}\nSECRET\n:::\n```\n:::\n```\nSECRET\n:::\nShown"],
    ["::: {.callout-note .content-hidden}\nSECRET\n:::\nShown"],
    ['::: {.content-visible when-profile="key"}\nSECRET\n:::\n::: {.content-visible when-format="html"}\nShown\n:::'],
    ["::::{note}\nShown\n::: notes\nSECRET\n:::\n::::"],
    ["Shown\n\n::: {.content-hidden}", "SECRET", "SECRET\n:::"],
    ["Shown\n```{solution-start} a\n:hidden:\n```\nSECRET", "SECRET", "```{solution-end}\n```"],
    ["::: hidden\nSECRET\n:::\n```a```\n<!-- SECRET -->\n```\nShown\n```"],
]


@pytest.mark.parametrize("sources", HIDDEN)
def test_what_is_hidden_in_or_as_a_box_is_in_no_file(sources, tmp_path):
    assert main(["site", str(tmp_path / "site"), str(save(tmp_path, [*map(text, sources), text("After")]))]) == 0
    for name in ("talk.html", "talk.slides.html", "talk.ipynb"):
        content = (tmp_path / "site" / name).read_text("utf-8")
        assert ("SECRET" in content, "Shown" in content, "After" in content) == (False, True, True), name


def test_what_only_looks_like_a_comment_or_a_box_stays(tmp_path):
    sources = ["%timeit wins 50\n% of the time\n\n% won | % lost\n-|-", "```md\n::: hidden\n<!-- a -->\n:::\n```"]
    assert main(["site", str(tmp_path / "site"), str(save(tmp_path, list(map(text, sources))))]) == 0
    assert [cell.source for cell in nbformat.read(tmp_path / "site/talk.ipynb", 4).cells] == sources


def test_a_mermaid_diagram_is_left_out_with_a_notice(tmp_path, capsys):
    source = "graph TD\nQuux --> B"
    cells = [text(f"```mermaid\n{source}\n```"), text(f":::{{note}}\n```{{mermaid}}\n{source}\n```\n:::")]
    deck = build(tmp_path, [*cells, code("", {"text/vnd.mermaid": source})]).read_text("utf-8")
    assert "Quux" not in deck and deck.count('class="notice"') == 3
    warnings = capsys.readouterr().err
    assert all(f"cell {number}:" in warnings for number in (1, 2, 3))


# The rows and links are as marked 16, JupyterLab's parser, gives them. JupyterLab sets formulas aside before it runs.
@pytest.mark.parametrize(
    ("markdown", "rows"),
    [
        ("a|b\n-|-\n1|2", [["a", "b"], ["1", "2"]]),
        ("Text\n|a|b|\n-|-\n1|2|\n|3\n|4|5|6|\n# Next", [["a", "b"], ["1", "2"], ["3", ""], ["4", "5"]]),
        ("- x\n\n  |a|b|\n  |-|-|\n  |`c\\|d`|e\\|f|", [["a", "b"], ["c|d", "e|f"]]),
        ("> a|b\n> :-|-:\n> $5|$6", [["a", "b"], ["$5", "$6"]]),
        ("|a|b|\n|-|-|\n|$p|q$|2|", [["a", "b"], ["p | q", "2"]]),
    ],
)
def test_tables_are_read_as_in_jupyterlab(markdown, rows):
    assert [[words(cell) for cell in row(["th", "td"])] for row in rendered(markdown)("tr")] == rows


def test_bare_addresses_are_links():
    page = rendered("**https://a.org/x_(y)**, (www.b.org). me@c.edu [www.d.org](https://e.org) `www.f.org`")
    expected = ["https://a.org/x_(y)", "http://www.b.org", "mailto:me@c.edu", "https://e.org"]
    assert [link["href"] for link in page("a")] == expected


def test_tasks_strikes_footnotes_and_formulas_that_open_in_a_line():
    page = rendered("- [x] ~~a~~ ~b~ from ~5 to ~9[^2]\n\nSo $$a\n- b$$\n\n[^2]: c\n[^3]: Used in another cell.")
    assert [words(each) for each in page("del")] == ["a", "b"]
    assert [words(each) for each in page.select(".footnote")] == ["2 c", "3 Used in another cell."]
    assert [len(page.select(name)) for name in ("li", "input[checked]", "li sup", "math")] == [1, 1, 1, 1]
