"""The public names, and what importing the package costs."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import ttt_viz as tv

API = (Path(__file__).parents[1] / "docs/reference/api.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", tv.__all__)
def test_every_public_name_exists_and_is_in_the_manual(name):
    assert getattr(tv, name) is not None
    assert f"`tv.{name}" in API


def test_a_search_imports_no_heavy_library():
    script = "import sys, ttt_viz as tv; tv.alphabeta([1, 2]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"numpy", "matplotlib", "graphviz", "pygraphviz", "ipywidgets", "tqdm"}.isdisjoint(loaded)


def test_an_endgame_database_of_another_game_is_refused():
    with pytest.raises(ValueError, match="another game"):
        tv.max_search(tv.Pegs(), endgame=tv.solve(tv.TicTacToe()))


def test_a_database_of_the_users_own_is_refused_if_it_names_another_game():
    database = SimpleNamespace(game=tv.TicTacToe(), lookup=lambda state: 1)
    assert tv.alphabeta(tv.TicTacToe(), endgame=database).value == 1
    with pytest.raises(ValueError, match="another game"):
        tv.alphabeta(tv.ConnectFour(), depth=1, endgame=database)


def test_a_game_can_be_started_after_some_moves():
    assert tv.alphabeta(tv.after(tv.TicTacToe(), 1)).stats == tv.alphabeta(tv.TicTacToe("X../.../...")).stats
    assert tv.minimax(tv.after(tv.Tree([[8, 2], [5, 6]]), 0)).value == 2
    with pytest.raises(ValueError, match=r"move 2, 5, cannot be made. The legal moves there are \[1, 2, 3, 4, 6"):
        tv.after(tv.TicTacToe(), 5, 5)
