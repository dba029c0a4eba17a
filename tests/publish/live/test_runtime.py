"""The browser's Python gets the files that it imports or reads, and none that only builds pages."""

import ast
import re
import sys
from importlib.util import resolve_name
from pathlib import PurePosixPath

import pytest

from ttt_viz.publish.live.runtime import PACKAGE, library


@pytest.fixture(scope="module")
def packed():
    return {PurePosixPath(path): content for path, content in library().items() if path.startswith("ttt_viz/")}


def imported_at_once(path, source):
    """The modules that a file imports as it is loaded."""
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield resolve_name("." * node.level + (node.module or ""), ".".join(path.parent.parts))


def test_what_runs_inside_needs_only_what_is_packed_and_nothing_that_builds_pages(packed):
    modules = {".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in packed}
    from_publish = {path: source for path, source in packed.items() if path.parts[1] == "publish"}
    assert PurePosixPath("ttt_viz/publish/live/inside/kernel.py") in from_publish
    for path, source in from_publish.items():
        for module in imported_at_once(path, source):
            assert module in modules or module.partition(".")[0] in {*sys.stdlib_module_names, "traitlets"}, path


def test_the_bundles_that_are_packed_are_those_that_the_packed_code_names(packed):
    code = b"\n".join(source for path, source in packed.items() if path.suffix == ".py").decode()
    named = set(re.findall(r"""\b(?:script|stylesheet)\(["'](\w+)["']""", code))
    bundles = {path.stem for path in packed if path.parent.name == "bundles"}
    assert named - {"homework"} <= bundles  # Only the command line makes homework.
    assert bundles <= {file.stem for file in PACKAGE.glob("bundles/*") if re.search(f"[\"']{file.stem}[\"']", code)}
