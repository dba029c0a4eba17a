"""Read and write files.

A write never leaves half a file, keeps the file's permissions, and can refuse to replace a file that is not ours.
"""

import os
import stat
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from .text import either

FileName = str | os.PathLike[str]

TEMPORARY = ".ttt-viz-{}.tmp"  # The name of a file while it is being written.
# A lower rank is likelier. A wide encoding shows itself by the NULs that the others find in it.
ENCODING_RANKS = {"utf_8": 0, "cp1252": 1, "latin_1": 2, "utf_32": 3, "utf_16": 3, "utf_16_le": 3, "utf_16_be": 3}


def content_of(file: FileName) -> bytes:
    """What a file holds, or nothing if there is no such file."""
    path = Path(file).expanduser()
    return path.read_bytes() if path.is_file() else b""


def as_text(data: bytes) -> str:
    """The text of a file as an editor or a spreadsheet saved it. A file that is not text may give NULs."""
    from charset_normalizer import from_bytes  # Live pages read no files, and do not carry it.

    # The library's own choice goes by how much a reading looks like prose, which a tree does not.
    readings = from_bytes(data, cp_isolation=list(ENCODING_RANKS), threshold=100)
    return str(min(readings, key=lambda reading: ("\0" in str(reading), ENCODING_RANKS[reading.encoding])))


def check_destination(
    file: FileName, *, inputs: Iterable[FileName] = (), is_ours: Callable[[bytes], bool] | None = None
) -> None:
    """Refuse a file that cannot or must not be written. Call this before the work that would fill it.

    Pass `is_ours` for a file whose name the user did not choose: it is replaced only if its content passes that test.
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
        if is_ours and os.path.lexists(path) and not (path.exists() and is_ours(path.read_bytes())):
            raise ValueError(
                f"{path} is in the way, and was not written by this ttt-viz command. Move it, or choose another name."
            )
        _new_file_beside(Path(os.path.realpath(path)), b"").unlink()


def checked_suffix(file: FileName, formats: Sequence[str], inputs: Iterable[FileName] = ()) -> str:
    """The format that a file's name asks for, once it is known that the file can be written."""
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
        if (first := next(other for other in targets if targets[other] == target)) != path:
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
                backups.pop(path).replace(targets[path]) if path in backups else targets[path].unlink()
        raise
    finally:
        for leftover in (*drafts.values(), *backups.values()):
            leftover.unlink(missing_ok=True)


def _new_file_beside(target: Path, data: bytes) -> Path:
    """A hidden file with the target's owner and permissions, which it has before it has any content."""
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
    """An error speaks of the user's file, and not of a temporary one."""
    try:
        yield
    except OSError as error:
        raise type(error)(error.errno, error.strerror or str(error), str(path)) from None
