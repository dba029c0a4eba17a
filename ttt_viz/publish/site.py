"""A folder for a static host: each notebook as a page, a deck and a download, and an index of them all."""

from html import escape
from pathlib import Path
from urllib.parse import quote, unquote

from bs4.element import NavigableString, Tag

from ..core.files import check_destination
from ..core.progress import Progress
from .cells import Document, convert
from .download import public_copy
from .hidden import shown_cells, summary
from .lessons import restore_players, with_players
from .notebook import read_notebook
from .pages import SHARED_RUNTIME, deck, html_file, page, playground, sheets
from .site_folder import update

PLAYGROUND = "playground.html"
OPENING = 200  # Characters of a notebook's first paragraph that the index shows.


def write_site(
    folder: Path, notebooks: list[Path], title: str, *, live: bool = False, with_hidden: bool = False
) -> list[str]:
    """Write the site, and return the warnings. Nothing is written unless all of it can be.

    With `with_hidden`, the decks have their notes, the downloads are whole, and live widgets may use hidden code.
    """
    read = {path: read_notebook(path) for path in notebooks}
    _check_names(folder, notebooks, live)
    files = _live_files(title) if live else {}
    names = [path.stem for path in notebooks]
    downloads, rows, warnings = {}, [], []
    with Progress("Preparing", "notebooks", len(notebooks)) as progress:
        for at, (path, notebook) in enumerate(read.items()):
            progress.reach(at)
            problems = restore_players(notebook)
            public = shown_cells(notebook, with_notes=False)
            on_slides = shown_cells(notebook, with_notes=True) if with_hidden else public
            document = convert(notebook, path, public, with_skipped=True, live=live, with_hidden=with_hidden)
            slides = convert(notebook, path, on_slides, live=live, with_hidden=with_hidden)
            for linked in (document, slides):
                _link_pages(linked, names)
            rows.append(_row(path.stem, document, slides.title))
            files[f"{path.stem}.html"] = page(document, _navigation(title, names, at, live))
            files[f"{path.stem}.slides.html"] = deck(slides, "site")
            left_out = "" if with_hidden else summary(public)
            if folder.resolve() in path.resolve().parents and left_out:
                raise ValueError(f"{path} is inside {folder}, and would be published with its {left_out}. Move it out.")
            if (folder / path.name).resolve() == path.resolve():
                downloads[path.name] = path.read_bytes()
            else:
                downloads[path.name] = with_players(path) if with_hidden else public_copy(notebook, public)
            problems += dict.fromkeys(document.warnings + slides.warnings)
            if left_out:
                problems.append(f"left out {left_out}. To publish them, pass --with-hidden.")
            warnings += [f"{path.name}: {problem}" for problem in problems]
    files["index.html"] = _index(title, rows, live)
    return warnings + update(folder, {name: text.encode() for name, text in files.items()} | downloads)


def _check_names(folder: Path, notebooks: list[Path], live: bool) -> None:
    """Each page has a name of its own, and the folder can be made."""
    taken = {"index.html", PLAYGROUND} if live else {"index.html"}
    for path in notebooks:
        for name in (f"{path.stem}.html", f"{path.stem}.slides.html"):
            if name.casefold() in taken:  # Some file systems do not tell the cases apart.
                raise ValueError(f"two pages would be called {name}. Rename {path}.")
            taken.add(name.casefold())
    if missing := [parent for parent in (folder, *folder.parents) if not parent.exists()]:
        check_destination(missing[-1])


def _live_files(title: str) -> dict[str, str]:
    """The playground, and the Python that it shares with the other pages."""
    from .live.runtime import runtime  # It imports pooch, which no other site needs.

    return {SHARED_RUNTIME: runtime(), PLAYGROUND: playground("site", _link("index.html", title))}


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


def _row(name: str, document: Document, title: str) -> str:
    """A notebook's entry in the index."""
    words = f"<div>{_link(f'{name}.html', title)}<p>{_opening(document)}</p></div>"
    return f"<li>{_thumbnail(name, document)}{words}{_other_forms(name)}</li>"


def _index(title: str, rows: list[str], live: bool) -> str:
    offer = f"<p>In the {_link(PLAYGROUND, 'playground')}, try a tree, a game or a search of your own.</p>" * live
    body = f'<main class="content"><h1>{escape(title)}</h1>{offer}<ol class="lessons">{"".join(rows)}</ol></main>'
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
    on_slides = (cell for cell in document.cells if cell.is_markdown and cell.slide_type != "skip")
    paragraphs = (block for cell in on_slides for block in cell.blocks if block.name == "p")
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
