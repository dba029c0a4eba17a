"""A snapshot, which leaps to its step, against a replay from the start."""

from math import inf, isnan

import pytest

import ttt_viz as tv
from tests.oracle import holds, minimax, play, same, searches, sweep
from ttt_viz.search.record.snapshot import Snapshot
from ttt_viz.view.trace import record_of


def replay(trace):
    """After each event: the path as [node, α, β, v], the counts, and the nodes entered and finished."""
    path, counts, finished = [], dict.fromkeys(("enter", "leaf", "cutoff", "hit"), 0), set()
    for event in trace.events:
        if path and path[-1][0] in finished and (event.kind != "stop" or len(path) > 1):
            path.pop()
        if event.kind == "enter":
            path.append([counts["enter"], event.alpha, event.beta, None])
        elif event.kind == "narrow":
            path[-1][1 if event.side == "alpha" else 2] = event.value
        elif hasattr(event, "value") and event.kind != "research":
            path[-1][3] = event.value
        if event.kind in ("leaf", "hit", "return"):
            finished.add(path[-1][0])
        if event.kind in counts:
            counts[event.kind] += 1
        yield path, tuple(counts.values()), finished


@sweep(searches(), sample=100, wide=1000)
def test_any_step_is_as_if_replayed_from_the_start(search):
    name, game, options = search
    trace = getattr(tv, name)(game, **options)
    steps = record_of(trace).steps
    for step, (path, counts, finished) in enumerate(replay(trace)):
        snapshot = Snapshot(steps, step)
        found = [[p.node, p.alpha, p.beta, None if isnan(p.v) else p.v] for p in snapshot.path]
        if options.get("fail_hard") and trace.events[step].kind == "return":
            found[-1][3] = snapshot.value  # It need not be v.
        assert found == path
        assert snapshot.counts() == counts
        for node in range(step % 7, len(steps.rows), 7):
            status = "finished" if node in finished else "active" if node < counts[0] else "unvisited"
            assert snapshot.status(node) == ("current" if node == path[-1][0] else status)


def read_label(label):
    bound = "unproven" if label.endswith("?") else {"≥": "lower", "≤": "upper"}.get(label[0], "exact")
    top, _, bottom = label.strip("≥≤?≈").replace("−", "-").replace("∞", "inf").partition("/")
    return float(top) / float(bottom or 1), bound


@sweep(searches(), sample=100, wide=1000)
def test_every_running_label_and_best_move_is_true(search):
    name, game, options = search
    trace = getattr(tv, name)(game, **{**options, "quiescence": False, "singular": None})
    steps = record_of(trace).steps
    rows, roots = steps.rows, steps.rows.roots()

    def truth(node):
        nodes, moves = rows.lineage(node)
        depth = roots.index(nodes[0]) + 1 if trace.iterations else trace.depth or inf
        return minimax(game, play(game, moves), depth - len(moves), name == "expectimax")

    truths = [truth(node) for node in range(len(rows))]
    for step in range(len(steps)):
        for now in Snapshot(steps, step).path:
            if now.label:
                shown, bound = read_label(now.label)
                value = rows.values[now.node] if steps.closes[now.node] == step else now.v
                assert shown == pytest.approx(value, rel=1e-2, abs=1e-9)
                assert holds(value, bound, truths[now.node])
                if bound == "exact" and now.best is not None and not options["forward_prune"]:
                    assert same(truths[now.best], now.v)


def test_moves_are_pruned_at_the_cutoff_and_not_before():
    trace = tv.alphabeta([[10, 8], [4, 50]])
    cutoff = next(event.step for event in trace.events if event.kind == "cutoff")
    before, after = (Snapshot(record_of(trace).steps, step) for step in (cutoff - 1, cutoff))
    assert (before.skipped_status(4, 1), after.skipped_status(4, 1)) == ("unvisited", "pruned")
    assert [now.label for now in after.path] == ["≥8", "≤4"]


@pytest.mark.parametrize("step", [8, -9, 1.0, "1", True])
def test_a_step_that_does_not_exist(step):
    with pytest.raises(ValueError, match="0 to 7"):
        Snapshot(record_of(tv.minimax([1, 2])).steps, step)
