"""The HTML files: a deck, and a page to read."""

import re
from functools import cache
from html import escape
from importlib.metadata import distribution
from pathlib import Path

from bs4 import Tag

from ..exercises.page import keeper_script
from ..view.draw.theme import LIGHT
from ..view.player.assets import script, stylesheet
from .cells import Document
from .live.frames import allowing_python, host_script
from .outline import Slide, outline

HERE = Path(__file__).parent
SHARED_RUNTIME = "python.js"

_START = '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
# The browser then refuses any request that was missed. The speaker's view frames the deck's own file.
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; media-src data:; "
    "font-src data:; frame-src 'self' file:"
)


def deck(document: Document, command: str = "slides") -> str:
    """A reveal.js deck, which says which command made it."""
    stacks: list[list[str]] = []
    for slide in outline(document.cells):
        if not (slide.is_subslide and stacks):
            stacks.append([])
        stacks[-1].append(_section(slide))
    if not stacks:
        raise ValueError("there is nothing to show: every cell is empty, hidden, a note or skipped.")
    sections = "\n".join(f"<section>{''.join(stack)}</section>" for stack in stacks)
    body = (
        f'<div class="reveal"><div class="slides">\n{sections}\n</div></div>'
        f"<noscript>These slides need JavaScript.</noscript>\n<!-- reveal.js\n{_reveal('LICENSE')}-->\n"
        f"<script>{_reveal('reveal.js')}</script>\n<script>{_reveal('notes.js')}</script>\n"
        f"<script>{script('deck')}.start(Reveal, [RevealNotes]);</script>"
    )
    css = _reveal("reveal.css") + sheets("deck")
    return html_file(document.title, css, body + _host(document), command, live=document.is_live)


def page(document: Document, navigation: str) -> str:
    """The notebook from top to bottom, between two copies of `navigation`."""
    blocks = "\n".join(str(block) for cell in document.cells for block in cell.blocks)
    body = f'{navigation}<main class="content">{blocks}</main>{navigation}{_host(document)}'
    return html_file(document.title, sheets("page"), body, live=document.is_live)


def playground(command: str = "playground", navigation: str = "") -> str:
    """The page for students."""
    from .live import playground

    return html_file(playground.TITLE, playground.sheet(), playground.body(navigation), command, live=True)


def html_file(title: str, css: str, body: str, command: str = "site", live: bool = False) -> str:
    """A whole document, which may ask the network for nothing. A `live` one ends with Python, which a site's share."""
    policy = allowing_python(POLICY, from_a_file=command == "site") if live else POLICY
    keeper = keeper_script() * ("<iframe" in body)
    if live and command == "site":
        body += f'<script src="{SHARED_RUNTIME}"></script>'
    elif live:
        from .live.runtime import runtime

        body += f"<script>{runtime()}</script>"
    return (
        f'{_START}<meta name="generator" content="ttt-viz {command}">'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">'
        f'<title>{escape(title)}</title><style>{css}</style>{keeper}</head>\n<body class="ttt">{body}</body></html>\n'
    )


def made_by(html: bytes) -> str | None:
    """The command that wrote this file, such as "slides", or None."""
    start = re.escape(_START.encode()) + rb'<meta name="generator" content="ttt-viz (\w+)">'
    said = re.match(start, html.replace(b"\r\n", b"\n"))
    return said[1].decode() if said else None


def sheets(name: str) -> str:
    """The theme, the look of a notebook's content, and one more sheet."""
    return stylesheet(name, LIGHT)


def _host(document: Document) -> str:
    return host_script() if document.is_live else ""


def _section(slide: Slide) -> str:
    blocks = []
    for index, part in enumerate(slide.parts):
        for block in part:
            block["data-part"] = str(index)
            blocks.append(_for_deck(block))
    notes = f'<aside class="notes">{"".join(map(_for_deck, slide.notes))}</aside>' if slide.notes else ""
    return f'<section><div class="content">{"".join(blocks)}</div>{notes}</section>'


def _for_deck(block: Tag) -> str:
    for frame in block.select("iframe[srcdoc]"):  # The deck starts each player when its slide is near.
        frame["data-page"] = frame.attrs.pop("srcdoc")
    for link in block.select("a[href]:not([href^='#'])"):  # Links open in a new tab, so the deck stays open.
        link["target"], link["rel"] = "_blank", "noopener"
    return str(block)


@cache
def _reveal(name: str) -> str:
    """A file of reveal.js, made fit to stand inside HTML."""
    file = HERE / "reveal" / name
    if not file.is_file():  # An editable install leaves the code in the checkout, and these in site-packages.
        file = Path(str(distribution("ttt_viz").locate_file(f"ttt_viz/publish/reveal/{name}")))
    if not file.is_file():
        raise ValueError("this copy of ttt_viz lacks reveal.js, which is added by installing. Install it again.")
    text = re.sub(r"//# sourceMappingURL=.*", "", file.read_text(encoding="utf-8"))
    return re.sub(r"<(?=/?script|!--)", r"\\x3C", text)
