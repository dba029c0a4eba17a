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
    """A zip file of bytecode. That of the standard library is under stdlib/, and the rest where imports look for it."""
    Kernel(print, None)
    with zipfile.ZipFile(file, "w") as archive:
        for spec in {module.__name__: module.__spec__ for module in _modules()}.values():
            loader, path = spec and spec.loader, (spec and spec.origin) or ""
            if spec and path.endswith(".py") and isinstance(loader, SourceFileLoader | zipimporter):
                in_stdlib = path.partition(".zip/")[2]
                optimize = 2 if in_stdlib and "pyodide" not in in_stdlib else 0  # 2 drops the docstrings.
                code = compile(loader.get_source(spec.name) or "", path, "exec", dont_inherit=True, optimize=optimize)
                place = f"stdlib/{in_stdlib}c" if in_stdlib else cache_from_source(path).removeprefix("/ttt/")
                archive.writestr(zipfile.ZipInfo(place), _HEADER + marshal.dumps(code))


def _modules() -> list[ModuleType]:
    """Some entries of sys.modules are objects of JavaScript's."""
    return [module for _, module in sorted(sys.modules.items()) if type(module) is ModuleType]
