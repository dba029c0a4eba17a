"""What the tests and the lessons share."""

import gc
import os
from importlib import import_module
from importlib.util import find_spec

import pytest

os.environ["TTT_VIZ_PROGRESS"] = "0"  # Whether a bar appears depends on the machine's speed.

pytest_plugins = ["tests.browser", "tests.jupyter"]

# At the usual threshold, the garbage collector takes a third of the time of collecting the tests.
gc.set_threshold(5_000)


def pytest_collection_modifyitems(items):
    """Put the files that need a browser first. They are the longest, and one of them would keep the run from ending."""
    with_browser = {item.path for item in items if "browser" in getattr(item, "fixturenames", ())}
    items.sort(key=lambda item: item.path not in with_browser)


def pytest_collectstart(collector):
    """nbval compares each result's text. Pictures and players are tested in a browser instead."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html", "image/svg+xml", "application/vnd.jupyter.widget-view+json")


@pytest.fixture(scope="session")
def needs():
    """Skip a test for want of a tool, except in CI, where every test must run."""

    def check(found, what):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
        return found

    return check


@pytest.fixture
def pyspiel(needs):
    """OpenSpiel, which has no wheel for some platforms and versions of Python."""
    needs(find_spec("pyspiel"), "OpenSpiel")
    return import_module("pyspiel")


@pytest.fixture
def spiel(pyspiel):
    """OpenSpiel's own searches."""
    return import_module("open_spiel.python.algorithms.minimax")
