"""Monte Carlo tree search against OpenSpiel's, and its player. Run: python3 run.py bench mcts

Ours keeps a record of every iteration, and theirs keep none. All play one random rollout an iteration from the start of
the game, and none solves the end of it.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

import ttt_viz as tv
from benchmarks.measure import Row, best_of, report
from benchmarks.player import replay
from tests.browser import chromium

GAMES = (
    ("tic-tac-toe", tv.TicTacToe, "tic_tac_toe", 5_000, 2.5),
    ("Connect Four", tv.ConnectFour, "connect_four", 2_000, 4),
    ("Othello", tv.Othello, "othello", 500, 2),
)


def speed(name: str, ours: tv.Game, theirs: pyspiel.Game, iterations: int, target: float) -> Iterator[Row]:
    # OpenSpiel's results run from −1 to 1, so twice the constant gives the same balance.
    constant, start = 2 * 2**0.5, theirs.new_initial_state()

    def in_python() -> None:
        rng = np.random.RandomState(0)
        evaluator = mcts.RandomRolloutEvaluator(1, rng)
        bot = mcts.MCTSBot(theirs, constant, iterations, evaluator, solve=False, random_state=rng)
        assert bot.mcts_search(start).explore_count == iterations

    def in_cpp() -> None:
        bot = pyspiel.MCTSBot(
            theirs, pyspiel.RandomRolloutEvaluator(1, 0), constant, iterations, 1_000, False, 0, False
        )
        assert bot.mcts_search(start).explore_count == iterations

    own, python, cpp = best_of(7, lambda: tv.mcts(ours, iterations=iterations).move, in_python, in_cpp)
    yield Row(f"MCTS, {name}: recorded", iterations / own, "a second")
    yield Row(f"MCTS, {name}: against OpenSpiel's Python bot", python / own, "×", least=target)
    yield Row(f"MCTS, {name}: against its C++ bot", cpp / own, "×")


def rows() -> Iterator[Row]:
    for name, ours, theirs, iterations, target in GAMES:
        yield from speed(name, ours(), pyspiel.load_game(theirs), iterations, target)
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for name, game, *_ in GAMES:
            yield from replay(
                browser,
                Path(folder, "page.html"),
                f"10,000 iterations of {name}",
                lambda game=game: tv.mcts(game(), iterations=10_000),
                targets=("page", "seek"),
            )


if __name__ == "__main__":
    sys.exit(report(rows()))
