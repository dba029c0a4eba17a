"""Bytecode for the browser's Python, with which a page starts in about half the time. Making it takes Node."""

import hashlib
import json
import shutil
import subprocess
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ...core.errors import warn
from ...core.files import write_atomically
from ...view.player.assets import script
from .download import PYODIDE, cache_folder

NODE_SECONDS = 120


def bytecode(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """The files that inside/precompile.py makes of these sources, by their paths. Without Node, there are none."""
    python = sorted((path, text) for path, text in sources.items() if path.endswith(".py"))
    folder = cache_folder() / PYODIDE
    checksum = hashlib.sha256(repr(python).encode()).hexdigest()[:16]
    cached = folder / f"bytecode-{checksum}.zip"
    with suppress(OSError, zipfile.BadZipFile):
        return _read(cached)
    if not (node := shutil.which("node")):
        return {}
    with TemporaryDirectory() as scratch:
        try:
            made = _compile(node, folder / "pyodide.mjs", sources, Path(scratch))
            files = _read(made)
        except (OSError, subprocess.SubprocessError, zipfile.BadZipFile):
            warn(f"{node} could not run Pyodide, so the page will work, but start more slowly. It may be too old.")
            return {}
        with suppress(OSError, ValueError):  # A cache that cannot be written only costs time.
            for stale in set(folder.glob("bytecode-*.zip")) - {cached}:
                stale.unlink()
            write_atomically(cached, made.read_bytes())
    return files


def _compile(node: str, pyodide: Path, sources: Mapping[str, bytes], scratch: Path) -> Path:
    """Copy the sources into `scratch`, and run Pyodide on them under Node. Return the zip file that it writes."""
    for path, text in sources.items():
        (scratch / path).parent.mkdir(parents=True, exist_ok=True)
        (scratch / path).write_bytes(text)
    settings = json.dumps({"pyodide": pyodide.resolve().as_uri(), "folder": str(scratch)})
    program = scratch / "precompile.mjs"
    program.write_text(f"await {script('precompile')}.start({settings});", "utf-8")
    subprocess.run([node, program], check=True, capture_output=True, stdin=subprocess.DEVNULL, timeout=NODE_SECONDS)
    return scratch / "bytecode.zip"


def _read(file: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
