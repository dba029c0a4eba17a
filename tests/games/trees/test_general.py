"""Trees with unknowns, several players, and rules of their own."""

import pickle
import random
import statistics
import warnings

import pytest

import ttt_viz as tv
from tests.exams import ESTIMATED, RULES, SECTION, captions, random_tree, true_value
from tests.oracle import holds, same


@pytest.fixture(autouse=True)
def no_other_warnings():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        yield


@pytest.mark.parametrize(
    "spec",
    [
        "[[3, 12], [?x, 4], [?, 2]]",
        "[[3, 12], ['?x', 4], [None, 2]]",
        "((3 12) (?x 4) (? 2))",
        "max(min(3, 12), min(?x, 4), min(?, 2))",
        [[3, 12], ["?x", 4], [None, 2]],
        "A\n  B: 3 12\n  C: [?x, 4]\n  D\n    ?\n    2",
        "A\n  B: 3, 12\n  C\n    E: ?x\n    4\n  D: ?, 2",
        "A -> B, C, D\nB -> 3, 12\nC -> ?x, 4\nD -> ?, 2",
    ],
)
def test_unknowns_in_every_form(spec):
    tree = tv.Tree(spec)
    assert str(tree.to_list()) == "[[3, 12], [?x, 4], [?, 2]]"
    assert tree.with_values(7, x=5).to_list() == [[3, 12], [5, 4], [7, 2]]
    assert str(tree.with_values(x=5).to_list()) == "[[3, 12], [5, 4], [?, 2]]"
    assert tv.Tree(tree.to_outline()) == tv.Tree(pickle.loads(pickle.dumps(tree))) == tree


def test_each_blank_among_edges_is_a_leaf_of_its_own():
    assert tv.Tree("A -> B, C\nB -> ?, ?\nC -> ?, ?").with_values(1, 2, 3, 4).to_list() == [[1, 2], [3, 4]]


def test_a_player_may_follow_the_name():
    assert tv.maxn("A P2\n  B P1: [(1, 2), (3, 1)]\n  C P1: [(0, 6), (7, 0)]").value == (3, 1)


def test_deepening_breaks_a_general_games_ties_as_one_search_does():
    tree = "A\n  B: (1, 0)\n    (5, 1)\n  C: (9, 0)\n    (5, 7)"
    assert tv.deepen(tree, algorithm="maxn").value == tv.maxn(tree).value == (5, 1)


def test_a_row_of_leaves_may_have_unknowns():
    assert str(tv.Tree.from_leaves("3 ?x ? 4").to_list()) == "[[3, ?x], [?, 4]]"
    assert str(tv.Tree.from_leaves([None] * 4).to_list()) == "[[?, ?], [?, ?]]"


def texts(tree, tmp_path):
    tv.picture(tree).save(tmp_path / "tree.svg")
    return [
        line.rpartition('">')[2].removesuffix("</text>") for line in (tmp_path / "tree.svg").read_text().split("\n")
    ]


def test_a_question_shows_its_unknowns_and_its_estimates(tmp_path):
    shown = texts("[[3, 12], [?x, 4], [?, 2]]", tmp_path)
    assert "x" in shown and "?" in shown and "0" not in shown
    assert {"A (10)", "B (11)", "G (12)", "J (7)"} <= set(texts(ESTIMATED, tmp_path))


def test_a_search_shows_the_estimates_only_if_it_goes_by_them():
    assert "I (12)" in tv.alphabeta(ESTIMATED, depth=2).graph().source  # A node that is pruned.
    assert "(12)" not in tv.alphabeta(ESTIMATED).graph().source
    assert "(12)" not in tv.alphabeta(ESTIMATED, depth=2, evaluate=lambda _: 0).graph().source


@pytest.mark.parametrize(
    "spec",
    [
        [[[10, 1], [8, 3]], [[2, 4], [15, 9]]],
        "(((10 1) (8 3)) ((2 4) (15 9)))",
        ["P1", ["P2", "B", (10, 1), (8, 3)], ["player 2", ("D", (2, 4)), (15, 9)]],
        "PLAYER 1 A\n  Player 2 B: [(10, 1), (8, 3)]\n  P2 C\n    D: (2, 4)\n    (15, 9)",
        "A P1\n  B Player_2: [(10, 1), (8, 3)]\n  C Player 2: [(2, 4), (15, 9)]",
        "A -> B, C\nB -> D, E\nC -> F, G\nD: (10, 1)\nE: (8, 3)\nF: (2, 4)\nG: (15, 9)",
        {"left": [(10, 1), (8, 3)], "right": {"a": (2, 4), "b": (15, 9)}},
    ],
)
def test_utilities_in_every_form(spec):
    tree = tv.Tree(spec, players=2)
    assert tree.to_list() == [[(10, 1), (8, 3)], [(2, 4), (15, 9)]]
    assert tv.maxn(tree).value == (15, 9)
    assert tv.Tree(tree.to_outline(), players=2) == tree


def test_the_outline_says_whose_node_it_is():
    tree = tv.Tree('P2\n  "P2 odd name": [(1, 2), (9, 1)]\n  B: [(5, 0), (0, 5)]', players=2)
    assert [node.kind for node in tv.maxn(tree).nodes if node.kind != "terminal"] == ["player2", "player2", "player1"]
    assert tv.maxn(tree).value == (1, 2)
    assert "odd name: Player 2" in tv.maxn(tree).graph().source  # Its level has no one label.
    assert tv.Tree(tree.to_outline(), players=2) == tree


def test_utilities_that_look_like_probabilities():
    assert tv.maxn(["chance", (1, 0), (0, 1)]).value == (0.5, 0.5)
    assert tv.maxn([(0.3, 0.7), (0.7, 0.3)]).value == (0.7, 0.3)
    assert tv.maxn(["chance", (0.25, (4, 0)), (0.75, (0, 4))]).value == (1, 3)
    with pytest.raises(ValueError, match="needs a utility for each"):
        tv.maxn(["chance", (0.5, 3), (0.5, 4)])


def test_an_estimate_for_each_player():
    tree = tv.Tree("A\n  B: (1, 9)\n    (5, 5)\n  C: (2, 0)\n    (0, 0)", players=2)
    assert (tv.maxn(tree, depth=1).value, tv.maxn(tree).value) == ((2, 0), (5, 5))


@pytest.mark.parametrize("spec", [SECTION, str(SECTION)])
def test_tuples_of_utilities_are_refused_by_the_other_searches(spec):
    with pytest.raises(ValueError, match=r"\(10, 1\).*maxn"):
        tv.alphabeta(spec)
    assert tv.alphabeta([(3, 12), (2, 4)]).value == tv.alphabeta((((3, 12),), ((2, 1),))).value - 9 == 3


def test_maxn_needs_tuples_or_a_tree_that_was_made_without():
    with pytest.raises(ValueError, match="players="):
        tv.maxn([[3, 12], [2, 4]])
    assert tv.maxn(tv.Tree([[3, 12], [2, 4]])).value == (3, -3)


@pytest.mark.parametrize(
    "spec",
    [
        ["max", ["median", 1, 5, 9], ["median", "C", 8, 2, 4]],
        "max(median(1, 5, 9), median(8, 2, 4))",
        "(max (median 1 5 9) (median 8 2 4))",
        "MAX\n  MEDIAN B: 1, 5, 9\n  median\n    8\n    2\n    4",
        {"children": [{"kind": "median", "children": [1, 5, 9]}, {"kind": "median", "children": [8, 2, 4]}]},
    ],
)
def test_a_rule_in_every_form(spec):
    tree = tv.Tree(spec, rules=RULES)
    trace = tv.alphabeta(tree)
    assert [(child.kind, child.value) for child in trace.children] == [("rule", 5), ("rule", 4)]
    assert (trace.value, trace.line, trace.pruned) == (5, (0,), [])
    assert "Return. The rule “median” makes 5 of 1, 5, 9." in captions(trace)
    assert "shape=diamond" in trace.graph().source
    assert tv.Tree(tree.to_outline(), rules=RULES) == tree != tv.Tree(spec, rules={"median": max})


def test_a_rule_of_pairs_and_one_that_minds_the_order():
    fair = {"fair": lambda pairs: min(pairs, key=lambda pair: abs(pair[0] - pair[1]))}
    assert tv.maxn(tv.Tree([["fair", (9, 1), (4, 5)], (3, 9)], players=2, rules=fair)).value == (4, 5)
    tree = tv.Tree(["less", 9, 4, 1], rules={"less": lambda values: values[0] - sum(values[1:])})
    assert {tv.minimax(tree, order="random", seed=seed).value for seed in range(1, 6)} == {4}


@pytest.mark.parametrize("seed", [*range(24), *(pytest.param(n, marks=pytest.mark.slow) for n in range(24, 100))])
def test_searches_with_rules_agree_with_brute_force(seed, tmp_path):
    rng = random.Random(seed)
    spec = random_tree(rng, ["max", "min", "max", "min", "median", "chance"], lambda: rng.randint(0, 5))
    tree = tv.Tree(spec.written, rules=RULES if "median" in str(spec) else None)
    search = (tv.alphabeta, tv.pvs, tv.minimax, tv.expectimax)[seed % 4]
    trace = search(tree, order=rng.choice([None, "best", "random"]))
    assert same(trace.value, true_value(spec, search is tv.expectimax))
    for node in trace.nodes:
        assert holds(node.value, node.bound, true_value(spec.at(node.path), search is tv.expectimax))
    assert all(spec.at(path[:-1]).kind != "median" for path in trace.pruned)
    assert search(tree, record=False).line == search(tree).line
    trace.save(tmp_path / "trace.json")
    assert tv.load(tmp_path / "trace.json").graph().source == trace.graph().source


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        (["max", ["median", 1, 5, 9], 3], {}, "rules="),
        ("MAX A\n  MEDIAN B: [1, 5, 9]\n  4", {}, "or a rule"),
        ("Agent 2\n  (1, 2)\n  (3, 1)", {"players": 2}, "PLAYER"),
        (["max", ["medain", 1, 5, 9], 3], {"rules": RULES}, "medain"),
        (["median", [1, 2], [3, 4]], {"rules": RULES}, "whose turn"),
        ([None, [1, 2], [3, 4]], {}, "own value"),
    ],
)
def test_what_is_ambiguous_is_refused(spec, options, message):
    with pytest.raises(ValueError, match=message):
        tv.Tree(spec, **options)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: tv.Tree("A: ?x\n  1\n  2"), "only a leaf can be unknown"),
        (lambda: tv.Tree("[?x, 1]").with_values(y=1), r"no unknown called y. Its unknowns are \?x"),
        (lambda: tv.Tree("[?x, 1]").with_values(1), "has 0 blanks"),
        (lambda: tv.Tree("[?x, 1]").with_values(x="big"), "x is 'big', which is not a number"),
        (lambda: tv.Tree("[[3, 12], [2, x]]"), r"For an unknown, write \?x"),
        (lambda: tv.maxn("A\n  B: [(1, 2), (3, 1)]\n  C\n    0\n    6"), "needs a utility for each of 2"),
        (lambda: tv.maxn([[(1, 2), (3, 1)], [0, 6]]), "Is it a leaf, or a node"),
        (lambda: tv.maxn("A -> (1, 2), (3, 1)"), "for a tuple of utilities"),
        (lambda: tv.Tree(SECTION, players=1), "2 or more"),
        (lambda: tv.Tree(SECTION, players=3), "has 2 numbers, for 3 players"),
        (lambda: tv.Tree(["min", (1, 2), (3, 4)], players=2), "Write PLAYER 1"),
        (lambda: tv.Tree(["P3", (1, 2), (3, 4)], players=2), "the players are 1 to 2"),
        (lambda: tv.Tree(SECTION, "min", players=2), "start the tree with P2"),
        (lambda: tv.Tree([1], rules={"min": min}), "no kind already"),
        (lambda: tv.Tree([1], rules={"median": 3}), "must be a function"),
        (lambda: tv.Tree([1], rules=statistics.median), "must be a dict"),
        (lambda: tv.minimax(tv.Tree(["add", 1, 2], rules={"add": lambda a, b: a + b})), "one argument: the list"),
        (lambda: tv.minimax(tv.Tree(["sort", 1, 2], rules={"sort": sorted})), "must return a number"),
        (lambda: tv.alphabeta(tv.Tree(["sum", 1, 2], rules={"sum": sum}), bounds=(0, 2)), "cannot allow for"),
        (lambda: tv.solve(tv.Tree(["sum", 1, 2], rules={"sum": sum})), "rules of its own"),
        (lambda: tv.exercises.orderings(tv.Tree(["sum", 1, 2], rules={"sum": sum})), "rules of its own"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
