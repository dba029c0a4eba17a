import gc
import signal
import tracemalloc

import pytest

import ttt_viz as tv
from tests.search.games import Count, count_with
from ttt_viz.core.progress import Progress
from ttt_viz.search.search import progress_callback

EVERYTHING = {"cache": True, "order": "random", "cutoff_test": lambda state, ply: False, "quiescence": list}


@pytest.mark.parametrize("search", [tv.minimax, tv.alphabeta, tv.expectimax])
@pytest.mark.parametrize("options", [{}, {"record": False}, {"order": "best"}, EVERYTHING])
def test_a_game_with_cycles(search, options):
    with pytest.raises(tv.LimitError, match=r"200 plies.*depth="):
        search(Count(wrap=3), **options)


def test_the_deepest_game_allowed_can_be_read():
    trace = tv.expectimax(Count(200, steps=(1,)), **EVERYTHING)
    assert (len(trace.nodes[-1].path), trace.events[-1].kind, trace.pruned) == (200, "return", [])


@pytest.mark.parametrize("options", [{}, {"cache": True}, {"depth": 3}, {"record": False}])
def test_max_nodes_is_exact(options):
    game = tv.TicTacToe("XO./.../...")
    nodes = tv.alphabeta(game, **options).stats.nodes
    assert tv.alphabeta(game, max_nodes=nodes, **options).stats.nodes == nodes
    with pytest.raises(tv.LimitError, match=r"depth=.*max_nodes="):
        tv.alphabeta(game, max_nodes=nodes - 1, **options)


@pytest.mark.parametrize("search", [tv.alphabeta, tv.deepen])
def test_a_hopeless_game_fails_at_once(search):
    with pytest.raises(tv.LimitError, match="too large to search to the end"):
        search(count_with(needs_depth=True))


def memory(work):
    """Bytes still held after the work, by what it returns, and at the peak."""
    gc.disable()
    tracemalloc.start()
    try:
        _held = work()
        return tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()


def test_a_record_keeps_at_most_48_bytes_a_node():
    tv.alphabeta(tv.TicTacToe())  # The game makes each state on first use, and keeps it.
    assert 20 < memory(lambda: tv.alphabeta(tv.TicTacToe()))[0] / 18_297 <= 48


def test_without_a_record_memory_does_not_grow():
    tv.alphabeta(tv.TicTacToe())  # The game makes each state on first use, and keeps it.
    assert memory(lambda: tv.alphabeta(tv.TicTacToe(), record=False))[1] < 50_000


@pytest.mark.parametrize("search", [tv.minimax, tv.deepen])
def test_ctrl_c_stops_at_once_and_leaves_nothing_behind(search):
    game, calls = tv.TicTacToe(), [0]
    result = game.result

    def interrupted(state, move):
        calls[0] += 1
        if calls[0] == 5000:
            signal.raise_signal(signal.SIGINT)
        return result(state, move)

    def work():
        with pytest.raises(KeyboardInterrupt) as caught:
            search(game, cache=True)
        return caught  # As a notebook keeps the last traceback.

    tv.minimax(game, cache=True)  # The game makes each state on first use, and keeps it.
    game.result = interrupted
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        held, peak = memory(work)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert calls == [5000]
    assert held < peak / 2
    assert Progress._outermost is None
    assert tv.alphabeta(game).stats.nodes == 18_297


@pytest.mark.parametrize("search", [tv.minimax, tv.deepen])
def test_a_progress_callback_can_stop_a_search(search):
    def stop(nodes):
        if nodes > 100:
            raise tv.LimitError("enough")

    token = progress_callback.set(stop)
    try:
        with pytest.raises(tv.LimitError, match="enough"):
            search(tv.TicTacToe())
    finally:
        progress_callback.reset(token)
