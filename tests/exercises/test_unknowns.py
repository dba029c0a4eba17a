"""cases() and prunable(), against searches of the tree with values filled in."""

import random
from itertools import pairwise, product
from math import inf, isfinite

import pytest

import ttt_viz as tv
from tests.exams import RULES, random_tree, true_value
from tests.oracle import same
from ttt_viz.exercises import cases, prunable, pruning_range

EXAMPLE = "[[3, 12], [?x, 4], [5, 2]]"


def test_a_case_has_the_range_the_value_the_move_and_what_is_pruned():
    low, middle, high = cases(EXAMPLE)
    assert (repr(low.range), low.value, low.move, low.pruned) == ("x ≤ 3", 3, 0, [(1, 1)])
    assert (repr(middle.range), repr(middle.value), middle.value(3.5), middle.move) == ("3 < x ≤ 4", "x", 3.5, 1)
    assert (repr(high.range), high.value, high.pruned) == ("x > 4", 4, [])
    assert low.range == pruning_range([[3, 12], [0, 4], [5, 2]], (1, 0), (1, 1))


def test_an_unknown_under_chance():
    found = cases(["max", 5, ["chance", (1 / 3, "?y"), (2 / 3, 2)]])
    assert [(repr(case.range), repr(case.value)) for case in found] == [("y ≤ 11", "5"), ("y > 11", "y/3 + 4/3")]


def test_a_table_and_a_chart(tmp_path):
    html = cases('MAX\n  "<b>" -> ?x\n  right -> 3')._repr_html_()
    assert "<table>" in html and "<img" in html and "<b>" not in html
    cases(EXAMPLE).chart().save(tmp_path / "chart.svg")
    assert all(f">{text}<" in (tmp_path / "chart.svg").read_text() for text in ("3", "4", "x", "move 0", "move 1"))


def seeds(how_many):
    """The first 24 seeds, which have each kind of question twice, and the others for the slow run."""
    return [seed if seed < 24 else pytest.param(seed, marks=pytest.mark.slow) for seed in range(how_many)]


def question(seed, leaves, depth=3):
    """A tree, the search to ask about, and that search's options."""
    rng = random.Random(seed)
    kinds, options = ["max", "min"] * 2, {"prune_ties": rng.random() < 0.7}
    if seed % 4 in (1, 2):
        kinds.append("chance")
    if seed % 4 == 2:
        options["bounds"] = rng.choice([(0, 4), (0, 4), (-inf, inf), (0, inf)])
    spec = random_tree(rng, kinds + ["median"] * (seed % 4 == 3 and len(leaves) == 1), lambda: rng.randint(0, 4), depth)
    paths = rng.sample(spec.leaves(), min(len(spec.leaves()), len(leaves) if len(leaves) > 1 else rng.randint(1, 2)))
    unknown = dict(zip(paths, leaves * 2, strict=False))
    return spec, unknown, options


def tree_of(spec):
    return tv.Tree(spec.written, rules=RULES if "median" in str(spec) else None)


@pytest.mark.parametrize("seed", seeds(160))
def test_cases_agree_with_a_search_at_every_x_tried(seed):
    spec, unknown, options = question(seed, ["?x"])
    tree = tree_of(spec.but(unknown))
    found, (least, most) = cases(tree, **options), options.get("bounds", (-inf, inf))
    ends = [end for case in found for end in case.range.intervals[0][:2] if isfinite(end)]
    tried = {*(n / 4 for n in range(-6, 24)), -99, 99, *(end + step for end in ends for step in (-1e-4, 1e-4))}
    for x in (x for x in tried if least <= x <= most):
        (case,) = (case for case in found if x in case.range)
        trace = tv.alphabeta(tree.with_values(x=x), **options)
        assert (case.move, case.pruned) == (trace.move, trace.pruned), x
        value = case.value(x) if callable(case.value) else case.value
        assert same(value, true_value(spec.but(dict.fromkeys(unknown, x))))
    assert all(a.range.intervals[0].high == b.range.intervals[0].low for a, b in pairwise(found))
    assert all((a.value, a.move, a.pruned) != (b.value, b.move, b.pruned) for a, b in pairwise(found))


def test_cases_of_a_general_game():
    found = cases("[[(?x, 1), (2, 0)], [(3, 3), (1, ?x)]]", algorithm="maxn")
    assert [(repr(case.range), repr(case.value), case.move) for case in found] == [
        ("x < 3", "(3, 3)", 1),
        ("x ≥ 3", "(x, 1)", 0),
    ]


@pytest.mark.parametrize("seed", seeds(120))
def test_prunable_agrees_with_trying_every_value(seed):
    names = ["?a", "?b", "?c"] if seed % 3 else ["?a", "?b", "?a"] if seed % 4 in (1, 2) else ["?a", "?b", "?a", "?b"]
    spec, unknown, options = question(seed, names)
    tree, (least, most) = tree_of(spec.but(unknown)), options.get("bounds", (-inf, inf))
    distinct = sorted({name[1:] for name in unknown.values()})
    grid = [-1e6, 0, 2, 4, 1e6] if len(distinct) > 2 else [-1e6, -99, *(n / 2 for n in range(-1, 10)), 99, 1e6]
    seen_always = set(spec.leaves())
    for values in product([x for x in grid if least <= x <= most], repeat=len(distinct)):
        trace = tv.alphabeta(tree.with_values(**dict(zip(distinct, values, strict=True))), **options)
        seen_always = {leaf for leaf in seen_always if not any(leaf[: len(cut)] == cut for cut in trace.pruned)}
    assert prunable(tree, **options) == [leaf for leaf in spec.leaves() if leaf not in seen_always]


@pytest.mark.parametrize(("b", "d"), [(2, 2), (2, 3), (3, 2), (3, 3), (2, 6), (3, 4), (4, 4)])
def test_with_every_leaf_unknown_all_but_the_minimal_tree_is_prunable(b, d):
    tree = None
    for _ in range(d):
        tree = [tree] * b
    # Knuth and Moore: a leaf is critical if all its even moves are first moves, or all its odd ones are.
    minimal = [path for path in product(range(b), repeat=d) if not any(path[::2]) or not any(path[1::2])]
    assert len(minimal) == b ** ((d + 1) // 2) + b ** (d // 2) - 1
    assert prunable(tree) == [path for path in product(range(b), repeat=d) if path not in minimal]


def test_a_question_that_is_too_large_is_refused():
    with pytest.raises(tv.LimitError, match="too many cases"):
        prunable([[f"?{name}", n, f"?{name}"] for n, name in enumerate("abcdefgh")])
    with pytest.raises(tv.LimitError, match="at most 2,000 nodes"):
        prunable([[[None] * 20] * 20] * 20)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cases([[1, 2], [3, 4]]), "has none. Write a leaf as"),
        (lambda: cases("[[?x, 2], [?, 4]]"), r"after \?x .* a blank"),
        (lambda: cases("[[?x, 20], [1, 4]]", bounds=(0, 10)), "is worth 20"),
        (lambda: cases("max(chance(?x, inf), 3)"), "infinite leaf"),
        (lambda: cases(tv.Tree("max(square(?x), 3)", rules={"square": lambda v: v[0] * v[0]})), "only compare, add"),
        (lambda: prunable("max(chance(?x, ?y), min(?x, ?y))"), "only one unknown that stands at several leaves"),
        (lambda: tv.alphabeta("[[3, 12], [?x, 4], [?, 2]]"), r"with_values\(5, x=5\)"),
        (lambda: tv.solve("[[3, 12], [?x, 4]]"), "with_values"),
        (lambda: tv.minimax(tv.after(tv.Tree(EXAMPLE), 1)), "with_values"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def mirrored(tree):
    """The tree with the children of every node in the opposite order."""
    for path, node in reversed(list(tree.walk())):
        if node.children:
            tree = tree.with_order(path, node.moves[::-1])
    return tree


def in_mirror(tree, path):
    return tuple(len(tree.node(path[:ply]).moves) - 1 - move for ply, move in enumerate(path))


@pytest.mark.parametrize("seed", seeds(160))
def test_from_the_right_the_answers_are_those_of_the_mirrored_tree(seed):
    spec, unknown, options = question(seed, ["?x"])
    tree = tree_of(spec.but(unknown))
    pairs = zip(cases(tree, order="reversed", **options), cases(mirrored(tree), **options), strict=True)
    for case, image in pairs:
        assert (case.range, case.value) == (image.range, image.value)
        assert {in_mirror(tree, path) for path in case.pruned} == set(image.pruned)
        assert case.move is image.move is None or in_mirror(tree, (case.move,)) == (image.move,)
    spec, unknown, options = question(seed, ["?", "?", "?", "?"])
    tree = tree_of(spec.but(unknown))
    found = prunable(tree, order="reversed", **options)
    assert {in_mirror(tree, path) for path in found} == set(prunable(mirrored(tree), **options))


def test_no_other_order_is_taken():
    with pytest.raises(ValueError, match="reversed"):
        prunable(EXAMPLE, order="best")


def test_unknowns_that_are_never_read_do_not_count():
    (case,) = cases("max(min(3,12,8), min(2,?x,?y), min(1,?z,?w))")
    assert (case.value, case.pruned) == (3, [(1, 1), (1, 2), (2, 1), (2, 2)])
    found = cases("[[3, 12], [2, ?], [?y, 4]]")
    assert [repr(case.range) for case in found] == ["y ≤ 3", "3 < y ≤ 4", "y > 4"]
    with_rule = tv.Tree(["max", ["median", 3, 4, 5], ["min", 2, "?", "?"], ["min", "?x", 7]], rules=RULES)
    assert prunable(with_rule) == [(1, 1), (1, 2), (2, 1)]
    with pytest.raises(ValueError, match=r"\?y"):
        cases("[[3, 12], [?x, ?y]]")


def test_a_pruned_leaf_goes_by_its_parent_only_if_that_tells_which_it_is():
    assert "(1, 1)" not in repr(tv.exercises.cases("[A, [B, 10, 8], [C, ?x, 12]]"))
    assert "(1, 2)" in repr(tv.exercises.cases("[A, [B, 10, 8], [C, 12, ?x, 12]]"))
