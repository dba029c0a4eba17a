"""ttt-viz lab, from a built wheel and outside the checkout."""

import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from tests.jupyter import TOKEN, free_port, serving
from ttt_viz.cli import main
from ttt_viz.publish.lessons import lessons, with_players

ROOT = Path(__file__).parents[2]


def test_a_changed_lesson_is_never_overwritten(tmp_path, capsys):
    assert main(["lab", str(tmp_path), "--copy-only"]) == 0
    changed, deleted = (tmp_path / lesson.name for lesson in lessons()[:2])
    changed.write_text("my notes")
    deleted.unlink()
    assert main(["lab", str(tmp_path), "--copy-only"]) == 0
    assert changed.read_text() == "my notes"
    assert deleted.read_bytes() == with_players(lessons()[1]) and b"<iframe" in deleted.read_bytes()
    assert re.findall("Kept your (.*)", capsys.readouterr().out) == [changed.name]


def test_the_wheel_holds_the_lessons_and_opens_them_trusted(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--wheel", "-o", tmp_path, ROOT], check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path)
    script = "import ttt_viz as tv; print(tv.__file__); tv.alphabeta([1, 2]).save('a.html')"
    found = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, capture_output=True, text=True)
    assert Path(found.stdout.strip()).resolve() == (tmp_path / "ttt_viz/__init__.py").resolve()

    port = free_port()
    command = [sys.executable, "-m", "ttt_viz", "lab", "course", "--no-browser", f"--port={port}"]
    with serving(command, f"http://127.0.0.1:{port}/api", tmp_path, cwd=tmp_path):
        address = f"http://127.0.0.1:{port}/api/contents/{lessons()[0].name}?token={TOKEN}"
        cells = json.load(build_opener(ProxyHandler({})).open(address))["content"]["cells"]
        page = build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/lab?token={TOKEN}").read().decode()
    assert re.search(r'"disabledExtensions": \[[^]]*apputils-extension:announcements', page), "It asks about news."
    assert {cell["metadata"]["trusted"] for cell in cells if cell["cell_type"] == "code"} == {True}
    assert sorted(file.name for file in (tmp_path / "course").glob("*.ipynb")) == [each.name for each in lessons()]
