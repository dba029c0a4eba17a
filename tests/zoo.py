"""Small searches that between them have every kind of node, event and caption."""

from math import inf

import pytest

import ttt_viz as tv
from tests.diagnose import correct
from tests.exams import ESTIMATED, RULES, THIRDS, UNDER_CHANCE

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
NUS = [[[2, 4], [8, 3, 0]], [[3, 7, 9], [0, 12], 10]]  # From CS3243 at the National University of Singapore.
BY_HAND = tv.Style(shapes="squares", windows="history", cuts="named")
ENDING = "XOX/.O./.X."
AWKWARD = ["<b>&amp;", 'say "hi"', "it's", "a\\nb\\", "$x_1$", "100%", "</script>", "{#~^}", "--,,"]
NAMED = """
A
  left -> B
    D: 3
    CHANCE E
      (1/3) -> 9
      (2/3) -> 1
  right -> C
    F: 2
    G
      7
      8
"""


class Awkward:
    """One move, in which every name and label is full of markup."""

    initial = None
    name = "<i>game</i>"
    player_names = ("<MAX>", "&MIN")

    def to_move(self, state):
        return tv.MAX

    def actions(self, state):
        return AWKWARD

    def result(self, state, move):
        return move

    def is_terminal(self, state):
        return state is not None

    def utility(self, state):
        return AWKWARD.index(state)

    def state_name(self, state):
        return state and f"n{state}"


class Nim:
    """A user's game with no board. Whoever takes the last stick wins."""

    initial = (2, 3, 3), tv.MAX

    def to_move(self, state):
        return state[1]

    def actions(self, state):
        return [(heap, taken) for heap, size in enumerate(state[0]) for taken in range(1, size + 1)]

    def result(self, state, move):
        heaps = tuple(size - move[1] * (heap == move[0]) for heap, size in enumerate(state[0]))
        return heaps, tv.MIN if state[1] is tv.MAX else tv.MAX

    def is_terminal(self, state):
        return not any(state[0])

    def utility(self, state):
        return -1 if state[1] is tv.MAX else 1

    def text(self, state):
        return "-".join(map(str, state[0]))


def student(game):
    def search(state, alpha, beta):
        if game.is_terminal(state):
            return game.utility(state)
        maximising = game.to_move(state) is tv.MAX
        for move in game.actions(state):
            value = search(game.result(state, move), alpha, beta)
            alpha, beta = (max(alpha, value), beta) if maximising else (alpha, min(beta, value))
            if alpha >= beta:
                break
        return alpha if maximising else beta

    return search(game.initial, -inf, inf)


ZOO = {
    "textbook": lambda: tv.alphabeta(TEXTBOOK),
    "minimax": lambda: tv.minimax([2, [-1, 5], [[1], 3]]),
    "deep": lambda: tv.alphabeta([[[10, 6], [100, 8]], [[[[1, 2], 7], 2], [20, 4]]]),
    "hopeful": lambda: tv.alphabeta([5, [[[3, -9], [2, 8]], 7]]),
    "wide": lambda: tv.minimax(list(range(12))),
    "tie": lambda: tv.alphabeta([[10], [10, 0]]),
    "no ties": lambda: tv.alphabeta([[10], [10, 0]], prune_ties=False),
    "window": lambda: tv.alphabeta([[10, 0], [10], [[30, 1], 2]], window=(10, 20)),
    "infinite": lambda: tv.alphabeta([[-inf, 1], [inf], 3]),
    "one leaf": lambda: tv.minimax(7),
    "named": lambda: tv.alphabeta(NAMED),
    "expectimax": lambda: tv.expectimax(NAMED),
    "max search": lambda: tv.max_search([[1, 2], [[3, 4, 2], 1], 2], upper_bound=4),
    "boards": lambda: tv.alphabeta(tv.TicTacToe(ENDING)),
    "cache": lambda: tv.alphabeta(tv.TicTacToe("X.O/.X./..O"), cache=True),
    "symmetry": lambda: tv.minimax(tv.TicTacToe(), depth=1, cache="symmetry"),
    "deepening": lambda: tv.deepen(tv.TicTacToe(ENDING), max_nodes=28),
    "forward": lambda: tv.alphabeta(tv.TicTacToe(ENDING), forward_prune=2),
    "quiescence": lambda: tv.alphabeta(tv.TicTacToe(ENDING), depth=1, quiescence=True),
    "singular": lambda: tv.minimax(tv.TicTacToe(ENDING), depth=1, singular=0.5),
    "endgame": lambda: tv.minimax(tv.TicTacToe(ENDING), endgame=tv.solve(tv.TicTacToe(ENDING))),
    "pacman": lambda: tv.expectimax(tv.Pacman("trapped")),
    "awkward": lambda: tv.minimax(Awkward()),
    "pvs": lambda: tv.pvs([[3, 12], [2, 4], [[5, 1], 8], [9, 6, 7]]),
    "pvs no ties": lambda: tv.pvs([[3], [[4, 6], 5], [[0.5, 7], 6.5]], prune_ties=False),
    "pvs boards": lambda: tv.pvs(tv.TicTacToe("XOX/.O./..X"), cache=True, order="worst"),
    "pvs deepening": lambda: tv.deepen(tv.TicTacToe(ENDING), algorithm="pvs", max_nodes=26),
    "maxn": lambda: tv.maxn([[(10, 1, 0), (8, 3, 0), (9, 3, 1)], ["chance", (2, 4, 1), ["P3", (-1, 9, 2), (0, 0, 1)]]]),
    "maxn boards": lambda: tv.maxn(tv.TicTacToe("XXO/OX./O.."), depth=2),
    "bounds": lambda: tv.alphabeta(
        ["min", UNDER_CHANCE, ["chance", ["max", 2, 0], ["max", 1.5, 0], 1]], bounds=(-2, 2)
    ),
    "bounds expectimax": lambda: tv.expectimax(THIRDS, bounds=(0, 10)),
    "rules": lambda: tv.alphabeta(tv.Tree("max(median(1, 5, min(9, 7)), min(3, median(2, 4)))", rules=RULES)),
    "estimates": lambda: tv.alphabeta(ESTIMATED, depth=2),
    "fastest": lambda: tv.alphabeta(tv.TicTacToe("XXO/OX./O.."), fastest=True),
    "wins tie": lambda: tv.alphabeta(tv.TicTacToe("XXO/OX./O..")),
    "watched": lambda: tv.watch(student, TEXTBOOK),
    "reversed": lambda: tv.alphabeta(NUS, order="reversed").show(style=tv.Style(windows="entry", cuts="named")),
    "pvs reversed": lambda: tv.pvs([[9, 6, 7], [[5, 1], 8], [2, 4], [3, 12]], order="reversed"),
    "fail-hard": lambda: tv.alphabeta([*TEXTBOOK, [[1, 2], [9, 0]]], fail_hard=True).show(style=BY_HAND),
    "negamax": lambda: tv.negamax(NUS).show(style=tv.Style(windows="final", cuts="named")),
    "negamax boards": lambda: tv.negamax(tv.TicTacToe("XXO/OX./O.."), fail_hard=True, cache=True).show(style=BY_HAND),
    "watched negamax": lambda: tv.watch(correct.negamax, TEXTBOOK),
    "unknowns": lambda: tv.alphabeta("[[3, 12], [2, ?x, ?]]"),
    "plain negamax": lambda: tv.negamax("min(3, min(1, 2), max(0, 4))", prune=False),
    "long history": lambda: tv.alphabeta(list(range(8))).show(style=BY_HAND),
}


def sampled(cases, *quick):
    """The cases as parameters of a test. Only the `quick` ones run by default, and the rest with -m slow."""

    def slow(case):
        return pytest.param(*(case if isinstance(case, tuple) else [case]), marks=pytest.mark.slow)

    assert set(quick) <= set(cases)
    return [case if case in quick else slow(case) for case in cases]
