"""A folder for a static host: each notebook as a page, a deck and a download, and an index of them all."""

import os
from functools import partial
from html import escape
from pathlib import Path
from urllib.parse import quote, unquote

from bs4.element import NavigableString, Tag

from ..core.files import check_destination, write_all
from ..core.progress import Progress
from .cells import Document, convert
from .lessons import restore_players, with_players
from .notebook import read_notebook
from .pages import SHARED_RUNTIME, deck, html_file, made_by, page, playground, sheets

PLAYGROUND = "playground.html"
OPENING = 200  # Characters of a notebook's first paragraph that the index shows.


def write_site(folder: Path, notebooks: list[Path], title: str, live: bool = False) -> list[str]:
    """Write the site, and return the warnings. Nothing is written unless all of it can be."""
    read = {path: read_notebook(path) for path in notebooks}
    _check_folder(folder, notebooks, live)
    files = _live_files(folder, title) if live else {}
    warnings = []
    with Progress("Preparing", "notebooks", len(notebooks)) as progress:
        for done, path in enumerate(notebooks):
            progress.reach(done)
            warnings += [f"{path.name}: {warning}" for warning in restore_players(read[path])]
    documents = [convert(read[path], path, leave_out=("notes",), live=live) for path in notebooks]
    names = [path.stem for path in notebooks]
    files["index.html"] = _index(title, names, documents, live)
    for at, (path, document) in enumerate(zip(notebooks, documents, strict=True)):
        slides = convert(read[path], path, live=live)
        for linked in (document, slides):
            _link_pages(linked, names)
        files[f"{path.stem}.html"] = page(document, _navigation(title, names, at, live))
        files[f"{path.stem}.slides.html"] = deck(slides, "site")
        warnings += [f"{path.name}: {warning}" for warning in dict.fromkeys(document.warnings + slides.warnings)]
    for path in notebooks:
        copy, content = folder / path.name, with_players(path)
        if not os.path.lexists(copy):
            files[path.name] = content
        elif not copy.is_file() or copy.read_bytes() not in (content, path.read_bytes()):
            warnings.append(f"kept {copy}, which differs from the notebook: delete it to get a fresh copy")
    folder.mkdir(parents=True, exist_ok=True)
    write_all({folder / name: content for name, content in files.items()})
    return warnings


def _check_folder(folder: Path, notebooks: list[Path], live: bool) -> None:
    """Each page has a name of its own, and replaces nothing but a page of an earlier site."""
    pages = {"index.html": "index.html"}  # Each, and the page to read that goes with it.
    pages |= {PLAYGROUND: PLAYGROUND} if live else {}
    for path in notebooks:
        for name in (f"{path.stem}.html", f"{path.stem}.slides.html"):
            if name.casefold() in map(str.casefold, pages):  # Some file systems do not tell the cases apart.
                raise ValueError(f"two pages would be called {name}. Rename {path}.")
            pages[name] = f"{path.stem}.html"
    if not folder.exists():
        first_new = [parent for parent in (folder, *folder.parents) if not parent.exists()][-1]
        return check_destination(first_new)
    for name, to_read in pages.items():
        ours = ("site", "either") if to_read != name and (folder / to_read).is_file() else ("site",)
        check_destination(folder / name, is_ours=partial(_is_made_by, ours))
    return None


def _live_files(folder: Path, title: str) -> dict[str, str | bytes]:
    """The playground, and the Python that it shares with the other pages."""
    from ..live.runtime import FIRST_LINE, runtime  # It imports pooch, which no other site needs.

    if folder.exists():
        check_destination(folder / SHARED_RUNTIME, is_ours=lambda script: script.startswith(FIRST_LINE.encode()))
    return {SHARED_RUNTIME: runtime(), PLAYGROUND: playground("site", _link("index.html", title))}


def _is_made_by(commands: tuple[str, ...], html: bytes) -> bool:
    return made_by(html) in commands


def _link_pages(document: Document, names: list[str]) -> None:
    """A link to another of the notebooks goes to its page."""
    for link in (link for cell in document.cells for block in cell.blocks for link in block.select("a[href]")):
        target, mark, place = str(link["href"]).removeprefix("./").partition("#")
        if target.endswith(".ipynb") and unquote(target).removesuffix(".ipynb") in names:
            link["href"] = f"{target.removesuffix('.ipynb')}.html{mark}{place}"


def _link(file: str, text: str) -> str:
    return f'<a href="{quote(file)}"{" download" if file.endswith(".ipynb") else ""}>{escape(text)}</a>'


def _other_forms(name: str) -> str:
    return _link(f"{name}.slides.html", "Slides") + _link(f"{name}.ipynb", "Notebook")


def _navigation(title: str, names: list[str], at: int, live: bool) -> str:
    previous = _link(f"{names[at - 1]}.html", "← Previous") if at else ""
    following = _link(f"{names[at + 1]}.html", "Next →") if at + 1 < len(names) else ""
    others = _other_forms(names[at]) + _link(PLAYGROUND, "Playground") * live
    return f"<nav>{_link('index.html', title)}{others}{previous}{following}</nav>"


def _index(title: str, names: list[str], documents: list[Document], live: bool) -> str:
    rows = "".join(
        f"<li>{_thumbnail(name, document)}"
        f"<div>{_link(f'{name}.html', document.title)}<p>{_opening(document)}</p></div>"
        f"{_other_forms(name)}</li>"
        for name, document in zip(names, documents, strict=True)
    )
    offer = f"<p>In the {_link(PLAYGROUND, 'playground')}, try a tree, a game or a search of your own.</p>" * live
    body = f'<main class="content"><h1>{escape(title)}</h1>{offer}<ol class="lessons">{rows}</ol></main>'
    return html_file(title, sheets("page"), body)


def _thumbnail(name: str, document: Document) -> str:
    """The picture of the cell that is tagged for it, or else the first picture. A player stands for its poster."""
    cells = sorted(document.cells, key=lambda cell: not cell.is_thumbnail)
    image = next((image for cell in cells for block in cell.blocks for image in block.select("img[src]")), None)
    if image is None:
        return ""
    picture = f'<img alt="" src="{escape(str(image["src"]))}">'
    return f'<a class="thumbnail" href="{quote(name)}.html" tabindex="-1" aria-hidden="true">{picture}</a>'


def _opening(document: Document) -> str:
    """The first paragraph, or its start, as HTML. Only formulas keep their markup: as plain text, b^d would be bd."""
    paragraphs = (block for cell in document.cells if cell.is_markdown for block in cell.blocks if block.name == "p")
    first, html, room = next(paragraphs, None), "", OPENING
    for part in first.descendants if first else ():
        if part.find_parent("math"):
            continue
        if isinstance(part, Tag) and part.name == "math":
            html, room = html + str(part), max(0, room - len(part.get_text()))
        elif type(part) is NavigableString:
            if len(part) > room:
                return html + escape(part[:room].rpartition(" ")[0]) + " …"
            html, room = html + escape(part), room - len(part)
    return html
