import pytest

import ttt_viz as tv
from ttt_viz.algorithms.alphabeta import AlphaBeta
from ttt_viz.diagnose.trials.cases import Assignment, suite
from ttt_viz.diagnose.trials.models import IDIOMS, STRICT, WEAKEST, Flaw, Idiom, Model

SAMPLE_OR_ALL = [5, pytest.param(1, marks=pytest.mark.slow)]


def run(tree, idiom, flaw=None, plies=None):
    return Model({}, plies, False, idiom, flaw or Flaw()).run(tree.initial)


@pytest.mark.parametrize(
    "assignment", [Assignment(AlphaBeta.description), Assignment(AlphaBeta.description, depth=2, rounds=True)]
)
@pytest.mark.parametrize("every", SAMPLE_OR_ALL)
def test_the_right_models_search_as_the_engine_does(assignment, every):
    for case in suite(assignment.depth, assignment.rounds)[::every]:
        tree, plies = tv.Tree(case.draft(assignment)), case.plies(assignment)
        for idiom, prune_ties in ((Idiom(), True), (STRICT, False)):
            model, trace = run(tree, idiom, plies=plies), tv.alphabeta(tree, depth=plies, prune_ties=prune_ties)
            assert (model.value, model.visited) == (trace.value, {node.path for node in trace.nodes})


@pytest.mark.parametrize("every", SAMPLE_OR_ALL)
def test_every_idiom_is_right_and_none_prunes_less_than_the_weakest(every):
    for case in suite(None, False)[::every]:
        tree = tv.Tree(case.draft(Assignment(AlphaBeta.description)))
        weakest = run(tree, WEAKEST)
        for idiom in IDIOMS:
            model = run(tree, idiom)
            assert model.value == weakest.value
            assert model.visited <= weakest.visited, (idiom, tree)


def test_the_flaws_show_on_the_classic_trees():
    assert run(tv.Tree([[1], [2, 0]]), Idiom(), Flaw("late")).value == 2
    assert run(tv.Tree([[1, 2], [3, 4]]), Idiom(), Flaw("shared")).value == 1
    assert run(tv.Tree([[10], [10, 0]]), Idiom()).moves == {0, 1}
    assert (1, 1) in run(tv.Tree([[10, 8], [4, 50]]), Idiom(), Flaw("reset", ("root",))).visited
