"""The programs that pages embed, and their licences in full.

The .txt files here are their makers' notices, word for word. They are kept because the files that we embed come without
them, and an ordinary deck is made with no network. docs/reference/publishing.md says where each is from.
"""

from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent


class Part(NamedTuple):
    """A program in a page. `file` names the text of its licence, without the .txt. The `remark` is ours."""

    title: str
    source: str  # Where its source code is.
    file: str = ""
    remark: str = ""


# What reveal.js bundles. Its own licence is installed with it.
IN_REVEAL = (
    Part("fitty, in reveal.js", "https://github.com/rikschennink/fitty", "fitty"),
    Part("marked 4.3.0, in reveal.js's speaker's view", "https://github.com/markedjs/marked", "marked"),
)

# What is in the files that live/download.py fetches. A test compares the versions with those that the files report.
IN_RUNTIME = (
    Part("Pyodide 314.0.8", "https://github.com/pyodide/pyodide/tree/314.0.8", "pyodide"),
    Part("hiwire", "https://github.com/pyodide/hiwire", remark="It has Pyodide's licence, above."),
    Part("stackframe and error-stack-parser", "https://github.com/stacktracejs", "stackframe"),
    Part(
        "Python 3.14.2",
        "https://github.com/python/cpython/tree/v3.14.2",
        "python",
        "Changes: it has Pyodide's patches. Some standard modules are left out, and others may be compiled.",
    ),
    Part(
        "Software in Python, such as libmpdec 2.5.1, mimalloc and the Unicode Character Database",
        "https://docs.python.org/3.14/license.html",
        "python-incorporated",
        "This is Python's whole list. Some of it, such as OpenSSL, is not in this build.",
    ),
    Part("HACL*", "https://github.com/hacl-star/hacl-star", "hacl"),
    Part("libffi", "https://github.com/libffi/libffi", "libffi"),
    Part("zlib 1.3.1", "https://github.com/madler/zlib", "zlib"),
    Part("bzip2 1.0.6", "https://sourceware.org/bzip2", "bzip2"),
    Part("Zstandard 1.5.7", "https://github.com/facebook/zstd", "zstd"),
    Part("liblzma 5.2.2", "https://tukaani.org/xz", remark="It is in the public domain."),
    Part("SQLite 3.39.0", "https://sqlite.org", remark="It is in the public domain."),
    Part("Viz.js 3.31.0", "https://github.com/mdaines/viz-js", "viz"),
    Part("Graphviz 16.1.0", "https://gitlab.com/graphviz/graphviz/-/tree/16.1.0", "graphviz"),
    Part(
        "ColorBrewer's colour schemes, in Graphviz",
        "https://colorbrewer2.org",
        "colorbrewer",
        "This product includes color specifications and designs developed by Cynthia Brewer. "
        "The Apache License is given in full under LLVM, below.",
    ),
    Part("Expat 2.7.3 in Python, and 2.8.5 in Viz.js", "https://github.com/libexpat/libexpat", "expat"),
    Part("Emscripten 5.0.3 in Pyodide, and 6.0.10 in Viz.js", "https://emscripten.org", "emscripten"),
    Part("musl, in Emscripten", "https://musl.libc.org", "musl"),
    Part(
        "dlmalloc, in Emscripten", "https://gee.cs.oswego.edu/dl/html/malloc.html", remark="It is in the public domain."
    ),
    Part("MiniLZ4, in Emscripten", "https://github.com/pierrec/node-lz4", "minilz4"),
    Part("LLVM's libc++, libc++abi, libunwind and compiler-rt, in Emscripten", "https://llvm.org", "llvm"),
)


def of_deck(reveals_licence: str) -> str:
    """The notices of every deck."""
    reveal = _section("reveal.js", "Source: https://github.com/hakimel/reveal.js", reveals_licence)
    return "".join([_installed("ttt_viz"), reveal, *_sections(IN_REVEAL)])


def of_runtime() -> str:
    """The notices of Python in the browser."""
    return "".join([_installed("ttt_viz"), _installed("traitlets"), *_sections(IN_RUNTIME)])


def _sections(parts: Iterable[Part]) -> Iterable[str]:
    for part in parts:
        text = (HERE / f"{part.file}.txt").read_text(encoding="utf-8") if part.file else ""
        yield _section(part.title, f"Source: {part.source}", part.remark, text)


def _installed(name: str) -> str:
    """The section for a Python package, whose licence is installed with it."""
    package = distribution(name)
    files = [file for file in package.files or () if file.parts[0].endswith(".dist-info")]
    texts = [file.read_text(encoding="utf-8") for file in files if file.name.startswith(("LICENSE", "COPYING"))]
    return _section(f"{name} {package.version}", *texts)


def _section(title: str, *paragraphs: str) -> str:
    return "\n\n".join([f"==== {title} ====", *filter(None, paragraphs)]) + "\n\n"
