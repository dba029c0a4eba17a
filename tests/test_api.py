"""Bad options are refused before the search starts."""

from math import inf, nan

import pytest

import ttt_viz as tv

BAD = {
    "depth": [-1, 1.5, "2", True, 201],
    "prune_ties": ["no", None],
    "record": ["yes"],
    "window": [(1, 1), (2, 1), (0,), 3, (nan, 1), ("a", "b")],
    "max_nodes": [0, 2.5, inf],
    "order": ["good", 3],
    "seed": ["a", None],
    "cache": ["yes", 2],
    "cutoff_test": [3],
    "quiescence": ["on"],
    "singular": [0, -1, "1", True],
    "forward_prune": [0, True, 0.5],
    "endgame": [{}],
    "evaluate": [3],
}


@pytest.mark.parametrize("search", [tv.alphabeta, tv.pvs, tv.deepen])
@pytest.mark.parametrize(("name", "value"), [(name, value) for name in BAD for value in BAD[name]])
def test_a_bad_option_is_named(search, name, value):
    with pytest.raises(ValueError, match=f"^{name}( must be| 201)"):
        search([1, 2], **{name: value})


@pytest.mark.parametrize(
    ("search", "options", "message"),
    [
        (tv.minimax, {"window": (0, 1)}, "does not prune"),
        (tv.expectimax, {"prune_ties": False}, "does not prune"),
        (tv.deepen, {"algorithm": "minimax", "window": (0, 1)}, "does not prune"),
        (tv.deepen, {"algorithm": "minimax", "prune_ties": False}, "does not prune"),
        (tv.deepen, {"algorithm": "alpha"}, "'alphabeta', 'minimax', .* or 'maxn'"),
        (tv.deepen, {"depth": 0}, "starts at depth 1"),
        (tv.deepen, {"seconds": 0}, "greater than 0"),
        (tv.max_search, {"upper_bound": "4"}, "upper_bound must be"),
        (tv.alphabeta, {"singular": 1}, "Pass depth="),
    ],
)
def test_options_that_do_not_go_together(search, options, message):
    with pytest.raises(ValueError, match=message):
        search([1, 2], **options)


def test_a_misspelt_option_gets_a_suggestion():
    with pytest.raises(TypeError, match="Did you mean prune_ties="):
        tv.alphabeta([1, 2], prune_tie=False)


def test_without_a_record_there_are_no_events():
    with pytest.raises(ValueError, match="record=False"):
        len(tv.minimax([1, 2], record=False).events)
