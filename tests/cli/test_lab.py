"""ttt-viz lab's copies of the lessons. tests/widgets/test_in_jupyter.py uses the JupyterLab that it starts."""

import re

from ttt_viz.cli import main
from ttt_viz.publish.lessons import lessons, with_players


def test_a_changed_lesson_is_never_overwritten(tmp_path, capsys, monkeypatch):
    two_lessons = lessons()[:2]
    monkeypatch.setattr("ttt_viz.publish.lessons.lessons", lambda: two_lessons)  # Each takes time to prepare.
    assert main(["lab", str(tmp_path), "--copy-only"]) == 0
    changed, deleted = (tmp_path / lesson.name for lesson in two_lessons)
    changed.write_text("my notes")
    deleted.unlink()
    assert main(["lab", str(tmp_path), "--copy-only"]) == 0
    assert changed.read_text() == "my notes"
    assert deleted.read_bytes() == with_players(two_lessons[1]) and b"<iframe" in deleted.read_bytes()
    assert re.findall("Kept your (.*)", capsys.readouterr().out) == [changed.name]
