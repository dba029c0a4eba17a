"""Every search, with its options crossed, against the oracle."""

from math import inf

import ttt_viz as tv
from tests.oracle import back_up, holds, minimax, play, same, searches, sweep
from ttt_viz.view.trace import summary_of


def truth_of(name, game, path, depth):
    left = inf if depth is None else depth - len(path)
    return minimax(game, play(game, path), left, random_opponent=name == "expectimax")


def with_depths(trace):
    """Each node, and the depth limit of the search that entered it."""
    iteration = 0
    for node in trace.nodes:
        iteration += not node.path
        yield node, iteration if trace.iterations else trace.depth


@sweep(searches(extras=False), sample=250, wide=1500)
def test_the_value_and_the_line_are_those_of_plain_minimax(search):
    name, game, options = search
    trace = getattr(tv, name)(game, **options)
    truth = truth_of(name, game, (), options["depth"])
    low, high = options.get("window", (-inf, inf))
    assert holds(trace.value, trace.bound, truth)
    if trace.bound != "exact":
        assert trace.value >= high if trace.bound == "lower" else trace.value <= low
        assert trace.bound != "unproven"
    elif not trace.iterations or trace.depth == options["depth"] or (low, high) == (-inf, inf):
        assert same(truth_of(name, game, trace.line[:1], trace.depth), trace.value)
    if low < truth < high or (low, high) == (-inf, inf):
        assert trace.bound == "exact"
        for ply in range(len(trace.line)):
            assert same(truth_of(name, game, trace.line[: ply + 1], trace.depth), truth)
        end = play(game, trace.line)
        chooses = (tv.MAX,) if name == "expectimax" else (tv.MAX, tv.MIN)
        assert game.is_terminal(end) or len(trace.line) == trace.depth or game.to_move(end) not in chooses


@sweep(searches(extras=False), sample=100, wide=300)
def test_the_first_best_move_wins_a_tie(search):
    name, game, options = search
    options = {**options, "order": None}
    options.pop("window", None)
    name = options.pop("algorithm", name)
    trace = getattr(tv, name.replace("deepen", "alphabeta"))(game, **options)
    if trace.line:
        worths = [truth_of(name, game, (move,), options["depth"]) for move in game.actions(game.initial)]
        assert trace.move == [same(worth, trace.value) for worth in worths].index(True)


@sweep(searches(), sample=230, wide=700)
def test_every_bound_is_true(search):
    name, game, options = search
    trace = getattr(tv, name)(game, **{**options, "quiescence": False, "singular": None})
    assert holds(trace.value, trace.bound, truth_of(name, game, (), trace.depth))
    for node, depth in with_depths(trace):
        if node.value is not None:
            assert holds(node.value, node.bound, truth_of(name, game, node.path, depth)), node


@sweep(searches(), sample=160, wide=500)
def test_a_value_is_exact_whenever_no_unsearched_move_could_change_it(search):
    name, game, options = search
    options = {**options, "quiescence": False, "singular": None}
    for left_out in ("max_nodes", "algorithm", "fail_hard"):  # A fail-hard node keeps some of what it knows to itself.
        options.pop(left_out, None)
    name = {"deepen": "alphabeta", "pvs": "alphabeta"}.get(name, name)  # The paths below must be entered once each.
    trace = getattr(tv, name)(game, **options)
    nodes = {node.path: node for node in trace.nodes}
    sources = {event.path: event.source for event in trace.events if event.kind == "hit"}

    def if_unsearched_are(worth, path):
        if path not in nodes:
            return worth
        if path in sources:
            return if_unsearched_are(worth, sources[path])
        if nodes[path].kind in ("terminal", "evaluated"):
            return nodes[path].value
        state = play(game, path)
        if name == "max_search" and worth > 0:
            worth = nodes[path].beta
        values = {move: if_unsearched_are(worth, (*path, move)) for move in game.actions(state)}
        value = back_up(game, state, values, name == "expectimax")
        return worth if value != value else value

    for path, node in nodes.items():
        if name != "max_search" or not options["forward_prune"]:
            proven = [same(if_unsearched_are(worth, path), node.value) for worth in (-inf, inf)]
            assert node.bound == [["unproven", "upper"], ["lower", "exact"]][proven[0]][proven[1]], node


@sweep(searches(), sample=230, wide=700)
def test_a_search_without_a_record_answers_the_same(search):
    name, game, options = search
    kept, bare = (getattr(tv, name)(game, record=record, **options) for record in (True, False))
    assert summary_of(bare) == summary_of(kept)


@sweep(searches(), sample=160, wide=500)
def test_pruning_caching_and_ordering_do_not_change_an_extended_search(search):
    name, game, options = search
    shape = {key: options[key] for key in ("depth", "quiescence", "singular") if key in options}
    plain = (tv.expectimax if name == "expectimax" else tv.minimax)(game, **shape)
    options = {**options, "forward_prune": None}
    options.pop("max_nodes", None)
    trace = getattr(tv, name)(game, **options)
    assert holds(trace.value, trace.bound, plain.value)
    assert trace.bound == "exact" or options["window"] != (-inf, inf)
