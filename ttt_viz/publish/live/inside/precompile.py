"""Compile every module that the interpreter imports as it starts. Only the browser's own Python can."""

import marshal
import sys
import zipfile
from importlib.machinery import SourceFileLoader
from importlib.util import MAGIC_NUMBER, cache_from_source
from types import ModuleType
from zipimport import zipimporter

from .kernel import Kernel

# A .pyc file that is used without a look at its source: the flag for "by hash, unchecked", and no hash.
_HEADER = MAGIC_NUMBER + b"\x01" + bytes(11)


def write(file: str) -> None:
    """Write the bytecode as a zip file: the standard library's under stdlib/, the rest where imports look for it."""
    Kernel(print, None)  # This imports all that a page does as it starts.
    # Some entries of sys.modules are objects of JavaScript's.
    specs = {module.__name__: module.__spec__ for module in list(sys.modules.values()) if type(module) is ModuleType}
    with zipfile.ZipFile(file, "w") as archive:
        for _, spec in sorted(specs.items()):
            if not (spec and spec.origin and spec.origin.endswith(".py")):
                continue
            if isinstance(spec.loader, SourceFileLoader | zipimporter):
                path_in_stdlib = spec.origin.partition(".zip/")[2]
                optimize = 2 if path_in_stdlib and "pyodide" not in path_in_stdlib else 0  # 2 drops the docstrings.
                source = spec.loader.get_source(spec.name) or ""
                code = compile(source, spec.origin, "exec", dont_inherit=True, optimize=optimize)
                place = f"stdlib/{path_in_stdlib}c" if path_in_stdlib else cache_from_source(spec.origin)
                archive.writestr(zipfile.ZipInfo(place.removeprefix("/ttt/")), _HEADER + marshal.dumps(code))
