"""A watched search is drawn with the numbers that it really returned: fail-hard, negamax, or both.

Each program here takes `seen`, a list in which every call notes its α, β and result, in the order of the calls.
"""

import random
from math import inf, isnan

import pytest

import ttt_viz as tv
from tests.diagnose.own_boards import negamax_that_returns_the_negative, score_of
from tests.oracle import holds, minimax
from ttt_viz.core.text import number
from ttt_viz.view.draw.looks import looks
from ttt_viz.view.draw.stills import Part, SearchStills
from ttt_viz.view.trace import record_of, summary_of

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def enter(seen, low=None, high=None):
    seen.append([low, high, None])
    return len(seen) - 1


def leave(seen, call, result):
    seen[call][2] = result
    return result


# Programs for nested lists. Each is given MAX's leaves, and who is to move: 1 for MAX, and -1 for MIN.


def fail_hard_pair(seen, tree, first):
    def max_value(node, alpha, beta):
        call = enter(seen, alpha, beta)
        if not isinstance(node, list):
            return leave(seen, call, node)
        for child in node:
            score = min_value(child, alpha, beta)
            if score >= beta:
                return leave(seen, call, beta)
            if score > alpha:
                alpha = score
        return leave(seen, call, alpha)

    def min_value(node, alpha, beta):
        call = enter(seen, alpha, beta)
        if not isinstance(node, list):
            return leave(seen, call, node)
        for child in node:
            score = max_value(child, alpha, beta)
            if score <= alpha:
                return leave(seen, call, alpha)
            if score < beta:
                beta = score
        return leave(seen, call, beta)

    return (max_value if first > 0 else min_value)(tree, -inf, inf)


def fail_hard_that_clamps_its_leaves(seen, tree, first):
    def search(node, alpha, beta, maximizing):
        call = enter(seen, alpha, beta)
        if not isinstance(node, list):
            return leave(seen, call, max(alpha, min(beta, node)))
        for child in node:
            if maximizing:
                alpha = max(alpha, search(child, alpha, beta, False))
            else:
                beta = min(beta, search(child, alpha, beta, True))
            if alpha >= beta:
                break
        return leave(seen, call, alpha if maximizing else beta)

    return search(tree, -inf, inf, first > 0)


def plain_negamax(seen, tree, first):
    def negamax(node, color):
        call = enter(seen)
        if not isinstance(node, list):
            return leave(seen, call, color * node)
        return leave(seen, call, max(-negamax(child, -color) for child in node))

    return negamax(tree, first)


def pruning_negamax(seen, tree, first):
    def negamax(node, alpha, beta, color):
        call = enter(seen, alpha, beta)
        if not isinstance(node, list):
            return leave(seen, call, color * node)
        best = -inf
        for child in node:
            best = max(best, -negamax(child, -beta, -alpha, -color))
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return leave(seen, call, best)

    return negamax(tree, -inf, inf, first)


def fail_hard_negamax(seen, tree, first):
    def negamax(node, alpha, beta, color):
        call = enter(seen, alpha, beta)
        if not isinstance(node, list):
            return leave(seen, call, color * node)
        for child in node:
            score = -negamax(child, -beta, -alpha, -color)
            if score >= beta:
                return leave(seen, call, beta)
            alpha = max(alpha, score)
        return leave(seen, call, alpha)

    return negamax(tree, -inf, inf, first)


# Programs for our games, with no colour argument.


def negamax_of_a_game(seen, game):
    def negamax(state, alpha, beta):
        call = enter(seen, alpha, beta)
        if game.is_terminal(state):
            return leave(seen, call, game.utility(state) * (1 if game.to_move(state) is tv.MAX else -1))
        for move in game.actions(state):
            score = -negamax(game.result(state, move), -beta, -alpha)
            if score >= beta:
                return leave(seen, call, beta)
            alpha = max(alpha, score)
        return leave(seen, call, alpha)

    return negamax(game.initial, -inf, inf)


def plain_negamax_of_a_game(seen, game):
    def negamax(state):
        call = enter(seen)
        if game.is_terminal(state):
            return leave(seen, call, game.utility(state) * (1 if game.to_move(state) is tv.MAX else -1))
        return leave(seen, call, max(-negamax(game.result(state, move)) for move in game.actions(state)))

    return negamax(game.initial)


def fail_hard_of_a_game(seen, game):
    def search(state, alpha, beta):
        call = enter(seen, alpha, beta)
        if game.is_terminal(state):
            return leave(seen, call, game.utility(state))
        maximizing = game.to_move(state) is tv.MAX
        for move in game.actions(state):
            score = search(game.result(state, move), alpha, beta)
            if maximizing:
                alpha = max(alpha, score)
            else:
                beta = min(beta, score)
            if alpha >= beta:
                return leave(seen, call, beta if maximizing else alpha)
        return leave(seen, call, alpha if maximizing else beta)

    return search(game.initial, -inf, inf)


# Programs with a board of their own.


def negamax_on_a_board(seen, board, mark):
    def negamax(board, mark, alpha, beta):
        call = enter(seen, alpha, beta)
        if (score := score_of(board)) is not None:
            return leave(seen, call, -abs(score))
        best = -inf
        for square in range(9):
            if board[square] == ".":
                board[square] = mark
                best = max(best, -negamax(board, "O" if mark == "X" else "X", -beta, -max(alpha, best)))
                board[square] = "."
                if best >= beta:
                    break
        return leave(seen, call, best)

    return negamax(board, mark, -inf, inf)


def negamax_under_a_root_loop(seen, board, mark):
    def negamax(board, color):
        call = enter(seen)
        if (score := score_of(board)) is not None:
            return leave(seen, call, color * score)
        best = -2
        for square in range(9):
            if board[square] == ".":
                board[square] = "X" if color > 0 else "O"
                best = max(best, -negamax(board, -color))
                board[square] = "."
        return leave(seen, call, best)

    call, best_score = enter(seen), -2
    for square in range(9):
        if board[square] == ".":
            board[square] = mark
            best_score = max(best_score, -negamax(board, -1 if mark == "X" else 1))
            board[square] = "."
    return leave(seen, call, best_score)


def random_lists(rng, depth):
    if depth == 0 or (depth < 3 and rng.random() < 0.15):
        return rng.randint(-9, 9)
    return [random_lists(rng, depth - 1) for _ in range(rng.randint(2, 3))]


TREES = [TEXTBOOK, *(random_lists(random.Random(seed), 3 + seed % 2) for seed in range(12))]
ON_LISTS = [fail_hard_pair, fail_hard_that_clamps_its_leaves, plain_negamax, pruning_negamax, fail_hard_negamax]
ON_GAMES = [negamax_of_a_game, plain_negamax_of_a_game, fail_hard_of_a_game]
BOARDS = ["X.O.X..O.", "X.O.X....", "XO..X...O", "XOX.O.X.."]


def numbers_drawn(trace):
    """The number that the last picture has in each node that was entered, without its ≤ or ≥."""
    record = record_of(trace)
    stills = SearchStills(record, "", Part((), plies=9))
    snapshot = stills.snapshot(None)
    layout = stills.layout(snapshot)
    drawn = zip(layout.vertices, looks(record, layout, snapshot), strict=True)
    return [look.value.lstrip("≤≥") for vertex, look in drawn if vertex.node is not None]


def assert_drawn_as_seen(trace, seen):
    def known(bound):
        return None if bound is None or isnan(bound) else bound

    assert [[known(node.alpha), known(node.beta), node.value] for node in trace.nodes] == seen
    assert numbers_drawn(trace) == [number(result) for _, _, result in seen]


@pytest.mark.parametrize("first", [1, -1])
@pytest.mark.parametrize("program", ON_LISTS)
def test_a_whole_call_on_lists(program, first):
    for tree in TREES:
        seen = []
        assert_drawn_as_seen(tv.watch(lambda: program(seen, tree, first)), seen)  # noqa: B023


@pytest.mark.parametrize("first", [1, -1])
@pytest.mark.parametrize("program", ON_LISTS)
def test_a_function_that_takes_lists(program, first):
    for tree in TREES:
        seen = []
        program(seen, tree, first)
        trace = tv.watch(lambda lists: program([], lists, first), tv.Tree(tree, "max" if first > 0 else "min"))
        assert_drawn_as_seen(trace, seen)


@pytest.mark.parametrize("program", ON_GAMES)
def test_a_function_that_takes_a_game(program):
    for game in (*map(tv.Tree, TREES), tv.Tree(TEXTBOOK, "min"), *map(tv.TicTacToe, BOARDS)):
        seen = []
        program(seen, game)
        trace = tv.watch(lambda game: program([], game), game)
        assert_drawn_as_seen(trace, seen)
        assert trace.value == tv.minimax(game).value


@pytest.mark.parametrize("program", [negamax_on_a_board, negamax_under_a_root_loop])
@pytest.mark.parametrize("board", BOARDS)
def test_a_whole_call_on_a_board(program, board):
    seen, mark = [], "X" if board.count("X") == board.count("O") else "O"
    assert_drawn_as_seen(tv.watch(lambda: program(seen, list(board), mark)), seen)


@pytest.mark.parametrize("program", ON_LISTS)
def test_every_bound_that_is_drawn_is_true(program):
    for tree in map(tv.Tree, TREES):
        handed = tv.watch(lambda lists: program([], lists, 1), tree)
        whole = tv.watch(lambda: program([], tree.to_list(), 1))  # noqa: B023
        for trace in handed, whole:
            for node in trace.nodes:
                if node.kind in ("max", "min"):
                    sign = -1 if node.kind == "min" and summary_of(trace).mover_signs else 1
                    assert holds(node.value, node.bound, sign * minimax(tree, tree.node(node.path)))


def test_the_textbooks_min_nodes_return_3_3_and_3_when_it_fails_hard():
    assert [child.value for child in tv.watch(lambda: fail_hard_pair([], TEXTBOOK, 1)).children] == [3, 3, 3]


def test_the_signs_are_saved(tmp_path):
    seen = []
    tv.watch(lambda: pruning_negamax(seen, TEXTBOOK, 1)).save(tmp_path / "negamax.json")
    assert_drawn_as_seen(tv.load(tmp_path / "negamax.json"), seen)


def test_a_search_that_returns_its_callers_numbers_says_whose_signs_are_shown():
    summary = summary_of(tv.watch(negamax_that_returns_the_negative("X.O.X..O.")))
    assert not summary.mover_signs and any("signs" in detail for detail in summary.details)
