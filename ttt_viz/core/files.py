"""Write files so that a failure never leaves half of one behind."""

import os
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> Path:
    """Write `content` to `path` atomically: readers see the old file or the whole new one."""
    path = Path(path).expanduser()
    if not path.parent.is_dir():
        raise ValueError(f"cannot write {path}: the folder {path.parent} does not exist. Create it first.")
    if path.is_dir():
        raise ValueError(f"cannot write {path}: it is a folder. Give the name of a file.")
    target = path.resolve()  # Write through a link, and leave the link in place.
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    return path
