"""The numbers in the charts, against published figures, formulas and plain searches."""

import pytest

import ttt_viz as tv
from ttt_viz import Tree, charts

BOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
OPENED = tv.TicTacToe("X../.O./...")


class Nim:
    """Six members and nothing more: no evaluation, and states that cannot be hashed."""

    def __init__(self, stones):
        self.initial = [stones, tv.MAX]

    def to_move(self, state):
        return state[1]

    def actions(self, state):
        return [n for n in (1, 2) if n <= state[0]]

    def result(self, state, move):
        return [state[0] - move, tv.MIN if state[1] is tv.MAX else tv.MAX]

    def is_terminal(self, state):
        return state[0] == 0

    def utility(self, state):
        return -1 if state[1] is tv.MAX else 1


def test_node_counts_reach_the_end_of_a_game():
    data = charts.node_counts(OPENED).data
    assert max(data["minimax"]) == 7
    assert (data["minimax"][7], data["alpha-beta"][7]) == (
        tv.minimax(OPENED).stats.nodes,
        tv.alphabeta(OPENED).stats.nodes,
    )


def test_a_chart_of_a_large_game_goes_as_deep_as_its_work_allows(monkeypatch):
    def deepest(work):
        monkeypatch.setattr("ttt_viz.charts.pruning.WORK", work)
        data = charts.node_counts(tv.ConnectFour()).data
        assert sum(sum(nodes.values()) for nodes in data.values()) <= 2 * work
        return max(data["minimax"])

    assert 1 < deepest(1_000) < deepest(10_000)


@pytest.mark.slow
def test_node_counts_reach_the_end_of_tic_tac_toe():
    data = charts.node_counts(tv.TicTacToe()).data
    assert (max(data["minimax"]), data["minimax"][9], data["alpha-beta"][9]) == (9, 549_946, 18_297)


def test_node_counts_of_othello():
    data = charts.node_counts(tv.Othello(), depth=4, order="evaluation", prune_ties=False).data
    assert data["minimax"] == {1: 1 + 4, 2: 5 + 12, 3: 17 + 56, 4: 73 + 244}
    plain = tv.alphabeta(tv.Othello(), depth=4, order="evaluation", prune_ties=False)
    assert data["alpha-beta"][4] == plain.stats.nodes


def test_a_chart_stops_where_the_game_does():
    assert charts.node_counts(BOOK, depth=7, order="evaluation").data["minimax"] == {1: 4, 2: 13}


def test_a_game_with_no_evaluation_is_scored_by_true_values():
    data = charts.node_counts(Nim(7)).data
    assert data["alpha-beta"][7] == tv.alphabeta(Nim(7)).stats.nodes
    truth = tv.alphabeta(Nim(7), depth=3, evaluate=lambda s: (1 if s[0] % 3 else -1) * (1 if s[1] is tv.MAX else -1))
    assert data["alpha-beta"][3] == truth.stats.nodes
    with pytest.raises(ValueError, match="Pass evaluate="):
        charts.node_counts(Nim(1_000))


def test_orderings_against_the_formulas():
    data = charts.orderings(Tree.random(3, 4, order="worst")).data
    assert data["b^d"] == data["as given"] == {1: 3, 2: 9, 3: 27, 4: 81}
    assert data["best order"] == data["Knuth-Moore"] == {1: 3, 2: 5, 3: 11, 4: 17}
    assert 17 < data["random order"][4] < 81


def test_branching_factor():
    data = charts.branching_factor(Tree.random(4, 4)).data
    assert data["minimax"] == dict.fromkeys((1, 2, 3, 4), 4)
    assert data["sqrt(b)"][4] == 2
    minimal_tree = 1 + 4 + 7 + 19 + 31
    assert sum(data["best order"][4] ** ply for ply in range(5)) == pytest.approx(minimal_tree, rel=1e-5)


def test_by_ply():
    assert charts.by_ply(BOOK).data == {
        "nodes": {0: 1, 1: 3, 2: 7},
        "cutoffs": {0: 0, 1: 1, 2: 0},
        "moves pruned": {0: 0, 1: 2, 2: 0},
        "nodes saved": {0: 0, 1: 2, 2: 0},
    }


def test_by_ply_of_tic_tac_toe():
    chart = charts.by_ply(tv.TicTacToe())
    assert list(chart.data["cutoffs"].values()) == [0, 8, 15, 99, 237, 827, 1_009, 2_042, 0, 0]
    saved = [0, 323_724, 81_218, 72_763, 24_769, 20_767, 5_026, 3_382, 0, 0]
    assert list(chart.data["nodes saved"].values()) == saved
    (ax,) = chart.axes
    assert ax.get_xscale() == "linear" and [bar.get_width() for bar in ax.containers[1]] == saved
    assert any("59%" in text.get_text() for text in ax.texts)


def test_by_ply_does_not_guess_what_it_cannot_count(monkeypatch):
    monkeypatch.setattr("ttt_viz.search.savings.BUDGET", 10)
    assert "nodes saved" not in charts.by_ply(OPENED, depth=7).data


@pytest.mark.parametrize(
    "search",
    [
        lambda game: tv.alphabeta(game, cache="symmetry"),
        lambda game: tv.alphabeta(game, depth=4, forward_prune=3),
        lambda game: tv.deepen(game, max_nodes=500),
        lambda game: tv.minimax(game, depth=0),
    ],
)
def test_by_ply_adds_up_to_the_stats(search):
    trace = search(tv.TicTacToe())
    data = charts.by_ply(trace).data
    assert (sum(data["nodes"].values()), sum(data["cutoffs"].values())) == (
        trace.stats.nodes,
        trace.stats.cutoffs,
    )


def test_cache_savings_count_each_position_once():
    data = charts.cache_savings(OPENED).data
    states = level = {OPENED.initial}
    while level := {OPENED.result(s, m) for s in level if not OPENED.is_terminal(s) for m in OPENED.actions(s)}:
        states = states | level
    assert data["cache"][7] - data["cache hits"][7] == len(states)
    assert data["symmetry"][7] - data["symmetry hits"][7] == len(set(map(OPENED.symmetry_key, states))) < len(states)


@pytest.mark.slow
def test_cache_savings_count_the_positions_of_tic_tac_toe():
    data = charts.cache_savings(tv.TicTacToe()).data
    assert data["no cache"][9] == 549_946
    assert [data[name][9] - data[f"{name} hits"][9] for name in ("cache", "symmetry")] == [5_478, 765]


def test_deepening_overhead():
    data = charts.deepening_overhead(Tree.random(3, 3)).data
    assert data["minimax"] == pytest.approx({1: 1, 2: (4 + 13) / 13, 3: (4 + 13 + 40) / 40})
    assert data["b/(b-1)"][3] == 1.5
    game = tv.ConnectFour()
    data = charts.deepening_overhead(game, depth=4).data
    assert data["alpha-beta nodes, deepening"][3] == tv.deepen(game, depth=3).stats.nodes


@pytest.mark.parametrize(("budget", "depth"), [(399, 2), (400, 3)])
def test_depth_in_reach(budget, depth):
    data = charts.depth_in_reach(tv.ConnectFour(), max_nodes=budget).data
    assert list(data["minimax"].values()) == [8, 57, 400][:depth]
    deepest = max(data["alpha-beta"])
    assert data["alpha-beta"][deepest] <= budget < tv.alphabeta(tv.ConnectFour(), depth=deepest + 1).stats.nodes


def test_match_results_are_those_of_match():
    game = tv.ConnectFour()
    data = charts.match_results(game, depths=(1, 3), games=10, seed=2).data
    played = tv.match(game, {"depth": 3}, {"depth": 1}, games=10, seed=2)
    assert [data[name][3] for name in ("wins", "draws", "losses")] == [
        played.wins,
        played.draws,
        played.losses,
    ]
    assert data["wins"][1] == data["losses"][1]  # Each opening is played from both sides.


def test_one_player_has_a_mean_score():
    data = charts.match_results(tv.Pegs(), depths=[3], games=4).data
    assert data["mean score"] == {3: tv.match(tv.Pegs(), {"depth": 3}, games=4, opening=2).mean}


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: charts.node_counts(BOOK, depth=0), "depth must be"),
        (lambda: charts.node_counts(7), "nothing to chart"),
        (lambda: charts.node_counts(tv.minimax(BOOK)), "Pass the game"),
        (lambda: charts.node_counts(BOOK, theme="pink"), "theme must be"),
        (lambda: charts.node_counts(BOOK, ax=[1]), "ax must be"),
        (lambda: charts.orderings(BOOK, order="best"), "every order="),
        (lambda: charts.by_ply(tv.minimax(BOOK, record=False)), "kept no record"),
        (lambda: charts.by_ply(tv.minimax(BOOK), depth=1), "searched already"),
        (lambda: charts.cache_savings(BOOK, algorithm="x"), "algorithm must be"),
        (lambda: charts.cache_savings(BOOK, cache=True), "sets cache= itself"),
        (lambda: charts.match_results(BOOK, depth=2), "depths="),
        (lambda: charts.depth_in_reach(BOOK, max_nodes=3), "do not reach even depth 1"),
        (lambda: charts.match_results(BOOK, depths=[]), "depths="),
    ],
)
def test_refusals(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()
