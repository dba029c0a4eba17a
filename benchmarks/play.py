"""How long `tv.play` takes to reply, at each game's default settings. Run: python -m benchmarks.play

A reply is all that the kernel does between a click and the next picture: the search, any second search for a faster
win, the count of what minimax would need, and the scene. Each game is played to its end several times, against
seeded random moves, and by the engine against itself. The slowest reply of them all is the one that counts.
"""

import sys
import time
from collections.abc import Iterator
from random import Random
from statistics import median

import ttt_viz as tv
from benchmarks.measure import Row, report
from ttt_viz.core.game import wrap

GAMES = 6
MAX_MOVES = 200  # Pacman may wander for ever.


def replies(game: tv.Game, seed: int) -> Iterator[float]:
    """The processor time of each of the engine's moves in one game."""
    widget, rng = tv.play(game, seed=seed), Random(seed)
    session = widget._session
    sides = session.survey.sides
    while not session.is_over and len(session.plies) < MAX_MOVES:
        # The first game is all the engine's. Then it takes each side in turn; alone, it mends random moves.
        engines = seed == 0 or (session.turn is sides[seed % 2] if len(sides) == 2 else rng.random() < 0.7)
        if engines or session.must_pass:
            start = time.process_time()
            session.advance()
            widget._draw()
            yield time.process_time() - start
        else:
            session.configure(engine="neither")
            session.move(rng.choice(session.legal))


def rows() -> Iterator[Row]:
    """The results, as they are measured."""
    for game in (tv.TicTacToe(), tv.Othello(), tv.ConnectFour(), tv.Pegs(), tv.Pacman()):
        times = [1000 * seconds for seed in range(GAMES) for seconds in replies(game, seed)]
        yield Row(f"play {wrap(game).name}: median reply", median(times), "ms")
        yield Row(f"play {wrap(game).name}: slowest of {len(times)} replies", max(times), "ms", most=300)


if __name__ == "__main__":
    sys.exit(report(rows()))
