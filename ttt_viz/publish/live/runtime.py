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

from .bytecode import bytecode
from .download import PYODIDE, VIZ, fetch

PACKAGE = Path(__file__).parents[2]
_FIRST_LINE = "/* The Python of pages made by ttt-viz.\n"
_NOT_FOR_BROWSERS = ("charts", "cli", "notebooks", "publish")
# The bundles of what Python in the browser shows: players, exercises and widgets.
_BUNDLES = ("player", "mcts", "film", "loader", "practice", "keeper", "replay", "play", "explore")

# Modules of the standard library that need a network or processes, or that only stand in for C code.
LEFT_OUT = {"_pydatetime", "_pydecimal", "_pyio", "email", "ftplib", "http", "imaplib", "mailbox"}
LEFT_OUT |= {"multiprocessing", "poplib", "smtplib", "socketserver", "webbrowser", "wsgiref", "xml", "xmlrpc"}
LEFT_OUT |= {"optparse", "pickletools", "plistlib", "tarfile"}  # And large ones that no game has a use for.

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
    files, sources = fetch(), _sources()
    compiled = bytecode(sources)
    with zipfile.ZipFile(io.BytesIO(files["python_stdlib.zip"])) as archive:
        stdlib = {name: archive.read(name) for name in archive.namelist() if not _is_left_out(name)}
    for name in [name for name in stdlib if f"stdlib/{name}c" in compiled]:
        del stdlib[name]
        stdlib[f"{name}c"] = compiled.pop(f"stdlib/{name}c")
    files["python_stdlib.zip"], files["library.zip"] = _stored(stdlib), _stored(sources | compiled)
    files["pyodide-lock.json"] = json.dumps({**json.loads(files["pyodide-lock.json"]), "packages": {}}).encode()
    packed = {name: _packed(content) for name, content in files.items()}
    return f"{_FIRST_LINE}\n{notices().replace('*/', '* /')}*/\nwindow.tttRuntime = {json.dumps(packed)};\n"


def notices() -> str:
    """What the runtime holds, and on what terms."""
    parts = "\n".join(f"{name}: {licence}. Source and licence: {address}" for name, licence, address in _PARTS)
    texts = (f"{name} {distribution(name).version}\n\n{_licence(name)}" for name in ("ttt_viz", "traitlets"))
    start = "This page holds these programs. Some modules of Python's standard library are left out."
    terms = "The MIT License has the same terms for each as it has for ttt_viz, below."
    return "\n\n".join([start, parts, terms, *texts])


def _is_left_out(path: str) -> bool:
    is_old_encoding = path.startswith(("encodings/cp", "encodings/mac", "encodings/iso")) and "cp437" not in path
    return is_old_encoding or path.partition("/")[0].removesuffix(".py") in LEFT_OUT


def _licence(name: str) -> str:
    files = distribution(name).files or ()
    return "".join(file.read_text(encoding="utf-8") for file in files if file.name.startswith(("LICENSE", "COPYING")))


def _sources() -> dict[str, bytes]:
    """The content of each file that the interpreter may import or read, by its path."""
    ours = [file for file in PACKAGE.rglob("*.py") if file.relative_to(PACKAGE).parts[0] not in _NOT_FOR_BROWSERS]
    ours += [PACKAGE / "publish/__init__.py", PACKAGE / "view/player/page.html", *PACKAGE.glob("publish/live/**/*.py")]
    ours += [file for name in _BUNDLES for file in PACKAGE.glob(f"bundles/{name}.*")]
    library = Path(traitlets.__file__).parent
    theirs = [*library.glob("*.py"), *library.glob("utils/*.py")]
    return {
        file.relative_to(folder.parent).as_posix(): file.read_bytes()
        for folder, files in ((PACKAGE, ours), (library, theirs))
        for file in sorted(files)
    }


def _stored(files: dict[str, bytes]) -> bytes:
    """A zip file without compression. Gzipped as a whole it is smaller, and the browser unpacks it faster."""
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return result.getvalue()


@cache
def _packed(content: bytes) -> str:
    return b64encode(gzip.compress(content, compresslevel=6, mtime=0)).decode()
