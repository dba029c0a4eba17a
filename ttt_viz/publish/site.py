"""A folder for a static host: each notebook as a page, a deck and a download, and an index of them all.

The folder keeps a list of the site's files with their checksums, in the form that `sha256sum` writes. A later build
replaces or removes only a file on that list that nobody has changed.
"""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from urllib.parse import unquote

from ..core.errors import InputWarning
from ..core.files import TEMPORARY, check_destination, content_of, write_all, write_atomically
from ..core.progress import Progress
from .cells import Document, convert
from .hidden import shown_cells, summary
from .index import index_entry, index_page
from .lessons import restore_players, with_players
from .notebook import read_notebook
from .pages import SHARED_RUNTIME, deck, playground, render
from .public_copy import public_copy

CHECKSUMS = ".ttt-viz-site"  # The name of the list.

Checksums = set[tuple[str, str]]  # Each file's checksum and name.


def write_site(
    folder: Path, notebooks: list[Path], title: str, *, live: bool = False, with_hidden: bool = False
) -> list[str | InputWarning]:
    """Write the site of these `notebooks` into `folder`, all of it or nothing, and return the warnings.

    `title` heads the index. With `live`, widgets run in the browser, and the site has the playground.
    With `with_hidden`, the decks have their notes, the downloads are whole, and live widgets may use hidden code.
    """
    read = {path: read_notebook(path) for path in notebooks}
    _check_names(folder, notebooks, live)
    pages = {}
    if live:
        from .live.runtime import runtime  # It imports pooch, which no other site needs.

        pages = {SHARED_RUNTIME: runtime(), "playground.html": playground(title)}
    names = [path.stem for path in notebooks]
    downloads, entries = {}, []
    warnings: list[str | InputWarning] = []
    with Progress("Preparing", "notebooks", len(notebooks)) as progress:
        for index, (path, notebook) in enumerate(read.items()):
            progress.reach(index)
            problems: list[str | InputWarning] = [*restore_players(notebook)]
            public = shown_cells(notebook, with_notes=False)
            on_slides = shown_cells(notebook, with_notes=True) if with_hidden else public
            document = convert(notebook, path, public, is_page=True, live=live, with_hidden=with_hidden)
            slides = convert(notebook, path, on_slides, live=live, with_hidden=with_hidden)
            _link_to_pages(document, names)
            _link_to_pages(slides, names)
            entries.append(index_entry(path.stem, slides.title, notebook, document))
            pages[f"{path.stem}.html"] = _page(document, names, index, site_title=title, has_playground=live)
            pages[f"{path.stem}.slides.html"] = deck(slides, "site")
            problems += dict.fromkeys(document.warnings + slides.warnings)

            left_out = "" if with_hidden else summary(public)
            if left_out and folder.resolve() in path.resolve().parents:
                raise ValueError(f"{path} is inside {folder}, and would be published with its {left_out}. Move it out.")
            if left_out:
                problems.append(f"left out {left_out}. To publish them, pass --with-hidden.")
            if (folder / path.name).resolve() == path.resolve():
                downloads[path.name] = path.read_bytes()
            else:
                downloads[path.name] = with_players(path) if with_hidden else public_copy(notebook, public)
            where = f"{path.name}: "
            warnings += [where + each if isinstance(each, str) else each.within(where) for each in problems]
    pages["index.html"] = index_page(title, entries, has_playground=live)
    warnings += _update_folder(folder, {name: text.encode() for name, text in pages.items()} | downloads)
    return warnings


def _check_names(folder: Path, notebooks: list[Path], live: bool) -> None:
    """Refuse two pages with one name, and a folder that cannot be made."""
    taken = {"index.html", "playground.html"} if live else {"index.html"}
    for path in notebooks:
        for name in (f"{path.stem}.html", f"{path.stem}.slides.html"):
            if name.casefold() in taken:  # Some file systems do not tell the cases apart.
                raise ValueError(f"two pages would be called {name}. Rename {path}.")
            taken.add(name.casefold())
    if missing := [parent for parent in (folder, *folder.parents) if not parent.exists()]:
        check_destination(missing[-1])


def _link_to_pages(document: Document, names: list[str]) -> None:
    """Turn each link to one of the site's notebooks into a link to its page."""
    for link in document.select("a[href]"):
        target, hash_sign, anchor = str(link["href"]).removeprefix("./").partition("#")
        if target.endswith(".ipynb") and unquote(target).removesuffix(".ipynb") in names:
            link["href"] = f"{target.removesuffix('.ipynb')}.html{hash_sign}{anchor}"


def _page(document: Document, names: list[str], index: int, *, site_title: str, has_playground: bool) -> str:
    """The page on which to read the notebook called `names[index]`."""
    return render(
        "page.html",
        "site",
        title=document.title,
        live=document.is_live,
        blocks=[block for cell in document.cells for block in cell.blocks],
        has_frames=bool(document.select("iframe")),
        name=names[index],
        previous=names[index - 1] if index > 0 else None,
        next=names[index + 1] if index + 1 < len(names) else None,
        site_title=site_title,
        has_playground=has_playground,
    )


def _update_folder(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Make the folder hold these files, and none that an earlier site had. Return a warning for each that must stay."""
    folder.mkdir(parents=True, exist_ok=True)
    listed = _read_checksums(folder)
    names = {name for _, name in listed}
    earlier = [file for file in sorted(folder.iterdir()) if file.name in names and file.is_file()]
    unchanged = {file.name for file in earlier if (sha256(file.read_bytes()).hexdigest(), file.name) in listed}
    to_write = {}
    for name, content in files.items():
        file = folder / name
        if name in unchanged or not (file.exists() or file.is_symlink()):
            check_destination(file)
            to_write[file] = content
        elif not (file.is_file() and file.read_bytes() == content):  # An equal file stays, and stays the user's.
            why = "has been changed since the site wrote it" if name in names else "is not known to be the site's"
            raise ValueError(f"{file} is in the way: it {why}. Move it, or write the site to a new folder.")
    written = {(sha256(content).hexdigest(), file.name) for file, content in to_write.items()}
    _write_checksums(folder, listed | written)  # If this run is killed, the next knows both the old files and the new.
    write_all(to_write)
    dropped = [folder / name for name in unchanged - files.keys()]
    for file in (*dropped, *folder.glob(TEMPORARY.format("*"))):
        file.unlink()
    kept = [file for file in earlier if file.name not in files and file.name not in unchanged]
    _write_checksums(folder, written | {(checksum, name) for checksum, name in listed if folder / name in kept})
    return [f"{file} is no longer part of the site, but has been changed, so it is not removed" for file in kept]


def _read_checksums(folder: Path) -> Checksums:
    lines = content_of(folder / CHECKSUMS).decode().splitlines()
    return {(checksum, name) for checksum, _, name in (line.partition("  ") for line in lines)}


def _write_checksums(folder: Path, checksums: Checksums) -> None:
    write_atomically(folder / CHECKSUMS, "".join(f"{checksum}  {name}\n" for checksum, name in sorted(checksums)))
