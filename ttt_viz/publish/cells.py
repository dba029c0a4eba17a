"""A notebook's cells as blocks: the headings, paragraphs, listings, pictures and players that a page stacks up."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from bs4 import BeautifulSoup, Comment, Doctype, Tag

from ..core.errors import InputWarning, Option
from .colours import colour_terms
from .hidden import Shown, form_text
from .latex import DEFINITION
from .live.frames import Widgets
from .markup import MarkdownRenderer, Warn, listing, printed
from .notebook import Notebook, code_cells, language, raw_format, setting, tags
from .offline import Attachments, inline, parse
from .outputs import Outputs, frame
from .paths import without_own_folders

NOT_RUN = InputWarning(
    "the notebook has not been run, so it has no outputs.", "run and save it", Option("execute", value=True)
)
FRAME_HEIGHT = 480  # Pixels, for somebody else's frame or script.
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = {*HEADINGS, "p", "pre", "ul", "ol", "dl", "table", "div", "details", "blockquote", "figure", "hr", "center"}
BLOCKS |= {"style", "iframe", "video", "svg", "form", "aside", "article"}
_DEFINITION_IN_CODE = re.compile(r"^\s*(?:def|class) ", re.MULTILINE)
_PLAYER = re.compile(r'<div class="ttt-viz|<p class="remedy"')  # The second is under a widget that cannot run.


@dataclass
class Cell:
    """One cell, ready to show."""

    slide_type: str  # Jupyter's: slide, subslide, fragment, skip, notes, or "-" to go on from the cell before.
    is_markdown: bool
    blocks: list[Tag]
    tags: set[str]


@dataclass
class Document:
    """A notebook, ready to show."""

    title: str
    cells: list[Cell]
    warnings: list[str | InputWarning]
    is_live: bool = False  # Whether it has a widget that needs Python in the browser.

    def select(self, selector: str) -> list[Tag]:
        """The elements inside the blocks that match a CSS selector."""
        return [element for cell in self.cells for block in cell.blocks for element in block.select(selector)]


def convert(
    notebook: Notebook,
    path: Path,
    shown_cells: list[Shown],
    *,
    is_page: bool = False,
    hide_code: bool = False,
    live: bool = False,
    with_hidden: bool = False,
) -> Document:
    """Render the `shown_cells` of the `notebook` that was read from `path`.

    If it `is_page`, it has what slides leave off: skipped cells, and the call above each player. `hide_code` leaves out
    all listings. With `live`, widgets run in the browser, and with `with_hidden` they may put hidden code into the
    page's source.
    """
    warnings: list[str | InputWarning] = []
    number = 0

    def warn(message: str) -> None:
        warnings.append(f"cell {number}: {message}")

    renderer = MarkdownRenderer(warn)
    widgets = Widgets(live, warn)
    outputs = Outputs(notebook, renderer, widgets)
    cells = []
    for shown in shown_cells:
        number, original, cell = shown.number, shown.original, shown.cell
        slide_type = setting(original.metadata, "slideshow", "slide_type") or "-"
        is_skipped = slide_type == "skip" and not is_page
        if original.cell_type == "code":
            widgets.enter_cell(number, original.source, is_hidden=shown.has_hidden_source and not with_hidden)
        elif (is_skipped or shown.has_hidden_source) and DEFINITION.search(original.source):
            renderer.markdown(original.source)  # Lecturers keep their \newcommands where they do not show.
        if cell is None or is_skipped:
            continue
        results = outputs.render(cell.get("outputs", []))
        is_left_off = hide_code or (not is_page and _only_calls_a_player(cell, results))
        pieces = _source(shown, renderer, language(notebook), is_left_off) + results
        attachments = cell.get("attachments", {})
        blocks = [block for piece in pieces for block in _blocks(piece, path.parent, attachments, warn)]
        if not is_page:
            blocks = [block for block in blocks if "not-on-slides" not in block.get_attribute_list("class")]
        cells.append(Cell(slide_type, cell.cell_type == "markdown", blocks, tags(cell)))
    code = [cell for cell in code_cells(notebook) if cell.source.strip()]
    if any("ttt_viz" in cell.source for cell in code):  # Elsewhere α means other things.
        words = [block for made in cells if made.is_markdown for block in made.blocks]
        colour_terms(words, [block for made in cells if not made.is_markdown for block in made.blocks])
    if code and not any(cell.outputs or cell.execution_count for cell in code):
        warnings.append(NOT_RUN)
    headings = (block.get_text().strip() for cell in cells for block in cell.blocks if block.name in HEADINGS)
    return Document(next(headings, path.stem), cells, list(dict.fromkeys(warnings)), widgets.any_is_live)


def _only_calls_a_player(cell: Notebook, results: list[str]) -> bool:
    """Whether a cell's code is just the way to its `results`, among which is a player, an exercise or a widget."""
    if "show-input" in tags(cell) or _DEFINITION_IN_CODE.search(cell.source):
        return False
    return any(map(_PLAYER.search, results))


def _source(shown: Shown, renderer: MarkdownRenderer, code_language: str, hide_code: bool) -> list[str]:
    """The HTML for a cell's own text or code."""
    cell: Notebook = shown.cell
    if not (shown.shows_source and cell.source.strip()):
        return []
    if cell.cell_type == "markdown":
        return [renderer.markdown(cell.source)]
    if cell.cell_type == "raw":
        if not raw_format(cell):
            return [printed(cell.source, renderer.warn)]
        return [cell.source] if raw_format(cell) == "text/html" else []  # Other formats are for other exporters.
    if (form := form_text(cell)) is not None:
        return [renderer.markdown(form)]
    return [] if hide_code else [listing(without_own_folders(cell.source), code_language)]


def _blocks(html: str, folder: Path, attachments: Attachments, warn: Warn) -> Iterator[Tag]:
    """Split a piece of HTML into self-contained blocks. If it has a script, all of it goes into a sandboxed frame."""
    soup = parse(html)
    inline(soup, folder, attachments, warn)
    _remove_own_folders(soup)
    if soup.script:
        soup = parse(frame(f"<!doctype html>{soup}", FRAME_HEIGHT))
    _adapt_to_page(soup)
    _keep_punctuation_with_formulas(soup)
    for is_block, nodes in groupby(list(soup.contents), lambda node: isinstance(node, Tag) and node.name in BLOCKS):
        if is_block:
            yield from (_as_figure(node.extract()) for node in nodes if isinstance(node, Tag))
            continue
        paragraph = soup.new_tag("p")  # It gathers loose text and inline elements.
        for node in nodes:
            if not isinstance(node, Comment | Doctype) and (paragraph.contents or str(node).strip()):
                paragraph.append(node.extract())
        if paragraph.contents:
            yield _as_figure(paragraph)


def _remove_own_folders(soup: BeautifulSoup) -> None:
    """Shorten the lecturer's paths in text and attributes. Call this after inlining the pictures that they lead to."""
    for text in soup(string=True):
        if (cleaned := without_own_folders(text)) != text:
            text.replace_with(type(text)(cleaned))
    for tag in soup(True):
        for name, value in tag.attrs.items():
            if isinstance(value, str) and not value.startswith("data:"):
                tag[name] = without_own_folders(value.replace("%5C", "/") if name == "href" else value)


def _adapt_to_page(soup: BeautifulSoup) -> None:
    """Make HTML fit to be part of a page: its styles apply only to itself, and its players can fill a slide."""
    for tag in soup("title"):
        if not tag.find_parent("svg"):
            tag.extract()
    for tag in soup(("html", "head", "body")):
        tag.unwrap()
    for tag in soup("section"):  # To reveal.js, a section is a slide.
        tag.name = "div"
    for tag in soup(HEADINGS):  # The names that links to them use in Jupyter.
        tag["id"] = tag.get("id") or tag.get_text().strip().replace(" ", "-")
    for tag in soup("iframe"):  # A player would follow a dark desktop, and the slide around it does not.
        tag["srcdoc"] = str(tag.get("srcdoc", "")).replace("color-scheme:light dark", "color-scheme:light", 1)
        if not tag.find_parent(class_="ttt-viz"):
            tag["sandbox"] = "allow-scripts"
            tag.wrap(soup.new_tag("div", attrs={"class": "ttt-viz", "style": f"height:{FRAME_HEIGHT}px"}))
    for style in soup.select(".ttt-viz > style"):  # This style only follows a notebook's theme.
        style.extract()
    if styles := [style for style in soup("style") if not style.find_parent("svg")]:
        for style in styles:
            style.string = f"@scope {{{style.string or ''}}}"
        wrapper = soup.new_tag("div")
        wrapper.extend(list(soup.contents))
        soup.append(wrapper)
        return
    for player in soup.select(".ttt-viz"):
        while player.parent and player.parent.name in ("div", "p") and not player.find_parent("details"):
            player.parent.unwrap()


def _keep_punctuation_with_formulas(soup: BeautifulSoup) -> None:
    """A browser may break a line after any formula, which would leave the full stop alone on the next."""
    for formula in soup.select("math:not([display=block])"):
        after = formula.next_sibling
        if isinstance(after, str) and (punctuation := re.match(r"[.,;:?!)]+", after)):
            unbroken = formula.wrap(soup.new_tag("span", attrs={"style": "white-space:nowrap"}))
            unbroken.append(punctuation[0])
            after.replace_with(after[punctuation.end() :])


def _as_figure(block: Tag) -> Tag:
    """Mark a paragraph that holds only pictures, so that it can grow or shrink to the room that there is."""
    parts = [part for part in block.contents if str(part).strip()]
    only_pictures = parts and all(isinstance(part, Tag) and part.name in ("img", "picture") for part in parts)
    if block.name in ("p", "center") and only_pictures:
        block.name, block["class"] = "div", "picture"
    return block
