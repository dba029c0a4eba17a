"""tv.explore, driven by the messages that its JavaScript sends."""

from random import Random

import pytest

import ttt_viz as tv
from tests.widgets.driving import choose, reloaded, send
from ttt_viz.view.showing import playback_of

TREE = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
OUTLINE = "MAX A\n  keep -> MIN B: 4\n    3\n    5\n  toss -> CHANCE: 1\n    heads (1/4) -> 12\n    tails (3/4) -> inf"


def assert_code_reproduces(widget):
    *imports, call = widget.code.rsplit("; ", 1)
    names = {"tv": tv}
    exec("".join(imports), names)
    again = eval(call, names)
    if hasattr(again, "events"):
        assert list(again.events) == list(widget.trace.events)
    else:  # Monte Carlo has a record of another kind.
        assert (again.children, again.stats) == (widget.trace.children, widget.trace.stats)


def test_editing_a_tree_changes_the_pruning():
    widget = tv.explore(TREE)
    assert (widget.trace.pruned, widget.step) == ([(1, 1), (1, 2)], widget.last_step)
    send(widget, "shift", path=[2, 2], value=-2)
    assert widget.trace.pruned == [(1, 1), (1, 2), (2, 1), (2, 2)]
    assert widget._scene["counts"] == "9 nodes (was 11); minimax needs 13"
    send(widget, "leaf", path=[1, 0], value="7/2")
    assert widget.game.to_list() == [[3, 12, 8], [3.5, 4, 6], [2, 14, 5]]
    send(widget, "text", value="((10 8) (4 50))")
    assert widget.code == "tv.alphabeta([[10, 8], [4, 50]])"
    send(widget, "reset")
    assert widget.game.to_list() == TREE


@pytest.mark.parametrize(
    ("source", "details", "message"),
    [
        ("text", {"value": "[[3, 1O]]"}, "line 1, column 6"),
        ("text", {"value": ""}, "mpty"),
        ("leaf", {"path": [0, 0], "value": "[1, 2]"}, "not a number"),
        ("leaf", {"path": [0, 0], "value": "ten"}, "not a number"),
    ],
)
def test_an_error_keeps_the_last_good_picture(source, details, message):
    widget = tv.explore(TREE)
    trace, view = widget.trace, widget._view
    send(widget, source, **details)
    assert message in widget._scene["error"] and widget._scene["source"] == source
    assert widget.trace is trace and widget._view is view
    choose(widget, "algorithm", "Minimax")
    assert widget.trace.stats.nodes == 13
    if source == "text":  # A menu costs nothing that was typed.
        assert (widget._scene["text"], message in widget._scene["error"]) == (details["value"], True)
    else:
        assert not widget._scene["error"]


@pytest.mark.parametrize("order", [None, "reversed", "random", "best", "worst"])
def test_a_click_edits_the_leaf_that_is_drawn_there(order):
    widget = tv.explore(tv.Tree.random(3, 3, seed=2), order=order)
    drawn, paths = playback_of(widget.trace).payloads[0].layouts[0][0].vertices, widget._scene["editable"]["paths"]
    leaves = [(seen.value.replace("−", "-"), path) for seen, path in zip(drawn, paths, strict=True) if len(path) == 3]
    assert len(leaves) == 27
    assert all(value == str(widget.game.node(path).value) for value, path in leaves)


@pytest.mark.parametrize(
    "game",
    [
        TREE,
        OUTLINE,
        tv.Tree(TREE, root="min"),
        tv.TicTacToe("X.O/.X./O..", early_draw=True),
        tv.Othello(size=4),
        tv.ConnectFour("12", columns=5, rows=4),
        tv.Pegs(4),
        tv.Pacman("teamwork", ghosts="random"),
    ],
    ids=lambda game: type(game).__name__,
)
def test_the_code_reproduces_the_trace_whatever_is_chosen(game):
    widget = tv.explore(game)
    if not widget._scene["isTree"]:
        choose(widget, "depth", "2")
        send(widget, "play", value=0)
        assert widget.game.initial == game.result(game.initial, game.actions(game.initial)[0])
        assert_code_reproduces(widget)
    for name in ("algorithm", "order", "cache", "prune_ties"):
        for index in (*range(len(widget._scene["menus"][name]["options"])), 0):
            send(widget, name, value=index)
            if game is OUTLINE and "Monte Carlo" in widget._scene["menus"][name]["options"][index]:
                assert "must be finite" in widget._scene["error"]
                continue
            assert widget._scene["menus"][name]["chosen"] == index, widget._scene["error"]
            assert_code_reproduces(widget)
    before = list(widget.trace.events)
    send(widget, "text", value=widget._scene["text"])
    assert not widget._scene["error"]
    if not isinstance(game, tv.Pacman):  # Its text is the maze, and holds no moves.
        assert list(widget.trace.events) == before


def test_weights_change_the_evaluation():
    widget = tv.explore(tv.Othello(), depth=3)
    send(widget, "weight", feature="discs", value="2")
    send(widget, "weight", feature="mobility", value="0")
    expected = tv.alphabeta(tv.Othello(), depth=3, evaluate={"discs": 2, "corners": 6, "squares": 0.2})
    assert widget.trace.value == expected.value != tv.alphabeta(tv.Othello(), depth=3).value
    assert_code_reproduces(widget)


def test_a_burst_of_changes_loses_none():
    widget = tv.explore(TREE)
    for i in range(3):
        widget._receive({"source": "leaf", "path": [0, i], "value": str(i)})
    widget._worker.wait()
    assert widget.game.to_list()[0] == [0, 1, 2]


def test_a_search_that_is_too_large_is_refused_or_stopped():
    widget = tv.explore(tv.Othello())
    trace = widget.trace
    choose(widget, "depth", "to the end")
    assert "too large" in widget._scene["error"]
    widget._receive({"source": "depth", "value": 11})
    send(widget, "stop")
    assert (widget.trace, widget._scene["error"]) == (trace, "")


@pytest.mark.filterwarnings("error")
def test_tuples_are_refused_until_maxn_is_chosen():
    widget, tuples = tv.explore(TREE), "[[(10, 1), (8, 3)], [(2, 4), (15, 9)]]"
    send(widget, "text", value=tuples)
    assert (widget.trace.value, "Max^n" in widget._scene["error"]) == (3, True)
    choose(widget, "algorithm", "Max^n")
    assert (widget.trace.value, widget._scene["error"], widget._scene["text"]) == ((15, 9), "", tuples)


def test_from_python():
    widget = tv.explore([[10], [10, 0]], window=(float("-inf"), 50))
    widget.change(prune_ties=False)
    assert repr(widget) == "Explore(<Alpha-beta: value 10, move 0, 6 nodes, 3 leaves, 0 cutoffs>)"
    assert_code_reproduces(widget)
    widget.change(tv.TicTacToe("X.O/.X./..."), algorithm="minimax")
    assert widget.code == "tv.minimax(tv.TicTacToe('X.O/.X./...'))"
    with pytest.raises(ValueError, match="algorithm must be"):
        widget.change(algorithm="alpha")
    assert "<iframe" in widget._repr_mimebundle_()[0]["text/html"]


def test_unknowns_are_controls():
    widget = tv.explore("[[3, 12], [?x, 4], [?, 2]]")
    assert (widget._scene["unknowns"], widget.trace.pruned) == ([("x", 0), ("blank 1", 0)], [(1, 1), (2, 1)])
    send(widget, "unknown", feature="x", value="3.5")
    assert (widget.trace.value, widget._scene["text"]) == (3.5, "[[3, 12], [?x, 4], [?, 2]]")
    send(widget, "leaf", path=[0, 0], value="?y")
    assert [name for name, _ in widget._scene["unknowns"]] == ["y", "x", "blank 1"]
    assert_code_reproduces(widget)


def test_an_unknown_that_is_not_read_stays_unknown_until_it_is_given_a_value():
    widget = tv.explore("[[3, 12], [?x, ?y], [2, ?]]")
    assert widget._scene["unknowns"] == [("x", 0), ("y", None), ("blank 1", None)]
    assert_code_reproduces(widget)
    send(widget, "unknown", feature="x", value="5")
    assert widget._scene["unknowns"] == [("x", 5), ("y", 0), ("blank 1", None)]
    send(widget, "unknown", feature="blank 1", value="7")
    send(widget, "unknown", feature="x", value="")
    assert widget._scene["unknowns"] == [("x", 0), ("y", None), ("blank 1", 7)]
    widget.change(algorithm="minimax")
    assert widget._scene["unknowns"] == [("x", 0), ("y", 0), ("blank 1", 7)]


def test_a_general_tree_keeps_its_players_and_rules_when_it_is_edited():
    widget = tv.explore([[(10, 1), (8, 3)], [(2, 4), (15, 9)]], algorithm="maxn")
    assert widget._scene["menus"]["algorithm"]["options"] == ["Max^n"]
    send(widget, "leaf", path=[1, 1], value="(15, 1)")
    assert widget.trace.value == (8, 3)
    assert_code_reproduces(widget)
    widget = tv.explore(tv.Tree([["sum", 1, 2], 4], rules={"sum": sum}))
    send(widget, "text", value="max(sum(3, 2), 4)")
    assert widget.trace.value == 5
    assert_code_reproduces(widget)


def test_bounds_fastest_and_symmetry_are_menus_where_they_mean_something():
    widget = tv.explore([[10, 8, 6], [2, 9, 7], [6, 7, 9]])
    assert [len(widget._scene["menus"][name]["options"]) for name in ("bounds", "fastest", "skip_symmetric")] == [1] * 3
    choose(widget, "algorithm", "Expectimax")
    choose(widget, "bounds", "2 to 10")
    assert widget.trace.stats.leaves == 6
    assert_code_reproduces(widget)
    choose(widget, "algorithm", "Minimax")
    assert (widget._scene["error"], widget.trace.stats.leaves) == ("", 9)
    widget = tv.explore(tv.TicTacToe("XXO/OX./O.."))
    choose(widget, "fastest", "fastest")
    assert widget.trace.move == 8


def test_a_number_that_is_typed_key_by_key_is_one_change():
    widget = tv.explore(TREE)
    for typed, counts in (("1", "13 nodes (was 11)"), ("13", "11 nodes; minimax needs 13")):
        send(widget, "leaf", path=[0, 1], value=typed)
        assert widget._scene["counts"] == counts
    send(widget, "leaf", path=[0, 1], value="1")
    send(widget, "leaf", path=[0, 1], value="12", fresh=True)
    assert widget._scene["counts"] == "11 nodes (was 13); minimax needs 13"


def test_max_n_reads_typed_tuples_as_utilities():
    widget, tuples = tv.explore(TREE), [[(10, 1), (8, 3)], [(2, 4), (15, 9)]]
    send(widget, "text", value=str(tuples))
    choose(widget, "algorithm", "Max^n")
    assert widget.trace.value == tv.maxn(tuples).value == (15, 9)
    send(widget, "text", value=str(TREE))
    choose(widget, "algorithm", "Minimax")
    assert widget.trace.value == 3


@pytest.mark.parametrize(
    "game",
    ["[[3, 12], [?x, 4], [?, 2]]", OUTLINE.replace("inf", "2"), tv.Othello(size=4), tv.Pacman("teamwork")],
    ids=str,
)
def test_a_checkpoint_brings_back_the_same_search(game):
    widget, rng = tv.explore(game, **({} if isinstance(game, str) else {"depth": 2})), Random(0)
    for _ in range(12):
        scene = widget._scene
        name = rng.choice(["algorithm", "order", "cache", "prune_ties", "bounds", "seed"])
        changes = [(name, {"value": rng.randrange(len(scene["menus"][name]["options"]))})] * 2
        changes += [("unknown", {"feature": label, "value": str(rng.randrange(9))}) for label, _ in scene["unknowns"]]
        changes += [("weight", {"feature": label, "value": "0.5"}) for label, _ in scene["weights"][:1]]
        if scene["moves"]:
            changes.append(("play", {"value": 0}))
        if scene["isTree"]:
            changes.append(("shift", {"path": [0], "value": 1}))
        source, details = rng.choice(changes)
        send(widget, source, **details)
        again = reloaded(widget)
        assert (repr(again), again._scene["error"]) == (repr(widget), "")
        assert sorted(again.code[:-1].split(", ")) == sorted(widget.code[:-1].split(", "))


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ({"tree": "__import__('os').abort()"}, "line 1"),
        ({"algorithm": "eval"}, "lgorithm must be"),
        ({"evaluate": "print"}, "no option called 'evaluate'"),
        ({"max_nodes": "1"}, "no option called"),
        ({"depth": "1e9"}, "epth must be"),
        ({"?x": "3"}, "no unknown called 'x'"),
        ({"moves": "0"}, "no such move"),
        ({"bounds": "(a, b)"}, "not a number"),
    ],
)
def test_a_link_can_say_only_what_the_controls_can(link, message):
    widget = tv.explore(TREE)
    widget._restore(link)
    widget._worker.wait()
    assert message.lower() in widget._scene["error"].lower() and widget.code == f"tv.alphabeta({TREE})"
