"""The files that were handed in: named, in folders, or in the zip that a course system exports."""

import email
import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ...core.files import FileName
from ...core.limits import LimitError

MAX_FILE, MAX_TOTAL, MAX_FILES = 10_000_000, 500_000_000, 50_000  # Bytes, once unpacked, and files.
MAX_ZIPS = 2  # One inside the other: a student's own, in the course system's.
DAMAGED, TOO_LARGE = "damaged", "too large"
LITTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}  # What a file manager leaves in a folder.

_ZIP = b"PK\x03\x04"
_OFFICE = {"[Content_Types].xml", "META-INF/manifest.xml"}  # Word, Excel and OpenDocument files are zips too.
_BAD_ZIP = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, RuntimeError)


class Handed(NamedTuple):
    """A file's content, or else the status that it is listed under, and why."""

    name: str
    data: bytes = b""
    status: str = ""
    note: str = ""


def collect(sources: Iterable[FileName], is_own: Callable[[Path], bool]) -> Iterator[Handed]:
    """Each file once, unless it lies in a folder and `is_own` says that it is the lecturer's. Nothing is unpacked."""
    paths = [Path(source).expanduser() for source in sources]
    if missing := [path for path in paths if not path.exists()]:
        raise ValueError(f"{missing[0]} does not exist. Check the path.")
    files = {os.path.abspath(file): file for path in paths for file in _files_at(path, is_own)}
    total = 0
    for n, handed in enumerate(each for file in files.values() for each in _read(file)):
        total += len(handed.data)
        if n >= MAX_FILES or total > MAX_TOTAL:
            limit = f"{MAX_FILES:,} files" if n >= MAX_FILES else f"{MAX_TOTAL // 10**6} MB"
            raise LimitError(f"with {handed.name}, there are over {limit} of answers. Leave out what is not answers.")
        yield handed


def _files_at(path: Path, is_own: Callable[[Path], bool]) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for child in sorted(path.iterdir()):
        if not (_is_litter(child.name) or is_own(child)):
            yield from [child] if child.is_symlink() else _files_at(child, is_own)  # A link could lead in a circle.


def _is_litter(name: str) -> bool:
    return any(part in LITTER or part.startswith("._") for part in PurePosixPath(name).parts)


def _read(path: Path) -> Iterator[Handed]:
    if not path.is_file():
        yield Handed(str(path), status=DAMAGED, note="It is not an ordinary file.")
        return
    try:
        with path.open("rb") as stream:
            is_zip = stream.read(len(_ZIP)) == _ZIP
            stream.seek(0)
            yield from _unzipped(str(path), stream, 1) if is_zip else _opened(_capped(str(path), stream), 0)
    except OSError as error:
        yield Handed(str(path), status=DAMAGED, note=f"It cannot be read: {error.strerror}.")


def _capped(name: str, stream: IO[bytes], size: int = 0) -> Handed:
    if size > MAX_FILE or len(data := stream.read(MAX_FILE + 1)) > MAX_FILE:
        return _too_large(name)
    return Handed(name, data)


def _too_large(name: str) -> Handed:
    return Handed(name, status=TOO_LARGE, note=f"It has over {MAX_FILE // 10**6} MB, and was not read.")


def _opened(handed: Handed, depth: int) -> Iterator[Handed]:
    """What is inside a zip or an email, or else the file itself."""
    if handed.data.startswith(_ZIP) and depth < MAX_ZIPS:
        yield from _unzipped(handed.name, BytesIO(handed.data), depth + 1)
    elif handed.name.lower().endswith(".eml") and handed.data:
        try:
            parts = [part.get_payload(decode=True) for part in email.message_from_bytes(handed.data).walk()]
            yield Handed(handed.name, b"\n".join(part for part in parts if isinstance(part, bytes)))
        except RecursionError:
            yield Handed(handed.name, status=DAMAGED, note="It cannot be opened as an email.")
    else:
        yield handed


def _unzipped(name: str, stream: IO[bytes], depth: int) -> Iterator[Handed]:
    try:
        archive = ZipFile(stream)
    except _BAD_ZIP:
        yield Handed(name, status=DAMAGED, note="It cannot be opened as a zip.")
        return
    members = [each for each in archive.infolist() if not (each.filename.endswith("/") or _is_litter(each.filename))]
    if not members:
        yield Handed(name)
    elif not _OFFICE.isdisjoint(archive.namelist()):
        texts = [each for each in members if each.filename.endswith(".xml")]
        if sum(each.file_size for each in texts) > MAX_FILE:
            yield _too_large(name)
        else:
            read = [_member(name, archive, each) for each in texts]
            yield next((each for each in read if each.status), Handed(name, b"".join(each.data for each in read)))
    else:
        for member in sorted(members, key=lambda each: each.filename):
            yield from _opened(_member(f"{name}/{member.filename}", archive, member), depth)


def _member(name: str, archive: ZipFile, member: ZipInfo) -> Handed:
    # The other methods unpack with no bound on the memory that they take.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & 1:
        return Handed(name, status=DAMAGED, note="It has a password, or is packed in an unusual way. Unpack it first.")
    try:
        with archive.open(member) as stream:
            return _capped(name, stream, member.file_size)
    except _BAD_ZIP:
        return Handed(name, status=DAMAGED, note="It cannot be unpacked.")
