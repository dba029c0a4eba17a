"""A report says how the code was read, and the student can overrule that."""

from math import inf

import pytest

import ttt_viz as tv
from tests.diagnose.own_mistakes import FLAG, PAIR, program

TREE = [[[3, 5], [6, 9]], [[1, 2], [0, -1]], [[8, 7], [4, 12]]]
START = "XO..O..X."


def reading(report):
    """The report's list of what it took for what."""
    lines = repr(report).partition("How your code was read")[2].splitlines()
    return dict(line[2:].split(": ", 1) for line in lines if line.startswith("- "))


def test_a_report_names_what_it_took_for_what():
    flag, pair = program(FLAG, {}), program(PAIR, {"v = inf": "v = 0"})
    position, value, move, window = reading(tv.check(lambda: flag(list(START)))).values()
    assert position == "board" and "part 0" in value and "part 1" in move and "choice" in move and "none" in window
    position, _, _, window = reading(tv.check(lambda: pair(list(START)))).values()
    assert (position, window) == ("board", "alpha and beta")


def test_so_does_a_report_on_many_trees(trees_to_try):
    def search(node, lo=-inf, hi=inf, sign=1):
        if not isinstance(node, list):
            return None, sign * node
        pick = None
        for index, child in enumerate(node):
            if (worth := -search(child, -hi, -lo, -sign)[1]) > lo:
                lo, pick = worth, index
            if lo >= hi:
                break
        return pick, lo

    handed, value, move, window = reading(tv.check(search)).values()
    assert "lists" in handed and "part 1" in value and "part 0" in move and window == "lo and hi"


def misnamed(node, top):
    """Its `score` counts the leaves, and `t` is the value."""
    if not isinstance(node, list):
        score, t = 1, node
        return score, t
    score, t = 0, -99 if top else 99
    for child in node:
        below, worth = misnamed(child, not top)
        score, t = score + below, max(t, worth) if top else min(t, worth)
    return score, t


@pytest.mark.parametrize("part", [1, -1, "t"])
def test_the_value_can_be_named(part):
    assert tv.watch(lambda: misnamed(TREE, True), value=part).value == tv.minimax(TREE).value
    assert tv.check(lambda: misnamed(TREE, True), value=part).ok


def test_a_fault_that_rests_on_a_guess_names_the_option():
    report = tv.check(lambda: misnamed(TREE, True))
    assert report.problem == "cannot test" and "value=" in report.sentence


def test_a_fault_that_goes_away_with_another_part_is_not_blamed():
    def search(node, top):
        if not isinstance(node, list):
            score, t = -node, node
            return score, t
        results = [search(child, not top) for child in node]
        score, t = results[0][0], (max if top else min)(each[1] for each in results)
        return score, t

    report = tv.check(lambda: search(TREE, True))
    assert report.problem == "cannot test" and "value=1" in report.sentence
    assert tv.check(lambda: search(TREE, True), value=1).ok
    assert tv.check(lambda: search(TREE, True), value=0).problem == "wrong value"


def test_a_fault_that_only_an_option_brings_about_says_so():
    search = program(FLAG, {})
    assert "Without value=" in tv.check(lambda: search(list(START)), value=1).sentence


def test_the_move_can_be_named():
    def search(node, top):
        if not isinstance(node, list):
            return node, 0, 0
        worths = [search(child, not top)[0] for child in node]
        best, worst = (max, min) if top else (min, max)
        return best(worths), worths.index(best(worths)), worths.index(worst(worths))

    right = tv.minimax(TREE)
    assert tv.watch(lambda: search(TREE, True), move=1).move == right.move
    assert tv.watch(lambda: search(TREE, True), move=2).move != right.move
    assert tv.watch(lambda tree: search(tree, True), TREE, move=2).move != right.move
    assert [tv.check(lambda: search(TREE, True), move=part).problem for part in (1, 2)] == [None, "wrong move"]


def two_boards(trail, cells, top):
    """`trail` has the number of the ply at which each cell was filled, and looks like a board too."""
    free = [i for i in range(9) if cells[i] == "."]
    if len(free) < 3:
        return cells.index("X")
    worths = []
    for i in free:
        after = cells[:i] + "OX"[top] + cells[i + 1 :]
        worths.append(two_boards([*trail[:i], len(free), *trail[i + 1 :]], after, not top))
    return max(worths) if top else min(worths)


@pytest.mark.parametrize("name", ["trail", "cells"])
def test_the_position_can_be_named(name):
    assert reading(tv.check(lambda: two_boards([0] * 9, START, True), position=name))["the position"] == name


def test_the_object_that_holds_the_position_can_be_named():
    class State:
        def __init__(self, cells):
            self.cells, self.free = cells, cells.count(".")

    def search(state, top):
        cells = state.cells
        after = [State(cells[:i] + "OX"[top] + cells[i + 1 :]) for i in range(9) if cells[i] == "."]
        return (max if top else min)(search(each, not top) for each in after) if state.free > 2 else cells.index("X")

    assert reading(tv.check(lambda: search(State(START), True), position="state"))["the position"] == "state.cells"


@pytest.mark.parametrize("tool", [tv.watch, tv.check])
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"position": "grid"}, "'board'"),
        ({"position": 0}, "position"),
        ({"value": 2}, "no part 2"),
        ({"value": "points"}, "points"),
        ({"value": 0.5}, "value"),
        ({"move": 5}, "part 5"),
        ({"value": 1, "move": 1}, "both"),
        ({"window_names": ("lo", "hi")}, "lo and hi"),
    ],
)
def test_an_option_that_names_nothing_is_refused(tool, options, words):
    search = program(FLAG, {})
    with pytest.raises(ValueError, match=words):
        tool(lambda: search(list(START)), **options)


def test_an_argument_outranks_an_attribute():
    class Engine:
        alpha, beta = None, None

        def __init__(self):
            self.alpha, self.beta = 2, 3  # Left over from the last turn.

        def search(self, node, a, b, sign):
            self.seen = self.alpha + self.beta
            if not isinstance(node, list):
                return sign * node
            for child in node:
                a = max(a, -self.search(child, -b, -a, -sign))
                if a >= b:
                    break
            return a

    report = tv.check(lambda: Engine().search(TREE, -inf, inf, 1))
    assert report.ok and reading(report)["α and β"] == "a and b"


def test_the_last_move_is_not_taken_for_the_position():
    class Spot:
        def __init__(self, node, k):
            self.k, self.get = k, lambda: node

    def search(spot, top):
        node = spot.get()
        if not isinstance(node, list):
            return node
        return (max if top else min)(search(Spot(child, k), not top) for k, child in enumerate(node))

    def choose(spot):
        after = [Spot(child, k) for k, child in enumerate(spot.get())]
        return max(after, key=lambda each: search(each, False))

    assert tv.watch(lambda: choose(Spot(TREE, 0))).stats == tv.minimax(TREE).stats


def test_cutoffs_by_bounds_that_were_not_found_are_not_blamed():
    def search(node, top, patience):
        if not isinstance(node, list):
            return node
        best = -99 if top else 99
        for child in node:
            best = (max if top else min)(best, search(child, not top, patience))
            if not top and best < patience:
                break
        return best

    report = tv.check(lambda: search(TREE, True, 9))
    assert report.problem == "cannot test" and "window_names=" in report.sentence
