"""Each algorithm is a whole search by itself, and nothing else asks for one by name."""

import ast
import re
from math import inf
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ttt_viz as tv
from tests.oracle import games, minimax, same, seeded
from ttt_viz.algorithms import ALGORITHMS

PACKAGE = Path(tv.__file__).parent
NAMES = {*ALGORITHMS, "watched"}


@pytest.mark.parametrize("name", ALGORITHMS)
@seeded(150)
@given(st.data())
def test_it_runs_on_a_game_with_no_engine(name, data):
    algorithm = ALGORITHMS[name]
    players = (tv.MAX,) if algorithm.description.one_player else (tv.MAX, tv.MIN)
    game = data.draw(games(players=players, chance=not algorithm.description.mover_signs))
    truth = minimax(game, game.initial, inf, algorithm.description.averages_min)
    value = algorithm(game).value(game.initial)
    assert all(map(same, value, (truth, -truth))) if algorithm.description.general else same(value, truth)


@pytest.mark.parametrize("name", ALGORITHMS)
def test_the_engine_runs_its_own_terminal_test(name, monkeypatch):
    monkeypatch.setattr(ALGORITHMS[name], "value", lambda self, state, *window: 42)
    assert getattr(tv, name)(tv.Tree([1, 2])).value == ((42, -42) if ALGORITHMS[name].description.general else 42)


def compares_a_name(source):
    if not any(f"{name}{quote}" in source for name in NAMES for quote in "'\""):
        return False  # Parsing every file would take seconds.
    comparisons = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Compare))
    constants = (
        part
        for node in comparisons
        for side in (node.left, *node.comparators)
        for part in getattr(side, "elts", [side])
    )
    return any(isinstance(part, ast.Constant) and part.value in NAMES for part in constants)


def test_no_code_compares_an_algorithms_name():
    assert compares_a_name("if algorithm in ('minimax', other): pass") and not compares_a_name("f('minimax')")
    assert [path for path in PACKAGE.rglob("*.py") if compares_a_name(path.read_text(encoding="utf-8"))] == []
    quoted = re.compile(f'"({"|".join(ALGORITHMS)})"')
    assert [path for path in PACKAGE.rglob("js/**/*.js") if quoted.search(path.read_text(encoding="utf-8"))] == []


def test_pvs_is_one_file_and_one_line():
    sources = (path for pattern in ("*.py", "*.js", "*.ts") for path in PACKAGE.rglob(pattern))
    lines = {
        path.name: len(re.findall(r"(?im)^.*\bpvs\b", path.read_text(encoding="utf-8")))
        for path in sources
        if path.name != "pvs.py" and "pvs" in path.read_text(encoding="utf-8").lower()
    }
    assert lines == {"__init__.py": 1}
