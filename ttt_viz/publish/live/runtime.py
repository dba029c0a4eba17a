"""What the browser's interpreter starts from, as one script: Pyodide, Graphviz, and this package's source."""

import gzip
import io
import json
import re
import zipfile
from base64 import b64encode
from functools import cache
from itertools import filterfalse
from pathlib import Path

import traitlets

from .. import licences
from .bytecode import bytecode
from .download import fetch

PACKAGE = Path(__file__).parents[2]
# The browser gets no folder of this package that needs a file system, a terminal or matplotlib, but for these files.
_FOLDERS_LEFT_OUT = ("charts", "cli", "notebooks", "publish")
_FROM_PUBLISH = ("__init__.py", "live/__init__.py", "live/statements.py", "live/inside/*.py")
# The bundles that Python in the browser reads, to show players, exercises and widgets.
_BUNDLES = ("player", "mcts", "film", "report", "loader", "practice", "keeper", "replay", "play", "explore")

# Modules of the standard library that need a network or processes, or that only stand in for C code.
STDLIB_LEFT_OUT = {"_pydatetime", "_pydecimal", "_pyio", "email", "ftplib", "http", "imaplib", "mailbox"}
STDLIB_LEFT_OUT |= {"multiprocessing", "poplib", "smtplib", "socketserver", "webbrowser", "wsgiref", "xml", "xmlrpc"}
STDLIB_LEFT_OUT |= {"optparse", "pickletools", "plistlib", "tarfile"}  # And large ones that no game has a use for.


def runtime() -> str:
    """A script that sets `tttRuntime` to the files, gzipped, in base64. The first call ever downloads them."""
    files, sources = fetch(), library()
    compiled = bytecode(sources)
    stdlib = {}
    with zipfile.ZipFile(io.BytesIO(files["python_stdlib.zip"])) as archive:
        for name in filterfalse(_is_left_out, archive.namelist()):
            if f"stdlib/{name}c" in compiled:  # A module's .pyc takes the place of its .py.
                stdlib[f"{name}c"] = compiled.pop(f"stdlib/{name}c")
            else:
                stdlib[name] = archive.read(name)
    files["python_stdlib.zip"] = _uncompressed_zip(stdlib)
    # Bytecode is used only if its source is there, but nothing reads that source.
    sources |= {re.sub(r"__pycache__/(\w+)\..*", r"\1.py", path): b"" for path in compiled}
    files["library.zip"] = _uncompressed_zip(sources | compiled)
    lock = json.loads(files["pyodide-lock.json"])
    files["pyodide-lock.json"] = json.dumps(lock | {"packages": {}}).encode()  # A page can load no further packages.
    packed = json.dumps({name: _gzipped_base64(content) for name, content in files.items()})
    notices = f"The Python of pages made by ttt-viz. It holds these programs.\n\n{licences.of_runtime()}"
    comment = "".join(f"// {line}\n" for line in notices.splitlines())  # Some licences have a */ in them.
    return f"{comment}window.tttRuntime = {packed};\n"


def _is_left_out(path: str) -> bool:
    """Whether the runtime does without this file of the standard library."""
    is_old_encoding = path.startswith(("encodings/cp", "encodings/mac", "encodings/iso")) and "cp437" not in path
    return is_old_encoding or path.partition("/")[0].removesuffix(".py") in STDLIB_LEFT_OUT


def library() -> dict[str, bytes]:
    """The files of this package and of traitlets that Python in the browser may import or read, by their paths."""
    ours = [file for file in PACKAGE.rglob("*.py") if file.relative_to(PACKAGE).parts[0] not in _FOLDERS_LEFT_OUT]
    ours += [file for pattern in _FROM_PUBLISH for file in PACKAGE.glob(f"publish/{pattern}")]
    ours += [file for name in _BUNDLES for file in PACKAGE.glob(f"bundles/{name}.*")]
    ours.append(PACKAGE / "view/player/page.html")
    files = {file.relative_to(PACKAGE.parent).as_posix(): file for file in ours}
    folder = Path(traitlets.__file__).parent
    for file in (*folder.glob("*.py"), *folder.glob("utils/*.py")):
        files[file.relative_to(folder.parent).as_posix()] = file
    return {path: file.read_bytes() for path, file in sorted(files.items())}


def _uncompressed_zip(files: dict[str, bytes]) -> bytes:
    """A zip file without compression. Gzipped as a whole it is smaller, and the browser unpacks it faster."""
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return result.getvalue()


@cache
def _gzipped_base64(content: bytes) -> str:
    return b64encode(gzip.compress(content, compresslevel=6, mtime=0)).decode()
