"""The progress bar, in a real terminal and a real kernel. Its delay is shortened, to save waiting."""

import os
import subprocess
import sys

import pytest
from jupyter_client.manager import start_new_kernel

SLOW_SEARCH = """
import time, ttt_viz as tv, ttt_viz.core.progress
ttt_viz.core.progress.DELAY = {delay}
tv.minimax(tv.TicTacToe(), depth=3, evaluate=lambda state: time.sleep(0.0005) or 0);
"""


@pytest.fixture(autouse=True)
def _bars_are_on(monkeypatch):
    monkeypatch.delenv("TTT_VIZ_PROGRESS", raising=False)


def in_a_terminal(code):
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    subprocess.run([sys.executable, "-c", code], stderr=terminal, check=True, timeout=60)
    os.write(terminal, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    return shown.removesuffix(b"END").decode()


def test_a_terminal_shows_a_bar_and_wipes_it():
    shown = in_a_terminal(SLOW_SEARCH.format(delay=0.02))
    assert "Minimax: " in shown
    assert " nodes/s" in shown
    assert "\n" not in shown
    assert shown.split("\r")[-2].isspace()


def test_quick_work_shows_nothing():
    assert in_a_terminal(SLOW_SEARCH.format(delay=60)) == ""


def test_it_can_be_turned_off(monkeypatch):
    monkeypatch.setenv("TTT_VIZ_PROGRESS", "0")
    assert in_a_terminal(SLOW_SEARCH.format(delay=0)) == ""


def test_a_log_file_gets_no_bar():
    run = subprocess.run([sys.executable, "-c", SLOW_SEARCH.format(delay=0)], capture_output=True, check=True)
    assert run.stderr == run.stdout == b""


def test_a_job_of_many_searches_has_one_bar():
    *setup, search = SLOW_SEARCH.format(delay=0).splitlines()
    shown = in_a_terminal("\n".join([*setup, f"with ttt_viz.core.progress.Progress('Match', 'games', 2): {search}"]))
    assert "Match: " in shown
    assert "Minimax" not in shown


def test_a_kernel_shows_a_bar_in_the_cell_and_wipes_it():
    manager, client = start_new_kernel()
    messages = []
    try:
        client.execute_interactive(SLOW_SEARCH.format(delay=0.02), output_hook=messages.append, timeout=60)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    kinds = [message["msg_type"] for message in messages]
    lines = [m["content"]["data"]["text/plain"] for m in messages if m["msg_type"] == "update_display_data"]
    assert (kinds.count("display_data"), kinds.count("stream"), kinds.count("error")) == (1, 0, 0)
    assert any(line.startswith("Minimax: ") for line in lines)
    assert lines[-1] == ""
