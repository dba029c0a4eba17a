"""Principal variation search: its windows and re-searches, wherever they show. test_properties.py has its bounds."""

import json
from math import inf
from types import SimpleNamespace

import numpy
import pytest
from hypothesis import strategies as st

import ttt_viz as tv
from tests.oracle import Graph, any_games, games, holds, minimax, narrated_pvs, orders, play, same, sweep
from tests.view.player.reading import said
from ttt_viz.cli import main
from ttt_viz.view.showing import playback_of

TREE = [[3, 12], [2, 4], [[5, 1], 8]]
FIELDS = {"enter": ("alpha", "beta"), "research": ("value", "move")}


def step_of(trace, kind):
    return next(event.step for event in trace.events if event.kind == kind)


@sweep(games(chance=False) | games(True, chance=False), sample=130, wide=400)
def test_windows_and_researches_are_those_of_negascout(game):
    events = [event for event in tv.pvs(game).events if event.kind in FIELDS]
    assert [(e.kind, e.path, *(getattr(e, field) for field in FIELDS[e.kind])) for e in events] == narrated_pvs(game)


@sweep(any_games(), st.sampled_from([0.1, 1 / 3, 1e-7, 1e17]), st.booleans(), sample=100, wide=300)
def test_values_need_not_be_whole_numbers(game, scale, prune_ties):
    game = Graph([spot._replace(number=spot.number * scale) for spot in game.spots])
    trace = tv.pvs(game, prune_ties=prune_ties)
    assert (trace.value, trace.bound) == (tv.minimax(game).value, "exact")
    for node in trace.nodes:
        truth = minimax(game, play(game, node.path))
        assert holds(node.value / scale, node.bound, truth / scale)


def test_a_null_window_is_as_fine_as_the_bounds_are():
    windows = [(node.alpha, node.beta) for node in tv.pvs([3, 1, 3.25, 2]).children]
    assert windows == [(-inf, inf), (3, 4), (3, 4), (3.25, 3.26)]


@sweep(any_games(), orders, sample=100, wide=300)
def test_an_edge_is_pruned_only_if_no_visit_followed_it(game, order):
    trace = tv.pvs(game, order=order)
    entered = {node.path for node in trace.nodes}
    edges = {(*path, move) for path in entered for move in game.actions(play(game, path))}
    assert sorted(trace.pruned) == sorted(edges - entered)


@sweep(games(chance=False), st.integers(3, 40), sample=60, wide=200)
def test_a_search_that_is_stopped_invents_no_improvement(game, budget):
    whole = tv.deepen(game, algorithm="pvs").events
    if budget > 1 + len(game.spots[0].children) * 2:
        part = [event for event in tv.deepen(game, algorithm="pvs", max_nodes=budget).events if event.kind != "stop"]
        assert part == whole[: len(part)]


def test_the_captions_say_why_a_move_is_searched_again():
    trace = tv.pvs(TREE)
    again = step_of(trace, "research")
    captions = [said(trace, step) for step in range(len(trace.events))]
    assert "MAX probes the third move with the null window (3, 4), to see if it beats 3. MIN is to move." in captions
    assert "Cutoff. MAX can get 5 or more here, which answers the probe at the root. " in "".join(captions)
    assert "no better" not in captions[again - 1]
    assert captions[again : again + 2] == [
        "Re-search. The probe shows that the third move beats α = 3: it is worth at least 5. "
        "A null window cannot tell by how much, so the move is searched again.",
        "MAX tries the third move again, now with the whole window (3, +∞). MIN is to move.",
    ]
    assert captions[-1].endswith("Best for MAX is the third move.")
    assert [(child.move, child.bound) for child in trace.children][2:] == [(2, "lower"), (2, "exact")]


def test_a_picture_shows_a_research_only_once_it_is_decided_on(tmp_path):
    trace = tv.pvs(TREE)
    for step, copies in ((step_of(trace, "research") - 1, 1), (step_of(trace, "research"), 2)):
        trace.save(file := tmp_path / "still.svg", step=step, caption=False)
        assert (file.read_text().count(">8</text>"), file.read_text().count(">again</text>")) == (copies, copies - 1)


def test_a_picture_of_one_move_shows_the_visit_that_is_under_way():
    trace = tv.pvs(TREE)
    probe, again = (child.steps for child in trace.children[2:])
    assert ["β 4" in trace.graph(steps[1], path=[2]).source for steps in (probe, again)] == [True, False]
    assert "hidden" not in trace.graph(probe[1], path=[2]).source
    assert trace.graph(path=[2]).source == trace.graph(again[-1], path=[2]).source


@pytest.mark.parametrize("wrap", [int, lambda n: numpy.array([n, n])])
def test_moves_may_be_listed_twice_and_need_not_be_comparable(wrap):
    moves = list(map(wrap, [1, 5, 5, 3, 7]))
    game = SimpleNamespace(initial=0, to_move=lambda _: tv.MAX, actions=lambda _: moves, is_terminal=bool, utility=int)
    game.result = lambda _, move: int(numpy.max(move))
    visits = [(child.value, child.beta) for child in tv.pvs(game).children]
    assert visits == [(1, inf), (5, 2), (5, inf), (5, 6), (3, 6), (7, 6), (7, inf)]


def test_the_search_behind_the_best_order_can_search_again_too():
    tree = [[[[2], ["chance", ["MAX", 0, 2]]]]]
    assert tv.pvs(tree, order="best", forward_prune=2, evaluate=lambda _: 0).value == tv.minimax(tree).value


@pytest.mark.parametrize(
    "suffix", [".html", ".svg", ".png", ".pdf", ".tex", ".dot", pytest.param(".gif", marks=pytest.mark.slow)]
)
def test_it_exports(suffix, tmp_path):
    tv.pvs(TREE).save(file := tmp_path / f"pvs{suffix}")
    assert file.stat().st_size > 2_000


def test_it_is_saved_in_version_2_and_comes_back(tmp_path):
    trace, file = tv.pvs(tv.TicTacToe(), depth=4, cache="symmetry"), tmp_path / "pvs.json"
    trace.save(file)
    document, loaded = json.loads(file.read_text()), tv.load(file)
    assert document["version"] == 2
    assert [said(loaded, step) for step in range(len(trace.events))] == [
        said(trace, step) for step in range(len(trace.events))
    ]
    document["summary"]["algorithm"] = "mtdf"
    file.write_text(json.dumps(document))
    with pytest.raises(ValueError, match=r"'mtdf', which this ttt_viz does not know\. Upgrade"):
        tv.load(file)


@sweep(games(chance=False), sample=60, wide=200)
def test_in_a_comparison_the_other_search_waits_through_a_research(game):
    both = tv.compare(tv.minimax(game), tv.pvs(game))
    schedule = playback_of(both).schedule
    steps = [schedule.steps_at(position) for position in range(schedule.length)]
    assert steps[-1] == (len(both.a.events) - 1, len(both.b.events) - 1)
    for (a0, b0), (a1, b1) in zip(steps, steps[1:], strict=False):  # noqa: RUF007
        assert {a1 - a0, b1 - b0} in ({1}, {0, 1})
        if a1 > a0 and b1 > b0:
            assert both.a.events[a1].path == both.b.events[b1].path


def test_it_is_charted():
    data = tv.charts.by_ply(tv.pvs(TREE)).data
    assert (data["nodes"], data["re-searches"]) == ({0: 1, 1: 4, 2: 7, 3: 3}, {0: 0, 1: 1, 2: 0, 3: 0})
    chart = tv.charts.cache_savings(tv.TicTacToe(), depth=4, algorithm="pvs")
    assert chart.data["no cache"][4] == tv.pvs(tv.TicTacToe(), depth=4).stats.nodes


def test_it_can_be_chosen_wherever_a_search_can(capsys):
    assert main(["show", str(TREE), "-a", "pvs"]) == 0
    assert capsys.readouterr().out == f"{tv.pvs(TREE)}\n" == f"{tv.explore(TREE, algorithm='pvs').trace}\n"
    assert same(tv.match(TREE, {"algorithm": "pvs"}, {"algorithm": "pvs"}, opening=0, swap=False).mean, 5)
    with pytest.raises(ValueError, match=r"'alphabeta', .* not 'pvs'"):
        tv.practice(TREE, algorithm="pvs")
