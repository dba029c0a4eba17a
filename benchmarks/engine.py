"""Our recorded searches against other libraries' unrecorded ones. Run: python -m benchmarks.engine

Both sides search the same tree: their nodes are counted in a run that is not timed, and must equal ours.
At a depth limit both evaluate every state as 0, so that neither pays for an evaluation.
"""

import gc
import os
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any
from unittest import mock

import pyspiel
from easyAI import Negamax
from easyAI.games import TicTacToe as EasyTicTacToe
from open_spiel.python.algorithms import minimax as spiel

import ttt_viz as tv
from benchmarks.measure import Row, best_of, report
from ttt_viz.core.game import wrap


def zero(state: object) -> int:
    return 0


def calls(module: Any, function: str, job: Callable[[], object]) -> int:
    """How often the job calls a recursive search: once a node."""
    original, count = getattr(module, function), 0

    def counted(*args: Any, **options: Any) -> Any:
        nonlocal count
        count += 1
        return original(*args, **options)

    with mock.patch.object(module, function, counted):
        job()
    return count


def against_openspiel(
    game: tv.Game, name: str, prunes: bool, depth: int | None, least: float, opening: int = 0
) -> Iterator[Row]:
    """With `opening`, both start after that many seeded random moves."""
    theirs, draw = pyspiel.load_game(name), Random(1)
    start = theirs.new_initial_state()
    for _ in range(opening):
        action = draw.choice(start.legal_actions())
        game = tv.after(game, start.action_to_string(action))
        start.apply_action(action)

    def their_search() -> object:
        if prunes:
            return spiel.alpha_beta_search(theirs, start, value_function=zero, maximum_depth=depth or 30)
        return spiel.expectiminimax(start, depth or 30, zero, 0)

    our_search = partial(tv.alphabeta if prunes else tv.minimax, game, depth=depth, evaluate=zero if depth else None)
    nodes = our_search().stats.nodes
    their_nodes = calls(spiel, "_alpha_beta" if prunes else "expectiminimax", their_search)
    if nodes != their_nodes:
        raise AssertionError(f"not the same tree: {nodes:,} nodes against OpenSpiel's {their_nodes:,}")
    ours, others = best_of(7 if nodes > 50_000 else 60, our_search, their_search)
    what = f"{wrap(game).name} {'alpha-beta' if prunes else 'minimax'}{f', depth {depth}' if depth else ''}"
    what += f", {opening} moves in" if opening else ""
    yield Row(f"{what}: recorded, {nodes:,} nodes", nodes / ours, "nodes/s")
    yield Row(f"{what}: against OpenSpiel", others / ours, "×", least=least)


def against_easyai() -> Iterator[Row]:
    """Its scores depend on the depth of a win, so its tree is not quite ours. The rates are compared."""

    def their_search() -> object:
        return Negamax(9)(EasyTicTacToe([None, None]))

    their_nodes = calls(sys.modules[Negamax.__module__], "negamax", their_search)
    our_search = partial(tv.alphabeta, tv.TicTacToe())
    ours, others = best_of(3, our_search, their_search)
    ratio = our_search().stats.nodes / ours / (their_nodes / others)
    yield Row("tic-tac-toe alpha-beta: against easyAI", ratio, "×")


def with_own_evaluation(game: tv.Game, depth: int) -> Row:
    search = partial(tv.alphabeta, game, depth=depth)
    rate = search().stats.nodes / best_of(3, search)[0]
    return Row(f"{wrap(game).name} alpha-beta, depth {depth}, its own evaluation", rate, "nodes/s")


def bytes_a_node(search: Callable[[], tv.Trace]) -> float:
    search()  # So that tables which a game fills on first use are not counted.
    tracemalloc.start()
    trace = search()
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return kept / trace.stats.nodes


def import_seconds() -> float:
    code = "import time; start = time.perf_counter(); import ttt_viz; print(time.perf_counter() - start)"
    with tempfile.TemporaryDirectory() as folder:  # With compiled files, as an installed package has.
        environment = {**os.environ, "PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        runs = [subprocess.check_output([sys.executable, "-c", code], env=environment) for _ in range(7)]
    return min(map(float, runs))


def rows() -> Iterator[Row]:
    """The results, as they are measured."""
    for prunes in (False, True):
        yield from against_openspiel(tv.TicTacToe(), "tic_tac_toe", prunes, None, least=1.5)
        yield from against_openspiel(tv.Othello(), "othello", prunes, 10 if prunes else 6, least=2.5)
        yield from against_openspiel(tv.ConnectFour(), "connect_four", prunes, 9 if prunes else 6, least=1.2)
    yield from against_openspiel(tv.Othello(), "othello", True, 6, least=1.5, opening=20)
    yield from against_easyai()
    yield with_own_evaluation(tv.Othello(), 6)
    yield with_own_evaluation(tv.ConnectFour(), 6)
    for name, search in (("minimax", tv.minimax), ("alpha-beta", tv.alphabeta)):
        kept = bytes_a_node(partial(search, tv.TicTacToe()))
        yield Row(f"tic-tac-toe {name}: kept for a node", kept, "bytes", most=48)
    kept = bytes_a_node(partial(tv.alphabeta, tv.Othello(), depth=6))
    yield Row("Othello alpha-beta, depth 6: kept for a node", kept, "bytes")
    yield Row("import ttt_viz", 1000 * import_seconds(), "ms", most=100)


if __name__ == "__main__":
    sys.exit(report(rows()))
