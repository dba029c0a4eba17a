"""Bring a site's folder up to date. Only a file that a site wrote, and that nobody has changed, is replaced or removed.

The folder keeps a list of those files with their checksums, in the form that `sha256sum` writes.
"""

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from ..core.files import TEMPORARY, check_destination, content_of, write_all, write_atomically

LIST = ".ttt-viz-site"

Entries = set[tuple[str, str]]  # Each file's checksum and name.


def update(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Make the folder hold these files, and none that an earlier site had. Return a warning for each that must stay."""
    folder.mkdir(parents=True, exist_ok=True)
    listed = _read_list(folder)
    names = {name for _, name in listed}
    earlier = [file for file in sorted(folder.iterdir()) if file.name in names and file.is_file()]
    unchanged = {file.name for file in earlier if _entry(file.name, file.read_bytes()) in listed}
    to_write = {}
    for name, content in files.items():
        file = folder / name
        if name in unchanged or not (file.exists() or file.is_symlink()):
            check_destination(file)
            to_write[name] = content
        elif not (file.is_file() and file.read_bytes() == content):  # An equal file stays, and stays the user's.
            why = "has been changed since the site wrote it" if name in names else "is not known to be the site's"
            raise ValueError(f"{file} is in the way: it {why}. Move it, or write the site to a new folder.")
    entries = {_entry(name, content) for name, content in to_write.items()}
    _write_list(folder, listed | entries)  # If this run is killed, the next one knows both the old files and the new.
    write_all({folder / name: content for name, content in to_write.items()})
    dropped = [folder / name for name in unchanged - files.keys()]
    for file in (*dropped, *folder.glob(TEMPORARY.format("*"))):
        file.unlink()
    kept = [file for file in earlier if file.name not in files and file.name not in unchanged]
    _write_list(folder, entries | {(checksum, name) for checksum, name in listed if folder / name in kept})
    return [f"{file} is no longer part of the site, but has been changed, so it is not removed" for file in kept]


def _entry(name: str, content: bytes) -> tuple[str, str]:
    return sha256(content).hexdigest(), name


def _read_list(folder: Path) -> Entries:
    lines = content_of(folder / LIST).decode().splitlines()
    return {(checksum, name) for checksum, _, name in (line.partition("  ") for line in lines)}


def _write_list(folder: Path, entries: Entries) -> None:
    write_atomically(folder / LIST, "".join(f"{checksum}  {name}\n" for checksum, name in sorted(entries)))
