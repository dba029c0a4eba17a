"""Chromium for the tests. Any request that leaves the machine, and any script error, fails the test."""

import io
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

# The headless shell comes first, since it opens a page in a quarter of the time.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Optimising Pyodide's WebAssembly takes longer than it saves in the few seconds for which a test keeps a page open.
QUICK_WEBASSEMBLY = "--js-flags=--liftoff-only"


@contextmanager
def chromium(*flags):
    """The Chromium on PATH, or else Playwright's, with any further command-line flags."""
    found = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=found, args=[*FLAGS, *flags])
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def browser():
    """One for the whole run. Tests are kept apart by their contexts, which share no storage."""
    with chromium(QUICK_WEBASSEMBLY) as launched:
        yield launched


def refuse_the_network(context, faults, local_schemes=("file", "data", "blob")):
    """Abort each request that would leave the machine, and add it to `faults`."""

    def is_remote(url):
        return urlsplit(url).scheme not in local_schemes and urlsplit(url).hostname != "127.0.0.1"

    def refuse(route):
        faults.append(f"request for {route.request.url}")
        route.abort()

    context.route(is_remote, refuse)


def paper_of(picture):
    """The commonest colour of an <img> on the screen, as CSS writes it."""
    picture.evaluate("image => image.decode()")
    pixels = Image.open(io.BytesIO(picture.screenshot())).convert("RGB")
    _, colour = max(pixels.getcolors(pixels.width * pixels.height))
    return f"rgb{colour}"


@pytest.fixture
def new_page(browser):
    """Make a page, with any of Playwright's context options. `strict=False` lets JupyterLab log its own errors."""
    contexts, faults = [], []

    def make(strict=True, **options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}, **options})
        contexts.append(context)
        refuse_the_network(context, faults)
        context.set_default_timeout(30_000)
        page = context.new_page()
        if strict:
            page.on("pageerror", lambda error: faults.append(error.stack or error.message))
            page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        return page

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def open_saved(new_page, tmp_path):
    """Save anything that has save() as .html, open it, and wait for it to draw."""

    def open_(thing, **options):
        file = tmp_path / f"page{len(list(tmp_path.iterdir()))}.html"
        thing.save(file)
        page = new_page(**options)
        page.goto(file.as_uri())
        page.wait_for_selector(".ttt")
        return page

    return open_
