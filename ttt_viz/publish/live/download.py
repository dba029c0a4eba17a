"""Fetch Pyodide and Graphviz's WebAssembly build from their makers' npm packages, once. pooch checks and keeps them."""

import os
import shutil
import subprocess
import tarfile
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pooch

from ...core.progress import Progress

PYODIDE = "pyodide@314.0.8"
VIZ = "@viz-js/viz@3.31.0"
CDN = "https://cdn.jsdelivr.net/npm"  # It serves the files of npm packages as they are.
MIRROR, CACHE = "TTT_VIZ_RUNTIME_URL", "TTT_VIZ_CACHE"  # Environment variables.
NPM_SECONDS = 600


class File(NamedTuple):
    """One file of a package."""

    package: str
    path: str
    size: int
    sha256: str


FILES = (
    File(PYODIDE, "pyodide.mjs", 17_758, "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70"),
    File(PYODIDE, "pyodide-lock.json", 119_077, "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010"),
    File(PYODIDE, "pyodide.asm.mjs", 1_250_259, "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972"),
    File(PYODIDE, "pyodide.asm.wasm", 9_597_892, "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329"),
    File(PYODIDE, "python_stdlib.zip", 2_545_550, "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28"),
    File(VIZ, "dist/viz.js", 1_188_719, "b9840ae5b70681356c207510db8820ac3f883607740616455d9c7c47d67ea646"),
)


def cache_folder() -> Path:
    """Where the files are kept, each under the name of its package."""
    return Path(os.environ.get(CACHE) or pooch.os_cache("ttt_viz")).expanduser()


def fetch() -> dict[str, bytes]:
    """The content of each file, by its name. Only what is not yet kept, or is damaged, is downloaded."""
    pooch.get_logger().setLevel("WARNING")
    contents: dict[str, bytes] = {}
    total = sum(file.size for file in FILES) // 1000
    with Progress("Getting Python for the browser", "kB", total) as progress, TemporaryDirectory() as scratch:
        for file in FILES:
            bar = _Bar(progress, start=sum(map(len, contents.values())), size=file.size)
            contents[Path(file.path).name] = _retrieve(file, bar, Path(scratch)).read_bytes()
            bar.update(file.size)
    return contents


class _Bar:
    """The share of the progress bar for one file of `size` bytes. It has the members that pooch asks of a bar."""

    def __init__(self, progress: Progress, start: int, size: int) -> None:
        self._progress, self._done, self._end = progress, start, start + size
        self.total = size

    def update(self, received: int) -> None:
        self._done = min(self._done + received, self._end)
        self._progress.reach(self._done // 1000)

    def reset(self) -> None:
        """The bar never goes back."""

    def close(self) -> None:
        """The bar goes on to the next file."""


def _retrieve(file: File, bar: _Bar, scratch: Path) -> Path:
    """A file's place in the cache. If need be, it is downloaded: from the mirror, or else by npm, or from the CDN."""
    mirror = os.environ.get(MIRROR, "").rstrip("/")
    npm = None if mirror else shutil.which("npm")
    url = f"{mirror or CDN}/{file.package}/{file.path}"
    place = cache_folder() / file.package / file.path
    place.parent.mkdir(parents=True, exist_ok=True)

    def from_npm(_url: str, output: str, _pooch: object) -> None:
        with tarfile.open(_npm_pack(str(npm), file.package, scratch / file.package, bar)) as archive:
            member = archive.extractfile(f"package/{file.path}")
            Path(output).write_bytes(member.read() if member else b"")

    downloader = from_npm if npm else pooch.HTTPDownloader(progressbar=bar, chunk_size=1 << 16)
    source = "npm" if npm else url
    try:
        pooch.retrieve(url, f"sha256:{file.sha256}", place.name, place.parent, downloader=downloader)
    except (OSError, tarfile.TarError, KeyError) as error:
        other_source = f"{CDN} or a copy of it" if npm else "a copy"
        raise ValueError(
            f"could not get {file.package} from {source} ({_cause(error)}). "
            f"Only the first live page needs a network: connect, or set {MIRROR} to {other_source}."
        ) from None
    except ValueError:
        raise ValueError(
            f"{file.path} from {source} is not the file of {file.package}: its hash differs, so it was not kept. "
            "A proxy or a sign-in page may be in the way."
        ) from None
    return place


def _npm_pack(npm: str, package: str, folder: Path, bar: _Bar) -> Path:
    """The archive of a package, which npm downloads into `folder` the first time. It runs none of its scripts."""
    if not folder.exists():
        folder.mkdir(parents=True)
        command = [npm, "pack", "--ignore-scripts", "--fetch-retries=0", package]
        with ThreadPoolExecutor(1) as pool:
            job = pool.submit(subprocess.run, command, cwd=folder, capture_output=True, timeout=NPM_SECONDS)
            while not wait([job], 0.2).done:
                bar.update(0)  # This lets the bar appear.
        if isinstance(job.exception(), subprocess.TimeoutExpired):
            raise OSError(f"no answer in {NPM_SECONDS} s")
        if job.result().returncode:
            log = job.result().stderr.decode(errors="replace")
            lines = [line.removeprefix("npm error ") for line in log.splitlines() if line.strip()]
            raise OSError(next((line for line in lines if not line.startswith("npm ")), "it failed"))
    return next(folder.glob("*.tgz"), folder / "package.tgz")


def _cause(error: BaseException) -> str:
    """The innermost error, since requests wraps it in several that say the same at length."""
    while (inner := error.__cause__ or error.__context__) is not None:
        error = inner
    return str(getattr(error, "strerror", None) or error).partition(" for url")[0]
