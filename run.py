#!/usr/bin/env python3
"""Set up whatever is missing, then run.

python3 run.py lab [DIR]     open the lessons in JupyterLab
python3 run.py test [ARGS]   run the tests, with any arguments for pytest
python3 run.py lint          run the linters and type checkers (needs Node)
python3 run.py bundle        bundle the TypeScript and CSS after a change to them (needs Node)
python3 run.py refresh       run the lessons again, and store their outputs
python3 run.py bench [NAME]  run the benchmarks
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
# Three workers keep two cores busy, since a test often waits for a browser or a kernel. conftest.py orders the files.
PYTEST = ("pytest", "--nbval", "-n3", "--dist=loadfile", "--no-loadscope-reorder")


def run(*command: "str | Path") -> None:
    """Run a command in the checkout, with the environment's programs first, and stop if it fails."""
    environment = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"}
    if status := subprocess.call(command, cwd=ROOT, env=environment):
        sys.exit(status)


def once(name: str, inputs: str, *commands: "tuple[str | Path, ...]") -> None:
    """Run the commands, unless they have already succeeded in this folder with this file of inputs."""
    stamp = VENV / f"done-{name}"
    digest = hashlib.sha256(os.fsencode(ROOT) + (ROOT / inputs).read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        print(f"Setting up: {name}. Later runs skip this.", flush=True)
        for command in commands:
            run(*command)
        stamp.write_text(digest)


def install(extra: str = "") -> None:
    """The package, in a virtual environment of its own."""
    if not (PYTHON.exists() and list(BIN.glob("pip*"))):
        run(sys.executable, "-m", "venv", "--clear", VENV)
    once(
        extra or "lab",
        "pyproject.toml",
        (PYTHON, "-m", "pip", "install", "-q", "-e", f".[{extra}]" if extra else "."),
    )


def install_node_tools() -> None:
    """esbuild, Biome and TypeScript, into node_modules."""
    once("node", "package-lock.json", (shutil.which("npm") or "npm", "ci", "--no-audit", "--no-fund"))


def install_chromium() -> None:
    """A browser for the tests: Debian's headless Chromium when root, else any on PATH, else Playwright's."""
    if shutil.which("chromium-headless-shell"):
        return
    if shutil.which("apt-get") and os.geteuid() == 0 and "ID=debian" in Path("/etc/os-release").read_text():
        run("apt-get", "update", "-qq")
        run(
            "apt-get", "install", "-y", "-qq", "--no-install-recommends", "chromium-headless-shell", "fonts-dejavu-core"
        )
    elif not any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        once("chromium", "pyproject.toml", (PYTHON, "-m", "playwright", "install", "chromium"))


def main(task: str = "", *arguments: str) -> None:
    """Do one of the tasks above."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what an old Python meets first)
        sys.exit(f"ttt_viz needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if task == "lab":
        install()
        command = [str(PYTHON), "-m", "ttt_viz", "lab", *arguments]
        os.execv(PYTHON, command) if os.name == "posix" else sys.exit(subprocess.call(command))
    elif task == "test":
        install("test")
        install_chromium()
        # Dozens of kernels and commands import the package, and PYTHONDONTWRITEBYTECODE would have each compile it.
        run(PYTHON, "-m", "compileall", "-q", "ttt_viz")
        run(PYTHON, "-m", *PYTEST, *arguments)
    elif task == "bench":
        install("test")
        install_chromium()
        run(PYTHON, "-m", "benchmarks", *arguments)
    elif task == "lint":
        install("test,lint")
        install_node_tools()
        for check in ("ruff check", "ruff format --check", "mypy", "lint-imports"):
            run(BIN / check.split()[0], *check.split()[1:])
        run(shutil.which("npm") or "npm", "run", "--silent", "check")
        run(PYTHON, "-m", "tools.bundle", "--check")
    elif task == "bundle":
        install()
        install_node_tools()
        run(PYTHON, "-m", "tools.bundle")
    elif task == "refresh":
        install()
        run(PYTHON, "tools/refresh.py", *arguments)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
