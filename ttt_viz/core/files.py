"""Read and write files, and know our own.

A write never leaves half a file, and keeps the file's permissions. A file that we may later have to recognise carries
the *generator mark*: "ttt-viz" and the file's kind, as in "ttt-viz slides". `mark` makes it and `kind_of` reads it.
"""

import os
import re
import stat
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, get_args

from .errors import InputError
from .text import brief, either

FileName = str | os.PathLike[str]
Kind = Literal["slides", "site", "playground", "homework", "feedback", "homework key", "paper key", "graph", "grades"]

TEMPORARY = ".ttt-viz-{}.tmp"  # The name of a file while it is being written.
# The encodings that a text file may have. A lower rank is likelier.
# A wide encoding shows itself by the NULs that the others find in it.
ENCODING_RANKS = {"utf_8": 0, "cp1252": 1, "latin_1": 2, "utf_32": 3, "utf_16": 3, "utf_16_le": 3, "utf_16_be": 3}

# Where each format keeps the mark. Anywhere else, the same words are only a quotation.
_PLACES = (
    rb'\A<!doctype html>\s*<html[^>]*>\s*<head>\s*<meta charset="utf-8">\s*<meta name="generator" content="%s">',
    rb"\A// %s\r?\n",  # The first line of a Graphviz source.
    rb"(?s)PK\x05\x06.{0,18}%s\Z",  # The comment of a zip.
    rb'"kind"\W+%s"',  # A field of JSON, which is a whole file or the subject of a PDF.
)
# How to know the files that have no mark. A CSV has no place for one, and early releases did not mark these pages.
_UNMARKED: dict[Kind, bytes] = {
    "grades": rb'\A\xef\xbb\xbf"id","status","score","out of",',
    "feedback": rb"<!-- ttt-viz feedback -->\n\Z",
    "homework": rb'"longestId":',
}


def mark(kind: Kind) -> str:
    """The generator mark for a file of this kind."""
    return f"ttt-viz {kind}"


def kind_of(content: bytes) -> Kind | None:
    """The kind of our own file that has this content, or None if the file is somebody else's.

    >>> kind_of(b'{"kind": "ttt-viz homework key", "format": 1}')
    'homework key'
    """
    if content.startswith(b"%PDF") and content.count(b"%%EOF") != 1:
        return None  # A PDF viewer has appended to it, so it holds somebody's annotations.
    content = content.replace(b"\0", b"")  # If an editor has saved the file as UTF-16, this leaves the mark as ASCII.
    kinds: dict[bytes, Kind] = {mark(kind).encode(): kind for kind in get_args(Kind)}
    for place in _PLACES:
        if found := re.search(place % rb"(ttt-viz [a-z ]+)", content):
            return kinds.get(found[1])
    return next((kind for kind, pattern in _UNMARKED.items() if re.search(pattern, content)), None)


def content_of(file: FileName) -> bytes:
    """What a file holds, or nothing if there is no such file."""
    path = Path(file).expanduser()
    return path.read_bytes() if path.is_file() else b""


def read_up_to(file: FileName, limit: int, what: str = "the file") -> bytes:
    """The bytes of a file that the user has named. Of one that has more than `limit`, only enough to tell so."""
    try:
        with Path(file).expanduser().open("rb") as stream:
            return stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {what} {brief(os.fspath(file))}: {error.strerror}.", "check its name") from None


def as_text(data: bytes) -> str:
    """The text of a file as an editor or a spreadsheet saved it. A file that is not text may give NULs."""
    from charset_normalizer import from_bytes  # Live pages read no files, and do not carry it.

    # The library's own choice goes by how much a reading looks like prose, which a tree does not.
    readings = from_bytes(data, cp_isolation=list(ENCODING_RANKS), threshold=100)
    return str(min(readings, key=lambda reading: ("\0" in str(reading), ENCODING_RANKS[reading.encoding])))


def encoded_like(original: bytes, text: str) -> bytes:
    """A changed text in the encoding of the file that it came from, with a byte order mark if that had one."""
    was = as_text(original)
    for encoding in (*ENCODING_RANKS, "utf_32_be"):
        for byte_order_mark in ("", "\ufeff"):
            if (byte_order_mark + was).encode(encoding, errors="replace") == original:
                return (byte_order_mark + text).encode(encoding)
    raise ValueError("its encoding cannot be kept. Save it as UTF-8.")


def check_destination(
    file: FileName, *, inputs: Iterable[FileName] = (), replaces: Kind | tuple[Kind, ...] | None = None
) -> None:
    """Refuse a file that cannot or must not be written. Call this before the work that would fill it.

    `inputs` are the files that the work reads, none of which may be overwritten. Pass `replaces` if the user did not
    choose the name: a file that is there already must then be our own, and of that kind or one of those kinds.
    """
    path = Path(file).expanduser()
    with _naming(path):
        if not path.parent.is_dir():
            raise ValueError(f"cannot write {path}: the folder {path.parent} does not exist. Create it first.")
        with suppress(FileNotFoundError):
            path.stat()  # It says if the name is too long, or the folder is closed to us.
        if path.is_dir():
            raise ValueError(f"cannot write {path}: it is a folder. Give the name of a file.")
        if path.exists():
            if not path.is_file():
                raise ValueError(f"cannot write {path}: it is not an ordinary file. Choose another name.")
            if any(os.path.exists(each) and path.samefile(each) for each in map(os.path.expanduser, inputs)):
                raise ValueError(f"{path} is the file to read. Choose another name for the output.")
            # The mode counts by itself, since os.access lets the superuser write anything.
            if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
                raise ValueError(f"cannot write {path}: it is read-only. Make it writable, or choose another name.")
        kinds = (replaces,) if isinstance(replaces, str) else replaces
        if kinds and os.path.lexists(path) and kind_of(content_of(path)) not in kinds:
            raise ValueError(
                f"{path} is in the way, and was not written by this ttt-viz command. Move it, or choose another name."
            )
        _new_file_beside(Path(os.path.realpath(path)), b"").unlink()  # Only trying shows that the folder is writable.


def checked_suffix(file: FileName, formats: Sequence[str], inputs: Iterable[FileName] = ()) -> str:
    """The file's suffix, which must be one of `formats`, once `check_destination` has passed it with these `inputs`."""
    if (suffix := Path(file).suffix.lower()) not in formats:
        raise ValueError(f"cannot tell a format from the name {str(file)!r}. End it with {either(formats)}.")
    check_destination(file, inputs=inputs)
    return suffix


def write_atomically(file: FileName, content: str | bytes) -> Path:
    """Write one file. Readers see the old one or the whole new one."""
    write_all({file: content})
    return Path(file).expanduser()


def write_all(files: Mapping[FileName, str | bytes] | Mapping[Path, str | bytes]) -> None:
    """Write all of the files, or none. Each keeps its permissions, and a link stays a link."""
    contents = {Path(file).expanduser(): content for file, content in files.items()}
    targets = {path: Path(os.path.realpath(path)) for path in contents}
    for path, target in targets.items():
        check_destination(path)
        first = next(other for other in targets if targets[other] == target)
        if first != path:
            raise ValueError(f"cannot write {path}: it is a link to the same file as {first}. Remove the link.")
    drafts: dict[Path, Path] = {}
    backups: dict[Path, Path] = {}
    replaced: list[Path] = []
    try:
        for path, content in contents.items():
            with _naming(path):
                data = content.encode() if isinstance(content, str) else content
                drafts[path] = _new_file_beside(targets[path], data)
                if len(contents) > 1 and path.exists():
                    backups[path] = _new_file_beside(targets[path], path.read_bytes())
        for path, draft in drafts.items():
            with _naming(path):
                draft.replace(targets[path])
            replaced.append(path)
    except BaseException:
        for path in replaced:
            with suppress(OSError):
                if path in backups:
                    backups.pop(path).replace(targets[path])
                else:
                    targets[path].unlink()
        raise
    finally:
        for leftover in (*drafts.values(), *backups.values()):
            leftover.unlink(missing_ok=True)


def _new_file_beside(target: Path, data: bytes) -> Path:
    """Write a hidden file beside the target. It gets the target's owner and permissions before any content."""
    draft = target.with_name(TEMPORARY.format(os.urandom(4).hex()))
    old = target.stat() if target.exists() else None
    mode = 0o600 if old else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            if old:
                with suppress(OSError, AttributeError):  # Only some users and systems may set the owner.
                    os.chown(draft, old.st_uid, old.st_gid)
                with suppress(OSError):  # Some file systems have no permissions.
                    draft.chmod(stat.S_IMODE(old.st_mode))
            stream.write(data)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    return draft


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """Make an OSError name the user's file, and not a temporary one."""
    try:
        yield
    except OSError as error:
        raise type(error)(error.errno, error.strerror or str(error), str(path)) from None
