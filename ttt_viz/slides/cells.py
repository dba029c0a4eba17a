"""A notebook's cells as blocks: the headings, paragraphs, listings, pictures and players that a page stacks up."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup, Comment, Doctype, Tag

from .hidden import form_text, hides, under_collapsed_headings
from .latex import DEFINITION
from .live import Live
from .markup import Markup, Warn, listing, printed
from .notebook import Notebook, language, setting
from .offline import Attachments, inline, parse
from .outputs import Outputs, frame

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = {*HEADINGS, "p", "pre", "ul", "ol", "dl", "table", "div", "details", "blockquote", "figure", "hr", "center"}
BLOCKS |= {"style", "iframe", "video", "svg", "form", "aside", "article"}


@dataclass
class Cell:
    """One cell, ready to show."""

    slide_type: str  # Jupyter's: slide, subslide, fragment, skip, notes, or "-" to go on from the cell before.
    is_markdown: bool
    blocks: list[Tag]
    is_thumbnail: bool = False  # Its picture stands for the notebook in a site's index.


@dataclass
class Document:
    """A notebook, ready to show."""

    title: str
    cells: list[Cell]
    warnings: list[str]
    is_live: bool = False  # Whether it has a widget that needs Python in the browser.


def convert(
    notebook: Notebook,
    path: Path,
    *,
    hide_code: bool = False,
    leave_out: tuple[str, ...] = ("skip",),
    live: bool = False,
) -> Document:
    """Render the notebook that was read from `path`, but for the cells whose slide type is in `leave_out`."""
    warnings: list[str] = []
    number = 0

    def warn(message: str) -> None:
        warnings.append(f"cell {number}: {message}")

    markup = Markup(warn)
    widgets = Live(live, warn)
    outputs = Outputs(notebook.metadata, markup, widgets)
    cells, collapsed = [], under_collapsed_headings(notebook, warnings.append)
    for number, cell in enumerate(notebook.cells, 1):
        slide_type = setting(cell.metadata, "slideshow", "slide_type") or "-"
        left_out = slide_type in leave_out or hides(cell, "cell") or number in collapsed
        if cell.cell_type == "markdown" and (left_out or hides(cell, "input")) and DEFINITION.search(cell.source):
            markup.markdown(cell.source)  # Lecturers keep their \newcommands in a cell that does not show.
        if cell.cell_type == "code":
            widgets.enter(
                number, cell.source, is_hidden=left_out or hides(cell, "input") or form_text(cell) is not None
            )
        if left_out:
            continue
        pieces = _pieces(cell, markup, outputs, language(notebook), hide_code)
        found = [block for piece in pieces for block in _blocks(piece, path.parent, cell.get("attachments", {}), warn)]
        is_thumbnail = "thumbnail" in (setting(cell.metadata, "tags") or ())
        cells.append(Cell(slide_type, cell.cell_type == "markdown", found, is_thumbnail))
    code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
    if code and not any(cell.outputs or cell.execution_count for cell in code):
        warnings.append(
            "the notebook has not been run, so it has no outputs: run and save it, or give slides --execute"
        )
    headings = (block.get_text().strip() for cell in cells for block in cell.blocks if block.name in HEADINGS)
    return Document(next(headings, path.stem), cells, list(dict.fromkeys(warnings)), widgets.count > 0)


def _pieces(cell: Notebook, markup: Markup, outputs: Outputs, code_language: str, hide_code: bool) -> list[str]:
    if cell.cell_type != "code" and hides(cell, "input"):
        return []
    if cell.cell_type == "markdown":
        soup = parse(markup.markdown(cell.source))
        # Drop comments, and inline scripts as Jupyter does. Those with a src get a notice later.
        for unseen in (*soup("script", src=False), *soup(string=lambda text: isinstance(text, Comment))):
            unseen.extract()
        return [str(soup)]
    if cell.cell_type == "raw":
        kind = cell.metadata.get("raw_mimetype") or cell.metadata.get("format")
        return [cell.source] if kind == "text/html" else [] if kind else [printed(cell.source, markup.warn)]
    if hides(cell, "input"):
        source = []
    elif (form := form_text(cell)) is not None:
        source = [markup.markdown(form)]
    else:
        source = [] if hide_code or not cell.source.strip() else [listing(cell.source, code_language)]
    shown = [each for each in cell.outputs if not (each.get("name") in ("stdout", "stderr") and hides(cell, each.name))]
    return source + ([] if hides(cell, "output") else outputs.render(shown))


def _blocks(html: str, folder: Path, attachments: Attachments, warn: Warn) -> Iterator[Tag]:
    soup = parse(html)
    inline(soup, folder, attachments, warn)
    if soup.script:
        soup = parse(frame(f"<!doctype html>{soup}", 480))
    _flatten(soup)
    run: Tag | None = None  # Loose text and inline elements, gathered into a paragraph.
    for node in list(soup.contents):
        if isinstance(node, Tag) and node.name in BLOCKS:
            yield from [_as_figure(run)] if run else []
            yield _as_figure(node.extract())
            run = None
        elif not isinstance(node, Comment | Doctype) and (run or isinstance(node, Tag) or str(node).strip()):
            run = run or soup.new_tag("p")
            run.append(node.extract())
    yield from [_as_figure(run)] if run else []


def _flatten(soup: BeautifulSoup) -> None:
    """Bring players out of their wrappers, so that they can fill a slide, and keep an output's styles to itself."""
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
            tag.wrap(soup.new_tag("div", attrs={"class": "ttt-viz", "style": "height:480px"}))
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


def _as_figure(block: Tag) -> Tag:
    """A paragraph that holds only pictures may grow or shrink to the room that there is."""
    parts = [part for part in block.contents if str(part).strip()]
    if block.name in ("p", "center") and parts and all(isinstance(part, Tag) and part.name == "img" for part in parts):
        block.name, block["class"] = "div", "picture"
    return block
