"""A real JupyterLab for the tests, on the loopback address, with settings of its own.

Starting it, its page and its kernel takes far longer than a test does, so a module's tests share all three.
"""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest

from tests.browser import refuse_the_network
from ttt_viz.publish.lessons import lessons

TOKEN = "tests"
SHARED = "shared.ipynb"
WINDOW = {"width": 1280, "height": 720}
SETTINGS = {
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none", "kernelShutdown": True},
}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def private_environment(home):
    """Keep Jupyter away from the user's own settings, kernels and trusted notebooks."""
    for plugin, settings in SETTINGS.items():
        file = home / "settings" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))
    folders = {"JUPYTER_CONFIG_DIR": "config", "JUPYTER_DATA_DIR": "data", "IPYTHONDIR": "ipython"}
    folders |= {"JUPYTERLAB_SETTINGS_DIR": "settings", "JUPYTERLAB_WORKSPACES_DIR": "workspaces"}
    return {
        **os.environ,
        "JUPYTER_TOKEN": TOKEN,
        **{name: str(home / folder) for name, folder in folders.items()},
    }


@contextmanager
def serving(command, url, home, **options):
    """Run a server until the block ends. The block starts once `url` answers."""
    log = home / "server.log"
    with log.open("w") as out:
        server = subprocess.Popen(command, env=private_environment(home), stdout=out, stderr=out, **options)
    try:
        deadline = time.monotonic() + 90
        while True:
            try:
                build_opener(ProxyHandler({})).open(url, timeout=60).close()
                break
            except (URLError, ConnectionError):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
        yield server
    finally:
        server.terminate()
        server.wait(30)


def notebook_of(*sources):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources], metadata=kernel)


class Lab:
    """One page of JupyterLab, on which the notebook `SHARED` is open and has a kernel."""

    def __init__(self, url, folder, page):
        self.url, self.folder, self.page = url, folder, page
        nbformat.write(notebook_of(""), folder / SHARED)
        page.goto(f"{url}/lab/tree/{SHARED}?token={TOKEN}")
        page.wait_for_selector(".jp-Notebook .jp-Cell", timeout=90_000)
        self.wait_for_the_kernel()

    def notebook(self, expression):
        """Evaluate JavaScript on the panel of the notebook in front, as in "context.save()"."""
        self.page.evaluate(f"async () => {{ await jupyterapp.shell.currentWidget.{expression} }}")

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def wait_for_the_kernel(self):
        idle = "window.jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        self.page.wait_for_function(idle, timeout=90_000)

    def write_cells(self, *sources):
        """Replace the notebook's cells, and so remove whatever the last test showed."""
        script = """(sources) => {
            const cells = jupyterapp.shell.currentWidget.model.sharedModel, old = cells.cells.length;
            cells.insertCells(old, sources.map((source) => ({ cell_type: "code", source })));
            cells.deleteCellRange(0, old);
        }"""
        self.page.evaluate(script, sources)

    def run(self, *sources):
        """Run these cells, after one that imports `tv` and `ipywidgets`."""
        self.write_cells("import ipywidgets, ttt_viz as tv", *sources)
        self.command("notebook:run-all-cells")


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """JupyterLab as `ttt-viz lab` starts it. Any request that leaves the machine fails the module's last test."""
    home, folder, port = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("notebooks"), free_port()
    for lesson in lessons()[1:]:  # The command keeps what is in a lesson's place, and so prepares only the first.
        nbformat.write(notebook_of(), folder / lesson.name)
    (home / "config").mkdir()
    settings = {"ServerApp": {"ip": "127.0.0.1"}, "LabApp": {"expose_app_in_browser": True}}
    (home / "config/jupyter_server_config.json").write_text(json.dumps(settings))
    url, remote_requests = f"http://127.0.0.1:{port}", []

    command = [sys.executable, "-m", "ttt_viz", "lab", folder, "--no-browser", f"--port={port}"]
    # Playwright's default colour scheme would override the notebook's theme.
    with serving(command, f"{url}/api", home), browser.new_context(viewport=WINDOW, color_scheme="null") as context:
        refuse_the_network(context, remote_requests, local_schemes=("data", "blob"))
        yield Lab(url, folder, context.new_page())
    assert not remote_requests
