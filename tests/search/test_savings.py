"""The nodes that a search saved: published figures, and that searched and saved nodes add up to minimax's."""

from dataclasses import dataclass
from math import inf

import chess
import numpy as np
import pytest
from easyAI import AI_Player
from easyAI.games import Nim as EasyNim
from hypothesis import strategies as st

import ttt_viz as tv
from tests.games.adapters.test_adapters import MockGameState, Sticks, cs50_module
from tests.oracle import games, play, searches, sweep
from tests.search.games import Count, count_with
from tests.zoo import TEXTBOOK, ZOO
from ttt_viz.search import savings
from ttt_viz.view.draw.presentation import as_styled
from ttt_viz.view.trace import record_of

SHAPING = ("evaluate", "cutoff_test", "quiescence", "singular", "endgame", "skip_symmetric")
OTHELLO_SEQUENCES = 4, 12, 56, 244, 1_396, 8_200, 55_092
cutoff_tests = st.sampled_from([None, lambda state, ply: (state[0] + ply) % 5 == 4])


def size(game, state, depth=inf):
    """The nodes of a tree, counted one by one."""
    if depth == 0 or game.is_terminal(state):
        return 1
    return 1 + sum(size(game, game.result(state, move), depth - 1) for move in game.actions(state))


def whole(trace):
    return trace.stats.nodes + sum(record_of(trace).saved.values())


def plain_nodes(name, game, options, depth):
    """What a search that neither prunes nor remembers enters, with the options that shape the tree."""
    plain = tv.expectimax if name == "expectimax" else tv.minimax
    shaping = {option: options[option] for option in SHAPING if option in options}
    if depth is None and not options.get("cutoff_test"):  # Only forward pruning had a use for it.
        shaping.pop("evaluate", None)
    return plain(game, depth=depth, record=False, **shaping).stats.nodes


def test_tic_tac_toe():
    trace = tv.alphabeta(tv.TicTacToe())
    assert (len(trace.saved), sum(trace.saved.values())) == (4_237, 531_649)
    among_the_replies = [trace.saved.get((square,), 0) for square in range(1, 10)]
    assert among_the_replies == [0, 55_152, 30_176, 55_152, 48_692, 40_704, 22_196, 47_604, 24_048]
    by_ply = [[nodes for path, nodes in trace.saved.items() if len(path) == ply] for ply in range(1, 8)]
    assert list(map(len, by_ply)) == [8, 15, 99, 237, 827, 1_009, 2_042]
    assert list(map(sum, by_ply)) == [323_724, 81_218, 72_763, 24_769, 20_767, 5_026, 3_382]


@pytest.mark.parametrize(
    ("search", "nodes"),
    [
        (lambda: tv.alphabeta(tv.TicTacToe(early_draw=True), window=(-1, 1)), 526_906),
        (lambda: tv.minimax(tv.TicTacToe(), cache="symmetry"), 549_946),
        (lambda: tv.max_search(tv.Pegs(), upper_bound=4), 1_293_179),
        (lambda: tv.max_search(tv.Pegs(4), cache=True), 2_592_133),
        (
            lambda: tv.alphabeta(tv.Othello(), depth=7, order="evaluation"),
            1 + sum(OTHELLO_SEQUENCES),
        ),
        (lambda: tv.alphabeta(tv.ConnectFour(), depth=8, order="evaluation"), 137_257 + 823_536 + 5_673_234),
    ],
)
def test_published_sizes(search, nodes):
    assert whole(search()) == nodes


@sweep(searches(), st.booleans(), cutoff_tests, sample=250, wide=6_000)
def test_searched_and_saved_nodes_add_up_to_minimax(search, skip_symmetric, cutoff_test):
    name, game, options = search
    options = {**options, "skip_symmetric": skip_symmetric, "cutoff_test": cutoff_test}
    if options["cache"] == "symmetry" or skip_symmetric:
        options["forward_prune"] = None  # Its ties tell mirror images apart.
    trace = getattr(tv, name)(game, **options)
    record = record_of(trace)
    rows = record.rows
    for depth, root in enumerate(rows.roots(), start=1):
        if root in rows.unfinished:
            continue
        visits = range(root, rows.ends[root])
        searched = len({rows.lineage(node)[1] for node in visits})  # A re-search is no new node.
        saved = sum(record.saved.get(node, 0) for node in visits)
        assert searched + saved == plain_nodes(name, game, options, depth if trace.iterations else options["depth"])


@sweep(searches(extras=False), sample=150, wide=3_000)
def test_each_cutoff_saves_what_lies_below_its_pruned_edges(search):
    name, game, options = search
    trace = getattr(tv, name)(game, **options)
    expected = {}
    for path in trace.pruned:
        nodes = size(game, play(game, path), (trace.depth or inf) - len(path))
        expected[path[:-1]] = expected.get(path[:-1], 0) + nodes
    assert trace.saved == expected


@sweep(games(transpositions=True), st.sampled_from([tv.alphabeta, tv.expectimax]), st.booleans(), sample=60, wide=1_500)
def test_chance_with_bounds(game, search, cache):
    numbers = [spot.number for spot in game.spots]
    if max(map(abs, numbers)) < inf:
        assert whole(search(game, bounds=(-3, 3), cache=cache)) == size(game, game.initial)


class Heaps:
    """Nim, in which states and moves are lists."""

    initial = [[1, 2, 3], True]  # noqa: RUF012

    def parts(self, state):
        return state

    def state(self, heaps, turn):
        return [heaps, turn]

    def to_move(self, state):
        return tv.MAX if self.parts(state)[1] else tv.MIN

    def actions(self, state):
        return [[i, n] for i, heap in enumerate(self.parts(state)[0]) for n in range(1, heap + 1)]

    def result(self, state, move):
        heaps, turn = self.parts(state)
        return self.state([heap - move[1] * (i == move[0]) for i, heap in enumerate(heaps)], not turn)

    def is_terminal(self, state):
        return not any(self.parts(state)[0])

    def utility(self, state):
        return -1 if self.parts(state)[1] else 1


@dataclass
class Unhashable:
    heaps: list
    turn: bool


class ByIdentity:
    def __init__(self, heaps, turn):
        self.heaps, self.turn = heaps, turn


class AllEqual(ByIdentity):
    def __eq__(self, other):
        return True

    def __hash__(self):
        return 0


class Slotted:
    __slots__ = ("heaps", "turn")
    __hash__ = None
    __init__ = ByIdentity.__init__


def heaps_as(kind, **members):
    game = Heaps()
    vars(game).update(state=kind, parts=lambda state: (state.heaps, state.turn), initial=kind([1, 2, 3], True))
    vars(game).update(members)
    return game


def heaps_in_arrays():
    game = Heaps()
    game.state, game.parts = lambda heaps, turn: np.array([*heaps, turn]), lambda state: (state[:3], state[3])
    game.initial = game.state([1, 2, 3], True)
    return game


KINDS_OF_GAME = {
    "tree": (lambda: tv.Tree.random(3, 5), None),
    "pacman": (tv.Pacman, 10),
    "random ghosts": (lambda: tv.Pacman(ghosts="random"), 8),
    "othello with passes": (lambda: tv.Othello("XO../XOO./XOX./....", size=4), None),
    "connect four": (lambda: tv.ConnectFour("4455"), 4),
    "a position": (lambda: tv.after(tv.TicTacToe(), 1, 5, 9), None),
    "lists": (Heaps, None),
    "arrays": (heaps_in_arrays, None),
    "dataclasses": (lambda: heaps_as(Unhashable), None),
    "identity": (lambda: heaps_as(ByIdentity), None),
    "slots": (lambda: heaps_as(Slotted), None),
    "a wrong equality": (lambda: heaps_as(AllEqual), None),
    "a wrong key": (lambda: heaps_as(ByIdentity, key=lambda state: state.turn), None),
    "aima": (lambda: tv.adapt(Sticks(9)), None),
    "easyai": (lambda: tv.adapt(EasyNim([AI_Player(None), AI_Player(None)], piles=[2, 3])), None),
    "cs50": (lambda: tv.adapt(cs50_module(), state=[["X", None, "O"], [None, "X", None], ["O", None, None]]), None),
    "cs188": (lambda: tv.adapt(MockGameState([[[5, 5], [5, 5]], [[5, 5], [5, 5]]])), None),
    "chess near the 75-move rule": (lambda: tv.adapt(chess.Board("7k/8/8/8/8/8/P7/K7 w - - 147 99")), 4),
}


@pytest.mark.parametrize("kind", KINDS_OF_GAME)
def test_every_kind_of_game(kind):
    make, depth = KINDS_OF_GAME[kind]
    game = make()
    trace = tv.alphabeta(game, depth=depth, order="random", window=(-inf, 0) if "ghosts" in kind else (-inf, inf))
    assert trace.stats.cutoffs
    assert whole(trace) == size(game, game.initial, depth or inf)
    assert sum(trace.saved.values()) == whole(trace) - trace.stats.nodes


@pytest.mark.parametrize(
    "options",
    [
        {"endgame": tv.solve(tv.TicTacToe("X.O/.X./..O"))},
        {"fastest": True},
        {"depth": 2, "quiescence": True, "cache": True},
        {"depth": 2, "singular": 0.1, "skip_symmetric": True},
        {"forward_prune": 3, "evaluate": lambda state: state.x % 7 / 10},
    ],
    ids=lambda options: next(iter(options)),
)
def test_options_in_a_real_game(options):
    game = tv.TicTacToe("X.O/.../...")
    assert whole(tv.alphabeta(game, **options)) == plain_nodes("alphabeta", game, options, options.get("depth"))


def test_a_cache_in_a_general_game():
    game = tv.TicTacToe("X.O/.X./...")
    assert whole(tv.maxn(game, cache=True)) == size(game, game.initial)


def test_lists_in_a_path_become_tuples():
    assert ((0, 1),) in {path[:1] for path in tv.alphabeta(Heaps()).saved}


def test_nothing_is_counted_until_it_is_wanted_or_if_nothing_was_left_out(monkeypatch):
    monkeypatch.setattr(savings, "WholeTree", pytest.fail)
    tv.alphabeta(TEXTBOOK)
    assert tv.minimax(TEXTBOOK).saved == tv.alphabeta([1, 2]).saved == {}


def test_the_game_is_counted_as_it_was_searched():
    game, last_ply = Count(12), 5
    trace = tv.alphabeta(game, cutoff_test=lambda state, ply: ply >= last_ply, evaluate=lambda state: 0)
    game.steps, last_ply = (1, 2, 3), 2
    assert whole(trace) == 2**6 - 1


def test_hidden_names_keep_the_count():
    record = record_of(tv.alphabeta(TEXTBOOK))
    assert as_styled(record, tv.Style(names=False)).saved == record.saved == {5: 2}


def first_move_wins(second_move):
    """A game whose search, with a window of (-1, 1), never tries the second move."""
    game = count_with(result=lambda state, move: (9, False) if (state[0], move) == (0, 1) else second_move(state))
    return tv.alphabeta(game, window=(-1, 1))


@pytest.mark.parametrize(
    "search",
    [
        ZOO["watched"],
        lambda: first_move_wins(lambda state: 1 / 0),
        lambda: first_move_wins(lambda state: None),
        lambda: first_move_wins(lambda state: (1, True)),
        lambda: first_move_wins(lambda state: (state[0] - 1, True)),
        lambda: tv.alphabeta(Count(120), cache=True),
    ],
    ids=["watched", "raises", "no state", "a cycle", "no end", "more than a browser can add up"],
)
def test_what_cannot_be_counted_is_not_guessed(search):
    trace = search()
    assert trace.saved is None


def test_the_budget_is_one_of_work():
    made = []
    game = count_with(goal=inf, steps=range(30), evaluate=lambda state: 0)
    game.result = lambda state, move: made.append(move) or (30 * state[0] + move, not state[1])
    trace = tv.alphabeta(game, depth=6, window=(-1, 0))
    made.clear()
    assert trace.saved is None
    assert len(made) < 1.2 * savings.BUDGET / savings.SLOW


@pytest.mark.parametrize("search", [tv.minimax, tv.alphabeta])
def test_what_forward_pruning_drops_is_counted_against_plain_minimax(search, tmp_path):
    trace = search(tv.ConnectFour(), depth=4, forward_prune=2)
    assert trace.stats.nodes + sum(trace.saved.values()) == 1 + 7 + 49 + 343 + 2_401
    trace.save(tmp_path / "trace.json")
    assert tv.load(tmp_path / "trace.json").saved == trace.saved
    assert sum(size for _, size in tv.charts.savings(trace).data.values()) == 2_800
