"""How long a student waits for `tv.check`, and what watching costs. Run: python -m benchmarks.diagnose"""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import ttt_viz as tv
from benchmarks.measure import Row, best_of, report
from tests.diagnose import correct, own_boards, test_cs50_modules, wrong
from tests.diagnose.logs.printing import connect_four

# A flat row's calls do next to nothing, so the same cost for each call is a far larger multiple.
WHOLE_CALLS = (
    ("minimax, make and undo", partial(own_boards.make_and_undo, "X........"), 15),
    ("minimax, own class and dicts", partial(own_boards.own_class_and_dicts, "X........"), 15),
    ("alpha-beta, copied rows", partial(own_boards.pair_on_copied_rows, "........."), 15),
    ("negamax, strings", partial(own_boards.fail_hard_negamax_on_strings, "........."), 15),
    ("alpha-beta, NumPy", partial(own_boards.numpy_with_the_move_first, "........."), 15),
    ("alpha-beta, python-chess", partial(own_boards.python_chess, depth=5), 15),
    ("alpha-beta, a flat row", partial(own_boards.flat_row, Random(0).choices(range(-999, 999), k=2**18)), None),
)


def rows() -> Iterator[Row]:
    """The slowest check among the test suite's programs, right and wrong; then what watching costs."""
    right = [partial(tv.check, search) for search in correct.ALPHABETA]
    right += [partial(tv.check, search, "minimax") for search in correct.MINIMAX]
    right += [partial(tv.check, search, "expectimax") for search in correct.EXPECTIMAX]
    right += [partial(tv.check, search, depth=3) for search in correct.DEPTH_LIMITED]
    faulty = [partial(tv.check, search, **dict(*options)) for _, _, search, *options in wrong.WRONG]
    yield Row(f"check: the slowest of {len(right)} correct searches", max(best_of(1, *right)), "s", most=2)
    yield Row(f"check: the slowest of {len(faulty)} wrong searches", max(best_of(1, *faulty)), "s", most=2)
    (seconds,) = best_of(2, lambda: tv.watch(correct.paired, tv.TicTacToe()))
    yield Row("watch: alpha-beta on tic-tac-toe, 18,297 nodes", seconds, "s")
    for what, setup, most in WHOLE_CALLS:
        search = setup()
        plain, watched = best_of(5, search, partial(tv.watch, search))
        yield Row(f"watch of a whole call: {what}", watched / plain, "x plain", most=most)
    (seconds,) = best_of(1, partial(tv.check, own_boards.make_and_undo("X........")))
    yield Row("check of a whole call: minimax, 59,705 nodes", seconds, "s")
    for what, changes in (("alpha-beta", ()), ("no pruning", ("best >= beta", "False"))):
        (seconds,) = best_of(1, partial(tv.check, test_cs50_modules.module(*changes)))
        yield Row(f"check of a CS50 module on every position: {what}", seconds, "s")
    yield from log_rows()


def log_rows() -> Iterator[Row]:
    """How long a million lines take, from a file. They are Connect Four's, with every field, and most are distinct."""
    with TemporaryDirectory() as folder:
        log = Path(folder, "search.log")
        log.write_text(connect_four(at_least=1_000_000), encoding="utf-8")
        watched, checked = best_of(2, partial(tv.watch, log), partial(tv.check, log))
    yield Row("watch of a log: 1,000,000 lines", watched, "s", most=10)
    yield Row("check of a log: 1,000,000 lines", checked, "s")


if __name__ == "__main__":
    sys.exit(report(rows()))
