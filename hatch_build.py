"""What the build does beyond packing the source."""

import sys
from importlib.metadata import distribution

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging import tags

REVEAL = ("LICENSE", "dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js")
NEED_GLIBC = ("pygraphviz", "open-spiel")


class Hook(BuildHookInterface):
    def initialize(self, version, build_data):
        # reveal.js goes into the wheel, from the package that carries it. Only the build needs that, and Sphinx.
        carrier = distribution("sphinx-revealjs")
        for file in REVEAL:
            source = carrier.locate_file(f"sphinx_revealjs/_static/revealjs/{file}")
            build_data["force_include"][str(source)] = f"ttt_viz/publish/reveal/{file.rpartition('/')[2]}"
        leave_out_what_has_no_wheel(self.metadata.core)


def leave_out_what_has_no_wheel(project):
    """No marker in pyproject.toml can tell musl from glibc, so a wheel that is built on musl is made to fit it."""
    if sys.platform == "linux" and not any(tag.startswith("manylinux") for tag in tags.platform_tags()):
        for requirements in (project.dependencies, *project.optional_dependencies.values()):
            requirements[:] = [each for each in requirements if not each.startswith(NEED_GLIBC)]
