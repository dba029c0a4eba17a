"""A real JupyterLab for the tests, on the loopback address, with settings of its own."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest

from ttt_viz.cli.lab import SETTINGS as SETTINGS_OF_LAB

TOKEN = "tests"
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
    def __init__(self, url, folder):
        self.url, self.folder = url, folder

    def open(self, page, notebook):
        """Open a notebook, as untrusted as one from a stranger, and wait for its kernel."""
        name = f"n{len(list(self.folder.iterdir()))}"
        nbformat.write(notebook, self.folder / f"{name}.ipynb")
        self.reopen(page, name)
        return name

    def reopen(self, page, name):
        page.goto(f"{self.url}/lab/workspaces/{name}/tree/{name}.ipynb?token={TOKEN}")
        page.wait_for_selector(".jp-Notebook .jp-Cell", timeout=90_000)
        idle = "window.jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        page.wait_for_function(idle, timeout=90_000)

    def command(self, page, name, **arguments):
        page.evaluate("async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments])

    def run(self, page, *sources):
        """Open a new notebook with these cells, and run them all."""
        self.open(page, notebook_of(*sources))
        self.command(page, "notebook:run-all-cells")


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    home, folder, port = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("notebooks"), free_port()
    url = f"http://127.0.0.1:{port}"
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", "--expose-app-in-browser"]
    options += ["--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    shutil.copytree(SETTINGS_OF_LAB, home / "config")
    with serving([sys.executable, "-m", "jupyterlab", *options], f"{url}/api", home, cwd=folder):
        yield Lab(url, folder)
