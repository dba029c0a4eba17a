"""Fetching the runtime: from a server of the test's own, and through a stand-in for npm."""

import hashlib
import io
import os
import sys
import tarfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from ttt_viz.cli import main
from ttt_viz.publish.live import bytecode, download

CONTENT = {"a.mjs": b"export {};", "dist/b.wasm": bytes(range(256)) * 1000}
FETCHED = {"a.mjs": CONTENT["a.mjs"], "b.wasm": CONTENT["dist/b.wasm"]}


@pytest.fixture(autouse=True)
def small_runtime(tmp_path, monkeypatch):
    files = [download.File("@us/it@1", path, len(it), hashlib.sha256(it).hexdigest()) for path, it in CONTENT.items()]
    monkeypatch.setattr(download, "FILES", files)
    monkeypatch.setenv(download.CACHE, str(tmp_path / "cache"))
    monkeypatch.delenv(download.MIRROR, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")


@pytest.fixture
def server(tmp_path, monkeypatch):
    """It stands in for the CDN, and lists what it was asked for in `asked`."""

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            running.asked.append(self.path)

    for path, content in CONTENT.items():
        (file := tmp_path / "cdn/@us/it@1" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "cdn")) as running:
        running.asked, running.url = [], f"http://127.0.0.1:{running.server_port}"
        Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(download, "CDN", running.url)
        yield running
        running.shutdown()


def program(tmp_path, name, source):
    if os.name != "posix":
        pytest.skip("The stand-in is a script with a #! line.")
    (file := tmp_path / "bin" / name).parent.mkdir(exist_ok=True)
    file.write_text(f"#!{sys.executable}\nimport shutil, sys\n{source}")
    file.chmod(0o755)


def test_files_are_fetched_once_and_again_if_damaged(server, tmp_path):
    assert download.fetch() == download.fetch() == FETCHED
    assert server.asked == ["/@us/it@1/a.mjs", "/@us/it@1/dist/b.wasm"]
    (tmp_path / "cache/@us/it@1/a.mjs").write_text("half a fi")
    assert download.fetch() == FETCHED and server.asked[2:] == ["/@us/it@1/a.mjs"]


def test_the_bar_counts_the_bytes(server, monkeypatch):
    reached = []
    monkeypatch.setattr(download.Progress, "reach", lambda _, done: reached.append(done))
    download.fetch()
    assert reached == sorted(reached) and reached[-1] == 256 and any(0 < done < 256 for done in reached)


@pytest.mark.parametrize(("fault", "message"), [("wrong", "its hash differs"), ("gone", "404"), ("down", "refused")])
def test_a_failure_names_its_cause_and_leaves_nothing(fault, message, server, tmp_path, capsys):
    file = tmp_path / "cdn/@us/it@1/a.mjs"
    file.write_text("<html>Sign in</html>") if fault == "wrong" else file.unlink()
    if fault == "down":
        server.shutdown(), server.server_close()
    assert main(["playground", "-o", str(tmp_path / "page.html")]) == 1
    assert message in capsys.readouterr().err.splitlines()[-1]
    assert not (tmp_path / "page.html").exists() and not [it for it in (tmp_path / "cache").rglob("*") if it.is_file()]


def test_npm_is_used_where_it_is_unless_a_mirror_is_named(server, tmp_path, monkeypatch):
    with tarfile.open(tmp_path / "it.tgz", "w:gz") as archive:
        for path, content in CONTENT.items():
            (entry := tarfile.TarInfo(f"package/{path}")).size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    program(tmp_path, "npm", "sys.exit('npm error code ENOTFOUND')")
    with pytest.raises(ValueError, match=r"from npm \(code ENOTFOUND\)"):
        download.fetch()
    program(tmp_path, "npm", f"assert sys.argv[-1] == '@us/it@1'; shutil.copy({str(tmp_path / 'it.tgz')!r}, '.')")
    assert download.fetch() == FETCHED and not server.asked
    monkeypatch.setenv(download.CACHE, str(tmp_path / "another"))
    monkeypatch.setenv(download.MIRROR, f"{server.url}/")
    assert download.fetch() == FETCHED and len(server.asked) == 2


def test_without_a_working_node_there_is_no_bytecode(tmp_path):
    assert bytecode.bytecode({"a.py": b""}) == {}
    program(tmp_path, "node", "sys.exit(1)")
    with pytest.warns(UserWarning, match="start more slowly"):
        assert bytecode.bytecode({"a.py": b""}) == {}
