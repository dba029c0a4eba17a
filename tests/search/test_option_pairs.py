"""Each pair of options gives the right answer, or is refused. One that has no effect says so."""

from itertools import combinations
from math import inf

import pytest

import ttt_viz as tv
from tests.oracle import holds, minimax

pytestmark = pytest.mark.filterwarnings("error")


class Nim:
    def __init__(self, stones, misere=False):
        self.initial, self.misere = (stones, tv.MAX), misere

    def to_move(self, state):
        return state[1]

    def actions(self, state):
        return range(1, min(3, state[0]) + 1)

    def result(self, state, move):
        return state[0] - move, tv.MIN if state[1] is tv.MAX else tv.MAX

    def is_terminal(self, state):
        return state[0] == 0

    def utility(self, state):
        return 1 if (state[1] is tv.MAX) == self.misere else -1


GAME = tv.TicTacToe("X../.O./...")


def corner(state):
    """An evaluation that tells mirror images apart."""
    return {"X": 0.5, "O": -0.25, ".": 0}[GAME.picture(state)[2]]


OPTIONS = [
    {"depth": 3},
    {"depth": 2, "evaluate": corner},
    {"order": "best"},
    {"order": "worst"},
    {"order": "evaluation"},
    {"order": "random", "seed": 3},
    {"cache": True},
    {"cache": "symmetry"},
    {"cutoff_test": lambda state, ply: ply >= 2 and GAME.picture(state)[1] == "X"},
    {"forward_prune": 3},
    {"endgame": tv.solve(GAME).endgame(4)},
    {"endgame": tv.solve(tv.TicTacToe(early_draw=True)).endgame(3)},
    {"window": (-0.1, 0.1)},
    {"prune_ties": False},
    {"record": False},
]


def true_value(state, ply, options, averages):
    """The value with this horizon and database, by the definitions, with no pruning, cache or order."""
    if GAME.is_terminal(state):
        return GAME.utility(state)
    if ply and "endgame" in options and options["endgame"].lookup(state) is not None:
        return minimax(GAME, state, random_opponent=averages)
    if ply >= options.get("depth", inf) or options.get("cutoff_test", lambda *_: False)(state, ply):
        return options.get("evaluate", tv.Evaluation({n: (GAME.weights[n], f) for n, f in GAME.features.items()}))(
            state
        )
    values = [true_value(GAME.result(state, move), ply + 1, options, averages) for move in GAME.actions(state)]
    return max(values) if GAME.to_move(state) is tv.MAX else sum(values) / len(values) if averages else min(values)


PAIRS = list(combinations(OPTIONS, 2))
NAMES = ["minimax", "alphabeta", "pvs", "expectimax"]


@pytest.mark.parametrize("every", [4, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", NAMES)
def test_every_pair_is_right_or_refused(name, every):
    """In the default run, each pair is tried with one of the searches."""
    refused, truths = set(), {}
    for a, b in PAIRS[NAMES.index(name) % every :: every]:
        options = a | b
        try:
            trace = getattr(tv, name)(GAME, **options)
        except ValueError as error:
            refused.add(str(error)[:22])
            continue
        shape = tuple(id(options.get(key)) for key in ("depth", "evaluate", "cutoff_test", "endgame"))
        if shape not in truths:
            truths[shape] = true_value(GAME.initial, 0, options, name == "expectimax")
        assert holds(trace.value, trace.bound, truths[shape]), options
    allowed = {
        "using symmetry needs an"[:22],
        "the endgame database h" * (name == "expectimax"),
        f"{name} does not prune"[:22],
    }
    assert refused <= allowed


def test_a_lopsided_evaluation_is_refused_with_symmetry():
    with pytest.raises(ValueError, match=r"treat mirrored states alike.*Pass cache=True"):
        tv.minimax(tv.TicTacToe(), depth=1, evaluate=corner, cache="symmetry")
    even = tv.minimax(tv.TicTacToe(), depth=2, evaluate=lambda s: GAME.picture(s)[4] == "X", cache="symmetry")
    assert (even.value, even.move, even.stats.hits > 0) == (1, 5, True)


def test_a_database_of_minimax_values_is_refused_where_min_does_not_minimise():
    tree = tv.Tree([[3, 100], [4, 5]])
    for search in (tv.expectimax, tv.max_search):
        with pytest.raises(ValueError, match="against a MIN who plays perfectly"):
            search(tree, endgame=tv.solve(tree))
    deeper = tv.Tree([[[3, 100], 0], [4, 5]])
    trace = tv.expectimax(deeper, endgame=tv.solve(tv.after(deeper, 0, 0)))  # MAX alone moves there.
    assert (trace.value, [node.kind for node in trace.nodes].count("solved")) == (50, 1)


def test_a_database_of_other_rules_is_refused():
    normal = tv.solve(Nim(9))
    for use in (
        lambda game: tv.alphabeta(game, endgame=normal),
        normal.worth,
        lambda game: tv.match(game, normal, "random"),
    ):
        with pytest.raises(ValueError, match="Nim with other rules"):
            use(Nim(9, misere=True))
    changed = Nim(9)
    before = tv.solve(changed)
    changed.misere = True
    with pytest.raises(ValueError, match="other rules"):
        tv.alphabeta(changed, endgame=before)
    assert before.value == 1


def test_rules_may_hide_in_the_start_or_outside_the_game():
    class Staked(Nim):
        def utility(self, state):
            return super().utility(state) * self.initial[0] * outside["sign"]

    outside = {"sign": 1}
    game = Staked(7)
    solution = tv.solve(game)
    with pytest.raises(ValueError, match="other rules"):
        tv.minimax(Staked(5), endgame=solution)
    assert tv.minimax(game, endgame=solution).value == 7
    outside["sign"] = -1
    with pytest.raises(ValueError, match="other rules"):
        tv.minimax(game, endgame=solution)


def test_an_interrupted_check_leaves_nothing_behind():
    class Interrupted(Nim):
        def utility(self, state):
            if presses and presses.pop():
                raise KeyboardInterrupt
            return super().utility(state)

    presses = []
    solution, game = tv.solve(Interrupted(9)), Interrupted(7)
    presses += [True, False]
    with pytest.raises(KeyboardInterrupt):
        tv.minimax(game, endgame=solution)
    assert tv.minimax(game, endgame=solution).move == 3


def test_an_endgame_can_play_once_the_opening_is_over():
    game = tv.TicTacToe()
    assert tv.match(game, tv.solve(game).endgame(7), tv.solve(game), games=2).unfinished == 0


def test_a_database_serves_another_start_and_an_equal_tree():
    trace = tv.alphabeta(Nim(7), endgame=tv.solve(Nim(9)))
    assert (trace.value, trace.move, trace.stats.nodes) == (1, 3, 4)
    game = Nim(9)
    assert tv.alphabeta(tv.after(game, 1, 1), endgame=tv.solve(game)).move == 3
    lists = [[3, 100], [4, 5]]
    assert tv.minimax(lists, endgame=tv.solve(lists)).stats.nodes == 3
    with pytest.warns(UserWarning, match="of another tree"):
        assert tv.minimax(lists, endgame=tv.solve([[1, 2], [3, 4]])).value == 4


TRACE = tv.alphabeta([[3, 12], [2, 4]])


@pytest.mark.parametrize(
    ("call", "option"),
    [
        (lambda: tv.alphabeta(GAME, seed=4), "the seed has no effect"),
        (lambda: tv.deepen(GAME, depth=1, seed=4), "the seed has no effect"),
        (lambda: tv.pvs(GAME, evaluate=corner), "the evaluation has no effect"),
        (lambda: tv.match(GAME, {"depth": 1, "seed": 3}, "random", games=2), "the seed has no effect"),
        (lambda: tv.charts.node_counts(GAME, depth=2, seed=3), "the seed has no effect"),
        (lambda: tv.charts.cache_savings(GAME, depth=2, prune_ties=False), "prune_ties has no effect"),
        (lambda: tv.practice(mode="predict", windows=True), "windows has no effect"),
        (lambda: tv.explore([1, 2], algorithm="minimax", window=(1, 2)), "window has no effect"),
        (lambda: TRACE.save("a.svg", caption="text"), "'text' is not shown"),
        (lambda: TRACE.save("a.html", caption=False), "caption has no effect"),
        (lambda: TRACE.save("a.json", step=2), "step has no effect"),
        (lambda: TRACE.save("a.json", theme="dark"), "theme has no effect"),
        (lambda: tv.Replay(TRACE, steps=[1, 2]), "steps has no effect"),
        (lambda: TRACE.graph().pipe("svg", engine="circo"), "engine has no effect"),
        (lambda: tv.practice().save("a.html", paper="letter"), "paper has no effect"),
    ],
)
def test_an_option_without_effect_warns(call, option, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.warns(UserWarning, match=option) as caught:
        call()
    assert [warning.filename for warning in caught] == [__file__]


def test_a_widget_may_hold_an_option_for_later():
    assert tv.explore(GAME, depth=None, evaluate=corner, seed=2).trace.value == 0
    assert tv.Replay(TRACE, layout={"width": "50%"}).layout.width == "50%"
