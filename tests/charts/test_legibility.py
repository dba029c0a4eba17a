"""Every chart keeps the players' sizes of writing: 16 px on a slide of 1024×768, and 12 px on a phone."""

import pytest
from matplotlib.patches import Rectangle

import ttt_viz as tv
from tests.browser import paper_of
from tests.publish.notebooks import code, save, text
from ttt_viz import charts
from ttt_viz.cli import main

SLIDE, PHONE = {"width": 1024, "height": 768}, {"width": 390, "height": 844}
GAME = tv.TicTacToe("X../.O./...")
OPTIONS = {  # Those that keep a chart quick.
    "match_results": {"games": 10, "depths": (1, 2)},
    "mcts_against_alphabeta": {"games": 4, "iterations": (10, 100)},
    "mcts_exploration": {"seeds": 2, "iterations": 20},
    "orderings": {"depth": 4},
}
NAMES = [name for name in charts.__all__ if name != "Chart"]

# A browser does not let us look inside an <img>, so its document is laid out again, at the same size.
FAULTS = """async (image, least) => {
  await image.decode();
  const host = document.body.appendChild(document.createElement("div")).attachShadow({ mode: "open" });
  const bytes = Uint8Array.from(atob(image.currentSrc.split(/[,#]/)[1]), (character) => character.charCodeAt(0));
  host.innerHTML = new TextDecoder().decode(bytes);
  const svg = host.firstChild, { width, height } = image.getBoundingClientRect();
  svg.style = `position:fixed;left:0;top:0;width:${width}px;height:${height}px`;
  const faults = [], boxes = [], paper = svg.querySelector("path").getBoundingClientRect();
  for (const text of svg.querySelectorAll("text")) {
    const matrix = text.getScreenCTM(), box = text.getBoundingClientRect(), words = text.textContent;
    const size = parseFloat(getComputedStyle(text).fontSize) * Math.hypot(matrix.a, matrix.b);
    const slack = size / 6; // A text's box is taller than its letters.
    const [left, right, top, bottom] = [box.left + 1, box.right - 1, box.top + slack, box.bottom - slack];
    if (size < least - 0.01) faults.push(`${size} px: ${words}`);
    if (left < paper.left || right > paper.right || top < paper.top || bottom > paper.bottom)
      faults.push(`cut off: ${words}`);
    for (const other of boxes)
      if (left < other.right && other.left < right && top < other.bottom && other.top < bottom)
        faults.push(`${words} overlaps ${other.words}`);
    boxes.push({ left, right, top, bottom, words });
  }
  host.host.remove();
  return boxes.length ? faults : ["no writing"];
}"""


@pytest.fixture(scope="module")
def outputs():
    shown = (getattr(charts, name)(GAME, **OPTIONS.get(name, {})) for name in NAMES)
    return [chart._repr_html_() for chart in shown]


@pytest.fixture(scope="module")
def site(outputs, tmp_path_factory):
    folder, cells = tmp_path_factory.mktemp("charts"), []
    for html in outputs:
        cells += [text("## A heading\n\nA line of text."), code("chart", {"text/html": html}, tags=["remove-input"])]
    main(["site", str(folder / "site"), str(save(folder, cells))])
    return folder / "site"


def faults_of(page, least, before=lambda _: None):
    """What is wrong with each chart on the page. `before` is called with a chart's index before it is measured."""
    faults = {}
    for index, (name, image) in enumerate(zip(NAMES, page.locator("img").all(), strict=True)):
        before(index)
        faults[name] = image.evaluate(FAULTS, least)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return {name: found for name, found in faults.items() if found}


@pytest.mark.parametrize(("window", "least"), [(SLIDE, 16), (PHONE, 12)])
def test_as_a_notebooks_output(new_page, outputs, window, least):
    page = new_page(viewport=window)
    page.set_content("".join(f"<div>{html}</div>" for html in outputs))
    assert not faults_of(page, least)


def test_on_a_page_on_a_dark_phone(new_page, site):
    page = new_page(viewport=PHONE, color_scheme="dark")
    page.goto((site / "talk.html").as_uri())
    assert not faults_of(page, 12)
    assert paper_of(page.locator("img").first) == "rgb(255, 255, 255)"


def test_in_a_deck_on_a_dark_desktop(new_page, site):
    page = new_page(viewport=SLIDE, color_scheme="dark")
    page.goto((site / "talk.slides.html").as_uri())
    page.wait_for_selector("body.ready")
    assert paper_of(page.locator("img").first) == "rgb(255, 255, 255)"
    assert not faults_of(page, 16, before=lambda index: page.evaluate("index => Reveal.slide(index)", index))


def test_the_narrow_form_follows_a_dark_vs_code(new_page, outputs):
    page = new_page(viewport=PHONE)
    page.set_content(f'<body class="vscode-dark">{outputs[0]}')
    page.wait_for_function("document.images[0].currentSrc.endsWith('#dark')")
    assert paper_of(page.locator("img")) == "rgb(21, 24, 28)"
    page.evaluate("document.body.className = 'vscode-light'")
    page.wait_for_function("!document.images[0].currentSrc.endsWith('#dark')")
    assert paper_of(page.locator("img")) == "rgb(255, 255, 255)"


def test_a_users_title_stays_clear_of_the_notes_and_their_black_turns_light(new_page):
    chart = charts.node_counts(GAME, depth=2)
    chart.axes[0].set_title("A heading of my own, too long for one line of a phone", loc="left", size=18)
    chart.add_artist(Rectangle((0, 0), 1, 1, color="black"))
    page = new_page(viewport=SLIDE)
    page.set_content(f'<body class="vscode-dark">{chart._repr_html_()}')
    page.wait_for_function("document.images[0].currentSrc.endsWith('#dark')")
    assert not page.locator("img").evaluate(FAULTS, 12)
    assert paper_of(page.locator("img")) == "rgb(236, 239, 243)"
