"""What the browser's interpreter starts from, as one script: Pyodide, Graphviz, and this package's source."""

import gzip
import io
import json
import zipfile
from base64 import b64encode
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import traitlets

from .download import PYODIDE, VIZ, fetch

PACKAGE = Path(__file__).parents[1]
FIRST_LINE = "/* The Python of pages made by ttt-viz.\n"
_NOT_FOR_BROWSERS = ("charts", "cli", "notebooks", "slides")

# The name, its licence, and where both its source and the licence's text are.
_PARTS = (
    (PYODIDE.replace("pyodide@", "Pyodide "), "Mozilla Public License 2.0", "https://github.com/pyodide/pyodide"),
    (
        "CPython, © 2001 Python Software Foundation, and the libraries built into it",
        "PSF License 2 and others",
        "https://docs.python.org/3/license.html",
    ),
    ("Emscripten, © its authors", "MIT License", "https://github.com/emscripten-core/emscripten"),
    (f"Viz.js {VIZ.rpartition('@')[2]}, © Michael Daines", "MIT License", "https://github.com/mdaines/viz-js"),
    ("Graphviz, © its contributors", "Eclipse Public License 2.0", "https://gitlab.com/graphviz/graphviz"),
    ("Expat, © its maintainers", "MIT License", "https://github.com/libexpat/libexpat"),
)


def runtime() -> str:
    """A script that sets `tttRuntime` to the files, gzipped, in base64. The first call ever downloads them."""
    files = fetch()
    files["python_stdlib.zip"] = _stored(files["python_stdlib.zip"])
    files["pyodide-lock.json"] = json.dumps({**json.loads(files["pyodide-lock.json"]), "packages": {}}).encode()
    files["sources.json"] = json.dumps(_sources(), ensure_ascii=False).encode()
    packed = {name: _packed(content) for name, content in files.items()}
    return f"{FIRST_LINE}\n{notices().replace('*/', '* /')}*/\nwindow.tttRuntime = {json.dumps(packed)};\n"


def notices() -> str:
    """What the runtime holds, and on what terms."""
    parts = "\n".join(f"{name}: {licence}. Source and licence: {address}" for name, licence, address in _PARTS)
    texts = (f"{name} {distribution(name).version}\n\n{_licence(name)}" for name in ("ttt_viz", "traitlets"))
    terms = "The MIT License has the same terms for each as it has for ttt_viz, below."
    return f"This page holds these programs, unchanged.\n\n{parts}\n\n{terms}\n\n" + "\n".join(texts)


def _licence(name: str) -> str:
    files = distribution(name).files or ()
    return "".join(file.read_text(encoding="utf-8") for file in files if file.name.startswith(("LICENSE", "COPYING")))


def _sources() -> dict[str, str]:
    """The text of each file that the interpreter may import or read, by its path."""
    ours = [file for file in PACKAGE.rglob("*") if file.relative_to(PACKAGE).parts[0] not in _NOT_FOR_BROWSERS]
    library = Path(traitlets.__file__).parent
    theirs = [*library.glob("*.py"), *library.glob("utils/*.py")]
    return {
        file.relative_to(folder.parent).as_posix(): file.read_text(encoding="utf-8")
        for folder, files in ((PACKAGE, ours), (library, theirs))
        for file in sorted(files)
        if file.suffix in (".py", ".js", ".css")
    }


def _stored(archive: bytes) -> bytes:
    """The same zip file without compression. Gzipped as a whole it is smaller, and the browser unpacks it faster."""
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as old, zipfile.ZipFile(result, "w") as new:
        for entry in old.infolist():
            new.writestr(zipfile.ZipInfo(entry.filename, entry.date_time), old.read(entry))
    return result.getvalue()


@cache
def _packed(content: bytes) -> str:
    return b64encode(gzip.compress(content, compresslevel=7, mtime=0)).decode()
