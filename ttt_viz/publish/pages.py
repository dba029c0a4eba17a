"""Whole HTML files, made from templates/: a deck, the playground, and through `render`, the pages of a site."""

import re
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import jinja2
from bs4 import Tag

from ..core.files import Kind, mark
from ..exercises.page import keeper_script
from ..view.draw.theme import LIGHT
from ..view.player.assets import script, stylesheet
from ..view.player.page import NO_SCRIPTS
from . import licences
from .cells import HEADINGS, Cell, Document

HERE = Path(__file__).parent
SHARED_RUNTIME = "python.js"  # The file from which all the live pages of a site load Python.

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(HERE / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.globals.update(mark=mark, script=script, stylesheet=stylesheet, keeper_script=keeper_script)
_TEMPLATES.globals.update(LIGHT=LIGHT, NO_SCRIPTS=NO_SCRIPTS, SHARED_RUNTIME=SHARED_RUNTIME)


def render(template: str, kind: Kind, *, title: str, live: bool = False, **values: object) -> str:
    """Fill in a template with `values`, for a file of this `kind`.

    A `live` page runs Python in the browser. It holds that Python itself, unless it is part of a site.
    """
    if live:
        from .live.runtime import runtime  # It imports pooch, which no other page needs.

        values["runtime"] = runtime
    policy = _security_policy(kind, live)
    return _TEMPLATES.get_template(template).render(values, kind=kind, title=title, live=live, policy=policy)


def _security_policy(kind: Kind, live: bool) -> str:
    """The content security policy of a page, with which the browser refuses any request that offline.py missed."""
    scripts = "script-src 'unsafe-inline'"
    if live:
        shared_runtime = "'self' file:" if kind == "site" else ""
        scripts = f"worker-src data:; {scripts} 'wasm-unsafe-eval' data: {shared_runtime}"
    return (
        f"default-src 'none'; {scripts}; style-src 'unsafe-inline'; img-src data:; media-src data:; font-src data:; "
        "frame-src 'self' file:"  # The speaker's view frames the deck's own file.
    )


def playground(site_title: str | None = None) -> str:
    """The page for students. With a `site_title`, it is part of that site, and links to the index."""
    from .live.playground import template_values

    kind: Kind = "playground" if site_title is None else "site"
    return render("playground.html", kind, live=True, site_title=site_title, **template_values())


@dataclass
class Slide:
    """One slide. If its blocks do not fit, js/fit.ts splits it further: only the browser can measure them."""

    is_subslide: bool = False
    blocks: list[Tag] = field(default_factory=list)
    notes: list[Tag] = field(default_factory=list)
    fragment: int = 0  # The number of the fragment that blocks are being added to. Those of 0 show on arriving.


def deck(document: Document, kind: Kind = "slides") -> str:
    """The document as a reveal.js deck. `kind` is "site" if it is part of one."""
    stacks: list[list[Slide]] = []
    for slide in _slides(document.cells):
        if not (slide.is_subslide and stacks):
            stacks.append([])
        stacks[-1].append(slide)
    if not stacks:
        raise ValueError("there is nothing to show: every cell is empty, hidden, a note or skipped.")
    for frame in document.select("iframe[srcdoc]"):  # The deck starts each player when its slide is near.
        frame["data-page"] = frame.attrs.pop("srcdoc")
    for picture in document.select("picture"):  # A slide has one shape, so a chart's form for a phone is left out.
        picture.replace_with(*picture("img"))
    for link in document.select("a[href]:not([href^='#'])"):  # Links open in a new tab, so the deck stays open.
        link["target"], link["rel"] = "_blank", "noopener"
    values = {"stacks": stacks, "reveal_file": reveal_file, "notices": licences.of_deck(reveal_file("LICENSE"))}
    return render("deck.html", kind, title=document.title, live=document.is_live, **values)


def _slides(cells: list[Cell]) -> list[Slide]:
    """Put the blocks on slides, as the slide metadata says. Where no cell starts a slide, headings and rules do."""
    by_headings = not any(cell.slide_type in ("slide", "subslide") for cell in cells)
    slides = [Slide()]

    def start(is_subslide: bool) -> None:
        if slides[-1].blocks:
            slides.append(Slide(is_subslide))
        else:  # The last slide's cells showed nothing, say because their code is hidden.
            slides[-1].is_subslide &= is_subslide

    for cell in cells:
        if cell.slide_type == "notes":
            slides[-1].notes += cell.blocks
            continue
        if cell.slide_type in ("slide", "subslide"):
            start(is_subslide=cell.slide_type == "subslide")
        elif cell.slide_type == "fragment" and slides[-1].blocks:
            slides[-1].fragment = int(str(slides[-1].blocks[-1]["data-part"])) + 1
        for block in cell.blocks:
            if by_headings and cell.is_markdown and block.name in ("h1", "h2", "h3", "hr"):
                has_only_headings = all(earlier.name in HEADINGS for earlier in slides[-1].blocks)
                if not (block.name == "h3" and has_only_headings):  # A subheading stays under its heading.
                    start(is_subslide=block.name == "h3")
                if block.name == "hr":
                    continue
            block["data-part"] = str(slides[-1].fragment)
            if "beside" in cell.tags and block.name not in HEADINGS:
                block["data-beside"] = ""
            slides[-1].blocks.append(block)
    return [slide for slide in slides if slide.blocks]


@cache
def reveal_file(name: str) -> str:
    """The text of a file of reveal.js, escaped so that it can stand inside HTML."""
    file = HERE / "reveal" / name
    if not file.is_file():  # An editable install leaves the code in the checkout, and these in site-packages.
        file = Path(str(distribution("ttt_viz").locate_file(f"ttt_viz/publish/reveal/{name}")))
    if not file.is_file():
        raise ValueError("this copy of ttt_viz lacks reveal.js, which is added by installing. Install it again.")
    text = re.sub(r"//# sourceMappingURL=.*", "", file.read_text(encoding="utf-8"))
    return re.sub(r"<(?=/?script|!--)", r"\\x3C", text)
