"""A search that is part of another is drawn in the other's tree."""

import random

import pytest

import ttt_viz as tv
from tests.exams import THIRDS
from tests.view.player.reading import read_at, said, switch, tree_in_player
from tests.zoo import ENDING, TEXTBOOK, sampled, student
from ttt_viz.view.showing import playback_of, stills_of

GAME = tv.TicTacToe(ENDING)
NESTED = {
    "textbook": lambda: (tv.minimax(TEXTBOOK), tv.alphabeta(TEXTBOOK)),
    "part first": lambda: (tv.alphabeta(GAME), tv.minimax(GAME)),
    "cache": lambda: (tv.minimax(GAME), tv.minimax(GAME, cache=True)),
    "ties": lambda: (tv.alphabeta(GAME, prune_ties=False), tv.alphabeta(GAME)),
    "bounds": lambda: (tv.expectimax(THIRDS), tv.expectimax(THIRDS, bounds=(0, 10))),
    "deep": lambda: (tv.minimax(tv.Tree.random(2, 4, seed=3)), tv.alphabeta(tv.Tree.random(2, 4, seed=3))),
}
APART = {
    "orders": lambda: (tv.minimax(GAME), tv.alphabeta(GAME, order="best")),
    "depths": lambda: (tv.minimax(GAME, depth=1), tv.minimax(GAME, depth=2)),
    "averages": lambda: (tv.minimax(TEXTBOOK), tv.expectimax(TEXTBOOK)),
    "other leaves": lambda: (tv.minimax([[3, 12], [1, 4]]), tv.alphabeta([[3, 12], [2, 4]])),
    "watched": lambda: (tv.minimax(TEXTBOOK), tv.watch(student, TEXTBOOK)),
    "nothing pruned": lambda: (tv.minimax([[1, 2], [3, 4]]), tv.alphabeta([[1, 2], [3, 4]])),
}


@pytest.mark.parametrize("name", [*NESTED, *APART])
def test_only_a_search_that_is_part_of_the_other_shares_its_tree(name):
    assert playback_of(tv.compare(*(NESTED | APART)[name]())).panels == (1 if name in NESTED else 2)


@pytest.mark.parametrize("name", sampled(NESTED, "textbook", "part first", "cache"))
def test_the_player_and_the_stills_agree_at_every_step(name, open_saved):
    both = tv.compare(*NESTED[name]())
    page, stills = switch(open_saved(both), "Whole tree", on=True), stills_of(both)
    positions = range(playback_of(both).length())
    for at, (panel,) in zip(positions, read_at(page, positions), strict=True):
        looks = stills.looks(at)
        nodes, edges, windows = tree_in_player(panel)
        assert nodes == [(look.status, look.value) for look in looks], at
        assert edges == [(look.edge, look.slashed) for look in looks[1:]], at
        assert windows == {i: list(look.window) for i, look in enumerate(looks) if look.window}, at
        assert [status for status, _ in nodes].count("current") == 1
        assert panel["caption"] == stills._words(at)
        if at % 40 == 0:  # Drawing every board of the tree is slow, and adds nothing to the words.
            assert (panel["caption"],) == stills.scene(at, True).captions


def test_what_is_in_colour_is_what_alpha_beta_entered_with_its_values():
    for seed in range(25):
        tree = tv.Tree.random(random.Random(seed).choice([2, 3]), 3, seed=seed)
        whole, part = tv.minimax(tree), tv.alphabeta(tree)
        if part.pruned:
            both = tv.compare(whole, part)
            last = stills_of(both).looks(playback_of(both).length() - 1)
            looks = {node.path: look for node, look in zip(whole.nodes, last, strict=True)}
            coloured = {path: look.value.lstrip("≥≤").rstrip("?") for path, look in looks.items() if look.by == "part"}
            assert coloured == {node.path: str(node.value).replace("-", "−") for node in part.nodes}
            assert [path for path, look in looks.items() if look.slashed] == part.pruned


@pytest.mark.parametrize("name", ["textbook", "part first", "deep", "bounds"])
def test_at_a_key_step_the_whole_reads_a_leaf_that_the_part_skipped(name):
    a, b = NESTED[name]()
    playback = playback_of(tv.compare(a, b).show(steps="key"))
    whole, part = (0, b) if a.stats.nodes > b.stats.nodes else (1, a)
    stops = (playback.schedule.steps_at(at)[whole] for at, is_stop in enumerate(playback.stops) if is_stop)
    read = [event.path for event in map((a, b)[whole].events.__getitem__, stops) if event.kind == "leaf"]
    assert read and not set(read) & {node.path for node in part.nodes}


def test_tic_tac_toe_has_one_tree_two_bars_on_one_scale_and_a_verdict(open_saved):
    whole, part = tv.minimax(tv.TicTacToe()), tv.alphabeta(tv.TicTacToe())
    both = tv.compare(whole, part)
    page, schedule = open_saved(both), playback_of(both).schedule
    positions = random.Random(3).sample(range(1, schedule.length - 1), 25)
    for at, (panel,) in zip(positions, read_at(page, positions), strict=True):
        (_, before), (step, own_step) = schedule.steps_at(at - 1), schedule.steps_at(at)
        if before == own_step:
            assert panel["caption"].startswith("Minimax only.")
            assert said(whole, step).endswith(panel["caption"].removeprefix("Minimax only. "))
        else:
            assert panel["caption"] == said(part, own_step)
    page.keyboard.press("End")
    assert page.get_by_role("status").inner_text().startswith("Same move, 30 times fewer nodes")
    long, short = (bar.bounding_box()["width"] for bar in page.locator(".count-bars i").all())
    assert long / short == pytest.approx(549_946 / 18_297, rel=0.02)
    assert page.locator(".large-board").count() == page.locator(".map-view").count() == 1


def test_a_part_that_answers_otherwise_is_not_said_to_agree():
    tree = [[5, 6], [9, 8], [1, 2]]
    both = tv.compare(tv.minimax(tree), tv.alphabeta(tree, window=(0, 4)))
    (last,) = stills_of(both).scene(None, True).captions
    assert last.startswith("Another move") and "≥5" in last and "8" in last


def test_a_window_is_lit_only_at_its_cutoff():
    both = tv.compare(tv.minimax(TEXTBOOK), tv.alphabeta(TEXTBOOK))
    lit = [at for at in range(playback_of(both).length()) if any(look.lit for look in stills_of(both).looks(at))]
    assert len(lit) == both.b.stats.cutoffs
