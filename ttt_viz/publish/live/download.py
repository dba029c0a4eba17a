"""Fetch Pyodide and Graphviz's WebAssembly build from their makers' npm packages, once. pooch checks and keeps them."""

import os
import shutil
import subprocess
import tarfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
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
    total, contents = sum(file.size for file in FILES) // 1000, {}
    with Progress("Getting Python for the browser", "kB", total) as progress, TemporaryDirectory() as folder:
        downloader = _Downloader(progress, Path(folder))
        for file in FILES:
            contents[Path(file.path).name] = downloader.kept(file).read_bytes()
    return contents


class _Downloader:
    """Its methods `total`, `update`, `reset` and `close` are what pooch asks of a progress bar."""

    total = 0

    def __init__(self, progress: Progress, scratch: Path) -> None:
        self._progress, self._scratch = progress, scratch
        self._mirror = os.environ.get(MIRROR, "").rstrip("/")
        self._npm = None if self._mirror else shutil.which("npm")
        self._before = self._received = self._size = 0  # Bytes of the earlier files, and of this one.

    def kept(self, file: File) -> Path:
        url, place = f"{self._mirror or CDN}/{file.package}/{file.path}", cache_folder() / file.package / file.path
        by_http = pooch.HTTPDownloader(progressbar=self, chunk_size=1 << 16)
        get = (lambda _url, output, _pooch: self._unpack(file, Path(output))) if self._npm else by_http
        source = "npm" if self._npm else url
        self._size = file.size
        place.parent.mkdir(parents=True, exist_ok=True)
        try:
            pooch.retrieve(url, f"sha256:{file.sha256}", place.name, place.parent, downloader=get)
        except (OSError, tarfile.TarError, KeyError) as error:
            other = f"or set {MIRROR} to {CDN} or a copy of it" if self._npm else f"or set {MIRROR} to a copy"
            raise ValueError(
                f"could not get {file.package} from {source} ({_cause(error)}). "
                f"Only the first live page needs a network: connect, {other}."
            ) from None
        except ValueError:
            raise ValueError(
                f"{file.path} from {source} is not the file of {file.package}: its hash differs, so it was not kept. "
                "A proxy or a sign-in page may be in the way."
            ) from None
        self._before, self._received = self._before + file.size, 0
        self.update(0)
        return place

    def _unpack(self, file: File, output: Path) -> None:
        """`npm pack` only downloads: it runs none of the package's scripts."""
        folder = self._scratch / file.package
        if not folder.exists():
            folder.mkdir(parents=True)
            self._run([str(self._npm), "pack", "--ignore-scripts", "--fetch-retries=0", file.package], folder)
        with tarfile.open(next(folder.glob("*.tgz"), folder / "package.tgz")) as archive:
            member = archive.extractfile(f"package/{file.path}")
            output.write_bytes(member.read() if member else b"")

    def _run(self, command: list[str], folder: Path) -> None:
        with ThreadPoolExecutor(1) as pool:
            options = {"cwd": folder, "capture_output": True, "text": True, "errors": "replace", "timeout": NPM_SECONDS}
            job = pool.submit(subprocess.run, command, **options)  # type: ignore[arg-type]
            while not wait([job], 0.2).done:
                self.update(0)
        with suppress(subprocess.TimeoutExpired):
            if not job.result().returncode:
                return
            said = [line.removeprefix("npm error ") for line in str(job.result().stderr).splitlines() if line.strip()]
            raise OSError(next((line for line in said if not line.startswith("npm ")), "it failed"))
        raise OSError(f"no answer in {NPM_SECONDS} s")

    def update(self, received: int) -> None:
        self._received += received
        self._progress.reach((self._before + min(self._received, self._size)) // 1000)

    def reset(self) -> None:
        """The bar never goes back."""

    def close(self) -> None:
        """The bar goes on to the next file."""


def _cause(error: BaseException) -> str:
    """The innermost error, since requests wraps it in several that say the same at length."""
    while (inner := error.__cause__ or error.__context__) is not None:
        error = inner
    return str(getattr(error, "strerror", None) or error).partition(" for url")[0]
