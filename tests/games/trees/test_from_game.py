"""Tree(game, depth=), against the search of the game itself."""

import pickle

import chess
import pytest

import ttt_viz as tv
from tests.algorithms.test_maxn import Nim as ThreeWayNim
from ttt_viz.view.draw.vertices import chosen_part
from ttt_viz.view.trace import record_of

TIC_TAC_TOE = tv.TicTacToe("XO./.X./..O")
GAMES = {
    "tic-tac-toe": (TIC_TAC_TOE, 3, None),
    "O began, to the end": (tv.TicTacToe("OXO/X../XO.:O"), None, None),
    "Nim": (tv.Nim(1, 2, 2), 3, lambda state: sum(state.heaps) / 7),
    "Othello": (tv.Othello(size=4), 3, "discs"),
    "one player": (tv.Pegs(), 3, None),
    "two ghosts": (tv.Pacman("teamwork"), 4, None),
    "chance": (tv.Pacman("trapped", ghosts="random"), 5, None),
    "chess": (chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"), 2, None),
    "unequal chances": (tv.Tree("MAX\n  CHANCE: 1\n    1/4 -> MIN: 7\n      1\n    3/4 -> 2\n  3"), 2, None),
}


def nodes_of(trace):
    record = record_of(trace)
    rows, looks = record.rows, record.appearance
    return [
        (rows.values[node], rows.ends[node], looks.player(kind), looks.move_labels(node), looks.info(node).picture)
        for node, kind in enumerate(rows.kinds)
    ]


@pytest.mark.parametrize("search", [tv.minimax, tv.alphabeta, tv.expectimax])
@pytest.mark.parametrize("name", GAMES)
def test_it_is_searched_as_the_game_is_node_for_node(name, search):
    game, depth, evaluate = GAMES[name]
    tree = tv.Tree(game, depth=depth, evaluate=evaluate)
    assert nodes_of(search(tree)) == nodes_of(search(game, depth=depth, evaluate=evaluate))
    assert tv.Tree(tree.to_outline()) == tree


def test_a_game_with_a_utility_for_each_player():
    of_tree, of_game = tv.maxn(tv.Tree(ThreeWayNim(6), depth=3)), tv.maxn(ThreeWayNim(6), depth=3)
    assert (of_tree.value, nodes_of(of_tree)) == (of_game.value, nodes_of(of_game))


def test_pruned_nodes_have_their_boards_in_copies_and_in_files(tmp_path):
    tree = tv.Tree(TIC_TAC_TOE, depth=2)
    pictures = sorted(TIC_TAC_TOE.picture(tv.after(TIC_TAC_TOE, *map(int, path)).initial) for path, _ in tree.walk())
    copies = tree.with_leaf(("3", "4"), 5), tree.with_child_moved(("3",), 2), pickle.loads(pickle.dumps(tree))
    for each in (tree, tv.Tree(tree), tv.exercises.orderings(tree).most, *copies):
        trace = tv.alphabeta(each)
        trace.save(tmp_path / "trace.json")
        record = record_of(tv.load(tmp_path / "trace.json"))
        assert trace.pruned and record.appearance.players == ("X", "O")
        assert sorted(vertex.info.picture for vertex in chosen_part(record, 0, None)) == pictures


@pytest.mark.parametrize("name", ["O began, to the end", "Nim", "chance"])
def test_it_can_be_explored_and_practised(name, tmp_path):
    game, depth, evaluate = GAMES[name]
    tree = tv.Tree(game, depth=depth, evaluate=evaluate)
    widget = tv.explore(tree)
    leaf = max(widget._scene["editable"]["paths"], key=len)
    widget._receive({"source": "leaf", "path": leaf, "value": "7"})
    widget._worker.wait()
    assert not widget._scene["error"] and record_of(widget.trace).appearance.board == game.board
    assert eval(widget.code).value == widget.trace.value
    tv.practice(tree).save(tmp_path / "practice.html")


def test_too_large_a_tree_is_refused_before_anything_is_evaluated():
    with pytest.raises(tv.LimitError, match="depth=5"):
        tv.Tree(tv.ConnectFour(), depth=40, evaluate=lambda _: 1 / 0)
    with pytest.raises(tv.LimitError):
        tv.Tree(tv.Pacman("thrashing"))


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        (TIC_TAC_TOE, {"depth": -1}, "depth"),
        (TIC_TAC_TOE, {"depth": 1.5}, "depth"),
        (TIC_TAC_TOE, {"depth": 1, "root": "min"}, "root"),
        (TIC_TAC_TOE, {"depth": 1, "evaluate": lambda _: "good"}, "number"),
        (tv.Tree([[1, 2], [3, 4]]), {"depth": 1}, "estimate"),
        ([[1, 2], [3, 4]], {"depth": 1}, "for a game"),
        (tv.TicTacToe, {"depth": 1}, "class"),
    ],
)
def test_what_cannot_be_made_is_refused(spec, options, message):
    with pytest.raises(ValueError, match=message):
        tv.Tree(spec, **options)
