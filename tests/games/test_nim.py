from functools import reduce
from itertools import combinations, product
from operator import xor

import pytest

import ttt_viz as tv
from tests.games.walks import reachable
from ttt_viz.cli import main
from ttt_viz.games.named import game_named


@pytest.mark.parametrize("misere", [False, True])
def test_boutons_theorem(misere):
    game = tv.Nim(1, 3, 5, 7, misere=misere)
    solution = tv.solve(game)
    for state in reachable(game):
        is_lost = reduce(xor, state.heaps) == (1 if misere and max(state.heaps) <= 1 else 0)
        assert solution.worth(state).value == (-1 if is_lost else 1) * (1 if state.player is tv.MAX else -1)


@pytest.mark.parametrize(
    ("take", "period"),
    [((1, 2, 3), "0123"), ((1, 3, 4), "0101232"), ((2, 5, 6), "00110213021"), ((2,), "0011")],
)
def test_two_heaps_are_lost_when_their_sprague_grundy_values_are_equal(take, period):
    for heaps in product(range(14), (0, 1, 4, 6, 7)):
        first, second = (period[size % len(period)] for size in heaps)
        assert tv.solve(tv.Nim(*heaps, take=take)).value == (-1 if first == second else 1)


def test_the_game_of_21():
    lost = [n for n in range(1, 22) if tv.alphabeta(tv.Nim(n, misere=True, take=(1, 2, 3)), cache=True).value == -1]
    assert lost == [1, 5, 9, 13, 17, 21]


def test_whoever_cannot_take_loses_or_in_misere_play_wins():
    for heaps, take in (((0,), None), ((0, 0), None), ((1, 1), (2, 3))):
        assert [tv.minimax(tv.Nim(*heaps, take=take, misere=misere)).value for misere in (False, True)] == [-1, 1]


@pytest.mark.parametrize("most", [4, pytest.param(7, marks=pytest.mark.slow)])
def test_the_evaluation_is_never_wrong(most):
    takes = [None, *(take for n in (1, 2, 3) for take in combinations(range(1, most + 1), n))]
    for take, misere in product(takes, (False, True)):
        game = tv.Nim(most - 1, most + 1, 2 * most, misere=misere, take=take)
        solution = tv.solve(game)
        assert all(game.predicted_value(state) == solution.worth(state).value for state in reachable(game))


def test_every_search_and_player_finds_the_one_winning_move(tmp_path):
    game = tv.Nim(1, 2, 2)
    for search in (tv.minimax, tv.alphabeta, tv.pvs, tv.deepen, tv.mcts, tv.maxn):
        trace = search(game)
        trace.save(tmp_path / "nim.json")
        assert trace.move == ("a", 1)
        assert repr(tv.picture(tv.load(tmp_path / "nim.json"))) == repr(tv.picture(trace))
    assert tv.match(tv.Nim(3, 4, 5), {"depth": 1}, "random", swap=False).wins == 20


@pytest.mark.parametrize("heaps", [(0,), (21,), (100,), (1, 2, 3, 4, 5), (0, 30, 2), (10,) * 10])
def test_the_picture_has_each_stone_in_a_place_of_its_own(heaps):
    game = tv.Nim(*heaps)
    shapes = game.board.shapes(game.picture(game.initial))
    assert [shape.text for shape in shapes if shape.text] == [str(size) for size in heaps]
    assert len({shape.points for shape in shapes if shape.fill == "gold"}) == sum(heaps)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("nim", "Nim(3, 4, 5)"),
        ("Nim:1-2-2", "Nim(1, 2, 2)"),
        ("nim:misère", "Nim(3, 4, 5, misere=True)"),
        ("nim:1 3 5 7 misere", "Nim(1, 3, 5, 7, misere=True)"),
        ("nim:21:take=1-3:misere", "Nim(21, misere=True, take=(1, 2, 3))"),
        ("nim:21:takes=1..3", "Nim(21, take=(1, 2, 3))"),
        ("nim:7,9, misere=True, take=(4, 1, 3)", "Nim(7, 9, misere=True, take=(1, 3, 4))"),
    ],
)
def test_it_is_named_as_people_type_it(text, meant):
    assert repr(game_named(text)) == meant


@pytest.mark.parametrize("setup", ["-1", "1.5", "three", "101", "1," * 11, "5:take", "5:take=0", "5:misere=false"])
def test_a_bad_name_is_refused(setup):
    with pytest.raises(ValueError):
        game_named(f"nim:{setup}")


@pytest.mark.parametrize(
    "make",
    [
        lambda: tv.Nim([1, 2]),
        lambda: tv.Nim(3, True),
        lambda: tv.Nim(10**30),
        lambda: tv.Nim(5, take=3),
        lambda: tv.Nim(5, take=range(1, 10**12)),
        lambda: tv.Nim(5, misere="no"),
        lambda: tv.Nim(2, 2).result(tv.Nim(2, 2).initial, ("c", 1)),
        lambda: tv.Nim(2, 2).result(tv.Nim(2, 2).initial, ("a", 3)),
        lambda: tv.Nim(2, 2).result(tv.Nim(2, 2).initial, 1),
    ],
)
def test_bad_arguments_and_moves_are_refused(make):
    with pytest.raises(ValueError):
        make()


def test_the_command_draws_a_part_of_it(tmp_path):
    assert main(["show", "nim:1,2,2", "--path", "a,1", "-o", str(tmp_path / "part.svg")]) == 0


def test_explore_reads_its_heaps_and_options():
    widget = tv.explore(tv.Nim(4, misere=True, take=(1, 2)))
    for source, value in (("text", "2 " + widget._scene["text"]), ("play", 0)):
        widget._receive({"source": source, "value": value})
        widget._worker.wait()
    assert "tv.after(tv.Nim(2, 4, misere=True, take=(1, 2)), ('a', 1))" in widget.code
    assert repr(eval(widget.code)) == repr(widget.trace)
