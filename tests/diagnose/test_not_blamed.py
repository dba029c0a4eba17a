"""Right programs that are not plain minimax, and runs that cannot be seen whole, are never accused."""

import math
import operator
import random
import sys
from math import inf

import numpy as np
import pytest

import ttt_viz as tv
from tests.diagnose import correct
from tests.diagnose.test_cs50_modules import module
from tests.diagnose.wrong import program

TREE = [[[3, 5], [6, 9]], [[1, 2], [0, -1]], [[8, 7], [4, 12]]]


def worth_of(path):
    return random.Random(repr(path)).randint(-20, 20)


NULL_MOVE = """
def search(worth_of, path, depth, alpha, beta):
    if depth <= 0:
        return worth_of(path)
    if path and depth > 2 and beta < inf:
        if -search(worth_of, path + (9,), depth - 3, -beta, -beta + 1) >= beta:
            return beta
    for move in range(3):
        alpha = max(alpha, -search(worth_of, path + (move,), depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha
"""


@pytest.mark.parametrize("changes", [(), (("path + (9,)", "path"), ("-beta + 1", "-alpha"))], ids=["null", "whole"])
@pytest.mark.parametrize("depth", [5, 6, 7])
def test_null_moves_are_left_out(changes, depth):
    search = program(NULL_MOVE, *changes)
    report = tv.check(lambda: search(worth_of, (), depth, -inf, inf))
    assert report.ok and "null moves" in report.sentence.partition("Not verified")[2], report
    assert report.trace.value == search(worth_of, (), depth, -inf, inf)
    assert all(9 not in node.path for node in report.trace.nodes)


def test_a_fault_beside_null_moves_is_still_found():
    search = program(NULL_MOVE, ("-beta, -alpha))", "-alpha, -beta))"))
    assert tv.check(lambda: search(worth_of, (), 4, -30, 50)).problem == "wrong window"


ON_A_CLOCK = """
class Late(Exception):
    pass

def value(worth_of, path, depth, alpha, beta, time_is_up):
    # on entering
    if depth == 0:
        return worth_of(path)
    best = -inf
    for move in range(3):
        worth = value(worth_of, path + (move,), depth - 1, -beta, -max(alpha, best), time_is_up)
        if worth is None:
            return None
        best = max(best, -worth)
        if best >= beta:
            break
        # in the loop
    return best

def search(worth_of, time_is_up):
    answer = None
    for depth in range(1, 6):
        try:
            answer = value(worth_of, (), depth, -inf, inf, time_is_up)
        except Late:
            break
        if time_is_up():
            break
    return answer
"""


@pytest.mark.parametrize("give_up", ["raise Late", "return None", "return 0", "break"])
@pytest.mark.parametrize("where", ["# on entering", "# in the loop"])
def test_a_clock_may_run_out_at_any_moment(where, give_up):
    if (where, give_up) == ("# on entering", "break"):
        give_up = "return worth_of(path)"
    indent = "    " * (2 if where == "# on entering" else 3)
    search = program(ON_A_CLOCK, (where, f"if time_is_up():\n{indent}{give_up}"))
    for ticks in range(6, 70, 3):
        clock = iter(range(ticks))
        report = tv.check(lambda: search(worth_of, lambda: next(clock, None) is None))  # noqa: B023
        assert report.ok, (ticks, report)


def test_a_fault_before_the_clock_runs_out_is_still_found():
    search = program(ON_A_CLOCK, ("# in the loop", "if time_is_up():\n            break"), ("best = -inf", "best = 0"))
    clock = iter(range(40))
    assert tv.check(lambda: search(worth_of, lambda: next(clock, None) is None)).mistake == "best starts at zero"


def bandit(arms, rounds=30):
    pulls, wins = [1] * arms, [0] * arms
    for turn in range(1, rounds):
        arm = max(range(arms), key=lambda a: wins[a] / pulls[a] + math.sqrt(math.log(turn) / pulls[a]))
        pulls[arm], wins[arm] = pulls[arm] + 1, wins[arm] + random.randint(0, 1)
    return pulls.index(max(pulls))


def mcts(node, counts):
    if not isinstance(node, list):
        return node
    for index, child in enumerate(node):
        if index == counts.setdefault(id(node), 0) % len(node):
            counts[id(node)] += 1
            return -mcts(child, counts)
    return 0


@pytest.mark.parametrize("call", [lambda: bandit(3), lambda: [mcts(TREE, counts) for counts in [{}] * 20]])
def test_monte_carlo_search_is_named_as_unsupported(call):
    report = tv.check(call)
    assert report.problem == "cannot test" and "Monte Carlo search is not supported" in report.sentence
    with pytest.raises(ValueError, match="Monte Carlo"):
        tv.watch(call)


def test_a_library_s_recursion_is_not_the_search():
    def by_loops():
        return max(min(np.block([[np.eye(2) * a], [np.eye(2) * b]]).sum() for b in range(3)) for a in range(3))

    assert tv.check(by_loops).problem == "cannot test"
    with pytest.raises(ValueError, match="no function called itself"):
        tv.watch(by_loops)


def interrupted_by(interruption):
    def search(node, top=True):
        if not isinstance(node, list):
            if node == 2:
                interruption()
            return node
        return (max if top else min)([search(child, not top) for child in node])

    return search


@pytest.mark.parametrize("interruption", [lambda: breakpoint(), lambda: sys.settrace(None)])
def test_a_debugger_is_noticed(interruption, monkeypatch, trees_to_try):
    monkeypatch.delenv("PYTHONBREAKPOINT", raising=False)
    search, tracer = interrupted_by(interruption), sys.gettrace()
    for report in tv.check(lambda: search(TREE)), tv.check(search, "minimax"):
        assert report.problem == "cannot test" and "breakpoint()" in report.sentence
    for trace in tv.watch(lambda: search(TREE)), tv.watch(search, TREE):
        assert trace.value is None and "breakpoint()" in trace.events[-1].reason
    assert sys.gettrace() is tracer


def test_a_debugger_in_a_cs50_module_is_noticed(monkeypatch):
    monkeypatch.delenv("PYTHONBREAKPOINT", raising=False)
    assert tv.check(module("    return {X: 1", "    breakpoint()\n    return {X: 1")).problem == "cannot test"


class Touchy:
    """A move or a position whose methods fail on anything but its own kind, as hasty ones do."""

    def __init__(self, index):
        self.index = index

    def __eq__(self, other):
        return self.index == other.index

    def __bool__(self):
        raise TypeError

    def __repr__(self):
        raise TypeError


@pytest.mark.parametrize("make", [Touchy, np.int64, lambda i: np.array([i, i]), lambda i: (np.int64(i), np.int64(0))])
@pytest.mark.parametrize(
    "result", [lambda v, m: (v, m), lambda v, m: [m, v], lambda v, m: {"m": m, "v": v}, lambda v, m: (v, [m, m])]
)
def test_moves_that_do_not_compare_as_usual(make, result):
    def unpack(found):
        return next(each for each in (found.values() if isinstance(found, dict) else found) if type(each) is float)

    def search(node, top, last):
        if not isinstance(node, list):
            return result(float(node), last)
        best, pick = -inf if top else inf, None
        for move, child in [(make(index), child) for index, child in enumerate(node)]:
            worth = unpack(search(child, not top, move))
            if worth > best if top else worth < best:
                best, pick = worth, move
        return result(best, pick)

    def choose():
        moves = [make(index) for index in range(3)]
        return max(zip(moves, TREE, strict=True), key=lambda pair: unpack(search(pair[1], False, pair[0])))[0]

    for call in (lambda: search(TREE, True, make(0))), choose:
        assert tv.check(call).ok
        assert tv.watch(call).stats == tv.minimax(TREE).stats
        tv.watch(call)._repr_html_()


@pytest.mark.parametrize("moves", [range(3), [(0, 2), (1, 1), (2, 0)], "abc"], ids=["numbers", "squares", "letters"])
@pytest.mark.parametrize("seed", range(4))
def test_the_outermost_call_may_return_the_move(moves, seed):
    def search(path):
        if len(path) == 3:
            return worth_of((seed, path)) + 50
        best, best_move = None, None
        for move in moves:
            worth = search((*path, move))
            if best is None or (worth < best if len(path) % 2 else worth > best):
                best, best_move = worth, move
        return best if path else best_move

    assert tv.check(lambda: search(())).ok
    assert tv.watch(lambda: search(())).move == search(())


def test_a_line_that_its_callers_add_to():
    def search(node, top):
        if not isinstance(node, list):
            return node, []
        found = [(*search(child, not top), index) for index, child in enumerate(node)]
        worth, line, index = (max if top else min)(found, key=lambda each: each[0])
        line.append(index)
        return worth, line

    assert tv.check(lambda: search(TREE, True)).ok
    assert tv.watch(lambda: search(TREE, True)).move == tv.minimax(TREE).move


def test_pruning_that_a_flag_switches_off():
    def search(node, alpha, beta, prunes):
        if not isinstance(node, list):
            return -node
        best = -inf
        for child in node:
            best = max(best, -search(child, -beta, -alpha, prunes))
            if prunes:
                alpha = max(alpha, best)
                if alpha >= beta:
                    break
        return best

    assert [tv.check(lambda: search(TREE, -inf, inf, prunes)).ok for prunes in (True, False)] == [True, True]  # noqa: B023
    assert not tv.check(lambda: search(TREE, -inf, inf, False), "alphabeta").ok


def test_a_method_with_a_private_name_is_followed():
    class Bot:
        def play(self):
            return self.__search(TREE, True)

        def __search(self, node, top):
            return (max if top else min)(self.__search(c, not top) for c in node) if isinstance(node, list) else node

    assert tv.watch(lambda: Bot().play()).stats == tv.minimax(TREE).stats


def test_values_that_a_condition_translates():
    def outcome(sticks):
        for take in (1, 2):
            if take <= sticks and outcome(sticks - take) == 0:
                return 100
        return 0

    assert tv.check(lambda: outcome(7)).problem == "cannot test"


def test_a_best_move_that_was_scored_without_a_call():
    def search(node, top):
        if not isinstance(node, list):
            return node, -1, -1
        best, row, column = -inf if top else inf, -1, -1
        for r, c in (0, 1), (1, 0), (1, 1):
            if (r, c) == (0, 1):
                worth = 50 if top else -50
            else:
                worth, _, _ = search(node[c], not top)
            if worth > best if top else worth < best:
                best, row, column = worth, r, c
        return best, row, column

    assert tv.check(lambda: search([3, 7], True)).problem == "cannot test"


def test_a_list_with_a_score_for_each_move():
    def scores_for(path):
        if len(path) == 2:
            return [worth_of((*path, column)) for column in range(4)]
        return [-max(scores_for((*path, column))) for column in range(4)]

    assert tv.check(lambda: scores_for(())).problem == "cannot test"
    assert tv.watch(lambda: scores_for(())).value is None


@pytest.mark.parametrize("seed", range(4))
def test_a_window_that_is_narrowed_to_the_best_score_that_is_possible(seed):
    def search(path, alpha, beta):
        if len(path) == 4:
            return worth_of((seed, path))
        beta = min(beta, 20)
        if alpha >= beta:
            return beta
        for move in range(3):
            alpha = max(alpha, -search((*path, move), -beta, -alpha))
            if alpha >= beta:
                break
        return alpha

    assert tv.check(lambda: search((), -inf, inf)).ok


@pytest.mark.parametrize("seed", range(4))
def test_a_line_that_is_handed_down_from_the_root(seed):
    def search(line):
        if len(line) == 4:
            return worth_of((seed, line)), line
        return (min if len(line) % 2 else max)((search([*line, move]) for move in range(3)), key=lambda each: each[0])

    assert tv.check(lambda: search([])).ok
    assert tv.watch(lambda: search([])).move == search([])[1][0]


def test_a_stack_of_moves_is_not_the_position():
    stack = [[0, 0] for _ in range(4)]

    def search(depth):
        if depth == 3:
            return worth_of(stack[:3])
        worths = []
        for move in range(1, 4):
            stack[depth] = [move, depth]
            worths.append(search(depth + 1))
        return min(worths) if depth % 2 else max(worths)

    assert tv.check(lambda: search(0)).ok


def test_a_call_that_passes_hands_on_the_other_side_s_move():
    def search(path, top):
        if len(path) == 4:
            return worth_of(path), None
        if len(path) == 2 and path[0] == path[1]:
            return search((*path, "pass"), not top)
        best, best_move = -inf if top else inf, None
        for move in range(3):
            worth, _ = search((*path, move), not top)
            if worth > best if top else worth < best:
                best, best_move = worth, move
        return best, best_move

    assert tv.check(lambda: search((), True)).ok


def test_a_root_that_picks_at_random_among_ties_needs_wide_windows():
    def choose():
        worths = [correct.on_lists(child, -inf, inf, False) for child in TREE]
        return random.choice([index for index, worth in enumerate(worths) if worth == max(worths)])

    assert tv.check(choose).ok


def test_a_helper_that_negates_and_scores_some_moves_itself():
    def worth_of_move(path, alpha, beta):
        if len(path) > 1 and path[-1] == 2:
            return worth_of(path)
        return -search(path, -beta, -alpha)

    def search(path, alpha, beta):
        if len(path) == 4:
            return worth_of(path)
        for move in range(3):
            alpha = max(alpha, worth_of_move((*path, move), alpha, beta))
            if alpha >= beta:
                break
        return alpha

    assert tv.check(lambda: search((), -inf, inf)).ok


@pytest.mark.parametrize("seed", range(6))
def test_the_answer_of_iterative_deepening_belongs_to_its_last_round(seed):
    def search(path, depth):
        if depth == 0:
            return worth_of((seed, path))
        return max(-search((*path, move), depth - 1) for move in range(3))

    def deepen(is_better):
        for depth in range(4):
            best_value = None
            for move in range(3):
                value = -search((move,), depth)
                if best_value is None or is_better(value, best_value):
                    best_value, best_move = value, move
        return best_move

    assert tv.check(lambda: deepen(operator.gt)).ok
    assert tv.watch(lambda: deepen(operator.gt)).move == deepen(operator.gt)
    assert tv.check(lambda: deepen(operator.lt)).problem == "wrong move"


@pytest.mark.parametrize("seed", range(4))
def test_a_call_that_works_out_whose_turn_it_is(seed):
    def is_mine(path):
        return worth_of((seed, path, "turn")) > 0

    def search(path):
        if len(path) == 4:
            return worth_of((seed, path))
        mine = is_mine(path)
        worths = [search((*path, move)) for move in range(3)]
        return max(worths) if mine else min(worths)

    assert tv.check(lambda: search(())).ok
    for node in tv.watch(lambda: search(())).nodes:
        assert node.kind in ("terminal", "rule", "max" if is_mine(node.path) else "min")
