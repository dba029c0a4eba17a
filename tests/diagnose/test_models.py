import pytest

import ttt_viz as tv
from ttt_viz.algorithms.alphabeta import AlphaBeta
from ttt_viz.diagnose.cases import Rules, suite
from ttt_viz.diagnose.models import STRICT, STYLES, WEAKEST, Flaw, Model, Style


def run(tree, style, flaw=None, plies=None):
    return Model({}, plies, False, style, flaw or Flaw()).run(tree.initial)


@pytest.mark.parametrize("rules", [Rules(AlphaBeta.description), Rules(AlphaBeta.description, depth=2, rounds=True)])
def test_the_right_models_search_as_the_engine_does(rules):
    for case in suite(rules.depth, rules.rounds):
        tree, plies = tv.Tree(case.draft(rules)), case.plies(rules)
        for style, prune_ties in ((Style(), True), (STRICT, False)):
            model, trace = run(tree, style, plies=plies), tv.alphabeta(tree, depth=plies, prune_ties=prune_ties)
            assert (model.value, model.visited) == (trace.value, {node.path for node in trace.nodes})


def test_every_style_is_right_and_none_prunes_less_than_the_weakest():
    for case in suite(None, False):
        tree = tv.Tree(case.draft(Rules(AlphaBeta.description)))
        weakest = run(tree, WEAKEST)
        for style in STYLES:
            model = run(tree, style)
            assert model.value == weakest.value
            assert model.visited <= weakest.visited, (style, tree)


def test_the_flaws_show_on_the_classic_trees():
    assert run(tv.Tree([[1], [2, 0]]), Style(), Flaw("late")).value == 2
    assert run(tv.Tree([[1, 2], [3, 4]]), Style(), Flaw("shared")).value == 1
    assert run(tv.Tree([[10], [10, 0]]), Style()).moves == {0, 1}
    assert (1, 1) in run(tv.Tree([[10, 8], [4, 50]]), Style(), Flaw("reset", ("root",))).visited
